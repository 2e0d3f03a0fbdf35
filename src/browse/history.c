/* The screen of a history: a row for each benchmark, or else for each run of some series. */
#include "browse/screen.h"

/* All the tables of one answer have the same columns. */
static const Table *first_table(const Screen *screen) {
    return history_shows_runs(screen) ? screen->answer.tables.at : &screen->answer.totals;
}

static void add_runs(Screen *screen, const Table *table, const SeriesSummary *series) {
    if (series->title)
        screen_add_heading(
            screen, series->function
                        ? formatted(screen->arena, "%s: %s", series->function->text, series->title)
                        : series->title);
    for (uint32_t row = 0; row < table->ids.count; row++) {
        const uint32_t run = table->ids.at[row];
        screen_add_row(screen,
                       (ScreenRow){0, NONE, series->id * screen->answer.sides.count + run,
                                   table_row(table, row),
                                   .text = screen->answer.sides.at[run].name},
                       (uint64_t)series->id << 32 | run);
    }
}

static void fill_history(Screen *screen) {
    const Answer *answer = &screen->answer;
    const Table *table = first_table(screen);
    const Table *totals = &answer->totals;
    screen->title = history_shows_runs(screen) ? "History" : "History of the benchmarks";
    screen->text_heading = text_headings(screen->arena, table, screen->body.columns);
    for (uint32_t c = 0; c < table->columns.count; c++) {
        const TableColumn *column = &table->columns.at[c];
        if (column->type != TYPE_TEXT)
            columns_add(screen, column->abbreviation, c,
                        column->type == TYPE_PERCENT ? ASPECT_PERCENT : ASPECT_AMOUNT,
                        column->is_spare                        ? SPARE_REPEAT
                        : column->is_main || column->is_of_gate ? 0
                                                                : 1);
    }
    for (uint32_t row = 0; row < totals->ids.count; row++)
        screen_add_row(screen,
                       (ScreenRow){0, NONE, totals->ids.at[row], table_row(totals, row),
                                   .text = table_cell(totals, row, "benchmark", NONE).text},
                       totals->ids.at[row]);
    for (uint32_t i = 0; i < answer->tables.count; i++)
        add_runs(screen, &answer->tables.at[i], &answer->history->series.at[i]);
    screen_add_note(screen, answer->history->omitted);
    FOR_EACH (const char *, problem, answer->history->problems)
        screen_add_note(screen, *problem);
}

/* Among runs, the cursor starts at the largest step of the first series. */
static void start_at_step(Screen *screen, uint32_t chosen) {
    const bool of_runs = history_shows_runs(screen);
    const uint32_t column = table_column(first_table(screen), "change", NONE);
    Cost largest = -1;
    for (uint32_t i = 0; i < screen->rows.count && (of_runs || chosen == NONE); i++) {
        const Cell *cells = screen->rows.at[i].cells;
        if (!cells && chosen != NONE)
            break;
        const Cost step = !cells                        ? -1
                          : *cell_excuse(cells[column]) ? 0
                                                        : cost_size(cells[column].amount);
        if (step > largest) {
            largest = step;
            chosen = i;
        }
    }
    screen_go_to(screen, chosen);
    screen->centres = true;
}

static void put_texts(Output *out, const Screen *screen, const ScreenRow *row) {
    put_row_texts(out, first_table(screen), row->cells);
}

const ScreenType HISTORY_SCREEN = {fill_history, start_at_step, put_texts, .ample_room = 64};
