/*
 * Lines on their way to a descriptor. All text that is put here is made harmless to a terminal,
 * wherever it came from. Only out_raw(), out_escape() and the styles can write a control character.
 */
#ifndef WRITE_OUTPUT_H
#define WRITE_OUTPUT_H

#include "names/fit.h"
#include "query/answer.h"

typedef enum Style {
    STYLE_PLAIN,
    STYLE_HEADING,
    STYLE_FAINT,
    STYLE_HOT,
    STYLE_WARM,
    STYLE_GOOD,
    STYLE_CYCLE,
    STYLES
} Style;

/* A palette has the escape sequence that starts each style. That of STYLE_PLAIN ends them all. */
typedef const char *const Palette[STYLES];

/* This one has only the eight colours that every terminal knows. */
extern Palette BASIC_PALETTE;

typedef struct Sections Sections;

typedef struct Output {
    int fd;                 /* If this is -1, all that is written stays in the buffer. */
    const Palette *palette; /* This is null for text without styles. */
    size_t width;           /* The columns that a line may take, or 0 for any number. */
    bool keeps_to_line; /* A label that does not fit stays on its line, and is cut by the reader. */
    bool muted;         /* Lines are thrown away, since they are only being measured. */
    int error;          /* The errno of the write that failed. No write is tried after that. */
    Text buffer;
    size_t line_start;
    size_t line_escapes; /* The bytes in the current line that take no room. */
    Text scratch;
    Sections *sections; /* What was written for each benchmark of a suite. */
    Texts remarks;      /* What the user is to be told after the report. */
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

/* Writes an escape sequence of the program's own, which takes no room in the line. */
void out_escape(Output *out, const char *sequence);

static inline void out_spaces(Output *out, size_t count) {
    memset(text_extend(&out->buffer, count), ' ', count);
}

/* Ends the line, without the blanks at its end. */
void out_end_line(Output *out);

/* Formats and ends a line. If the output has a width, the text wraps and goes on at `indent`. */
void out_paragraph(Output *out, size_t indent, const char *format, ...) PRINTF_LIKE(3, 4);

/* Returns how many whole lines wait in the buffer. */
uint32_t out_line_count(const Output *out);

/* Returns the width of the current line so far. */
size_t out_column(const Output *out);

/* Returns the columns that are left in the line, less `reserved`, but never under LEAST_ROOM. */
size_t out_room(const Output *out, size_t reserved);

/* Takes back blanks, or begins a new line, if a text of `needed` columns would not fit. */
void out_make_room(Output *out, size_t needed, size_t reserved);

/* Takes back blanks at the end of the line until `needed` more columns fit. */
void out_unindent(Output *out, size_t needed);

/*
 * A suite's report begins with the table of all benchmarks, but only one pair of profiles is in
 * memory at a time. So the part about each pair is written first, as a section, and pasted in
 * later.
 */
typedef struct Section {
    Span bytes; /* This is empty if the benchmark has no section. */
    Marks marks;
} Section;

/* The id of a section is that of its benchmark, or in a page the index of its sheet. */
void sections_start(Output *out, uint32_t count);
void section_store(Sections *sections, uint32_t id, Section section);
bool section_exists(const Sections *sections, uint32_t id);

/* Notes that a section could not be made. That is an error only if the report comes to need it. */
void section_fail(Sections *sections, uint32_t id, const char *message);

/* The bytes of the result last until the next call. */
Section section_read(Sections *sections, uint32_t id);

/* Copies a section to the output as it is, and returns it. */
Section out_section(Output *out, uint32_t id);

#endif
