/* Reads and writes the manifest of a recording. Each line is a key, a blank and a value. */
#include "read/recording.h"

#include "base/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define FIRST_LINE "cgreport recording "

/* Keys may be added within one version, since a reader passes over those that it does not know. */
enum { RECORDING_FORMAT_VERSION = 1 };

const char *manifest_path(Arena *arena, const char *folder) {
    return formatted(arena, "%s/" MANIFEST_NAME, folder);
}

bool is_recording(Arena *arena, const char *path) {
    struct stat status;
    return lstat(manifest_path(arena, path), &status) == 0;
}

static int compare_copies(const void *left, const void *right) {
    return strcmp(((const SourceCopy *)left)->recorded, ((const SourceCopy *)right)->recorded);
}

const SourceCopy *recording_source(const Recording *recording, const char *recorded) {
    if (recording->sources.count == 0)
        return NULL;
    return bsearch(&(SourceCopy){.recorded = recorded}, recording->sources.at,
                   recording->sources.count, sizeof(SourceCopy), compare_copies);
}

const char *source_copy_name(Arena *arena, const SourceCopy *copy) {
    return formatted(arena, COPIES_FOLDER "/%u", copy->number);
}

/* Writing */

/* A value is one line, so each of ESCAPED is written as a backslash and its letter in ESCAPES. */
static const char ESCAPED[] = "\\\n\r";
static const char ESCAPES[] = "\\nr";

static void put(Text *text, const char *key, const char *value) {
    text_format(text, "%s ", key);
    for (; *value; value++) {
        const char *escaped = strchr(ESCAPED, *value);
        text_add(text, escaped ? "\\" : "");
        text_add_char(text, *(escaped ? &ESCAPES[escaped - ESCAPED] : value));
    }
    text_add_char(text, '\n');
}

static void put_all(Text *text, const char *key, Texts values) {
    FOR_EACH (const char *, value, values)
        put(text, key, *value);
}

Span recording_manifest(Arena *arena, const Recording *recording) {
    Text text = text_new(arena);
    text_format(&text, FIRST_LINE "%d\n", RECORDING_FORMAT_VERSION);
    put_all(&text, "command", recording->command);
    put(&text, "ending", ending_stored(arena, recording->ending));
    put(&text, "time", recording->time);
    if (recording->commit)
        put(&text, "commit", recording->commit);
    text_format(&text, "missing %u\n", recording->missing_process_count);
    text_format(&text, "total %" PRId64 "%s\n", recording->total.cost,
                recording->total.accuracy == ACCURACY_EXACT ? "" : "~");
    put_all(&text, "option", recording->options);
    put_all(&text, "profile", recording->profiles);
    FOR_EACH (SourceCopy, copy, recording->sources)
        put(&text, copy->is_newer ? "newer-source" : "source",
            formatted(arena, "%u %s", copy->number, copy->recorded));
    text_add(&text, "end\n");
    return text_span(&text);
}

/* Reading */

static const char *unescaped(Arena *arena, Span value) {
    char *const text = arena_string(arena, value.at, value.length);
    char *to = text;
    for (const char *from = text; *from; from++) {
        const char *escape = *from == '\\' && from[1] ? strchr(ESCAPES, from[1]) : NULL;
        *to++ = *(escape ? &ESCAPED[escape - ESCAPES] : from);
        from += escape != NULL;
    }
    *to = '\0';
    return text;
}

/* Reads a number up to `most`, and returns what follows it. Returns null if there is none. */
static const char *read_number(const char *text, uint64_t most, uint64_t *number) {
    char *end;
    *number = strtoull(text, &end, 10);
    return is_digit(*text) && *number <= most ? end : NULL;
}

/* Returns false if the value is malformed. */
static bool read_value(Arena *arena, Recording *recording, Span key, const char *value) {
    uint64_t number;
    const char *rest = read_number(value, span_is(key, "total") ? INT64_MAX : UINT32_MAX, &number);
    if (span_is(key, "command")) {
        PUSH(arena, recording->command, value);
    } else if (span_is(key, "ending")) {
        return ending_read(span_of(value), &recording->ending);
    } else if (span_is(key, "time")) {
        recording->time = value;
    } else if (span_is(key, "commit")) {
        recording->commit = value;
    } else if (span_is(key, "missing")) {
        recording->missing_process_count = (uint32_t)number;
        return rest && !*rest;
    } else if (span_is(key, "total") && rest) {
        recording->total = (Figure){(Cost)number, *rest ? ACCURACY_ESTIMATE : ACCURACY_EXACT};
    } else if (span_is(key, "option")) {
        PUSH(arena, recording->options, value);
    } else if (span_is(key, "profile")) {
        PUSH(arena, recording->profiles, value);
        return starts_with(value, PROFILE_PREFIX) && !strchr(value, '/');
    } else if (span_is(key, "source") || span_is(key, "newer-source")) {
        if (!rest || *rest != ' ')
            return false;
        PUSH(arena, recording->sources, (SourceCopy){rest + 1, (uint32_t)number, *key.at == 'n'});
    }
    return true;
}

static void read_version(Errors *errors, Span line) {
    uint64_t version;
    if (!span_take_prefix(&line, FIRST_LINE) || !read_number(line.at, UINT64_MAX, &version))
        error_fail(errors, "not the manifest of a recording");
    if (version > RECORDING_FORMAT_VERSION)
        error_fail(errors, "recorded by a later cgreport, in its format %" PRIu64, version);
}

static void read_lines(Arena *arena, Recording *recording, Location *where, Span text) {
    const char *at = skip_byte_order_mark(text.at);
    bool has_ending = false;
    for (where->line = 1;; where->line++) {
        if (at >= span_end(text))
            error_fail(arena->errors, "cut short: no 'end' line; the copy is incomplete");
        Span line = {at, strcspn(at, "\n")};
        at = span_end(line) + 1;
        line.length -= span_ends_with(line, span_of("\r"));
        if (where->line == 1)
            read_version(arena->errors, line);
        const Span key = {line.at, strcspn(line.at, " \r\n")};
        line = span_between(span_end(key), span_end(line));
        span_take_prefix(&line, " ");
        has_ending |= span_is(key, "ending");
        if (span_is(key, "end"))
            break;
        if (!read_value(arena, recording, key, unescaped(arena, line)))
            error_fail(arena->errors, "a malformed '%.*s' line", (int)key.length, key.at);
    }
    if (!has_ending || !recording->time || recording->command.count == 0 ||
        recording->profiles.count == 0)
        error_fail(arena->errors, "damaged: it lacks its 'command', 'ending', 'time' or 'profile'");
}

const Recording *recording_read(Arena *arena, const char *folder) {
    Errors *errors = arena->errors;
    if (!is_recording(arena, folder))
        error_fail(errors, "%s: %s", folder,
                   errno != ENOENT ? strerror(errno)
                                   : "Is a directory with no " MANIFEST_NAME
                                     ", so it is no recording, or one that was never finished");
    Location *where = NEW(arena, Location, 1);
    where->file = manifest_path(arena, folder);
    const Span text = file_read(arena, where->file);
    if (!text.at)
        error_fail(errors, "%s: %s", where->file, strerror(errno));

    Recording *recording = NEW(arena, Recording, 1);
    recording->folder = folder;
    const Location *outer = errors->where;
    errors->where = where;
    read_lines(arena, recording, where, text);
    errors->where = outer;
    array_sort(recording->sources.at, recording->sources.count, sizeof(SourceCopy), compare_copies);
    return recording;
}
