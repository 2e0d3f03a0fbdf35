/* A request goes in, and a finished answer comes out. */
#ifndef QUERY_QUERY_H
#define QUERY_QUERY_H

#include "query/cache.h"

/* The answer lies in `arena`, and points into the cache and its profiles. */
Answer query_answer(Arena *arena, Cache *cache, const Request *request);

/* What a pattern has found so far. The values go from worst to best. */
typedef enum Finding { FOUND_NOTHING, FOUND_ONLY_INLINED, FOUND } Finding;

/*
 * A pattern has to find something in some study: a filter's always, and one for rows if it is no
 * regular expression. This notes in `findings`, for each pattern in turn, what it has found here.
 */
void patterns_note_found(const Cache *cache, const Study *study, const Request *request,
                         Finding *findings);

/*
 * Fails with a usage error, whose message ends in `where`, if a pattern that has to find something
 * has found nothing. The message points to --inlines if that would help.
 */
void patterns_require_found(Arena *arena, const Request *request, const Finding *findings,
                            const char *where);

size_t patterns_count(const Request *request);

/* Returns patterns that find just this function on all sides. The last side's comes first. */
Texts patterns_for(Arena *arena, const Study *study, Identity function);

/* Returns whether some event of a study is timed, and no side has repeats. */
bool study_has_lone_times(const Study *study);

/* Sentences that the driver has in common with answers */

/* Returns a set of options as they are typed, such as "--focus=parse --skip=^std::". */
const char *phrase_options(Arena *arena, const StringSet *options, const Profile *profile);

/* Returns a phrase such as "only part 6 of a run", or "a whole run" if there are no dumps. */
const char *phrase_dumps(Arena *arena, Dumps partial);

/* Returns how a recorded run went wrong, as in "the new program exited with status 1". */
Texts phrase_run_faults(Arena *arena, const Origin *origin, const char *side);

/* Returns a phrase such as "Miss (D1mr + D1mw)" for a derived event, and otherwise null. */
const char *phrase_formula(Arena *arena, const Analysis *analysis, uint32_t event);

/* Returns a sentence that says how to record exact stacks for this profile. */
const char *phrase_stack_advice(const Profile *profile);

/* Returns a sentence that says how to record so that a forked child repeats no costs. */
const char *phrase_fork_advice(const Origin *origin);

/* Returns the strings of a set, in byte order. */
Texts texts_of_set(Arena *arena, const StringSet *set, const Profile *profile);

#endif
