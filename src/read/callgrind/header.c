#include "read/callgrind/header.h"

#include "profile/event.h"
#include "read/callgrind/scan.h"

#include <inttypes.h>

/* Interns a header's value, trimmed, and cut at its first NUL byte if it has one. */
static StringId intern_value(const HeaderReader *reader, Span text) {
    const char *nul = memchr(text.at, '\0', text.length);
    return intern(reader->sum->strings, span_trim(nul ? span_between(text.at, nul) : text));
}

static bool whole_number(Span value, uint64_t *result) {
    const Scanned number = scan_number(value.at);
    *result = number.value;
    return number.end == span_end(value) && !number.overflow;
}

static bool read_positions(const HeaderReader *reader, Header *header, Span value) {
    header->position_count = 0;
    header->line_position = header->address_position = NONE;
    for (Span kind; (kind = span_take_word(&value)).length > 0; header->position_count++) {
        if (span_is(kind, "line"))
            header->line_position = header->position_count;
        else if (span_is(kind, "instr") || span_is(kind, "addr"))
            header->address_position = header->position_count;
        else if (!span_is(kind, "bb"))
            diagnostics_fault(reader->diagnostics, "unknown kind of position", kind);
    }
    return header->position_count > 0;
}

static bool read_events(const HeaderReader *reader, Header *header, Span value) {
    if (span_find(value, span_of("\xc2\xa0")))
        error_fail(reader->diagnostics->errors,
                   "'events:' has a no-break space (U+00A0); replace it with a plain space");
    header->event_count = 0;
    header->events_line = reader->diagnostics->where.line;
    for (Span word; (word = span_take_word(&value)).length > 0;) {
        const StringId name = intern_value(reader, word);
        for (uint32_t i = 0; i < header->event_count; i++)
            if (header->events[i] == name)
                error_fail(reader->diagnostics->errors, "event %s is listed twice",
                           profile_string(reader->sum, name));
        if (header->event_count == MAX_EVENTS)
            error_fail(reader->diagnostics->errors, "over the limit of %d events", MAX_EVENTS);
        header->events[header->event_count++] = name;
    }
    if (header->event_count == 0)
        error_fail(reader->diagnostics->errors, "'events:' names no event");
    reader->diagnostics->is_profile = true;
    return true;
}

/* Reads "event: NAME [= FORMULA] [: LONG NAME]". Without a formula, the colon may be missing. */
static bool read_event(const HeaderReader *reader, Span value) {
    const char *end = span_end(value);
    const char *at = value.at;
    while (at < end && !is_blank(*at) && *at != '=' && *at != ':')
        at++;
    EventNote note = {.name = intern_value(reader, span_between(value.at, at))};
    Span rest = span_trim(span_between(at, end));
    if (span_take_prefix(&rest, "=")) {
        const char *colon = memchr(rest.at, ':', rest.length);
        note.formula = intern_value(reader, span_between(rest.at, colon ? colon : end));
        rest = span_between(colon ? colon : end, end);
    }
    span_take_prefix(&rest, ":");
    note.long_name = intern_value(reader, rest);
    if (note.name != STRING_EMPTY)
        event_add_note(reader->sum, note);
    return note.name != STRING_EMPTY;
}

static bool read_description(const HeaderReader *reader, Header *header, Span value) {
    if (span_take_prefix(&value, "Trigger:")) {
        header->trigger = intern_value(reader, value);
        header->keys |= KEY_TRIGGER;
    } else if (span_take_prefix(&value, "Timerange: Basic block ")) {
        const Scanned start = scan_number(value.at); /* The value is like "0 - 834160". */
        const Scanned end = start.end && starts_with(start.end, " - ")
                                ? scan_number(start.end + strlen(" - "))
                                : (Scanned){0};
        header->range = (Timerange){end.end != NULL, start.value, end.value};
    } else if (span_take_prefix(&value, "I1 cache:") ||
               span_take_prefix(&value, "Files compared:")) {
        header->keys |= KEY_CACHE;
    }
    return true;
}

/* Reads a comment in which a merged profile keeps what the format has no line for. */
static bool read_own_comment(const HeaderReader *reader, Header *header, Span value) {
    Arena *arena = reader->sum->arena;
    Origin *origin = reader->sum->origin;
    uint64_t number;
    if (span_take_prefix(&value, "command ")) {
        string_set_add(arena, &origin->commands, intern_value(reader, value));
        origin->has_mixed_task = header->has_other_commands = true;
    } else if (span_take_prefix(&value, "filter ")) {
        string_set_add(arena, &origin->filters, intern_value(reader, value));
        origin->was_filtered = true;
    } else if (span_take_prefix(&value, "narrowed ")) {
        string_set_add(arena, &origin->narrowing, intern_value(reader, value));
    } else if (span_take_prefix(&value, "self only ")) {
        string_set_add(arena, &origin->self_only_events, intern_value(reader, value));
    } else if (span_take_prefix(&value, "forks ")) {
        PUSH(arena, origin->fork_signs,
             (ForkSign){intern_value(reader, value), .calls_fork = true});
    } else if (span_take_prefix(&value, "peak ") && whole_number(value, &number)) {
        origin->peak = cost_max(origin->peak, (Cost)(number & INT64_MAX));
    } else if (span_take_prefix(&value, "ending ")) {
        Ending ending;
        if (!ending_read(value, &ending))
            return false;
        origin->ending = ending_worse(origin->ending, ending);
    } else if (span_take_prefix(&value, "missing ") && whole_number(value, &number)) {
        origin->missing_process_count += (uint32_t)number;
    } else if (span_take_prefix(&value, "runs ") && whole_number(value, &number) && number > 0) {
        origin->run_count += (uint32_t)number - 1; /* The part itself counts as one. */
    } else if (span_take_prefix(&value, "part ") && whole_number(value, &number)) {
        PUSH(arena, origin->dumps, (Dump){.number = number});
    } else if (span_take_prefix(&value, "last part ") && whole_number(value, &number)) {
        PUSH(arena, origin->dumps, (Dump){.number = number, .is_last = true});
    } else if (span_take_prefix(&value, "format ")) {
        number = scan_number(value.at).value;
        if (number > MERGED_FORMAT_VERSION)
            error_fail(arena->errors, "written by a later cgreport, in its format %" PRIu64,
                       number);
        header->is_format_1 = span_is(value, "1");
    }
    for (unsigned bit = 0; bit < MARK_COUNT; bit++) {
        if (span_is(value, MARK_NAMES[bit])) {
            header->marks |= 1U << bit;
            header->keys |= KEY_MARKS;
        }
    }
    return true;
}

/* Reads the trimmed value of a line into the header. Returns false if the value is malformed. */
static bool read_value(const HeaderReader *reader, Header *header, unsigned key, Span value) {
    Errors *errors = reader->diagnostics->errors;
    switch (key) {
    case KEY_VERSION:
        header->version = intern_value(reader, value);
        if (scan_number(value.at).value > 1)
            error_warn(errors, "format version %s is newer than 1, and may be misread",
                       profile_string(reader->sum, header->version));
        return true;
    case KEY_CREATOR:
        header->creator = intern_value(reader, value);
        return true;
    case KEY_PID: /* A process id is only ever compared, so it need not be a number. */
        header->pid = intern_value(reader, value);
        return true;
    case KEY_COMMAND:
        header->command = intern_value(reader, value);
        return true;
    case KEY_PART:
        return whole_number(value, &header->part);
    case KEY_THREAD:
        return whole_number(value, &header->thread);
    case KEY_POSITIONS:
        return read_positions(reader, header, value);
    case KEY_EVENTS:
        return read_events(reader, header, value);
    case KEY_EVENT:
        return read_event(reader, value);
    case KEY_DESCRIPTION:
        return read_description(reader, header, value);
    case KEY_OWN_COMMENT:
        return read_own_comment(reader, header, value);
    case KEY_TOTALS:
        header->totals = (StatedTotals){.line = reader->diagnostics->where.line};
        return value.length > 0 &&
               scan_cost_list(errors, value.at, header->totals.costs, MAX_EVENTS).sound;
    case KEY_SUMMARY: /* Summaries are often wrong, so a bad figure reads as 0 in silence. */
        header->summary = (StatedTotals){.line = reader->diagnostics->where.line};
        scan_fields(value.at, header->summary.costs, MAX_EVENTS);
        return true;
    default:
        return true;
    }
}

/* Takes the key off the front of the line, and returns it. Returns 0 for an unknown key. */
static unsigned take_key(Span *line) {
    static const struct {
        const char *prefix;
        HeaderKey key;
    } KEYS[] = {
        {"version:", KEY_VERSION},
        {"creator:", KEY_CREATOR},
        {"pid:", KEY_PID},
        {"cmd:", KEY_COMMAND},
        {"part:", KEY_PART},
        {"thread:", KEY_THREAD},
        {"positions:", KEY_POSITIONS},
        {"events:", KEY_EVENTS},
        {"event:", KEY_EVENT},
        {"desc:", KEY_DESCRIPTION},
        {"summary:", KEY_SUMMARY},
        {"totals:", KEY_TOTALS},
        {"totals=", KEY_TOTALS},
        {"total:", KEY_TOTALS},
        {OWN_COMMENT, KEY_OWN_COMMENT},
        {"==== NEW PROFILING FILE", KEY_BANNER},
    };
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (span_take_prefix(line, KEYS[i].prefix))
            return KEYS[i].key;
    return 0;
}

unsigned header_key(Span line) {
    return take_key(&line);
}

/* Returns whether the line is a comment, or "key: value" with any key. */
static bool is_well_formed(Span line) {
    const char *at = line.at;
    while (is_letter(*at) || (at > line.at && (is_digit(*at) || *at == '_' || *at == '-')))
        at++;
    return at > line.at ? *at == ':' : *at == '#';
}

void header_read(const HeaderReader *reader, Header *header, Span line) {
    Span value = line;
    const unsigned key = take_key(&value);
    if (key && read_value(reader, header, key, span_trim(value)))
        header->keys |= key & ~(unsigned)REPEATING_KEYS;
    else if (key || !is_well_formed(line))
        diagnostics_fault(reader->diagnostics, "ignored a malformed line", line);
}

void header_extend_command(const HeaderReader *reader, Header *header, Span line) {
    enum { ENOUGH = 1024 };
    const Span start = string_span(reader->sum->strings, header->command);
    if (start.length >= ENOUGH || is_well_formed(line))
        return;
    Text command = text_new(reader->sum->arena);
    text_add_span(&command, start);
    text_add_char(&command, ' ');
    text_add_span(&command, line);
    header->command = intern_value(reader, text_span(&command));
    arena_release(command.at);
}

bool header_is_last_dump(const Header *header, const Strings *strings) {
    return span_is(string_span(strings, header->trigger), "Program termination");
}

const char *header_dumped_before(const Header *header, const Strings *strings) {
    Span trigger = string_span(strings, header->trigger);
    return span_take_prefix(&trigger, "--dump-before=") ? trigger.at : "";
}

bool header_is_before_exec(const Header *header, const Strings *strings) {
    const char *before = header_dumped_before(header, strings);
    return starts_with(before, "exec") || starts_with(before, "fexec");
}

/* From one header to the next */

void header_copy(Header *to, const Header *from, unsigned keys) {
    keys &= from->keys;
    to->keys |= keys;
    to->version = keys & KEY_VERSION ? from->version : to->version;
    to->creator = keys & KEY_CREATOR ? from->creator : to->creator;
    to->pid = keys & KEY_PID ? from->pid : to->pid;
    to->command = keys & KEY_COMMAND ? from->command : to->command;
    to->trigger = keys & KEY_TRIGGER ? from->trigger : to->trigger;
    to->marks |= keys & KEY_MARKS ? from->marks : 0;
    if (keys & KEY_POSITIONS) {
        to->position_count = from->position_count;
        to->line_position = from->line_position;
        to->address_position = from->address_position;
    }
    if (keys & KEY_EVENTS) {
        to->event_count = from->event_count;
        memcpy(to->events, from->events, sizeof to->events);
    }
}

/*
 * Returns whether the header begins a file that was appended to another. Cachegrind has no banner,
 * but it repeats its command or its cache without the part number that Callgrind would give.
 */
static bool begins_file(const Header *next) {
    return next->keys & KEY_BANNER ||
           (next->keys & (KEY_CACHE | KEY_COMMAND) && next->keys & KEY_EVENTS &&
            !(next->keys & (KEY_PART | KEY_THREAD)));
}

bool header_begins_run(const Header *next, const Header *before) {
    return begins_file(next) ||
           (next->keys & (KEY_VERSION | KEY_CREATOR) && next->creator != before->creator) ||
           (next->keys & KEY_VERSION && next->version != before->version) ||
           (next->keys & KEY_PID && next->pid != before->pid) ||
           (next->keys & KEY_COMMAND && next->command != before->command);
}

unsigned header_inherited_keys(const Header *next, const Header *before) {
    const bool whole_preamble = begins_file(next) || next->keys & (KEY_VERSION | KEY_CREATOR);
    unsigned keys = KEY_EVENTS;
    if (!header_begins_run(next, before))
        keys |= RUN_KEYS | (whole_preamble ? 0 : KEY_POSITIONS);
    else if (!whole_preamble && !(next->keys & KEY_CACHE))
        keys |= KEY_CREATOR;
    return keys & ~next->keys;
}
