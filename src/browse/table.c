/* The screens that are tables: the functions, and the benchmarks of a suite. */
#include "browse/screen.h"

#include <ctype.h>

/* The table of functions */

/* The column that sorts the rows always stays. The same column of other events is next. */
static int spareness_of(const Screen *screen, const Table *table, uint32_t c) {
    enum { AFTER_SORTED = 3 }; /* add_columns() uses the lower values for the sorted column. */
    const TableColumn *column = &table->columns.at[c];
    const SortKey sort = screen->request.selection.sort;
    const bool is_of_first_event = column->event == NONE || column->event == table->event;
    const bool is_like_sorted =
        strcmp(column->name, SORT_NAMES[sort == SORT_NAME ? SORT_SELF : sort]) == 0;
    if (is_of_first_event && is_like_sorted)
        return 0;
    const uint32_t tier = is_like_sorted ? 0 : is_of_first_event ? 1 : 2;
    return AFTER_SORTED + (int)(tier * table->columns.count + c);
}

/* In a comparison, the column that sorts the rows has its old and its new figure too. */
static void add_columns(Screen *screen, const Table *table, uint32_t c) {
    const Answer *answer = &screen->answer;
    const TableColumn *column = &table->columns.at[c];
    const bool names_event = column->event != NONE && answer->events.count > 1;
    const char *name =
        formatted(screen->arena, "%s%s%s%s",
                  names_event ? answer->events.at[column->event].name : "", names_event ? " " : "",
                  column->type == TYPE_CHANGE ? column->abbreviation : column->heading,
                  column->type == TYPE_MEAN     ? "/call"
                  : column->type == TYPE_CHANGE ? " +/-"
                                                : "");
    const int spareness = spareness_of(screen, table, c);
    const int aspect = screen_aspect(screen);
    if (column->type != TYPE_CHANGE || spareness > 0) {
        columns_add(screen, name, c, aspect, spareness);
        return;
    }
    for (int side = 0; side < (int)answer->sides.count; side++)
        columns_add(
            screen,
            formatted(screen->arena, "%s %s", answer->sides.at[side].name, column->abbreviation), c,
            side, 1);
    columns_add(screen, "change", c, ASPECT_AMOUNT, aspect == ASPECT_AMOUNT ? 0 : 2);
    columns_add(screen, "percent", c, ASPECT_PERCENT, aspect == ASPECT_PERCENT ? 0 : 2);
}

static void fill_table(Screen *screen) {
    const Answer *answer = &screen->answer;
    const Table *table = answer->tables.at;
    screen->title = formatted(
        screen->arena, "%c%s by %s%s%s", toupper(*answer->roster.nouns), answer->roster.nouns + 1,
        answer->sides.count > 1 && screen->request.selection.sort != SORT_NAME ? "change in " : "",
        answer->preferences.sort, answer->preferences.reverse ? ", reversed" : "");
    screen->text_heading = answer->roster.heading;
    for (int pass = 0; pass < 2; pass++) /* In a comparison, the column that sorts comes first. */
        for (uint32_t c = 0; c < table->columns.count; c++)
            if ((answer->sides.count > 1 && spareness_of(screen, table, c) == 0) == (pass == 0))
                add_columns(screen, table, c);
    RESERVE(screen->arena, screen->rows, table->ids.count);
    for (uint32_t row = 0; row < table->ids.count; row++)
        screen_add_row(screen,
                       (ScreenRow){0, table->ids.at[row], row, .cells = table_row(table, row)}, 0);
    screen_add_note(screen, answer->moves);
    screen_add_omissions(screen, table);
}

static void start_at_chosen(Screen *screen, uint32_t chosen) {
    const bool has_rows = screen->rows.count > 0 && screen->rows.at->cells;
    screen_go_to(screen, chosen != NONE ? chosen : has_rows ? 0 : NONE);
    screen->centres = true;
}

/* The text of a source line follows its label, which leaves it half of the room. */
static void put_function(Output *out, const Screen *screen, const ScreenRow *row) {
    const Table *table = screen->answer.tables.at;
    const Span source =
        table->source_lines.count > 0 ? table->source_lines.at[row->index] : (Span){0};
    put_label(out, &screen->answer, row->id, screen->answer.preferences.cycles,
              source.length > 0 ? out_room(out, 0) / 2 : 0);
    if (source.length > 0) {
        out_styled(out, STYLE_FAINT, span_of("  | "));
        put_source(out, source, 0);
    }
}

const ScreenType TABLE_SCREEN = {fill_table, start_at_chosen, .put_text = put_function};

/* The benchmarks, with a row for each event */

static void fill_suite(Screen *screen) {
    const Answer *answer = &screen->answer;
    const Table *totals = &answer->totals;
    screen->title =
        formatted(screen->arena, "Benchmarks%s%s",
                  screen->request.selection.sort == SORT_NAME ? " by name" : ", worst first",
                  screen->request.selection.reverse ? ", reversed" : "");
    screen->text_heading = "benchmark, event";
    const Fields fields = table_fields(screen->arena, answer, totals, COST_AMOUNT, NONE);
    FOR_EACH (Field, field, fields) {
        const TableColumn *column = &totals->columns.at[field->column];
        if (column->type == TYPE_CHANGE)
            columns_add(screen, aspect_name(answer, field->aspect), field->column, field->aspect,
                        field->aspect >= 0 ? 2 : field->aspect == ASPECT_AMOUNT);
        else if (column->type != TYPE_TEXT || column->is_of_gate)
            columns_add(screen, column->text_heading, field->column, field->aspect,
                        column->is_of_gate ? 0 : 3);
    }
    FOR_EACH (BenchmarkSummary, benchmark, answer->suite->shown)
        for (uint32_t i = 0; i < benchmark->row_count; i++)
            screen_add_row(screen,
                           (ScreenRow){0, NONE, (uint32_t)(benchmark - answer->suite->shown.at),
                                       table_row(totals, benchmark->first_row + i),
                                       .text = benchmark->path},
                           (uint64_t)benchmark->id << 32 | i);
    screen_add_note(screen,
                    suite_omissions(screen->arena, answer->suite, answer->suite->shown.count, 0));
}

static void put_benchmark(Output *out, const Screen *screen, const ScreenRow *row) {
    const Table *totals = &screen->answer.totals;
    const char *event = row->cells[table_column(totals, "event", NONE)].text;
    const char *noise = cell_excuse(row->cells[table_column(totals, "total", NONE)]);
    put_path(out, STYLE_PLAIN, span_of(row->text), strlen(event) + strlen(noise) + 2);
    out_spaces(out, 2);
    out_styled(out, STYLE_FAINT, span_of(event));
    out_styled(out, STYLE_FAINT, span_of(noise));
}

const ScreenType SUITE_SCREEN = {fill_suite, start_at_chosen, .put_text = put_benchmark};
