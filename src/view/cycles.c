#include "view/cycles.h"

#include "base/text.h"
#include "graph/cycle.h"
#include "view/page.h"

enum {
    INDENT = 15,
    PIPE_WIDTH = 100, /* where lists wrap when there is no terminal to say */
    MOST_ENTRIES = 3,
    MOST_STEPS = 8,
    MOST_MEMBERS = 10,
};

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

static void put_name(const Report *report, FunctionId function, const char *after) {
    Output *out = report->out;
    const Span title = report->analysis.graph->labels[function].title;
    const size_t used = INDENT + strlen(after);
    put_word(out, out->width > used ? phrase_abridged(out, title, out->width - used) : title,
             after);
}

static void put_count(Output *out, const char *before, Cost count, const char *noun,
                      const char *after) {
    char phrase[128];
    snprintf(phrase, sizeof phrase, "%s%s %s%s", before, number_grouped(count).text, noun,
             strcmp(noun, "more") == 0 ? "" : plural((uint64_t)count));
    put_word(out, span_of(phrase), after);
}

static void put_entries(const Report *report, Ids entries) {
    Output *out = report->out;
    put_key(out, "entered by");
    if (entries.count == 0)
        out_text(out, "no recorded call: the profile begins inside it");
    for (uint32_t i = 0; i < entries.count && i <= MOST_ENTRIES; i++) {
        const Call *call = &report->analysis.profile->calls.at[entries.at[i]];
        if (i > 0) {
            out_end_line(out);
            put_key(out, "");
        }
        if (i == MOST_ENTRIES) {
            put_count(out, "and ", entries.count - i, "cheaper way", " in");
            break;
        }
        put_name(report, call->caller, " ->");
        put_name(report, call->callee, "");
        if (call->count > 0)
            put_count(out, "(", call->count, "call", ")");
    }
    out_end_line(out);
}

static void put_loop(const Report *report, Ids loop) {
    put_key(report->out, "one loop");
    for (uint32_t i = 0; i < loop.count && i < MOST_STEPS; i++)
        put_name(report, loop.at[i], " ->");
    if (loop.count > MOST_STEPS)
        put_count(report->out, "(", loop.count - MOST_STEPS, "more", ") ->");
    put_name(report, loop.at[0], "");
    out_end_line(report->out);
}

static void put_members(const Report *report, Ids members) {
    put_key(report->out, "members");
    for (uint32_t i = 0; i < members.count && i < MOST_MEMBERS; i++)
        put_name(report, members.at[i], i + 1 < members.count ? "," : "");
    if (members.count > MOST_MEMBERS)
        put_count(report->out, "and ", members.count - MOST_MEMBERS, "more", "");
    out_end_line(report->out);
}

static void explain(const Report *report, NodeId node, const Cycle *cycle) {
    const Costs *costs = report->analysis.costs;
    const Cost outside =
        cost_difference(report->arena->errors, costs->cumulative[node], costs->self[node]);
    Output *out = report->out;

    out_end_line(out);
    out_paragraph(out, 2, "Cycle %u: %s %s that call each other, %s%%%s of %s",
                  graph_cycle_number(report->analysis.graph, node),
                  number_grouped(cycle->members.count).text, phrase_nouns(report, 2),
                  number_percent(costs->cumulative[node], costs->total).text,
                  out_mark(out, costs->accuracy[node]), analysis_event_name(&report->analysis, 0));
    put_entries(report, cycle->entries);
    put_loop(report, cycle->loop);
    put_members(report, cycle->members);
    put_key(out, "cost");
    out_paragraph(out, INDENT, "%s%%%s in the members themselves, %s%%%s in what they call",
                  number_percent(costs->self[node], costs->total).text,
                  out_mark(out, graph_accuracy(report->analysis.graph, node, ESTIMATED_SELF)),
                  number_percent(outside, costs->total).text, out_mark(out, costs->accuracy[node]));
}

void cycles_explain(const Report *report, const bool *wanted) {
    const Graph *graph = report->analysis.graph;
    const uint32_t limit = report->options->selection.limit;
    Output *out = report->out;
    const Cycle *cycles = cycles_describe(report->arena, graph, report->analysis.costs);
    uint32_t passed = 0;
    uint32_t shown = 0;
    for (NodeId cycle = graph->function_count; cycle < graph->node_count; cycle++) {
        passed += wanted[cycle];
        if (wanted[cycle] && (limit == 0 || shown < limit)) {
            explain(report, cycle, &cycles[cycle - graph->function_count]);
            shown++;
        }
    }

    const uint32_t rest = graph->cycle_count - shown;
    out_end_line(out);
    if (graph->cycle_count == 0)
        out_paragraph(out, 0, "No cycles: no two %s here call each other, even through others.",
                      phrase_nouns(report, 2));
    if (rest > 0)
        out_paragraph(out, 0, "Not shown: %u more cycle%s%s.", rest, plural(rest),
                      shown < passed ? " (-n 0 lifts the limit)" : "");
    if (shown == 0)
        return;
    out_paragraph(out, 0, "A cycle is mutual recursion: each member can reach all the others.");
    out_paragraph(out, 0, "Its row counts each cost once, and its calls as outside+inside.");
}
