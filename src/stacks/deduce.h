/* Which figures of a filter's result are exact after all, since cost is conserved. */
#ifndef STACKS_DEDUCE_H
#define STACKS_DEDUCE_H

#include "stacks/network.h"

/*
 * Where all terms of a sum but one are exact, so is that. This takes the mark off each such figure,
 * until there is none left. The starts add up to the total, which may be exact too.
 */
void deduce_exact(Arena *arena, const Network *network, bool is_total_exact);

#endif
