#include "write/text/text.h"

void grid_add_column(Grid *grid, const char *top, const char *bottom) {
    PUSH(grid->out->buffer.arena, grid->columns, (GridColumn){.heading = {top, bottom}});
}

static GridColumn headings_of(const Grid *grid, const TableColumn *column, int aspect,
                              const char *event_of_totals) {
    const Answer *answer = grid->answer;
    Arena *arena = grid->out->buffer.arena;
    const char *event = column->event == NONE ? "" : answer->events.at[column->event].name;
    if (column->type == TYPE_CHANGE) {
        const char *top = !event_of_totals ? column->heading : aspect >= 0 ? event_of_totals : "";
        return (GridColumn){.heading = {top, aspect_name(answer, aspect)}};
    }
    if (column->event != NONE) {
        const char *unit = column->type == TYPE_MEAN  ? "/call"
                           : aspect == ASPECT_PERCENT ? " %"
                                                      : "";
        return (GridColumn){.heading = {column->heading, formatted(arena, "%s%s", event, unit)}};
    }
    const char *heading = column->text_heading;
    const char *blank = strchr(heading, ' ');
    return (GridColumn){
        .heading = {blank ? formatted(arena, "%.*s", (int)(blank - heading), heading) : "",
                    blank ? blank + 1 : heading}};
}

Fields grid_add_fields(Grid *grid, const Table *table, const char *event_of_totals) {
    Arena *arena = grid->out->buffer.arena;
    Fields fields = table_fields(arena, grid->answer, table, cost_aspect(grid->answer), NONE);
    bool has_more_events = false;
    for (uint32_t c = 0; c < table->columns.count; c++)
        has_more_events |=
            table->columns.at[c].event != NONE && table->columns.at[c].event != table->event;
    uint32_t count = 0;
    for (uint32_t i = 0; i < fields.count; i++) {
        const TableColumn *column = &table->columns.at[fields.at[i].column];
        if (column->type == TYPE_TEXT && !column->is_of_gate)
            continue;
        GridColumn headings = headings_of(grid, column, fields.at[i].aspect, event_of_totals);
        if (column->type == TYPE_CHANGE && column->is_main && has_more_events)
            headings.heading[0] = grid->answer->events.at[column->event].name;
        PUSH(arena, grid->columns, headings);
        fields.at[count++] = fields.at[i];
    }
    fields.count = count;
    return fields;
}

/* A steady column has room for 999,999,999,999, or else for any cost. */
static size_t steady_width(size_t width) {
    return width <= 15 ? 15 : width <= 26 ? 26 : width;
}

void grid_draw(Grid *grid, void (*draw)(Grid *, const void *), const void *context) {
    grid->out->muted = true;
    draw(grid, context);
    grid->out->muted = false;
    for (uint32_t i = 0; i < grid->columns.count; i++) {
        size_t *width = &grid->columns.at[i].width;
        *width = 1 + (grid->steady ? steady_width(*width) : *width);
    }
    draw(grid, context);
    arena_release(grid->columns.at);
}

/* Moves on to the next column, and returns the blanks that go before a text of this width. */
static size_t take_column(Grid *grid, size_t width) {
    GridColumn *column = &grid->columns.at[grid->next++];
    if (grid->out->muted && width > column->width)
        column->width = width;
    return column->width > width ? column->width - width : 0;
}

static void put_styled(Output *out, size_t blanks, Style style, Span text, char mark) {
    out_spaces(out, blanks);
    out_styled(out, style, text);
    text_add_char(&out->buffer, mark);
}

/* `mark` is one character or none. */
static void put_marked(Grid *grid, Style style, const char *word, const char *mark) {
    Output *out = grid->out;
    const Span text = span_of(word);
    const size_t blanks = take_column(grid, text.length);
    const char after = (char)(*mark ? *mark : ' ');
    if (out->muted)
        return;
    if (out->palette) {
        put_styled(out, blanks, style, text, after);
        return;
    }
    char *cell = memset(text_extend(&out->buffer, blanks + text.length + 1), ' ', blanks);
    memcpy(cell + blanks, text.at, text.length);
    cell[blanks + text.length] = after;
}

void grid_word(Grid *grid, Style style, const char *word) {
    put_marked(grid, style, word, "");
}

Style cell_style(Cell cell, int aspect) {
    if (cell.kind == CELL_COST) {
        const Cost size = cost_size(cell.amount);
        const Cost total = cost_size(cell.base);
        return size > total / 10 ? STYLE_HOT : size > total / 100 ? STYLE_WARM : STYLE_PLAIN;
    }
    if (cell.kind == CELL_UNCOMPARED)
        return aspect == ASPECT_PERCENT && cell.amount != BENCHMARK_NEW ? STYLE_WARM : STYLE_PLAIN;
    if (cell.kind == CELL_UNCLEAR)
        return aspect < 0 ? STYLE_FAINT : STYLE_PLAIN;
    if (cell.kind == CELL_VERDICT || (cell_has_sides(cell) && aspect < 0))
        return cell.amount > 0 ? STYLE_HOT : cell.amount < 0 ? STYLE_GOOD : STYLE_PLAIN;
    return cell.kind == CELL_RECURSIVE ? STYLE_FAINT : STYLE_PLAIN;
}

/* The costs of a column share one total, so only a larger cost can need more width. */
static bool is_measured(GridColumn *column, Cell cell) {
    if (cell.kind != CELL_COST || cell.amount < 0)
        return false;
    const bool is_smaller = cell.amount <= column->largest_cost && column->largest_cost > 0;
    column->largest_cost = cost_max(column->largest_cost, cell.amount);
    return is_smaller;
}

void grid_cell(Grid *grid, Cell cell, int aspect) {
    if (cell.kind == CELL_BLANK ||
        (grid->out->muted && is_measured(&grid->columns.at[grid->next], cell)))
        grid_word(grid, STYLE_PLAIN, "");
    else
        put_marked(grid, grid->out->palette ? cell_style(cell, aspect) : STYLE_PLAIN,
                   cell_spell(cell, aspect, true).text, cell_mark(cell, aspect));
}

void grid_end_cells(Grid *grid) {
    while (grid->next < grid->columns.count)
        grid_word(grid, STYLE_PLAIN, "");
    if (grid->margin && !grid->out->muted)
        grid->out->buffer.at[grid->out->line_start] = grid->margin;
    grid->next = 0;
    grid->margin = '\0';
    out_spaces(grid->out, 2);
}

void grid_row(Grid *grid, const Cell *cells, Fields fields) {
    FOR_EACH (Field, field, fields)
        grid_cell(grid, cells[field->column], field->aspect);
    grid_end_cells(grid);
}

void grid_headings(Grid *grid, const char *last) {
    for (int line = 0; line < 2; line++) {
        bool is_blank_line = true;
        for (uint32_t i = 0; i < grid->columns.count; i++)
            is_blank_line &= *grid->columns.at[i].heading[line] == '\0';
        if (is_blank_line)
            continue;
        for (uint32_t i = 0; i < grid->columns.count; i++) {
            const Span heading = span_of(grid->columns.at[i].heading[line]);
            put_styled(grid->out, take_column(grid, utf8_width(heading)), STYLE_HEADING, heading,
                       ' ');
        }
        grid_end_cells(grid);
        if (line == 1 && *last) {
            out_make_room(grid->out, strlen(last), 0);
            out_styled(grid->out, STYLE_HEADING, span_of(last));
        }
        out_end_line(grid->out);
    }
}
