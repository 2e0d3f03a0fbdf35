/*
 * A figure as a web page shows it. The page gets these as text, and so no digit is lost to the
 * floating point of JavaScript.
 */
#ifndef FORMAT_WORDS_H
#define FORMAT_WORDS_H

#include "profile/number.h"
#include "report/report.h"

enum { WORD_COUNT, WORD_PERCENT };                           /* of one profile */
enum { WORD_OLD, WORD_NEW, WORD_CHANGE, WORD_RATIO, WORDS }; /* of two */

/* Each has its own mark. */
typedef struct Words {
    char at[WORDS][2 * sizeof(Number) + sizeof "*"];
    int count;
} Words;

/* All four, for any report. `status` stands in place of the ratio, unless it is null. */
Words words_of_change(Output *out, Change change, const char *status);

/* Those, or of one profile the side AFTER and its share of the event's total. */
Words words_of_cost(const Report *report, uint32_t event, Change cost, const char *status);

/* The same for calls, which have no share. */
Words words_of_calls(const Report *report, Change calls, const char *status);

/* The self cost, the cumulative cost or the calls of an id of a digest. */
Words words_of_row(const Report *report, uint32_t id, uint32_t event, SortKey figure);

/* "new" or "gone" for what is on just one side; otherwise null. */
static inline const char *words_status(bool is_before, bool is_after) {
    return is_before == is_after ? NULL : is_after ? "new" : "gone";
}

#endif
