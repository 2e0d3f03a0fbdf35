/* The runs under a folder, and which of two folders' runs are the same benchmark. */
#ifndef READ_FOLDER_H
#define READ_FOLDER_H

#include "read/inputs.h"

/* The files of one benchmark in one folder: its processes, with their dumps and threads. */
typedef struct Run {
    Files files;            /* none for a run that is not there */
    uint32_t process_count; /* of those that wrote a profile */
    const char *fault;      /* "FILE: cause", if the files cannot be taken for one run; or null */
} Run;

static inline bool run_is_there(const Run *run) {
    return run->files.count > 0 || run->fault;
}

typedef struct RunPair {
    const char *path; /* within either folder */
    Run side[SIDES];
} RunPair;

typedef struct Folders {
    ARRAY(RunPair) pairs; /* by path */
    uint32_t passed_over; /* files that are not profiles */
    uint32_t superseded;  /* files named *.old */
} Folders;

bool is_folder(const char *path);
Folders folders_pair(Arena *arena, const char *const paths[SIDES]);

#endif
