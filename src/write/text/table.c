/* Tables in text: the functions of a profile or a comparison, and the tables of --info. */
#include "write/text/text.h"

typedef struct TableView {
    const Table *table;
    Fields fields;
} TableView;

/* In a terminal the text of a line goes under its label, so that all texts line up. */
static void put_source_line(Output *out, Span text) {
    enum { INDENT = 32 }; /* The labels of the default table begin here. */
    if (text.length == 0)
        return;
    out_spaces(out, 2);
    if (out->width > 0) {
        out_end_line(out);
        out_spaces(out, out->width > 2 * (size_t)INDENT ? INDENT : 0);
    }
    out_styled(out, STYLE_FAINT, span_of("| "));
    put_source(out, text, 0);
}

/* Sorted rows jump about in memory, so the labels of later rows are fetched ahead of time. */
static void put_rows(Grid *grid, const TableView *view) {
    enum { AHEAD = 2 };
    const Table *table = view->table;
    const Label *labels = grid->answer->roster.labels;
    for (uint32_t row = 0; row < table->ids.count; row++) {
        if (row + 2 * AHEAD < table->ids.count) {
            PREFETCH(&labels[table->ids.at[row + 2 * AHEAD]]);
            PREFETCH(labels[table->ids.at[row + AHEAD]].text);
            PREFETCH(span_end(labels[table->ids.at[row + AHEAD]].title));
        }
        grid_row(grid, table_row(view->table, row), view->fields);
        put_label(grid->out, grid->answer, table->ids.at[row], grid->answer->preferences.cycles, 0);
        if (table->source_lines.count > 0)
            put_source_line(grid->out, table->source_lines.at[row]);
        out_end_line(grid->out);
    }
}

static void draw(Grid *grid, const void *view) {
    grid_headings(grid, grid->answer->roster.heading);
    put_rows(grid, view);
}

/* The default layout is always "%8.2f %9.2f %10d   label". Only a cycle's calls can widen it. */
static void draw_default(Grid *grid, const TableView *view) {
    enum { CALLS_WIDTH = 10, CALLS_HEADING_WIDTH = 5 };
    Output *out = grid->out;
    GridColumn *calls = &grid->columns.at[2];
    grid->columns.at[0].width = 8;
    grid->columns.at[1].width = 9;
    calls->width = CALLS_WIDTH;
    for (uint32_t row = 0; row < view->table->ids.count; row++) {
        const bool is_cycle = view->table->ids.at[row] >= grid->answer->roster.function_count;
        const size_t width =
            is_cycle ? strlen(cell_spell(table_row(view->table, row)[2], ASPECT_AMOUNT, true).text)
                     : 0;
        calls->width = width > calls->width ? width : calls->width;
    }
    const int width = (int)calls->width - CALLS_WIDTH + CALLS_HEADING_WIDTH;
    out_styled(out, STYLE_HEADING,
               span_of(formatted(out->buffer.arena, "cumulative   self      %*s", width,
                                 calls->heading[0])));
    out_end_line(out);
    out_styled(out, STYLE_HEADING,
               span_of(formatted(out->buffer.arena, " percent    percent    %*s    %s", width,
                                 calls->heading[1], grid->answer->roster.heading)));
    out_end_line(out);
    put_rows(grid, view);
}

void put_table(Output *out, const Answer *answer, const Table *table) {
    const Preferences *preferences = &answer->preferences;
    const bool is_alone = answer->sides.count == 1;
    Grid grid = {out, answer,
                 .steady = is_alone && preferences->counts &&
                           strcmp(preferences->sort, "name") == 0 && out->width == 0};
    const TableView view = {table, grid_add_fields(&grid, table, NULL)};
    if (is_alone && view.fields.count == 3 && !preferences->counts)
        draw_default(&grid, &view);
    else if (table->ids.count == 0 && table->hidden.unclear > 0)
        out_paragraph(out, 0, "No %s shows a clear change.", answer->roster.noun);
    else if (is_alone || !table->why_empty)
        grid_draw(&grid, draw, &view);
    if (is_alone && table->why_empty)
        out_end_line(out);
    if (table->why_empty)
        out_paragraph(out, 0, "%s", table->why_empty);
    put_note(out, answer->moves);
    put_omissions(out, answer, table);
}

void write_table(Output *out, const Answer *answer) {
    put_header(out, answer);
    put_table(out, answer, answer->tables.at);
    put_marks(out, answer, answer_marks(answer));
    put_cycles(out, answer);
}

/* A table of --info ends in a column of text, which wraps. */
static void draw_info(Grid *grid, const void *context) {
    const TableView *view = context;
    const uint32_t last = view->table->columns.count - 1;
    grid_headings(grid, view->table->columns.at[last].heading);
    for (uint32_t row = 0; row < view->table->ids.count; row++) {
        grid_row(grid, table_row(view->table, row), view->fields);
        out_paragraph(grid->out, out_column(grid->out), "%s",
                      table_row(view->table, row)[last].text);
    }
}

void write_info(Output *out, const Answer *answer) {
    put_header(out, answer);
    FOR_EACH (Table, table, answer->tables) {
        Grid grid = {out, .answer = answer};
        if (table > answer->tables.at)
            out_end_line(out);
        grid_draw(&grid, draw_info, &(TableView){table, grid_add_fields(&grid, table, NULL)});
        if (table->hint)
            out_paragraph(out, 0, "%s", table->hint);
    }
    put_marks(out, answer, answer_marks(answer));
}
