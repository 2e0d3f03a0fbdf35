/* Direct recursion is one frame: which contexts make one vertex, and the order of the vertices. */
#ifndef STACKS_FRAMES_H
#define STACKS_FRAMES_H

#include "stacks/network.h"

/*
 * Sets the vertices of an empty network, and `vertex_of`. Contexts of one function are joined where
 * that loses nothing, since one alone calls the other; and where they call each other in a loop.
 */
void frames_find(Arena *arena, const Graph *graph, Network *network);

#endif
