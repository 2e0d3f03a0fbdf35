/*
 * Random recursive programs, run and profiled in the layouts of real producers. The right answers
 * come from the run itself: each cost is charged once to every function that is on the stack.
 */
#include "graph/expand.h"
#include "support.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FUNCTIONS = 7, MOST_CALLS = 3, ROUNDS = 250 };

typedef enum Layout { WITH_DEPTHS, WITHOUT_DEPTHS, XDEBUG } Layout;

typedef struct Run {
    uint64_t seed;
    Layout layout;
    uint32_t budget;                         /* invocations left */
    uint32_t callees[FUNCTIONS][MOST_CALLS]; /* the program */
    uint32_t depth[FUNCTIONS];
    Cost self[FUNCTIONS], cumulative[FUNCTIONS], calls[FUNCTIONS], total;
    Text text;
} Run;

static void add_name(const Run *run, Text *text, const char *key, uint32_t f) {
    text_format(text, "%s=f%u%s\n", key, f,
                run->layout == WITH_DEPTHS && run->depth[f] ? "'2" : "");
}

/* Returns the invocation's cost, callees included. Its record follows theirs. */
static Cost invoke(Run *run, uint32_t f, uint32_t level) {
    const Cost self = random_below(&run->seed, 1 << random_below(&run->seed, 20));
    Text record = text_new(arena);
    add_name(run, &record, "fn", f);
    text_format(&record, "1 %" PRId64 "\n", self);

    run->depth[f]++;
    run->self[f] += self;
    run->total += self;
    for (uint32_t g = 0; g < FUNCTIONS; g++)
        run->cumulative[g] += run->depth[g] > 0 ? self : 0;

    Cost cost = self;
    for (uint32_t i = 0; i < MOST_CALLS && level < 12 && run->budget > 0; i++) {
        if (random_below(&run->seed, 2))
            continue;
        const uint32_t callee = run->callees[f][i];
        run->budget--;
        run->calls[callee]++;
        const Cost spent = invoke(run, callee, level + 1);
        add_name(run, &record, "cfn", callee);
        text_format(&record, "calls=1 0 0\n1 %" PRId64 "\n", spent);
        cost += spent;
    }
    run->depth[f]--;
    text_add_span(&run->text, text_span(&record));
    arena_release(record.at);
    return cost;
}

static Run simulate(uint64_t round, Layout layout, uint32_t budget) {
    Run run = {.seed = round << 32, .layout = layout, .budget = budget, .text = text_new(arena)};
    for (uint32_t f = 0; f < FUNCTIONS; f++)
        for (uint32_t i = 0; i < MOST_CALLS; i++)
            run.callees[f][i] = 1 + random_below(&run.seed, FUNCTIONS - 1);
    text_format(&run.text, "creator: %s\nevents: A\n", layout == XDEBUG ? "xdebug 3" : "callgrind");
    /* Function 0 is main, which nothing calls. It runs until the budget is spent. */
    while (run.budget > 0)
        invoke(&run, 0, 0);
    text_format(&run.text, "%s: %" PRId64 "\n", layout == XDEBUG ? "summary" : "totals", run.total);
    return run;
}

/* Returns how many figures were upper bounds. */
static int check(const Run *run, const Profile *profile, Cost times, int round) {
    const Analysis analysis = analyse(profile);
    const Costs *costs = analysis.costs;
    int bounds = 0;
    REQUIRE(costs->total == times * run->total, "round %d: total", round);
    for (uint32_t f = 0; f < FUNCTIONS; f++) {
        const FunctionId id = function_named(profile, (char[]){'f', (char)('0' + f), '\0'});
        REQUIRE((id != NONE) == (f == 0 || run->calls[f] > 0), "round %d: f%u exists", round, f);
        if (id == NONE)
            continue;
        const Cost truth = times * run->cumulative[f];
        const bool is_bound = costs->accuracy[id] == ACCURACY_UPPER_BOUND;
        REQUIRE(costs->self[id] == times * run->self[f], "round %d: self of f%u", round, f);
        REQUIRE(analysis.graph->calls[id] == times * run->calls[f], "round %d: calls", round);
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
        Run run = simulate((uint64_t)round, layout, 150);
        /* A run in which nothing recursed has no depth to show, and so cannot claim to. */
        const bool may_be_bound = layout == WITHOUT_DEPTHS ||
                                  (layout == WITH_DEPTHS && !strchr(text_string(&run.text), '\''));
        Profile *profile = profile_of(text_string(&run.text));
        const int found = check(&run, profile, 1, round);
        REQUIRE(found == 0 || may_be_bound, "round %d is not exact", round);
        bounds += found;

        /* Written out and read back twice, it is the same run twice. */
        const char *merged = rendered(format_callgrind, profile);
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
    ck_assert_int_gt(check_layout(WITHOUT_DEPTHS), ROUNDS); /* or the programs had few cycles */
}

TEST(cumulative_is_exact_in_xdebug_order) {
    ck_assert_int_eq(check_layout(XDEBUG), 0);
}

TEST(a_long_xdebug_run_is_exact_through_the_file_and_bounded_without_it) {
    Run run = simulate(1, XDEBUG, 60000);
    ck_assert_int_eq(check(&run, profile_of(text_string(&run.text)), 1, 0), 0);
    setenv("TMPDIR", "/no/such/directory", 1);
    ck_assert_int_gt(check(&run, profile_of(text_string(&run.text)), 1, 0), 0);
    unsetenv("TMPDIR");
    ASSERT_CONTAINS(text_string(&warnings), "cannot keep a temporary file in /no/such/directory");
}

TEST(stacks_conserve_cost_at_any_cut) {
    for (uint64_t round = 0; round < ROUNDS; round++) {
        Run run = simulate(round, WITH_DEPTHS, 40);
        const Analysis analysis = analyse(profile_of(text_string(&run.text)));
        const ExpandOptions options = {.least = run.total >> round % 12,
                                       .most_stacks = 1 + (uint32_t)round % 40,
                                       .conserve = round % 2};
        const Expansion expansion = expand(arena, analysis.graph, analysis.costs, options);
        Cost sum = 0;
        for (uint32_t i = 0; i < expansion.stacks.count; i = expansion_next(&expansion, i)) {
            REQUIRE(expansion.stacks.at[i].remainder >= 0, "round %d: children exceed", (int)round);
            sum += expansion.stacks.at[i].remainder;
        }
        REQUIRE(sum == run.total, "round %d: the paths do not add up", (int)round);
    }
}

SUITE(simulation, cumulative_is_exact_with_depth_suffixes,
      cumulative_is_an_upper_bound_without_them, cumulative_is_exact_in_xdebug_order,
      a_long_xdebug_run_is_exact_through_the_file_and_bounded_without_it,
      stacks_conserve_cost_at_any_cut)
