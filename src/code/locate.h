/* Finding the files that a profile names, which may have moved since. */
#ifndef CODE_LOCATE_H
#define CODE_LOCATE_H

#include "base/array.h"
#include "base/moment.h"

typedef struct Lookup {
    ARRAY(const char *) directories;
    struct timespec profile_time; /* when the newest input was written; zero if unknown */
} Lookup;

typedef struct Located {
    const char *path; /* null if it was not found */
    bool by_ending;   /* only an end of the recorded path matched, so it may be a namesake */
    bool is_newer;    /* than the profile */
    uint64_t size;
} Located;

/* False for a name that stands for no file. */
bool locate_can_exist(const char *recorded);

/*
 * Looks at the recorded path, and then for ever shorter ends of it under each directory. A profile
 * can name anything, so only a regular file that can be read counts: no device, and no FIFO.
 */
Located locate(Arena *arena, const Lookup *lookup, const char *recorded);

#endif
