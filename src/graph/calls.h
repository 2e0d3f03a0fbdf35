/* The calls of a profile: who makes them, what they cost, and how they form cycles. */
#ifndef GRAPH_CALLS_H
#define GRAPH_CALLS_H

#include "graph/analysis.h"

typedef enum Direction { CALLERS, CALLEES, DIRECTIONS } Direction;

/*
 * What a call adds to its callee's cumulative cost, which is the cost of those invocations that lie
 * within no other invocation of the callee. The calls to a function then add up to its cumulative
 * cost, even inside a cycle.
 */
typedef struct CallCost {
    Cost cost;
    Accuracy accuracy;
    Accuracy as_recorded; /* This is the accuracy of the call's count, and of its recorded cost. */
    bool is_known;        /* If not, `cost` is the recorded cost, capped by the callee's. */
    bool is_recursive;    /* The callee is always on the stack already, so the call adds nothing. */
} CallCost;

/* Every question about the calls of an analysis is answered from this one index. */
typedef struct CallIndex {
    const Analysis *analysis;
    /* These list each function's calls from its callers and to its callees, in label order. */
    Lists calls[DIRECTIONS];
    /* The costs are by event and call. Without contexts, no cost within a cycle is known. */
    const CallCost **costs;
} CallIndex;

CallIndex call_index_new(Arena *arena, const Analysis *analysis);

/* Returns the function at the far end of a call, as seen in `direction`. */
static inline FunctionId call_end(const CallIndex *index, CallId id, Direction direction) {
    const Call *call = &index->analysis->profile->calls.at[id];
    return direction == CALLERS ? call->caller : call->callee;
}

/* Returns, by unit, whether calls lead to it from the functions that `roots` marks. */
const bool *calls_reach(Arena *arena, const CallIndex *index, const bool *roots);

typedef struct Cycle {
    Ids entries; /* The calls that enter the cycle, by falling cost. There may be none. */
    Ids loop;    /* A shortest loop through the member that the first entry calls. */
    Ids members; /* The members, by falling self cost. */
} Cycle;

/* Describes each cycle in the first event. The result is indexed by cycle number - 1. */
const Cycle *cycles_describe(Arena *arena, const CallIndex *index);

#endif
