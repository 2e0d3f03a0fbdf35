/* Cost lines of every shape, wherever they fall in the buffer, against printf's spelling of them.
 */
#include "parse/lexer.h"
#include "support.h"

#include <inttypes.h>

enum { EVENTS = 14, LINES = 30000 };

static void add_position(Text *text, uint64_t *seed) {
    static const char *const FORMS[] = {"*", "%u", "+%u", "-%u", "0x%x", "+0x%X"};
    text_format(text, FORMS[random_below(seed, COUNT_OF(FORMS))],
                random_below(seed, 1U << random_below(seed, 31)));
}

static Cost add_cost(Text *text, uint64_t *seed, bool odd) {
    Cost cost =
        random_below(seed, 2) ? 0 : (Cost)(hash_mix(++*seed) >> (20 + random_below(seed, 44)));
    const uint32_t form = odd ? random_below(seed, 8) : 7;
    cost = form == 0 ? -cost : cost;
    text_format(text,
                form == 1   ? " 0x%" PRIx64
                : form == 2 ? "\t %" PRId64
                : form == 3 ? " %020" PRId64
                            : " %" PRId64,
                cost);
    return cost;
}

TEST(random_cost_lines_add_up) {
    uint64_t seed = 7;
    for (uint32_t positions = 1; positions <= 3; positions++) {
        Cost sums[EVENTS + 2] = {0};
        Text text = text_new(arena);
        text_format(&text, "positions: %s\nevents: a b c d e f g h i j k l m n\nfn=f\n",
                    (const char *[]){"line", "instr line", "instr bb line"}[positions - 1]);
        for (int line = 0; line < LINES; line++) {
            const bool odd = random_below(&seed, 4) == 0;
            for (uint32_t i = 0; i < positions; i++) {
                text_add(&text, i > 0 ? " " : "");
                add_position(&text, &seed);
            }
            for (uint32_t i = 0, count = random_below(&seed, EVENTS + 3); i < count; i++)
                sums[i] += add_cost(&text, &seed, odd);
            text_add(&text, (const char *[]){"\n", " \n", "\r\n",
                                             "\n\n"}[odd ? random_below(&seed, 4) : 0]);
        }
        const Profile *profile = profile_of(text_string(&text));
        ck_assert_str_eq(text_string(&warnings), "");
        for (EventId e = 0; e < EVENTS; e++)
            ck_assert_int_eq(profile->events.at[e].columns[COLUMN_SELF][0], sums[e]);
    }
}

TEST(a_stray_byte_anywhere_drops_the_whole_line) {
    static const char LINE[] = "+12 * 345 0 6789012 0 0 0 0 0 0 0 0 11 222222222 3 44";
    static const char STRAYS[] = {'z', '.', ',', '/', ':', '\x80', '\0', '!'};
    for (size_t at = 1; at < strlen(LINE); at++) {
        for (size_t s = 0; s < sizeof STRAYS; s++) {
            Text text = text_new(arena);
            text_format(&text,
                        "positions: instr line\nevents: a b c d e f g h i j k l m n o\n"
                        "fn=f\n1 1 5\n%s\n",
                        LINE);
            text.at[text.length - sizeof LINE + at] = STRAYS[s];
            Profile *profile = empty_profile();
            warnings.length = 0;
            add_input(profile, text_span(&text), (ParseOptions){0});
            REQUIRE(strstr(text_string(&warnings), "in:5: ignored a malformed line"), "at %zu", at);
            for (EventId e = 0; e < profile->events.count; e++)
                REQUIRE(profile->events.at[e].columns[COLUMN_SELF][0] == (e ? 0 : 5), "at %zu", at);
        }
    }
}

TEST(the_extremes_of_64_bits_are_read) {
    const Profile *profile = profile_of(
        "events: a b c\nfn=f\n0xffffffffffffffff 9223372036854775807 -9223372036854775808 0x7FFFFFFFFFFFFFFF\n");
    ck_assert_int_eq(profile->events.at[0].columns[COLUMN_SELF][0], INT64_MAX);
    ck_assert_int_eq(profile->events.at[1].columns[COLUMN_SELF][0], INT64_MIN);
    ck_assert_int_eq(profile->events.at[2].columns[COLUMN_SELF][0], INT64_MAX);
}

TEST(a_body_line_is_a_cost_or_small_letters_and_an_equals_sign) {
    static const char *const BODY[] = {"1 2\n", "+1\n", "*\n", "fn=f\n", "a=\n", "z=\n"};
    static const char *const OTHER[] = {"\n", "`=\n", "{=\n", "Fn=f\n", "cmd: a=b\n", "totals=1\n"};
    for (size_t i = 0; i < COUNT_OF(BODY); i++)
        REQUIRE(is_body_line(BODY[i]), "%s", BODY[i]);
    for (size_t i = 0; i < COUNT_OF(OTHER); i++)
        REQUIRE(!is_body_line(OTHER[i]), "%s", OTHER[i]);
}

SUITE(scan, a_body_line_is_a_cost_or_small_letters_and_an_equals_sign, random_cost_lines_add_up,
      a_stray_byte_anywhere_drops_the_whole_line, the_extremes_of_64_bits_are_read)
