#include "base/syntax.h"
#include "support.h"

#include <regex.h>

/* The results are those of sed -E, but for "&", which here is itself. */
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
        substitution_apply(substitution_new(arena, NEW(arena, PatternMeter, 1), "-x", CASES[i][0]),
                           CASES[i][1], &result);
        ck_assert_str_eq(text_string(&result), CASES[i][2]);
    }
}

static void compile(void *source) {
    substitution_new(arena, NEW(arena, PatternMeter, 1), "-x", source);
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

static const char *random_text(uint64_t *seed, const char *const *pieces, uint32_t count) {
    Text text = text_new(arena);
    for (uint32_t left = random_below(seed, 7); left > 0; left--)
        text_add(&text, pieces[random_below(seed, count)]);
    return text_string(&text);
}

TEST(a_sweep_matches_what_its_pattern_does) {
    static const char *const SYNTAX[] = {"a",  "b",   ".",    "*",    "+",
                                         "?",  "|",   "(",    ")",    "^",
                                         "$",  "\\|", "[|(]", "[]|]", "[^][:alpha:]|]",
                                         "{2}"};
    static const char *const LETTERS[] = {"a", "b", "|", ")", "]", "^", "\xe9"};
    uint64_t seed = 5;
    for (int round = 0; round < 4000; round++) {
        const char *source = random_text(&seed, SYNTAX, COUNT_OF(SYNTAX));
        regex_t plain;
        if (regcomp(&plain, source, REG_EXTENDED | REG_NOSUB) != 0)
            continue;
        const char *sweep_source = regex_as_sweep(arena, source);
        regex_t sweep;
        REQUIRE(regcomp(&sweep, sweep_source ? sweep_source : source, REG_EXTENDED | REG_NOSUB) ==
                    0,
                "%s", source);
        for (int i = 0; i < 10; i++) {
            const char *name = random_text(&seed, LETTERS, COUNT_OF(LETTERS));
            REQUIRE(regexec(&sweep, name, 0, NULL, 0) == regexec(&plain, name, 0, NULL, 0),
                    "%s on %s", source, name);
        }
        regfree(&sweep);
        regfree(&plain);
    }
    ck_assert_str_eq(regex_as_sweep(arena, "a+z|b|(c|d)*z|^e*z|f*{2}|(g*)\\1"),
                     "^.*a+z|b|^.*(c|d)*z|^e*z|f*{2}|(g*)\\1");
    ck_assert_ptr_null(regex_as_sweep(arena, "a\\*[+]z|(b.*)|c.........*z"));
}

TEST(repeats_multiply_only_where_they_nest) {
    ck_assert(!regex_is_too_large("a{10000}") && regex_is_too_large("a{10001}"));
    ck_assert(!regex_is_too_large("a{99}b{1,99}(cd){99,}") && regex_is_too_large("(a{999}){0,99}"));
    ck_assert(regex_is_too_large("a{999}{99}") && !regex_is_too_large("\\{99999}[{]99999}"));
    char nested[MAX_NESTING + 2] = "";
    ck_assert(!regex_is_too_large(memset(nested, '(', MAX_NESTING)));
    ck_assert(regex_is_too_large(memset(nested, '(', MAX_NESTING + 1)));
}

SUITE(pattern, a_sweep_matches_what_its_pattern_does, repeats_multiply_only_where_they_nest,
      substitutions_agree_with_sed, faulty_substitutions_are_usage_errors)
