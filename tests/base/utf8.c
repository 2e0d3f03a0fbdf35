#include "base/text.h"
#include "support.h"

TEST(only_shortest_forms_of_scalar_values_are_valid) {
    ck_assert_uint_eq(utf8_first(span_of("\xc3\xb6")).code, 0xf6);
    ck_assert_uint_eq(utf8_first(span_of("\xf0\x9f\x98\x80")).code, 0x1f600);
    static const char *const STRAYS[] = {
        "\x80", "\xc3", "\xc3(", "\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80",
        "\xff"};
    for (size_t i = 0; i < COUNT_OF(STRAYS); i++)
        ck_assert_msg(!utf8_first(span_of(STRAYS[i])).valid, "case %zu", i);
}

TEST(width_counts_columns) {
    ck_assert_uint_eq(utf8_width(span_of("gr\xc3\xb6\xc3\x9f"
                                         "e")),
                      5);
    ck_assert_uint_eq(utf8_width(span_of("\xe6\x97\xa5\xe6\x9c\xac")), 4);
    ck_assert_uint_eq(utf8_width(span_of("e\xcc\x81")), 1); /* An accent joins its letter. */
}

TEST(every_control_character_is_disarmed_wherever_it_stands) {
    for (int byte = 0; byte < 256; byte++) {
        for (size_t at = 0; at < 19; at++) {
            char text[20] = "abcdefghijklmnopqrs";
            text[at] = (char)byte;
            REQUIRE(utf8_disarm(text, 19) == 19, "length changed");
            REQUIRE(text[at] == (byte < 32 || (byte >= 127 && byte < 160) ? '?' : (char)byte),
                    "%d at %zu", byte, at);
        }
    }
    char c1[] = "a\xc2\x9b"
                "b";
    ck_assert_uint_eq(utf8_disarm(c1, 4), 3);
    ck_assert_mem_eq(c1, "a?b", 3);
}

TEST(what_turns_or_breaks_a_line_is_a_control_character) {
    static const uint32_t CONTROLS[] = {0x61c, 0x200e, 0x200f, 0x2028, 0x202e, 0x2066, 0x2069};
    static const uint32_t OTHERS[] = {0xa0, 0x200d, 0x2010, 0x2027, 0x202f, 0x2065, 0x206a};
    for (size_t i = 0; i < COUNT_OF(CONTROLS); i++) {
        ck_assert(character_is_control((Character){CONTROLS[i], 3, true}));
        ck_assert(!character_is_control((Character){OTHERS[i], 3, true}));
    }
}

SUITE(utf8, what_turns_or_breaks_a_line_is_a_control_character,
      only_shortest_forms_of_scalar_values_are_valid, width_counts_columns,
      every_control_character_is_disarmed_wherever_it_stands)
