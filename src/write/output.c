#include "write/output.h"

#include "base/system.h"

#include <errno.h>

enum { FLUSH_SIZE = 64 * 1024, HANGING_INDENT = 8 };

Palette BASIC_PALETTE = {
    [STYLE_PLAIN] = "\033[0m",  [STYLE_HEADING] = "\033[1m", [STYLE_FAINT] = "\033[2m",
    [STYLE_HOT] = "\033[31m",   [STYLE_WARM] = "\033[33m",   [STYLE_GOOD] = "\033[32m",
    [STYLE_CYCLE] = "\033[36m",
};

Output output_new(Arena *arena, int fd) {
    return (Output){.fd = fd, .buffer = text_new(arena), .scratch = text_new(arena)};
}

void output_flush(Output *out) {
    if (out->fd < 0)
        return;
    if (!out->error && !descriptor_write(out->fd, text_span(&out->buffer)))
        out->error = errno;
    out->buffer.length = out->line_start = 0;
}

static void disarm_from(Output *out, size_t start) {
    out->buffer.length = start + utf8_disarm(out->buffer.at + start, out->buffer.length - start);
}

void out_span(Output *out, Span text) {
    const size_t start = out->buffer.length;
    text_add_span(&out->buffer, text);
    disarm_from(out, start);
}

void out_format(Output *out, const char *format, ...) {
    const size_t start = out->buffer.length;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&out->buffer, format, arguments);
    va_end(arguments);
    disarm_from(out, start);
}

void out_escape(Output *out, const char *sequence) {
    out_raw(out, sequence);
    out->line_escapes += strlen(sequence);
}

void out_styled(Output *out, Style style, Span text) {
    const bool styled = out->palette && style != STYLE_PLAIN && text.length > 0;
    if (styled)
        out_escape(out, (*out->palette)[style]);
    out_span(out, text);
    if (styled)
        out_escape(out, (*out->palette)[STYLE_PLAIN]);
}

static size_t trailing_blanks(const Output *out) {
    size_t end = out->buffer.length;
    while (end > out->line_start && out->buffer.at[end - 1] == ' ')
        end--;
    return out->buffer.length - end;
}

void out_end_line(Output *out) {
    Text *buffer = &out->buffer;
    buffer->length -= trailing_blanks(out);
    text_add_char(buffer, '\n');
    if (out->muted)
        buffer->length = out->line_start;
    out->line_start = buffer->length;
    out->line_escapes = 0;
    if (buffer->length >= FLUSH_SIZE)
        output_flush(out);
}

void out_paragraph(Output *out, size_t indent, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    out->scratch.length = 0;
    text_vformat(&out->scratch, format, arguments);
    va_end(arguments);

    Span rest = text_span(&out->scratch);
    for (Span line; (line = text_head(rest, out_room(out, 0))).length < rest.length;) {
        size_t blank = line.length;
        while (blank > 0 && rest.at[blank] != ' ')
            blank--;
        line.length = blank > 0 ? blank : line.length;
        out_span(out, line);
        out_end_line(out);
        out_spaces(out, indent);
        rest = span_trim(span_between(span_end(line), span_end(rest)));
    }
    out_span(out, rest);
    out_end_line(out);
}

uint32_t out_line_count(const Output *out) {
    uint32_t count = 0;
    for (size_t i = 0; i < out->buffer.length; i++)
        count += out->buffer.at[i] == '\n';
    return count;
}

size_t out_column(const Output *out) {
    const Span line = {out->buffer.at + out->line_start, out->buffer.length - out->line_start};
    return utf8_width(line) - out->line_escapes;
}

size_t out_room(const Output *out, size_t reserved) {
    return out->width == 0 ? SIZE_MAX : room_after(out_column(out) + reserved, out->width);
}

void out_unindent(Output *out, size_t needed) {
    Text *buffer = &out->buffer;
    for (size_t end = out_column(out) + needed; out->width > 0 && end > out->width; end--)
        buffer->length -= buffer->length > out->line_start && buffer->at[buffer->length - 1] == ' ';
}

void out_make_room(Output *out, size_t needed, size_t reserved) {
    enum { GAP = 2 };
    const size_t column = out->width > 0 ? out_column(out) : 0;
    const bool is_crowded =
        column + reserved + LEAST_ROOM > out->width; /* All rows then move down. */
    needed += reserved;
    if (out->keeps_to_line || column <= HANGING_INDENT ||
        (!is_crowded && column + needed <= out->width))
        return;
    if (!is_crowded && column - trailing_blanks(out) + GAP + needed <= out->width) {
        out_unindent(out, needed);
        return;
    }
    out_end_line(out);
    out_spaces(out, is_crowded || HANGING_INDENT + needed > out->width ? HANGING_INDENT
                                                                       : out->width - needed);
}
