/* What the program tells besides its report: messages, the progress of a long read, its status. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum Status { STATUS_DONE, STATUS_FAILED, STATUS_USAGE, STATUS_GATE_FAILED } Status;

typedef struct Console {
    bool is_terminal;
    uint64_t warning_count;
    double next_progress;  /* on the monotonic clock, in seconds */
    size_t progress_width; /* of what is on the screen now */
} Console;

Console console_new(void);

/* Writes "cgreport: message" on a line of its own. It needs no memory. */
void console_say(Console *console, const char *format, ...) PRINTF_LIKE(2, 3);

/* Callbacks, whose context is a Console. */
void console_warn(void *context, const char *message);
void console_progress(void *context, const char *name, uint64_t done, uint64_t size);

/* Clears the progress, and counts the warnings that were held back. */
void console_settle(Console *console);

#endif
