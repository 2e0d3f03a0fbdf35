/* Finding the files that a profile names, which may have moved, and reading its source files. */
#ifndef CODE_SOURCE_H
#define CODE_SOURCE_H

#include "base/system.h"
#include "read/recording.h"

/* A Lookup says where to search for the files that a profile names. */
typedef struct Lookup {
    Recordings recordings; /* Their copies of sources come before any other file. */
    Texts directories;
    struct timespec profile_time; /* when the newest input was written; zero if unknown */
    bool prefers_directories;     /* whether `directories` come before the recorded path */
    /* A page is meant to be sent on, so its files must lie under "." or under `directories`. */
    bool is_confined;
} Lookup;

typedef struct Located {
    const char *path;    /* null if the file was not found */
    const char *outside; /* the file that a confined lookup refused, if it found no other */
    bool by_ending;      /* whether only an end of the path matched, as a namesake's might */
    bool is_newer;       /* whether the file is newer than the profile */
    bool is_copy;        /* whether the file is a recording's copy */
    bool is_preferred;   /* whether the file lies in a directory that the lookup prefers */
} Located;

/* Returns false for a placeholder that stands for no file, such as "???" or "<string>". */
bool locate_can_exist(const char *recorded);

/*
 * Looks for a file in the recordings, at its recorded path, and then for ever shorter ends of that
 * path under each of the lookup's directories, unless the lookup prefers those. A profile can name
 * anything, so only a readable regular file counts, and no device or FIFO. A path that leads out of
 * its directory, by ".." or through a link, is refused.
 */
Located locate(Arena *arena, const Lookup *lookup, const char *recorded);

typedef struct Source {
    const char *recorded;
    Located file;
    Span text;
    ARRAY(Span) lines;
} Source;

/* Returns the path that people know a source by. */
static inline const char *source_path(const Source *source) {
    return source->file.path && !source->file.is_copy ? source->file.path : source->recorded;
}

/* Sources keeps the source files that were asked for, so that each is read only once. */
typedef struct Sources {
    Arena *arena;
    const Lookup *lookup;
    ARRAY(const Source *) all;
    Index index;
    uint32_t missing_count; /* how many files could not be read, placeholders aside */
    const char *first_missing;
} Sources;

Sources *sources_new(Arena *arena, const Lookup *lookup);

/* Returns a source file, which has no lines if it cannot be read. `recorded` must outlive it. */
const Source *sources_get(Sources *sources, const char *recorded);

/* Warns of each file that was asked for, and is newer than the profile; or only of such copies. */
void sources_warn_of_newer(const Sources *sources, bool only_copies);

/* Returns the line with this number, from 1, or an empty span if the source has no such line. */
static inline Span source_line(const Source *source, uint32_t number) {
    return number > 0 && number <= source->lines.count ? source->lines.at[number - 1] : span_of("");
}

/* Returns the line with this text that is nearest to `number`, or else `number` itself. */
uint32_t source_find_line(const Source *source, uint32_t number, Span text);

/* Returns whether two lines have the same text, but for the white space at their ends. */
static inline bool source_lines_agree(const Source *a, uint32_t in_a, const Source *b,
                                      uint32_t in_b) {
    return span_equals(span_trim(source_line(a, in_a)), span_trim(source_line(b, in_b)));
}

/* An AlignedLine is one line of a unified diff. A side that lacks the line has the number 0. */
typedef struct AlignedLine {
    uint32_t number[SIDES];
} AlignedLine;

/* An Alignment is two whole texts as a unified diff. */
typedef struct Alignment {
    ARRAY(AlignedLine) lines;
    uint32_t *places[SIDES]; /* by the number of a line: its place among `lines` */
} Alignment;

/* Aligns two texts, without regard to white space. This runs diff(1) unless they are equal. */
const Alignment *source_diff(Arena *arena, const Source *const texts[SIDES]);

#endif
