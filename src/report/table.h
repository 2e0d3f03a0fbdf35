/*
 * Right-aligned columns that are as wide as their contents, with free text after them.
 *
 * No cell is stored. A table is drawn twice, the first time with its output muted, to measure.
 */
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include "base/containers.h"
#include "report/output.h"

typedef struct TableColumn {
    const char *heading[2];
    size_t width; /* without the one place for a mark that follows each cell */
} TableColumn;

typedef struct Table {
    Arena *arena;
    Output *out;
    bool steady; /* widths come in a few large steps, so that two reports line up under diff */
    ARRAY(TableColumn) columns;
    uint32_t next; /* the column of the next cell */
} Table;

/* The headings must outlive the table. */
void table_add_column(Table *table, const char *top, const char *bottom);

/* Calls `draw` twice. It puts the headings and the rows. */
void table_draw(Table *table, void (*draw)(Table *, const void *), const void *context);

/* `last` stands over the free text. */
void table_headings(Table *table, const char *last);

/*
 * A figure is the program's own ASCII, and never text from a profile: it is written as it is.
 * `mark` is one character or none.
 */
void table_marked_cell(Table *table, Style style, const char *figure, const char *mark);

static inline void table_cell(Table *table, const char *figure) {
    table_marked_cell(table, STYLE_PLAIN, figure, "");
}

/* Leaves the row's other cells blank. The free text and out_end_line() come next. */
void table_end_cells(Table *table);

#endif
