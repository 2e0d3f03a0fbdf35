/* Telling the files of a Callgrind run from those that an earlier process with its id left. */
#ifndef CLI_LEFTOVERS_H
#define CLI_LEFTOVERS_H

#include "base/moment.h"
#include "parse/preamble.h"

/* callgrind.out.PID[.NUMBER][-THREAD] */
typedef struct RunFile {
    char *name;
    uint64_t pid;
    uint64_t number; /* 0 for the last dump */
    uint64_t thread; /* 0 for all threads */
    struct timespec time;
    bool is_empty;

    Preamble preamble;
    bool is_left_over;
} RunFile;

/* Sorts files of one id by dump and thread, and marks the leftovers. Warns if it is not sure. */
void leftovers_mark(Arena *arena, RunFile *files, uint32_t count);

#endif
