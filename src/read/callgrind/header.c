#include "read/callgrind/header.h"

#include "profile/event.h"
#include "read/callgrind/scan.h"

#include <inttypes.h>

/* Each reads a trimmed value into the header, and returns false if it is malformed. */
typedef bool ValueReader(const HeaderReader *reader, Header *header, Span value);

static StringId keep(const HeaderReader *reader, Span text) {
    const char *nul = memchr(text.at, '\0', text.length);
    return intern(reader->sum->strings, span_trim(nul ? span_between(text.at, nul) : text));
}

static bool whole_number(Span value, uint64_t *result) {
    const Scanned number = scan_number(value.at);
    *result = number.value;
    return number.end == span_end(value) && !number.overflow;
}

static bool read_version(const HeaderReader *reader, Header *header, Span value) {
    header->version = keep(reader, value);
    if (scan_number(value.at).value > 1)
        error_warn(reader->diagnostics->errors,
                   "format version %s is newer than 1, and may be misread",
                   profile_string(reader->sum, header->version));
    return true;
}

static bool read_creator(const HeaderReader *reader, Header *header, Span value) {
    header->creator = keep(reader, value);
    return true;
}

static bool read_command(const HeaderReader *reader, Header *header, Span value) {
    header->command = keep(reader, value);
    return true;
}

/* Only ever compared, so it need not be a number. */
static bool read_pid(const HeaderReader *reader, Header *header, Span value) {
    header->pid = keep(reader, value);
    return true;
}

static bool read_part(const HeaderReader *reader, Header *header, Span value) {
    (void)reader;
    return whole_number(value, &header->part);
}

static bool read_thread(const HeaderReader *reader, Header *header, Span value) {
    (void)reader;
    return whole_number(value, &header->thread);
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
        const StringId name = keep(reader, word);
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

/* event: NAME [= FORMULA] [: LONG NAME], where the colon may be missing if the formula is. */
static bool read_event(const HeaderReader *reader, Header *header, Span value) {
    (void)header;
    const char *end = span_end(value);
    const char *at = value.at;
    while (at < end && !is_blank(*at) && *at != '=' && *at != ':')
        at++;
    EventNote note = {.name = keep(reader, span_between(value.at, at))};
    Span rest = span_trim(span_between(at, end));
    if (span_take_prefix(&rest, "=")) {
        const char *colon = memchr(rest.at, ':', rest.length);
        note.formula = keep(reader, span_between(rest.at, colon ? colon : end));
        rest = span_between(colon ? colon : end, end);
    }
    span_take_prefix(&rest, ":");
    note.long_name = keep(reader, rest);
    if (note.name != STRING_EMPTY)
        event_add_note(reader->sum, note);
    return note.name != STRING_EMPTY;
}

/* Reads "0 - 834160". */
static Timerange range_of(Span text) {
    const Scanned start = scan_number(text.at);
    const Scanned end = start.end && starts_with(start.end, " - ")
                            ? scan_number(start.end + strlen(" - "))
                            : (Scanned){0};
    return (Timerange){end.end != NULL, start.value, end.value};
}

static bool read_description(const HeaderReader *reader, Header *header, Span value) {
    if (span_take_prefix(&value, "Trigger:")) {
        header->trigger = keep(reader, value);
        header->keys |= KEY_TRIGGER;
    } else if (span_take_prefix(&value, "Timerange: Basic block ")) {
        header->range = range_of(value);
    } else if (span_take_prefix(&value, "I1 cache:") ||
               span_take_prefix(&value, "Files compared:")) {
        header->keys |= KEY_CACHE;
    }
    return true;
}

static bool read_totals(const HeaderReader *reader, Header *header, Span value) {
    Errors *errors = reader->diagnostics->errors;
    header->totals = (Sums){.line = reader->diagnostics->where.line};
    return value.length > 0 &&
           scan_cost_list(errors, value.at, header->totals.costs, MAX_EVENTS).sound;
}

/* Most producers' figures are too often wrong to complain of. One that is no number counts as 0. */
static bool read_summary(const HeaderReader *reader, Header *header, Span value) {
    header->summary = (Sums){.line = reader->diagnostics->where.line};
    scan_fields(value.at, header->summary.costs, MAX_EVENTS);
    return true;
}

static void read_own_format(const HeaderReader *reader, Header *header, Span value) {
    const uint64_t version = scan_number(value.at).value;
    if (version > MERGED_FORMAT_VERSION)
        error_fail(reader->diagnostics->errors,
                   "written by a later cgreport, in its format %" PRIu64, version);
    header->is_format_1 = span_is(value, "1");
}

static void read_own_filter(const HeaderReader *reader, Span value) {
    string_set_add(reader->sum->arena, &reader->sum->origin->filters, keep(reader, value));
    reader->sum->origin->was_filtered = true;
}

/* What a merged profile keeps in comments, where other readers pass over it. */
static bool read_own_comment(const HeaderReader *reader, Header *header, Span value) {
    Profile *sum = reader->sum;
    uint64_t number;
    if (span_take_prefix(&value, "command "))
        string_set_add(sum->arena, &sum->origin->commands, keep(reader, value));
    else if (span_take_prefix(&value, "filter "))
        read_own_filter(reader, value);
    else if (span_take_prefix(&value, "self only "))
        string_set_add(sum->arena, &sum->origin->self_only_events, keep(reader, value));
    else if (span_take_prefix(&value, "forks "))
        PUSH(sum->arena, sum->origin->fork_signs,
             (ForkSign){keep(reader, value), .calls_fork = true});
    else if (span_take_prefix(&value, "peak ") && whole_number(value, &number))
        sum->origin->peak = cost_max(sum->origin->peak, (Cost)(number & INT64_MAX));
    else if (span_take_prefix(&value, "part ") && whole_number(value, &number))
        PUSH(sum->arena, sum->origin->dumps, (Dump){.number = number});
    else if (span_take_prefix(&value, "last part ") && whole_number(value, &number))
        PUSH(sum->arena, sum->origin->dumps, (Dump){.number = number, .is_last = true});
    else if (span_take_prefix(&value, "format "))
        read_own_format(reader, header, value);
    for (unsigned bit = 0; bit < MARK_COUNT; bit++) {
        if (span_is(value, MARK_NAMES[bit])) {
            header->marks |= 1U << bit;
            header->keys |= KEY_MARKS;
        }
    }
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
    {OWN_COMMENT, 0, read_own_comment},
};

/* Takes the key off the line. Returns null if it is none of those. */
static const struct HeaderLine *take_key(Span *line) {
    for (size_t i = 0; i < COUNT_OF(HEADER_LINES); i++)
        if (span_take_prefix(line, HEADER_LINES[i].prefix))
            return &HEADER_LINES[i];
    return NULL;
}

bool header_knows(Span line) {
    return take_key(&line) != NULL;
}

unsigned header_key(Span line) {
    const struct HeaderLine *kind = take_key(&line);
    return kind ? kind->key : 0;
}

/* A comment, or "key: value" with any key. */
static bool is_well_formed(Span line) {
    const char *at = line.at;
    while (is_letter(*at) || (at > line.at && (is_digit(*at) || *at == '_' || *at == '-')))
        at++;
    return at > line.at ? *at == ':' : *at == '#';
}

void header_read(const HeaderReader *reader, Header *header, Span line) {
    Span value = line;
    const struct HeaderLine *kind = take_key(&value);
    if (kind && (!kind->read || kind->read(reader, header, span_trim(value))))
        header->keys |= kind->key;
    else if (kind || !is_well_formed(line))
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
    header->command = keep(reader, text_span(&command));
    arena_release(command.at);
}

bool header_is_last_dump(const Header *header, const Strings *strings) {
    return span_is(string_span(strings, header->trigger), "Program termination");
}

const char *header_dumped_before(const Header *header, const Strings *strings) {
    Span trigger = string_span(strings, header->trigger);
    return span_take_prefix(&trigger, "--dump-before=") ? trigger.at : "";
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

/* Cachegrind has no banner. Callgrind numbers each part that repeats a command or a cache. */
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
