#include "report/links.h"

static void add_side(Links *links, const Report *report, int which) {
    Arena *arena = report->arena;
    const Comparison *comparison = report->comparison;
    const Analysis *analysis = comparison ? &comparison->side[which] : &report->analysis;
    const Graph *graph = analysis->graph;
    const LinkSide side = {analysis, NEW(arena, const CallCost *, analysis->event_count),
                           NEW(arena, uint32_t, graph->function_count)};
    for (uint32_t e = 0; e < analysis->event_count; e++)
        side.costs[e] = calls_find(arena, graph, &analysis->costs[e]);
    for (uint32_t i = 0; i < (comparison ? comparison->pairs.count : graph->function_count); i++) {
        const FunctionId function = comparison ? comparison->pairs.at[i].function[which] : i;
        if (function != NONE)
            side.end[function] = i;
    }
    for (CallId c = 0; c < analysis->profile->calls.count; c++) {
        const Call *call = &analysis->profile->calls.at[c];
        Link link = {side.end[call->caller], side.end[call->callee], {NONE, NONE}};
        link.call[which] = c;
        PUSH(arena, links->all, link);
    }
    links->side[which] = side;
}

static int compare_ends(const Link *a, const Link *b) {
    return a->caller != b->caller ? COMPARE(a->caller, b->caller) : COMPARE(a->callee, b->callee);
}

/* The old call comes before the new. */
static int compare_links(const void *left, const void *right) {
    const Link *a = left;
    const Link *b = right;
    const int order = compare_ends(a, b);
    return order ? order : COMPARE(a->call[BEFORE], b->call[BEFORE]);
}

Links links_find(const Report *report) {
    Links links = {0};
    add_side(&links, report, AFTER);
    if (!report->comparison)
        return links;
    add_side(&links, report, BEFORE);
    Link *all = links.all.at;
    array_sort(all, links.all.count, sizeof *all, compare_links);
    uint32_t count = 0;
    for (uint32_t i = 0; i < links.all.count; i++) {
        if (count > 0 && compare_ends(&all[count - 1], &all[i]) == 0)
            all[count - 1].call[AFTER] = all[i].call[AFTER];
        else
            all[count++] = all[i];
    }
    links.all.count = count;
    return links;
}

static void set_side(const Links *links, Change *change, int which, Cost value, Accuracy accuracy) {
    Errors *errors = links->side[which].analysis->profile->arena->errors;
    change->value[which] = value;
    change->difference = cost_difference(errors, change->value[AFTER], change->value[BEFORE]);
    change->accuracy = accuracy_worse(change->accuracy, accuracy);
}

Change link_count(const Links *links, Link link) {
    Change count = {0};
    for (int which = BEFORE; which < SIDES; which++) {
        const LinkSide *side = &links->side[which];
        if (link.call[which] == NONE)
            continue;
        const Call *call = &side->analysis->profile->calls.at[link.call[which]];
        set_side(links, &count, which, call->count,
                 side->costs[0][link.call[which]].is_shared
                     ? ACCURACY_ESTIMATE
                     : graph_accuracy(side->analysis->graph, call->callee, ESTIMATED_CALLS));
    }
    return count;
}

Change link_cost(const Links *links, Link link, uint32_t event) {
    Change change = {0};
    for (int which = BEFORE; which < SIDES; which++) {
        if (link.call[which] == NONE)
            continue;
        const CallCost cost = links->side[which].costs[event][link.call[which]];
        if (!cost.is_recursive)
            set_side(links, &change, which, cost.cost, cost.accuracy);
    }
    return change;
}

bool link_is_recursive(const Links *links, Link link, uint32_t event) {
    for (int which = BEFORE; which < SIDES; which++)
        if (link.call[which] != NONE &&
            !links->side[which].costs[event][link.call[which]].is_recursive)
            return false;
    return true;
}
