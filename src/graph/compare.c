#include "graph/compare.h"

static void set_side(Change *change, uint32_t side, Cost value, Accuracy accuracy) {
    change->value[side] = value;
    change->accuracy = accuracy_worse(change->accuracy, accuracy);
}

static void subtract(const Comparison *comparison, Change *change) {
    change->difference = cost_difference(comparison->side[AFTER].profile->arena->errors,
                                         change->value[AFTER], change->value[BEFORE]);
}

Changes comparison_changes(const Comparison *comparison, Pair pair, uint32_t event) {
    Changes changes = {0};
    for (uint32_t side = BEFORE; side < SIDES; side++) {
        const FunctionId f = pair.function[side];
        const Graph *graph = comparison->side[side].graph;
        const Costs *costs = &comparison->side[side].costs[event];
        if (f == NONE)
            continue;
        set_side(&changes.self, side, costs->self[f], graph_accuracy(graph, f, ESTIMATED_SELF));
        set_side(&changes.cumulative, side, costs->cumulative[f], costs->accuracy[f]);
        set_side(&changes.calls, side, graph->calls[f], graph_accuracy(graph, f, ESTIMATED_CALLS));
        changes.has_bound |= costs->as_recorded && costs_is_bound(costs, f);
    }
    changes.has_bound |= changes.cumulative.accuracy == ACCURACY_UPPER_BOUND;
    subtract(comparison, &changes.self);
    subtract(comparison, &changes.cumulative);
    subtract(comparison, &changes.calls);
    return changes;
}

Change comparison_total(const Comparison *comparison, uint32_t event) {
    Change total = {0};
    for (uint32_t side = BEFORE; side < SIDES; side++) {
        const Costs *costs = &comparison->side[side].costs[event];
        set_side(&total, side, costs->total, costs->total_accuracy);
    }
    subtract(comparison, &total);
    return total;
}

Change comparison_whole(const Comparison *comparison, uint32_t event) {
    Change whole = {0};
    for (uint32_t side = BEFORE; side < SIDES; side++) {
        const Analysis *analysis = &comparison->side[side];
        set_side(&whole, side, analysis->costs[event].whole,
                 estimate_if(!origin_has_exact_total(analysis->profile->origin)));
    }
    subtract(comparison, &whole);
    return whole;
}

const Label *comparison_label(const Comparison *comparison, Pair pair) {
    const uint32_t side = pair.function[AFTER] == NONE ? BEFORE : AFTER;
    return &comparison->side[side].graph->labels[pair.function[side]];
}
