#include "format/comment.h"

#include "base/text.h"
#include "names/abridge.h"

enum { LONGEST_NAME = 300 /* bytes */ };

Comment comment_new(Output *out) {
    return (Comment){out, text_new(out->buffer.arena), 0, COMMENT_SIZE};
}

void comment_add(Comment *comment, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&comment->text, format, arguments);
    va_end(arguments);
}

void comment_text(Comment *comment, const char *text) {
    for (const char *at = text; *at; at++)
        comment_add(comment, "%s%c", strchr("*~_<>[]`\\", *at) ? "\\" : "", *at);
}

typedef struct SafeName {
    char text[LONGEST_NAME + 16];
} SafeName;

/* Valid UTF-8 with no control character, since GitHub's API takes nothing else. */
static SafeName make_safe(Span name) {
    SafeName safe = {""};
    char *to = safe.text;
    const char *gap = name.length > LONGEST_NAME ? name.at + LONGEST_NAME / 2 : span_end(name);
    bool is_cut = false;
    for (const char *at = name.at; at < span_end(name);) {
        const Character c = utf8_first(span_between(at, span_end(name)));
        if (at >= gap && span_end(name) - at > LONGEST_NAME / 2) {
            to = is_cut ? to : stpcpy(to, ELLIPSIS);
            is_cut = true;
        } else if (c.valid && !character_is_control(c)) {
            to = (char *)memcpy(to, at, c.length) + c.length;
        } else {
            *to++ = '?';
        }
        at += c.length;
    }
    return safe;
}

/* Nothing within a code span is markup, a link or a mention; but a bar still ends a table's cell.
 */
static void add_code_span(Text *text, Span name, const char *bar) {
    const SafeName safe = make_safe(name);
    if (name.length == 0)
        return;
    size_t fence = 1;
    for (const char *at = safe.text; (at = strchr(at, '`')); at += strspn(at, "`"))
        fence = strspn(at, "`") < fence ? fence : strspn(at, "`") + 1;
    const bool is_padded = fence > 1 || safe.text[0] == ' '; /* a reader takes one off each end */
    memset(text_extend(text, fence), '`', fence);
    text_add(text, is_padded ? " " : "");
    for (const char *at = safe.text; *at; at++)
        text_add_span(text, *at == '|' ? span_of(bar) : (Span){at, 1});
    text_add(text, is_padded ? " " : "");
    memset(text_extend(text, fence), '`', fence);
}

void comment_cell_code(Comment *comment, Span name) {
    add_code_span(&comment->text, name, "\\|");
}

void comment_code(Comment *comment, Span name) {
    add_code_span(&comment->text, name, "|");
}

void comment_html_code(Comment *comment, Span name) {
    const SafeName safe = make_safe(name);
    comment_add(comment, "<code>");
    for (const char *at = safe.text; *at; at++) {
        if (is_word_char(*at) || strchr(" ./-", *at) || *at & 0x80)
            text_add_char(&comment->text, *at);
        else
            comment_add(comment, "&#%d;", *at);
    }
    comment_add(comment, "</code>");
}

void comment_figure(Comment *comment, const char *figure, Accuracy accuracy) {
    comment_add(comment, "%s%s%s", figure, accuracy == ACCURACY_EXACT ? "" : "\\",
                out_mark(comment->out, accuracy));
}

bool comment_keep(Comment *comment) {
    const bool fits = comment->text.length <= comment->limit;
    comment->kept = comment->text.length = fits ? comment->text.length : comment->kept;
    return fits;
}

void comment_write(Comment *comment) {
    out_raw(comment->out, text_string(&comment->text));
    out_end_line(comment->out);
}
