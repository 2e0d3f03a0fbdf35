#include "names/fit.h"
#include "base/text.h"
#include "support.h"

static const char *abridged(const char *name, size_t width) {
    Text result = text_new(arena);
    const Span shorter = name_shorten(&result, span_of(name), BREVITY_NONE, width);
    return arena_string(arena, shorter.at, shorter.length);
}

TEST(a_name_loses_its_arguments_and_then_its_middle) {
    static const char NAME[] = "void std::detail::impl::vector<int>::push<long>(long&&)";
    static const struct {
        size_t width;
        const char *result;
    } CASES[] = {
        {55, NAME},
        {54, "std::detail::impl::vector::push"},
        {30, "std::...::impl::vector::push"},
        {27, "std::...::vector::push"},
        {21, "...::vector::push"},
        {16, "std::...::push"},
        {13, "...::push"},
        {8, "push"},
        {0, "push"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        ck_assert_str_eq(abridged(NAME, CASES[i].width), CASES[i].result);
}

TEST(each_language_keeps_its_last_component) {
    static const char *const CASES[][3] = {
        {"<alloc::vec::Vec<T> as core::ops::Drop>::drop", "<...Vec as ...Drop>::drop", "drop"},
        {"Symfony\\Component\\Yaml\\Parser->parse", "Symfony\\...\\Parser->parse", "parse"},
        {"core::iter::adapters::map::{{closure}}", "core::...::map::{{closure}}",
         "map::{{closure}}"},
        {"a_long_namespace::type::operator->(int)", "...::type::operator->", "operator->"},
        {"a_long_namespace::type::operator std::string()", "...::operator std::string",
         "operator std::string"},
        {"ns::run(int)::{lambda()#1}::operator()() const", "run::{lambda#1}::operator()",
         "run::{lambda#1}::operator()"},
        {"{closure:/usr/share/php/a.php:6-9}", "{closure:/usr/share/php/a.php:6-9}",
         "{closure:/usr/share/php/a.php:6-9}"},
        {"pthread_getattr_np@@GLIBC_2.32", "pthread_getattr_np", "pthread_getattr_np"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        ck_assert_str_eq(abridged(CASES[i][0], 27), CASES[i][1]);
        ck_assert_str_eq(abridged(CASES[i][0], 0), CASES[i][2]);
    }
}

TEST(any_name_fits_unless_its_last_component_does_not) {
    static const char *const PIECES[] = {
        "a", "bcd",  "::",       "->", "\\",           "<", ">", "(", ")", "{",
        "}", " as ", "operator", "@@", "\xe8\xae\xa1", "/"};
    uint64_t seed = 5;
    for (int round = 0; round < 3000; round++) {
        Text name = text_new(arena);
        for (uint32_t left = random_below(&seed, 20); left > 0; left--)
            text_add(&name, PIECES[random_below(&seed, COUNT_OF(PIECES))]);
        const size_t width = random_below(&seed, 30);
        const char *result = abridged(text_string(&name), width);
        REQUIRE(utf8_width(span_of(result)) <= width || strcmp(result, abridged(name.at, 0)) == 0,
                "%s in %zu is %s", name.at, width, result);
    }
}

static const char *label_in(const Label *label, size_t width) {
    Text buffer = text_new(arena);
    const LabelParts parts = label_fit(&buffer, label, width);
    return formatted(arena, "%.*s%.*s%.*s", (int)parts.file.length, parts.file.at,
                     (int)parts.title.length, parts.title.at, (int)parts.object.length,
                     parts.object.at);
}

TEST(a_label_loses_its_arguments_object_file_and_scopes_in_turn) {
    static const char TEXT[] =
        "tree.cc:outer::inner::deep::rebalance_subtree(Node*, int)[libtree.so]";
    const Label label = {TEXT, span_between(strchr(TEXT, ':') + 1, strchr(TEXT, '[')),
                         .line = NONE};
    ck_assert_str_eq(label_in(&label, 69), TEXT);
    ck_assert_str_eq(label_in(&label, 68),
                     "tree.cc:outer::inner::deep::rebalance_subtree[libtree.so]");
    ck_assert_str_eq(label_in(&label, 56), "tree.cc:outer::inner::deep::rebalance_subtree");
    ck_assert_str_eq(label_in(&label, 44), "outer::inner::deep::rebalance_subtree");
    ck_assert_str_eq(label_in(&label, 36), "outer::...::deep::rebalance_subtree");
    ck_assert_str_eq(label_in(&label, 17), "rebalance_subtree");
    ck_assert_str_eq(label_in(&label, 12), "...e_subtree");
}

/* Graphviz and GitHub limit bytes, and a combining accent has two bytes and no width. */
TEST(characters_without_width_cannot_make_a_fitted_text_long) {
    Text text = text_new(arena);
    for (int i = 0; i < 10000; i++)
        text_add(&text, "\xcc\x81");
    Text buffer = text_new(arena);
    ck_assert_uint_le(text_fit(&buffer, text_span(&text), 100).length, 600);
}

SUITE(fit, a_label_loses_its_arguments_object_file_and_scopes_in_turn,
      characters_without_width_cannot_make_a_fitted_text_long,
      a_name_loses_its_arguments_and_then_its_middle, each_language_keeps_its_last_component,
      any_name_fits_unless_its_last_component_does_not)
