/*
 * Sites hold costs by source line. These functions list the sites, place them in a listing, and fit
 * them to the costs of their functions and calls after those have changed.
 */
#ifndef PROFILE_SITES_H
#define PROFILE_SITES_H

#include "profile/profile.h"

/*
 * Lists the sites by what they are a part of. List f has those of function f's self cost, and list
 * functions.count + c has those of call c.
 */
Lists sites_by_row(Arena *arena, Profile *profile);

/* Returns how many instructions ran at each site, or null if the profile does not count them. */
const Cost *sites_instruction_counts(const Profile *profile);

/* Adds a site with no line number for each self cost and each call that has no site. */
void sites_cover_rows(Profile *profile);

/*
 * Shares each function's self cost among its sites, and each call's cost among the sites that make
 * the call, in proportion to what the sites cost so far. Sets shared[s] for each site whose cost is
 * now an estimate, because a changed sum was divided among several.
 */
void sites_fit_costs(Profile *profile, EventId event, bool *shared);

/* Shares each call's count among its sites, as sites_fit_costs() shares its cost. */
void sites_fit_counts(Profile *profile, bool *shared);

/* A Position is the place in a listing where a cost is shown. */
typedef struct Position {
    uint64_t address; /* 0 if unknown, or of no interest */
    StringId file;
    uint32_t number;  /* the line's number; 0 if unknown */
    StringId inlined; /* the inlined function that has this part of the line's cost; or empty */
} Position;

typedef struct Placement {
    SiteId site;
    Position position;
} Placement;

typedef ARRAY(Placement) Placements;

/* Lists the sites of each function. */
Lists sites_by_function(Arena *arena, const Profile *profile);

static inline Placement site_placement(SiteId site, SiteKey key) {
    return (Placement){site, {key.address, key.file, key.line, STRING_EMPTY}};
}

/* Places each site at the file, line and address that the profile records for it. */
Placements sites_place(Arena *arena, const Profile *profile, Ids sites);

#endif
