/*
 * Functions are split into pieces. A piece is one source line of a function, or one source file.
 *
 * A piece is on the stack while its code runs or waits for a call to return. So its cumulative cost
 * is its self cost plus that of its calls, as long as no callee gets back to it. Where one can,
 *
 *     self + the calls that cannot  <=  cumulative  <=  self + all calls
 *
 * and the piece costs no more than the functions that have a part in it. A callee that lies wholly
 * in the piece is left out of both sums, since its own lines are in them already.
 */
#include "transform/builder.h"

#include "graph/lines.h"

typedef FunctionId PieceId;

typedef struct Pieces {
    Arena *scratch;
    const Analysis *functions;
    Profile *profile;
    Lists sites; /* by function */
    PieceId *of_site;
    PieceId *of_function; /* the one piece that has all of a function's sites, or NONE */
    uint32_t *component;  /* by function, and then by piece; see find_components() */
} Pieces;

/* PieceSums holds the terms of one piece's cumulative cost. */
typedef struct PieceSums {
    Figure certain;   /* the self cost, and the calls that cannot get back to the piece */
    Figure recursive; /* the calls that can get back to the piece */
    Figure functions; /* the cumulative costs of the functions with a part in the piece */
    Cost within;      /* the highest exact cumulative cost of a function wholly in the piece */
    FunctionId latest_plus_one;
    bool has_recursive;
} PieceSums;

static void find_pieces(const Pieces *pieces) {
    const Profile *source = pieces->functions->profile;
    for (FunctionId f = 0; f < source->functions.count; f++) {
        const FunctionKey whole = source->functions.at[f].key;
        const Ids sites = lists_at(pieces->sites, f);
        FOR_EACH_ID (s, sites) {
            const SiteKey site = source->sites.at[s].key;
            const PieceId piece = pieces->of_site[s] = profile_function(
                pieces->profile, pieces->profile->is_of_lines
                                     ? (FunctionKey){whole.name, site.file, whole.object, site.line}
                                     : (FunctionKey){.file = site.file, .object = whole.object});
            pieces->profile->functions.at[piece].is_inlined |= site.file != whole.file;
            pieces->of_function[f] =
                s == sites.at[0] || piece == pieces->of_function[f] ? piece : NONE;
        }
    }
}

/* Finds the components of the graph in which functions lead to pieces, and pieces to callees. */
static uint32_t *find_components(const Pieces *pieces) {
    const Profile *source = pieces->functions->profile;
    const uint32_t first_piece = source->functions.count;
    ARRAY(uint32_t) from = {0};
    ARRAY(uint32_t) to = {0};
    for (SiteId s = 0; s < source->sites.count; s++) {
        const SiteKey site = source->sites.at[s].key;
        PUSH(pieces->scratch, from, site.function);
        PUSH(pieces->scratch, to, first_piece + pieces->of_site[s]);
        if (site.callee != NONE) {
            PUSH(pieces->scratch, from, first_piece + pieces->of_site[s]);
            PUSH(pieces->scratch, to, site.callee);
        }
    }
    return tarjan(pieces->scratch, first_piece + pieces->profile->functions.count, from.at, to.at,
                  from.count)
        .of;
}

static void add_self_costs(const Pieces *pieces, uint32_t event) {
    const Profile *source = pieces->functions->profile;
    const Costs *costs = &pieces->functions->costs[event];
    Cost *self = pieces->profile->events.at[costs->event].columns[COLUMN_SELF];
    for (SiteId s = 0; s < source->sites.count; s++)
        if (source->sites.at[s].key.callee == NONE)
            cost_add(pieces->scratch->errors, &self[pieces->of_site[s]],
                     site_figure(pieces->functions, s, event).cost);
}

/* Marks the pieces that have estimates. The marks go in contexts, where graph_new() finds them. */
static void mark_estimates(const Pieces *pieces) {
    const Profile *source = pieces->functions->profile;
    for (SiteId s = 0; s < source->sites.count; s++) {
        const Site *site = &source->sites.at[s];
        if (site_accuracy(source, site) == ACCURACY_EXACT)
            continue;
        const ContextId context =
            profile_context(pieces->profile, (Context){.function = pieces->of_site[s]});
        pieces->profile->contexts.at[context].estimated |=
            site->key.callee != NONE ? ESTIMATED_CALLS : ESTIMATED_SELF;
    }
}

/* Adds a function's cumulative cost to a piece's sums, once. Sites must come by function. */
static void add_function(const Pieces *pieces, PieceSums *sums, PieceId piece, FunctionId f,
                         uint32_t event) {
    const Costs *costs = &pieces->functions->costs[event];
    if (sums->latest_plus_one == f + 1)
        return;
    sums->latest_plus_one = f + 1;
    cost_raise_bound(&sums->functions.cost, costs->cumulative[f]);
    accuracy_lower(&sums->functions.accuracy, costs->accuracy[f]);
    if (pieces->of_function[f] == piece && costs->accuracy[f] == ACCURACY_EXACT)
        sums->within = cost_max(sums->within, costs->cumulative[f]);
}

static void add_site(const Pieces *pieces, PieceSums *all, SiteId site, uint32_t event) {
    const Profile *source = pieces->functions->profile;
    const SiteKey key = source->sites.at[site].key;
    const PieceId piece = pieces->of_site[site];
    const Figure figure = site_figure(pieces->functions, site, event);
    PieceSums *sums = &all[piece];
    add_function(pieces, sums, piece, key.function, event);
    if (key.callee == NONE ||
        pieces->component[key.callee] != pieces->component[source->functions.count + piece]) {
        figure_add(pieces->scratch->errors, &sums->certain, figure);
    } else if (pieces->of_function[key.callee] != piece) {
        cost_raise_bound(&sums->recursive.cost, figure.cost);
        accuracy_lower(&sums->recursive.accuracy, figure.accuracy);
        sums->has_recursive = true;
    }
}

static Figure cumulative_of(const PieceSums *sums, const Costs *costs, Cost self) {
    Figure figure = sums->certain;
    /* No bound holds for negative costs, so the mark says only that some calls are left out. */
    if (costs->negative) {
        if (sums->has_recursive)
            accuracy_lower(&figure.accuracy, ACCURACY_UPPER_BOUND);
        return figure;
    }
    const Cost least = cost_max(sums->certain.cost, sums->within);
    const Cost cap = cost_max(cost_min(sums->functions.cost, costs->total), self);
    Cost most = sums->recursive.cost;
    cost_raise_bound(&most, sums->certain.cost);
    figure.cost = cost_max(most, least);
    accuracy_lower(&figure.accuracy, sums->recursive.accuracy);
    if (figure.cost > cap && sums->functions.accuracy == ACCURACY_ESTIMATE)
        figure.accuracy = ACCURACY_ESTIMATE;
    figure.cost = cost_min(figure.cost, cap);
    if (figure.cost > least)
        accuracy_lower(&figure.accuracy, ACCURACY_UPPER_BOUND);
    return figure;
}

static Costs find_costs(Arena *arena, const Pieces *pieces, const Graph *graph, uint32_t event) {
    const Costs *of_functions = &pieces->functions->costs[event];
    const Costs costs = costs_new(arena, graph, of_functions->event);
    PieceSums *sums = NEW(pieces->scratch, PieceSums, graph->function_count);
    for (uint32_t i = 0; i < pieces->functions->profile->sites.count; i++)
        add_site(pieces, sums, pieces->sites.items[i], event);
    for (PieceId piece = 0; piece < graph->function_count; piece++) {
        const Figure figure =
            cumulative_of(&sums[piece], costs.negative ? &costs : of_functions, costs.self[piece]);
        costs.cumulative[piece] = figure.cost;
        costs.accuracy[piece] = figure.accuracy;
    }
    arena_release(sums);
    return costs;
}

Analysis transform_by_line(Arena *arena, const Analysis *functions, Grouping grouping,
                           LabelStyle style) {
    const Profile *source = functions->profile;
    const Builder builder = builder_from(arena, functions);
    Arena *scratch = builder.scratch;
    Pieces pieces = {scratch,
                     functions,
                     builder.result,
                     sites_by_function(scratch, source),
                     NEW(scratch, PieceId, source->sites.count),
                     nones_new(scratch, source->functions.count),
                     NULL};
    pieces.profile->is_of_lines = grouping == GROUP_BY_LINE;
    find_pieces(&pieces);
    pieces.component = find_components(&pieces);
    for (uint32_t e = 0; e < functions->event_count; e++) {
        builder_add_bounds(&builder, e);
        add_self_costs(&pieces, e);
    }
    mark_estimates(&pieces);

    Graph *graph = graph_new(arena, pieces.profile, style);
    graph->has_counts = functions->graph->has_counts;
    for (SiteId s = 0; s < source->sites.count; s++)
        if (source->sites.at[s].key.callee != NONE)
            cost_add(arena->errors, &graph->calls[pieces.of_site[s]], source->sites.at[s].count);
    Costs *costs = NEW(arena, Costs, functions->event_count);
    for (uint32_t e = 0; e < functions->event_count; e++)
        costs[e] = find_costs(arena, &pieces, graph, e);
    arena_release(scratch);
    return (Analysis){pieces.profile, graph, costs, functions->event_count};
}
