#include "graph/calls.h"
#include "profile/number.h"
#include "support.h"

/* Lists the calls of main -> a -> b -> a and main -> b. The inner a gets `depth` after its name. */
static const char *calls_of(const char *depth) {
    Text text = text_new(arena);
    text_format(
        &text,
        "creator: callgrind\nevents: A\nfn=main\ncfn=a\ncalls=1\n1 90\ncfn=b\ncalls=1\n1 10\n"
        "fn=a\n1 20\ncfn=b\ncalls=1\n1 70\nfn=b\n1 20\ncfn=a%s\ncalls=1\n1 60\n"
        "fn=a%s\n1 60\ntotals: 100\n",
        depth, depth);
    const Analysis analysis = analyse(profile_of(text_string(&text)));
    const CallCost *calls = call_index_new(arena, &analysis).costs[0];
    text.length = 0;
    for (CallId c = 0; c < analysis.profile->calls.count; c++) {
        const Call *call = &analysis.profile->calls.at[c];
        text_format(&text, "%s%s>%s=%s%s", c ? " " : "", analysis.graph->labels[call->caller].name,
                    analysis.graph->labels[call->callee].name,
                    calls[c].is_recursive ? "recursive" : number_plain(calls[c].cost).text,
                    number_mark(calls[c].accuracy));
    }
    return text_string(&text);
}

TEST(only_a_call_that_is_never_outermost_has_no_cost) {
    ck_assert_str_eq(calls_of("'2"), "main>a=90 main>b=10 a>b=70 b>a=recursive");
}

TEST(without_depths_a_call_in_a_cycle_is_a_bound) {
    ck_assert_str_eq(calls_of(""), "main>a=90 main>b=10 a>b=70* b>a=60*");
}

TEST(calls_that_cost_more_than_their_callee_are_bounds) {
    const Analysis analysis = analyse(profile_of(
        "creator: callgrind\nevents: A\nfn=main\ncfn=a\ncalls=1\n1 1000\nfn=a\n1 930\ncfn=b\ncalls=1\n1 70\n"
        "fn=b\n1 50\ncfn=a'2\ncalls=1\n1 15\nfn=a'2\n1 15\ntotals: 995\n"));
    const CallCost a_to_b = call_index_new(arena, &analysis).costs[0][1];
    ck_assert(a_to_b.cost == 65 && a_to_b.accuracy == ACCURACY_UPPER_BOUND && !a_to_b.is_known);
}

SUITE(calls, calls_that_cost_more_than_their_callee_are_bounds,
      only_a_call_that_is_never_outermost_has_no_cost, without_depths_a_call_in_a_cycle_is_a_bound)
