/* Strongly connected components, by Tarjan's algorithm with its recursion on the heap. */
#ifndef BASE_TARJAN_H
#define BASE_TARJAN_H

#include "base/lists.h"

typedef struct Components {
    /* By vertex. An edge never leads to a component with a higher number. */
    uint32_t *of;
    uint32_t count;
    Ids order; /* all vertices; an edge leads back in this only if it closes a loop */
} Components;

/* Edge i leads from from[i] to to[i]. One whose from[i] is NONE is left out. */
Components tarjan(Arena *arena, uint32_t vertex_count, const uint32_t *from, const uint32_t *to,
                  uint32_t edge_count);

#endif
