/*
 * Cost that moves through a graph, and at each node is shared among the ways on by their weights.
 * It goes down the calls or up them, as the ways are laid. Loops are no special case: what goes
 * round one passes a node again, and counts again, just as a recursive call's recorded cost does.
 */
#ifndef STACKS_ROUTE_H
#define STACKS_ROUTE_H

#include "base/array.h"
#include "profile/cost.h"

typedef struct Way {
    uint32_t from, to; /* not the same; `to` is NONE where the cost stays */
    double weight;
} Way;

/* Sources and weights may be negative only where each node has one way on, and no loop. */
typedef struct Routes {
    Arena *arena;
    uint32_t node_count;
    ARRAY(Way) ways;
    Cost *sources; /* by node: what starts there */
} Routes;

Routes routes_new(Arena *arena, uint32_t node_count);

/* Returns the way's number. */
uint32_t routes_add(Routes *routes, uint32_t from, uint32_t to, double weight);

/* By node, all that passes it. */
const double *routes_visits(const Routes *routes);

/* By way, all that takes it. No cost is lost or made by rounding, but within a loop. */
const Cost *routes_amounts(const Routes *routes);

#endif
