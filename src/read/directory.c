/* Lists directories. */
#include "read/files.h"

#include <dirent.h>
#include <errno.h>

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static void close_directory(void *object) {
    DIR **stream = object;
    if (*stream)
        closedir(*stream);
}

Texts directory_list(Arena *arena, const char *directory) {
    DIR **stream = arena_object(arena, sizeof(DIR *), close_directory);
    *stream = opendir(directory);
    Texts names = {0};
    for (const struct dirent *entry; *stream && (errno = 0, entry = readdir(*stream));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            PUSH(arena, names, arena_string(arena, entry->d_name, strlen(entry->d_name)));
    if (errno != 0)
        error_fail(arena->errors, "cannot list %s: %s",
                   strcmp(directory, ".") == 0 ? "the current directory" : directory,
                   strerror(errno));
    arena_release(stream);
    texts_sort(names);
    return names;
}

typedef struct Ancestor {
    const struct Ancestor *parent;
    const struct stat *status;
} Ancestor;

static bool is_unfinished(const char *name) {
    return starts_with(name, UNFINISHED_PREFIX);
}

static bool are_of_recording(Texts names) {
    FOR_EACH (const char *, name, names)
        if (strcmp(*name, MANIFEST_NAME) == 0 || is_unfinished(*name))
            return true;
    return false;
}

/* Any other entry of a recording may be a benchmark, as sort/1024 lies within sort. */
static bool is_own_to_recording(const char *name) {
    return strcmp(name, MANIFEST_NAME) == 0 || strcmp(name, FRAMES_NAME) == 0 ||
           strcmp(name, COPIES_FOLDER) == 0 || is_profile_name(name) || is_unfinished(name);
}

static void add_to_tree(Arena *arena, DirectoryTree *tree, Text *path, const Ancestor *parent) {
    struct stat status;
    const bool exists = stat(text_string(path), &status) == 0;
    if (!exists && errno != ENOENT && errno != ELOOP)
        error_fail(arena->errors, "%s: %s", text_string(path), strerror(errno));
    if (!exists || !S_ISDIR(status.st_mode)) {
        Texts *list = exists && S_ISREG(status.st_mode) ? &tree->regular : &tree->irregular;
        PUSH(arena, *list, arena_string(arena, path->at, path->length));
        return;
    }
    /* A link back to a directory above has no files that are new. */
    for (const Ancestor *above = parent; above; above = above->parent)
        if (above->status->st_dev == status.st_dev && above->status->st_ino == status.st_ino)
            return;

    Arena *scratch = arena_child(arena);
    const Texts names = directory_list(scratch, text_string(path));
    const bool of_recording = parent && are_of_recording(names);
    if (of_recording)
        PUSH(arena, tree->recordings, arena_string(arena, path->at, path->length));
    text_add(path, path->at[path->length - 1] == '/' ? "" : "/");
    const size_t length = path->length;
    tree->prefix_length = parent ? tree->prefix_length : length;
    for (uint32_t i = 0; i < names.count; i++) {
        path->length = length;
        text_add(path, names.at[i]);
        if (!(of_recording && is_own_to_recording(names.at[i])))
            add_to_tree(arena, tree, path, &(Ancestor){parent, &status});
    }
    arena_release(scratch);
}

DirectoryTree directory_list_tree(Arena *arena, const char *directory) {
    DirectoryTree tree = {0};
    Text path = text_new(arena);
    text_add(&path, directory);
    add_to_tree(arena, &tree, &path, NULL);
    return tree;
}

/* Reads the preamble only of a regular file, since a pipe cannot be read twice. */
static Preamble regular_preamble(Strings *strings, const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? preamble_read(strings, path)
                                                               : (Preamble){0};
}

void list_other_files(Arena *arena, const char *file, Text *list) {
    enum { MOST_NAMED = 6 };
    Strings *strings = strings_new(arena);
    const Preamble own = regular_preamble(strings, file);
    if (own.pid == STRING_EMPTY)
        return;
    uint64_t thread;
    const Span name = name_uncompressed(path_tail(span_of(file), 1));
    const Span base = own.thread ? name_without_number(name, '-', &thread) : name;
    const char *folder = arena_string(arena, file, (size_t)(name.at - file));
    const Texts names = directory_list(arena, *folder ? folder : ".");
    uint32_t count = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        const Span other = name_uncompressed(span_of(names.at[i]));
        if (!span_equals(name_suffixes(other).base, base) &&
            !span_equals(name_without_number(other, '-', &thread), base))
            continue;
        const char *path = formatted(arena, "%s%s", folder, names.at[i]);
        const Preamble header = regular_preamble(strings, path);
        if (header.pid == own.pid && !span_equals(other, name) &&
            (header.dump == DUMP_EARLY || header.thread != own.thread) && count++ < MOST_NAMED)
            text_add_item(list, ", ", path);
    }
    if (count > MOST_NAMED)
        text_format(list, " and %u more", count - MOST_NAMED);
}
