/* The names, meanings and units of events, and the events that formulas derive from others. */
#ifndef PROFILE_EVENT_H
#define PROFILE_EVENT_H

#include "profile/profile.h"

typedef enum Dimension { DIMENSION_NONE, DIMENSION_SECONDS, DIMENSION_BYTES } Dimension;

typedef struct Unit {
    Dimension dimension;
    double scale; /* seconds or bytes in a cost of 1 */
} Unit;

/* Keeps what an input says about an event, and warns if an earlier input said something else. */
void event_add_note(Profile *profile, EventNote note);

/* Keeps a note about an event, in place of all that the inputs said about it. */
void event_set_note(Profile *profile, EventNote note);

/* Returns what the inputs say about an event. The strings are empty if they say nothing. */
EventNote event_note(const Profile *profile, StringId name);

/* Returns an event's long name, or else its formula, or its well-known meaning, or "". */
const char *event_meaning(const Profile *profile, EventId event);

/* Returns the unit that the event's name or long name spells out, as in Time_(10ns). */
Unit event_unit(const Profile *profile, EventId event);

/* Returns whether the event is Xdebug 3's memory event, GROWTH_EVENT. */
bool event_is_growth(const Profile *profile, EventId event);

/* Returns whether the event is GROWTH_EVENT, or has that event for a term. */
bool event_has_growth(const Profile *profile, EventId event);

/* Returns whether a call's cost in the event, or in a term of it, omits what the callee calls. */
bool event_is_self_only(const Profile *profile, EventId event);

/* Returns whether the event, or a term of it, is a time or a count of timed samples. */
bool event_is_timed(const Profile *profile, EventId event);

Cost event_self_sum(const Profile *profile, EventId event);

/* Returns whether any function has a self cost in the event. */
bool event_has_cost(const Profile *profile, EventId event);

/*
 * Returns the event to show if the user names none. That is the first event, unless it is self only
 * and a later one that has costs is not.
 */
EventId event_default(const Profile *profile);

/* Returns how many times the event `recorded` counts in `event`, which may be that same event. */
static inline Cost event_factor(const Profile *profile, EventId event, EventId recorded) {
    const Cost *factors = profile->events.at[event].factors;
    return !factors ? recorded == event : recorded < event ? factors[recorded] : 0;
}

/* A Definition gives a derived event. It comes from an input or the user, or is built in. */

typedef struct Definition {
    const char *name, *formula;
    const char *meaning; /* may be "" */
    bool is_open; /* if set, missing terms are dropped, but the first and one more must stay */
} Definition;

/*
 * These are KCachegrind's derived events, ended by a null name. A formula may use one wherever the
 * profile has no event of that name.
 */
extern const Definition BUILT_IN_EVENTS[];

/* Adds an event for each formula in the inputs. Call this once, after all inputs are read. */
void events_derive(Profile *profile);

/* A FormulaFault says what keeps a formula from being worked out, if anything does. */
typedef struct FormulaFault {
    bool any;
    Span unknown; /* a term that is no event; empty if the formula is malformed */
} FormulaFault;

FormulaFault formula_check(Arena *arena, const Profile *profile, const char *formula);

/* Returns a definition as it applies to a profile: an open one drops the terms that are missing. */
Definition definition_in(Arena *arena, const Profile *profile, Definition definition);

/* Returns the event as a sum of recorded events in name order, such as "10 Bcm + 10 Bim + Ir". */
const char *event_terms(Arena *arena, const Profile *profile, EventId event);

/* Adds a derived event. Its name must be new, and its formula must have passed formula_check(). */
EventId event_define(Profile *profile, Definition definition);

/* Returns the names of the built-in events that could be added to the profile, between blanks. */
const char *events_addable(Arena *arena, const Profile *profile);

/* Returns the total of a part that was summed. An event that the part lacks counts as 0. */
Cost event_part_total(const Profile *profile, EventId event, const Part *part);

#endif
