#include "stacks/paths.h"

#include "stacks/filtered.h"

typedef ARRAY(Portion) Portions;

/* Finding the paths */

/*
 * Lists the vertices whose entry in `costs` is positive, or whose ESTIMATED_ bit `figure` is set.
 */
static Portions list_ends(Arena *arena, const Network *network, const Cost *costs,
                          unsigned figure) {
    Portions ends = {0};
    for (VertexId v = 0; v < network->vertices.count; v++) {
        const Accuracy accuracy = estimate_if(network->vertices.at[v].estimated & figure);
        if (costs[v] > 0 || accuracy == ACCURACY_ESTIMATE)
            PUSH(arena, ends, (Portion){v, accuracy, costs[v]});
    }
    return ends;
}

/*
 * Lists the outermost activations of each match. Where their depths or costs are in doubt, they
 * share the match's cumulative cost.
 */
static Portions list_matches(Arena *arena, const Network *network, const Analysis *analysis,
                             const bool *matches) {
    const Costs *costs = analysis->costs;
    Dealer *dealers = NEW(arena, Dealer, analysis->graph->function_count);
    bool *is_in_doubt = NEW(arena, bool, analysis->graph->function_count);
    const Cost *entering = network_entering(arena, network, network->loads);
    Portions starts = {0};
    for (VertexId v = 0; v < network->vertices.count; v++) {
        const Vertex *vertex = &network->vertices.at[v];
        const FunctionId f = vertex->function;
        if (!matches[f] || vertex->depth == DEPTH_NESTED)
            continue;
        PUSH(arena, starts, (Portion){v, ACCURACY_EXACT, entering[v]});
        dealers[f].amount = cost_max(costs->cumulative[f], 0);
        dealers[f].whole += (double)entering[v];
        is_in_doubt[f] |= vertex->depth == DEPTH_UNKNOWN || vertex->estimated & ESTIMATED_SIZE ||
                          costs->accuracy[f] != ACCURACY_EXACT || costs->negative;
    }
    for (uint32_t i = 0; i < starts.count; i++) {
        Portion *start = &starts.at[i];
        const FunctionId f = network->vertices.at[start->vertex].function;
        if (is_in_doubt[f])
            *start = (Portion){start->vertex, ACCURACY_ESTIMATE,
                               dealer_next(&dealers[f], (double)start->cost)};
    }
    return starts;
}

/* Gives a root the accuracy of its function's cumulative cost, if the root has all of that cost. */
static void mark_matches(Paths paths, const Analysis *analysis, PathOptions options) {
    const Costs *costs = analysis->costs;
    uint32_t match_count = 0;
    for (FunctionId f = 0; f < analysis->graph->function_count; f++)
        match_count += options.matches[f];
    /* Upwards, one match may lie under another, and then its root has only a part of its cost. */
    if (options.direction == CALLERS && match_count > 1)
        return;
    for (uint32_t i = 0; i < paths.count; i++) {
        Path *path = &paths.at[i];
        if (path->parent == NONE && path->cost == costs->cumulative[path->function])
            path->accuracy = costs->accuracy[path->function];
    }
}

Network paths_network(Arena *arena, const Analysis *analysis, bool conserve) {
    return network_build(arena, analysis, (Conserving){conserve, .drop_negatives = true});
}

Paths paths_find(Arena *arena, const Analysis *analysis, Network network, PathOptions options) {
    Arena *scratch = arena_child(arena);
    if (options.direction == CALLERS && options.matches)
        network = network_focus(scratch, analysis, &network, options.matches, KEEP_ABOVE).network;

    const Portions starts =
        options.direction == CALLERS
            ? list_ends(scratch, &network, network.loads->self, ESTIMATED_SELF)
        : options.matches ? list_matches(scratch, &network, analysis, options.matches)
                          : list_ends(scratch, &network, network.loads->start, ESTIMATED_START);
    const Paths all = unfold(scratch, &network, analysis->graph, starts.at, starts.count, &options);
    const Paths paths = paths_prune(arena, analysis->graph->rank, all,
                                    (Pruning){.least = options.guide.paths ? 0 : options.least,
                                              .keep_roots = options.conserve});
    if (options.matches)
        mark_matches(paths, analysis, options);
    arena_release(scratch);
    return paths;
}

void paths_require_positive(const Analysis *analysis, uint32_t event) {
    const Costs *costs = &analysis->costs[event];
    const Profile *profile = analysis->profile;
    bool negative = costs->negative;
    for (ArcId a = 0; a < profile->arcs.count; a++)
        negative |= profile->events.at[costs->event].columns[COLUMN_ARC][a] < 0;
    for (ContextId c = 0; c < profile->contexts.count; c++)
        negative |= profile->events.at[costs->event].columns[COLUMN_CONTEXT][c] < 0;
    if (negative)
        error_usage(profile->arena->errors,
                    "event %s has negative costs, which a list of stacks cannot express",
                    analysis_event_name(analysis, event));
}

const char *paths_limits_met(Arena *arena, Paths paths) {
    static const struct {
        unsigned bit;
        const char *phrase;
    } LIMITS[] = {
        {CUT_BY_DEPTH, "deeper than the limit of 1,000 frames"},
        {CUT_BY_COUNT, "past the limit of 100,000 estimated ones"},
        {CUT_BY_STEPS, "not reached within the limit of 20 million steps"},
    };
    _Static_assert(MOST_DEPTH == 1000 && MOST_ESTIMATED_PATHS == 100000 && MOST_STEPS == 20000000,
                   "the phrases give the limits");
    Text text = text_new(arena);
    for (size_t i = 0; i < COUNT_OF(LIMITS); i++)
        if (paths.cut & LIMITS[i].bit)
            text_add_item(&text, ", or ", LIMITS[i].phrase);
    return text_string(&text);
}

void paths_remark_limits(Arena *arena, Paths paths) {
    const char *limits = paths_limits_met(arena, paths);
    if (*limits)
        error_remark(arena->errors,
                     formatted(arena, "paths %s are charged to their nearest ancestors", limits));
}

/* Pruning the paths */

/* Returns the paths that stay, and adds the reasons for any loss to `cut`. */
static Ranking choose_paths(Arena *arena, Paths paths, Pruning pruning, unsigned *cut) {
    Ranking chosen = {0};
    for (uint32_t i = 0; i < paths.count; i++) {
        const Path *path = &paths.at[i];
        if (path->cost == 0 || (pruning.hidden && pruning.hidden[path->function]))
            continue;
        if (path->cost >= pruning.least || (pruning.keep_roots && path->parent == NONE))
            /*
             * A path's position is its rank, so that a parent sorts before a child of equal cost.
             */
            PUSH(arena, chosen, (Ranked){path->cost, i, i});
        else
            *cut |= CUT_BY_COST;
    }
    if (pruning.limit > 0 && chosen.count > pruning.limit) {
        ranking_sort(chosen);
        chosen.count = pruning.limit;
        *cut |= CUT_BY_LIMIT;
    }
    return chosen;
}

/* Lists the chosen paths by their nearest chosen ancestor. List paths.count has the roots. */
static Lists list_children(Arena *arena, Paths paths, Ranking chosen) {
    bool *is_chosen = NEW(arena, bool, paths.count);
    uint32_t *ids = NEW(arena, uint32_t, chosen.count);
    for (uint32_t i = 0; i < chosen.count; i++)
        is_chosen[ids[i] = chosen.at[i].id] = true;
    uint32_t *above = NEW(arena, uint32_t, paths.count);
    for (uint32_t i = 0; i < paths.count; i++) {
        const uint32_t parent = paths.at[i].parent;
        above[i] = parent == NONE ? paths.count : is_chosen[parent] ? parent : above[parent];
    }
    return lists_new(arena, paths.count + 1, above, (Ids){ids, chosen.count});
}

Paths paths_prune(Arena *arena, const uint32_t *rank, Paths paths, Pruning pruning) {
    typedef struct Pending {
        uint32_t old, new_parent;
    } Pending;
    Arena *scratch = arena_child(arena);
    Paths result = {.cut = paths.cut};
    const Ranking chosen = choose_paths(scratch, paths, pruning, &result.cut);
    const Lists children = list_children(scratch, paths, chosen);
    result.at = NEW(arena, Path, chosen.count);

    ARRAY(Pending) stack = {0};
    Ranking below = {0};
    for (uint32_t old = paths.count, new = NONE;; new = result.count++) {
        const Ids ids = lists_at(children, old);
        FOR_EACH_ID (id, ids) {
            const FunctionId f = paths.at[id].function;
            PUSH(scratch, below,
                 (Ranked){pruning.by_rank ? 0 : paths.at[id].cost, rank ? rank[f] : f, id});
        }
        ranking_sort(below);
        while (below.count > 0)
            PUSH(scratch, stack, (Pending){below.at[--below.count].id, new});
        if (stack.count == 0)
            break;
        const Pending next = stack.at[--stack.count];
        Path *path = &result.at[result.count];
        *path = paths.at[old = next.old];
        path->parent = next.new_parent;
        path->depth = path->parent == NONE ? 0 : result.at[path->parent].depth + 1;
        path->rest = path->cost;
        if (path->parent != NONE)
            result.at[path->parent].rest -= path->cost;
    }
    arena_release(scratch);
    return result;
}
