/* What a gate has to be sure of before it judges a comparison, and what it says of a failure. */
#ifndef CLI_GATE_H
#define CLI_GATE_H

#include "cli/command.h"

/*
 * A profile that measured nothing would pass any gate. This names the event that has to have a
 * cost, the first of --event or else the profile's, if it has none; and otherwise is null.
 */
const char *gate_idle_event(const Command *command, const Analysis *analysis);

/* And so would one that has less of a run than the other. */
void gate_require_same_extent(Arena *arena, const Origin *old, const Origin *new);
void gate_require_same_filters(Arena *arena, const Profile *old, const Profile *new);

/* Which limit an event broke, by how much, and the functions to blame. */
const char *gate_complaint(const Report *report, uint32_t event);

#endif
