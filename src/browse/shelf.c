#include "browse/shelf.h"

#include <inttypes.h>
#include <unistd.h>

ParseOptions browse_needs(ParseOptions parse, const Request *request) {
    parse.keep_sites = parse.keep_contexts = true;
    parse.depths_only = parse.first_event_only = false;
    parse.keep_addresses = request->instructions;
    parse.keep_fragments = request->inlines;
    return parse;
}

Shelf shelf_new(Arena *arena, const Browsing *browsing, Painter *painter) {
    Shelf shelf = {browsing, painter, arena_child(arena), .pair = NO_RUN_PAIR,
                   .files = {browsing->files[BEFORE], browsing->files[AFTER]}};
    if (browsing->cache)
        PUSH(shelf.arena, shelf.caches, browsing->cache);
    return shelf;
}

void shelf_choose(Shelf *shelf, RunPair pair) {
    if (memcmp(&pair, &shelf->pair, sizeof pair) == 0)
        return;
    const BenchmarkRuns *benchmark = &shelf->browsing->folders->benchmarks.at[pair.benchmark];
    arena_clear(shelf->arena);
    *shelf = (Shelf){shelf->browsing, shelf->painter, shelf->arena, .pair = pair};
    for (int side = BEFORE; side < SIDES; side++)
        if (pair.runs[side] != NONE)
            shelf->files[side] = benchmark->side[pair.runs[side]].files;
}

static void show_progress(void *context, const char *name, uint64_t done, uint64_t size) {
    enum { STEP = 10, MEGABYTE = 1000000 };
    char text[64];
    (void)name;
    if (size > 0 && done <= size)
        snprintf(text, sizeof text, " Reading... %" PRIu64 "%%", done * STEP / size * STEP);
    else
        snprintf(text, sizeof text, " Reading... %" PRIu64 " MB", done / MEGABYTE / STEP * STEP);
    paint_sign(context, text);
}

/* The screens must not show two different runs as one. */
static void require_unchanged(const Shelf *shelf, const Loaded *loaded, uint32_t place) {
    FOR_EACH (Cache *, cache, shelf->caches)
        if (time_compare((*cache)->lookups[place].profile_time, loaded->time) != 0)
            error_fail(shelf->arena->errors, "%s has changed since it was read; start again",
                       input_name(loaded->files.at[0]));
}

static Cache *read_sides(Shelf *shelf, const Request *request) {
    const uint32_t first = shelf->files[BEFORE].count > 0 ? BEFORE : AFTER;
    const uint32_t end = shelf->files[AFTER].count > 0 ? SIDES : AFTER;
    arena_release(shelf->unfinished);
    shelf->unfinished = NULL;
    Arena *arena = shelf->unfinished = arena_child(shelf->arena);
    Loading loading = shelf->browsing->loading;
    loading.input.parse = browse_needs(loading.input.parse, request);
    loading.input.parse.on_progress = show_progress;
    loading.input.parse.context = shelf->painter;
    Strings *strings = strings_new(arena);
    const Profile *profiles[SIDES] = {NULL};
    Lookup lookups[SIDES] = {0};
    for (uint32_t side = first; side < end; side++) {
        FOR_EACH (const char *, file, shelf->files[side])
            if (strcmp(*file, "-") == 0)
                lseek(STDIN_FILENO, 0, SEEK_SET);
        const Loaded loaded = load_side(arena, strings, &loading, shelf->files[side], (int)side);
        require_unchanged(shelf, &loaded, side - first);
        profiles[side] = loaded.profile;
        lookups[side] = load_lookup(&loading, &loaded, (int)side);
    }
    Cache *cache =
        cache_new(arena, profiles + first, lookups + first, end - first, loading.input.parse);
    PUSH(shelf->arena, shelf->caches, cache);
    shelf->unfinished = NULL;
    return cache;
}

Cache *shelf_cache(Shelf *shelf, const Request *request) {
    FOR_EACH (Cache *, cache, shelf->caches)
        if ((*cache)->kept.keep_fragments == request->inlines &&
            (*cache)->kept.keep_addresses >= request->instructions)
            return *cache;
    return read_sides(shelf, request);
}
