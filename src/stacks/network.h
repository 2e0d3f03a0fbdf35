/*
 * A network holds a profile's contexts in a form in which cost is conserved. Cost starts at the
 * roots, goes down the edges, and stays in the vertices as their self costs:
 *
 *     start + edges in  =  size  =  self + stray + edges out
 *
 * Trees, callers and filters all work on a network. A vertex is a context, joined with the contexts
 * that only its direct recursion reaches. The order of vertices and edges does not depend on the
 * order of the input's records, so neither does any rounding.
 *
 * A network never changes once it is built. A filter returns a new one with arrays of its own.
 */
#ifndef STACKS_NETWORK_H
#define STACKS_NETWORK_H

#include "graph/analysis.h"

typedef uint32_t VertexId, EdgeId;

typedef struct Vertex {
    FunctionId function;
    TaskId task;
    uint8_t depth, estimated; /* a Depth and ESTIMATED_ bits, as in a Context */
    bool is_root;             /* whether it has no caller, or a start in some event */
} Vertex;

typedef struct Edge {
    VertexId from, to; /* equal for direct recursion, which is in no edge list and in no sum */
    Accuracy accuracy; /* of the costs and the count */
    Cost count;
} Edge;

/* A Load holds the costs of one event. `edge` is by edge, and the other arrays are by vertex. */
typedef struct Load {
    Cost *edge;
    Cost *self, *start; /* `start` is the cost that no call brings */
    Cost *stray; /* cost that calls to the vertex record, but that it and its callees do not */
    Cost *size;
} Load;

typedef struct Network {
    /* An edge between two vertices of one function always leads to the later vertex. */
    ARRAY(Vertex) vertices;
    ARRAY(Edge) edges;
    Lists edges_from, edges_to;
    Load *loads; /* by analysed event */
    uint32_t load_count;
    VertexId *vertex_of; /* by context; null in the result of a filter */
} Network;

/* Returns whether any self cost or any edge's cost in the load is negative. */
bool network_is_negative(const Network *network, const Load *load);

/* Returns, by vertex, the cost that it starts with or gets from other functions. */
Cost *network_entering(Arena *arena, const Network *network, const Load *load);

/*
 * Returns, by vertex, the first edge of a shortest way up or down to a vertex that is a goal. The
 * edge is NONE for a goal, and where there is no way. If `costs` is not null, only edges with a
 * positive cost are taken.
 */
const EdgeId *network_ways_to(Arena *arena, const Network *network, const bool *is_goal,
                              bool upwards, const Cost *costs);

/* Returns the vertices that have just one stack, in depth-first order from the roots. */
Ids network_certain_vertices(Arena *arena, const Network *network);

/* Conserving says what to do with a profile whose costs do not add up. */
typedef struct Conserving {
    /* If set, calls are scaled down to the self costs, even if that loses unattributed cost. */
    bool self_only;
    /* If set, negative costs count as 0. Otherwise they stay, and nothing is scaled. */
    bool drop_negatives;
} Conserving;

/* Builds the network of the analysed events. The profile must have been read with its contexts. */
Network network_build(Arena *arena, const Analysis *analysis, Conserving conserving);

/* The functions below are steps in building a network, and are for this folder only. */

/*
 * Sets the vertices and `vertex_of` of an empty network, so that direct recursion is one frame. Two
 * contexts of a function are joined if one alone calls the other, which loses nothing, or if they
 * call each other in a loop.
 */
void network_find_vertices(Arena *arena, const Graph *graph, Network *network);

/* Returns zeroed loads for the network's vertices and edges. */
Load *loads_new(Arena *arena, const Network *network, uint32_t count);

/* Lists the edges of each vertex, once all are there, and gives the network zeroed loads. */
void network_connect(Arena *arena, Network *network, uint32_t load_count);

/* Sets each vertex's size from its self cost, its stray cost and its edges out. */
void network_sum_sizes(Errors *errors, const Network *network, Load *load);

/*
 * Completes a load that has its self costs and its edges, and makes its costs add up where the
 * profile's do not. With `self_only` no cost is left stray, and the starts add up to the self
 * costs. A figure that has to change by over 1% is marked as an estimate.
 */
void network_balance(Arena *arena, const Graph *graph, Network *network, Load *load,
                     bool self_only);

/*
 * Finds the figures of a filter's result that are exact after all, and clears their marks. Cost is
 * conserved, so if all terms of a sum but one are exact, that one is too. The starts are such a sum
 * if `total`, the accuracy of the total, is exact.
 */
void network_prove_exact(Arena *arena, Network *network, Accuracy total);

#endif
