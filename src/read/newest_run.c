/* Finds the newest run in this directory, among the files that have a profiler's default name. */
#include "read/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static const char CALLGRIND[] = PROFILE_PREFIX;

/* After "cachegrind.out.", Xdebug puts a process id, a time or a script's name. */
static const char *const PREFIXES[] = {CALLGRIND, XDEBUG_PREFIX, "gst-profile.", "xtleak.kcg.",
                                       "xtmemory.kcg."};

/* Returns the digits that follow the prefix of the file's name. There may be none. */
static Span pid_digits(const RunFile *file) {
    const char *start = file->name + strlen(file->prefix);
    return (Span){start, strspn(start, "0123456789")};
}

/* Fills in what the file's name says. Returns false unless the name is a profiler's default. */
static bool recognise_name(Arena *arena, RunFile *file) {
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        file->prefix = starts_with(file->name, PREFIXES[i]) ? PREFIXES[i] : file->prefix;
    if (!file->prefix)
        return false;
    const Span pid = pid_digits(file);
    file->pid = pid.length > 0 ? strtoull(pid.at, NULL, 10) : 0;
    if (file->prefix != CALLGRIND)
        return true;

    const NameSuffixes suffixes = name_suffixes(span_of(pid.at - 1));
    file->dump = suffixes.dump;
    file->thread = suffixes.thread;
    if (suffixes.base.length != (pid.length > 0 ? strlen(".") + pid.length : 0))
        return false;
    /* A file that gzip made counts only if the original is gone. */
    const Span plain = name_uncompressed(span_of(file->name));
    return !*span_end(plain) || (strcmp(span_end(plain), ".gz") == 0 &&
                                 access(arena_string(arena, plain.at, plain.length), F_OK) != 0);
}

static bool are_one_run(const RunFile *a, const RunFile *b) {
    return a->name == b->name ||
           (a->prefix == CALLGRIND && b->prefix == CALLGRIND && a->pid == b->pid);
}

static int compare_newest_first(const void *left, const void *right) {
    const RunFile *a = left;
    const RunFile *b = right;
    const int order = time_compare(b->time, a->time);
    return order ? order : a->pid != b->pid ? COMPARE(b->pid, a->pid) : strcmp(b->name, a->name);
}

/* Sets the run's `candidates` and `old_file`. Through links, `old_path` can have several names. */
static void list_candidates(Arena *arena, NewestRun *run, const char *old_path) {
    struct stat old;
    const bool has_old = old_path && stat(old_path, &old) == 0;
    const Texts names = directory_list(arena, ".");
    RunFiles files = {0};
    RunFiles old_names = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        RunFile file = {.name = names.at[i]};
        struct stat status;
        if (!recognise_name(arena, &file) || stat(file.name, &status) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        file.time = time_modified(&status);
        file.is_empty = status.st_size == 0;
        PUSH(arena, files, file);
        if (has_old && status.st_dev == old.st_dev && status.st_ino == old.st_ino)
            PUSH(arena, old_names, file);
    }
    array_sort(files.at, files.count, sizeof *files.at, compare_newest_first);
    Strings *strings = strings_new(arena);
    for (uint32_t i = 0; i < files.count; i++) {
        const RunFile *file = &files.at[i];
        bool is_old = false;
        for (uint32_t n = 0; n < old_names.count; n++)
            is_old |= are_one_run(file, &old_names.at[n]);
        if (is_old && !run->old_file)
            run->old_file = file;
        /* The first candidate must be a profile, which cachegrind.out.7.svg is not. */
        if (!is_old && (run->candidates.count > 0 || file->prefix == CALLGRIND ||
                        preamble_read(strings, file->name).content != CONTENT_OTHER))
            PUSH(arena, run->candidates, *file);
    }
}

/* Returns when a recording was written, or zero if the path is null or leads to no recording. */
static struct timespec recording_time(Arena *arena, const char *path) {
    struct stat status;
    return path && stat(manifest_path(arena, path), &status) == 0 ? time_modified(&status)
                                                                  : (struct timespec){0};
}

NewestRun newest_run_find(Arena *arena, const char *old_file) {
    NewestRun run = {0};
    list_candidates(arena, &run, old_file);
    const char *recording = recording_newest(arena, old_file);
    run.time = recording_time(arena, recording);
    run.old_time = run.old_file ? run.old_file->time : recording_time(arena, old_file);
    if (recording &&
        (run.candidates.count == 0 || time_compare(run.time, run.candidates.at->time) >= 0)) {
        PUSH(arena, run.files, recording);
        run.is_recording = true;
        error_remark(arena->errors, formatted(arena, "reading %s", recording));
        return run;
    }
    if (run.candidates.count == 0)
        error_fail(arena->errors,
                   "no FILE given, and no callgrind.out.PID here, nor any cachegrind.out.* or "
                   "numbered recording%s; name a profile, or make one with cgreport --run PROGRAM",
                   old_file ? ", other than the old profile" : "");
    const RunFile *newest = run.candidates.at;
    RunFiles own = {0};
    for (uint32_t i = 0; i < run.candidates.count; i++)
        if (are_one_run(&run.candidates.at[i], newest))
            PUSH(arena, own, run.candidates.at[i]);
    leftovers_mark(arena, own);

    for (uint32_t i = 0; i < own.count; i++)
        if (!own.at[i].is_left_over)
            PUSH(arena, run.files, own.at[i].name);
    const size_t count = run.files.count;
    run.time = newest->time;
    run.name =
        arena_string(arena, newest->name, strlen(newest->prefix) + pid_digits(newest).length);
    run.has_leftovers = count < own.count;

    error_remark(arena->errors,
                 count == 1
                     ? formatted(arena, "reading %s", run.files.at[0])
                     : formatted(arena, "reading %s and its dumps and threads, %zu files in all",
                                 run.name, count));
    if (run.has_leftovers)
        error_remark(arena->errors,
                     formatted(arena,
                               "leaving out %zu file%s of an earlier process with the same id",
                               own.count - count, plural(own.count - count)));
    return run;
}

/*
 * Guesses whether another process wrote `file` during the run that ended with `last`. Files do not
 * say when their runs began, but no run under a profiler is over in a tenth of a second. A process
 * that has a higher id than the run, and ended first, lived within the run unless the ids wrapped.
 */
static bool was_written_during(const RunFile *file, const RunFile *last, bool starts_processes) {
    const double SHORTEST_RUN = 0.1;
    const double LONGEST_RUN = 24 * 60 * 60;
    const double earlier = seconds_between(file->time, last->time);
    if (file->prefix != last->prefix || file->pid == 0 || file->pid == last->pid)
        return false;
    return earlier < SHORTEST_RUN ||
           (starts_processes && file->pid > last->pid && earlier < LONGEST_RUN);
}

/* Returns a message that names the other profiles written during the run, or null if none was. */
static const char *describe_other_processes(Arena *arena, const NewestRun *run, bool forks) {
    enum { MOST_NAMED = 20 };
    const RunFile *newest = run->candidates.at;
    Text names = text_new(arena);
    uint32_t count = 0;
    bool glob_fits = !run->has_leftovers;
    for (const RunFile *file = newest + run->candidates.count; --file > newest;) {
        if (!was_written_during(file, newest, forks))
            glob_fits &= file->prefix != newest->prefix || are_one_run(file, newest);
        else if (count++ < MOST_NAMED)
            text_add_item(&names, " ", file->name);
    }
    if (count == 0)
        return NULL;
    if (count > MOST_NAMED)
        text_format(&names, " and %" PRIu32 " more", count - MOST_NAMED);
    return formatted(arena, "also written during that run, and not read: %s; to read them all, %s",
                     text_string(&names),
                     glob_fits
                         ? formatted(arena, "run cgreport %s*", newest->prefix)
                         : formatted(arena, "name them together with the files of %s", run->name));
}

void newest_run_check(const NewestRun *run, const Profile *profile, bool needs_whole_run) {
    Errors *errors = profile->arena->errors;
    const bool forks = !run->is_recording && profile->origin->starter != STRING_EMPTY;
    const bool is_older = time_compare(run->time, run->old_time) < 0;
    const char *others =
        run->is_recording ? NULL : describe_other_processes(profile->arena, run, forks);
    if (forks && is_older && run->old_file &&
        was_written_during(run->candidates.at, run->old_file, true))
        error_fail(errors, "%s is another process of the old run; name the new profile", run->name);
    if (forks && others && needs_whole_run)
        error_fail(errors, "%s is only one process of its run; " WHOLE_RUN_ADVICE, run->name);
    if (is_older)
        error_remark(errors, "that run is older than the old profile");
    if (others)
        error_remark(errors, others);
}
