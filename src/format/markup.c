#include "format/markup.h"

#include "base/text.h"
#include "profile/number.h"
#include "report/footnote.h"

/* Null if the character can stand for itself. */
static const char *substitute(Character c) {
    static const char *const REFERENCES[] = {
        ['"'] = "&quot;", ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
    if (!c.valid)
        return "&#xfffd;";
    if (character_is_control(c))
        return "?";
    return c.code < COUNT_OF(REFERENCES) ? REFERENCES[c.code] : NULL;
}

void markup_text(Output *out, Span text) {
    while (text.length > 0) {
        const Character c = utf8_first(text);
        const char *instead = substitute(c);
        text_add_span(&out->buffer, instead ? span_of(instead) : (Span){text.at, c.length});
        text = span_between(text.at + c.length, span_end(text));
    }
}

void markup(Output *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *slot; (slot = strstr(format, "%s")); format = slot + strlen("%s")) {
        text_add_span(&out->buffer, span_between(format, slot));
        markup_text(out, span_of(va_arg(arguments, const char *)));
    }
    va_end(arguments);
    out_raw(out, format);
}

void markup_figure(Output *out, const char *figure) {
    const size_t length = strcspn(figure, "*~");
    if ((*figure == '+' || *figure == '-') && is_digit(figure[1]))
        markup(out, "<td class=\"%s\">", *figure == '+' ? "grew" : "fell");
    else
        markup(out, "<td>");
    markup_text(out, (Span){figure, length});
    if (figure[length])
        markup(out, "<i>%s</i>", figure + length);
}

void markup_note(Output *out, const char *text) {
    if (*text)
        markup(out, "<p>%s</p>\n", text);
}

void markup_marks(const Report *report) {
    for (Accuracy accuracy = ACCURACY_UPPER_BOUND; accuracy <= ACCURACY_ESTIMATE; accuracy++)
        if (report->out->marks >> accuracy & 1)
            markup(report->out, "<p class=\"mark\"><i>%s</i> %s</p>\n", number_mark(accuracy),
                   footnote_mark(report, accuracy));
}

void markup_fact(Output *out, const char *kind, const char *key, const char *lead,
                 const char *text) {
    markup(out, "<li class=\"%s\"><span>%s</span> <b>%s</b>%s</li>\n", kind, key, lead, text);
}
