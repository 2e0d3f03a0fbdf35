/* Stores the inlined frames of the code that ran, so that --inlines works after a rebuild. */
#include "code/inlines.h"
#include "names/names.h"
#include "record/steps.h"

typedef struct FrameSearch {
    const Lookup *lookup;
    Profile *profile;
    const FrameMap *map;
} FrameSearch;

static void find_frames(void *argument) {
    FrameSearch *search = argument;
    Arena *arena = search->profile->arena;
    if (!(search->profile->origin->addresses & IN_SOME))
        error_fail(arena->errors, "it has no addresses, as with --valgrind=--dump-instr=no");
    search->map = inlines_find(arena, search->lookup, search->profile);
}

/* The loader is at the top of every short run, and is not what the user is working on. */
static bool is_loader(const Profile *profile, FunctionId f) {
    const Span object = string_span(profile->strings, profile->functions.at[f].key.object);
    return span_starts_with(path_tail(object, 1), "ld-");
}

/* Notes the top functions that are mostly inlined code, so that a table can point to --inlines. */
static void note_mostly_inlined(Arena *arena, const Profile *profile, Recording *recording) {
    enum { TOP = 10 };
    const Cost *self = profile->events.at->columns[COLUMN_SELF];
    Cost *inlined = NEW(profile->arena, Cost, profile->functions.count);
    for (SiteId s = 0; s < profile->sites.count; s++) {
        const SiteKey key = profile->sites.at[s].key;
        if (key.callee == NONE && key.frame != FRAME_ROOT)
            cost_raise_bound(&inlined[key.function], profile->events.at->columns[COLUMN_SITE][s]);
    }
    Ranking top = {0};
    for (FunctionId f = 0; f < profile->functions.count; f++)
        if (!is_loader(profile, f))
            ranking_push(profile->arena, &top, (Ranked){self[f], f, f});
    for (uint32_t i = 0; i < TOP && top.count > 0; i++) {
        const FunctionId f = ranking_pop(&top).id;
        if (inlined[f] > self[f] / 2)
            PUSH(arena, recording->mostly_inlined,
                 arena_copy(arena, profile_string(profile, profile->functions.at[f].key.name)));
    }
}

void frames_store(Arena *arena, const Draft *draft, const Lookup *lookup, Profile *profile,
                  Recording *recording) {
    FrameSearch search = {lookup, profile, NULL};
    recording->has_frames = error_guard(arena->errors, find_frames, &search);
    if (!recording->has_frames) {
        recording->frames_fault = arena_copy(arena, arena->errors->message);
        return;
    }
    draft_write(arena, draft, FRAMES_NAME, frames_file_text(profile->arena, profile, search.map));
    note_mostly_inlined(arena, profile, recording);
}
