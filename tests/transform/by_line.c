/* Checks lines and source files against made-up runs, in which every stack is known. */
#include "support.h"

#include <inttypes.h>

enum { FUNCTIONS = 7, FILES = 4, LINES = 3, DEEPEST = 6 };

typedef struct Truth {
    Cost self, cumulative, calls;
    uint32_t on_stack;
} Truth;

typedef struct Run {
    uint64_t seed;
    bool recurses;
    Text text;
    Truth files[FILES];
    Truth lines[FUNCTIONS][FILES][LINES];
} Run;

/* Returns the cost of one activation, whose steps each cost something or make a call. */
static Cost activate(Run *run, uint32_t f, uint32_t depth) {
    Cost total = 0;
    for (uint32_t steps = 1 + random_below(&run->seed, 4); steps > 0; steps--) {
        const uint32_t file = (f + (f % 2 ? random_below(&run->seed, 2) : 0)) % FILES;
        const uint32_t line = random_below(&run->seed, LINES);
        const uint32_t callee = random_below(&run->seed, FUNCTIONS);
        const bool is_call =
            depth < DEEPEST && random_below(&run->seed, 3) && (run->recurses || callee > f);
        Truth *const pieces[] = {&run->files[file], &run->lines[f][file][line]};
        for (size_t i = 0; i < COUNT_OF(pieces); i++)
            pieces[i]->on_stack++;
        const Cost cost =
            is_call ? activate(run, callee, depth + 1) : 1 + random_below(&run->seed, 99);
        for (size_t i = 0; i < COUNT_OF(pieces); i++) {
            pieces[i]->cumulative += --pieces[i]->on_stack == 0 ? cost : 0;
            pieces[i]->self += is_call ? 0 : cost;
            pieces[i]->calls += is_call;
        }
        text_format(&run->text, "fl=%u\nfn=%u\nfi=%u\n", f % FILES, f, file);
        if (is_call)
            text_format(&run->text, "cfi=%u\ncfn=%u\ncalls=1 1\n", callee % FILES, callee);
        text_format(&run->text, "%u %" PRId64 "\n", line + 1, cost);
        total += cost;
    }
    return total;
}

/* Checks the figures of each line or file, and returns how many of them are upper bounds. */
static int check_pieces(const Run *run, Grouping kind, int round) {
    const Analysis functions = analyse(profile_of(run->text.at));
    const Analysis pieces =
        transform_by_line(arena, &functions, kind, (LabelStyle){0}, NULL).analysis;
    const Costs *costs = pieces.costs;
    int bounds = 0;
    REQUIRE(costs->total == functions.costs->total, "round %d: total", round);
    for (FunctionId s = 0; s < pieces.graph->function_count; s++) {
        const Label *label = &pieces.graph->labels[s];
        const Truth truth =
            kind == GROUP_BY_SOURCE
                ? run->files[*label->file - '0']
                : run->lines[*label->name - '0'][*label->file - '0'][label->line - 1];
        const bool is_bound = costs->accuracy[s] != ACCURACY_EXACT;
        /* Only the odd functions have lines in a second file, which may have been inlined. */
        REQUIRE(costs->accuracy[s] != ACCURACY_ESTIMATE || kind == GROUP_BY_SOURCE ||
                    (*label->name - '0') % 2,
                "round %d: %s is an estimate", round, label->text);
        REQUIRE(costs->self[s] == truth.self && pieces.graph->calls[s] == truth.calls,
                "round %d: %s", round, label->text);
        REQUIRE(is_bound ? costs->cumulative[s] >= truth.cumulative &&
                               costs->cumulative[s] <= costs->total
                         : costs->cumulative[s] == truth.cumulative,
                "round %d: %s is %" PRId64 ", not %" PRId64, round, label->text, truth.cumulative,
                costs->cumulative[s]);
        bounds += costs->accuracy[s] == ACCURACY_UPPER_BOUND;
    }
    return bounds;
}

TEST(a_line_s_cumulative_cost_is_true_or_a_bound) {
    for (int round = 0; round < 400; round++) {
        Run run = {.seed = (uint64_t)round << 20, .recurses = round % 2, .text = text_new(arena)};
        text_add(&run.text, "events: A\n");
        activate(&run, 0, 0);
        text_string(&run.text);
        check_pieces(&run, GROUP_BY_SOURCE, round);
        REQUIRE(check_pieces(&run, GROUP_BY_LINE, round) == 0 || run.recurses,
                "round %d: a bound without recursion", round);
    }
}

SUITE(by_line, a_line_s_cumulative_cost_is_true_or_a_bound)
