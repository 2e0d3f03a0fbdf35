/* What the program needs from the operating system: descriptors, child processes and times. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include "base/containers.h"
#include "base/text.h"

#include <stdio.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>

/*
 * File descriptors, in whatever surroundings the program or the library finds itself.
 *
 * One that is made here closes on exec, and is never 0, 1 or 2: if one of those is closed, what is
 * meant for it must not reach a file of ours. Failure is -1 or false, with the cause in errno.
 */

/* A place for a descriptor, which is closed with the arena unless it is still -1. */
int *descriptor_holder(Arena *arena);

/* For reading. */
int descriptor_open(const char *path);

/* A new file that has no name; and where that is made, which TMPDIR says. */
int descriptor_temporary(void);
const char *temporary_directory(void);

bool descriptor_pipe(int ends[2]);

/* These wait even if someone has left the descriptor non-blocking, and go on after a signal. */
ssize_t descriptor_read(int fd, char *into, size_t room);
ssize_t descriptor_read_stream(FILE *stream, char *into, size_t room);
bool descriptor_write(int fd, Span bytes); /* all of them */

/* Another program, run with no shell, whose output is read from a pipe. */

typedef struct Child {
    Errors *errors;
    const char *program;
    int output; /* -1 until there is a pipe */
    pid_t pid;  /* 0 once it has been waited for */

    /* For child_next_line(): */
    Text buffer;
    size_t taken;
} Child;

/*
 * Runs arguments[0] from the PATH, on `input` or, if that is -1, on none. What it says on standard
 * error is lost. If it is not installed, `advice` ends the message; or if that is null, so is the
 * result. If the child has not ended when the arena does, it is killed.
 */
Child *child_start(Arena *arena, const char *const *arguments, int input, const char *advice);

/* Sets `line`, without its newline, until the next call. False at the end of the output. */
bool child_next_line(Child *child, Span *line);

/* Waits for it, after the end of its output. Returns its exit status, or -1 if it was killed. */
int child_wait(Child *child);

/* The times of files. */
static inline struct timespec time_modified(const struct stat *status) {
#ifdef __APPLE__
    return status->st_mtimespec;
#else
    return status->st_mtim;
#endif
}

static inline int time_compare(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? COMPARE(a.tv_sec, b.tv_sec) : COMPARE(a.tv_nsec, b.tv_nsec);
}

static inline double seconds_between(struct timespec from, struct timespec to) {
    return difftime(to.tv_sec, from.tv_sec) + (double)(to.tv_nsec - from.tv_nsec) / 1e9;
}

#endif
