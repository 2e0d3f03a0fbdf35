/* The two tables of a history: one has a row for each run, and the other one for each series. */
#include "query/history_parts.h"

/* Changes */

static Figure figure_at(const HistoryRow *row, uint32_t run) {
    return row->series->points[run].figures[row->series->function ? row->history->tracked : 0];
}

static const Timeline *timeline_of(const HistoryRow *row) {
    return &row->history->benchmarks.at[row->series->benchmark];
}

static bool is_sound(const HistoryRow *row, uint32_t run) {
    return run != NONE && outcome_is_sound(&timeline_of(row)->outcomes[run]);
}

/* Returns the change between two sound runs. */
static Cell change_between(const Query *query, const HistoryRow *row, uint32_t from, uint32_t to) {
    Cell *sides = cells_new(query, SIDES);
    const uint32_t runs[SIDES] = {from, to};
    for (int side = BEFORE; side < SIDES; side++) {
        const Figure figure = figure_at(row, runs[side]);
        sides[side] = row->series->points[runs[side]].is_there
                          ? count_cell(figure.cost, figure.accuracy)
                          : (Cell){.kind = CELL_BLANK};
    }
    return cell_of_change(query, sides);
}

Cell series_step(const Query *query, const HistoryRow *row) {
    const uint32_t before =
        is_sound(row, row->run) ? timeline_sound_before(timeline_of(row), row->run) : NONE;
    if (before == NONE)
        return (Cell){.kind = CELL_BLANK};
    const Point *point = &row->series->points[row->run];
    Cell step = change_between(query, row, before, row->run);
    if (step.kind == CELL_CHANGE && step.amount != 0 && (point->is_unclear || point->is_noise))
        step.kind = point->is_unclear ? CELL_UNCLEAR : CELL_NOISE;
    return step;
}

Cell series_change(const Query *query, const HistoryRow *row) {
    return row->first == NONE ? (Cell){.kind = CELL_BLANK}
                              : change_between(query, row, row->first, row->last);
}

HistoryRow history_row(const History *history, const Series *series) {
    HistoryRow row = {history, series, NONE, NONE, NONE, .least = INT64_MAX, .most = INT64_MIN};
    Cost largest = 0;
    for (uint32_t run = 0; run < history->runs.count; run++) {
        if (!is_sound(&row, run))
            continue;
        const Point *point = &series->points[run];
        const Cost cost = figure_at(&row, run).cost;
        const Cost step = row.last == NONE || point->is_noise || point->is_unclear
                              ? 0
                              : cost_size(cost_difference(history->arena->errors, cost,
                                                          figure_at(&row, row.last).cost));
        row.run = step > largest ? run : row.run;
        largest = cost_max(largest, step);
        row.first = row.first == NONE ? run : row.first;
        row.last = run;
        row.least = cost_min(row.least, cost);
        row.most = cost_max(row.most, cost);
    }
    return row;
}

/* Pictures */

/*
 * Returns a level from 0 to `top` for a run. The scale begins at the least cost, so that a step of
 * one percent is plain to see, and spans at least a percent, so that jitter is not.
 */
static uint32_t level_of(const HistoryRow *row, uint32_t run, uint32_t top) {
    const double range = (double)row->most - (double)row->least;
    const double percent = (double)cost_size(row->most) / 100;
    const double above = (double)figure_at(row, run).cost - (double)row->least;
    return above > 0 ? (uint32_t)cost_nearest(top * above / (range > percent ? range : percent))
                     : 0;
}

static Cell word(const char *text) {
    return (Cell){CELL_WORD, .text = text};
}

static Cell bar(const CellPlace *at) {
    static const char FULL[] = "##########";
    const HistoryRow *row = at->row;
    const uint32_t top = (uint32_t)strlen(FULL) - 1;
    return word(is_sound(row, row->run) ? FULL + top - level_of(row, row->run, top) : "");
}

/* Where a place stands for several runs, it shows the last sound one. */
static Cell sparkline(const CellPlace *at) {
    enum { MOST_PLACES = 20, TOP = 7 };
    const HistoryRow *row = at->row;
    const Timeline *timeline = timeline_of(row);
    const uint32_t count = row->history->runs.count;
    const uint32_t places = count < MOST_PLACES ? count : MOST_PLACES;
    Text text = text_new(at->query->arena);
    for (uint64_t place = 0; place < places; place++) {
        const uint32_t end = (uint32_t)((place + 1) * count / places);
        const uint32_t run = timeline_sound_before(timeline, end);
        if (run != NONE && run >= place * count / places) /* These are U+2581 to U+2588. */
            text_format(&text, "\xe2\x96%c", (int)(0x81 + level_of(row, run, TOP)));
        else
            text_add(&text, timeline->outcomes[end - 1].status == BENCHMARK_GONE ? "." : "!");
    }
    return word(text_string(&text));
}

/* What a row is */

static Cell name(const char *text) {
    return (Cell){text ? CELL_NAME : CELL_BLANK, .text = text};
}

static const Series *series_at(const CellPlace *at) {
    return ((const HistoryRow *)at->row)->series;
}

static Cell run_name(const CellPlace *at) {
    const HistoryRow *row = at->row;
    return name(row->run == NONE ? NULL : row->history->runs.at[row->run].name);
}

static Cell commit(const CellPlace *at) {
    enum { SHORT = 7 };
    const HistoryRow *row = at->row;
    const char *full = row->run == NONE ? NULL : row->history->runs.at[row->run].commit;
    return name(full && at->query->request->audience & FOR_PEOPLE
                    ? formatted(at->query->arena, "%.*s", SHORT, full)
                    : full);
}

static Cell benchmark(const CellPlace *at) {
    return name(timeline_of(at->row)->path);
}

static Cell event(const CellPlace *at) {
    return name(series_at(at)->event);
}

static Cell label_cell(const CellPlace *at, const Label *label) {
    if (label && at->query->request->audience & FOR_PEOPLE)
        return (Cell){CELL_LABEL, .label = label};
    return name(label ? label_subject(label) : NULL);
}

static Cell function(const CellPlace *at) {
    return label_cell(at, series_at(at)->function);
}

static Cell file(const CellPlace *at) {
    return name(series_at(at)->function->file);
}

static Cell object(const CellPlace *at) {
    return name(series_at(at)->function->object);
}

static Cell line(const CellPlace *at) {
    const uint32_t number = series_at(at)->function->line;
    return (Cell){number == NONE ? CELL_BLANK : CELL_SERIAL, .amount = number};
}

static Cell status_of(const HistoryRow *row, uint32_t run) {
    const BenchmarkStatus status = timeline_of(row)->outcomes[run].status;
    return word(is_sound(row, run)         ? "ok"
                : status == BENCHMARK_GONE ? "absent"
                                           : BENCHMARK_STATUS_NAMES[status]);
}

static Cell status(const CellPlace *at) {
    return status_of(at->row, ((const HistoryRow *)at->row)->run);
}

static Cell problem(const CellPlace *at) {
    return name(timeline_of(at->row)->outcomes[((const HistoryRow *)at->row)->run].problem);
}

/* Figures */

static Cell figure_cell(const HistoryRow *row, uint32_t run) {
    return is_sound(row, run) ? count_cell(figure_at(row, run).cost, figure_at(row, run).accuracy)
                              : (Cell){.kind = CELL_UNKNOWN};
}

static Cell total(const CellPlace *at) {
    return figure_cell(at->row, ((const HistoryRow *)at->row)->run);
}

static Cell first(const CellPlace *at) {
    return figure_cell(at->row, ((const HistoryRow *)at->row)->first);
}

static Cell last(const CellPlace *at) {
    return figure_cell(at->row, ((const HistoryRow *)at->row)->last);
}

static Cell measured(const CellPlace *at) {
    const HistoryRow *row = at->row;
    const SortKey key = measure_index(at->rule->measure);
    const Figure figure = row->series->points[row->run].figures[key];
    const Request *request = at->query->request;
    const bool is_uncounted =
        key == SORT_CALLS && figure.cost == 0 && request->inlines && request->audience & FOR_PEOPLE;
    return is_sound(row, row->run) && !is_uncounted ? count_cell(figure.cost, figure.accuracy)
                                                    : (Cell){.kind = CELL_UNKNOWN};
}

/* Scripts get a change as one number. */
static Cell for_audience(const CellPlace *at, Cell change) {
    return cell_has_sides(change) && at->query->request->audience & FOR_SCRIPTS
               ? count_cell(change.amount, change.accuracy)
               : change;
}

static Cell step(const CellPlace *at) {
    return for_audience(at, series_step(at->query, at->row));
}

static Cell step_or_status(const CellPlace *at) {
    return is_sound(at->row, ((const HistoryRow *)at->row)->run) ? step(at) : status(at);
}

static Cell change(const CellPlace *at) {
    return for_audience(at, series_change(at->query, at->row));
}

static Cell change_or_status(const CellPlace *at) {
    const HistoryRow *row = at->row;
    const uint32_t newest = row->history->runs.count - 1;
    if (row->first == newest && newest > 0)
        return word("new");
    return is_sound(row, newest) ? change(at) : status_of(row, newest);
}

static const Point *blaming_point(const CellPlace *at) {
    const HistoryRow *row = at->row;
    const bool has_step = series_step(at->query, row).kind != CELL_BLANK;
    return has_step && row->series->points[row->run].blame ? &row->series->points[row->run] : NULL;
}

static Cell blame(const CellPlace *at) {
    const Point *point = blaming_point(at);
    return label_cell(at, point ? point->blame : NULL);
}

static Cell blame_change(const CellPlace *at) {
    const Point *point = blaming_point(at);
    if (!point)
        return (Cell){.kind = CELL_BLANK};
    const Figure figure = point->blame_change;
    if (at->query->request->audience & FOR_SCRIPTS)
        return count_cell(figure.cost, figure.accuracy);
    return (Cell){CELL_WORD, figure.accuracy,
                  .text = arena_copy(at->query->arena, number_signed(figure.cost).text)};
}

static Cell accuracy_flag(const CellPlace *at, Accuracy accuracy) {
    return flag_cell(total(at).accuracy == accuracy || step(at).accuracy == accuracy);
}

static Cell estimate(const CellPlace *at) {
    return accuracy_flag(at, ACCURACY_ESTIMATE);
}

static Cell upper_bound(const CellPlace *at) {
    return accuracy_flag(at, ACCURACY_UPPER_BOUND);
}

static Cell significant(const CellPlace *at) {
    const HistoryRow *row = at->row;
    const Cell cell = series_step(at->query, row);
    if (cell.kind == CELL_BLANK)
        return cell;
    const RunOutcome *outcomes = timeline_of(row)->outcomes;
    const uint32_t was = outcomes[timeline_sound_before(timeline_of(row), row->run)].repeat_count;
    const uint32_t is = outcomes[row->run].repeat_count;
    if (was + is == 0)
        return (Cell){.kind = CELL_BLANK};
    return flag_cell(was >= LEAST_TESTED_REPEATS && is >= LEAST_TESTED_REPEATS &&
                     cell.amount != 0 && !row->series->points[row->run].is_unclear);
}

/* The gate */

static Cell verdict(const CellPlace *at) {
    const HistoryRow *row = at->row;
    return (Cell){at->query->answer->has_gate ? CELL_VERDICT : CELL_BLANK,
                  .amount = series_fails(row->history, row->series)};
}

static Cell baseline(const CellPlace *at) {
    const HistoryRow *row = at->row;
    return name(row->series->verdict ? row->history->runs.at[row->series->baseline].name : NULL);
}

/* clang-format off */
static const ColumnRule RUN_COLUMNS[] = {
    {"run",          TYPE_TEXT,    .make = run_name,       .audience = FOR_SCRIPTS},
    {"benchmark",    TYPE_TEXT,    .make = benchmark,      .audience = FOR_SCRIPTS},
    {"event",        TYPE_TEXT,    .make = event,          .audience = FOR_SCRIPTS},
    {"total",        TYPE_OTHER,   .make = total,          .audience = FOR_SCRIPTS},
    {"change",       TYPE_OTHER,   .make = step,           .audience = FOR_SCRIPTS},
    {"blame",        TYPE_TEXT,    .make = blame,          .audience = FOR_SCRIPTS},
    {"estimate",     TYPE_OTHER,   .make = estimate,       .audience = FOR_SCRIPTS},
    {"status",       TYPE_TEXT,    .make = status,         .audience = FOR_SCRIPTS},
    {"commit",       TYPE_TEXT,    .make = commit,         .audience = FOR_SCRIPTS},
    {"significant",  TYPE_OTHER,   .make = significant,    .audience = FOR_SCRIPTS},
    {"blame_change", TYPE_OTHER,   .make = blame_change,   .audience = FOR_JSON},
    {"problem",      TYPE_TEXT,    .make = problem,        .audience = FOR_JSON},
    {"function",     TYPE_TEXT,    .make = function,       .audience = FOR_SCRIPTS, .conditions = IF_FUNCTIONS},
    {"file",         TYPE_TEXT,    .make = file,           .audience = FOR_SCRIPTS, .conditions = IF_FUNCTIONS},
    {"object",       TYPE_TEXT,    .make = object,         .audience = FOR_SCRIPTS, .conditions = IF_FUNCTIONS},
    {"line",         TYPE_OTHER,   .make = line,           .audience = FOR_SCRIPTS, .conditions = IF_FUNCTIONS},
    {"upper_bound",  TYPE_OTHER,   .make = upper_bound,    .audience = FOR_SCRIPTS, .conditions = IF_FUNCTIONS},

    {"total",        TYPE_OTHER,   .make = total,          .audience = FOR_PEOPLE, .conditions = IF_TOTALS},
    {"cumulative",   TYPE_OTHER,   .make = measured,       measure_cumulative,     .conditions = IF_FUNCTIONS},
    {"self",         TYPE_OTHER,   .make = measured,       measure_self,           .conditions = IF_FUNCTIONS},
    {"calls",        TYPE_OTHER,   .make = measured,       measure_calls,          .conditions = IF_FUNCTIONS},
    {"change",       TYPE_OTHER,   .make = step,           .audience = FOR_PEOPLE, .conditions = IF_PERCENTS, .is_spare = true},
    {"change",       TYPE_PERCENT, .make = step_or_status, .audience = FOR_PEOPLE, .is_main = true, .heading = "percent", .conditions = IF_PERCENTS},
    {"change",       TYPE_OTHER,   .make = step_or_status, .audience = FOR_PEOPLE, .is_main = true, .conditions = IF_COUNTS},
    {"bar",          TYPE_TEXT,    .make = bar,            .audience = FOR_TEXT | FOR_MARKDOWN, .heading = ""},
    {"run",          TYPE_TEXT,    .make = run_name,       .audience = FOR_PEOPLE},
    {"commit",       TYPE_TEXT,    .make = commit,         .audience = FOR_PEOPLE, .conditions = IF_COMMITS},
    {"blame",        TYPE_TEXT,    .make = blame,          .audience = FOR_PEOPLE, .conditions = IF_TOTALS, .heading = "most to blame"},
    {"blame_change", TYPE_TEXT,    .make = blame_change,   .audience = FOR_PEOPLE, .conditions = IF_TOTALS, .heading = "its change", .text_heading = "", .is_spare = true},
};

/* The run of a row here is the one with the largest step. */
static const ColumnRule SERIES_COLUMNS[] = {
    {"benchmark",    TYPE_TEXT,    .make = benchmark,        .audience = FOR_MARKDOWN | FOR_JSON | FOR_PAGE},
    {"event",        TYPE_TEXT,    .make = event,            .audience = FOR_MARKDOWN | FOR_JSON | FOR_PAGE},
    {"function",     TYPE_TEXT,    .make = function,         .audience = FOR_MARKDOWN | FOR_JSON, .conditions = IF_FUNCTIONS},
    {"file",         TYPE_TEXT,    .make = file,             .audience = FOR_JSON, .conditions = IF_FUNCTIONS},
    {"object",       TYPE_TEXT,    .make = object,           .audience = FOR_JSON, .conditions = IF_FUNCTIONS},
    {"first",        TYPE_OTHER,   .make = first,            .audience = FOR_MARKDOWN | FOR_JSON | FOR_PAGE},
    {"last",         TYPE_OTHER,   .make = last,             .is_spare = true},
    {"change",       TYPE_OTHER,   .make = change,           .audience = FOR_JSON},
    {"change",       TYPE_PERCENT, .make = change_or_status, .audience = FOR_PEOPLE, .is_main = true, .heading = "since first", .abbreviation = "change"},
    {"step",         TYPE_PERCENT, .make = step,             .heading = "largest step", .abbreviation = "step"},
    {"verdict",      TYPE_OTHER,   .make = verdict,          .audience = FOR_PEOPLE, .conditions = IF_GATE, .heading = "gate"},
    {"trend",        TYPE_TEXT,    .make = sparkline,        .audience = FOR_PEOPLE},
    {"event",        TYPE_TEXT,    .make = event,            .audience = FOR_TEXT, .conditions = IF_EVENTS},
    {"benchmark",    TYPE_TEXT,    .make = benchmark,        .audience = FOR_TEXT},
    {"step_run",     TYPE_TEXT,    .make = run_name,         .heading = "step in"},
    {"function",     TYPE_TEXT,    .make = function,         .audience = FOR_TEXT, .conditions = IF_FUNCTIONS},
    {"step_blame",   TYPE_TEXT,    .make = blame,            .conditions = IF_TOTALS, .heading = "most to blame"},
    {"verdict",      TYPE_OTHER,   .make = verdict,          .audience = FOR_JSON},
    {"baseline",     TYPE_TEXT,    .make = baseline,         .audience = FOR_JSON},
};
/* clang-format on */

static unsigned subject_condition(const History *history) {
    return history->of_functions ? IF_FUNCTIONS : IF_TOTALS;
}

TableMaker runs_start(const Query *query, Table *table, const History *history) {
    unsigned conditions =
        subject_condition(history) | (query->request->counts ? IF_COUNTS : IF_PERCENTS);
    FOR_EACH (Side, run, history->runs)
        conditions |= run->commit ? IF_COMMITS : 0U;
    return table_start(query, table, RUN_COLUMNS, COUNT_OF(RUN_COLUMNS), conditions);
}

TableMaker series_start(const Query *query, Table *table, const History *history) {
    return table_start(query, table, SERIES_COLUMNS, COUNT_OF(SERIES_COLUMNS),
                       subject_condition(history) | (history_only_event(history) ? 0U : IF_EVENTS));
}
