/*
 * Checks --inlines against made-up runs, in which every stack is known with its inlined frames. The
 * functions f0 to f6 have machine code, and any of f1 to f9 may be inlined, even into itself.
 */
#include "support.h"

#include <inttypes.h>

enum { HOSTS = 7, FUNCTIONS = 10, INSTRUCTIONS = 4, MOST_INLINED = 3, LEVELS = 6, ROUNDS = 400 };

/* A SourceFrame is a line of a function, in the file of that function's number. */
typedef struct SourceFrame {
    uint32_t function, line, host;
} SourceFrame;

typedef struct MadeInstruction {
    SourceFrame chain[1 + MOST_INLINED]; /* from the host inwards */
    uint32_t length;
    uint32_t callee; /* 0 for none */
} MadeInstruction;

typedef struct StackCost {
    SourceFrame stack[(LEVELS + 1) * (1 + MOST_INLINED)];
    uint32_t depth;
    Cost cost;
} StackCost;

typedef ARRAY(StackCost) StackCosts;

typedef struct Machine {
    uint64_t seed;
    int round;
    bool recurses, has_callers;
    MadeInstruction code[HOSTS][INSTRUCTIONS];
    uint32_t hosts[LEVELS + 1]; /* the real stack */
    StackCost now;
    StackCosts samples;
    Cost calls[FUNCTIONS];
    Text text;
} Machine;

static uint64_t address_of(uint32_t host, uint32_t instruction) {
    return 16 * (1 + (uint64_t)host * INSTRUCTIONS + instruction);
}

static void compile(Machine *machine) {
    for (uint32_t host = 0; host < HOSTS; host++) {
        for (uint32_t i = 0; i < INSTRUCTIONS; i++) {
            MadeInstruction *made = &machine->code[host][i];
            /* Without recursion, only functions that have no machine code are inlined. */
            const uint32_t first = machine->recurses ? 1 : HOSTS;
            made->length = i == 0 ? 1 : 1 + random_below(&machine->seed, MOST_INLINED + 1);
            for (uint32_t k = 0; k < made->length; k++)
                made->chain[k] = (SourceFrame){
                    k == 0 ? host : first + random_below(&machine->seed, FUNCTIONS - first),
                    1 + random_below(&machine->seed, 2), host};
            const uint32_t callee = random_below(&machine->seed, HOSTS);
            /* Two calls from one host share a context, so their stacks would not be exact. */
            made->callee =
                i > 1 && (machine->recurses || (callee > host && callee != made[-1].callee))
                    ? callee
                    : 0;
        }
    }
}

/* Callgrind gives callers no depth, and adds no frame for direct recursion. */
static void add_name(const Machine *machine, Text *text, const char *keys, uint32_t level) {
    const uint32_t *hosts = machine->hosts;
    bool is_nested = false;
    for (uint32_t above = 0; above < level; above++)
        is_nested |= hosts[above] == hosts[level];
    text_format(text, "%sl=%u\n%sn=f%u%s", keys, hosts[level], keys, hosts[level],
                is_nested ? "'2" : "");
    for (uint32_t above = level; machine->has_callers && above-- > 0;)
        if (hosts[above] != hosts[above + 1])
            text_format(text, "'f%u", hosts[above]);
    text_add_char(text, '\n');
}

static Cost invoke(Machine *machine, uint32_t level) {
    const uint32_t host = machine->hosts[level];
    const uint32_t base = machine->now.depth;
    Text record = text_new(arena);
    add_name(machine, &record, "f", level);
    Cost total = 0;
    for (uint32_t i = 0; i < INSTRUCTIONS; i++) {
        const MadeInstruction *made = &machine->code[host][i];
        const SourceFrame innermost = made->chain[made->length - 1];
        if (i > 0 && random_below(&machine->seed, 5) == 0)
            continue;
        memcpy(machine->now.stack + base, made->chain, made->length * sizeof(SourceFrame));
        machine->now.depth = base + made->length;
        machine->now.cost = 1 + random_below(&machine->seed, 999);
        PUSH(arena, machine->samples, machine->now);
        total += machine->now.cost;
        text_format(&record, "fi=%u\n%" PRIu64 " %u %" PRId64 "\n", innermost.function,
                    address_of(host, i), innermost.line, machine->now.cost);
        if (made->callee == 0 || level == LEVELS)
            continue;
        machine->hosts[level + 1] = made->callee;
        machine->calls[made->callee]++;
        const Cost spent = invoke(machine, level + 1);
        add_name(machine, &record, "cf", level + 1);
        text_format(&record, "calls=1 0 0\n* * %" PRId64 "\n", spent);
        total += spent;
    }
    text_add_span(&machine->text, text_span(&record));
    return total;
}

static const FrameMap *map_of(const Machine *machine, const Profile *profile) {
    FrameMap *map = frame_map_new(arena);
    ObjectFrames *object = frame_map_add(arena, map, STRING_UNKNOWN);
    StringId names[FUNCTIONS];
    StringId files[FUNCTIONS];
    for (uint32_t f = 0; f < FUNCTIONS; f++) {
        names[f] = intern(profile->strings, span_of(formatted(arena, "f%u", f)));
        files[f] = intern(profile->strings, span_of(formatted(arena, "%u", f)));
    }
    for (uint32_t i = 0; i < HOSTS * INSTRUCTIONS; i++) {
        const MadeInstruction *made = &machine->code[i / INSTRUCTIONS][i % INSTRUCTIONS];
        FrameId frame = FRAME_ROOT;
        for (const SourceFrame *at = made->chain + 1; at < made->chain + made->length; at++)
            frame = frame_tree_add(profile->origin->frame_tree,
                                   (InlinedFrame){frame, names[at->function], files[at->function],
                                                  files[at[-1].function], at[-1].line});
        PUSH(arena, object->ranges, (FrameRange){address_of(0, i), frame, STRING_EMPTY});
    }
    return map;
}

static const Profile *read_run(const Machine *machine, bool with_contexts) {
    Profile *profile = empty_profile();
    add_input(profile, text_span(&machine->text),
              (ParseOptions){.keep_sites = true,
                             .keep_contexts = with_contexts,
                             .keep_fragments = true,
                             .frame_map = map_of(machine, profile)});
    parse_finish(profile);
    return profile;
}

static const Profile *with_inlines(const Profile *profile) {
    return transform_inlines(arena, profile, all_events(profile), SITES_BY_LINE);
}

static void for_all_runs(void (*check)(const Machine *)) {
    /* In one of these a line's share rounds to 0, and in the other a skipped call recurses. */
    static const int RARE[] = {1212, 4975};
    for (int i = 0; i < ROUNDS + (int)COUNT_OF(RARE); i++) {
        const int round = i < ROUNDS ? i : RARE[i - ROUNDS];
        Arena *outer = arena;
        arena = arena_child(outer);
        Machine machine = {(uint64_t)round << 24, round, round % 2, round / 2 % 2,
                           .text = text_new(arena)};
        compile(&machine);
        text_add(&machine.text, "creator: callgrind\npositions: instr line\nevents: A\n");
        const Cost total = invoke(&machine, 0);
        text_format(&machine.text, "totals: %" PRId64 "\n", total);
        check(&machine);
        arena_release(arena);
        arena = outer;
    }
    ck_assert_str_eq(text_string(&warnings), "");
}

/* Rows */

/* A row's label gives a function, a line or a source. Without --inlines, a line is its host's. */
static bool is_in_row(const Label *label, SourceFrame frame, bool has_inlines) {
    return frame.function == (uint32_t)(*label->file - '0') &&
           (label->line == NONE ||
            (label->line == frame.line &&
             (has_inlines || frame.host == (uint32_t)(label->name[1] - '0'))));
}

static bool fits(Figure figure, Cost truth) {
    return figure.accuracy == ACCURACY_ESTIMATE ||
           (figure.accuracy == ACCURACY_UPPER_BOUND ? figure.cost >= truth : figure.cost == truth);
}

/* Checks the costs of each row, and returns the worst accuracy among them. */
static Accuracy check_rows(const Machine *machine, const Analysis *analysis, StackCosts samples,
                           const char *what) {
    Accuracy worst = ACCURACY_EXACT;
    Cost total = 0;
    for (FunctionId row = 0; row < analysis->graph->function_count; row++) {
        const Label *label = &analysis->graph->labels[row];
        Cost self = 0;
        Cost cumulative = 0;
        FOR_EACH (StackCost, sample, samples) {
            bool is_on_stack = false;
            for (uint32_t i = 0; i < sample->depth; i++)
                is_on_stack |= is_in_row(label, sample->stack[i], analysis->profile->has_inlines);
            cumulative += is_on_stack * sample->cost;
            self +=
                is_in_row(label, sample->stack[sample->depth - 1], analysis->profile->has_inlines) *
                sample->cost;
        }
        const Figure figures[] = {measure_self(analysis, row, 0),
                                  measure_cumulative(analysis, row, 0)};
        REQUIRE(fits(figures[0], self) && fits(figures[1], cumulative),
                "round %d, %s: %s is %" PRId64 "/%" PRId64 ", not %" PRId64 "/%" PRId64,
                machine->round, what, label->text, self, cumulative, figures[0].cost,
                figures[1].cost);
        worst = accuracy_worse(worst, accuracy_worse(figures[0].accuracy, figures[1].accuracy));
        total += figures[0].cost;
    }
    REQUIRE(total == analysis->costs->total, "round %d, %s: the rows do not add up", machine->round,
            what);
    return worst;
}

static Accuracy check_pieces(const Machine *machine, const Analysis *functions, StackCosts samples,
                             const char *what) {
    const Analysis sources =
        transform_by_line(arena, functions, GROUP_BY_SOURCE, (LabelStyle){0}, NULL).analysis;
    const Analysis lines =
        transform_by_line(arena, functions, GROUP_BY_LINE, (LabelStyle){0}, NULL).analysis;
    return accuracy_worse(
        check_rows(machine, &sources, samples, formatted(arena, "sources %s", what)),
        check_rows(machine, &lines, samples, formatted(arena, "lines %s", what)));
}

static void check_functions(const Machine *machine) {
    const Profile *plain = read_run(machine, false);
    const Profile *profile = with_inlines(plain);
    const Analysis before = analyse(plain);
    const Analysis after = analyse(profile);
    REQUIRE(check_rows(machine, &after, machine->samples, "functions") != ACCURACY_ESTIMATE &&
                check_pieces(machine, &after, machine->samples, "--inlines") != ACCURACY_ESTIMATE &&
                check_pieces(machine, &before, machine->samples, "") != ACCURACY_ESTIMATE,
            "round %d: an estimate, though nothing was shared", machine->round);
    REQUIRE(after.costs->total == before.costs->total, "round %d: the total", machine->round);
    for (FunctionId f = 0; f < profile->functions.count; f++) {
        const Label *label = &after.graph->labels[f];
        REQUIRE(after.graph->calls[f] == machine->calls[label->name[1] - '0'],
                "round %d: calls to %s", machine->round, label->text);
        REQUIRE(profile->functions.at[f].is_inlined ||
                    (after.costs->cumulative[f] == before.costs->cumulative[f] &&
                     after.costs->accuracy[f] <= before.costs->accuracy[f]),
                "round %d: %s has changed", machine->round, label->text);
    }
    const char *summary = summary_of(profile, 0);
    ck_assert_str_eq(summary_of(with_inlines(read_run(machine, true)), 0), summary);
    const Analysis merged = analyse(profile_of(merged_text(profile)));
    check_rows(machine, &merged, machine->samples, "merged");
}

TEST(inlined_functions_and_their_lines_are_true_or_bounds) {
    for_all_runs(check_functions);
}

/* Filters */

static StackCosts after_filter(StackCosts all, FilterKind kind, uint32_t function) {
    StackCosts left = {0};
    FOR_EACH (StackCost, sample, all) {
        StackCost kept = {.cost = sample->cost};
        for (uint32_t i = 0; i < sample->depth; i++)
            if (sample->stack[i].function != function)
                kept.stack[kept.depth++] = sample->stack[i];
        if (kind == FILTER_SKIP || (kept.depth < sample->depth) == (kind == FILTER_FOCUS))
            PUSH(arena, left, kind == FILTER_SKIP ? kept : *sample);
    }
    return left;
}

static void check_filters(const Machine *machine) {
    const Profile *profile = with_inlines(read_run(machine, true));
    const uint32_t function = 1 + (uint32_t)machine->round / 4 % (FUNCTIONS - 1);
    for (FilterKind kind = 0; kind <= FILTER_SKIP; kind++) {
        const StackCosts samples = after_filter(machine->samples, kind, function);
        Patterns patterns[FILTER_KINDS] = {0};
        PUSH(arena, patterns[kind],
             pattern_new(arena, FILTER_OPTIONS[kind], formatted(arena, "f%u", function)));
        const Analysis analysis = analyse(filtered_by(profile, patterns, true));
        const Accuracy worst = check_rows(machine, &analysis, samples, FILTER_OPTIONS[kind]);
        REQUIRE(worst != ACCURACY_ESTIMATE || machine->recurses || !machine->has_callers,
                "round %d, %s: an estimate on exact stacks", machine->round, FILTER_OPTIONS[kind]);
        check_pieces(machine, &analysis, samples, FILTER_OPTIONS[kind]);
    }
}

TEST(filters_on_inlined_functions_are_true_or_marked) {
    for_all_runs(check_filters);
}

/* Paths */

/* Returns the cost under a path, on which direct recursion is one frame. */
static Cost cost_under(StackCosts samples, const uint32_t *path, uint32_t length) {
    Cost sum = 0;
    FOR_EACH (StackCost, sample, samples) {
        uint32_t matched = 0;
        for (uint32_t i = 0; i < sample->depth && matched < length; i++) {
            if (i > 0 && sample->stack[i].function == sample->stack[i - 1].function)
                continue;
            if (sample->stack[i].function != path[matched])
                break;
            matched++;
        }
        sum += (matched == length) * sample->cost;
    }
    return sum;
}

static void check_paths(const Machine *machine) {
    const Analysis analysis = analyse(with_inlines(read_run(machine, true)));
    const Paths paths =
        find_paths(&analysis, (PathOptions){CALLEES, .least_estimate = analysis.costs->total / 100,
                                            .conserve = true});
    uint32_t functions[MOST_DEPTH + 1];
    for (const Path *path = paths.at; path < paths.at + paths.count; path++) {
        functions[path->depth] = (uint32_t)(analysis.graph->labels[path->function].name[1] - '0');
        REQUIRE(fits((Figure){path->cost, path->accuracy},
                     cost_under(machine->samples, functions, path->depth + 1)),
                "round %d: a path is wrong", machine->round);
        REQUIRE(path->accuracy == ACCURACY_EXACT || machine->recurses || !machine->has_callers,
                "round %d: an estimate on exact stacks", machine->round);
    }
    REQUIRE(paths.count > 0 && paths.at->cost == analysis.costs->total, "round %d: the root",
            machine->round);
}

TEST(paths_through_inlined_functions_are_as_exact_as_the_stacks) {
    for_all_runs(check_paths);
}

SUITE(inlines, inlined_functions_and_their_lines_are_true_or_bounds,
      filters_on_inlined_functions_are_true_or_marked,
      paths_through_inlined_functions_are_as_exact_as_the_stacks)
