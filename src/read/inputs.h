/* From the files that the user named, or did not name, to a profile. */
#ifndef READ_INPUTS_H
#define READ_INPUTS_H

#include "read/callgrind/parse.h"

#include <time.h>

#define WHOLE_RUN_ADVICE "compare two folders, or merge each run's files with --format=callgrind"

typedef struct Files {
    char *const *at;
    size_t count;
} Files;

typedef struct InputOptions {
    ParseOptions parse;
    /* These two matter only where no file is named, and the newest run is looked for. */
    const char *old_file; /* The run that this file belongs to is passed over. It may be null. */
    bool needs_whole_run; /* A run of several processes is then an error. */
} InputOptions;

typedef struct Loaded {
    const Profile *profile;
    Files files;            /* The files that were read, whether or not the user named them. */
    const char *empty_file; /* The first file that should have had costs and is empty, or null. */
    struct timespec time;   /* When the newest file was written, or zero if there was no file. */
} Loaded;

/* Sums the files. With no files, reads standard input, or else the newest run in this directory. */
Loaded inputs_load(Arena *arena, Strings *strings, const InputOptions *options, Files files);

/* Returns the name that messages use for a FILE argument. */
const char *input_name(const char *file);

#endif
