/* Costs are signed 64-bit integers. Arithmetic on them is exact, or else it is an error. */
#ifndef PROFILE_COST_H
#define PROFILE_COST_H

#include "base/error.h"

typedef int64_t Cost;

/* A percentage in fixed point, so that a limit such as 0.1% is met or missed exactly. */
typedef int64_t Percent;
#define ONE_PERCENT INT64_C(1000000000)

_Noreturn void cost_overflow(Errors *errors);

static inline Cost cost_sum(Errors *errors, Cost a, Cost b) {
    Cost sum;
#ifdef HAVE_BUILTINS
    const bool overflow = __builtin_add_overflow(a, b, &sum);
#else
    sum = (Cost)((uint64_t)a + (uint64_t)b);
    const bool overflow = ((a ^ sum) & (b ^ sum)) < 0;
#endif
    if (RARELY(overflow))
        cost_overflow(errors);
    return sum;
}

static inline void cost_add(Errors *errors, Cost *sum, Cost more) {
    *sum = cost_sum(errors, *sum, more);
}

static inline Cost cost_min(Cost a, Cost b) {
    return a < b ? a : b;
}

static inline Cost cost_max(Cost a, Cost b) {
    return a > b ? a : b;
}

/* The absolute value, for ordering: that of the lowest cost is short by one. */
static inline Cost cost_size(Cost cost) {
    return cost >= 0 ? cost : -cost_max(cost, -INT64_MAX);
}

Cost cost_difference(Errors *errors, Cost a, Cost b);
Cost cost_product(Errors *errors, Cost a, Cost b);

/*
 * cost * part / whole, rounded down, with no overflow on the way; the highest cost if the result
 * is past that. No argument is negative, and `whole` is not zero.
 */
Cost cost_share(Cost cost, Cost part, Cost whole);

/* The least cost that is not under `percent` (100% at most) of the size of `total`. */
Cost cost_at_percent(Cost total, Percent percent);

#endif
