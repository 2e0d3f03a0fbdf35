/*
 * Outside cycles, a function's cumulative cost can be measured from within or from without, and
 * so can a cycle's as a whole. The two differ only where the producer left something out:
 *
 *     whole = max(floor, entering)
 *
 * Within a cycle, a call's cost includes later calls of the same kind, so sums overstate. But a
 * member costs at least what is surely its own, and at most what its cycle does:
 *
 *     least = max(floor, entering)  <=  cumulative  <=  whole
 *
 * Between those lies the exact figure if the inputs give the cost of outermost activations, and
 * otherwise the sum of self and all calls, as an upper bound. cgreport(7) has the reasons.
 */
#include "graph/costs.h"

/* What the calls tell, beyond the figures that are kept. */
typedef struct Flows {
    bool *called; /* by unit */
    Cost *within; /* by member with no outermost cost: its calls to the other members */
} Flows;

static Flows sum_flows(Arena *scratch, const Graph *graph, Costs *costs) {
    Errors *errors = scratch->errors;
    const Flows flows = {NEW(scratch, bool, graph->node_count),
                         NEW(scratch, Cost, graph->function_count)};
    const Profile *profile = graph->profile;
    const CostsBeforeMerge *before = profile->events.at[costs->event].before_merge;
    const Cost *self = profile->events.at[costs->event].columns[COLUMN_SELF];
    for (FunctionId f = 0; f < graph->function_count; f++) {
        costs->self[f] = self[f];
        costs->floor[f] = cost_sum(errors, self[f], before ? before->unattributed_share[f] : 0);
        costs->negative |= self[f] < 0;
        cost_add(errors, &costs->total, self[f]);
    }
    for (CallId c = 0; c < profile->calls.count; c++) {
        const Call *call = &profile->calls.at[c];
        if (!graph_is_recursive(graph, c)) {
            flows.called[graph->unit[call->callee]] = true;
            cost_add(errors, &costs->floor[call->caller], costs->call[c]);
            cost_add(errors, &costs->entering[call->callee], costs->call[c]);
        } else if (profile->functions.at[call->caller].outermost_unknown &&
                   call->caller != call->callee && !costs->negative) {
            cost_add(errors, &flows.within[call->caller], costs->call[c]);
        }
    }
    for (FunctionId f = 0; f < graph->function_count; f++) {
        const NodeId cycle = graph->unit[f];
        if (cycle == f)
            continue;
        cost_add(errors, &costs->self[cycle], costs->self[f]);
        cost_add(errors, &costs->floor[cycle], costs->floor[f]);
        cost_add(errors, &costs->entering[cycle], costs->entering[f]);
    }
    return flows;
}

static Cost outermost_of(const Graph *graph, const Costs *costs, FunctionId f) {
    return graph->profile->events.at[costs->event].columns[COLUMN_OUTERMOST][f];
}

static Cost sum_of_roots(Errors *errors, const Graph *graph, const Costs *costs,
                         const bool *called) {
    Cost sum = 0;
    FOR_EACH_ID (unit, graph->units)
        if (!called[unit])
            cost_add(errors, &sum, costs_least(costs, unit));
    return sum;
}

/*
 * A cut takes records away. What they called then looks like a root, and a loop through them looks
 * like plain calls, so roots would count the same cost again. One function alone does not.
 */
static Cost heaviest_function(const Graph *graph, const Costs *costs, const bool *called) {
    Cost most = 0;
    for (FunctionId f = 0; f < graph->function_count; f++) {
        if (!graph->profile->functions.at[f].outermost_unknown)
            most = cost_max(most, outermost_of(graph, costs, f));
        else if (!called[graph->unit[f]])
            most = cost_max(most, costs_least(costs, graph->unit[f]));
    }
    return most;
}

/* Some producers leave functions out. If the roots cost over 1% more than all else, they rule. */
static Cost unattributed(Errors *errors, const Graph *graph, const Costs *costs,
                         const bool *called) {
    const Cost roots = origin_has(graph->profile->origin, MARK_TORN)
                           ? heaviest_function(graph, costs, called)
                           : sum_of_roots(errors, graph, costs, called);
    const Cost excess = roots > costs->total ? roots - costs->total : 0;
    return excess > costs->total / 100 ? excess : 0;
}

static void cost_member(Errors *errors, const Graph *graph, Costs *costs, FunctionId f,
                        Cost within) {
    const bool exact = !graph->profile->functions.at[f].outermost_unknown;
    const Cost outermost = outermost_of(graph, costs, f);
    const Cost whole = costs->cumulative[graph->unit[f]];
    if (costs->negative) {
        costs->cumulative[f] = exact ? outermost : whole;
        costs->upper_bound[f] = !exact;
        return;
    }
    const Cost least = costs_least(costs, f);
    const Cost estimate = exact ? outermost : cost_sum(errors, costs->floor[f], within);
    costs->cumulative[f] = cost_min(cost_max(estimate, least), whole);
    costs->upper_bound[f] = !exact && costs->cumulative[f] > least;
}

/* Where a cut broke a cycle, its calls are summed as if they were not recursive. */
static void lower_to_outermost(const Graph *graph, Costs *costs) {
    for (FunctionId f = 0; f < graph->function_count; f++) {
        const Cost recorded = cost_max(outermost_of(graph, costs, f), costs->self[f]);
        if (recorded > 0 && !graph->profile->functions.at[f].outermost_unknown)
            costs->cumulative[f] = cost_min(costs->cumulative[f], recorded);
    }
}

static void raise_to(const Graph *graph, Costs *costs, const Cost *least) {
    for (FunctionId f = 0; f < graph->function_count; f++) {
        Cost *whole = &costs->cumulative[graph->unit[f]];
        costs->cumulative[f] = cost_max(costs->cumulative[f], costs_capped(costs, least[f]));
        *whole = cost_max(*whole, costs->cumulative[f]);
    }
}

Costs costs_new(Arena *arena, const Graph *graph, EventId event) {
    Costs costs = {.event = event,
                   .call = graph->profile->events.at[event].columns[COLUMN_CALL],
                   .self = NEW(arena, Cost, graph->node_count),
                   .floor = NEW(arena, Cost, graph->node_count),
                   .entering = NEW(arena, Cost, graph->node_count),
                   .cumulative = NEW(arena, Cost, graph->node_count),
                   .upper_bound = NEW(arena, bool, graph->node_count)};
    Arena *scratch = arena_child(arena);
    const Flows flows = sum_flows(scratch, graph, &costs);
    const CostsBeforeMerge *before = graph->profile->events.at[event].before_merge;
    if (!costs.negative)
        costs.unattributed = before ? before->unattributed
                                    : unattributed(arena->errors, graph, &costs, flows.called);
    costs.total += costs.unattributed;
    FOR_EACH_ID (unit, graph->units)
        costs.cumulative[unit] = costs_capped(&costs, costs_least(&costs, unit));
    for (FunctionId f = 0; f < graph->function_count; f++)
        if (graph->unit[f] != f)
            cost_member(arena->errors, graph, &costs, f, flows.within[f]);
    if (origin_has(graph->profile->origin, MARK_TORN) && !costs.negative)
        lower_to_outermost(graph, &costs);
    if (before && !costs.negative)
        raise_to(graph, &costs, before->least_cumulative);
    arena_release(scratch);
    return costs;
}
