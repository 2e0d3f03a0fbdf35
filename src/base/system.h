/*
 * What the program needs from the operating system: descriptors, child processes and times.
 *
 * Every descriptor that is made here closes on exec, and is never 0, 1 or 2: if a standard stream
 * is closed, what is meant for it must not reach a file of ours. The descriptor functions fail with
 * -1 or false, and leave the cause in errno.
 */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include "base/containers.h"
#include "base/text.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>

/* Returns a variable that starts at -1. A descriptor stored in it is closed with the arena. */
int *descriptor_holder(Arena *arena);

/* Opens a file for reading. */
int descriptor_open(const char *path);

/* Opens the controlling terminal, for reading and writing. */
int descriptor_open_terminal(void);

/* Makes a file that has no name in the temporary directory, which TMPDIR can set. */
int descriptor_temporary(void);
const char *temporary_directory(void);

/* Makes a pipe. Unless `room` is 0, it is a pair of sockets, which can hold about that many bytes.
 */
bool descriptor_pipe(int ends[2], int room);

/* Reads and writes wait even on a non-blocking descriptor, and go on after a signal. */
ssize_t descriptor_read(int fd, char *into, size_t room);
ssize_t descriptor_read_stream(FILE *stream, char *into, size_t room);
bool descriptor_write(int fd, Span bytes); /* It writes all of the bytes, or fails. */

/*
 * Returns the bytes of a regular file, followed by a null byte. The span's pointer is null if the
 * file cannot be read, or is over 256 MiB.
 */
Span file_read(Arena *arena, const char *path);

/* Adds bytes to the end of a file. If the file is new, only its owner may read it. */
bool file_append(const char *path, Span bytes);

/* These two stand in place of a descriptor: for the same stream as ours, and for /dev/null. */
enum { STREAM_INHERITED = -1, STREAM_NULL = -2 };

/* How another program is started. It is found on the PATH, and no shell is involved. */
typedef struct Spawning {
    const char *const *arguments;
    int input, output, errors; /* The output is set last, and so may be the new STDERR_FILENO. */
    char *const *environment;  /* If this is null, the program gets ours. */
    const int *restored;       /* Signals that get their default action back, up to a 0; or null. */
    const sigset_t *mask;      /* If this is null, the program gets ours. */
} Spawning;

/* Returns our environment, changed by settings that are "NAME=VALUE", or "NAME" to drop one. */
char *const *environment_with(Arena *arena, Texts settings);

/* Returns 0, or an errno value. */
int child_spawn(pid_t *pid, Spawning spawning);

/* A Child is another program, run without a shell, whose output is read. */
typedef struct Child {
    Errors *errors;
    const char *program;
    int output; /* a pipe, or the file of a batch; -1 until there is one */
    pid_t pid;  /* 0 once the child has been waited for */
    bool is_batch;

    /* child_next_line() reads into `buffer`, and has returned its first `taken` bytes. */
    Text buffer;
    size_t taken;
} Child;

/*
 * Runs arguments[0] from the PATH. The child reads from `input`, or from /dev/null if that is -1,
 * and its standard error is discarded. It is killed if it is still running when the arena ends.
 *
 * If the program is not installed, this fails with a message that ends in `advice`, or returns null
 * if `advice` is null.
 */
Child *child_start(Arena *arena, const char *const *arguments, int input, const char *advice);

/*
 * Starts a child as child_start() does, but on a text, and with a temporary file for its output, so
 * that it never waits for a reader. Its lines are read after child_wait().
 */
Child *child_start_batch(Arena *arena, const char *const *arguments, Span input,
                         const char *advice);

/* Returns a path that no program takes for an option, for standard input or for an @FILE. */
const char *child_path_argument(Arena *arena, const char *path);

/* Sets `line` to the next line, without newline, until the next call. Returns false at the end. */
bool child_next_line(Child *child, Span *line);

/* Waits for a batch, or after a child's last line. Returns the exit status, or -1 after a kill. */
int child_wait(Child *child);

/*
 * Runs a program that takes over the terminal, such as a pager or an editor, and waits for it. The
 * program reads `input`, or else `text` through a pipe if that is -1. As under system(), Ctrl-C is
 * for the program alone. Returns its exit status, 0 after a kill, or -1 and the cause in errno.
 */
int child_run_in_front(const char *const *arguments, int input, Span text);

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
