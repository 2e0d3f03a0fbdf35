#include "support.h"

TEST(shares_are_exact_past_64_bits) {
    ck_assert_int_eq(cost_share(10, 1, 3), 3);
    ck_assert_int_eq(cost_share(INT64_MAX, INT64_MAX - 1, INT64_MAX), INT64_MAX - 1);
    ck_assert_int_eq(cost_share(INT64_C(1) << 62, 3 * (INT64_C(1) << 40), INT64_C(1) << 42),
                     3 * (INT64_C(1) << 60));
    ck_assert_int_eq(cost_share(INT64_MAX, 3, 2), INT64_MAX);

    /* a * (b * c) / (b * d) is a * c / d, which fits. */
    uint64_t seed = 1;
    for (int i = 0; i < 10000; i++) {
        const Cost a = random_below(&seed, 1 << 30), b = 1 + random_below(&seed, 1 << 30);
        const Cost c = random_below(&seed, 1 << 30), d = 1 + random_below(&seed, 1 << 30);
        REQUIRE(cost_share(a, b * c, b * d) == a * c / d, "round %d", i);
    }
}

TEST(a_percentage_rounds_up_to_a_cost) {
    ck_assert_int_eq(cost_at_percent(1000, ONE_PERCENT / 10), 1);
    ck_assert_int_eq(cost_at_percent(1001, ONE_PERCENT / 10), 2);
    ck_assert_int_eq(cost_at_percent(-200, 50 * ONE_PERCENT), 100);
    ck_assert_int_eq(cost_at_percent(INT64_MAX, 100 * ONE_PERCENT), INT64_MAX);
}

typedef struct Operation {
    Cost (*apply)(Errors *, Cost, Cost);
    Cost a, b;
    bool fits;
} Operation;

static void operate(void *argument) {
    const Operation *operation = argument;
    operation->apply(arena->errors, operation->a, operation->b);
}

TEST(arithmetic_fails_just_past_the_limits) {
    const Operation cases[] = {
        {cost_sum, INT64_MAX - 1, 1, true},
        {cost_sum, INT64_MAX, 1, false},
        {cost_sum, INT64_MIN, -1, false},
        {cost_sum, INT64_MIN, INT64_MAX, true},
        {cost_difference, -1, INT64_MIN, true},
        {cost_difference, 0, INT64_MIN, false},
        {cost_product, INT64_MIN, -1, false},
        {cost_product, -1, INT64_MIN, false},
        {cost_product, INT64_MAX / 2 + 1, 2, false},
        {cost_product, INT64_MIN / 2, 2, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_msg((*failure_of(operate, &cases[i]) == '\0') == cases[i].fits, "case %zu", i);
}

SUITE(cost, shares_are_exact_past_64_bits, a_percentage_rounds_up_to_a_cost,
      arithmetic_fails_just_past_the_limits)
