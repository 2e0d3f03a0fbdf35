#include "report/rows.h"

typedef struct Candidate {
    const Label *label;
    Cost figure[SORT_NAME]; /* by sort key */
    uint32_t id, rank;
    bool is_cycle;
    bool matched, covered; /* by the patterns; by the threshold */
    bool is_blamed;
} Candidate;

typedef ARRAY(Candidate) Candidates;

static Subject name_of(const Label *label) {
    return *label->name ? (Subject){label->name, label->file, label->object, label->line, false}
                        : (Subject){label_subject(label), "", label->object, NONE, true};
}

static Subject file_of(const Label *label) {
    return (Subject){label->file, "", "", NONE, true};
}

static Subject object_of(const Label *label) {
    return (Subject){label->object, "", "", NONE, true};
}

static void settle(Arena *arena, Searches searches, Subject (*subject_of)(const Label *),
                   const Analysis *analyses, size_t count) {
    Subjects subjects = {0};
    for (size_t i = 0; searches.count > 0 && i < count; i++)
        for (NodeId node = 0; node < analyses[i].graph->node_count; node++)
            PUSH(arena, subjects, subject_of(&analyses[i].graph->labels[node]));
    for (uint32_t i = 0; i < searches.count; i++)
        search_settle(&searches.at[i], subjects);
    arena_release(subjects.at);
}

void selection_settle(Arena *arena, const Selection *selection, const Analysis *analyses,
                      size_t count) {
    settle(arena, selection->match, name_of, analyses, count);
    settle(arena, selection->exclude, name_of, analyses, count);
    settle(arena, selection->match_file, file_of, analyses, count);
    settle(arena, selection->match_object, object_of, analyses, count);
}

void selection_require_sound(const Selection *selection) {
    const Searches all[] = {selection->match, selection->exclude, selection->match_file,
                            selection->match_object};
    for (size_t list = 0; list < COUNT_OF(all); list++)
        for (uint32_t i = 0; i < all[list].count; i++)
            search_require_sound(&all[list].at[i]);
}

static bool passes(Searches searches, Subject subject) {
    return searches.count == 0 || searches_find(searches, subject);
}

bool selection_matches(const Selection *selection, const Label *label) {
    return passes(selection->match, name_of(label)) &&
           passes(selection->match_file, file_of(label)) &&
           passes(selection->match_object, object_of(label));
}

bool selection_excludes(const Selection *selection, const Label *label) {
    return searches_find(selection->exclude, name_of(label));
}

/* Marks the fewest candidates whose self costs cover the threshold. */
static void cover(Arena *arena, Candidates all, Percent threshold) {
    Ranking order = {0};
    Cost sum = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const Cost size = cost_size(all.at[i].figure[SORT_SELF]);
        PUSH(arena, order, (Ranked){size, all.at[i].rank, i});
        cost_add(arena->errors, &sum, size);
    }
    ranking_sort(order);
    Cost missing = cost_at_percent(sum, threshold);
    for (uint32_t i = 0; i < order.count; i++) {
        all.at[order.at[i].id].covered = missing > 0;
        missing -= order.at[i].weight;
    }
}

static void mark(Arena *arena, Candidates all, const Selection *selection) {
    for (uint32_t i = 0; i < all.count; i++) {
        const Label *label = all.at[i].label;
        all.at[i].matched =
            selection_matches(selection, label) && !selection_excludes(selection, label);
        all.at[i].covered = true;
    }
    if (selection->threshold != NO_PERCENT)
        cover(arena, all, selection->threshold);
}

static int compare_names(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    const int order = strcmp(label_subject(a->label), label_subject(b->label));
    return order ? order : COMPARE(a->rank, b->rank);
}

/* The candidates that pass the filters, in order, as indexes of `all`, which may be permuted. */
static Ranking filter_and_sort(Arena *arena, Candidates all, const Selection *selection, Cost total,
                               Hidden *hidden) {
    const SortKey measure = selection->by_cumulative ? SORT_CUMULATIVE : SORT_SELF;
    const Cost least = selection->min_percent > 0
                           ? cost_max(cost_at_percent(total, selection->min_percent), 1)
                           : 0;
    if (selection->sort == SORT_NAME)
        array_sort(all.at, all.count, sizeof *all.at, compare_names);

    Ranking order = {NEW(arena, Ranked, all.count), 0, all.count};
    for (uint32_t i = 0; i < all.count; i++) {
        const Candidate *row = &all.at[i];
        if (row->matched && row->covered && cost_size(row->figure[measure]) >= least) {
            const Cost weight = selection->sort == SORT_NAME ? 0 : row->figure[selection->sort];
            PUSH(arena, order, (Ranked){weight, row->rank, i});
        } else if (!row->is_cycle) {
            *(row->matched ? &hidden->small : &hidden->unmatched) += 1;
            cost_add(arena->errors, &hidden->self, row->figure[SORT_SELF]);
        }
    }
    if (selection->sort != SORT_NAME)
        ranking_sort(order);
    return order;
}

static Rows choose(Arena *arena, Candidates all, const Selection *selection, Cost total,
                   uint32_t id_count) {
    Rows rows = {0};
    const Ranking order = filter_and_sort(arena, all, selection, total, &rows.hidden);
    uint32_t *ids = NEW(arena, uint32_t, order.count);
    bool *passed = NEW(arena, bool, id_count);
    for (uint32_t i = 0; i < order.count; i++) {
        const Candidate *row = &all.at[order.at[selection->reverse ? order.count - 1 - i : i].id];
        passed[row->id] = true;
        if (selection->limit == 0 || i < selection->limit || row->is_blamed) {
            ids[rows.ids.count++] = row->id;
        } else if (!row->is_cycle) {
            rows.hidden.beyond_limit++;
            cost_add(arena->errors, &rows.hidden.self, row->figure[SORT_SELF]);
        }
    }
    rows.hidden.none_matched = rows.hidden.unmatched > 0 && rows.hidden.small + order.count == 0;
    rows.ids.at = ids;
    rows.passed = passed;
    arena_release(order.at);
    arena_release(all.at);
    return rows;
}

Rows rows_of_nodes(const Report *report, const Selection *selection, CycleRows cycles) {
    const Graph *graph = report->analysis.graph;
    const Costs *costs = report->analysis.costs;
    const uint32_t count = cycles == NO_CYCLES ? graph->function_count : graph->node_count;
    Candidates all = {NEW(report->arena, Candidate, count), graph->function_count, count};
    for (NodeId node = 0; node < count; node++)
        all.at[node] = (Candidate){
            .label = &graph->labels[node],
            .figure = {costs->self[node], costs->cumulative[node], graph->calls[node]},
            .id = node,
            .rank = graph->rank[node],
            .is_cycle = graph_is_cycle(graph, node),
        };
    mark(report->arena, all, selection);
    for (; all.count < count; all.count++) {
        Candidate *cycle = &all.at[all.count];
        FOR_EACH_ID (member, graph_functions(graph, all.count))
            if (all.at[member].matched && all.at[member].covered)
                cycle->matched = cycle->covered = true;
        if (cycles == CYCLES_BY_OWN_NAME && selection_has_match(selection))
            cycle->matched = cycle->covered = selection_matches(selection, cycle->label);
    }
    return choose(report->arena, all, selection, costs->total, count);
}

static bool has_changed(const Report *report, Pair pair) {
    const Selection *selection = &report->options->selection;
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const Changes changes = comparison_changes(report->comparison, pair, e);
        if (selection->is_blame && selection->sort == SORT_SELF ? changes.self.difference != 0
                                                                : changes_any(&changes))
            return true;
    }
    return false;
}

/* Small changes can add up to one that is no noise, so none is left out of the blame for that. */
static bool is_noise(const Report *report, Pair pair) {
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const Changes changes = comparison_changes(report->comparison, pair, e);
        const Cost noise = report->verdicts[e].limits.of[LIMIT_NOISE];
        if (noise == NO_LIMIT ? changes_any(&changes)
                              : cost_size(changes.self.difference) > noise ||
                                    cost_size(changes.cumulative.difference) > noise)
            return false;
    }
    return !report->options->selection.is_blame;
}

Ids rows_to_blame(const Report *report, uint32_t event) {
    enum { MOST_BLAMED = 3 };
    const Comparison *comparison = report->comparison;
    const bool grew = report->verdicts[event].total.difference > 0;
    Ranking moved = {0};
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        const Change self = comparison_changes(comparison, comparison->pairs.at[i], event).self;
        if (grew ? self.difference > 0 : self.difference < 0)
            ranking_push(report->arena, &moved, (Ranked){cost_size(self.difference), i, i});
    }
    uint32_t *ids = NEW(report->arena, uint32_t, MOST_BLAMED);
    uint32_t count = 0;
    while (count < MOST_BLAMED && moved.count > 0)
        ids[count++] = ranking_pop(&moved).id;
    arena_release(moved.at);
    return (Ids){ids, count};
}

const bool *rows_blamed(const Report *report) {
    bool *is_blamed = NEW(report->arena, bool, report->comparison->pairs.count);
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const Ids blamed = report->verdicts[e].fails ? rows_to_blame(report, e) : (Ids){0};
        FOR_EACH_ID (id, blamed)
            is_blamed[id] = true;
    }
    return is_blamed;
}

Rows rows_of_changes(const Report *report) {
    const Comparison *comparison = report->comparison;
    const bool *is_blamed = rows_blamed(report);
    Candidates all = {0};
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        const Pair pair = comparison->pairs.at[i];
        if (!has_changed(report, pair))
            continue;
        const Changes changes = comparison_changes(comparison, pair, 0);
        const Candidate row = {
            .label = comparison_label(comparison, pair),
            .figure = {cost_size(changes.self.difference), cost_size(changes.cumulative.difference),
                       cost_size(changes.calls.difference)},
            .id = i,
            .rank = i,
            .is_blamed = is_blamed[i],
        };
        PUSH(report->arena, all, row);
    }
    mark(report->arena, all, &report->options->selection);
    for (uint32_t i = 0; i < all.count; i++)
        all.at[i].covered &=
            all.at[i].is_blamed || !is_noise(report, comparison->pairs.at[all.at[i].id]);
    return choose(report->arena, all, &report->options->selection,
                  comparison->side[BEFORE].costs->total, comparison->pairs.count);
}

const char *pair_status(Pair pair) {
    return pair.function[BEFORE] == NONE  ? "new"
           : pair.function[AFTER] == NONE ? "gone"
                                          : "changed";
}
