/*
 * Lines on their way to a descriptor. All that is put here is made harmless to a terminal, wherever
 * it came from; only out_raw() and styles can write a control character.
 */
#ifndef REPORT_OUTPUT_H
#define REPORT_OUTPUT_H

#include "profile/number.h"

#include <stdio.h>

enum { LEAST_ROOM = 12 /* columns that a name can be read by */ };

typedef enum Style {
    STYLE_PLAIN,
    STYLE_HEADING,
    STYLE_FAINT,
    STYLE_HOT,
    STYLE_WARM,
    STYLE_GOOD,
    STYLE_CYCLE,
} Style;

typedef struct Output {
    int fd;
    bool color;
    size_t width; /* of the terminal, or as asked for; 0 if lines may be of any length */
    bool muted;   /* lines are thrown away */
    int error;    /* errno of the write that failed; no other was tried after it */
    Text buffer;
    size_t line_start;
    size_t line_escapes; /* bytes in this line that take no room */
    unsigned marks;      /* a bit for each Accuracy that a figure was marked with */
    Text scratch;
} Output;

Output output_new(Arena *arena, int fd);
void output_flush(Output *out);

void out_span(Output *out, Span text);
void out_styled(Output *out, Style style, Span text);
void out_format(Output *out, const char *format, ...) PRINTF_LIKE(2, 3);

static inline void out_text(Output *out, const char *text) {
    out_span(out, span_of(text));
}

static inline void out_raw(Output *out, const char *bytes) {
    text_add(&out->buffer, bytes);
}

static inline void out_spaces(Output *out, size_t count) {
    memset(text_extend(&out->buffer, count), ' ', count);
}

/* As out_styled(), with "..." for the middle of a text that is wider than `room`. */
void out_fitted(Output *out, Style style, Span text, size_t room);

/* With "..." for what does not fit the rest of the line, less `reserved`. */
void out_clipped(Output *out, Span text, size_t reserved);

/* Ends the line, without the blanks at its end. */
void out_end_line(Output *out);

/* Formats and ends a line. In a terminal it is wrapped, with later lines at `indent`. */
void out_paragraph(Output *out, size_t indent, const char *format, ...) PRINTF_LIKE(3, 4);

/* The width of the line so far. */
size_t out_column(const Output *out);

/* The columns that are left in the terminal, less `reserved`, but enough to read a name by. */
size_t out_room(const Output *out, size_t reserved);

/* If less than that is really left, or than `needed`, takes back blanks or begins a new line. */
void out_make_room(Output *out, size_t needed, size_t reserved);

/* Takes back blanks at the end of the line until `needed` more columns fit the terminal. */
void out_unindent(Output *out, size_t needed);

/* The same for a figure that is being written, so that its footnote will be. */
static inline const char *out_mark(Output *out, Accuracy accuracy) {
    out->marks |= 1U << accuracy;
    return number_mark(accuracy);
}

#endif
