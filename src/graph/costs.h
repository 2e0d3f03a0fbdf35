/* Cumulative cost: what is spent while a function is anywhere on the stack, counted once. */
#ifndef GRAPH_COSTS_H
#define GRAPH_COSTS_H

#include "graph/graph.h"

/* The figures of one event. */
typedef struct Costs {
    EventId event;
    Cost total; /* the 100% */
    Accuracy total_accuracy;
    Cost whole;             /* the total before any filter */
    Cost unattributed;      /* the part of the total that is no function's self cost */
    bool negative;          /* some self cost is, so that no bound holds */
    const Cost *call;       /* by call, as recorded */
    Accuracy call_accuracy; /* of those as the producer gave them, and so of their sums */

    /* By node: */
    Cost *self;
    Cost *floor;    /* self, and the calls that leave its unit */
    Cost *entering; /* the calls to it from outside its unit */
    Cost *cumulative;
    Accuracy *accuracy;          /* of the cumulative cost */
    const Accuracy *as_recorded; /* in an event that is self only: the accuracy of the sum of the
                                    recorded calls, which is what the estimate is; otherwise null */

    bool *knows_outermost; /* by function: the inputs give that cost, and it can be true */
} Costs;

Costs costs_new(Arena *arena, const Graph *graph, EventId event);

/* Gives the same event of a profile with other rows a bounds that has these totals. */
Bounds *costs_hand_down(const Costs *costs, Profile *heir);

/* Whether a node's cumulative cost is an upper bound; in a self-only event, also an estimate. */
static inline bool costs_is_bound(const Costs *costs, NodeId node) {
    return (costs->as_recorded ? costs->as_recorded : costs->accuracy)[node] ==
           ACCURACY_UPPER_BOUND;
}

/* What is surely spent under a node. */
static inline Cost costs_least(const Costs *costs, NodeId node) {
    return costs->negative ? costs->floor[node]
                           : cost_max(costs->floor[node], costs->entering[node]);
}

/* A recorded cost as it is shown. Those of a sampling profiler can be more than the total. */
static inline Cost costs_capped(const Costs *costs, Cost cost) {
    return costs->negative ? cost : cost_min(cost, costs->total);
}

#endif
