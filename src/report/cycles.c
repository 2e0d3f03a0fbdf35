#include "report/cycles.h"

#include "base/utf8.h"
#include "report/page.h"

enum {
    INDENT = 15,
    PIPE_WIDTH = 100, /* where lists wrap when there is no terminal to say */
    MOST_ENTRIES = 3,
    MOST_STEPS = 8,
    MOST_MEMBERS = 10,
};

typedef struct Explainer {
    const Report *report;
    const Graph *graph;
    const Costs *costs;
    Lists calls_to;
    Ranking ranking;
    FunctionId *onward; /* by function: its next step towards the start of the loop, plus one */
    FunctionId *queue;
} Explainer;

static void put_key(Output *out, const char *key) {
    out_format(out, "  %-*s", INDENT - 2, key);
}

/* Puts a word after a blank, or on a new line if it does not fit on this one. */
static void put_word(Output *out, Span word, const char *after) {
    const size_t column = out_column(out);
    const size_t width = out->width ? out->width : PIPE_WIDTH;
    if (column > INDENT && column + 1 + utf8_width(word) + strlen(after) > width) {
        out_end_line(out);
        put_key(out, "");
    } else if (column > INDENT) {
        out_spaces(out, 1);
    }
    out_fitted(out, STYLE_PLAIN, word, out_room(out, strlen(after)));
    out_text(out, after);
}

static void put_name(const Explainer *explainer, FunctionId function, const char *after) {
    Output *out = explainer->report->out;
    const Span title = explainer->graph->labels[function].title;
    const bool too_wide = out->width > 0 && INDENT + utf8_width(title) + strlen(after) > out->width;
    put_word(out, too_wide ? page_gist(out, title) : title, after);
}

static void put_count(Output *out, const char *before, Cost count, const char *noun,
                      const char *after) {
    char phrase[128];
    snprintf(phrase, sizeof phrase, "%s%s %s%s", before, number_grouped(count).text, noun,
             strcmp(noun, "more") == 0 ? "" : plural((uint64_t)count));
    put_word(out, span_of(phrase), after);
}

/* Returns the member by which most of the cycle's cost enters. */
static FunctionId put_entries(Explainer *explainer, Ids members) {
    const Graph *graph = explainer->graph;
    const Call *calls = graph->profile->calls.at;
    Output *out = explainer->report->out;
    Ranking *entries = &explainer->ranking;
    entries->count = 0;
    FOR_EACH_ID (member, members)
        FOR_EACH_ID (c, lists_at(explainer->calls_to, member))
            if (!graph_is_recursive(graph, c))
                PUSH(explainer->report->arena, *entries,
                     (Ranked){explainer->costs->call[c], entries->count, c});
    ranking_sort(*entries);

    put_key(out, "entered by");
    if (entries->count == 0)
        out_text(out, "no recorded call: the profile begins inside it");
    for (uint32_t i = 0; i < entries->count && i <= MOST_ENTRIES; i++) {
        const Call *call = &calls[entries->at[i].id];
        if (i > 0) {
            out_end_line(out);
            put_key(out, "");
        }
        if (i == MOST_ENTRIES) {
            put_count(out, "and ", entries->count - i, "cheaper way", " in");
            break;
        }
        put_name(explainer, call->caller, " ->");
        put_name(explainer, call->callee, "");
        if (call->count > 0)
            put_count(out, "(", call->count, "call", ")");
    }
    out_end_line(out);
    return entries->count > 0 ? calls[entries->at[0].id].callee : members.at[0];
}

/* Searches back from `start`, breadth first, until `onward` holds a shortest loop through it. */
static uint32_t find_loop(const Explainer *explainer, FunctionId start) {
    const Graph *graph = explainer->graph;
    FunctionId *onward = explainer->onward;
    uint32_t queued = 0;
    explainer->queue[queued++] = start;
    for (uint32_t done = 0; onward[start] == 0; done++) {
        const FunctionId callee = explainer->queue[done];
        FOR_EACH_ID (c, lists_at(explainer->calls_to, callee)) {
            const FunctionId caller = graph->profile->calls.at[c].caller;
            if (caller == callee || !graph_is_recursive(graph, c) || onward[caller] != 0)
                continue;
            onward[caller] = callee + 1;
            explainer->queue[queued++] = caller;
        }
    }
    uint32_t length = 1;
    for (FunctionId at = onward[start] - 1; at != start; at = onward[at] - 1)
        length++;
    return length;
}

static void put_loop(const Explainer *explainer, FunctionId start) {
    Output *out = explainer->report->out;
    const uint32_t length = find_loop(explainer, start);
    put_key(out, "one loop");
    FunctionId at = start;
    for (uint32_t i = 0; i < length && i < MOST_STEPS; i++, at = explainer->onward[at] - 1)
        put_name(explainer, at, " ->");
    if (length > MOST_STEPS)
        put_count(out, "(", length - MOST_STEPS, "more", ") ->");
    put_name(explainer, start, "");
    out_end_line(out);
}

static void put_members(Explainer *explainer, Ids members) {
    Output *out = explainer->report->out;
    Ranking *order = &explainer->ranking;
    order->count = 0;
    FOR_EACH_ID (f, members)
        PUSH(explainer->report->arena, *order,
             (Ranked){explainer->costs->self[f], explainer->graph->rank[f], f});
    ranking_sort(*order);

    put_key(out, "members");
    for (uint32_t i = 0; i < order->count && i < MOST_MEMBERS; i++)
        put_name(explainer, order->at[i].id, i + 1 < order->count ? "," : "");
    if (order->count > MOST_MEMBERS)
        put_count(out, "and ", order->count - MOST_MEMBERS, "more", "");
    out_end_line(out);
}

static void explain(Explainer *explainer, NodeId cycle) {
    const Report *report = explainer->report;
    const Costs *costs = explainer->costs;
    const Ids members = graph_functions(explainer->graph, cycle);
    const Cost outside =
        cost_difference(report->arena->errors, costs->cumulative[cycle], costs->self[cycle]);
    Output *out = report->out;

    out_end_line(out);
    out_paragraph(out, 2, "Cycle %u: %s %ss that call each other, %s%% of %s",
                  graph_cycle_number(explainer->graph, cycle), number_grouped(members.count).text,
                  page_noun(report), number_percent(costs->cumulative[cycle], costs->total).text,
                  analysis_event_name(&report->analysis, 0));
    put_loop(explainer, put_entries(explainer, members));
    put_members(explainer, members);
    put_key(out, "cost");
    out_paragraph(out, INDENT, "%s%% in the members themselves, %s%% in what they call",
                  number_percent(costs->self[cycle], costs->total).text,
                  number_percent(outside, costs->total).text);
}

void cycles_explain(const Report *report, const bool *wanted) {
    const Graph *graph = report->analysis.graph;
    const uint32_t limit = report->options->selection.limit;
    Output *out = report->out;
    Explainer explainer = {.report = report,
                           .graph = graph,
                           .costs = report->analysis.costs,
                           .calls_to = graph_calls_to(report->arena, graph),
                           .onward = NEW(report->arena, FunctionId, graph->function_count),
                           .queue = NEW(report->arena, FunctionId, graph->function_count + 1)};
    uint32_t shown = 0;
    for (NodeId cycle = graph->function_count; cycle < graph->node_count; cycle++) {
        if (wanted[cycle] && (limit == 0 || shown < limit)) {
            explain(&explainer, cycle);
            shown++;
        }
    }

    const uint32_t rest = graph->cycle_count - shown;
    out_end_line(out);
    if (graph->cycle_count == 0)
        out_paragraph(out, 0, "No cycles: no two %ss here call each other, even through others.",
                      page_noun(report));
    if (rest > 0)
        out_paragraph(out, 0, "Not shown: %u more cycle%s.", rest, plural(rest));
    if (shown == 0)
        return;
    out_paragraph(out, 0, "A cycle is mutual recursion: each member can reach all the others.");
    out_paragraph(out, 0, "Its row counts each cost once, and its calls as outside+inside.");
}
