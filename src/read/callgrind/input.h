/* An input as a series of chunks, each of whole lines, in buffers that are used again and again. */
#ifndef READ_CALLGRIND_INPUT_H
#define READ_CALLGRIND_INPUT_H

#include "base/system.h"
#include "read/callgrind/parse.h"

#define GZIP_MAGIC "\x1f\x8b"

enum {
    MAX_LINE_LENGTH = 16 * 1024 * 1024,
    INPUT_PADDING = 32, /* this many bytes may be read past the end of a chunk */
};

/* A zeroed one, but for its arena, is ready for use. */
typedef struct Buffer {
    Arena *arena;
    char *bytes;
    size_t capacity, length;
} Buffer;

typedef struct Input {
    Arena *arena;
    FILE *stream; /* read from this if it is set, and otherwise from fd */
    int fd;
    Child *gzip; /* what unpacks fd, or null */

    Span rest; /* the start of a line at the end of the last buffer, to carry forward */
    bool ended;
    bool lacked_newline; /* at its end */
    int error;           /* an errno value */
    const char *fault;   /* why what was read is no profile; or null */

    const ParseOptions *options; /* If not null, these are told of the progress through `name`. */
    const char *name;
    uint64_t bytes_read;
    uint64_t size;    /* 0 if unknown */
    bool gzip_failed; /* the compressed data was cut or damaged */
} Input;

Input *input_from_path(Arena *arena, const char *path);
Input *input_from_descriptor(Arena *arena, int fd);
Input *input_from_stream(Arena *arena, FILE *stream);

/*
 * The next chunk, or an empty one at the end. Every line in it ends in a newline, the input's last
 * included, so code that stops at newlines needs no other bound. The buffer of the call before must
 * be another one, and untouched.
 */
Span input_next(Input *input, Buffer *buffer);

/*
 * Fails if the input ended in an error or a fault. That is not left to input_next(), which
 * runs ahead of the line that messages name.
 */
void input_require_sound(const Input *input);

/* other_formats.c */

/* What a file that begins so is, and what to do about it; null if it may be a profile. */
const char *other_format_advice(Span start);

/* diagnostics.c */

typedef struct Diagnostics {
    Errors *errors;
    Location where;  /* the line being read; every message begins with it */
    bool is_profile; /* an "events:" line has come; until then this may be any file at all */
    uint64_t fault_count;
    uint64_t stray_count; /* lines before "events:" that made no sense */
    Location first_stray;
} Diagnostics;

/* Messages name `file` from now until diagnostics_end(). */
Diagnostics *diagnostics_begin(Arena *arena, const char *file);

/* Warns of a line, unless there have been too many warnings. */
void diagnostics_warn(Diagnostics *diagnostics, uint64_t line, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The same, quoting `text`. In what may be no profile, it is only counted. */
void diagnostics_fault_at(Diagnostics *diagnostics, uint64_t line, const char *what, Span text);

static inline void diagnostics_fault(Diagnostics *diagnostics, const char *what, Span text) {
    diagnostics_fault_at(diagnostics, diagnostics->where.line, what, text);
}

/* Fails unless the input has shown itself to be a profile. */
void diagnostics_require_profile(Diagnostics *diagnostics);

/* Gives the counts of what was held back. Messages then name the file as a whole. */
void diagnostics_sum_up(Diagnostics *diagnostics);

#endif
