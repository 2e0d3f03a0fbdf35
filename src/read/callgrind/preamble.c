#include "read/callgrind/header.h"

#include "read/callgrind/scan.h"

/* Guesses whether text is a profile. A log may have "events:", but hardly a name or a sum too. */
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
        if (key & (KEY_CREATOR | KEY_PID | KEY_COMMAND | KEY_PART | KEY_THREAD | KEY_DESCRIPTION))
            header_read(reader, header, span_trim(line));
        at = span_end(line) + 1;
    }
    preamble->part = header->part;
    preamble->thread = header->thread;
    preamble->pid = header->pid;
    preamble->command = header->command;
    preamble->range = header->range;
    preamble->is_before_exec = header_is_before_exec(header, reader->sum->strings);
    if (header->keys & KEY_TRIGGER)
        preamble->dump = header_is_last_dump(header, reader->sum->strings) ? DUMP_LAST : DUMP_EARLY;
    else if (header->keys & (KEY_CREATOR | KEY_EVENTS) &&
             !dialect_of(header, reader->sum->strings)->writes_dumps)
        preamble->dump = DUMP_LAST;
}

typedef struct PreambleJob {
    Arena *arena;
    Strings *strings;
    const char *path;
    Preamble preamble;
} PreambleJob;

static void read_start(void *argument) {
    PreambleJob *job = argument;
    Arena *arena = job->arena;
    const HeaderReader reader = {profile_new(arena, job->strings, NULL),
                                 diagnostics_begin(arena, job->path)};
    Input *input = input_from_path(arena, job->path);
    const Span text = input_next(input, &(Buffer){.arena = arena});
    input_wait(input);
    if (is_profile(text)) {
        read_header(&job->preamble, &reader, text);
    } else if (!input->error && !input->gzip_failed) {
        job->preamble.content = input->bytes_read > 0 ? CONTENT_OTHER : CONTENT_EMPTY;
        job->preamble.why_not = input->fault ? input->fault : "not a callgrind-format profile";
    }
    arena->errors->where = NULL;
}

Preamble preamble_read(Strings *strings, const char *path) {
    PreambleJob job = {arena_child(strings->arena), strings, path, {.content = CONTENT_PROFILE}};
    /* An error is dropped here, since the parser will meet it again and report it. */
    error_guard(strings->arena->errors, read_start, &job);
    arena_release(job.arena);
    return job.preamble;
}
