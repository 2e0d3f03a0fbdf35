/* Costs by source line, after the costs of their functions and calls have changed. */
#ifndef PROFILE_SITES_H
#define PROFILE_SITES_H

#include "profile/profile.h"

/* The sites of self costs by function, and after those the others by call. */
Lists sites_by_row(Arena *arena, Profile *profile);

/* By site: how many instructions ran there. Null unless the profile counts them. */
const Cost *sites_instruction_counts(const Profile *profile);

/* Adds a site with no line for each self cost and each call that has none. */
void sites_cover_rows(Profile *profile);

/*
 * Shares each function's self cost among its lines, and each call's cost among the lines that make
 * it, by what they cost so far. Sets shared[s] where that changed a site and there was a choice.
 */
void sites_fit_costs(Profile *profile, EventId event, bool *shared);

/* The same for the counts of calls. */
void sites_fit_counts(Profile *profile, bool *shared);

/* Where in a listing a cost stands. */
typedef struct Position {
    uint64_t address; /* 0 if unknown, or of no interest */
    StringId file;
    uint32_t number;  /* 0 if unknown */
    StringId inlined; /* if not empty, the cost is a part of the line's: that of this function */
} Position;

typedef struct Placement {
    SiteId site;
    Position position;
} Placement;

typedef ARRAY(Placement) Placements;

/* SiteIds by function. */
Lists sites_by_function(Arena *arena, const Profile *profile);

static inline Placement site_placement(SiteId site, SiteKey key) {
    return (Placement){site, {key.address, key.file, key.line, STRING_EMPTY}};
}

/* Each site where the profile says that it is. */
Placements sites_place(Arena *arena, const Profile *profile, Ids sites);

#endif
