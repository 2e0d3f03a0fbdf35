/* --fail-above: judging a comparison. */
#ifndef CLI_GATE_H
#define CLI_GATE_H

#include "cli/command.h"
#include "cli/console.h"

/* A profile that measured nothing, or less of a run than the other, would pass any gate. */
void gate_require_costs(Errors *errors, const Analysis *analysis, const char *file);
void gate_require_same_extent(Arena *arena, const Origin *old, const Origin *new, Console *console);
void gate_require_same_filters(Arena *arena, const Profile *old, const Profile *new);

/* Says which totals grew too much, and what is to blame. Returns whether any did. */
bool gate_exceeded(Arena *arena, Gate gate, const Comparison *comparison, Console *console);

#endif
