/* The call graph with its loops taken out: what expand() unfolds. */
#ifndef GRAPH_FLOW_H
#define GRAPH_FLOW_H

#include "graph/expand.h"

/*
 * A vertex stands for a node of the graph. The first node_count are the nodes themselves, where a
 * cycle's member has only its floor; a member that is a root gets a second vertex, with all of its
 * cumulative cost, and its cycle gets one that leaves it out.
 */
typedef struct Vertex {
    NodeId node;
    Cost size; /* no less than the sum of its edges */
    uint32_t first_edge, edge_count;
    uint32_t skipped; /* an edge to this vertex does not count; NONE if all do */
} Vertex;

typedef struct Flow {
    ARRAY(Vertex) vertices;
    Ranking edges; /* with positive weights, and vertices for ids; heaviest first by vertex */
    uint32_t top;  /* the vertex whose edges lead to the roots */
} Flow;

Flow flow_new(Arena *arena, const Graph *graph, const Costs *costs, const ExpandOptions *options);

#endif
