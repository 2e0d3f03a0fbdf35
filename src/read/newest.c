#include "read/newest.h"

#include "read/walk.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static const char CALLGRIND[] = "callgrind.out.";

/* After "cachegrind.out.", Xdebug puts a process id, a time or a script's name. */
static const char *const PREFIXES[] = {CALLGRIND, "cachegrind.out.", "gst-profile.", "xtleak.kcg.",
                                       "xtmemory.kcg."};

/* Reads `mark` and a number, if both are there. */
static const char *numbered(const char *at, char mark, uint64_t *number) {
    char *end;
    if (at[0] != mark || !is_digit(at[1]))
        return at;
    *number = strtoull(at + 1, &end, 10);
    return end;
}

/* A compressed file counts unless the file that it was made of is still there. */
static bool parse_name(Arena *arena, RunFile *file) {
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++)
        file->prefix = starts_with(file->name, PREFIXES[i]) ? PREFIXES[i] : file->prefix;
    if (!file->prefix)
        return false;
    const char *at = numbered(file->name + strlen(file->prefix) - 1, '.', &file->pid);
    if (file->prefix != CALLGRIND)
        return true;
    at = numbered(numbered(at, '.', &file->number), '-', &file->thread);
    if (strcmp(at, ".gz") == 0)
        return access(arena_string(arena, file->name, (size_t)(at - file->name)), F_OK) != 0;
    return *at == '\0';
}

static bool are_one_run(const RunFile *a, const RunFile *b) {
    return a->name == b->name ||
           (a->prefix == CALLGRIND && b->prefix == CALLGRIND && a->pid == b->pid);
}

static int compare_ages(const void *left, const void *right) {
    const RunFile *a = left;
    const RunFile *b = right;
    const int order = time_compare(b->time, a->time);
    return order ? order : a->pid != b->pid ? COMPARE(b->pid, a->pid) : strcmp(b->name, a->name);
}

static NewestRun list_files(Arena *arena, const char *except) {
    struct stat spared;
    const bool has_spared = except && stat(except, &spared) == 0;
    const Names names = walk_names(arena, ".");
    RunFiles files = {0};
    RunFiles excepted = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        RunFile file = {.name = names.at[i]};
        struct stat status;
        if (!parse_name(arena, &file) || stat(file.name, &status) != 0 || !S_ISREG(status.st_mode))
            continue;
        file.time = time_modified(&status);
        file.is_empty = status.st_size == 0;
        PUSH(arena, files, file);
        if (has_spared && status.st_dev == spared.st_dev && status.st_ino == spared.st_ino)
            PUSH(arena, excepted, file);
    }
    array_sort(files.at, files.count, sizeof *files.at, compare_ages);
    NewestRun listed = {0};
    for (uint32_t i = 0; i < files.count; i++) {
        RunFiles *list = &listed.all;
        for (uint32_t e = 0; e < excepted.count; e++)
            list = are_one_run(&files.at[i], &excepted.at[e]) ? &listed.excepted : list;
        PUSH(arena, *list, files.at[i]);
    }
    return listed;
}

/* Only Callgrind's names are sure: cachegrind.out.7.svg may be a picture of a profile. */
static bool may_be_profile(Strings *strings, const RunFile *file) {
    return file->prefix == CALLGRIND || preamble_read(strings, file->name).content != CONTENT_OTHER;
}

NewestRun newest_run(Arena *arena, const char *except) {
    Strings *strings = strings_new(arena);
    const NewestRun listed = list_files(arena, except);
    RunFiles all = listed.all;
    while (all.count > 0 && !may_be_profile(strings, all.at))
        all = (RunFiles){all.at + 1, all.count - 1, 0};
    if (all.count == 0)
        return (NewestRun){0};
    RunFiles own = {0};
    for (uint32_t i = 0; i < all.count; i++)
        if (are_one_run(&all.at[i], all.at))
            PUSH(arena, own, all.at[i]);
    leftovers_mark(arena, own.at, own.count);

    char **names = NEW(arena, char *, own.count);
    size_t count = 0;
    for (uint32_t i = 0; i < own.count; i++)
        if (!own.at[i].is_left_over)
            names[count++] = own.at[i].name;
    const char *id = all.at->name + strlen(all.at->prefix);
    const Span name = span_between(all.at->name, id + strspn(id, "0123456789"));
    return (NewestRun){{names, count}, name, own.count - count, all, listed.excepted};
}

/*
 * Files do not say when their runs began. But no run under a profiler is over in a tenth of a
 * second. And a process that has a higher id than the run, and ended first, lived within it, unless
 * the ids have wrapped round since.
 */
static bool was_written_during(const RunFile *file, const RunFile *newest, bool starts_processes) {
    const double SHORTEST_RUN = 0.1;
    const double LONGEST_RUN = 24 * 60 * 60;
    const double earlier = seconds_between(file->time, newest->time);
    if (file->prefix != newest->prefix || file->pid == 0 || file->pid == newest->pid)
        return false;
    return earlier < SHORTEST_RUN ||
           (starts_processes && file->pid > newest->pid && earlier < LONGEST_RUN);
}

bool newest_is_older_than_excepted(const NewestRun *run) {
    return run->excepted.count > 0 && time_compare(run->all.at->time, run->excepted.at->time) < 0;
}

bool newest_is_within_excepted(const NewestRun *run) {
    return newest_is_older_than_excepted(run) &&
           was_written_during(run->all.at, run->excepted.at, true);
}

const char *newest_companions(Arena *arena, const NewestRun *run, bool starts_processes) {
    enum { MOST_NAMED = 20 };
    const RunFile *newest = run->all.at;
    Text names = text_new(arena);
    uint32_t count = 0;
    bool are_all = run->leftover_count == 0;
    for (const RunFile *file = newest + run->all.count; --file > newest;) {
        if (!was_written_during(file, newest, starts_processes))
            are_all &= file->prefix != newest->prefix || are_one_run(file, newest);
        else if (count++ < MOST_NAMED)
            text_add_item(&names, " ", file->name);
    }
    if (count == 0)
        return NULL;
    if (count > MOST_NAMED)
        text_format(&names, " and %" PRIu32 " more", count - MOST_NAMED);
    return formatted(arena, "also written during that run, and not read: %s; to read them all, %s",
                     text_string(&names),
                     are_all ? formatted(arena, "run cgreport %s*", newest->prefix)
                             : formatted(arena, "name them together with the files of %.*s",
                                         (int)run->name.length, run->name.at));
}
