/*
 * A cost flow moves cost through a graph, and at each node shares it among the ways out by their
 * weights. The ways may be laid down the calls or up them. Loops are no special case: cost that
 * goes round one passes a node again, and counts again, just as a recursive call's recorded cost
 * does.
 */
#ifndef STACKS_COST_FLOW_H
#define STACKS_COST_FLOW_H

#include "base/containers.h"
#include "profile/cost.h"

typedef struct Way {
    uint32_t from, to; /* two different nodes; `to` is NONE for cost that stays at `from` */
    double weight;
    Cost *amount; /* where flow_distribute() stores the cost that takes this way */
} Way;

/* Sources and weights may be negative only if each node has one way out, and there is no loop. */
typedef struct CostFlow {
    Arena *arena;
    uint32_t node_count;
    ARRAY(Way) ways;
    Cost *sources; /* by node: the cost that starts there */
} CostFlow;

CostFlow flow_new(Arena *arena, uint32_t node_count);

static inline void flow_add_way(CostFlow *flow, Way way) {
    PUSH(flow->arena, flow->ways, way);
}

/* Returns, by node, all the cost that passes through it. */
const double *flow_visits(const CostFlow *flow);

/*
 * Sets the amount of every way, and overwrites the sources. Rounding neither loses nor makes cost,
 * except on the ways within a loop.
 */
void flow_distribute(const CostFlow *flow);

#endif
