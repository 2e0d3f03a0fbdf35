#include "base/pattern.h"
#include "support.h"

/* The results are those of sed -E, except that "&" stands for itself here. */
TEST(substitutions_agree_with_sed) {
    static const char *const CASES[][3] = {
        {"s/a/b/", "banana", "bbnana"},
        {"s/a/b/g", "banana", "bbnbnb"},
        {"s/^a//g", "aab", "ab"},
        {"s/x*/-/g", "abc", "-a-b-c-"},
        {"s/a*/-/g", "baac", "-b-c-"},
        {"s/(a)|(b)/[\\2\\1]/g", "ab", "[a][b]"},
        {"s/^\\[\\] in (.*) at line [0-9]+$/\\1/", "[] in A>>b at line 4", "A>>b"},
        {"s/\\/old\\//\\/new\\//", "/old/a.c", "/new/a.c"},
        {"s|/old|/new|", "/old/a.c", "/new/a.c"},
        {"s/b/\\\\\\0&/", "abc", "a\\b&c"},
        {"s/z/y/", "abc", "abc"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Text result = text_new(arena);
        substitution_apply(substitution_new(arena, "-x", CASES[i][0]), CASES[i][1], &result);
        ck_assert_str_eq(text_string(&result), CASES[i][2]);
    }
}

static void compile(void *source) {
    substitution_new(arena, "-x", source);
}

TEST(faulty_substitutions_are_usage_errors) {
    static const char *const CASES[][2] = {
        {"", "not of the form"},        {"s/a/b", "not of the form"},
        {"s/a/b/i", "not of the form"}, {"s/a/b\\", "not of the form"},
        {"s/(/b/", "not a POSIX"},      {"s/(a)/\\2/", "uses \\2 but has 1 group"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *message = failure_of(compile, CASES[i][0]);
        ASSERT_CONTAINS(message, CASES[i][1]);
        ck_assert(arena->errors->is_usage);
    }
}

SUITE(pattern, substitutions_agree_with_sed, faulty_substitutions_are_usage_errors)
