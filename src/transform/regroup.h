/* Merging functions, by new names or into groups. What comes out is a profile again. */
#ifndef TRANSFORM_REGROUP_H
#define TRANSFORM_REGROUP_H

#include "base/pattern.h"
#include "profile/profile.h"

typedef enum Grouping {
    GROUP_BY_FUNCTION,
    GROUP_BY_CLASS,
    GROUP_BY_NAMESPACE,
    GROUP_BY_FILE,
    GROUP_BY_OBJECT,
    GROUP_BY_SOURCE,
    GROUP_BY_LINE,
} Grouping;

/* Which is for spots_analyse() to do. */
static inline bool grouping_splits_functions(Grouping grouping) {
    return grouping >= GROUP_BY_SOURCE;
}

static inline bool grouping_merges_functions(Grouping grouping) {
    return grouping != GROUP_BY_FUNCTION && !grouping_splits_functions(grouping);
}

/* In that order, and then null. */
extern const char *const GROUPING_NAMES[];

typedef struct Renaming {
    Substitutions names, files; /* applied in order */
} Renaming;

/*
 * Both return `profile` itself if there is nothing to do. Only `events` can be analysed afterwards,
 * and the profile's first has to be among them.
 */
const Profile *regroup_rename(const Profile *profile, const Renaming *renaming, Ids events);

/* What does not name a group is an empty string in its key; but a file keeps its object. */
const Profile *regroup(const Profile *profile, Grouping grouping, Ids events);

#endif
