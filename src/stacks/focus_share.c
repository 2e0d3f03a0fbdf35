/*
 * A vertex's share is the fraction of its cost that has a match on its stack. It is 1 for a match,
 * and otherwise the mean of the callers' shares, weighted by the costs of their calls.
 *
 * That mean ignores depths: it lets some cost reach f'2 with no f above it. So the odds of the
 * shares of all the mixed vertices that lead to a match are multiplied by one factor, which brings
 * the total to what the matches' cumulative costs say. The shares of the vertices below them then
 * follow from those of their callers.
 */
#include "stacks/focus_share.h"

#include "stacks/cost_flow.h"

/* Keeps an estimated share away from exactly 0 and 1, so that cost can take either way. */
static double clamp_share(double share) {
    const double LEAST = 1e-9;
    return share < LEAST ? LEAST : share > 1 - LEAST ? 1 - LEAST : share;
}

/* How each vertex is related to the matches */

/*
 * Gives `bit` to every vertex that can be reached from one that has it. A vertex is entered only if
 * it has all the bits of `needed`, and none of `stop`. LEADS_TO_MATCH spreads to callers, and the
 * other bits to callees.
 */
static void spread_bit(Arena *arena, const MatchReach *reach, unsigned bit, unsigned needed,
                       unsigned stop) {
    enum { AHEAD = 4 }; /* Each of three reads in a row misses the cache, so all are asked early. */
    const Network *network = reach->network;
    const bool upwards = bit == LEADS_TO_MATCH;
    const Lists lists = upwards ? network->edges_to : network->edges_from;
    ARRAY(VertexId) pending = {0};
    for (VertexId v = 0; v < network->vertices.count; v++)
        if (reach->of[v] & bit)
            PUSH(arena, pending, v);
    for (uint32_t i = 0; i < pending.count; i++) {
        if (i + 3 * AHEAD < pending.count) {
            const Ids soon = lists_at(lists, pending.at[i + AHEAD]);
            PREFETCH(&lists.start[pending.at[i + 3 * AHEAD]]);
            PREFETCH(lists_at(lists, pending.at[i + 2 * AHEAD]).at);
            if (soon.count > 0)
                PREFETCH(&network->edges.at[*soon.at]);
        }
        const Ids edges = lists_at(lists, pending.at[i]);
        FOR_EACH_ID (e, edges) {
            const VertexId next = upwards ? network->edges.at[e].from : network->edges.at[e].to;
            if ((reach->of[next] & (bit | needed | stop)) != needed)
                continue;
            reach->of[next] |= (uint8_t)bit;
            PUSH(arena, pending, next);
        }
    }
    arena_release(pending.at);
}

MatchReach reach_new(Arena *arena, const Network *network, const bool *matches, bool only_above) {
    MatchReach reach = {network, matches, NEW(arena, uint8_t, network->vertices.count), NONE,
                        false};
    bool are_several = false;
    for (VertexId v = 0; v < network->vertices.count; v++) {
        const Vertex *vertex = &network->vertices.at[v];
        reach.of[v] = matches[vertex->function] ? IS_MATCH | IS_UNDER | LEADS_TO_MATCH
                      : vertex->is_root         ? IS_CLEAR
                                                : 0;
        if (matches[vertex->function]) {
            are_several |= reach.only_match != NONE && reach.only_match != vertex->function;
            reach.only_match = vertex->function;
        }
    }
    reach.only_match = are_several ? NONE : reach.only_match;
    spread_bit(arena, &reach, LEADS_TO_MATCH, 0, 0);
    spread_bit(arena, &reach, IS_UNDER, only_above ? LEADS_TO_MATCH : 0, 0);
    spread_bit(arena, &reach, IS_CLEAR, only_above ? LEADS_TO_MATCH : 0, IS_MATCH);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        /* A loop with no way in has got neither bit, and counts as clear. */
        reach.of[v] |= reach.of[v] & IS_UNDER ? 0 : IS_CLEAR;
        reach.has_mixed_ancestor |= reach_has(&reach, v, IS_MIXED | LEADS_TO_MATCH);
    }
    return reach;
}

double focus_share_of_edge(const MatchReach *reach, const FocusShare *under, const Edge *edge) {
    const Coverage coverage = edge_coverage(reach, edge);
    return coverage == PARTLY_UNDER ? clamp_share(under->share[edge->from]) : coverage == ALL_UNDER;
}

Cost reach_floor(const MatchReach *reach, const Load *load, VertexId vertex) {
    const Network *network = reach->network;
    Cost floor = load->self[vertex] + load->stray[vertex];
    FOR_EACH_ID (e, lists_at(network->edges_from, vertex))
        if (!reach_has(reach, network->edges.at[e].to, LEADS_TO_MATCH))
            floor += load->edge[e];
    return floor;
}

/* The shares of the mixed vertices that lead to a match */

/* A MixedAncestor is a vertex that leads to a match, and has stacks both with and without one. */
typedef struct MixedAncestor {
    VertexId vertex;
    Cost floor;
    double share;
} MixedAncestor;

typedef ARRAY(MixedAncestor) MixedAncestors;

static MixedAncestors find_mixed_ancestors(Arena *arena, const MatchReach *reach,
                                           const Load *load) {
    const Network *network = reach->network;
    CostFlow down = flow_new(arena, network->vertices.count);
    MixedAncestors ancestors = {0};
    for (VertexId v = 0; v < network->vertices.count; v++) {
        if (!reach_has(reach, v, IS_MIXED | LEADS_TO_MATCH))
            continue;
        Cost stays = load->size[v];
        FOR_EACH_ID (e, lists_at(network->edges_to, v))
            if (!reach_has(reach, network->edges.at[e].from, IS_CLEAR))
                cost_add(arena->errors, &down.sources[v], load->edge[e]);
        FOR_EACH_ID (e, lists_at(network->edges_from, v)) {
            if (reach_has(reach, network->edges.at[e].to, IS_MIXED | LEADS_TO_MATCH)) {
                flow_add_way(&down, (Way){v, network->edges.at[e].to, (double)load->edge[e], NULL});
                stays -= load->edge[e];
            }
        }
        flow_add_way(&down, (Way){v, NONE, (double)stays, NULL});
        PUSH(arena, ancestors, (MixedAncestor){v, reach_floor(reach, load, v), 0});
    }
    const double *visits = flow_visits(&down);
    for (uint32_t i = 0; i < ancestors.count; i++) {
        const VertexId v = ancestors.at[i].vertex;
        ancestors.at[i].share =
            clamp_share(load->size[v] > 0 ? visits[v] / (double)load->size[v] : 0);
    }
    return ancestors;
}

/* Returns the share whose odds are `factor` times those of `share`. */
static double with_odds(double share, double factor) {
    return share * factor / (share * factor + (1 - share));
}

static double sum_shares(MixedAncestors ancestors, double factor) {
    double sum = 0;
    for (uint32_t i = 0; i < ancestors.count; i++)
        sum += (double)ancestors.at[i].floor * with_odds(ancestors.at[i].share, factor);
    return sum;
}

/* Returns the factor on the odds that makes the ancestors' shared floors add up to `wanted`. */
static double find_factor(MixedAncestors ancestors, double wanted) {
    enum { MOST_DOUBLINGS = 64, HALVINGS = 24 };
    double high = 1;
    for (int i = 0; i < MOST_DOUBLINGS && sum_shares(ancestors, high) < wanted; i++)
        high *= 2;
    for (int i = 0; i < MOST_DOUBLINGS && sum_shares(ancestors, high / 2) > wanted; i++)
        high /= 2;
    double low = high / 2;
    for (int i = 0; i < HALVINGS; i++)
        *(sum_shares(ancestors, (low + high) / 2) < wanted ? &low : &high) = (low + high) / 2;
    return high;
}

/* Holds the total between the largest of the matches' cumulative costs and their sum. */
static Cost clamp_total(const MatchReach *reach, const Graph *graph, const Costs *costs,
                        Cost total) {
    Cost least = 0;
    Cost most = 0;
    for (FunctionId f = 0; f < graph->function_count; f++) {
        if (!reach->matches[f])
            continue;
        const bool is_sure = costs->accuracy[f] == ACCURACY_EXACT || f == reach->only_match;
        least = cost_max(least, is_sure ? costs->cumulative[f] : costs_least(costs, f));
        cost_raise_bound(&most, costs->cumulative[f]);
    }
    return cost_min(cost_max(total, least), most);
}

/*
 * Decides how much of each mixed ancestor's floor is under a match. Puts those costs in `granted`,
 * which is by vertex, and adds them to the total.
 */
static void settle_shares(MixedAncestors ancestors, const MatchReach *reach, const Graph *graph,
                          const Costs *costs, FocusShare *under, Cost *granted) {
    Cost room = 0;
    for (uint32_t i = 0; i < ancestors.count; i++)
        room += ancestors.at[i].floor;
    const Cost guess = under->total + cost_min(cost_nearest(sum_shares(ancestors, 1)), room);
    const Cost wanted = clamp_total(reach, graph, costs, guess) - under->total;
    Dealer dealer = {.amount = cost_min(cost_max(wanted, 0), room)};
    const double factor = find_factor(ancestors, (double)dealer.amount);
    dealer.whole = sum_shares(ancestors, factor);
    for (uint32_t i = 0; i < ancestors.count; i++) {
        const MixedAncestor *ancestor = &ancestors.at[i];
        under->share[ancestor->vertex] = with_odds(ancestor->share, factor);
        granted[ancestor->vertex] =
            dealer_next(&dealer, (double)ancestor->floor * under->share[ancestor->vertex]);
    }
    under->total += dealer.amount;
    under->accuracy = reach->only_match != NONE && dealer.amount == wanted
                          ? costs->accuracy[reach->only_match]
                          : ACCURACY_ESTIMATE;
}

/* The shares of all other vertices */

static bool avoids_matches(const MatchReach *reach, const Edge *edge) {
    return !reach_has(reach, edge->to, LEADS_TO_MATCH);
}

/* Counts all the cost of a vertex that has a match on every stack. */
static void take_whole(const MatchReach *reach, const Load *load, VertexId v, FocusShare *under,
                       Cost *sources) {
    const Network *network = reach->network;
    under->share[v] = 1;
    under->load.self[v] = load->self[v];
    under->load.stray[v] = load->stray[v];
    FOR_EACH_ID (e, lists_at(network->edges_from, v)) {
        const Edge *edge = &network->edges.at[e];
        under->load.edge[e] = avoids_matches(reach, edge) ? load->edge[e] : 0;
        if (reach_has(reach, edge->to, IS_MIXED))
            sources[edge->to] += under->load.edge[e];
    }
    if (reach_has(reach, v, LEADS_TO_MATCH))
        under->total += reach_floor(reach, load, v);
}

/* Moves any excess self cost that rounding in a loop gave a vertex to others that have room. */
static void clamp_self_costs(const MatchReach *reach, const Load *load, const FocusShare *under) {
    const uint32_t count = reach->network->vertices.count;
    Cost *self = under->load.self;
    Cost excess = 0;
    for (VertexId v = 0; v < count; v++)
        excess += reach_has(reach, v, IS_MIXED) ? cost_max(self[v] - load->self[v], 0) : 0;
    for (VertexId v = 0; v < count; v++) {
        if (!reach_has(reach, v, IS_MIXED))
            continue;
        const Cost held = cost_min(self[v] + excess, load->self[v]);
        excess -= cost_max(held - self[v], 0);
        self[v] = held;
    }
}

/* Passes the cost that is under a match down through the mixed vertices. */
static void share_mixed(CostFlow *down, const MatchReach *reach, const Load *load,
                        FocusShare *under) {
    const Network *network = reach->network;
    const Load *kept = &under->load;
    for (VertexId v = 0; v < network->vertices.count; v++) {
        if (!reach_has(reach, v, IS_MIXED))
            continue;
        flow_add_way(down, (Way){v, NONE, (double)load->self[v], &kept->self[v]});
        if (load->stray[v] > 0)
            flow_add_way(down, (Way){v, NONE, (double)load->stray[v], &kept->stray[v]});
        FOR_EACH_ID (e, lists_at(network->edges_from, v))
            if (avoids_matches(reach, &network->edges.at[e]))
                flow_add_way(
                    down, (Way){v, network->edges.at[e].to, (double)load->edge[e], &kept->edge[e]});
    }
    flow_distribute(down);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        if (!reach_has(reach, v, IS_MIXED))
            continue;
        kept->stray[v] = cost_min(kept->stray[v], load->stray[v]);
        FOR_EACH_ID (e, lists_at(network->edges_from, v))
            kept->edge[e] = cost_min(kept->edge[e], load->edge[e]);
        if (!reach_has(reach, v, LEADS_TO_MATCH) && load->size[v] > 0)
            under->share[v] = (double)reach_floor(reach, kept, v) / (double)load->size[v];
    }
    clamp_self_costs(reach, load, under);
}

/* Returns whether the topmost matches' costs are already estimates, as after an earlier filter. */
static bool are_matches_estimates(const MatchReach *reach, const Costs *costs, Cost total) {
    const Network *network = reach->network;
    if (reach->only_match != NONE && costs->accuracy[reach->only_match] == ACCURACY_EXACT &&
        costs->cumulative[reach->only_match] == total)
        return false;
    for (VertexId v = 0; v < network->vertices.count; v++) {
        if (!reach_has(reach, v, IS_MATCH))
            continue;
        if (network->vertices.at[v].is_root && network->vertices.at[v].estimated & ESTIMATED_START)
            return true;
        FOR_EACH_ID (e, lists_at(network->edges_to, v))
            if (network->edges.at[e].accuracy == ACCURACY_ESTIMATE &&
                reach_has(reach, network->edges.at[e].from, IS_CLEAR))
                return true;
    }
    return false;
}

FocusShare focus_share_find(Arena *arena, const MatchReach *reach, const Load *load,
                            const Graph *graph, const Costs *costs) {
    const Network *network = reach->network;
    const uint32_t count = network->vertices.count;
    FocusShare under = {.load = {.edge = NEW(arena, Cost, network->edges.count),
                                 .self = NEW(arena, Cost, count),
                                 .stray = NEW(arena, Cost, count)},
                        .share = NEW(arena, double, count)};
    Arena *scratch = arena_child(arena);
    CostFlow down = flow_new(scratch, count);
    for (VertexId v = 0; v < count; v++)
        if (!reach_has(reach, v, IS_CLEAR))
            take_whole(reach, load, v, &under, down.sources);
    if (reach->has_mixed_ancestor)
        settle_shares(find_mixed_ancestors(scratch, reach, load), reach, graph, costs, &under,
                      down.sources);
    else
        under.accuracy = estimate_if(are_matches_estimates(reach, costs, under.total));
    share_mixed(&down, reach, load, &under);
    arena_release(scratch);
    return under;
}
