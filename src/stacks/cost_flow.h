/*
 * Cost that moves through a graph, and at each node is shared among the ways on by their weights.
 * It goes down the calls or up them, as the ways are laid. Loops are no special case: what goes
 * round one passes a node again, and counts again, just as a recursive call's recorded cost does.
 */
#ifndef STACKS_COST_FLOW_H
#define STACKS_COST_FLOW_H

#include "base/containers.h"
#include "profile/cost.h"

typedef struct Way {
    uint32_t from, to; /* not the same; `to` is NONE where the cost stays */
    double weight;
    Cost *amount; /* where routes_travel() puts all that takes it */
} Way;

/* Sources and weights may be negative only where each node has one way on, and no loop. */
typedef struct CostFlow {
    Arena *arena;
    uint32_t node_count;
    ARRAY(Way) ways;
    Cost *sources; /* by node: what starts there */
} CostFlow;

CostFlow flow_new(Arena *arena, uint32_t node_count);

static inline void flow_add_way(CostFlow *flow, Way way) {
    PUSH(flow->arena, flow->ways, way);
}

/* By node, all that passes it. */
const double *flow_visits(const CostFlow *flow);

/* Uses up the sources. Rounding loses no cost and makes none, but within a loop. */
void flow_distribute(const CostFlow *flow);

#endif
