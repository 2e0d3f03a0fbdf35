/*
 * Components are taken in the order of the flow. Within one, sweeps move on what waits at each
 * node until next to nothing is left. Deep recursion lets out so little in each sweep that this
 * would take millions of them. But by then each sweep is like the last, only a little smaller, so
 * after MOST_SWEEPS what is left is given out as the later sweeps gave theirs.
 */
#include "stacks/route.h"

#include "base/containers.h"

enum { MOST_SWEEPS = 200 };
static const double NEGLIGIBLE = 1e-6; /* of what entered a component */

/* A way within a loop, with its share of what passes its node. */
typedef struct Hop {
    uint32_t to; /* among the stations */
    double share;
} Hop;

/* A node of the loop at hand. */
typedef struct Station {
    double weight;  /* of all its ways */
    double leak;    /* the share of those that leave the loop */
    double waiting; /* has arrived, and not moved on */
    double visits, early_visits;
    uint32_t hops_end; /* its hops follow those of the station before it */
} Station;

typedef struct Router {
    Arena *arena;
    const Way *ways;
    Lists ways_from, members;
    Components components;
    uint32_t *place;   /* by node, among the members of its component */
    Station *stations; /* room for the largest component */
    uint32_t station_count;
    Hop *hops; /* room for all ways, of which a loop touches only its own */
} Router;

Routes routes_new(Arena *arena, uint32_t node_count) {
    return (Routes){
        .arena = arena, .node_count = node_count, .sources = NEW(arena, Cost, node_count)};
}

static Router router_new(const Routes *routes) {
    Arena *arena = arena_child(routes->arena);
    const uint32_t count = routes->ways.count;
    Router router = {.arena = arena, .ways = routes->ways.at};
    uint32_t *from = NEW(arena, uint32_t, count);
    uint32_t *to = NEW(arena, uint32_t, count);
    for (uint32_t w = 0; w < count; w++) {
        from[w] = router.ways[w].from;
        to[w] = router.ways[w].to == NONE ? from[w] : router.ways[w].to;
    }
    router.components = tarjan(arena, routes->node_count, from, to, count);
    arena_release(to);
    router.ways_from = lists_new(arena, routes->node_count, from, (Ids){NULL, count});
    arena_release(from);
    router.members =
        lists_new(arena, router.components.count, router.components.of, router.components.order);
    router.place = NEW(arena, uint32_t, routes->node_count);
    uint32_t largest = 0;
    for (uint32_t component = 0; component < router.components.count; component++)
        if (lists_at(router.members, component).count > largest)
            largest = lists_at(router.members, component).count;
    router.hops = arena_resize(arena, NULL, count, sizeof(Hop));
    router.stations = NEW(arena, Station, largest);
    return router;
}

static bool is_exit(const Router *router, const Way *way) {
    return way->to == NONE || router->components.of[way->to] != router->components.of[way->from];
}

static double share_of(const Router *router, const Way *way) {
    const double whole = router->stations[router->place[way->from]].weight;
    return whole > 0 ? way->weight / whole : 1.0 / lists_at(router->ways_from, way->from).count;
}

static void add_station(Router *router, uint32_t node, double waiting) {
    Station station = {.waiting = waiting};
    FOR_EACH_ID (w, lists_at(router->ways_from, node))
        station.weight += router->ways[w].weight;
    router->place[node] = router->station_count;
    router->stations[router->station_count++] = station;
}

static void list_hops(const Router *router, Ids members) {
    uint32_t count = 0;
    FOR_EACH_ID (node, members) {
        Station *station = &router->stations[router->place[node]];
        FOR_EACH_ID (w, lists_at(router->ways_from, node)) {
            const Way *way = &router->ways[w];
            if (is_exit(router, way))
                station->leak += share_of(router, way);
            else
                router->hops[count++] = (Hop){router->place[way->to], share_of(router, way)};
        }
        station->hops_end = count;
    }
}

/* Returns what left the loop. */
static double sweep(const Router *router) {
    Station *stations = router->stations;
    double left = 0;
    for (uint32_t i = 0, hop = 0; i < router->station_count; i++) {
        const double moving = stations[i].waiting;
        stations[i].waiting = 0;
        stations[i].visits += moving;
        left += moving * stations[i].leak;
        for (; hop < stations[i].hops_end; hop++)
            stations[router->hops[hop].to].waiting += moving * router->hops[hop].share;
    }
    return left;
}

/* Turns what waits at the stations of a component into visits. */
static void circulate(const Router *router, Ids members) {
    Station *stations = router->stations;
    double entered = 0;
    for (uint32_t i = 0; i < members.count; i++)
        entered += stations[i].waiting;
    if (members.count == 1 || entered <= 0) {
        stations[0].visits = entered;
        return;
    }
    list_hops(router, members);
    double left = 0;
    double left_early = 0;
    for (int done = 0; done < MOST_SWEEPS && left < entered * (1 - NEGLIGIBLE); done++) {
        for (uint32_t i = 0; done == MOST_SWEEPS / 2 && i < members.count; i++) {
            stations[i].early_visits = stations[i].visits;
            left_early = left;
        }
        left += sweep(router);
    }
    const double more = left > left_early ? (entered - left) / (left - left_early) : 0;
    for (uint32_t i = 0; i < members.count; i++)
        stations[i].visits += more * (stations[i].visits - stations[i].early_visits);
}

static double flow_along(const Router *router, const Way *way) {
    return router->stations[router->place[way->from]].visits * share_of(router, way);
}

const double *routes_visits(const Routes *routes) {
    double *visits = NEW(routes->arena, double, routes->node_count); /* at first, what arrives */
    Router router = router_new(routes);
    for (uint32_t component = router.components.count; component-- > 0;) {
        const Ids members = lists_at(router.members, component);
        router.station_count = 0;
        FOR_EACH_ID (node, members)
            add_station(&router, node, visits[node] + (double)routes->sources[node]);
        circulate(&router, members);
        FOR_EACH_ID (node, members) {
            visits[node] = router.stations[router.place[node]].visits;
            FOR_EACH_ID (w, lists_at(router.ways_from, node))
                if (router.ways[w].to != NONE && is_exit(&router, &router.ways[w]))
                    visits[router.ways[w].to] += flow_along(&router, &router.ways[w]);
        }
    }
    arena_release(router.arena);
    return visits;
}

/* Outside a loop the weights serve as they are, so a whole cost divides as it was recorded. */
static double claim_of(const Router *router, Ids members, const Way *way) {
    return members.count == 1 ? way->weight : flow_along(router, way);
}

/* Deals all that entered a component among its exits. `arrived` is by node. */
static void deal_out(const Router *router, Ids members, Cost *arrived) {
    Errors *errors = router->arena->errors;
    Dealer dealer = {0};
    FOR_EACH_ID (node, members) {
        cost_add(errors, &dealer.amount, arrived[node]);
        FOR_EACH_ID (w, lists_at(router->ways_from, node))
            if (is_exit(router, &router->ways[w]))
                dealer.whole += claim_of(router, members, &router->ways[w]);
    }
    FOR_EACH_ID (node, members) {
        FOR_EACH_ID (w, lists_at(router->ways_from, node)) {
            const Way *way = &router->ways[w];
            const double claim = claim_of(router, members, way);
            const bool leaves = is_exit(router, way);
            *way->amount = leaves ? dealer_next(&dealer, claim) : cost_nearest(claim);
            if (leaves && way->to != NONE)
                cost_add(errors, &arrived[way->to], *way->amount);
        }
    }
}

void routes_travel(const Routes *routes) {
    Router router = router_new(routes);
    for (uint32_t component = router.components.count; component-- > 0;) {
        const Ids members = lists_at(router.members, component);
        if (members.count > 1) {
            router.station_count = 0;
            FOR_EACH_ID (node, members)
                add_station(&router, node, (double)routes->sources[node]);
            circulate(&router, members);
        }
        deal_out(&router, members, routes->sources);
    }
    arena_release(router.arena);
}
