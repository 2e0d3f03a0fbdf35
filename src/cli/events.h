/* Which events to show. */
#ifndef CLI_EVENTS_H
#define CLI_EVENTS_H

#include "cli/command.h"

/*
 * The events of `profile` that the command asks for. With an `old` profile, only those that both
 * have can be chosen. One that is built in, or given by a formula, is added to both.
 */
Ids events_choose(Arena *arena, const Command *command, Profile *profile, Profile *old);

/* The same events under their ids in another profile, which has them all. */
Ids events_in(Arena *arena, Ids events, const Profile *profile, const Profile *other);

#endif
