/* From one profile or two, as they were read, to what a view or a format is given. */
#ifndef CLI_ANALYSE_H
#define CLI_ANALYSE_H

#include "cli/command.h"

/* The report is in `arena`, and has no output yet. Two profiles share one string table. */
Report analyse_profile(Arena *arena, const Command *command, Profile *profile);
Report analyse_pair(Arena *arena, const Command *command, Profile *const profiles[SIDES]);

/* When all are analysed: refuses patterns that found nothing. `where` ends the message. */
void analyse_require_patterns(Arena *arena, const Command *command, const char *where);

#include "cli/console.h"
Loaded load(Arena *arena, Strings *strings, const Command *command, Files files, Console *console);

#endif
