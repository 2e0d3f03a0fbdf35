/* What a filter makes of a network. */
#ifndef STACKS_FILTERED_H
#define STACKS_FILTERED_H

#include "stacks/network.h"

typedef struct FilteredNetwork {
    Network network;
    bool *is_intact;          /* by function: it is on all the stacks that it was on */
    Accuracy *total_accuracy; /* by load */
    bool has_all_cost;        /* no stack was dropped */
} FilteredNetwork;

/* Which part of each stack that has a match. */
typedef enum Keep {
    KEEP_ALL,   /* and no other stack: --focus */
    KEEP_ABOVE, /* down to its topmost match, whose self cost the rest becomes: --callers */
    KEEP_NONE,  /* and all other stacks: --ignore */
} Keep;

/* `network` is that of `analysis`, and `matches` is by function. */
FilteredNetwork network_focus(Arena *arena, const Analysis *analysis, const Network *network,
                              const bool *matches, Keep keep);
FilteredNetwork network_skip(Arena *arena, const Analysis *analysis, const Network *network,
                             const bool *matches);

#endif
