/* TSV and CSV, which have the same columns. There is a line for each row and event. */
#include "write/write.h"

/* Released columns keep this order, and any other follows them. A history has its own order. */
static const char RELEASED_ORDER[] =
    " benchmark event function file object self old_self new_self cumulative old_cumulative"
    " new_cumulative old_calls new_calls old_total new_total upper_bound calls cycle status verdict"
    " estimate line ";

/* In a table of functions, these columns say what a row is. */
enum { OF_EVENT, OF_FUNCTION, OF_FILE, OF_OBJECT, OF_LINE, IDENTITIES };
static const char *const IDENTITY_NAMES[IDENTITIES] = {"event", "function", "file", "object",
                                                       "line"};

typedef struct DelimitedColumn {
    const char *name;
    Field field; /* The column of this field is NONE for a part of the row's identity. */
    int identity;
    size_t place;
} DelimitedColumn;

typedef ARRAY(DelimitedColumn) DelimitedColumns;

static void put_text(Output *out, const char *text, bool csv) {
    /* A spreadsheet runs what looks like a formula, quoted or not, unless an apostrophe leads. */
    const bool is_formula = csv && *text && strchr("=+-@", *text);
    if (!csv || !(is_formula || strpbrk(text, ",\";"))) {
        out_text(out, text);
        return;
    }
    out_raw(out, is_formula ? "\"'" : "\"");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        out_span(out, span_between(text, quote));
        out_raw(out, "\"\"");
    }
    out_text(out, text);
    out_raw(out, "\"");
}

static void put_cell(Output *out, Cell cell, bool csv) {
    if (cell.kind == CELL_BLANK || cell.kind == CELL_UNKNOWN)
        return;
    if (cell_is_text(cell))
        put_text(out, cell.text, csv);
    else if (cell.kind == CELL_VERDICT)
        out_raw(out, cell.amount ? "fail" : "pass");
    else if (cell.amount >= 0 && cell.amount <= 9) /* Most figures are flags or zeros. */
        text_add_char(&out->buffer, (char)('0' + cell.amount));
    else
        number_add(&out->buffer, cell.amount);
}

/* Writes what follows a value, which is a separator or the end of the line. */
static inline void end_value(Output *out, bool is_last, bool csv) {
    if (!is_last || csv)
        text_add_char(&out->buffer, (char)(is_last ? '\r' : csv ? ',' : '\t'));
    if (is_last)
        out_end_line(out);
}

static bool is_of_functions(const Answer *answer) {
    return !answer->suite && !answer->history;
}

static void add_column(Arena *arena, DelimitedColumns *all, const char *name, Field field,
                       int identity) {
    const char *released = strstr(RELEASED_ORDER, formatted(arena, " %s ", name));
    const size_t place =
        released ? (size_t)(released - RELEASED_ORDER) : sizeof RELEASED_ORDER + all->count;
    PUSH(arena, *all, (DelimitedColumn){name, field, identity, place});
}

static int compare_places(const void *left, const void *right) {
    return COMPARE(((const DelimitedColumn *)left)->place, ((const DelimitedColumn *)right)->place);
}

static DelimitedColumns columns_of(Arena *arena, const Answer *answer, const Table *table,
                                   uint32_t event) {
    DelimitedColumns all = {0};
    for (int i = 0; is_of_functions(answer) && i < IDENTITIES; i++)
        add_column(arena, &all, IDENTITY_NAMES[i], (Field){.column = NONE}, i);
    for (uint32_t c = 0; c < table->columns.count; c++) {
        const TableColumn *column = &table->columns.at[c];
        if (column->event != event && column->event != NONE)
            continue;

        if (column->type != TYPE_CHANGE)
            add_column(arena, &all, column->name, (Field){c, ASPECT_AMOUNT}, 0);
        for (uint32_t side = 0; column->type == TYPE_CHANGE && side < answer->sides.count; side++)
            add_column(arena, &all,
                       formatted(arena, "%s_%s", answer->sides.at[side].name, column->name),
                       (Field){c, (int)side}, 0);
    }
    if (!answer->history)
        array_sort(all.at, all.count, sizeof *all.at, compare_places);
    return all;
}

static Cell identity_of(const Answer *answer, uint32_t id, uint32_t event, int identity) {
    const Label *label = &answer->roster.labels[id];
    const char *const names[OF_LINE] = {answer->events.at[event].name, label->name, label->file,
                                        label->object};
    if (identity == OF_LINE)
        return (Cell){label->line == NONE ? CELL_BLANK : CELL_SERIAL, .amount = label->line};
    return (Cell){CELL_NAME, .text = names[identity]};
}

/* A function that changed in one event has no line for another, in which it did not. */
static bool has_line(const Answer *answer, const Cell *cells, DelimitedColumns columns) {
    bool any = !is_of_functions(answer) || answer->sides.count == 1;
    for (const DelimitedColumn *column = columns.at; !any && column < columns.at + columns.count;
         column++)
        any = column->field.column != NONE && column->field.aspect >= 0 &&
              cells[column->field.column].amount != 0;
    return any;
}

static void put_rows(Output *out, const Answer *answer, const Table *table, uint32_t event,
                     bool csv) {
    const DelimitedColumns columns = columns_of(out->buffer.arena, answer, table, event);
    for (uint32_t i = 0; event == 0 && i < columns.count; i++) {
        out_text(out, columns.at[i].name);
        end_value(out, i + 1 == columns.count, csv);
    }
    for (uint32_t row = 0; row < table->ids.count; row++) {
        const Cell *cells = table_row(table, row);
        if (is_of_functions(answer) &&
            row + 1 < table->ids.count) /* Sorted rows jump about in memory. */
            PREFETCH(answer->roster.labels[table->ids.at[row + 1]].name);
        const uint32_t count = has_line(answer, cells, columns) ? columns.count : 0;
        for (uint32_t i = 0; i < count; i++) {
            const Field field = columns.at[i].field;
            put_cell(out,
                     field.column == NONE
                         ? identity_of(answer, table->ids.at[row], event, columns.at[i].identity)
                     : field.aspect >= 0 ? cells[field.column].sides[field.aspect]
                                         : cells[field.column],
                     csv);
            end_value(out, i + 1 == count, csv);
        }
    }
}

static void put_table(Output *out, const Answer *answer, bool csv) {
    if (!is_of_functions(answer))
        put_rows(out, answer, answer->suite ? &answer->totals : answer->tables.at, 0, csv);
    for (uint32_t e = 0; e < answer->events.count; e++)
        put_rows(out, answer, answer->tables.at, e, csv);
}

void write_tsv(Output *out, const Answer *answer) {
    put_table(out, answer, false);
}

void write_csv(Output *out, const Answer *answer) {
    put_table(out, answer, true);
}
