/* Telling the files of a Callgrind run from those that an earlier process with its id left. */
#ifndef READ_LEFTOVERS_H
#define READ_LEFTOVERS_H

#include "base/system.h"
#include "read/callgrind/preamble.h"

/* callgrind.out.PID[.NUMBER][-THREAD], or the one file of another profiler. */
typedef struct RunFile {
    char *name;
    const char *prefix; /* the start of the name, which tells the profiler */
    uint64_t pid;       /* 0 if the name has none */
    uint64_t number;    /* 0 for the last dump */
    uint64_t thread;    /* 0 for all threads */
    struct timespec time;
    bool is_empty;

    Preamble preamble;
    bool is_left_over;
} RunFile;

/* Sorts files of one id by dump and thread, and marks the leftovers. Warns if it is not sure. */
void leftovers_mark(Arena *arena, RunFile *files, uint32_t count);

#endif
