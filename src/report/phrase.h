/* Words that the views and the picture have in common. */
#ifndef REPORT_PHRASE_H
#define REPORT_PHRASE_H

#include "report/report.h"

/* "8.4 MiB", for an event that has a unit. */
const char *phrase_quantity(const Report *report, EventId event, Cost cost);

/* "Ir (instructions executed)". An event with a unit also shows `cost` in seconds or bytes. */
const char *phrase_event(const Report *report, EventId event, Cost cost);

/* "Miss (D1mr + D1mw)" for an analysed event that is derived from others; otherwise empty. */
const char *phrase_formula(Arena *arena, const Analysis *analysis, uint32_t event);

/* What a row is: "function", "file" and so on; and the same for a number of them. */
const char *phrase_noun(const Report *report);
const char *phrase_nouns(const Report *report, uint64_t count);

/* "--focus=parse --skip=^std::", or "" for a profile that is not filtered. */
const char *phrase_filters(Arena *arena, const Profile *profile);

/* As symbol_gist() and abridge(). They last until the output's scratch text is next used. */
Span phrase_gist(Output *out, Span title);
Span phrase_abridged(Output *out, Span title, size_t width);

/* "only part 6 of a run", for the dumps of partial runs; or "a whole run" if there are none. */
const char *phrase_dumps(Arena *arena, Dumps partial);

/* What a profile lacks: parts that were not read, and the ends of some that were. Each may be "".
 */
enum { CAVEAT_KINDS = 2 };
void phrase_caveats(Arena *arena, const Origin *origin, const char *caveats[CAVEAT_KINDS]);

#endif
