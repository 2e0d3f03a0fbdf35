#include "base/containers.h"

#include <stdlib.h>
#include <string.h>

/* This limit leaves room to number the items of a few arrays together without reaching NONE. */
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

Lists lists_new(Arena *arena, uint32_t list_count, const uint32_t *list_of, Ids ids) {
    const Lists lists = {NEW(arena, uint32_t, (size_t)list_count + 1),
                         NEW(arena, uint32_t, ids.count)};

    /* This is a counting sort. Each start begins at its list's end, and moves back as it fills. */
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

static int compare_ranked(const void *left, const void *right) {
    const Ranked *a = left;
    const Ranked *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->rank, b->rank);
}

void ranking_sort(Ranking ranking) {
    array_sort(ranking.at, ranking.count, sizeof *ranking.at, compare_ranked);
}

Ids ranking_ids(Arena *arena, Ranking ranking) {
    ranking_sort(ranking);
    uint32_t *ids = NEW(arena, uint32_t, ranking.count);
    for (uint32_t i = 0; i < ranking.count; i++)
        ids[i] = ranking.at[i].id;
    return (Ids){ids, ranking.count};
}

void ranking_push(Arena *arena, Ranking *heap, Ranked item) {
    PUSH(arena, *heap, item);
    uint32_t at = heap->count - 1;
    for (; at > 0 && compare_ranked(&item, &heap->at[(at - 1) / 2]) < 0; at = (at - 1) / 2)
        heap->at[at] = heap->at[(at - 1) / 2];
    heap->at[at] = item;
}

Ranked ranking_pop(Ranking *heap) {
    Ranked *items = heap->at;
    const Ranked first = items[0];
    const uint32_t count = --heap->count;
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && compare_ranked(&items[child + 1], &items[child]) < 0;
        if (compare_ranked(&items[child], &items[count]) >= 0)
            break;
        items[at] = items[child];
    }
    items[at] = items[count];
    return first;
}

static Index index_with_slots(Arena *arena, size_t count) {
    return (Index){.slots = NEW(arena, Slot, count), .mask = (uint32_t)(count - 1)};
}

Index index_new(Arena *arena) {
    return index_with_slots(arena, 64);
}

void index_clear(Arena *arena, Index *index) {
    const Index empty = index_new(arena);
    arena_release(index->slots);
    *index = empty;
}

static void index_place(Index *index, Slot slot) {
    uint32_t position = slot.hash & index->mask;
    while (index->slots[position].id_plus_one != 0)
        position = (position + 1) & index->mask;
    index->slots[position] = slot;
    index->count++;
}

void index_add(Arena *arena, Index *index, uint32_t hash, uint32_t id) {
    const size_t size = (size_t)index->mask + 1;
    if (index->count >= size / 4 * 3) {
        Index larger = index_with_slots(arena, size * 2);
        for (size_t i = 0; i < size; i++)
            if (index->slots[i].id_plus_one != 0)
                index_place(&larger, index->slots[i]);
        arena_release(index->slots);
        *index = larger;
    }
    index_place(index, (Slot){hash, id + 1});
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

uint32_t trie_find(const Trie *trie, TrieNode node) {
    for (Probe probe = index_probe(&trie->index, hash_pair(node.parent, node.key));
         probe_next(&probe);)
        if (trie->nodes.at[probe.id].parent == node.parent &&
            trie->nodes.at[probe.id].key == node.key)
            return probe.id;
    return NONE;
}

uint32_t trie_add(Arena *arena, Trie *trie, TrieNode node) {
    const uint32_t known = trie_find(trie, node);
    if (known != NONE)
        return known;
    index_add(arena, &trie->index, hash_pair(node.parent, node.key), trie->nodes.count);
    PUSH(arena, trie->nodes, node);
    return trie->nodes.count - 1;
}

bool texts_are_equal(Texts a, Texts b) {
    for (uint32_t i = 0; a.count == b.count && i < a.count; i++)
        if (strcmp(a.at[i], b.at[i]) != 0)
            return false;
    return a.count == b.count;
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void texts_sort(Texts texts) {
    array_sort(texts.at, texts.count, sizeof *texts.at, compare_texts);
}
