/* Two profiles side by side, function by function. */
#ifndef GRAPH_COMPARE_H
#define GRAPH_COMPARE_H

#include "graph/analysis.h"

/* One function in each profile; NONE on the side that lacks it. */
typedef struct Pair {
    FunctionId function[SIDES];
} Pair;

typedef struct Comparison {
    Analysis side[SIDES]; /* of the same events, in the same order */
    ARRAY(Pair) pairs;    /* every function is in one; in the order of their labels */
} Comparison;

/* A figure on each side, zero where the function is missing. */
typedef struct Change {
    Cost value[SIDES];
    Cost difference;
    Accuracy accuracy; /* the worse of the two */
} Change;

/* A figure of a single profile, for code that serves comparisons too. */
static inline Change change_from_nothing(Cost value, Accuracy accuracy) {
    return (Change){{0, value}, value, accuracy};
}

typedef struct Changes {
    Change self, cumulative, calls;
    bool has_bound; /* the cumulative cost is what tables for scripts call an upper bound */
} Changes;

/* Pairs the functions of two profiles, which share one string table. It is in pairing.c. */
Comparison compare(Arena *arena, Analysis old, Analysis new);

/* `event` counts among the analysed events. */
Changes comparison_changes(const Comparison *comparison, Pair pair, uint32_t event);
Change comparison_total(const Comparison *comparison, uint32_t event);
Change comparison_whole(const Comparison *comparison, uint32_t event); /* before any filter */

/* The function's label in the new profile, or in the old if it is gone. */
const Label *comparison_label(const Comparison *comparison, Pair pair);

static inline bool changes_any(const Changes *changes) {
    return changes->self.difference || changes->cumulative.difference || changes->calls.difference;
}

#endif
