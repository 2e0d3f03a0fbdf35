/* Arrays, lists, rankings, hash indexes and tries, which all allocate from an arena. */
#ifndef BASE_CONTAINERS_H
#define BASE_CONTAINERS_H

#include "base/arena.h"

/* Growable arrays of any type. A zeroed one is empty. Items are counted in 32 bits. */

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

/* Ids sorted into numbered lists, all in one array: the adjacency lists of a graph, say. */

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

/* The one order of things that have a weight. */

/* Something to put in order: the highest weight first, then the lowest rank. */
typedef struct Ranked {
    int64_t weight;
    uint32_t rank;
    uint32_t id;
} Ranked;

typedef ARRAY(Ranked) Ranking;

void ranking_sort(Ranking ranking);

/* A ranking that only these two change is a heap, and gives up its items in that order. */
void ranking_push(Arena *arena, Ranking *heap, Ranked item);
Ranked ranking_pop(Ranking *heap);

/*
 * A hash index over an array that someone else keeps. It holds hashes and array positions; the
 * owner compares the keys:
 *
 *     for (Probe probe = index_probe(&index, hash); probe_next(&probe);)
 *         if (items[probe.id].key == key)
 *             return probe.id;
 *
 * It cannot be walked, so its order can never reach a report.
 */

typedef struct Slot {
    uint32_t hash;
    uint32_t id_plus_one; /* 0 in a free slot */
} Slot;

typedef struct Index {
    Slot *slots; /* open addressing with linear probing; never over three quarters full */
    uint32_t mask, count;
} Index;

typedef struct Probe {
    const Index *index;
    uint32_t hash, position;
    uint32_t id; /* the candidate that probe_next() found */
} Probe;

Index index_new(Arena *arena);
void index_add(Arena *arena, Index *index, uint32_t hash, uint32_t id);

static inline Probe index_probe(const Index *index, uint32_t hash) {
    return (Probe){.index = index, .hash = hash, .position = hash};
}

static inline bool probe_next(Probe *probe) {
    for (;;) {
        const Slot slot = probe->index->slots[probe->position++ & probe->index->mask];
        if (slot.id_plus_one == 0)
            return false;
        if (slot.hash == probe->hash) {
            probe->id = slot.id_plus_one - 1;
            return true;
        }
    }
}

/* A bijection in which each bit of the input reaches the whole upper half of the result. */
static inline uint64_t hash_mix(uint64_t word) {
    word *= UINT64_C(0x9e3779b97f4a7c15);
    return (word ^ word >> 32) * UINT64_C(0xd6e8feb86659fd93);
}

static inline uint32_t hash_word(uint64_t word) {
    return (uint32_t)(hash_mix(word) >> 32);
}

static inline uint32_t hash_pair(uint32_t a, uint32_t b) {
    return (uint32_t)((a * UINT64_C(0xd6e8feb86659fd93) + b * UINT64_C(0x9e3779b97f4a7c15)) >> 32);
}

static inline uint32_t hash_triple(uint32_t a, uint32_t b, uint32_t c) {
    return hash_word(((uint64_t)a << 32 | b) + c * UINT64_C(0xd6e8feb86659fd93));
}

/* Wide enough to stand for the bytes. */
uint64_t hash_digest(const char *bytes, size_t length);

static inline uint32_t hash_bytes(const char *bytes, size_t length) {
    return (uint32_t)(hash_digest(bytes, length) >> 32);
}

/* A set of sequences of keys. Nodes are numbered as they are added, and NONE is above the first. */

typedef struct TrieNode {
    uint32_t parent, key;
} TrieNode;

typedef struct Trie {
    ARRAY(TrieNode) nodes;
    Index index;
} Trie;

/* NONE if there is no such node. */
uint32_t trie_find(const Trie *trie, TrieNode node);

/* Finds it, or adds it. */
uint32_t trie_add(Arena *arena, Trie *trie, TrieNode node);

/* Strongly connected components, by Tarjan's algorithm with its recursion on the heap. */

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
