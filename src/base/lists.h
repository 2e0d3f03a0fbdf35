/* Ids sorted into numbered lists, all in one array: the adjacency lists of a graph, say. */
#ifndef BASE_LISTS_H
#define BASE_LISTS_H

#include "base/array.h"

typedef struct Ids {
    const uint32_t *at;
    uint32_t count;
} Ids;

typedef struct Lists {
    uint32_t *start; /* list i is items[start[i]] up to items[start[i + 1]] */
    uint32_t *items;
} Lists;

/*
 * Puts each of `ids` in list list_of[id], or in none if that is NONE. The order of `ids` is kept
 * within each list. A null ids.at stands for 0, 1, 2 and so on.
 */
Lists lists_new(Arena *arena, uint32_t list_count, const uint32_t *list_of, Ids ids);

static inline Ids lists_at(Lists lists, uint32_t list) {
    return (Ids){lists.items + lists.start[list], lists.start[list + 1] - lists.start[list]};
}

/* Runs the statement that follows with `id` set to each of `ids`, which is evaluated often. */
#define FOR_EACH_ID(id, ids)                                                                       \
    for (uint32_t id##_i = 0, id; id##_i < (ids).count && ((id) = (ids).at[id##_i], true); id##_i++)

#endif
