/* Finding the files that a profile names, which may have moved since. */
#ifndef CODE_LOCATE_H
#define CODE_LOCATE_H

#include "base/array.h"
#include "base/moment.h"

typedef struct Lookup {
    ARRAY(const char *) directories;
    struct timespec profile_time; /* when the newest input was written; zero if unknown */
    bool is_confined; /* only files under the working directory or one of `directories` count */
} Lookup;

typedef struct Located {
    const char *path;    /* null if it was not found */
    const char *outside; /* in that case, a file that a confined lookup would not take; or null */
    bool by_ending;      /* only an end of the recorded path matched, so it may be a namesake */
    bool is_newer;       /* than the profile */
    uint64_t size;
} Located;

/* False for a name that stands for no file. */
bool locate_can_exist(const char *recorded);

/*
 * Looks at the recorded path, and then for ever shorter ends of it under each directory. A profile
 * can name anything, so only a regular file that can be read counts: no device, and no FIFO. A path
 * that leads out of its directory, by ".." or through a link, is not taken.
 */
Located locate(Arena *arena, const Lookup *lookup, const char *recorded);

#endif
