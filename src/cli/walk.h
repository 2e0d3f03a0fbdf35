/* Listing folders. */
#ifndef CLI_WALK_H
#define CLI_WALK_H

#include "base/array.h"

typedef ARRAY(char *) Names;

/* What is in the folder itself, in no order. */
Names walk_names(Arena *arena, const char *folder);

typedef struct Walk {
    Names files;          /* in byte order; each begins with the folder */
    size_t prefix_length; /* of that, and the slash */
} Walk;

/* All the regular files under it, through symbolic links too. */
Walk walk_files(Arena *arena, const char *folder);

#endif
