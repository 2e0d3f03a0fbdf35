#include "base/text.h"

#include <stdio.h>

bool span_is_any(Span span, const char *const *strings) {
    while (*strings && !span_is(span, *strings))
        strings++;
    return *strings;
}

bool span_starts_with_any(Span span, const char *const *prefixes) {
    while (*prefixes && !span_starts_with(span, *prefixes))
        prefixes++;
    return *prefixes;
}

bool span_ends_with_any(Span span, const char *const *endings) {
    while (*endings && !span_ends_with(span, span_of(*endings)))
        endings++;
    return *endings;
}

const char *span_find(Span span, Span part) {
    return memmem(span.at, span.length, part.at, part.length);
}

Span span_trim(Span span) {
    const char *start = span.at;
    const char *end = span_end(span);
    while (end > start && (is_blank(end[-1]) || end[-1] == '\r'))
        end--;
    while (start < end && is_blank(*start))
        start++;
    return span_between(start, end);
}

Span span_take_word(Span *rest) {
    *rest = span_trim(*rest);
    Span word = {rest->at, 0};
    while (word.length < rest->length && !is_blank(word.at[word.length]))
        word.length++;
    *rest = span_between(span_end(word), span_end(*rest));
    return word;
}

Text text_new(Arena *arena) {
    enum { FIRST_CAPACITY = 256 };
    return (Text){arena, NEW(arena, char, FIRST_CAPACITY), 0, FIRST_CAPACITY};
}

void text_grow(Text *text, size_t more) {
    const size_t capacity = text->capacity + (more > text->capacity ? more : text->capacity);
    text->at = arena_resize(text->arena, text->at, capacity, 1);
    text->capacity = capacity;
}

void text_add_item(Text *text, const char *separator, const char *item) {
    if (text->length > 0)
        text_add(text, separator);
    text_add(text, item);
}

void text_vformat(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const size_t room = text->capacity - text->length;
    const int length = vsnprintf(text->at + text->length, room, format, again);
    va_end(again);
    if (length < 0)
        arena_exhausted(text->arena);
    char *start = text_extend(text, (size_t)length);
    if ((size_t)length >= room)
        vsnprintf(start, (size_t)length + 1, format, arguments);
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

const char *formatted(Arena *arena, const char *format, ...) {
    Text text = text_new(arena);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}
