/* A history in text: a line for each run, or for folders a line for each benchmark. */
#include "write/text/text.h"

/* A narrow line keeps its room for the function to blame. */
static bool is_left_out(const Output *out, const TableColumn *column) {
    enum { AMPLE_WIDTH = 100 };
    return column->is_spare && out->width > 0 && out->width < AMPLE_WIDTH;
}

void put_row_texts(Output *out, const Table *table, const Cell *cells) {
    const size_t widest_name = out->width > 0 ? out->width / 5 + 2 : SIZE_MAX;
    const TableColumn *columns = table->columns.at;
    for (uint32_t c = 0; c < table->columns.count; c++) {
        if (columns[c].type != TYPE_TEXT || is_left_out(out, &columns[c]))
            continue;
        const Cell cell = cells ? cells[c] : (Cell){CELL_WORD, .text = columns[c].text_heading};
        const bool has_next = c + 1 < table->columns.count && !is_left_out(out, &columns[c + 1]);
        if (cell.kind == CELL_LABEL) {
            put_fitted_label(out, cell.label, has_next ? columns[c + 1].width + 2 : 0);
            out_spaces(out, 1);
            continue;
        }
        const bool has_names = table->ids.count > 0 && table_row(table, 0)[c].kind != CELL_WORD;
        const size_t width =
            has_names && columns[c].width > widest_name ? widest_name : columns[c].width;
        if (cells && cell.kind == CELL_NAME)
            out_make_room(out, width, 0);
        const size_t start = out_column(out);
        if (cell_is_text(cell))
            out_styled(out, cells ? STYLE_PLAIN : STYLE_HEADING,
                       text_fit(&out->scratch, span_of(cell.text), width));
        out_text(out, number_mark(cell.accuracy));
        const size_t used = out_column(out) - start;
        out_spaces(out, (width > used ? width - used : 0) + 2);
    }
}

typedef struct HistoryView {
    const Table *table;
    Fields fields;
    const char *text_headings;
} HistoryView;

static void draw(Grid *grid, const void *context) {
    const HistoryView *view = context;
    size_t margin = 2;
    FOR_EACH (GridColumn, column, grid->columns)
        margin += column->width + 1;
    /* The texts whose headings have no room go on a line of their own. */
    Span headings = span_of(view->text_headings);
    while (grid->out->width > 0 && headings.length > 0 &&
           (margin + headings.length > grid->out->width ||
            (*span_end(headings) && !starts_with(span_end(headings), "  "))))
        headings.length--;
    grid_headings(grid, arena_string(grid->out->buffer.arena, headings.at, headings.length));
    for (uint32_t row = 0; row < view->table->ids.count; row++) {
        const Cell *cells = table_row(view->table, row);
        grid_row(grid, cells, view->fields);
        if (!grid->out->muted)
            put_row_texts(grid->out, view->table, cells);
        out_end_line(grid->out);
    }
}

const char *text_headings(Arena *arena, const Table *table, size_t width) {
    Output out = output_new(arena, -1);
    out.width = width;
    put_row_texts(&out, table, NULL);
    while (out.buffer.length > 0 && out.buffer.at[out.buffer.length - 1] == ' ')
        out.buffer.length--;
    return text_string(&out.buffer);
}

static void put_history_table(Output *out, const Answer *answer, const Table *table) {
    Grid grid = {out, .answer = answer};
    HistoryView view = {table, grid_add_fields(&grid, table, NULL),
                        text_headings(out->buffer.arena, table, out->width)};
    grid.columns.count = 0;
    for (uint32_t i = 0; i < view.fields.count; i++) {
        grid.columns.at[grid.columns.count] = grid.columns.at[i];
        view.fields.at[grid.columns.count] = view.fields.at[i];
        grid.columns.count += !is_left_out(out, &table->columns.at[view.fields.at[i].column]);
    }
    view.fields.count = grid.columns.count;
    grid_draw(&grid, draw, &view);
}

void write_text_history(Output *out, const Answer *answer) {
    const HistorySummary *history = answer->history;
    put_header(out, answer);
    if (answer->totals.ids.count > 0)
        put_history_table(out, answer, &answer->totals);
    for (uint32_t i = 0; i < answer->tables.count; i++) {
        const SeriesSummary *series = &history->series.at[i];
        if (i > 0)
            out_end_line(out);
        if (series->function) {
            put_fitted_label(out, series->function, 0);
            out_text(out, ": ");
        }
        if (series->title)
            out_paragraph(out, 2, "%s", series->title);
        put_history_table(out, answer, &answer->tables.at[i]);
    }
    if (answer->totals.ids.count + answer->tables.count == 0)
        out_paragraph(out, 0, "%s", history->omitted);
    else
        put_note(out, history->omitted);
    put_marks(out, answer, answer_marks(answer));
}
