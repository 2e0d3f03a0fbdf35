/* From the result of a filter back to a profile. */
#ifndef STACKS_REBUILD_H
#define STACKS_REBUILD_H

#include "stacks/sifted.h"

/*
 * `old` is the network that was sifted. The result has the events of `analysis`'s profile under the
 * same ids, with costs in the analysed ones only. It has no sites yet. Functions and calls
 * that are estimated at nothing are dropped only by the last filter, as another needs to know of
 * them.
 */
Profile *rebuild_profile(Arena *arena, const Analysis *analysis, const Network *old,
                         const Sifted *sifted, bool is_last);

#endif
