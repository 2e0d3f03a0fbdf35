/* The trees of paths that a page draws as flame graphs. */
#ifndef REPORT_FLAME_H
#define REPORT_FLAME_H

#include "report/branches.h"

typedef struct Flame {
    Report report; /* in just the one event */
    uint32_t event;
    Branches branches;
    Paths paths;           /* what a path costs is the width of its frame */
    const Change *changes; /* by a path's id; null unless it is of a comparison */
    Ranking heaviest;      /* of the paths; a parent comes before its children */
} Flame;

typedef ARRAY(Flame) Flames;

/* For each event, top-down and bottom-up; and of a comparison, each by cost and by change. */
Flames flames_find(const Report *report);

/* At most `most` of the heaviest paths, and only until one ends in a frame whose place is NONE. */
Flame flame_cut(Arena *arena, const Flame *flame, uint32_t most, const uint32_t *places);

/* What a path of a flame really costs. A single profile is the side AFTER. */
Change flame_cost(const Flame *flame, const Path *path);

#endif
