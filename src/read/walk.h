/* Listing folders. */
#ifndef READ_WALK_H
#define READ_WALK_H

#include "base/containers.h"

typedef ARRAY(char *) Names;

/* What is in the folder itself, in byte order. */
Names walk_names(Arena *arena, const char *folder);

typedef struct Walk {
    Names files;          /* the regular ones; each path begins with the folder */
    Names others;         /* links to nothing, pipes and devices, named likewise */
    size_t prefix_length; /* of the folder, and the slash */
} Walk;

/* All that lies under the folder, through symbolic links too. */
Walk walk_files(Arena *arena, const char *folder);

#endif
