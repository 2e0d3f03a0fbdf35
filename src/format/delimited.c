/* TSV and CSV: the same columns, one row for each event and function, or benchmark. */
#include "format/format.h"
#include "profile/number.h"
#include "report/suite.h"

typedef struct Sheet {
    Output *out;
    bool csv;
    bool in_row;
} Sheet;

static void begin_field(Sheet *sheet) {
    if (sheet->in_row)
        out_raw(sheet->out, sheet->csv ? "," : "\t");
    sheet->in_row = true;
}

static void end_row(Sheet *sheet) {
    if (sheet->csv)
        out_raw(sheet->out, "\r");
    out_end_line(sheet->out);
    sheet->in_row = false;
}

static void put_number(Sheet *sheet, Cost value) {
    begin_field(sheet);
    out_raw(sheet->out, number_plain(value).text);
}

static void put_text(Sheet *sheet, const char *text) {
    Output *out = sheet->out;
    begin_field(sheet);
    /* A spreadsheet runs what looks like a formula, quoted or not, unless an apostrophe leads. */
    const bool formula = *text && strchr("=+-@", *text);
    if (!sheet->csv || !(formula || strpbrk(text, ",\";"))) {
        out_text(out, text);
        return;
    }
    out_raw(out, formula ? "\"'" : "\"");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        out_span(out, span_between(text, quote));
        out_raw(out, "\"\"");
    }
    out_text(out, text);
    out_raw(out, "\"");
}

static void put_headings(Sheet *sheet, const char *names) {
    Span rest = span_of(names);
    for (Span name; (name = span_take_word(&rest)).length > 0;) {
        begin_field(sheet);
        out_span(sheet->out, name);
    }
    end_row(sheet);
}

static void put_identity(Sheet *sheet, const char *event, const Label *label) {
    put_text(sheet, event);
    put_text(sheet, label->name);
    put_text(sheet, label->file);
    put_text(sheet, label->object);
}

/* The last column, which is empty unless the row is a line. */
static void end_with_line(Sheet *sheet, const Label *label) {
    put_text(sheet, label->line == NONE ? "" : number_plain(label->line).text);
    end_row(sheet);
}

static void put_functions(Sheet *sheet, const Report *report) {
    const Graph *graph = report->analysis.graph;
    const Rows rows = rows_of_nodes(report, &report->options->selection, NO_CYCLES);
    put_headings(
        sheet, "event function file object self cumulative upper_bound calls cycle estimate line");
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const Costs *costs = &report->analysis.costs[e];
        FOR_EACH_ID (f, rows.ids) {
            put_identity(sheet, analysis_event_name(&report->analysis, e), &graph->labels[f]);
            put_number(sheet, costs->self[f]);
            put_number(sheet, costs->cumulative[f]);
            put_number(sheet, costs_is_bound(costs, f));
            put_number(sheet, graph->calls[f]);
            put_number(sheet, graph_cycle_number(graph, f));
            put_number(sheet, costs->accuracy[f] == ACCURACY_ESTIMATE ||
                                  graph_accuracy(graph, f, ESTIMATED_SELF));
            end_with_line(sheet, &graph->labels[f]);
        }
    }
}

static void put_both(Sheet *sheet, Change change) {
    put_number(sheet, change.value[BEFORE]);
    put_number(sheet, change.value[AFTER]);
}

static void put_changes(Sheet *sheet, const Report *report) {
    const Comparison *comparison = report->comparison;
    const Rows rows = rows_of_changes(report);
    put_headings(sheet, "event function file object old_self new_self old_cumulative "
                        "new_cumulative old_calls new_calls upper_bound status estimate line");
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        FOR_EACH_ID (i, rows.ids) {
            const Pair pair = comparison->pairs.at[i];
            const Changes changes = comparison_changes(comparison, pair, e);
            if (!changes_any(&changes))
                continue;
            put_identity(sheet, analysis_event_name(&report->analysis, e),
                         comparison_label(comparison, pair));
            put_both(sheet, changes.self);
            put_both(sheet, changes.cumulative);
            put_both(sheet, changes.calls);
            put_number(sheet, changes.has_bound);
            put_text(sheet, pair_status(pair));
            put_number(sheet,
                       changes.cumulative.accuracy == ACCURACY_ESTIMATE || changes.self.accuracy);
            end_with_line(sheet, comparison_label(comparison, pair));
        }
    }
}

static void put_totals(Sheet *sheet, const Benchmark *benchmark, Change totals) {
    for (int side = BEFORE; side < SIDES; side++) {
        begin_field(sheet);
        if (benchmark->has_total[side])
            out_raw(sheet->out, number_plain(totals.value[side]).text);
    }
}

static void put_benchmark(Sheet *sheet, const Report *report, const Benchmark *benchmark,
                          uint32_t e) {
    const Verdict *verdict = &benchmark->verdicts[e];
    put_text(sheet, benchmark->path);
    put_text(sheet, verdict->event);
    put_totals(sheet, benchmark, verdict->total);
    put_text(sheet, STANDING_NAMES[benchmark_standing_in(benchmark, e)]);
    put_text(sheet,
             report->options->has_gate ? verdict_word(benchmark_fails_in(benchmark, e)) : "");
    if (report->suite->shows_kept)
        put_totals(sheet, benchmark, verdict->whole);
    end_row(sheet);
}

static void put_suite(Sheet *sheet, const Report *report) {
    const Ids rows = suite_rows(report);
    bool are_exact = true;
    put_headings(sheet,
                 formatted(report->arena, "benchmark event old_total new_total status verdict%s",
                           report->suite->shows_kept ? " old_unfiltered new_unfiltered" : ""));
    FOR_EACH_ID (i, rows) {
        const Benchmark *benchmark = &report->suite->benchmarks.at[i];
        for (uint32_t e = 0; e < benchmark->event_count; e++) {
            put_benchmark(sheet, report, benchmark, e);
            are_exact &= benchmark->verdicts[e].total.accuracy == ACCURACY_EXACT;
        }
    }
    if (!are_exact)
        error_remark(report->arena->errors,
                     "some totals are estimates or upper bounds; text and json mark which");
}

static void put_sheet(const Report *report, bool csv) {
    Sheet sheet = {.out = report->out, .csv = csv};
    (report->suite ? put_suite : report->comparison ? put_changes : put_functions)(&sheet, report);
}

void format_tsv(const Report *report) {
    put_sheet(report, false);
}

void format_csv(const Report *report) {
    put_sheet(report, true);
}
