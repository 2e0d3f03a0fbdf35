/* What there is to say about a cycle: how it is entered, how it goes round, and who is in it. */
#include "query/parts.h"

static Ids ids_of(const Query *query, Ids functions) {
    ARRAY(uint32_t) ids = {0};
    FOR_EACH_ID (f, functions)
        PUSH(query->arena, ids, lineup_id(query->lineup, f, query->lineup->side_count - 1));
    return (Ids){ids.at, ids.count};
}

static CycleSummary summarise(const Query *query, NodeId node) {
    const Analysis *analysis = query->last;
    const Graph *graph = analysis->graph;
    const uint32_t side = query->lineup->side_count - 1;
    Figure callees = measure_cumulative(analysis, node, query->event);
    callees.cost = cost_difference(query->arena->errors, callees.cost,
                                   analysis->costs[query->event].self[node]);
    CycleSummary summary = {graph_cycle_number(graph, node), graph_functions(graph, node),
                            .calls_from_outside = graph_outside_calls(graph, node),
                            .calls_from_inside = graph->inner_calls[node],
                            .callees = cost_cell(query, query->event, callees)};
    if (query->request->audience & FOR_SCRIPTS || query->request->question == ASK_PICTURE)
        return summary;

    const Cycle *cycle = &study_cycles(query->study)[summary.number - 1];
    summary.members = ids_of(query, cycle->members);
    summary.loop = ids_of(query, cycle->loop);
    FOR_EACH_ID (c, cycle->entries) {
        const Call *call = &analysis->profile->calls.at[c];
        PUSH(query->arena, summary.entries,
             (CycleEntry){lineup_id(query->lineup, call->caller, side),
                          lineup_id(query->lineup, call->callee, side), call->count});
    }
    return summary;
}

/* `passed` counts the cycles that only the limit may have left out. */
static void add_notes(const Query *query, uint32_t passed) {
    Answer *answer = query->answer;
    const uint32_t shown = answer->cycles.count;
    const uint32_t rest = query->last->graph->cycle_count - shown;
    if (shown + rest == 0)
        PUSH(query->arena, answer->notes,
             formatted(query->arena,
                       "No cycles: no two %s here call each other, even through others.",
                       answer->roster.nouns));
    if (rest > 0)
        PUSH(query->arena, answer->notes,
             formatted(query->arena, "Not shown: %u more cycle%s%s.", rest, plural(rest),
                       shown < passed ? " (-n 0 lifts the limit)" : ""));
    if (shown == 0)
        return;
    PUSH(query->arena, answer->notes,
         "A cycle is mutual recursion: each member can reach all the others.");
    PUSH(query->arena, answer->notes,
         "Its row counts each cost once, and its calls as outside+inside.");
}

void add_cycles(const Query *query, const bool *is_wanted, uint32_t limit) {
    const Graph *graph = query->last->graph;
    Answer *answer = query->answer;
    const Lineup last_side = lineup_new(query->arena, query->last, 1, NULL);
    Query alone = *query;
    alone.lineup = &last_side;
    const TableMaker maker = functions_start(&alone, &answer->cycle_table);
    uint32_t passed = 0;
    for (NodeId node = graph->function_count; node < graph->node_count; node++) {
        if ((is_wanted && !is_wanted[node]) || (passed++ >= limit && limit != 0))
            continue;
        table_add_row(&maker, node, NULL);
        PUSH(query->arena, answer->cycles, summarise(query, node));
    }
    if (query->request->question == ASK_TABLE)
        add_notes(query, passed);
}
