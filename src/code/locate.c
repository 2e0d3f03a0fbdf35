#include "code/source.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

bool locate_can_exist(const char *recorded) {
    /* Producers write these for built-in code. Python writes "<string>" or "<frozen os>". */
    static const char *const PLACEHOLDERS[] = {"", "???", "php:internal", "~", "nil", NULL};
    return !span_is_any(span_of(recorded), PLACEHOLDERS) &&
           (*recorded != '<' || recorded[strlen(recorded) - 1] != '>');
}

static bool try_path(const Lookup *lookup, const char *path, Located *found) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || access(path, R_OK) != 0)
        return false;
    found->path = path;
    found->is_newer = lookup->profile_time.tv_sec != 0 &&
                      time_compare(time_modified(&status), lookup->profile_time) > 0;
    return true;
}

/* Returns whether the file lies under the directory, once ".." and links are resolved in both. */
static bool is_under(const char *directory, const char *path) {
    char top[PATH_MAX];
    char file[PATH_MAX];
    if (!realpath(directory, top) || !realpath(path, file))
        return false;
    return starts_with(file, top) && (file[strlen(top)] == '/' || strcmp(top, "/") == 0);
}

static bool is_allowed(const Lookup *lookup, const char *path) {
    bool allowed = !lookup->is_confined || is_under(".", path);
    for (uint32_t i = 0; !allowed && i < lookup->directories.count; i++)
        allowed = is_under(lookup->directories.at[i], path);
    return allowed;
}

/* A recording can come from anyone, so no link is followed out of its folder. */
static const char *copy_in(Arena *arena, const Recording *recording, const SourceCopy *copy) {
    const char *path =
        copy ? formatted(arena, "%s/%s", recording->folder, source_copy_name(arena, copy)) : NULL;
    return path && is_under(recording->folder, path) ? path : NULL;
}

static bool have_same_bytes(Arena *arena, const char *a, const char *b) {
    Arena *scratch = arena_child(arena);
    const Span first = file_read(scratch, a);
    const Span second = file_read(scratch, b);
    const bool are_same = first.at && second.at && span_equals(first, second);
    arena_release(scratch);
    return are_same;
}

/* Returns the last recording's copy. If another one's differs, it fits only a part of the sum. */
static Located find_copy(Arena *arena, const Lookup *lookup, const char *recorded) {
    Located found = {0};
    FOR_EACH (const Recording *, recording, lookup->recordings) {
        const SourceCopy *copy = recording_source(*recording, recorded);
        const char *path = copy_in(arena, *recording, copy);
        if (path)
            found =
                (Located){path, .is_copy = true,
                          .is_newer = found.is_newer || copy->is_newer ||
                                      (found.path && !have_same_bytes(arena, found.path, path))};
    }
    return found;
}

static Located find_under_directories(Arena *arena, const Lookup *lookup, const char *recorded) {
    Located found = {0};
    Text path = text_new(arena);
    for (const char *end = recorded; *(end += strspn(end, "/\\")); end += strcspn(end, "/\\")) {
        for (uint32_t i = 0; i < lookup->directories.count; i++) {
            path.length = 0;
            text_format(&path, "%s/", lookup->directories.at[i]);
            for (const char *c = end; *c; c++)
                text_add_char(&path, (char)(*c == '\\' ? '/' : *c));
            if (try_path(lookup, text_string(&path), &found) &&
                is_under(lookup->directories.at[i], found.path))
                return found;
        }
        found.by_ending = true;
    }
    arena_release(path.at);
    return (Located){0};
}

Located locate(Arena *arena, const Lookup *lookup, const char *recorded) {
    Located found = find_copy(arena, lookup, recorded);
    if (found.path || !locate_can_exist(recorded))
        return found;
    const bool is_in_place = try_path(lookup, recorded, &found) && is_allowed(lookup, recorded);
    if (is_in_place && !lookup->prefers_directories)
        return found;
    Located moved = find_under_directories(arena, lookup, recorded);
    if (!moved.path)
        return is_in_place ? found : (Located){.outside = found.path};
    /* The old tree is usually checked out after the fact, so the times of its files say nothing. */
    moved.is_preferred = lookup->prefers_directories;
    moved.is_newer &= !moved.is_preferred;
    return moved;
}
