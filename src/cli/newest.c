#include "cli/newest.h"

#include "cli/leftovers.h"
#include "cli/walk.h"

#include <stdlib.h>
#include <sys/stat.h>

static const char PREFIX[] = "callgrind.out.";

typedef ARRAY(RunFile) RunFiles;

/* Reads `mark` and a number, if both are there. */
static const char *numbered(const char *at, char mark, uint64_t *number) {
    char *end;
    if (at[0] != mark || !is_digit(at[1]))
        return at;
    *number = strtoull(at + 1, &end, 10);
    return end;
}

static bool parse_name(const char *name, RunFile *file) {
    if (!starts_with(name, PREFIX) || !is_digit(name[strlen(PREFIX)]))
        return false;
    const char *at = numbered(name + strlen(PREFIX) - 1, '.', &file->pid);
    at = numbered(at, '.', &file->number);
    return *numbered(at, '-', &file->thread) == '\0';
}

/* Xdebug puts a process id, a time or a script's name after this, as its settings say. */
static bool is_cachegrind_name(const char *name, RunFile *file) {
    (void)file;
    return starts_with(name, "cachegrind.out.");
}

static RunFiles list_files(Arena *arena, bool (*accepts)(const char *, RunFile *)) {
    const Names names = walk_names(arena, ".");
    RunFiles files = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        RunFile file = {.name = names.at[i]};
        struct stat status;
        if (!accepts(file.name, &file) || stat(file.name, &status) != 0 || !S_ISREG(status.st_mode))
            continue;
        file.time = status.st_mtim;
        file.is_empty = status.st_size == 0;
        PUSH(arena, files, file);
    }
    return files;
}

static bool is_newer(const RunFile *a, const RunFile *b) {
    const int order = time_compare(a->time, b->time);
    return order ? order > 0 : a->pid != b->pid ? a->pid > b->pid : strcmp(a->name, b->name) > 0;
}

static RunFile *newest_of(RunFiles files) {
    RunFile *newest = files.at;
    for (uint32_t i = 0; i < files.count; i++)
        if (is_newer(&files.at[i], newest))
            newest = &files.at[i];
    return newest;
}

NewestRun newest_run(Arena *arena) {
    const RunFiles all = list_files(arena, parse_name);
    if (all.count == 0) {
        RunFile *other = newest_of(list_files(arena, is_cachegrind_name));
        return other ? (NewestRun){{&other->name, 1}, 0} : (NewestRun){0};
    }
    const RunFile *newest = newest_of(all);
    RunFiles same_id = {0};
    for (uint32_t i = 0; i < all.count; i++)
        if (all.at[i].pid == newest->pid)
            PUSH(arena, same_id, all.at[i]);
    leftovers_mark(arena, same_id.at, same_id.count);

    char **names = NEW(arena, char *, same_id.count);
    size_t count = 0;
    for (uint32_t i = 0; i < same_id.count; i++)
        if (!same_id.at[i].is_left_over)
            names[count++] = same_id.at[i].name;
    return (NewestRun){{names, count}, same_id.count - count};
}

size_t run_name_length(const char *file) {
    return strlen(PREFIX) + strcspn(file + strlen(PREFIX), ".-");
}
