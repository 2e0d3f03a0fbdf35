/* The newest run in the current directory, among the files that have a profiler's default name. */
#ifndef READ_NEWEST_H
#define READ_NEWEST_H

#include "read/inputs.h"
#include "read/leftovers.h"

typedef ARRAY(RunFile) RunFiles;

typedef struct NewestRun {
    Files files; /* one file; or callgrind.out.PID with its dumps and threads, in order; or none */
    Span name;   /* of that run, without what marks a dump or a thread */
    size_t leftover_count; /* files that an earlier process with that id left */
    RunFiles all;          /* the profiles in the directory, newest first */
    RunFiles excepted;     /* the files of the run that was passed over, likewise */
} NewestRun;

/* Passes over the run that the file `except` is of, unless that is null. */
NewestRun newest_run(Arena *arena, const char *except);

/* Whether a process that started others can have written its file during the excepted run. */
bool newest_is_within_excepted(const NewestRun *run);

bool newest_is_older_than_excepted(const NewestRun *run);

/*
 * A message that names the other profiles which were written during the run, and says how to read
 * them all; or null if there are none. `starts_processes` says whether the run could have children.
 */
const char *newest_companions(Arena *arena, const NewestRun *run, bool starts_processes);

#endif
