/*
 * Checks paths, filters and groups against the real stacks of random programs. In every layout, a
 * figure with no mark has to be the truth. With whole stacks in the file, no figure has a mark.
 */
#include "graph/calls.h"
#include "program.h"
#include "support.h"

#include <inttypes.h>

enum { ROUNDS = 60 };

typedef ARRAY(Invocation) Stacks;

typedef struct Trial {
    uint64_t round;
    Layout layout;
    const char *what;
    bool is_exact; /* whether the layout holds the whole stacks */
    Stacks truth;
    const Profile *profile;
    Patterns filters[FILTER_KINDS];
    bool groups_follow;
} Trial;

#define HOLDS(trial, condition)                                                                    \
    REQUIRE(condition, "round %d, layout %d, %s: %s", (int)(trial)->round, (trial)->layout,        \
            (trial)->what, #condition)

static Trial trial_of(uint64_t round, Layout layout) {
    const Run run = run_program(round, layout, 10 + (uint32_t)round % 8 * 10);
    return (Trial){round,
                   layout,
                   "whole",
                   layout <= ALL_CALLERS,
                   {run.invocations.at, run.invocations.count, 0},
                   profile_of(run.text),
                   .groups_follow = false};
}

static void for_all_runs(void (*check)(Trial)) {
    for (uint64_t round = 0; round < ROUNDS; round++)
        for (Layout layout = 0; layout < LAYOUTS; layout++) {
            Arena *outer = arena;
            arena = arena_child(outer);
            check(trial_of(round, layout));
            arena_release(arena);
            arena = outer;
        }
    ck_assert_str_eq(text_string(&warnings), "");
}

/* Returns the digits of the one or two functions that a round's pattern matches. */
static const char *chosen_in(uint64_t round) {
    return (const char *[]){"1", "2", "3", "4", "15", "26", "34"}[round % 7];
}

static char digit_of(const Profile *profile, FunctionId f) {
    return profile_string(profile, profile->functions.at[f].key.name)[1];
}

/* What the views should make of a stack */

static void collapse(char *stack, bool all_recursion) {
    size_t length = 0;
    for (const char *frame = stack; *frame; frame++) {
        const char *earlier = memchr(stack, *frame, length);
        if (earlier && (all_recursion || stack[length - 1] == *frame))
            length = (size_t)(all_recursion ? earlier - stack : (ptrdiff_t)length - 1);
        stack[length++] = *frame;
    }
    stack[length] = '\0';
}

static void turn_over(char *stack) {
    for (char *end = stack + strlen(stack); end - stack > 1; stack++) {
        const char frame = *--end;
        *end = *stack;
        *stack = frame;
    }
}

static Stacks as_shown(Stacks all, PathOptions options, const char *digits) {
    Stacks shown = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        for (const char *digit = digits ? digits : "0"; *digit; digit++) {
            Invocation seen = all.at[i];
            char *at = options.direction == CALLERS && digits ? strpbrk(seen.stack, digits)
                                                              : strchr(seen.stack, *digit);
            if (digits && (!at || *at != *digit))
                continue;
            if (digits && options.direction == CALLERS)
                at[1] = '\0';
            else if (digits)
                memmove(seen.stack, at, strlen(at) + 1);
            if (options.direction == CALLERS)
                turn_over(seen.stack);
            collapse(seen.stack, options.fold_cycles);
            PUSH(arena, shown, seen);
        }
    }
    return shown;
}

/* Paths */

static Cost cost_under(Stacks stacks, const char *path, bool only_there) {
    Cost sum = 0;
    for (uint32_t i = 0; i < stacks.count; i++)
        if (strncmp(stacks.at[i].stack, path, strlen(path) + only_there) == 0)
            sum += stacks.at[i].self;
    return sum;
}

static void check_paths_with(const Trial *trial, PathOptions options, const char *digits) {
    const Analysis analysis = analyse(trial->profile);
    const Stacks truth = as_shown(trial->truth, options, digits);
    bool *matches = NEW(arena, bool, analysis.graph->function_count);
    for (FunctionId f = 0; digits && f < analysis.graph->function_count; f++)
        matches[f] = strchr(digits, digit_of(trial->profile, f));
    options.matches = digits ? matches : NULL;
    options.least = trial->is_exact ? 0 : analysis.costs->total / 200;
    options.conserve = true;

    const Paths paths = find_paths(&analysis, options);
    char text[MOST_DEPTH + 1];
    Cost sum = 0;
    for (const Path *path = paths.at; path < paths.at + paths.count; path++) {
        text[path->depth] = digit_of(trial->profile, path->function);
        text[path->depth + 1] = '\0';
        const Cost cost = cost_under(truth, text, false);
        HOLDS(trial, path->accuracy != ACCURACY_EXACT || path->cost == cost);
        HOLDS(trial, path->accuracy != ACCURACY_UPPER_BOUND || path->cost >= cost);
        HOLDS(trial, !trial->is_exact || (path->accuracy == ACCURACY_EXACT &&
                                          path->rest_accuracy == ACCURACY_EXACT &&
                                          path->rest == cost_under(truth, text, true)));
        HOLDS(trial, path->rest >= 0);
        HOLDS(trial, !options.fold_cycles || strchr(text, text[path->depth]) == &text[path->depth]);
        HOLDS(trial, digits || options.direction == CALLERS || text[0] == '0');
        sum += path->rest;
    }
    HOLDS(trial, digits || sum == analysis.costs->total);
    HOLDS(trial, !digits || strcmp(trial->what, "whole") != 0 || sum > 0 ||
                     cost_under(truth, "", false) == 0);
    HOLDS(trial, !trial->is_exact || sum == cost_under(truth, "", false));
}

/* Three bits of `view` choose the direction, the folding, and whether there is a match. */
static void check_view(const Trial *trial, uint64_t view) {
    check_paths_with(
        trial, (PathOptions){.direction = view & 1 ? CALLERS : CALLEES, .fold_cycles = view & 2},
        view & 4 ? chosen_in(trial->round / 2) : NULL);
}

static void check_paths(Trial trial) {
    for (uint64_t view = 0; view < 8; view++)
        check_view(&trial, view);
}

/* The views take turns, out of step with the size of the program. */
static void check_next_view(Trial trial) {
    check_view(&trial, trial.round + trial.round / 8);
}

TEST(paths_are_true_or_marked) {
    for_all_runs(check_paths);
}

/* Tables */

typedef struct Row {
    Cost self, cumulative;
    Cost from[FUNCTIONS]; /* by the caller of its outermost activation */
} Row;

static Row true_row(Stacks stacks, char digit) {
    Row row = {0};
    for (uint32_t i = 0; i < stacks.count; i++) {
        const Invocation *one = &stacks.at[i];
        const char *at = strchr(one->stack, digit);
        row.self += one->stack[strlen(one->stack) - 1] == digit ? one->self : 0;
        row.cumulative += at ? one->self : 0;
        if (at && at > one->stack)
            row.from[at[-1] - '0'] += one->self;
    }
    return row;
}

static bool fits(Cost figure, Accuracy accuracy, Cost truth) {
    return figure >= 0 && (accuracy == ACCURACY_ESTIMATE || figure == truth ||
                           (accuracy == ACCURACY_UPPER_BOUND && figure > truth));
}

static void check_table(Trial trial) {
    const Analysis analysis = analyse(trial.profile);
    const Costs *costs = analysis.costs;
    /* Where nothing recursed, no name has a depth, so the profile seems to record no depths. */
    const bool is_exact =
        trial.is_exact &&
        (trial.layout == XDEBUG || analysis.graph->cycle_count == 0 || costs->knows_outermost[0]);
    HOLDS(&trial, fits(costs->total, costs->total_accuracy, cost_under(trial.truth, "", false)));
    HOLDS(&trial, !trial.is_exact || costs->total_accuracy == ACCURACY_EXACT);
    for (FunctionId f = 0; f < analysis.graph->function_count; f++) {
        const Row row = true_row(trial.truth, digit_of(trial.profile, f));
        const Accuracy self = graph_accuracy(analysis.graph, f, ESTIMATED_SELF);
        HOLDS(&trial, fits(costs->self[f], self, row.self));
        HOLDS(&trial, fits(costs->cumulative[f], costs->accuracy[f], row.cumulative));
        HOLDS(&trial,
              costs->self[f] <= costs->cumulative[f] && costs->cumulative[f] <= costs->total);
        HOLDS(&trial,
              !is_exact || (costs->accuracy[f] == ACCURACY_EXACT && !analysis.graph->estimated[f]));
        HOLDS(&trial, digit_of(trial.profile, f) != '0' || costs->cumulative[f] == costs->total);
    }
    const CallCost *calls = call_index_new(arena, &analysis).costs[0];
    for (CallId c = 0; c < trial.profile->calls.count; c++) {
        const Call *call = &trial.profile->calls.at[c];
        const Row row = true_row(trial.truth, digit_of(trial.profile, call->callee));
        HOLDS(&trial, fits(calls[c].cost, calls[c].accuracy,
                           row.from[digit_of(trial.profile, call->caller) - '0']));
        HOLDS(&trial, !is_exact || calls[c].accuracy == ACCURACY_EXACT);
    }
}

TEST(callers_add_up_to_the_cumulative_cost) {
    for_all_runs(check_table);
}

/* Filters and groups */

/* Adds a filter to the trial, and applies it to the true stacks. */
static Trial plus_filter(Trial trial, FilterKind kind, const char *digits) {
    Stacks left = {0};
    for (uint32_t i = 0; i < trial.truth.count; i++) {
        Invocation one = trial.truth.at[i];
        const bool has_match = strpbrk(one.stack, digits);
        for (char *at; kind == FILTER_SKIP && (at = strpbrk(one.stack, digits));)
            memmove(at, at + 1, strlen(at));
        if (kind == FILTER_SKIP || has_match == (kind == FILTER_FOCUS))
            PUSH(arena, left, one);
    }
    Text text = text_new(arena);
    text_format(&text, "[%s]", digits);
    PUSH(arena, trial.filters[kind], pattern_new(arena, FILTER_OPTIONS[kind], text_string(&text)));
    text = text_new(arena);
    text_format(&text, "%s %s=[%s]", trial.what, FILTER_OPTIONS[kind], digits);
    trial.what = text_string(&text);
    trial.truth = left;
    return trial;
}

static Trial with_filter(Trial trial, FilterKind kind, const char *digits) {
    trial = plus_filter(trial, kind, digits);
    trial.profile = filtered_by(trial.profile, trial.filters, trial.groups_follow);
    return trial;
}

static Cost figure_of(const Profile *profile, const char *name, bool cumulative) {
    const FunctionId f = function_named(profile, name);
    const Costs *costs = analyse(profile).costs;
    return f == NONE ? 0 : cumulative ? costs->cumulative[f] : costs->self[f];
}

static void check_filters(Trial whole) {
    const char *digits = chosen_in(whole.round);
    const Profile *parts[FILTER_KINDS];
    for (FilterKind kind = 0; kind <= FILTER_SKIP; kind++) {
        const Trial part = with_filter(trial_of(whole.round, whole.layout), kind, digits);
        parts[kind] = part.profile;
        check_table(part);
        check_next_view(part);
        const Trial first = plus_filter(trial_of(whole.round, whole.layout),
                                        kind == FILTER_SKIP ? FILTER_IGNORE : FILTER_FOCUS, digits);
        const Trial twice = with_filter(first, kind == FILTER_FOCUS ? FILTER_IGNORE : FILTER_SKIP,
                                        chosen_in(whole.round / 7));
        check_table(twice);
        check_paths_with(&twice, (PathOptions){.direction = CALLEES}, NULL);
    }
    for (char name[] = "f0"; name[1] < '0' + FUNCTIONS; name[1]++) {
        HOLDS(&whole, figure_of(parts[FILTER_FOCUS], name, false) +
                              figure_of(parts[FILTER_IGNORE], name, false) ==
                          figure_of(whole.profile, name, false));
        HOLDS(&whole,
              figure_of(parts[FILTER_SKIP], name, true) ==
                      (strchr(digits, name[1]) ? 0 : figure_of(whole.profile, name, true)) ||
                  !whole.is_exact);
    }
    HOLDS(&whole, analyse(parts[FILTER_SKIP]).costs->total == analyse(whole.profile).costs->total);

    const char name[] = {'f', digits[0], '\0'};
    const FunctionId match = function_named(whole.profile, name);
    const Cost focused = analyse(parts[FILTER_FOCUS]).costs->total;
    if (digits[1] == '\0' && match != NONE) {
        HOLDS(&whole, figure_of(parts[FILTER_FOCUS], name, true) == focused);
        HOLDS(&whole, focused == figure_of(whole.profile, name, true) ||
                          analyse(whole.profile).costs->accuracy[match] != ACCURACY_EXACT);
    }
}

TEST(filters_are_true_or_marked) {
    for_all_runs(check_filters);
}

static Trial renamed(Trial trial) {
    Renaming renaming = {0};
    PUSH(arena, renaming.names, substitution_new(arena, "", "s/[246]/2/"));
    trial.profile = transform_rename(arena, trial.profile, all_events(trial.profile), &renaming);
    trial.what = trial.profile->origin->filters.ids.count ? "renamed last" : "renamed";
    for (uint32_t i = 0; i < trial.truth.count; i++)
        for (char *at; (at = strpbrk(trial.truth.at[i].stack, "46"));)
            *at = '2';
    return trial;
}

/* Groups are made after the filters, and functions are renamed before the filters. */
static void check_renaming(Trial whole) {
    const FilterKind kind = whole.round % (FILTER_SKIP + 1);
    const Trial merged = renamed(whole);
    check_table(merged);
    check_next_view(merged);
    HOLDS(&whole, figure_of(merged.profile, "f2", true) <=
                      figure_of(whole.profile, "f2", true) + figure_of(whole.profile, "f4", true) +
                          figure_of(whole.profile, "f6", true));
    check_table(with_filter(merged, kind, chosen_in(whole.round)));
    Trial grouped = trial_of(whole.round, whole.layout);
    grouped.groups_follow = true;
    check_table(renamed(with_filter(grouped, kind, chosen_in(whole.round))));
}

TEST(merged_functions_are_true_or_marked) {
    for_all_runs(check_renaming);
}

static void check_invocations(Trial trial) {
    Profile *profile = profile_extend(arena, trial.profile);
    trial.profile = profile;
    const EventId event = invocations_define(profile);
    HOLDS(&trial, event != NONE || !trial.is_exact);
    if (event == NONE)
        return;
    /* The checks read the first event, so the costs of this event are copied there. */
    memcpy(profile->events.at[0].columns, profile->events.at[event].columns,
           sizeof(Cost *[COLUMN_COUNT]));
    trial.what = "calls";
    /* Callgrind does not record that a root runs again. */
    for (uint32_t i = 0; i < trial.truth.count; i++)
        trial.truth.at[i].self = trial.layout == XDEBUG || i == 0 || trial.truth.at[i].stack[1];
    check_table(trial);
    check_next_view(trial);
    check_table(with_filter(trial, trial.round % (FILTER_SKIP + 1), chosen_in(trial.round)));
}

TEST(each_invocation_is_counted_once) {
    for_all_runs(check_invocations);
}

/* Comparisons */

static Cost check_side(const Trial *trial, Stacks truth, const char *path, Figure figure) {
    HOLDS(trial,
          figure.accuracy != ACCURACY_EXACT || figure.cost == cost_under(truth, path, false));
    HOLDS(trial, figure.accuracy == ACCURACY_EXACT || !trial->is_exact);
    return strlen(path) == 1 ? figure.cost : 0;
}

/* The least cost is set high, so that many paths fall below it on only one side. */
static void check_joint_paths(Trial old) {
    const Trial new = trial_of(old.round + ROUNDS, old.layout);
    const Analysis sides[SIDES] = {analyse(old.profile), analyse(new.profile)};
    const Network networks[SIDES] = {paths_network(arena, &sides[BEFORE], true),
                                     paths_network(arena, &sides[AFTER], true)};
    const Lineup lineup = lineup_new(arena, sides, SIDES, NULL);
    const PathOptions options = {.direction = old.round & 1 ? CALLERS : CALLEES,
                                 .fold_cycles = old.round & 2,
                                 .least = sides[BEFORE].costs->total / 20,
                                 .conserve = true};
    const Stacks truth[SIDES] = {as_shown(old.truth, options, NULL),
                                 as_shown(new.truth, options, NULL)};
    const JointPaths joint = paths_join(arena, &lineup, 0, networks, options);
    const Paths all = paths_prune(arena, NULL, joint.paths, (Pruning){0});
    char text[MOST_DEPTH + 1];
    Cost roots[SIDES] = {0};
    for (const Path *path = all.at; path < all.at + all.count; path++) {
        text[path->depth] = lineup.labels[path->function].name[1];
        text[path->depth + 1] = '\0';
        for (uint32_t side = BEFORE; side < SIDES; side++)
            roots[side] +=
                check_side(&old, truth[side], text,
                           (Figure){joint.costs[path->id * SIDES + side], path->accuracy});
    }
    for (int side = BEFORE; side < SIDES; side++)
        HOLDS(&old, roots[side] == sides[side].costs->total);
}

TEST(compared_paths_are_true_on_both_sides_or_marked) {
    for_all_runs(check_joint_paths);
}

static const char *changes_of(const Lineup *lineup, const Network *networks, PathOptions options) {
    const JointPaths joint = paths_join(arena, lineup, 0, networks, options);
    const Paths changed = paths_that_changed(arena, &joint, (Pruning){.least = options.least});
    Text text = text_new(arena);
    FOR_EACH (Path, path, changed)
        text_format(&text, "%u %u %lld %lld, ", path->depth, path->function,
                    (long long)joint.costs[(size_t)path->id * SIDES], (long long)path->cost);
    return text_string(&text);
}

/* A longer run of the same program has many stacks that cost what they did, and some that do not.
 */
TEST(unfolding_only_the_excess_finds_every_path_that_changed) {
    uint32_t with_changes = 0;
    for (uint64_t round = 0; round < 400; round++) {
        const Layout layout = round & 8 ? XDEBUG : ALL_CALLERS;
        const Analysis sides[SIDES] = {analyse(profile_of(run_program(round, layout, 40).text)),
                                       analyse(profile_of(run_program(round, layout, 44).text))};
        const Network networks[SIDES] = {paths_network(arena, &sides[BEFORE], false),
                                         paths_network(arena, &sides[AFTER], false)};
        const Lineup lineup = lineup_new(arena, sides, SIDES, NULL);
        bool *matches = NEW(arena, bool, lineup.count);
        matches[lineup.count / 2] = true;
        PathOptions options = {.direction = round & 1 ? CALLERS : CALLEES,
                               .fold_cycles = round & 2,
                               .least = sides[BEFORE].costs->total / 200,
                               .matches = round & 4 ? matches : NULL};
        const char *expected = changes_of(&lineup, networks, options);
        options.changed = matches;
        ck_assert_str_eq(changes_of(&lineup, networks, options), expected);
        with_changes += *expected != '\0';
    }
    ck_assert_uint_gt(with_changes, 100);
}

SUITE(truth, unfolding_only_the_excess_finds_every_path_that_changed,
      each_invocation_is_counted_once, compared_paths_are_true_on_both_sides_or_marked,
      paths_are_true_or_marked, callers_add_up_to_the_cumulative_cost, filters_are_true_or_marked,
      merged_functions_are_true_or_marked)
