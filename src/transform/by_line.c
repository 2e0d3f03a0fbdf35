/*
 * Functions are split into pieces. A piece is one source line of a function, or one source file.
 *
 * A piece is on the stack while its code runs or waits for a call to return, and so while any code
 * that it inlined does. Count that code as a part of its self cost and its calls. Its cumulative
 * cost is then the sum of those two, as long as no callee gets back to it. Where one can,
 *
 *     self + the calls that cannot  <=  cumulative  <=  self + all calls
 *
 * and the piece costs no more than the functions that have a part in it. A callee that lies wholly
 * in the piece is left out of both sums, since its own lines are in them already.
 */
#include "transform/builder.h"

#include "graph/lines.h"

typedef FunctionId PieceId;

/* A PieceSite says that a piece is on the stack for all the cost of a site. */
typedef struct PieceSite {
    SiteId site;
    PieceId piece;
} PieceSite;

typedef struct Splitter {
    Arena *scratch;
    const Analysis *functions;
    const Trie *joined;
    Profile *profile;
    ARRAY(FunctionId) owners;     /* by piece */
    ARRAY(PieceSite) piece_sites; /* Those of one function are together. */
    PieceId *of_site;             /* the piece that has the site's own line */
    PieceId *of_function;         /* the one piece that has all of a function's sites, or NONE */
    uint32_t *component;          /* by function, and then by piece; see find_components() */
    const bool *lacks_frames;     /* by function */
} Splitter;

/* PieceSums holds the terms of one piece's cumulative cost. */
typedef struct PieceSums {
    Figure certain;   /* the self cost, and the calls that cannot get back to the piece */
    Figure recursive; /* the calls that can get back to the piece */
    Figure functions; /* the cumulative costs of the functions with a part in the piece */
    Cost within;      /* the highest exact cumulative cost of a function wholly in the piece */
    FunctionId latest_plus_one;
    bool has_recursive;
    bool lacks_frames; /* whether the piece may have inlined code that the sums know nothing of */
} PieceSums;

static PieceId find_piece(Splitter *splitter, FunctionId f, StringId file, uint32_t line) {
    const FunctionKey whole = splitter->functions->profile->functions.at[f].key;
    FunctionKey key = {whole.name, file, whole.object, line};
    if (!splitter->profile->is_of_lines)
        key = (FunctionKey){.file = file, .object = whole.object};
    else if (splitter->joined && trie_find(splitter->joined, (TrieNode){f, NONE}) != NONE)
        key = whole;
    else if (splitter->joined && trie_find(splitter->joined, (TrieNode){f, file}) != NONE)
        key.line = 0;
    const PieceId piece = profile_function(splitter->profile, key);
    splitter->profile->functions.at[piece].is_inlined |=
        splitter->functions->profile->functions.at[f].is_inlined;
    if (piece == splitter->owners.count)
        PUSH(splitter->profile->arena, splitter->owners, f);
    return piece;
}

/* Adds a site to a piece, unless the piece is among those from `first` on, which the site has. */
static void add_to_piece(Splitter *splitter, SiteId site, PieceId piece, uint32_t first) {
    for (uint32_t i = first; i < splitter->piece_sites.count; i++)
        if (splitter->piece_sites.at[i].piece == piece)
            return;
    PUSH(splitter->scratch, splitter->piece_sites, (PieceSite){site, piece});
}

static FrameId frame_of(const Profile *profile, SiteId site) {
    return profile->has_inlines ? FRAME_ROOT : profile->sites.at[site].key.frame;
}

/*
 * Puts each site in the piece of its own line, and in that of each line that inlined it. The source
 * `own`, unless it is empty, is on the stack for all of the function, whatever file a line is in.
 */
static void place_sites(Splitter *splitter, FunctionId f, Ids sites, StringId own) {
    const Profile *source = splitter->functions->profile;
    const InlinedFrame *frames = source->origin->frame_tree->frames.at;
    const bool has_home = own != STRING_EMPTY && sites.count > 0 && !splitter->profile->is_of_lines;
    const PieceId home = has_home ? find_piece(splitter, f, own, 0) : NONE;
    FOR_EACH_ID (s, sites) {
        const SiteKey key = source->sites.at[s].key;
        const uint32_t first = splitter->piece_sites.count;
        PieceId piece = splitter->of_site[s] = find_piece(splitter, f, key.file, key.line);
        add_to_piece(splitter, s, piece, first);
        for (FrameId id = frame_of(source, s); id != FRAME_ROOT; id = frames[id].parent) {
            piece = find_piece(splitter, f, frames[id].call_file, frames[id].call_line);
            add_to_piece(splitter, s, piece, first);
        }
        piece = home != NONE ? home : piece;
        add_to_piece(splitter, s, piece, first);
        splitter->of_function[f] =
            s == sites.at[0] || piece == splitter->of_function[f] ? piece : NONE;
    }
}

/* Finds the components of the graph in which functions lead to pieces, and pieces to callees. */
static uint32_t *find_components(const Splitter *splitter) {
    const Profile *source = splitter->functions->profile;
    const uint32_t first_piece = source->functions.count;
    Arena *scratch = arena_child(splitter->scratch);
    ARRAY(uint32_t) from = {0};
    ARRAY(uint32_t) to = {0};
    FOR_EACH (PieceSite, piece_site, splitter->piece_sites) {
        const SiteKey site = source->sites.at[piece_site->site].key;
        PUSH(scratch, from, site.function);
        PUSH(scratch, to, first_piece + piece_site->piece);
        if (site_target(site) != NONE) {
            PUSH(scratch, from, first_piece + piece_site->piece);
            PUSH(scratch, to, site_target(site));
        }
    }
    uint32_t *of = tarjan(splitter->scratch, first_piece + splitter->profile->functions.count,
                          from.at, to.at, from.count)
                       .of;
    arena_release(scratch);
    return of;
}

static void add_self_costs(const Splitter *splitter, uint32_t event) {
    const Profile *source = splitter->functions->profile;
    const Costs *costs = &splitter->functions->costs[event];
    Cost *self = splitter->profile->events.at[costs->event].columns[COLUMN_SELF];
    for (SiteId s = 0; s < source->sites.count; s++)
        if (site_target(source->sites.at[s].key) == NONE)
            cost_add(splitter->scratch->errors, &self[splitter->of_site[s]],
                     site_figure(splitter->functions, s, event).cost);
}

/* Marks the pieces that have estimates. The marks go in contexts, where graph_new() finds them. */
static void mark_estimates(const Splitter *splitter) {
    const Profile *source = splitter->functions->profile;
    for (SiteId s = 0; s < source->sites.count; s++) {
        const Site *site = &source->sites.at[s];
        if (site_accuracy(source, site) == ACCURACY_EXACT)
            continue;
        const ContextId context =
            profile_context(splitter->profile, (Context){.function = splitter->of_site[s]});
        splitter->profile->contexts.at[context].estimated |=
            site_target(site->key) != NONE ? ESTIMATED_CALLS : ESTIMATED_SELF;
    }
}

/* Adds a function's cumulative cost to a piece's sums, once. Sites must come by function. */
static void add_function(const Splitter *splitter, PieceSums *sums, PieceId piece, FunctionId f,
                         uint32_t event) {
    const Costs *costs = &splitter->functions->costs[event];
    if (sums->latest_plus_one == f + 1)
        return;
    sums->latest_plus_one = f + 1;
    cost_raise_bound(&sums->functions.cost, costs->cumulative[f]);
    accuracy_lower(&sums->functions.accuracy, costs->accuracy[f]);
    if (splitter->of_function[f] == piece && costs->accuracy[f] == ACCURACY_EXACT)
        sums->within = cost_max(sums->within, costs->cumulative[f]);
}

static void add_site(const Splitter *splitter, PieceSums *all, PieceSite piece_site,
                     uint32_t event) {
    const Profile *source = splitter->functions->profile;
    const Site *site = &source->sites.at[piece_site.site];
    const FunctionId callee = site_target(site->key);
    const PieceId piece = piece_site.piece;
    const Figure figure = site_figure(splitter->functions, piece_site.site, event);
    PieceSums *sums = &all[piece];
    add_function(splitter, sums, piece, site->key.function, event);
    sums->lacks_frames |= splitter->lacks_frames[site->key.function];
    if (callee == NONE || (site->is_one_way && splitter->profile->is_of_lines) ||
        splitter->component[callee] != splitter->component[source->functions.count + piece]) {
        figure_add(splitter->scratch->errors, &sums->certain, figure);
    } else if (splitter->of_function[callee] != piece) {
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

static Costs find_costs(Arena *arena, const Splitter *splitter, const Graph *graph,
                        uint32_t event) {
    const Costs *of_functions = &splitter->functions->costs[event];
    const Costs costs = costs_new(arena, graph, of_functions->event);
    PieceSums *sums = NEW(splitter->scratch, PieceSums, graph->function_count);
    FOR_EACH (PieceSite, piece_site, splitter->piece_sites)
        add_site(splitter, sums, *piece_site, event);
    for (PieceId piece = 0; piece < graph->function_count; piece++) {
        const Figure figure =
            cumulative_of(&sums[piece], costs.negative ? &costs : of_functions, costs.self[piece]);
        costs.cumulative[piece] = figure.cost;
        costs.accuracy[piece] = sums[piece].lacks_frames ? ACCURACY_ESTIMATE : figure.accuracy;
    }
    arena_release(sums);
    return costs;
}

Pieces transform_by_line(Arena *arena, const Analysis *functions, Grouping grouping,
                         LabelStyle style, const Trie *joined) {
    const Profile *source = functions->profile;
    const Builder builder = builder_from(arena, functions);
    Arena *scratch = builder.scratch;
    Splitter splitter = {scratch,
                         functions,
                         joined,
                         builder.result,
                         .of_site = NEW(scratch, PieceId, source->sites.count),
                         .of_function = nones_new(scratch, source->functions.count),
                         .lacks_frames =
                             find_unframed_inlining(scratch, source, grouping == GROUP_BY_LINE)};
    splitter.profile->is_of_lines = grouping == GROUP_BY_LINE;
    const Lists sites = sites_by_function(scratch, source);
    const StringId *own_files = find_host_files(scratch, source);
    FOR_EACH_ID (f, functions->graph->by_label)
        place_sites(&splitter, f, lists_at(sites, f), own_files[f]);
    splitter.component = find_components(&splitter);
    for (uint32_t e = 0; e < functions->event_count; e++) {
        builder_add_bounds(&builder, e);
        add_self_costs(&splitter, e);
    }
    mark_estimates(&splitter);

    Graph *graph = graph_new(arena, splitter.profile, style);
    graph->has_counts = functions->graph->has_counts;
    for (SiteId s = 0; s < source->sites.count; s++)
        cost_add(arena->errors, &graph->calls[splitter.of_site[s]],
                 site_call_count(&source->sites.at[s]));
    Costs *costs = NEW(arena, Costs, functions->event_count);
    for (uint32_t e = 0; e < functions->event_count; e++)
        costs[e] = find_costs(arena, &splitter, graph, e);
    Pieces pieces = {{splitter.profile, graph, costs, functions->event_count},
                     .owners = splitter.owners.at};
    for (FunctionId f = 0; f < source->functions.count; f++)
        pieces.lacks_frames |= splitter.lacks_frames[f];
    arena_release(scratch);
    return pieces;
}
