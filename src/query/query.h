/* A request goes in, and a finished answer comes out. */
#ifndef QUERY_QUERY_H
#define QUERY_QUERY_H

#include "query/cache.h"

/* The answer lies in `arena`, and points into the cache and its profiles. */
Answer query_answer(Arena *arena, Cache *cache, const Request *request);

/* The patterns of a request that have found nothing in any study so far. */
typedef struct Unfound {
    Patterns filters;
    Patterns
        invalid; /* Patterns for rows may find nothing, unless they are no regular expressions. */
    uint32_t ignore_start, ignore_end; /* The places of --ignore's patterns among `filters`. */
} Unfound;

Unfound unfound_new(Arena *arena, const Request *request);

/* Strikes out each pattern that finds something in the study. */
void unfound_strike(Arena *arena, Unfound *unfound, const Study *study, const Request *request);

/* Fails with a usage error, whose message ends in `where`, if any pattern is left. */
void unfound_refuse(Arena *arena, const Unfound *unfound, const char *where);

/* Sentences that the driver has in common with answers */

/* Returns the filters as options, such as "--focus=parse --skip=^std::". It may be empty. */
const char *phrase_filters(Arena *arena, const Profile *profile);

/* Returns a phrase such as "only part 6 of a run", or "a whole run" if there are no dumps. */
const char *phrase_dumps(Arena *arena, Dumps partial);

/* Returns a phrase such as "Miss (D1mr + D1mw)" for a derived event, and otherwise null. */
const char *phrase_formula(Arena *arena, const Analysis *analysis, uint32_t event);

/* Returns a sentence that says how to record exact stacks for this profile. */
const char *phrase_stack_advice(const Profile *profile);

/* Returns the strings of a set, in byte order. */
Texts texts_of_set(Arena *arena, const StringSet *set, const Profile *profile);

#endif
