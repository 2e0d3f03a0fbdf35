/* From the files that the user named, or did not name, to a profile. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "cli/command.h"
#include "cli/console.h"

#define WHOLE_RUN_ADVICE "compare two folders, or merge each run's files with --format=callgrind"

typedef struct Loaded {
    Profile *profile;
    Files files;            /* that it was read from, whether or not the user named them */
    const char *empty_file; /* the first that should have had costs, and is empty; or null */
    struct timespec time;   /* of the newest file; zero if there was none */
} Loaded;

Loaded inputs_load(Arena *arena, Strings *strings, const Command *command, Files files,
                   Console *console);

/* What messages call a FILE argument. */
const char *input_name(const char *file);

#endif
