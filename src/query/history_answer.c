/* The answer for a history: which series it shows, in what order, and what its header says. */
#include "query/history_parts.h"

/* Choosing the series */

typedef struct SeriesRank {
    bool fails;
    double amount;
    const Label *function;
    uint32_t id;
} SeriesRank;

static int compare_ranks(const void *left, const void *right) {
    const SeriesRank *a = left;
    const SeriesRank *b = right;
    int order = COMPARE(b->fails, a->fails);
    order = order ? order : COMPARE(b->amount, a->amount);
    if (order == 0 && a->function)
        order = strcmp(label_subject(a->function), label_subject(b->function));
    if (order == 0 && a->function)
        order = label_compare(a->function, b->function);
    return order ? order : COMPARE(a->id, b->id);
}

/* Benchmarks go from growth to savings, and functions by their highest cost. */
static SeriesRank rank_of(const Query *query, const History *history, uint32_t id) {
    const Series *series = &history->series.at[id];
    SeriesRank rank = {.function = series->function, .id = id};
    if (query->request->selection.sort == SORT_NAME || !(history->of_folders || series->function))
        return rank;
    const HistoryRow row = history_row(history, series);
    const Cell change = series_change(query, &row);
    rank.fails = series_fails(history, series);
    if (series->function)
        rank.amount = (double)row.most;
    else if (cell_has_sides(change))
        rank.amount = percent_of(change.amount, cost_max(cost_size(change.sides->amount), 1));
    return rank;
}

/* Returns how many of `count` rows are shown, and notes the rest in the answer. */
static uint32_t apply_limit(const Query *query, HistorySummary *summary, uint32_t count,
                            const char *nouns) {
    const uint32_t most = query->request->selection.limit;
    if (most == 0 || count <= most)
        return count;
    summary->omitted =
        formatted(query->arena, "Not shown: %s of the %s %s; past the limit (see -n).",
                  number_grouped(count - most).text, number_grouped(count).text, nouns);
    return most;
}

/* The options that limit and order rows go to the series, unless all of them are of one total. */
static bool selects_series(const History *history) {
    return history->of_folders || history->of_functions;
}

static Ids choose_series(const Query *query, const History *history, HistorySummary *summary) {
    ARRAY(SeriesRank) ranks = {0};
    for (uint32_t id = 0; id < history->series.count; id++)
        if ((history->series.at[id].function != NULL) == history->of_functions)
            PUSH(query->arena, ranks, rank_of(query, history, id));
    array_sort(ranks.at, ranks.count, sizeof *ranks.at, compare_ranks);
    const bool selects = selects_series(history);
    const uint32_t count = selects ? apply_limit(query, summary, ranks.count,
                                                 history->of_functions ? "matches" : "rows")
                                   : ranks.count;
    uint32_t *ids = NEW(query->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        ids[i] =
            ranks.at[selects && query->request->selection.reverse ? ranks.count - 1 - i : i].id;
    return (Ids){ids, count};
}

/* Tables */

static void measure_texts(Table *table) {
    for (uint32_t c = 0; c < table->columns.count; c++) {
        TableColumn *column = &table->columns.at[c];
        column->width = utf8_width(span_of(column->text_heading));
        for (uint32_t row = 0; row < table->ids.count; row++) {
            const Cell cell = table_row(table, row)[c];
            const size_t width = cell_is_text(cell) ? utf8_width(span_of(cell.text)) : 0;
            column->width = width > column->width ? width : column->width;
        }
    }
}

/* Adds one table with a row for each run of each of the series. A limit keeps the latest runs. */
static void add_runs_table(const Query *query, const History *history, Ids ids,
                           HistorySummary *summary) {
    const bool selects = !selects_series(history);
    const uint32_t all = history->runs.count;
    const uint32_t count = selects ? apply_limit(query, summary, all, "runs") : all;
    HistoryRow *rows = NEW(query->arena, HistoryRow, ids.count);
    for (uint32_t i = 0; i < ids.count; i++)
        rows[i] = history_row(history, &history->series.at[ids.at[i]]);
    Table table = {0};
    const TableMaker maker = runs_start(query, &table, history);
    for (uint32_t place = 0; place < count; place++) {
        for (HistoryRow *row = rows; row < rows + ids.count; row++) {
            row->run = selects && query->request->selection.reverse ? all - 1 - place
                                                                    : all - count + place;
            table_add_row(&maker, row->run, row);
        }
    }
    measure_texts(&table);
    PUSH(query->arena, query->answer->tables, table);
}

static void add_tables(const Query *query, const History *history, uint32_t only,
                       HistorySummary *summary) {
    const Audience audience = query->request->audience;
    const Ids ids = only == NONE ? choose_series(query, history, summary) : (Ids){&only, 1};
    const bool has_overview = history->of_folders && only == NONE && audience != FOR_PAGE;
    if (audience & (FOR_JSON | FOR_PAGE) || (has_overview && audience & FOR_PEOPLE)) {
        const TableMaker maker = series_start(query, &query->answer->totals, history);
        FOR_EACH_ID (id, ids) {
            const HistoryRow row = history_row(history, &history->series.at[id]);
            table_add_row(&maker, id, &row);
        }
        measure_texts(&query->answer->totals);
    }
    if (audience & FOR_SCRIPTS)
        add_runs_table(query, history, ids, summary);
    for (uint32_t i = 0; audience & FOR_PEOPLE && !has_overview && i < ids.count; i++) {
        const Series *series = &history->series.at[ids.at[i]];
        const char *title =
            series->function ? formatted(query->arena, "%s, with the change in %s", series->event,
                                         SORT_NAMES[history->tracked])
            : ids.count > 1 || history->of_folders || audience == FOR_PAGE ? series->description
                                                                           : NULL;
        add_runs_table(query, history, (Ids){&ids.at[i], 1}, summary);
        PUSH(query->arena, summary->series,
             (SeriesSummary){ids.at[i], series->function, title, .judged = NONE});
    }
    if (ids.count == 0)
        summary->omitted = "Nothing matches. A function goes by the newest name that it has.";
}

/* The header */

static void add_fact(const Query *query, FactKind kind, const char *key, const char *lead,
                     const char *text) {
    Answer *answer = query->answer;
    const bool continues =
        answer->facts.count > 0 && strcmp(answer->facts.at[answer->facts.count - 1].key, key) == 0;
    PUSH(query->arena, answer->facts, (Fact){kind, 0, key, lead, text, continues});
}

static const char *census_of(Arena *arena, const History *history) {
    uint32_t counts[BENCHMARK_STATUSES] = {0};
    FOR_EACH (Timeline, timeline, history->benchmarks)
        for (uint32_t run = 0; run < history->runs.count; run++)
            counts[timeline->outcomes[run].status]++;
    Text text = text_new(arena);
    text_format(&text, "%s run%s", number_grouped(history->runs.count).text,
                plural(history->runs.count));
    if (history->of_folders)
        text_format(&text, " of %s benchmark%s", number_grouped(history->benchmarks.count).text,
                    plural(history->benchmarks.count));
    const char *separator = ": ";
    for (BenchmarkStatus i = BENCHMARK_EMPTY; i < BENCHMARK_STATUSES; i++) {
        if (counts[i] == 0)
            continue;
        text_format(&text, "%s%s %s%s", separator, number_grouped(counts[i]).text,
                    BENCHMARK_STATUS_NAMES[i], i == BENCHMARK_ERROR ? plural(counts[i]) : "");
        separator = ", ";
    }
    return text_string(&text);
}

static void add_ends(const Query *query, const History *history, const Series *series) {
    const HistoryRow row = history_row(history, series);
    const Cell change = series_change(query, &row);
    if (change.kind == CELL_BLANK)
        return;
    const char *mark = number_mark(change.accuracy);
    const Cost old = change.sides[BEFORE].amount;
    add_fact(query, FACT_TOTAL, "Total:",
             formatted(query->arena, "%s%s -> %s%s", number_grouped(old).text, mark,
                       number_grouped(change.sides[AFTER].amount).text, mark),
             formatted(query->arena, " %s%s", series->description,
                       old ? formatted(query->arena, ", %s%s",
                                       number_relative(change.amount, old).text, mark)
                           : ""));
}

/* Returns what a gate says of a series, or null. A failure of a whole benchmark is said once. */
static const char *verdict_of(Arena *arena, const History *history, const Series *series) {
    const Timeline *timeline = &history->benchmarks.at[series->benchmark];
    if (timeline->failure)
        return series == &history->series.at[timeline->first_series] ? timeline->failure : NULL;
    if (!series->verdict)
        return NULL;
    return formatted(arena, "against %s, the cheapest earlier run, %s %s",
                     history->runs.at[series->baseline].name, series->event,
                     verdict_phrase(arena, series->verdict));
}

static void add_verdict(const Query *query, const char *text, const char *limits) {
    const bool fails = query->answer->fails;
    add_fact(query, fails ? FACT_FAIL : FACT_PASS, "Verdict:", fails ? "FAIL" : "PASS",
             formatted(query->arena, fails ? " %s" : " %s (limits: %s)", text, limits));
}

static void add_verdicts(const Query *query, const History *history) {
    enum { MOST_BENCHMARKS = 5 };
    Arena *arena = query->arena;
    Text limits = text_new(arena);
    uint32_t failures = 0;
    uint32_t last_failed = NONE;
    FOR_EACH (Series, series, history->series) {
        if (series->verdict)
            verdicts_add_limits(&limits, series->verdict, 1);
        if (series_fails(history, series) && series->benchmark != last_failed) {
            last_failed = series->benchmark;
            failures++;
        }
    }
    query->answer->fails = failures > 0;
    const uint32_t count = history->benchmarks.count;
    if (history->of_folders)
        add_verdict(query,
                    formatted(arena, "%u of %u benchmark%s %s", failures ? failures : count, count,
                              plural(count), failures ? "failed" : "passed"),
                    text_string(&limits));
    if (history->of_folders && (failures == 0 || failures > MOST_BENCHMARKS))
        return;
    FOR_EACH (Series, series, history->series) {
        const char *path = history->benchmarks.at[series->benchmark].path;
        const char *text = verdict_of(arena, history, series);
        if (text && series_fails(history, series) == (failures > 0))
            add_verdict(query, formatted(arena, "%s%s%s", path, *path ? ": " : "", text),
                        limits_phrase(arena, series->limits));
    }
}

static void add_history_header(const Query *query, const History *history) {
    const char *event = history_only_event(history);
    add_fact(query, FACT_RUNS, "History:", "", census_of(query->arena, history));
    if (history->command)
        add_fact(query, FACT_COMMAND, "Command:", history->command, "");
    if (history->of_folders && event && *event && history->notes.formulas.count == 0)
        add_fact(query, FACT_ITEM, "Event:", "", event);
    for (uint32_t e = 0; !history->of_folders && e < history->benchmarks.at->event_count; e++)
        add_ends(query, history, &history->series.at[e]);
    study_notes_put(query->arena, &history->notes, query->answer);
    if (query->answer->has_gate)
        add_verdicts(query, history);
}

Answer history_answer(Arena *arena, const History *history, const Request *request, uint32_t only) {
    HistorySummary *summary = NEW(arena, HistorySummary, 1);
    Answer answer = {.preferences = {history->of_functions ? SORT_NAMES[history->tracked] : "total",
                                     .counts = request->counts},
                     .has_gate = request_has_gate(request),
                     .history = summary};
    *summary = (HistorySummary){history->notes.filters, .passed_over = history->passed_over};
    FOR_EACH (Side, run, history->runs)
        PUSH(arena, answer.sides, *run);
    Strings *said = strings_new(arena); /* A folder that is missing is so for each benchmark. */
    FOR_EACH (Timeline, timeline, history->benchmarks) {
        for (uint32_t run = history->runs.count; run-- > 0;) {
            const char *problem = timeline->outcomes[run].problem;
            const uint32_t known = said->spans.count;
            if (problem && intern(said, span_of(problem)) >= known)
                PUSH(arena, summary->problems, problem);
        }
    }

    CellPool pool = {0};
    const Lineup two_sides = {.side_count = SIDES};
    const Query query = {arena, request, &answer, &pool, .lineup = &two_sides};
    add_history_header(&query, history);
    add_tables(&query, history, only, summary);
    if (request->audience == FOR_PAGE)
        add_step_sheets(&query, history, summary);
    return answer;
}
