#include "stacks/network.h"

#include "stacks/cost_flow.h"

typedef struct Balancer {
    Arena *arena;
    const Graph *graph;
    Network *network;
    Load *load;
} Balancer;

/*
 * Sets the starts and the stray costs. Cost that a vertex spends and no call brings is its start,
 * and cost that calls bring and the vertex does not spend is stray.
 */
static void find_gaps(const Balancer *balancer) {
    const Network *network = balancer->network;
    Load *load = balancer->load;
    Errors *errors = balancer->arena->errors;
    network_sum_sizes(errors, network, load);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        const Ids callers = lists_at(network->edges_to, v);
        Cost gap = load->size[v];
        FOR_EACH_ID (e, callers)
            gap = cost_difference(errors, gap, load->edge[e]);
        if (gap < 0 && callers.count > 0)
            load->stray[v] = cost_size(gap);
        else if (network->vertices.at[v].is_root || callers.count == 0)
            load->start[v] = gap;
    }
}

/* Adds each vertex's amount to the edges and starts above it, or subtracts it if `sign` is -1. */
static void carry_up(const Balancer *balancer, const Cost *amounts, Cost sign) {
    const Network *network = balancer->network;
    Load *load = balancer->load;
    const uint32_t count = network->vertices.count;

    /* Usually few vertices are involved, so the flow has nodes only for those. */
    CostFlow up = flow_new(arena_child(balancer->arena), count);
    ARRAY(VertexId) vertices = {0};
    uint32_t *node_plus_one = NEW(up.arena, uint32_t, count);
    for (VertexId v = 0; v < count; v++) {
        if (amounts[v] == 0)
            continue;
        up.sources[vertices.count] = amounts[v];
        PUSH(up.arena, vertices, v);
        node_plus_one[v] = vertices.count;
    }
    for (uint32_t node = 0; node < vertices.count; node++) {
        const VertexId v = vertices.at[node];
        flow_add_way(&up, (Way){node, NONE, (double)load->start[v], &load->start[v]});
        FOR_EACH_ID (e, lists_at(network->edges_to, v)) {
            const VertexId caller = network->edges.at[e].from;
            if (node_plus_one[caller] == 0) {
                PUSH(up.arena, vertices, caller);
                node_plus_one[caller] = vertices.count;
            }
            flow_add_way(
                &up, (Way){node, node_plus_one[caller] - 1, (double)load->edge[e], &load->edge[e]});
        }
    }
    up.node_count = vertices.count;

    Cost *before = NEW(up.arena, Cost, up.ways.count);
    for (uint32_t w = 0; w < up.ways.count; w++)
        before[w] = *up.ways.at[w].amount;
    flow_distribute(&up);
    for (uint32_t w = 0; w < up.ways.count; w++) {
        Cost *figure = up.ways.at[w].amount;
        *figure = cost_max(cost_sum(up.arena->errors, before[w], sign * *figure), 0);
    }
    arena_release(up.arena);
}

/* Takes `amount` from the vertices' `figures` in proportion, and records each part in `taken`. */
static void take_from(Ids vertices, Cost amount, Cost *figures, Cost *taken) {
    Dealer dealer = {.amount = amount};
    FOR_EACH_ID (v, vertices)
        dealer.whole += (double)figures[v];
    FOR_EACH_ID (v, vertices) {
        taken[v] = cost_min(dealer_next(&dealer, (double)figures[v]), figures[v]);
        figures[v] -= taken[v];
    }
}

/*
 * Cancels the starts within each cycle against its stray costs. Python's profilers leave nested
 * activations out of a call's cost, and a late start has the same effect. A cycle then has stray
 * cost where it is entered, and as much again that seems to start within it.
 */
static void close_loops(const Balancer *balancer) {
    const Network *network = balancer->network;
    Load *load = balancer->load;
    Arena *arena = balancer->arena;
    NodeId *units = NEW(arena, NodeId, network->vertices.count);
    for (VertexId v = 0; v < network->vertices.count; v++)
        units[v] = balancer->graph->unit[network->vertices.at[v].function];
    const Lists members =
        lists_new(arena, balancer->graph->node_count, units, (Ids){NULL, network->vertices.count});
    Cost *starts = NEW(arena, Cost, network->vertices.count);
    Cost *strays = NEW(arena, Cost, network->vertices.count);
    FOR_EACH_ID (unit, balancer->graph->units) {
        Cost start = 0;
        Cost stray = 0;
        FOR_EACH_ID (v, lists_at(members, unit)) {
            cost_add(arena->errors, &start, load->start[v]);
            cost_add(arena->errors, &stray, load->stray[v]);
        }
        take_from(lists_at(members, unit), cost_min(start, stray), load->start, starts);
        take_from(lists_at(members, unit), cost_min(start, stray), load->stray, strays);
    }
    carry_up(balancer, starts, 1);
    carry_up(balancer, strays, -1);
}

static Cost sum_of(const Balancer *balancer, const Cost *by_vertex) {
    Cost sum = 0;
    for (VertexId v = 0; v < balancer->network->vertices.count; v++)
        cost_add(balancer->arena->errors, &sum, by_vertex[v]);
    return sum;
}

static bool has_called_start(const Balancer *balancer) {
    for (VertexId v = 0; v < balancer->network->vertices.count; v++)
        if (balancer->load->start[v] > 0 && lists_at(balancer->network->edges_to, v).count > 0)
            return true;
    return false;
}

/*
 * Takes the stray costs off the calls above them, since self costs are the part of a profile to
 * trust. Rounding may leave the starts a little off, so they are then scaled to the self costs.
 */
static void drop_stray(const Balancer *balancer) {
    Load *load = balancer->load;
    carry_up(balancer, load->stray, -1);
    memset(load->stray, 0, balancer->network->vertices.count * sizeof(Cost));
    Dealer dealer = {.amount = sum_of(balancer, load->self)};
    if (sum_of(balancer, load->start) == dealer.amount)
        return;
    for (VertexId v = 0; v < balancer->network->vertices.count; v++)
        dealer.whole += (double)load->start[v];
    for (VertexId v = 0; v < balancer->network->vertices.count; v++)
        load->start[v] = dealer_next(&dealer, (double)load->start[v]);
}

/*
 * Returns whether a figure has changed enough to become an estimate. As with the total, a gap of
 * under 1% is taken for the timer's noise. Callgrind leaves a gap of 2 at the program's end when it
 * simulates caches, which makes no large profile less exact.
 */
static bool has_moved(Cost was, Cost is, Cost total) {
    return cost_size(is - was) > cost_max(was / 100, total > 10000 ? 2 : 0);
}

static const Cost *copy_of(const Balancer *balancer, const Cost *costs, uint32_t count) {
    return memcpy(NEW(balancer->arena, Cost, count), costs, count * sizeof(Cost));
}

/* Makes a load add up, and marks the figures that this changes as estimates. */
static void adjust_costs(const Balancer *balancer, bool self_only) {
    Network *network = balancer->network;
    Load *load = balancer->load;
    const uint32_t count = network->vertices.count;
    const Cost total = sum_of(balancer, load->self);
    network_sum_sizes(balancer->arena->errors, network, load);
    const Cost *edges = copy_of(balancer, load->edge, network->edges.count);
    const Cost *starts = copy_of(balancer, load->start, count);
    const Cost *sizes = copy_of(balancer, load->size, count);
    if (has_called_start(balancer))
        close_loops(balancer);
    if (self_only)
        drop_stray(balancer);

    network_sum_sizes(balancer->arena->errors, network, load);
    for (EdgeId e = 0; e < network->edges.count; e++)
        if (has_moved(edges[e], load->edge[e], total))
            network->edges.at[e].accuracy = ACCURACY_ESTIMATE;
    for (VertexId v = 0; v < count; v++) {
        if (has_moved(starts[v], load->start[v], total))
            network->vertices.at[v].estimated |= ESTIMATED_START;
        if (has_moved(sizes[v], load->size[v], total))
            network->vertices.at[v].estimated |= ESTIMATED_SIZE;
    }
}

void network_balance(Arena *arena, const Graph *graph, Network *network, Load *load,
                     bool self_only) {
    const Balancer balancer = {arena_child(arena), graph, network, load};
    find_gaps(&balancer);
    /* In a filter's result, the gaps that rounding leaves in a loop cancel. */
    if (!network_is_negative(network, load) &&
        sum_of(&balancer, load->start) != sum_of(&balancer, load->self))
        adjust_costs(&balancer, self_only);
    else if (self_only)
        memset(load->stray, 0, network->vertices.count * sizeof(Cost));
    else
        network_sum_sizes(arena->errors, network, load);
    arena_release(balancer.arena);
}
