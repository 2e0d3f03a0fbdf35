/* The values that one figure has in the repeats of a run, and whether two sets of them differ. */
#ifndef PROFILE_SAMPLE_H
#define PROFILE_SAMPLE_H

#include "base/containers.h"
#include "profile/cost.h"

/* With fewer runs a side than the first of these, no outcome of the test is rare enough. */
enum { LEAST_TESTED_REPEATS = 4, MOST_REPEATS = 100 };

/* A change is significant if equal sides would give one like it less often than this. */
#define SIGNIFICANCE 0.05

/* A Sample has one or more values, in rising order. */
typedef struct Sample {
    const Cost *at;
    uint32_t count;
} Sample;

/* Sorts the values in place. */
Sample sample_new(Cost *values, uint32_t count);

static inline Cost sample_least(Sample sample) {
    return sample.at[0];
}

static inline Cost sample_most(Sample sample) {
    return sample.at[sample.count - 1];
}

/* Returns the middle value, or the mean of the two in the middle, rounded down. */
Cost sample_median(Sample sample);

/* Returns the distance from the least value to the most, or the highest cost if that is less. */
Cost sample_range(Sample sample);

/* A RankTest is the Mann-Whitney test, for samples of two given sizes. */
typedef struct RankTest {
    const double *at_most; /* By U, up to its mean: the chance that equal sides give at most U. */
} RankTest;

/* Neither size may be over MOST_REPEATS. */
RankTest rank_test_new(Arena *arena, uint32_t old_count, uint32_t new_count);

/* Returns the two-sided p-value. A tie counts half for each side, and U is rounded up. */
double rank_test_p(RankTest test, Sample a, Sample b);

#endif
