#include "browse/painter.h"

#include "base/system.h"
#include "names/search.h"

/* Yellow and cyan cannot be read on white, so these shades lie between light and dark. */
static Palette COLORS = {[STYLE_PLAIN] = "\033[0m",       [STYLE_HEADING] = "\033[1m",
                         [STYLE_FAINT] = "\033[2m",       [STYLE_HOT] = "\033[1;38;5;167m",
                         [STYLE_WARM] = "\033[38;5;136m", [STYLE_GOOD] = "\033[38;5;28m",
                         [STYLE_CYCLE] = "\033[38;5;32m"};

static Palette NO_COLORS = {
    [STYLE_PLAIN] = "\033[0m", [STYLE_HEADING] = "\033[1m", [STYLE_FAINT] = "\033[2m",
    [STYLE_HOT] = "\033[1m",   [STYLE_WARM] = "",           [STYLE_GOOD] = "",
    [STYLE_CYCLE] = ""};

Painter painter_new(Arena *arena, Terminal *terminal, bool has_color) {
    Painter painter = {terminal, has_color, .out = output_new(arena, -1), .bytes = text_new(arena)};
    painter.out.palette = has_color ? &COLORS : &NO_COLORS;
    painter.out.keeps_to_line = true;
    return painter;
}

static void empty_line(Output *out) {
    out->buffer.length = out->line_start = out->line_escapes = 0;
}

void paint_begin(Painter *painter) {
    WindowSize size = window_size(painter->terminal->fd);
    size = size.columns > 0 && size.lines > 0 ? size : (WindowSize){80, 24};
    if (painter->terminal->needs_redraw || size.columns != painter->size.columns ||
        size.lines != painter->size.lines) {
        uint64_t *digests = NEW(painter->bytes.arena, uint64_t, size.lines);
        arena_release(painter->digests);
        painter->digests = digests;
    }
    painter->terminal->needs_redraw = false;
    painter->size = size;
    painter->out.width = size.columns;
    painter->bytes.length = 0;
    empty_line(&painter->out);
}

/* If the terminal is gone, the next wait for a key finds that out. */
void paint_end(Painter *painter) {
    descriptor_write(painter->terminal->fd, text_span(&painter->bytes));
    painter->bytes.length = 0;
}

/* Returns the escape sequence that a line begins with, or an empty span. All of them set styles. */
static Span leading_escape(Span line) {
    const char *end = *line.at == '\033' ? memchr(line.at, 'm', line.length) : NULL;
    return span_between(line.at, end ? end + 1 : line.at);
}

static Span after(Span text, size_t length) {
    return span_between(text.at + length, span_end(text));
}

/* Copies the characters that fit `room` columns, and returns those that do not. */
static Span add_characters(Text *bytes, Span line, size_t room, Emphasis emphasis, size_t *column) {
    const char *underlined_to = NULL;
    while (line.length > 0) {
        const Span escape = leading_escape(line);
        const Character c = utf8_first(line);
        if (escape.length > 0) {
            text_add_span(bytes, emphasis.is_bar ? span_of("") : escape);
            line = after(line, escape.length);
            continue;
        }
        if (*column + character_width(c) > room)
            break;
        const size_t sought = emphasis.underlined.length;
        if (sought > 0 && sought <= line.length && *column >= emphasis.first_column &&
            search_typed((Span){line.at, sought}, emphasis.underlined)) {
            underlined_to = line.at + sought;
            text_add(bytes, "\033[4m");
        }
        /* Terminals differ in how wide they show a byte that is no UTF-8. */
        text_add_span(bytes, c.valid ? (Span){line.at, c.length} : span_of("?"));
        *column += character_width(c);
        line = after(line, c.length);
        text_add(bytes, line.at == underlined_to ? "\033[24m" : "");
    }
    return line;
}

void paint_line(Painter *painter, uint32_t y, Emphasis emphasis) {
    Text *bytes = &painter->bytes;
    const size_t start = bytes->length;
    const size_t width = painter->size.columns;
    const Span line = text_span(&painter->out.buffer);
    size_t column = 0;
    const bool is_cut = add_characters(bytes, line, width, emphasis, &column).length > 0 &&
                        width > strlen(ELLIPSIS);
    bytes->length = start;
    column = 0;
    text_format(bytes, "\033[%u;1H\033[2K%s", y + 1, emphasis.is_bar ? "\033[7m" : "");
    add_characters(bytes, line, width - (is_cut ? strlen(ELLIPSIS) : 0), emphasis, &column);
    text_add(bytes, is_cut ? ELLIPSIS : "");
    column += is_cut ? strlen(ELLIPSIS) : 0;
    text_format(bytes, "%*s\033[0m", emphasis.is_bar ? (int)(width - column) : 0, "");
    empty_line(&painter->out);

    const uint64_t digest = hash_digest(bytes->at + start, bytes->length - start);
    if (y >= painter->size.lines || painter->digests[y] == digest)
        bytes->length = start;
    else
        painter->digests[y] = digest;
}

uint32_t paint_height(const Painter *painter, Span text) {
    uint32_t lines = 0;
    /* A window of one column has no room for a wide character, and so takes a byte at a time. */
    for (size_t taken = 0; lines == 0 || text.length > 0; lines++, text = after(text, taken)) {
        taken = text_head(text, painter->size.columns).length;
        taken += taken == 0 && text.length > 0;
    }
    return lines;
}

void paint_wrapped(Painter *painter, uint32_t y, Style style, Span text) {
    const uint32_t end = y + paint_height(painter, text);
    if (end >= painter->size.lines)
        return;
    for (uint32_t line = end; line-- > y;) {
        text_format(&painter->bytes, "\033[%u;1H\033[2K", line + 1);
        painter->digests[line] = 0;
    }
    out_styled(&painter->out, style, text);
    text_add(&painter->bytes, "\033[?7h");
    add_characters(&painter->bytes, text_span(&painter->out.buffer), SIZE_MAX, (Emphasis){0},
                   &(size_t){0});
    text_add(&painter->bytes, "\033[?7l");
    empty_line(&painter->out);
}

Output page_new(Arena *arena, const Painter *painter, size_t width) {
    Output page = output_new(arena, -1);
    page.palette = painter->out.palette;
    page.width = width;
    return page;
}

uint32_t paint_page(Painter *painter, const Output *page, uint32_t skipped, uint32_t y,
                    uint32_t end) {
    Span rest = text_span(&page->buffer);
    for (uint32_t line = 0; y < end && rest.length > 0; line++) {
        const char *newline = memchr(rest.at, '\n', rest.length);
        if (line >= skipped) {
            text_add_span(&painter->out.buffer, span_between(rest.at, newline));
            paint_line(painter, y++, (Emphasis){0});
        }
        rest = span_between(newline + 1, span_end(rest));
    }
    return y;
}

void paint_sign(Painter *painter, const char *text) {
    paint_begin(painter);
    out_text(&painter->out, text);
    paint_line(painter, painter->size.lines - 1, (Emphasis){.is_bar = true});
    paint_end(painter);
}
