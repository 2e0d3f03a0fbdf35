/*
 * The call graph of a profile: who calls whom, and which functions form cycles.
 *
 * A node is a function or a cycle as a whole. Functions keep their ids, and cycle N is node
 * function_count + N - 1. A unit is a cycle, or a function that is in none; the calls between
 * units form no loop.
 *
 * Ids follow the order of the input, so nothing that is shown may depend on them. Lists here are
 * in the order of labels, and `rank` breaks every tie.
 */
#ifndef GRAPH_GRAPH_H
#define GRAPH_GRAPH_H

#include "names/label.h"

typedef uint32_t NodeId;

typedef struct Graph {
    const Profile *profile;
    uint32_t function_count, cycle_count, node_count;
    Lists members;            /* FunctionIds by cycle number - 1 */
    NodeId *unit;             /* by function */
    Ids units;                /* all units, callees before their callers */
    Ids by_label;             /* all functions, in the order of their labels */
    bool has_counts;          /* whether any call has a count */
    const uint8_t *estimated; /* by function: the ESTIMATED_ bits of all its contexts */

    /* The remaining members are by node. */
    Label *labels;
    uint32_t *rank;    /* cycles by number, then functions by label */
    Cost *calls;       /* the number of all calls to the node */
    Cost *inner_calls; /* the number of those calls that come from the node itself */
} Graph;

/* Builds the graph. Its cycles are numbered in the order of their first members' labels. */
Graph *graph_new(Arena *arena, const Profile *profile, LabelStyle style);

/* Renumbers the cycles by falling weight. `weights` is by node, and is out of date afterwards. */
void graph_order_cycles(Arena *arena, Graph *graph, const Cost *weights);

static inline bool graph_is_cycle(const Graph *graph, NodeId node) {
    return node >= graph->function_count;
}

/* Returns the number of the cycle that the node is or belongs to, or 0 if there is none. */
static inline uint32_t graph_cycle_number(const Graph *graph, NodeId node) {
    const NodeId unit = graph_is_cycle(graph, node) ? node : graph->unit[node];
    return graph_is_cycle(graph, unit) ? unit - graph->function_count + 1 : 0;
}

/* Returns the members of a cycle, or the one function that any other node is. */
static inline Ids graph_functions(const Graph *graph, NodeId node) {
    if (graph_is_cycle(graph, node))
        return lists_at(graph->members, node - graph->function_count);
    return (Ids){&graph->by_label.at[graph->rank[node] - graph->cycle_count], 1};
}

/* Returns the accuracy of a node's ESTIMATED_SELF or ESTIMATED_CALLS figure. */
static inline Accuracy graph_accuracy(const Graph *graph, NodeId node, unsigned figure) {
    if (!graph_is_cycle(graph, node))
        return estimate_if(graph->estimated[node] & figure);
    FOR_EACH_ID (f, graph_functions(graph, node))
        if (graph->estimated[f] & figure)
            return ACCURACY_ESTIMATE;
    return ACCURACY_EXACT;
}

/* Returns the number of calls to a node that do not come from the node itself. */
static inline Cost graph_outside_calls(const Graph *graph, NodeId node) {
    return graph->calls[node] - graph->inner_calls[node];
}

/*
 * Returns whether a call stays within its unit. Its cost may then count the same work many times.
 */
static inline bool graph_is_recursive(const Graph *graph, CallId id) {
    const Call *call = &graph->profile->calls.at[id];
    return graph->unit[call->caller] == graph->unit[call->callee];
}

#endif
