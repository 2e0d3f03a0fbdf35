#include "base/ranking.h"

static int compare_ranked(const void *left, const void *right) {
    const Ranked *a = left;
    const Ranked *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->rank, b->rank);
}

void ranking_sort(Ranking ranking) {
    array_sort(ranking.at, ranking.count, sizeof *ranking.at, compare_ranked);
}
