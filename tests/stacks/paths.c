#include "stacks/paths.h"
#include "profile/number.h"
#include "support.h"

#include <inttypes.h>

/* s is called from a (30) and from b (10), and spends half of its cost in t. */
static const char DIAMOND[] = "events: A\nfn=main\ncfn=a\ncalls=1\n1 30\ncfn=b\ncalls=1\n1 12\n"
                              "fn=a\ncfn=s\ncalls=1\n1 30\nfn=b\n1 2\ncfn=s\ncalls=1\n1 10\n"
                              "fn=s\n1 20\ncfn=t\ncalls=2\n1 20\nfn=t\n1 20\n";

static const PathOptions DOWN = {.direction = CALLEES};

static const char *paths_of(const char *text, PathOptions options, Pruning pruning) {
    const Analysis analysis = analyse(profile_of(text));
    pruning.keep_roots = true;
    const Paths paths =
        paths_prune(arena, analysis.graph->rank, find_paths(&analysis, options), pruning);
    Text result = text_new(arena);
    for (const Path *path = paths.at; path < paths.at + paths.count; path++)
        text_format(&result, "%s%u%s=%s%" PRId64, path > paths.at ? " " : "", path->depth,
                    analysis.graph->labels[path->function].name, number_mark(path->accuracy),
                    path->cost);
    return text_string(&result);
}

TEST(only_what_is_shared_is_an_estimate) {
    ck_assert_str_eq(paths_of(DIAMOND, DOWN, (Pruning){0}),
                     "0main=42 1a=30 2s=30 3t=~15 1b=12 2s=10 3t=~5");
    ck_assert_str_eq(
        paths_of(DIAMOND, (PathOptions){.direction = CALLERS, .least = 3}, (Pruning){0}),
        "0s=20 1a=~15 2main=~15 1b=~5 2main=~5 0t=20 1s=20 2a=~15 3main=~15 2b=~5 3main=~5");
}

TEST(limits_keep_the_heaviest) {
    const char *expected = "0main=42 1a=30 2s=30 3t=~15 1b=12";
    ck_assert_str_eq(paths_of(DIAMOND, DOWN, (Pruning){.limit = 5}), expected);
    ck_assert_str_eq(
        paths_of(DIAMOND, (PathOptions){.direction = CALLEES, .least = 12}, (Pruning){0}),
        expected);
}

TEST(matches_and_hidden_functions) {
    const bool only_s[5] = {[3] = true};
    ck_assert_str_eq(
        paths_of(DIAMOND, (PathOptions){.direction = CALLEES, .matches = only_s}, (Pruning){0}),
        "0s=40 1t=20");
    ck_assert_str_eq(
        paths_of(DIAMOND, (PathOptions){.direction = CALLERS, .matches = only_s}, (Pruning){0}),
        "0s=40 1a=30 2main=30 1b=10 2main=10");
    ck_assert_str_eq(paths_of(DIAMOND, DOWN, (Pruning){.hidden = only_s}),
                     "0main=42 1a=30 2t=~15 1b=12 2t=~5");
}

TEST(unattributed_cost_is_in_the_tree_and_not_in_the_stacks) {
    const char *text = "events: A\nfn=main\n1 1\ncfn=a\ncalls=1\n1 90\nfn=a\n1 9\nfn=thread\n1 1\n";
    ck_assert_str_eq(paths_of(text, DOWN, (Pruning){0}), "0main=91 1a=90 0thread=1");
    ck_assert_str_eq(paths_of(text,
                              (PathOptions){.direction = CALLEES, .least = 5, .conserve = true},
                              (Pruning){0}),
                     "0main=~10 1a=~9 0thread=1");
}

/*
 * This is main -> a -> b -> a -> b, with 10 in each, as cProfile records it: a call's cost counts
 * only its outermost invocations.
 */
TEST(a_cycle_whose_calls_leave_out_nested_ones_gets_no_root) {
    const char *text =
        "events: A\nfn=main\ncfn=a\ncalls=1\n1 40\nfn=a\n1 20\ncfn=b\ncalls=2\n1 30\n"
        "fn=b\n1 20\ncfn=a\ncalls=1\n1 20\n";
    const char *paths =
        paths_of(text, (PathOptions){.direction = CALLEES, .fold_cycles = true}, (Pruning){0});
    ck_assert_msg(starts_with(paths, "0main=40 1a=40 2b=~") && !strstr(paths, " 0"), "%s", paths);
}

/* Each profile here has a root that is not simply the sum of its outermost contexts. */
TEST(a_match_has_the_cost_that_the_table_gives_it) {
    const bool second[3] = {[1] = true};
    const bool third[3] = {[2] = true};
    const char *falsely_nested = "creator: callgrind\nevents: A\nfn=main\ncfn=f'2\ncalls=1\n1 100\n"
                                 "fn=f'2\n1 10\ncfn=g\ncalls=1\n1 90\nfn=g\n1 90\ntotals: 100\n";
    ck_assert_str_eq(paths_of(falsely_nested,
                              (PathOptions){.direction = CALLEES, .matches = second}, (Pruning){0}),
                     "0f=100 1g=90");
    const char *all_of_its_cycle =
        "events: A\nfn=main\n1 1\ncfn=a\ncalls=1\n1 100\nfn=a\n1 80\ncfn=b\ncalls=1\n1 160\n"
        "fn=b\n1 20\ncfn=a\ncalls=1\n1 140\n";
    ck_assert_str_eq(paths_of(all_of_its_cycle,
                              (PathOptions){.direction = CALLERS, .matches = third},
                              (Pruning){.limit = 1}),
                     "0b=*100");
}

TEST(a_tree_shares_out_net_costs_among_the_positive_ones) {
    const char *text =
        "events: A\nfn=main\ncfn=a\ncalls=1\n1 6\ncfn=b\ncalls=1\n1 -2\nfn=a\n1 6\nfn=b\n1 -2\n";
    ck_assert_str_eq(paths_of(text, DOWN, (Pruning){0}), "0main=4 1a=~4");
}

/* b is in a cycle, so its cost lies between its own 20 and the 30 that main calls. */
TEST(a_negative_match_takes_nothing_from_the_others) {
    const Analysis analysis =
        analyse(profile_of("events: A\nfn=freed\n1 -10\nfn=main\ncfn=a\ncalls=1\n1 30\n"
                           "fn=a\n1 10\ncfn=b\ncalls=2\n1 40\nfn=b\n1 20\ncfn=a\ncalls=1\n1 20\n"));
    const bool freed_and_b[5] = {[0] = true, [3] = true};
    const Paths paths =
        find_paths(&analysis, (PathOptions){.direction = CALLERS, .matches = freed_and_b});
    ck_assert_uint_gt(paths.count, 0);
    ck_assert_uint_eq(paths.at[0].function, function_named(analysis.profile, "b"));
    ck_assert_int_ge(paths.at[0].cost, 20);
    ck_assert_int_le(paths.at[0].cost, 30);
}

TEST(true_stacks_are_exact_past_what_a_double_holds) {
    const char *text =
        "events: A\nfn=main\n1 1\ncfn=a\ncalls=1\n1 4611686018427387905\n"
        "fn=a\n1 2\ncfn=b\ncalls=1\n1 4611686018427387903\nfn=b\n1 4611686018427387903\n";
    const bool only_b[3] = {[2] = true};
    ck_assert_str_eq(paths_of(text, DOWN, (Pruning){0}),
                     "0main=4611686018427387906 1a=4611686018427387905 2b=4611686018427387903");
    ck_assert_str_eq(
        paths_of(text, (PathOptions){.direction = CALLERS, .matches = only_b}, (Pruning){0}),
        "0b=4611686018427387903 1a=4611686018427387903 2main=4611686018427387903");
}

/* Two functions with no self cost call each other. Their names set the order of the edges. */
TEST(the_last_of_a_cost_leaves_a_loop) {
    for (int kind = 0; kind < 8; kind++) {
        const char a = kind & 1 ? 'a' : 'y';
        const char b = kind & 1 ? 'b' : 'z';
        Text text = text_new(arena);
        text_format(&text,
                    "events: A\nfn=main\ncfn=%c\ncalls=1\n1 7\nfn=%c\ncfn=%c\ncalls=1\n1 7\n"
                    "cfn=leaf\ncalls=2\n1 7\nfn=%c\ncfn=%c\ncalls=1\n1 7\nfn=leaf\n1 7\n",
                    a, a, b, b, a);
        const Analysis analysis = analyse(profile_of(text_string(&text)));
        const Paths paths =
            find_paths(&analysis, (PathOptions){.direction = kind & 2 ? CALLERS : CALLEES,
                                                .fold_cycles = kind & 4});
        Cost arrived = 0;
        for (const Path *path = paths.at; path < paths.at + paths.count; path++)
            if (path->function == function_named(analysis.profile, kind & 2 ? "main" : "leaf"))
                arrived += path->cost;
        ck_assert_int_eq(arrived, 7);
        ck_assert_uint_eq(paths.cut, 0);
    }
}

static Paths paths_in(Text *text, PathOptions options) {
    const Analysis analysis = analyse(profile_of(text_string(text)));
    return find_paths(&analysis, options);
}

TEST(exponentially_many_paths_end_at_the_limit) {
    enum { LEVELS = 60 };
    Text text = text_new(arena);
    text_add(&text, "events: A\n");
    for (int level = 0; level < LEVELS; level++)
        for (int side = 0; side < 2; side++)
            text_format(
                &text,
                "fn=%c%d\ncfn=a%d\ncalls=1\n1 %" PRId64 "\ncfn=b%d\ncalls=1\n1 %" PRId64 "\n",
                "ab"[side], level, level + 1, INT64_C(1) << 60, level + 1, INT64_C(1) << 60);
    text_format(&text, "fn=a%d\n1 %" PRId64 "\nfn=b%d\n1 %" PRId64 "\n", LEVELS, INT64_C(1) << 61,
                LEVELS, INT64_C(1) << 61);
    const Paths paths = paths_in(&text, DOWN);
    ck_assert_uint_eq(paths.cut, CUT_BY_COUNT);
    ck_assert_uint_eq(paths.count, 2 + 4 + MOST_ESTIMATED_PATHS); /* two levels are exact */
    /*
     * The first 15 levels fit whole, with 2 + 4 + ... + 2^15 paths. The cheapest are on the 16th.
     */
    Cost least = INT64_MAX;
    for (uint32_t i = 0; i < paths.count; i++)
        least = cost_min(least, paths.at[i].cost);
    ck_assert_int_eq(least, INT64_C(1) << 46);
}

TEST(deep_recursion_ends_at_the_limit_unless_it_is_folded) {
    enum { DEPTH = 5000 };
    Text text = text_new(arena);
    text_add(&text, "creator: xdebug 3\nevents: A\nfn=a\n1 1\n");
    for (int below = 1; below < DEPTH; below++)
        text_format(&text, "fn=%c\n1 1\ncfn=%c\ncalls=1\n1 %d\n", "ab"[below % 2], "ba"[below % 2],
                    below);
    text_add(&text, "summary: 0\n");
    const Paths paths = paths_in(&text, DOWN);
    ck_assert_uint_eq(paths.cut, CUT_BY_DEPTH);
    ck_assert_uint_eq(paths.count, MOST_DEPTH);
    ck_assert_int_eq(paths.at[MOST_DEPTH - 1].rest, DEPTH - MOST_DEPTH + 1);
    ck_assert_str_eq(paths_of(text_string(&text),
                              (PathOptions){.direction = CALLEES, .fold_cycles = true},
                              (Pruning){0}),
                     "0b=5000 1a=2500");
}

SUITE(paths, a_match_has_the_cost_that_the_table_gives_it,
      a_tree_shares_out_net_costs_among_the_positive_ones,
      a_negative_match_takes_nothing_from_the_others, only_what_is_shared_is_an_estimate,
      limits_keep_the_heaviest, matches_and_hidden_functions,
      unattributed_cost_is_in_the_tree_and_not_in_the_stacks,
      a_cycle_whose_calls_leave_out_nested_ones_gets_no_root,
      true_stacks_are_exact_past_what_a_double_holds, the_last_of_a_cost_leaves_a_loop,
      exponentially_many_paths_end_at_the_limit,
      deep_recursion_ends_at_the_limit_unless_it_is_folded)
