/* Merging functions, by new names or by file or object. What comes out is a profile again. */
#ifndef GRAPH_REGROUP_H
#define GRAPH_REGROUP_H

#include "base/pattern.h"
#include "profile/profile.h"

typedef enum Grouping { GROUP_BY_FUNCTION, GROUP_BY_FILE, GROUP_BY_OBJECT } Grouping;

typedef ARRAY(const Substitution *) Substitutions;

typedef struct Regrouping {
    Substitutions names, files; /* applied in order, and before grouping */
    Grouping grouping;
} Regrouping;

/*
 * Returns `profile` itself if there is nothing to do. In a group's key, the parts that are finer
 * than the group are empty strings.
 */
const Profile *regroup(const Profile *profile, const Regrouping *regrouping);

#endif
