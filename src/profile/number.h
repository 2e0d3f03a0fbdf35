/* Figures as text, the same in every locale. */
#ifndef PROFILE_NUMBER_H
#define PROFILE_NUMBER_H

#include "base/containers.h"
#include "base/text.h"
#include "profile/cost.h"

/* Returned by value, so `plain(n).text` is good to the end of the statement. */
typedef struct Number {
    char text[56];
} Number;

Number number_plain(Cost value);   /* 1234567 */
Number number_grouped(Cost value); /* 1,234,567 */
Number number_signed(Cost value);  /* +1,234,567 */

/* 100 * cost / total with no percent sign; zero if the total is. */
double percent_of(Cost cost, Cost total);
Number number_percent(Cost cost, Cost total); /* 12.35 */

/* A change as a share of the old figure, "+2.68%"; a dash where that was zero. */
Number number_relative(Cost difference, Cost old);

/* cost / count, for a count over zero: 1,234.50 */
Number number_mean(Cost cost, Cost count);

/* The distinct weights, none of them negative, in rising order: "1 to 4, 7". It sorts `numbers`. */
const char *number_list(Arena *arena, Ranking numbers);

/* What follows a figure: nothing, "*" or "~". */
static inline const char *number_mark(Accuracy accuracy) {
    return accuracy == ACCURACY_ESTIMATE ? "~" : accuracy == ACCURACY_UPPER_BOUND ? "*" : "";
}

#endif
