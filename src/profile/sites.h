/*
 * Sites hold costs by source line. These functions list the sites, place them in a listing, and fit
 * them to the costs of their functions and calls after those have changed.
 */
#ifndef PROFILE_SITES_H
#define PROFILE_SITES_H

#include "profile/profile.h"

/* Returns the callee of the call that a site is a part of, or NONE if it is a self cost. */
static inline FunctionId site_target(SiteKey key) {
    return key.inlined != NONE ? key.inlined : key.callee;
}

/* Returns what a site adds to the count of that call. An inlined function's entries have none. */
static inline Cost site_call_count(const Site *site) {
    return site->key.inlined == NONE && site->key.callee != NONE ? site->count : 0;
}

/* Returns whether a site lies in its function's own machine code, and not in an inlined copy. */
static inline bool site_is_at_home(const Profile *profile, SiteKey key) {
    return !profile->has_inlines || key.host == key.function;
}

/* Returns a key of `profile` with each function f replaced by function_of[f]. */
SiteKey site_key_mapped(const Profile *profile, SiteKey key, const FunctionId *function_of);

/* Adds a site's count and marks, but not its costs, to the site that has its key. */
SiteId sites_add(Profile *profile, Site site);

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

/* A Placement shows a site at a position, as a call to `callee` or else as a self cost. */
typedef struct Placement {
    SiteId site;
    FunctionId callee;
    Cost count; /* of calls, or of jumps taken */
    Position position;
} Placement;

typedef ARRAY(Placement) Placements;

/* Lists the sites of each function. */
Lists sites_by_function(Arena *arena, const Profile *profile);

/* Places each site at its file, line and address, as a part of its self cost or of its call. */
Placements sites_place(Arena *arena, const Profile *profile, Ids sites);

/*
 * Places sites as a listing shows them. Inlined code is a self cost of the line that inlined it,
 * and a part under the inlined function's name. The calls that it makes are that line's too.
 */
Placements sites_place_for_listing(Arena *arena, const Profile *profile, Ids sites);

#endif
