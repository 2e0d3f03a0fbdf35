/*
 * A path that is cut on one side would seem to be new on the other. So each side is unfolded twice:
 * to learn which paths matter, and then to follow all of those, whatever they cost there.
 */
#include "stacks/path_changes.h"

typedef struct Side {
    const Analysis *analysis;
    PathOptions options;
    uint32_t *pair_of; /* by function */
    Paths paths;
} Side;

static Side side_new(Arena *arena, const Comparison *comparison, int which, PathOptions options) {
    const Analysis *analysis = &comparison->side[which];
    Side side = {analysis, options,
                 .pair_of = NEW(arena, uint32_t, analysis->graph->function_count)};
    bool *matches = NEW(arena, bool, analysis->graph->function_count);
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        const FunctionId f = comparison->pairs.at[i].function[which];
        if (f == NONE)
            continue;
        side.pair_of[f] = i;
        matches[f] = options.matches && options.matches[i];
    }
    side.options.matches = options.matches ? matches : NULL;
    return side;
}

static void find_wanted(Arena *arena, Side *side, Trie *wanted) {
    side->paths = paths_find(arena, side->analysis, 0, side->options);
    Path *all = side->paths.at;
    for (Path *path = all; path < all + side->paths.count; path++)
        path->id = trie_add(arena, wanted,
                            (TrieNode){path->parent == NONE ? NONE : all[path->parent].id,
                                       side->pair_of[path->function]});
}

static void find_the_rest(Arena *arena, Side *side, const Trie *wanted) {
    if (side->paths.count == wanted->nodes.count)
        return;
    arena_release(side->paths.at);
    side->options.guide = (Guide){wanted, side->pair_of};
    if (!side->options.fold_cycles) /* in which case other paths can lead back to these */
        side->options.least = INT64_MAX;
    side->paths = paths_find(arena, side->analysis, 0, side->options);
}

/*
 * A path that a side lacks costs nothing there; for certain, unless its parent's rest is in doubt.
 * But if the work was cut off, it may just not have been reached.
 */
static void add_side(Arena *scratch, const Contrast *contrast, const Comparison *comparison,
                     int which, Paths own, bool *is_unknown) {
    const Path **found = NEW(scratch, const Path *, contrast->paths.count);
    for (const Path *path = own.at; path < own.at + own.count; path++)
        if (path->id != NONE)
            found[path->id] = path;
    bool *is_rest_in_doubt = NEW(scratch, bool, contrast->paths.count);
    for (uint32_t i = 0; i < contrast->paths.count; i++) {
        Path *path = &contrast->paths.at[i];
        const bool is_possible = !found[i] && path->parent != NONE &&
                                 comparison->pairs.at[path->function].function[which] != NONE;
        const bool is_in_doubt = is_possible && is_rest_in_doubt[path->parent];
        is_unknown[i] |= (is_possible && own.cut & CUT_BY_STEPS) ||
                         (path->parent != NONE && is_unknown[path->parent]);
        is_rest_in_doubt[i] = found[i] ? found[i]->is_rest_estimate : is_in_doubt;
        path->is_rest_estimate |= is_rest_in_doubt[i];
        path->accuracy = accuracy_worse(path->accuracy,
                                        found[i] ? found[i]->accuracy : estimate_if(is_in_doubt));
        contrast->costs[i].value[which] = found[i] ? found[i]->cost : 0;
    }
}

Contrast contrast_find(Arena *arena, const Comparison *comparison, PathOptions options) {
    Arena *scratch = arena_child(arena);
    Trie wanted = {.index = index_new(scratch)};
    Side sides[SIDES];
    for (int which = BEFORE; which < SIDES; which++) {
        sides[which] = side_new(scratch, comparison, which, options);
        find_wanted(scratch, &sides[which], &wanted);
    }
    const uint32_t count = wanted.nodes.count;
    Contrast contrast = {
        {NEW(arena, Path, count), count, sides[BEFORE].paths.cut | sides[AFTER].paths.cut},
        NEW(arena, Change, count)};
    Path *paths = contrast.paths.at;
    for (uint32_t i = 0; i < count; i++) {
        const TrieNode node = wanted.nodes.at[i];
        paths[i] = (Path){.function = node.key,
                          .parent = node.parent,
                          .depth = node.parent == NONE ? 0 : paths[node.parent].depth + 1,
                          .id = i};
    }
    bool *is_unknown = NEW(scratch, bool, count);
    for (int which = BEFORE; which < SIDES; which++) {
        find_the_rest(scratch, &sides[which], &wanted);
        add_side(scratch, &contrast, comparison, which, sides[which].paths, is_unknown);
        contrast.paths.cut |= sides[which].paths.cut & CUT_BY_STEPS;
    }
    for (uint32_t i = 0; i < count; i++) {
        Change *change = &contrast.costs[i];
        if (is_unknown[i])
            *change = (Change){0};
        change->difference = change->value[AFTER] - change->value[BEFORE];
        change->accuracy = paths[i].accuracy;
        paths[i].cost = cost_sum(arena->errors, change->value[BEFORE], change->value[AFTER]);
    }
    arena_release(scratch);
    return contrast;
}

/* An estimate is rounded at each frame, and which way depends on the order of the labels. */
static bool has_changed(const Path *path, Change change) {
    return cost_size(change.difference) >
           (change.accuracy == ACCURACY_ESTIMATE ? (Cost)path->depth + 1 : 0);
}

Paths contrast_changes(Arena *arena, const Contrast *contrast, Pruning pruning) {
    Arena *scratch = arena_child(arena);
    Paths weighed = contrast->paths;
    weighed.at = NEW(scratch, Path, weighed.count);
    Cost *shown_below =
        NEW(scratch, Cost, weighed.count); /* the change in the children that stay */
    for (uint32_t i = weighed.count; i-- > 0;) {
        const Change change = contrast->costs[i];
        Path *path = &weighed.at[i];
        const Cost below = path->cost;
        *path = contrast->paths.at[i];
        path->cost = 0;
        if (below == 0 && !has_changed(path, change))
            continue;
        if (below == 0 && cost_size(change.difference) < pruning.least) {
            weighed.cut |= CUT_BY_COST;
            continue;
        }
        path->cost = cost_sum(arena->errors, below, cost_size(change.difference - shown_below[i]));
        if (path->parent != NONE) {
            weighed.at[path->parent].cost += path->cost;
            shown_below[path->parent] += change.difference;
        }
    }
    const Paths changes = paths_prune(arena, NULL, weighed, pruning);
    arena_release(scratch);
    return changes;
}
