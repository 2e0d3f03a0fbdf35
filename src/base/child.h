/* Another program, run with no shell, whose output is read from a pipe. */
#ifndef BASE_CHILD_H
#define BASE_CHILD_H

#include "base/text.h"

#include <sys/types.h>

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

#endif
