#include "code/inlines.h"

/* Lists, for each function, those of its sites that lack their frames. */
static Lists list_unframed(Arena *arena, const Profile *profile) {
    FunctionId *owner = NEW(arena, FunctionId, profile->sites.count);
    for (SiteId s = 0; s < profile->sites.count; s++)
        owner[s] = profile->sites.at[s].lacks_frame ? profile->sites.at[s].key.function : NONE;
    return lists_new(arena, profile->functions.count, owner, (Ids){NULL, profile->sites.count});
}

/* Valgrind can miss the debug information of an object, and can also find it in another file. */
static bool has_debug_information(const Profile *profile, const Object *object) {
    FOR_EACH (Ids, sites, object->functions)
        FOR_EACH_ID (s, *sites)
            if (profile->sites.at[s].key.line != 0 && !object_may_be_foreign(object, profile, s))
                return true;
    return object->traits.has_dwarf;
}

/* `run` is null if addr2line was not started on the object. */
static void add_object(Arena *arena, FrameMap *map, const Profile *profile, const Object *object,
                       Addr2line *run) {
    ObjectFrames *frames =
        frame_map_add(arena, map, intern(profile->strings, span_of(object->recorded)));
    if (run)
        addr2line_finish(run);
    if (object->trouble.cause)
        frames->fault = object_complaint(arena, object, "its inlined functions are not known");
    else if (run)
        frames_from_answers(arena, run, frames);
    arena_release(run ? run->arena : NULL);
}

static const FrameMap *ask_objects(Arena *arena, Arena *scratch, const Lookup *lookup,
                                   const Profile *profile) {
    /* A few tools run side by side. Each holds an object's debug information in memory. */
    enum { RUNS_AHEAD = 3 };
    FunctionId *all = NEW(scratch, FunctionId, profile->functions.count);
    for (FunctionId f = 0; f < profile->functions.count; f++)
        all[f] = f;
    const Objects objects = objects_find(scratch, lookup, profile, list_unframed(scratch, profile),
                                         (Ids){all, profile->functions.count});
    ARRAY(Object *) asked = {0};
    for (uint32_t i = 0; i < objects.all.count; i++)
        if (has_debug_information(profile, objects.all.at[i]))
            PUSH(scratch, asked, objects.all.at[i]);

    FrameMap *map = frame_map_new(arena);
    DebugChain *chains = NEW(scratch, DebugChain, profile->sites.count);
    Addr2line **runs = NEW(scratch, Addr2line *, asked.count);
    for (uint32_t done = 0, started = 0; done < asked.count; done++) {
        for (; started < asked.count && started <= done + RUNS_AHEAD; started++)
            if (!asked.at[started]->trouble.cause)
                runs[started] = addr2line_start(scratch, profile, asked.at[started], chains);
        add_object(arena, map, profile, asked.at[done], runs[done]);
    }
    return map;
}

/* Returns the frames that an address of a function is in, or null if the map does not know them. */
static const ObjectFrames *frames_of(const FrameMap *map, const Profile *profile,
                                     FunctionId function, uint64_t address) {
    return address ? frame_map_find(map, profile->functions.at[function].key.object) : NULL;
}

const FrameMap *inlines_find(Arena *arena, const Lookup *lookup, Profile *profile) {
    Arena *scratch = arena_child(arena);
    const FrameMap *map = ask_objects(arena, scratch, lookup, profile);
    arena_release(scratch);
    for (SiteId s = 0; s < profile->sites.count; s++) {
        Site *site = &profile->sites.at[s];
        const ObjectFrames *frames = frames_of(map, profile, site->key.function, site->key.address);
        if (!site->lacks_frame || !frames)
            continue;
        const FrameSpan span = frame_at(frames, site->key.address, 0);
        site->key.frame = span.frame;
        site->key.file = span.file != STRING_EMPTY ? span.file : site->key.file;
        site->lacks_frame = false;
    }
    for (FragmentId p = 0; p < profile->fragments.count; p++) {
        FragmentKey *key = &profile->fragments.at[p].key;
        const ObjectFrames *frames =
            frames_of(map, profile, profile->contexts.at[key->context].function, key->address);
        key->frame = frames ? frame_at(frames, key->address, 0).frame : key->frame;
    }
    return map;
}
