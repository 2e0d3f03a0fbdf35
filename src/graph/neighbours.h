/* Who calls a function or a cycle, and whom it calls. */
#ifndef GRAPH_NEIGHBOURS_H
#define GRAPH_NEIGHBOURS_H

#include "graph/calls.h"

typedef enum Direction { CALLERS, CALLEES, DIRECTIONS } Direction;

/* All the calls between a node and one function outside it. */
typedef struct Neighbour {
    FunctionId function;
    Cost count;
    const CallCost *costs; /* by analysed event */
} Neighbour;

typedef ARRAY(Neighbour) Neighbours;

/* What it takes to answer for any node in time that follows its calls. */
typedef struct Neighbourhood Neighbourhood;

Neighbourhood *neighbourhood_new(Arena *arena, const Analysis *analysis);

/*
 * By falling cost in the first event, and then the recursive ones by falling count. They last
 * until the next call.
 */
Neighbours neighbours_find(Neighbourhood *hood, NodeId node, Direction direction);

#endif
