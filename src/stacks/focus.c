/*
 * A focused network has up to two copies of each vertex: an "under" copy for the cost that has a
 * match on its stack, and a "clear" copy for the cost that has none so far. A path can pass from a
 * clear copy to an under copy only at a match, so each stack of a focused profile has a match.
 *
 * focus_share.c shares out the edges below the last match. The edges that lead to a match get their
 * costs by carrying cost up from there to the roots, so that cost is conserved.
 */
#include "stacks/cost_flow.h"
#include "stacks/filtered.h"
#include "stacks/focus_share.h"

/* CopyOf says which old vertex or edge a new one copies, and whether it is the under copy. */
typedef struct CopyOf {
    uint32_t of;
    bool is_under;
} CopyOf;

typedef struct Focuser {
    Arena *scratch;
    const Network *old;
    MatchReach reach;
    Keep keep;
    Network new;
    ARRAY(CopyOf) vertices, edges;
} Focuser;

/* A FocusPass holds what is needed to find the new costs of one event. */
typedef struct FocusPass {
    const Load *old;
    Load *new;
    Cost total; /* the total of the old load */
    FocusShare under;
    const double *weights; /* by new edge: the part of the recorded cost that it stands for */
} FocusPass;

static bool has(const Focuser *focuser, VertexId old, unsigned bits) {
    return reach_has(&focuser->reach, old, bits);
}

/* Copying vertices and edges */

/* Adds the clear or the under copy of a vertex. Returns NONE if the result needs no such copy. */
static VertexId copy_vertex(Arena *arena, Focuser *focuser, VertexId v, bool is_under) {
    const unsigned needed[][2] = {[KEEP_ALL] = {IS_CLEAR | LEADS_TO_MATCH, IS_UNDER},
                                  [KEEP_ABOVE] = {IS_CLEAR | LEADS_TO_MATCH, IS_MATCH},
                                  [KEEP_NONE] = {IS_CLEAR, IS_CLEAR | IS_MATCH /* never both */}};
    if (!has(focuser, v, needed[focuser->keep][is_under]))
        return NONE;
    Vertex vertex = focuser->old->vertices.at[v];
    vertex.is_root &= !is_under || has(focuser, v, IS_MATCH);
    if (!is_under && focuser->keep != KEEP_NONE)
        vertex.estimated &= (uint8_t)~ESTIMATED_SELF;
    PUSH(arena, focuser->new.vertices, vertex);
    PUSH(focuser->scratch, focuser->vertices, (CopyOf){v, is_under});
    return focuser->vertices.count - 1;
}

static void copy_edge(Arena *arena, Focuser *focuser, CopyOf copy, VertexId from, VertexId to) {
    const Edge *edge = &focuser->old->edges.at[copy.of];
    if (from == NONE || to == NONE ||
        edge_coverage(&focuser->reach, edge) == (copy.is_under ? NONE_UNDER : ALL_UNDER))
        return;
    PUSH(arena, focuser->new.edges, (Edge){from, to, edge->accuracy, 0});
    PUSH(focuser->scratch, focuser->edges, copy);
}

static void copy_structure(Arena *arena, Focuser *focuser) {
    const Network *old = focuser->old;
    VertexId *clear = NEW(focuser->scratch, VertexId, old->vertices.count);
    VertexId *under = NEW(focuser->scratch, VertexId, old->vertices.count);
    RESERVE(arena, focuser->new.edges, old->edges.count);
    RESERVE(focuser->scratch, focuser->edges, old->edges.count);
    for (VertexId v = 0; v < old->vertices.count; v++) {
        clear[v] = copy_vertex(arena, focuser, v, false);
        under[v] = copy_vertex(arena, focuser, v, true);
    }
    for (EdgeId e = 0; e < old->edges.count; e++) {
        const Edge *edge = &old->edges.at[e];
        copy_edge(arena, focuser, (CopyOf){e, false}, clear[edge->from],
                  (has(focuser, edge->to, IS_MATCH) ? under : clear)[edge->to]);
        if (focuser->keep == KEEP_ALL)
            copy_edge(arena, focuser, (CopyOf){e, true}, under[edge->from], under[edge->to]);
    }
    network_connect(arena, &focuser->new, old->load_count);
}

/* Finding the costs of the copies */

static const double *find_weights(Arena *arena, const Focuser *focuser, const FocusPass *pass) {
    double *weights = NEW(arena, double, focuser->edges.count);
    for (EdgeId e = 0; e < focuser->edges.count; e++) {
        const CopyOf edge = focuser->edges.at[e];
        const double under =
            focus_share_of_edge(&focuser->reach, &pass->under, &focuser->old->edges.at[edge.of]);
        weights[e] = (double)pass->old->edge[edge.of] * (edge.is_under ? under : 1 - under);
    }
    return weights;
}

/* Returns what a match costs where no match is above it. This holds only with no mixed ancestor. */
static Cost topmost_cost(const Focuser *focuser, const FocusPass *pass, VertexId v) {
    Cost cost = pass->old->start[focuser->vertices.at[v].of];
    FOR_EACH_ID (e, lists_at(focuser->new.edges_to, v))
        if (!focuser->edges.at[e].is_under)
            cost_add(focuser->scratch->errors, &cost, pass->old->edge[focuser->edges.at[e].of]);
    return cost;
}

/* Returns a match's weight in sharing out the total, for when topmost_cost() does not hold. */
static double topmost_weight(const Focuser *focuser, const FocusPass *pass, VertexId v) {
    double weight = (double)pass->old->start[focuser->vertices.at[v].of];
    FOR_EACH_ID (e, lists_at(focuser->new.edges_to, v))
        weight += pass->weights[e];
    return weight;
}

/* Sets, by new vertex, the cost that is to be carried up from it to the roots. */
static void find_sources(const Focuser *focuser, const FocusPass *pass, Cost *sources) {
    const MatchReach *reach = &focuser->reach;
    Dealer dealer = {.amount = pass->under.total};
    for (VertexId v = 0; focuser->keep == KEEP_ABOVE && v < focuser->vertices.count; v++)
        dealer.whole += focuser->vertices.at[v].is_under ? topmost_weight(focuser, pass, v) : 0;
    for (VertexId v = 0; v < focuser->vertices.count; v++) {
        const CopyOf copy = focuser->vertices.at[v];
        if (!has(focuser, copy.of, LEADS_TO_MATCH) ||
            (focuser->keep != KEEP_NONE && !copy.is_under))
            continue;
        if (focuser->keep == KEEP_NONE)
            sources[v] = reach_floor(reach, pass->old, copy.of) -
                         reach_floor(reach, &pass->under.load, copy.of);
        else if (!reach->has_mixed_ancestor)
            sources[v] = has(focuser, copy.of, IS_MATCH) ? topmost_cost(focuser, pass, v) : 0;
        else if (focuser->keep == KEEP_ALL)
            sources[v] = reach_floor(reach, &pass->under.load, copy.of);
        else
            sources[v] = dealer_next(&dealer, topmost_weight(focuser, pass, v));
    }
}

/* Finds the costs of the edges that lead to a match, and of the starts above them. */
static void carry_up_to_roots(const Focuser *focuser, const FocusPass *pass) {
    const Network *new = &focuser->new;
    CostFlow up = flow_new(arena_child(focuser->scratch), new->vertices.count);
    find_sources(focuser, pass, up.sources);
    for (VertexId v = 0; v < new->vertices.count; v++) {
        const VertexId old = focuser->vertices.at[v].of;
        if (focuser->keep == KEEP_ABOVE)
            pass->new->self[v] = up.sources[v];
        if (!has(focuser, old, LEADS_TO_MATCH))
            continue;
        if (new->vertices.at[v].is_root)
            flow_add_way(&up, (Way){v, NONE, (double)pass->old->start[old], &pass->new->start[v]});
        FOR_EACH_ID (e, lists_at(new->edges_to, v)) {
            /* Without a mixed ancestor, the costs of the edges under a match are known already. */
            if (focuser->reach.has_mixed_ancestor || !focuser->edges.at[e].is_under)
                flow_add_way(
                    &up, (Way){v, new->edges.at[e].from, pass->weights[e], &pass->new->edge[e]});
        }
    }
    flow_distribute(&up);
    /* Cap the edges, since cost goes round a loop far too often if its exit has a tiny share. */
    for (EdgeId e = 0; focuser->reach.has_mixed_ancestor && e < new->edges.count; e++)
        pass->new->edge[e] = cost_min(
            pass->new->edge[e], cost_max(pass->old->edge[focuser->edges.at[e].of], pass->total));
    arena_release(up.arena);
}

static Cost part_of(Cost whole, Cost under, bool is_under) {
    return is_under ? under : whole - under;
}

/* Divides the old costs between the copies. carry_up_to_roots() then redoes those above a match. */
static void divide_costs(const Focuser *focuser, const FocusPass *pass) {
    const Load *old = pass->old;
    const Load *under = &pass->under.load;
    for (VertexId v = 0; v < focuser->vertices.count; v++) {
        const CopyOf copy = focuser->vertices.at[v];
        if (focuser->keep != (copy.is_under ? KEEP_ALL : KEEP_NONE))
            continue;
        pass->new->self[v] = part_of(old->self[copy.of], under->self[copy.of], copy.is_under);
        pass->new->stray[v] = part_of(old->stray[copy.of], under->stray[copy.of], copy.is_under);
        pass->new->start[v] = copy.is_under ? 0 : old->start[copy.of];
    }
    for (EdgeId e = 0; e < focuser->edges.count; e++) {
        const CopyOf copy = focuser->edges.at[e];
        pass->new->edge[e] = has(focuser, focuser->old->edges.at[copy.of].to, LEADS_TO_MATCH)
                                 ? old->edge[copy.of]
                                 : part_of(old->edge[copy.of], under->edge[copy.of], copy.is_under);
    }
}

/* Scales each edge of direct recursion, which is in no sum, by the share that its vertex keeps. */
static void scale_recursion(const Focuser *focuser, const FocusPass *pass) {
    for (EdgeId e = 0; e < focuser->edges.count; e++) {
        const Edge *edge = &focuser->new.edges.at[e];
        if (edge->from != edge->to)
            continue;
        const Cost was = cost_size(pass->old->size[focuser->vertices.at[edge->from].of]);
        const Cost cost = pass->old->edge[focuser->edges.at[e].of];
        const Cost kept =
            was ? cost_share(cost_size(cost), cost_size(pass->new->size[edge->from]), was) : 0;
        pass->new->edge[e] = cost < 0 ? -kept : kept;
    }
}

/*
 * Shares out the counts of calls as the first event's costs are shared. An edge that is wholly
 * under a match, or wholly clear, keeps its full count even if only some of its cost leads to one.
 */
static void count_calls(const Focuser *focuser, const FocusPass *pass) {
    for (EdgeId e = 0; e < focuser->edges.count; e++) {
        const CopyOf copy = focuser->edges.at[e];
        const Edge *old = &focuser->old->edges.at[copy.of];
        Edge *edge = &focuser->new.edges.at[e];
        edge->count = old->count;
        if (edge_coverage(&focuser->reach, old) != PARTLY_UNDER || old->count == 0)
            continue;
        const Cost cost = pass->new->edge[e];
        const double share = focus_share_of_edge(&focuser->reach, &pass->under, old);
        edge->count =
            part_of(old->count, cost_min(cost_nearest((double)old->count * share), old->count),
                    copy.is_under);
        if (has(focuser, old->to, IS_MATCH))
            continue;
        if (!copy.is_under && focuser->keep != KEEP_NONE)
            edge->count = cost_min(
                edge->count, cost_share(old->count, cost, cost_max(pass->old->edge[copy.of], 1)));
        edge->count = cost_max(edge->count, cost > 0);
        focuser->new.vertices.at[edge->to].estimated |= ESTIMATED_CALLS;
    }
}

/* Marking the estimates */

/* A figure stays exact only if it is unchanged, and is 0 or is known to be kept whole. */
static bool is_estimate(Cost was, Cost is, bool is_whole) {
    return is != was || (!is_whole && was != 0);
}

static void mark_vertex(const Focuser *focuser, const FocusPass *pass, VertexId v) {
    const CopyOf copy = focuser->vertices.at[v];
    const Load *old = pass->old;
    const Load *new = pass->new;
    const bool is_pure = !has(focuser, copy.of, IS_MIXED);
    const bool is_whole = is_pure && (copy.is_under || !has(focuser, copy.of, LEADS_TO_MATCH));
    uint8_t *marks = &focuser->new.vertices.at[v].estimated;
    if (focuser->keep == KEEP_ABOVE ? copy.is_under
                                    : copy.is_under == (focuser->keep == KEEP_ALL) &&
                                          is_estimate(old->self[copy.of] + old->stray[copy.of],
                                                      new->self[v] + new->stray[v], is_pure))
        *marks |= ESTIMATED_SELF;
    if (is_estimate(old->size[copy.of], new->size[v], is_whole && focuser->keep != KEEP_ABOVE))
        *marks |= ESTIMATED_SIZE;
    if (focuser->new.vertices.at[v].is_root &&
        is_estimate(old->start[copy.of], new->start[v], is_whole))
        *marks |= ESTIMATED_START;
}

static void mark_estimates(const Focuser *focuser, const FocusPass *pass) {
    for (VertexId v = 0; v < focuser->vertices.count; v++)
        mark_vertex(focuser, pass, v);
    for (EdgeId e = 0; e < focuser->edges.count; e++) {
        const CopyOf copy = focuser->edges.at[e];
        const Edge *old = &focuser->old->edges.at[copy.of];
        const bool is_whole = edge_coverage(&focuser->reach, old) != PARTLY_UNDER &&
                              (copy.is_under || has(focuser, old->to, IS_MATCH) ||
                               !has(focuser, old->to, LEADS_TO_MATCH));
        if (is_estimate(pass->old->edge[copy.of], pass->new->edge[e], is_whole))
            focuser->new.edges.at[e].accuracy = ACCURACY_ESTIMATE;
    }
}

/* Returns, by function, whether the filter keeps all the stacks that the function is on. */
static bool *find_intact(Arena *arena, const Focuser *focuser, uint32_t function_count) {
    const unsigned spoiling = focuser->keep == KEEP_NONE ? IS_UNDER | LEADS_TO_MATCH : IS_CLEAR;
    bool *is_intact = memset(NEW(arena, bool, function_count), true, function_count);
    for (VertexId v = 0; v < focuser->old->vertices.count; v++)
        if (focuser->reach.of[v] & spoiling)
            is_intact[focuser->old->vertices.at[v].function] = false;
    return is_intact;
}

FilteredNetwork network_focus(Arena *arena, const Analysis *analysis, const Network *network,
                              const bool *matches, Keep keep) {
    Arena *scratch = arena_child(arena);
    Focuser focuser = {.scratch = scratch,
                       .old = network,
                       .reach = reach_new(scratch, network, matches, keep == KEEP_ABOVE),
                       .keep = keep};
    copy_structure(arena, &focuser);
    Accuracy *accuracy = NEW(arena, Accuracy, network->load_count);
    Accuracy worst = ACCURACY_EXACT;
    for (uint32_t i = 0; i < network->load_count; i++) {
        Arena *own = arena_child(scratch);
        const Costs *costs = &analysis->costs[i];
        FocusPass pass = {
            &network->loads[i], &focuser.new.loads[i], costs->total,
            focus_share_find(own, &focuser.reach, &network->loads[i], analysis->graph, costs),
            NULL};
        pass.weights = find_weights(own, &focuser, &pass);
        divide_costs(&focuser, &pass);
        carry_up_to_roots(&focuser, &pass);
        network_sum_sizes(arena->errors, &focuser.new, pass.new);
        scale_recursion(&focuser, &pass);
        if (i == 0)
            count_calls(&focuser, &pass);
        mark_estimates(&focuser, &pass);
        /* A total less an upper bound is no upper bound, so --ignore makes it an estimate. */
        accuracy[i] = keep == KEEP_NONE ? estimate_if(pass.under.accuracy != ACCURACY_EXACT ||
                                                      costs->total_accuracy != ACCURACY_EXACT)
                                        : pass.under.accuracy;
        accuracy_lower(&worst, accuracy[i]);
        arena_release(own);
    }
    network_prove_exact(arena, &focuser.new, worst);
    const FilteredNetwork filtered = {
        .network = focuser.new,
        .is_intact = find_intact(arena, &focuser, analysis->graph->function_count),
        .total_accuracy = accuracy};
    arena_release(scratch);
    return filtered;
}
