#include "read/walk.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

typedef struct Ancestor {
    const struct Ancestor *parent;
    dev_t device;
    ino_t inode;
} Ancestor;

static void close_directory(void *object) {
    DIR **directory = object;
    if (*directory)
        closedir(*directory);
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

Names walk_names(Arena *arena, const char *folder) {
    DIR **directory = arena_object(arena, sizeof(DIR *), close_directory);
    *directory = opendir(folder);
    Names names = {0};
    for (const struct dirent *entry; *directory && (errno = 0, entry = readdir(*directory));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            PUSH(arena, names, arena_string(arena, entry->d_name, strlen(entry->d_name)));
    if (errno != 0)
        error_fail(arena->errors, "cannot list %s: %s",
                   strcmp(folder, ".") == 0 ? "the current directory" : folder, strerror(errno));
    arena_release(directory);
    array_sort(names.at, names.count, sizeof *names.at, compare_names);
    return names;
}

static bool is_among(const Ancestor *ancestor, const struct stat *status) {
    while (ancestor && (ancestor->device != status->st_dev || ancestor->inode != status->st_ino))
        ancestor = ancestor->parent;
    return ancestor;
}

/* A link that leads back up has no files that are new. */
static void visit(Arena *arena, Walk *walk, Text *path, const Ancestor *parent) {
    struct stat status;
    if (stat(text_string(path), &status) != 0) {
        if (errno != ENOENT && errno != ELOOP)
            error_fail(arena->errors, "%s: %s", text_string(path), strerror(errno));
        PUSH(arena, walk->others, arena_string(arena, path->at, path->length));
    } else if (S_ISREG(status.st_mode)) {
        PUSH(arena, walk->files, arena_string(arena, path->at, path->length));
    } else if (!S_ISDIR(status.st_mode)) {
        PUSH(arena, walk->others, arena_string(arena, path->at, path->length));
    } else if (!is_among(parent, &status)) {
        Arena *scratch = arena_child(arena);
        const Names names = walk_names(scratch, text_string(path));
        text_add(path, path->at[path->length - 1] == '/' ? "" : "/");
        const size_t length = path->length;
        walk->prefix_length = parent ? walk->prefix_length : length;
        for (uint32_t i = 0; i < names.count; i++) {
            path->length = length;
            text_add(path, names.at[i]);
            visit(arena, walk, path, &(Ancestor){parent, status.st_dev, status.st_ino});
        }
        arena_release(scratch);
    }
}

Walk walk_files(Arena *arena, const char *folder) {
    Walk walk = {0};
    Text path = text_new(arena);
    text_add(&path, folder);
    visit(arena, &walk, &path, NULL);
    return walk;
}
