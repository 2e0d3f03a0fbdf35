/* These functions spell figures as text, the same in every locale. */
#ifndef PROFILE_NUMBER_H
#define PROFILE_NUMBER_H

#include "base/containers.h"
#include "base/text.h"
#include "profile/cost.h"

/* A Number is returned by value, so `number_plain(n).text` lasts to the end of the expression. */
typedef struct Number {
    char text[56];
} Number;

Number number_plain(Cost value);   /* 1234567 */
Number number_grouped(Cost value); /* 1,234,567 */
Number number_signed(Cost value);  /* +1,234,567 */

/* Adds what number_plain() gives to a text, without a copy, for formats that are mostly numbers. */
void number_add(Text *text, Cost value);

/* These two functions return 100 * cost / total, or 0 if the total is 0, with no percent sign. */
double percent_of(Cost cost, Cost total);
Number number_percent(Cost cost, Cost total); /* 12.35 */

/* Returns a change as a share of the old figure, such as "+2.68%", or "-" for a change from 0. */
Number number_relative(Cost difference, Cost old);

/* Returns cost / count, such as "1,234.50". The count must be positive. */
Number number_mean(Cost cost, Cost count);

/* Sorts `numbers` and lists their distinct weights, as in "1 to 4, 7". None may be negative. */
const char *number_list(Arena *arena, Ranking numbers);

/* Returns the mark that follows a figure of this accuracy. */
static inline const char *number_mark(Accuracy accuracy) {
    return accuracy == ACCURACY_ESTIMATE ? "~" : accuracy == ACCURACY_UPPER_BOUND ? "*" : "";
}

#endif
