/*
 * Each way of looking at a page puts functions in an order: the table by any of its figures, and
 * each flame graph by its widest frames. A function matters by the best place that it has in any of
 * those, so that a page which is cut still has the top of every view.
 */
#include "report/digest.h"

enum { FRAMES_PER_FUNCTION = 12 /* which then take about as much room as it does */ };

uint32_t digest_id_count(const Report *report) {
    return report->comparison ? report->comparison->pairs.count
                              : report->analysis.graph->node_count;
}

const Label *digest_label(const Report *report, uint32_t id) {
    const Comparison *comparison = report->comparison;
    return comparison ? comparison_label(comparison, comparison->pairs.at[id])
                      : &report->analysis.graph->labels[id];
}

NodeId digest_node(const Report *report, uint32_t id) {
    return report->comparison ? report->comparison->pairs.at[id].function[AFTER] : id;
}

Changes digest_figures(const Report *report, uint32_t id, uint32_t event) {
    if (report->comparison)
        return comparison_changes(report->comparison, report->comparison->pairs.at[id], event);
    const Graph *graph = report->analysis.graph;
    const Costs *costs = &report->analysis.costs[event];
    return (Changes){
        change_from_nothing(costs->self[id], graph_accuracy(graph, id, ESTIMATED_SELF)),
        change_from_nothing(costs->cumulative[id], costs->accuracy[id]),
        change_from_nothing(graph->calls[id], graph_accuracy(graph, id, ESTIMATED_CALLS)),
        costs_is_bound(costs, id),
    };
}

static uint32_t rank_of(const Report *report, uint32_t id) {
    return report->comparison ? id : report->analysis.graph->rank[id];
}

static uint32_t *nones(Arena *arena, uint32_t count) {
    return memset(NEW(arena, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

static void improve(uint32_t *best, uint32_t place) {
    *best = place < *best ? place : *best;
}

static void place_rows(const Digest *digest, uint32_t event, SortKey key, uint32_t *best) {
    const Report *report = digest->report;
    const Ids ids = key == SORT_CALLS ? digest->table : digest->rows[event].ids;
    Ranking order = {0};
    FOR_EACH_ID (id, ids) {
        const Changes all = digest_figures(report, id, event);
        const Change by_key[SORT_NAME] = {all.self, all.cumulative, all.calls};
        PUSH(report->arena, order,
             (Ranked){cost_size(by_key[key].difference), rank_of(report, id), id});
    }
    ranking_sort(order);
    for (uint32_t i = 0; i < order.count; i++)
        improve(&best[order.at[i].id], order.at[i].weight > 0 ? i : NONE - 1);
    arena_release(order.at);
}

static void place_frames(const Flame *flame, uint32_t *best) {
    bool *is_placed = NEW(flame->report.arena, bool, flame->branches.frame_count);
    for (uint32_t i = 0, place = 0; i < flame->heaviest.count; i++) {
        const uint32_t id = flame->paths.at[flame->heaviest.at[i].id].function;
        improve(&best[id], place);
        place += !is_placed[id];
        is_placed[id] = true;
    }
    arena_release(is_placed);
}

/* Sorts the ranking. */
static Ids ids_of(Arena *arena, Ranking order) {
    ranking_sort(order);
    uint32_t *ids = NEW(arena, uint32_t, order.count);
    for (uint32_t i = 0; i < order.count; i++)
        ids[i] = order.at[i].id;
    return (Ids){ids, order.count};
}

static Ids join_rows(Arena *arena, const Report *report, const Rows *rows) {
    bool *is_listed = NEW(arena, bool, digest_id_count(report));
    ARRAY(uint32_t) all = {0};
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        FOR_EACH_ID (id, rows[e].ids) {
            if (!is_listed[id])
                PUSH(arena, all, id);
            is_listed[id] = true;
        }
    }
    arena_release(is_listed);
    return (Ids){all.at, all.count};
}

static const Rows *choose_rows(const Report *report) {
    const ReportOptions *options = report->options;
    Rows *rows = NEW(report->arena, Rows, report->analysis.event_count);
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const Report narrowed = report_in_event(report, e);
        rows[e] = report->comparison
                      ? rows_of_changes(&narrowed)
                      : rows_of_nodes(&narrowed, &options->selection,
                                      options->cycles ? CYCLES_BY_MEMBERS : NO_CYCLES);
    }
    return rows;
}

/* The functions that a failed limit blames matter most. Returns how many there are. */
static uint32_t place_blamed(const Report *report, uint32_t *best) {
    const bool *is_blamed = report->comparison ? rows_blamed(report) : NULL;
    uint32_t count = 0;
    for (uint32_t id = 0; is_blamed && id < digest_id_count(report); id++) {
        best[id] = is_blamed[id] ? 0 : best[id];
        count += is_blamed[id];
    }
    return count;
}

Digest digest_new(const Report *report) {
    Digest digest = {report, choose_rows(report), .flames = flames_find(report)};
    digest.table = join_rows(report->arena, report, digest.rows);
    uint32_t *best = nones(report->arena, digest_id_count(report));
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        place_rows(&digest, e, SORT_SELF, best);
        place_rows(&digest, e, SORT_CUMULATIVE, best);
    }
    place_rows(&digest, 0, SORT_CALLS, best);
    for (uint32_t i = 0; i < digest.flames.count; i++)
        place_frames(&digest.flames.at[i], best);
    /* The first of every order is kept, so that no flame graph is left empty. */
    digest.least_size =
        2 * report->analysis.event_count + 1 + digest.flames.count + place_blamed(report, best);

    Ranking order = {0};
    for (uint32_t id = 0; id < digest_id_count(report); id++)
        if (best[id] != NONE)
            PUSH(report->arena, order, (Ranked){-(int64_t)best[id], rank_of(report, id), id});
    digest.ids = ids_of(report->arena, order);
    return digest;
}

static Rows cut_rows(Arena *arena, const Digest *all, uint32_t event, const uint32_t *places) {
    const Report *report = all->report;
    const Rows uncut = all->rows[event];
    uint32_t *kept = NEW(arena, uint32_t, uncut.ids.count);
    Rows rows = {{kept, 0}, uncut.passed, uncut.hidden};
    FOR_EACH_ID (id, uncut.ids) {
        if (places[id] != NONE) {
            kept[rows.ids.count++] = id;
        } else if (report->comparison) {
            rows.hidden.for_room++;
        } else if (!graph_is_cycle(report->analysis.graph, id)) {
            rows.hidden.for_room++;
            cost_add(arena->errors, &rows.hidden.self, report->analysis.costs[event].self[id]);
        }
    }
    return rows;
}

Digest digest_cut(Arena *arena, const Digest *all, uint32_t size) {
    const Report *report = all->report;
    Ranking order = {0};
    for (uint32_t i = 0; i < all->ids.count && (i < size || i < all->least_size); i++)
        PUSH(arena, order, (Ranked){0, rank_of(report, all->ids.at[i]), all->ids.at[i]});
    uint32_t *places = nones(arena, digest_id_count(report));
    Digest cut = {report, .ids = ids_of(arena, order), .places = places};
    for (uint32_t i = 0; i < cut.ids.count; i++)
        places[cut.ids.at[i]] = i;

    Rows *rows = NEW(arena, Rows, report->analysis.event_count);
    for (uint32_t e = 0; e < report->analysis.event_count; e++)
        rows[e] = cut_rows(arena, all, e, places);
    cut.rows = rows;
    cut.table = join_rows(arena, report, rows);
    for (uint32_t i = 0; i < all->flames.count; i++) {
        const Cost most = 1 + (Cost)size * FRAMES_PER_FUNCTION / all->flames.count;
        PUSH(arena, cut.flames,
             flame_cut(arena, &all->flames.at[i], (uint32_t)cost_min(most, NONE), places));
    }
    return cut;
}
