/* Growable arrays of any type. A zeroed one is empty. Items are counted in 32 bits. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "base/arena.h"

/* The index of no item. */
#define NONE UINT32_MAX

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *at;                                                                                  \
        uint32_t count, capacity;                                                                  \
    }

/* Appends a value. The array may move, and its expression is evaluated more than once. */
#define PUSH(arena, array, ...)                                                                    \
    do {                                                                                           \
        if (RARELY((array).count == (array).capacity))                                             \
            (array).at = array_grow(arena, (array).at, &(array).capacity, sizeof *(array).at);     \
        (array).at[(array).count] = __VA_ARGS__;                                                   \
        (array).count++;                                                                           \
    } while (0)

/* Gives an empty array room for `room` items, where about that many are known to come. */
#define RESERVE(arena, array, room)                                                                \
    ((array).capacity = (room),                                                                    \
     (array).at = arena_resize(arena, NULL, (array).capacity, sizeof *(array).at))

NEVER_NULL void *array_grow(Arena *arena, void *items, uint32_t *capacity, size_t size);

/* qsort(), for arrays that may be empty and so null. */
void array_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* Negative, zero or positive, as a is less than, equal to or more than b. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
