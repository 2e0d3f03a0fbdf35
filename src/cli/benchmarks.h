/* --diff of two folders: each benchmark is read and judged by itself, and may fail by itself. */
#ifndef CLI_BENCHMARKS_H
#define CLI_BENCHMARKS_H

#include "cli/command.h"
#include "cli/console.h"

const Suite *benchmarks_judge(Arena *arena, const Command *command, Console *console);

/* Says what went wrong with any of them. Returns the exit status. */
Status benchmarks_conclude(const Report *report, const Command *command, Console *console);

#endif
