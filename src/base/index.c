#include "base/containers.h"

#include <string.h>

static Index with_slots(Arena *arena, size_t count) {
    return (Index){.slots = NEW(arena, Slot, count), .mask = (uint32_t)(count - 1)};
}

Index index_new(Arena *arena) {
    return with_slots(arena, 64);
}

static void place(Index *index, Slot slot) {
    uint32_t position = slot.hash & index->mask;
    while (index->slots[position].id_plus_one != 0)
        position = (position + 1) & index->mask;
    index->slots[position] = slot;
    index->count++;
}

void index_add(Arena *arena, Index *index, uint32_t hash, uint32_t id) {
    const size_t size = (size_t)index->mask + 1;
    if (index->count >= size / 4 * 3) {
        Index larger = with_slots(arena, size * 2);
        for (size_t i = 0; i < size; i++)
            if (index->slots[i].id_plus_one != 0)
                place(&larger, index->slots[i]);
        arena_release(index->slots);
        *index = larger;
    }
    place(index, (Slot){hash, id + 1});
}

uint64_t hash_digest(const char *bytes, size_t length) {
    uint64_t hash = length;
    uint64_t word;
    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_mix(hash ^ word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (unsigned char)bytes[length - 1];
    return hash_mix(hash ^ word);
}
