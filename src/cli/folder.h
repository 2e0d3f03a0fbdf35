/* The runs under a folder, and which of two folders' runs are the same benchmark. */
#ifndef CLI_FOLDER_H
#define CLI_FOLDER_H

#include "cli/command.h"

/* The files of one process: a profile, and its dumps and threads. */
typedef struct Run {
    const char *path; /* within the folder, and without what marks a dump, a thread or gzip */
    Files files;      /* none for a run that is not there */
    bool has_profile; /* some file is not empty */
    bool has_empty_base;
    const char *empty_part; /* a dump or a thread that was begun and not written; or null */
    const char *intruder;   /* one that another process wrote; or null */
} Run;

typedef struct RunPair {
    const char *path;
    Run side[SIDES];
} RunPair;

typedef struct Folders {
    ARRAY(RunPair) pairs; /* by path */
    uint32_t passed_over; /* files that are not profiles */
} Folders;

bool is_folder(const char *path);
Folders folders_pair(Arena *arena, const char *const paths[SIDES]);

#endif
