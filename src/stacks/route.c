/*
 * Components are taken in the order of the flow. Within one, sweeps move on what waits at each
 * node until next to nothing is left. Deep recursion lets out so little in each sweep that this
 * would take millions of them. But by then each sweep is like the last, only a little smaller, so
 * after MOST_SWEEPS what is left is given out as the later sweeps gave theirs.
 */
#include "stacks/route.h"

#include "base/tarjan.h"

#include <string.h>

enum { MOST_SWEEPS = 200 };
static const double NEGLIGIBLE = 1e-7; /* of what entered a component */

/* A way within a component, with its share of what passes its node. */
typedef struct Hop {
    uint32_t to;
    double share;
} Hop;

typedef struct Station {
    double weight;  /* of all its ways */
    double waiting; /* has arrived, and not moved on */
    double visits, early_visits;
    double leak;       /* the share that leaves the component from here */
    uint32_t hops_end; /* its hops follow those of the member before it */
} Station;

typedef struct Router {
    Arena *arena;
    const Way *ways;
    Lists ways_from, members;
    Components components;
    Station *stations; /* by node */
    ARRAY(Hop) hops;
} Router;

Routes routes_new(Arena *arena, uint32_t node_count) {
    return (Routes){
        .arena = arena, .node_count = node_count, .sources = NEW(arena, Cost, node_count)};
}

uint32_t routes_add(Routes *routes, uint32_t from, uint32_t to, double weight) {
    PUSH(routes->arena, routes->ways, (Way){from, to, weight});
    return routes->ways.count - 1;
}

static Router router_new(const Routes *routes) {
    Arena *arena = arena_child(routes->arena);
    const uint32_t count = routes->ways.count;
    Router router = {.arena = arena,
                     .ways = routes->ways.at,
                     .stations = NEW(arena, Station, routes->node_count)};
    uint32_t *from = NEW(arena, uint32_t, count);
    uint32_t *to = NEW(arena, uint32_t, count);
    for (uint32_t w = 0; w < count; w++) {
        from[w] = router.ways[w].from;
        to[w] = router.ways[w].to;
        router.stations[from[w]].weight += router.ways[w].weight;
    }
    router.ways_from = lists_new(arena, routes->node_count, from, (Ids){NULL, count});
    for (uint32_t w = 0; w < count; w++)
        from[w] = to[w] == NONE ? NONE : from[w];
    router.components = tarjan(arena, routes->node_count, from, to, count);
    router.members =
        lists_new(arena, router.components.count, router.components.of, router.components.order);
    return router;
}

static bool is_exit(const Router *router, const Way *way) {
    return way->to == NONE || router->components.of[way->to] != router->components.of[way->from];
}

static double share_of(const Router *router, const Way *way) {
    const double whole = router->stations[way->from].weight;
    return whole > 0 ? way->weight / whole : 1.0 / lists_at(router->ways_from, way->from).count;
}

static void list_hops(Router *router, Ids members) {
    router->hops.count = 0;
    FOR_EACH_ID (node, members) {
        Station *station = &router->stations[node];
        FOR_EACH_ID (w, lists_at(router->ways_from, node)) {
            const Way *way = &router->ways[w];
            if (is_exit(router, way))
                station->leak += share_of(router, way);
            else
                PUSH(router->arena, router->hops, (Hop){way->to, share_of(router, way)});
        }
        station->hops_end = router->hops.count;
    }
}

/* Returns what left the component. */
static double sweep(const Router *router, Ids members) {
    double left = 0;
    uint32_t hop = 0;
    FOR_EACH_ID (node, members) {
        Station *station = &router->stations[node];
        const double moving = station->waiting;
        station->waiting = 0;
        station->visits += moving;
        left += moving * station->leak;
        for (; hop < station->hops_end; hop++)
            router->stations[router->hops.at[hop].to].waiting +=
                moving * router->hops.at[hop].share;
    }
    return left;
}

/* Turns what waits in a component into visits. */
static void circulate(Router *router, Ids members) {
    double entered = 0;
    FOR_EACH_ID (node, members)
        entered += router->stations[node].waiting;
    if (members.count == 1 || entered <= 0) {
        router->stations[members.at[0]].visits = entered;
        return;
    }
    list_hops(router, members);
    double left = 0;
    double left_early = 0;
    for (int done = 0; done < MOST_SWEEPS && left < entered * (1 - NEGLIGIBLE); done++) {
        if (done == MOST_SWEEPS / 2) {
            left_early = left;
            FOR_EACH_ID (node, members)
                router->stations[node].early_visits = router->stations[node].visits;
        }
        left += sweep(router, members);
    }
    const double more = left > left_early ? (entered - left) / (left - left_early) : 0;
    FOR_EACH_ID (node, members) {
        Station *station = &router->stations[node];
        station->visits += more * (station->visits - station->early_visits);
    }
}

static double flow_along(const Router *router, const Way *way) {
    return router->stations[way->from].visits * share_of(router, way);
}

const double *routes_visits(const Routes *routes) {
    Router router = router_new(routes);
    double *visits = NEW(routes->arena, double, routes->node_count);
    for (uint32_t node = 0; node < routes->node_count; node++)
        router.stations[node].waiting = (double)routes->sources[node];
    for (uint32_t component = router.components.count; component-- > 0;) {
        const Ids members = lists_at(router.members, component);
        circulate(&router, members);
        FOR_EACH_ID (node, members) {
            visits[node] = router.stations[node].visits;
            FOR_EACH_ID (w, lists_at(router.ways_from, node)) {
                const Way *way = &router.ways[w];
                if (way->to != NONE && is_exit(&router, way))
                    router.stations[way->to].waiting += flow_along(&router, way);
            }
        }
    }
    arena_release(router.arena);
    return visits;
}

/* Outside a loop the weights serve as they are, so that all of a cost divides as it was recorded.
 */
static double claim_of(const Router *router, Ids members, const Way *way) {
    return members.count == 1 ? way->weight : flow_along(router, way);
}

/* Deals all that entered a component among its exits. `arrived` is by node. */
static void deal_out(const Router *router, Ids members, Cost *arrived, Cost *amounts) {
    Errors *errors = router->arena->errors;
    Dealer dealer = {0};
    FOR_EACH_ID (node, members) {
        cost_add(errors, &dealer.amount, arrived[node]);
        FOR_EACH_ID (w, lists_at(router->ways_from, node))
            if (is_exit(router, &router->ways[w]))
                dealer.whole += claim_of(router, members, &router->ways[w]);
    }
    for (uint32_t i = 0; dealer.amount != 0 && i < members.count; i++) {
        FOR_EACH_ID (w, lists_at(router->ways_from, members.at[i])) {
            const Way *way = &router->ways[w];
            const double claim = claim_of(router, members, way);
            const bool leaves = is_exit(router, way);
            amounts[w] = leaves ? dealer_next(&dealer, claim) : cost_nearest(claim);
            if (leaves && way->to != NONE)
                cost_add(errors, &arrived[way->to], amounts[w]);
        }
    }
}

const Cost *routes_amounts(const Routes *routes) {
    Router router = router_new(routes);
    Cost *amounts = NEW(routes->arena, Cost, routes->ways.count);
    Cost *arrived = memcpy(NEW(router.arena, Cost, routes->node_count), routes->sources,
                           routes->node_count * sizeof(Cost));
    for (uint32_t component = router.components.count; component-- > 0;) {
        const Ids members = lists_at(router.members, component);
        FOR_EACH_ID (node, members)
            router.stations[node].waiting = (double)arrived[node];
        circulate(&router, members);
        deal_out(&router, members, arrived, amounts);
    }
    arena_release(router.arena);
    return amounts;
}
