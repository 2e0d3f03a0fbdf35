/* Standard error, which gets the messages and the progress of a long read. */
#include "base/system.h"
#include "cli/cli.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { MOST_WARNINGS = 20 };

/* A read that takes less than half a second shows no progress at all. */
static const double PROGRESS_DELAY = 0.5;
static const double PROGRESS_INTERVAL = 0.1;

static double now(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

Console console_new(void) {
    return (Console){isatty(STDERR_FILENO), pthread_self(),
                     .next_progress = now() + PROGRESS_DELAY};
}

/* If standard error cannot be written to, there is nowhere to say so. */
PRINTF_LIKE(1, 2) static void put(const char *format, ...) {
    char text[MESSAGE_SIZE + 32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    descriptor_write(STDERR_FILENO, span_of(text));
}

static void clear_progress(Console *console) {
    if (console->progress_width > 0)
        put("\r%*s\r", (int)console->progress_width, "");
    console->progress_width = 0;
}

void console_say(Console *console, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    clear_progress(console);
    put("cgreport: %.*s\n", (int)utf8_disarm(message, strlen(message)), message);
}

void console_warn(void *context, const char *message) {
    Console *console = context;
    if (console->warning_count++ >= MOST_WARNINGS)
        return;
    console_say(console, "%s", message);
    if (console->keeper)
        PUSH(console->keeper, console->kept, arena_copy(console->keeper, message));
}

void console_progress(void *context, const char *name, uint64_t done, uint64_t size) {
    enum { NAME_BYTES = 28, MEGABYTE = 1000000 };
    Console *console = context;
    if (!console->is_terminal || !pthread_equal(pthread_self(), console->thread) ||
        now() < console->next_progress)
        return;
    console->next_progress = now() + PROGRESS_INTERVAL;

    const char *tail = name + (strlen(name) > NAME_BYTES ? strlen(name) - NAME_BYTES : 0);
    while ((*tail & 0xc0) == 0x80) /* This byte is within a character. */
        tail++;
    char share[32] = "";
    if (size > 0 && done <= size)
        snprintf(share, sizeof share, " (%.0f%%)", 100.0 * (double)done / (double)size);
    char line[128];
    snprintf(line, sizeof line, "cgreport: reading %s%s: %" PRIu64 " MB%s",
             tail > name ? "..." : "", tail, done / MEGABYTE, share);

    const Span text = {line, utf8_disarm(line, strlen(line))};
    const size_t width = utf8_width(text);
    const size_t stale = console->progress_width > width ? console->progress_width - width : 0;
    put("\r%.*s%*s", (int)text.length, text.at, (int)stale, "");
    console->progress_width = width;
}

void console_settle(Console *console) {
    clear_progress(console);
    if (console->warning_count > MOST_WARNINGS) {
        const uint64_t more = console->warning_count - MOST_WARNINGS;
        console_say(console, "%" PRIu64 " more warning%s", more, plural(more));
    }
    console->warning_count = 0;
}
