#include "read/callgrind/name_table.h"
#include "support.h"

TEST(a_suffix_begins_at_the_first_apostrophe_outside_brackets) {
    static const char *const NAMES[] = {
        "f",
        "S::walk(int) const &",
        "S::walk(int) &&",
        "operator<(A, B)",
        "operator<<(S&, char)",
        "bool operator<=><int>(A, B)",
        "S& operator<< <char>(S&)",
        "A::operator->() const",
        "A::operator>>(int)",
        "A::operator()(int)",
        "f<(1>2)>(int)::{lambda(int)#1}::operator[](int)",
        "std::enable_if<(N)<(3), void>::type f<2>()",
        "<&'a T>::f",
        "<fn() -> &'a T as U>::f",
        "f<for<'a> fn(&'a u8) -> [&'a u8; 2]>",
        "two::<'a', 10>",
        "tok::<'2'>",
        "map::<Lexer<'_>, parse_operator>",
        "map::<Lexer<'_>, a::operator>",
        "my_operator<'a>",
        "call<&A::operator<>(int)",
        "tok::<'>', 'a'>",
        "tok::<'(', ' '>",
        "tok::<'\\''>",
        "tok::<'\\n'>",
        "{a'b}[c'd](e'f)",
        "stray)<'a>",
    };
    static const char *const SUFFIXES[] = {"", "'2", "'12'main", "'g",
                                           "'operator>(A, B)'<&'a T>::f"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        for (size_t s = 0; s < COUNT_OF(SUFFIXES); s++) {
            Text name = text_new(arena);
            text_format(&name, "%s%s", NAMES[i], SUFFIXES[s]);
            const Span suffix = suffix_of(text_span(&name));
            REQUIRE(span_is(suffix, SUFFIXES[s]), "%s", text_string(&name));
            REQUIRE(suffix_has_depth(suffix) == (s == 1 || s == 2), "%s", text_string(&name));
        }
    }
}

TEST(a_suffix_has_a_name_before_it_and_something_in_it) {
    ck_assert_uint_eq(suffix_of(span_of("f'")).length, 0);
    ck_assert_uint_eq(suffix_of(span_of("'2")).length, 0);
    ck_assert_uint_eq(suffix_of(span_of("'f'2")).length, 2);
    ck_assert_uint_eq(suffix_of(span_of("<'a>'")).length, 0);
    ck_assert(!suffix_has_depth(span_of("'2nd")));
    ck_assert(!suffix_has_depth(span_of("''2")));
}

SUITE(name_suffix, a_suffix_begins_at_the_first_apostrophe_outside_brackets,
      a_suffix_has_a_name_before_it_and_something_in_it)
