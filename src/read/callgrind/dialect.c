#include "read/callgrind/header.h"

/* A header gets the first dialect that fits it. The last row fits every header. */
static const Dialect DIALECTS[] = {
    {.creator = "callgrind",
     .raw_command_after = KEY_PID,
     .writes_dumps = true,
     .has_contexts = true,
     .only_self_moves = true,
     .forks_repeat = true,
     .outermost = OUTERMOST_BY_DEPTHS,
     .closing_key = KEY_TOTALS},

    {.creator = "cgreport", .outermost = OUTERMOST_BY_COMMENTS, .closing_key = KEY_TOTALS},

    /* Before 2.1.1, Xdebug gave no creator. */
    {.creator = "xdebug 2",
     .version = "0.9.6",
     .appends_runs = true,
     .unclear_event = {"Time", "microseconds"},
     .outermost = OUTERMOST_BY_ORDER,
     .closing_key = KEY_SUMMARY,
     .only_last_closes = true,
     .callees_first = true},

    {.creator = "xdebug",
     .appends_runs = true,
     .has_growth = true,
     .outermost = OUTERMOST_BY_ORDER,
     .closing_key = KEY_SUMMARY,
     .callees_first = true},

    /* This row is for Cachegrind, cg_merge and cg_diff. */
    {.is_anonymous = true,
     .raw_command_after = KEY_CACHE,
     .forks_repeat = true,
     .closing_key = KEY_SUMMARY,
     .has_exact_summary = true},

    /*
     * A recent Cachegrind that simulates no cache writes a bare header. Other producers do too, and
     * write no closing line, so none is required.
     */
    {.is_bare = true,
     .raw_command_after = KEY_COMMAND,
     .forks_repeat = true,
     .has_exact_summary = true},

    {.creator = "xtree", .raw_command_after = KEY_PID, .closing_key = KEY_TOTALS},

    {.creator = "gst-profile",
     .unclear_event = {"Ir", "bytecodes executed"},
     .estimates_calls = true},

    {.creator = "stackprof",
     .unclear_event = {"Instructions", "samples"},
     .closing_key = KEY_TOTALS,
     .has_wrong_totals = true},

    {.creator = "pprofile", .self_only_events = "hits usphit"},

    {.creator = "remake", .appends_runs = true, .self_only_events = "Rt", .inclusive_event = "Wt"},

    {.creator = ""},
};

static bool fits(const Dialect *dialect, const Header *header, const Strings *strings) {
    const char *creator = string_at(strings, header->creator);
    return (dialect->creator && starts_with(creator, dialect->creator)) ||
           (dialect->version && span_is(string_span(strings, header->version), dialect->version)) ||
           (dialect->is_anonymous && !*creator && header->keys & KEY_CACHE) ||
           (dialect->is_bare && (header->keys & ~(unsigned)KEY_EVENTS) == KEY_COMMAND);
}

const Dialect *dialect_of(const Header *header, const Strings *strings) {
    const Dialect *dialect = DIALECTS;
    while (!fits(dialect, header, strings))
        dialect++;
    return dialect;
}

bool dialects_read_alike(const Dialect *a, const Dialect *b) {
    return a->has_contexts == b->has_contexts && a->only_self_moves == b->only_self_moves &&
           a->has_growth == b->has_growth && a->outermost == b->outermost;
}
