/* Copies the sources that ran into a recording, so that it can be annotated after an edit. */
#include "record/steps.h"

#include <limits.h>
#include <unistd.h>

/* What is known of a string that may be the path of a source or of an object. */
typedef struct PathUse {
    bool is_source, is_dated;
    struct timespec time; /* when the object was built; a source has that of its newest object */
} PathUse;

static void note_source(const Profile *profile, PathUse *uses, StringId file, FunctionId function) {
    const StringId name = profile->functions.at[function].key.object;
    PathUse *object = &uses[name];
    struct stat status;
    if (!object->is_dated && stat(profile_string(profile, name), &status) == 0)
        object->time = time_modified(&status);
    object->is_dated = true;
    uses[file].is_source = true;
    if (time_compare(object->time, uses[file].time) > 0)
        uses[file].time = object->time;
}

/* Returns whether a source changed after its build, or after the start of the run. */
static bool is_newer(const char *path, struct timespec built, struct timespec start) {
    struct stat status;
    return stat(path, &status) == 0 &&
           time_compare(time_modified(&status),
                        built.tv_sec != 0 && time_compare(built, start) < 0 ? built : start) > 0;
}

/* A library's header can be newer than the library, so this speaks only of the user's own files. */
static void remark_on_stale_build(Arena *arena, const Recording *recording) {
    char here[PATH_MAX];
    const char *prefix = formatted(arena, "%s/", getcwd(here, sizeof here) ? here : "");
    FOR_EACH (SourceCopy, copy, recording->sources) {
        Span path = span_of(copy->recorded);
        if (copy->is_newer && (span_take_prefix(&path, prefix) || *path.at != '/')) {
            error_remark(arena->errors,
                         formatted(arena, "%s has changed since the program was built", path.at));
            return;
        }
    }
}

void sources_copy(Arena *arena, const Draft *draft, const Lookup *lookup, const Profile *profile,
                  struct timespec start, Recording *recording) {
    PathUse *uses = NEW(profile->arena, PathUse, profile->strings->spans.count);
    const InlinedFrame *frames = profile->origin->frame_tree->frames.at;
    FOR_EACH (Site, site, profile->sites) {
        note_source(profile, uses, site->key.file, site->key.function);
        for (FrameId frame = site->key.frame; frame != FRAME_ROOT; frame = frames[frame].parent)
            note_source(profile, uses, frames[frame].call_file, site->key.function);
    }
    Texts paths = {0};
    for (StringId id = 0; id < profile->strings->spans.count; id++)
        if (uses[id].is_source)
            PUSH(profile->arena, paths, profile_string(profile, id));
    texts_sort(paths);

    FOR_EACH (const char *, path, paths) {
        Arena *scratch = arena_child(arena);
        /* A file whose path only ends like the recorded one may be a namesake, so it is left. */
        const Located file = locate(scratch, lookup, *path);
        const Span text = file.path && !file.by_ending ? file_read(scratch, file.path) : (Span){0};
        if (text.at) {
            const PathUse *use = &uses[intern(profile->strings, span_of(*path))];
            const SourceCopy copy = {arena_copy(arena, *path), recording->sources.count + 1,
                                     is_newer(file.path, use->time, start)};
            draft_write(scratch, draft, source_copy_name(scratch, &copy), text);
            PUSH(arena, recording->sources, copy);
        }
        arena_release(scratch);
    }
    remark_on_stale_build(arena, recording);
}
