/* What the files that make the answer for a history share. */
#ifndef QUERY_HISTORY_PARTS_H
#define QUERY_HISTORY_PARTS_H

#include "query/history.h"
#include "query/parts.h"

/* A row of either table. Each of its runs is NONE if there is no such run. */
typedef struct HistoryRow {
    const History *history;
    const Series *series;
    uint32_t run;
    uint32_t first, last; /* The first and the last sound run. */
    Cost least, most;     /* The range of the series. */
} HistoryRow;

/* Returns the row of a series, whose `run` is the one with the largest step. */
HistoryRow history_row(const History *history, const Series *series);

/* Returns the change to the row's run from the sound run before. It is blank if there is none. */
Cell series_step(const Query *query, const HistoryRow *row);

/* Returns the change from the first sound run to the last. It is blank if there is none. */
Cell series_change(const Query *query, const HistoryRow *row);

static inline bool series_fails(const History *history, const Series *series) {
    return history->benchmarks.at[series->benchmark].failure ||
           (series->verdict && series->verdict->fails);
}

/* Returns the description of the event that all series have, or null if they have several. */
static inline const char *history_only_event(const History *history) {
    const char *only = "";
    FOR_EACH (Series, series, history->series)
        if (only && *series->event)
            only = !*only || strcmp(only, series->description) == 0 ? series->description : NULL;
    return only;
}

/* These give a table the columns for a row of each run, or for a row of each series. */
TableMaker runs_start(const Query *query, Table *table, const History *history);
TableMaker series_start(const Query *query, Table *table, const History *history);

/* Adds the comparisons that the points of a page can open, and notes them in its series. */
void add_step_sheets(const Query *query, const History *history, HistorySummary *summary);

#endif
