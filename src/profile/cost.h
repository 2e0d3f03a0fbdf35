/* Costs are signed 64-bit integers. Arithmetic on them is exact, or else it is an error. */
#ifndef PROFILE_COST_H
#define PROFILE_COST_H

#include "base/error.h"

typedef int64_t Cost;

/* A Percent is in fixed point, so that a limit such as 0.1% is met or missed exactly. */
typedef int64_t Percent;
#define ONE_PERCENT INT64_C(1000000000)

/* BEFORE and AFTER index the two sides of a comparison. */
enum { BEFORE, AFTER, SIDES };

/* Accuracy says how far a figure can be trusted. The values go from best to worst. */
typedef enum Accuracy {
    ACCURACY_EXACT,
    ACCURACY_UPPER_BOUND, /* The true figure may be lower. */
    ACCURACY_ESTIMATE,    /* The true figure may be lower or higher. */
} Accuracy;

static inline Accuracy accuracy_worse(Accuracy a, Accuracy b) {
    return a > b ? a : b;
}

/* Makes `*accuracy` no better than `limit`. */
static inline void accuracy_lower(Accuracy *accuracy, Accuracy limit) {
    *accuracy = accuracy_worse(*accuracy, limit);
}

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

/* A Figure is a cost together with its accuracy. */
typedef struct Figure {
    Cost cost;
    Accuracy accuracy;
} Figure;

static inline void figure_add(Errors *errors, Figure *sum, Figure more) {
    cost_add(errors, &sum->cost, more.cost);
    accuracy_lower(&sum->accuracy, more.accuracy);
}

static inline Cost cost_min(Cost a, Cost b) {
    return a < b ? a : b;
}

static inline Cost cost_max(Cost a, Cost b) {
    return a > b ? a : b;
}

/*
 * Adds a cost to an upper bound, which must not be negative. A negative cost adds nothing, and the
 * bound stops at the highest cost instead of overflowing.
 */
static inline void cost_raise_bound(Cost *bound, Cost more) {
    *bound += cost_min(cost_max(more, 0), INT64_MAX - *bound);
}

/* Returns the absolute value of a cost. That of INT64_MIN comes out as INT64_MAX. */
static inline Cost cost_size(Cost cost) {
    return cost >= 0 ? cost : -cost_max(cost, -INT64_MAX);
}

Cost cost_difference(Errors *errors, Cost a, Cost b);
Cost cost_product(Errors *errors, Cost a, Cost b);

/*
 * Returns cost * part / whole, rounded down, with no overflow on the way. A result past the highest
 * cost becomes the highest cost. No argument may be negative, and `whole` must not be zero.
 */
Cost cost_share(Cost cost, Cost part, Cost whole);

/* Rounds a number, which must not be negative, to the nearest cost. */
static inline Cost cost_nearest(double number) {
    return number < 0x1p52 ? (Cost)(number + 0.5) : number < 0x1p63 ? (Cost)number : INT64_MAX;
}

/*
 * A Dealer divides `amount` in proportion to weights. Set `whole` to the sum of the weights, added
 * in the order in which they will be dealt, and then call dealer_next() with each. The dealer
 * rounds the running sum and not each share, so nothing is lost.
 *
 * If there is one weight, or all are zero, the first gets the whole amount. Otherwise neither the
 * amount nor a weight may be negative.
 */
typedef struct Dealer {
    Cost amount;
    double whole;
    double sum;
    Cost given;
} Dealer;

Cost dealer_next(Dealer *dealer, double weight);

/* Returns `percent` of the absolute value of `total`, rounded up. `percent` is 100% at most. */
Cost cost_at_percent(Cost total, Percent percent);

#endif
