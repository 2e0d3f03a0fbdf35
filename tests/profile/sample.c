#include "profile/sample.h"
#include "support.h"

/* Returns the p-value of two samples without ties, in which `u` pairs are out of order. */
static double p_at(uint32_t old_count, uint32_t new_count, uint32_t u) {
    Cost *old = NEW(arena, Cost, old_count);
    Cost *new = NEW(arena, Cost, new_count);
    for (uint32_t i = 0; i < new_count; i++)
        new[i] = 1000 * (Cost)(i + 1);
    for (uint32_t i = 0; i < old_count; i++) {
        const uint32_t above = u < new_count ? u : new_count;
        old[i] = 1000 * (Cost)above + 1 + i;
        u -= above;
    }
    return rank_test_p(rank_test_new(arena, old_count, new_count), sample_new(old, old_count),
                       sample_new(new, new_count));
}

/* These are one-sided, from Table I of Mann and Whitney, Annals of Math. Statistics 18 (1947). */
TEST(p_values_are_those_of_the_published_table) {
    static const double FOUR[] = {.014, .029, .057, .100, .171, .243, .343, .443};
    static const double FIVE[] = {.004, .008, .016, .028, .048, .075, .111,
                                  .155, .210, .274, .345, .421, .500};
    static const double EIGHT[] = {.000, .000, .000, .001, .001, .001, .002, .003, .005, .007, .010,
                                   .014, .019, .025, .032, .041, .052, .065, .080, .097, .117};
    for (uint32_t u = 0; u < COUNT_OF(FOUR); u++)
        ck_assert_double_eq_tol(p_at(4, 4, u) / 2, FOUR[u], 0.00051);
    for (uint32_t u = 0; u < COUNT_OF(FIVE); u++)
        ck_assert_double_eq_tol(p_at(5, 5, u) / 2, FIVE[u], 0.00051);
    for (uint32_t u = 0; u < COUNT_OF(EIGHT); u++) {
        ck_assert_double_eq_tol(p_at(8, 8, u) / 2, EIGHT[u], 0.00051);
        ck_assert_double_eq(p_at(8, 8, 64 - u), p_at(8, 8, u));
    }
}

/* Each row has two sizes, and the textbook's highest U that is significant at a two-sided 5%. */
TEST(critical_values_are_those_of_the_published_table) {
    static const uint32_t ROWS[][3] = {{4, 4, 0},    {4, 5, 1},    {4, 8, 4},    {5, 5, 2},
                                       {5, 10, 8},   {6, 6, 5},    {7, 7, 8},    {8, 8, 13},
                                       {10, 8, 17},  {10, 10, 23}, {20, 10, 55}, {12, 12, 37},
                                       {15, 15, 64}, {20, 20, 127}};
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        ck_assert_double_lt(p_at(ROWS[i][0], ROWS[i][1], ROWS[i][2]), SIGNIFICANCE);
        ck_assert_double_gt(p_at(ROWS[i][0], ROWS[i][1], ROWS[i][2] + 1), SIGNIFICANCE);
    }
    ck_assert_double_gt(p_at(3, 3, 0), SIGNIFICANCE);
}

/* With 100 a side, U is about normal, with a mean of 5,000 and a deviation of 409.3. */
TEST(the_largest_samples_keep_their_precision) {
    ck_assert_double_eq_tol(p_at(MOST_REPEATS, MOST_REPEATS, 4197), 0.05, 0.0005);
    ck_assert_double_eq_tol(p_at(MOST_REPEATS, MOST_REPEATS, 5000), 1, 1e-9);
    ck_assert_double_gt(p_at(MOST_REPEATS, MOST_REPEATS, 0), 0);
}

TEST(a_tie_counts_half) {
    const RankTest test = rank_test_new(arena, 4, 4);
    const Sample zeros = {(const Cost[]){0, 0, 0, 0}, 4};
    ck_assert_double_eq(rank_test_p(test, zeros, zeros), 1);
    ck_assert_double_eq(rank_test_p(test, zeros, (Sample){(const Cost[]){1, 1, 1, 1}, 4}),
                        p_at(4, 4, 0));
    ck_assert_double_eq(rank_test_p(test, zeros, (Sample){(const Cost[]){0, 1, 1, 1}, 4}),
                        p_at(4, 4, 2));
}

TEST(a_median_and_a_range_cannot_overflow) {
    ck_assert_int_eq(sample_median(sample_new((Cost[]){9, 1, 5}, 3)), 5);
    ck_assert_int_eq(sample_median(sample_new((Cost[]){9, 1, 5, 2}, 4)), 3);
    const Sample wide = sample_new((Cost[]){INT64_MAX, INT64_MIN}, 2);
    ck_assert_int_eq(sample_median(wide), -1);
    ck_assert_int_eq(sample_range(wide), INT64_MAX);
}

SUITE(sample, p_values_are_those_of_the_published_table,
      critical_values_are_those_of_the_published_table, the_largest_samples_keep_their_precision,
      a_tie_counts_half, a_median_and_a_range_cannot_overflow)
