/* Adding one profile to another. */
#ifndef PROFILE_MERGE_H
#define PROFILE_MERGE_H

#include "profile/profile.h"

/* Where the rows of a source went. */
typedef struct Merged {
    const FunctionId *functions;
    const CallId *calls;
} Merged;

/*
 * Adds the functions, calls, sites and costs of `source` to `target`, with events matched by name.
 * Function f goes under keys[f]; site s goes under the file site_files[s], unless that array is
 * null. Outermost costs are added, which is right for separate runs only: a caller that gives two
 * recorded functions one key must mark the result's as unknown.
 */
Merged profile_merge(Arena *scratch, Profile *target, const Profile *source,
                     const FunctionKey *keys, const StringId *site_files);

/*
 * The same with its contexts, and uses up `source`, which lies in a child of the target's arena and
 * shares its origin. Here `keys` too may be null, to leave each function as it is.
 */
void profile_absorb(Profile *target, Profile *source, const FunctionKey *keys);

#endif
