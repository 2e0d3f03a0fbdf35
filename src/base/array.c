#include "base/containers.h"

#include <stdlib.h>

/* Leaves room to number the items of a few arrays together without reaching NONE. */
enum { MAX_ITEMS = 1 << 30 };

void *array_grow(Arena *arena, void *items, uint32_t *capacity, size_t size) {
    if (*capacity >= MAX_ITEMS)
        error_fail(arena->errors, "over the limit of %d names, functions or calls", MAX_ITEMS);
    const uint32_t larger = *capacity ? *capacity * 2 : 16;
    items = arena_resize(arena, items, larger, size);
    *capacity = larger;
    return items;
}

void array_sort(void *items, size_t count, size_t size,
                int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}
