#include "format/words.h"

#include "report/digest.h"

static void add(Words *words, const char *text, const char *unit, const char *mark) {
    snprintf(words->at[words->count++], sizeof *words->at, "%s%s%s", text, unit, mark);
}

Words words_of_change(Output *out, Change change, const char *status) {
    const char *mark = out_mark(out, change.accuracy);
    Words words = {.count = 0};
    for (int side = BEFORE; side < SIDES; side++)
        add(&words, number_grouped(change.value[side]).text, "", change.value[side] ? mark : "");
    add(&words, number_signed(change.difference).text, "", mark);
    add(&words, status ? status : number_relative(change.difference, change.value[BEFORE]).text, "",
        status || change.value[BEFORE] == 0 ? "" : mark);
    return words;
}

Words words_of_calls(const Report *report, Change calls, const char *status) {
    const Comparison *comparison = report->comparison;
    if (!report->analysis.graph->has_counts &&
        !(comparison && comparison->side[BEFORE].graph->has_counts))
        return (Words){{"-", "-", "-", "-"}, comparison ? WORDS : 1};
    if (comparison)
        return words_of_change(report->out, calls, status);
    Words words = {.count = 0};
    add(&words, number_grouped(calls.value[AFTER]).text, "", out_mark(report->out, calls.accuracy));
    return words;
}

Words words_of_cost(const Report *report, uint32_t event, Change cost, const char *status) {
    if (report->comparison)
        return words_of_change(report->out, cost, status);
    const char *mark = out_mark(report->out, cost.accuracy);
    Words words = {.count = 0};
    add(&words, number_grouped(cost.value[AFTER]).text, "", mark);
    add(&words, number_percent(cost.value[AFTER], report->analysis.costs[event].total).text, "%",
        mark);
    return words;
}

/* As outside+inside. */
static Words calls_of_cycle(const Report *report, NodeId cycle, Change calls) {
    const Graph *graph = report->analysis.graph;
    Words words = words_of_calls(report, calls, NULL);
    if (graph->has_counts)
        snprintf(words.at[WORD_COUNT], sizeof *words.at, "%s+%s%s",
                 number_grouped(graph_outside_calls(graph, cycle)).text,
                 number_grouped(graph->inner_calls[cycle]).text, number_mark(calls.accuracy));
    return words;
}

Words words_of_row(const Report *report, uint32_t id, uint32_t event, SortKey figure) {
    const Changes all = digest_figures(report, id, event);
    const Pair pair = report->comparison ? report->comparison->pairs.at[id] : (Pair){{id, id}};
    const char *status = words_status(pair.function[BEFORE] != NONE, pair.function[AFTER] != NONE);
    if (figure == SORT_CALLS && !report->comparison && graph_is_cycle(report->analysis.graph, id))
        return calls_of_cycle(report, id, all.calls);
    if (figure == SORT_CALLS)
        return words_of_calls(report, all.calls, status);
    return words_of_cost(report, event, figure == SORT_SELF ? all.self : all.cumulative, status);
}
