#include "graph/scope.h"
#include "support.h"

static const struct {
    const char *name, *class, *namespace;
} NAMES[] = {
    {"main", "", ""},
    {"(below main)", "", ""},
    {"luaV_concat.part.0", "", ""},
    {"PyObject_Malloc.cold", "", ""},
    {"operator>>(std::istream&, A&)", "", ""},
    {"operator new(unsigned long)", "", ""},
    {"<method 'read' of '_io.BufferedReader' objects>", "", ""},

    {"geo::Vec<int, 3>::operator+(geo::Vec<int, 3> const&) const", "geo::Vec", "geo"},
    {"a::B::operator->() const", "a::B", "a"},
    {"a::B::operator std::string() const", "a::B", "a"},
    {"a::B::operator<(a::B const&)", "a::B", "a"},
    {"std::remove_reference<int&>::type&& std::move<int&>(int&)", "std", "std"},
    {"a::T b::C<a::U>::get<int>(a::V)", "b::C", "b"},
    {"(anonymous namespace)::Pool::get(unsigned int)", "(anonymous namespace)::Pool",
     "(anonymous namespace)"},
    {"a::B::name[abi:cxx11]() const [clone .isra.0]", "a::B", "a"},
    {"a::B::run(int)::{lambda(int)#1}::operator()(int) const", "a::B", "a"},
    {"main::{lambda(int, int)#1}::operator()(int, int) const", "", ""},
    {"non-virtual thunk to a::B::~B()", "a::B", "a"},

    {"alloc::sync::Arc<T>::drop_slow::h0123456789abcdef", "alloc::sync::Arc", "alloc"},
    {"std::sync::once::Once::call_once::{{closure}}", "std::sync::once::Once", "std"},
    {"std::rt::lang_start::<()>::{closure#0}", "std::rt", "std"},
    {"<alloc::vec::Vec<T, A> as core::ops::drop::Drop>::drop", "alloc::vec::Vec", "alloc"},
    {"<&std::io::stdio::Stdout as std::io::Write>::write_fmt", "std::io::stdio::Stdout", "std"},
    {"<std::sync::once::Once>::call_once::<a::b::{closure#0}>::{closure#0}",
     "std::sync::once::Once", "std"},
    {"<a::F<fn() -> u8> as b::T>::f", "a::F", "a"},
    {"<u32 as core::fmt::Display>::fmt", "u32", "core"},
    {"core::num::<impl core::str::traits::FromStr for i32>::from_str", "i32", "core"},

    {"Twig\\Node\\Node->compile", "Twig\\Node\\Node", "Twig"},
    {"Symfony\\Yaml\\Inline::parse", "Symfony\\Yaml\\Inline", "Symfony"},
    {"Twig\\escape", "", "Twig"},
    {"A\\B::A\\{closure:/x/B.php:265-271}", "A\\B", "A"},
    {"A\\B->A\\{closure:/x/B.php:265-271}", "A\\B", "A"},
    {"A\\{closure:/x/B.php:265-271}", "", "A"},
    {"Kernel::{closure:/x/B.php:1-2}", "Kernel", "Kernel"},
    {"{closure:C:\\x\\autoload.php:13-116}", "", ""},
    {"require_once::C:\\x\\a.php", "", ""},
    {"php::strlen", "php", "php"},
    {"php::SplFileInfo->isDir", "php::SplFileInfo", "php"},
    {"{main}", "", ""},

    {"Net::HTTP#request", "Net::HTTP", "Net"},
    {"Net::HTTP.start", "Net::HTTP", "Net"},
    {"Vec#[]=", "Vec", "Vec"},
    {"Fixnum#<=>", "Fixnum", "Fixnum"},
    {"Integer::<", "Integer", "Integer"},
    {"A::B::<=>", "A::B", "A"},
    {"Integer::>>", "Integer", "Integer"},
    {"block (2 levels) in A::B#each", "A::B", "A"},
    {"block in <main>", "", ""},

    {"Ledger>>total", "Ledger", "Ledger"},
    {"Bank.Entry class>>new:", "Bank.Entry", "Bank"},
    {"[] in [] in Integer>>>> at line 4", "Integer", "Integer"},
};

TEST(each_language_has_its_classes_and_namespaces) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Text got = text_new(arena);
        scope_class(span_of(NAMES[i].name), &got);
        ck_assert_msg(strcmp(text_string(&got), NAMES[i].class) == 0, "class of %s: %s",
                      NAMES[i].name, got.at);
        got.length = 0;
        scope_namespace(span_of(NAMES[i].name), &got);
        ck_assert_msg(strcmp(text_string(&got), NAMES[i].namespace) == 0, "namespace of %s: %s",
                      NAMES[i].name, got.at);
    }
}

SUITE(scope, each_language_has_its_classes_and_namespaces)
