/* The flat report: one row for each function, group or line. */
#include "report/footnote.h"
#include "view/cycles.h"
#include "view/listing.h"
#include "view/page.h"
#include "view/view.h"

typedef struct Flat {
    const Report *report;
    Sources *sources;
    Ids nodes;
} Flat;

static void put_per_call(Table *table, const Graph *graph, const Costs *costs, NodeId node) {
    /* A cycle is called once for each time that it is entered. */
    const Cost calls =
        graph_is_cycle(graph, node) ? graph_outside_calls(graph, node) : graph->calls[node];
    const Cost figures[] = {costs->cumulative[node], costs->self[node]};
    const Accuracy accuracies[] = {
        accuracy_worse(costs->accuracy[node], graph_accuracy(graph, node, ESTIMATED_CALLS)),
        graph_accuracy(graph, node, ESTIMATED_SELF | ESTIMATED_CALLS)};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        table_marked_cell(table, STYLE_PLAIN, calls ? number_mean(figures[i], calls).text : "-",
                          calls ? out_mark(table->out, accuracies[i]) : "");
}

static void put_row(Table *table, const Flat *flat, NodeId node) {
    const Report *report = flat->report;
    const Analysis *analysis = &report->analysis;
    const ReportOptions *options = report->options;
    void (*const put_cost)(Table *, const Costs *, Cost, Accuracy) =
        options->counts ? page_count_cell : page_percent_cell;

    for (uint32_t e = 0; e < analysis->event_count; e++) {
        const Costs *costs = &analysis->costs[e];
        put_cost(table, costs, costs->cumulative[node], costs->accuracy[node]);
        put_cost(table, costs, costs->self[node],
                 graph_accuracy(analysis->graph, node, ESTIMATED_SELF));
    }
    page_calls_cell(table, analysis->graph, node, graph_is_cycle(analysis->graph, node));
    for (uint32_t e = 0; options->per_call && e < analysis->event_count; e++)
        put_per_call(table, analysis->graph, &analysis->costs[e], node);
    table_end_cells(table);
    page_node(report, node, options->cycles, 0);
    listing_row_text(report->out, flat->sources, &analysis->graph->labels[node]);
    out_end_line(report->out);
}

/* Sorted rows jump about in memory, so the labels of later ones are sent for ahead of time. */
static void put_rows(Table *table, const Flat *flat) {
    enum { AHEAD = 2 };
    const Ids nodes = flat->nodes;
    const Label *labels = flat->report->analysis.graph->labels;
    for (uint32_t i = 0; i < nodes.count; i++) {
        if (i + 2 * AHEAD < nodes.count) {
            PREFETCH(&labels[nodes.at[i + 2 * AHEAD]]);
            PREFETCH(labels[nodes.at[i + AHEAD]].text);
            PREFETCH(span_end(labels[nodes.at[i + AHEAD]].title));
        }
        put_row(table, flat, nodes.at[i]);
    }
}

static void draw(Table *table, const void *context) {
    const Flat *flat = context;
    table_headings(table, page_label_heading(flat->report));
    put_rows(table, flat);
}

static void add_cost_columns(Table *table, const Report *report, const char *suffix) {
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        Text heading = text_new(report->arena);
        text_format(&heading, "%s%s", analysis_event_name(&report->analysis, e), suffix);
        table_add_column(table, "cumulative", text_string(&heading));
        table_add_column(table, "self", text_string(&heading));
    }
}

/* The two lines over the calls, of five letters each. */
static const char *calls_heading(const Report *report, int line) {
    static const char *const HEADINGS[][2] = {{"total", "calls"}, {"calls", " made"}};
    return HEADINGS[grouping_splits_functions(report->options->grouping)][line];
}

static void put_sized_table(const Flat *flat) {
    const Report *report = flat->report;
    const ReportOptions *options = report->options;
    Table table = {.arena = report->arena,
                   .out = report->out,
                   .steady = options->counts && options->selection.sort == SORT_NAME &&
                             report->out->width == 0};
    add_cost_columns(&table, report, options->counts ? "" : " %");
    table_add_column(&table, calls_heading(report, 0), calls_heading(report, 1));
    if (options->per_call)
        add_cost_columns(&table, report, "/call");
    table_draw(&table, draw, flat);
}

/* The default layout never changes: "%8.2f %9.2f %10d   label". A cycle's "n+m" can take more. */
static void put_fixed_table(const Flat *flat) {
    enum { CALLS_WIDTH = 10 };
    const Report *report = flat->report;
    const Graph *graph = report->analysis.graph;
    Output *out = report->out;
    size_t calls_width = CALLS_WIDTH;
    FOR_EACH_ID (node, flat->nodes) {
        const size_t width =
            graph_is_cycle(graph, node) ? strlen(page_calls(graph, node, true).text) : 0;
        calls_width = width > calls_width ? width : calls_width;
    }
    TableColumn columns[] = {{.width = 8}, {.width = 9}, {.width = calls_width}};
    Table table = {.out = out, .columns = {.at = columns, .count = COUNT_OF(columns)}};
    const int extra = (int)(calls_width - CALLS_WIDTH);
    Text heading = text_new(report->arena);
    text_format(&heading, "cumulative   self      %*s%s", extra, "", calls_heading(report, 0));
    out_styled(out, STYLE_HEADING, text_span(&heading));
    out_end_line(out);
    heading.length = 0;
    text_format(&heading, " percent    percent    %*s%s    %s", extra, "", calls_heading(report, 1),
                page_label_heading(report));
    out_styled(out, STYLE_HEADING, text_span(&heading));
    out_end_line(out);
    put_rows(&table, flat);
}

void view_flat(const Report *report) {
    const ReportOptions *options = report->options;
    const Rows rows =
        rows_of_nodes(report, &options->selection, options->cycles ? CYCLES_BY_MEMBERS : NO_CYCLES);
    const Flat flat = {report, sources_new(report->arena, &options->lookup), rows.ids};
    for (uint32_t i = 0; options->grouping == GROUP_BY_LINE && i < rows.ids.count; i++)
        listing_row_source(flat.sources, &report->analysis.graph->labels[rows.ids.at[i]]);
    page_header(report);
    if (options->counts || options->per_call || report->analysis.event_count > 1)
        put_sized_table(&flat);
    else
        put_fixed_table(&flat);
    if (*footnote_no_costs(report)) {
        out_end_line(report->out);
        out_paragraph(report->out, 0, "%s", footnote_no_costs(report));
    }
    listing_missing(report->out, flat.sources);
    page_hidden(report, rows.hidden);
    page_marks(report);
    if (options->cycles)
        cycles_explain(report, rows.passed);
}
