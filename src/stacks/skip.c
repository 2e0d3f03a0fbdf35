/*
 * Matches are taken out one by one, callers first, so that all edges into one come from vertices
 * that stay. Each of those edges is replaced by its share of the match's self cost and its calls.
 * Shares are taken from what is still left, so the last edge takes the rest and every sum is kept.
 * Matches that call each other in a loop go together, as one pool.
 */
#include "base/tarjan.h"
#include "stacks/sifted.h"

/* Every caller of a match gets an edge to each of its callees, so there can be very many. */
enum { MOST_NEW_EDGES = 4000000 };

/* An edge as it is being rewritten. A target past the vertices is a pool. */
typedef struct Link {
    Edge edge;
    uint32_t next; /* into the same pool; NONE after the last */
} Link;

/* What is left of a pool's self cost, its stray cost, or one of the edges that leave it. */
typedef struct Outlet {
    uint32_t target;
    bool estimated;
    Cost count;
} Outlet;

enum { OUTLET_SELF, OUTLET_STRAY, FIRST_CALL };

typedef struct Skipper {
    Arena *scratch;
    const Network *old;
    const bool *matches;
    uint32_t width; /* the number of loads, and so of costs for each link and each outlet */
    Components pools;
    uint32_t *first_link; /* by pool */
    bool *leads_on;       /* by pool: some of its cost goes on to a vertex that stays */
    ARRAY(Link) links;
    ARRAY(Outlet) outlets;
    ARRAY(Cost) link_costs, outlet_costs;
    Index index;
    Network new;
    Cost *self, *stray; /* by vertex and load */
} Skipper;

static bool is_skipped(const Skipper *skipper, VertexId v) {
    return skipper->matches[skipper->old->vertices.at[v].function];
}

static uint32_t target_of(const Skipper *skipper, VertexId v) {
    return is_skipped(skipper, v) ? skipper->old->vertices.count + skipper->pools.of[v] : v;
}

static Components find_pools(const Skipper *skipper) {
    const Network *old = skipper->old;
    VertexId *from = NEW(skipper->scratch, VertexId, old->edges.count);
    VertexId *to = NEW(skipper->scratch, VertexId, old->edges.count);
    for (EdgeId e = 0; e < old->edges.count; e++) {
        from[e] = is_skipped(skipper, old->edges.at[e].from) ? old->edges.at[e].from : NONE;
        to[e] = old->edges.at[e].to;
    }
    return tarjan(skipper->scratch, old->vertices.count, from, to, old->edges.count);
}

static uint32_t find_link(Skipper *skipper, VertexId from, uint32_t target) {
    const uint32_t hash = hash_pair(from, target);
    for (Probe probe = index_probe(&skipper->index, hash); probe_next(&probe);)
        if (skipper->links.at[probe.id].edge.from == from &&
            skipper->links.at[probe.id].edge.to == target)
            return probe.id;
    const uint32_t id = skipper->links.count;
    if (id > MOST_NEW_EDGES + skipper->old->edges.count * 2)
        error_usage(skipper->scratch->errors,
                    "--skip is over the limit of %d new calls, from the callers of its matches to "
                    "their callees; skip fewer functions, or use --focus first",
                    MOST_NEW_EDGES);
    Link link = {{.from = from, .to = target}, NONE};
    if (target >= skipper->old->vertices.count) {
        uint32_t *first = &skipper->first_link[target - skipper->old->vertices.count];
        link.next = *first;
        *first = id;
    }
    PUSH(skipper->scratch, skipper->links, link);
    for (uint32_t i = 0; i < skipper->width; i++)
        PUSH(skipper->scratch, skipper->link_costs, 0);
    index_add(skipper->scratch, &skipper->index, hash, id);
    return id;
}

static void add_costs(const Skipper *skipper, Cost *all, uint32_t row, const Cost *more) {
    for (uint32_t i = 0; i < skipper->width; i++)
        cost_add(skipper->scratch->errors, &all[(size_t)row * skipper->width + i], more[i]);
}

static void add_link(Skipper *skipper, Edge edge, const Cost *costs) {
    const uint32_t id = find_link(skipper, edge.from, edge.to);
    skipper->links.at[id].edge.estimated |= edge.estimated;
    cost_add(skipper->scratch->errors, &skipper->links.at[id].edge.count, edge.count);
    add_costs(skipper, skipper->link_costs.at, id, costs);
}

/* A match that is a root stays, as if it called its own skipped self. */
static void link_what_stays(Skipper *skipper) {
    const Network *old = skipper->old;
    Cost costs[MAX_EVENTS];
    for (VertexId v = 0; v < old->vertices.count; v++) {
        const Vertex *vertex = &old->vertices.at[v];
        for (uint32_t i = 0; i < skipper->width; i++) {
            costs[i] = old->loads[i].start[v];
            skipper->self[(size_t)v * skipper->width + i] =
                is_skipped(skipper, v) ? 0 : old->loads[i].self[v];
            skipper->stray[(size_t)v * skipper->width + i] =
                is_skipped(skipper, v) ? 0 : old->loads[i].stray[v];
        }
        if (is_skipped(skipper, v) && vertex->is_root)
            add_link(skipper,
                     (Edge){v, target_of(skipper, v), vertex->estimated & ESTIMATED_START, 0},
                     costs);
    }
    for (EdgeId e = 0; e < old->edges.count; e++) {
        Edge edge = old->edges.at[e];
        if (is_skipped(skipper, edge.from))
            continue;
        for (uint32_t i = 0; i < skipper->width; i++)
            costs[i] = old->loads[i].edge[e];
        edge.to = target_of(skipper, edge.to);
        add_link(skipper, edge, costs);
    }
}

static void list_outlets(Skipper *skipper, Ids members) {
    const Network *old = skipper->old;
    Errors *errors = skipper->scratch->errors;
    skipper->outlets.count = skipper->outlet_costs.count = 0;
    for (int i = 0; i < FIRST_CALL; i++)
        PUSH(skipper->scratch, skipper->outlets, (Outlet){.target = NONE});
    for (uint32_t i = 0; i < FIRST_CALL * skipper->width; i++)
        PUSH(skipper->scratch, skipper->outlet_costs, 0);
    FOR_EACH_ID (v, members) {
        skipper->outlets.at[OUTLET_SELF].estimated |=
            old->vertices.at[v].estimated & ESTIMATED_SELF;
        for (uint32_t i = 0; i < skipper->width; i++) {
            cost_add(errors, &skipper->outlet_costs.at[i], old->loads[i].self[v]);
            cost_add(errors, &skipper->outlet_costs.at[skipper->width + i], old->loads[i].stray[v]);
        }
        FOR_EACH_ID (e, lists_at(old->edges_from, v)) {
            const Edge *edge = &old->edges.at[e];
            if (target_of(skipper, edge->to) == target_of(skipper, v))
                continue;
            PUSH(skipper->scratch, skipper->outlets,
                 (Outlet){target_of(skipper, edge->to), edge->estimated, edge->count});
            for (uint32_t i = 0; i < skipper->width; i++)
                PUSH(skipper->scratch, skipper->outlet_costs, old->loads[i].edge[e]);
        }
    }
}

/* Takes a link's share out of an outlet. */
static void take_share(Skipper *skipper, uint32_t outlet, Dealer *dealers, bool is_last,
                       Cost *costs, Cost *count) {
    Cost *left = skipper->outlet_costs.at + (size_t)outlet * skipper->width;
    Cost *calls_left = &skipper->outlets.at[outlet].count;
    *count = *calls_left;
    if (!is_last && dealers->whole > (double)dealers->amount)
        *count = cost_nearest((double)*count * ((double)dealers->amount / dealers->whole));
    *count = cost_min(*count, *calls_left);
    *calls_left -= *count;
    for (uint32_t i = 0; i < skipper->width; i++) {
        costs[i] = is_last ? left[i] : cost_min(dealer_next(&dealers[i], (double)left[i]), left[i]);
        left[i] -= costs[i];
    }
}

static void replace_link(Skipper *skipper, uint32_t id, bool is_shared) {
    const Link link = skipper->links.at[id];
    const uint32_t width = skipper->width;
    Dealer dealers[MAX_EVENTS];
    for (uint32_t i = 0; i < width; i++) {
        dealers[i] = (Dealer){.amount = skipper->link_costs.at[(size_t)id * width + i]};
        for (uint32_t o = 0; o < skipper->outlets.count; o++)
            dealers[i].whole += (double)skipper->outlet_costs.at[(size_t)o * width + i];
    }
    for (uint32_t o = 0; o < skipper->outlets.count; o++) {
        const Outlet outlet = skipper->outlets.at[o];
        const bool estimated = is_shared || outlet.estimated || link.edge.estimated;
        Cost costs[MAX_EVENTS];
        Cost count;
        take_share(skipper, o, dealers, link.next == NONE, costs, &count);
        if (o == OUTLET_SELF && estimated)
            skipper->new.vertices.at[link.edge.from].estimated |= ESTIMATED_SELF;
        /* A call that becomes direct recursion no longer counts towards its callee. */
        Vertex *callee = outlet.target < skipper->new.vertices.count
                             ? &skipper->new.vertices.at[outlet.target]
                             : NULL;
        if (estimated && callee &&
            callee->function == skipper->new.vertices.at[link.edge.from].function)
            callee->estimated |= ESTIMATED_SIZE;
        if (o < FIRST_CALL)
            add_costs(skipper, o == OUTLET_SELF ? skipper->self : skipper->stray, link.edge.from,
                      costs);
        else
            add_link(skipper, (Edge){link.edge.from, outlet.target, estimated, count}, costs);
    }
}

static void find_what_leads_on(const Skipper *skipper, Lists members) {
    const Network *old = skipper->old;
    for (uint32_t pool = 0; pool < skipper->pools.count; pool++) {
        FOR_EACH_ID (v, lists_at(members, pool)) {
            FOR_EACH_ID (e, lists_at(old->edges_from, v)) {
                const VertexId callee = old->edges.at[e].to;
                skipper->leads_on[pool] |=
                    !is_skipped(skipper, callee) || skipper->leads_on[skipper->pools.of[callee]];
            }
        }
    }
}

static void take_out(Skipper *skipper, uint32_t pool, Ids members) {
    const uint32_t first = skipper->first_link[pool];
    if (first == NONE)
        return;
    list_outlets(skipper, members);
    const bool is_shared = skipper->links.at[first].next != NONE && skipper->leads_on[pool];
    bool any_estimated = false; /* so that the rest, which the last link takes, is one */
    for (uint32_t id = first; id != NONE; id = skipper->links.at[id].next) {
        any_estimated |= skipper->links.at[id].edge.estimated;
        replace_link(skipper, id,
                     is_shared || (any_estimated && skipper->links.at[id].next == NONE));
    }
}

static void build_network(Arena *arena, Skipper *skipper) {
    Network *new = &skipper->new;
    const uint32_t width = skipper->width;
    for (uint32_t id = 0; id < skipper->links.count; id++)
        if (skipper->links.at[id].edge.to < new->vertices.count)
            PUSH(arena, new->edges, skipper->links.at[id].edge);
    network_connect(arena, new, width);
    for (uint32_t i = 0; i < width; i++) {
        const Load *load = &new->loads[i];
        for (uint32_t id = 0, e = 0; id < skipper->links.count; id++)
            if (skipper->links.at[id].edge.to < new->vertices.count)
                load->edge[e++] = skipper->link_costs.at[(size_t)id * width + i];
        for (VertexId v = 0; v < new->vertices.count; v++) {
            load->self[v] = skipper->self[(size_t)v * width + i];
            load->stray[v] = skipper->stray[(size_t)v * width + i];
            load->start[v] = skipper->old->loads[i].start[v];
        }
        network_sum_sizes(arena->errors, new, load);
    }
}

Sifted sift_skip(Arena *arena, const Analysis *analysis, const Network *network,
                 const bool *matches) {
    Arena *scratch = arena_child(arena);
    const uint32_t count = network->vertices.count;
    Skipper skipper = {.scratch = scratch,
                       .old = network,
                       .matches = matches,
                       .width = network->load_count,
                       .index = index_new(scratch),
                       .self = NEW(scratch, Cost, (size_t)count * network->load_count),
                       .stray = NEW(scratch, Cost, (size_t)count * network->load_count)};
    for (VertexId v = 0; v < count; v++)
        PUSH(arena, skipper.new.vertices, network->vertices.at[v]);
    skipper.pools = find_pools(&skipper);
    skipper.first_link = memset(NEW(scratch, uint32_t, count), 0xff, count * sizeof(uint32_t));
    link_what_stays(&skipper);
    const Lists members =
        lists_new(scratch, skipper.pools.count, skipper.pools.of, skipper.pools.order);
    skipper.leads_on = NEW(scratch, bool, count);
    find_what_leads_on(&skipper, members);
    for (uint32_t pool = skipper.pools.count; pool-- > 0;)
        take_out(&skipper, pool, lists_at(members, pool));
    build_network(arena, &skipper);
    arena_release(scratch);

    const Sifted sifted = {skipper.new, NEW(arena, bool, analysis->graph->function_count),
                           NEW(arena, Accuracy, network->load_count), .has_all_cost = true};
    for (FunctionId f = 0; f < analysis->graph->function_count; f++)
        sifted.is_intact[f] = !matches[f];
    for (uint32_t i = 0; i < network->load_count; i++)
        sifted.total_accuracy[i] = analysis->costs[i].total_accuracy;
    return sifted;
}
