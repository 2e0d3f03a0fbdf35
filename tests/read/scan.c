/* Reads cost lines of every shape, as printf spells them, wherever they fall in the buffer. */
#include "read/callgrind/lexer.h"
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

/* Writes a position in one of its forms, and moves `at` there. */
static void add_move(Text *text, uint64_t *seed, uint64_t *at, uint64_t least) {
    const uint64_t to = least + random_below(seed, 1U << random_below(seed, 28));
    const uint32_t form = *at == 0 ? 0 : random_below(seed, 4);
    if (form == 3)
        text_add(text, "*");
    else if (form == 2)
        text_format(text, "%+" PRId64, (int64_t)(to - *at));
    else
        text_format(text, form ? "%" PRIu64 : "0x%" PRIx64, to);
    *at = form == 3 ? *at : to;
}

TEST(random_positions_are_followed) {
    uint64_t seed = 11;
    Text text = text_new(arena);
    uint64_t *lines = NEW(arena, uint64_t, LINES);
    uint64_t *addresses = NEW(arena, uint64_t, LINES);
    uint64_t line = 0;
    uint64_t address = 0;
    text_add(&text, "positions: instr line\nevents: a\n");
    for (int i = 0; i < LINES; i++) {
        text_format(&text, "fn=%d\n", i);
        add_move(&text, &seed, &address, UINT64_C(0xffffffff00000000));
        text_add(&text, random_below(&seed, 8) ? " " : " \t");
        add_move(&text, &seed, &line, 1);
        text_add(&text, " 1\n");
        lines[i] = line;
        addresses[i] = address;
    }
    for (int keep = 0; keep < 2; keep++) {
        Profile *profile = empty_profile();
        add_input(profile, text_span(&text),
                  (ParseOptions){.keep_sites = true, .keep_addresses = keep});
        ck_assert_uint_eq(profile->sites.count, LINES);
        for (SiteId s = 0; s < LINES; s++)
            REQUIRE(profile->sites.at[s].key.line == lines[s] &&
                        profile->sites.at[s].key.address == (keep ? addresses[s] : 0),
                    "line %u", s);
    }
}

/* There are enough fragments to leave the index, and functions come back after theirs have. */
TEST(random_addresses_give_their_costs_to_their_frames) {
    enum { FUNCTIONS = 40, FRAMES = 256, RANGE = 1 << 20, LINES_TO_A_RECORD = 100 };
    const uint64_t first = UINT64_C(0xffffffff00000000);
    for (int keep_sites = 0; keep_sites < 2; keep_sites++) {
        Profile *profile = empty_profile();
        FrameMap *map = frame_map_new(arena);
        ObjectFrames *object = frame_map_add(arena, map, STRING_UNKNOWN);
        for (FrameId frame = 0; frame < FRAMES; frame++)
            PUSH(arena, object->ranges,
                 (FrameRange){.start = first + (uint64_t)frame * RANGE, .frame = frame});

        uint64_t seed = 13;
        uint64_t line = 0;
        uint64_t address = 0;
        Cost *left = NEW(arena, Cost, (size_t)FUNCTIONS * FRAMES);
        Text text = text_new(arena);
        text_add(&text, "positions: instr line\nevents: a\n");
        for (size_t i = 0; i < LINES; i++) {
            const size_t function = i / LINES_TO_A_RECORD % FUNCTIONS;
            if (i % LINES_TO_A_RECORD == 0)
                text_format(&text, "fn=%zu\n", function);
            add_move(&text, &seed, &address, first + (uint64_t)random_below(&seed, 100) * RANGE);
            text_add(&text, random_below(&seed, 8) ? " " : " \t");
            add_move(&text, &seed, &line, 1);
            const Cost cost = add_cost(&text, &seed, i % 4 == 0);
            text_add(&text, "\n");
            if (address >= first + RANGE)
                left[function * FRAMES + (address - first) / RANGE] += cost;
        }
        add_input(
            profile, text_span(&text),
            (ParseOptions){.keep_sites = keep_sites, .keep_fragments = true, .frame_map = map});
        for (FragmentId p = 0; p < profile->fragments.count; p++) {
            const FragmentKey key = profile->fragments.at[p].key;
            left[key.context * FRAMES + key.frame] -=
                profile->events.at->columns[COLUMN_FRAGMENT][p];
        }
        for (uint32_t i = 0; i < FUNCTIONS * FRAMES; i++)
            REQUIRE(left[i] == 0, "function %u, frame %u", i / FRAMES, i % FRAMES);
    }
}

TEST(lines_that_get_more_words_than_they_have_bytes_all_count) {
    Text text = text_new(arena);
    text_add(&text, "events: a\nfn=f\n");
    for (int i = 0; i < 10 * LINES; i++)
        text_add(&text, i % 100 ? "7\n" : "7 1\n");
    Profile *profile = empty_profile();
    add_input(profile, text_span(&text),
              (ParseOptions){.keep_sites = true, .keep_addresses = true});
    ck_assert_int_eq(profile->events.at[0].columns[COLUMN_SITE][0], LINES / 10);
}

TEST(jumps_count_at_their_addresses_and_move_no_base) {
    Profile *profile = empty_profile();
    add_input(profile,
              span_of("creator: callgrind\npositions: instr line\nevents: Ir\nfn=f\n0x10 1 9\n"
                      "jcnd=2/9 +9 *\n+4 *\n+4 * 9\nfn=f'2\n0x14 1 5\njcnd=5 3 +9 *\n* *\n"
                      "jump=40 0x10 1\n* *\ntotals: 23\n"),
              (ParseOptions){.keep_sites = true, .keep_addresses = true});
    ck_assert_uint_eq(profile->sites.count, 2);
    ck_assert_uint_eq(profile->sites.at[1].key.address, 0x14);
    ck_assert_int_eq(profile->sites.at[1].count, 2 + 3 + 40);
    ck_assert_int_eq(profile->events.at[0].columns[COLUMN_SITE][1], 9 + 5);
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
      random_positions_are_followed, random_addresses_give_their_costs_to_their_frames,
      lines_that_get_more_words_than_they_have_bytes_all_count,
      jumps_count_at_their_addresses_and_move_no_base, a_stray_byte_anywhere_drops_the_whole_line,
      the_extremes_of_64_bits_are_read)
