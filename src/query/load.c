#include "query/load.h"

#include "code/inlines.h"

static const char *address_advice(Arena *arena, const Profile *profile, bool of_instructions) {
    const Origin *origin = profile->origin;
    if (origin->is_by_valgrind)
        return "record it without --valgrind=--dump-instr=no";
    if (origin->creators.ids.count > 0 &&
        !origin_has_creator(origin, profile->strings, "callgrind") &&
        !origin_has_creator(origin, profile->strings, "cgreport"))
        return "the option is for compiled programs that Callgrind profiled";
    return formatted(
        arena,
        "record it with cgreport --run, or with valgrind --tool=callgrind --dump-instr=yes%s, "
        "and do not merge it",
        of_instructions ? " --collect-jumps=yes" : "");
}

void require_addresses(Arena *arena, const Profile *profile, bool of_instructions) {
    const Origin *origin = profile->origin;
    Errors *errors = arena->errors;
    if (origin->addresses == NOT_IN_SOME)
        error_fail(errors, "--%s needs addresses, and the profile has none; %s",
                   of_instructions ? "instructions" : "inlines",
                   address_advice(arena, profile, of_instructions));
    if (origin->addresses & NOT_IN_SOME)
        error_warn(errors, "some inputs have no addresses, so their costs stand apart; "
                           "record all with --dump-instr=yes");
    if (of_instructions && origin->jumps == (IN_SOME | NOT_IN_SOME))
        error_warn(errors, "some inputs count no jumps, so those shown are too few; "
                           "record all with --collect-jumps=yes");
}

Lookup load_lookup(const Loading *loading, const Loaded *loaded, int side) {
    const bool has_own = side == BEFORE && loading->old_source_directories.count > 0;
    return (Lookup){loaded->recordings,
                    has_own ? loading->old_source_directories : loading->source_directories,
                    loaded->time, .prefers_directories = has_own};
}

static void find_frames(Arena *arena, const Loading *loading, Loaded loaded, int side) {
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
}

Loaded load_side(Arena *arena, Strings *strings, const Loading *loading, Files files, int side) {
    const Loaded loaded = inputs_load(arena, strings, &loading->input, files);
    FOR_EACH (Loaded, run, loaded.runs)
        if (run->awaits_frames)
            find_frames(arena, loading, *run, side);
    return loaded;
}

Cache *load_cache(Arena *arena, const Loading *loading, const Files files[SIDES]) {
    Strings *strings = strings_new(arena);
    const Profile *profiles[SIDES];
    Lookup lookups[SIDES];
    uint32_t count = 0;
    for (int side = BEFORE; side < SIDES; side++) {
        if (files[side].count == 0)
            continue;
        const Loaded loaded = load_side(arena, strings, loading, files[side], side);
        profiles[count] = loaded.profile;
        lookups[count++] = load_lookup(loading, &loaded, side);
    }
    return cache_new(arena, profiles, lookups, count, loading->input.parse);
}
