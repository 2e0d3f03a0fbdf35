#include "graph/calls.h"

static void sum_arcs(const Graph *graph, const Costs *costs, CallCost *calls) {
    const Profile *profile = graph->profile;
    const Cost *arc_costs = profile->events.at[costs->event].columns[COLUMN_ARC];
    for (ArcId a = 0; a < profile->arcs.count; a++) {
        const Arc *arc = &profile->arcs.at[a];
        const Depth depth = profile->contexts.at[arc->callee].depth;
        CallCost *call = &calls[arc->call];
        call->is_shared |= arc->estimated;
        call->is_known &= depth != DEPTH_UNKNOWN;
        call->is_recursive &= depth == DEPTH_NESTED;
        if (depth == DEPTH_OUTERMOST) {
            cost_add(profile->arena->errors, &call->cost, arc_costs[a]);
            call->accuracy = accuracy_worse(call->accuracy, estimate_if(arc->estimated));
        }
    }
}

/* Where the calls to a function come to over 1% more than it costs, they are not believed. */
static void doubt_excess(Arena *scratch, const Graph *graph, const Costs *costs, CallCost *calls) {
    const Profile *profile = graph->profile;
    Cost *sums = NEW(scratch, Cost, graph->function_count);
    for (CallId c = 0; c < profile->calls.count; c++) {
        const Call *call = &profile->calls.at[c];
        if (call->caller != call->callee && !calls[c].is_shared)
            cost_add(scratch->errors, &sums[call->callee], calls[c].cost);
    }
    for (CallId c = 0; c < profile->calls.count; c++) {
        const FunctionId f = profile->calls.at[c].callee;
        calls[c].is_known &= sums[f] - sums[f] / 100 <= costs->cumulative[f];
    }
    arena_release(sums);
}

static CallCost settle(const Graph *graph, const Costs *costs, CallId id, CallCost sum) {
    const Call *call = &graph->profile->calls.at[id];
    CallCost result = {.cost = costs->call[id],
                       .is_known = true,
                       .is_shared =
                           sum.is_shared || origin_has(graph->profile->origin, MARKS_ALL_ESTIMATED),
                       .accuracy = estimate_if(sum.is_shared)};
    if (call->caller == call->callee) {
        result = (CallCost){.is_known = true, .is_recursive = true, .is_shared = result.is_shared};
    } else if (graph_is_recursive(graph, id) && sum.is_known) {
        result = sum;
    } else if (graph_is_recursive(graph, id)) {
        result.is_known = false;
        result.cost = cost_min(result.cost, costs->cumulative[call->callee]);
        result.accuracy = accuracy_worse(
            result.accuracy, accuracy_worse(ACCURACY_UPPER_BOUND, costs->accuracy[call->callee]));
    }
    result.cost = costs_capped(costs, result.cost);
    result.accuracy = accuracy_worse(result.accuracy, costs->call_accuracy);
    return result;
}

const CallCost *calls_find(Arena *arena, const Graph *graph, const Costs *costs) {
    const Profile *profile = graph->profile;
    CallCost *calls = NEW(arena, CallCost, profile->calls.count);
    for (CallId c = 0; c < profile->calls.count; c++)
        calls[c] = (CallCost){.is_known = profile->contexts.count > 0 &&
                                          costs->knows_outermost[profile->calls.at[c].callee],
                              .is_recursive = true};
    sum_arcs(graph, costs, calls);
    if (!costs->negative)
        doubt_excess(arena, graph, costs, calls);
    for (CallId c = 0; c < profile->calls.count; c++)
        calls[c] = settle(graph, costs, c, calls[c]);
    return calls;
}
