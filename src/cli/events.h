/* Which events to show. */
#ifndef CLI_EVENTS_H
#define CLI_EVENTS_H

#include "cli/command.h"

typedef struct Choice {
    Ids events;
    const Limits *limits; /* in the same order */
} Choice;

/*
 * The events of `profile` that the command asks for, by --event or in a limit. With an `old`
 * profile, only those that both have can be chosen. One that is built in, or given by a formula, is
 * added to both.
 */
Choice events_choose(Arena *arena, const Command *command, Profile *profile, Profile *old);

/* Whether it may ask for the event that counts calls, which needs the stacks to be read. */
bool events_name_calls(const Command *command);

/* The same events under their ids in another profile, which has them all. */
Ids events_in(Arena *arena, Ids events, const Profile *profile, const Profile *other);

#endif
