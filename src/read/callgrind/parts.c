#include "read/callgrind/parts.h"

#include "profile/profile.h"
#include "read/callgrind/callees.h"
#include "read/callgrind/inclusive.h"
#include "read/callgrind/part_totals.h"

struct Parts {
    Arena *arena;
    const ParseOptions *options;
    Profile *sum;
    Diagnostics *diagnostics;
    Recorder *recorder;
    Body *body;

    Header next;     /* lines that have not taken effect yet */
    bool in_command; /* the last line was, or went on from, "cmd:" */
    Header part;     /* it has no events before the first part */
    uint64_t part_count;
    bool wanted; /* the options accept the part, so it goes into `run` */

    Profile *run; /* null between runs */
    const Dialect *dialect;
};

static const Dialect *dialect_in(const Parts *parts, const Header *header) {
    return dialect_of(header, parts->sum->strings);
}

static void set_dialect(Parts *parts, const Header *header) {
    parts->dialect = dialect_in(parts, header);
    recorder_set_dialect(parts->recorder, parts->dialect);
    body_set_dialect(parts->body, parts->dialect);
}

Parts *parts_new(Arena *arena, Profile *sum, const ParseOptions *options,
                 Diagnostics *diagnostics) {
    Parts *parts = NEW(arena, Parts, 1);
    parts->arena = arena;
    parts->options = options;
    parts->sum = sum;
    parts->diagnostics = diagnostics;
    parts->recorder = recorder_new(arena, sum, options);
    parts->body = body_new(arena, parts->recorder, diagnostics);
    set_dialect(parts, &parts->part);
    return parts;
}

/* Parts and runs */

static bool accepts(Only only, uint64_t number) {
    return !only.given || only.number == number;
}

static void begin_part(Parts *parts) {
    Header *part = &parts->part;
    Profile *sum = parts->sum;
    if (!parts->run) {
        parts->run = profile_new(sum->arena, sum->strings, sum->origin);
        set_dialect(parts, part);
    }
    parts->part_count++;
    if (!(part->keys & KEY_PART) || (parts->dialect->appends_runs && part->part == 1))
        part->part = parts->part_count;

    parts->wanted =
        accepts(parts->options->part, part->part) &&
        accepts(parts->options->thread, part->keys & KEY_THREAD ? part->thread : UINT64_MAX);
    if (parts->wanted) {
        ledger_note_producer(sum, part);
        if (parts->options->first_event_only && sum->events.count == 0 &&
            !string_set_has(&sum->origin->self_only_events, part->events[0]))
            sum->origin->only_event = part->events[0];
        ledger_count_part(sum, part, parts->diagnostics);
    }
    recorder_begin_part(
        parts->recorder,
        parts->wanted ? parts->run : profile_new(parts->arena, sum->strings, sum->origin), part);
}

static void end_part(Parts *parts, PartEnd end) {
    body_end_part(parts->body);
    if (parts->dialect->inclusive_event)
        inclusive_to_self(parts->recorder, parts->dialect->inclusive_event);
    const EndedPart ended = {.header = &parts->part,
                             .dialect = parts->dialect,
                             .self = parts->recorder->part_self,
                             .end = end,
                             .has_calls = parts->recorder->profile->calls.count > 0,
                             .within_main = order_ends_within_main(&parts->recorder->order)};
    /* A thread may have no part in some dump, and be whole all the same. */
    if (parts->dialect->writes_dumps && accepts(parts->options->part, parts->part.part))
        ledger_note_dump(parts->sum, &parts->part);
    if (parts->options->keep_parts)
        ledger_list_part(parts->sum, &ended, parts->wanted);
    if (parts->wanted)
        ledger_close_part(parts->sum, &ended, parts->diagnostics);
    else
        recorder_discard_part(parts->recorder);
}

static void end_run(Parts *parts) {
    Origin *origin = parts->sum->origin;
    const char *reason = recorder_end_run(parts->recorder, parts->run);
    if (reason && !origin->lost_order) {
        Text message = text_new(parts->sum->arena);
        text_format(&message, "%s: %s", parts->diagnostics->where.file, reason);
        origin->lost_order = text_string(&message);
    }
    if (parts->dialect->forks_repeat)
        ledger_note_forks(parts->sum, &parts->part, parts->run);
    profile_absorb(parts->sum, parts->run, callees_resolve(parts->run));
    parts->run = NULL;
}

/* Headers */

static bool has_begun(const Parts *parts) {
    return parts->part_count > 0;
}

/* Whether the pending header lines begin a part, rather than add to the current one. */
static bool is_part_pending(const Parts *parts) {
    const unsigned opening = KEY_BANNER | KEY_PART | KEY_THREAD | KEY_EVENTS;
    return parts->next.keys & (opening | (parts->part.keys & RUN_KEYS));
}

/* Ends the current part, and hands the next header what it may leave out. */
static void turn_over(Parts *parts) {
    Header *next = &parts->next;
    const bool other_run = header_begins_run(next, &parts->part);
    end_part(parts, END_BEFORE_ANOTHER);
    if (other_run || parts->dialect->appends_runs)
        end_run(parts);
    if (other_run)
        body_reset_scope(parts->body);

    const unsigned inherited = header_inherited_keys(next, &parts->part);
    if (inherited & KEY_POSITIONS && parts->part.position_count > 1 &&
        !(next->keys & (KEY_PART | KEY_THREAD)))
        diagnostics_warn(parts->diagnostics, parts->diagnostics->where.line,
                         "a new 'events:' keeps the earlier 'positions:'; if another file begins "
                         "here, name it on its own");
    header_copy(next, &parts->part, inherited);
}

/* Adds the pending header lines to the current part. */
static void amend_part(Parts *parts) {
    const Dialect *before = dialect_in(parts, &parts->part);
    header_copy(&parts->part, &parts->next, parts->next.keys);
    if (parts->wanted)
        ledger_note_producer(parts->sum, &parts->part);
    const Dialect *dialect = dialect_in(parts, &parts->part);
    if (dialect == before)
        return;
    if (dialects_read_alike(dialect, parts->dialect) ||
        (parts->part_count == 1 && !body_has_named_function(parts->body)))
        set_dialect(parts, &parts->part);
    else
        error_warn(parts->arena->errors, "the producer is named only after the first function, so "
                                         "its own rules for names and recursion are not applied");
}

static void apply_header(Parts *parts) {
    Header *next = &parts->next;
    if (next->keys == 0)
        return;
    if (!has_begun(parts) && !(next->keys & KEY_EVENTS)) { /* names can come before "events:" */
        set_dialect(parts, next);
        return;
    }
    if (is_part_pending(parts)) {
        if (has_begun(parts))
            turn_over(parts);
        if (!(next->keys & KEY_POSITIONS)) { /* the default is "positions: line" */
            next->position_count = 1;
            next->line_position = 0;
            next->address_position = NONE;
        }
        parts->part = *next;
        begin_part(parts);
    } else {
        amend_part(parts);
    }
    body_follow_header(parts->body, &parts->part);
    *next = (Header){0};
}

/* Lines */

/* Returns the header that a line with this key belongs to, which may first end the pending one. */
static Header *open_header_for(Parts *parts, unsigned key) {
    if (key & (KEY_TOTALS | KEY_SUMMARY))
        return has_begun(parts) && !is_part_pending(parts) ? &parts->part : &parts->next;
    /* A key that comes round again means that the pending part had no body. */
    if (key == KEY_BANNER || parts->next.keys & key)
        apply_header(parts);
    return &parts->next;
}

/*
 * Valgrind copies arguments into "cmd:" as they are: think of python -c with a whole script. So all
 * up to the next known key is the command. In a bare header, which may be anyone's, a name ends it.
 */
static bool continues_command(const Parts *parts, Span line) {
    if (!parts->in_command || header_knows(line))
        return false;
    const Dialect *dialect = dialect_in(parts, &parts->next);
    const unsigned before = dialect->raw_command_after;
    const bool is_name = span_starts_with(line, "ob=") || span_starts_with(line, "fl=") ||
                         span_starts_with(line, "fn=");
    return before && (parts->next.keys & (before | KEY_PART | KEY_EVENTS)) == before &&
           !(dialect->is_bare && is_name);
}

static void read_header_line(Parts *parts, Span line) {
    const unsigned key = header_key(line);
    header_read(&(HeaderReader){parts->sum, parts->diagnostics}, open_header_for(parts, key), line);
    parts->in_command = key == KEY_COMMAND;
    if (key == KEY_SUMMARY && parts->dialect->outermost == OUTERMOST_BY_ORDER &&
        body_is_at_record_start(parts->body))
        order_expect_main(&parts->recorder->order);
}

bool parts_take_line(Parts *parts, Span line) {
    parts->in_command = continues_command(parts, line);
    if (parts->in_command)
        header_extend_command(&(HeaderReader){parts->sum, parts->diagnostics}, &parts->next, line);
    else if (is_body_line(line.at))
        return false;
    else if (span_take_prefix(&line, OWN_COMMENT "outermost"))
        recorder_read_outermost(parts->recorder, line);
    else
        read_header_line(parts, line);
    return true;
}

bool parts_is_in_header(const Parts *parts) {
    return parts->next.keys != 0;
}

Body *parts_enter_body(Parts *parts) {
    apply_header(parts);
    return parts->body;
}

void parts_end_input(Parts *parts, bool within_line) {
    apply_header(parts);
    end_part(parts, within_line ? END_WITHIN_LINE : END_OF_INPUT);
    end_run(parts);
}
