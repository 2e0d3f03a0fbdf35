#include "query/load.h"

#include "code/inlines.h"
#include "query/query.h"

Lookup load_lookup(const Loading *loading, const Loaded *loaded, int side) {
    const bool has_own = side == BEFORE && loading->old_source_directories.count > 0;
    return (Lookup){loaded->recordings,
                    has_own ? loading->old_source_directories : loading->source_directories,
                    loaded->time, .prefers_directories = has_own};
}

Loaded load_side(Arena *arena, Strings *strings, const Loading *loading, Files files, int side) {
    const Loaded loaded = inputs_load(arena, strings, &loading->input, files);
    if (!loaded.awaits_frames)
        return loaded;
    const Lookup lookup = load_lookup(loading, &loaded, side);
    require_addresses(arena, loaded.profile, false);
    const FrameMap *map = inlines_find(arena, &lookup, loaded.profile);
    /* With frames on one side alone, every inlined function would look new or gone. */
    FOR_EACH (ObjectFrames, object, map->objects) {
        if (object->fault && loading->input.old_file)
            error_fail(arena->errors, "%s: %s%s", input_name(loaded.files.at[0]), object->fault,
                       side == BEFORE ? ", or name the old build's directory with --old-source-dir"
                                      : "");
        if (object->fault)
            error_warn(arena->errors, "%s", object->fault);
    }
    return loaded;
}
