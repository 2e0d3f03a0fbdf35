/* The one order of things that have a weight. */
#ifndef BASE_RANKING_H
#define BASE_RANKING_H

#include "base/array.h"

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

#endif
