#include "base/containers.h"

Lists lists_new(Arena *arena, uint32_t list_count, const uint32_t *list_of, Ids ids) {
    const Lists lists = {NEW(arena, uint32_t, (size_t)list_count + 1),
                         NEW(arena, uint32_t, ids.count)};

    /* A counting sort. Each start begins at the end of its list, and moves back as that fills. */
    for (uint32_t i = 0; i < ids.count; i++) {
        const uint32_t list = list_of[ids.at ? ids.at[i] : i];
        if (list != NONE)
            lists.start[list]++;
    }
    for (uint32_t list = 0; list < list_count; list++)
        lists.start[list + 1] += lists.start[list];
    for (uint32_t i = ids.count; i-- > 0;) {
        const uint32_t id = ids.at ? ids.at[i] : i;
        if (list_of[id] != NONE)
            lists.items[--lists.start[list_of[id]]] = id;
    }
    return lists;
}
