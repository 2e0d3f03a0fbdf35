#include "names/names.h"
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
    {"app::Box::run()::$_0::operator()(int) const", "app::Box", "app"},
    {"app::$_0::operator()(int) const", "app", "app"},
    {"(anonymous namespace)::$_1::operator()() const", "(anonymous namespace)",
     "(anonymous namespace)"},
    {"app::hot::{lambda(int)#1}::operator()(int) const", "app", "app"},
    {"auto main::$_0::operator()<int>(int) const", "", ""},
    {"app::Box::get() const::$_0::operator()() const", "app::Box", "app"},
    {"app::Box::{unnamed type#1}::m()", "app::Box", "app"},
    {"TLS wrapper function for app::counter", "app", "app"},
    {"Main._omp_fn.0", "", ""},
    {"app::Box::run()::'lambda0'(int)::operator()(int) const", "app::Box", "app"},
    {"void (*&&std::forward<void (*)(int)>(std::remove_reference<void (*)(int)>::type&))(int)",
     "std", "std"},
    {"char const (&a::B::pick<4ul>(char const (&) [4ul])) [4ul]", "a::B", "a"},
    {"void (a::C::*a::B::member<int>())(int)", "a::B", "a"},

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
    {"<&'a shop::Cart as core::iter::IntoIterator>::into_iter", "shop::Cart", "shop"},
    {"<&'_ mut shop::Cart as core::fmt::Write>::write_str", "shop::Cart", "shop"},
    {"<[alloc::string::String]>::split_at_mut", "[alloc::string::String]", ""},
    {"<(r::geo::P, u8) as r::Area>::area", "(r::geo::P, u8)", ""},
    {"r::geo::{impl#3}::area", "r::geo", "r"},
    {"<<r::A as r::B>::f::Guard as core::ops::drop::Drop>::drop", "<r::A as r::B>::f::Guard", "r"},
    {"<*const ()>::is_null", "*const ()", ""},
    {"<[r::geo::P; 4] as r::Area>::area", "[r::geo::P; 4]", ""},

    {"net/http.(*Server).Serve", "net/http.Server", "net/http"},
    {"net/http.Header.Get", "net/http.Header", "net/http"},
    {"net/http.(*Server).Serve.func1", "net/http.Server", "net/http"},
    {"github.com/a/b.Parse.func2", "", "github.com/a/b"},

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
    {"App\\Base@anonymous->f", "App\\Base@anonymous", "App"},
    {"App\\Cart->x{trait-method:App\\T->x}", "App\\Cart", "App"},
    {"{anonymous-class:/x/a.php:4-9}->run", "{anonymous-class:/x/a.php:4-9}",
     "{anonymous-class:/x/a.php:4-9}"},

    {"Net::HTTP#request", "Net::HTTP", "Net"},
    {"Net::HTTP.start", "Net::HTTP", "Net"},
    {"Vec#[]=", "Vec", "Vec"},
    {"Fixnum#<=>", "Fixnum", "Fixnum"},
    {"Integer::<", "Integer", "Integer"},
    {"A::B::<=>", "A::B", "A"},
    {"Integer::>>", "Integer", "Integer"},
    {"Shop/Cart::total", "Shop/Cart", "Shop"},
    {"Shop/Cart::<=>", "Shop/Cart", "Shop"},
    {"block (2 levels) in A::B#each", "A::B", "A"},
    {"block in <main>", "", ""},

    {"Ledger>>total", "Ledger", "Ledger"},
    {"Bank.Entry class>>new:", "Bank.Entry", "Bank"},
    {"[] in [] in Integer>>>> at line 4", "Integer", "Integer"},
};

static void check_scopes(const char *name, const char *file, const char *class,
                         const char *namespace) {
    Text got = text_new(arena);
    scope_class(span_of(name), span_of(file), &got);
    ck_assert_msg(strcmp(text_string(&got), class) == 0, "class of %s: %s", name, got.at);
    got.length = 0;
    scope_namespace(span_of(name), span_of(file), &got);
    ck_assert_msg(strcmp(text_string(&got), namespace) == 0, "namespace of %s: %s", name, got.at);
}

TEST(each_language_has_its_classes_and_namespaces) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        check_scopes(NAMES[i].name, "", NAMES[i].class, NAMES[i].namespace);
}

TEST(only_the_file_tells_a_go_package_from_a_suffix_in_c) {
    check_scopes("main.run", "main.go", "", "main");
    check_scopes("main.Cart.Total", "main.go", "main.Cart", "main");
    check_scopes("main.run", "main.c", "", "");
}

SUITE(scope, each_language_has_its_classes_and_namespaces,
      only_the_file_tells_a_go_package_from_a_suffix_in_c)
