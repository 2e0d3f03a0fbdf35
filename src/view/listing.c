#include "view/listing.h"

#include "view/page.h"

enum { TEXT_INDENT = 32 /* that of labels in the default table */ };

void listing_draw(const Report *report, const char *last, void (*draw)(Table *, const void *),
                  const void *context) {
    Table table = {.arena = report->arena, .out = report->out};
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        table_add_column(&table, "", analysis_event_name(&report->analysis, e));
        if (!report->options->counts)
            table_add_column(&table, "", "percent");
    }
    table_add_column(&table, "", last);
    table_draw(&table, draw, context);
    arena_release(table.columns.at);
}

void listing_heading(Output *out, const char *before, const char *path, const char *note) {
    out_format(out, "-- %s", before);
    out_fitted(out, STYLE_PLAIN, span_of(path), out_room(out, strlen(note)));
    out_text(out, note);
    out_end_line(out);
}

void listing_origin(Output *out, Located file, const char *recorded) {
    if (!file.by_ending)
        return;
    out_text(out, "   recorded as ");
    out_fitted(out, STYLE_PLAIN, span_of(recorded), out_room(out, 0));
    out_end_line(out);
}

static void put_figure(Table *table, const Report *report, uint32_t event, Figure figure) {
    const Costs *costs = &report->analysis.costs[event];
    page_count_cell(table, costs, figure.cost, figure.accuracy);
    if (!report->options->counts)
        page_percent_cell(table, costs, figure.cost, figure.accuracy);
}

void listing_cells(Table *table, const Report *report, Lines lines, const char *last) {
    bool has_self = false;
    for (uint32_t i = 0; i < lines.count; i++)
        has_self |= line_is_self(&lines.at[i]);
    for (uint32_t e = 0; has_self && e < report->analysis.event_count; e++)
        put_figure(table, report, e, lines_self(&report->analysis, lines, e));
    while (table->next < table->columns.count - 1)
        table_cell(table, "");
    table_marked_cell(table, STYLE_FAINT, last, "");
    table_end_cells(table);
}

static void put_call(const Report *report, const Line *line) {
    Output *out = report->out;
    char note[80] = "";
    if (line->count > 0)
        snprintf(note, sizeof note, " (%s%s %scall%s)", number_grouped(line->count).text,
                 out_mark(out, estimate_if(line->estimated)), line->recursive ? "recursive " : "",
                 plural((uint64_t)line->count));
    else if (line->recursive)
        snprintf(note, sizeof note, " (recursive)");
    out_styled(out, STYLE_CYCLE, span_of("=> "));
    page_node(report, line->callee, false, strlen(note));
    out_text(out, note);
}

void listing_detail(Table *table, const Report *report, const Line *line) {
    Output *out = report->out;
    for (uint32_t e = 0; !line->recursive && e < report->analysis.event_count; e++)
        put_figure(table, report, e, line_figure(&report->analysis, line, e));
    table_end_cells(table);
    if (line->callee != NONE) {
        put_call(report, line);
    } else {
        out_styled(out, STYLE_CYCLE, span_of("of which inlined: "));
        listing_inlined_name(report, line->position.inlined);
    }
    out_end_line(out);
}

void listing_inlined_name(const Report *report, StringId name) {
    const Span full = string_span(report->analysis.profile->strings, name);
    if (report->options->labels.short_names)
        out_clipped(report->out, phrase_gist(report->out, full), 0);
    else
        page_name(report->out, full, 0);
}

void listing_text(Output *out, Span text, size_t reserved) {
    Text *plain = &out->scratch;
    plain->length = 0;
    if (!out->muted)
        source_expand_tabs(text, plain);
    out_clipped(out, text_span(plain), reserved);
}

Span listing_row_source(Sources *sources, const Label *label) {
    if (label->line == NONE || label->line == 0)
        return span_of("");
    return span_trim(source_line(sources_get(sources, label->file), label->line));
}

void listing_row_text(Output *out, Sources *sources, const Label *label) {
    const Span text = listing_row_source(sources, label);
    if (text.length == 0)
        return;
    out_spaces(out, 2);
    if (out->width > 0) { /* so that all texts line up, and have room */
        out_end_line(out);
        out_spaces(out, out->width > 2 * (size_t)TEXT_INDENT ? TEXT_INDENT : 0);
    }
    out_styled(out, STYLE_FAINT, span_of("| "));
    listing_text(out, text, 0);
}

void listing_missing(Output *out, const Sources *sources) {
    if (sources->missing_count == 0)
        return;
    const uint32_t others = sources->missing_count - 1;
    char more[32] = "";
    if (others > 0)
        snprintf(more, sizeof more, " and %u more", others);
    out_end_line(out);
    out_paragraph(out, 0, "Sources not found (name their directory with -I):");
    out_spaces(out, 2);
    out_fitted(out, STYLE_PLAIN, span_of(sources->first_missing), out_room(out, strlen(more)));
    out_text(out, more);
    out_end_line(out);
}
