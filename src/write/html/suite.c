/* The first screen of a suite, which is a table of its benchmarks. */
#include "write/html/html.h"

/* The status has a column of its own here, so it does not stand in for the percentage. */
static void put_total(Output *out, const Answer *answer, const BenchmarkSummary *benchmark,
                      Fields fields, uint32_t row) {
    const Table *totals = &answer->totals;
    const Cell total = table_cell(totals, row, "total", NONE);
    out_raw(out, *cell_excuse(total) || (total.kind == CELL_CHANGE && total.amount == 0)
                     ? "<tr class=\"still\"><th>"
                     : "<tr><th>");
    put_sheet_link(out, benchmark->sheet, table_cell(totals, row, "event", NONE).text,
                   benchmark->path);
    for (const Field *field = fields.at + 1; field < fields.at + fields.count; field++) {
        const TableColumn *column = &totals->columns.at[field->column];
        const Cell cell = table_row(totals, row)[field->column];
        if (cell.kind == CELL_VERDICT) {
            markup(out, "<td class=\"verdict\">");
            markup_verdict(out, cell);
        } else if (cell_is_text(cell)) {
            markup(out, "<td class=\"%s\">%s", column->name, cell.text);
        } else {
            markup_figure(out, cell,
                          cell.kind == CELL_UNCOMPARED && field->aspect < 0 ? ASPECT_AMOUNT
                                                                            : field->aspect);
        }
    }
    markup(out, "\n");
}

static void put_totals(Output *out, const Answer *answer) {
    const Fields fields = table_fields(out->buffer.arena, answer, &answer->totals, 0, NONE);
    markup(out, "<div class=\"benchmarks wide\"><table>\n<thead><tr>");
    FOR_EACH (Field, field, fields) {
        const TableColumn *column = &answer->totals.columns.at[field->column];
        markup(out, "<th class=\"%s\">%s", column->name,
               column->type == TYPE_CHANGE ? aspect_name(answer, field->aspect) : column->heading);
    }
    markup(out, "\n<tbody>\n");
    FOR_EACH (BenchmarkSummary, own, answer->suite->shown)
        for (uint32_t i = 0; i < own->row_count; i++)
            put_total(out, answer, own, fields, own->first_row + i);
    markup(out, "</table></div>\n");
}

void write_html_suite(Output *out, const Answer *answer) {
    const SuiteSummary *suite = answer->suite;
    const char *title = answer->has_gate ? suite->outcome : suite->census;
    put_head(out, title);
    markup(out, "<section class=\"overview suite\">\n<header>\n<h1>%s</h1>\n<ul class=\"facts\">\n",
           title);
    for (int side = BEFORE; side < SIDES; side++)
        markup_fact(out, &(Fact){FACT_COMMAND, .key = side == BEFORE ? "Old:" : "New:",
                                 .lead = suite->folders[side], .text = ""});
    if (answer->has_gate)
        markup_fact(out, &(Fact){answer->fails ? FACT_FAIL : FACT_PASS,
                                 .lead = answer->fails ? "FAIL" : "PASS",
                                 .text = formatted(out->buffer.arena, " %s%s", suite->census,
                                                   suite->after_outcome)});
    FOR_EACH (Fact, fact, answer->facts)
        markup_fact(out, fact);
    markup(out, "</ul>\n</header>\n");
    put_totals(out, answer);

    markup(out, "<div class=\"notes\">\n");
    FOR_EACH (BenchmarkSummary, own, suite->shown)
        if (own->problem)
            markup(out, "<p><b>%s:</b> %s</p>\n",
                   own->status >= BENCHMARK_GONE ? "Fault" : "Warning", own->problem);
    markup_note(out, suite_omissions(out->buffer.arena, suite, suite->shown.count, 0));
    markup_marks(out, answer);
    markup(out, "</div>\n</section>\n");
    put_sheets(out, answer);
}
