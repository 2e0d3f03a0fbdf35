/* Adding one profile to another. */
#ifndef PROFILE_MERGE_H
#define PROFILE_MERGE_H

#include "profile/profile.h"

/*
 * Adds the functions, calls, sites and costs of `source` to `target`, with events matched by name.
 * Function f goes under keys[f]; site s goes under the file site_files[s], unless that array is
 * null. Outermost costs are added, which is right for separate runs only: a caller that gives two
 * recorded functions one key must mark the result's as unknown.
 */
void profile_merge(Profile *target, const Profile *source, const FunctionKey *keys,
                   const StringId *site_files);

/*
 * The same, and uses up `source`, which lies in a child of the target's arena and shares its
 * origin. Here `keys` too may be null, to leave each function as it is.
 */
void profile_absorb(Profile *target, Profile *source, const FunctionKey *keys);

#endif
