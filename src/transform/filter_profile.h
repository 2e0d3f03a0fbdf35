/* From the result of a filter back to a profile. */
#ifndef TRANSFORM_FILTER_PROFILE_H
#define TRANSFORM_FILTER_PROFILE_H

#include "stacks/filtered.h"

/*
 * `old` is the network that was filtered. The result has the events of `analysis`'s profile under
 * the same ids, with costs in the analysed ones only. It has no sites yet. Functions and calls that
 * are estimated at nothing are dropped only by the last filter, as another needs to know of them.
 */
Profile *rebuild_profile(Arena *arena, const Analysis *analysis, const Network *old,
                         const FilteredNetwork *filtered, bool is_last);

#endif
