/* Costs are signed 64-bit integers. Arithmetic on them is exact, or else it is an error. */
#ifndef PROFILE_COST_H
#define PROFILE_COST_H

#include "base/error.h"

typedef int64_t Cost;

/* A percentage in fixed point, so that a limit such as 0.1% is met or missed exactly. */
typedef int64_t Percent;
#define ONE_PERCENT INT64_C(1000000000)

/* The two sides of a comparison. */
enum { BEFORE, AFTER, SIDES };

/* How far a figure can be trusted, best first. */
typedef enum Accuracy {
    ACCURACY_EXACT,
    ACCURACY_UPPER_BOUND, /* the truth may be lower */
    ACCURACY_ESTIMATE,    /* it may be lower or higher */
} Accuracy;

static inline Accuracy accuracy_worse(Accuracy a, Accuracy b) {
    return a > b ? a : b;
}

/* The accuracy of a figure that was shared out, or else is as recorded. */
static inline Accuracy estimate_if(bool estimated) {
    return estimated ? ACCURACY_ESTIMATE : ACCURACY_EXACT;
}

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

/* A cost, and how far to trust it. */
typedef struct Figure {
    Cost cost;
    Accuracy accuracy;
} Figure;

static inline void figure_add(Errors *errors, Figure *sum, Figure more) {
    cost_add(errors, &sum->cost, more.cost);
    sum->accuracy = accuracy_worse(sum->accuracy, more.accuracy);
}

static inline Cost cost_min(Cost a, Cost b) {
    return a < b ? a : b;
}

static inline Cost cost_max(Cost a, Cost b) {
    return a > b ? a : b;
}

/* For an upper bound, which is not negative: a negative cost adds nothing, and none overflows. */
static inline void cost_raise_bound(Cost *bound, Cost more) {
    *bound += cost_min(cost_max(more, 0), INT64_MAX - *bound);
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

/* The cost that is nearest to a number that is not negative. */
static inline Cost cost_nearest(double number) {
    return number < 0x1p52 ? (Cost)(number + 0.5) : number < 0x1p63 ? (Cost)number : INT64_MAX;
}

/*
 * Deals out an amount in proportion to weights, which add up to `whole` in the order that they are
 * dealt. It rounds the running sum and not each share, so nothing is lost. If there is one weight,
 * or all are zero, the first gets all; otherwise nothing may be negative.
 */
typedef struct Dealer {
    Cost amount;
    double whole;
    double sum;
    Cost given;
} Dealer;

Cost dealer_next(Dealer *dealer, double weight);

/* The least cost that is not under `percent` (100% at most) of the size of `total`. */
Cost cost_at_percent(Cost total, Percent percent);

#endif
