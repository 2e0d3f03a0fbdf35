#include "support.h"

/* s is called from a (30) and from b (10), four times in all, and spends half of its cost in t. */
static const char DIAMOND[] =
    "events: A\nfl=x\nfn=main\ncfn=a\ncalls=1\n1 30\ncfn=b\ncalls=1\n1 12\n"
    "fn=a\ncfn=s\ncalls=3\n1 30\nfn=b\n1 2\ncfn=s\ncalls=1\n1 10\n"
    "fn=s\n1 20\ncfn=t\ncalls=8\n1 20\nfn=t\n1 20\n";

static const char *after(const char *text, FilterKind kind, const char *pattern) {
    return summary_of(filtered(profile_of(text), kind, pattern), 0);
}

TEST(focus_and_ignore_divide_what_is_shared) {
    ck_assert_str_eq(after(DIAMOND, FILTER_FOCUS, "^b"),
                     "x:b 2/12/1, x:main 0/12/0, x:s 5~/10/1, x:t 5~/5~/2~");
    ck_assert_str_eq(after(DIAMOND, FILTER_IGNORE, "^b"),
                     "x:a 0/30/1, x:main 0/30/0, x:s 15~/30/3, x:t 15~/15~/6~");
}

TEST(above_a_match_cost_is_shared_and_calls_count_in_full) {
    ck_assert_str_eq(after(DIAMOND, FILTER_FOCUS, "^t"),
                     "x:a 0/15~/1, x:b 0/5~/1, x:main 0/20/0, x:s 0/20/4, x:t 20/20/8");
    ck_assert_str_eq(after(DIAMOND, FILTER_IGNORE, "^t"),
                     "x:a 0/15~/1, x:b 2/7~/1, x:main 0/22/0, x:s 20/20/4");
}

TEST(skipping_changes_no_cumulative_cost) {
    ck_assert_str_eq(after(DIAMOND, FILTER_SKIP, "^s"),
                     "x:a 15~/30/1, x:b 7~/12/1, x:main 0/42/0, x:t 20/20/8");
    ck_assert_str_eq(after(DIAMOND, FILTER_SKIP, "^[st]"),
                     "x:a 30/30/1, x:b 12/12/1, x:main 0/42/0");
    ck_assert_str_eq(after(DIAMOND, FILTER_SKIP, "."), "x:main 42/42/0");
}

TEST(unattributed_cost_goes_with_its_stack) {
    const char *text =
        "events: A\nfl=x\nfn=main\n1 1\ncfn=a\ncalls=1\n1 90\ncfn=b\ncalls=1\n1 9\nfn=a\n1 10\nfn=b\n1 9\n";
    const Costs *focused = analyse(filtered(profile_of(text), FILTER_FOCUS, "^a")).costs;
    ck_assert_int_eq(focused->total, 90);
    ck_assert_int_eq(focused->unattributed, 80);
    ck_assert_str_eq(after(text, FILTER_IGNORE, "^a"), "x:b 9/9/1, x:main 1/10/0");
    ck_assert_str_eq(after(text, FILTER_SKIP, "^a"), "x:b 9/9/1, x:main 11/100/0");
}

/* The call to a records 50 that no function does, which is under 1% of the total. */
TEST(where_costs_do_not_add_up_a_function_keeps_its_figure) {
    const char *text =
        "events: A\nfl=x\nfn=main\n1 9000\ncfn=a\ncalls=1\n1 100\ncfn=c\ncalls=1\n1 1\n"
        "fn=a\n1 30\ncfn=b\ncalls=1\n1 20\nfn=b\n1 20\nfn=c\n1 1\n";
    ASSERT_CONTAINS(after(text, FILTER_IGNORE, "^c"), "x:a 30/100/1");
    ck_assert_str_eq(
        after(
            "creator: callgrind\nevents: A\nfl=x\nfn=main\ncfn=f'2\ncalls=1\n1 100\nfn=f'2\n1 10\n"
            "cfn=g\ncalls=1\n1 90\nfn=g\n1 90\ntotals: 100\n",
            FILTER_FOCUS, "^g"),
        "x:f 0/90/1, x:g 90/90/1, x:main 0/90/0");
}

static void focus_on_a(void *text) {
    filtered(profile_of(text), FILTER_FOCUS, "^a");
}

TEST(negative_costs_need_exact_stacks) {
    const char *body =
        "events: A\nfl=x\nfn=free\n1 -7\nfn=a\n1 2\ncfn=free\ncalls=1\n1 -7\nfn=free\n1 -1\n"
        "fn=main\n1 20\ncfn=a\ncalls=1\n1 -5\ncfn=free\ncalls=1\n1 -1\nsummary: 0\n";
    ASSERT_CONTAINS(failure_of(focus_on_a, body),
                    "event A has negative costs, which --focus cannot");
    Text exact = text_new(arena);
    text_format(&exact, "creator: xdebug 2\n%s", body);
    ck_assert_str_eq(after(text_string(&exact), FILTER_FOCUS, "^a"),
                     "x:a 2/-5/1, x:free -7/-7/1, x:main 0/-5/0");
    ck_assert_str_eq(after(text_string(&exact), FILTER_IGNORE, "^a"),
                     "x:free -1/-1/1, x:main 20/19/0");
    ck_assert_str_eq(after(text_string(&exact), FILTER_SKIP, "^f"), "x:a -5/-5/1, x:main 19/14/0");
}

/* Each g calls its own link of a chain, so the links of all of them would pass the limit. */
TEST(a_long_chain_that_is_entered_at_every_link_can_be_skipped) {
    enum { LENGTH = 4000 };
    for (int has_leaf = 0; has_leaf <= 1; has_leaf++) {
        Text text = text_new(arena);
        text_add(&text, "events: A\n");
        for (int i = 0; i < LENGTH; i++)
            text_format(
                &text, "fn=g%d\n1 1\ncfn=f%d\ncalls=1\n1 10\nfn=f%d\n1 1\ncfn=f%d\ncalls=1\n1 %d\n",
                i, i, i, i + 1, 9 * (i + 1));
        text_format(&text, "fn=f%d\n%s1 %d\n", LENGTH, has_leaf ? "cfn=leaf\ncalls=1\n" : "",
                    9 * LENGTH);
        text_format(&text, "fn=leaf\n1 %d\n", has_leaf * 9 * LENGTH);
        const Profile *profile = filtered(profile_of(text_string(&text)), FILTER_SKIP, "^f");
        const Costs *costs = analyse(profile).costs;
        ck_assert_int_eq(costs->total, 11 * LENGTH);
        for (FunctionId f = 0; f < profile->functions.count; f++) {
            const bool is_leaf = *profile_string(profile, profile->functions.at[f].key.name) == 'l';
            REQUIRE(costs->cumulative[f] == (is_leaf ? has_leaf * 9 * LENGTH : 11), "function %u",
                    f);
            REQUIRE(has_leaf || is_leaf || costs->self[f] == 11, "function %u", f);
        }
    }
}

SUITE(filter, a_long_chain_that_is_entered_at_every_link_can_be_skipped,
      where_costs_do_not_add_up_a_function_keeps_its_figure, focus_and_ignore_divide_what_is_shared,
      above_a_match_cost_is_shared_and_calls_count_in_full, skipping_changes_no_cumulative_cost,
      unattributed_cost_goes_with_its_stack, negative_costs_need_exact_stacks)
