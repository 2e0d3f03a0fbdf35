#include "graph/flow.h"

typedef struct Builder {
    Arena *arena;
    const Graph *graph;
    const Costs *costs;
    Lists calls_from;
    Flow flow;
    Cost *weight;      /* by call; 0 for recursive ones */
    Cost *size;        /* by node */
    Cost *spontaneous; /* by unit: the part of its size that no call accounts for */
    uint32_t *edge_to; /* by node: the latest edge that leads to it */
} Builder;

static void weigh_as_recorded(Builder *builder) {
    const Graph *graph = builder->graph;
    const Costs *costs = builder->costs;
    for (CallId c = 0; c < graph->profile->calls.count; c++)
        builder->weight[c] = graph_is_recursive(graph, c) ? 0 : cost_max(costs->call[c], 0);
    for (FunctionId f = 0; f < graph->function_count; f++)
        builder->size[f] = cost_max(costs->floor[f], 0);
    FOR_EACH_ID (unit, graph->units) {
        builder->size[unit] = cost_max(costs->cumulative[unit], 0);
        builder->spontaneous[unit] = builder->size[unit] - cost_max(costs->entering[unit], 0);
    }
}

/* Shares all that a unit spends among the calls that enter it, by their recorded costs. */
static void charge_callers(Builder *builder, Lists calls_to, NodeId unit, Cost least) {
    const Graph *graph = builder->graph;
    const Cost entering = builder->costs->entering[unit];
    const Cost size = builder->size[unit];

    /* A thread or a signal enters without a call. A small gap is only the timer's noise. */
    const Cost gap = cost_max(builder->costs->floor[unit] - entering, 0);
    const Cost shared = entering == 0 ? 0 : gap < least ? size : cost_max(size - gap, 0);
    builder->spontaneous[unit] = size - shared;

    Cost recorded = 0;
    Cost given = 0;
    FOR_EACH_ID (f, graph_functions(graph, unit)) {
        FOR_EACH_ID (c, lists_at(calls_to, f)) {
            if (shared == 0 || graph_is_recursive(graph, c))
                continue;
            /* Rounding running sums, and not each share, loses nothing. */
            recorded += builder->costs->call[c];
            builder->weight[c] = cost_share(shared, recorded, entering) - given;
            given += builder->weight[c];
        }
    }
}

/* Passes self costs up from the leaves. Where the profile adds up, calls keep their costs. */
static void weigh_from_leaves(Builder *builder, Cost least) {
    const Graph *graph = builder->graph;
    const Lists calls_to = graph_calls_to(builder->arena, graph);
    FOR_EACH_ID (unit, graph->units) {
        Cost size = 0;
        FOR_EACH_ID (f, graph_functions(graph, unit)) {
            builder->size[f] = builder->costs->self[f];
            FOR_EACH_ID (c, lists_at(builder->calls_from, f))
                builder->size[f] += builder->weight[c];
            size += builder->size[f];
        }
        builder->size[unit] = size;
        charge_callers(builder, calls_to, unit, least);
    }
}

static void add_edge_to_vertex(Builder *builder, NodeId node, uint32_t vertex, Cost weight) {
    if (weight > 0)
        PUSH(builder->arena, builder->flow.edges,
             (Ranked){weight, builder->graph->rank[node], vertex});
}

/* A node's own vertex has its id. */
static void add_edge(Builder *builder, NodeId node, Cost weight) {
    add_edge_to_vertex(builder, node, node, weight);
}

/* Calls to several members of one cycle make one edge. */
static void add_calls(Builder *builder, FunctionId caller) {
    const Graph *graph = builder->graph;
    Ranking *edges = &builder->flow.edges;
    const uint32_t first = edges->count;
    FOR_EACH_ID (c, lists_at(builder->calls_from, caller)) {
        const NodeId unit = graph->unit[graph->profile->calls.at[c].callee];
        const uint32_t known = builder->edge_to[unit];
        if (known >= first && known < edges->count && edges->at[known].id == unit) {
            cost_add(builder->arena->errors, &edges->at[known].weight, builder->weight[c]);
        } else {
            builder->edge_to[unit] = edges->count;
            add_edge(builder, unit, builder->weight[c]);
        }
    }
}

/* Makes a vertex of the edges from `first` on. */
static uint32_t add_vertex(Builder *builder, NodeId node, Cost size, uint32_t first) {
    Flow *flow = &builder->flow;
    const uint32_t count = flow->edges.count - first;
    Cost sum = 0;
    for (uint32_t i = first; node != NONE && i < flow->edges.count; i++)
        cost_add(builder->arena->errors, &sum, flow->edges.at[i].weight);
    if (count > 0)
        ranking_sort((Ranking){.at = flow->edges.at + first, .count = count});
    PUSH(builder->arena, flow->vertices, (Vertex){node, cost_max(size, sum), first, count, NONE});
    return flow->vertices.count - 1;
}

static void add_nodes(Builder *builder) {
    const Graph *graph = builder->graph;
    builder->flow.vertices.capacity = graph->node_count + 1; /* with the top */
    builder->flow.vertices.at = NEW(builder->arena, Vertex, builder->flow.vertices.capacity);
    for (NodeId node = 0; node < graph->node_count; node++) {
        const uint32_t first = builder->flow.edges.count;
        if (graph_is_cycle(graph, node)) {
            FOR_EACH_ID (member, graph_functions(graph, node))
                add_edge(builder, member, builder->size[member]);
        } else {
            add_calls(builder, node);
        }
        add_vertex(builder, node, builder->size[node], first);
    }
}

/* A member as a root: its own calls out of the cycle, and the other members for the rest. */
static uint32_t add_whole_member(Builder *builder, FunctionId member) {
    const Cost cumulative = cost_max(builder->costs->cumulative[member], 0);
    Vertex others = builder->flow.vertices.at[builder->graph->unit[member]];
    others.size -= builder->size[member];
    others.skipped = member;
    PUSH(builder->arena, builder->flow.vertices, others);

    const uint32_t first = builder->flow.edges.count;
    add_calls(builder, member);
    add_edge_to_vertex(builder, others.node, builder->flow.vertices.count - 1,
                       cumulative - builder->size[member]);
    return add_vertex(builder, member, cumulative, first);
}

static void add_top(Builder *builder, const bool *roots) {
    const Graph *graph = builder->graph;
    uint32_t *vertex = NEW(builder->arena, uint32_t, graph->function_count);
    for (FunctionId f = 0; roots && f < graph->function_count; f++)
        vertex[f] = roots[f] && graph->unit[f] != f ? add_whole_member(builder, f) : f;

    const uint32_t first = builder->flow.edges.count;
    if (roots) {
        for (FunctionId f = 0; f < graph->function_count; f++)
            if (roots[f])
                add_edge_to_vertex(builder, f, vertex[f], builder->costs->cumulative[f]);
    } else {
        FOR_EACH_ID (unit, graph->units)
            add_edge(builder, unit, builder->spontaneous[unit]);
    }
    builder->flow.top = add_vertex(builder, NONE, 1, first);
}

Flow flow_new(Arena *arena, const Graph *graph, const Costs *costs, const ExpandOptions *options) {
    Builder builder = {.arena = arena,
                       .graph = graph,
                       .costs = costs,
                       .calls_from = graph_calls_from(arena, graph),
                       .weight = NEW(arena, Cost, graph->profile->calls.count),
                       .size = NEW(arena, Cost, graph->node_count),
                       .spontaneous = NEW(arena, Cost, graph->node_count),
                       .edge_to = NEW(arena, uint32_t, graph->node_count)};
    if (options->conserve)
        weigh_from_leaves(&builder, options->least);
    else
        weigh_as_recorded(&builder);
    add_nodes(&builder);
    add_top(&builder, options->roots);
    return builder.flow;
}
