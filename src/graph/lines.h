/* Costs by source line and by instruction, for a profile that was read with its sites. */
#ifndef GRAPH_LINES_H
#define GRAPH_LINES_H

#include "graph/analysis.h"
#include "profile/sites.h"

/* What a position costs by itself, or through its calls to one callee. */
typedef struct Line {
    Position position;
    FunctionId callee; /* NONE for a self cost */
    Cost count;        /* of calls, or of jumps taken */
    bool recursive;    /* the callee is in the function's unit, so that the cost means little */
    Accuracy accuracy; /* of the count */
    Ids sites;
} Line;

typedef struct Lines {
    const Line *at;
    uint32_t count;
} Lines;

/* Whether it has the whole self cost of its position. */
static inline bool line_is_self(const Line *line) {
    return line->callee == NONE && line->position.inlined == STRING_EMPTY;
}

/*
 * Sums the sites of one function that stand together, and frees `placements`. Lines go by address
 * if `by_address`; by file, the highest self cost first; and by number. Within a number there come
 * the self cost, its inlined parts and the calls, those two by falling cost in the first event.
 */
Lines lines_gather(Arena *arena, const Analysis *analysis, Placements placements, bool by_address);

/* `event` counts among the analysed events. */
Figure site_figure(const Analysis *analysis, SiteId id, uint32_t event);
Figure line_figure(const Analysis *analysis, const Line *line, uint32_t event);

/* The sum of the self costs among these. */
Figure lines_self(const Analysis *analysis, Lines lines, uint32_t event);

#endif
