#include "graph/calls.h"

typedef struct CycleDescriber {
    Arena *arena, *scratch;
    const Graph *graph;
    const Costs *costs;
    Lists calls_to;
    Ranking ranking;
    FunctionId *onward; /* by function: the next step towards the loop's start, plus one */
    FunctionId *queue;
} CycleDescriber;

/* Sorts the ranking, returns its ids, and leaves it empty. */
static Ids take_in_order(CycleDescriber *describer) {
    const Ids ids = ranking_ids(describer->arena, describer->ranking);
    describer->ranking.count = 0;
    return ids;
}

static Ids find_entries(CycleDescriber *describer, Ids members) {
    Ranking *entries = &describer->ranking;
    FOR_EACH_ID (member, members)
        FOR_EACH_ID (c, lists_at(describer->calls_to, member))
            if (!graph_is_recursive(describer->graph, c))
                PUSH(describer->scratch, *entries,
                     (Ranked){describer->costs->call[c], entries->count, c});
    return take_in_order(describer);
}

static Ids order_members(CycleDescriber *describer, Ids members) {
    FOR_EACH_ID (f, members)
        PUSH(describer->scratch, describer->ranking,
             (Ranked){describer->costs->self[f], describer->graph->rank[f], f});
    return take_in_order(describer);
}

/* Returns a shortest loop through `start`, found by a breadth-first search of its callers. */
static Ids find_loop(const CycleDescriber *describer, FunctionId start) {
    const Graph *graph = describer->graph;
    FunctionId *onward = describer->onward;
    uint32_t queued = 0;
    describer->queue[queued++] = start;
    for (uint32_t done = 0; onward[start] == 0; done++) {
        const FunctionId callee = describer->queue[done];
        FOR_EACH_ID (c, lists_at(describer->calls_to, callee)) {
            const FunctionId caller = graph->profile->calls.at[c].caller;
            if (caller == callee || !graph_is_recursive(graph, c) || onward[caller] != 0)
                continue;
            onward[caller] = callee + 1;
            describer->queue[queued++] = caller;
        }
    }
    ARRAY(FunctionId) loop = {0};
    for (FunctionId at = start; loop.count == 0 || at != start; at = onward[at] - 1)
        PUSH(describer->arena, loop, at);
    return (Ids){loop.at, loop.count};
}

const Cycle *cycles_describe(Arena *arena, const CallIndex *index) {
    const Graph *graph = index->analysis->graph;
    Arena *scratch = arena_child(arena);
    CycleDescriber describer = {.arena = arena,
                                .scratch = scratch,
                                .graph = graph,
                                .costs = index->analysis->costs,
                                .calls_to = index->calls[CALLERS],
                                .onward = NEW(scratch, FunctionId, graph->function_count),
                                .queue = NEW(scratch, FunctionId, graph->function_count + 1)};
    Cycle *cycles = NEW(arena, Cycle, graph->cycle_count);
    for (uint32_t i = 0; i < graph->cycle_count; i++) {
        const Ids members = lists_at(graph->members, i);
        const Ids entries = find_entries(&describer, members);
        const FunctionId start =
            entries.count > 0 ? graph->profile->calls.at[entries.at[0]].callee : members.at[0];
        cycles[i] =
            (Cycle){entries, find_loop(&describer, start), order_members(&describer, members)};
    }
    arena_release(scratch);
    return cycles;
}
