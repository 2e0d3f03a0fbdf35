/* Words that the views and the picture have in common. */
#ifndef REPORT_PHRASE_H
#define REPORT_PHRASE_H

#include "report/report.h"

/* "Ir (instructions executed)". An event with a unit also shows `cost` in seconds or bytes. */
const char *phrase_event(const Report *report, EventId event, Cost cost);

/* What a row is: "function", "file" or "object". */
const char *phrase_noun(const Report *report);

/* As symbol_gist(). It lasts until the output's scratch text is next used. */
Span phrase_gist(Output *out, Span title);

/* "only part 6 of a run", for the dumps of partial runs; or "a whole run" if there are none. */
const char *phrase_dumps(Arena *arena, Dumps partial);

#endif
