/* The one way in which every answer chooses its rows: filter, sort, reverse, and then limit. */
#include "query/parts.h"

/* Returns the figure of one side, or else the size of the change. */
static Cost weight_of(const Query *query, SortKey key, uint32_t id, uint32_t event) {
    const Cost amount = lineup_amount(query->lineup, MEASURES[key], id, event).cost;
    return query->lineup->side_count == 1 ? amount : cost_size(amount);
}

static bool changed_in(const Query *query, uint32_t id, uint32_t event) {
    return weight_of(query, SORT_SELF, id, event) || weight_of(query, SORT_CUMULATIVE, id, event) ||
           weight_of(query, SORT_CALLS, id, event);
}

static bool has_changed(const Query *query, const Selection *selection, uint32_t id) {
    const bool by_self_alone = query->request->is_blame && selection->sort == SORT_SELF;
    for (uint32_t e = query->event; e < query->event_end; e++)
        if (by_self_alone ? weight_of(query, SORT_SELF, id, e) != 0 : changed_in(query, id, e))
            return true;
    return false;
}

/* Small changes can add up to one that is no noise, so a blame leaves none of them out. */
static bool is_noise(const Query *query, uint32_t id) {
    for (uint32_t e = query->event; e < query->event_end; e++) {
        const Cost noise = query->study->verdicts[e].limits.of[LIMIT_NOISE];
        if (noise == NO_LIMIT ? changed_in(query, id, e)
                              : weight_of(query, SORT_SELF, id, e) > noise ||
                                    weight_of(query, SORT_CUMULATIVE, id, e) > noise)
            return false;
    }
    return !query->request->is_blame;
}

/* Scripts get every row, with a flag that says whether its change is significant. */
static bool is_unclear(const Query *query, uint32_t id) {
    for (uint32_t e = query->event; e < query->event_end; e++)
        if (!query->study->clear[e] || query->study->clear[e][id])
            return false;
    return query->request->audience & FOR_PEOPLE;
}

/* What is known of an id while rows are chosen. */
typedef struct RowCandidate {
    bool has_row;    /* It would have a row if no option left any out. */
    bool is_matched; /* It passes the patterns. */
    bool is_unclear; /* The repeats do not show that it changed. */
    bool is_small;   /* It is noise, or it lies beyond the threshold. */
    bool is_blamed;  /* A failed gate blames it, so it always has a row. */
} RowCandidate;

/* Marks as small all but the fewest candidates whose self costs cover the threshold. */
static void apply_threshold(const Query *query, RowCandidate *all, Percent threshold) {
    Ranking order = {0};
    Cost sum = 0;
    FOR_EACH_ID (id, query->lineup->by_label) {
        const Cost size =
            all[id].has_row ? cost_size(weight_of(query, SORT_SELF, id, query->event)) : 0;
        PUSH(query->arena, order, (Ranked){size, query->lineup->ranks[id], id});
        cost_add(query->arena->errors, &sum, size);
    }
    ranking_sort(order);
    Cost missing = cost_at_percent(sum, threshold);
    for (uint32_t i = 0; i < order.count; i++) {
        all[order.at[i].id].is_small |= missing <= 0;
        missing -= order.at[i].weight;
    }
    arena_release(order.at);
}

static RowCandidate *find_candidates(const Query *query, const Selection *selection,
                                     CycleRows cycles) {
    const Lineup *lineup = query->lineup;
    const bool is_compared = lineup->side_count > 1;
    RowCandidate *all = NEW(query->arena, RowCandidate, lineup->count);
    for (uint32_t e = query->event; is_compared && e < query->event_end; e++)
        FOR_EACH_ID (id, query->study->blamed[e])
            all[id].is_blamed = true;
    for (uint32_t id = 0; id < lineup->by_label.count; id++) {
        all[id].has_row = !lineup->labels[id].is_command && (!is_compared || selection->only.name ||
                                                             has_changed(query, selection, id));
        all[id].is_matched = (!query->matches || query->matches[id]) && !query->excluded[id];
        all[id].is_unclear = is_compared && !selection->only.name && is_unclear(query, id);
        all[id].is_small = is_compared && !selection->only.name && all[id].has_row &&
                           !all[id].is_blamed && is_noise(query, id);
    }
    if (selection->threshold != NO_PERCENT)
        apply_threshold(query, all, selection->threshold);
    for (uint32_t id = lineup->by_label.count; cycles != NO_CYCLES && id < lineup->count; id++) {
        all[id].has_row = true;
        FOR_EACH_ID (member, graph_functions(query->last->graph, id))
            all[id].is_matched |= all[member].is_matched && !all[member].is_small;
        if (cycles == CYCLES_BY_OWN_NAME && query->matches)
            all[id].is_matched = query->matches[id];
    }
    return all;
}

/* Counts a function among those that are left out. Cycles as a whole are not counted. */
static void hide(const Query *query, Hidden *hidden, uint32_t *reason, uint32_t id) {
    if (id >= query->lineup->by_label.count)
        return;
    ++*reason;
    if (query->lineup->side_count == 1)
        cost_add(query->arena->errors, &hidden->self,
                 weight_of(query, SORT_SELF, id, query->event));
}

typedef struct NamedRow {
    const char *name;
    Ranked row;
} NamedRow;

static int compare_names(const void *left, const void *right) {
    const NamedRow *a = left;
    const NamedRow *b = right;
    const int order = strcmp(a->name, b->name);
    return order ? order : COMPARE(a->row.rank, b->row.rank);
}

static void sort_by_name(const Query *query, Ranking rows) {
    NamedRow *named = NEW(query->arena, NamedRow, rows.count);
    for (uint32_t i = 0; i < rows.count; i++)
        named[i] = (NamedRow){label_subject(&query->lineup->labels[rows.at[i].id]), rows.at[i]};
    array_sort(named, rows.count, sizeof *named, compare_names);
    for (uint32_t i = 0; i < rows.count; i++)
        rows.at[i] = named[i].row;
    arena_release(named);
}

static Ranking filter_and_sort(const Query *query, const Selection *selection,
                               const RowCandidate *all, Hidden *hidden) {
    const Lineup *lineup = query->lineup;
    const SortKey key = selection->sort;
    const SortKey size = key == SORT_CUMULATIVE || query->request->question == ASK_GRAPH
                             ? SORT_CUMULATIVE
                             : SORT_SELF;
    const Cost total = lineup->sides->costs[query->event].total;
    const Cost least = selection->min_percent > 0
                           ? cost_max(cost_at_percent(total, selection->min_percent), 1)
                           : 0;
    Ranking order = {0};
    RESERVE(query->arena, order, lineup->count);
    for (uint32_t id = 0; id < lineup->count; id++) {
        if (!all[id].has_row)
            continue;
        if (!all[id].is_matched)
            hide(query, hidden, &hidden->unmatched, id);
        else if (all[id].is_unclear)
            hide(query, hidden, &hidden->unclear, id);
        else if (all[id].is_small ||
                 (least > 0 && cost_size(weight_of(query, size, id, query->event)) < least))
            hide(query, hidden, &hidden->small, id);
        else
            PUSH(query->arena, order,
                 (Ranked){key == SORT_NAME ? 0 : weight_of(query, key, id, query->event),
                          lineup->ranks[id], id});
    }
    if (key == SORT_NAME)
        sort_by_name(query, order);
    else
        ranking_sort(order);
    return order;
}

Rows rows_choose(const Query *query, const Selection *selection, CycleRows cycles) {
    RowCandidate *all = find_candidates(query, selection, cycles);
    Hidden hidden = {0};
    const Ranking order = filter_and_sort(query, selection, all, &hidden);
    hidden = selection->only.name ? (Hidden){0} : hidden;
    uint32_t *ids = NEW(query->arena, uint32_t, order.count);
    bool *passed = NEW(query->arena, bool, query->lineup->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < order.count; i++) {
        const uint32_t id = order.at[selection->reverse ? order.count - 1 - i : i].id;
        passed[id] = true;
        if (selection->limit == 0 || i < selection->limit || all[id].is_blamed)
            ids[count++] = id;
        else
            hide(query, &hidden, &hidden.beyond_limit, id);
    }
    arena_release(order.at);
    arena_release(all);
    return (Rows){{ids, count}, passed, hidden};
}

/* A blame is given for each event that fails, and for the worst event in any case. */
bool query_explains(const Query *query, uint32_t event) {
    const Answer *answer = query->answer;
    if (query->request->is_blame)
        return answer->events.at[event].fails || event == answer->worst_event;
    return query->request->question != ASK_TREE || event == 0 || answer->events.at[event].fails;
}

static const char *why_empty(const Query *query) {
    if (query->lineup->side_count > 1)
        return formatted(query->arena, "No %s changed.", query->answer->roster.noun);
    if (query->request->question == ASK_PAGE)
        return formatted(query->arena, "No %s has a cost.", query->answer->roster.noun);
    return query->last->costs[query->event].whole != 0
               ? "The filters leave no cost."
               : "The profile records no costs: nothing was collected.";
}

Table rows_notes(const Query *query, Rows rows) {
    const Request *request = query->request;
    const uint32_t hidden = hidden_count(rows.hidden);
    Table table = {query->event, .hidden = rows.hidden};
    note_hidden(query->arena, query->answer, &table, request->is_blame);
    if (rows.ids.count + hidden == 0)
        table.why_empty = why_empty(query);
    if (rows.ids.count == 0 && hidden > 0 && hidden == rows.hidden.unmatched &&
        request->grouping == GROUP_BY_FUNCTION && request->selection.patterns[MATCH_NAME].count > 0)
        table.hint = "--match goes by the name alone; see also --match-file and --match-object.";
    return table;
}
