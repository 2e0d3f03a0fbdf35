/* Works out which events a request names, and gives each its limits. */
#include "profile/event.h"
#include "query/query.h"

#include <strings.h>

typedef struct Chooser {
    Arena *arena;
    const Request *request;
    Profile *const *sides;
    uint32_t side_count, old_count;
    Profile *profile;         /* The last side, whose ids the lists below hold. */
    ARRAY(EventId) available; /* The events that all sides have, and then the defined ones. */
    uint32_t recorded_count;  /* How many of those came with the inputs. */
    ARRAY(EventId) chosen;
    ARRAY(Limits) limits; /* In the order of `chosen`. */
    const Limit *limit;   /* The limit whose events are being chosen, or null. */
} Chooser;

static const char *name_of(const Chooser *chooser, EventId event) {
    return profile_string(chooser->profile, chooser->profile->events.at[event].name);
}

static void choose(Chooser *chooser, EventId event) {
    uint32_t place = 0;
    while (place < chooser->chosen.count && chooser->chosen.at[place] != event)
        place++;
    if (place == chooser->chosen.count) {
        PUSH(chooser->arena, chooser->chosen, event);
        PUSH(chooser->arena, chooser->limits, limits_none());
    }
    if (chooser->limit)
        chooser->limits.at[place].of[chooser->limit->kind] = chooser->limit->amount;
}

const char *side_name(Arena *arena, uint32_t side, uint32_t side_count) {
    if (side_count == 1)
        return "";
    return side == 0 ? "old" : side == side_count - 1 ? "new" : formatted(arena, "run%u", side + 1);
}

static const char *side_phrase(const Chooser *chooser, uint32_t side) {
    return chooser->old_count == 0     ? "profile"
           : side < chooser->old_count ? "old profile"
                                       : "new profile";
}

static bool is_on_all_sides(const Chooser *chooser, StringId name) {
    for (uint32_t side = 0; side < chooser->side_count; side++)
        if (profile_find_event(chooser->sides[side], name) == NONE)
            return false;
    return true;
}

/* Formulas */

/* Only Valgrind writes the terms of the built-in events. */
static const char *how_to_record(const Profile *profile, Span term) {
    for (const Definition *known = BUILT_IN_EVENTS; known->name; known++)
        if (term.length > strlen("Ir") && span_find(span_of(known->formula), term))
            return profile->origin->is_by_valgrind
                       ? "; record it again, with this --event before --run"
                       : "; record with valgrind --cache-sim=yes --branch-sim=yes";
    return "";
}

static EventId define(const Chooser *chooser, uint32_t side, Definition definition) {
    Errors *errors = chooser->arena->errors;
    Profile *profile = chooser->sides[side];
    definition = definition_in(chooser->arena, profile, definition);
    if (profile_find_event(profile, intern(profile->strings, span_of(definition.name))) != NONE)
        error_usage(errors, "there is an event %s already; give the formula another name",
                    definition.name);
    const FormulaFault fault = formula_check(chooser->arena, profile, definition.formula);
    const Span needed = definition.is_open ? span_of("its first term and one more") : fault.unknown;
    if (needed.length > 0)
        error_usage(errors, "event %s = %s needs %.*s, and the %s has only %s%s", definition.name,
                    definition.formula, (int)needed.length, needed.at, side_phrase(chooser, side),
                    profile_event_names(chooser->arena, profile, 0),
                    how_to_record(profile, fault.unknown));
    if (fault.any || !*definition.name)
        error_usage(errors,
                    "'%s=%s' is no formula: that is a name, and a sum of events with whole "
                    "factors, as in Miss=D1mr+2*D1mw",
                    definition.name, definition.formula);
    return event_define(profile, definition);
}

/* CEst has the terms that a profile records, so two profiles can mean different things by it. */
static void choose_definition(Chooser *chooser, Definition definition) {
    const EventId event = define(chooser, chooser->side_count - 1, definition);
    const char *is = event_terms(chooser->arena, chooser->profile, event);
    for (uint32_t side = 0; side + 1 < chooser->side_count; side++) {
        const char *was =
            event_terms(chooser->arena, chooser->sides[side], define(chooser, side, definition));
        if (strcmp(was, is) != 0)
            error_fail(
                chooser->arena->errors,
                "the terms of %s differ: it is %s in the %s, and %s in the new one; "
                "record both with the same options, or give a formula of the events in common",
                name_of(chooser, event), was, side_phrase(chooser, side), is);
    }
    PUSH(chooser->arena, chooser->available, event);
    choose(chooser, event);
}

static const char *trimmed(Arena *arena, const char *start, const char *end) {
    const Span text = span_trim(span_between(start, end));
    return arena_string(arena, text.at, text.length);
}

static bool choose_formula(Chooser *chooser, Span text) {
    const char *sign = memchr(text.at, '=', text.length);
    if (sign)
        choose_definition(chooser, (Definition){trimmed(chooser->arena, text.at, sign),
                                                trimmed(chooser->arena, sign + 1, span_end(text)),
                                                "", false});
    return sign;
}

static bool begins_like(const char *known, Span name) {
    return name.length > 0 && strncasecmp(known, name.at, name.length) == 0;
}

static void choose_calls(Chooser *chooser) {
    Errors *errors = chooser->arena->errors;
    if (chooser->request->inlines)
        error_usage(
            errors,
            "event calls does not go with --inlines, since no entry into an inlined function is counted");
    const bool by_line = request_needs_lines(chooser->request);
    if (by_line || !request_is_report(chooser->request))
        error_usage(errors, "event calls is counted by stack, and not by %s",
                    by_line ? "line or source" : "part");
    EventId event = NONE;
    for (uint32_t side = 0; side < chooser->side_count; side++)
        if ((event = invocations_define(chooser->sides[side])) == NONE)
            error_usage(errors, "event calls needs exact stacks, which the %s lacks. %s",
                        side_phrase(chooser, side), phrase_stack_advice(chooser->sides[side]));
    PUSH(chooser->arena, chooser->available, event);
    choose(chooser, event);
}

static bool choose_built_in(Chooser *chooser, Span name) {
    if (name.length == strlen(CALLS_EVENT) && begins_like(CALLS_EVENT, name)) {
        choose_calls(chooser);
        return true;
    }
    for (const Definition *known = BUILT_IN_EVENTS; known->name; known++) {
        if (begins_like(known->name, name) && known->name[name.length] == '\0') {
            choose_definition(chooser, *known);
            return true;
        }
    }
    return false;
}

/* Names */

/* Returns a sentence if only some sides have the named event. A null name checks every event. */
static const char *lone_event(const Chooser *chooser, const Span *name) {
    for (uint32_t side = 0; side < chooser->side_count; side++) {
        for (EventId e = 0; e < chooser->sides[side]->events.count; e++) {
            const StringId id = chooser->sides[side]->events.at[e].name;
            const char *known = profile_string(chooser->profile, id);
            if ((!name || span_is(*name, known)) && !is_on_all_sides(chooser, id))
                return formatted(chooser->arena, "event %s is only in the %s", known,
                                 side_phrase(chooser, side));
        }
    }
    return NULL;
}

static bool choose_exactly(Chooser *chooser, Span name) {
    FOR_EACH_ID (event, chooser->available) {
        if (span_is(name, name_of(chooser, event))) {
            choose(chooser, event);
            return true;
        }
    }
    const char *lone = lone_event(chooser, &name);
    if (lone)
        error_usage(chooser->arena->errors, "%s", lone);
    if (!span_is(name, "all"))
        return false;
    lone = lone_event(chooser, NULL);
    if (lone)
        error_warn(chooser->arena->errors, "%s, so not all events can be compared", lone);
    for (uint32_t i = 0; i < chooser->recorded_count; i++)
        choose(chooser, chooser->available.at[i]);
    return true;
}

/* Chooses the event of that name, or one that begins so, or a built-in one, ignoring case. */
static void choose_loosely(Chooser *chooser, Span name) {
    Text all = text_new(chooser->arena);
    Text similar = text_new(chooser->arena);
    EventId found[2] = {NONE, NONE}; /* Indexed by whether the whole name matched. */
    uint32_t count[2] = {0, 0};
    FOR_EACH_ID (event, chooser->available) {
        const char *known = name_of(chooser, event);
        text_add_item(&all, " ", known);
        if (!begins_like(known, name))
            continue;
        const bool whole = known[name.length] == '\0';
        text_add_item(&similar, " ", known);
        found[whole] = event;
        count[whole]++;
    }
    const bool whole = count[true] > 0;
    if (count[whole] == 0 && choose_built_in(chooser, name))
        return;
    if (count[whole] == 0 && memchr(name.at, '+', name.length))
        error_usage(chooser->arena->errors,
                    "no event '%.*s'; a formula needs a name, as in Sum=%.*s", (int)name.length,
                    name.at, (int)name.length, name.at);
    if (count[whole] == 0) {
        const char *addable = events_addable(chooser->arena, chooser->profile);
        error_usage(chooser->arena->errors, "no event '%.*s'; the events are %s%s%s%s",
                    (int)name.length, name.at, text_string(&all), *addable ? " " : "", addable,
                    chooser->profile->origin->is_by_valgrind ? how_to_record(chooser->profile, name)
                                                             : "");
    }
    if (count[whole] > 1)
        error_usage(chooser->arena->errors, "event '%.*s' is ambiguous: it could be %s",
                    (int)name.length, name.at, text_string(&similar));
    choose(chooser, found[whole]);
}

static void choose_list(Chooser *chooser, const char *list) {
    if (choose_exactly(chooser, span_of(list))) /* The name of an event may have a comma in it. */
        return;
    for (const char *at = list;; at++) {
        const Span name = {at, strcspn(at, ",")};
        if (!choose_exactly(chooser, name) && !choose_formula(chooser, name))
            choose_loosely(chooser, name);
        at = span_end(name);
        if (*at == '\0')
            return;
    }
}

/* Comparing events */

/* Returns the meaning and unit that the profile gives an event, or else the usual meaning. */
static const char *meaning_in(const Profile *profile, StringId name) {
    const EventNote note = event_note(profile, name);
    const StringId given = note.formula != STRING_EMPTY ? note.formula : note.long_name;
    return given != STRING_EMPTY ? profile_string(profile, given)
                                 : event_meaning(profile, profile_find_event(profile, name));
}

/* One name can stand for milliseconds in one run, and for nanoseconds in another. */
static void check_alike(const Chooser *chooser, EventId event) {
    const StringId name = chooser->profile->events.at[event].name;
    bool is_used = false;
    FOR_EACH_ID (chosen, chooser->chosen)
        is_used |= chosen == event || event_factor(chooser->profile, chosen, event) != 0;
    for (uint32_t side = 0;
         is_used && is_on_all_sides(chooser, name) && side + 1 < chooser->side_count; side++) {
        const char *was = meaning_in(chooser->sides[side], name);
        const char *is = meaning_in(chooser->profile, name);
        if (!*was || !*is || strcmp(was, is) == 0)
            continue;
        error_warn(chooser->arena->errors, "event %s is '%s' in the %s, but '%s' in %s",
                   name_of(chooser, event), was, side_phrase(chooser, side), is,
                   side < chooser->old_count ? "the new one" : "a repeat of it");
        return;
    }
}

/* The whole choice */

/* The default event is shown unless --event chooses, or each limit names its own event. */
static bool wants_default(const Request *request) {
    bool any_named = false;
    bool any_unnamed = false;
    for (uint32_t i = 0; i < request->limits.count; i++) {
        const Limit *limit = &request->limits.at[i];
        any_named |=
            limit->event && (limit->kind == LIMIT_ABOVE || limit->kind == LIMIT_ABOVE_COUNT);
        any_unnamed |= !limit->event && limit->kind != LIMIT_NOISE;
    }
    return request->events.count == 0 && (any_unnamed || !any_named);
}

static void choose_by_default(Chooser *chooser) {
    const Profile *old = chooser->sides[0];
    const EventId usual = event_default(chooser->profile);
    const StringId name = chooser->profile->events.at[usual].name;
    if (request_has_gate(chooser->request) && old->events.at[event_default(old)].name != name)
        error_fail(chooser->arena->errors,
                   "the %s events differ: the old profile has %s, and the new one %s; "
                   "name the one to judge with --event",
                   usual + event_default(old) == 0 ? "first" : "default",
                   profile_event_names(chooser->arena, old, 0),
                   profile_event_names(chooser->arena, chooser->profile, 0));
    if (request_is_report(chooser->request))
        choose(chooser, is_on_all_sides(chooser, name) ? usual : chooser->available.at[0]);
    else
        FOR_EACH_ID (event, chooser->available)
            choose(chooser, event);
}

/* A limit that names its event overrules one that does not. Otherwise the later limit counts. */
static void set_limits(Chooser *chooser) {
    const Request *request = chooser->request;
    for (uint32_t i = 0; i < request->limits.count; i++) {
        chooser->limit = &request->limits.at[i];
        if (chooser->limit->event)
            choose_list(chooser, chooser->limit->event);
    }
    for (uint32_t i = request->limits.count; i-- > 0;) {
        const Limit *limit = &request->limits.at[i];
        for (uint32_t e = 0; !limit->event && e < chooser->limits.count; e++)
            if (chooser->limits.at[e].of[limit->kind] == NO_LIMIT)
                chooser->limits.at[e].of[limit->kind] = limit->amount;
    }
}

static const Ids *events_by_side(const Chooser *chooser) {
    Ids *by_side = NEW(chooser->arena, Ids, chooser->side_count);
    for (uint32_t side = 0; side < chooser->side_count; side++) {
        EventId *ids = NEW(chooser->arena, EventId, chooser->chosen.count);
        for (uint32_t i = 0; i < chooser->chosen.count; i++)
            ids[i] = profile_find_event(chooser->sides[side],
                                        chooser->profile->events.at[chooser->chosen.at[i]].name);
        by_side[side] = (Ids){ids, chooser->chosen.count};
    }
    return by_side;
}

EventChoice events_choose(Arena *arena, const Request *request, Profile *const *sides,
                          uint32_t side_count, uint32_t old_count) {
    Profile *profile = sides[side_count - 1];
    Chooser chooser = {arena, request, sides, side_count, old_count, .profile = profile};
    for (EventId e = 0; e < profile->events.count; e++)
        if (is_on_all_sides(&chooser, profile->events.at[e].name))
            PUSH(arena, chooser.available, e);
    chooser.recorded_count = chooser.available.count;
    if (chooser.available.count == 0)
        error_fail(arena->errors, "no event in common: the old profile has %s, and the new one %s",
                   profile_event_names(arena, sides[0], 0), profile_event_names(arena, profile, 0));

    for (uint32_t i = 0; i < request->events.count; i++)
        choose_list(&chooser, request->events.at[i]);
    if (wants_default(request))
        choose_by_default(&chooser);
    if (chooser.chosen.count > 1 && request_is_of_one_event(request))
        error_usage(arena->errors, "%s shows one event, and --event names %u",
                    request->question != ASK_TREE ? "this format"
                    : request->callers            ? "--callers"
                                                  : "--tree",
                    chooser.chosen.count);
    set_limits(&chooser);
    for (EventId e = 0; e < profile->events.count; e++)
        check_alike(&chooser, e);
    return (EventChoice){events_by_side(&chooser), chooser.limits.at};
}

Texts events_offered(Arena *arena, const Cache *cache, const Request *request) {
    Profile **sides = NEW(arena, Profile *, cache->side_count);
    for (uint32_t side = 0; side < cache->side_count; side++)
        sides[side] = profile_extend(arena, cache->profiles[side]);
    const Chooser chooser = {arena, request, sides, cache->side_count,
                             .profile = sides[cache->side_count - 1]};
    Texts names = {0};
    for (EventId e = 0; e < chooser.profile->events.count; e++)
        if (is_on_all_sides(&chooser, chooser.profile->events.at[e].name))
            PUSH(arena, names, name_of(&chooser, e));
    Span addable = span_of(events_addable(arena, chooser.profile));
    for (Span name; (name = span_take_word(&addable)).length > 0;)
        PUSH(arena, names, arena_string(arena, name.at, name.length));
    bool counts_calls = !request->inlines && !request_needs_lines(request) &&
                        profile_find_event(chooser.profile, intern(chooser.profile->strings,
                                                                   span_of(CALLS_EVENT))) == NONE;
    for (uint32_t side = 0; side < cache->side_count && counts_calls; side++)
        counts_calls = invocations_define(sides[side]) != NONE;
    if (counts_calls)
        PUSH(arena, names, CALLS_EVENT);
    return names;
}
