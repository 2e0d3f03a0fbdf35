/*
 * A vertex's share is the mean of its callers' shares, weighted by the costs of their calls, and 1
 * for a match. That takes no account of depths: it lets some cost reach f'2 with no f above it. So
 * where matches lie in a cycle, the odds of the shares there are all multiplied by one factor,
 * which brings the total to what the matches' cumulative costs say. The rest follows from above.
 */
#include "stacks/focus_share.h"

#include "stacks/route.h"

/* A share that the calls leave open is never quite 0 or 1, so cost can take either way. */
static double open_share(double share) {
    const double LEAST = 1e-9;
    return share < LEAST ? LEAST : share > 1 - LEAST ? 1 - LEAST : share;
}

/* Standing */

/* Gives `bit` to all that can be reached from where it is, but to none that has `stop`. */
static void spread_bit(Arena *arena, const Standing *standing, unsigned bit, unsigned stop) {
    const Network *network = standing->network;
    const bool upwards = bit == LEADS_TO_MATCH;
    ARRAY(VertexId) pending = {0};
    for (VertexId v = 0; v < network->vertices.count; v++)
        if (standing->of[v] & bit)
            PUSH(arena, pending, v);
    FOR_EACH_ID (v, pending) { /* as a queue, so that its cache misses overlap */
        const Ids edges = lists_at(upwards ? network->edges_to : network->edges_from, v);
        FOR_EACH_ID (e, edges) {
            const VertexId next = upwards ? network->edges.at[e].from : network->edges.at[e].to;
            if (standing->of[next] & (bit | stop))
                continue;
            standing->of[next] |= (uint8_t)bit;
            PUSH(arena, pending, next);
        }
    }
    arena_release(pending.at);
}

Standing standing_new(Arena *arena, const Network *network, const bool *matches) {
    Standing standing = {network, matches, NEW(arena, uint8_t, network->vertices.count), NONE,
                         false};
    bool are_several = false;
    for (VertexId v = 0; v < network->vertices.count; v++) {
        const Vertex *vertex = &network->vertices.at[v];
        standing.of[v] = matches[vertex->function] ? IS_MATCH | IS_UNDER | LEADS_TO_MATCH
                         : vertex->is_root         ? IS_CLEAR
                                                   : 0;
        if (matches[vertex->function]) {
            are_several |= standing.alone != NONE && standing.alone != vertex->function;
            standing.alone = vertex->function;
        }
    }
    standing.alone = are_several ? NONE : standing.alone;
    spread_bit(arena, &standing, IS_UNDER, 0);
    spread_bit(arena, &standing, IS_CLEAR, IS_MATCH);
    spread_bit(arena, &standing, LEADS_TO_MATCH, 0);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        standing.of[v] |= standing.of[v] & IS_UNDER ? 0 : IS_CLEAR; /* a loop with no way in */
        standing.is_tangled |= standing_has(&standing, v, IS_MIXED | LEADS_TO_MATCH);
    }
    return standing;
}

double under_edge_share(const Standing *standing, const Under *under, const Edge *edge) {
    const Certainty certainty = under_certainty(standing, edge);
    return certainty == PARTLY_UNDER ? open_share(under->share[edge->from])
                                     : certainty == ALL_UNDER;
}

Cost under_floor(const Standing *standing, const Load *load, VertexId vertex) {
    const Network *network = standing->network;
    Cost floor = load->self[vertex] + load->stray[vertex];
    FOR_EACH_ID (e, lists_at(network->edges_from, vertex))
        if (!standing_has(standing, network->edges.at[e].to, LEADS_TO_MATCH))
            floor += load->edge[e];
    return floor;
}

/* Shares of the mixed vertices that lead to a match */

typedef struct Claim {
    VertexId vertex;
    Cost floor;
    double share;
} Claim;

typedef ARRAY(Claim) Claims;

static Claims find_claims(Arena *arena, const Standing *standing, const Load *load) {
    const Network *network = standing->network;
    Routes down = routes_new(arena, network->vertices.count);
    Claims claims = {0};
    for (VertexId v = 0; v < network->vertices.count; v++) {
        if (!standing_has(standing, v, IS_MIXED | LEADS_TO_MATCH))
            continue;
        Cost stays = load->size[v];
        FOR_EACH_ID (e, lists_at(network->edges_to, v))
            if (!standing_has(standing, network->edges.at[e].from, IS_CLEAR))
                cost_add(arena->errors, &down.sources[v], load->edge[e]);
        FOR_EACH_ID (e, lists_at(network->edges_from, v)) {
            if (standing_has(standing, network->edges.at[e].to, IS_MIXED | LEADS_TO_MATCH)) {
                routes_add(&down, (Way){v, network->edges.at[e].to, (double)load->edge[e], NULL});
                stays -= load->edge[e];
            }
        }
        routes_add(&down, (Way){v, NONE, (double)stays, NULL});
        PUSH(arena, claims, (Claim){v, under_floor(standing, load, v), 0});
    }
    const double *visits = routes_visits(&down);
    for (uint32_t i = 0; i < claims.count; i++) {
        const VertexId v = claims.at[i].vertex;
        claims.at[i].share = open_share(load->size[v] > 0 ? visits[v] / (double)load->size[v] : 0);
    }
    return claims;
}

static double with_odds(double share, double factor) {
    return share * factor / (share * factor + (1 - share));
}

static double sum_claims(Claims claims, double factor) {
    double sum = 0;
    for (uint32_t i = 0; i < claims.count; i++)
        sum += (double)claims.at[i].floor * with_odds(claims.at[i].share, factor);
    return sum;
}

/* The factor with which the claims come to `wanted`. */
static double find_factor(Claims claims, double wanted) {
    enum { MOST_DOUBLINGS = 64, HALVINGS = 24 };
    double high = 1;
    for (int i = 0; i < MOST_DOUBLINGS && sum_claims(claims, high) < wanted; i++)
        high *= 2;
    for (int i = 0; i < MOST_DOUBLINGS && sum_claims(claims, high / 2) > wanted; i++)
        high /= 2;
    double low = high / 2;
    for (int i = 0; i < HALVINGS; i++)
        *(sum_claims(claims, (low + high) / 2) < wanted ? &low : &high) = (low + high) / 2;
    return high;
}

/* The total is no less than any match's cumulative cost, and no more than their sum. */
static Cost hold_total(const Standing *standing, const Graph *graph, const Costs *costs,
                       Cost total) {
    Cost least = 0;
    Cost most = 0;
    for (FunctionId f = 0; f < graph->function_count; f++) {
        if (!standing->matches[f])
            continue;
        const bool is_sure = costs->accuracy[f] == ACCURACY_EXACT || f == standing->alone;
        least = cost_max(least, is_sure ? costs->cumulative[f] : costs_least(costs, f));
        cost_raise_bound(&most, costs->cumulative[f]);
    }
    return cost_min(cost_max(total, least), most);
}

/* Adds the claims to the total, and puts what each one gets in `granted`, which is by vertex. */
static void settle_claims(Claims claims, const Standing *standing, const Graph *graph,
                          const Costs *costs, Under *under, Cost *granted) {
    Cost room = 0;
    for (uint32_t i = 0; i < claims.count; i++)
        room += claims.at[i].floor;
    const Cost guess = under->total + cost_min(cost_nearest(sum_claims(claims, 1)), room);
    const Cost wanted = hold_total(standing, graph, costs, guess) - under->total;
    Dealer dealer = {.amount = cost_min(cost_max(wanted, 0), room)};
    const double factor = find_factor(claims, (double)dealer.amount);
    dealer.whole = sum_claims(claims, factor);
    for (uint32_t i = 0; i < claims.count; i++) {
        const Claim *claim = &claims.at[i];
        under->share[claim->vertex] = with_odds(claim->share, factor);
        granted[claim->vertex] =
            dealer_next(&dealer, (double)claim->floor * under->share[claim->vertex]);
    }
    under->total += dealer.amount;
    under->accuracy = standing->alone != NONE && dealer.amount == wanted
                          ? costs->accuracy[standing->alone]
                          : ACCURACY_ESTIMATE;
}

/* From there on down */

static bool is_below(const Standing *standing, const Edge *edge) {
    return !standing_has(standing, edge->to, LEADS_TO_MATCH);
}

/* All of a vertex's cost is under a match. */
static void take_whole(const Standing *standing, const Load *load, VertexId v, Under *under,
                       Cost *sources) {
    const Network *network = standing->network;
    under->share[v] = 1;
    under->load.self[v] = load->self[v];
    under->load.stray[v] = load->stray[v];
    FOR_EACH_ID (e, lists_at(network->edges_from, v)) {
        const Edge *edge = &network->edges.at[e];
        under->load.edge[e] = is_below(standing, edge) ? load->edge[e] : 0;
        if (standing_has(standing, edge->to, IS_MIXED))
            sources[edge->to] += under->load.edge[e];
    }
    if (standing_has(standing, v, LEADS_TO_MATCH))
        under->total += under_floor(standing, load, v);
}

/* Rounding in a loop can give a vertex more than it has. Others that have room take that. */
static void hold_self_costs(const Standing *standing, const Load *load, const Under *under) {
    const uint32_t count = standing->network->vertices.count;
    Cost *self = under->load.self;
    Cost excess = 0;
    for (VertexId v = 0; v < count; v++)
        excess += standing_has(standing, v, IS_MIXED) ? cost_max(self[v] - load->self[v], 0) : 0;
    for (VertexId v = 0; v < count; v++) {
        if (!standing_has(standing, v, IS_MIXED))
            continue;
        const Cost held = cost_min(self[v] + excess, load->self[v]);
        excess -= cost_max(held - self[v], 0);
        self[v] = held;
    }
}

static void share_mixed(Routes *down, const Standing *standing, const Load *load, Under *under) {
    const Network *network = standing->network;
    const Load *kept = &under->load;
    for (VertexId v = 0; v < network->vertices.count; v++) {
        if (!standing_has(standing, v, IS_MIXED))
            continue;
        routes_add(down, (Way){v, NONE, (double)load->self[v], &kept->self[v]});
        if (load->stray[v] > 0)
            routes_add(down, (Way){v, NONE, (double)load->stray[v], &kept->stray[v]});
        FOR_EACH_ID (e, lists_at(network->edges_from, v))
            if (is_below(standing, &network->edges.at[e]))
                routes_add(
                    down, (Way){v, network->edges.at[e].to, (double)load->edge[e], &kept->edge[e]});
    }
    routes_travel(down);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        if (!standing_has(standing, v, IS_MIXED))
            continue;
        kept->stray[v] = cost_min(kept->stray[v], load->stray[v]);
        FOR_EACH_ID (e, lists_at(network->edges_from, v))
            kept->edge[e] = cost_min(kept->edge[e], load->edge[e]);
        if (!standing_has(standing, v, LEADS_TO_MATCH) && load->size[v] > 0)
            under->share[v] = (double)under_floor(standing, kept, v) / (double)load->size[v];
    }
    hold_self_costs(standing, load, under);
}

/* Whether what the topmost matches cost was itself shared out, by an earlier filter. */
static bool are_matches_estimates(const Standing *standing, const Costs *costs, Cost total) {
    const Network *network = standing->network;
    if (standing->alone != NONE && costs->accuracy[standing->alone] == ACCURACY_EXACT &&
        costs->cumulative[standing->alone] == total)
        return false;
    for (VertexId v = 0; v < network->vertices.count; v++) {
        if (!standing_has(standing, v, IS_MATCH))
            continue;
        if (network->vertices.at[v].is_root && network->vertices.at[v].estimated & ESTIMATED_START)
            return true;
        FOR_EACH_ID (e, lists_at(network->edges_to, v))
            if (network->edges.at[e].estimated &&
                standing_has(standing, network->edges.at[e].from, IS_CLEAR))
                return true;
    }
    return false;
}

Under under_find(Arena *arena, const Standing *standing, const Load *load, const Graph *graph,
                 const Costs *costs) {
    const Network *network = standing->network;
    const uint32_t count = network->vertices.count;
    Under under = {.load = {.edge = NEW(arena, Cost, network->edges.count),
                            .self = NEW(arena, Cost, count),
                            .stray = NEW(arena, Cost, count)},
                   .share = NEW(arena, double, count)};
    Arena *scratch = arena_child(arena);
    Routes down = routes_new(scratch, count);
    for (VertexId v = 0; v < count; v++)
        if (!standing_has(standing, v, IS_CLEAR))
            take_whole(standing, load, v, &under, down.sources);
    if (standing->is_tangled)
        settle_claims(find_claims(scratch, standing, load), standing, graph, costs, &under,
                      down.sources);
    else
        under.accuracy = estimate_if(are_matches_estimates(standing, costs, under.total));
    share_mixed(&down, standing, load, &under);
    arena_release(scratch);
    return under;
}
