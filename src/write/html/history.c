/* The first screen of a history. Each series has a table, from which chart.js draws a chart. */
#include "write/html/html.h"

static void put_name(Output *out, const Label *label) {
    markup(out, "<span title=\"%s\">", label->text);
    markup_text(out, brief_name(out, label));
    markup(out, "</span>");
}

static void put_cell(Output *out, Cell cell, int aspect) {
    if (cell.kind == CELL_LABEL) {
        markup(out, "<td class=\"name\">");
        put_name(out, cell.label);
    } else if (cell.kind == CELL_NAME) {
        markup(out, "<td>%s", cell.text);
    } else {
        markup_figure(out, cell, aspect);
    }
}

/* The name of a run leads its row, and opens the step to that run. */
static void put_run(Output *out, const Table *table, uint32_t row, Fields fields, uint32_t sheet,
                    const char *event) {
    const char *excuse = cell_excuse(table_cell(table, row, "change", NONE));
    markup(out, "<tr%s%s><th>", *excuse ? " class=still" : "",
           sheet != NONE && !has_sheet(out, sheet) ? " data-no-room" : "");
    put_sheet_link(out, sheet, event, table_cell(table, row, "run", NONE).text);
    FOR_EACH (Field, field, fields) {
        put_cell(out, table_row(table, row)[field->column], field->aspect);
        if (table->columns.at[field->column].is_main && *excuse)
            markup(out, "<small>%s</small>", excuse);
    }
    markup(out, "\n");
}

static void put_runs(Output *out, const Answer *answer, uint32_t index, const char *event) {
    const Table *table = &answer->tables.at[index];
    const Fields all = table_fields(out->buffer.arena, answer, table, COST_PERCENT, NONE);
    Fields fields = {0};
    markup(out, "<details><summary>Table of the runs</summary><div class=\"wide\">");
    markup(out, "<table%s>\n<thead><tr><th>run",
           table->ids.at[0] > table->ids.at[table->ids.count - 1] ? " data-newest-first" : "");
    FOR_EACH (Field, field, all) {
        const TableColumn *column = &table->columns.at[field->column];
        if (strcmp(column->name, "run") == 0)
            continue;
        PUSH(out->buffer.arena, fields, *field);
        markup(out, "<th class=\"%s\">%s",
               strcmp(column->name, answer->preferences.sort) == 0 ? "plotted" : column->name,
               column->heading);
    }
    markup(out, "\n<tbody>\n");
    for (uint32_t row = 0; row < table->ids.count; row++)
        put_run(out, table, row, fields,
                answer->history->series.at[index].steps[table->ids.at[row]], event);
    markup(out, "</table></div></details>\n");
}

/* Series i has row i of the totals. */
static void put_series(Output *out, const Answer *answer, uint32_t index) {
    const SeriesSummary *series = &answer->history->series.at[index];
    const Table *totals = &answer->totals;
    const char *benchmark = table_cell(totals, index, "benchmark", NONE).text;
    const char *event = table_cell(totals, index, "event", NONE).text;
    markup(out, "<article>\n<h2>%s%s", benchmark, *benchmark && series->function ? ": " : "");
    if (series->function)
        put_name(out, series->function);
    markup(out, " <small>%s</small></h2>\n<p class=\"ends\">", series->title);
    if (answer->has_gate)
        markup_verdict(out, table_cell(totals, index, "verdict", NONE));
    markup(out, " %s -&gt; %s, since the first run: <b>%s</b> ",
           cell_marked(table_cell(totals, index, "first", NONE), ASPECT_AMOUNT).text,
           cell_marked(table_cell(totals, index, "last", NONE), ASPECT_AMOUNT).text,
           cell_marked(table_cell(totals, index, "change", NONE), ASPECT_PERCENT).text);
    if (has_sheet(out, series->judged))
        put_sheet_link(out, series->judged, event, "Compare with the cheapest run");
    markup(out, "</p>\n");
    put_runs(out, answer, index, event);
    markup(out, "</article>\n");
}

void write_html_history(Output *out, const Answer *answer) {
    const char *title = "History of the runs";
    FOR_EACH (Fact, fact, answer->facts)
        if (fact->kind == FACT_COMMAND)
            title = formatted(out->buffer.arena, "History of %s", fact->lead);
    put_head(out, title);
    markup(out,
           "<section class=\"overview history\">\n<header>\n<h1>%s</h1>\n<ul class=\"facts\">\n",
           title);
    FOR_EACH (Fact, fact, answer->facts)
        if (fact->kind != FACT_COMMAND)
            markup_fact(out, fact);
    markup(out, "</ul>\n</header>\n<div class=\"charts\">\n");
    for (uint32_t i = 0; i < answer->history->series.count; i++)
        put_series(out, answer, i);
    markup(out, "</div>\n<div class=\"notes\">\n");
    FOR_EACH (const char *, problem, answer->history->problems)
        markup_note(out, *problem);
    markup_note(out, answer->history->omitted);
    markup_marks(out, answer);
    markup(out, "</div>\n</section>\n");
    put_sheets(out, answer);
}
