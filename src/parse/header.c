/* Header lines ("key: value") and comments. They gather in parser->next until a body line comes. */
#include "parse/parser.h"
#include "parse/scan.h"
#include "profile/event.h"

#include <inttypes.h>

/* Each reads a trimmed value into the header, and returns false if it is malformed. */
typedef bool ValueReader(Parser *parser, Header *header, Span value);

static StringId keep(const Parser *parser, Span text) {
    const char *nul = memchr(text.at, '\0', text.length);
    return intern(parser->sum->strings, span_trim(nul ? span_between(text.at, nul) : text));
}

static bool take_prefix(Span *text, const char *prefix) {
    if (!span_starts_with(*text, prefix))
        return false;
    *text = span_between(text->at + strlen(prefix), span_end(*text));
    return true;
}

static bool whole_number(Span value, uint64_t *result) {
    const Scanned number = scan_number(value.at);
    *result = number.value;
    return number.end == span_end(value) && !number.overflow;
}

static bool read_version(Parser *parser, Header *header, Span value) {
    header->version = keep(parser, value);
    if (scan_number(value.at).value > 1)
        error_warn(parser->errors, "format version %s is newer than 1, and may be misread",
                   profile_string(parser->sum, header->version));
    return true;
}

static bool read_creator(Parser *parser, Header *header, Span value) {
    header->creator = keep(parser, value);
    return true;
}

static bool read_command(Parser *parser, Header *header, Span value) {
    header->command = keep(parser, value);
    parser->in_command = (header->keys & (KEY_PID | KEY_PART | KEY_EVENTS)) == KEY_PID &&
                         producer_of(parser, header) == PRODUCER_CALLGRIND;
    return true;
}

/* Only ever compared, so it need not be a number. */
static bool read_pid(Parser *parser, Header *header, Span value) {
    (void)parser;
    header->pid = hash_bytes(value.at, value.length);
    return true;
}

static bool read_part(Parser *parser, Header *header, Span value) {
    (void)parser;
    return whole_number(value, &header->part);
}

static bool read_thread(Parser *parser, Header *header, Span value) {
    (void)parser;
    return whole_number(value, &header->thread);
}

static bool read_positions(Parser *parser, Header *header, Span value) {
    header->position_count = 0;
    header->line_position = NONE;
    for (Span kind; (kind = span_take_word(&value)).length > 0; header->position_count++) {
        if (span_is(kind, "line"))
            header->line_position = header->position_count;
        else if (!span_is(kind, "instr") && !span_is(kind, "addr") && !span_is(kind, "bb"))
            parser_fault(parser, "unknown kind of position", kind);
    }
    return header->position_count > 0;
}

static bool read_events(Parser *parser, Header *header, Span value) {
    header->event_count = 0;
    header->events_line = parser->where.line;
    for (Span word; (word = span_take_word(&value)).length > 0;) {
        const StringId name = keep(parser, word);
        for (uint32_t i = 0; i < header->event_count; i++)
            if (header->events[i] == name)
                error_fail(parser->errors, "event %s is listed twice",
                           profile_string(parser->sum, name));
        if (header->event_count == MAX_EVENTS)
            error_fail(parser->errors, "over the limit of %d events", MAX_EVENTS);
        header->events[header->event_count++] = name;
    }
    if (header->event_count == 0)
        error_fail(parser->errors, "'events:' names no event");
    return true;
}

/* event: NAME [= FORMULA] [: LONG NAME] */
static bool read_event(Parser *parser, Header *header, Span value) {
    (void)header;
    const char *end = span_end(value);
    const char *colon = memchr(value.at, ':', value.length);
    const Span head = span_between(value.at, colon ? colon : end);
    const char *equals = memchr(head.at, '=', head.length);
    const EventNote note = {
        .name = keep(parser, equals ? span_between(head.at, equals) : head),
        .formula = equals ? keep(parser, span_between(equals + 1, span_end(head))) : STRING_EMPTY,
        .long_name = colon ? keep(parser, span_between(colon + 1, end)) : STRING_EMPTY,
    };
    if (note.name != STRING_EMPTY)
        event_add_note(parser->sum, note);
    return note.name != STRING_EMPTY;
}

static bool read_description(Parser *parser, Header *header, Span value) {
    if (take_prefix(&value, "Trigger:") && parser->options->keep_parts) {
        header->trigger = keep(parser, value);
        header->keys |= KEY_TRIGGER;
    } else if (take_prefix(&value, "I1 cache:") || take_prefix(&value, "Files compared:")) {
        header->keys |= KEY_CACHE;
    }
    return true;
}

static bool read_totals(Parser *parser, Header *header, Span value) {
    memset(header->totals, 0, sizeof header->totals);
    header->totals_line = parser->where.line;
    return value.length > 0 &&
           scan_cost_list(parser->errors, value.at, header->totals, MAX_EVENTS).sound;
}

/* Its figures are too often wrong to use. Only its place matters. */
static bool read_summary(Parser *parser, Header *header, Span value) {
    (void)header;
    (void)value;
    const Record *record = &parser->record;
    if (parser->producer == PRODUCER_XDEBUG && record->key.name != NONE && record->function == NONE)
        order_expect_main(&parser->order);
    return true;
}

static const struct HeaderLine {
    const char *prefix;
    HeaderKey key;
    ValueReader *read;
} HEADER_LINES[] = {
    {"==== NEW PROFILING FILE", KEY_BANNER, NULL},
    {"version:", KEY_VERSION, read_version},
    {"creator:", KEY_CREATOR, read_creator},
    {"pid:", KEY_PID, read_pid},
    {"cmd:", KEY_COMMAND, read_command},
    {"part:", KEY_PART, read_part},
    {"thread:", KEY_THREAD, read_thread},
    {"positions:", KEY_POSITIONS, read_positions},
    {"events:", KEY_EVENTS, read_events},
    {"event:", 0, read_event},
    {"desc:", 0, read_description},
    {"summary:", KEY_SUMMARY, read_summary},
    {"totals:", KEY_TOTALS, read_totals},
    {"totals=", KEY_TOTALS, read_totals},
    {"total:", KEY_TOTALS, read_totals},
};

static const struct HeaderLine *identify(Span *line) {
    for (size_t i = 0; i < COUNT_OF(HEADER_LINES); i++)
        if (take_prefix(line, HEADER_LINES[i].prefix))
            return &HEADER_LINES[i];
    return NULL;
}

static bool has_some_key(Span line) {
    const char *at = line.at;
    while (is_letter(*at) || (at > line.at && (is_digit(*at) || *at == '_' || *at == '-')))
        at++;
    return at > line.at && *at == ':';
}

/* What a merged profile keeps in comments, where other readers pass over it. */
static void read_own_comment(Parser *parser, Span text) {
    uint64_t version;
    if (take_prefix(&text, "outermost"))
        body_give_outermost(parser, text);
    else if (take_prefix(&text, "command "))
        string_set_add(parser->sum->arena, &parser->sum->origin->commands, keep(parser, text));
    else if (span_is(text, "incomplete"))
        parser->next.keys |= KEY_INCOMPLETE;
    else if (span_is(text, "torn"))
        parser->next.keys |= KEY_TORN;
    else if (take_prefix(&text, "format ") && whole_number(text, &version) &&
             version > MERGED_FORMAT_VERSION)
        error_fail(parser->errors, "written by a later cgreport, in its format %" PRIu64, version);
}

/* The header that a line with this key belongs to. */
static Header *header_for(Parser *parser, HeaderKey key) {
    const bool started = parser->part.keys & KEY_EVENTS;
    if (key & (KEY_TOTALS | KEY_SUMMARY))
        return started && !part_is_pending(parser) ? &parser->part : &parser->next;
    /* A key that comes round again means that the pending part had no body. */
    if (key == KEY_BANNER || parser->next.keys & key)
        part_apply_header(parser);
    return &parser->next;
}

void header_read_line(Parser *parser, Span line) {
    Span value = line;
    const struct HeaderLine *kind = identify(&value);
    if (kind) {
        Header *header = header_for(parser, kind->key);
        if (!kind->read || kind->read(parser, header, span_trim(value)))
            header->keys |= kind->key;
        else
            parser_fault(parser, "ignored a malformed line", line);
    } else if (take_prefix(&value, "# cgreport ")) {
        read_own_comment(parser, value);
    } else if (line.at[0] != '#' && !has_some_key(line)) {
        parser_fault(parser, "ignored a malformed line", line);
    }
}

/*
 * Callgrind writes "cmd:" between "pid:" and "part:", and copies arguments into it as they are:
 * think of python -c with a whole script.
 */
bool header_continues_command(Parser *parser, Span line) {
    enum { ENOUGH = 1024 };
    Span value = line;
    if (parser->in_command && identify(&value))
        parser->in_command = false;
    if (!parser->in_command)
        return false;

    const Span start = string_span(parser->sum->strings, parser->next.command);
    if (start.length < ENOUGH && line.at[0] != '#' && !has_some_key(line)) {
        Text command = text_new(parser->arena);
        text_add_span(&command, start);
        text_add_char(&command, ' ');
        text_add_span(&command, line);
        parser->next.command = keep(parser, text_span(&command));
        arena_release(command.at);
    }
    return true;
}
