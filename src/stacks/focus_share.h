/* How much of each vertex's cost has a match on its stack, which is what --focus keeps. */
#ifndef STACKS_FOCUS_SHARE_H
#define STACKS_FOCUS_SHARE_H

#include "stacks/network.h"

/* Where a vertex stands to the matches, as bits. The calls tell, whatever they cost. */
enum {
    IS_MATCH = 1 << 0,
    IS_UNDER = 1 << 1,       /* some stack of it has a match, which may be itself */
    IS_CLEAR = 1 << 2,       /* some stack of it has none */
    LEADS_TO_MATCH = 1 << 3, /* or is one */
    IS_MIXED = IS_UNDER | IS_CLEAR,
};

typedef struct MatchReach {
    const Network *network;
    const bool *matches;     /* by function */
    uint8_t *of;             /* by vertex */
    FunctionId only_match;   /* the one function that matches; NONE if there are more, or none */
    bool has_mixed_ancestor; /* a mixed vertex leads to a match, so no sum of calls gives the total
                              */
} MatchReach;

MatchReach reach_new(Arena *arena, const Network *network, const bool *matches);

static inline bool reach_has(const MatchReach *reach, VertexId vertex, unsigned bits) {
    return (reach->of[vertex] & bits) == bits;
}

/* The part of one event's cost that has a match on its stack. */
typedef struct FocusShare {
    Cost total;
    Accuracy accuracy; /* of that */
    Load load;         /* without starts and sizes, and without the edges that lead to a match */
    double *share;     /* by vertex */
} FocusShare;

FocusShare focus_share_find(Arena *arena, const MatchReach *reach, const Load *load,
                            const Graph *graph, const Costs *costs);

/* How much of an edge's cost has a match above its callee, as far as the calls tell. */
typedef enum Coverage { NONE_UNDER, ALL_UNDER, PARTLY_UNDER } Coverage;

static inline Coverage edge_coverage(const MatchReach *reach, const Edge *edge) {
    if (!reach_has(reach, edge->from, IS_MIXED))
        return reach_has(reach, edge->from, IS_UNDER) ? ALL_UNDER : NONE_UNDER;
    if (!reach_has(reach, edge->to, IS_MATCH))
        return PARTLY_UNDER;
    /* A nested match lies under itself; and an outermost one under none, if there is no other. */
    const Depth depth = reach->network->vertices.at[edge->to].depth;
    return depth == DEPTH_NESTED                                   ? ALL_UNDER
           : depth == DEPTH_OUTERMOST && reach->only_match != NONE ? NONE_UNDER
                                                                   : PARTLY_UNDER;
}

/* The same as a share, which is an estimate where they do not tell. */
double focus_share_of_edge(const MatchReach *reach, const FocusShare *under, const Edge *edge);

/* What a vertex spends without coming to a match any more. */
Cost floor_of(const MatchReach *reach, const Load *load, VertexId vertex);

#endif
