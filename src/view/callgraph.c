/* The call graph in gprof's manner: for each function its callers, itself, and its callees. */
#include "graph/neighbours.h"
#include "view/page.h"
#include "view/view.h"

#include <inttypes.h>

enum { NEIGHBOUR_INDENT = 4, TAGGED_ROOM = 26 };

typedef struct CallGraph {
    const Report *report;
    const Graph *graph;
    Neighbourhood *neighbourhood;
    Ids entries;
    const uint32_t *index; /* by node, from 1, by falling cumulative cost */
} CallGraph;

static void put_name(Table *table, const CallGraph *view, NodeId node, size_t indent) {
    Output *out = view->report->out;
    const Number index = number_plain(view->index[node]);
    table_end_cells(table);
    out_spaces(out, indent);
    /* In a terminal, the cycle is not worth a second line. */
    const size_t reserved = strlen(index.text) + strlen(" []");
    const bool is_tagged =
        out->width == 0 || out_column(out) + reserved + TAGGED_ROOM <= out->width;
    page_node(view->report, node, is_tagged, reserved);
    out_raw(out, " [");
    out_raw(out, index.text);
    out_raw(out, "]");
    out_end_line(out);
}

static void put_cumulative(Table *table, const CallGraph *view, const Costs *costs, Cost cost,
                           Accuracy accuracy) {
    if (!view->report->options->counts)
        page_percent_cell(table, costs, cost, accuracy);
    page_count_cell(table, costs, cost, accuracy);
}

static void put_neighbour(Table *table, const CallGraph *view, const Neighbour *neighbour,
                          NodeId callee) {
    const Analysis *analysis = &view->report->analysis;
    const Graph *graph = view->graph;
    table_cell(table, "");
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        const Costs *costs = &analysis->costs[e];
        const uint32_t end = table->next + (view->report->options->counts ? 2 : 3);
        const CallCost *call = &neighbour->costs[e];
        if (!call->is_recursive)
            put_cumulative(table, view, costs, call->cost, call->accuracy);
        while (call->is_recursive && table->next < end - 1)
            table_marked_cell(table, STYLE_FAINT, table->next == end - 2 ? "recursive" : "", "");
        while (table->next < end)
            table_cell(table, "");
    }
    Number calls = {"-"};
    if (graph->has_counts)
        snprintf(calls.text, sizeof calls.text, "%" PRId64 "/%" PRId64, neighbour->count,
                 graph_outside_calls(graph, callee));
    const bool is_estimate =
        neighbour->costs->is_shared || graph_accuracy(graph, callee, ESTIMATED_CALLS);
    table_marked_cell(table, STYLE_PLAIN, calls.text,
                      out_mark(table->out, estimate_if(is_estimate && graph->has_counts)));
    put_name(table, view, neighbour->function, NEIGHBOUR_INDENT);
}

/* A node's own figures: the main line of its entry, or a member's line in its cycle's. */
static void put_node(Table *table, const CallGraph *view, NodeId node, bool is_main) {
    const Analysis *analysis = &view->report->analysis;
    char index[16] = "";
    if (is_main)
        snprintf(index, sizeof index, "[%u]", view->index[node]);
    table_marked_cell(table, STYLE_HEADING, index, "");
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        const Costs *costs = &analysis->costs[e];
        put_cumulative(table, view, costs, costs->cumulative[node], costs->accuracy[node]);
        page_count_cell(table, costs, costs->self[node],
                        graph_accuracy(view->graph, node, ESTIMATED_SELF));
    }
    page_calls_cell(table, view->graph, node, true);
    put_name(table, view, node, is_main ? 0 : NEIGHBOUR_INDENT / 2);
}

static void put_remark(Table *table, const char *text) {
    table_end_cells(table);
    out_spaces(table->out, NEIGHBOUR_INDENT);
    out_unindent(table->out, strlen(text));
    out_styled(table->out, STYLE_FAINT, span_of(text));
    out_end_line(table->out);
}

/* How many of a list get a line. One more is no longer than the line that would count it. */
static uint32_t shown_of(const CallGraph *view, uint32_t count) {
    const uint32_t most = view->report->options->most_neighbours;
    return most > 0 && count > most + 1 ? most : count;
}

static void put_rest(Table *table, const CallGraph *view, uint32_t count) {
    const uint32_t rest = count - shown_of(view, count);
    if (rest == 0)
        return;
    char text[48];
    snprintf(text, sizeof text, "(%u more; -n 0 shows all)", rest);
    put_remark(table, text);
}

static void put_members(Table *table, const CallGraph *view, NodeId cycle) {
    Ranking members = {0};
    FOR_EACH_ID (f, graph_functions(view->graph, cycle))
        PUSH(view->report->arena, members, (Ranked){0, view->index[f], f});
    ranking_sort(members);
    for (uint32_t i = 0; i < shown_of(view, members.count); i++)
        put_node(table, view, members.at[i].id, false);
    put_rest(table, view, members.count);
    arena_release(members.at);
}

static void put_entry(Table *table, const CallGraph *view, NodeId node) {
    Output *out = view->report->out;
    const Neighbours callers = neighbours_find(view->neighbourhood, node, CALLERS);
    if (callers.count == 0)
        put_remark(table, "<spontaneous>");
    put_rest(table, view, callers.count);
    for (uint32_t i = shown_of(view, callers.count); i-- > 0;)
        put_neighbour(table, view, &callers.at[i], node);
    put_node(table, view, node, true);
    if (graph_is_cycle(view->graph, node))
        put_members(table, view, node);
    const Neighbours callees = neighbours_find(view->neighbourhood, node, CALLEES);
    for (uint32_t i = 0; i < shown_of(view, callees.count); i++)
        put_neighbour(table, view, &callees.at[i], callees.at[i].function);
    put_rest(table, view, callees.count);
    out_styled(out, STYLE_FAINT, span_of("-----------------------------------------------"));
    out_end_line(out);
}

static void draw(Table *table, const void *context) {
    const CallGraph *view = context;
    table_headings(table, page_label_heading(view->report));
    FOR_EACH_ID (node, view->entries)
        put_entry(table, view, node);
}

/* Indexes do not depend on the selection, so they mean the same in every view of one profile. */
static const uint32_t *number_entries(const Report *report) {
    const Selection all = {.threshold = NO_PERCENT, .sort = SORT_CUMULATIVE};
    const Ids order = rows_of_nodes(report, &all, CYCLES_BY_OWN_NAME).ids;
    uint32_t *index = NEW(report->arena, uint32_t, order.count);
    for (uint32_t i = 0; i < order.count; i++)
        index[order.at[i]] = i + 1;
    return index;
}

static void put_legend(const Report *report) {
    static const char *const LEGEND[] = {
        "An entry has its callers above the [index] line, and its callees below.",
        "Each of those lines gives the cost of the calls, and n/m: n calls here, of",
        "the m that the callee gets from others. n+m is calls from others + from",
        "itself. A cost counts only where the callee was not on the stack already, so",
        "its callers add up to its cumulative cost; where it always was: recursive.",
    };
    out_end_line(report->out);
    for (size_t i = 0; i < COUNT_OF(LEGEND); i++)
        out_paragraph(report->out, 0, "%s", LEGEND[i]);
}

void view_graph(const Report *report) {
    const Analysis *analysis = &report->analysis;
    /* A cycle's entry can run to hundreds of lines, which would bury that of a matching member. */
    const Rows rows = rows_of_nodes(report, &report->options->selection, CYCLES_BY_OWN_NAME);
    const CallGraph view = {
        .report = report,
        .graph = analysis->graph,
        .neighbourhood = neighbourhood_new(report->arena, analysis),
        .entries = rows.ids,
        .index = number_entries(report),
    };
    Table table = {.arena = report->arena, .out = report->out};
    table_add_column(&table, "", "index");
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        const char *event = analysis->event_count > 1 ? analysis_event_name(analysis, e) : "";
        if (!report->options->counts)
            table_add_column(&table, event, "%");
        table_add_column(&table, event, "cumulative");
        table_add_column(&table, event, "self");
    }
    table_add_column(&table, "", "calls");

    page_header(report);
    table_draw(&table, draw, &view);
    page_hidden(report, rows.hidden);
    page_marks(report);
    put_legend(report);
}
