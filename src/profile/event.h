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

/* Events that are sums of others: those that inputs define, the built-in ones, and the user's. */

typedef struct Definition {
    const char *name, *formula;
    const char *meaning; /* or "" */
    bool is_open;        /* it needs its first term and one more, and leaves out those it lacks */
} Definition;

/* KCachegrind's, and then a null name. They can be terms wherever a profile lacks that name. */
extern const Definition BUILT_IN_EVENTS[];

/* Adds an event for each formula in the inputs. Do this once, when all of them are in. */
void events_derive(Profile *profile);

/* What keeps a formula from being worked out. */
typedef struct FormulaFault {
    bool any;
    Span unknown; /* a term that is no event; empty if the formula is malformed */
} FormulaFault;

FormulaFault formula_check(Arena *arena, const Profile *profile, const char *formula);

/* The definition as it applies to a profile: an open one has only the terms that are there. */
Definition definition_in(Arena *arena, const Profile *profile, Definition definition);

/* The event as a sum of recorded ones, such as "Ir + 10 Bcm + 10 Bim", in the order of names. */
const char *event_terms(Arena *arena, const Profile *profile, EventId event);

/* Adds an event under a new name, by a formula that has no fault. */
EventId event_define(Profile *profile, Definition definition);

/* The names of the built-in events that could be added, with blanks between. */
const char *events_addable(Arena *arena, const Profile *profile);

/* A summed part's total. An event that the part does not record counts as 0, as in the sum. */
Cost event_part_total(const Profile *profile, EventId event, const Part *part);

#endif
