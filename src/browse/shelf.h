/*
 * The shelf has the profiles that the screens ask about.
 *
 * One reading serves the functions, their stacks and their lines, in every event. To keep addresses
 * too can take twice as long, and inlined frames ten times as long, so the files are read again if
 * machine code or inlined functions are ever asked for. Of a suite, one benchmark is kept at a
 * time.
 */
#ifndef BROWSE_SHELF_H
#define BROWSE_SHELF_H

#include "browse/browse.h"
#include "browse/painter.h"

/* One reading of the files. It has the sides from `first` up to `end`. */
typedef struct ShelfEntry {
    Cache *cache;
    uint32_t first, end;
} ShelfEntry;

typedef struct Shelf {
    const Browsing *browsing;
    Painter *painter;
    Arena *arena;       /* It holds the readings of the benchmark. */
    Arena *unfinished;  /* The memory of a reading that failed, or null. */
    uint32_t benchmark; /* This is NONE if there is no suite. */
    Files files[SIDES];
    ARRAY(ShelfEntry) entries;
} Shelf;

Shelf shelf_new(Arena *arena, const Browsing *browsing, Painter *painter);

/* Makes a benchmark the one that is kept. This ends all answers about another one. */
void shelf_choose(Shelf *shelf, uint32_t benchmark);

static inline bool shelf_is_compared(const Shelf *shelf) {
    return shelf->files[BEFORE].count > 0 && shelf->files[AFTER].count > 0;
}

/* Returns a cache that can answer the request. Machine code is of one side, which `side` gives. */
Cache *shelf_cache(Shelf *shelf, const Request *request, uint32_t side);

#endif
