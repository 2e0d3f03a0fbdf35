/* The columns of figures on a screen. They are spelled, marked and coloured as in a text view. */
#include "browse/screen.h"

/* Returns how much room the text of a row has to keep, for a column of this spareness to stay. */
static size_t room_for(const Screen *screen, int spareness) {
    enum { NARROWEST = 24, USUAL = 32 };
    return spareness == SPARE_REPEAT ? screen->type->ample_room : spareness > 1 ? USUAL : NARROWEST;
}

void columns_add(Screen *screen, const char *heading, uint32_t cell, int aspect, int spareness) {
    PUSH(screen->arena, screen->columns, (ScreenColumn){heading, cell, aspect, spareness, 0});
}

void columns_add_cost(Screen *screen, const char *heading, uint32_t cell) {
    const Answer *answer = &screen->answer;
    const int aspect = screen_aspect(screen);
    for (int side = 0; answer->sides.count > 1 && side < (int)answer->sides.count; side++)
        columns_add(screen, answer->sides.at[side].name, cell, side, 1);
    columns_add(screen, answer->sides.count > 1 ? "change" : heading, cell, aspect, 0);
    if (answer->sides.count > 1 || !answer->preferences.counts)
        columns_add(screen, aspect == ASPECT_AMOUNT ? "percent" : answer->events.at->name, cell,
                    aspect == ASPECT_AMOUNT ? ASPECT_PERCENT : ASPECT_AMOUNT, SPARE_REPEAT);
}

/* A cell that is no figure, like that of a recursive call, is shown in only one column. */
static Cell cell_in(const ScreenColumn *column, const ScreenRow *row) {
    const Cell blank = {.kind = CELL_BLANK};
    const Cell cell = row->cells ? row->cells[column->cell] : blank;
    const bool is_again = column->aspect >= 0 || column->spareness == SPARE_REPEAT;
    return is_again && cell.kind != CELL_COST && !cell_has_sides(cell) ? blank : cell;
}

Marks columns_marks(const Screen *screen, const ScreenRow *row) {
    Marks marks = 0;
    FOR_EACH (ScreenColumn, column, screen->columns)
        marks |= 1U << cell_in(column, row).accuracy;
    return marks;
}

void columns_measure(Screen *screen) {
    for (uint32_t c = 0; c < screen->columns.count; c++) {
        ScreenColumn *column = &screen->columns.at[c];
        column->width = utf8_width(span_of(column->heading));
        FOR_EACH (ScreenRow, row, screen->rows) {
            const Cell cell = cell_in(column, row);
            const size_t width = strlen(cell_spell(cell, column->aspect, false).text);
            column->width = width > column->width ? width : column->width;
            screen->marks |= 1U << cell.accuracy;
        }
    }
}

/* Each figure has a blank before it, and a place for its mark after it. */
static size_t width_up_to(const Screen *screen, int spareness) {
    size_t width = 0;
    FOR_EACH (ScreenColumn, column, screen->columns)
        width += column->spareness <= spareness ? column->width + 2 : 0;
    return width;
}

void columns_put(Output *out, const Screen *screen, const ScreenRow *row) {
    int sparest = 0;
    FOR_EACH (ScreenColumn, column, screen->columns)
        if (column->spareness > sparest &&
            width_up_to(screen, column->spareness) + room_for(screen, column->spareness) <=
                out->width)
            sparest = column->spareness;
    FOR_EACH (ScreenColumn, column, screen->columns) {
        if (column->spareness > sparest)
            continue;
        const Cell cell = row ? cell_in(column, row) : (Cell){.kind = CELL_BLANK};
        const Number figure = cell_spell(cell, column->aspect, false);
        const Span text = span_of(row ? figure.text : column->heading);
        const char *mark = cell_mark(cell, column->aspect);
        out_spaces(out, 1 + column->width - utf8_width(text));
        out_styled(out,
                   !row                     ? STYLE_HEADING
                   : cell.kind == CELL_WORD ? STYLE_FAINT
                                            : cell_style(cell, column->aspect),
                   text);
        out_text(out, *mark ? mark : " ");
    }
    out_spaces(out, 1);
}
