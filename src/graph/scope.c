#include "graph/scope.h"

#include "graph/symbol.h"

/* A name's two scopes, as the lengths of beginnings of one path. */
typedef struct Scopes {
    size_t outermost, innermost;
} Scopes;

/* Where `part` first stands outside brackets; or else the end. */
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

/* A block or a thunk belongs where its method does. */
static Span method_of(Span name) {
    static const char *const PREFIXES[] = {"[] in ",
                                           "block in ",
                                           "rescue in ",
                                           "ensure in ",
                                           "non-virtual thunk to ",
                                           "virtual thunk to ",
                                           "covariant return thunk to ",
                                           NULL};
    name = without_prefixes(name, PREFIXES);
    const char *in = find_outside(name, " in ");
    if (span_starts_with(name, "block (") && in < span_end(name)) /* block (2 levels) in f */
        name = span_between(in + strlen(" in "), span_end(name));
    return name;
}

/* Smalltalk's Kernel.Ledger class>>new, and Ruby's Integer::<=>, whose brackets enclose nothing. */
static Span plain_class(Span name) {
    const char *end = span_end(name);
    const char *at = name.at;
    while (at < end && (is_word_char(*at) || *at == '.' || *at == ':' || *at & 0x80))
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

/* What is in the angles that open at `at`, if "::" follows them; otherwise nothing. */
static Span qualifier_at(const char *at, const char *end) {
    const char *close =
        at < end && *at == '<' ? find_outside(span_between(at + 1, end), ">::") : end;
    return close < end ? span_between(at + 1, close) : (Span){at, 0};
}

static Span bare_type(Span type) {
    static const char *const PREFIXES[] = {"&", "mut ", "dyn ", "*const ", "*mut ", "impl ", NULL};
    return without_prefixes(type, PREFIXES);
}

/* Rust's <T as Trait>::f and m::<impl Trait for T>::f give T, and other names nothing. */
static Span implementing_type(Span name) {
    const char *end = span_end(name);
    const char *impl = find_outside(name, "::<impl ");
    const Span inside = qualifier_at(impl < end ? impl + 2 : name.at, end);
    const char *after_for = find_outside(inside, " for ");
    if (after_for < span_end(inside))
        return bare_type(span_between(after_for + strlen(" for "), span_end(inside)));
    return bare_type(span_between(inside.at, find_outside(inside, " as ")));
}

/* The length of what separates two parts of a path at `at`, or 0. A dot does so only in Ruby. */
static size_t separator_at(Span part, const char *at, const char *end) {
    const Span rest = span_between(at, end);
    if (span_starts_with(rest, "::") || span_starts_with(rest, "->"))
        return 2;
    return *at == '\\' || *at == '#' ||
           (*at == '.' && *part.at >= 'A' && *part.at <= 'Z' && !span_starts_with(rest, ".cold") &&
            !span_starts_with(rest, ".localalias"));
}

static bool names_a_file(Span first) {
    return span_is(first, "require") || span_is(first, "require_once") ||
           span_is(first, "include") || span_is(first, "include_once") || span_is(first, "eval");
}

/* `path` has no arguments any more. */
static Scopes split(Span path) {
    const char *end = span_end(path);
    Scopes scopes = {0};
    size_t before = 0; /* the innermost scope so far but one */
    bool is_php = false;
    for (const char *part = path.at, *at = part; at < end; at++) {
        const Span rest = span_between(part, end);
        /* A closure of C++ or Rust belongs where its function does. */
        if (*part == '{' && !span_starts_with(rest, "{closure:") && !is_php)
            return (Scopes){before ? scopes.outermost : 0, before};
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
        scopes.innermost = *at == '\\' ? 0 : so_far;
        if (*at != '\\' && (*at != ':' || is_php)) /* all that follows is the method's name */
            break;
        is_php |= *at == '\\';
        part = at + length;
        at = part - 1;
    }
    return scopes;
}

static void add_scope(Span name, bool outermost, Text *result) {
    const size_t start = result->length;
    symbol_gist(name, result);
    const Scopes scopes = split((Span){result->at + start, result->length - start});
    result->length = start + (outermost ? scopes.outermost : scopes.innermost);
}

void scope_class(Span name, Text *result) {
    name = method_of(name);
    const Span class = plain_class(name);
    const Span type = implementing_type(name);
    if (class.length > 0)
        text_add_span(result, class);
    else if (type.length > 0)
        symbol_shorten(type, result);
    else
        add_scope(name, false, result);
}

void scope_namespace(Span name, Text *result) {
    name = method_of(name);
    const Span class = plain_class(name);
    const Span qualifier = qualifier_at(name.at, span_end(name));
    const size_t start = result->length;
    if (class.length > 0) {
        text_add_span(
            result,
            span_between(class.at,
                         find_outside(span_between(class.at, find_outside(class, "::")), ".")));
        return;
    }
    add_scope(qualifier.length > 0 ? implementing_type(name) : name, true, result);
    /* In <u32 as core::fmt::Display>::fmt, the code is the trait's. */
    const char *trait = find_outside(qualifier, " as ");
    if (result->length == start && trait < span_end(qualifier))
        add_scope(span_between(trait + strlen(" as "), span_end(qualifier)), true, result);
}
