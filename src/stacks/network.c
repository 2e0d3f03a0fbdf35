#include "stacks/network.h"

#include "stacks/frames.h"
#include "stacks/route.h"

/* Structure */

/* Joins the arcs between the same two vertices. Returns the edge of each arc. */
static const EdgeId *find_edges(Arena *arena, Arena *scratch, const Profile *profile,
                                Network *network) {
    const Ids all = {NULL, profile->arcs.count};
    VertexId *from = NEW(scratch, VertexId, all.count);
    VertexId *to = NEW(scratch, VertexId, all.count);
    for (ArcId a = 0; a < all.count; a++) {
        from[a] = network->vertex_of[profile->arcs.at[a].caller];
        to[a] = network->vertex_of[profile->arcs.at[a].callee];
    }
    const Ids by_callee = {lists_new(scratch, network->vertices.count, to, all).items, all.count};
    const Ids sorted = {lists_new(scratch, network->vertices.count, from, by_callee).items,
                        all.count};

    EdgeId *edge_of = NEW(scratch, EdgeId, all.count);
    Edge *edge = NULL;
    FOR_EACH_ID (a, sorted) {
        if (!edge || edge->from != from[a] || edge->to != to[a])
            PUSH(arena, network->edges, (Edge){.from = from[a], .to = to[a]});
        edge_of[a] = network->edges.count - 1;
        edge = &network->edges.at[edge_of[a]];
        edge->estimated |= profile->arcs.at[a].estimated;
        cost_add(arena->errors, &edge->count, profile->arcs.at[a].count);
    }
    return edge_of;
}

void network_connect(Arena *arena, Network *network, uint32_t load_count) {
    const uint32_t vertex_count = network->vertices.count;
    const Ids all = {NULL, network->edges.count};
    const Edge *edges = network->edges.at;
    VertexId *end = NEW(arena, VertexId, all.count);
    for (EdgeId e = 0; e < all.count; e++)
        end[e] = edges[e].from == edges[e].to ? NONE : edges[e].from;
    network->edges_from = lists_new(arena, vertex_count, end, all);
    for (EdgeId e = 0; e < all.count; e++)
        end[e] = end[e] == NONE ? NONE : edges[e].to;
    network->edges_to = lists_new(arena, vertex_count, end, all);
    arena_release(end);

    network->load_count = load_count;
    network->loads = NEW(arena, Load, load_count);
    for (uint32_t i = 0; i < load_count; i++)
        network->loads[i] = (Load){.edge = NEW(arena, Cost, all.count),
                                   .self = NEW(arena, Cost, vertex_count),
                                   .start = NEW(arena, Cost, vertex_count),
                                   .stray = NEW(arena, Cost, vertex_count),
                                   .size = NEW(arena, Cost, vertex_count)};
}

/* A depth counts only where the costs bear it out. Outside a cycle, every way in is outermost. */
static void judge_depths(const Analysis *analysis, const Network *network) {
    for (VertexId v = 0; v < network->vertices.count; v++) {
        Vertex *vertex = &network->vertices.at[v];
        for (uint32_t e = 0; e < analysis->event_count; e++)
            if (!analysis->costs[e].knows_outermost[vertex->function])
                vertex->depth = DEPTH_UNKNOWN;
        if (analysis->graph->unit[vertex->function] == vertex->function &&
            vertex->depth == DEPTH_UNKNOWN)
            vertex->depth = DEPTH_OUTERMOST;
    }
}

/* Costs */

static Cost sum_edges(Errors *errors, const Load *load, Ids edges) {
    Cost sum = 0;
    FOR_EACH_ID (e, edges)
        cost_add(errors, &sum, load->edge[e]);
    return sum;
}

static Cost sum_of(Errors *errors, const Cost *costs, uint32_t count) {
    Cost sum = 0;
    for (uint32_t i = 0; i < count; i++)
        cost_add(errors, &sum, costs[i]);
    return sum;
}

void network_sum_sizes(Errors *errors, const Network *network, const Load *load) {
    for (VertexId v = 0; v < network->vertices.count; v++)
        load->size[v] = cost_sum(errors, cost_sum(errors, load->self[v], load->stray[v]),
                                 sum_edges(errors, load, lists_at(network->edges_from, v)));
}

static bool any_negative(const Cost *costs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (costs[i] < 0)
            return true;
    return false;
}

bool network_is_negative(const Network *network, const Load *load) {
    return any_negative(load->self, network->vertices.count) ||
           any_negative(load->edge, network->edges.count);
}

static void drop_negatives(Cost *costs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        costs[i] = cost_max(costs[i], 0);
}

/* What a vertex spends and no call brings is its start; the other way about, it is stray. */
static void find_gaps(Errors *errors, const Network *network, const Load *load) {
    network_sum_sizes(errors, network, load);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        const Ids callers = lists_at(network->edges_to, v);
        const Cost gap = cost_difference(errors, load->size[v], sum_edges(errors, load, callers));
        if (gap < 0 && callers.count > 0)
            load->stray[v] = cost_size(gap);
        else if (network->vertices.at[v].is_root || callers.count == 0)
            load->start[v] = gap;
    }
}

/* Takes the stray cost off the calls that brought it, all the way up. */
static void drop_stray(Arena *arena, const Network *network, const Load *load) {
    Routes up = routes_new(arena, network->vertices.count);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        up.sources[v] = load->stray[v];
        routes_add(&up, v, NONE, (double)load->start[v]);
        FOR_EACH_ID (e, lists_at(network->edges_to, v))
            routes_add(&up, v, network->edges.at[e].from, (double)load->edge[e]);
    }
    const Cost *amount = routes_amounts(&up);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        /* As with the total, a gap of under 1% is taken for the timer's noise. */
        if (*amount > load->start[v] / 100)
            network->vertices.at[v].estimated |= ESTIMATED_START;
        load->start[v] -= cost_min(*amount++, load->start[v]);
        FOR_EACH_ID (e, lists_at(network->edges_to, v)) {
            network->edges.at[e].estimated |= *amount > load->edge[e] / 100;
            load->edge[e] -= cost_min(*amount++, load->edge[e]);
        }
    }
}

/* Self costs are the part of a profile to trust, so the roots are made to start with just those. */
static void keep_self_only(Arena *arena, const Network *network, const Load *load) {
    const uint32_t count = network->vertices.count;
    Dealer dealer = {.amount = sum_of(arena->errors, load->self, count)};
    if (sum_of(arena->errors, load->start, count) != dealer.amount)
        drop_stray(arena, network, load);
    memset(load->stray, 0, count * sizeof(Cost));
    if (sum_of(arena->errors, load->start, count) == dealer.amount)
        return;
    for (VertexId v = 0; v < count; v++)
        dealer.whole += (double)load->start[v];
    for (VertexId v = 0; v < count; v++)
        load->start[v] = dealer_next(&dealer, (double)load->start[v]);
}

static void conserve(Arena *scratch, const Network *network, const Load *load, const Costs *costs,
                     Conserving conserving) {
    const bool negative = network_is_negative(network, load);
    if (conserving.drop_negatives) {
        drop_negatives(load->self, network->vertices.count);
        drop_negatives(load->edge, network->edges.count);
    }
    find_gaps(scratch->errors, network, load);
    if (negative ? conserving.drop_negatives && conserving.self_only
                 : conserving.self_only || costs->unattributed == 0)
        keep_self_only(scratch, network, load);
    network_sum_sizes(scratch->errors, network, load);
}

static void mark_all_as_estimates(const Network *network, unsigned figures) {
    for (VertexId v = 0; v < network->vertices.count; v++)
        network->vertices.at[v].estimated |= figures;
    for (EdgeId e = 0; e < network->edges.count; e++)
        network->edges.at[e].estimated = true;
}

Network network_new(Arena *arena, const Analysis *analysis, Conserving conserving) {
    const Profile *profile = analysis->profile;
    Arena *scratch = arena_child(arena);
    Network network = {0};
    frames_find(arena, analysis->graph, &network);
    judge_depths(analysis, &network);
    const EdgeId *edge_of = find_edges(arena, scratch, profile, &network);
    network_connect(arena, &network, analysis->event_count);

    for (uint32_t i = 0; i < network.load_count; i++) {
        const Load *load = &network.loads[i];
        Cost *const *columns = profile->events.at[analysis->costs[i].event].columns;
        for (ContextId c = 0; c < profile->contexts.count; c++)
            cost_add(arena->errors, &load->self[network.vertex_of[c]], columns[COLUMN_CONTEXT][c]);
        for (ArcId a = 0; a < profile->arcs.count; a++)
            cost_add(arena->errors, &load->edge[edge_of[a]], columns[COLUMN_ARC][a]);
        conserve(scratch, &network, load, &analysis->costs[i], conserving);
        if (analysis->costs[i].call_accuracy != ACCURACY_EXACT)
            mark_all_as_estimates(&network, ESTIMATED_SIZE | ESTIMATED_START);
    }
    if (origin_has(profile->origin, MARK_SHARED))
        mark_all_as_estimates(&network, ESTIMATED_SELF | ESTIMATED_CALLS);
    for (VertexId v = 0; v < network.vertices.count; v++) {
        bool is_root = lists_at(network.edges_to, v).count == 0;
        for (uint32_t i = 0; i < network.load_count; i++)
            is_root |= network.loads[i].start[v] != 0;
        network.vertices.at[v].is_root = is_root;
    }
    arena_release(scratch);
    return network;
}

/* Questions */

Cost network_entering(const Network *network, const Load *load, VertexId vertex) {
    const Vertex *vertices = network->vertices.at;
    Cost entering = load->size[vertex];
    FOR_EACH_ID (e, lists_at(network->edges_to, vertex))
        if (vertices[network->edges.at[e].from].function == vertices[vertex].function)
            entering -= load->edge[e];
    return load->size[vertex] < 0 ? entering : cost_max(entering, 0);
}

Ids network_certain_vertices(Arena *arena, const Network *network) {
    ARRAY(VertexId) pending = {0}, certain = {0};
    for (VertexId v = 0; v < network->vertices.count; v++)
        if (lists_at(network->edges_to, v).count == 0)
            PUSH(arena, pending, v);
    while (pending.count > 0) {
        const VertexId v = pending.at[--pending.count];
        PUSH(arena, certain, v);
        FOR_EACH_ID (e, lists_at(network->edges_from, v))
            if (network_has_one_way_in(network, network->edges.at[e].to))
                PUSH(arena, pending, network->edges.at[e].to);
    }
    return (Ids){certain.at, certain.count};
}
