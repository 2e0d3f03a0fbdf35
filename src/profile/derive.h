/* Events that are sums of others: those that inputs define, the built-in ones, and the user's. */
#ifndef PROFILE_DERIVE_H
#define PROFILE_DERIVE_H

#include "profile/profile.h"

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

FormulaFault formula_check(const Profile *profile, const char *formula);

/* The definition as it applies to a profile: an open one has only the terms that are there. */
Definition definition_in(const Profile *profile, Definition definition);

/* The event as a sum of recorded ones, such as "Ir + 10 Bcm + 10 Bim", in the order of names. */
const char *event_terms(Arena *arena, const Profile *profile, EventId event);

/* Adds an event under a new name, by a formula that has no fault. */
EventId event_define(Profile *profile, Definition definition);

/* The names of the built-in events that could be added, with blanks between. */
const char *events_addable(Arena *arena, const Profile *profile);

/* A summed part's total. An event that the part does not record counts as 0, as in the sum. */
Cost event_part_total(const Profile *profile, EventId event, const Part *part);

#endif
