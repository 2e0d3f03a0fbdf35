/* The header, the labels and the footnotes of every view in text. */
#include "write/text/text.h"

#include <stdio.h>

/* Names */

void put_path(Output *out, Style style, Span path, size_t reserved) {
    out_styled(out, style, text_fit(&out->scratch, path, out_room(out, reserved)));
}

void put_name(Output *out, Span name, Brevity brevity, size_t reserved) {
    out_span(out, name_fit(&out->scratch, name, brevity, out_room(out, reserved)));
}

/* Source text is read from the left, so it loses its end. */
void put_source(Output *out, Span text, size_t reserved) {
    const Span plain = text_without_tabs(&out->scratch, text);
    const size_t room = out_room(out, reserved);
    const bool fits = text_head(plain, room).length == plain.length;
    out_span(out, fits ? plain : text_head(plain, room - strlen(ELLIPSIS)));
    out_styled(out, STYLE_FAINT, span_of(fits ? "" : ELLIPSIS));
}

/* A label moves to the next line if not even the last part of its name fits on this one. */
void put_fitted_label(Output *out, const Label *label, size_t reserved) {
    const bool is_line = label->line != NONE;
    size_t least = 0;
    if (out->width > 0 && utf8_width(span_of(label->text)) > out_room(out, reserved))
        least = utf8_width(name_shorten(&out->scratch, label->title, BREVITY_NONE, 0)) +
                (is_line ? utf8_width(span_between(label->text, label->title.at)) : 0);
    out_make_room(out, least, reserved);
    const LabelParts parts = label_fit(&out->scratch, label, out_room(out, reserved));
    out_styled(out, is_line ? STYLE_PLAIN : STYLE_FAINT, parts.file);
    out_span(out, parts.title);
    out_styled(out, STYLE_FAINT, parts.object);
}

void put_label(Output *out, const Answer *answer, uint32_t id, bool tagged, size_t reserved) {
    const Label *label = &answer->roster.labels[id];
    if (out->muted)
        return;
    if (id >= answer->roster.function_count) {
        out_styled(out, STYLE_CYCLE, label->title);
        return;
    }
    char tag[32];
    const bool has_tag = tagged && answer->roster.cycles[id] != 0;
    const int tag_length =
        has_tag ? snprintf(tag, sizeof tag, " <cycle %u>", answer->roster.cycles[id]) : 0;
    if (out->width == 0 && !out->palette)
        out_text(out, label->text);
    else
        put_fitted_label(out, label, reserved + (size_t)tag_length);
    if (has_tag)
        out_styled(out, STYLE_CYCLE, span_of(tag));
}

/* The header */

void put_key(Output *out, const char *key) {
    out_styled(out, STYLE_HEADING, span_of(key));
    out_spaces(out, strlen(key) < HEADER_INDENT ? HEADER_INDENT - strlen(key) : 1);
}

void put_fact(Output *out, const Answer *answer, const Fact *fact) {
    const Span lead = span_of(fact->lead);
    put_key(out, fact->continues ? "" : fact->key);
    if (fact->kind == FACT_COMMAND || fact->kind == FACT_CHANGE) {
        if (fact->kind == FACT_COMMAND)
            put_path(out, STYLE_PLAIN, lead, strlen(fact->text));
        else
            out_styled(out, cell_style(answer->events.at[fact->event].total, ASPECT_AMOUNT), lead);
        out_text(out, fact->text);
        out_end_line(out);
    } else if (fact->kind == FACT_PASS || fact->kind == FACT_FAIL) {
        out_styled(out, fact->kind == FACT_FAIL ? STYLE_HOT : STYLE_GOOD, lead);
        out_paragraph(out, HEADER_INDENT, "%s", fact->text);
    } else {
        out_paragraph(out, HEADER_INDENT, "%s%s", fact->lead, fact->text);
    }
}

/* What the filters keep is given for the first event alone. */
void put_header(Output *out, const Answer *answer) {
    for (uint32_t i = 0; i < answer->facts.count; i++)
        if (answer->facts.at[i].kind != FACT_FILTER || answer->facts.at[i].event == 0)
            put_fact(out, answer, &answer->facts.at[i]);
    out_end_line(out);
}

/* Footnotes */

void put_notes(Output *out, Texts notes) {
    if (notes.count > 0)
        out_end_line(out);
    for (uint32_t i = 0; i < notes.count; i++)
        out_paragraph(out, 0, "%s", notes.at[i]);
}

void put_note(Output *out, const char *note) {
    put_notes(out, (Texts){&note, note != NULL, 1});
}

void put_omissions(Output *out, const Answer *answer, const Table *table) {
    const SourceSummary *sources = &answer->sources;
    if (sources->missing_count > 0) {
        const char *more = sources->missing_count > 1 ? formatted(out->buffer.arena, " and %u more",
                                                                  sources->missing_count - 1)
                                                      : "";
        put_note(out, SOURCES_NOT_FOUND);
        out_spaces(out, 2);
        put_path(out, STYLE_PLAIN, span_of(sources->first_missing), strlen(more));
        out_text(out, more);
        out_end_line(out);
    }
    put_note(out, table->omitted ? table->omitted : table->hint);
    if (table->omitted && table->hint)
        out_paragraph(out, 0, "%s", table->hint);
}

void put_marks(Output *out, const Answer *answer, Marks marks) {
    for (Accuracy accuracy = ACCURACY_UPPER_BOUND; accuracy <= ACCURACY_ESTIMATE; accuracy++) {
        if (marks_have(marks, accuracy)) {
            out_end_line(out);
            out_paragraph(out, 2, "%s %s", number_mark(accuracy), answer->why_marked[accuracy]);
        }
    }
}
