/*
 * Every transform makes its result with a builder.
 *
 * A result often cannot tell its own cumulative costs, since merged or filtered calls say less than
 * the recorded ones did. So each event of the result gets Bounds: the source's totals, and for each
 * function the least and the most cumulative cost, which the transform fills in.
 */
#ifndef TRANSFORM_BUILDER_H
#define TRANSFORM_BUILDER_H

#include "stacks/filtered.h"
#include "transform/transform.h"

typedef struct Builder {
    Arena *scratch;
    Analysis source;
    Profile *result; /* It starts empty, with the source's events and a copy of its origin. */
    const FunctionId *function_of; /* By function of the source: its id in the result, or NONE. */
} Builder;

/* Analyses a profile for a transform. Full paths spare the work of shortening labels. */
Analysis builder_analyse(Arena *arena, const Profile *profile, Ids events);

/* Analyses `profile`, and starts a result in `arena`. The caller releases the scratch arena. */
Builder builder_new(Arena *arena, const Profile *profile, Ids events);

/* Starts a result from a profile that has been analysed already. */
Builder builder_from(Arena *arena, const Analysis *source);

/* Adds the bounds of an analysed event. Call this when the result has all of its functions. */
Bounds *builder_add_bounds(const Builder *builder, uint32_t event);

/* Gives a function of the result a cumulative cost that is known to have this accuracy. */
static inline void bounds_fix(Bounds *bounds, FunctionId f, Cost cost, Accuracy accuracy) {
    bounds->least[f] = accuracy == ACCURACY_UPPER_BOUND ? 0 : cost;
    bounds->most[f] = cost;
    bounds->accuracy[f] = estimate_if(accuracy == ACCURACY_ESTIMATE);
}

/* Returns a column of an analysed event, in the source or in the result. */
static inline Cost *builder_column(const Builder *builder, const Profile *profile, uint32_t event,
                                   Column column) {
    return profile->events.at[builder->source.costs[event].event].columns[column];
}

/* Adds `site` to the result, with the costs of the source's site `from`. Returns its row. */
Site *builder_add_site(const Builder *builder, SiteId from, Site site);

/*
 * Analyses the result with each function split by task; the `line` of a piece's key is its task.
 * The analysis has no profile if there is only one task, or if any figure is in doubt.
 */
Analysis builder_split_tasks(const Builder *builder, Ids events);

/*
 * Fills the result from what a filter made of the network `before`. Functions and calls that are
 * estimated at 0 are dropped only if `is_last`, since a later filter needs to know of them.
 */
void builder_add_filtered(Builder *builder, const Network *before, const FilteredNetwork *filtered,
                          bool is_last);

/* Shares the filtered costs out among the source's lines. `skipped` is by function, or null. */
void builder_add_filtered_lines(const Builder *builder, const bool *skipped);

/* Returns the file that defines each function with inlined frames, and an empty one for others. */
const StringId *find_host_files(Arena *arena, const Profile *profile);

/*
 * Returns, by function, whether it shows signs of inlined code whose frames are not known. Code
 * from the function's own file counts only if `within_files` is set.
 */
const bool *find_unframed_inlining(Arena *arena, const Profile *profile, bool within_files);

#endif
