#include "parse/parser.h"
#include "parse/scan.h"

#include <inttypes.h>

enum {
    MAX_FAULTS_SHOWN = 5,
    MAX_STRAYS = 100, /* lines of nonsense before "events:", after which this is no profile */
    MAX_QUOTED = 60,
};

static _Noreturn void refuse(Parser *parser) {
    parser->where = parser->first_stray;
    error_fail(parser->errors, "not a callgrind-format profile: %s",
               parser->stray_count ? "this line means nothing in one, and no 'events:' line follows"
                                   : "it has no 'events:' line");
}

void parser_warn(Parser *parser, const char *format, ...) {
    if (parser->fault_count++ >= MAX_FAULTS_SHOWN)
        return;
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error_warn(parser->errors, "%s", message);
}

void parser_fault(Parser *parser, const char *what, Span line) {
    /* Until "events:" comes this may be any file at all, and one error will say so. */
    if (!((parser->part.keys | parser->next.keys) & KEY_EVENTS)) {
        if (memchr(line.at, '\0', line.length))
            error_fail(parser->errors, "not a profile: binary data");
        if (parser->stray_count++ == 0)
            parser->first_stray = parser->where;
        if (parser->stray_count > MAX_STRAYS)
            refuse(parser);
    } else {
        line = span_trim(line);
        const bool cut = line.length > MAX_QUOTED;
        parser_warn(parser, "%s: '%.*s%s'", what, cut ? MAX_QUOTED : (int)line.length, line.at,
                    cut ? "..." : "");
    }
}

/* Reads a line that the lexer has not taken, unless it turns out to begin a body. */
static const char *read_line(Parser *parser, const char *at, const char *end) {
    const Span whole = rest_of_line(skip_blanks(skip_byte_order_mark(at)), end);
    const Span line = span_trim(whole);
    if (line.length > 0 && !header_continues_command(parser, line)) {
        if (is_body_line(line.at)) {
            part_apply_header(parser);
            return body_read(parser, line.at);
        }
        header_read_line(parser, line);
    }
    parser->where.line++;
    return span_end(whole) + 1;
}

static void read_chunk(Parser *parser, Span chunk) {
    const char *at = parser->next.keys == 0 ? body_read(parser, chunk.at) : chunk.at;
    while (at != span_end(chunk))
        at = read_line(parser, at, span_end(chunk));
}

static void report_damage(Parser *parser) {
    Errors *errors = parser->errors;
    if (parser->stray_count > 0) {
        parser->where = parser->first_stray;
        error_warn(errors, "ignored %" PRIu64 " malformed line%s in the header",
                   parser->stray_count, plural(parser->stray_count));
    }
    parser->where.line = 0;
    if (parser->fault_count > MAX_FAULTS_SHOWN) {
        const uint64_t more = parser->fault_count - MAX_FAULTS_SHOWN;
        error_warn(errors, "%" PRIu64 " more fault%s", more, plural(more));
    }
    if (parser->input->gzip_failed)
        error_warn(errors, "the gzip data is cut short or damaged");
}

static void read_profile(Parser *parser, Span chunk) {
    parser->objects = names_new(parser->arena, parser->sum->strings);
    parser->files = names_new(parser->arena, parser->sum->strings);
    parser->functions = names_new(parser->arena, parser->sum->strings);
    parser->profile = profile_new(parser->arena, parser->sum->strings, parser->sum->origin);
    body_reset_scope(parser);

    parser->where.line = 1;
    for (; chunk.length > 0; chunk = reader_next(parser->reader))
        read_chunk(parser, chunk);
    input_require_sound(parser->input);
    parser->where.line--;

    if (!((parser->part.keys | parser->next.keys) & KEY_EVENTS))
        refuse(parser);
    part_end_input(parser);
    report_damage(parser);
}

static Parser *begin(Profile *profile, const ParseOptions *options, const char *name) {
    Arena *arena = arena_child(profile->arena);
    Parser *parser = NEW(arena, Parser, 1);
    parser->arena = arena;
    parser->errors = arena->errors;
    parser->options = options;
    parser->keep_sites = options->keep_sites;
    parser->sum = profile;
    parser->where = parser->first_stray = (Location){name, 0};
    parser->errors->where = &parser->where;
    return parser;
}

static void tell_progress(void *context, uint64_t done, uint64_t size) {
    const Parser *parser = context;
    if (parser->options->on_progress)
        parser->options->on_progress(parser->options->context, parser->where.file, done, size);
}

static bool finish(Parser *parser, Input *input) {
    input->on_progress = tell_progress;
    input->context = parser;
    parser->input = input;
    parser->reader = reader_new(parser->arena, input);
    const Span first = reader_next(parser->reader);
    if (first.length > 0)
        read_profile(parser, first);
    input_require_sound(input);
    if (first.length == 0 && input->gzip_failed)
        error_fail(parser->errors, "the gzip data is cut short or damaged, and none can be read");
    parser->errors->where = NULL;
    arena_release(parser->arena);
    return first.length > 0;
}

bool parse_path(Profile *profile, const ParseOptions *options, const char *path) {
    Parser *parser = begin(profile, options, path);
    return finish(parser, input_from_path(parser->arena, path));
}

bool parse_descriptor(Profile *profile, const ParseOptions *options, int fd, const char *name) {
    Parser *parser = begin(profile, options, name);
    return finish(parser, input_from_descriptor(parser->arena, fd));
}

bool parse_stream(Profile *profile, const ParseOptions *options, FILE *stream, const char *name) {
    Parser *parser = begin(profile, options, name);
    return finish(parser, input_from_stream(parser->arena, stream));
}
