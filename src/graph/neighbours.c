#include "graph/neighbours.h"

struct Neighbourhood {
    Arena *arena;
    const Analysis *analysis;
    Lists calls[DIRECTIONS];
    const CallCost **call_costs; /* by event */
    uint32_t *place;             /* by function: where it is in `met`, if it is there at all */
    Neighbours met, sorted;
    ARRAY(CallCost) costs; /* for each of `met`, by event */
    Ranking order;
};

Neighbourhood *neighbourhood_new(Arena *arena, const Analysis *analysis) {
    Neighbourhood *hood = NEW(arena, Neighbourhood, 1);
    *hood = (Neighbourhood){.arena = arena,
                            .analysis = analysis,
                            .calls[CALLERS] = graph_calls_to(arena, analysis->graph),
                            .calls[CALLEES] = graph_calls_from(arena, analysis->graph),
                            .place = NEW(arena, uint32_t, analysis->graph->function_count)};
    hood->call_costs = NEW(arena, const CallCost *, analysis->event_count);
    for (uint32_t e = 0; e < analysis->event_count; e++)
        hood->call_costs[e] = calls_find(arena, analysis->graph, &analysis->costs[e]);
    return hood;
}

static CallCost *costs_at(const Neighbourhood *hood, uint32_t place) {
    return hood->costs.at + (size_t)place * hood->analysis->event_count;
}

/* Several members of a cycle may have the same neighbour. */
static void add_call(Neighbourhood *hood, FunctionId other, CallId c) {
    const Analysis *analysis = hood->analysis;
    uint32_t *place = &hood->place[other];
    if (*place >= hood->met.count || hood->met.at[*place].function != other) {
        *place = hood->met.count;
        PUSH(hood->arena, hood->met, (Neighbour){.function = other});
        for (uint32_t e = 0; e < analysis->event_count; e++)
            PUSH(hood->arena, hood->costs, (CallCost){.is_recursive = true});
    }
    hood->met.at[*place].count += analysis->profile->calls.at[c].count;
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        const CallCost more = hood->call_costs[e][c];
        CallCost *sum = &costs_at(hood, *place)[e];
        sum->cost =
            costs_capped(&analysis->costs[e], cost_sum(hood->arena->errors, sum->cost, more.cost));
        sum->is_recursive &= more.is_recursive;
        sum->is_shared |= more.is_shared;
        sum->accuracy = accuracy_worse(sum->accuracy, more.accuracy);
    }
}

static void append_sorted(Neighbourhood *hood, bool recursive) {
    const Analysis *analysis = hood->analysis;
    hood->order.count = 0;
    for (uint32_t i = 0; i < hood->met.count; i++) {
        const Neighbour *met = &hood->met.at[i];
        if (costs_at(hood, i)->is_recursive == recursive)
            PUSH(hood->arena, hood->order,
                 (Ranked){recursive ? met->count : costs_at(hood, i)->cost,
                          analysis->graph->rank[met->function], i});
    }
    ranking_sort(hood->order);
    for (uint32_t i = 0; i < hood->order.count; i++) {
        Neighbour neighbour = hood->met.at[hood->order.at[i].id];
        neighbour.costs = costs_at(hood, hood->order.at[i].id);
        PUSH(hood->arena, hood->sorted, neighbour);
    }
}

Neighbours neighbours_find(Neighbourhood *hood, NodeId node, Direction direction) {
    const Graph *graph = hood->analysis->graph;
    hood->met.count = hood->sorted.count = hood->costs.count = 0;
    FOR_EACH_ID (f, graph_functions(graph, node)) {
        FOR_EACH_ID (c, lists_at(hood->calls[direction], f)) {
            const Call *call = &graph->profile->calls.at[c];
            const FunctionId other = direction == CALLERS ? call->caller : call->callee;
            if (other != node && graph->unit[other] != node)
                add_call(hood, other, c);
        }
    }
    append_sorted(hood, false);
    append_sorted(hood, true);
    return hood->sorted;
}
