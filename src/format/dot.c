/* A picture of the hot part of the call graph, for Graphviz. */
#include "base/text.h"
#include "format/format.h"
#include "graph/calls.h"
#include "profile/number.h"
#include "report/phrase.h"
#include "report/rows.h"

enum {
    EXTRA_EDGES_PER_NODE = 1, /* beyond the best way into each; layout time grows fast with these */
    NAME_WIDTH = 36,
    MOST_WIDTH = 1000, /* a column takes up to 5 bytes, and Graphviz no string of over 16,384 */
};

typedef struct Picture {
    const Report *report;
    const Graph *graph;
    const Costs *costs;
    const CallCost *calls;
    Lists calls_to;
    Ranking nodes;
    bool *shown;      /* by function */
    bool *drawn;      /* by call */
    Ranking *ways_in; /* by function: the calls to it, heaviest first; empty until it is wanted */
} Picture;

/* A backslash as it is written in a label, and in a tooltip, which Graphviz unescapes twice. */
static const char IN_LABEL[] = "\\\\";
static const char IN_TOOLTIP[] = "\\\\\\\\";

/* Escapes for a quoted string, in which Graphviz also reads entities. */
static void put_escaped(Output *out, Span text, const char *backslash) {
    while (text.length > 0) {
        const Character c = utf8_first(text);
        out_span(out, c.code == '\\'  ? span_of(backslash)
                      : c.code == '"' ? span_of("\\\"")
                      : c.code == '&' ? span_of("&amp;")
                      : c.valid       ? (Span){text.at, c.length}
                                      : span_of("?"));
        text = span_between(text.at + c.length, span_end(text));
    }
}

/* The end of a name is what tells it from others. */
static void put_short(Output *out, Span text, size_t width, const char *backslash) {
    size_t excess = utf8_width(text);
    if (excess > width) {
        out_raw(out, "...");
        while (excess > width - 3) {
            const Character c = utf8_first(text);
            excess -= character_width(c);
            text = span_between(text.at + c.length, span_end(text));
        }
    }
    put_escaped(out, text, backslash);
}

static void add_nodes(Picture *picture, const Selection *selection, uint32_t most) {
    const Ids rows = rows_of_nodes(picture->report, selection, NO_CYCLES).ids;
    FOR_EACH_ID (f, rows) {
        if (picture->shown[f] || (most != 0 && picture->nodes.count == most))
            continue;
        picture->shown[f] = true;
        PUSH(picture->report->arena, picture->nodes,
             (Ranked){picture->costs->cumulative[f], picture->graph->rank[f], f});
    }
}

/* By cumulative cost alone a big program is all wrappers, so up to half go by self cost. */
static void choose_nodes(Picture *picture) {
    Selection selection = picture->report->options->selection;
    const uint32_t limit = selection.limit;
    if (selection.min_percent == NO_PERCENT && selection.threshold == NO_PERCENT &&
        !selection_has_match(&selection))
        selection.min_percent = ONE_PERCENT / 2;
    selection.limit = 0;
    if (limit > 1) {
        selection.sort = SORT_SELF;
        selection.by_cumulative = false;
        add_nodes(picture, &selection, limit / 2);
    }
    selection.sort = SORT_CUMULATIVE;
    selection.by_cumulative = true;
    add_nodes(picture, &selection, limit);
    ranking_sort(picture->nodes);
}

static double share(const Picture *picture, Cost cost) {
    const double fraction = percent_of(cost_size(cost), cost_size(picture->costs->total)) / 100;
    return fraction < 1 ? fraction : 1;
}

/* A cost as the options ask for it. */
static Number figure(const Picture *picture, Cost cost, Accuracy accuracy) {
    const bool counts = picture->report->options->counts;
    Number number = counts ? number_grouped(cost) : number_percent(cost, picture->costs->total);
    const size_t length = strlen(number.text);
    snprintf(number.text + length, sizeof number.text - length, "%s%s", counts ? "" : "%",
             out_mark(picture->report->out, accuracy));
    return number;
}

static void put_node(const Picture *picture, FunctionId f, const char *indent) {
    const Costs *costs = picture->costs;
    const Label *label = &picture->graph->labels[f];
    const bool full = picture->report->options->labels.full_paths;
    Output *out = picture->report->out;
    out_format(out, "%sn%u [label=\"", indent, picture->graph->rank[f]);
    put_short(out, phrase_gist(out, label->title), NAME_WIDTH, IN_LABEL);
    Span place = span_between(label->text, label->title.at - (label->title.at > label->text));
    if (place.length == 0 || span_is(place, "???"))
        place = span_of(span_end(label->title));
    if (place.length > 0) {
        out_raw(out, "\\n");
        put_short(out, place, full ? MOST_WIDTH : NAME_WIDTH, IN_LABEL);
    }
    out_format(
        out, "\\n%s (self %s)\", tooltip=\"",
        figure(picture, costs->cumulative[f], costs->accuracy[f]).text,
        figure(picture, costs->self[f], graph_accuracy(picture->graph, f, ESTIMATED_SELF)).text);
    put_short(out, span_of(label->text), MOST_WIDTH, IN_TOOLTIP);

    /* From pale yellow to red by cumulative cost; the letters grow with self cost. */
    const double heat = share(picture, costs->cumulative[f]);
    const double own = share(picture, costs->self[f]);
    out_format(out, "\", fillcolor=\"%.3f %.3f 1.000\", fontsize=%.0f];", 0.15 * (1 - heat),
               0.12 + 0.5 * heat * (2 - heat), 11 + 14 * own / (own + 0.1));
    out_end_line(out);
}

static void put_nodes(const Picture *picture) {
    const Graph *graph = picture->graph;
    Output *out = picture->report->out;
    for (uint32_t i = 0; i < picture->nodes.count; i++)
        if (graph_cycle_number(graph, picture->nodes.at[i].id) == 0)
            put_node(picture, picture->nodes.at[i].id, "  ");

    for (NodeId cycle = graph->function_count; cycle < graph->node_count; cycle++) {
        const Ids members = graph_functions(graph, cycle);
        const uint32_t number = graph_cycle_number(graph, cycle);
        uint32_t shown = 0;
        FOR_EACH_ID (f, members)
            shown += picture->shown[f];
        if (shown == 0)
            continue;
        out_paragraph(out, 0, "  subgraph cluster_%u {", number);
        out_paragraph(
            out, 0,
            "    label=\"cycle %u: %s, %u of its %u %s\"; style=\"rounded,dashed\"; "
            "color=steelblue; fontcolor=steelblue; labeljust=l;",
            number,
            figure(picture, picture->costs->cumulative[cycle], picture->costs->accuracy[cycle])
                .text,
            shown, members.count, phrase_nouns(picture->report, 2));
        FOR_EACH_ID (f, members)
            if (picture->shown[f])
                put_node(picture, f, "    ");
        out_paragraph(out, 0, "  }");
    }
}

static void put_edge(const Picture *picture, CallId c) {
    const Graph *graph = picture->graph;
    const Call *call = &graph->profile->calls.at[c];
    const Cost cost = picture->calls[c].cost;
    const bool recursive = picture->calls[c].is_recursive;
    Output *out = picture->report->out;
    if (picture->drawn[c])
        return;
    picture->drawn[c] = true;
    out_format(out, "  n%u -> n%u [label=\" ", graph->rank[call->caller],
               graph->rank[call->callee]);
    if (!recursive)
        out_format(out, "%s%s", figure(picture, cost, picture->calls[c].accuracy).text,
                   call->count > 0 ? "\\n " : "");
    if (call->count > 0)
        out_format(out, "%sx%s", number_grouped(call->count).text,
                   out_mark(out, estimate_if(picture->calls[c].is_shared)));
    if (recursive)
        out_raw(out, "\", color=steelblue, fontcolor=steelblue];");
    else
        out_format(out, "\", penwidth=%.1f];", 1 + 4 * share(picture, cost));
    out_end_line(out);
}

/* A recursive call adds nothing to its callee, but a picture without it would show no loop. */
static Cost edge_weight(const Picture *picture, CallId c) {
    const FunctionId callee = picture->graph->profile->calls.at[c].callee;
    return picture->calls[c].is_recursive ? cost_min(cost_size(picture->costs->call[c]),
                                                     cost_size(picture->costs->cumulative[callee]))
                                          : cost_size(picture->calls[c].cost);
}

static Ranking ways_in(const Picture *picture, FunctionId callee) {
    Ranking *ways = &picture->ways_in[callee];
    if (ways->count == 0) {
        FOR_EACH_ID (c, lists_at(picture->calls_to, callee))
            PUSH(picture->report->arena, *ways,
                 (Ranked){cost_size(picture->calls[c].cost), ways->count, c});
        ranking_sort(*ways);
    }
    return *ways;
}

/* Follows the heaviest callers up to one that is shown, so that no node floats free. */
static void put_way_in(const Picture *picture, FunctionId node, uint32_t *seen) {
    enum { MOST_STEPS = 2048 };
    const Graph *graph = picture->graph;
    Ranking trail[MOST_STEPS + 1]; /* the calls that are left to try, at each level */
    uint32_t length = 0;
    trail[length++] = ways_in(picture, node);
    seen[node] = node + 1;
    for (uint32_t steps = 0; steps < MOST_STEPS && length > 0; steps++) {
        Ranking *left = &trail[length - 1];
        if (left->count == 0) {
            length--;
            continue;
        }
        const CallId c = left->at++->id;
        left->count--;
        const FunctionId caller = graph->profile->calls.at[c].caller;
        if (seen[caller] == node + 1)
            continue;
        seen[caller] = node + 1;
        if (!picture->shown[caller]) {
            trail[length++] = ways_in(picture, caller);
            continue;
        }
        if (length == 1)
            put_edge(picture, c);
        else
            out_paragraph(picture->report->out, 0,
                          "  n%u -> n%u [label=\" via %u more\", style=dotted];",
                          graph->rank[caller], graph->rank[node], length - 1);
        return;
    }
}

static void put_edges(const Picture *picture) {
    const Graph *graph = picture->graph;
    Arena *arena = picture->report->arena;
    uint32_t *seen = NEW(arena, uint32_t, graph->function_count);
    for (uint32_t i = 0; i < picture->nodes.count; i++)
        put_way_in(picture, picture->nodes.at[i].id, seen);

    const Lists calls_from = graph_calls_from(arena, graph);
    Ranking others = {0};
    for (uint32_t i = 0; i < picture->nodes.count; i++)
        FOR_EACH_ID (c, lists_at(calls_from, picture->nodes.at[i].id))
            if (!picture->drawn[c] && picture->shown[graph->profile->calls.at[c].callee])
                PUSH(arena, others, (Ranked){edge_weight(picture, c), others.count, c});
    ranking_sort(others);
    const bool all = picture->report->options->selection.limit == 0;
    const uint32_t most = all ? others.count : picture->nodes.count * EXTRA_EDGES_PER_NODE;
    const Cost least = all || others.count == 0 ? 0 : cost_size(picture->nodes.at[0].weight) / 1000;
    for (uint32_t i = 0; i < others.count && i < most && others.at[i].weight >= least; i++)
        put_edge(picture, others.at[i].id);
}

/* It comes last, when the marks are known. */
static void put_caption(const Picture *picture) {
    const Report *report = picture->report;
    const Costs *costs = picture->costs;
    const char *filters = phrase_filters(report->arena, picture->graph->profile);
    Output *out = report->out;
    out_format(out, "  label=\"%s%s ", number_grouped(costs->total).text,
               out_mark(out, costs->total_accuracy));
    put_short(out, span_of(phrase_event(report, costs->event, costs->total)), 100, IN_LABEL);
    if (*filters) {
        out_raw(out, "\\n");
        put_short(out, span_of(filters), 100, IN_LABEL);
    }
    if (costs->whole != costs->total)
        out_format(out, " keeps %s%%%s of the whole run",
                   number_percent(costs->total, costs->whole).text,
                   number_mark(costs->total_accuracy));
    out_paragraph(out, 0, "\\n%u of %u %s, with their heaviest calls%s%s\"; labelloc=t;",
                  picture->nodes.count, picture->graph->function_count, phrase_nouns(report, 2),
                  out->marks >> ACCURACY_UPPER_BOUND & 1 ? "; * marks an upper bound" : "",
                  out->marks >> ACCURACY_ESTIMATE & 1 ? "; ~ marks an estimate" : "");
}

void format_dot(const Report *report) {
    const Graph *graph = report->analysis.graph;
    Output *out = report->out;
    Picture picture = {.report = report,
                       .graph = graph,
                       .costs = report->analysis.costs,
                       .calls = calls_find(report->arena, graph, report->analysis.costs),
                       .calls_to = graph_calls_to(report->arena, graph),
                       .shown = NEW(report->arena, bool, graph->function_count),
                       .drawn = NEW(report->arena, bool, graph->profile->calls.count),
                       .ways_in = NEW(report->arena, Ranking, graph->function_count)};
    choose_nodes(&picture);
    out_paragraph(out, 0, "digraph profile {");
    out_paragraph(out, 0, "  fontname=Helvetica; newrank=true; nodesep=0.2; ranksep=0.25;");
    out_paragraph(out, 0, "  node [shape=box, style=\"filled,rounded\", fontname=Helvetica];");
    out_paragraph(out, 0, "  edge [fontname=Helvetica, fontsize=9, color=gray35];");
    put_nodes(&picture);
    put_edges(&picture);
    put_caption(&picture);
    out_paragraph(out, 0, "}");
}
