/*
 * The shelf has the profiles that the screens ask about.
 *
 * One reading serves the functions, their stacks and their lines, in every event. To keep addresses
 * too can take twice as long, and inlined frames ten times as long, so the files are read again if
 * machine code or inlined functions are ever asked for. Of a suite or a history, one pair of runs
 * is kept at a time.
 */
#ifndef BROWSE_SHELF_H
#define BROWSE_SHELF_H

#include "browse/browse.h"
#include "browse/painter.h"

/* The runs of a suite or a history that are open. A run is NONE if its side is left out. */
typedef struct RunPair {
    uint32_t benchmark; /* This is NONE if none is open. */
    uint32_t runs[SIDES];
} RunPair;

#define NO_RUN_PAIR ((RunPair){NONE, {NONE, NONE}})

typedef struct Shelf {
    const Browsing *browsing;
    Painter *painter;
    Arena *arena;      /* This arena holds the readings of the benchmark. */
    Arena *unfinished; /* The memory of a reading that failed, or null. */
    RunPair pair;
    Files files[SIDES];    /* A side that is not there has none. */
    ARRAY(Cache *) caches; /* Each is one reading of the files. */
} Shelf;

Shelf shelf_new(Arena *arena, const Browsing *browsing, Painter *painter);

/* Makes a pair the one that is kept. This ends all answers about another one. */
void shelf_choose(Shelf *shelf, RunPair pair);

/* Returns a cache that can answer the request. */
Cache *shelf_cache(Shelf *shelf, const Request *request);

#endif
