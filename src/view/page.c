#include "view/page.h"

#include "base/text.h"
#include "report/facts.h"
#include "report/footnote.h"

#include <inttypes.h>

/* Header */

void page_key(Output *out, const char *key) {
    out_styled(out, STYLE_HEADING, span_of(key));
    out_spaces(out, strlen(key) < HEADER_INDENT ? HEADER_INDENT - strlen(key) : 1);
}

static void put_fact(Output *out, Fact fact) {
    page_key(out, fact.key);
    if (fact.kind == FACT_COMMAND) {
        out_fitted(out, STYLE_PLAIN, span_of(fact.lead), out_room(out, strlen(fact.text)));
    } else if (fact.kind == FACT_CHANGE) {
        out_styled(out, page_trend((*fact.lead == '+') - (*fact.lead == '-')), span_of(fact.lead));
    } else if (fact.kind == FACT_PASS || fact.kind == FACT_FAIL) {
        out_styled(out, fact.kind == FACT_FAIL ? STYLE_HOT : STYLE_GOOD, span_of(fact.lead));
        out_paragraph(out, HEADER_INDENT, "%s", fact.text);
        return;
    } else {
        out_paragraph(out, HEADER_INDENT, "%s%s", fact.lead, fact.text);
        return;
    }
    out_text(out, fact.text);
    out_end_line(out);
}

void page_header(const Report *report) {
    const Facts facts = facts_find(report);
    for (uint32_t i = 0; i < facts.count; i++)
        put_fact(report->out, facts.at[i]);
    out_end_line(report->out);
}

/* Labels */

const char *page_label_heading(const Report *report) {
    const Grouping grouping = report->options->grouping;
    return grouping == GROUP_BY_FUNCTION ? "file:function"
           : grouping == GROUP_BY_LINE   ? "file:line function"
                                         : phrase_noun(report);
}

void page_name(Output *out, Span name, size_t reserved) {
    const size_t room = out_room(out, reserved);
    out_fitted(out, STYLE_PLAIN, phrase_abridged(out, name, room), room);
}

/* To fit, a label loses its arguments, object and file, and then all that abridge() takes. */
void page_label(const Report *report, const Label *label, size_t reserved) {
    Output *out = report->out;
    if (out->muted)
        return;
    if (out->width == 0 && !out->color) {
        out_text(out, label->text);
        return;
    }
    Span file = span_between(label->text, label->title.at);
    Span object = span_of(span_end(label->title));
    Span title = label->title;
    const bool is_line = label->line != NONE; /* and so keeps its file */
    const size_t width = utf8_width(span_of(label->text));
    const size_t least =
        width <= out_room(out, reserved)
            ? 0
            : utf8_width(phrase_abridged(out, title, 0)) + (is_line ? utf8_width(file) : 0);
    out_make_room(out, least, reserved);
    const size_t room = out_room(out, reserved);
    if (width > room) {
        title = phrase_gist(out, title);
        const size_t needed = utf8_width(file) + utf8_width(title);
        if (needed + utf8_width(object) > room)
            object.length = 0;
        if (needed > room) {
            out_fitted(out, STYLE_PLAIN, is_line ? file : span_of(""),
                       out_room(out, reserved + LEAST_ROOM));
            page_name(out, label->title, reserved);
            return;
        }
    }
    out_styled(out, is_line ? STYLE_PLAIN : STYLE_FAINT, file);
    out_span(out, title);
    out_styled(out, STYLE_FAINT, object);
}

void page_node(const Report *report, NodeId node, bool tagged, size_t reserved) {
    const Graph *graph = report->analysis.graph;
    if (graph_is_cycle(graph, node)) {
        out_styled(report->out, STYLE_CYCLE, graph->labels[node].title);
    } else if (tagged && graph->unit[node] != node) {
        char tag[32];
        snprintf(tag, sizeof tag, " <cycle %u>", graph_cycle_number(graph, node));
        page_label(report, &graph->labels[node], reserved + strlen(tag));
        out_styled(report->out, STYLE_CYCLE, span_of(tag));
    } else {
        page_label(report, &graph->labels[node], reserved);
    }
}

/* Figures */

Style page_heat(const Costs *costs, Cost cost) {
    const Cost size = cost_size(cost);
    const Cost total = cost_size(costs->total);
    return size > total / 10 ? STYLE_HOT : size > total / 100 ? STYLE_WARM : STYLE_PLAIN;
}

Style page_trend(Cost difference) {
    return difference > 0 ? STYLE_HOT : difference < 0 ? STYLE_GOOD : STYLE_PLAIN;
}

void page_count_cell(Table *table, const Costs *costs, Cost cost, Accuracy accuracy) {
    table_marked_cell(table, page_heat(costs, cost), number_grouped(cost).text,
                      out_mark(table->out, accuracy));
}

void page_percent_cell(Table *table, const Costs *costs, Cost cost, Accuracy accuracy) {
    table_marked_cell(table, page_heat(costs, cost), number_percent(cost, costs->total).text,
                      out_mark(table->out, accuracy));
}

Number page_calls(const Graph *graph, NodeId node, bool split) {
    const Cost inner = graph->inner_calls[node];
    Number number = {"-"};
    if (graph->has_counts && (!split || inner == 0))
        number = number_plain(graph->calls[node]);
    else if (graph->has_counts)
        snprintf(number.text, sizeof number.text, "%" PRId64 "+%" PRId64,
                 graph_outside_calls(graph, node), inner);
    return number;
}

void page_calls_cell(Table *table, const Graph *graph, NodeId node, bool split) {
    table_marked_cell(table, STYLE_PLAIN, page_calls(graph, node, split).text,
                      out_mark(table->out, graph->has_counts
                                               ? graph_accuracy(graph, node, ESTIMATED_CALLS)
                                               : ACCURACY_EXACT));
}

/* Footnotes */

void page_hidden(const Report *report, Hidden hidden) {
    if (hidden_count(hidden) == 0)
        return;
    out_end_line(report->out);
    out_paragraph(report->out, 0, "%s", footnote_hidden(report, hidden));
    if (hidden.none_matched && report->options->grouping == GROUP_BY_FUNCTION &&
        report->options->selection.match.count > 0)
        out_paragraph(report->out, 0,
                      "--match goes by the name alone; see also --match-file and --match-object.");
}

void page_marks(const Report *report) {
    for (Accuracy accuracy = ACCURACY_UPPER_BOUND; accuracy <= ACCURACY_ESTIMATE; accuracy++) {
        if (report->out->marks >> accuracy & 1) {
            out_end_line(report->out);
            out_paragraph(report->out, 2, "%s %s", number_mark(accuracy),
                          footnote_mark(report, accuracy));
        }
    }
}
