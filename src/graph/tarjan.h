/* Strongly connected components, by Tarjan's algorithm with its recursion on the heap. */
#ifndef GRAPH_TARJAN_H
#define GRAPH_TARJAN_H

#include "base/lists.h"
#include "profile/profile.h"

typedef struct Components {
    /* By function. A callee's component never has a higher number than its caller's. */
    uint32_t *of;
    uint32_t count;
} Components;

Components tarjan(Arena *arena, const Profile *profile);

#endif
