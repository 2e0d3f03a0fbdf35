#include "read/keyed_lines.h"

#include "base/system.h"
#include "read/callgrind/scan.h"

#include <errno.h>

/* A value is one line, so each of ESCAPED is written as a backslash and its letter in ESCAPES. */
static const char ESCAPED[] = "\\\n\r";
static const char ESCAPES[] = "\\nr";

void keyed_line_add(Text *text, const char *key, const char *value) {
    text_format(text, "%s ", key);
    for (; *value; value++) {
        const char *escaped = strchr(ESCAPED, *value);
        text_add(text, escaped ? "\\" : "");
        text_add_char(text, *(escaped ? &ESCAPES[escaped - ESCAPED] : value));
    }
    text_add_char(text, '\n');
}

static const char *unescaped(Text *text, Span value) {
    text->length = 0;
    for (const char *slash; (slash = memchr(value.at, '\\', value.length));) {
        const char *escape = slash + 1 < span_end(value) ? strchr(ESCAPES, slash[1]) : NULL;
        text_add_span(text, span_between(value.at, slash));
        text_add_char(text, *(escape ? &ESCAPED[escape - ESCAPES] : slash));
        value = span_between(slash + 1 + (escape != NULL), span_end(value));
    }
    text_add_span(text, value);
    return text_string(text);
}

void keyed_lines_read(Arena *arena, const char *path, KeyedLineReader *take, void *context) {
    Errors *errors = arena->errors;
    Arena *scratch = arena_child(arena);
    const Span text = file_read(scratch, path);
    if (!text.at)
        error_fail(errors, "%s: %s", path, strerror(errno));
    const Location *outer = errors->where;
    Location *where = NEW(scratch, Location, 1);
    *where = (Location){path, 1};
    errors->where = where;
    Text value = text_new(scratch);
    for (const char *at = skip_byte_order_mark(text.at);; where->line++) {
        if (at >= span_end(text))
            error_fail(errors, "cut short: no 'end' line; the copy is incomplete");
        Span line = {at, strcspn(at, "\n")};
        at = span_end(line) + 1;
        line.length -= span_ends_with(line, span_of("\r"));
        Span key = {line.at, 0};
        while (key.length < line.length && key.at[key.length] > ' ')
            key.length++;
        line = span_between(span_end(key), span_end(line));
        span_take_prefix(&line, " ");
        if (span_is(key, "end"))
            break;
        if (!take(context, key, unescaped(&value, line)))
            error_fail(errors, "a malformed '%.*s' line", (int)key.length, key.at);
    }
    errors->where = outer;
    arena_release(scratch);
}

bool keyed_number(const char **value, uint64_t most, uint64_t *number) {
    const Scanned scanned = scan_number(*value);
    if (!scanned.end)
        return false;
    *number = scanned.value;
    *value = scanned.end + (*scanned.end == ' ');
    return !scanned.overflow && *number <= most;
}
