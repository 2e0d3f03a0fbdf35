/*
 * The result has up to two copies of each vertex: one for the cost that has a match on its stack,
 * and one for the cost that is clear of them so far. A path can so pass from the second kind to the
 * first only at a match, and each stack of a focused profile has one.
 *
 * Below the last match, under.c has shared out the edges. Those that lead to a match get their
 * costs by rising from there to the roots, so that cost is conserved.
 */
#include "stacks/filtered.h"
#include "stacks/focus_share.h"
#include "stacks/network.h"
#include "stacks/route.h"

/* What a vertex or an edge of the result is a copy of. */
typedef struct Copy {
    uint32_t of;
    bool is_under;
} Copy;

typedef struct Sieve {
    Arena *scratch;
    const Network *old;
    Standing standing;
    Keep keep;
    Network new;
    ARRAY(Copy) vertices, edges;
} Sieve;

/* One event's costs. */
typedef struct Pass {
    const Load *old, *new;
    Cost total; /* of the old */
    Under under;
    const double *weights; /* by new edge: the part of the recorded cost that it stands for */
} Pass;

static bool has(const Sieve *sieve, VertexId old, unsigned bits) {
    return standing_has(&sieve->standing, old, bits);
}

/* Copies */

static VertexId copy_vertex(Arena *arena, Sieve *sieve, VertexId v, bool is_under) {
    const unsigned needed[][2] = {[KEEP_ALL] = {IS_CLEAR | LEADS_TO_MATCH, IS_UNDER},
                                  [KEEP_ABOVE] = {IS_CLEAR | LEADS_TO_MATCH, IS_MATCH},
                                  [KEEP_NONE] = {IS_CLEAR, IS_CLEAR | IS_MATCH /* never */}};
    if (!has(sieve, v, needed[sieve->keep][is_under]))
        return NONE;
    Vertex vertex = sieve->old->vertices.at[v];
    vertex.is_root &= !is_under || has(sieve, v, IS_MATCH);
    if (!is_under && sieve->keep != KEEP_NONE)
        vertex.estimated &= (uint8_t)~ESTIMATED_SELF;
    PUSH(arena, sieve->new.vertices, vertex);
    PUSH(sieve->scratch, sieve->vertices, (Copy){v, is_under});
    return sieve->vertices.count - 1;
}

static void copy_edge(Arena *arena, Sieve *sieve, Copy copy, VertexId from, VertexId to) {
    const Edge *edge = &sieve->old->edges.at[copy.of];
    if (from == NONE || to == NONE ||
        under_certainty(&sieve->standing, edge) == (copy.is_under ? NONE_UNDER : ALL_UNDER))
        return;
    PUSH(arena, sieve->new.edges, (Edge){from, to, edge->estimated, 0});
    PUSH(sieve->scratch, sieve->edges, copy);
}

static void copy_structure(Arena *arena, Sieve *sieve) {
    const Network *old = sieve->old;
    VertexId *clear = NEW(sieve->scratch, VertexId, old->vertices.count);
    VertexId *under = NEW(sieve->scratch, VertexId, old->vertices.count);
    RESERVE(arena, sieve->new.edges, old->edges.count);
    RESERVE(sieve->scratch, sieve->edges, old->edges.count);
    for (VertexId v = 0; v < old->vertices.count; v++) {
        clear[v] = copy_vertex(arena, sieve, v, false);
        under[v] = copy_vertex(arena, sieve, v, true);
    }
    for (EdgeId e = 0; e < old->edges.count; e++) {
        const Edge *edge = &old->edges.at[e];
        copy_edge(arena, sieve, (Copy){e, false}, clear[edge->from],
                  (has(sieve, edge->to, IS_MATCH) ? under : clear)[edge->to]);
        if (sieve->keep == KEEP_ALL)
            copy_edge(arena, sieve, (Copy){e, true}, under[edge->from], under[edge->to]);
    }
    network_connect(arena, &sieve->new, old->load_count);
}

/* Costs */

static const double *find_weights(Arena *arena, const Sieve *sieve, const Pass *pass) {
    double *weights = NEW(arena, double, sieve->edges.count);
    for (EdgeId e = 0; e < sieve->edges.count; e++) {
        const Copy edge = sieve->edges.at[e];
        const double under =
            under_edge_share(&sieve->standing, &pass->under, &sieve->old->edges.at[edge.of]);
        weights[e] = (double)pass->old->edge[edge.of] * (edge.is_under ? under : 1 - under);
    }
    return weights;
}

/* What a match costs where no other is above it, if the calls tell. */
static Cost topmost_cost(const Sieve *sieve, const Pass *pass, VertexId v) {
    Cost cost = pass->old->start[sieve->vertices.at[v].of];
    FOR_EACH_ID (e, lists_at(sieve->new.edges_to, v))
        if (!sieve->edges.at[e].is_under)
            cost_add(sieve->scratch->errors, &cost, pass->old->edge[sieve->edges.at[e].of]);
    return cost;
}

/* Otherwise the total is shared out by this. */
static double topmost_weight(const Sieve *sieve, const Pass *pass, VertexId v) {
    double weight = (double)pass->old->start[sieve->vertices.at[v].of];
    FOR_EACH_ID (e, lists_at(sieve->new.edges_to, v))
        weight += pass->weights[e];
    return weight;
}

static void find_sources(const Sieve *sieve, const Pass *pass, Cost *sources) {
    const Standing *standing = &sieve->standing;
    Dealer dealer = {.amount = pass->under.total};
    for (VertexId v = 0; sieve->keep == KEEP_ABOVE && v < sieve->vertices.count; v++)
        dealer.whole += sieve->vertices.at[v].is_under ? topmost_weight(sieve, pass, v) : 0;
    for (VertexId v = 0; v < sieve->vertices.count; v++) {
        const Copy copy = sieve->vertices.at[v];
        if (!has(sieve, copy.of, LEADS_TO_MATCH) || (sieve->keep != KEEP_NONE && !copy.is_under))
            continue;
        if (sieve->keep == KEEP_NONE)
            sources[v] = under_floor(standing, pass->old, copy.of) -
                         under_floor(standing, &pass->under.load, copy.of);
        else if (!standing->is_tangled)
            sources[v] = has(sieve, copy.of, IS_MATCH) ? topmost_cost(sieve, pass, v) : 0;
        else if (sieve->keep == KEEP_ALL)
            sources[v] = under_floor(standing, &pass->under.load, copy.of);
        else
            sources[v] = dealer_next(&dealer, topmost_weight(sieve, pass, v));
    }
}

static void rise(const Sieve *sieve, const Pass *pass) {
    const Network *new = &sieve->new;
    Routes up = routes_new(arena_child(sieve->scratch), new->vertices.count);
    find_sources(sieve, pass, up.sources);
    for (VertexId v = 0; v < new->vertices.count; v++) {
        const VertexId old = sieve->vertices.at[v].of;
        if (sieve->keep == KEEP_ABOVE)
            pass->new->self[v] = up.sources[v];
        if (!has(sieve, old, LEADS_TO_MATCH))
            continue;
        if (new->vertices.at[v].is_root)
            routes_add(&up, (Way){v, NONE, (double)pass->old->start[old], &pass->new->start[v]});
        FOR_EACH_ID (e, lists_at(new->edges_to, v)) {
            /* Unless the matches are tangled, what lies under them is known already. */
            if (sieve->standing.is_tangled || !sieve->edges.at[e].is_under)
                routes_add(&up,
                           (Way){v, new->edges.at[e].from, pass->weights[e], &pass->new->edge[e]});
        }
    }
    routes_travel(&up);
    /* Where a loop's way out has next to no share, cost goes round it far too often. */
    for (EdgeId e = 0; sieve->standing.is_tangled && e < new->edges.count; e++)
        pass->new->edge[e] = cost_min(
            pass->new->edge[e], cost_max(pass->old->edge[sieve->edges.at[e].of], pass->total));
    arena_release(up.arena);
}

static Cost part_of(Cost whole, Cost under, bool is_under) {
    return is_under ? under : whole - under;
}

/* All but what rises. */
static void divide(const Sieve *sieve, const Pass *pass) {
    const Load *old = pass->old;
    const Load *under = &pass->under.load;
    for (VertexId v = 0; v < sieve->vertices.count; v++) {
        const Copy copy = sieve->vertices.at[v];
        if (sieve->keep != (copy.is_under ? KEEP_ALL : KEEP_NONE))
            continue;
        pass->new->self[v] = part_of(old->self[copy.of], under->self[copy.of], copy.is_under);
        pass->new->stray[v] = part_of(old->stray[copy.of], under->stray[copy.of], copy.is_under);
        pass->new->start[v] = copy.is_under ? 0 : old->start[copy.of];
    }
    for (EdgeId e = 0; e < sieve->edges.count; e++) {
        const Copy copy = sieve->edges.at[e];
        pass->new->edge[e] = has(sieve, sieve->old->edges.at[copy.of].to, LEADS_TO_MATCH)
                                 ? old->edge[copy.of]
                                 : part_of(old->edge[copy.of], under->edge[copy.of], copy.is_under);
    }
}

/* Direct recursion is in no sum, and keeps the share that its vertex does. */
static void scale_recursion(const Sieve *sieve, const Pass *pass) {
    for (EdgeId e = 0; e < sieve->edges.count; e++) {
        const Edge *edge = &sieve->new.edges.at[e];
        if (edge->from != edge->to)
            continue;
        const Cost was = cost_size(pass->old->size[sieve->vertices.at[edge->from].of]);
        const Cost cost = pass->old->edge[sieve->edges.at[e].of];
        const Cost kept =
            was ? cost_share(cost_size(cost), cost_size(pass->new->size[edge->from]), was) : 0;
        pass->new->edge[e] = cost < 0 ? -kept : kept;
    }
}

/* Counts of calls go by the first event. A call on the way to a match counts in full. */
static void count_calls(const Sieve *sieve, const Pass *pass) {
    for (EdgeId e = 0; e < sieve->edges.count; e++) {
        const Copy copy = sieve->edges.at[e];
        const Edge *old = &sieve->old->edges.at[copy.of];
        Edge *edge = &sieve->new.edges.at[e];
        edge->count = old->count;
        if (under_certainty(&sieve->standing, old) != PARTLY_UNDER || old->count == 0)
            continue;
        const Cost cost = pass->new->edge[e];
        const double share = under_edge_share(&sieve->standing, &pass->under, old);
        edge->count =
            part_of(old->count, cost_min(cost_nearest((double)old->count * share), old->count),
                    copy.is_under);
        if (has(sieve, old->to, IS_MATCH))
            continue;
        if (!copy.is_under && sieve->keep != KEEP_NONE)
            edge->count = cost_min(
                edge->count, cost_share(old->count, cost, cost_max(pass->old->edge[copy.of], 1)));
        edge->count = cost_max(edge->count, cost > 0);
        sieve->new.vertices.at[edge->to].estimated |= ESTIMATED_CALLS;
    }
}

/* Marks */

/* A figure is as sure as it was only if the calls show that all of it is kept, and it is. */
static bool is_shared(Cost was, Cost is, bool is_whole) {
    return is != was || (!is_whole && was != 0);
}

static void mark_vertex(const Sieve *sieve, const Pass *pass, VertexId v) {
    const Copy copy = sieve->vertices.at[v];
    const Load *old = pass->old;
    const Load *new = pass->new;
    const bool is_pure = !has(sieve, copy.of, IS_MIXED);
    const bool is_whole = is_pure && (copy.is_under || !has(sieve, copy.of, LEADS_TO_MATCH));
    uint8_t *marks = &sieve->new.vertices.at[v].estimated;
    if (sieve->keep == KEEP_ABOVE ? copy.is_under
                                  : copy.is_under == (sieve->keep == KEEP_ALL) &&
                                        is_shared(old->self[copy.of] + old->stray[copy.of],
                                                  new->self[v] + new->stray[v], is_pure))
        *marks |= ESTIMATED_SELF;
    if (is_shared(old->size[copy.of], new->size[v], is_whole && sieve->keep != KEEP_ABOVE))
        *marks |= ESTIMATED_SIZE;
    if (sieve->new.vertices.at[v].is_root &&
        is_shared(old->start[copy.of], new->start[v], is_whole))
        *marks |= ESTIMATED_START;
}

static void mark_estimates(const Sieve *sieve, const Pass *pass) {
    for (VertexId v = 0; v < sieve->vertices.count; v++)
        mark_vertex(sieve, pass, v);
    for (EdgeId e = 0; e < sieve->edges.count; e++) {
        const Copy copy = sieve->edges.at[e];
        const Edge *old = &sieve->old->edges.at[copy.of];
        const bool is_whole = under_certainty(&sieve->standing, old) != PARTLY_UNDER &&
                              (copy.is_under || has(sieve, old->to, IS_MATCH) ||
                               !has(sieve, old->to, LEADS_TO_MATCH));
        sieve->new.edges.at[e].estimated |=
            is_shared(pass->old->edge[copy.of], pass->new->edge[e], is_whole);
    }
}

static bool *find_intact(Arena *arena, const Sieve *sieve, uint32_t function_count) {
    const unsigned spoiling = sieve->keep == KEEP_NONE ? IS_UNDER | LEADS_TO_MATCH : IS_CLEAR;
    bool *is_intact = memset(NEW(arena, bool, function_count), true, function_count);
    for (VertexId v = 0; v < sieve->old->vertices.count; v++)
        if (sieve->standing.of[v] & spoiling)
            is_intact[sieve->old->vertices.at[v].function] = false;
    return is_intact;
}

FilteredNetwork network_focus(Arena *arena, const Analysis *analysis, const Network *network,
                              const bool *matches, Keep keep) {
    Arena *scratch = arena_child(arena);
    Sieve sieve = {.scratch = scratch,
                   .old = network,
                   .standing = standing_new(scratch, network, matches),
                   .keep = keep};
    copy_structure(arena, &sieve);
    Accuracy *accuracy = NEW(arena, Accuracy, network->load_count);
    bool is_total_exact = true;
    for (uint32_t i = 0; i < network->load_count; i++) {
        Arena *own = arena_child(scratch);
        const Costs *costs = &analysis->costs[i];
        Pass pass = {&network->loads[i], &sieve.new.loads[i], costs->total,
                     under_find(own, &sieve.standing, &network->loads[i], analysis->graph, costs),
                     NULL};
        pass.weights = find_weights(own, &sieve, &pass);
        divide(&sieve, &pass);
        rise(&sieve, &pass);
        network_sum_sizes(arena->errors, &sieve.new, pass.new);
        scale_recursion(&sieve, &pass);
        if (i == 0)
            count_calls(&sieve, &pass);
        mark_estimates(&sieve, &pass);
        /* What is left of a total when a bound is taken off it is no upper bound. */
        accuracy[i] = keep == KEEP_NONE ? estimate_if(pass.under.accuracy != ACCURACY_EXACT ||
                                                      costs->total_accuracy != ACCURACY_EXACT)
                                        : pass.under.accuracy;
        is_total_exact &= accuracy[i] == ACCURACY_EXACT;
        arena_release(own);
    }
    network_prove_exact(arena, &sieve.new, is_total_exact);
    const FilteredNetwork filtered = {
        .network = sieve.new,
        .is_intact = find_intact(arena, &sieve, analysis->graph->function_count),
        .total_accuracy = accuracy};
    arena_release(scratch);
    return filtered;
}
