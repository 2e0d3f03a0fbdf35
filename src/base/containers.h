/* Arrays, lists, rankings, hash indexes, tries and graph components. All allocate from an arena. */
#ifndef BASE_CONTAINERS_H
#define BASE_CONTAINERS_H

#include "base/arena.h"

#include <string.h>

/* NONE is the id or the array position that stands for no item. */
#define NONE UINT32_MAX

/* Returns an array of indexes that are all NONE. */
static inline uint32_t *nones_new(Arena *arena, uint32_t count) {
    return memset(NEW(arena, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

/* ARRAY(Type) is a growable array, which is empty when zeroed. Items are counted in 32 bits. */
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *at;                                                                                  \
        uint32_t count, capacity;                                                                  \
    }

typedef ARRAY(const char *) Texts;

bool texts_are_equal(Texts a, Texts b);

/* Sorts the texts in place, in byte order. */
void texts_sort(Texts texts);

/* Appends a value. The items may move, and `array` is evaluated more than once. */
#define PUSH(arena, array, ...)                                                                    \
    do {                                                                                           \
        if (RARELY((array).count == (array).capacity))                                             \
            (array).at = array_grow(arena, (array).at, &(array).capacity, sizeof *(array).at);     \
        (array).at[(array).count] = __VA_ARGS__;                                                   \
        (array).count++;                                                                           \
    } while (0)

/* Gives an empty array room for `room` items, so that it need not grow step by step. */
#define RESERVE(arena, array, room)                                                                \
    ((array).capacity = (room),                                                                    \
     (array).at = arena_resize(arena, NULL, (array).capacity, sizeof *(array).at))

/* Gives back the spare room of an array that is finished, and is one of very many. */
#define TRIM(arena, array)                                                                         \
    ((array).capacity = (array).count,                                                             \
     (array).at = arena_resize(arena, (array).at, (array).count, sizeof *(array).at))

/* Runs the statement that follows with `item` pointing to each element of an array of Type. */
#define FOR_EACH(Type, item, array)                                                                \
    for (Type const *(item) = (array).at; (item) && (item) < (array).at + (array).count; (item)++)

/* Doubles an array's capacity for PUSH(), and returns where the items are now. */
NEVER_NULL void *array_grow(Arena *arena, void *items, uint32_t *capacity, size_t size);

/* Sorts as qsort() does, but `items` may be null if `count` is 0. */
void array_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* Gives -1, 0 or 1, as `a` is less than, equal to or more than `b`. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Ids is a borrowed run of ids. */
typedef struct Ids {
    const uint32_t *at;
    uint32_t count;
} Ids;

/* Lists holds numbered lists of ids in one array, such as the adjacency lists of a graph. */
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

/*
 * Runs the next statement with `id` set to each of `ids`. `ids` is evaluated anew in each round, so
 * an array that grows meanwhile serves as a queue.
 */
#define FOR_EACH_ID(id, ids)                                                                       \
    for (uint32_t id##_i = 0, id; id##_i < (ids).count && ((id) = (ids).at[id##_i], true); id##_i++)

/* Ranked items are ordered by falling weight, and items of equal weight by rising rank. */
typedef struct Ranked {
    int64_t weight;
    uint32_t rank;
    uint32_t id;
} Ranked;

typedef ARRAY(Ranked) Ranking;

void ranking_sort(Ranking ranking);

/* Sorts the ranking, and returns its ids. */
Ids ranking_ids(Arena *arena, Ranking ranking);

/*
 * These two functions keep a ranking as a heap, from which ranking_pop() takes the items in sorted
 * order. Nothing else may change such a ranking.
 */
void ranking_push(Arena *arena, Ranking *heap, Ranked item);
Ranked ranking_pop(Ranking *heap);

typedef struct Slot {
    uint32_t hash;
    uint32_t id_plus_one; /* 0 in a free slot */
} Slot;

/*
 * An Index is a hash table over an array that its owner keeps. It holds only hashes and array
 * positions, so the owner compares the keys:
 *
 *     for (Probe probe = index_probe(&index, hash); probe_next(&probe);)
 *         if (items[probe.id].key == key)
 *             return probe.id;
 *
 * An index cannot be walked, so its order can never reach a report.
 */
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
void index_clear(Arena *arena, Index *index); /* also gives back its memory */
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

/* Scrambles a word, one to one, so that each of its bits affects the upper half of the result. */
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

/* Returns a hash that is wide enough to be compared in place of the bytes. */
uint64_t hash_digest(const char *bytes, size_t length);

static inline uint32_t hash_bytes(const char *bytes, size_t length) {
    return (uint32_t)(hash_digest(bytes, length) >> 32);
}

typedef struct TrieNode {
    uint32_t parent, key;
} TrieNode;

/*
 * A Trie is a set of sequences of keys. Its nodes are numbered in the order that they were added,
 * and the node of a sequence's first key has NONE for its parent.
 */
typedef struct Trie {
    ARRAY(TrieNode) nodes;
    Index index;
} Trie;

/* Returns the number of the node with this parent and key, or NONE if there is none. */
uint32_t trie_find(const Trie *trie, TrieNode node);

/* Returns the number of the node with this parent and key, after adding the node if it is new. */
uint32_t trie_add(Arena *arena, Trie *trie, TrieNode node);

/* Components describes the strongly connected components of a directed graph. */
typedef struct Components {
    /* of[v] is the component of vertex v. No edge leads to a component with a higher number. */
    uint32_t *of;
    uint32_t count;
    Ids order; /* all vertices, ordered so that only an edge that closes a loop leads back */
} Components;

/*
 * Finds the strongly connected components by Tarjan's algorithm, without recursion. Edge i leads
 * from from[i] to to[i], and is left out if from[i] is NONE.
 */
Components tarjan(Arena *arena, uint32_t vertex_count, const uint32_t *from, const uint32_t *to,
                  uint32_t edge_count);

#endif
