#include "support.h"

#include <inttypes.h>

/* Returns "old self>new self" for each pair, with "-" for a side that is missing. */
static const char *grouped_pairs_of(Grouping grouping, const char *before, const char *after) {
    const Profile *old = profile_of(before);
    const Profile *new = profile_of(after);
    const Analysis sides[SIDES] = {analyse(transform_group(arena, old, all_events(old), grouping)),
                                   analyse(transform_group(arena, new, all_events(new), grouping))};
    const Lineup lineup = lineup_new(arena, sides, SIDES, NULL);
    Text text = text_new(arena);
    for (uint32_t id = 0; id < lineup.count; id++) {
        for (uint32_t side = BEFORE; side < SIDES; side++) {
            const bool is_missing = lineup_node(&lineup, id, side) == NONE;
            text_add_item(&text, side == BEFORE ? " " : ">", is_missing ? "-" : "");
            if (!is_missing)
                text_format(&text, "%" PRId64,
                            lineup_figure(&lineup, measure_self, id, 0, side).cost);
        }
    }
    return text_string(&text);
}

static const char *pairs_of(const char *before, const char *after) {
    return grouped_pairs_of(GROUP_BY_FUNCTION, before, after);
}

#define AT(file, name, cost) "fl=" file "\nfn=" name "\n1 " #cost "\n"
#define E "events: A\n"

TEST(a_rebuild_pairs_up) {
    static const char *const CASES[][3] = {
        {E AT("/a/x.c", "f", 1) AT("/a/y.c", "f", 2), E AT("/b/y.c", "f", 4) AT("/b/x.c", "f", 3),
         "1>3 2>4"},
        {E AT("/1/p/m.rs", "new", 1) AT("/1/q/m.rs", "new", 2),
         E AT("/2/q/m.rs", "new", 4) AT("/2/p/m.rs", "new", 3), "1>3 2>4"},
        {E "ob=v1\n" AT("x.c", "f", 1) AT("y.c", "f", 2),
         E "ob=v2\n" AT("x.c", "f", 3) AT("y.c", "f", 4), "1>3 2>4"},
        {E AT("x.c", "f", 1), E AT("moved.c", "f", 2), "1>2"},
        {E AT("x.c", "f.isra.0", 1), E AT("x.c", "f.constprop.3", 2), "1>2"},
        {E AT("x.c", "f", 1) AT("x.c", "f.part.0", 2), E AT("x.c", "f", 3) AT("x.c", "f.part.1", 4),
         "1>3 2>4"},
        {E AT("x", "d::h0000000000000001", 1) AT("x", "d::h0000000000000002", 2)
             AT("x", "d::h0000000000000003", 3),
         E AT("x", "d::h000000000000000a", 2) AT("x", "d::h000000000000000b", 9)
             AT("x", "d::h000000000000000c", 1),
         "2>2 3>9 1>1"},
        {E AT("/a/s.php", "{closure:/a/s.php:6-6}", 1) AT("/a/s.php", "require::/a/s.php", 2),
         E AT("/b/s.php", "require::/b/s.php", 4) AT("/b/s.php", "{closure:/b/s.php:6-6}", 3),
         "2>4 1>3"},
        {E AT("", "0x1000", 1) AT("", "0x2000", 2), E AT("", "0x1010", 1) AT("", "0x2010", 5),
         "1>1 2>- ->5"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        ck_assert_str_eq(pairs_of(CASES[i][0], CASES[i][1]), CASES[i][2]);
}

#define CLOSURE(lines, cost) AT("s.php", "{closure:s.php:" lines "}", cost)
#define CALLING(name) "cfn=" name "\ncalls=1\n1 0\n"

TEST(a_closure_that_moved_is_the_same_one) {
    static const char *const CASES[][3] = {
        {E CLOSURE("2-2", 1), E CLOSURE("3-3", 2), "1>2"},
        {E AT("a.st", "[] in A>>b at line 4", 1), E AT("a.st", "[] in A>>b at line 14", 2), "1>2"},
        {E AT("/1/d.py", "<lambda> /1/d.py:9", 1), E AT("/2/d.py", "<lambda> /2/d.py:10", 2),
         "1>2"},
        /* Each closure is where the next one was, and line 10 sorts before line 9 as text. */
        {E CLOSURE("8-8", 1) CLOSURE("9-9", 2), E CLOSURE("9-9", 3) CLOSURE("10-10", 4), "2>4 1>3"},
        /* A new closure comes first. The old ones are known by their lengths or their callees. */
        {E CLOSURE("2-3", 1) CLOSURE("4-7", 2),
         E CLOSURE("2-2", 5) CLOSURE("3-4", 3) CLOSURE("5-8", 4), "->5 1>3 2>4"},
        {E CLOSURE("2-2", 1) CALLING("g"), E CLOSURE("2-2", 5) CLOSURE("3-3", 3) CALLING("g"),
         "0>0 ->5 1>3"},
        /* Nothing moved, and the two closures have only traded their callees. */
        {E CLOSURE("2-2", 1) CALLING("g") CLOSURE("3-3", 2),
         E CLOSURE("2-2", 3) CLOSURE("3-3", 4) CALLING("g"), "0>0 1>3 2>4"},
        {E CLOSURE("2-2", 1), E CLOSURE("3-9", 2) CALLING("g"), "->0 1>2"},
        {E AT("p/s.php", "{closure:p/s.php:2-2}", 1) AT("q/s.php", "{closure:q/s.php:3-3}", 2),
         E AT("p/s.php", "{closure:p/s.php:9-9}", 3) AT("q/s.php", "{closure:q/s.php:4-4}", 4),
         "1>3 2>4"},
        /* No pair is made with two candidates, across files, or by numbers that are not lines. */
        {E CLOSURE("2-2", 1), E CLOSURE("3-3", 2) CLOSURE("4-4", 3), "1>- ->2 ->3"},
        {E CLOSURE("2-2", 1), E AT("t.php", "{closure:t.php:2-2}", 2), "1>- ->2"},
        {E AT("a", "step1", 1) AT("a", "f<2>", 2), E AT("a", "step2", 3) AT("a", "f<3>", 4),
         "2>- ->4 1>- ->3"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        ck_assert_str_eq(pairs_of(CASES[i][0], CASES[i][1]), CASES[i][2]);
}

/*
 * Returns a profile whose functions, numbered from 1 between `head` and `tail`, have these costs.
 */
static const char *numbered(const char *head, const char *tail, const int *costs) {
    Text text = text_new(arena);
    text_add(&text, E "fl=a\n");
    for (int i = 0; costs[i]; i++)
        text_format(&text, "fn=%s%d%s\n1 %d\n", head, i + 1, tail, costs[i]);
    return text_string(&text);
}

TEST(a_new_lambda_leaves_the_others_as_they_were) {
    static const char *const SPELLINGS[][2] = {
        {"main::{lambda(int)#", "}::operator()(int) const"},
        {"void std::sort<int*, main::{lambda(int, int)#", "}>(int*, int*)"},
        {"main::$_", "::operator()(int) const"},
        {"main::'lambda", "'(int)::operator()(int) const"},
        {"f(A::{unnamed type#", "})"},
        {"app::run::{closure#", "}"},
        {"main._omp_fn.", ""},
        {"main.run.func", ""},
        {"main.run-range", ""},
        {"__cxx_global_var_init.", ""},
        {"f.cold.", ""},
    };
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        const char *const *name = SPELLINGS[i];
        const char *few = numbered(name[0], name[1], (const int[]){90, 40, 0});
        const char *more = numbered(name[0], name[1], (const int[]){7, 90, 40, 0});
        ck_assert_str_eq(pairs_of(few, more), "->7 90>90 40>40");
        const char *swapped = numbered(name[0], name[1], (const int[]){40, 90, 0});
        const char *changed = numbered(name[0], name[1], (const int[]){41, 91, 0});
        ck_assert_str_eq(pairs_of(few, swapped), "40>40 90>90");
        ck_assert_str_eq(pairs_of(few, changed), "90>41 40>91");
    }
}

TEST(what_a_build_adds_to_a_name_is_no_change) {
    static const char *const NAMES[][2] = {
        {"f(int) [clone .__uniq.1188223344]", "f(int) [clone .__uniq.2900112233]"},
        {"f.__uniq.1188223344.llvm.77", "f.__uniq.2900112233"},
        {"f() (.llvm.123)", "f() (.llvm.456)"},
        {"std::vector<int>::size[abi:ne180100]() const",
         "std::vector<int>::size[abi:ne190107]() const"},
        {"core[9f3c2a1b7d4e5f60]::ptr::read", "core[0123456789abcdef]::ptr::read"},
        {"memcpy@@GLIBC_2.14", "memcpy@GLIBC_2.2.5"},
        {"php::call_user_func:{/ci/base/a.php:12}", "php::call_user_func:{/ci/change/a.php:12}"},
        {"php::call_user_func:{C:\\old\\a.php:12}", "php::call_user_func:{C:\\new\\a.php:13}"},
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        ck_assert_str_eq(pairs_of(formatted(arena, E AT("a", "%s", 1), NAMES[i][0]),
                                  formatted(arena, E AT("a", "%s", 2), NAMES[i][1])),
                         "1>2");
}

TEST(an_address_pairs_by_its_callers_and_callees) {
    const char *before = E AT("", "0x1000", 1) CALLING("f") AT("", "0x2000", 2) CALLING("g");
    const char *changed = E AT("", "0x1010", 3) CALLING("g") AT("", "0x3000", 4) CALLING("f");
    const char *shifted = E AT("", "0x2000", 1) CALLING("f") AT("", "0x3000", 2) CALLING("g");
    ck_assert_str_eq(pairs_of(before, changed), "2>3 1>4 0>0 0>0");
    ck_assert_str_eq(pairs_of(before, shifted), "1>1 2>2 0>0 0>0");
}

TEST(an_ambiguous_name_pairs_with_nothing) {
    ck_assert_str_eq(pairs_of(E AT("a.c", "f", 1) AT("b.c", "f", 2), E AT("c.c", "f", 3)),
                     "1>- 2>- ->3");
}

TEST(a_group_is_known_by_its_finest_path_alone) {
    const char *before = E "ob=/1/app\n" AT("/1/a.c", "f", 1);
    const char *moved = E "ob=/2/app\n" AT("/2/a.c", "f", 2);
    const char *relinked = E "ob=/1/other\n" AT("/1/a.c", "f", 2);
    const char *rewritten = E "ob=/1/app\n" AT("/1/b.c", "f", 2);
    ck_assert_str_eq(grouped_pairs_of(GROUP_BY_FILE, before, moved), "1>2");
    ck_assert_str_eq(grouped_pairs_of(GROUP_BY_FILE, before, relinked), "1>2");
    ck_assert_str_eq(grouped_pairs_of(GROUP_BY_FILE, before, rewritten), "1>- ->2");
    ck_assert_str_eq(grouped_pairs_of(GROUP_BY_OBJECT, before, moved), "1>2");
    ck_assert_str_eq(grouped_pairs_of(GROUP_BY_OBJECT, before, relinked), "1>- ->2");
}

SUITE(lineup, a_group_is_known_by_its_finest_path_alone, a_rebuild_pairs_up,
      a_closure_that_moved_is_the_same_one, a_new_lambda_leaves_the_others_as_they_were,
      what_a_build_adds_to_a_name_is_no_change, an_address_pairs_by_its_callers_and_callees,
      an_ambiguous_name_pairs_with_nothing)
