/* --focus, --ignore and --skip, each of which turns a profile into another. */
#ifndef TRANSFORM_FILTER_H
#define TRANSFORM_FILTER_H

#include "names/search.h"

/* In the order that they are applied, so that the first two see the stacks as they were. */
typedef enum FilterKind { FILTER_FOCUS, FILTER_IGNORE, FILTER_SKIP, FILTER_KINDS } FilterKind;

extern const char *const FILTER_OPTIONS[FILTER_KINDS];

typedef struct Filters {
    Searches searches[FILTER_KINDS]; /* any one of a kind will do */
    bool groups_follow; /* so a function estimated at nothing has to stay, and mark its group */
} Filters;

static inline bool filters_any(const Filters *filters) {
    return filters->searches[FILTER_FOCUS].count + filters->searches[FILTER_IGNORE].count +
               filters->searches[FILTER_SKIP].count >
           0;
}

/* Settles how to read each pattern, by the functions of these profiles. */
void filters_settle(const Filters *filters, const Profile *const *profiles, size_t count);

/*
 * A pattern that found no function is an error, whose message ends in `where`. For --ignore it is a
 * remark, since a program need not have what is to be left out: a static one has no loader.
 */
void filters_require_matches(Arena *arena, const Filters *filters, const char *where);

/*
 * The profile has contexts. The result has costs in `events` only, the first of which shares out
 * the counts of calls. The filters are noted in the origin, which the two profiles have in common.
 */
const Profile *filters_apply(const Filters *filters, const Profile *profile, Ids events);

#endif
