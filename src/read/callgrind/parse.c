/*
 * Reads an input line by line, and decides where its parts and runs begin and end.
 *
 * An input holds runs, and a run holds parts. A run is what one process wrote; an input has several
 * if Xdebug appended to it, or if files were concatenated. Each run is summed in a profile of its
 * own, since what its names and its order mean is known only at its end. Header lines gather until
 * a body line comes, since only then is it clear whether they begin a part.
 *
 * Each worker takes a slice of lines from input.c, and has lexer.c turn it into tokens. The
 * caller's thread then joins the slices in order. Header lines go to header.c. Tokens go to body.c,
 * which works out the function that each is about, and has recorder.c add its costs to the profile.
 */
#include "read/callgrind/parse.h"

#include "base/workers.h"
#include "profile/event.h"
#include "read/callgrind/body.h"

typedef struct Parser {
    Arena *arena;
    const ParseOptions *options;
    Profile *sum;
    Diagnostics *diagnostics;
    Input *input;
    LineShape first_shape; /* the shape of the lines at the end of the first slice */
    Recorder *recorder;
    Body *body;

    Header next;     /* the header lines that have not taken effect yet */
    bool in_command; /* The last line was "cmd:", or a continuation of that. */
    Header part;     /* the header of the current part; zeroed before the first part */
    uint64_t part_count;
    bool wanted; /* The options select the current part, so its costs go into `run`. */

    Profile *run; /* the profile of the current run, or null between runs */
    const Dialect *dialect;
} Parser;

static const Dialect *dialect_in(const Parser *parser, const Header *header) {
    return dialect_of(header, parser->sum->strings);
}

static void set_dialect(Parser *parser, const Header *header) {
    parser->dialect = dialect_in(parser, header);
    recorder_set_dialect(parser->recorder, parser->dialect);
    body_set_dialect(parser->body, parser->dialect);
}

/* Parts and runs */

static bool accepts(Only only, uint64_t number) {
    return !only.given || only.number == number;
}

static bool accepts_command(const Parser *parser) {
    const char *command = profile_string(parser->sum, parser->part.command);
    FOR_EACH (const Pattern *, pattern, parser->options->processes)
        if (pattern_matches(parser->arena, *pattern, command) ||
            strcmp(pattern_source(*pattern), command) == 0)
            return true;
    return parser->options->processes.count == 0;
}

static void begin_part(Parser *parser) {
    Header *part = &parser->part;
    Profile *sum = parser->sum;
    if (!parser->run) {
        parser->run = profile_new(sum->arena, sum->strings, sum->origin);
        set_dialect(parser, part);
    }
    parser->part_count++;
    if (!(part->keys & KEY_PART) || (parser->dialect->appends_runs && part->part == 1))
        part->part = parser->part_count;

    parser->wanted =
        accepts(parser->options->part, part->part) && accepts_command(parser) &&
        accepts(parser->options->thread, part->keys & KEY_THREAD ? part->thread : UINT64_MAX);
    if (parser->wanted) {
        part_note_producer(sum, part);
        if (parser->options->first_event_only && sum->events.count == 0 &&
            !string_set_has(&sum->origin->self_only_events, part->events[0]))
            sum->origin->only_event = part->events[0];
        part_count_events(sum, part, parser->diagnostics);
    }
    recorder_begin_part(
        parser->recorder,
        parser->wanted ? parser->run : profile_new(parser->arena, sum->strings, sum->origin), part);
}

static void end_part(Parser *parser, PartEnd end) {
    body_end_part(parser->body);
    if (parser->dialect->inclusive_event)
        repair_inclusive_costs(parser->recorder, parser->dialect->inclusive_event);
    const EndedPart ended = {.header = &parser->part,
                             .dialect = parser->dialect,
                             .self = parser->recorder->part_self,
                             .end = end,
                             .has_calls = parser->recorder->profile->calls.count > 0,
                             .within_main = xdebug_ends_within_main(&parser->recorder->xdebug)};
    /* A thread may have no part in some dump, and be whole all the same. */
    if (parser->dialect->writes_dumps && accepts(parser->options->part, parser->part.part) &&
        accepts_command(parser))
        part_note_dump(parser->sum, &parser->part);
    if (parser->options->keep_parts)
        part_list(parser->sum, &ended, parser->wanted);
    if (parser->wanted) {
        part_close(parser->sum, &ended, parser->diagnostics);
    } else {
        profile_free(parser->recorder->profile);
        xdebug_reset(&parser->recorder->xdebug);
    }
}

static void end_run(Parser *parser) {
    Origin *origin = parser->sum->origin;
    const char *reason = recorder_end_run(parser->recorder, parser->run);
    if (reason && !origin->lost_order)
        origin->lost_order =
            formatted(parser->sum->arena, "%s: %s", parser->diagnostics->where.file, reason);
    if (parser->dialect->forks_repeat)
        part_note_forks(parser->sum, &parser->part, parser->run);
    part_note_task(parser->sum, &parser->part, parser->run, parser->options->keep_threads);
    profile_absorb(parser->sum, parser->run, repair_callees(parser->run));
    parser->run = NULL;
}

/* Headers */

/* Returns whether the pending header lines begin a part, rather than add to the current one. */
static bool is_part_pending(const Parser *parser) {
    const unsigned opening = KEY_BANNER | KEY_PART | KEY_THREAD | KEY_EVENTS;
    return parser->next.keys & (opening | (parser->part.keys & RUN_KEYS));
}

/* Ends the current part, and gives the next header the values that it inherits. */
static void leave_part(Parser *parser) {
    Header *next = &parser->next;
    const bool other_run = header_begins_run(next, &parser->part);
    end_part(parser, END_BEFORE_ANOTHER);
    if (other_run || parser->dialect->appends_runs ||
        (parser->options->keep_threads && next->thread != parser->part.thread))
        end_run(parser);
    if (other_run)
        body_reset_scope(parser->body);

    const unsigned inherited = header_inherited_keys(next, &parser->part);
    if (inherited & KEY_POSITIONS && parser->part.position_count > 1 &&
        !(next->keys & (KEY_PART | KEY_THREAD)))
        diagnostics_warn(parser->diagnostics, parser->diagnostics->where.line,
                         "a new 'events:' keeps the earlier 'positions:'; if another file begins "
                         "here, name it on its own");
    header_copy(next, &parser->part, inherited);
}

/* Adds the pending header lines to the current part. */
static void amend_part(Parser *parser) {
    const Dialect *before = dialect_in(parser, &parser->part);
    header_copy(&parser->part, &parser->next, parser->next.keys);
    if (parser->wanted)
        part_note_producer(parser->sum, &parser->part);
    const Dialect *dialect = dialect_in(parser, &parser->part);
    if (dialect == before)
        return;
    if (dialects_read_alike(dialect, parser->dialect) ||
        (parser->part_count == 1 && !body_has_named_function(parser->body)))
        set_dialect(parser, &parser->part);
    else
        error_warn(parser->arena->errors, "the producer is named only after the first function, so "
                                          "its own rules for names and recursion are not applied");
}

/* Puts the pending header lines into effect: they begin a part, or add to the current one. */
static void apply_header(Parser *parser) {
    Header *next = &parser->next;
    if (next->keys == 0)
        return;
    if (parser->part_count == 0 && !(next->keys & KEY_EVENTS)) {
        set_dialect(parser, next); /* Names can come before "events:". */
        return;
    }
    if (is_part_pending(parser)) {
        if (parser->part_count > 0)
            leave_part(parser);
        if (!(next->keys & KEY_POSITIONS)) { /* The default is "positions: line". */
            next->position_count = 1;
            next->line_position = 0;
            next->address_position = NONE;
        }
        parser->part = *next;
        begin_part(parser);
    } else {
        amend_part(parser);
    }
    body_follow_header(parser->body, &parser->part);
    *next = (Header){0};
}

/* Lines */

/* Returns the header that a line with this key belongs to. It may apply the pending one first. */
static Header *open_header_for(Parser *parser, unsigned key) {
    if (key & (KEY_TOTALS | KEY_SUMMARY))
        return parser->part_count > 0 && !is_part_pending(parser) ? &parser->part : &parser->next;
    /* A key that is repeated means that the pending part had no body. */
    if (key == KEY_BANNER || parser->next.keys & key)
        apply_header(parser);
    return &parser->next;
}

/*
 * Returns whether the line is more of "cmd:". Valgrind copies arguments there with their newlines,
 * as for python -c with a whole script, so all up to the next known key is the command. Any
 * producer may write a bare header, so there an "ob=", "fl=" or "fn=" line ends the command too.
 */
static bool continues_command(const Parser *parser, Span line) {
    if (!parser->in_command || header_key(line) != 0)
        return false;
    const Dialect *dialect = dialect_in(parser, &parser->next);
    const unsigned before = dialect->raw_command_after;
    const bool is_name = span_starts_with(line, "ob=") || span_starts_with(line, "fl=") ||
                         span_starts_with(line, "fn=");
    return before && (parser->next.keys & (before | KEY_PART | KEY_EVENTS)) == before &&
           !(dialect->is_bare && is_name);
}

/* Reads a trimmed line that is not empty. Returns false, and reads nothing, for a body line. */
static bool read_header_line(Parser *parser, Span line) {
    const HeaderReader reader = {parser->sum, parser->diagnostics};
    parser->in_command = continues_command(parser, line);
    if (parser->in_command) {
        header_extend_command(&reader, &parser->next, line);
    } else if (is_body_line(line.at)) {
        return false;
    } else if (span_take_prefix(&line, OWN_COMMENT "outermost")) {
        recorder_read_outermost(parser->recorder, line);
    } else {
        const unsigned key = header_key(line);
        header_read(&reader, open_header_for(parser, key), line);
        parser->in_command = key == KEY_COMMAND;
        if (key == KEY_SUMMARY && parser->dialect->outermost == OUTERMOST_BY_ORDER &&
            body_is_at_record_start(parser->body))
            xdebug_expect_main(&parser->recorder->xdebug);
    }
    return true;
}

/* Slices */

typedef struct Slice {
    Buffer buffer;
    Span text;
    uint64_t bytes_read; /* how much of the input had been read with this slice */
    /* A worker lexes with this guess at the shape. If it was wrong, the slice is lexed again. */
    LineShape shape;
    Tokens tokens;
} Slice;

static Slice *slice_new(Arena *arena, LineShape shape) {
    Slice *slice = NEW(arena, Slice, 1);
    *slice = (Slice){.buffer.arena = arena, .shape = shape, .tokens.arena = arena};
    return slice;
}

/* Returns false at the end of the input. */
static bool slice_fill(Slice *slice, Input *input) {
    slice->text = input_next(input, &slice->buffer);
    slice->bytes_read = input->bytes_read;
    return slice->text.length > 0;
}

/* Reads the body lines of a slice from `at` on. Returns where the lexer stopped. */
static const char *read_body(Parser *parser, Slice *slice, const char *at) {
    Tokens *tokens = &slice->tokens;
    apply_header(parser);
    while (tokens->text.at != at || !body_can_read(parser->body, tokens))
        lex(tokens, span_between(at, span_end(slice->text)), body_shape(parser->body));
    body_read(parser->body, tokens);
    return span_end(tokens->text);
}

static void read_slice(Parser *parser, Slice *slice) {
    const ParseOptions *options = parser->options;
    const char *const end = span_end(slice->text);
    const char *at = slice->text.at;
    for (at = parser->next.keys != 0 ? at : read_body(parser, slice, at); at != end;) {
        const Span whole = rest_of_line(skip_blanks(skip_byte_order_mark(at)), end);
        const Span line = span_trim(whole);
        if (line.length == 0 || read_header_line(parser, line)) {
            parser->diagnostics->where.line++;
            at = span_end(whole) + 1;
        } else {
            at = read_body(parser, slice, line.at);
        }
    }
    slice->shape = body_shape(parser->body);
    if (options->on_progress)
        options->on_progress(options->context, parser->diagnostics->where.file, slice->bytes_read,
                             parser->input->size);
}

static bool begin_slice(Job *job) {
    const Parser *parser = job->context;
    if (!job->state)
        job->state = slice_new(job->arena, parser->first_shape);
    return slice_fill(job->state, parser->input);
}

static void lex_slice(Job *job) {
    Slice *slice = job->state;
    lex(&slice->tokens, slice->text, slice->shape);
}

static void end_slice(Job *job) {
    read_slice(job->context, job->state);
}

/* Inputs */

static void read_profile(Parser *parser, Slice *first) {
    Input *input = parser->input;
    Diagnostics *diagnostics = parser->diagnostics;
    parser->recorder = recorder_new(parser->arena, parser->sum, parser->options);
    parser->body = body_new(parser->arena, parser->recorder, diagnostics);
    set_dialect(parser, &parser->part);
    diagnostics->where.line = 1;
    read_slice(parser, first);
    parser->first_shape = first->shape;
    const bool is_small = input->ended || (input->size > 0 && input->size < SLICE_BYTES);
    workers_do(parser->arena, (Work){parser, is_small ? 1 : parser->options->worker_count,
                                     UINT64_MAX, begin_slice, lex_slice, end_slice});
    input_require_sound(input);
    diagnostics->where.line--;

    diagnostics_require_profile(diagnostics);
    apply_header(parser);
    end_part(parser, input->lacked_newline ? END_WITHIN_LINE : END_OF_INPUT);
    end_run(parser);
    diagnostics_sum_up(diagnostics);
    if (input->gzip_failed)
        error_warn(diagnostics->errors, "the gzip data is cut short or damaged");
}

static Parser *parser_new(Profile *sum, const ParseOptions *options, const char *name) {
    Arena *arena = arena_child(sum->arena);
    Parser *parser = NEW(arena, Parser, 1);
    *parser = (Parser){arena, options, sum, .diagnostics = diagnostics_begin(arena, name)};
    return parser;
}

/* Reads the input, and frees it together with the parser. Returns false if the input is empty. */
static bool parse_input(Parser *parser, Input *input) {
    Errors *errors = parser->arena->errors;
    parser->input = input;
    if (parser->options->slice_bytes > 0)
        input->slice_bytes = parser->options->slice_bytes;
    Slice *first = slice_new(parser->arena, (LineShape){0});
    const bool has_lines = slice_fill(first, input);
    if (has_lines)
        read_profile(parser, first);
    input_require_sound(input);
    if (!has_lines && input->gzip_failed)
        error_fail(errors, "the gzip data is cut short or damaged, and none can be read");
    errors->where = NULL;
    arena_release(parser->arena);
    return has_lines;
}

bool parse_path(Profile *profile, const ParseOptions *options, const char *path) {
    Parser *parser = parser_new(profile, options, path);
    return parse_input(parser, input_from_path(parser->arena, path));
}

bool parse_descriptor(Profile *profile, const ParseOptions *options, int fd, const char *name) {
    Parser *parser = parser_new(profile, options, name);
    return parse_input(parser, input_from_descriptor(parser->arena, fd));
}

bool parse_stream(Profile *profile, const ParseOptions *options, FILE *stream, const char *name) {
    Parser *parser = parser_new(profile, options, name);
    return parse_input(parser, input_from_stream(parser->arena, stream));
}

void parse_finish(Profile *profile) {
    const Forks forks = forks_find(profile->arena, profile->origin->fork_signs);
    if (forks.repeat_costs || forks.lose_threads)
        profile->origin->marks |= MARK_FORKED;
    /* No context or fragment is looked up from here on, and their indexes can be large. */
    index_clear(profile->arena, &profile->context_index);
    index_clear(profile->arena, &profile->fragment_index);
    events_derive(profile);
}
