#include "read/callgrind/preamble.h"

#include "read/callgrind/dialect.h"
#include "read/callgrind/input.h"
#include "read/callgrind/scan.h"

/* A log may have a line that begins "events:", but hardly that and a name or a sum as well. */
static bool is_profile(Span text) {
    const char *start = skip_byte_order_mark(text.at);
    bool has_events = false;
    bool has_more = false;
    for (const char *at = start; at < span_end(text) && !(has_events && has_more);) {
        const Span line = rest_of_line(skip_blanks(at), span_end(text));
        const unsigned key = header_key(line);
        has_events |= key == KEY_EVENTS;
        has_more |= key & (KEY_CREATOR | KEY_TOTALS | KEY_SUMMARY) || starts_with(line.at, "fn=") ||
                    starts_with(line.at, "fl=");
        at = span_end(line) + 1;
    }
    return (has_events && has_more) || starts_with(start, "# callgrind format");
}

static void read_header(Preamble *preamble, const HeaderReader *reader, Span text) {
    Header *header = NEW(reader->sum->arena, Header, 1);
    for (const char *at = skip_byte_order_mark(text.at); at < span_end(text);) {
        const Span line = rest_of_line(skip_blanks(at), span_end(text));
        const unsigned key = header_key(line);
        if (key == KEY_EVENTS) {
            header->keys |= KEY_EVENTS;
            break;
        }
        if (key & (KEY_CREATOR | KEY_PID | KEY_COMMAND | KEY_PART | KEY_THREAD) ||
            starts_with(line.at, "desc:"))
            header_read(reader, header, span_trim(line));
        at = span_end(line) + 1;
    }
    preamble->part = header->part;
    preamble->thread = header->thread;
    preamble->pid = header->pid;
    preamble->command = header->command;
    preamble->range = header->range;
    if (header->keys & KEY_TRIGGER)
        preamble->dump =
            header_is_last_dump(header, reader->sum->strings) ? DUMP_LAST : DUMP_EARLY;
    else if (header->keys & (KEY_CREATOR | KEY_EVENTS) &&
             !dialect_of(header, reader->sum->strings)->writes_dumps)
        preamble->dump = DUMP_LAST;
}

typedef struct Glance {
    Arena *arena;
    Strings *strings;
    const char *path;
    Preamble preamble;
} Glance;

static void read_start(void *argument) {
    Glance *glance = argument;
    Arena *arena = glance->arena;
    const HeaderReader reader = {profile_new(arena, glance->strings, NULL),
                                 diagnostics_begin(arena, glance->path)};
    Input *input = input_from_path(arena, glance->path);
    const Span text = input_next(input, &(Buffer){.arena = arena});
    if (is_profile(text)) {
        read_header(&glance->preamble, &reader, text);
    } else if (!input->error && !input->gzip_failed) {
        glance->preamble.content = input->bytes_read > 0 ? CONTENT_OTHER : CONTENT_EMPTY;
        glance->preamble.why_not = input->fault ? input->fault : "not a callgrind-format profile";
    }
    diagnostics_end(reader.diagnostics);
}

Preamble preamble_read(Strings *strings, const char *path) {
    Glance glance = {arena_child(strings->arena), strings, path, {.content = CONTENT_PROFILE}};
    error_guard(strings->arena->errors, read_start,
                &glance); /* the parser will meet any error again */
    arena_release(glance.arena);
    return glance.preamble;
}
