/*
 * A rebuild moves directories, renames executables and renumbers the compiler's clones, and none
 * of that is a change. So functions are paired in passes, each asking less of them than the one
 * before, among those that are still single. A pass makes a pair only where it has no choice.
 * A closure is named by its line, and may have moved to where another one was. So in a file where
 * any moved, those that look alike are paired in the order of their lines before any name counts.
 * Lines go through the passes twice: first by their places in functions that only moved.
 */
#include "graph/compare.h"

#include "graph/place.h"
#include "graph/spots.h"
#include "graph/stem.h"

typedef enum NameLevel {
    NAME_FULL,
    NAME_STEM,
    NAME_STEM_AND_COSTS, /* functions that agree on these are interchangeable */
    NAME_LINELESS,       /* this and the rest are only for names that hold a line number */
    NAME_LINELESS_AND_LAYOUT,
    NAME_LINELESS_AND_SHAPE,
    NAME_LINELESS_SHAPE_AND_CALLS,
} NameLevel;

typedef enum PathLevel { PATH_FULL, PATH_DISTINCT, PATH_BASE, PATH_IGNORED } PathLevel;

typedef struct Pass {
    NameLevel name;
    PathLevel file, object;
} Pass;

static const Pass PASSES[] = {
    {NAME_LINELESS_AND_LAYOUT, PATH_DISTINCT, PATH_DISTINCT},
    {NAME_LINELESS_AND_SHAPE, PATH_DISTINCT, PATH_DISTINCT},
    {NAME_FULL, PATH_FULL, PATH_FULL},
    {NAME_FULL, PATH_DISTINCT, PATH_DISTINCT},
    {NAME_FULL, PATH_BASE, PATH_BASE},
    {NAME_STEM_AND_COSTS, PATH_BASE, PATH_BASE}, /* a Rust generic's instances have one stem */
    {NAME_STEM, PATH_BASE, PATH_BASE},
    {NAME_FULL, PATH_DISTINCT, PATH_IGNORED},
    {NAME_FULL, PATH_BASE, PATH_IGNORED},
    {NAME_STEM_AND_COSTS, PATH_BASE, PATH_IGNORED},
    {NAME_STEM, PATH_BASE, PATH_IGNORED},
    {NAME_FULL, PATH_IGNORED, PATH_IGNORED},
    {NAME_STEM, PATH_IGNORED, PATH_IGNORED},
    {NAME_LINELESS_SHAPE_AND_CALLS, PATH_DISTINCT, PATH_IGNORED},
    {NAME_LINELESS, PATH_DISTINCT, PATH_IGNORED},
    {NAME_LINELESS, PATH_BASE, PATH_IGNORED},
};

enum { KEY_NAME, KEY_FILE, KEY_OBJECT, KEY_LINE, KEY_COSTS, KEY_LENGTH };

typedef struct Candidate {
    Cost key[KEY_LENGTH];
    uint64_t rank;
    uint32_t side;
    FunctionId function;
} Candidate;

typedef struct Matcher {
    const Analysis *side;
    const Place *distinct[SIDES];
    const Lineless *lineless[SIDES];
    const Cost *lines[SIDES];   /* by row: what stands for its line; null for the number itself */
    FunctionId *partner[SIDES]; /* NONE while single */
    Candidate *candidates;
    Text *scratch;
} Matcher;

/* Stands for all the figures that are shown of a function. */
static Cost costs_key(const Analysis *analysis, FunctionId f) {
    uint64_t hash = hash_mix((uint64_t)analysis->graph->calls[f]);
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        hash = hash_mix(hash + (uint64_t)analysis->costs[e].self[f]);
        hash = hash_mix(hash + (uint64_t)analysis->costs[e].cumulative[f]);
    }
    return (Cost)(hash >> 1);
}

static StringId path_key(Strings *strings, PathLevel level, StringId full, Span distinct) {
    switch (level) {
    case PATH_FULL:
        return full;
    case PATH_DISTINCT:
        return intern(strings, distinct);
    case PATH_BASE:
        return intern(strings, path_tail(distinct, 1));
    default:
        return STRING_EMPTY;
    }
}

static void key_without_lines(Candidate *candidate, NameLevel level, Lineless lineless,
                              const Graph *graph) {
    uint64_t hash = level == NAME_LINELESS              ? 0
                    : level == NAME_LINELESS_AND_LAYOUT ? lineless.layout
                                                        : hash_mix(lineless.shape);
    if (level == NAME_LINELESS_SHAPE_AND_CALLS)
        hash += (uint64_t)graph->calls[candidate->function];
    candidate->key[KEY_NAME] = lineless.stem;
    candidate->key[KEY_COSTS] = (Cost)(hash_mix(hash) >> 1);
    candidate->rank |= (uint64_t)lineless.line << 32;
}

static Candidate candidate(const Matcher *matcher, Pass pass, uint32_t side, FunctionId f) {
    const Analysis *analysis = &matcher->side[side];
    Strings *strings = analysis->profile->strings;
    const FunctionKey key = analysis->profile->functions.at[f].key;
    const Place distinct = matcher->distinct[side][f];
    Candidate result = {.side = side, .rank = analysis->graph->rank[f], .function = f};

    Span name = string_span(strings, key.name);
    if (pass.name == NAME_STEM_AND_COSTS) {
        if (starts_with(name.at, "0x")) /* code with no symbol goes by an address, which moves */
            name.length = 2;
        result.key[KEY_COSTS] = costs_key(analysis, f);
    }
    if (pass.name == NAME_FULL)
        result.key[KEY_NAME] = key.name;
    else if (pass.name < NAME_LINELESS)
        result.key[KEY_NAME] =
            stem_of(strings, name, string_span(strings, key.file), matcher->scratch);
    else
        key_without_lines(&result, pass.name, matcher->lineless[side][f], analysis->graph);

    /* A group has no name. Its finest path stands in, and is never ignored; nor is a line's. */
    const bool is_file =
        (key.name == STRING_EMPTY && key.file != STRING_EMPTY) || analysis->profile->is_of_lines;
    const bool is_object = key.name == STRING_EMPTY && key.file == STRING_EMPTY;
    if (is_file && pass.file == PATH_IGNORED)
        pass.file = PATH_BASE;
    if (is_object && pass.object == PATH_IGNORED)
        pass.object = PATH_BASE;
    result.key[KEY_FILE] = path_key(strings, pass.file, key.file, distinct.file);
    result.key[KEY_OBJECT] = path_key(strings, pass.object, key.object, distinct.object);
    result.key[KEY_LINE] = matcher->lines[side] ? matcher->lines[side][f] : key.line;
    return result;
}

static int compare_keys(const Candidate *a, const Candidate *b) {
    for (int i = 0; i < KEY_LENGTH; i++)
        if (a->key[i] != b->key[i])
            return COMPARE(a->key[i], b->key[i]);
    return 0;
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    const int order = compare_keys(a, b);
    return order                ? order
           : a->side != b->side ? COMPARE(a->side, b->side)
                                : COMPARE(a->rank, b->rank);
}

static bool takes_part(const Matcher *matcher, Pass pass, uint32_t side, FunctionId f) {
    const Lineless *lineless = matcher->lineless[side];
    return matcher->partner[side][f] == NONE &&
           (pass.name < NAME_LINELESS || (lineless && lineless[f].line != 0));
}

/* Whether candidates that have one key, so many on each side, are to be paired in their order. */
static bool can_pair(NameLevel level, const uint32_t size[SIDES]) {
    return level == NAME_STEM_AND_COSTS ||
           (size[BEFORE] == size[AFTER] && (size[AFTER] == 1 || level >= NAME_LINELESS));
}

static void run_pass(const Matcher *matcher, Pass pass) {
    Candidate *all = matcher->candidates;
    uint32_t count = 0;
    for (uint32_t side = BEFORE; side < SIDES; side++)
        for (FunctionId f = 0; f < matcher->side[side].graph->function_count; f++)
            if (takes_part(matcher, pass, side, f))
                all[count++] = candidate(matcher, pass, side, f);
    array_sort(all, count, sizeof *all, compare_candidates);

    for (uint32_t start = 0, end = 0; start < count; start = end) {
        uint32_t size[SIDES] = {0};
        for (; end < count && compare_keys(&all[start], &all[end]) == 0; end++)
            size[all[end].side]++;
        if (!can_pair(pass.name, size))
            continue;
        for (uint32_t i = 0; i < size[BEFORE] && i < size[AFTER]; i++) {
            const FunctionId old = all[start + i].function;
            const FunctionId new = all[start + size[BEFORE] + i].function;
            matcher->partner[BEFORE][old] = new;
            matcher->partner[AFTER][new] = old;
        }
    }
}

static void run_passes(const Matcher *matcher) {
    for (size_t i = 0; i < COUNT_OF(PASSES); i++)
        run_pass(matcher, PASSES[i]);
}

/* Merges the functions that are gone in among the new profile's, by label. */
static void list_pairs(Arena *arena, Comparison *comparison, const Matcher *matcher) {
    const Graph *old = comparison->side[BEFORE].graph;
    const Graph *new = comparison->side[AFTER].graph;
    for (uint32_t o = 0, n = 0; o < old->function_count || n < new->function_count;) {
        const FunctionId was = o < old->function_count ? old->by_label.at[o] : NONE;
        const FunctionId is = n < new->function_count ? new->by_label.at[n] : NONE;
        if (was != NONE && matcher->partner[BEFORE][was] != NONE) {
            o++;
        } else if (is == NONE ||
                   (was != NONE && label_compare(&old->labels[was], &new->labels[is]) < 0)) {
            PUSH(arena, comparison->pairs, (Pair){{was, NONE}});
            o++;
        } else {
            PUSH(arena, comparison->pairs, (Pair){{matcher->partner[AFTER][is], is}});
            n++;
        }
    }
}

/* The closures of two files with one base name are namesakes, whatever their lines. */
static const Place *find_distinct(Arena *arena, const Profile *profile, const Lineless *lineless) {
    StringId *names = lineless ? NEW(arena, StringId, profile->functions.count) : NULL;
    for (FunctionId f = 0; names && f < profile->functions.count; f++)
        names[f] = lineless[f].line ? lineless[f].stem : profile->functions.at[f].key.name;
    return places_shorten(arena, profile, names);
}

Comparison compare(Arena *arena, Analysis old, Analysis new) {
    Comparison comparison = {.side = {old, new}};
    Arena *scratch = arena_child(arena);
    Text text = text_new(scratch);
    Matcher matcher = {.side = comparison.side, .scratch = &text};
    matcher.candidates =
        NEW(scratch, Candidate, (size_t)old.graph->function_count + new.graph->function_count);
    for (uint32_t side = BEFORE; side < SIDES; side++) {
        const Profile *profile = comparison.side[side].profile;
        matcher.lineless[side] = stems_without_lines(scratch, profile);
        matcher.distinct[side] = find_distinct(scratch, profile, matcher.lineless[side]);
        matcher.partner[side] = NEW(scratch, FunctionId, profile->functions.count);
        for (FunctionId f = 0; f < profile->functions.count; f++)
            matcher.partner[side][f] = NONE;
    }
    if (new.profile->is_of_lines) {
        Matcher moved = matcher;
        for (uint32_t side = BEFORE; side < SIDES; side++)
            moved.lines[side] = spots_shapes(scratch, &comparison.side[side]);
        run_passes(&moved);
    }
    run_passes(&matcher);
    list_pairs(arena, &comparison, &matcher);
    arena_release(scratch);
    return comparison;
}

static void set_side(Change *change, uint32_t side, Cost value, Accuracy accuracy) {
    change->value[side] = value;
    change->accuracy = accuracy_worse(change->accuracy, accuracy);
}

static void subtract(const Comparison *comparison, Change *change) {
    change->difference = cost_difference(comparison->side[AFTER].profile->arena->errors,
                                         change->value[AFTER], change->value[BEFORE]);
}

Changes comparison_changes(const Comparison *comparison, Pair pair, uint32_t event) {
    Changes changes = {0};
    for (uint32_t side = BEFORE; side < SIDES; side++) {
        const FunctionId f = pair.function[side];
        const Graph *graph = comparison->side[side].graph;
        const Costs *costs = &comparison->side[side].costs[event];
        if (f == NONE)
            continue;
        set_side(&changes.self, side, costs->self[f], graph_accuracy(graph, f, ESTIMATED_SELF));
        set_side(&changes.cumulative, side, costs->cumulative[f], costs->accuracy[f]);
        set_side(&changes.calls, side, graph->calls[f], graph_accuracy(graph, f, ESTIMATED_CALLS));
    }
    subtract(comparison, &changes.self);
    subtract(comparison, &changes.cumulative);
    subtract(comparison, &changes.calls);
    return changes;
}

Change comparison_total(const Comparison *comparison, uint32_t event) {
    Change total = {0};
    for (uint32_t side = BEFORE; side < SIDES; side++) {
        const Costs *costs = &comparison->side[side].costs[event];
        set_side(&total, side, costs->total, costs->total_accuracy);
    }
    subtract(comparison, &total);
    return total;
}

const Label *comparison_label(const Comparison *comparison, Pair pair) {
    const uint32_t side = pair.function[AFTER] == NONE ? BEFORE : AFTER;
    return &comparison->side[side].graph->labels[pair.function[side]];
}
