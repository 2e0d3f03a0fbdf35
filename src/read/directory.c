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
            PUSH(arena, names, arena_copy(arena, entry->d_name));
    if (errno != 0)
        error_fail(arena->errors, "cannot list %s: %s",
                   strcmp(directory, ".") == 0 ? "the current directory" : directory,
                   strerror(errno));
    arena_release(stream);
    texts_sort(names);
    return names;
}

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

typedef struct VisitedFolder {
    dev_t device;
    ino_t inode;
    const char *path;
} VisitedFolder;

/* Links to folders are followed last, so that a folder goes by its own name if it has one here. */
typedef struct TreeWalk {
    Arena *arena, *scratch;
    Texts folders;
    DirectoryTree tree;
    Texts links;
    ARRAY(VisitedFolder) visited;
    Index index;
} TreeWalk;

/* Returns whether two paths of the walk are one folder on every side that has the later path. */
static bool are_alike_everywhere(const TreeWalk *walk, const char *earlier, const char *later) {
    Arena *scratch = arena_child(walk->scratch);
    bool are_alike = true;
    FOR_EACH (const char *, folder, walk->folders) {
        const char *path = formatted(scratch, "%s/%s", *folder, later + walk->tree.prefix_length);
        are_alike &=
            !is_folder(path) || is_same_file(path, formatted(scratch, "%s/%s", *folder,
                                                             earlier + walk->tree.prefix_length));
    }
    arena_release(scratch);
    return are_alike;
}

/* Returns whether a folder is new to the walk. A link back to a folder above needs no remark. */
static bool visit(TreeWalk *walk, const char *path, const struct stat *status) {
    const uint32_t hash = hash_word((uint64_t)status->st_ino);
    for (Probe probe = index_probe(&walk->index, hash); probe_next(&probe);) {
        const VisitedFolder *known = &walk->visited.at[probe.id];
        if (known->device != status->st_dev || known->inode != status->st_ino ||
            !are_alike_everywhere(walk, known->path, path))
            continue;
        if (!starts_with(path, known->path))
            error_remark(walk->arena->errors,
                         formatted(walk->scratch, "%s: passed over: it is the folder %s again",
                                   path, known->path));
        return false;
    }
    index_add(walk->scratch, &walk->index, hash, walk->visited.count);
    PUSH(walk->scratch, walk->visited,
         (VisitedFolder){
             status->st_dev, status->st_ino,
             formatted(walk->scratch, "%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/")});
    return true;
}

static void add_to_tree(TreeWalk *walk, const char *path, bool follows_link) {
    Arena *arena = walk->arena;
    DirectoryTree *tree = &walk->tree;
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (!exists && errno != ENOENT && errno != ELOOP)
        error_fail(arena->errors, "%s: %s", path, strerror(errno));
    if (!exists || !S_ISDIR(status.st_mode)) {
        Texts *list = exists && S_ISREG(status.st_mode) ? &tree->regular : &tree->irregular;
        PUSH(arena, *list, arena_copy(arena, path));
        return;
    }
    struct stat own;
    if (!follows_link && lstat(path, &own) == 0 && S_ISLNK(own.st_mode)) {
        PUSH(walk->scratch, walk->links, arena_copy(walk->scratch, path));
        return;
    }
    if (!visit(walk, path, &status))
        return;

    const bool is_top = walk->visited.count == 1;
    const char *prefix = walk->visited.at[walk->visited.count - 1].path;
    Arena *scratch = arena_child(walk->scratch);
    const Texts names = directory_list(scratch, path);
    const bool of_recording = !is_top && are_of_recording(names);
    if (of_recording)
        PUSH(arena, tree->recordings, arena_copy(arena, path));
    tree->prefix_length = is_top ? strlen(prefix) : tree->prefix_length;
    FOR_EACH (const char *, name, names)
        if (!(of_recording && is_own_to_recording(*name)))
            add_to_tree(walk, formatted(scratch, "%s%s", prefix, *name), false);
    arena_release(scratch);
}

DirectoryTree directory_list_tree(Arena *arena, Texts folders, uint32_t side) {
    Arena *scratch = arena_child(arena);
    TreeWalk walk = {arena, scratch, folders, .index = index_new(scratch)};
    PUSH(scratch, walk.links, folders.at[side]);
    for (uint32_t i = 0; i < walk.links.count; i++)
        add_to_tree(&walk, walk.links.at[i], true);
    arena_release(scratch);
    return walk.tree;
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
