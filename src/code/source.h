/* The text of source files, each read once. */
#ifndef CODE_SOURCE_H
#define CODE_SOURCE_H

#include "base/index.h"
#include "base/text.h"
#include "code/locate.h"

typedef struct Source {
    const char *recorded;
    Located file;
    ARRAY(Span) lines;
} Source;

typedef struct Sources {
    Arena *arena;
    const Lookup *lookup;
    ARRAY(const Source *) all;
    Index index;
    uint32_t missing_count; /* of those that can exist */
    const char *first_missing;
    uint32_t outside_count; /* of those that exist, and that a confined lookup would not take */
} Sources;

Sources *sources_new(Arena *arena, const Lookup *lookup);

/* `recorded` outlives the sources. It warns, once, of a file that is newer than the profile. */
const Source *sources_get(Sources *sources, const char *recorded);

/* Empty if the source does not have that line. */
static inline Span source_line(const Source *source, uint32_t number) {
    return number > 0 && number <= source->lines.count ? source->lines.at[number - 1] : span_of("");
}

/* Appends the line to an empty text, with blanks for its tabs. */
void source_expand_tabs(Span line, Text *result);

#endif
