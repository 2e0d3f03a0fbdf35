/*
 * Checks the flat table of random programs. Each cost counts once for each function on its stack.
 */
#include "program.h"
#include "support.h"

#include <inttypes.h>
#include <stdlib.h>

enum { ROUNDS = 250 };

typedef struct TrueTable {
    Cost self[FUNCTIONS], cumulative[FUNCTIONS], calls[FUNCTIONS];
} TrueTable;

static TrueTable tabulate(const Run *run) {
    TrueTable table = {0};
    for (uint32_t i = 0; i < run->invocations.count; i++) {
        const Invocation *invocation = &run->invocations.at[i];
        const size_t level = strlen(invocation->stack) - 1;
        table.self[invocation->stack[level] - '0'] += invocation->self;
        table.calls[invocation->stack[level] - '0'] += level > 0;
        for (int f = 0; f < FUNCTIONS; f++)
            table.cumulative[f] += strchr(invocation->stack, '0' + f) ? invocation->self : 0;
    }
    return table;
}

/* Checks a profile against `times` the run, and returns how many figures were upper bounds. */
static int check(const Run *run, const Profile *profile, Cost times, int round) {
    const Analysis analysis = analyse(profile);
    const Costs *costs = analysis.costs;
    const TrueTable table = tabulate(run);
    int bounds = 0;
    REQUIRE(costs->total == times * run->total, "round %d: total", round);
    for (uint32_t f = 0; f < FUNCTIONS; f++) {
        const FunctionId id = function_named(profile, (char[]){'f', (char)('0' + f), '\0'});
        REQUIRE((id != NONE) == (f == 0 || table.calls[f] > 0), "round %d: f%u exists", round, f);
        if (id == NONE)
            continue;
        const Cost truth = times * table.cumulative[f];
        const bool is_bound = costs->accuracy[id] == ACCURACY_UPPER_BOUND;
        REQUIRE(costs->self[id] == times * table.self[f], "round %d: self of f%u", round, f);
        REQUIRE(analysis.graph->calls[id] == times * table.calls[f], "round %d: calls", round);
        REQUIRE(is_bound ? costs->cumulative[id] >= truth : costs->cumulative[id] == truth,
                "round %d: f%u is %" PRId64 ", not %" PRId64, round, f, truth,
                costs->cumulative[id]);
        REQUIRE(costs->cumulative[id] <= costs->total, "round %d: f%u is over 100%%", round, f);
        bounds += is_bound;
    }
    return bounds;
}

static int check_layout(Layout layout) {
    int bounds = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const Run run = run_program((uint64_t)round, layout, 150);
        /* A run in which nothing recursed has no depth suffix, so its cycles may have bounds. */
        const bool may_be_bound =
            layout == PLAIN || (layout == WITH_DEPTHS && !strchr(run.text, '\''));
        Profile *profile = profile_of(run.text);
        const int found = check(&run, profile, 1, round);
        REQUIRE(found == 0 || may_be_bound, "round %d is not exact", round);
        bounds += found;

        /* The profile, written out and then read twice, must be twice the run. */
        const char *merged = merged_text(profile);
        Profile *twice = profile_of(merged);
        add_input(twice, span_of(merged), (ParseOptions){0});
        REQUIRE(check(&run, twice, 2, round) == found, "round %d: merging changed a bound", round);
        profile_free(profile);
        profile_free(twice);
    }
    ck_assert_str_eq(text_string(&warnings), "");
    return bounds;
}

TEST(cumulative_is_exact_with_depth_suffixes) {
    check_layout(WITH_DEPTHS);
}

TEST(cumulative_is_an_upper_bound_without_them) {
    /* Fewer bounds than this would mean that the programs had too few cycles to test. */
    ck_assert_int_gt(check_layout(PLAIN), ROUNDS);
}

TEST(cumulative_is_exact_in_xdebug_order) {
    ck_assert_int_eq(check_layout(XDEBUG), 0);
}

TEST(a_long_xdebug_run_is_exact_through_the_file_and_bounded_without_it) {
    const Run run = run_program(1, XDEBUG, 60000);
    ck_assert_int_eq(check(&run, profile_of(run.text), 1, 0), 0);
    setenv("TMPDIR", "/no/such/directory", 1);
    ck_assert_int_gt(check(&run, profile_of(run.text), 1, 0), 0);
    unsetenv("TMPDIR");
    ASSERT_CONTAINS(text_string(&warnings), "cannot keep a temporary file in /no/such/directory");
}

SUITE(simulation, cumulative_is_exact_with_depth_suffixes,
      cumulative_is_an_upper_bound_without_them, cumulative_is_exact_in_xdebug_order,
      a_long_xdebug_run_is_exact_through_the_file_and_bounded_without_it)
