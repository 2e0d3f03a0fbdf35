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
static void require_unchanged(const Shelf *shelf, const Cache *cache) {
    const Files *files = &shelf->files[shelf->files[BEFORE].count > 0 ? BEFORE : AFTER];
    for (uint32_t i = 0; shelf->caches.count > 0 && i < cache->side_count; i++)
        if (time_compare(shelf->caches.at[0]->lookups[i].profile_time,
                         cache->lookups[i].profile_time) != 0)
            error_fail(shelf->arena->errors, "%s has changed since it was read; start again",
                       input_name(files[i].at[0]));
}

static Cache *read_sides(Shelf *shelf, const Request *request) {
    arena_release(shelf->unfinished);
    shelf->unfinished = NULL;
    shelf->unfinished = arena_child(shelf->arena);
    Loading loading = shelf->browsing->loading;
    loading.input.parse = browse_needs(loading.input.parse, request);
    loading.input.parse.on_progress = show_progress;
    loading.input.parse.context = shelf->painter;
    for (int side = BEFORE; side < SIDES; side++)
        FOR_EACH (const char *, file, shelf->files[side])
            if (strcmp(*file, "-") == 0)
                lseek(STDIN_FILENO, 0, SEEK_SET);
    Cache *cache = load_cache(shelf->unfinished, &loading, shelf->files);
    require_unchanged(shelf, cache);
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
