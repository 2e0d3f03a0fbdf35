/* Checks the definitions of cgreport(7) on profiles small enough to work out by hand. */
#include "support.h"

/* main (1) calls a (2), which calls b (4), which calls a again (8). */
#define NESTED                                                                                       \
    "creator: callgrind\nevents: A\nfn=main\n1 1\ncfn=a\ncalls=1\n1 14\nfn=a\n1 2\ncfn=b\ncalls=1\n" \
    "1 12\nfn=b\n1 4\ncfn=a'2\ncalls=1\n1 8\nfn=a'2\n1 8\ntotals: 15\n"
#define FLAT                                                                                       \
    "events: A\nfn=main\n1 1\ncfn=a\ncalls=1\n1 14\nfn=a\n1 10\ncfn=b\ncalls=1\n1 12\n"            \
    "fn=b\n1 4\ncfn=a\ncalls=1\n1 8\n"

TEST(depths_make_a_member_exact) {
    ck_assert_str_eq(summary_of(profile_of(NESTED), 0),
                     "???:a 10/14/2, ???:b 4/12/1, ???:main 1/15/0");
}

TEST(without_them_it_is_an_upper_bound_unless_it_is_the_least) {
    ck_assert_str_eq(summary_of(profile_of(FLAT), 0),
                     "???:a 10/14/2, ???:b 4/12*/1, ???:main 1/15/0");
}

TEST(one_input_without_depths_spoils_the_sum) {
    const char *expected = "???:a 20/28/4, ???:b 8/24*/2, ???:main 2/30/0";
    Profile *profile = profile_of(NESTED);
    add_input(profile, span_of(FLAT), (ParseOptions){0});
    ck_assert_str_eq(summary_of(profile, 0), expected);
    ck_assert_str_eq(
        summary_of(profile_of(NESTED "creator: callgrind\npid: 2\n" FLAT "totals: 15\n"), 0),
        expected);
}

/* The cycle of a and b costs 1000, all of which enters at a. b's outermost cost is its own. */
static const char *with_outermost(const char *header, int a, int b) {
    Text text = text_new(arena);
    text_format(&text,
                "creator: cgreport\n%sevents: A\nfn=main\ncfn=a\ncalls=1\n1 1000\n"
                "fn=a\n1 600\n# cgreport outermost %d\ncfn=b\ncalls=1\n1 700\n"
                "fn=b\n1 400\n# cgreport outermost %d\ncfn=a\ncalls=1\n1 450\ntotals: 1000\n",
                header, a, b);
    return summary_of(profile_of(text_string(&text)), 0);
}

TEST(depths_over_one_percent_out_of_bounds_spoil_their_whole_cycle) {
#define WITH_B(b) "???:a 600/1000/2, ???:b 400/" b "/1, ???:main 0/1000/0"
    ck_assert_str_eq(with_outermost("# cgreport depths\n", 990, 700), WITH_B("700"));
    ck_assert_str_eq(with_outermost("# cgreport depths\n", 989, 700), WITH_B("850*"));
    ck_assert_str_eq(with_outermost("# cgreport depths\n", 1000, 1010), WITH_B("1000"));
    ck_assert_str_eq(with_outermost("# cgreport depths\n", 1000, 1011), WITH_B("850*"));
    ck_assert_str_eq(with_outermost("# cgreport depths\n", 1000, 390), WITH_B("400"));
    ck_assert_str_eq(with_outermost("", 900, 700), WITH_B("700"));
}

TEST(depths_that_are_false_in_the_first_event_are_so_in_all) {
    const Profile *profile = profile_of(
        "creator: cgreport\n# cgreport depths\nevents: A B\n"
        "fn=a\n1 600 6\n# cgreport outermost 1 10\ncfn=b\ncalls=1\n1 700 7\n"
        "fn=b\n1 400 4\n# cgreport outermost 700 7\ncfn=a\ncalls=1\n1 450 4\ntotals: 1000 10\n");
    ck_assert_str_eq(summary_of(profile, 1), "???:a 6/10*/1, ???:b 4/8*/1");
}

/* Xdebug 2 rounds each figure to a microsecond, which is a lot of a short call. */
TEST(an_order_is_believed_even_where_costs_do_not_add_up) {
    const Profile *profile = profile_of(
        "creator: xdebug 2\nevents: A\nfn=a\n1 1\nfn=b\n1 1\ncfn=a\ncalls=1\n1 1\n"
        "fn=a\n1 1\ncfn=b\ncalls=1\n1 2\nfn=main\nsummary: 104\n1 100\ncfn=a\ncalls=1\n1 4\n");
    const char *expected = "???:a 2/4/2, ???:b 1/2/1, ???:main 100/103/0";
    ck_assert_str_eq(summary_of(profile, 0), expected);
    ck_assert_str_eq(summary_of(profile_of(merged_text(profile)), 0), expected);
}

static Costs root_costing(int recorded) {
    Text text = text_new(arena);
    text_format(&text, "events: A\nfn=main\n1 500\ncfn=f\ncalls=1\n1 %d\nfn=f\n1 500\n", recorded);
    return analyse(profile_of(text_string(&text))).costs[0];
}

TEST(roots_set_the_total_only_when_over_one_percent_above_it) {
    const Costs close = root_costing(510);
    ck_assert_int_eq(close.total, 1000);
    ck_assert_int_eq(close.cumulative[0], 1000);
    const Costs far = root_costing(511);
    ck_assert_int_eq(far.total, 1011);
    ck_assert_int_eq(far.unattributed, 11);
}

TEST(a_cut_profile_costs_no_more_than_the_whole_one) {
    const Span text = read_whole_file("testdata/made/valgrind-evaluator.out");
    Profile *whole = empty_profile();
    add_input(whole, text, (ParseOptions){0});
    const Costs truth = analyse(whole).costs[0];
    for (size_t length = 1000; length < text.length; length += 499) {
        Profile *cut = empty_profile();
        add_input(cut, span_between(text.at, strchr(text.at + length, '\n')), (ParseOptions){0});
        const Costs costs = analyse(cut).costs[0];
        REQUIRE(costs.total <= truth.total, "the total, cut at %zu", length);
        for (FunctionId f = 0; f < cut->functions.count; f++) {
            const FunctionId same = profile_find_function(whole, cut->functions.at[f].key);
            REQUIRE(costs.self[f] == 0 || costs.cumulative[f] <= truth.cumulative[same],
                    "%s, cut at %zu", profile_string(cut, cut->functions.at[f].key.name), length);
        }
        profile_free(cut);
    }
}

TEST(a_function_whose_record_was_cut_off_keeps_what_its_calls_record) {
    ck_assert_str_eq(
        summary_of(
            profile_of(
                "creator: callgrind\nevents: A\nfn=r'2\n1 0\nfn=main\n1 1\ncfn=f\ncalls=1\n1 9\n"),
            0),
        "???:f 0/9/1, ???:main 1/10/0, ???:r 0/0/0");
    /* Without depths, a name that has no suffix need not be an outermost activation. */
    ck_assert_str_eq(
        summary_of(
            profile_of(
                "creator: callgrind\nevents: A\nfn=main\n1 1\ncfn=f\ncalls=1\n1 9\nfn=f\n1 4\n"),
            0),
        "???:f 4/9/1, ???:main 1/10/0");
}

TEST(negative_costs_void_the_bounds) {
    ck_assert_str_eq(
        summary_of(
            profile_of("events: A\nfn=a\n1 10\ncfn=b\ncalls=1\n1 99\ncfn=c\ncalls=1\n1 -3\n"
                       "fn=b\n1 1\ncfn=a\ncalls=1\n1 5\nfn=c\n1 -3\nfn=d\n1 50\nfn=e\n1 -40\n"),
            0),
        "???:a 10/8*/1, ???:b 1/8*/1, ???:c -3/-3/1, ???:d 50/50/0, ???:e -40/-40/0");
}

TEST(cycles_are_numbered_by_cost_and_then_by_label) {
    Text text = text_new(arena);
    text_add(&text, "events: A\n");
    for (const char *name = "cbad"; *name; name++)
        text_format(&text, "fn=%c\n1 %d\ncfn=%c2\ncalls=1\n1\nfn=%c2\ncfn=%c\ncalls=1\n1\n", *name,
                    *name == 'd' ? 2 : 1, *name, *name, *name);
    const Profile *profile = profile_of(text_string(&text));
    const Graph *graph = analyse(profile).graph;
    for (uint32_t i = 0; i < 4; i++)
        ck_assert_uint_eq(
            graph_cycle_number(graph, function_named(profile, (char[]){"dabc"[i], 0})), i + 1);
}

TEST(xdebug_out_of_order_falls_back_with_a_warning) {
    ck_assert_str_eq(summary_of(profile_of("creator: xdebug 3\n" FLAT "summary: 15\n"), 0),
                     "???:a 10/14/2, ???:b 4/12*/1, ???:main 1/15/0");
    ASSERT_CONTAINS(text_string(&warnings), "its records do not nest");
}

TEST(xdebug_calls_must_name_their_records_in_order) {
    const char *format = "creator: xdebug 3\nevents: A\nfn=a\n1 1\nfn=c\n1 2\nfn=b\n1 4\n%s"
                         "fn=a\n1 8\ncfn=b\ncalls=1\n1 7\nsummary: 15\n";
    const char *calls[] = {"cfn=a\ncalls=1\n1 1\ncfn=c\ncalls=1\n1 2\n",
                           "cfn=c\ncalls=1\n1 2\ncfn=a\ncalls=1\n1 1\n"};
    for (int swapped = 0; swapped < 2; swapped++) {
        Text text = text_new(arena);
        text_format(&text, format, calls[swapped]);
        const Profile *profile = profile_of(text_string(&text));
        ck_assert_int_eq(profile->functions.at[function_named(profile, "b")].outermost_unknown,
                         swapped);
    }
}

SUITE(costs, a_function_whose_record_was_cut_off_keeps_what_its_calls_record,
      depths_that_are_false_in_the_first_event_are_so_in_all,
      depths_over_one_percent_out_of_bounds_spoil_their_whole_cycle,
      an_order_is_believed_even_where_costs_do_not_add_up, depths_make_a_member_exact,
      without_them_it_is_an_upper_bound_unless_it_is_the_least,
      one_input_without_depths_spoils_the_sum,
      roots_set_the_total_only_when_over_one_percent_above_it,
      a_cut_profile_costs_no_more_than_the_whole_one, negative_costs_void_the_bounds,
      cycles_are_numbered_by_cost_and_then_by_label, xdebug_out_of_order_falls_back_with_a_warning,
      xdebug_calls_must_name_their_records_in_order)
