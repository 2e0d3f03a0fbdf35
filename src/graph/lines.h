/* Costs by source line and by instruction, for a profile that was read with its sites. */
#ifndef GRAPH_LINES_H
#define GRAPH_LINES_H

#include "graph/analysis.h"
#include "profile/sites.h"

/* A Line is what a position costs by itself, or through its calls to one callee. */
typedef struct Line {
    Position position;
    FunctionId callee; /* NONE for a self cost */
    Cost count;        /* of calls, or of jumps taken */
    bool recursive;    /* whether the callee is in the caller's unit, so the cost means little */
    Accuracy accuracy; /* of the count */
    Ids sites;
} Line;

typedef struct Lines {
    const Line *at;
    uint32_t count;
} Lines;

/*
 * Returns whether the line is the whole self cost of its position, not a call or an inlined part.
 */
static inline bool line_is_self(const Line *line) {
    return line->callee == NONE && line->position.inlined == STRING_EMPTY;
}

/* Returns the function that an inlined part of a line comes from. */
static inline FunctionId line_inlined(const Analysis *analysis, const Line *part) {
    return analysis->profile->sites.at[*part->sites.at].key.inlined;
}

/*
 * Sums the sites of one function that have the same position and callee, and frees `placements`.
 *
 * The lines are sorted by address if `by_address` is set, then by file with the costliest first,
 * and then by number. Within a number come the self cost, its inlined parts, and the calls. Parts
 * and calls are sorted by falling cost in the first event.
 */
Lines lines_gather(Arena *arena, const Analysis *analysis, Placements placements, bool by_address);

/* These two functions return a cost and its accuracy. `event` indexes the analysis's costs. */
Figure site_figure(const Analysis *analysis, SiteId id, uint32_t event);
Figure line_figure(const Analysis *analysis, const Line *line, uint32_t event);

/* Returns the sum of the self costs among the lines. */
Figure lines_self(const Analysis *analysis, Lines lines, uint32_t event);

#endif
