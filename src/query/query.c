#include "query/parts.h"

const char *const SORT_NAMES[] = {"self", "cumulative", "calls", "name", NULL};

/* What a question needs of its inputs, and how it treats their events. */
enum {
    NEEDS_CONTEXTS = 1 << 0,
    NEEDS_CONTEXTS_IF_ALONE = 1 << 1,
    NEEDS_LINES = 1 << 2,
    NEEDS_PARTS = 1 << 3,
    OF_ONE_EVENT = 1 << 4,
    OF_ALL_EVENTS = 1 << 5,
};

static void answer_profile(const Query *query) {
    query->answer->profile = query->last;
}

static const struct {
    void (*answer)(const Query *query);
    unsigned traits;
} QUESTIONS[] = {
    [ASK_TABLE] = {answer_table, 0},

    [ASK_TABLE_AND_CALLS] = {answer_table_and_calls, NEEDS_CONTEXTS_IF_ALONE},
    [ASK_GRAPH] = {answer_graph, NEEDS_CONTEXTS},
    [ASK_PICTURE] = {answer_picture, NEEDS_CONTEXTS | OF_ONE_EVENT},
    [ASK_TREE] = {answer_trees, NEEDS_CONTEXTS | OF_ONE_EVENT},
    [ASK_STACKS] = {answer_stacks, NEEDS_CONTEXTS | OF_ONE_EVENT},
    [ASK_LISTING] = {answer_listings, NEEDS_LINES},
    [ASK_PAGE] = {answer_page, NEEDS_CONTEXTS},
    [ASK_INFO] = {answer_info, NEEDS_PARTS | OF_ALL_EVENTS},
    [ASK_PROFILE] = {answer_profile, NEEDS_LINES | OF_ALL_EVENTS},
};

static bool has_trait(const Request *request, unsigned trait) {
    return QUESTIONS[request->question].traits & trait;
}

Request request_default(void) {
    return (Request){.audience = FOR_TEXT,
                     .selection = {.min_percent = NO_PERCENT, .threshold = NO_PERCENT},
                     .context = 2};
}

bool request_has_gate(const Request *request) {
    for (uint32_t i = 0; i < request->limits.count; i++)
        if (request->limits.at[i].kind != LIMIT_NOISE)
            return true;
    return false;
}

bool request_has_filters(const Request *request) {
    const Patterns *filters = request->filters;
    return filters[FILTER_FOCUS].count || filters[FILTER_IGNORE].count ||
           filters[FILTER_SKIP].count;
}

bool request_is_report(const Request *request) {
    return !has_trait(request, OF_ALL_EVENTS);
}

bool request_is_of_one_event(const Request *request) {
    return has_trait(request, OF_ONE_EVENT);
}

bool request_needs_lines(const Request *request) {
    return has_trait(request, NEEDS_LINES) || request->annotate ||
           grouping_splits_functions(request->grouping);
}

ParseOptions request_needs(const Request *request, uint32_t side_count) {
    const bool merges = grouping_merges_functions(request->grouping) ||
                        request->renaming.names.count + request->renaming.files.count > 0;
    return (ParseOptions){
        .keep_sites = request_needs_lines(request),
        .keep_addresses = request->instructions || request->inlines,
        .keep_contexts = has_trait(request, NEEDS_CONTEXTS) ||
                         (has_trait(request, NEEDS_CONTEXTS_IF_ALONE) && side_count == 1) ||
                         merges || request_has_filters(request) || events_name_calls(request),
        .first_event_only =
            request->events.count == 0 && request_is_report(request) && side_count == 1,
        .keep_parts = has_trait(request, NEEDS_PARTS),
    };
}

static Roster roster_of(Arena *arena, const Lineup *lineup, Grouping grouping) {
    static const char *const NOUNS[] = {"functions", "classes", "namespaces", "files",
                                        "objects",   "sources", "lines"};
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

/* A blame is given for each event that fails, and for the worst event in any case. */
bool query_explains(const Query *query, uint32_t event) {
    const Answer *answer = query->answer;
    if (query->request->is_blame)
        return answer->events.at[event].fails || event == answer->worst_event;
    return query->request->question != ASK_TREE || event == 0 || answer->events.at[event].fails;
}

Answer query_answer(Arena *arena, Cache *cache, const Request *request) {
    Study *study = cache_study(cache, request);
    Answer answer = {.preferences = {SORT_NAMES[request->selection.sort],
                                     request->selection.reverse, request->counts, request->cycles,
                                     request->callers, request->labels},
                     .roster = roster_of(arena, &study->lineup, request->grouping)};

    /* A page is meant to be sent on, so it takes no text from wherever a profile points. */
    Lookup lookup = request->lookup;
    lookup.is_confined = request->question == ASK_PAGE;
    CellPool pool = {0};
    Query query = {arena,
                   request,
                   &answer,
                   &pool,
                   study,
                   &study->lineup,
                   lineup_last(&study->lineup),
                   .event_end = study->event_count,
                   .sources = sources_new(arena, &lookup)};
    rows_match(&query);
    add_summary(&query);
    if (request_is_report(request))
        add_header(&query);
    QUESTIONS[request->question].answer(&query);
    add_footnotes(&query);
    return answer;
}
