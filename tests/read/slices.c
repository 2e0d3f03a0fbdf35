/*
 * What is read must not depend on the number of workers, on where slices end, or on what is folded.
 * Lines that end in CR LF are never folded, so such a copy of each input gives the right answer.
 */
#include "support.h"

#include <inttypes.h>

typedef struct Maker {
    Text text;
    uint64_t seed;
    uint32_t odd_in; /* About one line in this many is damaged or unusual; none if this is 0. */
    bool has_huge_costs;
    bool is_defined[2][12];
} Maker;

enum { FILES, FUNCTIONS, ID_COUNT = 12 };

static uint32_t pick(Maker *maker, uint32_t bound) {
    return random_below(&maker->seed, bound);
}

/* Ends a line. It may be followed by one that changes the meaning of those after it. */
static void end_line(Maker *maker) {
    /* clang-format off */
    static const char *const ODD[] = {
        "", "# comment", "what", "1 2 x", "5 6 7 8 9 10", "1 2 3 ", "7 12345678 9", "1 1 -5", "fx=1",
        "fn=(3) again", "fl=(1) again.c", "fn=(40)", "cfn=(41)", "cfl=(42)", "fn=bare", "fi=(2)",
        "ob=(1) one.so", "cob=(2) two.so", "calls=1 0 0", "calls=2 0\n1 1 1", "calls=x",
        "\nfl=(43)\nfn=(44)\n1 2 3", "cfl=(45)\ncfn=(46)\ncalls=1 0 0\n1 2 3", "\nfl=(1)\nfn=(1)",
        "summary: 5 5", "totals: 5", "events: Time", "positions: line", "part: 2", "fn=(1)'2'(2)",
    };
    /* clang-format on */
    text_add_char(&maker->text, '\n');
    if (maker->odd_in > 0 && pick(maker, maker->odd_in) == 0)
        text_format(&maker->text, "%s\n", ODD[pick(maker, COUNT_OF(ODD))]);
}

static void add_name(Maker *maker, const char *key, int table, uint32_t id, bool has_suffix) {
    text_format(&maker->text, "%s=(%u)", key, id);
    if (!maker->is_defined[table][id])
        text_format(&maker->text, " %s%u%s", table == FILES ? "file" : "f",
                    has_suffix ? id / 3 : id,
                    has_suffix ? (const char *[]){"", "'2", "'main"}[id % 3] : "");
    maker->is_defined[table][id] = true;
    end_line(maker);
}

static void add_costs(Maker *maker, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const Cost huge = maker->has_huge_costs && pick(maker, 60) == 0 ? INT64_MAX / 2 : 0;
        const Cost small = pick(maker, 3) == 0 ? 0 : pick(maker, 1U << pick(maker, 25));
        text_format(&maker->text, " %" PRId64,
                    huge                           ? huge
                    : i > 0 && pick(maker, 9) == 0 ? -small
                                                   : small);
    }
    end_line(maker);
}

/* Writes an invocation after its callees, as Xdebug does. Returns the id of its function. */
static uint32_t add_invocation(Maker *maker, uint32_t depth, uint32_t event_count) {
    uint32_t callees[4];
    const uint32_t count = depth == 0 ? 0 : pick(maker, COUNT_OF(callees) + 1);
    for (uint32_t i = 0; i < count; i++)
        callees[i] = add_invocation(maker, depth - 1, event_count);
    const uint32_t id = pick(maker, ID_COUNT);
    end_line(maker);
    add_name(maker, "fl", FILES, id % 3, false);
    add_name(maker, "fn", FUNCTIONS, id, false);
    text_format(&maker->text, "%u", pick(maker, 200));
    add_costs(maker, event_count);
    for (uint32_t i = 0; i < count; i++) {
        add_name(maker, "cfl", FILES, callees[i] % 3, false);
        add_name(maker, "cfn", FUNCTIONS, callees[i], false);
        text_format(&maker->text, "calls=1 0 0\n%u", pick(maker, 200));
        add_costs(maker, event_count);
    }
    return id;
}

static void add_xdebug_run(Maker *maker) {
    const uint32_t event_count = 1 + pick(maker, 2);
    text_format(&maker->text, "version: 1\ncreator: xdebug %u\npart: 1\n\nevents: Time%s\n",
                2 + pick(maker, 2), event_count > 1 ? " Memory_(bytes)" : "");
    for (int i = 0; i < 3; i++)
        add_invocation(maker, 4, event_count);
    text_add(&maker->text, "\nsummary: 1 1\n");
}

static void add_callgrind_part(Maker *maker) {
    static const char *const POSITIONS[] = {"0x4a0 12", "+3 *", "+12 -4", "* +1", "-2 700"};
    const uint32_t event_count = 1 + pick(maker, 3);
    text_format(&maker->text, "creator: callgrind\npositions: instr line\nevents: %.*s\n",
                (int)event_count * 5 - 1, "Time Read Miss");
    for (int i = 0; i < 250; i++) {
        const uint32_t kind = pick(maker, 12);
        if (kind <= 1)
            add_name(maker, kind == 0 ? "fn" : "cfn", FUNCTIONS, pick(maker, ID_COUNT), true);
        if (kind == 2)
            add_name(maker, pick(maker, 2) ? "fl" : "fi", FILES, pick(maker, 3), false);
        text_add(&maker->text, kind == 1 ? "calls=3 0x10 1\n" : kind == 3 ? "jcnd=1/2 +4 *\n" : "");
        text_add(&maker->text, POSITIONS[pick(maker, COUNT_OF(POSITIONS))]);
        add_costs(maker, pick(maker, event_count + 1));
    }
    text_add(&maker->text, "totals: 1\n");
}

static Span random_input(uint64_t seed) {
    Maker maker = {text_new(arena), .seed = seed};
    maker.odd_in = (const uint32_t[]){0, 15, 150, 600}[pick(&maker, 4)];
    maker.has_huge_costs = pick(&maker, 8) == 0;
    text_format(&maker.text, "#%1024s\n", ""); /* The first slice is never shorter than this. */
    for (uint32_t parts = 1 + pick(&maker, 2); parts > 0; parts--)
        (seed % 3 == 0 ? add_callgrind_part : add_xdebug_run)(&maker);
    return text_span(&maker.text);
}

static Span with_carriage_returns(Span text) {
    Text result = text_new(arena);
    for (size_t i = 0; i < text.length; i++) {
        text_add(&result, text.at[i] == '\n' ? "\r" : "");
        text_add_char(&result, text.at[i]);
    }
    return text_span(&result);
}

typedef struct Reading {
    Span input;
    ParseOptions options;
    Text result;
} Reading;

static void describe(Text *text, const Profile *profile) {
    FOR_EACH (Function, f, profile->functions)
        text_format(text, "%u %u %u %d %d\n", f->key.name, f->key.file, f->key.object, f->recorded,
                    f->outermost_unknown);
    FOR_EACH (Call, call, profile->calls)
        text_format(text, "%u>%u %" PRId64 "\n", call->caller, call->callee, call->count);
    FOR_EACH (Context, context, profile->contexts)
        text_format(text, "%u %" PRIx64 " %u\n", context->function, context->above, context->depth);
    FOR_EACH (Arc, arc, profile->arcs)
        text_format(text, "%u>%u %" PRId64 "\n", arc->caller, arc->callee, arc->count);
    FOR_EACH (Site, site, profile->sites)
        text_format(text, "%u:%u@%" PRIx64 " %" PRId64 "\n", site->key.file, site->key.line,
                    site->key.address, site->count);
    FOR_EACH (Event, event, profile->events) {
        const StringId only = profile->origin->only_event;
        const Column end =
            only == STRING_EMPTY || only == event->name ? COLUMN_COUNT : COLUMN_SELF + 1;
        for (Column column = 0; column < end; column++)
            for (uint32_t row = 0; row < profile_row_count(profile, column); row++)
                text_format(text, "%" PRId64 " ", event->columns[column][row]);
    }
    text_format(text, "%x %s\n", profile->origin->marks,
                profile->origin->lost_order ? profile->origin->lost_order : "in order");
}

static void read_and_describe(void *argument) {
    Reading *reading = argument;
    Profile *profile = empty_profile();
    add_input(profile, reading->input, reading->options);
    describe(&reading->result, profile);
    profile_free(profile);
}

/* Returns the warnings and the error, followed by all that the profile holds. */
static const char *outcome_of(Span input, ParseOptions options) {
    Reading reading = {input, options, text_new(arena)};
    warnings.length = 0;
    const char *error = failure_of(read_and_describe, &reading);
    return formatted(arena, "%s%s\n%s", text_string(&warnings), error,
                     text_string(&reading.result));
}

TEST(neither_workers_nor_slices_nor_folding_change_what_is_read) {
    static const ParseOptions DETAILS[] = {
        {0},
        {.first_event_only = true},
        {.keep_contexts = true},
        {.keep_contexts = true, .split_contexts = true},
        {.keep_sites = true, .keep_addresses = true},
    };
    uint32_t overflows = 0;
    uint32_t whole_runs = 0;
    for (uint64_t seed = 1; seed <= 400; seed++) {
        const Span input = random_input(seed);
        ParseOptions options = DETAILS[seed % COUNT_OF(DETAILS)];
        options.worker_count = 1;
        const char *expected = outcome_of(with_carriage_returns(input), options);
        overflows += strstr(expected, "64 bits") != NULL;
        whole_runs += seed % 3 != 0 && strstr(expected, "in order");
        uint64_t state = seed;
        for (uint32_t most_bytes = 8; most_bytes <= 32768; most_bytes *= 16) {
            options.worker_count = 1 + random_below(&state, 5);
            options.slice_bytes = most_bytes / 4 + random_below(&state, most_bytes);
            const char *actual = outcome_of(input, options);
            REQUIRE(strcmp(actual, expected) == 0,
                    "seed %" PRIu64 ", %u workers, slices of %zu:\n%.600s\nand not\n%.600s", seed,
                    options.worker_count, options.slice_bytes, actual, expected);
        }
    }
    /* The inputs have to reach both the check for overflow and the replay of the stack. */
    ck_assert_uint_gt(overflows, 10);
    ck_assert_uint_gt(whole_runs, 40);
}

SUITE(slices, neither_workers_nor_slices_nor_folding_change_what_is_read)
