/* Bad input must give a warning and a report of the rest, or an error that names the cause. */
#include "support.h"

#define EVENTS "events: A\n"
#define TWICE(text) text text
#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

TEST(damage_is_named_and_the_rest_is_read) {
    static const char *const CASES[][3] = {
        {EVENTS "fn=f\n1 1\n2 x\n3 2\n", "in:4: ignored a malformed line: '2 x'", "???:f 3/3/0"},
        {EVENTS "fn=f\n1 1\nwhat\n", "in:4: ignored a malformed line", "???:f 1/1/0"},
        {EVENTS "fn=f\n1 1\nfx=g\n", "in:4: ignored a malformed line", "???:f 1/1/0"},
        {EVENTS "fn=f\n1 1\n1 2\r1 4\n", "in:4: ignored a malformed line", "???:f 1/1/0"},
        {"title\n" EVENTS "fn=f\n1 1\n", "in:1: ignored 1 malformed line", "???:f 1/1/0"},
        {"positions: instr line\n" EVENTS "fn=f\n1 1 1\n2\n", "in:5: ignored", "???:f 1/1/0"},
        {EVENTS "fn=(8)\n1 1\n", "in:2: an id with no definition", "???:(8) 1/1/0"},
        {EVENTS "fn=f\n1 1\ntotals: 2\n",
         "in:4: 'totals:' gives 2 A, but the cost lines add up to 1", "???:f 1/1/0"},
        {EVENTS "fn=f\n1 1\ncfn=g\ncalls=x 1\n1 50\n", "in:5: ignored a malformed call",
         "???:f 1/1/0"},
        {EVENTS "fn=f\n1 1\ncalls=1 1\n1 50\n", "in:4: ignored a call with no 'cfn='",
         "???:f 1/1/0"},
        {EVENTS "fn=f\n1 1\ncfn=g\ncalls=1 1\n1 5x\n1 2\n", "in:6: ignored a malformed",
         "???:f 3/3/0"},
        {EVENTS "fn=f\n1 1\ncfn=g\ncalls=1 1\n\nfn=g\n1 2\n",
         "in:5: ignored a call with no cost line", "???:f 1/1/0, ???:g 2/2/0"},
        {EVENTS "fn=f\n1 1\ncfn=g\ncalls=1 1\nwhat\nfx=\n1 5\n", "in:6: ignored a malformed line",
         "???:f 1/6/0, ???:g 0/5/1"},
        {EVENTS "fn=f\n1 1\ncfn=g\ncalls=1 1\n" EVENTS "fn=f\n1 2\n", "in:5: cut short in a call",
         "???:f 3/3/0"},
        {"events: A B\nfn=f\n1 1 1\ncreator: xdebug 3\nfn=f\n1 1\n" EVENTS "fn=g\n1 70000\n",
         "the producer is named only after the first function", "???:f 2/2/0, ???:g 70000/70000/0"},
        {EVENTS "fn=f\n1 1\ncfn=g\ncalls=1 1\n", "in:5: cut short in a call", "???:f 1/1/0"},
        {"creator: callgrind\n" EVENTS "fn=f\n1 1\n", "in:4: cut short: no 'totals:'",
         "???:f 1/1/0"},
        {"creator: xdebug 3\n" EVENTS "fn=f\n1 1\n", "in:4: cut short: no 'summary:'",
         "???:f 1/1/0"},
        {"desc: I1 cache: x\n" EVENTS "fn=f\n1 1\n", "cut short: no 'summary:'", "???:f 1/1/0"},
        {"cmd: a\n" EVENTS "fn=f\n1 1\nsummary: 3\n",
         "in:5: 'summary:' gives 3 A, but the cost lines add up to 1", "???:f 1/1/0"},
        {"cmd: a\n" EVENTS "fn=f\n1 5", "cut short: the last line is unfinished, and no",
         "???:f 5/5/0"},
        {EVENTS "summary: 6\nfn=f\n1 5", "cut short: the last line is unfinished", "???:f 5/5/0"},
        {EVENTS "summary: 11\nfn=f\n1 5\n", "cut short: most of what 'summary:'", "???:f 5/5/0"},
        {"creator: stackprof\n" EVENTS "fn=f\n1 1\n", "cut short: no 'totals:'", "???:f 1/1/0"},
        {"creator: xdebug 2.5\n" EVENTS "fn=f\n1 1\n", "cut short: no 'summary:'", "???:f 1/1/0"},
        {EVENTS "fn=f\n1 1\n!\n!\n!\n!\n!\n!\n!\n", "in: 2 more faults", "???:f 1/1/0"},
        {TWICE(TWICE(TWICE(EVENTS "fn=f\n1 1\ntotals: 2\n"))), "in: 3 more faults", "???:f 8/8/0"},
        {"positions: instr line\n" EVENTS "fn=f\n1 1 1\n" EVENTS "fn=f\n1 1 1\n",
         "keeps the earlier 'positions:'", "???:f 2/2/0"},
        {"events: A B\nfn=f\n1 1 1\n" EVENTS "fn=f\n1 1\n", "B is recorded in only 1 of 2",
         "???:f 2/2/0"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        warnings.length = 0;
        ck_assert_str_eq(summary_of(profile_of(CASES[i][0]), 0), CASES[i][2]);
        ASSERT_CONTAINS(text_string(&warnings), CASES[i][1]);
    }
}

TEST(what_is_no_profile_is_refused_with_the_cause) {
    static const struct {
        Span text;
        const char *cause;
    } CASES[] = {
        {BYTES("Dear reader,\nhello.\n"), "in:1: not a callgrind-format profile"},
        {BYTES("version: 1\n"), "in: not a callgrind-format profile: it has no 'events:'"},
        {BYTES("fn=f\n1 1\n" EVENTS), "in:2: not a callgrind-format profile: a line of numbers"},
        {BYTES("\0\1\2\3"), "binary"},
        {BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "binary"},
        {BYTES("\xff\xfe"
               "e\0v\0"),
         "UTF-16"},
        {BYTES("e\0v\0e\0"), "UTF-16"},
        {BYTES("events: A\rfn=f\r1 1\r"), "CR alone"},
        {BYTES("\xfb)\3\xfa\rmy_scripts.py\xe9\1\0\0\0"), "binary"},
        {BYTES("desc: (none)\ncmd: ./w\ntime_unit: i\n#---\nsnapshot=0\n"),
         "it has no 'events:' line"},
        {BYTES("\x1f\x8b\x08"), "zcat"},
        {BYTES("events:\n"), "in:1: 'events:' names no event"},
        {BYTES("events: Ir\xc2\xa0Sys\nfn=f\n1 1 2\n"), "in:1: 'events:' has a no-break space"},
        {BYTES("events:\xc2\xa0Ir\nfn=f\n1 1\n"), "in:1: 'events:' has a no-break space"},
        {BYTES("events: A A\n"), "in:1: event A is listed twice"},
        {BYTES("events: A B\nfn=f\n1 1\nevents: C\n"),
         "in:4: no event in common: this has C, and the input before it A B"},
        {BYTES(EVENTS "fn=f\n1 9223372036854775808\n"),
         "in:3: a cost or a sum of costs is past the limit of 64 bits"},
        {BYTES(EVENTS "fn=f\n1 18446744073709551617\n"), "64 bits"},
        {BYTES(EVENTS "fn=f\n1 0x10000000000000001\n"), "64 bits"},
        {BYTES(EVENTS "fn=f\n1 9223372036854775807\n1 1\n"), "64 bits"},
        {BYTES(EVENTS "fn=f\n1 9223372036854775807\nfn=g\n1 1\n"), "64 bits"},
        {BYTES(EVENTS "fn=f\ncfn=g\ncalls=9223372036854775807\n1\ncalls=1\n1\n"), "64 bits"},
        {BYTES(EVENTS "fn=f\ncfn=g\ncalls=1\n1 9223372036854775807\ncfn=h\ncalls=1\n1 1\n"),
         "64 bits"},
        {BYTES("creator: cgreport 9\n# cgreport format 2\n" EVENTS), "later cgreport"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *message = refusal_of(CASES[i].text);
        ASSERT_CONTAINS(message, CASES[i].cause);
    }
}

TEST(limits_hold_up_to_the_last_allowed) {
    Text text = text_new(arena);
    text_add(&text, "events:");
    for (int e = 0; e < MAX_EVENTS; e++)
        text_format(&text, " e%d", e);
    ck_assert_str_eq(refusal_of(text_span(&text)), "");
    text_add(&text, " more");
    ck_assert_str_eq(refusal_of(text_span(&text)), "in:1: over the limit of 256 events");

    text.length = 0;
    text_add(&text, EVENTS);
    memset(text_extend(&text, 16 << 20), '#', 16 << 20);
    text_add(&text, "\n");
    ck_assert_str_eq(refusal_of(text_span(&text)), "");
    text.length--;
    text_add(&text, "#\n");
    ck_assert_str_eq(refusal_of(text_span(&text)),
                     "in:2: a line is longer than the limit of 16 MiB");
}

/* Expects a warning for a cut at each byte of the body, up to the end of `trailer`. */
static void cut_everywhere(Span whole, const char *trailer) {
    const char *body = strchr(strstr(whole.at, "events:"), '\n');
    for (const char *end = body; end < strstr(whole.at, trailer) + strlen(trailer); end++) {
        warnings.length = 0;
        const Span cut = span_between(whole.at, end);
        REQUIRE(*refusal_of(cut) == '\0', "refused at %zu: %s", cut.length, arena->errors->message);
        REQUIRE(warnings.length > 0, "no warning at %zu", cut.length);
    }
}

TEST(a_cut_at_any_byte_of_the_body_is_a_warning) {
    cut_everywhere(read_whole_file("testdata/made/valgrind-summary-zero.out"), "totals: 42535");
    cut_everywhere(read_whole_file("testdata/made/xdebug.out"), "summary:");

    const Span xdebug_2 = span_of("version: 0.9.6\nevents: Time\n\nfn=f\n1 10\n\nfn=g\n2 20\n\n"
                                  "fn={main}\n\nsummary: 35\n\n0 5\ncfn=f\ncalls=1 0 0\n3 10\n"
                                  "cfn=g\ncalls=1 0 0\n4 20\n\n");
    cut_everywhere(xdebug_2, "g\ncalls=1 0 0\n4");
    warnings.length = 0;
    ck_assert_str_eq(refusal_of(xdebug_2), "");
    ck_assert_str_eq(text_string(&warnings), "");
}

SUITE(damage, damage_is_named_and_the_rest_is_read, what_is_no_profile_is_refused_with_the_cause,
      limits_hold_up_to_the_last_allowed, a_cut_at_any_byte_of_the_body_is_a_warning)
