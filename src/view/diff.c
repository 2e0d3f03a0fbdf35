/* Two profiles compared: the change in the total, and the functions that changed. */
#include "view/page.h"
#include "view/view.h"

typedef struct Diff {
    const Report *report;
    Ids pairs;
} Diff;

static Style trend(Cost difference) {
    return difference > 0 ? STYLE_HOT : difference < 0 ? STYLE_GOOD : STYLE_PLAIN;
}

/* Of the old figure; a dash where that was zero. */
static Number relative(Change change) {
    Number number = {"-"};
    if (change.value[BEFORE] != 0 || change.difference == 0)
        snprintf(number.text, sizeof number.text, change.difference ? "%+.2f%%" : "%.2f%%",
                 percent_of(change.difference, cost_size(change.value[BEFORE])));
    return number;
}

static void put_header(const Report *report) {
    const Comparison *comparison = report->comparison;
    Output *out = report->out;
    page_command(report, "Old:", comparison->side[BEFORE].profile);
    page_command(report, "New:", comparison->side[AFTER].profile);
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const Change total = comparison_total(comparison, e);
        page_key(out, e == 0 ? "Total:" : "");
        out_paragraph(out, HEADER_INDENT, "%s -> %s %s", number_grouped(total.value[BEFORE]).text,
                      number_grouped(total.value[AFTER]).text,
                      phrase_event(report, report->analysis.costs[e].event, total.value[AFTER]));
        page_key(out, e == 0 ? "Change:" : "");
        out_styled(out, trend(total.difference), span_of(number_signed(total.difference).text));
        if (total.value[BEFORE] != 0)
            out_format(out, " (%s)", relative(total).text);
        out_end_line(out);
        page_unattributed(report, "of the old total, ", &comparison->side[BEFORE].costs[e]);
        page_unattributed(report, "of the new total, ", &comparison->side[AFTER].costs[e]);
    }
    page_caveats(report, "the old profile is ", comparison->side[BEFORE].profile);
    page_caveats(report, "the new profile is ", comparison->side[AFTER].profile);
    out_end_line(out);
}

static void put_change(Table *table, Change change, Accuracy accuracy) {
    table_marked_cell(table, trend(change.difference), number_signed(change.difference).text,
                      number_mark(accuracy));
}

static void put_row(Table *table, const Report *report, Pair pair) {
    Changes changes = {0};
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        changes = comparison_changes(report->comparison, pair, e);
        table_cell(table, number_grouped(changes.self.value[BEFORE]).text);
        table_cell(table, number_grouped(changes.self.value[AFTER]).text);
        put_change(table, changes.self, ACCURACY_EXACT);
        const bool in_both = pair.function[BEFORE] != NONE && pair.function[AFTER] != NONE;
        table_marked_cell(table, trend(changes.self.difference),
                          in_both ? relative(changes.self).text : pair_status(pair), "");
        put_change(table, changes.cumulative, changes.accuracy);
    }
    put_change(table, changes.calls, ACCURACY_EXACT);
    table_end_cells(table);
    page_label(report, comparison_label(report->comparison, pair), 0);
    out_end_line(report->out);
}

static void draw(Table *table, const void *context) {
    const Diff *diff = context;
    table_headings(table, page_label_heading(diff->report));
    FOR_EACH_ID (i, diff->pairs)
        put_row(table, diff->report, diff->report->comparison->pairs.at[i]);
}

static void put_table(const Report *report, Ids pairs) {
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
    table_draw(&table, draw, &(Diff){report, pairs});
}

void view_diff(const Report *report) {
    const Comparison *comparison = report->comparison;
    const Rows rows = rows_of_changes(report);
    put_header(report);
    if (rows.ids.count + hidden_count(rows.hidden) == 0)
        out_paragraph(report->out, 0, "No %s changed.", phrase_noun(report));
    else
        put_table(report, rows.ids);
    page_hidden(report, rows.hidden);

    unsigned marks = 0;
    for (uint32_t e = 0; e < report->analysis.event_count; e++)
        FOR_EACH_ID (i, rows.ids)
            marks |= 1U << comparison_changes(comparison, comparison->pairs.at[i], e).accuracy;
    page_marks(report, marks);
}
