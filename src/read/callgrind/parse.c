/*
 * The loop over an input. Each stage owns its state, and calls only those after it here:
 *
 *     parts.c        where parts and runs begin and end; with header.c, dialect.c and ledger.c
 *     body.c         which function each line is about; with names.c and cursor.c
 *     recorder.c     its costs into a profile; with order.c and spool.c
 *     diagnostics.c  complaints
 *
 * Lines come from reader.c, which has them read by input.c and made into tokens by lexer.c.
 */
#include "read/callgrind/parse.h"

#include "profile/event.h"
#include "read/callgrind/parts.h"
#include "read/callgrind/reader.h"
#include "read/callgrind/scan.h"

typedef struct Parser {
    Arena *arena;
    Profile *sum;
    const ParseOptions *options;
    Diagnostics *diagnostics;
    Reader *reader;
    Parts *parts;
} Parser;

/* These two return where they stopped. */
static const char *read_body(const Parser *parser, const char *at) {
    Body *body = parts_enter_body(parser->parts);
    const Tokens *tokens = reader_tokens(parser->reader, at, body_shape(body));
    body_read(body, tokens);
    return span_end(tokens->text);
}

/* Reads a line that the lexer has not taken, or the body that it turns out to begin. */
static const char *read_line(const Parser *parser, const char *at, const char *end) {
    const Span whole = rest_of_line(skip_blanks(skip_byte_order_mark(at)), end);
    const Span line = span_trim(whole);
    if (line.length > 0 && !parts_take_line(parser->parts, line))
        return read_body(parser, line.at);
    parser->diagnostics->where.line++;
    return span_end(whole) + 1;
}

static void read_chunk(const Parser *parser, Span chunk) {
    const char *at = parts_is_in_header(parser->parts) ? chunk.at : read_body(parser, chunk.at);
    while (at != span_end(chunk))
        at = read_line(parser, at, span_end(chunk));
}

static void read_profile(Parser *parser, const Input *input, Span chunk) {
    Diagnostics *diagnostics = parser->diagnostics;
    parser->parts = parts_new(parser->arena, parser->sum, parser->options, diagnostics);
    diagnostics->where.line = 1;
    for (; chunk.length > 0; chunk = reader_next(parser->reader))
        read_chunk(parser, chunk);
    input_require_sound(input);
    diagnostics->where.line--;

    diagnostics_require_profile(diagnostics);
    parts_end_input(parser->parts, input->lacked_newline);
    diagnostics_sum_up(diagnostics);
    if (input->gzip_failed)
        error_warn(diagnostics->errors, "the gzip data is cut short or damaged");
}

static Parser parser_new(Profile *sum, const ParseOptions *options, const char *name) {
    Arena *arena = arena_child(sum->arena);
    return (Parser){arena, sum, options, .diagnostics = diagnostics_begin(arena, name)};
}

static void tell_progress(void *context, uint64_t done, uint64_t size) {
    const Parser *parser = context;
    const ParseOptions *options = parser->options;
    if (options->on_progress)
        options->on_progress(options->context, parser->diagnostics->where.file, done, size);
}

/* Frees the parser and the input too. */
static bool parse_input(Parser *parser, Input *input) {
    input->on_progress = tell_progress;
    input->context = parser;
    parser->reader = reader_new(parser->arena, input);
    const Span first = reader_next(parser->reader);
    if (first.length > 0)
        read_profile(parser, input, first);
    input_require_sound(input);
    if (first.length == 0 && input->gzip_failed)
        error_fail(parser->arena->errors,
                   "the gzip data is cut short or damaged, and none can be read");
    diagnostics_end(parser->diagnostics);
    arena_release(parser->arena);
    return first.length > 0;
}

bool parse_path(Profile *profile, const ParseOptions *options, const char *path) {
    Parser parser = parser_new(profile, options, path);
    return parse_input(&parser, input_from_path(parser.arena, path));
}

bool parse_descriptor(Profile *profile, const ParseOptions *options, int fd, const char *name) {
    Parser parser = parser_new(profile, options, name);
    return parse_input(&parser, input_from_descriptor(parser.arena, fd));
}

bool parse_stream(Profile *profile, const ParseOptions *options, FILE *stream, const char *name) {
    Parser parser = parser_new(profile, options, name);
    return parse_input(&parser, input_from_stream(parser.arena, stream));
}

void parse_finish(Profile *profile) {
    if (forks_find(profile->arena, profile->origin->fork_signs).repeat_costs)
        profile->origin->marks |= MARK_FORKED;
    events_derive(profile);
}
