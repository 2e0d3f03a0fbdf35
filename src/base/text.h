/* Strings: spans of borrowed bytes, a buffer to build text in, and the characters of UTF-8. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"

#include <stdarg.h>
#include <string.h>

/* A Span is a run of bytes that something else owns. It need not end in a null byte. */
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

/* These three compare the span with each string of a list that ends in null. */
bool span_is_any(Span span, const char *const *strings);
bool span_starts_with_any(Span span, const char *const *prefixes);
bool span_ends_with_any(Span span, const char *const *endings);

/* Returns where `part` first occurs in the span, or null if it does not. */
const char *span_find(Span span, Span part);

/* Removes the prefix from the span if the span starts with it. Returns whether it did. */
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

/* Returns the span without leading blanks, and without trailing blanks and carriage returns. */
Span span_trim(Span span);

/* Removes the next blank-separated word from `rest` and returns it, or an empty span if none. */
Span span_take_word(Span *rest);

/* Returns the ending that makes a regular noun agree with a count. */
static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* A Text is a buffer that grows as bytes are added to its end. */
typedef struct Text {
    Arena *arena;
    char *at; /* the bytes, and always room for the terminator that text_string() adds */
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

/* Formats as printf() does, into a string that lasts as long as the arena. */
const char *formatted(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* The results of text_span() and text_string() are valid until the text next changes. */
static inline Span text_span(const Text *text) {
    return (Span){text->at, text->length};
}

static inline const char *text_string(Text *text) {
    text->at[text->length] = '\0';
    return text->at;
}

/*
 * A Character is decoded from UTF-8, whatever the locale. Names are treated as bytes, and are
 * decoded only to measure them, to cut them between characters and to make them safe to print.
 */
typedef struct Character {
    uint32_t code;
    uint32_t length; /* in bytes */
    bool valid;      /* false for a byte that is not UTF-8, whose value is then in `code` */
} Character;

/* Decodes the first character of a span, which must not be empty. */
Character utf8_first(Span text);

/*
 * Returns whether a terminal may act on the character instead of showing it. That holds for the C0
 * and C1 controls, for a stray byte that an 8-bit terminal takes for C1, and for the characters
 * that break a line or change its direction.
 */
bool character_is_control(Character c);

/* These two return how many columns a character or a text takes in a terminal. */
size_t character_width(Character c);
size_t utf8_width(Span text);

/* Replaces each control character with '?', in place. Returns the new length. */
size_t utf8_disarm(char *text, size_t length);

#endif
