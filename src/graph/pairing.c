/*
 * A rebuild moves directories, renames executables and renumbers the compiler's clones, and none of
 * that is a change. So the functions of two profiles are paired in passes. Each pass asks less of
 * the unpaired functions than the one before, and makes a pair only where it has no choice.
 *
 * A closure is named by its line and a lambda by its ordinal, so after an edit one may have the
 * name that another had. In a file where any such name changed, closures and lambdas are paired by
 * their traits and their order, before any name counts. Code without symbols is paired by its
 * traits too, if its address moved.
 */
#include "graph/lineup.h"

typedef enum NameLevel { NAME_FULL, NAME_STEM, NAME_UNNUMBERED, NAME_LAST_PART } NameLevel;
typedef enum PathLevel { PATH_FULL, PATH_DISTINCT, PATH_BASE, PATH_IGNORED } PathLevel;

/* These bits say which traits two functions must share, besides their names and paths. */
enum {
    SAME_LAYOUT = 1 << 0,
    SAME_CALLERS = 1 << 1,
    SAME_CALLEES = 1 << 2,
    SAME_LENGTH = 1 << 3,
    SAME_CALLS = 1 << 4,
    SAME_COSTS = 1 << 5, /* all the figures that are shown */
    SAME_SHAPE = SAME_CALLERS | SAME_CALLEES | SAME_LENGTH,
};

/* Pairing says what a pass does with a group of functions that it cannot tell apart. */
typedef enum Pairing {
    PAIR_ALONE,    /* pair them if each side has just one */
    PAIR_IN_ORDER, /* pair them in order if each side has equally many */
    PAIR_ANY,      /* pair as many as possible, since they are interchangeable */
    PAIR_BARE,     /* as PAIR_ALONE, if one has the bare name that g++ gives inlined code */
    PAIR_NEAREST,  /* pair as many as possible, in order, by the nearest cost */
} Pairing;

typedef struct Pass {
    unsigned kinds; /* the Numbering bits of the names that take part */
    NameLevel name;
    PathLevel file, object;
    unsigned same;
    Pairing pairing;
} Pass;

enum {
    CLOSURES = NUMBERED_BY_LINE | NUMBERED_IN_TURN,
    LAMBDAS = NUMBERED_IN_TURN,
    ADDRESSES = NUMBERED_BY_ADDRESS,
    ALL = NUMBERED_NOT | CLOSURES | ADDRESSES,
};

/* clang-format off */
static const Pass PASSES[] = {
    {LAMBDAS,   NAME_UNNUMBERED, PATH_DISTINCT, PATH_DISTINCT, SAME_SHAPE | SAME_COSTS, PAIR_ANY},
    {CLOSURES,  NAME_UNNUMBERED, PATH_DISTINCT, PATH_DISTINCT, SAME_LAYOUT,             PAIR_IN_ORDER},
    {CLOSURES,  NAME_UNNUMBERED, PATH_DISTINCT, PATH_IGNORED,  SAME_LAYOUT,             PAIR_IN_ORDER},
    {CLOSURES,  NAME_UNNUMBERED, PATH_DISTINCT, PATH_IGNORED,  SAME_SHAPE | SAME_COSTS, PAIR_IN_ORDER},
    {CLOSURES,  NAME_UNNUMBERED, PATH_DISTINCT, PATH_IGNORED,  SAME_SHAPE,              PAIR_IN_ORDER},
    {LAMBDAS,   NAME_UNNUMBERED, PATH_DISTINCT, PATH_IGNORED,  SAME_SHAPE | SAME_COSTS, PAIR_ANY},
    {LAMBDAS,   NAME_UNNUMBERED, PATH_DISTINCT, PATH_IGNORED,  SAME_SHAPE | SAME_CALLS, PAIR_IN_ORDER},
    {LAMBDAS,   NAME_UNNUMBERED, PATH_DISTINCT, PATH_IGNORED,  0,                       PAIR_NEAREST},
    {ADDRESSES, NAME_FULL,       PATH_BASE,     PATH_BASE,     SAME_SHAPE,              PAIR_ALONE},
    {ADDRESSES, NAME_UNNUMBERED, PATH_BASE,     PATH_BASE,     SAME_SHAPE | SAME_COSTS, PAIR_ANY},

    {ALL,       NAME_FULL,       PATH_FULL,     PATH_FULL,     0,                       PAIR_ALONE},
    {ALL,       NAME_FULL,       PATH_DISTINCT, PATH_DISTINCT, 0,                       PAIR_ALONE},
    {ALL,       NAME_FULL,       PATH_BASE,     PATH_BASE,     0,                       PAIR_ALONE},
    /* The instances of a Rust generic have one stem. */
    {ALL,       NAME_STEM,       PATH_BASE,     PATH_BASE,     SAME_COSTS,              PAIR_ANY},
    {ALL,       NAME_STEM,       PATH_BASE,     PATH_BASE,     0,                       PAIR_ALONE},
    {ADDRESSES, NAME_UNNUMBERED, PATH_BASE,     PATH_BASE,     SAME_COSTS,              PAIR_ANY},
    {ADDRESSES, NAME_UNNUMBERED, PATH_BASE,     PATH_BASE,     SAME_SHAPE,              PAIR_IN_ORDER},
    {ADDRESSES, NAME_UNNUMBERED, PATH_BASE,     PATH_BASE,     SAME_CALLEES,            PAIR_ALONE},
    {ADDRESSES, NAME_UNNUMBERED, PATH_BASE,     PATH_BASE,     SAME_CALLERS,            PAIR_ALONE},

    {ALL,       NAME_FULL,       PATH_DISTINCT, PATH_IGNORED,  0,                       PAIR_ALONE},
    {ALL,       NAME_FULL,       PATH_BASE,     PATH_IGNORED,  0,                       PAIR_ALONE},
    {ALL,       NAME_STEM,       PATH_BASE,     PATH_IGNORED,  SAME_COSTS,              PAIR_ANY},
    {ADDRESSES, NAME_UNNUMBERED, PATH_BASE,     PATH_IGNORED,  SAME_COSTS,              PAIR_ANY},
    {ALL,       NAME_STEM,       PATH_BASE,     PATH_IGNORED,  0,                       PAIR_ALONE},
    {ALL,       NAME_FULL,       PATH_IGNORED,  PATH_IGNORED,  0,                       PAIR_ALONE},
    {ALL,       NAME_STEM,       PATH_IGNORED,  PATH_IGNORED,  0,                       PAIR_ALONE},
    {CLOSURES,  NAME_UNNUMBERED, PATH_DISTINCT, PATH_IGNORED,  SAME_SHAPE | SAME_CALLS, PAIR_IN_ORDER},
    {CLOSURES,  NAME_UNNUMBERED, PATH_DISTINCT, PATH_IGNORED,  0,                       PAIR_IN_ORDER},
    {CLOSURES,  NAME_UNNUMBERED, PATH_BASE,     PATH_IGNORED,  0,                       PAIR_IN_ORDER},
    {ALL,       NAME_LAST_PART,  PATH_BASE,     PATH_IGNORED,  0,                       PAIR_BARE},
};
/* clang-format on */

enum { KEY_NAME, KEY_FILE, KEY_OBJECT, KEY_TRAITS, KEY_LENGTH };

typedef struct Candidate {
    Cost key[KEY_LENGTH];
    uint64_t position; /* the number in the function's name, if the pass leaves that out */
    const Label *label;
    uint32_t side;
    FunctionId function;
} Candidate;

typedef struct Matcher {
    const Analysis *side;
    const Place *distinct[SIDES];
    const Stem *stems[SIDES];
    FunctionId *partner[SIDES];        /* by function; NONE until it is paired */
    ARRAY(FunctionId) unpaired[SIDES]; /* those that the passes have to deal with */
    Candidate *candidates;
    Text *scratch;
} Matcher;

/* Making the candidates of a pass */

/* Returns a hash of all the figures that are shown for a function. */
static uint64_t hash_costs(const Analysis *analysis, FunctionId f) {
    uint64_t hash = hash_mix((uint64_t)analysis->graph->calls[f]);
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        hash = hash_mix(hash + (uint64_t)analysis->costs[e].self[f]);
        hash = hash_mix(hash + (uint64_t)analysis->costs[e].cumulative[f]);
    }
    return hash;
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

/* Returns a hash of the traits that `same` names. parts[] is in the order of the SAME_ bits. */
static Cost traits_key(const Analysis *analysis, const Stem *stem, FunctionId f, unsigned same) {
    const uint64_t parts[] = {stem->layout,
                              stem->callers,
                              stem->callees,
                              stem->length,
                              (uint64_t)analysis->graph->calls[f],
                              same & SAME_COSTS ? hash_costs(analysis, f) : 0};
    uint64_t hash = 0;
    for (size_t bit = 0; bit < COUNT_OF(parts); bit++)
        hash = same >> bit & 1 ? hash_mix(hash + parts[bit]) : hash;
    return (Cost)(hash >> 1);
}

static StringId last_part_of(const Matcher *matcher, StringId name) {
    Strings *strings = matcher->side->profile->strings;
    matcher->scratch->length = 0;
    symbol_last_part(string_span(strings, name), matcher->scratch);
    return intern(strings, text_span(matcher->scratch));
}

static Candidate candidate(const Matcher *matcher, Pass pass, uint32_t side, FunctionId f) {
    const Analysis *analysis = &matcher->side[side];
    Strings *strings = analysis->profile->strings;
    const FunctionKey key = analysis->profile->functions.at[f].key;
    const Place distinct = matcher->distinct[side][f];
    const Stem *stem = &matcher->stems[side][f];
    const StringId names[] = {key.name, stem->name, stem->unnumbered,
                              pass.name == NAME_LAST_PART ? last_part_of(matcher, stem->name)
                                                          : STRING_EMPTY};
    Candidate result = {.key = {[KEY_NAME] = names[pass.name],
                                [KEY_TRAITS] = traits_key(analysis, stem, f, pass.same)},
                        .position = pass.name == NAME_UNNUMBERED ? stem->position : 0,
                        .label = &analysis->graph->labels[f],
                        .side = side,
                        .function = f};

    /* A file or an object has no name but its path, so that is kept. */
    const bool is_file = key.name == STRING_EMPTY && key.file != STRING_EMPTY;
    const bool is_object = key.name == STRING_EMPTY && key.file == STRING_EMPTY;
    if (is_file && pass.file == PATH_IGNORED)
        pass.file = PATH_BASE;
    if (is_object && pass.object == PATH_IGNORED)
        pass.object = PATH_BASE;
    result.key[KEY_FILE] = path_key(strings, pass.file, key.file, distinct.file);
    result.key[KEY_OBJECT] = path_key(strings, pass.object, key.object, distinct.object);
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
    int order = compare_keys(a, b);
    order = order ? order : COMPARE(a->side, b->side);
    order = order ? order : COMPARE(a->position, b->position);
    return order ? order : label_compare(a->label, b->label);
}

/* Running the passes */

/*
 * Returns whether a function is a candidate in a pass. Two addresses that both lack callers, or
 * both lack callees, are not alike for that.
 */
static bool takes_part(const Matcher *matcher, Pass pass, uint32_t side, FunctionId f) {
    const Stem *stem = &matcher->stems[side][f];
    if (matcher->partner[side][f] != NONE || !(stem->numbering & pass.kinds))
        return false;
    return pass.kinds != ADDRESSES || pass.same & SAME_COSTS ||
           (pass.same & SAME_CALLERS && stem->callers != 0) ||
           (pass.same & SAME_CALLEES && stem->callees != 0);
}

static void make_pair(const Matcher *matcher, const Candidate *a, const Candidate *b) {
    matcher->partner[a->side][a->function] = b->function;
    matcher->partner[b->side][b->function] = a->function;
}

/* Returns the ratio of the higher cumulative cost of two candidates to the lower. */
static double cost_ratio(const Matcher *matcher, const Candidate *a, const Candidate *b) {
    const double x = 1 + (double)cost_size(matcher->side[a->side].costs->cumulative[a->function]);
    const double y = 1 + (double)cost_size(matcher->side[b->side].costs->cumulative[b->function]);
    return x > y ? x / y : y / x;
}

/*
 * Pairs each of the `count` candidates in `fewer`, in order, with the one in `others` that is
 * nearest in cost and leaves enough for the rest. `others` has `spare` more than `fewer`.
 */
static void pair_nearest(const Matcher *matcher, const Candidate *fewer, uint32_t count,
                         const Candidate *others, uint32_t spare) {
    /* This limit keeps the time from growing with the square of the number of candidates. */
    enum { MOST_TRIED = 64 };
    for (; count > 0; count--, fewer++, others++) {
        uint32_t best = 0;
        for (uint32_t i = 1; i <= spare && i < MOST_TRIED; i++)
            if (cost_ratio(matcher, fewer, &others[i]) < cost_ratio(matcher, fewer, &others[best]))
                best = i;
        others += best;
        spare -= best;
        make_pair(matcher, fewer, others);
    }
}

static bool is_bare(const Matcher *matcher, const Candidate *candidate) {
    const Function *function =
        &matcher->side[candidate->side].profile->functions.at[candidate->function];
    return function->is_inlined && function->key.name == candidate->key[KEY_NAME];
}

/* Pairs a group of candidates that have equal keys. Those of the old profile come first. */
static void pair_group(const Matcher *matcher, Pairing pairing, const Candidate *group,
                       const uint32_t size[SIDES]) {
    const Candidate *const first[SIDES] = {group, group + size[BEFORE]};
    const int fewer = size[AFTER] < size[BEFORE] ? AFTER : BEFORE;
    const uint32_t spare = size[!fewer] - size[fewer];
    if (pairing == PAIR_BARE && !is_bare(matcher, group) &&
        !is_bare(matcher, &group[size[BEFORE] + size[AFTER] - 1]))
        return;
    if (pairing == PAIR_NEAREST)
        pair_nearest(matcher, first[fewer], size[fewer], first[!fewer], spare);
    else if (pairing == PAIR_ANY || (spare == 0 && (pairing == PAIR_IN_ORDER || size[fewer] == 1)))
        for (uint32_t i = 0; i < size[fewer]; i++)
            make_pair(matcher, &first[BEFORE][i], &first[AFTER][i]);
}

static void run_pass(const Matcher *matcher, Pass pass) {
    Candidate *all = matcher->candidates;
    uint32_t count = 0;
    for (uint32_t side = BEFORE; side < SIDES; side++)
        FOR_EACH_ID (f, matcher->unpaired[side])
            if (takes_part(matcher, pass, side, f))
                all[count++] = candidate(matcher, pass, side, f);
    array_sort(all, count, sizeof *all, compare_candidates);

    for (uint32_t start = 0, end = 0; start < count; start = end) {
        uint32_t size[SIDES] = {0};
        for (; end < count && compare_keys(&all[start], &all[end]) == 0; end++)
            size[all[end].side]++;
        pair_group(matcher, pass.pairing, &all[start], size);
    }
}

/* Shortens the paths. Closures count as namesakes here even if their numbers differ. */
static const Place *find_distinct_places(Arena *arena, const Profile *profile, const Stem *stems) {
    StringId *names = NEW(arena, StringId, profile->functions.count);
    for (FunctionId f = 0; f < profile->functions.count; f++)
        names[f] =
            stems[f].numbering & CLOSURES ? stems[f].unnumbered : profile->functions.at[f].key.name;
    return places_shorten(arena, profile, names);
}

/* Most functions have a plain name and one key on both sides, and would be paired by that. */
static void pair_unmoved(Arena *arena, Matcher *matcher) {
    const Profile *old = matcher->side[BEFORE].profile;
    const Profile *new = matcher->side[AFTER].profile;
    for (FunctionId f = 0; f < old->functions.count; f++) {
        const FunctionId same = matcher->stems[BEFORE][f].numbering == NUMBERED_NOT
                                    ? profile_find_function(new, old->functions.at[f].key)
                                    : NONE;
        matcher->partner[BEFORE][f] = same;
        if (same != NONE)
            matcher->partner[AFTER][same] = f;
    }
    for (uint32_t side = BEFORE; side < SIDES; side++)
        for (FunctionId f = 0; f < matcher->side[side].graph->function_count; f++)
            if (matcher->partner[side][f] == NONE)
                PUSH(arena, matcher->unpaired[side], f);
}

const FunctionId *pair_functions(Arena *arena, const Analysis sides[SIDES], StemMemory *memory) {
    Arena *scratch = arena_child(arena);
    Text text = text_new(scratch);
    Matcher matcher = {.side = sides, .scratch = &text};
    memory = memory ? memory : stem_memory_new(scratch);
    for (uint32_t side = BEFORE; side < SIDES; side++) {
        matcher.stems[side] = stems_find(scratch, sides[side].profile, memory);
        matcher.partner[side] = nones_new(arena, sides[side].profile->functions.count);
    }
    pair_unmoved(scratch, &matcher);
    if (matcher.unpaired[BEFORE].count > 0 && matcher.unpaired[AFTER].count > 0) {
        matcher.candidates =
            NEW(scratch, Candidate,
                (size_t)matcher.unpaired[BEFORE].count + matcher.unpaired[AFTER].count);
        for (uint32_t side = BEFORE; side < SIDES; side++)
            matcher.distinct[side] =
                find_distinct_places(scratch, sides[side].profile, matcher.stems[side]);
        for (size_t i = 0; i < COUNT_OF(PASSES); i++)
            run_pass(&matcher, PASSES[i]);
    }
    arena_release(scratch);
    return matcher.partner[BEFORE];
}
