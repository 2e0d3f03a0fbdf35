/* Finding and reading the source files that a profile names. */
#ifndef VIEW_SOURCE_H
#define VIEW_SOURCE_H

#include "report/report.h"

typedef struct Source {
    const char *path; /* where it was found; null if it was not */
    bool by_ending;   /* only an end of the recorded path matched, so it may be a namesake */
    ARRAY(Span) lines;
} Source;

/* False for a name that stands for no file. */
bool source_can_exist(const char *recorded);

/*
 * Looks at the recorded path, and then for ever shorter ends of it under each source directory.
 * Warns if the file is newer than the profile.
 */
const Source *source_load(Arena *arena, const ReportOptions *options, const char *recorded);

#endif
