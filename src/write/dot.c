/* A picture of the hot part of the call graph, for Graphviz. */
#include "write/write.h"

enum {
    NAME_WIDTH = 36,
    CAPTION_WIDTH = 100,
    MOST_WIDTH = 1000, /* Graphviz takes no string of over 16,384 bytes, escapes included. */
};

/* These spell a backslash in a label, and in a tooltip, which Graphviz unescapes twice. */
static const char IN_LABEL[] = "\\\\";
static const char IN_TOOLTIP[] = "\\\\\\\\";

/* Escapes a text for a quoted string, in which Graphviz also reads entities. */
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

static void put_fitted(Output *out, Span text, size_t width) {
    put_escaped(out, text_fit(&out->scratch, text, width), IN_LABEL);
}

/* Writes `before`, and then a cost as a count or as a percentage. */
static void put_cost(Output *out, const Answer *answer, const char *before, Cell cost) {
    const int aspect = answer->preferences.counts ? ASPECT_AMOUNT : ASPECT_PERCENT;
    out_format(out, "%s%s", before, cell_marked(cost, aspect).text);
}

static double share_of(Cell cost) {
    const double fraction = percent_of(cost_size(cost.amount), cost_size(cost.base)) / 100;
    return fraction < 1 ? fraction : 1;
}

static void put_node(Output *out, const Answer *answer, uint32_t row, const char *indent) {
    const uint32_t id = answer->functions.ids.at[row];
    const Label *label = &answer->roster.labels[id];
    const Cell cumulative = table_cell(&answer->functions, row, "cumulative", 0);
    const Cell self = table_cell(&answer->functions, row, "self", 0);
    out_format(out, "%sn%u [label=\"", indent, answer->roster.ranks[id]);
    put_escaped(out, name_fit(&out->scratch, label->title, BREVITY_NO_ARGUMENTS, NAME_WIDTH),
                IN_LABEL);
    Span place = span_between(label->text, label->title.at - (label->title.at > label->text));
    if (place.length == 0 || span_is(place, "???"))
        place = span_of(span_end(label->title));
    if (place.length > 0) {
        out_raw(out, "\\n");
        put_fitted(out, place, answer->preferences.labels.full_paths ? MOST_WIDTH : NAME_WIDTH);
    }
    put_cost(out, answer, "\\n", cumulative);
    put_cost(out, answer, " (self ", self);
    out_raw(out, ")\", tooltip=\"");
    put_escaped(out, text_fit(&out->scratch, span_of(label->text), MOST_WIDTH), IN_TOOLTIP);

    /* The colour goes from yellow to red by cumulative cost. The letters grow with self cost. */
    const double heat = share_of(cumulative);
    const double own = share_of(self);
    out_paragraph(out, 0, "\", fillcolor=\"%.3f %.3f 1.000\", fontsize=%.0f];", 0.15 * (1 - heat),
                  0.12 + 0.5 * heat * (2 - heat), 11 + 14 * own / (own + 0.1));
}

/* `rows` gives the row of each id in the table of functions. */
static void put_cycle(Output *out, const Answer *answer, uint32_t index, const uint32_t *rows) {
    const CycleSummary *cycle = &answer->cycles.at[index];
    uint32_t shown = 0;
    FOR_EACH_ID (id, cycle->members)
        shown += rows[id] != NONE;
    out_paragraph(out, 0, "  subgraph cluster_%u {", cycle->number);
    out_format(out, "    label=\"cycle %u", cycle->number);
    put_cost(out, answer, ": ", table_cell(&answer->cycle_table, index, "cumulative", 0));
    out_paragraph(out, 0,
                  ", %u of its %u %s\"; style=\"rounded,dashed\"; "
                  "color=steelblue; fontcolor=steelblue; labeljust=l;",
                  shown, cycle->members.count, answer->roster.nouns);
    FOR_EACH_ID (id, cycle->members)
        if (rows[id] != NONE)
            put_node(out, answer, rows[id], "    ");
    out_paragraph(out, 0, "  }");
}

static void put_arrow(Output *out, const Answer *answer, const Arrow *arrow) {
    const bool has_count = arrow->count.kind != CELL_BLANK;
    out_format(out, "  n%u -> n%u [label=\" ", answer->roster.ranks[arrow->caller],
               answer->roster.ranks[arrow->callee]);
    if (arrow->via > 0) {
        out_paragraph(out, 0, "via %u more\", style=dotted];", arrow->via);
        return;
    }
    if (arrow->cost.kind != CELL_RECURSIVE) {
        put_cost(out, answer, "", arrow->cost);
        out_raw(out, has_count ? "\\n " : "");
    }
    if (has_count)
        out_format(out, "%sx%s", number_grouped(arrow->count.amount).text,
                   number_mark(arrow->count.accuracy));
    if (arrow->cost.kind == CELL_RECURSIVE)
        out_paragraph(out, 0, "\", color=steelblue, fontcolor=steelblue];");
    else
        out_paragraph(out, 0, "\", penwidth=%.1f];", 1 + 4 * share_of(arrow->cost));
}

static void put_caption(Output *out, const Answer *answer) {
    const EventSummary *event = answer->events.at;
    const char *mark = number_mark(event->total.accuracy);
    const Marks marks = answer_marks(answer);
    out_format(out, "  label=\"%s%s ", number_grouped(event->total.amount).text, mark);
    put_fitted(out, span_of(event->description), CAPTION_WIDTH);
    FOR_EACH (Fact, fact, answer->facts) {
        if (fact->kind == FACT_FILTER) {
            out_raw(out, "\\n");
            put_fitted(out, span_of(fact->lead), CAPTION_WIDTH);
        }
    }
    if (event->unfiltered.amount != event->total.amount)
        out_format(out, " keeps %s%%%s of the whole run",
                   number_percent(event->total.amount, event->unfiltered.amount).text, mark);
    out_paragraph(out, 0, "\\n%u of %u %s, with their heaviest calls%s%s\"; labelloc=t;",
                  answer->functions.ids.count, answer->roster.function_count, answer->roster.nouns,
                  marks_have(marks, ACCURACY_UPPER_BOUND) ? "; * marks an upper bound" : "",
                  marks_have(marks, ACCURACY_ESTIMATE) ? "; ~ marks an estimate" : "");
}

void write_dot(Output *out, const Answer *answer) {
    const Table *nodes = &answer->functions;
    const uint32_t *rows = table_rows_by_id(out->buffer.arena, answer, nodes);
    out_paragraph(out, 0, "digraph profile {");
    out_paragraph(out, 0, "  fontname=Helvetica; newrank=true; nodesep=0.2; ranksep=0.25;");
    out_paragraph(out, 0, "  node [shape=box, style=\"filled,rounded\", fontname=Helvetica];");
    out_paragraph(out, 0, "  edge [fontname=Helvetica, fontsize=9, color=gray35];");
    for (uint32_t row = 0; row < nodes->ids.count; row++)
        if (answer->roster.cycles[nodes->ids.at[row]] == 0)
            put_node(out, answer, row, "  ");
    for (uint32_t i = 0; i < answer->cycles.count; i++)
        put_cycle(out, answer, i, rows);
    for (uint32_t i = 0; i < answer->arrows.count; i++)
        put_arrow(out, answer, &answer->arrows.at[i]);
    put_caption(out, answer);
    out_paragraph(out, 0, "}");
}
