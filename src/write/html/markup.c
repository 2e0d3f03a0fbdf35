/* Writes HTML in such a way that only a format, and never a name, can hold a tag. */
#include "write/html/html.h"

/* Returns what stands for a character, or null if it can stand for itself. */
static const char *substitute(Character c) {
    static const char *const REFERENCES[] = {
        ['"'] = "&quot;", ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
    if (!c.valid)
        return "&#xfffd;";
    if (character_is_control(c))
        return "?";
    return c.code < COUNT_OF(REFERENCES) ? REFERENCES[c.code] : NULL;
}

static bool is_plain(char c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '&' && c != '<' && c != '>';
}

void markup_text(Output *out, Span text) {
    while (text.length > 0) {
        Span plain = {text.at, 0};
        while (plain.length + 1 < text.length && is_plain(text.at[plain.length]))
            plain.length++;
        text_add_span(&out->buffer, plain);
        text = span_between(span_end(plain), span_end(text));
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

/* A change from 0 has no percentage, so it gets no mark. figures.js does the same. */
void markup_figure(Output *out, Cell cell, int aspect) {
    const Number figure = cell_spell(cell, aspect, false);
    const bool is_void =
        aspect == ASPECT_PERCENT && cell_has_sides(cell) && cell.sides[0].amount == 0;
    const char *mark = is_void ? "" : cell_mark(cell, aspect);
    if ((*figure.text == '+' || *figure.text == '-') && is_digit(figure.text[1]))
        markup(out, "<td class=\"%s\">%s", *figure.text == '+' ? "grew" : "fell", figure.text);
    else
        markup(out, "<td>%s", figure.text);
    if (*mark)
        markup(out, "<i>%s</i>", mark);
}

void markup_note(Output *out, const char *text) {
    if (text)
        markup(out, "<p>%s</p>\n", text);
}

void markup_marks(Output *out, const Answer *answer) {
    const Marks marks = answer_marks(answer);
    for (Accuracy accuracy = ACCURACY_UPPER_BOUND; accuracy <= ACCURACY_ESTIMATE; accuracy++)
        if (marks_have(marks, accuracy))
            markup(out, "<p class=\"mark\"><i>%s</i> %s</p>\n", number_mark(accuracy),
                   answer->why_marked[accuracy]);
}

void markup_fact(Output *out, const Fact *fact) {
    static const char *const CLASSES[] = {
        [FACT_COMMAND] = "command", [FACT_TOTAL] = "total",      [FACT_CHANGE] = "change",
        [FACT_REMARK] = "remark",   [FACT_FILTER] = "remark",    [FACT_OTHER_EVENTS] = "also",
        [FACT_CAVEAT] = "caveat",   [FACT_RUN_FAULT] = "caveat", [FACT_PASS] = "pass",
        [FACT_FAIL] = "fail",       [FACT_ITEM] = "remark",      [FACT_RUNS] = "remark"};
    const bool is_verdict = fact->kind == FACT_PASS || fact->kind == FACT_FAIL;
    markup(out, "<li class=\"%s\"><span>%s</span> <b>%s</b>%s</li>\n", CLASSES[fact->kind],
           is_verdict ? "" : fact->key, fact->lead, fact->text);
}

void markup_verdict(Output *out, Cell verdict) {
    markup(out, "<span class=\"%s\"><b>%s</b></span>", verdict.amount ? "fail" : "pass",
           verdict.amount ? "FAIL" : "PASS");
}

/* Only the browser cuts a name, since it knows the room. NAME_ROOM in table.js fits this width. */
Span brief_name(Output *out, const Label *label) {
    enum { SHORT_WIDTH = 24 };
    return label->is_command || text_head(label->title, SHORT_WIDTH).length == label->title.length
               ? label->title
               : name_shorten(&out->scratch, label->title, BREVITY_NO_ARGUMENTS, SIZE_MAX);
}
