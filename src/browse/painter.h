/*
 * Puts lines on the terminal. A line is written to `out` as for a text view, so that names stay
 * text, and is then painted at its place. Only the lines that have changed are sent.
 */
#ifndef BROWSE_PAINTER_H
#define BROWSE_PAINTER_H

#include "browse/terminal.h"
#include "write/output.h"

typedef struct Painter {
    Terminal *terminal;
    bool has_color;
    WindowSize size;
    Output out;
    Text bytes;        /* What is yet to be sent. */
    uint64_t *digests; /* By line: a digest of what the terminal shows there, or 0. */
} Painter;

Painter painter_new(Arena *arena, Terminal *terminal, bool has_color);

/* Learns the size of the window, ahead of a drawing. */
void paint_begin(Painter *painter);
void paint_end(Painter *painter);

typedef struct Emphasis {
    bool is_bar;     /* The whole line is in reverse video, without its styles. */
    Span underlined; /* This text is underlined wherever it stands after `first_column`. */
    size_t first_column;
} Emphasis;

/* Paints what `out` holds as line `y`, counted from 0, and empties `out`. */
void paint_line(Painter *painter, uint32_t y, Emphasis emphasis);

/* Returns how many lines paint_wrapped() needs for a text. */
uint32_t paint_height(const Painter *painter, Span text);

/* Paints a text from line `y` on. The terminal wraps it, so that it can be copied as one line. */
void paint_wrapped(Painter *painter, uint32_t y, Style style, Span text);

/* Returns an output for a page of whole lines. They wrap at `width`, unless that is 0. */
Output page_new(Arena *arena, const Painter *painter, size_t width);

/* Paints a page without its first lines, from line `y` up to line `end`. Returns the next line. */
uint32_t paint_page(Painter *painter, const Output *page, uint32_t skipped, uint32_t y,
                    uint32_t end);

/* Shows a remark on the last line at once, and leaves the rest of the screen as it is. */
void paint_sign(Painter *painter, const char *text);

#endif
