#include "cli/newest.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

static const char PREFIX[] = "callgrind.out.";

typedef struct Dump {
    char *name;
    uint64_t pid, part, thread;
    struct timespec time;
} Dump;

typedef ARRAY(Dump) Dumps;

/* Reads `mark` and a number, if both are there. */
static const char *numbered(const char *at, char mark, uint64_t *number) {
    char *end;
    if (at[0] != mark || !is_digit(at[1]))
        return at;
    *number = strtoull(at + 1, &end, 10);
    return end;
}

static bool parse_name(const char *name, Dump *dump) {
    if (!starts_with(name, PREFIX) || !is_digit(name[strlen(PREFIX)]))
        return false;
    dump->part = UINT64_MAX; /* the last dump has no number */
    const char *at = numbered(name + strlen(PREFIX) - 1, '.', &dump->pid);
    at = numbered(at, '.', &dump->part);
    return *numbered(at, '-', &dump->thread) == '\0';
}

static void close_directory(void *object) {
    DIR **directory = object;
    if (*directory)
        closedir(*directory);
}

static Dumps list_dumps(Arena *arena) {
    DIR **directory = arena_object(arena, sizeof(DIR *), close_directory);
    *directory = opendir(".");
    if (!*directory)
        error_fail(arena->errors, "cannot list the current directory: %s", strerror(errno));
    Dumps dumps = {0};
    for (const struct dirent *entry; (entry = readdir(*directory));) {
        Dump dump = {0};
        struct stat status;
        if (!parse_name(entry->d_name, &dump) || stat(entry->d_name, &status) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        dump.name = arena_string(arena, entry->d_name, strlen(entry->d_name));
        dump.time = status.st_mtim;
        PUSH(arena, dumps, dump);
    }
    arena_release(directory);
    return dumps;
}

static bool is_newer(const Dump *a, const Dump *b) {
    const int order = time_compare(a->time, b->time);
    return order ? order > 0 : a->pid > b->pid;
}

static int compare_dumps(const void *left, const void *right) {
    const Dump *a = left;
    const Dump *b = right;
    return a->part != b->part ? COMPARE(a->part, b->part) : COMPARE(a->thread, b->thread);
}

size_t run_name_length(const char *file) {
    return strlen(PREFIX) + strcspn(file + strlen(PREFIX), ".-");
}

Files newest_run(Arena *arena) {
    const Dumps dumps = list_dumps(arena);
    array_sort(dumps.at, dumps.count, sizeof *dumps.at, compare_dumps);
    uint32_t newest = 0;
    for (uint32_t i = 0; i < dumps.count; i++)
        if (is_newer(&dumps.at[i], &dumps.at[newest]))
            newest = i;

    char **names = NEW(arena, char *, dumps.count);
    size_t count = 0;
    for (uint32_t i = 0; i < dumps.count; i++)
        if (dumps.at[i].pid == dumps.at[newest].pid)
            names[count++] = dumps.at[i].name;
    return (Files){names, count};
}
