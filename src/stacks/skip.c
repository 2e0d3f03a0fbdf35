/*
 * To skip functions, the network is turned into links, which are edges that can be added and
 * changed. Matches that call each other in a loop form one pool, and any other match is a pool by
 * itself.
 *
 * Pools are removed one by one, callers first, so that all links into a pool come from vertices
 * that stay. Each of those links is replaced by its share of the links that leave the pool. Shares
 * are taken from what is still left, so the last link takes the rest and every sum is kept.
 *
 * In that order, each vertex that reaches a long chain of pools would get a link to each of them.
 * So a pool that many vertices reach, and that has few ways out, is removed before its callers.
 */
#include "stacks/filtered.h"

/* Each caller of a match gets a link to each of the match's callees, so links can be very many. */
enum { MOST_NEW_LINKS = 4000000 };

/*
 * The ends of links are numbered: first the vertices, and then the pools. A link to SELF or STRAY
 * holds the self cost or the stray cost of its other end.
 */
#define SELF (NONE - 1)
#define STRAY (NONE - 2)

typedef struct SkipLink {
    Edge edge;
    uint32_t next_in, next_out; /* the next link into or out of the same pool, or NONE */
} SkipLink;

typedef struct MatchPool {
    uint32_t first_in, first_out;
    bool leads_on; /* whether some of its cost goes on to a vertex that stays */
    bool is_removed;
    uint32_t reach; /* At least this many vertices that stay call it, directly or through pools. */
} MatchPool;

typedef struct Skipper {
    Arena *scratch;
    const Network *old;
    const bool *matches;
    Components loops;
    MatchPool *pools;
    ARRAY(SkipLink) links;
    uint32_t most_links;
    ARRAY(Cost) costs; /* by link and load */
    Index index;       /* It has only the links that may be looked up again. */
    bool *may_repeat;  /* by vertex: whether its links are indexed, as when it calls a match */
    Network new;
} Skipper;

/* Returns the end that stands for a vertex in links: its pool if it is a match, or else itself. */
static uint32_t end_for(const Skipper *skipper, VertexId v) {
    const Network *old = skipper->old;
    return skipper->matches[old->vertices.at[v].function]
               ? old->vertices.count + skipper->loops.of[v]
               : v;
}

/* Returns the pool that the end of a link stands for, or null if the end is no pool. */
static MatchPool *pool_at(const Skipper *skipper, uint32_t end) {
    const uint32_t first = skipper->old->vertices.count;
    return end >= first && end < STRAY ? &skipper->pools[end - first] : NULL;
}

static Cost *costs_of(const Skipper *skipper, uint32_t link) {
    return skipper->costs.at + (size_t)link * skipper->old->load_count;
}

/* Returns the link between two ends, after adding it if it is new. */
static uint32_t find_link(Skipper *skipper, uint32_t from, uint32_t to) {
    const uint32_t id = skipper->links.count;
    const bool may_repeat = pool_at(skipper, from) || skipper->may_repeat[from];
    for (Probe probe = index_probe(&skipper->index, hash_pair(from, to));
         may_repeat && probe_next(&probe);)
        if (skipper->links.at[probe.id].edge.from == from &&
            skipper->links.at[probe.id].edge.to == to)
            return probe.id;
    if (id == skipper->most_links)
        error_usage(skipper->scratch->errors,
                    "--skip is over the limit of %d new calls, from the callers of its matches to "
                    "their callees; skip fewer functions, or use --focus too",
                    MOST_NEW_LINKS);
    MatchPool *source = pool_at(skipper, from);
    MatchPool *target = pool_at(skipper, to);
    PUSH(skipper->scratch, skipper->links,
         (SkipLink){{.from = from, .to = to},
                    target ? target->first_in : NONE,
                    source ? source->first_out : NONE});
    if (source)
        source->first_out = id;
    if (target)
        target->first_in = id;
    for (uint32_t i = 0; i < skipper->old->load_count; i++)
        PUSH(skipper->scratch, skipper->costs, 0);
    if (may_repeat)
        index_add(skipper->scratch, &skipper->index, hash_pair(from, to), id);
    return id;
}

/* Adds an edge's count and accuracy to the link between its ends, and returns that link. */
static uint32_t add_link(Skipper *skipper, Edge edge) {
    const uint32_t id = find_link(skipper, edge.from, edge.to);
    accuracy_lower(&skipper->links.at[id].edge.accuracy, edge.accuracy);
    cost_add(skipper->scratch->errors, &skipper->links.at[id].edge.count, edge.count);
    return id;
}

static void add_cost(const Skipper *skipper, uint32_t link, uint32_t load, Cost cost) {
    cost_add(skipper->scratch->errors, &costs_of(skipper, link)[load], cost);
}

/* Turning the network into links */

static void find_pools(Skipper *skipper) {
    const Network *old = skipper->old;
    VertexId *from = NEW(skipper->scratch, VertexId, old->edges.count);
    VertexId *to = NEW(skipper->scratch, VertexId, old->edges.count);
    skipper->may_repeat = NEW(skipper->scratch, bool, old->vertices.count);
    for (EdgeId e = 0; e < old->edges.count; e++) {
        const Edge *edge = &old->edges.at[e];
        skipper->may_repeat[edge->from] |= skipper->matches[old->vertices.at[edge->to].function];
        from[e] = skipper->matches[old->vertices.at[edge->from].function] ? edge->from : NONE;
        to[e] = edge->to;
    }
    skipper->loops = tarjan(skipper->scratch, old->vertices.count, from, to, old->edges.count);
    skipper->pools = NEW(skipper->scratch, MatchPool, skipper->loops.count);
    for (uint32_t pool = 0; pool < skipper->loops.count; pool++)
        skipper->pools[pool] = (MatchPool){.first_in = NONE, .first_out = NONE};
}

/*
 * Links a vertex to its self and stray costs. A match that is a root stays, with a link to its own
 * pool, as if it called a skipped copy of itself.
 */
static void link_vertex(Skipper *skipper, VertexId v) {
    const Network *old = skipper->old;
    const Vertex *vertex = &old->vertices.at[v];
    const uint32_t end = end_for(skipper, v);
    const Edge to_self = {end, SELF, estimate_if(vertex->estimated & ESTIMATED_SELF), 0};
    const Edge to_pool = {v, end, estimate_if(vertex->estimated & ESTIMATED_START), 0};
    /* A link to STRAY, or from a root to its own pool, is looked up once for each load. */
    skipper->may_repeat[v] |= end != v || old->load_count > 1;
    const uint32_t self = add_link(skipper, to_self);
    for (uint32_t i = 0; i < old->load_count; i++) {
        const Load *load = &old->loads[i];
        add_cost(skipper, self, i, load->self[v]);
        if (load->stray[v] != 0)
            add_cost(skipper, add_link(skipper, (Edge){.from = end, .to = STRAY}), i,
                     load->stray[v]);
        if (end != v && vertex->is_root)
            add_cost(skipper, add_link(skipper, to_pool), i, load->start[v]);
    }
}

static void link_network(Skipper *skipper) {
    const Network *old = skipper->old;
    for (VertexId v = 0; v < old->vertices.count; v++)
        link_vertex(skipper, v);
    for (EdgeId e = 0; e < old->edges.count; e++) {
        Edge edge = old->edges.at[e];
        edge.from = end_for(skipper, edge.from);
        edge.to = end_for(skipper, edge.to);
        if (edge.from == edge.to && pool_at(skipper, edge.from))
            continue;
        const uint32_t link = add_link(skipper, edge);
        for (uint32_t i = 0; i < old->load_count; i++)
            add_cost(skipper, link, i, old->loads[i].edge[e]);
    }
    skipper->most_links = skipper->links.count * 2 + MOST_NEW_LINKS;

    for (MatchPool *pool = skipper->pools; pool < skipper->pools + skipper->loops.count; pool++) {
        for (uint32_t out = pool->first_out; out != NONE; out = skipper->links.at[out].next_out) {
            const uint32_t end = skipper->links.at[out].edge.to;
            pool->leads_on |= pool_at(skipper, end) ? pool_at(skipper, end)->leads_on : end < STRAY;
        }
    }
}

/* Removing the pools */

/*
 * Gives the end `from` its share of the link `out`, which leaves a pool. `dealers` is by load, and
 * deals out the cost of the link from `from` into the pool.
 */
static void take_share(Skipper *skipper, uint32_t from, uint32_t out, Dealer *dealers, bool is_last,
                       Accuracy accuracy) {
    Edge *left = &skipper->links.at[out].edge;
    Edge share = {from, left->to, accuracy_worse(accuracy, left->accuracy), left->count};
    if (!is_last && dealers->whole > (double)dealers->amount)
        share.count =
            cost_min(cost_nearest((double)left->count * ((double)dealers->amount / dealers->whole)),
                     left->count);
    left->count -= share.count;

    /* A call that becomes direct recursion no longer counts towards its callee. */
    Vertex *vertices = skipper->new.vertices.at;
    const bool is_call = share.to < skipper->old->vertices.count && !pool_at(skipper, from);
    if (share.accuracy == ACCURACY_ESTIMATE && is_call &&
        vertices[share.to].function == vertices[from].function)
        vertices[share.to].estimated |= ESTIMATED_SIZE;

    const uint32_t link = add_link(skipper, share);
    for (uint32_t i = 0; i < skipper->old->load_count; i++) {
        Cost *rest = &costs_of(skipper, out)[i];
        const Cost cost =
            is_last ? *rest : cost_min(dealer_next(&dealers[i], (double)*rest), *rest);
        *rest -= cost;
        add_cost(skipper, link, i, cost);
    }
}

/* Takes the links whose other ends are removed pools out of a pool's lists. */
static void drop_stale_links(const Skipper *skipper, MatchPool *pool) {
    SkipLink *links = skipper->links.at;
    for (uint32_t *in = &pool->first_in; *in != NONE;) {
        const MatchPool *source = pool_at(skipper, links[*in].edge.from);
        if (source && source->is_removed)
            *in = links[*in].next_in;
        else
            in = &links[*in].next_in;
    }
    for (uint32_t *out = &pool->first_out; *out != NONE;) {
        const MatchPool *target = pool_at(skipper, links[*out].edge.to);
        if (target && target->is_removed)
            *out = links[*out].next_out;
        else
            out = &links[*out].next_out;
    }
}

/* A vertex counts only at the first pool that it calls, so that none counts twice. */
static void find_reach(const Skipper *skipper) {
    bool *is_counted = NEW(skipper->scratch, bool, skipper->old->vertices.count);
    for (uint32_t id = skipper->loops.count; id-- > 0;) {
        MatchPool *pool = &skipper->pools[id];
        uint32_t through_pools = 0;
        for (uint32_t in = pool->first_in; in != NONE; in = skipper->links.at[in].next_in) {
            const uint32_t from = skipper->links.at[in].edge.from;
            const MatchPool *source = pool_at(skipper, from);
            if (source) {
                through_pools = source->reach > through_pools ? source->reach : through_pools;
            } else {
                pool->reach += !is_counted[from];
                is_counted[from] = true;
            }
        }
        pool->reach += through_pools;
    }
}

/* Returns whether far more vertices reach a pool than it has ways out, none of them to a pool. */
static bool is_funnel(const Skipper *skipper, MatchPool *pool) {
    enum { FAR_MORE = 16 };
    uint32_t ways = 0;
    drop_stale_links(skipper, pool);
    for (uint32_t out = pool->first_out; out != NONE; out = skipper->links.at[out].next_out, ways++)
        if (pool_at(skipper, skipper->links.at[out].edge.to))
            return false;
    return pool->reach > ways + FAR_MORE;
}

static void remove_pool(Skipper *skipper, MatchPool *pool, Dealer *dealers) {
    drop_stale_links(skipper, pool);
    pool->is_removed = true;
    /* The last link takes the rest, which is an estimate if any earlier link was one. */
    Accuracy worst = ACCURACY_EXACT;
    for (uint32_t in = pool->first_in; in != NONE; in = skipper->links.at[in].next_in) {
        const SkipLink link = skipper->links.at[in];
        const bool is_last = link.next_in == NONE;
        accuracy_lower(&worst, link.edge.accuracy);
        Accuracy accuracy = is_last ? worst : link.edge.accuracy;
        if (pool->leads_on && !(is_last && in == pool->first_in))
            accuracy = ACCURACY_ESTIMATE;
        for (uint32_t i = 0; i < skipper->old->load_count; i++) {
            dealers[i] = (Dealer){.amount = costs_of(skipper, in)[i]};
            for (uint32_t out = pool->first_out; out != NONE; out = skipper->links.at[out].next_out)
                dealers[i].whole += (double)costs_of(skipper, out)[i];
        }
        for (uint32_t out = pool->first_out; out != NONE; out = skipper->links.at[out].next_out)
            take_share(skipper, link.edge.from, out, dealers, is_last, accuracy);
    }
}

/* Turning the links back into a network */

static void build_network(Arena *arena, Skipper *skipper) {
    Network *new = &skipper->new;
    /* Of the links that touch no pool, calls go in `edges`, and the others in `stays`. */
    ARRAY(uint32_t) edges = {0}, stays = {0};
    for (uint32_t id = 0; id < skipper->links.count; id++) {
        const Edge edge = skipper->links.at[id].edge;
        if (pool_at(skipper, edge.from) || pool_at(skipper, edge.to))
            continue;
        if (edge.to >= STRAY) {
            if (edge.to == SELF && edge.accuracy == ACCURACY_ESTIMATE)
                new->vertices.at[edge.from].estimated |= ESTIMATED_SELF;
            PUSH(skipper->scratch, stays, id);
        } else {
            PUSH(arena, new->edges, edge);
            PUSH(skipper->scratch, edges, id);
        }
    }
    network_connect(arena, new, skipper->old->load_count);
    for (uint32_t i = 0; i < new->load_count; i++) {
        Load *load = &new->loads[i];
        for (EdgeId e = 0; e < edges.count; e++)
            load->edge[e] = costs_of(skipper, edges.at[e])[i];
        FOR_EACH_ID (id, stays) {
            const Edge *stay = &skipper->links.at[id].edge;
            (stay->to == SELF ? load->self : load->stray)[stay->from] = costs_of(skipper, id)[i];
        }
        memcpy(load->start, skipper->old->loads[i].start, new->vertices.count * sizeof(Cost));
        network_sum_sizes(arena->errors, new, load);
    }
}

FilteredNetwork network_skip(Arena *arena, const Analysis *analysis, const Network *network,
                             const bool *matches) {
    Arena *scratch = arena_child(arena);
    Skipper skipper = {.scratch = scratch,
                       .old = network,
                       .matches = matches,
                       .most_links = NONE,
                       .index = index_new(scratch)};
    RESERVE(scratch, skipper.links, network->vertices.count + network->edges.count);
    RESERVE(arena, skipper.new.vertices, network->vertices.count);
    for (VertexId v = 0; v < network->vertices.count; v++)
        PUSH(arena, skipper.new.vertices, network->vertices.at[v]);
    find_pools(&skipper);
    link_network(&skipper);
    Dealer *dealers = NEW(scratch, Dealer, network->load_count);
    find_reach(&skipper);
    for (MatchPool *pool = skipper.pools; pool < skipper.pools + skipper.loops.count; pool++)
        if (is_funnel(&skipper, pool))
            remove_pool(&skipper, pool, dealers);
    for (uint32_t pool = skipper.loops.count; pool-- > 0;)
        if (!skipper.pools[pool].is_removed)
            remove_pool(&skipper, &skipper.pools[pool], dealers);
    build_network(arena, &skipper);
    arena_release(scratch);

    const FilteredNetwork filtered = {.network = skipper.new,
                                      .is_intact =
                                          NEW(arena, bool, analysis->graph->function_count),
                                      .total_accuracy = NEW(arena, Accuracy, network->load_count),
                                      .has_all_cost = true};
    for (FunctionId f = 0; f < analysis->graph->function_count; f++)
        filtered.is_intact[f] = !matches[f];
    for (uint32_t i = 0; i < network->load_count; i++)
        filtered.total_accuracy[i] = analysis->costs[i].total_accuracy;
    return filtered;
}
