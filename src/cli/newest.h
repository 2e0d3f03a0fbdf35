/* The newest Callgrind run in the current directory, or else the newest cachegrind.out.* there. */
#ifndef CLI_NEWEST_H
#define CLI_NEWEST_H

#include "cli/command.h"

typedef struct NewestRun {
    Files files; /* callgrind.out.PID, its dumps (.N) and threads (-NN), in order; or none */
    size_t leftover_count; /* files that an earlier process with that id left */
} NewestRun;

NewestRun newest_run(Arena *arena);

/* How much of the name of one of Callgrind's files is callgrind.out.PID. */
size_t run_name_length(const char *file);

#endif
