#include "names/names.h"

static bool has_ending(Span name, const char *ending) {
    return span_ends_with(name, span_of(ending));
}

static bool has_beginning(const char *at, const char *end, const char *beginning) {
    return span_starts_with(span_between(at, end), beginning);
}

/* Returns what follows the bracket that closes the one at `at`, or null if none closes it. */
static const char *skip_brackets(const char *at, const char *end) {
    size_t parentheses = 0;
    size_t angles = 0;
    for (; at < end; at++) {
        if (*at == '(')
            parentheses++;
        else if (*at == ')' && parentheses > 0)
            parentheses--;
        else if (*at == '<' && parentheses == 0) /* In parentheses, '<' may be an operator. */
            angles++;
        else if (*at == '>' && parentheses == 0 && at[-1] != '-')
            angles--;
        if (parentheses == 0 && angles == 0)
            return at + 1;
    }
    return NULL;
}

/* Skips a "()", "<<" or "<" after the word "operator", so that it is not taken for a bracket. */
static const char *skip_operator(const char *at, const char *end) {
    return has_beginning(at, end, "()") || has_beginning(at, end, "<<")
               ? at + 2
               : at + has_beginning(at, end, "<");
}

static const char *skip_qualifiers(const char *at, const char *end) {
    static const char *const QUALIFIERS[] = {" const", " volatile", " &&", " &"};
    for (size_t i = 0; i < COUNT_OF(QUALIFIERS); i++)
        if (has_beginning(at, end, QUALIFIERS[i]))
            at += strlen(QUALIFIERS[i]);
    return at;
}

/*
 * Appends the name without its template arguments and parameters. Brackets hold those only where
 * they follow a name, which spares "(below main)", Python's "<module>", Go's "main.(*T).f" and the
 * outer pair of Rust's "<T as Trait>::f".
 */
static void add_without_arguments(Span name, Text *result) {
    const char *end = span_end(name);
    bool after_name = false;
    bool in_operator = false;
    for (const char *at = name.at; at < end;) {
        /* A gap comes before the brackets in C++'s "operator<< <T>" and in Rust's "f::<T>". */
        const size_t gap = in_operator && has_beginning(at, end, " <") ? 1
                           : has_beginning(at, end, "::<") && !has_beginning(at, end, "::<impl ")
                               ? 2
                               : 0;
        if (after_name && (at[gap] == '<' || at[gap] == '(')) {
            const char *after = skip_brackets(at + gap, end);
            if (!after) {
                text_add_span(result, span_between(at, end));
                return;
            }
            at = after[-1] == ')' ? skip_qualifiers(after, end) : after;
            continue;
        }
        const char *next = at + 1;
        if (!after_name && has_beginning(at, end, "operator") &&
            !(at + 8 < end && is_word_char(at[8]))) {
            next = skip_operator(at + 8, end);
            in_operator = true;
        } else if (*at == ':') {
            in_operator = false;
        }
        text_add_span(result, span_between(at, next));
        after_name = in_operator || is_word_char(*at) || *at == ']';
        at = next;
    }
}

int symbol_depth_after(Span name, const char *at, int depth) {
    if (*at == '<' || *at == '(' || *at == '[' || *at == '{')
        return depth + 1;
    const bool closes =
        *at == ')' || *at == ']' || *at == '}' || (*at == '>' && (at == name.at || at[-1] != '-'));
    return depth - (closes && depth > 0);
}

static Span without_trailing(Span name, const char *characters) {
    while (name.length > 0 && strchr(characters, name.at[name.length - 1]))
        name.length--;
    return name;
}

Span symbol_without_rust_hash(Span name) {
    enum { HASH_DIGITS = 16 };
    const Span rest = without_trailing(name, "0123456789abcdef");
    return name.length - rest.length == HASH_DIGITS && has_ending(rest, "::h")
               ? (Span){rest.at, rest.length - strlen("::h")}
               : name;
}

/* Removes one suffix that varies between builds, such as ".isra.0" or Rust's hash, if any. */
static Span without_suffix(Span name) {
    static const char *const CLONES[] = {".llvm.",     ".isra.",   ".constprop.",   ".part.",
                                         ".lto_priv.", ".__uniq.", ".specialized.", ".localalias."};
    /* Demanglers write f.isra.0 as "f() [clone .isra.0]" or as "f() (.isra.0)". */
    static const char *const WRAPPERS[][2] = {{"", ""}, {" [clone ", "]"}, {" (", ")"}};
    Span rest = symbol_without_rust_hash(name);
    if (rest.length < name.length)
        return rest;

    const char *const *wrapper = WRAPPERS[has_ending(name, "]")   ? 1
                                          : has_ending(name, ")") ? 2
                                                                  : 0];
    const Span inner = {name.at, name.length - strlen(wrapper[1])};
    rest = without_trailing(inner, "0123456789");
    for (size_t i = 0; i < COUNT_OF(CLONES) && rest.length < inner.length; i++) {
        if (!has_ending(rest, CLONES[i]))
            continue;
        rest.length -= strlen(CLONES[i]);
        return has_ending(rest, wrapper[0]) ? (Span){rest.at, rest.length - strlen(wrapper[0])}
                                            : name;
    }
    return name;
}

/*
 * Removes all the suffixes that compilers add. Returns ".cold" if the name is that of a function's
 * cold part, for the caller to put back, and otherwise "".
 */
static const char *strip_suffixes(Span *name) {
    static const char *const COLD[] = {".cold", " [clone .cold]"};
    const char *mark = "";
    for (size_t before = 0; before != name->length;) {
        before = name->length;
        *name = without_suffix(*name);
        for (size_t i = 0; i < COUNT_OF(COLD); i++) {
            if (has_ending(*name, COLD[i])) {
                name->length -= strlen(COLD[i]);
                mark = COLD[0];
            }
        }
    }
    return mark;
}

Span symbol_version(Span name) {
    const char *end = span_end(name);
    const char *sign = name.length > 1 ? memchr(name.at + 1, '@', name.length - 1) : NULL;
    const bool is_version = sign && sign + 1 < end && (sign[1] == '@' || is_capital(sign[1]));
    return span_between(is_version ? sign : end, end);
}

void symbol_stem(Span name, Text *result) {
    const char *mark = strip_suffixes(&name);
    text_add_span(result, name);
    text_add(result, mark);
}

/* Only a template's name has a return type, and there ">(" joins its arguments and parameters. */
static bool has_return_type(Span name) {
    return span_find(name, span_of(">("));
}

/* Returns a shortened name from after its last blank that is outside brackets and operators. */
static Span without_return_type(Span name) {
    const char *end = span_end(name);
    const char *start = name.at;
    int depth = 0;
    for (const char *at = name.at; at < end && !has_beginning(at, end, "operator"); at++) {
        depth = symbol_depth_after(name, at, depth);
        if (*at == ' ' && depth == 0 && !has_beginning(at, end, " ["))
            start = at + 1;
    }
    return span_between(start, end);
}

/*
 * C++ writes a function that returns a pointer to a function, or a reference to an array, within
 * that type, as in "void (*f<T>(T))(int)". Returns "f<T>(T)" for such a name, and any other whole.
 */
static Span without_declarator(Span name) {
    const char *end = span_end(name);
    int depth = 0;
    for (const char *at = name.at; at < end; depth = symbol_depth_after(name, at++, depth)) {
        if (depth > 0 || *at != '(' || at == name.at || !strchr(" *&", at[-1]))
            continue;
        const char *after = skip_brackets(at, end);
        if (!after || !(has_beginning(after, end, "(") || has_beginning(after, end, " [")))
            return name;
        Span inner = span_between(at + 1, after - 1);
        const char *member = span_find(inner, span_of("::*")); /* as in "void (A::*f<T>())(int)" */
        if (member && !strchr("*&", *inner.at))
            inner = span_between(member + strlen("::"), span_end(inner));
        if (!strchr("*&", *inner.at) || !has_return_type(inner))
            return name;
        while (span_take_prefix(&inner, "*") || span_take_prefix(&inner, "&") ||
               span_take_prefix(&inner, " const") || span_take_prefix(&inner, " "))
            continue;
        return inner;
    }
    return name;
}

void symbol_shorten(Span name, Text *result) {
    const size_t start = result->length;
    const bool is_template = has_return_type(name);
    add_without_arguments(is_template ? without_declarator(name) : name, result);
    if (is_template) {
        const Span rest = without_return_type((Span){result->at + start, result->length - start});
        memmove(result->at + start, rest.at, rest.length);
        result->length = start + rest.length;
    }
}

void symbol_gist(Span name, Text *result) {
    if (has_beginning(name.at, span_end(name), "0x")) {
        const char *digits = name.at + 2;
        while (digits + 1 < span_end(name) && *digits == '0')
            digits++;
        text_add(result, "0x");
        text_add_span(result, span_between(digits, span_end(name)));
        return;
    }
    const char *mark = strip_suffixes(&name);
    symbol_shorten(name, result);
    text_add(result, mark);
}

void symbol_last_part(Span name, Text *result) {
    const size_t start = result->length;
    symbol_shorten(name, result);
    Span last = {result->at + start, result->length - start};
    for (const char *colons; (colons = span_find(last, span_of("::")));)
        last = span_between(colons + strlen("::"), span_end(last));
    memmove(result->at + start, last.at, last.length);
    result->length = start + last.length;
}

bool symbol_is_main(Span name) {
    static const char *const NAMES[] = {"main", "{main}", "main.main", NULL};
    return span_is_any(name, NAMES) ||
           span_ends_with(symbol_without_rust_hash(name), span_of("::main"));
}
