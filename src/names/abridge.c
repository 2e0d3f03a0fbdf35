#include "names/abridge.h"

#include "base/text.h"
#include "names/names.h"

static bool fits(Span text, size_t more, size_t width) {
    enum { LONGEST_CHARACTER = 4 };
    return text.length / LONGEST_CHARACTER <= width && utf8_width(text) + more <= width;
}

/* <a::b::T as c::Trait>::f becomes <...T as ...Trait>::f. */
static void drop_modules(Span name, Text *result) {
    const char *end = span_end(name);
    int depth = 0;
    for (const char *at = name.at; at < end; at++) {
        const char *last = at; /* word of the path that begins here */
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

/* The next separator of two components, or an empty span. A closure is one with its function. */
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

/* The last two components count for more than the first, and that for more than the others. */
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

void abridge(Span name, size_t width, Text *result) {
    static void (*const STEPS[])(Span, Text *) = {symbol_gist, drop_version, drop_modules};
    Arena *scratch = arena_child(result->arena);
    for (size_t i = 0; i < COUNT_OF(STEPS) && !fits(name, 0, width); i++) {
        Text shorter = text_new(scratch);
        STEPS[i](name, &shorter);
        name = text_span(&shorter);
    }
    if (fits(name, 0, width))
        text_add_span(result, name);
    else
        drop_middle(name, width, result);
    arena_release(scratch);
}
