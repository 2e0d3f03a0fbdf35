/*
 * Derived events, as in "event: Cycles = Ir + 10 * L1m".
 *
 *     formula = ["-"] term (("+" | "-") term)*
 *     term    = [number ["*"]] name ["*" number]
 *
 * A formula is linear, so it applies to each column of sums as it would have to each cost line.
 */
#include "profile/event.h"

#include <inttypes.h>

const Definition BUILT_IN_EVENTS[] = {
    {"L1m", "I1mr + D1mr + D1mw", "first-level cache misses", false},
    {"L2m", "I2mr + D2mr + D2mw", "second-level cache misses", false},
    {"LLm", "ILmr + DLmr + DLmw", "last-level cache misses", false},
    {"Bm", "Bcm + Bim", "branches mispredicted", false},
    {"CEst", "Ir + 10 Bm + 10 L1m + 20 Ge + 100 L2m + 100 LLm", "estimated cycles", true},
    {0},
};

typedef struct Formula {
    Arena *arena;
    const Profile *profile;
    Cost factor[MAX_EVENTS]; /* by recorded event */
    uint64_t part_count;     /* the lowest part count among the terms */
    FormulaFault fault;
} Formula;

static EventId event_named(const Profile *profile, Span name) {
    return profile_find_event(profile, intern(profile->strings, name));
}

/* Returns the built-in event of this name, or null if there is none or an input redefines it. */
static const Definition *find_built_in(const Profile *profile, Span name) {
    for (const Definition *known = BUILT_IN_EVENTS; known->name; known++)
        if (span_is(name, known->name) &&
            event_note(profile, intern(profile->strings, name)).formula == STRING_EMPTY)
            return known;
    return NULL;
}

static void add_sum(Formula *formula, const char *at, Cost scale);

static void add_name(Formula *formula, Span name, Cost factor) {
    Errors *errors = formula->arena->errors;
    const EventId id = event_named(formula->profile, name);
    if (id == NONE) {
        const Definition *known = find_built_in(formula->profile, name);
        if (known)
            add_sum(formula, definition_in(formula->arena, formula->profile, *known).formula,
                    factor);
        else
            formula->fault = (FormulaFault){true, name};
        return;
    }
    const Event *event = &formula->profile->events.at[id];
    for (EventId e = 0; e <= id; e++)
        cost_add(errors, &formula->factor[e],
                 cost_product(errors, factor, event_factor(formula->profile, id, e)));
    if (event->part_count < formula->part_count)
        formula->part_count = event->part_count;
}

/* Multiplies the factor by the number at `at`, if there is one. Returns the text after it. */
static const char *take_number(Errors *errors, const char *at, Cost *factor) {
    Cost number = is_digit(*at) ? 0 : 1;
    for (; is_digit(*at); at++)
        number = cost_sum(errors, cost_product(errors, number, 10), *at - '0');
    *factor = cost_product(errors, *factor, number);
    return skip_blanks(at);
}

/* Adds the term at `at` to the formula, times `factor`. Returns the text after the term. */
static const char *add_term(Formula *formula, const char *at, Cost factor) {
    Errors *errors = formula->arena->errors;
    at = take_number(errors, skip_blanks(at), &factor);
    if (*at == '*')
        at = skip_blanks(at + 1);

    /* A hyphen is a minus only if it is not part of a name, as in cpu-clock. */
    Span name = {at, strcspn(at, " \t+*")};
    if (event_named(formula->profile, name) == NONE)
        name.length = strcspn(at, " \t+*-");
    at = skip_blanks(span_end(name));
    if (*at == '*' && is_digit(*skip_blanks(at + 1)))
        at = take_number(errors, skip_blanks(at + 1), &factor);
    add_name(formula, name, factor);
    /* A term that begins with no letter is most likely a fraction or a bracket, not an event. */
    if (formula->fault.any && !is_letter(*name.at))
        formula->fault.unknown.length = 0;
    return at;
}

static void add_sum(Formula *formula, const char *at, Cost scale) {
    Errors *errors = formula->arena->errors;
    at = skip_blanks(at);
    if (*at != '-')
        at = add_term(formula, at, scale);
    while (!formula->fault.any && (*at == '+' || *at == '-'))
        at = add_term(formula, at + 1, cost_product(errors, scale, *at == '-' ? -1 : 1));
    formula->fault.any |= *at != '\0';
}

static Formula formula_read(Arena *arena, const Profile *profile, const char *text) {
    Formula formula = {arena, profile, .part_count = UINT64_MAX};
    add_sum(&formula, text, 1);
    return formula;
}

FormulaFault formula_check(Arena *arena, const Profile *profile, const char *formula) {
    return formula_read(arena, profile, formula).fault;
}

Definition definition_in(Arena *arena, const Profile *profile, Definition definition) {
    if (!definition.is_open)
        return definition;
    Text terms = text_new(arena);
    uint32_t count = 0;
    for (const char *at = definition.formula; *at; at += strspn(at, "+")) {
        const Span text = span_trim((Span){at, strcspn(at, "+")});
        const char *term = arena_string(arena, text.at, text.length);
        if (!formula_check(arena, profile, term).any) {
            text_add_item(&terms, " + ", term);
            count++;
        } else if (count == 0) {
            return definition;
        }
        at += strcspn(at, "+");
    }
    if (count < 2)
        return definition;
    const char *formula = text_string(&terms);
    return (Definition){definition.name, formula,
                        formatted(arena, "%s: %s", definition.meaning, formula), false};
}

const char *event_terms(Arena *arena, const Profile *profile, EventId event) {
    StringSet names = {.index = index_new(arena)};
    for (EventId term = 0; term <= event; term++)
        if (event_factor(profile, event, term) != 0)
            string_set_add(arena, &names, profile->events.at[term].name);
    const char **sorted = string_set_sorted(arena, &names, profile->strings);
    Text terms = text_new(arena);
    for (uint32_t i = 0; i < names.ids.count; i++) {
        const Cost factor = event_factor(profile, event, event_named(profile, span_of(sorted[i])));
        text_add_item(&terms, " + ", factor == 1 ? "" : formatted(arena, "%" PRId64 " ", factor));
        text_add(&terms, sorted[i]);
    }
    return text_string(&terms);
}

static EventId add_event(Profile *profile, EventNote note) {
    Errors *errors = profile->arena->errors;
    const Formula formula =
        formula_read(profile->arena, profile, profile_string(profile, note.formula));
    const EventId id = profile_event(profile, note.name);
    Event *events = profile->events.at;
    events[id].factors = memcpy(NEW(profile->arena, Cost, id), formula.factor, id * sizeof(Cost));
    events[id].part_count = formula.part_count;
    for (EventId e = 0; e < id; e++) {
        if (formula.factor[e] == 0)
            continue;
        for (Column column = 0; column < COLUMN_COUNT && events[id].columns[column]; column++)
            for (uint32_t i = 0; i < profile_row_count(profile, column); i++)
                cost_add(errors, &events[id].columns[column][i],
                         cost_product(errors, formula.factor[e], events[e].columns[column][i]));
    }
    return id;
}

EventId event_define(Profile *profile, Definition definition) {
    const EventNote note = {intern(profile->strings, span_of(definition.name)),
                            intern(profile->strings, span_of(definition.meaning)),
                            intern(profile->strings, span_of(definition.formula))};
    event_set_note(profile, note);
    return add_event(profile, note);
}

const char *events_addable(Arena *arena, const Profile *profile) {
    Text names = text_new(arena);
    for (const Definition *known = BUILT_IN_EVENTS; known->name; known++)
        if (event_named(profile, span_of(known->name)) == NONE &&
            !formula_check(arena, profile, definition_in(arena, profile, *known).formula).any)
            text_add_item(&names, " ", known->name);
    return text_string(&names);
}

static bool is_pending(const Profile *profile, EventNote note) {
    return note.formula != STRING_EMPTY && profile_find_event(profile, note.name) == NONE;
}

void events_derive(Profile *profile) {
    const EventNote *notes = profile->origin->notes.at;
    const uint32_t count = profile->origin->notes.count;

    /* A formula may use an event that is defined later, so repeat until a pass adds nothing. */
    for (uint32_t before = NONE; before != profile->events.count;) {
        before = profile->events.count;
        for (uint32_t i = 0; i < count; i++)
            if (is_pending(profile, notes[i]) &&
                !formula_check(profile->arena, profile, profile_string(profile, notes[i].formula))
                     .any)
                add_event(profile, notes[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        if (is_pending(profile, notes[i]))
            error_warn(profile->arena->errors,
                       "event %s is left out: '%s' is not a sum of events in the profile",
                       profile_string(profile, notes[i].name),
                       profile_string(profile, notes[i].formula));
}

Cost event_part_total(const Profile *profile, EventId event, const Part *part) {
    const PartTotal *recorded = profile->origin->totals.at + part->first_total;
    Errors *errors = profile->arena->errors;
    Cost total = 0;
    for (uint32_t i = 0; i < part->total_count; i++) {
        const EventId term = profile_find_event(profile, recorded[i].event);
        cost_add(errors, &total,
                 cost_product(errors, event_factor(profile, event, term), recorded[i].cost));
    }
    return total;
}
