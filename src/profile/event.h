/* What events mean, and the events that are derived from others. */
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

/* What the inputs say about the event; its strings are empty if they say nothing. */
EventNote event_note(const Profile *profile, StringId name);

/* The event in plain words: the input's long name, or a well-known meaning, or "". */
const char *event_meaning(const Profile *profile, EventId event);

/* The unit that the event's name or meaning spells out, as in Time_(10ns). */
Unit event_unit(const Profile *profile, EventId event);

/* Whether it is Xdebug 3's memory event. */
bool event_is_growth(const Profile *profile, EventId event);

/* Adds an event for each formula. Do this once, when all the inputs are in. */
void events_derive(Profile *profile);

/* A summed part's total. An event that the part does not record counts as 0, as in the sum. */
Cost event_part_total(const Profile *profile, EventId event, const Part *part);

#endif
