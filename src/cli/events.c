#include "cli/events.h"

#include "profile/event.h"
#include "transform/invocations.h"

#include <strings.h>

typedef struct Chooser {
    Arena *arena;
    const Command *command;
    Profile *profile;
    Profile *old;             /* null unless it is being compared */
    ARRAY(EventId) available; /* those that the inputs have, and then those that were defined */
    uint32_t given_count;     /* of the former */
    ARRAY(EventId) chosen;
    ARRAY(Limits) limits; /* of those */
    const Limit *limit;   /* that is naming events now; or null */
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
        PUSH(chooser->arena, chooser->limits, (Limits)NO_LIMITS);
    }
    if (chooser->limit)
        chooser->limits.at[place].of[chooser->limit->kind] = chooser->limit->amount;
}

static const char *side_of(const Chooser *chooser, const Profile *profile) {
    return !chooser->old ? "" : profile == chooser->old ? "old " : "new ";
}

/* Formulas */

/* Only Valgrind writes the terms of the built-in events. */
static const char *how_to_record(Span term) {
    for (const Definition *known = BUILT_IN_EVENTS; known->name; known++)
        if (term.length > strlen("Ir") && span_find(span_of(known->formula), term))
            return "; record with valgrind --cache-sim=yes --branch-sim=yes";
    return "";
}

static void require_terms(const Chooser *chooser, const Profile *profile, Definition definition) {
    Errors *errors = chooser->arena->errors;
    if (profile_find_event(profile, intern(profile->strings, span_of(definition.name))) != NONE)
        error_usage(errors, "there is an event %s already; give the formula another name",
                    definition.name);
    const FormulaFault fault = formula_check(profile, definition.formula);
    if (definition.is_open)
        error_usage(
            errors,
            "event %s = %s needs its first term and one more, and the %sprofile has only %s%s",
            definition.name, definition.formula, side_of(chooser, profile),
            profile_event_names(chooser->arena, profile, 0), how_to_record(fault.unknown));
    if (fault.unknown.length > 0)
        error_usage(errors, "event %s = %s needs %.*s, and the %sprofile has only %s%s",
                    definition.name, definition.formula, (int)fault.unknown.length,
                    fault.unknown.at, side_of(chooser, profile),
                    profile_event_names(chooser->arena, profile, 0), how_to_record(fault.unknown));
    if (fault.any || !*definition.name)
        error_usage(errors,
                    "'%s=%s' is no formula: that is a name, and a sum of events with whole "
                    "factors, as in Miss=D1mr+2*D1mw",
                    definition.name, definition.formula);
}

/* Which terms CEst has depends on the profile, and so do the terms of a formula that uses it. */
static void require_same_terms(const Chooser *chooser, EventId old, EventId new) {
    const char *was = event_terms(chooser->arena, chooser->old, old);
    const char *is = event_terms(chooser->arena, chooser->profile, new);
    if (strcmp(was, is) != 0)
        error_fail(chooser->arena->errors,
                   "the terms of %s differ: it is %s in the old profile, and %s in the new one; "
                   "record both with the same options, or give a formula of the events in common",
                   name_of(chooser, new), was, is);
}

static void choose_definition(Chooser *chooser, Definition definition) {
    const Definition new = definition_in(chooser->profile, definition);
    require_terms(chooser, chooser->profile, new);
    const EventId event = event_define(chooser->profile, new);
    if (chooser->old) {
        const Definition old = definition_in(chooser->old, definition);
        require_terms(chooser, chooser->old, old);
        require_same_terms(chooser, event_define(chooser->old, old), event);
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

static bool is_calls(Span name) {
    return name.length == strlen(CALLS_EVENT) && begins_like(CALLS_EVENT, name);
}

static EventId define_calls(const Chooser *chooser, Profile *profile) {
    const EventId event = invocations_define(profile);
    if (event == NONE)
        error_usage(
            chooser->arena->errors,
            "event calls needs exact stacks, which the %sprofile lacks; they come from Xdebug, and "
            "from valgrind --separate-callers=N, where N is their depth; merging loses them",
            side_of(chooser, profile));
    return event;
}

static void choose_calls(Chooser *chooser) {
    if (chooser->command->parse.keep_sites || chooser->command->mode == MODE_INFO)
        error_usage(chooser->arena->errors, "event calls is counted by stack, and not by %s",
                    chooser->command->mode == MODE_INFO ? "part" : "line or source");
    if (chooser->old)
        define_calls(chooser, chooser->old);
    const EventId event = define_calls(chooser, chooser->profile);
    PUSH(chooser->arena, chooser->available, event);
    choose(chooser, event);
}

static bool choose_built_in(Chooser *chooser, Span name) {
    if (is_calls(name)) {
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

/* Says so if only one of two profiles has an event of this name, or of any name if that is null. */
static const char *lone_event(const Chooser *chooser, const Span *name) {
    const Profile *sides[] = {chooser->old, chooser->profile};
    for (size_t side = 0; chooser->old && side < COUNT_OF(sides); side++) {
        for (EventId e = 0; e < sides[side]->events.count; e++) {
            const StringId id = sides[side]->events.at[e].name;
            const char *known = profile_string(chooser->profile, id);
            if (profile_find_event(sides[!side], id) != NONE || (name && !span_is(*name, known)))
                continue;
            Text text = text_new(chooser->arena);
            text_format(&text, "event %s is only in the %s profile", known, side ? "new" : "old");
            return text_string(&text);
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
    for (uint32_t i = 0; i < chooser->given_count; i++)
        choose(chooser, chooser->available.at[i]);
    return true;
}

/* In any case: the one event of that name, or the one that begins with it, or a built-in one. */
static void choose_loosely(Chooser *chooser, Span name) {
    Text all = text_new(chooser->arena);
    Text similar = text_new(chooser->arena);
    EventId found[2] = {NONE, NONE}; /* by whether the whole name matched */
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
        error_usage(chooser->arena->errors, "no event '%.*s'; the events are %s%s%s",
                    (int)name.length, name.at, text_string(&all), *addable ? " " : "", addable);
    }
    if (count[whole] > 1)
        error_usage(chooser->arena->errors, "event '%.*s' is ambiguous: it could be %s",
                    (int)name.length, name.at, text_string(&similar));
    choose(chooser, found[whole]);
}

static void choose_list(Chooser *chooser, const char *list) {
    if (choose_exactly(chooser, span_of(list))) /* a name may have a comma in it */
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

/* What the profile says that an event is, unit and all; or else what that name usually means. */
static const char *definition(const Profile *profile, StringId name) {
    const EventNote note = event_note(profile, name);
    const StringId given = note.formula != STRING_EMPTY ? note.formula : note.long_name;
    return given != STRING_EMPTY ? profile_string(profile, given)
                                 : event_meaning(profile, profile_find_event(profile, name));
}

/* Whether both profiles have the event, and it is chosen or is a term of one that is. */
static bool is_used(const Chooser *chooser, EventId event) {
    FOR_EACH_ID (chosen, chooser->chosen)
        if (chosen == event || event_factor(chooser->profile, chosen, event) != 0)
            return profile_find_event(chooser->old, chooser->profile->events.at[event].name) !=
                   NONE;
    return false;
}

/* One name can stand for milliseconds in one run, and for nanoseconds in another. */
static void check_alike(const Chooser *chooser, EventId event) {
    const StringId name = chooser->profile->events.at[event].name;
    const char *was = definition(chooser->old, name);
    const char *is = definition(chooser->profile, name);
    if (*was && *is && strcmp(was, is) != 0)
        error_warn(chooser->arena->errors,
                   "event %s is '%s' in the old profile, but '%s' in the new one",
                   name_of(chooser, event), was, is);
}

/* The default event is shown unless --event chooses, or each limit names its event. */
static bool wants_default(const Command *command) {
    bool any_named = false;
    bool any_unnamed = false;
    for (uint32_t i = 0; i < command->limits.count; i++) {
        const Limit *limit = &command->limits.at[i];
        any_named |=
            limit->event && (limit->kind == LIMIT_ABOVE || limit->kind == LIMIT_ABOVE_COUNT);
        any_unnamed |= !limit->event && limit->kind != LIMIT_NOISE;
    }
    return command->events.count == 0 && (any_unnamed || !any_named);
}

static void choose_by_default(Chooser *chooser) {
    const Profile *old = chooser->old;
    const EventId usual = event_default(chooser->profile);
    const StringId name = chooser->profile->events.at[usual].name;
    if (old && chooser->command->report.has_gate && old->events.at[event_default(old)].name != name)
        error_fail(
            chooser->arena->errors,
            "the %s events differ: the old profile has %s, and the new one %s; name the one to judge with --event",
            usual + event_default(old) == 0 ? "first" : "default",
            profile_event_names(chooser->arena, old, 0),
            profile_event_names(chooser->arena, chooser->profile, 0));
    if (chooser->command->mode & (MODE_INFO | MODE_CALLGRIND))
        FOR_EACH_ID (event, chooser->available)
            choose(chooser, event);
    else
        choose(chooser,
               !old || profile_find_event(old, name) != NONE ? usual : chooser->available.at[0]);
}

/* Of two limits for one event the named one counts, and otherwise the later. */
static void set_limits(Chooser *chooser) {
    const Command *command = chooser->command;
    for (uint32_t i = 0; i < command->limits.count; i++) {
        chooser->limit = &command->limits.at[i];
        if (chooser->limit->event)
            choose_list(chooser, chooser->limit->event);
    }
    for (uint32_t i = command->limits.count; i-- > 0;) {
        const Limit *limit = &command->limits.at[i];
        for (uint32_t e = 0; !limit->event && e < chooser->limits.count; e++)
            if (chooser->limits.at[e].of[limit->kind] == NO_LIMIT)
                chooser->limits.at[e].of[limit->kind] = limit->amount;
    }
}

Choice events_choose(Arena *arena, const Command *command, Profile *profile, Profile *old) {
    Chooser chooser = {.arena = arena, .command = command, .profile = profile, .old = old};
    for (EventId e = 0; e < profile->events.count; e++)
        if (!old || profile_find_event(old, profile->events.at[e].name) != NONE)
            PUSH(arena, chooser.available, e);
    chooser.given_count = chooser.available.count;
    if (old && chooser.available.count == 0)
        error_fail(arena->errors, "no event in common: the old profile has %s, and the new one %s",
                   profile_event_names(arena, old, 0), profile_event_names(arena, profile, 0));

    for (uint32_t i = 0; i < command->events.count; i++)
        choose_list(&chooser, command->events.at[i]);
    if (wants_default(command))
        choose_by_default(&chooser);
    if (chooser.chosen.count > 1 && command->mode & (MODE_TREE | MODE_DOT | MODES_FOLDED))
        error_usage(arena->errors, "%s shows one event, and --event names %u",
                    command->mode != MODE_TREE   ? "this format"
                    : command->view == VIEW_TREE ? "--tree"
                                                 : "--callers",
                    chooser.chosen.count);
    set_limits(&chooser);
    for (EventId e = 0; old && e < profile->events.count; e++)
        if (is_used(&chooser, e))
            check_alike(&chooser, e);
    return (Choice){{chooser.chosen.at, chooser.chosen.count}, chooser.limits.at};
}

static bool lists_calls(const char *list) {
    for (const char *at = list; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL)
        if (is_calls((Span){at, strcspn(at, ",")}))
            return true;
    return false;
}

bool events_name_calls(const Command *command) {
    bool any = false;
    for (uint32_t i = 0; i < command->events.count; i++)
        any |= lists_calls(command->events.at[i]);
    for (uint32_t i = 0; i < command->limits.count; i++)
        any |= lists_calls(command->limits.at[i].event);
    return any;
}

Ids events_in(Arena *arena, Ids events, const Profile *profile, const Profile *other) {
    EventId *same = NEW(arena, EventId, events.count);
    for (uint32_t i = 0; i < events.count; i++)
        same[i] = profile_find_event(other, profile->events.at[events.at[i]].name);
    return (Ids){same, events.count};
}
