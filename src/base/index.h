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
#ifndef BASE_INDEX_H
#define BASE_INDEX_H

#include "base/arena.h"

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

#endif
