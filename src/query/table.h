/* The cells and the tables of an answer. Each figure is a typed cell, with its own accuracy. */
#ifndef QUERY_TABLE_H
#define QUERY_TABLE_H

#include "names/label.h"

typedef enum CellKind {
    CELL_BLANK,
    CELL_UNKNOWN,      /* The profile does not record the figure. */
    CELL_COST,         /* `amount` is a cost, out of the total `base`. */
    CELL_SHARE,        /* Only the percentage that `amount` is of `base` matters. */
    CELL_COUNT,        /* `amount` is a count, or a cost that is no share of anything. */
    CELL_SERIAL,       /* `amount` is a number that names something, such as a thread. */
    CELL_CALLS,        /* There are `amount` calls, of which `base` come from the callee itself. */
    CELL_CALLS_OUT_OF, /* There are `amount` calls, out of the `base` that the callee gets. */
    CELL_MEAN,         /* `amount` is the cost of `base` calls. */
    CELL_RECURSIVE,    /* The call adds nothing to the cumulative cost of its callee. */
    CELL_FLAG,         /* `amount` is 1 for true, and 0 for false. */
    CELL_VERDICT,      /* `amount` is 1 if a gate fails, and 0 if it passes. */
    CELL_WORD,         /* `text` is in the program's own words. */
    CELL_LABEL,        /* `label` is that of a function which the roster does not have. */
    CELL_NAME,         /* `text` comes from a profile or a folder, and so may hold any bytes. */
    /* The remaining kinds have `sides`, and `amount` is the change from the first to the last. */
    CELL_CHANGE,
    CELL_NOISE,      /* The change is too small to count. */
    CELL_UNCLEAR,    /* The repeats of the sides do not show that the change is real. */
    CELL_NEW,        /* The first side lacks the function. */
    CELL_GONE,       /* The last side lacks the function. */
    CELL_UNCOMPARED, /* There is no change, and `amount` is the BenchmarkStatus that says why. */
} CellKind;

typedef struct Cell {
    CellKind kind;
    Accuracy accuracy;
    Cost amount;
    union {
        Cost base;
        const char *text;
        const Label *label;
        const struct Cell *sides;
    };
} Cell;

static inline bool cell_is_text(Cell cell) {
    return cell.kind == CELL_WORD || cell.kind == CELL_NAME;
}

static inline bool cell_has_sides(Cell cell) {
    return cell.kind >= CELL_CHANGE;
}

/* The type of a column tells a writer which headings to give it, and how to align it. */
typedef enum ColumnType {
    TYPE_COST,
    TYPE_COUNT,
    TYPE_MEAN,
    TYPE_CHANGE,
    TYPE_PERCENT, /* Its cells are changes, which are shown as costs are: by percentage. */
    TYPE_TEXT,
    TYPE_OTHER
} ColumnType;

typedef struct TableColumn {
    const char *name;         /* What scripts call the column. */
    const char *heading;      /* What people call the column. */
    const char *abbreviation; /* The heading where room is scarce. */
    const char *text_heading; /* The heading in plain text, whose first word goes on a top line. */
    ColumnType type;
    uint32_t event; /* An index of the answer's events, or NONE if the column is not by event. */
    bool is_main;   /* People see each side of the main column, and only the change in others. */
    bool is_of_gate;
    bool is_spare; /* A narrow window can do without it, and a page has it only in the details. */
    size_t width;  /* In a history: the most that its heading or any of its texts takes. */
} TableColumn;

/* The functions that a table leaves out, counted by the first reason that applied. */
typedef struct Hidden {
    uint32_t unmatched, unclear, small, beyond_limit, for_room;
    Cost self; /* Their self cost, if there is one side. */
} Hidden;

static inline uint32_t hidden_count(Hidden hidden) {
    return hidden.unmatched + hidden.unclear + hidden.small + hidden.beyond_limit + hidden.for_room;
}

typedef struct Table {
    uint32_t event; /* The first event that the table shows, which orders its rows. */
    ARRAY(TableColumn) columns;
    ARRAY(uint32_t) ids;      /* By row: the function, the callee or the benchmark. */
    ARRAY(uint32_t) callers;  /* By row, in a table of calls. */
    ARRAY(Span) source_lines; /* By row, in a table of lines. A text that is unknown is empty. */
    ARRAY(Cell) cells;        /* By row, and then by column. */
    Hidden hidden;
    const char *why_empty, *omitted, *hint; /* Sentences about the rows that are not there. */
} Table;

static inline const Cell *table_row(const Table *table, uint32_t row) {
    return table->cells.at + (size_t)row * table->columns.count;
}

/* Returns the column that has this name and is in `event`, or in no event at all. */
uint32_t table_column(const Table *table, const char *name, uint32_t event);

/* Returns the cell of a row in that column, which has to exist. */
static inline Cell table_cell(const Table *table, uint32_t row, const char *name, uint32_t event) {
    return table_row(table, row)[table_column(table, name, event)];
}

#endif
