#include "profile/number.h"
#include "support.h"

#include <inttypes.h>

#define ASSERT_NUMBER(number, expected)                                                            \
    ck_assert_msg(strcmp((number).text, expected) == 0, "%s is not %s", #number, expected)

TEST(integers_are_spelled_to_their_extremes) {
    ASSERT_NUMBER(number_plain(0), "0");
    ASSERT_NUMBER(number_plain(INT64_MIN), "-9223372036854775808");
    ASSERT_NUMBER(number_grouped(999), "999");
    ASSERT_NUMBER(number_grouped(INT64_MIN), "-9,223,372,036,854,775,808");
    ASSERT_NUMBER(number_signed(1000), "+1,000");
    ASSERT_NUMBER(number_signed(0), "0");
}

TEST(an_added_number_is_what_printf_gives_at_each_length) {
    Text added = text_new(arena);
    Text printed = text_new(arena);
    for (Cost power = 1000000000000000000; power > 0; power /= 10) {
        const Cost values[] = {power, power - 1, -power, INT64_MAX / power, INT64_MIN / power};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            number_add(&added, values[i]);
            text_format(&printed, "%" PRId64, values[i]);
        }
    }
    ck_assert_str_eq(text_string(&added), text_string(&printed));
}

TEST(percentages_round_as_printf_does) {
    static const Cost TOTALS[] = {7, 800, 20000, 40000, 8901366};
    for (size_t t = 0; t < COUNT_OF(TOTALS); t++) {
        for (Cost cost = 0; cost < 20000; cost++) {
            char expected[40];
            snprintf(expected, sizeof expected, "%.2f", 100.0 * (double)cost / (double)TOTALS[t]);
            REQUIRE(strcmp(number_percent(cost, TOTALS[t]).text, expected) == 0, "%s", expected);
        }
    }
    ASSERT_NUMBER(number_percent(0, 0), "0.00");
    ASSERT_NUMBER(number_percent(0, -5), "0.00");
    ASSERT_NUMBER(number_percent(-1, 8), "-12.50");
}

TEST(means_are_exact_to_a_hundredth) {
    ASSERT_NUMBER(number_mean(2, 3), "0.67");
    ASSERT_NUMBER(number_mean(-999999, 1000), "-1,000.00");
    ASSERT_NUMBER(number_mean(INT64_MAX, 2), "4,611,686,018,427,387,903.50");
}

SUITE(number, integers_are_spelled_to_their_extremes,
      an_added_number_is_what_printf_gives_at_each_length, percentages_round_as_printf_does,
      means_are_exact_to_a_hundredth)
