/* The figures of one profile: its call graph, with self and cumulative costs in each event. */
#ifndef GRAPH_ANALYSIS_H
#define GRAPH_ANALYSIS_H

#include "graph/graph.h"

/* Cumulative cost: what is spent while a function is anywhere on the stack, counted once. */

/* The figures of one event. */
typedef struct Costs {
    EventId event;
    Cost total; /* the 100% */
    Accuracy total_accuracy;
    Cost whole;             /* the total before any filter */
    Cost unattributed;      /* the part of the total that is no function's self cost */
    bool negative;          /* some self cost is, so that no bound holds */
    const Cost *call;       /* by call, as recorded */
    Accuracy call_accuracy; /* of those as the producer gave them, and so of their sums */

    /* By node: */
    Cost *self;
    Cost *floor;    /* self, and the calls that leave its unit */
    Cost *entering; /* the calls to it from outside its unit */
    Cost *cumulative;
    Accuracy *accuracy;          /* of the cumulative cost */
    const Accuracy *as_recorded; /* in an event that is self only: the accuracy of the sum of the
                                    recorded calls, which is what the estimate is; otherwise null */

    bool *knows_outermost; /* by function: the inputs give that cost, and it can be true */
} Costs;

Costs costs_new(Arena *arena, const Graph *graph, EventId event);

/* Whether a node's cumulative cost is an upper bound; in a self-only event, also an estimate. */
static inline bool costs_is_bound(const Costs *costs, NodeId node) {
    return (costs->as_recorded ? costs->as_recorded : costs->accuracy)[node] ==
           ACCURACY_UPPER_BOUND;
}

/* What is surely spent under a node. */
static inline Cost costs_least(const Costs *costs, NodeId node) {
    return costs->negative ? costs->floor[node]
                           : cost_max(costs->floor[node], costs->entering[node]);
}

/* A recorded cost as it is shown. Those of a sampling profiler can be more than the total. */
static inline Cost costs_capped(const Costs *costs, Cost cost) {
    return costs->negative ? cost : cost_min(cost, costs->total);
}

/* All that the reports need to know about a profile. */

typedef struct Analysis {
    const Profile *profile;
    const Graph *graph;
    const Costs *costs; /* for each chosen event; the first orders things */
    uint32_t event_count;
} Analysis;

/* `events` is not empty. Cycles are numbered by falling cumulative cost in the first. */
Analysis analysis_new(Arena *arena, const Profile *profile, Ids events, LabelStyle style);

/* Warns where a figure is less than it seems to be, for what some input lacks. */
void analysis_check_inputs(const Analysis *analysis);

/* Warns, and returns false, if the calls do not record an event, as with Callgrind's --cacheuse. */
bool analysis_check_calls(const Analysis *analysis);

/* The name of the event of costs[index]. */
static inline const char *analysis_event_name(const Analysis *analysis, uint32_t index) {
    const Profile *profile = analysis->profile;
    return profile_string(profile, profile->events.at[analysis->costs[index].event].name);
}

/* Returns the analysis narrowed to one of its events. */
static inline Analysis analysis_in_event(const Analysis *analysis, uint32_t event) {
    return (Analysis){analysis->profile, analysis->graph, &analysis->costs[event], 1};
}

/* A measure returns one figure of a node. `event` counts among the analysed events. */
typedef Figure Measure(const Analysis *analysis, NodeId node, uint32_t event);

Measure measure_self, measure_cumulative, measure_calls;

#endif
