#include "graph/analysis.h"

#include "profile/event.h"

#include <inttypes.h>

static bool has_upper_bounds(const Analysis *analysis) {
    for (uint32_t e = 0; e < analysis->event_count; e++)
        for (FunctionId f = 0; f < analysis->graph->function_count; f++)
            if (analysis->costs[e].accuracy[f] == ACCURACY_UPPER_BOUND)
                return true;
    return false;
}

void graph_order_by_cost(Arena *arena, Graph *graph, EventId event) {
    if (graph->cycle_count < 2)
        return;
    Arena *scratch = arena_child(arena);
    graph_order_cycles(arena, graph, costs_new(scratch, graph, event).cumulative);
    arena_release(scratch);
}

Analysis analysis_new(Arena *arena, const Profile *profile, Ids events, LabelStyle style) {
    Graph *graph = graph_new(arena, profile, style);
    graph_order_by_cost(arena, graph, events.at[0]);
    Costs *costs = NEW(arena, Costs, events.count);
    for (uint32_t e = 0; e < events.count; e++)
        costs[e] = costs_new(arena, graph, events.at[e]);
    return (Analysis){profile, graph, costs, events.count};
}

void analysis_check_inputs(const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    const Origin *origin = profile->origin;
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        const uint64_t parts = profile->events.at[analysis->costs[e].event].part_count;
        if (parts < origin->part_count)
            error_warn(profile->arena->errors,
                       "%sevent %s is recorded in only %" PRIu64 " of %" PRIu64
                       " parts, and counts as 0 in the rest",
                       profile->events.at[analysis->costs[e].event].factors ? "a term of " : "",
                       analysis_event_name(analysis, e), parts, origin->part_count);
    }
    if (origin->lost_order && has_upper_bounds(analysis))
        error_warn(profile->arena->errors, "%s, so cumulative costs inside cycles are upper bounds",
                   origin->lost_order);
}

/* Returns whether no call has a cost in the event, although some function that is called has. */
static bool is_missing_from_calls(const Profile *profile, EventId id) {
    const Event *event = &profile->events.at[id];
    bool callee_has_cost = false;
    for (CallId c = 0; event->columns[COLUMN_CALL] && c < profile->calls.count; c++) {
        const Call *call = &profile->calls.at[c];
        if (event->columns[COLUMN_CALL][c] != 0)
            return false;
        callee_has_cost |=
            call->caller != call->callee && event->columns[COLUMN_SELF][call->callee] != 0;
    }
    return callee_has_cost;
}

/* Returns the event itself, or a term of it, that the calls do not record. Returns NONE if none. */
static EventId missing_term(const Profile *profile, EventId event) {
    for (EventId term = 0; term <= event; term++)
        if (event_factor(profile, event, term) != 0 && is_missing_from_calls(profile, term))
            return term;
    return NONE;
}

bool analysis_check_calls(const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    bool sound = true;
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        const EventId lacked = missing_term(profile, analysis->costs[e].event);
        sound &= lacked == NONE;
        if (lacked != NONE)
            error_warn(
                profile->arena->errors,
                "calls carry none of event %s, so cumulative %s leaves out callees; read self",
                profile_string(profile, profile->events.at[lacked].name),
                analysis_event_name(analysis, e));
    }
    return sound;
}

Figure measure_self(const Analysis *analysis, NodeId node, uint32_t event) {
    return (Figure){analysis->costs[event].self[node],
                    graph_accuracy(analysis->graph, node, ESTIMATED_SELF)};
}

Figure measure_cumulative(const Analysis *analysis, NodeId node, uint32_t event) {
    return (Figure){analysis->costs[event].cumulative[node], analysis->costs[event].accuracy[node]};
}

Figure measure_calls(const Analysis *analysis, NodeId node, uint32_t event) {
    (void)event;
    return (Figure){analysis->graph->calls[node],
                    graph_accuracy(analysis->graph, node, ESTIMATED_CALLS)};
}

Measure *const MEASURES[MEASURE_COUNT] = {measure_self, measure_cumulative, measure_calls};

uint32_t measure_index(Measure *measure) {
    uint32_t index = 0;
    while (index < MEASURE_CALLS && MEASURES[index] != measure)
        index++;
    return index;
}
