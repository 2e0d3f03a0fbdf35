/*
 * A spot is on the stack while its code runs, or waits for a call to return. So its cumulative cost
 * is its self cost and that of its calls, as long as no callee gets back to it. Where one can,
 *
 *     self + the calls that cannot  <=  cumulative  <=  self + all calls
 *
 * and it is no more than that of the functions which it is a part of. A callee that lies wholly in
 * the spot is left out of both sums, since all its own lines are in them.
 */
#include "transform/by_line.h"

#include "base/containers.h"
#include "graph/lines.h"

typedef FunctionId SpotId;

typedef struct Spots {
    Arena *scratch;
    const Analysis *functions;
    Profile *profile;
    Lists sites; /* by function */
    SpotId *of_site;
    SpotId *of_function; /* if all its sites are in one; otherwise NONE */
    uint32_t *component; /* by function, and after those by spot */
} Spots;

/* The parts of one spot's cumulative cost. */
typedef struct Sums {
    Figure sure;      /* self, and the calls that cannot get back */
    Figure doubtful;  /* the calls that can */
    Figure functions; /* the cumulative costs of all that have a part in it */
    Cost within;      /* the highest exact one among those that lie wholly in it */
    FunctionId latest_plus_one;
    bool has_doubt;
} Sums;

static void find_spots(const Spots *spots, SpotKind kind) {
    const Profile *source = spots->functions->profile;
    for (FunctionId f = 0; f < source->functions.count; f++) {
        const FunctionKey whole = source->functions.at[f].key;
        const Ids sites = lists_at(spots->sites, f);
        spots->of_function[f] = NONE;
        FOR_EACH_ID (s, sites) {
            const SiteKey site = source->sites.at[s].key;
            const SpotId spot = spots->of_site[s] = profile_function(
                spots->profile, kind == SPOT_LINE
                                    ? (FunctionKey){whole.name, site.file, whole.object, site.line}
                                    : (FunctionKey){.file = site.file, .object = whole.object});
            spots->profile->functions.at[spot].is_inlined |= site.file != whole.file;
            spots->of_function[f] = s == sites.at[0] || spot == spots->of_function[f] ? spot : NONE;
        }
    }
}

/* In the graph where a function leads to its spots, and a spot to its callees. */
static uint32_t *find_components(const Spots *spots) {
    const Profile *source = spots->functions->profile;
    const uint32_t first_spot = source->functions.count;
    ARRAY(uint32_t) from = {0};
    ARRAY(uint32_t) to = {0};
    for (SiteId s = 0; s < source->sites.count; s++) {
        const SiteKey site = source->sites.at[s].key;
        PUSH(spots->scratch, from, site.function);
        PUSH(spots->scratch, to, first_spot + spots->of_site[s]);
        if (site.callee != NONE) {
            PUSH(spots->scratch, from, first_spot + spots->of_site[s]);
            PUSH(spots->scratch, to, site.callee);
        }
    }
    return tarjan(spots->scratch, first_spot + spots->profile->functions.count, from.at, to.at,
                  from.count)
        .of;
}

static void add_self_costs(const Spots *spots, uint32_t event) {
    const Profile *source = spots->functions->profile;
    const Costs *costs = &spots->functions->costs[event];
    Cost *self = spots->profile->events.at[costs->event].columns[COLUMN_SELF];
    costs_hand_down(costs, spots->profile);
    for (SiteId s = 0; s < source->sites.count; s++)
        if (source->sites.at[s].key.callee == NONE)
            cost_add(spots->scratch->errors, &self[spots->of_site[s]],
                     site_figure(spots->functions, s, event).cost);
}

/* In contexts, which is where a graph looks for them. */
static void mark_estimates(const Spots *spots) {
    const Profile *source = spots->functions->profile;
    for (SiteId s = 0; s < source->sites.count; s++) {
        const Site *site = &source->sites.at[s];
        if (!site_is_shared(source, site))
            continue;
        const ContextId context =
            profile_context(spots->profile, spots->of_site[s], 0, DEPTH_UNKNOWN);
        spots->profile->contexts.at[context].estimated |=
            site->key.callee != NONE ? ESTIMATED_CALLS : ESTIMATED_SELF;
    }
}

static void add_function(const Spots *spots, Sums *sums, SpotId spot, FunctionId f,
                         uint32_t event) {
    const Costs *costs = &spots->functions->costs[event];
    if (sums->latest_plus_one == f + 1)
        return;
    sums->latest_plus_one = f + 1;
    cost_raise_bound(&sums->functions.cost, costs->cumulative[f]);
    sums->functions.accuracy = accuracy_worse(sums->functions.accuracy, costs->accuracy[f]);
    if (spots->of_function[f] == spot && costs->accuracy[f] == ACCURACY_EXACT)
        sums->within = cost_max(sums->within, costs->cumulative[f]);
}

static void add_site(const Spots *spots, Sums *all, SiteId site, uint32_t event) {
    const Profile *source = spots->functions->profile;
    const SiteKey key = source->sites.at[site].key;
    const SpotId spot = spots->of_site[site];
    const Figure figure = site_figure(spots->functions, site, event);
    Sums *sums = &all[spot];
    add_function(spots, sums, spot, key.function, event);
    if (key.callee == NONE ||
        spots->component[key.callee] != spots->component[source->functions.count + spot]) {
        figure_add(spots->scratch->errors, &sums->sure, figure);
    } else if (spots->of_function[key.callee] != spot) {
        cost_raise_bound(&sums->doubtful.cost, figure.cost);
        sums->doubtful.accuracy = accuracy_worse(sums->doubtful.accuracy, figure.accuracy);
        sums->has_doubt = true;
    }
}

static Figure cumulative_of(const Sums *sums, const Costs *costs, Cost self) {
    Figure figure = sums->sure;
    if (costs->negative) { /* no bound holds, so this only says that something is left out */
        figure.accuracy = accuracy_worse(figure.accuracy,
                                         sums->has_doubt ? ACCURACY_UPPER_BOUND : ACCURACY_EXACT);
        return figure;
    }
    const Cost least = cost_max(sums->sure.cost, sums->within);
    const Cost cap = cost_max(cost_min(sums->functions.cost, costs->total), self);
    Cost most = sums->doubtful.cost;
    cost_raise_bound(&most, sums->sure.cost);
    figure.cost = cost_max(most, least);
    figure.accuracy = accuracy_worse(figure.accuracy, sums->doubtful.accuracy);
    if (figure.cost > cap && sums->functions.accuracy == ACCURACY_ESTIMATE)
        figure.accuracy = ACCURACY_ESTIMATE;
    figure.cost = cost_min(figure.cost, cap);
    if (figure.cost > least)
        figure.accuracy = accuracy_worse(figure.accuracy, ACCURACY_UPPER_BOUND);
    return figure;
}

static Costs find_costs(Arena *arena, const Spots *spots, const Graph *graph, uint32_t event) {
    const Costs *of_functions = &spots->functions->costs[event];
    const Costs costs = costs_new(arena, graph, of_functions->event);
    Sums *sums = NEW(spots->scratch, Sums, graph->function_count);
    for (uint32_t i = 0; i < spots->functions->profile->sites.count; i++)
        add_site(spots, sums, spots->sites.items[i], event);
    for (SpotId spot = 0; spot < graph->function_count; spot++) {
        const Figure figure =
            cumulative_of(&sums[spot], costs.negative ? &costs : of_functions, costs.self[spot]);
        costs.cumulative[spot] = figure.cost;
        costs.accuracy[spot] = figure.accuracy;
    }
    arena_release(sums);
    return costs;
}

Analysis spots_analyse(Arena *arena, const Analysis *functions, SpotKind kind, LabelStyle style) {
    const Profile *source = functions->profile;
    Arena *scratch = arena_child(arena);
    EventId *events = NEW(scratch, EventId, functions->event_count);
    for (uint32_t e = 0; e < functions->event_count; e++)
        events[e] = functions->costs[e].event;
    Spots spots = {scratch,
                   functions,
                   profile_like(arena, source, (Ids){events, functions->event_count}),
                   sites_by_function(scratch, source),
                   NEW(scratch, SpotId, source->sites.count),
                   NEW(scratch, SpotId, source->functions.count),
                   NULL};
    spots.profile->is_of_lines = kind == SPOT_LINE;
    find_spots(&spots, kind);
    spots.component = find_components(&spots);
    for (uint32_t e = 0; e < functions->event_count; e++)
        add_self_costs(&spots, e);
    mark_estimates(&spots);

    Graph *graph = graph_new(arena, spots.profile, style);
    graph->has_counts = functions->graph->has_counts;
    for (SiteId s = 0; s < source->sites.count; s++)
        if (source->sites.at[s].key.callee != NONE)
            cost_add(arena->errors, &graph->calls[spots.of_site[s]], source->sites.at[s].count);
    Costs *costs = NEW(arena, Costs, functions->event_count);
    for (uint32_t e = 0; e < functions->event_count; e++)
        costs[e] = find_costs(arena, &spots, graph, e);
    arena_release(scratch);
    return (Analysis){spots.profile, graph, costs, functions->event_count};
}

/* The lines of one function in one file, as far as they have been met. */
typedef struct Shape {
    uint32_t first, count;
    uint64_t digest; /* of their distances from the first */
} Shape;

const Cost *spots_shapes(Arena *arena, const Analysis *lines) {
    enum { FEWEST = 3 };
    const Profile *profile = lines->profile;
    Profile *parts = profile_new(arena, profile->strings, profile->origin);
    FunctionId *part_of = NEW(parts->arena, FunctionId, profile->functions.count);
    Shape *shapes = NEW(parts->arena, Shape, profile->functions.count);
    FOR_EACH_ID (spot, lines->graph->by_label) { /* which is by file and number */
        const FunctionKey key = profile->functions.at[spot].key;
        part_of[spot] = profile_function(parts, (FunctionKey){key.name, key.file, key.object, 0});
        Shape *shape = &shapes[part_of[spot]];
        /* Which inlined lines run can change, but a function's first line always does. */
        if (key.line == 0 || profile->functions.at[spot].is_inlined)
            continue;
        shape->first = shape->count++ == 0 ? key.line : shape->first;
        shape->digest = hash_mix(shape->digest + key.line - shape->first + 1);
    }
    Cost *keys = NEW(arena, Cost, profile->functions.count);
    for (SpotId spot = 0; spot < profile->functions.count; spot++) {
        const uint32_t line = profile->functions.at[spot].key.line;
        const Shape shape = shapes[part_of[spot]];
        keys[spot] = line == 0 || shape.count < FEWEST || profile->functions.at[spot].is_inlined
                         ? line
                         : -1 - (Cost)(hash_mix(shape.digest + line - shape.first) >> 1);
    }
    profile_free(parts);
    return keys;
}
