#include "graph/expand.h"
#include "support.h"

#include <inttypes.h>

/* s is called from a (30) and from b (10), and spends half of its cost in t. */
static const char DIAMOND[] = "events: A\nfn=main\ncfn=a\ncalls=1\n1 30\ncfn=b\ncalls=1\n1 12\n"
                              "fn=a\ncfn=s\ncalls=1\n1 30\nfn=b\n1 2\ncfn=s\ncalls=1\n1 10\n"
                              "fn=s\n1 20\ncfn=t\ncalls=2\n1 20\nfn=t\n1 20\n";

static const char *stacks_of(const char *text, ExpandOptions options) {
    const Analysis analysis = analyse(profile_of(text));
    const Expansion expansion = expand(arena, analysis.graph, analysis.costs, options);
    Text result = text_new(arena);
    for (uint32_t i = 0; i < expansion.stacks.count; i = expansion_next(&expansion, i)) {
        const Stack *stack = &expansion.stacks.at[i];
        text_format(&result, "%s%u%s=%s%" PRId64, i ? " " : "", stack->depth,
                    analysis.graph->labels[stack->node].name, stack->estimate ? "~" : "",
                    stack->cost);
    }
    return text_string(&result);
}

TEST(costs_below_a_shared_function_are_estimates) {
    ck_assert_str_eq(stacks_of(DIAMOND, (ExpandOptions){.most_stacks = 99}),
                     "0main=42 1a=30 2s=30 3t=~15 1b=12 2s=10 3t=~5");
}

TEST(limits_keep_the_heaviest) {
    const char *expected = "0main=42 1a=30 2s=30 3t=~15 1b=12";
    ck_assert_str_eq(stacks_of(DIAMOND, (ExpandOptions){.most_stacks = 5}), expected);
    ck_assert_str_eq(stacks_of(DIAMOND, (ExpandOptions){.most_stacks = 99, .least = 12}), expected);
    ck_assert_str_eq(stacks_of(DIAMOND, (ExpandOptions){.most_stacks = 99, .most_depth = 2}),
                     "0main=42 1a=30 1b=12");
}

TEST(roots_and_hidden_functions) {
    const bool only_s[5] = {[3] = true};
    ck_assert_str_eq(stacks_of(DIAMOND, (ExpandOptions){.most_stacks = 99, .roots = only_s}),
                     "0s=40 1t=20");
    ck_assert_str_eq(stacks_of(DIAMOND, (ExpandOptions){.most_stacks = 99, .hidden = only_s}),
                     "0main=42 1a=30 2t=~15 1b=12 2t=~5");
}

TEST(a_root_in_a_cycle_is_not_counted_again_under_that_cycle) {
    const char *text =
        "events: A\nfn=main\ncfn=a\ncalls=1\n1 100\nfn=a\n1 90\ncfn=b\ncalls=1\n1 55\n"
        "fn=b\n1 10\ncfn=a\ncalls=1\n1 45\n";
    const bool only_a[3] = {[1] = true};
    ck_assert_str_eq(stacks_of(text, (ExpandOptions){.most_stacks = 99, .roots = only_a}),
                     "0a=100 1<cycle 1 as a whole>=10 2b=10");
}

TEST(conserving_makes_a_profile_add_up_that_does_not) {
    const char *text = "events: A\nfn=main\n1 1\ncfn=a\ncalls=1\n1 90\nfn=a\n1 9\nfn=thread\n1 1\n";
    ck_assert_str_eq(
        stacks_of(text, (ExpandOptions){.most_stacks = 99, .least = 5, .conserve = true}),
        "0main=10 1a=9 0thread=1");
}

TEST(exponentially_many_stacks_cost_only_those_that_are_kept) {
    Text text = text_new(arena);
    text_add(&text, "events: A\n");
    for (int level = 0; level < 200; level++)
        for (int side = 0; side < 2; side++)
            text_format(
                &text,
                "fn=%c%d\ncfn=a%d\ncalls=1\n1 %" PRId64 "\ncfn=b%d\ncalls=1\n1 %" PRId64 "\n",
                "ab"[side], level, level + 1, INT64_C(1) << 60, level + 1, INT64_C(1) << 60);
    const Analysis analysis = analyse(profile_of(text_string(&text)));
    const Expansion expansion =
        expand(arena, analysis.graph, analysis.costs, (ExpandOptions){.most_stacks = 1022});
    ck_assert(expansion.cut_by_count);
    /* The last of 2 + 4 + ... + 512 stacks. */
    ck_assert_int_eq(expansion.stacks.at[1021].cost, INT64_C(1) << 53);
}

SUITE(expand, a_root_in_a_cycle_is_not_counted_again_under_that_cycle,
      costs_below_a_shared_function_are_estimates, limits_keep_the_heaviest,
      roots_and_hidden_functions, conserving_makes_a_profile_add_up_that_does_not,
      exponentially_many_stacks_cost_only_those_that_are_kept)
