/* What the views in text have in common: grids of figures, the header, labels and footnotes. */
#ifndef WRITE_TEXT_TEXT_H
#define WRITE_TEXT_TEXT_H

#include "write/write.h"

enum {
    HEADER_INDENT = 9, /* The text of a header line begins here, after a key such as "Command:". */
    PIPE_WIDTH = 100,  /* A list of names wraps here if the output has no width. */
};

#define CALLS_LEGEND "n/m: n of its m calls; n+m: m from itself."
#define SOURCES_NOT_FOUND "Sources not found (name their directory with -I):"

typedef struct GridColumn {
    const char *heading[2];
    size_t width; /* This does not count the one place for a mark that follows each cell. */
    Cost largest_cost;
} GridColumn;

/*
 * A grid has right-aligned columns that are as wide as their contents, with free text after them.
 * It stores no cells. It is drawn twice, the first time with its output muted, in order to measure.
 */
typedef struct Grid {
    Output *out;
    const Answer *answer;
    bool steady; /* Widths come in a few large steps, so that two reports line up under diff. */
    ARRAY(GridColumn) columns;
    char margin;   /* Unless this is 0, it stands in place of the blank that begins the row. */
    uint32_t next; /* The column of the next cell. */
} Grid;

/* The headings have to outlive the grid. */
void grid_add_column(Grid *grid, const char *top, const char *bottom);

/* Calls `draw` twice to put the headings and the rows, and then frees the columns. */
void grid_draw(Grid *grid, void (*draw)(Grid *, const void *), const void *context);

/* `last` stands over the free text. */
void grid_headings(Grid *grid, const char *last);

/* `word` is written as it is, so it must be the program's own ASCII and never a name. */
void grid_word(Grid *grid, Style style, const char *word);
void grid_cell(Grid *grid, Cell cell, int aspect);

/* Leaves the other cells of the row blank. The free text and out_end_line() come next. */
void grid_end_cells(Grid *grid);

/* Puts the fields of one row of a table, and ends its cells. */
void grid_row(Grid *grid, const Cell *cells, Fields fields);

/* Returns the colour of a cost by its share of the total, or that of a change by its sign. */
Style cell_style(Cell cell, int aspect);

/* Starts a line of the header. The key may be empty. */
void put_key(Output *out, const char *key);

/* Writes one line of the header, or more if it wraps. */
void put_fact(Output *out, const Answer *answer, const Fact *fact);

/* Writes the lines that begin the header of a suite. */
void put_suite_outcome(Output *out, const Answer *answer);

/* Writes the facts, and then a blank line. */
void put_header(Output *out, const Answer *answer);

/* Each of these shortens its text if that and `reserved` more columns would not fit the line. */
void put_path(Output *out, Style style, Span path, size_t reserved);
void put_name(Output *out, Span name, Brevity brevity, size_t reserved);
void put_source(Output *out, Span text, size_t reserved);
void put_fitted_label(Output *out, const Label *label, size_t reserved);

/* Writes the label of an id. If `tagged`, a member of a cycle is followed by "<cycle N>". */
void put_label(Output *out, const Answer *answer, uint32_t id, bool tagged, size_t reserved);

/* Each of these writes a blank line and a footnote, if there is something to say. */
void put_note(Output *out, const char *note);
void put_notes(Output *out, Texts notes);
void put_omissions(Output *out, const Answer *answer, const Table *table);
void put_marks(Output *out, const Answer *answer, Marks marks);

/* These write the parts of a view that a suite has for each benchmark too. */
void put_table(Output *out, const Answer *answer, const Table *table);
void put_tree(Output *out, const Answer *answer, const Tree *tree);

/* Writes all of a listing but its title. */
void put_listing_body(Output *out, const Answer *answer, uint32_t row);

/* Returns the line number or the address of a row, or what stands in its place. */
Number listing_place(const Answer *answer, const ListingRow *row);

/* Writes what follows the figures in a row of a listing. */
void put_listing_text(Output *out, const Answer *answer, const ListingRow *row);

typedef struct FileHeading {
    const char *lead, *path, *caveat;
} FileHeading;

typedef ARRAY(FileHeading) FileHeadings;

/* Returns the lines that name an excerpt's files, and say what is amiss with each. */
FileHeadings excerpt_headings(Arena *arena, const Excerpt *excerpt);

/* Returns the line of figures that stands under a listing's title. */
const char *listing_summary(Arena *arena, const Answer *answer, uint32_t row);

/* Writes the texts in a row of a history, which follow its figures. */
void put_row_texts(Output *out, const Table *table, const Cell *cells);

/* Returns the headings of those texts, for an output of this width. */
const char *text_headings(Arena *arena, const Table *table, size_t width);

void put_cycles(Output *out, const Answer *answer);

/* Gives the grid a column for each field that holds a figure, and returns those fields. */
Fields grid_add_fields(Grid *grid, const Table *table, const char *event_of_totals);

#endif
