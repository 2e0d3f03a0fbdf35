#include "graph/calls.h"

/* Sums, for each call, the costs of its arcs that enter an outermost context. */
static void sum_arcs(const Graph *graph, const Costs *costs, CallCost *calls) {
    const Profile *profile = graph->profile;
    const Cost *arc_costs = profile->events.at[costs->event].columns[COLUMN_ARC];
    for (ArcId a = 0; a < profile->arcs.count; a++) {
        const Arc *arc = &profile->arcs.at[a];
        const Depth depth = profile->contexts.at[arc->callee].depth;
        CallCost *call = &calls[arc->call];
        accuracy_lower(&call->as_recorded, arc->accuracy);
        call->is_known &= depth != DEPTH_UNKNOWN;
        call->is_recursive &= depth == DEPTH_NESTED;
        if (depth == DEPTH_OUTERMOST) {
            cost_add(profile->arena->errors, &call->cost, arc_costs[a]);
            accuracy_lower(&call->accuracy, arc->accuracy);
        }
    }
}

/* Marks the calls to a function as unknown if they add up to over 1% more than it costs. */
static void doubt_excessive_calls(Arena *scratch, const Graph *graph, const Costs *costs,
                                  CallCost *calls) {
    const Profile *profile = graph->profile;
    Cost *sums = NEW(scratch, Cost, graph->function_count);
    for (CallId c = 0; c < profile->calls.count; c++) {
        const Call *call = &profile->calls.at[c];
        if (call->caller != call->callee && calls[c].as_recorded == ACCURACY_EXACT)
            cost_add(scratch->errors, &sums[call->callee], calls[c].cost);
    }
    for (CallId c = 0; c < profile->calls.count; c++) {
        const FunctionId f = profile->calls.at[c].callee;
        calls[c].is_known &= sums[f] - sums[f] / 100 <= costs->cumulative[f];
    }
    arena_release(sums);
}

/* Chooses between a call's recorded cost and `sum`, which sum_arcs() found for it. */
static CallCost finish_call_cost(const Graph *graph, const Costs *costs, CallId id, CallCost sum) {
    const Call *call = &graph->profile->calls.at[id];
    CallCost result = {.cost = costs->call[id],
                       .is_known = true,
                       .as_recorded = origin_has(graph->profile->origin, MARKS_ALL_ESTIMATED)
                                          ? ACCURACY_ESTIMATE
                                          : sum.as_recorded,
                       .accuracy = sum.as_recorded};
    if (call->caller == call->callee) {
        result =
            (CallCost){.is_known = true, .is_recursive = true, .as_recorded = result.as_recorded};
    } else if (graph_is_recursive(graph, id) && sum.is_known) {
        result = sum;
    } else if (graph_is_recursive(graph, id)) {
        result.is_known = false;
        result.cost = cost_min(result.cost, costs->cumulative[call->callee]);
        accuracy_lower(&result.accuracy, ACCURACY_UPPER_BOUND);
        accuracy_lower(&result.accuracy, costs->accuracy[call->callee]);
    }
    result.cost = costs_capped(costs, result.cost);
    accuracy_lower(&result.accuracy, costs->call_accuracy);
    return result;
}

static const CallCost *find_costs(Arena *arena, const Graph *graph, const Costs *costs) {
    const Profile *profile = graph->profile;
    CallCost *calls = NEW(arena, CallCost, profile->calls.count);
    for (CallId c = 0; c < profile->calls.count; c++)
        calls[c] = (CallCost){.is_known = profile->contexts.count > 0 &&
                                          costs->knows_outermost[profile->calls.at[c].callee],
                              .is_recursive = true};
    sum_arcs(graph, costs, calls);
    if (!costs->negative)
        doubt_excessive_calls(arena, graph, costs, calls);
    for (CallId c = 0; c < profile->calls.count; c++)
        calls[c] = finish_call_cost(graph, costs, c, calls[c]);
    return calls;
}

static Lists list_calls(Arena *arena, const CallIndex *index, Direction direction) {
    const Graph *graph = index->analysis->graph;
    const uint32_t count = graph->profile->calls.count;
    Arena *scratch = arena_child(arena);
    uint32_t *list_of = NEW(scratch, uint32_t, count);
    for (CallId c = 0; c < count; c++)
        list_of[c] = graph->rank[call_end(index, c, direction)];
    const Ids sorted = {lists_new(scratch, graph->node_count, list_of, (Ids){NULL, count}).items,
                        count};
    for (CallId c = 0; c < count; c++)
        list_of[c] = call_end(index, c, direction == CALLERS ? CALLEES : CALLERS);
    const Lists lists = lists_new(arena, graph->function_count, list_of, sorted);
    arena_release(scratch);
    return lists;
}

CallIndex call_index_new(Arena *arena, const Analysis *analysis) {
    CallIndex index = {analysis, .costs = NEW(arena, const CallCost *, analysis->event_count)};
    for (Direction direction = 0; direction < DIRECTIONS; direction++)
        index.calls[direction] = list_calls(arena, &index, direction);
    for (uint32_t e = 0; e < analysis->event_count; e++)
        index.costs[e] = find_costs(arena, analysis->graph, &analysis->costs[e]);
    return index;
}

const bool *calls_reach(Arena *arena, const CallIndex *index, const bool *roots) {
    const Graph *graph = index->analysis->graph;
    bool *reached = NEW(arena, bool, graph->node_count);
    for (FunctionId f = 0; f < graph->function_count; f++)
        reached[graph->unit[f]] |= roots[f];
    for (uint32_t i = graph->units.count; i-- > 0;)
        FOR_EACH_ID (f, graph_functions(graph, graph->units.at[i]))
            FOR_EACH_ID (c, lists_at(index->calls[CALLEES], f))
                reached[graph->unit[call_end(index, c, CALLEES)]] |= reached[graph->unit[f]];
    return reached;
}
