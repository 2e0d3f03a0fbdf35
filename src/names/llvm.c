/* Spells the names that LLVM demangles as Valgrind does, where the difference would hurt. */
#include "names/names.h"

#include <stdlib.h>

/* Takes an escape such as "$LT$" or "$u20$" off the text. Returns its character, or 0 if none. */
static char take_rust_escape(Span *text) {
    static const char *const ESCAPES[] = {"$SP$", "$BP$", "$RF$", "$LT$",
                                          "$GT$", "$LP$", "$RP$", "$C$"};
    for (size_t i = 0; i < COUNT_OF(ESCAPES); i++)
        if (span_take_prefix(text, ESCAPES[i]))
            return "@*&<>(),"[i];
    const size_t length = strlen("$u20$");
    if (text->length < length || !span_starts_with(*text, "$u") || text->at[length - 1] != '$')
        return '\0';
    const char code = (char)(strtoul(text->at + strlen("$u"), NULL, 16) & 0x7f);
    if (code)
        *text = span_between(text->at + length, span_end(*text));
    return code;
}

static void unescape_rust(Span name, Text *result) {
    for (Span rest = name; rest.length > 0;) {
        /* A part that begins with an escape has an underscore before it. */
        if (span_starts_with(rest, "_$") && (rest.at == name.at || rest.at[-1] == ':'))
            span_take_prefix(&rest, "_");
        const char escaped = take_rust_escape(&rest);
        if (escaped) {
            text_add_char(result, escaped);
        } else if (span_take_prefix(&rest, "..")) {
            text_add(result, "::");
        } else {
            text_add_char(result, *rest.at);
            rest = span_between(rest.at + 1, span_end(rest));
        }
    }
}

/* LLVM joins "operator<" or "operator<<" and the template arguments that follow it. */
static void space_operators(Span name, Text *result) {
    const Span joined = span_of("operator<<");
    for (const char *at; (at = span_find(name, joined)) && at + joined.length < span_end(name);) {
        const char *after = at + joined.length;
        const char *split = is_word_char(*after) ? after - 1 : after;
        text_add_span(result, span_between(name.at, split));
        text_add(result, *split == '<' ? " " : "");
        name = span_between(split, span_end(name));
    }
    text_add_span(result, name);
}

void symbol_from_llvm(Span name, Text *result) {
    const Span unhashed = symbol_without_rust_hash(name);
    (unhashed.length < name.length ? unescape_rust : space_operators)(unhashed, result);
}
