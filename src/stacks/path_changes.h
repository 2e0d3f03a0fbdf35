/* The paths of two profiles in one tree. A frame in it is a pair of the comparison. */
#ifndef STACKS_PATH_CHANGES_H
#define STACKS_PATH_CHANGES_H

#include "graph/compare.h"
#include "stacks/paths.h"

typedef struct Contrast {
    /* Parents come before their children. A path's id is its place, and it costs both sides' sum.
     */
    Paths paths;
    Change *costs; /* by id, in the first event */
} Contrast;

/* Every path that passes the cut on either side, with its cost on both. Matches are by pair. */
Contrast contrast_find(Arena *arena, const Comparison *comparison, PathOptions options);

/*
 * Those that changed by pruning.least or more, and the paths to them, in order. Each "costs" the
 * sum of the rises and falls that show at it and under it.
 */
Paths contrast_changes(Arena *arena, const Contrast *contrast, Pruning pruning);

#endif
