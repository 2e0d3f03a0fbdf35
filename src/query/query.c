#include "query/parts.h"

static void answer_profile(const Query *query) {
    query->answer->profile = query->last;
}

static void (*const ANSWERS[])(const Query *query) = {
    [ASK_TABLE] = answer_table,      [ASK_TABLE_AND_CALLS] = answer_table_and_calls,
    [ASK_GRAPH] = answer_graph,      [ASK_PICTURE] = answer_picture,
    [ASK_TREE] = answer_trees,       [ASK_STACKS] = answer_stacks,
    [ASK_LISTING] = answer_listings, [ASK_PAGE] = answer_page,
    [ASK_INFO] = answer_info,        [ASK_PROFILE] = answer_profile,
    [ASK_FRAMES] = answer_frames,
};

static Roster roster_of(Arena *arena, const Lineup *lineup, Grouping grouping) {
    static const char *const NOUNS[] = {"functions", "classes", "namespaces", "files", "objects",
                                        "processes", "threads", "sources",    "lines"};
    const Graph *graph = lineup_last(lineup)->graph;
    uint32_t *cycles = NEW(arena, uint32_t, lineup->count);
    for (uint32_t id = 0; id < lineup->count; id++) {
        const NodeId node = lineup_node(lineup, id, lineup->side_count - 1);
        cycles[id] = node == NONE ? 0 : graph_cycle_number(graph, node);
    }
    return (Roster){lineup->count,
                    lineup->by_label.count,
                    lineup->labels,
                    lineup->ranks,
                    cycles,
                    GROUPING_NAMES[grouping],
                    NOUNS[grouping],
                    grouping == GROUP_BY_FUNCTION ? "file:function"
                    : grouping == GROUP_BY_LINE   ? "file:line function"
                                                  : GROUPING_NAMES[grouping]};
}

Answer query_answer(Arena *arena, Cache *cache, const Request *request) {
    Study *study = cache_study(cache, request);
    Answer answer = {.preferences = {SORT_NAMES[request->selection.sort],
                                     request->selection.reverse, request->counts, request->cycles,
                                     request->callers, request->labels},
                     .roster = roster_of(arena, &study->lineup, request->grouping)};
    CellPool pool = {0};
    Query query = {arena,
                   request,
                   &answer,
                   &pool,
                   study,
                   &study->lineup,
                   lineup_last(&study->lineup),
                   .event_end = study->event_count,
                   .sources = sources_new(arena, study->sources[cache->side_count - 1]->lookup)};
    rows_match(&query);
    add_summary(&query);
    if (request_is_report(request))
        add_header(&query);
    ANSWERS[request->question](&query);
    add_footnotes(&query);
    return answer;
}
