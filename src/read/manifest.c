/* Reads and writes the manifest of a recording. */
#include "read/recording.h"

#include "base/system.h"
#include "read/keyed_lines.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* Keys may be added within one version, since a reader passes over those that it does not know. */
enum { RECORDING_FORMAT_VERSION = 1 };

const char *manifest_path(Arena *arena, const char *folder) {
    return formatted(arena, "%s/" MANIFEST_NAME, folder);
}

bool is_profile_name(const char *name) {
    return (starts_with(name, PROFILE_PREFIX) || starts_with(name, XDEBUG_PREFIX)) &&
           !strchr(name, '/');
}

bool is_recording(Arena *arena, const char *path) {
    struct stat status;
    return lstat(manifest_path(arena, path), &status) == 0;
}

Sample recording_totals(Arena *arena, const Recording *recording) {
    Cost *totals = NEW(arena, Cost, recording->runs.count);
    for (uint32_t i = 0; i < recording->runs.count; i++)
        totals[i] = recording->runs.at[i].total;
    return sample_new(totals, recording->runs.count);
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

static void put_all(Text *text, const char *key, Texts values) {
    FOR_EACH (const char *, value, values)
        keyed_line_add(text, key, *value);
}

Span recording_manifest(Arena *arena, const Recording *recording) {
    Text text = text_new(arena);
    text_format(&text, "cgreport recording %d\n", RECORDING_FORMAT_VERSION);
    put_all(&text, "command", recording->command);
    keyed_line_add(&text, "ending", ending_stored(arena, recording->ending));
    keyed_line_add(&text, "time", recording->time);
    if (recording->commit)
        keyed_line_add(&text, "commit", recording->commit);
    keyed_line_add(&text, "profiler", recording->profiler);
    keyed_line_add(&text, "event", recording->event);
    text_format(&text, "missing %u\n", recording->missing_process_count);
    text_format(&text, "total %" PRId64 "%s\n", recording->total.cost,
                recording->total.accuracy == ACCURACY_EXACT ? "" : "~");
    put_all(&text, "option", recording->options);
    FOR_EACH (RecordedRun, run, recording->runs) {
        if (recording->runs.count > 1)
            text_format(&text, "run %" PRId64 "\n", run->total);
        put_all(&text, "profile", run->profiles);
    }
    FOR_EACH (SourceCopy, copy, recording->sources)
        keyed_line_add(&text, copy->is_newer ? "newer-source" : "source",
                       formatted(arena, "%u %s", copy->number, copy->recorded));
    if (recording->has_frames)
        keyed_line_add(&text, "frames", FRAMES_NAME);
    if (recording->frames_fault)
        keyed_line_add(&text, "no-frames", recording->frames_fault);
    put_all(&text, "mostly-inlined", recording->mostly_inlined);
    text_add(&text, "end\n");
    return text_span(&text);
}

/* Reading */

typedef struct ManifestReader {
    Arena *arena;
    Recording *recording;
    bool has_version, has_ending;
} ManifestReader;

static bool read_version(Errors *errors, Span key, const char *value) {
    Span rest = span_of(value);
    uint64_t version;
    if (!span_is(key, "cgreport") || !span_take_prefix(&rest, "recording ") ||
        !keyed_number(&rest.at, UINT64_MAX, &version))
        error_fail(errors, "not the manifest of a recording");
    if (version > RECORDING_FORMAT_VERSION)
        error_fail(errors, "recorded by a later cgreport, in its format %" PRIu64, version);
    return true;
}

static bool read_line(void *context, Span key, const char *value) {
    ManifestReader *reader = context;
    Arena *arena = reader->arena;
    Recording *recording = reader->recording;
    if (!reader->has_version)
        return reader->has_version = read_version(arena->errors, key, value);
    value = arena_copy(arena, value);
    const char *rest = value;
    uint64_t number = 0;
    const bool has_number = keyed_number(
        &rest, span_is(key, "total") || span_is(key, "run") ? INT64_MAX : UINT32_MAX, &number);
    if (span_is(key, "command")) {
        PUSH(arena, recording->command, value);
    } else if (span_is(key, "ending")) {
        return reader->has_ending = ending_read(span_of(value), &recording->ending);
    } else if (span_is(key, "time")) {
        recording->time = value;
    } else if (span_is(key, "commit")) {
        recording->commit = value;
    } else if (span_is(key, "profiler")) {
        recording->profiler = value;
    } else if (span_is(key, "event")) {
        recording->event = value;
    } else if (span_is(key, "missing")) {
        recording->missing_process_count = (uint32_t)number;
        return has_number && !*rest;
    } else if (span_is(key, "total") && has_number) {
        recording->total = (Figure){(Cost)number, *rest ? ACCURACY_ESTIMATE : ACCURACY_EXACT};
    } else if (span_is(key, "option")) {
        PUSH(arena, recording->options, value);
    } else if (span_is(key, "run")) {
        PUSH(arena, recording->runs, (RecordedRun){.total = (Cost)number});
        return has_number && !*rest;
    } else if (span_is(key, "profile")) {
        if (recording->runs.count == 0)
            PUSH(arena, recording->runs, (RecordedRun){0});
        PUSH(arena, recording->runs.at[recording->runs.count - 1].profiles, value);
        return is_profile_name(value);
    } else if (span_is(key, "source") || span_is(key, "newer-source")) {
        PUSH(arena, recording->sources, (SourceCopy){rest, (uint32_t)number, *key.at == 'n'});
        return has_number && rest[-1] == ' ';
    } else if (span_is(key, "frames")) {
        recording->has_frames = true;
    } else if (span_is(key, "no-frames")) {
        recording->frames_fault = value;
    } else if (span_is(key, "mostly-inlined")) {
        PUSH(arena, recording->mostly_inlined, value);
    }
    return true;
}

const Recording *recording_read(Arena *arena, const char *folder) {
    Errors *errors = arena->errors;
    if (!is_recording(arena, folder))
        error_fail(errors, "%s: %s", folder,
                   errno != ENOENT ? strerror(errno)
                                   : "Is a directory with no " MANIFEST_NAME
                                     ", so it is no recording, or one that was never finished");
    Recording *recording = NEW(arena, Recording, 1);
    *recording = (Recording){folder, DEFAULT_PROFILER, .event = "Ir"};
    ManifestReader reader = {arena, .recording = recording};
    const char *path = manifest_path(arena, folder);
    keyed_lines_read(arena, path, read_line, &reader);
    bool has_profiles = recording->runs.count > 0;
    FOR_EACH (RecordedRun, run, recording->runs)
        has_profiles &= run->profiles.count > 0;
    if (!reader.has_ending || !recording->time || recording->command.count == 0 || !has_profiles)
        error_fail(errors, "%s: damaged: it lacks its 'command', 'ending', 'time' or 'profile'",
                   path);
    if (recording->runs.count == 1)
        recording->runs.at->total = recording->total.cost;
    array_sort(recording->sources.at, recording->sources.count, sizeof(SourceCopy), compare_copies);
    return recording;
}

typedef struct ReadAttempt {
    Arena *arena;
    const char *folder;
    const Recording *recording;
} ReadAttempt;

static void attempt_read(void *argument) {
    ReadAttempt *attempt = argument;
    attempt->recording = recording_read(attempt->arena, attempt->folder);
}

const Recording *recording_try_read(Arena *arena, const char *folder) {
    ReadAttempt attempt = {arena, folder, NULL};
    error_guard(arena->errors, attempt_read, &attempt);
    return attempt.recording;
}
