/* Strings: a borrowed run of bytes, and a buffer to build one in. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"

#include <stdarg.h>
#include <string.h>

typedef struct Span {
    const char *at;
    size_t length;
} Span;

static inline Span span_of(const char *string) {
    return (Span){string, strlen(string)};
}

static inline Span span_between(const char *start, const char *end) {
    return (Span){start, (size_t)(end - start)};
}

static inline const char *span_end(Span span) {
    return span.at + span.length;
}

static inline bool span_equals(Span a, Span b) {
    return a.length == b.length && memcmp(a.at, b.at, a.length) == 0;
}

static inline bool span_is(Span span, const char *string) {
    return span_equals(span, span_of(string));
}

static inline bool span_starts_with(Span span, const char *prefix) {
    const size_t length = strlen(prefix);
    return span.length >= length && memcmp(span.at, prefix, length) == 0;
}

static inline bool span_ends_with(Span span, Span ending) {
    return span.length >= ending.length &&
           memcmp(span_end(span) - ending.length, ending.at, ending.length) == 0;
}

/* Each list ends in null. */
bool span_is_any(Span span, const char *const *strings);
bool span_starts_with_any(Span span, const char *const *prefixes);
bool span_ends_with_any(Span span, const char *const *endings);

/* Where `part` first stands in the span; null if it does not. */
const char *span_find(Span span, Span part);

/* Takes the prefix off the span if it begins so. Returns whether it did. */
static inline bool span_take_prefix(Span *span, const char *prefix) {
    if (!span_starts_with(*span, prefix))
        return false;
    *span = span_between(span->at + strlen(prefix), span_end(*span));
    return true;
}

static inline bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

static inline bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || is_capital(c);
}

static inline bool is_word_char(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline const char *skip_blanks(const char *at) {
    while (is_blank(*at))
        at++;
    return at;
}

static inline const char *skip_byte_order_mark(const char *at) {
    static const char MARK[] = "\xef\xbb\xbf";
    return starts_with(at, MARK) ? at + strlen(MARK) : at;
}

/* Without blanks at either end, or carriage returns at the far one. */
Span span_trim(Span span);

/* Takes the next blank-separated word off the front of `rest`. It is empty when none is left. */
Span span_take_word(Span *rest);

/* The ending that makes a regular noun agree with a count. */
static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

typedef struct Text {
    Arena *arena;
    char *at; /* not terminated, but there is always room for text_string() to do that */
    size_t length, capacity;
} Text;

Text text_new(Arena *arena);
void text_grow(Text *text, size_t more);

/* Lengthens the text, and returns the new bytes for the caller to fill. */
static inline char *text_extend(Text *text, size_t more) {
    if (RARELY(more >= text->capacity - text->length))
        text_grow(text, more);
    text->length += more;
    return text->at + text->length - more;
}

static inline void text_add_span(Text *text, Span span) {
    memcpy(text_extend(text, span.length), span.at, span.length);
}

static inline void text_add(Text *text, const char *string) {
    text_add_span(text, span_of(string));
}

static inline void text_add_char(Text *text, char c) {
    *text_extend(text, 1) = c;
}

/* Adds an item to a list, after `separator` unless it is the first. */
void text_add_item(Text *text, const char *separator, const char *item);

void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vformat(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* As a string that lasts as long as the arena. */
const char *formatted(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* These two last until the text next changes. */
static inline Span text_span(const Text *text) {
    return (Span){text->at, text->length};
}

static inline const char *text_string(Text *text) {
    text->at[text->length] = '\0';
    return text->at;
}

/* UTF-8 without a locale. Names are bytes; this only keeps their characters whole and harmless. */

typedef struct Character {
    uint32_t code;
    uint32_t length; /* in bytes */
    bool valid;      /* otherwise it is one stray byte, and `code` is that */
} Character;

/* The first character of a span that is not empty. */
Character utf8_first(Span text);

/*
 * Whether a terminal may act on it: C0 and C1, a stray byte that is C1 in an 8-bit terminal, and
 * what breaks a line or turns its direction.
 */
bool character_is_control(Character c);

/* The columns that it takes in a terminal. */
size_t character_width(Character c);
size_t utf8_width(Span text);

/* Replaces each control character with '?', in place. Returns the new length. */
size_t utf8_disarm(char *text, size_t length);

#endif
