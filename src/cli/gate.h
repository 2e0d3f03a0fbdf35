/* What a gate has to be sure of before it judges a comparison, and what it says of a failure. */
#ifndef CLI_GATE_H
#define CLI_GATE_H

#include "cli/command.h"

/*
 * A profile that measured nothing would pass any gate. This names the event that has to have a
 * cost, the first of --event or else the profile's default, if it has none; and otherwise is null.
 */
const char *gate_idle_event(const Command *command, const Analysis *analysis);

/*
 * Fails unless both sides are whole runs, or equally many dumps that the user chose. `files` are
 * those that each side was read from.
 */
void gate_require_whole_runs(const Report *report, const Command *command,
                             const Files files[SIDES]);

/* Fails if the sides were filtered differently before they were merged. */
void gate_require_same_filters(const Report *report);

/* Fails if a limit would have to judge a total that is an estimate or a bound. */
void gate_require_exact_totals(const Report *report);

/*
 * What there is to say of an event besides the report: which limit it broke, by how much, and the
 * functions to blame; or that only the filters let it pass. Null if there is nothing.
 */
const char *gate_complaint(const Report *report, uint32_t event);

#endif
