/* Finding how much of each vertex's cost has a match on its stack, which is what --focus keeps. */
#ifndef STACKS_FOCUS_SHARE_H
#define STACKS_FOCUS_SHARE_H

#include "stacks/network.h"

/* These bits say how a vertex is related to the matches, going by edges and not by their costs. */
enum {
    IS_MATCH = 1 << 0,
    IS_UNDER = 1 << 1,       /* Some stack of the vertex has a match, which may be the vertex. */
    IS_CLEAR = 1 << 2,       /* Some stack of the vertex has no match. */
    LEADS_TO_MATCH = 1 << 3, /* The vertex is a match, or calls lead from it to one. */
    IS_MIXED = IS_UNDER | IS_CLEAR,
};

/* MatchReach holds the relation of every vertex of a network to the matches. */
typedef struct MatchReach {
    const Network *network;
    const bool *matches;   /* by function */
    uint8_t *of;           /* by vertex: its bits, such as IS_UNDER */
    FunctionId only_match; /* the one function that matches; NONE if there are more, or none */
    /* If a mixed vertex leads to a match, no sum of calls gives the cost under the matches. */
    bool has_mixed_ancestor;
} MatchReach;

/* With `only_above`, each vertex that leads to no match simply counts as clear. */
MatchReach reach_new(Arena *arena, const Network *network, const bool *matches, bool only_above);

static inline bool reach_has(const MatchReach *reach, VertexId vertex, unsigned bits) {
    return (reach->of[vertex] & bits) == bits;
}

/* A FocusShare is the part of one event's cost that has a match on its stack. */
typedef struct FocusShare {
    Cost total;
    Accuracy accuracy; /* the accuracy of `total` */
    Load load;         /* the costs, without starts, sizes and the edges that lead to a match */
    double *share;     /* by vertex */
} FocusShare;

FocusShare focus_share_find(Arena *arena, const MatchReach *reach, const Load *load,
                            const Graph *graph, const Costs *costs);

/* Coverage says how much of an edge's cost has a match above its callee, whatever the costs. */
typedef enum Coverage { NONE_UNDER, ALL_UNDER, PARTLY_UNDER } Coverage;

static inline Coverage edge_coverage(const MatchReach *reach, const Edge *edge) {
    if (!reach_has(reach, edge->from, IS_MIXED))
        return reach_has(reach, edge->from, IS_UNDER) ? ALL_UNDER : NONE_UNDER;
    if (!reach_has(reach, edge->to, IS_MATCH))
        return PARTLY_UNDER;
    /* A nested match is under itself. An outermost one is clear if no other function matches. */
    const Depth depth = reach->network->vertices.at[edge->to].depth;
    return depth == DEPTH_NESTED                                   ? ALL_UNDER
           : depth == DEPTH_OUTERMOST && reach->only_match != NONE ? NONE_UNDER
                                                                   : PARTLY_UNDER;
}

/* Returns the fraction of an edge's cost with a match above it: an estimate if PARTLY_UNDER. */
double focus_share_of_edge(const MatchReach *reach, const FocusShare *under, const Edge *edge);

/* Returns a vertex's floor: its self and stray cost, plus its edges that lead to no match. */
Cost reach_floor(const MatchReach *reach, const Load *load, VertexId vertex);

#endif
