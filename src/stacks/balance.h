/* Making the costs of a network add up, where those of its profile do not. */
#ifndef STACKS_BALANCE_H
#define STACKS_BALANCE_H

#include "stacks/network.h"

/*
 * Completes a load that has its self costs and its edges. With `self_only` no cost is left stray,
 * and the starts add up to the self costs. What has to change by over 1% is marked as an estimate.
 */
void balance(Arena *arena, const Graph *graph, const Network *network, const Load *load,
             bool self_only);

#endif
