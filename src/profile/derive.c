/*
 * Derived events, as in "event: Cycles = Ir + 10 * L1m".
 *
 *     formula = term (("+" | "-") term)*
 *     term    = [number ["*"]] name
 *
 * A formula is linear, so it applies to each column of sums as it would have to each cost line.
 */
#include "profile/event.h"

typedef struct Formula {
    Cost factor[MAX_EVENTS]; /* by event */
    uint64_t part_count;     /* the least among its terms */
} Formula;

/* Adds a term to the formula. Returns what follows it, or null if it names no event yet. */
static const char *term(const Profile *profile, const char *at, Cost sign, Formula *formula) {
    Errors *errors = profile->arena->errors;
    Cost factor = is_digit(*at) ? 0 : 1;
    for (; is_digit(*at); at++)
        factor = cost_sum(errors, cost_product(errors, factor, 10), *at - '0');
    at = skip_blanks(at);
    if (*at == '*')
        at = skip_blanks(at + 1);

    /* A hyphen is a minus only if it is not part of a name, as in cpu-clock. */
    Span name = {at, strcspn(at, " \t+")};
    if (profile_find_event(profile, intern(profile->strings, name)) == NONE)
        name.length = strcspn(at, " \t+-");
    const EventId event = profile_find_event(profile, intern(profile->strings, name));
    if (event == NONE)
        return NULL;
    cost_add(errors, &formula->factor[event], sign * factor);
    if (profile->events.at[event].part_count < formula->part_count)
        formula->part_count = profile->events.at[event].part_count;
    return skip_blanks(span_end(name));
}

static bool parse_formula(const Profile *profile, const char *at, Formula *formula) {
    *formula = (Formula){.part_count = UINT64_MAX};
    at = term(profile, at, 1, formula);
    while (at && (*at == '+' || *at == '-'))
        at = term(profile, skip_blanks(at + 1), *at == '-' ? -1 : 1, formula);
    return at && *at == '\0';
}

static void add_event(Profile *profile, StringId name, const Formula *formula) {
    Errors *errors = profile->arena->errors;
    const EventId id = profile_event(profile, name);
    Event *events = profile->events.at;
    events[id].factors = memcpy(NEW(profile->arena, Cost, id), formula->factor, id * sizeof(Cost));
    events[id].part_count = formula->part_count;
    for (EventId e = 0; e < id; e++) {
        if (formula->factor[e] == 0)
            continue;
        for (Column column = 0; column < COLUMN_COUNT && events[id].columns[column]; column++)
            for (uint32_t i = 0; i < profile_row_count(profile, column); i++)
                cost_add(errors, &events[id].columns[column][i],
                         cost_product(errors, formula->factor[e], events[e].columns[column][i]));
    }
}

static bool is_pending(const Profile *profile, const EventNote *note) {
    return note->formula != STRING_EMPTY && profile_find_event(profile, note->name) == NONE;
}

void events_derive(Profile *profile) {
    const EventNote *notes = profile->origin->notes.at;
    const uint32_t count = profile->origin->notes.count;

    /* A formula may use one that comes later, so go round until a pass adds nothing. */
    for (uint32_t before = NONE; before != profile->events.count;) {
        before = profile->events.count;
        for (uint32_t i = 0; i < count; i++) {
            Formula formula;
            if (is_pending(profile, &notes[i]) &&
                parse_formula(profile, profile_string(profile, notes[i].formula), &formula))
                add_event(profile, notes[i].name, &formula);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (is_pending(profile, &notes[i]))
            error_warn(profile->arena->errors,
                       "event %s is left out: '%s' is not a sum of events in the profile",
                       profile_string(profile, notes[i].name),
                       profile_string(profile, notes[i].formula));
}

Cost event_part_total(const Profile *profile, EventId event, const Part *part) {
    const PartTotal *recorded = profile->origin->totals.at + part->first_total;
    Errors *errors = profile->arena->errors;
    Cost totals[MAX_EVENTS] = {0};
    for (uint32_t i = 0; i < part->total_count; i++)
        totals[profile_find_event(profile, recorded[i].event)] = recorded[i].cost;
    for (EventId e = 0; e <= event; e++) {
        const Cost *factors = profile->events.at[e].factors;
        for (EventId term = 0; factors && term < e; term++)
            cost_add(errors, &totals[e], cost_product(errors, factors[term], totals[term]));
    }
    return totals[event];
}
