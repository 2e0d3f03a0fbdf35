#include "graph/neighbours.h"

struct Neighbourhood {
    Arena *arena;
    const Analysis *analysis;
    Lists calls[DIRECTIONS];
    uint32_t *place; /* by function: where it is in `met`, if it is there at all */
    Neighbours met, sorted;
    ARRAY(Cost) costs; /* for each of `met`, by event */
    Ranking order;
};

Neighbourhood *neighbourhood_new(Arena *arena, const Analysis *analysis) {
    Neighbourhood *hood = NEW(arena, Neighbourhood, 1);
    *hood = (Neighbourhood){.arena = arena,
                            .analysis = analysis,
                            .calls[CALLERS] = graph_calls_to(arena, analysis->graph),
                            .calls[CALLEES] = graph_calls_from(arena, analysis->graph),
                            .place = NEW(arena, uint32_t, analysis->graph->function_count)};
    return hood;
}

static Cost *costs_at(const Neighbourhood *hood, uint32_t place) {
    return hood->costs.at + (size_t)place * hood->analysis->event_count;
}

/* Several members of a cycle may have the same neighbour. */
static void add_call(Neighbourhood *hood, FunctionId other, CallId c) {
    const Analysis *analysis = hood->analysis;
    const bool recursive = graph_is_recursive(analysis->graph, c);
    uint32_t *place = &hood->place[other];
    if (*place >= hood->met.count || hood->met.at[*place].function != other) {
        *place = hood->met.count;
        PUSH(hood->arena, hood->met, (Neighbour){.function = other, .recursive = recursive});
        for (uint32_t e = 0; e < analysis->event_count; e++)
            PUSH(hood->arena, hood->costs, 0);
    }
    hood->met.at[*place].count += analysis->profile->calls.at[c].count;
    for (uint32_t e = 0; !recursive && e < analysis->event_count; e++)
        cost_add(hood->arena->errors, &costs_at(hood, *place)[e], analysis->costs[e].call[c]);
}

static void append_sorted(Neighbourhood *hood, bool recursive) {
    const Analysis *analysis = hood->analysis;
    hood->order.count = 0;
    for (uint32_t i = 0; i < hood->met.count; i++) {
        const Neighbour *met = &hood->met.at[i];
        if (met->recursive == recursive)
            PUSH(hood->arena, hood->order,
                 (Ranked){recursive ? met->count : *costs_at(hood, i),
                          analysis->graph->rank[met->function], i});
    }
    ranking_sort(hood->order);
    for (uint32_t i = 0; i < hood->order.count; i++) {
        Neighbour neighbour = hood->met.at[hood->order.at[i].id];
        Cost *costs = costs_at(hood, hood->order.at[i].id);
        for (uint32_t e = 0; e < analysis->event_count; e++)
            costs[e] = costs_capped(&analysis->costs[e], costs[e]);
        neighbour.costs = recursive ? NULL : costs;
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
