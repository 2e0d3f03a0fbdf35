/* A filter makes a new network. It never changes the old one, and shares no array with it. */
#ifndef STACKS_FILTERED_H
#define STACKS_FILTERED_H

#include "stacks/network.h"

typedef struct FilteredNetwork {
    Network network;
    bool *is_intact; /* by function: whether it is still on all the stacks that it was on */
    Accuracy *total_accuracy; /* by load */
    bool has_all_cost;        /* whether no stack was dropped */
} FilteredNetwork;

/* Keep says which stacks network_focus() keeps, and how much of each. */
typedef enum Keep {
    /* KEEP_ALL keeps the whole of each stack that has a match, and no other stack, for --focus. */
    KEEP_ALL,
    /* KEEP_ABOVE cuts each stack at its topmost match, which gets the cost below, for --callers. */
    KEEP_ABOVE,
    /* KEEP_NONE keeps only the stacks that have no match, for --ignore. */
    KEEP_NONE,
} Keep;

/* Keeps or drops the stacks with one of `matches`, by function. `network` is from `analysis`. */
FilteredNetwork network_focus(Arena *arena, const Analysis *analysis, const Network *network,
                              const bool *matches, Keep keep);

/* Takes the matches off all stacks, and gives their self costs and calls to their callers. */
FilteredNetwork network_skip(Arena *arena, const Analysis *analysis, const Network *network,
                             const bool *matches);

#endif
