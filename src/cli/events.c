#include "cli/events.h"

#include <strings.h>

typedef struct Chooser {
    Arena *arena;
    const Profile *profile;
    ARRAY(EventId) available, chosen;
} Chooser;

static const char *name_of(const Chooser *chooser, EventId event) {
    return profile_string(chooser->profile, chooser->profile->events.at[event].name);
}

static void choose(Chooser *chooser, EventId event) {
    FOR_EACH_ID (chosen, chooser->chosen)
        if (chosen == event)
            return;
    PUSH(chooser->arena, chooser->chosen, event);
}

static bool choose_exactly(Chooser *chooser, Span name) {
    FOR_EACH_ID (event, chooser->available) {
        if (span_is(name, name_of(chooser, event))) {
            choose(chooser, event);
            return true;
        }
    }
    if (!span_is(name, "all"))
        return false;
    FOR_EACH_ID (event, chooser->available)
        choose(chooser, event);
    return true;
}

/* In any case: the one event of that name, or else the one that begins with it. */
static void choose_loosely(Chooser *chooser, Span name) {
    Text all = text_new(chooser->arena);
    Text similar = text_new(chooser->arena);
    EventId found[2] = {NONE, NONE}; /* by whether the whole name matched */
    uint32_t count[2] = {0, 0};
    FOR_EACH_ID (event, chooser->available) {
        const char *known = name_of(chooser, event);
        text_add_item(&all, " ", known);
        if (name.length == 0 || strncasecmp(known, name.at, name.length) != 0)
            continue;
        const bool whole = known[name.length] == '\0';
        text_add_item(&similar, " ", known);
        found[whole] = event;
        count[whole]++;
    }
    const bool whole = count[true] > 0;
    if (count[whole] == 0)
        error_usage(chooser->arena->errors, "no event '%.*s'; the events are %s", (int)name.length,
                    name.at, text_string(&all));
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
        if (!choose_exactly(chooser, name))
            choose_loosely(chooser, name);
        at = span_end(name);
        if (*at == '\0')
            return;
    }
}

Ids events_choose(Arena *arena, const Command *command, const Profile *profile,
                  const Profile *old) {
    Chooser chooser = {.arena = arena, .profile = profile};
    for (EventId e = 0; e < profile->events.count; e++)
        if (!old || profile_find_event(old, profile->events.at[e].name) != NONE)
            PUSH(arena, chooser.available, e);
    if (old && chooser.available.count == 0)
        error_fail(arena->errors, "no event in common: the old profile has %s, and the new one %s",
                   profile_event_names(arena, old, 0), profile_event_names(arena, profile, 0));

    for (uint32_t i = 0; i < command->events.count; i++)
        choose_list(&chooser, command->events.at[i]);
    if (command->events.count == 0)
        FOR_EACH_ID (event, chooser.available)
            if (chooser.chosen.count == 0 || command->mode & (MODE_INFO | MODE_CALLGRIND))
                choose(&chooser, event);

    if (chooser.chosen.count > 1 && command->mode & (MODE_TREE | MODE_DOT | MODE_FOLDED))
        error_usage(arena->errors, "%s shows one event, and --event names %u",
                    command->mode == MODE_TREE ? "--tree" : "this format", chooser.chosen.count);
    return (Ids){chooser.chosen.at, chooser.chosen.count};
}

Ids events_in(Arena *arena, Ids events, const Profile *profile, const Profile *other) {
    EventId *same = NEW(arena, EventId, events.count);
    for (uint32_t i = 0; i < events.count; i++)
        same[i] = profile_find_event(other, profile->events.at[events.at[i]].name);
    return (Ids){same, events.count};
}
