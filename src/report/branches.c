#include "report/branches.h"

#include "report/rows.h"

Branches branches_choose(const Report *report, Percent usual) {
    const ReportOptions *options = report->options;
    const Selection *selection = &options->selection;
    const Graph *graph = report->analysis.graph;
    const Costs *costs = report->analysis.costs;
    bool *matches = NEW(report->arena, bool, graph->function_count);
    bool *hidden = NEW(report->arena, bool, graph->function_count);
    Cost heaviest = 0;
    for (FunctionId f = 0; f < graph->function_count; f++) {
        hidden[f] = selection_excludes(selection, &graph->labels[f]);
        matches[f] = !hidden[f] && selection_matches(selection, &graph->labels[f]);
        heaviest = matches[f] ? cost_max(heaviest, costs->cumulative[f]) : heaviest;
    }
    const bool has_match = selection_has_match(selection);
    const Cost scale = has_match ? heaviest : costs->total;
    const Cost least = selection->min_percent == NO_PERCENT
                           ? cost_at_percent(scale, usual)
                           : cost_at_percent(costs->total, selection->min_percent);
    return (Branches){{.direction = options->callers ? CALLERS : CALLEES,
                       .fold_cycles = options->cycles,
                       .least = least,
                       .matches = has_match ? matches : NULL},
                      hidden,
                      scale};
}

const char *branches_advice(const Report *report) {
    const Origin *origin = report->analysis.profile->origin;
    bool by_valgrind = false;
    FOR_EACH_ID (creator, origin->creators.ids) {
        const char *name = profile_string(report->analysis.profile, creator);
        if (starts_with(name, "cgreport"))
            return "A merged profile keeps no stacks; read the files that it was made of.";
        by_valgrind |= starts_with(name, "callgrind");
    }
    if (origin->lost_order)
        return "Xdebug's stacks are exact only where its records nest, and these do not.";
    return by_valgrind ? "For exact stacks, record with valgrind --separate-callers=N, where N is "
                         "their depth; 10 comes close."
                       : "Exact stacks come from Xdebug, and from valgrind --separate-callers=N.";
}
