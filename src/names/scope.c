#include "names/names.h"

/* A name's two scopes are both prefixes of the shortened name, and these are their lengths. */
typedef struct ScopeLengths {
    size_t outermost, innermost;
} ScopeLengths;

/* Returns where `part` first occurs outside brackets, or else the end of the text. */
static const char *find_outside(Span text, const char *part) {
    int depth = 0;
    for (const char *at = text.at; at < span_end(text); at++) {
        if (depth == 0 && span_starts_with(span_between(at, span_end(text)), part))
            return at;
        depth = symbol_depth_after(text, at, depth);
    }
    return span_end(text);
}

static Span without_prefixes(Span name, const char *const *prefixes) {
    for (const char *const *prefix = prefixes; *prefix;)
        prefix = span_take_prefix(&name, *prefix) ? prefixes : prefix + 1;
    return name;
}

/* Returns the method that a block or a thunk belongs to. Other names come back whole. */
static Span method_of(Span name) {
    static const char *const PREFIXES[] = {"[] in ",
                                           "block in ",
                                           "rescue in ",
                                           "ensure in ",
                                           "non-virtual thunk to ",
                                           "virtual thunk to ",
                                           "covariant return thunk to ",
                                           "TLS wrapper function for ",
                                           "TLS init function for ",
                                           "transaction clone for ",
                                           NULL};
    name = without_prefixes(name, PREFIXES);
    const char *in = find_outside(name, " in ");
    /* Ruby writes a nested block as "block (2 levels) in f". */
    if (span_starts_with(name, "block (") && in < span_end(name))
        name = span_between(in + strlen(" in "), span_end(name));
    return span_between(name.at, find_outside(name, "{trait-method:"));
}

/* Returns whether `at` is a slash between scopes. ruby-prof writes Shop::Cart as Shop/Cart. */
static bool is_ruby_slash(Span name, const char *at) {
    return *at == '/' && is_capital(*name.at) && at + 1 < span_end(name) && is_capital(at[1]);
}

/*
 * Returns the class of a name whose angle brackets enclose nothing, such as Smalltalk's
 * "Kernel.Ledger class>>new" or Ruby's "Shop/Cart::<=>". It is empty for any other name.
 */
static Span plain_class(Span name) {
    const char *end = span_end(name);
    const char *at = name.at;
    while (at < end &&
           (is_word_char(*at) || strchr(".:", *at) || *at & 0x80 || is_ruby_slash(name, at)))
        at++;
    const Span class = span_between(name.at, at);
    Span rest = span_between(at, end);
    span_take_prefix(&rest, " class");
    if (span_starts_with(rest, ">>") && !memchr(class.at, ':', class.length) &&
        !span_is(class, "operator"))
        return class;
    while (rest.length > 0 && strchr("<=>", *rest.at))
        rest = span_between(rest.at + 1, end);
    const bool is_operator = rest.length == 0 && class.length > 2 && at[-1] == ':' && at[-2] == ':';
    return (Span){name.at, is_operator ? class.length - 2 : 0};
}

/* Returns the text in the angle brackets that open at `at` if "::" follows them, or nothing. */
static Span qualifier_at(const char *at, const char *end) {
    const char *close =
        at < end && *at == '<' ? find_outside(span_between(at + 1, end), ">::") : end;
    return close < end ? span_between(at + 1, close) : (Span){at, 0};
}

/* Strips references and lifetimes from a Rust type, so that a reference counts as its target. */
static Span without_references(Span type) {
    static const char *const PREFIXES[] = {"&", "mut ", "dyn ", "impl ", NULL};
    for (type = without_prefixes(type, PREFIXES);
         span_starts_with(type, "'") || span_starts_with(type, "for<");) {
        const char *blank = find_outside(type, " ");
        type = span_between(blank + (blank < span_end(type)), span_end(type));
        type = without_prefixes(type, PREFIXES);
    }
    return type;
}

/* Returns whether a Rust type is a slice, array, tuple or pointer, which are in no module. */
static bool is_compound(Span type) {
    static const char *const STARTS[] = {"[", "(", "*", "!", "fn(", "unsafe ", "extern ", NULL};
    return span_starts_with_any(type, STARTS);
}

/* Returns T for Rust's <T as Trait>::f and m::<impl Trait for T>::f, and otherwise nothing. */
static Span implementing_type(Span name) {
    const char *end = span_end(name);
    const char *impl = find_outside(name, "::<impl ");
    const Span inside = qualifier_at(impl < end ? impl + 2 : name.at, end);
    const char *after_for = find_outside(inside, " for ");
    if (after_for < span_end(inside))
        return without_references(span_between(after_for + strlen(" for "), span_end(inside)));
    return without_references(span_between(inside.at, find_outside(inside, " as ")));
}

/* Returns whether `rest` is a compiler's suffix on a C name, as in Main.cold or Main._omp_fn.0. */
static bool is_suffix(Span rest) {
    static const char *const STARTS[] = {".cold", ".localalias", "._omp_", ".omp_", NULL};
    return span_starts_with_any(rest, STARTS) || (rest.length > 1 && is_digit(rest.at[1]));
}

/* Returns the length of the separator of scopes at `at`, or 0. A dot is one only in Ruby. */
static size_t separator_at(Span part, const char *at, const char *end) {
    const Span rest = span_between(at, end);
    if (span_starts_with(rest, "::") || span_starts_with(rest, "->"))
        return 2;
    return *at == '\\' || *at == '#' || is_ruby_slash(part, at) ||
           (*at == '.' && is_capital(*part.at) && !is_suffix(rest));
}

/* Returns whether a file follows this word in a PHP name, as in "require::a.php". */
static bool names_a_file(Span first) {
    static const char *const KEYWORDS[] = {"require",      "require_once", "include",
                                           "include_once", "eval",         NULL};
    return span_is_any(first, KEYWORDS);
}

/* Returns whether `part` starts as GCC, Rust, Clang or LLVM name a closure or an unnamed type. */
static bool is_closure(Span part) {
    static const char *const STARTS[] = {"{", "$_", "'lambda", "'unnamed", "<lambda", NULL};
    return span_starts_with_any(part, STARTS) && !span_starts_with(part, "{closure:");
}

/*
 * Returns whether the part of a name before its first closure is a function, and so is no scope.
 * GCC names a lambda outside any function after its variable, which is no scope either. In the
 * names of other compilers only a parameter list shows a function, as in f()::$_0.
 */
static bool has_closure_in_function(Span name) {
    static const char *const ENDINGS[] = {")", " const", " volatile", "&", " main", NULL};
    const char *end = span_end(name);
    const char *at = find_outside(name, "::");
    while (at < end && !is_closure(span_between(at + 2, end)))
        at = find_outside(span_between(at + 2, end), "::");
    const Span before = span_between(name.at, at);
    const Span rest = span_between(at, end);
    if (span_starts_with(rest, "::{") && !span_starts_with(rest, "::{unnamed"))
        return !span_starts_with(rest, "::{impl");
    if (span_ends_with_any(before, ENDINGS))
        return !span_ends_with(before, span_of("(anonymous namespace)"));
    return span_is(before, "main");
}

/* Finds the scopes of a qualified name whose arguments have been removed. */
static ScopeLengths find_scopes(Span path, bool is_in_function) {
    const char *end = span_end(path);
    ScopeLengths scopes = {0};
    size_t before = 0; /* the scope around the innermost one so far */
    bool is_php = false;
    for (const char *part = path.at, *at = part; at < end; at++) {
        const Span rest = span_between(part, end);
        /* A closure of C++ or Rust belongs where its function does. */
        if (!is_php && is_closure(rest))
            return is_in_function ? (ScopeLengths){before ? scopes.outermost : 0, before} : scopes;
        if (*part == '{' || *part == '<' ||
            (span_starts_with(rest, "operator") && (rest.length == 8 || !is_word_char(part[8]))))
            break;
        const size_t length = at > part ? separator_at(rest, at, end) : 0;
        if (length == 0)
            continue;
        const size_t so_far = (size_t)(at - path.at);
        if (scopes.outermost == 0 && names_a_file(span_between(part, at)) &&
            span_end(rest) > at + 2 && memchr(at, '.', (size_t)(end - at)))
            break;
        scopes.outermost = scopes.outermost ? scopes.outermost : so_far;
        before = scopes.innermost;
        scopes.innermost = *at == '\\' || *at == '/' ? 0 : so_far;
        if (*at != '\\' && *at != '/' && (*at != ':' || is_php))
            break; /* All that follows is the method's name. */
        is_php |= *at == '\\';
        part = at + length;
        at = part - 1;
    }
    return scopes;
}

static void add_scope(Span name, bool outermost, Text *result) {
    const size_t start = result->length;
    symbol_gist(name, result);
    const ScopeLengths scopes = find_scopes((Span){result->at + start, result->length - start},
                                            has_closure_in_function(name));
    result->length = start + (outermost ? scopes.outermost : scopes.innermost);
}

/*
 * Returns the class of a method if the class has a path or an address for a name, like PHP's
 * {anonymous-class:FILE:4-9} and class@anonymous, or Ruby's #<Class:0x7f3a>. It is empty for any
 * other class.
 */
static Span anonymous_class(Span name) {
    const char *end = span_end(name);
    const char *close = name.at;
    if (span_starts_with(name, "{anonymous-class:") || span_starts_with(name, "#<")) {
        const char *inside = name.at + 1 + (*name.at == '#');
        close = find_outside(span_between(inside, end), *name.at == '#' ? ">" : "}") + 1;
    } else if (span_find(span_between(name.at, find_outside(name, ":")), span_of("@anonymous"))) {
        const char *arrow = find_outside(name, "->");
        close = arrow < end ? arrow : find_outside(name, "::");
    }
    return span_between(name.at, close < end ? close : name.at);
}

/* Go */

typedef struct GoName {
    Span package, type; /* both empty unless the name is Go's */
} GoName;

/* Go's closures are f.func1 and f.func1.2, and a package's own code is init.0 or glob..func1. */
static bool is_go_closure(Span part) {
    static const char *const PREFIXES[] = {"func", "gowrap", "deferwrap", NULL};
    part = without_prefixes(part, PREFIXES);
    return part.length == 0 || *part.at == '.' || is_digit(*part.at);
}

/* Splits a Go name, such as net/http.(*Server).Serve, net/http.Header.Get or net/http.Get. */
static GoName go_name(Span name, Span file) {
    const char *end = span_end(name);
    const char *last = name.at; /* the last component of the package's path */
    for (const char *at = name.at; at < end && (is_word_char(*at) || strchr("/.-%~", *at)); at++)
        last = *at == '/' ? at + 1 : last;
    const char *dot = last;
    while (dot < end && (is_word_char(*dot) || strchr("-%", *dot)))
        dot++;
    if (dot == last || dot == end || *dot != '.')
        return (GoName){0};
    Span rest = span_between(dot + 1, end);
    const bool by_pointer = span_take_prefix(&rest, "(*");
    if (!by_pointer && (last == name.at || is_capital(*name.at)) &&
        !span_ends_with(file, span_of(".go")) && !span_ends_with(file, span_of(".s")))
        return (GoName){0};

    const char *method = find_outside(rest, ".");
    const Span receiver = span_between(rest.at, find_outside(span_between(rest.at, method), ")"));
    const bool has_type =
        by_pointer || (method < end && !is_go_closure(span_between(method + 1, end)));
    return (GoName){span_between(name.at, dot),
                    span_between(rest.at, has_type ? find_outside(receiver, "[") : rest.at)};
}

/* All languages */

void scope_class(Span name, Span file, Text *result) {
    name = method_of(name);
    const GoName go = go_name(name, file);
    const Span anonymous = anonymous_class(name);
    const Span class = anonymous.length > 0 ? anonymous : plain_class(name);
    const Span type = implementing_type(name);
    if (go.type.length > 0)
        text_format(result, "%.*s.%.*s", (int)go.package.length, go.package.at, (int)go.type.length,
                    go.type.at);
    else if (class.length > 0 || is_compound(type))
        text_add_span(result, class.length > 0 ? class : type);
    else if (type.length > 0)
        symbol_shorten(type, result);
    else if (go.package.length == 0)
        add_scope(name, false, result);
}

void scope_namespace(Span name, Span file, Text *result) {
    name = method_of(name);
    const Span package = go_name(name, file).package;
    const Span anonymous = anonymous_class(name);
    const Span qualifier = qualifier_at(name.at, span_end(name));
    Span class = plain_class(name);
    if (package.length > 0 || anonymous.length > 0) {
        const Span outermost = span_between(anonymous.at, find_outside(anonymous, "\\"));
        text_add_span(result, package.length > 0 ? package : outermost);
        return;
    }
    if (class.length > 0) {
        static const char *const SEPARATORS[] = {"::", ".", "/"};
        for (size_t i = 0; i < COUNT_OF(SEPARATORS); i++)
            class = span_between(class.at, find_outside(class, SEPARATORS[i]));
        text_add_span(result, class);
        return;
    }
    if (qualifier.length > 0 && is_compound(implementing_type(name)))
        return;
    /* A type can be named after its method, as in <<A as B>::f::Guard as Drop>::drop. */
    enum { MOST_NESTED = 8 };
    for (int i = 0; i < MOST_NESTED && qualifier_at(name.at, span_end(name)).length > 0; i++)
        name = implementing_type(name);
    const size_t start = result->length;
    add_scope(name, true, result);
    /* A type in no module, as in <u32 as core::fmt::Display>::fmt, takes its trait's namespace. */
    const char *trait = find_outside(qualifier, " as ");
    if (result->length == start && trait < span_end(qualifier))
        add_scope(span_between(trait + strlen(" as "), span_end(qualifier)), true, result);
}
