/*
 * All that a web page could hold, and the order in which its functions matter.
 *
 * Each way of looking at a page puts the functions in an order: the table by any of its figures,
 * and each flame graph by its widest frames. A function matters by the best place that it has in
 * any of those orders, so that a page which is cut still has the top of every view.
 */
#include "query/parts.h"

static void improve(uint32_t *best, uint32_t place) {
    *best = place < *best ? place : *best;
}

static void place_rows(const Query *query, Ids ids, Measure *measure, uint32_t event,
                       uint32_t *best) {
    Ranking order = {0};
    FOR_EACH_ID (id, ids)
        PUSH(query->arena, order,
             (Ranked){cost_size(lineup_amount(query->lineup, measure, id, event).cost),
                      query->lineup->ranks[id], id});
    ranking_sort(order);
    for (uint32_t i = 0; i < order.count; i++)
        improve(&best[order.at[i].id], order.at[i].weight > 0 ? i : NONE - 1);
    arena_release(order.at);
}

static void place_frames(const Query *query, const Tree *tree, uint32_t *best) {
    uint32_t *entry_of = nones_new(query->arena, query->lineup->count);
    Ranking widest = {0};
    for (uint32_t i = 0; i < tree->frames.count; i++) {
        const Ranked frame = {tree->frames.at[i].width, i, tree->frames.at[i].id};
        if (entry_of[frame.id] == NONE) {
            entry_of[frame.id] = widest.count;
            PUSH(query->arena, widest, frame);
        } else if (frame.weight > widest.at[entry_of[frame.id]].weight) {
            widest.at[entry_of[frame.id]] = frame;
        }
    }
    ranking_sort(widest);
    for (uint32_t i = 0; i < widest.count; i++)
        improve(&best[widest.at[i].id], i);
    arena_release(widest.at);
    arena_release(entry_of);
}

static void order_by_importance(const Query *query) {
    Answer *answer = query->answer;
    const uint32_t count = query->lineup->count;
    uint32_t *best = nones_new(query->arena, count);
    for (uint32_t e = 0; e < query->event_end; e++) {
        const Ids rows = {answer->tables.at[e].ids.at, answer->tables.at[e].ids.count};
        place_rows(query, rows, measure_self, e, best);
        place_rows(query, rows, measure_cumulative, e, best);
    }
    ARRAY(uint32_t) in_any_table = {0};
    for (uint32_t id = 0; id < count; id++)
        if (best[id] != NONE)
            PUSH(query->arena, in_any_table, id);
    place_rows(query, (Ids){in_any_table.at, in_any_table.count}, measure_calls, 0, best);
    for (uint32_t i = 0; i < answer->trees.count; i++)
        place_frames(query, &answer->trees.at[i], best);

    /* The top row of each sort order stays, and so do the functions that a gate blames. */
    answer->least_kept = 2 * query->event_end + 1 + answer->trees.count;
    for (uint32_t e = 0; query->study->blamed && e < query->event_end; e++) {
        FOR_EACH_ID (id, query->study->blamed[e])
            best[id] = 0;
        answer->least_kept += query->study->blamed[e].count;
    }
    FOR_EACH (Listing, listing, answer->listings)
        best[listing->id] = listing->is_edited ? 0 : best[listing->id];
    answer->least_kept = query->request->page_size > 0 ? answer->least_kept : NONE;
    Ranking order = {0};
    for (uint32_t id = 0; id < count; id++)
        if (best[id] != NONE)
            PUSH(query->arena, order, (Ranked){-(int64_t)best[id], query->lineup->ranks[id], id});
    answer->by_importance = ranking_ids(query->arena, order);
}

static void add_rows(const Query *query) {
    const Request *request = query->request;
    const Rows rows =
        rows_choose(query, &request->selection, request->cycles ? CYCLES_BY_MEMBERS : NO_CYCLES);
    Table table = rows_notes(query, rows);
    FOR_EACH_ID (id, rows.ids)
        PUSH(query->arena, table.ids, id);
    PUSH(query->arena, query->answer->tables, table);
}

/*
 * Returns how many frames a graph could get in the page, or 0 for any number. A page that has room
 * for all of its functions may keep whole graphs, whose frames can take far less room than usual.
 */
static uint32_t room_of_graph(const Query *query) {
    enum { MOST_FRAMES = 1 << 16, IF_CUT = 2, IF_WHOLE = 8 };
    const uint32_t size = query->request->page_size;
    const uint32_t graph_count = query->event_end * DIRECTIONS * query->lineup->side_count;
    const Cost share = size == 0 ? 0 : page_frames(size, graph_count);
    return (uint32_t)cost_min(share * (query->lineup->count > size ? IF_CUT : IF_WHOLE),
                              MOST_FRAMES);
}

static void add_flame_graphs(const Query *query, uint32_t room) {
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        add_flame_graph(query, direction, false, room);
        if (query->lineup->side_count > 1)
            add_flame_graph(query, direction, true, room);
    }
}

/* Each function that has a row in some event gets the diff of its source. */
static void add_source_diffs(const Query *query) {
    const Lineup *lineup = query->lineup;
    LinePairer *pairer = line_pairer_new(query->arena, lineup->sides, query->study->sources);
    bool *has_row = NEW(query->arena, bool, lineup->count);
    FOR_EACH (Table, table, query->answer->tables)
        FOR_EACH_ID (id, table->ids)
            has_row[id] = true;
    FOR_EACH_ID (id, lineup->by_label) {
        const bool is_there = lineup_node(lineup, id, AFTER) != NONE;
        if (has_row[id] && (is_there || lineup_node(lineup, id, BEFORE) != NONE))
            PUSH(query->arena, query->answer->listings, listing_of_change(query, pairer, id));
        if (has_row[id] && is_there) /* This reports the file if it is missing. */
            sources_get(query->sources, lineup->labels[id].file);
    }
}

/* With repeats, the table has medians, and all else is of the middle run. */
static Query in_one_run(const Query *query) {
    Query run = *query;
    run.study = study_of_middles(query->study);
    run.lineup = &run.study->lineup;
    run.last = lineup_last(run.lineup);
    return run;
}

void answer_page(const Query *query) {
    const Lineup *lineup = query->lineup;
    Answer *answer = query->answer;
    const Query run = in_one_run(query);
    const bool is_compared = lineup->side_count > 1;
    for (uint32_t e = 0; e < query->event_end; e++) {
        const Query of_rows = query_in_event(query, e);
        const Query of_paths = query_in_event(&run, e);
        add_rows(&of_rows);
        if (!grouping_splits_functions(query->request->grouping))
            add_flame_graphs(&of_paths, room_of_graph(query));
    }
    if (query->request->annotate && is_compared)
        add_source_diffs(&run);
    order_by_importance(query);

    const uint32_t most = (uint32_t)cost_max(answer->least_kept, PAGE_MOST_FUNCTIONS);
    Ranking held = {0};
    for (uint32_t i = 0; i < answer->by_importance.count; i++)
        PUSH(query->arena, held, (Ranked){0, lineup->ranks[answer->by_importance.at[i]], i});
    ranking_sort(held);
    const TableMaker maker = functions_start(query, &answer->functions);
    for (uint32_t i = 0; i < held.count; i++) {
        const uint32_t id = answer->by_importance.at[held.at[i].id];
        table_add_row(&maker, id, NULL);
        if (query->request->annotate && !is_compared && held.at[i].id < most &&
            id < run.last->graph->function_count)
            PUSH(query->arena, answer->listings, listing_in_page(&run, id));
    }
    add_listing_notes(&run);
    add_calls(&run, lineup->by_label, NULL);
    add_cycles(query, NULL, 0);
    if (query->request->cycles && query->last->graph->cycle_count > 0)
        PUSH(query->arena, answer->notes,
             formatted(query->arena,
                       "Recursion is folded: a call back to a %s counts at its first frame.",
                       answer->roster.noun));
}
