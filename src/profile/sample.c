#include "profile/sample.h"

static int compare_costs(const void *left, const void *right) {
    return COMPARE(*(const Cost *)left, *(const Cost *)right);
}

Sample sample_new(Cost *values, uint32_t count) {
    array_sort(values, count, sizeof *values, compare_costs);
    return (Sample){values, count};
}

static uint64_t distance(Cost low, Cost high) {
    return (uint64_t)high - (uint64_t)low;
}

Cost sample_median(Sample sample) {
    const Cost low = sample.at[(sample.count - 1) / 2];
    return low + (Cost)(distance(low, sample.at[sample.count / 2]) / 2);
}

Cost sample_range(Sample sample) {
    const uint64_t range = distance(sample_least(sample), sample_most(sample));
    return range > INT64_MAX ? INT64_MAX : (Cost)range;
}

/*
 * U counts the pairs of an old and a new value that are out of order. For sizes m and n, the number
 * of ways to get each U is a coefficient of the product of (1 - q^(m+i)) / (1 - q^i), for i from 1
 * to n. Each factor is scaled by i / (m+i) here, which turns the ways into chances.
 */
RankTest rank_test_new(Arena *arena, uint32_t old_count, uint32_t new_count) {
    const uint32_t last = (old_count * new_count + 1) / 2;
    double *chance = NEW(arena, double, last + 1);
    chance[0] = 1;
    for (uint32_t i = 1; i <= new_count; i++) {
        for (uint32_t u = i; u <= last; u++)
            chance[u] += chance[u - i];
        for (uint32_t u = last; u >= old_count + i; u--)
            chance[u] -= chance[u - old_count - i];
        for (uint32_t u = 0; u <= last; u++)
            chance[u] *= (double)i / (old_count + i);
    }
    for (uint32_t u = 1; u <= last; u++)
        chance[u] += chance[u - 1];
    return (RankTest){chance};
}

double rank_test_p(RankTest test, Sample a, Sample b) {
    uint32_t twice_u = 0;
    for (uint32_t i = 0, below = 0, up_to = 0; i < a.count; i++) {
        while (below < b.count && b.at[below] < a.at[i])
            below++;
        while (up_to < b.count && b.at[up_to] <= a.at[i])
            up_to++;
        twice_u += below + up_to;
    }
    const uint32_t mirrored = 2 * a.count * b.count - twice_u;
    const double p = 2 * test.at_most[((twice_u < mirrored ? twice_u : mirrored) + 1) / 2];
    return p < 1 ? p : 1;
}
