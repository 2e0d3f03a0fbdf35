/* Where functions are, in the shortest ends of paths that still tell them apart. */
#ifndef GRAPH_PLACE_H
#define GRAPH_PLACE_H

#include "profile/profile.h"

/* Ends of interned strings, and so terminated. */
typedef struct Place {
    Span file, object;
} Place;

/* The last `count` components of a path, or all of it. Backslashes separate too, for Windows. */
Span path_tail(Span path, uint32_t count);

/*
 * For each function, the base names of its file and object, lengthened by directories only where
 * another function would look the same. `names` gives each function's name as it will be shown;
 * if it is null, the names are the profile's.
 */
Place *places_shorten(Arena *arena, const Profile *profile, const StringId *names);

#endif
