/* Each rule of the format has one small sound profile. Results are self/cumulative/calls. */
#include "support.h"

#define EVENTS "events: A\n"
#define CALLGRIND "creator: callgrind-3.19.0\nevents: A\n"

static const struct {
    const char *rule, *text, *expected;
} RULES[] = {
    {"an id stands for a name only", EVENTS "fl=a\nfn=(1) f\n1 1\nfl=b\nfn=(1)\n1 2\n",
     "a:f 1/1/0, b:f 2/2/0"},
    {"each kind has its own ids, from 0, sparse or huge",
     EVENTS
     "ob=(0) o\nfl=(0) a\nfn=(0) f\n1 1\nfn=(4000000000) g\nfn=(18446744073709551615) h\n1 2\n"
     "fn=(4000000000)\n1 4\n",
     "a:f[o] 1/1/0, a:g[o] 4/4/0, a:h[o] 2/2/0"},
    {"any line can define an id",
     EVENTS
     "jfi=(1) a\njfn=(1) f\nfrfn=(2) g\ncob=(1) o\nob=(1)\nfl=(1)\nfn=(1)\n1 1\nfn=(2)\n1 2\n",
     "a:f[o] 1/1/0, a:g[o] 2/2/0"},
    {"an id may be restated", EVENTS "fn=(1) f\n1 1\nfn=(1) g\n1 2\nfn=(1)\n1 4\n",
     "???:f 1/1/0, ???:g 6/6/0"},
    {"ids last across parts", EVENTS "fn=(1) f\n1 1\npart: 2\n" EVENTS "fn=(1)\n1 2\n",
     "???:f 3/3/0"},
    {"a run of Xdebug 2 can lack its summary if another follows",
     "version: 0.9.6\n" EVENTS "fn=f\n1 1\nversion: 0.9.6\n" EVENTS "fn={main}\nsummary: 2\n1 2\n",
     "???:f 1/1/0, ???:{main} 2/2/0"},
    {"a file of Cachegrind takes nothing from the one before it",
     CALLGRIND "cmd: x\npositions: instr line\nob=o\nfn=f\n1 1 1\ntotals: 1\n"
               "cmd: x\n" EVENTS "fn=g\n1 9\nsummary: 9\n",
     "???:f[o] 1/1/0, ???:g 9/9/0"},
    {"a bare fn= creates nothing", EVENTS "fn=f\nfn=g\n1\n", "???:g 0/0/0"},
    {"inlined code belongs to its function, and fn= ends it",
     EVENTS "fl=a\nfn=f\n1 1\nfi=b\n1 2\nfn=g\n1 4\n", "a:f 3/3/0, a:g 4/4/0"},
    {"fi= stands in for a missing fl=", EVENTS "fi=b\nfn=f\n1 1\n", "b:f 1/1/0"},
    {"a callee's file defaults to the inlined one",
     EVENTS "fl=a\nfn=g\n1 1\nfn=f\nfi=b\ncfn=g\ncalls=1 1\n1 2\nfl=b\nfn=g\n1 2\n",
     "a:f 0/2/0, a:g 1/1/0, b:g 2/2/1"},
    {"cob= and cfi= last for one call, and cfn= until the next",
     EVENTS "fl=a\nfn=f\ncfn=g\ncob=o\ncfi=b\ncalls=1 1\n1 2\ncalls=3 1\n1 4\n",
     "a:f 0/6/0, a:g 0/4/3, b:g[o] 0/2/1"},
    {"a callee with no record is its only namesake",
     EVENTS "fl=a\nfn=f\ncfn=g [2/3]\ncalls=1 1\n1 2\ncfn=g\ncalls=1 1\n1 1\nfl=b\nfn=g\n1 3\n",
     "a:f 0/3/0, b:g 3/3/2"},
    {"only [N/M] is an ordinal",
     EVENTS
     "fn=f\ncfn=g [1-2]\ncalls=1\n1\ncfn=g [1/]\ncalls=1\n1\ncfn=g[1/2]\ncalls=1\n1\ncfn=g [/2]\ncalls=1\n1\nfn=g\n1\n",
     "???:f 0/0/0, ???:g 0/0/0, ???:g [/2] 0/0/1, ???:g [1-2] 0/0/1, ???:g [1/] 0/0/1, ???:g[1/2] 0/0/1"},
    {"totals in a header are those of the part that it begins",
     EVENTS "totals: 1\nfn=f\n1 1\n" EVENTS "totals: 2\nfn=f\n1 2\n", "???:f 3/3/0"},
    {"but not one of two",
     EVENTS "fl=a\nfn=f\ncfn=g\ncalls=1 1\n1 2\nfl=b\nfn=g\n1 1\nfl=c\nfn=g\n1 1\n",
     "a:f 0/2/0, a:g 0/2/1, b:g 1/1/0, c:g 1/1/0"},
    {"unless only one of them has its file",
     EVENTS "fl=a\nfn=f\ncfn=g [1/2]\ncalls=1 1\n1 2\nob=o\nfn=g\n1 2\nfl=c\nfn=g\n1 1\n",
     "a:f 0/2/0, a:g[o] 2/2/1, c:g[o] 1/1/0"},
    {"an empty id is none", EVENTS "fn=f\ncfn=()  g\ncalls=1\n1 2\nfn=g\n1 2\nfn=()\n1 1\n",
     "???:() 1/1/0, ???:f 0/2/0, ???:g 2/2/1"},
    {"a negative count is unknown", EVENTS "fn=f\ncfn=g\ncalls=-1 -1\n1 2\ncalls=3\n1 4\n",
     "???:f 0/6/0, ???:g 0/6/3"},
    {"cfni= costs nothing", EVENTS "fn=f\ncfni=g\n1 2\ncfni=???\n1 4\n", "???:f 6/6/0"},
    {"an empty name is the unknown one", EVENTS "fl=\nfn=\n1 1\nfl=???\nfn=(1) \n1 2\n",
     "???:??? 3/3/0"},
    {"parentheses do not make an id", EVENTS "fn=(below main)\n1 1\nfn=(1) (2)\n1 2\n",
     "???:(2) 2/2/0, ???:(below main) 1/1/0"},
    {"calls= with no target, too many, or no count",
     EVENTS "fn=f\ncfn=g\ncalls=2\n* 1\ncalls=1 0 0\n1 2\nrcalls=0 1\n\n# note\n1 4\n",
     "???:f 0/7/0, ???:g 0/7/3"},
    {"costs may be missing or extra", EVENTS "fn=f\n1\n2 0x10 99 99\n", "???:f 16/16/0"},
    {"jumps and other tools' lines cost nothing",
     EVENTS "fn=f\njump=1 +5\n*\njcnd=2/4 +5\n* \nrec=1\nbb=0x10 1 2\nln=3\n1 1\n", "???:f 1/1/0"},
    {"headers come in any order, with unknown keys",
     "summary: 9\nx-y: z\ntotal: 3\n" EVENTS
     "positions: instr line\ncmd: c\nfn=f\n1 1 1\nsummary: 0\n1 1 2\n",
     "???:f 3/3/0"},
    {"totals= is totals:", EVENTS "fn=f\n1 1\ntotals=1\n", "???:f 1/1/0"},
    {"how the file was saved changes nothing",
     "\xef\xbb\xbf"
     "events: A \r\n\r\nfl=(1) a\t\r\n  fn=(1) f \r\n1 1 \r\nfn=(1) \r\n1\t2",
     "a:f 3/3/0"},
    {"events are matched by name across parts",
     "events: A B\nfn=f\n1 1 10\nevents: B A\nfn=f\n1 20 2\n", "???:f 3/3/0"},
    {"Valgrind's depths and callers are one function",
     CALLGRIND "fn=f\n1 1\nfn=f'2\n1 2\nfn=f'2'g'main\n1 4\nfn=f'main\n1 8\ntotals: 15\n",
     "???:f 15/15/0"},
    {"Valgrind may spell contexts in ids",
     CALLGRIND "fn=(3) f\nfn=(4) g\nfn=(9) (3)'2'(4)\n1 1\ntotals: 1\n", "???:f 1/1/0"},
    {"Rust's lifetimes are not contexts", CALLGRIND "fn=f<'a, &'b T, U + 'c>'2\n1 1\ntotals: 1\n",
     "???:f<'a, &'b T, U + 'c> 1/1/0"},
    {"nor are other producers' apostrophes", EVENTS "fn=f'2\n1 1\n", "???:f'2 1/1/0"},
    {"Valgrind's command may run over several lines",
     "creator: callgrind-3.19.0\npid: 7\ncmd: python -c x=1\nfn=2\n3 + 4\npart: 1\n" EVENTS
     "fn=f\n1 1\ntotals: 1\n",
     "???:f 1/1/0"},
    {"so may Cachegrind's",
     "desc: I1 cache: x\ncmd: a\nfn=2\n1 2\n" EVENTS "fn=f\n1 1\nsummary: 1\n", "???:f 1/1/0"},
    {"also in a file that begins with it",
     "cmd: a\nx=1\n1 2\n" EVENTS "fn=f\n1 1\nsummary: 1\ncmd: b\n1 4\n" EVENTS
     "fn=f\n1 1\nsummary: 1\n",
     "???:f 2/2/0"},
    {"where a name ends it", "cmd: a\nfl=a\n" EVENTS "fn=f\n1 1\n", "a:f 1/1/0"},
    {"and so may xtree's",
     "creator: xtree-1\npid: 7\ncmd: a\n1 2\n" EVENTS "fn=f\n1 1\ntotals: 1\n", "???:f 1/1/0"},
    {"a last line without a newline is no cut while 99% of the summary is there",
     EVENTS "summary: 100\nfn=f\n1 99", "???:f 99/99/0"},
    {"nor where calls show that the file is not Cachegrind's",
     "cmd: a\n" EVENTS "fn=f\ncfn=f\ncalls=1\n1 0", "???:f 0/0/1"},
    {"nor is a summary that is off by half", EVENTS "summary: 10\nfn=f\n1 5\n", "???:f 5/5/0"},
    {"or by any amount in a file that has its totals", EVENTS "summary: 10\nfn=f\n1 1\ntotals: 1\n",
     "???:f 1/1/0"},
    {"stackprof's totals are known to be wrong",
     "creator: stackprof\n" EVENTS "fn=f\n1 1\ntotals: 2\n", "???:f 1/1/0"},
    {"remake's cost lines have the time of the prerequisites in them",
     "creator: remake 4.3\nevents: Wt\nfn=all\n1 10\ncfn=a\ncalls=1 1\n1 7\nfn=a\n1 7\n",
     "???:a 7/7/1, ???:all 3/10/0"},
    {"a producer that reads as any other may be named last", EVENTS "fn=f\n1 1\ncreator: yappi\n",
     "???:f 1/1/0"},
    {"but nothing else runs on from a command",
     "creator: callgrind\ncmd: a\nfl=a\n" EVENTS "fn=f\n1 1\ntotals: 1\n", "a:f 1/1/0"},
    {"the producer may be named late",
     EVENTS "fl=a\ncreator: callgrind\nfn=f\n1 1\nfn=f'2\n1 5\ntotals: 6\n", "a:f 6/6/0"},
    {"and its later parts may have other events",
     "events: A B C\nfl=a\ncreator: xdebug 3\nfn=f\n1 1 1 1\nsummary: 1\n"
     "events: C B A\nfn=g\n1 0 0 70000\nsummary: 1\n",
     "a:f 1/1/0, a:g 70000/70000/0"},
    {"a summary may stand within a call",
     EVENTS "fn=f\n1 5\ncfn=g\ncalls=1 1\nsummary: 105\n1 100\nfn=g\n1 100\n",
     "???:f 5/105/0, ???:g 100/100/1"},
    {"a concatenated file has its own positions",
     "version: 1\npositions: instr line\n" EVENTS "fn=f\n0x1 1 5\nversion: 1\n" EVENTS
     "fn=g\n1 100\n",
     "???:f 5/5/0, ???:g 100/100/0"},
    {"a file may have no body", CALLGRIND "summary: 0\n\ntotals: 0\n", ""},
    {"a part may have no body",
     "part: 1\n" CALLGRIND "totals: 0\npart: 2\n" EVENTS "fn=f\n1 1\ntotals: 1\n", "???:f 1/1/0"},
    {"Xdebug 2 is known by its version, and a summary does not end a record",
     "version: 0.9.6\n" EVENTS "fn=f\n1 1\nfn=g\n1 2\ncfn=f\ncalls=1 0 0\n1 1\n"
     "fn=f\n\nsummary: 7\n\n1 4\ncfn=g\ncalls=1 0 0\n1 3\n",
     "???:f 5/7/1, ???:g 2/3/1"},
};

TEST(each_rule_holds_without_a_warning) {
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        const char *got = summary_of(profile_of(RULES[i].text), 0);
        ck_assert_msg(strcmp(got, RULES[i].expected) == 0, "%s: got %s", RULES[i].rule, got);
        ck_assert_msg(warnings.length == 0, "%s: %s", RULES[i].rule, text_string(&warnings));
    }
}

static const char *command_in(const char *text) {
    const Profile *profile = profile_of(text);
    return profile_string(profile, profile->origin->commands.ids.at[0]);
}

TEST(a_command_takes_its_later_lines_up_to_a_kilobyte_but_no_other_key) {
    ck_assert_str_eq(command_in("cmd: a\nb c\nnote: x\n# y\nd\n" EVENTS), "a b c d");
    Text text = text_new(arena);
    text_format(&text, "cmd: %01022d\nb\nc\n" EVENTS, 0);
    ck_assert_str_eq(command_in(text_string(&text)) + 1021, "0 b");
}

TEST(contexts_can_be_kept_apart) {
    Profile *profile = empty_profile();
    add_input(profile,
              span_of(CALLGRIND "fn=(3) f\n1 2\nfn=(4) g\nfn=(9) (3)'2'(4)\n1 1\n"
                                "fn=(10) (9)'(9)\n1 4\ntotals: 7\n"),
              (ParseOptions){.split_contexts = true});
    ck_assert_str_eq(summary_of(profile, 0), "???:f 2/2/0, ???:f'2'g 1/1/0, ???:f'f 4/4/0");
}

static uint32_t last_line_after(const char *header) {
    Text text = text_new(arena);
    text_format(&text,
                "%spositions: instr line\nfn=f\n0x10 10 1\ncfn=g\ncalls=1 +8 +50\n* +5 1\n"
                "+1 -2 1\ntotals: 2\n",
                header);
    Profile *profile = empty_profile();
    add_input(profile, text_span(&text), (ParseOptions){.keep_sites = true});
    ck_assert_uint_eq(profile->sites.count, 3);
    ck_assert_uint_eq(profile->sites.at[1].key.line, 15);
    return profile->sites.at[2].key.line;
}

TEST(a_call_moves_the_base_of_positions_except_in_valgrind) {
    ck_assert_uint_eq(last_line_after(EVENTS), 13);
    ck_assert_uint_eq(last_line_after(CALLGRIND), 8);
}

TEST(a_line_may_be_longer_than_the_buffer) {
    enum { LENGTH = 1000000 };
    Text text = text_new(arena);
    text_format(&text, EVENTS "fn=%0*d\n1 5\n", LENGTH, 1);
    const Profile *profile = profile_of(text_string(&text));
    ck_assert_uint_eq(string_span(profile->strings, profile->functions.at[0].key.name).length,
                      LENGTH);
    ck_assert_int_eq(profile->events.at[0].columns[COLUMN_SELF][0], 5);
}

SUITE(dialects, a_command_takes_its_later_lines_up_to_a_kilobyte_but_no_other_key,
      each_rule_holds_without_a_warning, contexts_can_be_kept_apart,
      a_call_moves_the_base_of_positions_except_in_valgrind, a_line_may_be_longer_than_the_buffer)
