/* Cuts an input into slices of whole lines, and reports the faults that are found in it. */
#ifndef READ_CALLGRIND_INPUT_H
#define READ_CALLGRIND_INPUT_H

#include "base/system.h"

#define GZIP_MAGIC "\x1f\x8b"

enum {
    MAX_LINE_LENGTH = 16 * 1024 * 1024,
    SLICE_BYTES = 256 * 1024, /* This takes few system calls, and stays in the processor's cache. */
    INPUT_PADDING = 32,       /* This many bytes may be read past the end of a slice. */
};

/* A Buffer holds one slice at a time. It is ready for use when zeroed and given an arena. */
typedef struct Buffer {
    Arena *arena;
    char *bytes;
    size_t capacity, length;
} Buffer;

typedef struct Input {
    Arena *arena;
    FILE *stream; /* the source of the bytes, or null if they come from `fd` */
    int fd;
    Child *gzip; /* the process that unpacks `fd`, or null */

    Span rest; /* the unfinished line at the end of the last buffer */
    bool ended;
    bool lacked_newline; /* The input's last line had no newline. */
    int error;           /* the errno value of a failed read, or 0 */
    const char *fault;   /* the reason why the input cannot be a profile, or null */

    size_t slice_bytes; /* Slices grow to this length. A long line can make one longer. */
    uint64_t bytes_read;
    uint64_t size;    /* the length of the input, or 0 if that is unknown */
    bool gzip_failed; /* The compressed data was cut short or damaged. */
} Input;

Input *input_from_path(Arena *arena, const char *path);
Input *input_from_descriptor(Arena *arena, int fd);
Input *input_from_stream(Arena *arena, FILE *stream);

/*
 * Returns the next slice, or an empty one at the end. Every line in it ends in a newline, even the
 * input's last, so code that stops at newlines needs no other bound. The previous call must have
 * used another buffer, and that buffer must not have changed since.
 */
Span input_next(Input *input, Buffer *buffer);

/* Sets `gzip_failed`, if the input has ended. Only the thread that opened the input may call it. */
void input_wait(Input *input);

/*
 * Waits as input_wait() does, and fails if the input ended in an error or a fault. input_next()
 * leaves that to this function, because it runs on any thread, and ahead of the line to be named.
 */
void input_require_sound(Input *input);

/* other_formats.c */

/*
 * Returns what kind of file begins with `start` and what to do about it, or null if the file may be
 * a profile. NUL bytes must follow the span.
 */
const char *other_format_advice(Span start);

/* diagnostics.c */

typedef struct Diagnostics {
    Errors *errors;
    Location where;  /* the line being read, which begins every message */
    bool is_profile; /* An "events:" line has come. Until then the input may be any file. */
    uint64_t fault_count;
    uint64_t stray_count; /* the number of lines before "events:" that made no sense */
    Location first_stray;
} Diagnostics;

/* Makes all messages begin with `file`, until the caller sets errors->where to null. */
Diagnostics *diagnostics_begin(Arena *arena, const char *file);

/* Warns of a line. After the first few warnings, it only counts them. */
void diagnostics_warn(Diagnostics *diagnostics, uint64_t line, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Warns of a line and quotes `text`. Before any "events:" line, it only counts the line. */
void diagnostics_fault_at(Diagnostics *diagnostics, uint64_t line, const char *what, Span text);

static inline void diagnostics_fault(Diagnostics *diagnostics, const char *what, Span text) {
    diagnostics_fault_at(diagnostics, diagnostics->where.line, what, text);
}

/* Fails unless the input has shown itself to be a profile. */
void diagnostics_require_profile(Diagnostics *diagnostics);

/* Warns of how many faults were only counted. Later messages name the file without a line. */
void diagnostics_sum_up(Diagnostics *diagnostics);

#endif
