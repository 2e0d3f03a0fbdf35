/* Finds the numbered recordings of this directory, which go by the names @N and @last. */
#include "read/files.h"
#include "read/recording.h"

#include <stdlib.h>
#include <unistd.h>

/* Returns the number that the whole text is, or 0. */
static uint32_t number_of(const char *text) {
    enum { MOST_DIGITS = 9 };
    const size_t length = strspn(text, "0123456789");
    return text[length] == '\0' && length <= MOST_DIGITS ? (uint32_t)strtoul(text, NULL, 10) : 0;
}

Ids store_numbers(Arena *arena) {
    const Texts names = is_folder(STORE_FOLDER) ? directory_list(arena, STORE_FOLDER) : (Texts){0};
    Ranking numbers = {0};
    FOR_EACH (const char *, name, names) {
        const uint32_t number = number_of(*name);
        if (number > 0)
            PUSH(arena, numbers, (Ranked){.weight = number, .id = number});
    }
    return ranking_ids(arena, numbers);
}

const char *store_path(Arena *arena, uint32_t number) {
    return formatted(arena, STORE_FOLDER "/%u", number);
}

uint32_t store_number_of(Arena *arena, const char *path) {
    const Ids numbers = store_numbers(arena);
    FOR_EACH_ID (number, numbers)
        if (is_same_file(store_path(arena, number), path))
            return number;
    return 0;
}

const char *recording_newest(Arena *arena, const char *except) {
    const Ids numbers = store_numbers(arena);
    FOR_EACH_ID (number, numbers) {
        const char *path = store_path(arena, number);
        if (is_recording(arena, path) && !(except && is_same_file(path, except)))
            return path;
    }
    return NULL;
}

static bool are_alike(const Recording *a, const Recording *b) {
    return texts_are_equal(a->command, b->command) && strcmp(a->profiler, b->profiler) == 0;
}

/* Numbers give the order within the store, since a clock can be set back. */
const Recording *recording_last(Arena *arena, const Recording *like) {
    const uint32_t own = like->folder ? store_number_of(arena, like->folder) : 0;
    const Ids numbers = store_numbers(arena);
    FOR_EACH_ID (number, numbers) {
        if ((own > 0 && number >= own) || !is_recording(arena, store_path(arena, number)))
            continue;
        Arena *holder = arena_child(arena);
        const Recording *other = recording_read(holder, store_path(holder, number));
        if (are_alike(other, like) &&
            (!like->folder || own > 0 || strcmp(other->time, like->time) < 0))
            return other;
        arena_release(holder);
    }
    return NULL;
}

/* Names */

/* A file that is really called @7 goes first. */
static bool is_name(const char *file) {
    return file && *file == '@' && access(file, F_OK) != 0;
}

static bool is_last(const char *file) {
    return is_name(file) && strcmp(file, "@last") == 0;
}

static const char *require_newest(Arena *arena, const char *name) {
    const char *newest = recording_newest(arena, NULL);
    if (!newest)
        error_fail(arena->errors, "%s: no recording here; make one with cgreport --run PROGRAM",
                   name);
    return newest;
}

static const char *resolve_number(Arena *arena, const char *file) {
    if (!is_name(file) || number_of(file + 1) == 0)
        return file;
    const char *path = store_path(arena, number_of(file + 1));
    if (!is_folder(path))
        error_fail(arena->errors, "%s: no such recording; the newest here is @%u", file,
                   store_number_of(arena, require_newest(arena, file)));
    return path;
}

static const char *require_last(Arena *arena, const Recording *like) {
    const Recording *last = recording_last(arena, like);
    if (last)
        return last->folder;
    Text words = text_new(arena);
    FOR_EACH (const char *, word, like->command)
        text_add_item(&words, " ", *word);
    error_fail(arena->errors,
               "@last: no earlier recording of '%s' here; make one with cgreport %s--run %s",
               text_string(&words),
               strcmp(like->profiler, DEFAULT_PROFILER) == 0
                   ? ""
                   : formatted(arena, "--with=%s ", like->profiler),
               text_string(&words));
}

/* As a FILE, @last is the newest recording; if `old` is a recording, the newest of its command. */
static const char *last_after(Arena *arena, const char *old) {
    if (!old || !is_recording(arena, old))
        return require_newest(arena, "@last");
    Recording like = *recording_read(arena, old);
    like.folder = NULL;
    const char *last = require_last(arena, &like);
    if (is_same_file(last, old))
        error_fail(arena->errors, "@last: %s is itself the newest recording of its command", old);
    return last;
}

void recording_names_resolve(Arena *arena, const char **old, Texts *files,
                             const Recording *planned) {
    *old = resolve_number(arena, *old);
    for (uint32_t i = 0; i < files->count; i++) {
        const char **file = &files->at[i];
        *file = is_last(*file) ? last_after(arena, *old) : resolve_number(arena, *file);
    }
    if (!is_last(*old))
        return;
    if (planned->command.count > 0) {
        *old = require_last(arena, planned);
        return;
    }
    if (files->count == 0) {
        PUSH(arena, *files, require_newest(arena, *old));
        error_remark(arena->errors, formatted(arena, "reading %s", files->at[0]));
    }
    if (!is_folder(files->at[0]))
        error_usage(
            arena->errors,
            "--diff=@last goes back from a recording, and %s is none; name the old one as @N",
            files->at[0]);
    *old = require_last(arena, recording_read(arena, files->at[0]));
}

/* Histories */

Texts recording_history(Arena *arena, const Recording *like) {
    like = like ? like : recording_read(arena, require_newest(arena, "--history"));
    const Ids numbers = store_numbers(arena);
    Texts names = {0};
    for (uint32_t i = numbers.count; i-- > 0;) {
        Arena *scratch = arena_child(arena);
        const char *path = store_path(scratch, numbers.at[i]);
        const Recording *recording = recording_try_read(scratch, path);
        if (recording ? are_alike(recording, like) : is_recording(scratch, path))
            PUSH(arena, names, formatted(arena, "@%u", numbers.at[i]));
        arena_release(scratch);
    }
    return names;
}
