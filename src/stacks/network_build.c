#include "stacks/network.h"

/* Joins the arcs between the same two vertices. Returns the edge of each arc. */
static EdgeId *find_edges(Arena *arena, const Profile *profile, Network *network) {
    const Ids all = {NULL, profile->arcs.count};
    EdgeId *edge_of = NEW(arena, EdgeId, all.count);
    Arena *scratch = arena_child(arena);
    VertexId *from = NEW(scratch, VertexId, all.count);
    VertexId *to = NEW(scratch, VertexId, all.count);
    for (ArcId a = 0; a < all.count; a++) {
        from[a] = network->vertex_of[profile->arcs.at[a].caller];
        to[a] = network->vertex_of[profile->arcs.at[a].callee];
    }
    const Ids by_callee = {lists_new(scratch, network->vertices.count, to, all).items, all.count};
    const Ids sorted = {lists_new(scratch, network->vertices.count, from, by_callee).items,
                        all.count};

    Edge *edge = NULL;
    RESERVE(arena, network->edges, all.count);
    FOR_EACH_ID (a, sorted) {
        if (!edge || edge->from != from[a] || edge->to != to[a])
            PUSH(arena, network->edges, (Edge){.from = from[a], .to = to[a]});
        edge_of[a] = network->edges.count - 1;
        edge = &network->edges.at[edge_of[a]];
        accuracy_lower(&edge->accuracy, profile->arcs.at[a].accuracy);
        cost_add(arena->errors, &edge->count, profile->arcs.at[a].count);
    }
    arena_release(scratch);
    return edge_of;
}

/* Forgets each depth that the costs do not bear out. Outside a cycle, every vertex is outermost. */
static void check_depths(const Analysis *analysis, Network *network) {
    for (VertexId v = 0; v < network->vertices.count; v++) {
        Vertex *vertex = &network->vertices.at[v];
        for (uint32_t e = 0; e < analysis->event_count; e++)
            if (!analysis->costs[e].knows_outermost[vertex->function])
                vertex->depth = DEPTH_UNKNOWN;
        if (analysis->graph->unit[vertex->function] == vertex->function)
            vertex->depth = DEPTH_OUTERMOST;
    }
}

/* Replaces negative costs with 0, and marks the vertices that lose one with ESTIMATED_GAP. */
static void drop_negatives(Errors *errors, Network *network, Load *load) {
    for (VertexId v = 0; v < network->vertices.count; v++) {
        bool has_gap = load->self[v] < 0;
        load->start[v] = cost_max(load->start[v], 0);
        load->self[v] = cost_max(load->self[v], 0);
        FOR_EACH_ID (e, lists_at(network->edges_from, v))
            has_gap |= load->edge[e] < 0;
        FOR_EACH_ID (e, lists_at(network->edges_to, v))
            has_gap |= load->edge[e] < 0;
        network->vertices.at[v].estimated |= has_gap ? ESTIMATED_GAP : 0;
    }
    for (EdgeId e = 0; e < network->edges.count; e++)
        load->edge[e] = cost_max(load->edge[e], 0);
    network_sum_sizes(errors, network, load);
}

static void conserve(Arena *arena, const Graph *graph, Network *network, Load *load,
                     const Costs *costs, Conserving conserving) {
    const bool is_negative = network_is_negative(network, load);
    network_balance(arena, graph, network, load,
                    conserving.self_only || (!is_negative && costs->unattributed == 0));
    if (is_negative && conserving.drop_negatives)
        drop_negatives(arena->errors, network, load);
}

static void mark_all_as_estimates(Network *network, uint8_t figures) {
    for (VertexId v = 0; v < network->vertices.count; v++)
        network->vertices.at[v].estimated |= figures;
    for (EdgeId e = 0; e < network->edges.count; e++)
        network->edges.at[e].accuracy = ACCURACY_ESTIMATE;
}

Network network_build(Arena *arena, const Analysis *analysis, Conserving conserving) {
    const Profile *profile = analysis->profile;
    Network network = {0};
    network_find_vertices(arena, analysis->graph, &network);
    check_depths(analysis, &network);
    EdgeId *edge_of = find_edges(arena, profile, &network);
    network_connect(arena, &network, analysis->event_count);

    for (uint32_t i = 0; i < network.load_count; i++) {
        Load *load = &network.loads[i];
        Cost *const *columns = profile->events.at[analysis->costs[i].event].columns;
        for (ContextId c = 0; c < profile->contexts.count; c++)
            cost_add(arena->errors, &load->self[network.vertex_of[c]], columns[COLUMN_CONTEXT][c]);
        for (ArcId a = 0; a < profile->arcs.count; a++)
            cost_add(arena->errors, &load->edge[edge_of[a]], columns[COLUMN_ARC][a]);
        conserve(arena, analysis->graph, &network, load, &analysis->costs[i], conserving);
        if (analysis->costs[i].call_accuracy != ACCURACY_EXACT)
            mark_all_as_estimates(&network, ESTIMATED_SIZE | ESTIMATED_START);
    }
    if (origin_has(profile->origin, MARKS_ALL_ESTIMATED))
        mark_all_as_estimates(&network, ESTIMATED_SELF | ESTIMATED_CALLS);
    for (VertexId v = 0; v < network.vertices.count; v++) {
        bool is_root = lists_at(network.edges_to, v).count == 0;
        for (uint32_t i = 0; i < network.load_count; i++)
            is_root |= network.loads[i].start[v] != 0;
        network.vertices.at[v].is_root = is_root;
    }
    arena_release(edge_of);
    return network;
}
