/*
 * The call graph unfolded into a tree of stacks.
 *
 * A profile holds calls and not stacks. So where a function is on several stacks, what lies
 * below it is shared out among them in proportion, and is an estimate. A cycle is one node, with
 * its members under it and what they call outside the cycle under those.
 */
#ifndef GRAPH_EXPAND_H
#define GRAPH_EXPAND_H

#include "graph/costs.h"

typedef struct ExpandOptions {
    Cost least;           /* cheaper stacks are left out, and so are those that cost nothing */
    uint32_t most_stacks; /* the heaviest are kept */
    uint32_t most_depth;  /* 0 for any */
    /*
     * Adjust the costs of calls so that the roots add up to the sum of self costs, exactly, and
     * keep every root, beyond `least` and `most_stacks` if need be. No cost may be negative.
     */
    bool conserve;
    const bool *roots;  /* by function: start at these and not at the top; may be null */
    const bool *hidden; /* by function: leave out, and hand children to the parent; may be null */
} ExpandOptions;

typedef struct Stack {
    NodeId node;
    uint32_t parent, first_child, next_sibling; /* NONE where there is none; heaviest child first */
    uint32_t depth;                             /* 0 for a root */
    bool estimate;
    Cost cost;
    Cost remainder; /* the part of `cost` that is in no child */
} Stack;

typedef struct Expansion {
    ARRAY(Stack) stacks; /* the first, if there is any, is the heaviest root */
    bool cut_by_cost, cut_by_count;
} Expansion;

Expansion expand(Arena *arena, const Graph *graph, const Costs *costs, ExpandOptions options);

/* The stack after this one, parents before children; NONE after the last. */
uint32_t expansion_next(const Expansion *expansion, uint32_t stack);

#endif
