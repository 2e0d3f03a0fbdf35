#include "profile/event.h"
#include "profile/number.h"
#include "read/files.h"

#include <inttypes.h>
#include <unistd.h>

typedef struct Loader {
    Profile *profile;
    Loaded loaded;
    ParseOptions options;
    uint32_t run; /* The run that is read of a recording that is the only file. */
} Loader;

const char *input_name(const char *file) {
    return strcmp(file, "-") == 0 ? "standard input" : file;
}

/* Adds a file to the profile. Returns false if the file is empty. `frames` may be null. */
static bool read_file(Loader *loader, const char *file, const FrameMap *frames) {
    ParseOptions options = loader->options;
    options.frame_map = frames;
    /* The frames will come from the objects, and be checked against the line of each address. */
    if (options.keep_fragments && !frames)
        options.keep_sites = options.keep_addresses = loader->loaded.awaits_frames = true;
    const bool is_stdin = strcmp(file, "-") == 0;
    struct stat status;
    if ((is_stdin ? fstat(STDIN_FILENO, &status) : stat(file, &status)) == 0 &&
        S_ISREG(status.st_mode) && time_compare(time_modified(&status), loader->loaded.time) > 0)
        loader->loaded.time = time_modified(&status);
    Profile *profile = loader->profile;
    const uint32_t first_part = profile->origin->parts.count;
    const bool any = is_stdin ? parse_descriptor(profile, &options, STDIN_FILENO, input_name(file))
                              : parse_path(profile, &options, file);
    if (any)
        PUSH(profile->arena, profile->origin->files, input_name(file));
    for (uint32_t i = first_part; i < profile->origin->parts.count; i++)
        profile->origin->parts.at[i].file = input_name(file);
    return any;
}

static const char *describe(Arena *arena, const Recording *recording) {
    enum { TO_THE_SECOND = sizeof "2001-01-31T12:00:00" - 1 };
    return formatted(arena, "%s, of %.*sZ%s%s", recording->folder, TO_THE_SECOND, recording->time,
                     recording->commit ? ", at commit " : "",
                     recording->commit ? recording->commit : "");
}

Cost recording_total_in(const Profile *profile, const Recording *recording) {
    const EventId event =
        profile_find_event(profile, intern(profile->strings, span_of(recording->event)));
    return event == NONE ? 0 : event_self_sum(profile, event);
}

static void note_narrowing(Profile *profile, const char *option, const char *value) {
    string_set_add(
        profile->arena, &profile->origin->narrowing,
        intern(profile->strings, span_of(formatted(profile->arena, "%s=%s", option, value))));
}

static bool narrows_run(const char *option) {
    static const char *const PREFIXES[] = {"--toggle-collect",
                                           "--collect-atstart=no",
                                           "--instr-atstart=no",
                                           "--zero-before",
                                           "--trace-children=no",
                                           "--trace-children-skip",
                                           NULL};
    return span_starts_with_any(span_of(option), PREFIXES);
}

/* Returns the recording's frames, or null if they are not there or are not wanted. */
static const FrameMap *read_frames(Arena *arena, const Loader *loader, const Recording *recording) {
    const Profile *profile = loader->profile;
    const bool are_needed = loader->options.keep_fragments;
    if (are_needed && recording->frames_fault)
        error_fail(arena->errors, "%s has no inlined frames, so record it again; the cause was: %s",
                   recording->folder, recording->frames_fault);
    if (!recording->has_frames || !(are_needed || loader->options.keep_frames))
        return NULL;
    const FrameMap *map =
        frames_file_read(arena, recording, profile->strings, profile->origin->frame_tree);
    FOR_EACH (ObjectFrames, object, map->objects)
        if (are_needed && object->fault)
            error_warn(arena->errors, "%s: when it was recorded, %s", recording->folder,
                       object->fault);
    return map;
}

static void read_recorded_run(Loader *loader, const Recording *recording, const RecordedRun *run,
                              const FrameMap *frames) {
    Arena *arena = loader->profile->arena;
    const Cost total_before = recording_total_in(loader->profile, recording);
    /* A kill may cut a profile short. What a gate or --strict has to say is said of the kill. */
    const bool was_strict = arena->errors->strict;
    arena->errors->strict &= recording->ending.kind == ENDING_EXIT;
    FOR_EACH (const char *, name, run->profiles) {
        const char *path = formatted(arena, "%s/%s", recording->folder, *name);
        if (!read_file(loader, path, frames))
            error_fail(arena->errors, "%s: empty, so the recording is damaged", path);
    }
    arena->errors->strict = was_strict;
    const ParseOptions *options = &loader->options;
    const Cost total = recording_total_in(loader->profile, recording) - total_before;
    if (!options->part.given && !options->thread.given && options->processes.count == 0 &&
        total != run->total)
        error_warn(arena->errors, "%s: damaged: its profiles have %s %s, and its manifest says %s",
                   recording->folder, number_grouped(total).text, recording->event,
                   number_grouped(run->total).text);
}

/*
 * Adds a recording to the profile. Its manifest says what the run lacks, so nothing is inferred
 * from its dumps, which are numbered from 1 again after each exec.
 */
static void read_recording(Loader *loader, const char *folder) {
    Arena *arena = loader->profile->arena;
    Origin *origin = loader->profile->origin;
    const Recording *recording = recording_read(arena, folder);
    const uint32_t dumps_before = origin->dumps.count;
    uint64_t run_count = origin->run_count;
    Arena *scratch = arena_child(arena);
    const FrameMap *frames = read_frames(scratch, loader, recording);
    for (uint32_t run = 0; run < recording->runs.count; run++) {
        if (loader->loaded.files.count == 1 && run != loader->run)
            continue;
        read_recorded_run(loader, recording, &recording->runs.at[run], frames);
        origin->run_count = ++run_count;
    }
    arena_release(scratch);
    if (!loader->options.part.given)
        origin->dumps.count = dumps_before;
    if (loader->loaded.files.count == 1 && origin->commands.ids.count > 0)
        origin->starter = origin->commands.ids.at[0];
    FOR_EACH (const char *, option, recording->options)
        if (narrows_run(*option))
            note_narrowing(loader->profile, "--valgrind", *option);
    origin->ending = ending_worse(origin->ending, recording->ending);
    origin->missing_process_count += recording->missing_process_count;
    origin->is_by_valgrind |= strcmp(recording->profiler, DEFAULT_PROFILER) == 0;
    PUSH(arena, origin->recordings, describe(arena, recording));
    PUSH(arena, loader->loaded.recordings, recording);
}

/*
 * Warns that the sum lacks the costs of each empty file. Under --separate-threads, Callgrind leaves
 * NAME empty and ends by writing NAME-01 and on, so NAME is spared if one of those was read.
 */
static void warn_of_empty_files(Profile *profile, Loaded *loaded, Ids empty) {
    const Origin *origin = profile->origin;
    StringSet bases = {.index = index_new(profile->arena)};
    for (uint32_t i = 0; i < origin->files.count; i++) {
        uint64_t thread;
        const Span name = name_uncompressed(span_of(origin->files.at[i]));
        const Span base = name_without_number(name, '-', &thread);
        if (thread != 0 && origin_has(origin, MARK_FIRST_THREAD | MARK_LATER_THREAD))
            string_set_add(profile->arena, &bases, intern(profile->strings, base));
    }
    FOR_EACH_ID (i, empty) {
        const char *file = input_name(loaded->files.at[i]);
        if (string_set_has(&bases, intern(profile->strings, name_uncompressed(span_of(file)))))
            continue;
        loaded->empty_file = loaded->empty_file ? loaded->empty_file : file;
        profile->origin->empty_file_count++;
        profile->origin->marks |= MARK_INCOMPLETE;
        error_warn(
            profile->arena->errors,
            "%s: empty, so the sum lacks its costs; the program was killed or is still running",
            file);
    }
}

static void read_files(Loader *loader, Files files) {
    Arena *arena = loader->profile->arena;
    ARRAY(uint32_t) empty = {0};
    loader->loaded.files = files;
    for (uint32_t i = 0; i < files.count; i++)
        if (strcmp(files.at[i], "-") != 0 && is_folder(files.at[i]))
            read_recording(loader, files.at[i]);
        else if (!read_file(loader, files.at[i], NULL))
            PUSH(arena, empty, i);
    if (empty.count == files.count && strcmp(files.at[0], "-") == 0)
        error_fail(arena->errors, "standard input: empty; the command before it wrote nothing");
    if (empty.count == files.count)
        error_fail(arena->errors,
                   "%s: empty%s; the program is still running or was killed, or with "
                   "--separate-threads its costs are in %s-01 and on",
                   files.at[0], files.count > 1 ? ", as are the other files" : "", files.at[0]);
    if (empty.count > 0)
        warn_of_empty_files(loader->profile, &loader->loaded, (Ids){empty.at, empty.count});
}

/* Reads standard input if it is a pipe, a socket or a file. Returns whether it had any bytes. */
static bool read_redirected(Loader *loader) {
    struct stat status;
    PUSH(loader->profile->arena, loader->loaded.files, "-");
    return fstat(STDIN_FILENO, &status) == 0 &&
           (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) || S_ISREG(status.st_mode)) &&
           read_file(loader, "-", NULL);
}

/* Lists the distinct part numbers in the inputs, or the distinct thread numbers. */
static const char *list_numbers(const Profile *profile, bool threads) {
    Ranking numbers = {0};
    for (uint32_t i = 0; i < profile->origin->parts.count; i++) {
        const Part *part = &profile->origin->parts.at[i];
        if (!threads || part->thread != 0)
            PUSH(profile->arena, numbers,
                 (Ranked){.weight = (Cost)(threads ? part->thread : part->number) & INT64_MAX});
    }
    return number_list(profile->arena, numbers);
}

static _Noreturn void refuse_processes(const Profile *profile, const ParseOptions *options) {
    enum { MOST_NAMED = 10, MOST_BYTES = 60 };
    Arena *arena = profile->arena;
    FOR_EACH (const Pattern *, pattern, options->processes)
        pattern_require_regex(arena->errors, *pattern);
    StringSet commands = {.index = index_new(arena)};
    FOR_EACH (Part, part, profile->origin->parts)
        string_set_add(arena, &commands, part->command);
    Text list = text_new(arena);
    for (uint32_t i = 0; i < commands.ids.count && i < MOST_NAMED; i++)
        text_add_item(
            &list, ", ",
            formatted(arena, "'%.*s'", MOST_BYTES, profile_string(profile, commands.ids.at[i])));
    error_usage(arena->errors, "--process matches no command%s; the commands are %s%s",
                options->part.given || options->thread.given ? " with that part or thread" : "",
                list.length > 0 ? text_string(&list) : "not given",
                commands.ids.count > MOST_NAMED ? " and more" : "");
}

/* Fails because --part, --thread or --process matches nothing, and says what there is. */
static _Noreturn void refuse_choice(const Profile *profile, const ParseOptions *options) {
    Errors *errors = profile->arena->errors;
    if (options->processes.count > 0)
        refuse_processes(profile, options);
    const char *parts = list_numbers(profile, false);
    const char *threads = list_numbers(profile, true);
    if (!options->thread.given)
        error_usage(errors, "there is no part %" PRIu64 "; the parts are %s", options->part.number,
                    parts);
    if (!*threads)
        origin_refuse_threads(profile->origin, errors);
    if (!options->part.given)
        error_usage(errors, "there is no thread %" PRIu64 "; the threads are %s",
                    options->thread.number, threads);
    error_usage(errors,
                "there is no part %" PRIu64 " of thread %" PRIu64
                "; the parts are %s and the threads %s",
                options->part.number, options->thread.number, parts, threads);
}

Loaded inputs_sum(Arena *arena, Strings *strings, const InputOptions *options, Files files,
                  uint32_t run) {
    Profile *profile = profile_new(arena, strings, NULL);
    Loader loader = {profile, {.profile = profile}, options->parse, run};
    const bool is_input_taken = options->old_file && strcmp(options->old_file, "-") == 0;
    if (files.count > 0) {
        read_files(&loader, files);
    } else if (is_input_taken || !read_redirected(&loader)) {
        const NewestRun newest = newest_run_find(profile->arena, options->old_file);
        loader.loaded.time = (struct timespec){0};
        read_files(&loader, newest.files);
        newest_run_check(&newest, profile, options->needs_whole_run);
    }

    FOR_EACH (const Pattern *, pattern, options->parse.processes) {
        origin_require_commands(profile->origin, arena->errors);
        note_narrowing(profile, "--process", pattern_source(*pattern));
    }
    if (profile->origin->part_count == 0) {
        const Location where = {files.count == 1 ? input_name(files.at[0]) : NULL, 0};
        arena->errors->where = where.file ? &where : NULL;
        refuse_choice(profile, &loader.options);
    }
    parse_finish(profile);
    return loader.loaded;
}
