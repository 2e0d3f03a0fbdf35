/* The source files of the profiled program. */
#ifndef CODE_SOURCE_H
#define CODE_SOURCE_H

#include "base/system.h"

/* Finding the files that a profile names, which may have moved since. */

typedef struct Lookup {
    ARRAY(const char *) directories;
    struct timespec profile_time; /* when the newest input was written; zero if unknown */
    bool is_confined; /* only files under the working directory or one of `directories` count */
} Lookup;

typedef struct Located {
    const char *path;    /* null if it was not found */
    const char *outside; /* in that case, a file that a confined lookup would not take; or null */
    bool by_ending;      /* only an end of the recorded path matched, so it may be a namesake */
    bool is_newer;       /* than the profile */
    uint64_t size;
} Located;

/* False for a name that stands for no file. */
bool locate_can_exist(const char *recorded);

/*
 * Looks at the recorded path, and then for ever shorter ends of it under each directory. A profile
 * can name anything, so only a regular file that can be read counts: no device, and no FIFO. A path
 * that leads out of its directory, by ".." or through a link, is not taken.
 */
Located locate(Arena *arena, const Lookup *lookup, const char *recorded);

/* The text of source files, each read once. */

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
