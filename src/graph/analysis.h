/*
 * An analysis holds the figures of one profile: its call graph, with the self and cumulative costs
 * in each chosen event. A function's cumulative cost is what is spent while the function is
 * anywhere on the stack, counted once.
 */
#ifndef GRAPH_ANALYSIS_H
#define GRAPH_ANALYSIS_H

#include "graph/graph.h"
#include "profile/sample.h"

/* These are the places of the measures in MEASURES. */
enum { MEASURE_SELF, MEASURE_CUMULATIVE, MEASURE_CALLS, MEASURE_COUNT };

/* Samples holds what each repeat of a run gives for the figures of one event. */
typedef struct Samples {
    Sample total, whole;
    const Cost *values[MEASURE_COUNT]; /* by measure and node, the values of its Sample */
} Samples;

/* Costs holds the figures of one event. */
typedef struct Costs {
    EventId event;
    Cost total; /* the cost that counts as 100% */
    Accuracy total_accuracy;
    Cost whole;             /* the total before any filter */
    Cost unattributed;      /* the part of the total that is no function's self cost */
    bool negative;          /* whether negative costs void all bounds */
    const Cost *call;       /* by call, as recorded */
    Accuracy call_accuracy; /* of the recorded costs of calls, and so of their sums */

    /* These arrays are by node. */
    Cost *self;
    Cost *floor;    /* the self cost, plus the calls that leave the node's unit */
    Cost *entering; /* the calls to the node from outside its unit */
    Cost *cumulative;
    Accuracy *accuracy; /* of the cumulative cost */
    /*
     * In a self-only event every cumulative cost is an estimate, summed from the recorded calls.
     * This array then holds the accuracy of that sum. In any other event it is null.
     */
    const Accuracy *as_recorded;

    bool *knows_outermost;  /* by function: whether the inputs give a credible outermost cost */
    const Samples *samples; /* null unless the figures are medians */
} Costs;

Costs costs_new(Arena *arena, const Graph *graph, EventId event);

/* Numbers the cycles by falling cumulative cost. Any Costs of the graph are then out of date. */
void graph_order_by_cost(Arena *arena, Graph *graph, EventId event);

/* Returns whether a node's cumulative cost is an upper bound. It may be an estimate as well. */
static inline bool costs_is_bound(const Costs *costs, NodeId node) {
    return (costs->as_recorded ? costs->as_recorded : costs->accuracy)[node] ==
           ACCURACY_UPPER_BOUND;
}

/* Returns the least that a node's cumulative cost can be. */
static inline Cost costs_least(const Costs *costs, NodeId node) {
    return costs->negative ? costs->floor[node]
                           : cost_max(costs->floor[node], costs->entering[node]);
}

/* Caps a recorded cost at the total, which the costs of a sampling profiler can exceed. */
static inline Cost costs_capped(const Costs *costs, Cost cost) {
    return costs->negative ? cost : cost_min(cost, costs->total);
}

typedef struct Analysis {
    const Profile *profile;
    const Graph *graph;
    const Costs *costs; /* by chosen event; the first event orders the cycles */
    uint32_t event_count;
} Analysis;

/* Analyses one or more events. Cycles are numbered by falling cumulative cost in the first. */
Analysis analysis_new(Arena *arena, const Profile *profile, Ids events, LabelStyle style);

/* Warns if some parts lack an event, or if an input's lost order left only upper bounds. */
void analysis_check_inputs(const Analysis *analysis);

/* Warns and returns false if the calls do not record an event, as with Callgrind's --cacheuse. */
bool analysis_check_calls(const Analysis *analysis);

/* Returns the name of the event that costs[index] holds. */
static inline const char *analysis_event_name(const Analysis *analysis, uint32_t index) {
    const Profile *profile = analysis->profile;
    return profile_string(profile, profile->events.at[analysis->costs[index].event].name);
}

/* Returns the analysis narrowed to one of its events. */
static inline Analysis analysis_in_event(const Analysis *analysis, uint32_t event) {
    return (Analysis){analysis->profile, analysis->graph, &analysis->costs[event], 1};
}

/* A Measure returns one figure of a node. `event` is an index into the analysis's costs. */
typedef Figure Measure(const Analysis *analysis, NodeId node, uint32_t event);

Measure measure_self, measure_cumulative, measure_calls;

/* MEASURES lists the measures that have medians and histories. */
extern Measure *const MEASURES[MEASURE_COUNT];

/* Returns the place of a measure that is among MEASURES. */
uint32_t measure_index(Measure *measure);

/* medians.c */

/* Returns the medians of runs that have the same events. The first run gives the origin. */
Analysis analysis_of_medians(Arena *arena, const Analysis *runs, uint32_t run_count,
                             LabelStyle style);

/* Returns the values behind a median. They are all 0 if the node is NONE. */
Sample analysis_sample(const Analysis *analysis, Measure *measure, NodeId node, uint32_t event);

#endif
