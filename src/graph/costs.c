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
#include "graph/analysis.h"

#include "profile/event.h"

/* Sums the total, and each node's self, floor and entering. Returns which units are called. */
static const bool *sum_self_and_calls(Arena *scratch, const Graph *graph, Costs *costs) {
    Errors *errors = scratch->errors;
    bool *called = NEW(scratch, bool, graph->node_count);
    const Profile *profile = graph->profile;
    const Bounds *bounds = profile->events.at[costs->event].bounds;
    const Cost *self = profile->events.at[costs->event].columns[COLUMN_SELF];
    for (FunctionId f = 0; f < graph->function_count; f++) {
        costs->self[f] = self[f];
        costs->floor[f] = cost_sum(errors, self[f], bounds ? bounds->unattributed_share[f] : 0);
        costs->negative |= self[f] < 0;
        cost_add(errors, &costs->total, self[f]);
    }
    for (CallId c = 0; c < profile->calls.count; c++) {
        const Call *call = &profile->calls.at[c];
        /* A difference of events can be negative in one call, although no self cost is negative. */
        costs->negative |= profile->events.at[costs->event].factors && costs->call[c] < 0;
        if (!graph_is_recursive(graph, c)) {
            called[graph->unit[call->callee]] = true;
            cost_add(errors, &costs->floor[call->caller], costs->call[c]);
            cost_add(errors, &costs->entering[call->callee], costs->call[c]);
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
    return called;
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
 * Returns the highest cost that any one function surely has. In a truncated profile this stands in
 * for the sum of the roots, which would count some cost twice: the callees of lost records look
 * like roots, and a loop through lost records looks like plain calls.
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

/*
 * Returns the cost of the functions that the producer left out. That is what the roots cost beyond
 * the sum of self costs, if it is over 1% of that sum.
 */
static Cost unattributed(Errors *errors, const Graph *graph, const Costs *costs,
                         const bool *called) {
    const Cost roots = origin_has(graph->profile->origin, MARK_TORN)
                           ? heaviest_function(graph, costs, called)
                           : sum_of_roots(errors, graph, costs, called);
    const Cost excess = roots > costs->total ? roots - costs->total : 0;
    return excess > costs->total / 100 ? excess : 0;
}

static bool exceeds_by(Cost a, Cost b, Cost margin) {
    return a > b && (uint64_t)a - (uint64_t)b > (uint64_t)margin;
}

/*
 * Callgrind miscounts depths where a signal handler enters a cycle again, or after a late start.
 * That shows in an outermost cost which is more than 1% of whole outside its bounds.
 */
static bool can_depths_be_true(const Graph *graph, const Costs *costs, NodeId cycle) {
    const Cost whole = costs_least(costs, cycle);
    const Cost margin = cost_size(whole) / 100;
    FOR_EACH_ID (f, graph_functions(graph, cycle)) {
        const Cost outermost = outermost_of(graph, costs, f);
        if (costs->knows_outermost[f] && (exceeds_by(outermost, whole, margin) ||
                                          exceeds_by(costs_least(costs, f), outermost, margin)))
            return false;
    }
    return true;
}

/*
 * Decides whose outermost costs are known. If `first` is not null, it holds the costs of the
 * profile's first event, and what is unknown there is unknown here too.
 */
static void judge_outermost(const Graph *graph, Costs *costs, const Costs *first) {
    const Origin *origin = graph->profile->origin;
    for (FunctionId f = 0; f < graph->function_count; f++)
        costs->knows_outermost[f] =
            first ? first->knows_outermost[f] : !graph->profile->functions.at[f].outermost_unknown;
    /* Depths are checked against bounds, and none holds with negative costs or lost records. */
    if (!origin_has(origin, MARK_DEPTHS) || origin_has(origin, MARK_TORN) || costs->negative)
        return;
    for (NodeId cycle = graph->function_count; cycle < graph->node_count; cycle++)
        if (!can_depths_be_true(graph, costs, cycle))
            FOR_EACH_ID (f, graph_functions(graph, cycle))
                costs->knows_outermost[f] = false;
}

/* Sums the calls to other members, for each member of a cycle whose outermost cost is unknown. */
static const Cost *sum_calls_within(Arena *scratch, const Graph *graph, const Costs *costs) {
    Cost *within = NEW(scratch, Cost, graph->function_count);
    for (CallId c = 0; !costs->negative && c < graph->profile->calls.count; c++) {
        const Call *call = &graph->profile->calls.at[c];
        if (!costs->knows_outermost[call->caller] && call->caller != call->callee &&
            graph_is_recursive(graph, c))
            cost_add(scratch->errors, &within[call->caller], costs->call[c]);
    }
    return within;
}

/* Sets the cumulative cost of a cycle's member. `within` is the cost of its calls to the others. */
static void find_member_cost(Errors *errors, const Graph *graph, Costs *costs, FunctionId f,
                             Cost within) {
    const bool exact = costs->knows_outermost[f];
    const Cost outermost = outermost_of(graph, costs, f);
    const Cost whole = costs->cumulative[graph->unit[f]];
    if (costs->negative) {
        costs->cumulative[f] = exact ? outermost : whole;
    } else {
        const Cost unclamped = exact ? outermost : cost_sum(errors, costs->floor[f], within);
        costs->cumulative[f] = cost_min(cost_max(unclamped, costs_least(costs, f)), whole);
    }
    if (!exact && (costs->negative || costs->cumulative[f] > costs_least(costs, f)))
        costs->accuracy[f] = ACCURACY_UPPER_BOUND;
}

/*
 * Lowers each cumulative cost to the outermost cost. Where a truncation broke a cycle, its calls
 * have been summed as if they were not recursive.
 */
static void lower_to_outermost(const Graph *graph, Costs *costs) {
    for (FunctionId f = 0; f < graph->function_count; f++) {
        const Cost recorded = cost_max(outermost_of(graph, costs, f), costs->self[f]);
        if (recorded > 0 && !graph->profile->functions.at[f].outermost_unknown)
            costs->cumulative[f] = cost_min(costs->cumulative[f], recorded);
    }
}

/* Holds a function's cumulative cost within the bounds that a transform left. */
static void hold_to_bounds(const Graph *graph, Costs *costs, const Bounds *bounds, FunctionId f) {
    const bool is_known = bounds->least[f] == bounds->most[f];
    Accuracy *accuracy = &costs->accuracy[f];
    Cost *cumulative = &costs->cumulative[f];
    *accuracy = is_known ? bounds->accuracy[f] : accuracy_worse(*accuracy, bounds->accuracy[f]);
    if (is_known || *accuracy != ACCURACY_EXACT)
        *cumulative = cost_min(*cumulative, cost_max(bounds->most[f], costs->self[f]));
    *cumulative = cost_max(*cumulative, costs_capped(costs, bounds->least[f]));
    if (*accuracy == ACCURACY_UPPER_BOUND && !is_known &&
        *cumulative <= cost_max(bounds->least[f], costs_least(costs, f)))
        *accuracy = ACCURACY_EXACT;
    /* An estimated total or self cost may have pushed the figure outside its bounds. */
    if ((*cumulative < bounds->least[f] && costs->total_accuracy != ACCURACY_EXACT) ||
        (*cumulative > bounds->most[f] && graph->estimated[f] & ESTIMATED_SELF))
        *accuracy = ACCURACY_ESTIMATE;
}

/*
 * Holds all functions to their bounds. A cycle's cost becomes an estimate if a member, or a call
 * into or out of the cycle, has one. So does the cost of each member that its bounds do not fix.
 */
static void apply_bounds(const Graph *graph, Costs *costs, const Bounds *bounds) {
    for (FunctionId f = 0; f < graph->function_count; f++) {
        const NodeId unit = graph->unit[f];
        hold_to_bounds(graph, costs, bounds, f);
        costs->cumulative[unit] = cost_max(costs->cumulative[unit], costs->cumulative[f]);
        if (unit != f && (costs->accuracy[f] == ACCURACY_ESTIMATE || graph->estimated[f]))
            costs->accuracy[unit] = ACCURACY_ESTIMATE;
    }
    for (ArcId a = 0; a < graph->profile->arcs.count; a++) {
        const Arc *arc = &graph->profile->arcs.at[a];
        const Call *call = &graph->profile->calls.at[arc->call];
        const NodeId ends[] = {graph->unit[call->caller], graph->unit[call->callee]};
        for (int i = 0; i < 2 && arc->accuracy == ACCURACY_ESTIMATE && ends[0] != ends[1]; i++)
            if (graph_is_cycle(graph, ends[i]))
                costs->accuracy[ends[i]] = ACCURACY_ESTIMATE;
    }
    for (FunctionId f = 0; f < graph->function_count; f++)
        if (bounds->least[f] != bounds->most[f] &&
            costs->accuracy[graph->unit[f]] == ACCURACY_ESTIMATE)
            costs->accuracy[f] = ACCURACY_ESTIMATE;
}

static bool are_calls_estimates(const Profile *profile, EventId event) {
    return origin_has(profile->origin, MARK_ESTIMATES | MARKS_ALL_ESTIMATED) ||
           (origin_has(profile->origin, MARK_RAW_GROWTH) && event_has_growth(profile, event));
}

/*
 * Marks every cumulative cost as an estimate, since a sum of estimated calls is not even a bound.
 */
static void mark_as_estimates(const Graph *graph, Costs *costs) {
    costs->call_accuracy = ACCURACY_ESTIMATE;
    for (NodeId node = 0; node < graph->node_count; node++)
        costs->accuracy[node] = ACCURACY_ESTIMATE;
}

Costs costs_new(Arena *arena, const Graph *graph, EventId event) {
    Costs costs = {.event = event,
                   .call = graph->profile->events.at[event].columns[COLUMN_CALL],
                   .self = NEW(arena, Cost, graph->node_count),
                   .floor = NEW(arena, Cost, graph->node_count),
                   .entering = NEW(arena, Cost, graph->node_count),
                   .cumulative = NEW(arena, Cost, graph->node_count),
                   .accuracy = NEW(arena, Accuracy, graph->node_count),
                   .knows_outermost = NEW(arena, bool, graph->function_count)};
    Arena *scratch = arena_child(arena);
    const bool *called = sum_self_and_calls(scratch, graph, &costs);
    const Bounds *bounds = graph->profile->events.at[event].bounds;
    if (!costs.negative)
        costs.unattributed =
            bounds ? bounds->unattributed : unattributed(arena->errors, graph, &costs, called);
    costs.total += costs.unattributed;
    costs.whole = bounds ? bounds->whole : costs.total;
    costs.total_accuracy =
        accuracy_worse(bounds ? bounds->total_accuracy : ACCURACY_EXACT,
                       estimate_if(!origin_has_exact_total(graph->profile->origin)));
    FOR_EACH_ID (unit, graph->units)
        costs.cumulative[unit] = costs_capped(&costs, costs_least(&costs, unit));
    /* Depths that are false in the first event are false in a rare one too, but may not show it. */
    const bool asks_first =
        event != 0 && graph->cycle_count > 0 && origin_has(graph->profile->origin, MARK_DEPTHS);
    const Costs first = asks_first ? costs_new(scratch, graph, 0) : (Costs){0};
    judge_outermost(graph, &costs, asks_first ? &first : NULL);
    const Cost *within = sum_calls_within(scratch, graph, &costs);
    for (FunctionId f = 0; f < graph->function_count; f++)
        if (graph->unit[f] != f)
            find_member_cost(arena->errors, graph, &costs, f, within[f]);
    if (origin_has(graph->profile->origin, MARK_TORN) && !costs.negative)
        lower_to_outermost(graph, &costs);
    if (bounds && !costs.negative)
        apply_bounds(graph, &costs, bounds);
    if (event_is_self_only(graph->profile, event)) {
        costs.as_recorded = costs.accuracy;
        costs.accuracy = NEW(arena, Accuracy, graph->node_count);
    }
    if (costs.as_recorded || are_calls_estimates(graph->profile, event))
        mark_as_estimates(graph, &costs);
    arena_release(scratch);
    return costs;
}
