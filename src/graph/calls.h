/*
 * What each call adds to its callee's cumulative cost: that of those of its invocations which lie
 * within no other of the callee. A function's calls then add up to that cost, inside a cycle too.
 */
#ifndef GRAPH_CALLS_H
#define GRAPH_CALLS_H

#include "graph/analysis.h"

typedef struct CallCost {
    Cost cost;
    bool is_known;     /* otherwise it is the recorded cost, held to the callee's */
    bool is_recursive; /* it never enters an outermost activation, and so adds nothing */
    bool is_shared;    /* a filter shared out its cost and its count */
    Accuracy accuracy;
} CallCost;

/* By call. Without contexts, no cost within a cycle is known. */
const CallCost *calls_find(Arena *arena, const Graph *graph, const Costs *costs);

#endif
