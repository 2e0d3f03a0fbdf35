/* Which comparisons the page of a history can open, and the order in which they matter. */
#include "query/history_parts.h"

/* Several series can want one comparison, which then matters as much as it does to any of them. */
typedef struct SheetWish {
    SheetSummary sheet;
    double share;    /* The size of the step, as a share of the larger cost. It is 0 for noise. */
    uint32_t *index; /* Where the series keeps the index of the sheet. */
    bool is_judged;
} SheetWish;

typedef ARRAY(SheetWish) SheetWishes;

static int compare_wishes(const void *left, const void *right) {
    const SheetWish *a = left;
    const SheetWish *b = right;
    int order = COMPARE(b->sheet.fails, a->sheet.fails);
    order = order ? order : COMPARE(b->is_judged, a->is_judged);
    order = order ? order : COMPARE(b->share, a->share);
    order = order ? order : COMPARE(b->sheet.runs[AFTER], a->sheet.runs[AFTER]);
    order = order ? order : COMPARE(b->sheet.runs[BEFORE], a->sheet.runs[BEFORE]);
    return order ? order : COMPARE(a->sheet.benchmark, b->sheet.benchmark);
}

static void add_wishes(const Query *query, const History *history, const Table *runs,
                       SeriesSummary *shown, SheetWishes *wishes) {
    const Series *series = &history->series.at[shown->id];
    const Timeline *timeline = &history->benchmarks.at[series->benchmark];
    uint32_t *steps = nones_new(query->arena, history->runs.count);
    shown->steps = steps;
    HistoryRow row = history_row(history, series);
    FOR_EACH_ID (run, runs->ids) {
        row.run = run;
        const Cell step = series_step(query, &row);
        if (step.amount == 0)
            continue;
        const Cost larger =
            cost_max(cost_size(step.sides[BEFORE].amount), cost_size(step.sides[AFTER].amount));
        const bool counts = step.kind != CELL_NOISE && step.kind != CELL_UNCLEAR;
        PUSH(query->arena, *wishes,
             (SheetWish){{series->benchmark, .runs = {timeline_sound_before(timeline, run), run}},
                         counts ? (double)cost_size(step.amount) / (double)larger : 0,
                         .index = &steps[run]});
    }
    if (series->verdict && !timeline->failure)
        PUSH(query->arena, *wishes,
             (SheetWish){{series->benchmark,
                          {series->baseline, history->runs.count - 1},
                          .fails = series->verdict->fails},
                         .index = &shown->judged,
                         .is_judged = true});
}

void add_step_sheets(const Query *query, const History *history, HistorySummary *summary) {
    Arena *arena = query->arena;
    SheetWishes wishes = {0};
    for (uint32_t i = 0; i < summary->series.count; i++)
        add_wishes(query, history, &query->answer->tables.at[i], &summary->series.at[i], &wishes);
    array_sort(wishes.at, wishes.count, sizeof *wishes.at, compare_wishes);
    Trie pairs = {.index = index_new(arena)}; /* A node is a sheet: its new run, and its old one. */
    FOR_EACH (SheetWish, wish, wishes) {
        SheetSummary sheet = wish->sheet;
        const Timeline *timeline = &history->benchmarks.at[sheet.benchmark];
        const TrieNode pair = {sheet.benchmark * history->runs.count + sheet.runs[AFTER],
                               sheet.runs[BEFORE]};
        *wish->index = trie_add(arena, &pairs, pair);
        if (*wish->index < query->answer->sheets.count)
            continue;
        sheet.title = formatted(arena, "%s%s%s -> %s", timeline->path, *timeline->path ? ": " : "",
                                history->runs.at[sheet.runs[BEFORE]].name,
                                history->runs.at[sheet.runs[AFTER]].name);
        sheet.function_count = timeline->outcomes[sheet.runs[AFTER]].function_count;
        PUSH(arena, query->answer->sheets, sheet);
    }
}
