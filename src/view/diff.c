/* Two profiles compared: the change in the total, and the functions that changed. */
#include "view/diff.h"

#include "report/footnote.h"
#include "view/listing.h"
#include "view/page.h"
#include "view/view.h"

typedef struct Diff {
    const Report *report;
    Sources *sources;
    Rows rows;
} Diff;

static void put_change(Table *table, Change change) {
    table_marked_cell(table, page_trend(change.difference), number_signed(change.difference).text,
                      out_mark(table->out, change.accuracy));
}

void diff_cells(Table *table, Change change) {
    for (int side = BEFORE; side < SIDES; side++)
        table_marked_cell(table, STYLE_PLAIN, number_grouped(change.value[side]).text,
                          number_mark(change.value[side] ? change.accuracy : ACCURACY_EXACT));
    put_change(table, change);
}

void diff_percent_cell(Table *table, Change change) {
    table_marked_cell(table, page_trend(change.difference),
                      number_relative(change.difference, change.value[BEFORE]).text,
                      number_mark(change.accuracy));
}

static void put_row(Table *table, const Diff *diff, Pair pair) {
    const Report *report = diff->report;
    Changes changes = {0};
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        changes = comparison_changes(report->comparison, pair, e);
        diff_cells(table, changes.self);
        if (pair.function[BEFORE] != NONE && pair.function[AFTER] != NONE)
            diff_percent_cell(table, changes.self);
        else
            table_marked_cell(table, page_trend(changes.self.difference), pair_status(pair), "");
        put_change(table, changes.cumulative);
    }
    put_change(table, changes.calls);
    table_end_cells(table);
    page_label(report, comparison_label(report->comparison, pair), 0);
    if (pair.function[AFTER] != NONE) /* the source is that of the new run */
        listing_row_text(report->out, diff->sources, comparison_label(report->comparison, pair));
    out_end_line(report->out);
}

static void draw(Table *table, const void *context) {
    const Diff *diff = context;
    table_headings(table, page_label_heading(diff->report));
    FOR_EACH_ID (i, diff->rows.ids)
        put_row(table, diff, diff->report->comparison->pairs.at[i]);
}

static void put_table(const Diff *diff) {
    const Report *report = diff->report;
    Table table = {.arena = report->arena, .out = report->out};
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const bool alone = report->analysis.event_count == 1;
        const char *self = alone ? "self" : analysis_event_name(&report->analysis, e);
        table_add_column(&table, self, "old");
        table_add_column(&table, self, "new");
        table_add_column(&table, self, "change");
        table_add_column(&table, self, "percent");
        table_add_column(&table, "cumulative", "change");
    }
    table_add_column(&table, "calls", "change");
    table_draw(&table, draw, diff);
}

static void put_moves(const Report *report) {
    const char *moves = footnote_moves(report);
    if (!*moves)
        return;
    out_end_line(report->out);
    out_paragraph(report->out, 0, "%s", moves);
}

static Diff diff_new(const Report *report) {
    const Diff diff = {report, sources_new(report->arena, &report->options->lookup),
                       rows_of_changes(report)};
    FOR_EACH_ID (i, diff.rows.ids) {
        const Pair pair = report->comparison->pairs.at[i];
        if (pair.function[AFTER] != NONE)
            listing_row_source(diff.sources, comparison_label(report->comparison, pair));
    }
    return diff;
}

void diff_rows(const Report *report) {
    const Diff diff = diff_new(report);
    if (diff.rows.ids.count + hidden_count(diff.rows.hidden) == 0)
        out_paragraph(report->out, 0, "No %s changed.", phrase_noun(report));
    else
        put_table(&diff);
    put_moves(report);
    listing_missing(report->out, diff.sources);
    page_hidden(report, diff.rows.hidden);
}

void view_diff(const Report *report) {
    page_header(report);
    diff_rows(report);
    page_marks(report);
}
