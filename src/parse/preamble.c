#include "parse/preamble.h"

#include "parse/header.h"
#include "parse/input.h"
#include "parse/scan.h"

/* "desc: Timerange: Basic block 0 - 834160" */
static void read_range(Span line, Timerange *range) {
    if (!span_take_prefix(&line, "desc: Timerange: Basic block "))
        return;
    const Scanned start = scan_number(line.at);
    const Scanned end = start.end && starts_with(start.end, " - ")
                            ? scan_number(start.end + strlen(" - "))
                            : (Scanned){0};
    *range = (Timerange){end.end != NULL, start.value, end.value};
}

Preamble preamble_read(Strings *strings, const char *path) {
    Arena *arena = arena_child(strings->arena);
    const HeaderReader reader = {profile_new(arena, strings, NULL), diagnostics_begin(arena, path)};
    const Span text = input_next(input_from_path(arena, path), &(Buffer){.arena = arena});
    Header *header = NEW(arena, Header, 1);
    Preamble preamble = {0};
    for (const char *at = skip_byte_order_mark(text.at); at < span_end(text);) {
        const Span line = rest_of_line(at, span_end(text));
        const unsigned key = header_key(line);
        if (key == KEY_EVENTS)
            break;
        if (key & (KEY_PART | KEY_COMMAND))
            header_read(&reader, header, span_trim(line));
        read_range(line, &preamble.range);
        at = span_end(line) + 1;
    }
    preamble.part = header->part;
    preamble.command = header->command;
    diagnostics_end(reader.diagnostics);
    arena_release(arena);
    return preamble;
}
