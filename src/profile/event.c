#include "profile/event.h"

#include <strings.h>

static const struct {
    const char *name, *meaning;
} MEANINGS[] = {
    /* These are the events of Callgrind and Cachegrind. */
    {"Ir", "instructions executed"},
    {"Dr", "data reads"},
    {"Dw", "data writes"},
    {"I1mr", "first-level instruction cache misses"},
    {"D1mr", "first-level data cache read misses"},
    {"D1mw", "first-level data cache write misses"},
    {"ILmr", "last-level cache instruction misses"},
    {"DLmr", "last-level cache data read misses"},
    {"DLmw", "last-level cache data write misses"},
    {"I2mr", "second-level cache instruction misses"},
    {"D2mr", "second-level cache data read misses"},
    {"D2mw", "second-level cache data write misses"},
    {"ILdmr", "instruction misses that wrote back a dirty line"},
    {"DLdmr", "data read misses that wrote back a dirty line"},
    {"DLdmw", "data write misses that wrote back a dirty line"},
    {"Bc", "conditional branches executed"},
    {"Bcm", "conditional branches mispredicted"},
    {"Bi", "indirect branches executed"},
    {"Bim", "indirect branches mispredicted"},
    {"Ge", "global bus events, such as atomic instructions"},
    {"AcCost1", "cost of poor reuse of first-level cache lines"},
    {"SpLoss1", "bytes loaded into the first-level cache and never used"},
    {"AcCost2", "cost of poor reuse of last-level cache lines"},
    {"SpLoss2", "bytes loaded into the last-level cache and never used"},
    {"sysCount", "system calls"},
    {"sysTime", "time elapsed in system calls"},
    {"sysCpuTime", "processor time in system calls"},
    {"allocCount", "allocations"},
    {"allocSize", "bytes allocated"},
    /* These are the events of Xdebug 3, which records freed memory as 0. */
    {"Time_(10ns)", "elapsed time"},
    {GROWTH_EVENT, "memory growth"},
};

static const struct {
    const char *symbol, *word;
    Unit unit;
} UNITS[] = {
    {"ns", "nanoseconds", {DIMENSION_SECONDS, 1e-9}},
    {"us", "microseconds", {DIMENSION_SECONDS, 1e-6}},
    {"\xc2\xb5s", "usec", {DIMENSION_SECONDS, 1e-6}},
    {"ms", "milliseconds", {DIMENSION_SECONDS, 1e-3}},
    {"s", "seconds", {DIMENSION_SECONDS, 1}},
    {"B", "bytes", {DIMENSION_BYTES, 1}},
};

static EventNote *find_note(const Origin *origin, StringId name) {
    for (uint32_t i = 0; i < origin->notes.count; i++)
        if (origin->notes.at[i].name == name)
            return &origin->notes.at[i];
    return NULL;
}

static void reconcile(const Profile *profile, StringId event, StringId *known, StringId given) {
    if (*known == STRING_EMPTY)
        *known = given;
    else if (given != STRING_EMPTY && given != *known)
        error_warn(profile->arena->errors, "event %s is '%s' here, but was '%s' before",
                   profile_string(profile, event), profile_string(profile, given),
                   profile_string(profile, *known));
}

void event_set_note(Profile *profile, EventNote note) {
    EventNote *known = find_note(profile->origin, note.name);
    if (known)
        *known = note;
    else if (profile->origin->notes.count == MAX_EVENTS)
        error_fail(profile->arena->errors, "over the limit of %d events", MAX_EVENTS);
    else
        PUSH(profile->arena, profile->origin->notes, note);
}

void event_add_note(Profile *profile, EventNote note) {
    EventNote known = event_note(profile, note.name);
    reconcile(profile, note.name, &known.long_name, note.long_name);
    reconcile(profile, note.name, &known.formula, note.formula);
    event_set_note(profile, known);
}

EventNote event_note(const Profile *profile, StringId name) {
    const EventNote *note = find_note(profile->origin, name);
    return note ? *note : (EventNote){.name = name};
}

static const char *usual_meaning(const char *name) {
    for (size_t i = 0; i < COUNT_OF(MEANINGS); i++)
        if (strcmp(MEANINGS[i].name, name) == 0)
            return MEANINGS[i].meaning;
    return "";
}

const char *event_meaning(const Profile *profile, EventId event) {
    const EventNote note = event_note(profile, profile->events.at[event].name);
    const char *name = profile_string(profile, note.name);
    const char *long_name = profile_string(profile, note.long_name);
    const char *usual = usual_meaning(name);
    /* Callgrind's "sysTime (elapsed ns)" gives a unit, and explains nothing. */
    const bool only_unit =
        *usual && starts_with(long_name, name) && starts_with(long_name + strlen(name), " (");
    if (*long_name && !only_unit)
        return long_name;
    return profile->events.at[event].factors ? profile_string(profile, note.formula) : usual;
}

/* Returns the unit in the last word of `text`, which may be in parentheses and have a factor. */
static Unit unit_in(const char *text) {
    const char *end = text + strlen(text);
    if (end > text && end[-1] == ')')
        end--;
    const char *start = end;
    while (start > text && !strchr(" (_", start[-1]))
        start--;
    double factor = start < end && is_digit(*start) ? 0 : 1;
    for (; start < end && is_digit(*start) && factor < 1e9; start++)
        factor = factor * 10 + (*start - '0');

    const Span word = span_between(start, end);
    const bool in_parentheses = *end == ')';
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        const bool is_symbol =
            span_is(word, UNITS[i].symbol) && (word.length > 1 || in_parentheses);
        const bool is_word = word.length == strlen(UNITS[i].word) &&
                             strncasecmp(word.at, UNITS[i].word, word.length) == 0;
        if (is_symbol || is_word)
            return (Unit){UNITS[i].unit.dimension, UNITS[i].unit.scale * factor};
    }
    return (Unit){DIMENSION_NONE, 1};
}

Unit event_unit(const Profile *profile, EventId event) {
    const EventNote note = event_note(profile, profile->events.at[event].name);
    const Unit unit = unit_in(profile_string(profile, note.name));
    return unit.dimension != DIMENSION_NONE ? unit
                                            : unit_in(profile_string(profile, note.long_name));
}

bool event_is_growth(const Profile *profile, EventId event) {
    return span_is(string_span(profile->strings, profile->events.at[event].name), GROWTH_EVENT);
}

bool event_has_growth(const Profile *profile, EventId event) {
    for (EventId term = 0; term <= event; term++)
        if (event_factor(profile, event, term) != 0 && event_is_growth(profile, term))
            return true;
    return false;
}

bool event_is_self_only(const Profile *profile, EventId event) {
    for (EventId term = 0; term <= event; term++)
        if (event_factor(profile, event, term) != 0 &&
            string_set_has(&profile->origin->self_only_events, profile->events.at[term].name))
            return true;
    return false;
}

static bool is_time(const Profile *profile, EventId recorded) {
    /* These are the names that profilers give to a time without a unit, or to timed samples. */
    static const char *const NAMES[] = {"Time",     "Ticks",   "Hits",       "Samples",
                                        "Wt",       "Rt",      "wall_time",  "process_time",
                                        "cpu_time", "sysTime", "sysCpuTime", NULL};
    return event_unit(profile, recorded).dimension == DIMENSION_SECONDS ||
           span_is_any(string_span(profile->strings, profile->events.at[recorded].name), NAMES) ||
           strcmp(event_meaning(profile, recorded), "samples") == 0;
}

bool event_is_timed(const Profile *profile, EventId event) {
    for (EventId term = 0; term <= event; term++)
        if (event_factor(profile, event, term) != 0 && is_time(profile, term))
            return true;
    return false;
}

Cost event_self_sum(const Profile *profile, EventId event) {
    Cost sum = 0;
    for (FunctionId f = 0; f < profile->functions.count; f++)
        cost_add(profile->arena->errors, &sum, profile->events.at[event].columns[COLUMN_SELF][f]);
    return sum;
}

bool event_has_cost(const Profile *profile, EventId event) {
    const Cost *self = profile->events.at[event].columns[COLUMN_SELF];
    for (FunctionId f = 0; self && f < profile->functions.count; f++)
        if (self[f] != 0)
            return true;
    return false;
}

EventId event_default(const Profile *profile) {
    if (profile->origin->only_event != STRING_EMPTY || !event_is_self_only(profile, 0))
        return 0;
    for (EventId e = 1; e < profile->events.count; e++)
        if (!event_is_self_only(profile, e) && event_has_cost(profile, e))
            return e;
    return 0;
}
