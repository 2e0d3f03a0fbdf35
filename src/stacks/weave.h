/* From a profile's contexts to their network. */
#ifndef STACKS_WEAVE_H
#define STACKS_WEAVE_H

#include "stacks/network.h"

/* What to do with a profile whose costs do not add up. */
typedef struct Conserving {
    bool self_only; /* scale calls down to the self costs, even if that loses unattributed cost */
    bool drop_negatives; /* count them as 0; otherwise they stay, and nothing is scaled */
} Conserving;

/* The profile was read with its contexts. */
Network weave(Arena *arena, const Analysis *analysis, Conserving conserving);

#endif
