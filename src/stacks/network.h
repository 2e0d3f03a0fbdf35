/*
 * A profile's contexts as a network in which cost is conserved. It starts at the roots, goes down
 * the edges, and stays in the vertices as their self costs:
 *
 *     start + edges in  =  size  =  self + stray + edges out
 *
 * Trees, callers and filters all work on this. A vertex is a context, with those that only its
 * direct recursion reaches. The order of vertices and edges does not depend on that of the records,
 * so neither does any rounding.
 */
#ifndef STACKS_NETWORK_H
#define STACKS_NETWORK_H

#include "graph/analysis.h"

typedef uint32_t VertexId, EdgeId;

typedef struct Vertex {
    FunctionId function;
    uint8_t depth, estimated; /* as in a Context */
    bool is_root;             /* it has no caller, or a start in some event */
} Vertex;

typedef struct Edge {
    VertexId from, to; /* the same for direct recursion, which is in no list and in no sum */
    bool estimated;
    Cost count;
} Edge;

/* The costs of one event. */
typedef struct Load {
    Cost *edge;
    Cost *self, *start; /* by vertex, as the rest are */
    Cost *stray;        /* what calls to it record, and neither it nor its callees do */
    Cost *size;
} Load;

typedef struct Network {
    /* Between two vertices of one function, an edge leads to the later. */
    ARRAY(Vertex) vertices;
    ARRAY(Edge) edges;
    Lists edges_from, edges_to;
    Load *loads; /* by analysed event */
    uint32_t load_count;
    VertexId *vertex_of; /* by context; null in the result of a filter */
} Network;

/* To build one: when its vertices and edges are there, and when its costs are. */
void network_connect(Arena *arena, Network *network, uint32_t load_count);
void network_sum_sizes(Errors *errors, const Network *network, Load *load);

bool network_is_negative(const Network *network, const Load *load);

/* By vertex: what it gets from other functions, or starts with. */
Cost *network_entering(Arena *arena, const Network *network, const Load *load);

/*
 * By vertex: the first edge of a shortest way up, or down, to one that is a goal; NONE for a goal,
 * and where there is no way. Unless `costs` is null, only edges that cost something are taken.
 */
const EdgeId *network_ways_to(Arena *arena, const Network *network, const bool *is_goal,
                              bool upwards, const Cost *costs);

/* The vertices that have just one stack, each followed by all that lies below it. */
Ids network_certain_vertices(Arena *arena, const Network *network);

/* From a profile's contexts to their network. */

/* What to do with a profile whose costs do not add up. */
typedef struct Conserving {
    bool self_only; /* scale calls down to the self costs, even if that loses unattributed cost */
    bool drop_negatives; /* count them as 0; otherwise they stay, and nothing is scaled */
} Conserving;

/* The profile was read with its contexts. */
Network network_build(Arena *arena, const Analysis *analysis, Conserving conserving);

/* Direct recursion is one frame: which contexts make one vertex, and the order of the vertices. */

/*
 * Sets the vertices of an empty network, and `vertex_of`. Contexts of one function are joined where
 * that loses nothing, since one alone calls the other; and where they call each other in a loop.
 */
void network_find_vertices(Arena *arena, const Graph *graph, Network *network);

/* Making the costs of a network add up, where those of its profile do not. */

/*
 * Completes a load that has its self costs and its edges. With `self_only` no cost is left stray,
 * and the starts add up to the self costs. What has to change by over 1% is marked as an estimate.
 */
void network_balance(Arena *arena, const Graph *graph, Network *network, Load *load,
                     bool self_only);

/* Which figures of a filter's result are exact after all, since cost is conserved. */

/*
 * Where all terms of a sum but one are exact, so is that. This takes the mark off each such figure,
 * until there is none left. The starts add up to the total, which may be exact too.
 */
void network_prove_exact(Arena *arena, Network *network, Accuracy total);

#endif
