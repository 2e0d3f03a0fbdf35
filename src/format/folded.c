/* Folded stacks for flame graph tools: "main;parse;read 1234". */
#include "format/format.h"
#include "graph/expand.h"
#include "report/number.h"

/* Each line repeats the frames above it, so the output grows as the product of these two. */
enum { MOST_STACKS = 100000, MOST_DEPTH = 256 };

/* Far below one pixel of a flame graph. */
#define DEFAULT_MIN_PERCENT (ONE_PERCENT / 100)

static void refuse_negative(const Report *report) {
    const Costs *costs = report->analysis.costs;
    bool negative = costs->negative;
    for (CallId c = 0; c < report->analysis.profile->calls.count; c++)
        negative |= costs->call[c] < 0;
    if (negative)
        error_usage(report->arena->errors,
                    "event %s has negative costs, which --format=folded cannot express",
                    analysis_event_name(&report->analysis, 0));
}

/* By node: whether another function has its title. A flame graph would sum the two. */
static const bool *find_namesakes(const Report *report) {
    const Graph *graph = report->analysis.graph;
    bool *has_namesake = NEW(report->arena, bool, graph->node_count);
    Index titles = index_new(report->arena);
    for (FunctionId f = 0; f < graph->function_count; f++) {
        const Span title = graph->labels[f].title;
        const uint32_t hash = hash_bytes(title.at, title.length);
        for (Probe probe = index_probe(&titles, hash); !has_namesake[f] && probe_next(&probe);)
            if (span_equals(graph->labels[probe.id].title, title))
                has_namesake[f] = has_namesake[probe.id] = true;
        if (!has_namesake[f])
            index_add(report->arena, &titles, hash, f);
    }
    return has_namesake;
}

/* flamegraph.pl would take a last word such as 4 or 1.5 for the count of another profile. */
static void join_final_number(Text *line) {
    size_t at = line->length;
    while (at > 0 && (is_digit(line->at[at - 1]) || line->at[at - 1] == '.'))
        at--;
    if (at > 0 && at < line->length && line->at[at - 1] == ' ' && is_digit(line->at[at]))
        line->at[at - 1] = '_';
}

/* A flame graph cuts a frame's text from the right, so the name comes alone where it can. */
static void add_frame(const Report *report, NodeId node, bool has_namesake, Text *line) {
    const Graph *graph = report->analysis.graph;
    const Label *label = &graph->labels[node];
    const size_t start = line->length;
    if (graph_is_cycle(graph, node))
        text_format(line, "<cycle %u>", graph_cycle_number(graph, node));
    else if (report->options->labels.full_paths || has_namesake || span_is(label->title, "???"))
        text_add(line, label->text);
    else
        text_add_span(line, label->title);
    for (size_t i = start; i < line->length; i++)
        if (line->at[i] == ';')
            line->at[i] = ':';
    join_final_number(line);
}

void format_folded(const Report *report) {
    const Costs *costs = report->analysis.costs;
    const Percent given = report->options->selection.min_percent;
    refuse_negative(report);
    const ExpandOptions options = {
        .least = cost_at_percent(costs->total, given == NO_PERCENT ? DEFAULT_MIN_PERCENT : given),
        .most_stacks = MOST_STACKS,
        .most_depth = MOST_DEPTH,
        .conserve = true,
    };
    const Expansion expansion = expand(report->arena, report->analysis.graph, costs, options);

    const bool *has_namesake = find_namesakes(report);
    Text line = text_new(report->arena);
    size_t length_at[MOST_DEPTH + 1] = {0}; /* of the frames above each depth */
    for (uint32_t i = 0; i < expansion.stacks.count; i = expansion_next(&expansion, i)) {
        const Stack *stack = &expansion.stacks.at[i];
        line.length = length_at[stack->depth];
        if (stack->depth > 0)
            text_add_char(&line, ';');
        add_frame(report, stack->node, has_namesake[stack->node], &line);
        length_at[stack->depth + 1] = line.length;
        if (stack->remainder == 0)
            continue;
        out_span(report->out, text_span(&line));
        out_format(report->out, " %s", number_plain(stack->remainder).text);
        out_end_line(report->out);
    }
}
