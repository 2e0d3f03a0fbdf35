#include "profile/cost.h"

void cost_overflow(Errors *errors) {
    error_fail(errors, "a cost or a sum of costs is past the limit of 64 bits, signed");
}

Cost cost_difference(Errors *errors, Cost a, Cost b) {
    if (b < 0 ? a > INT64_MAX + b : a < INT64_MIN + b)
        cost_overflow(errors);
    return a - b;
}

Cost cost_product(Errors *errors, Cost a, Cost b) {
    if (a == 0 || b == 0)
        return 0;
    const Cost product = (Cost)((uint64_t)a * (uint64_t)b);
    if ((b == -1 && a == INT64_MIN) || product / b != a)
        cost_overflow(errors);
    return product;
}

Cost cost_share(Cost cost, Cost part, Cost whole) {
#if defined(HAVE_BUILTINS) && defined(__SIZEOF_INT128__)
    __extension__ const unsigned __int128 share =
        (unsigned __int128)(uint64_t)cost * (uint64_t)part / (uint64_t)whole;
    return share > INT64_MAX ? INT64_MAX : (Cost)share;
#else
    if (part == 0 || cost <= INT64_MAX / part)
        return cost * part / whole;

    /* Multiply by one bit of `part` at a time, and keep the product divided by `whole`. */
    const uint64_t divisor = (uint64_t)whole;
    uint64_t quotient = 0;
    uint64_t remainder = 0;
    for (int bit = 62; bit >= 0; bit--) {
        if (quotient > INT64_MAX / 2)
            return INT64_MAX;
        quotient = quotient * 2 + remainder * 2 / divisor;
        remainder = remainder * 2 % divisor;
        if (part >> bit & 1) {
            quotient += (remainder + (uint64_t)cost) / divisor;
            remainder = (remainder + (uint64_t)cost) % divisor;
        }
    }
    return quotient > INT64_MAX ? INT64_MAX : (Cost)quotient;
#endif
}

Cost dealer_next(Dealer *dealer, double weight) {
    const Cost before = dealer->given;
    dealer->sum += weight;
    dealer->given = dealer->amount;
    if (dealer->sum < dealer->whole)
        dealer->given = cost_min(
            dealer->amount, cost_nearest(dealer->sum * ((double)dealer->amount / dealer->whole)));
    return dealer->given - before;
}

Cost cost_at_percent(Cost total, Percent percent) {
    const Percent all = 100 * ONE_PERCENT;
    return cost_size(total) - cost_share(cost_size(total), all - percent, all);
}
