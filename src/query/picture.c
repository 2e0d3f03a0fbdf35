/* Chooses the hot part of the call graph, for a picture. */
#include "query/parts.h"

typedef struct Picture {
    const Query *query;
    const CallIndex *index;
    const CallCost *calls;
    Ranking nodes;
    bool *is_shown;   /* By node. */
    bool *is_drawn;   /* By call. */
    Ranking *ways_in; /* By function, the calls to it, heaviest first. They are found on demand. */
} Picture;

static void add_nodes(Picture *picture, const Selection *selection, uint32_t most) {
    const Query *query = picture->query;
    const Graph *graph = query->last->graph;
    const Ids rows = rows_choose(query, selection, NO_CYCLES).ids;
    FOR_EACH_ID (f, rows) {
        if (picture->is_shown[f] || (most != 0 && picture->nodes.count == most))
            continue;
        picture->is_shown[f] = picture->is_shown[graph->unit[f]] = true;
        PUSH(query->arena, picture->nodes,
             (Ranked){query->last->costs->cumulative[f], graph->rank[f], f});
    }
}

/* By cumulative cost alone a big program is all wrappers, so up to half are chosen by self cost. */
static void choose_nodes(Picture *picture) {
    Selection selection = picture->query->request->selection;
    const uint32_t limit = selection.limit;
    if (selection.min_percent == NO_PERCENT && selection.threshold == NO_PERCENT &&
        !picture->query->matches)
        selection.min_percent = ONE_PERCENT / 2;
    selection.limit = 0;
    selection.sort = SORT_SELF;
    if (limit > 1)
        add_nodes(picture, &selection, limit / 2);
    selection.sort = SORT_CUMULATIVE;
    add_nodes(picture, &selection, limit);
}

static void add_arrow(const Picture *picture, CallId c) {
    const Query *query = picture->query;
    const Call *call = &query->last->profile->calls.at[c];
    const CallCost *cost = &picture->calls[c];
    Arrow arrow = {call->caller, call->callee, .cost.kind = CELL_RECURSIVE};
    if (!cost->is_recursive)
        arrow.cost = cost_cell(query, 0, (Figure){cost->cost, cost->accuracy});
    if (call->count > 0)
        arrow.count = count_cell(call->count, cost->as_recorded);
    if (!picture->is_drawn[c])
        PUSH(query->arena, query->answer->arrows, arrow);
    picture->is_drawn[c] = true;
}

static Ranking ways_in(const Picture *picture, FunctionId callee) {
    Ranking *ways = &picture->ways_in[callee];
    if (ways->count == 0) {
        FOR_EACH_ID (c, lists_at(picture->index->calls[CALLERS], callee))
            PUSH(picture->query->arena, *ways,
                 (Ranked){cost_size(picture->calls[c].cost), ways->count, c});
        ranking_sort(*ways);
    }
    return *ways;
}

/* Follows the heaviest callers up to one that is shown, so that no node floats free. */
static void add_way_in(const Picture *picture, FunctionId node, uint32_t *seen) {
    enum { MOST_TRIES = 2048 };
    Ranking trail[MOST_TRIES + 1]; /* At each level, the calls that are left to try. */
    uint32_t length = 0;
    trail[length++] = ways_in(picture, node);
    seen[node] = node + 1;
    for (uint32_t steps = 0; steps < MOST_TRIES && length > 0; steps++) {
        Ranking *left = &trail[length - 1];
        if (left->count == 0) {
            length--;
            continue;
        }
        const CallId c = left->at++->id;
        left->count--;
        const FunctionId caller = call_end(picture->index, c, CALLERS);
        if (seen[caller] == node + 1)
            continue;
        seen[caller] = node + 1;
        if (!picture->is_shown[caller]) {
            trail[length++] = ways_in(picture, caller);
            continue;
        }
        if (length == 1)
            add_arrow(picture, c);
        else
            PUSH(picture->query->arena, picture->query->answer->arrows,
                 (Arrow){caller, node, .via = length - 1});
        return;
    }
}

/* A recursive call adds nothing to its callee, but a picture without it would show no loop. */
static Cost weight_of(const Picture *picture, CallId c) {
    const Costs *costs = picture->query->last->costs;
    const Cost callee = costs->cumulative[call_end(picture->index, c, CALLEES)];
    return picture->calls[c].is_recursive ? cost_min(cost_size(costs->call[c]), cost_size(callee))
                                          : cost_size(picture->calls[c].cost);
}

/* Layout time grows fast with the arrows, so each node adds only one more heavy arrow. */
static void add_other_arrows(const Picture *picture, Ids nodes) {
    Ranking others = {0};
    FOR_EACH_ID (f, nodes)
        FOR_EACH_ID (c, lists_at(picture->index->calls[CALLEES], f))
            if (!picture->is_drawn[c] && picture->is_shown[call_end(picture->index, c, CALLEES)])
                PUSH(picture->query->arena, others,
                     (Ranked){weight_of(picture, c), others.count, c});
    ranking_sort(others);
    const bool all = picture->query->request->selection.limit == 0;
    const uint32_t most = all ? others.count : nodes.count;
    const Cost heaviest =
        nodes.count > 0 ? picture->query->last->costs->cumulative[nodes.at[0]] : 0;
    const Cost least = all ? 0 : cost_size(heaviest) / 1000;
    for (uint32_t i = 0; i < others.count && i < most && others.at[i].weight >= least; i++)
        add_arrow(picture, others.at[i].id);
}

void answer_picture(const Query *query) {
    Arena *arena = query->arena;
    const Graph *graph = query->last->graph;
    const CallIndex *index = study_calls(query->study, 0);
    Picture picture = {query,
                       index,
                       index->costs[0],
                       .is_shown = NEW(arena, bool, graph->node_count),
                       .is_drawn = NEW(arena, bool, graph->profile->calls.count),
                       .ways_in = NEW(arena, Ranking, graph->function_count)};
    choose_nodes(&picture);
    const Ids nodes = ranking_ids(arena, picture.nodes);
    functions_add(query, &query->answer->functions, nodes);
    add_cycles(query, picture.is_shown, 0);
    uint32_t *seen = NEW(arena, uint32_t, graph->function_count);
    FOR_EACH_ID (f, nodes)
        add_way_in(&picture, f, seen);
    add_other_arrows(&picture, nodes);
}
