#include "report/table.h"

#include "base/text.h"

void table_add_column(Table *table, const char *top, const char *bottom) {
    PUSH(table->arena, table->columns, (TableColumn){.heading = {top, bottom}});
}

/* Room for 999,999,999,999, or else for any cost. */
static size_t steady_width(size_t width) {
    return width <= 15 ? 15 : width <= 26 ? 26 : width;
}

void table_draw(Table *table, void (*draw)(Table *, const void *), const void *context) {
    table->out->muted = true;
    draw(table, context);
    table->out->muted = false;
    for (uint32_t i = 0; i < table->columns.count; i++) {
        size_t *width = &table->columns.at[i].width;
        *width = 1 + (table->steady ? steady_width(*width) : *width);
    }
    draw(table, context);
}

/* Moves on to the next column, and returns the blanks that go before a text of this width. */
static size_t take_column(Table *table, size_t width) {
    TableColumn *column = &table->columns.at[table->next++];
    if (table->out->muted && width > column->width)
        column->width = width;
    return column->width > width ? column->width - width : 0;
}

static void put_styled(Output *out, size_t blanks, Style style, Span text, char mark) {
    out_spaces(out, blanks);
    out_styled(out, style, text);
    text_add_char(&out->buffer, mark);
}

void table_marked_cell(Table *table, Style style, const char *figure, const char *mark) {
    Output *out = table->out;
    const Span text = span_of(figure);
    const size_t blanks = take_column(table, text.length);
    const char after = (char)(*mark ? *mark : ' ');
    if (out->muted)
        return;
    if (out->color) {
        put_styled(out, blanks, style, text, after);
        return;
    }
    char *cell = memset(text_extend(&out->buffer, blanks + text.length + 1), ' ', blanks);
    memcpy(cell + blanks, text.at, text.length);
    cell[blanks + text.length] = after;
}

void table_end_cells(Table *table) {
    while (table->next < table->columns.count)
        table_cell(table, "");
    table->next = 0;
    out_spaces(table->out, 2);
}

void table_headings(Table *table, const char *last) {
    for (int line = 0; line < 2; line++) {
        bool blank = true;
        for (uint32_t i = 0; i < table->columns.count; i++)
            blank &= *table->columns.at[i].heading[line] == '\0';
        if (blank)
            continue;
        for (uint32_t i = 0; i < table->columns.count; i++) {
            const Span heading = span_of(table->columns.at[i].heading[line]);
            put_styled(table->out, take_column(table, utf8_width(heading)), STYLE_HEADING, heading,
                       ' ');
        }
        table_end_cells(table);
        if (line == 1 && *last) {
            out_make_room(table->out, strlen(last), 0);
            out_styled(table->out, STYLE_HEADING, span_of(last));
        }
        out_end_line(table->out);
    }
}
