#include "names/fit.h"

#include "base/text.h"
#include "names/names.h"

/* Limits on bytes follow from limits on width, even for characters that take no room. */
enum { MOST_BYTES_PER_COLUMN = 5 };

static bool fits(Span text, size_t more, size_t width) {
    return text.length + more <= width ||
           (text.length / MOST_BYTES_PER_COLUMN <= width && utf8_width(text) + more <= width);
}

Span text_head(Span text, size_t width) {
    const char *at = text.at;
    for (size_t used = 0; at < span_end(text) && text.length > width;) {
        const Character c = utf8_first(span_between(at, span_end(text)));
        used += character_width(c);
        if (used > width || (size_t)(at - text.at) / MOST_BYTES_PER_COLUMN > width)
            return span_between(text.at, at);
        at += c.length;
    }
    return text;
}

/* Returns the longest end of `text` that is no wider than `width`. */
static Span text_tail(Span text, size_t width) {
    size_t left = utf8_width(text);
    while (left > width || text.length / MOST_BYTES_PER_COLUMN > width) {
        const Character c = utf8_first(text);
        left -= character_width(c);
        text = span_between(text.at + c.length, span_end(text));
    }
    return text;
}

/* Names and paths differ most at their ends, so the end gets two thirds of the room, or all. */
static void add_fitted(Text *result, Span text, size_t width) {
    if (fits(text, 0, width)) {
        text_add_span(result, text);
        return;
    }
    const size_t kept = width > strlen(ELLIPSIS) ? width - strlen(ELLIPSIS) : 0;
    const Span head = text_head(text, kept < 2 * (size_t)LEAST_ROOM ? 0 : kept / 3);
    text_add_span(result, head);
    text_add(result, ELLIPSIS);
    text_add_span(result, text_tail(text, kept - (size_t)cost_max(
                                                     (Cost)utf8_width(head),
                                                     (Cost)(head.length / MOST_BYTES_PER_COLUMN))));
}

Span text_fit(Text *buffer, Span text, size_t width) {
    buffer->length = 0;
    add_fitted(buffer, text, width);
    return text_span(buffer);
}

Span text_without_tabs(Text *buffer, Span line) {
    enum { TAB_WIDTH = 8 };
    buffer->length = 0;
    for (const char *at = line.at; at < span_end(line); at++) {
        if (*at != '\t')
            text_add_char(buffer, *at);
        else
            text_format(buffer, "%*s", (int)(TAB_WIDTH - buffer->length % TAB_WIDTH), "");
    }
    return text_span(buffer);
}

/* Turns <a::b::T as c::Trait>::f into <...T as ...Trait>::f. */
static void drop_modules(Span name, Text *result) {
    const char *end = span_end(name);
    int depth = 0;
    for (const char *at = name.at; at < end; at++) {
        const char *last = at; /* The last word of the path that begins at `at`. */
        const char *after = at;
        for (; depth > 0 && after < end && (is_word_char(*after) || *after == ':'); after++)
            last = after > at && after[-1] == ':' && *after == ':' ? after + 1 : last;
        text_add(result, last > at ? ELLIPSIS : "");
        text_add_span(result, span_between(last, after));
        if ((at = after) == end)
            break;
        text_add_char(result, *at);
        depth = symbol_depth_after(name, at, depth);
    }
}

/* Returns the next separator of scopes, or an empty span. A closure stays with its function. */
static Span next_separator(Span rest) {
    static const char *const SEPARATORS[] = {"::", "->", "\\", "/"};
    const char *end = span_end(rest);
    int depth = 0;
    for (const char *at = rest.at; at < end && !span_starts_with(rest, "operator"); at++) {
        for (size_t i = 0; depth == 0 && at > rest.at && i < COUNT_OF(SEPARATORS); i++) {
            Span after = span_between(at, end);
            if (span_take_prefix(&after, SEPARATORS[i]) && after.length > 0 &&
                !span_starts_with(after, "{") &&
                !(at[-1] == '}' && span_starts_with(after, "operator")))
                return span_between(at, after.at);
        }
        depth = symbol_depth_after(rest, at, depth);
    }
    return (Span){end, 0};
}

static Span separator_after(Span separator, Span name) {
    return next_separator(span_between(span_end(separator), span_end(name)));
}

/* Drops scopes from the middle, then the first scope, and then all but the last part. */
static void drop_middle(Span name, size_t width, Text *result) {
    Span cut = next_separator(name);
    const Span head = span_between(name.at, span_end(cut));
    const size_t with_head = utf8_width(head) + strlen(ELLIPSIS);
    Span last = name;
    for (Span next = separator_after(cut, name); cut.length > 0;) {
        const Span after_next = separator_after(next, name);
        const Span tail = span_between(cut.at, span_end(name));
        const bool has_head = cut.at > span_end(head) && fits(tail, with_head, width);
        if (has_head || (after_next.length == 0 && fits(tail, strlen(ELLIPSIS), width))) {
            text_add_span(result, has_head ? head : span_of(""));
            text_add(result, ELLIPSIS);
            text_add_span(result, tail);
            return;
        }
        last = span_between(span_end(cut), span_end(name));
        cut = next;
        next = after_next;
    }
    text_add_span(result, last);
}

static void drop_version(Span name, Text *result) {
    text_add_span(result, span_between(name.at, symbol_version(name).at));
}

static Span without_namespaces(Span name) {
    const char *start = span_end(name);
    while (start > name.at && start[-1] != '\\')
        start--;
    return start < span_end(name) ? span_between(start, span_end(name)) : name;
}

static void add_shortened(Text *result, Span name, Brevity brevity, size_t width) {
    static void (*const STEPS[])(Span, Text *) = {symbol_gist, drop_version, drop_modules};
    Arena *scratch = arena_child(result->arena);
    for (size_t i = 0; i < COUNT_OF(STEPS) && (!fits(name, 0, width) || (i == 0 && brevity)); i++) {
        Text shorter = text_new(scratch);
        STEPS[i](name, &shorter);
        name = text_span(&shorter);
        name = brevity == BREVITY_NO_NAMESPACES ? without_namespaces(name) : name;
    }
    if (fits(name, 0, width))
        text_add_span(result, name);
    else
        drop_middle(name, width, result);
    arena_release(scratch);
}

Span name_shorten(Text *buffer, Span name, Brevity brevity, size_t width) {
    if (brevity == BREVITY_NONE && fits(name, 0, width))
        return name;
    buffer->length = 0;
    add_shortened(buffer, name, brevity, width);
    return text_span(buffer);
}

static void add_name(Text *result, Span name, Brevity brevity, size_t width) {
    Text shorter = text_new(result->arena);
    add_fitted(result, name_shorten(&shorter, name, brevity, width), width);
    arena_release(shorter.at);
}

Span name_fit(Text *buffer, Span name, Brevity brevity, size_t width) {
    buffer->length = 0;
    add_name(buffer, name, brevity, width);
    return text_span(buffer);
}

LabelParts label_fit(Text *buffer, const Label *label, size_t width) {
    LabelParts parts = {span_between(label->text, label->title.at), label->title,
                        span_of(span_end(label->title))};
    if (fits(span_between(label->text, span_end(parts.object)), 0, width))
        return parts;
    parts.title = name_shorten(buffer, label->title, BREVITY_NO_ARGUMENTS, SIZE_MAX);
    const size_t needed = utf8_width(parts.file) + utf8_width(parts.title);
    if (!fits(parts.object, needed, width))
        parts.object.length = 0;
    if (needed <= width)
        return parts;

    parts.file.length = label->line == NONE ? 0 : parts.file.length;
    const Span file = text_fit(buffer, parts.file, room_after(LEAST_ROOM, width));
    add_name(buffer, label->title, BREVITY_NONE, room_after(utf8_width(file), width));
    return (LabelParts){{buffer->at, file.length},
                        {buffer->at + file.length, buffer->length - file.length},
                        parts.object};
}
