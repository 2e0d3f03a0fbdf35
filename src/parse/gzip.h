/* A child process that unpacks a file. */
#ifndef PARSE_GZIP_H
#define PARSE_GZIP_H

#include "base/arena.h"

#include <sys/types.h>

#define GZIP_MAGIC "\x1f\x8b"

typedef struct Gzip {
    Errors *errors;
    int output; /* where the unpacked bytes come; -1 until there is a pipe */
    pid_t pid;  /* 0 once it has been waited for */
} Gzip;

/* Runs gzip -dc on the file. If the child has not ended when the arena does, it is killed. */
Gzip *gzip_start(Arena *arena, int fd);

/* Waits for it, after the end of its output. Returns whether the data was whole and sound. */
bool gzip_wait(Gzip *gzip);

#endif
