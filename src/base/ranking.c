#include "base/containers.h"

static int compare_ranked(const void *left, const void *right) {
    const Ranked *a = left;
    const Ranked *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->rank, b->rank);
}

void ranking_sort(Ranking ranking) {
    array_sort(ranking.at, ranking.count, sizeof *ranking.at, compare_ranked);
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
