#include "stacks/network.h"

Load *loads_new(Arena *arena, const Network *network, uint32_t count) {
    const uint32_t vertex_count = network->vertices.count;
    Load *loads = NEW(arena, Load, count);
    for (uint32_t i = 0; i < count; i++)
        loads[i] = (Load){.edge = NEW(arena, Cost, network->edges.count),
                          .self = NEW(arena, Cost, vertex_count),
                          .start = NEW(arena, Cost, vertex_count),
                          .stray = NEW(arena, Cost, vertex_count),
                          .size = NEW(arena, Cost, vertex_count)};
    return loads;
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
    network->loads = loads_new(arena, network, load_count);
}

void network_sum_sizes(Errors *errors, const Network *network, Load *load) {
    for (VertexId v = 0; v < network->vertices.count; v++) {
        load->size[v] = cost_sum(errors, load->self[v], load->stray[v]);
        FOR_EACH_ID (e, lists_at(network->edges_from, v))
            cost_add(errors, &load->size[v], load->edge[e]);
    }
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

Cost *network_entering(Arena *arena, const Network *network, const Load *load) {
    const Vertex *vertices = network->vertices.at;
    const uint32_t count = network->vertices.count;
    Cost *entering = memcpy(NEW(arena, Cost, count), load->size, count * sizeof(Cost));
    for (EdgeId e = 0; e < network->edges.count; e++) {
        const Edge *edge = &network->edges.at[e];
        if (edge->from != edge->to && vertices[edge->from].function == vertices[edge->to].function)
            entering[edge->to] = cost_max(entering[edge->to] - cost_max(load->edge[e], 0), 0);
    }
    return entering;
}

/* Returns whether cost reaches a vertex in just one way: along one edge, or as a root. */
static bool has_one_way_in(const Network *network, VertexId vertex) {
    return lists_at(network->edges_to, vertex).count + network->vertices.at[vertex].is_root == 1;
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
            if (has_one_way_in(network, network->edges.at[e].to))
                PUSH(arena, pending, network->edges.at[e].to);
    }
    return (Ids){certain.at, certain.count};
}

const EdgeId *network_ways_to(Arena *arena, const Network *network, const bool *is_goal,
                              bool upwards, const Cost *costs) {
    const uint32_t count = network->vertices.count;
    EdgeId *ways = nones_new(arena, count);
    /* Nearly all vertices may be goals, so the search starts only from those next to another. */
    bool *is_at_border = NEW(arena, bool, count);
    FOR_EACH (Edge, edge, network->edges)
        is_at_border[upwards ? edge->from : edge->to] |= !is_goal[upwards ? edge->to : edge->from];
    ARRAY(VertexId) queue = {0};
    for (VertexId v = 0; v < count; v++)
        if (is_goal[v] && is_at_border[v])
            PUSH(arena, queue, v);
    FOR_EACH_ID (v, queue) {
        FOR_EACH_ID (e, lists_at(upwards ? network->edges_from : network->edges_to, v)) {
            const VertexId next = upwards ? network->edges.at[e].to : network->edges.at[e].from;
            if (ways[next] != NONE || is_goal[next] || (costs && costs[e] <= 0))
                continue;
            ways[next] = e;
            PUSH(arena, queue, next);
        }
    }
    return ways;
}
