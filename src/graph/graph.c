#include "graph/graph.h"

static int compare_labels(const void *a, const void *b) {
    return label_compare(*(const Label *const *)a, *(const Label *const *)b);
}

static Ids sort_by_label(Arena *arena, const Label *labels, uint32_t count, LabelStyle style) {
    const Label **sorted = NEW(arena, const Label *, count);
    for (FunctionId f = 0; f < count; f++)
        sorted[f] = &labels[f];
    array_sort(sorted, style.is_unsorted ? 0 : count, sizeof(const Label *), compare_labels);
    FunctionId *ids = NEW(arena, FunctionId, count);
    for (uint32_t i = 0; i < count; i++)
        ids[i] = (FunctionId)(sorted[i] - labels);
    arena_release(sorted);
    return (Ids){ids, count};
}

static Components find_components(Arena *arena, const Profile *profile) {
    FunctionId *callers = arena_resize(arena, NULL, profile->calls.count, sizeof *callers);
    FunctionId *callees = arena_resize(arena, NULL, profile->calls.count, sizeof *callees);
    for (CallId c = 0; c < profile->calls.count; c++) {
        callers[c] = profile->calls.at[c].caller;
        callees[c] = profile->calls.at[c].callee;
    }
    return tarjan(arena, profile->functions.count, callers, callees, profile->calls.count);
}

static void find_units(Arena *arena, Graph *graph) {
    Arena *scratch = arena_child(arena);
    const Components found = find_components(scratch, graph->profile);
    const Lists components = lists_new(scratch, found.count, found.of, graph->by_label);
    NodeId *units = NEW(arena, NodeId, found.count);
    graph->units = (Ids){units, found.count};
    graph->unit = NEW(arena, NodeId, graph->function_count);
    graph->node_count = graph->function_count;
    FOR_EACH_ID (f, graph->by_label) {
        const Ids members = lists_at(components, found.of[f]);
        if (members.at[0] == f)
            units[found.of[f]] = members.count > 1 ? graph->node_count++ : f;
        graph->unit[f] = units[found.of[f]];
    }
    graph->cycle_count = graph->node_count - graph->function_count;
    arena_release(scratch);
}

static void list_members(Arena *arena, Graph *graph) {
    uint32_t *cycle_of = NEW(arena, uint32_t, graph->function_count);
    for (FunctionId f = 0; f < graph->function_count; f++)
        cycle_of[f] = graph->unit[f] == f ? NONE : graph->unit[f] - graph->function_count;
    graph->members = lists_new(arena, graph->cycle_count, cycle_of, graph->by_label);
    arena_release(cycle_of);
}

static void name_nodes(Arena *arena, Graph *graph) {
    graph->rank = NEW(arena, uint32_t, graph->node_count);
    Text text = text_new(arena);
    for (uint32_t i = 0; i < graph->cycle_count; i++) {
        text.length = 0;
        text_format(&text, "<cycle %u as a whole>", i + 1);
        const char *name = arena_string(arena, text.at, text.length);
        graph->labels[graph->function_count + i] =
            (Label){name, span_of(name), name, "", "", .line = NONE};
        graph->rank[graph->function_count + i] = i;
    }
    for (uint32_t i = 0; i < graph->function_count; i++)
        graph->rank[graph->by_label.at[i]] = graph->cycle_count + i;
}

static void count_calls(Arena *arena, Graph *graph) {
    graph->calls = NEW(arena, Cost, graph->node_count);
    graph->inner_calls = NEW(arena, Cost, graph->node_count);
    for (CallId c = 0; c < graph->profile->calls.count; c++) {
        const Call *call = &graph->profile->calls.at[c];
        const NodeId unit = graph->unit[call->callee];
        graph->has_counts |= call->count > 0;
        cost_add(arena->errors, &graph->calls[call->callee], call->count);
        if (call->caller == call->callee)
            graph->inner_calls[call->callee] = call->count;
        if (unit == call->callee)
            continue;
        cost_add(arena->errors, &graph->calls[unit], call->count);
        if (graph_is_recursive(graph, c))
            graph->inner_calls[unit] += call->count;
    }
}

static const uint8_t *gather_estimates(Arena *arena, const Profile *profile) {
    uint8_t *estimated = NEW(arena, uint8_t, profile->functions.count);
    for (ContextId c = 0; c < profile->contexts.count; c++)
        estimated[profile->contexts.at[c].function] |= profile->contexts.at[c].estimated;
    if (origin_has(profile->origin, MARKS_ALL_ESTIMATED))
        memset(estimated, UINT8_MAX, profile->functions.count);
    return estimated;
}

Graph *graph_new(Arena *arena, const Profile *profile, LabelStyle style) {
    Graph *graph = NEW(arena, Graph, 1);
    graph->profile = profile;
    graph->function_count = profile->functions.count;
    /* A cycle has at least two members, so there are at most half as many cycles as functions. */
    const size_t most_nodes = (size_t)graph->function_count / 2 * 3 + 1;
    graph->labels = arena_resize(arena, NULL, most_nodes, sizeof(Label));
    labels_fill(arena, profile, style, graph->labels);
    graph->by_label = sort_by_label(arena, graph->labels, graph->function_count, style);
    find_units(arena, graph);
    list_members(arena, graph);
    name_nodes(arena, graph);
    count_calls(arena, graph);
    graph->estimated = gather_estimates(arena, profile);
    return graph;
}

void graph_order_cycles(Arena *arena, Graph *graph, const Cost *weights) {
    Arena *scratch = arena_child(arena);
    const NodeId first = graph->function_count;
    Ranking order = {0};
    for (NodeId cycle = first; cycle < graph->node_count; cycle++)
        PUSH(scratch, order, (Ranked){weights[cycle], cycle, cycle});
    ranking_sort(order);

    NodeId *renumbered = NEW(scratch, NodeId, graph->node_count);
    Cost *calls = NEW(scratch, Cost, order.count);
    Cost *inner_calls = NEW(scratch, Cost, order.count);
    for (FunctionId f = 0; f < first; f++)
        renumbered[f] = f;
    for (uint32_t i = 0; i < order.count; i++) {
        renumbered[order.at[i].id] = first + i;
        calls[i] = graph->calls[order.at[i].id];
        inner_calls[i] = graph->inner_calls[order.at[i].id];
    }
    memcpy(graph->calls + first, calls, order.count * sizeof *calls);
    memcpy(graph->inner_calls + first, inner_calls, order.count * sizeof *inner_calls);

    NodeId *units = NEW(arena, NodeId, graph->units.count);
    for (uint32_t i = 0; i < graph->units.count; i++)
        units[i] = renumbered[graph->units.at[i]];
    graph->units.at = units;
    for (FunctionId f = 0; f < first; f++)
        graph->unit[f] = renumbered[graph->unit[f]];
    list_members(arena, graph);
    arena_release(scratch);
}
