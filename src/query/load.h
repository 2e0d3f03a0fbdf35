/* Reads the profile of one side with all that a request needs, its inlined frames included. */
#ifndef QUERY_LOAD_H
#define QUERY_LOAD_H

#include "query/cache.h"
#include "read/inputs.h"

/* How profiles are read, and where their sources and objects are looked for. */
typedef struct Loading {
    InputOptions input;
    Texts source_directories, old_source_directories;
} Loading;

/* Reads one side, and finds any inlined frames that are needed and that its files lack. */
Loaded load_side(Arena *arena, Strings *strings, const Loading *loading, Files files, int side);

/* Reads the sides that have files, into a cache. */
Cache *load_cache(Arena *arena, const Loading *loading, const Files files[SIDES]);

/* Fails if --instructions or --inlines finds no addresses, and warns if some are missing. */
void require_addresses(Arena *arena, const Profile *profile, bool of_instructions);

/* Returns where the sources and the objects of a side are, once it has been read. */
Lookup load_lookup(const Loading *loading, const Loaded *loaded, int side);

#endif
