#include "write/markdown_syntax.h"

enum { WIDEST_CODE = 300, NAME_WIDTH = 100 };

void comment_add(Comment *comment, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&comment->text, format, arguments);
    va_end(arguments);
}

void comment_text(Comment *comment, const char *text) {
    for (const char *at = text; *at; at++) {
        if (strchr("*~_<>[]`\\", *at))
            text_add_char(&comment->text, '\\');
        text_add_char(&comment->text, *at);
    }
}

/* Returns the name as valid UTF-8 with no control character, as GitHub's API requires. */
static const char *make_safe(Comment *comment, const char *name) {
    const Span fitted = text_fit(&comment->scratch, span_of(name), WIDEST_CODE);
    char *to = comment->scratch.at;
    for (const char *at = fitted.at; at < span_end(fitted);) {
        const Character c = utf8_first(span_between(at, span_end(fitted)));
        if (c.valid && !character_is_control(c))
            to = (char *)memmove(to, at, c.length) + c.length;
        else
            *to++ = '?';
        at += c.length;
    }
    *to = '\0';
    return fitted.at;
}

/* Nothing in a code span is markup, a link or a mention, but a bar still ends a table's cell. */
static void add_code_span(Comment *comment, const char *name, const char *bar) {
    Text *text = &comment->text;
    const char *safe = make_safe(comment, name);
    if (!*safe)
        return;
    size_t fence = 1;
    for (const char *at = safe; (at = strchr(at, '`')); at += strspn(at, "`"))
        fence = strspn(at, "`") < fence ? fence : strspn(at, "`") + 1;
    const char *padding =
        fence > 1 || *safe == ' ' ? " " : ""; /* A reader takes one blank off each end. */
    memset(text_extend(text, fence), '`', fence);
    text_add(text, padding);
    for (const char *at = safe; *at; at++)
        text_add_span(text, *at == '|' ? span_of(bar) : (Span){at, 1});
    text_add(text, padding);
    memset(text_extend(text, fence), '`', fence);
}

void comment_cell_code(Comment *comment, const char *name) {
    add_code_span(comment, name, "\\|");
}

void comment_code(Comment *comment, const char *name) {
    add_code_span(comment, name, "|");
}

void comment_html_code(Comment *comment, const char *name) {
    comment_add(comment, "<code>");
    for (const char *at = make_safe(comment, name); *at; at++) {
        if (is_word_char(*at) || strchr(" ./-", *at) || *at & 0x80)
            text_add_char(&comment->text, *at);
        else
            comment_add(comment, "&#%d;", *at);
    }
    comment_add(comment, "</code>");
}

void comment_label(Comment *comment, const Label *label, void (*add)(Comment *, const char *)) {
    Arena *scratch = arena_child(comment->text.arena);
    const Span name = name_shorten(&comment->scratch, label->title, BREVITY_NONE, NAME_WIDTH);
    add(comment, formatted(scratch, "%.*s%.*s%s", (int)(label->title.at - label->text), label->text,
                           (int)name.length, name.at, span_end(label->title)));
    arena_release(scratch);
}

void comment_block_line(Comment *comment, const char *line) {
    comment_add(comment, "%s\n", make_safe(comment, line));
}

bool comment_keep(Comment *comment) {
    const bool fits = comment->text.length <= comment->limit;
    comment->kept = comment->text.length = fits ? comment->text.length : comment->kept;
    return fits;
}
