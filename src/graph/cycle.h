/* What there is to say about a cycle: how it is entered, how it goes round, and who is in it. */
#ifndef GRAPH_CYCLE_H
#define GRAPH_CYCLE_H

#include "graph/costs.h"

typedef struct Cycle {
    Ids entries; /* the calls to it from outside, by falling cost; there may be none */
    Ids loop;    /* a shortest one, from the member that the first entry calls, or else by label */
    Ids members; /* by falling self cost */
} Cycle;

/* By cycle number - 1. */
const Cycle *cycles_describe(Arena *arena, const Graph *graph, const Costs *costs);

#endif
