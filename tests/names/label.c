#include "names/names.h"
#include "support.h"

TEST(paths_grow_only_where_labels_would_be_equal) {
    const Profile *profile = profile_of("events: A\n"
                                        "fl=/x/a/m.c\nfn=f\n1\nfn=only\n1\n"
                                        "fl=/x/b/m.c\nfn=f\n1\n"
                                        "fl=/y/b/m.c\nfn=f\n1\n"
                                        "fl=/x/ab/m.c\nfn=f\n1\n"
                                        "fl=m.c\nfn=f\n1\n"
                                        "fl=C:\\w\\i.php\nfn=g\n1\n"
                                        "ob=/p/l.so\nfn=g\n1\nob=/q/l.so\nfn=g\n1\n");
    static const char *const LABELS[] = {"a/m.c:f",   "m.c:only",        "x/b/m.c:f",
                                         "y/b/m.c:f", "ab/m.c:f",        "m.c:f",
                                         "i.php:g",   "i.php:g[p/l.so]", "i.php:g[q/l.so]"};
    Label *labels = NEW(arena, Label, profile->functions.count);
    labels_fill(arena, profile, (LabelStyle){0}, labels);
    for (size_t i = 0; i < COUNT_OF(LABELS); i++)
        ck_assert_str_eq(labels[i].text, LABELS[i]);
}

TEST(different_functions_never_share_a_label) {
    uint64_t seed = 3;
    Text text = text_new(arena);
    text_add(&text, "events: A\n");
    for (int i = 0; i < 1200; i++) {
        text_add(&text, i % 2 ? "\nfl=" : "ob=");
        for (uint32_t left = 1 + random_below(&seed, 6); left > 0; left--)
            text_add_char(&text, "ab//\\"[random_below(&seed, 5)]);
        text_add(&text, i % 2 ? "\nfn=f\n1\n" : "");
    }
    const Graph *graph = analyse(profile_of(text_string(&text))).graph;
    for (uint32_t i = 1; i < graph->function_count; i++) {
        const char *label = graph->labels[graph->by_label.at[i]].text;
        REQUIRE(strcmp(graph->labels[graph->by_label.at[i - 1]].text, label) != 0, "two %s", label);
    }
}

TEST(labels_go_by_text_then_name_then_file_then_object) {
    static const Label ASCENDING[] = {
        {.text = "a", .name = "z", .file = "z", .object = "z", .line = NONE},
        {.text = "b", .name = "a", .file = "z", .object = "z", .line = NONE},
        {.text = "b", .name = "b", .file = "a", .object = "z", .line = NONE},
        {.text = "b", .name = "b", .file = "b", .object = "a", .line = NONE},
        {.text = "b", .name = "b", .file = "b", .object = "b", .line = NONE},
    };
    for (size_t i = 0; i < COUNT_OF(ASCENDING); i++)
        for (size_t j = 0; j < COUNT_OF(ASCENDING); j++)
            ck_assert_int_eq(COMPARE(label_compare(&ASCENDING[i], &ASCENDING[j]), 0),
                             COMPARE(i, j));
}

static const char *rewritten(void (*rewrite)(Span, Text *), const char *name) {
    Text result = text_new(arena);
    rewrite(span_of(name), &result);
    return text_string(&result);
}

TEST(short_names_lose_arguments_and_return_types) {
    static const char *const CASES[][2] = {
        {"std::vector<int, std::allocator<int> >::at(unsigned long) const", "std::vector::at"},
        {"(anonymous namespace)::leaf(int)", "(anonymous namespace)::leaf"},
        {"A::operator()(int)", "A::operator()"},
        {"A::operator<(A const&) const", "A::operator<"},
        {"A::operator->()", "A::operator->"},
        {"bool it<J>::operator==<it<J>, decltype(nullptr)>(it<J> const&) const", "it::operator=="},
        {"auto operator<=><int>(A<int>, A<int>)", "operator<=>"},
        {"A& operator<<=<int>(A&, int)", "operator<<="},
        {"long ns::operator-<int*>(I<int*>, I<int*>)", "ns::operator-"},
        {"std::operator<< <char>(S&, char)", "std::operator<<"},
        {"operator new[](unsigned long)", "operator new[]"},
        {"f<(1>2)>(void (*)(int))::{lambda(int)#1}::operator()(int)", "f::{lambda#1}::operator()"},
        {"<alloc::vec::Vec<T> as Drop>::drop", "<alloc::vec::Vec as Drop>::drop"},
        {"core::ptr::drop_in_place<fn() -> T>", "core::ptr::drop_in_place"},
        {"std::mem::swap::<u8>", "std::mem::swap"},
        {"(below main)", NULL},
        {"<method 'get' of 'dict' objects>", NULL},
        {"main.(*Vec).Add", NULL},
        {"Ledger>><", NULL},
        {"Fixnum#<=>", NULL},
        {"A->b", NULL},
        {"open<", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        ck_assert_str_eq(rewritten(symbol_shorten, CASES[i][0]), CASES[i][CASES[i][1] != NULL]);
}

TEST(a_gist_keeps_the_function_s_own_name) {
    static const char *const CASES[][2] = {
        {"void std::loop<int*, long>(int*, long) [clone .constprop.0]", "std::loop"},
        {"std::pair<int, int> (anonymous namespace)::f<int>(int)", "(anonymous namespace)::f"},
        {"S& std::operator<< <char>(S&, char)", "std::operator<<"},
        {"void* A::operator new<int>(unsigned long)", "A::operator new"},
        {"<Vec<T> as Drop>::drop::h0123456789abcdef", "<Vec as Drop>::drop"},
        {"[] in Ledger>>total at line 4", "[] in Ledger>>total at line 4"},
        {"0x000000000001ab70", "0x1ab70"},
        {"0x0000", "0x0"},
        {"int f<int>(int) [clone .cold]", "f.cold"},
        {"int f<int>(int) [clone ._omp_fn.0]", "f [clone ._omp_fn.0]"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        ck_assert_str_eq(rewritten(symbol_gist, CASES[i][0]), CASES[i][1]);
}

TEST(stems_lose_what_compilers_vary) {
    static const char *const CASES[][2] = {
        {"f.isra.0", "f"},
        {"f.constprop.12.part.3", "f"},
        {"f(int) [clone .isra.0]", "f(int)"},
        {"a::b::h0123456789abcdef.llvm.998", "a::b"},
        {"a::h0123", "a::h0123"},
        {"f.part.", "f.part."},
        {"f.cold", "f.cold"},
        {"f.isra.0.cold", "f.cold"},
        {"g() [clone .part.0] [clone .cold]", "g().cold"},
        {"v[2]", "v[2]"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        ck_assert_str_eq(rewritten(symbol_stem, CASES[i][0]), CASES[i][1]);
}

/* The right side of each case is what GNU addr2line and Valgrind call the function. */
TEST(llvm_s_names_are_spelled_as_valgrind_s) {
    static const char *const CASES[][2] = {
        {"_$LT$core..ops..range..Range$LT$T$GT$$u20$as$u20$core..cmp..Ord$GT$::cmp::h07a0390cc367bf75",
         "<core::ops::range::Range<T> as core::cmp::Ord>::cmp"},
        {"r::count::_$u7b$$u7b$closure$u7d$$u7d$::h07a0390cc367bf75", "r::count::{{closure}}"},
        {"a::f$LT$$RF$$BP$T$C$$LP$$RP$$GT$::h07a0390cc367bf75", "a::f<&*T,()>"},
        {"cut$u2::h07a0390cc367bf75", "cut$u2"},
        {"bool std::operator<<char>(S)", "bool std::operator< <char>(S)"},
        {"S& operator<<<char>(S&, operator<<(int)::T)",
         "S& operator<< <char>(S&, operator<<(int)::T)"},
        {"not..rust$LT$", "not..rust$LT$"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        ck_assert_str_eq(rewritten(symbol_from_llvm, CASES[i][0]), CASES[i][1]);
}

SUITE(label, llvm_s_names_are_spelled_as_valgrind_s, paths_grow_only_where_labels_would_be_equal,
      different_functions_never_share_a_label, labels_go_by_text_then_name_then_file_then_object,
      short_names_lose_arguments_and_return_types, a_gist_keeps_the_function_s_own_name,
      stems_lose_what_compilers_vary)
