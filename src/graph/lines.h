/* Costs by source line, for a profile that was read with its sites. */
#ifndef GRAPH_LINES_H
#define GRAPH_LINES_H

#include "graph/analysis.h"

/* What a line of a function costs by itself, or through its calls to one callee. */
typedef struct Line {
    SiteId site;
    StringId file;
    uint32_t number;   /* 0 if unknown */
    FunctionId callee; /* NONE for the line's self cost */
    Cost call_count;
    bool inlined;   /* the file is not the function's own */
    bool recursive; /* the callee is in the function's unit, so that the cost means little */
} Line;

typedef struct Lines {
    const Line *at;
    uint32_t count;
} Lines;

/*
 * For each of `functions`, its lines: those of its own file first, and other files by path; then by
 * number; then the self cost, the calls by falling cost in the first event, and the recursive ones.
 */
const Lines *lines_find(Arena *arena, const Analysis *analysis, Ids functions);

/* `event` counts among the analysed events. */
Cost line_cost(const Analysis *analysis, const Line *line, uint32_t event);
Accuracy line_accuracy(const Analysis *analysis, const Line *line, uint32_t event);

#endif
