/* A network unfolded into a tree. */
#ifndef STACKS_UNFOLD_H
#define STACKS_UNFOLD_H

#include "stacks/network.h"
#include "stacks/paths.h"

/* Some of a vertex's cost. */
typedef struct Portion {
    VertexId vertex;
    bool is_estimate;
    Cost cost;
} Portion;

/* In the result parents come before their children, and it is for paths_prune() to finish. */
Paths unfold(Arena *arena, const Network *network, const Graph *graph, const Portion *starts,
             uint32_t start_count, const PathOptions *options);

#endif
