/* What events mean. */
#ifndef PROFILE_EVENT_H
#define PROFILE_EVENT_H

#include "profile/profile.h"

typedef enum Dimension { DIMENSION_NONE, DIMENSION_SECONDS, DIMENSION_BYTES } Dimension;

typedef struct Unit {
    Dimension dimension;
    double scale; /* seconds or bytes in a cost of 1 */
} Unit;

/* Keeps what an input says about an event, and warns if another said something else. */
void event_add_note(Profile *profile, EventNote note);

/* Keeps it in place of all that they said. */
void event_set_note(Profile *profile, EventNote note);

/* What the inputs say about the event; its strings are empty if they say nothing. */
EventNote event_note(const Profile *profile, StringId name);

/* The event in plain words: the input's long name, or a well-known meaning, or "". */
const char *event_meaning(const Profile *profile, EventId event);

/* The unit that the event's name or meaning spells out, as in Time_(10ns). */
Unit event_unit(const Profile *profile, EventId event);

/* Whether it is Xdebug 3's memory event. */
bool event_is_growth(const Profile *profile, EventId event);

/* Whether it is that, or has it for a term. */
bool event_has_growth(const Profile *profile, EventId event);

/* Whether a call's cost in the event, or in a term of it, leaves out what its callees call. */
bool event_is_self_only(const Profile *profile, EventId event);

/* Whether any function has a self cost in the event. */
bool event_has_cost(const Profile *profile, EventId event);

/* The event to show if none is named: the first, unless that is self only and another will do. */
EventId event_default(const Profile *profile);

/* How often a recorded event counts in `event`, which may be that one or derived from it. */
static inline Cost event_factor(const Profile *profile, EventId event, EventId recorded) {
    const Cost *factors = profile->events.at[event].factors;
    return !factors ? recorded == event : recorded < event ? factors[recorded] : 0;
}

#endif
