/*
 * A screen is an answer as rows that a cursor moves over. Each row has figures, which line up in
 * columns, and then a text. A kind of screen only makes the rows and writes their texts, so moving,
 * folding, searching and going back are the same everywhere.
 */
#ifndef BROWSE_SCREEN_H
#define BROWSE_SCREEN_H

#include "browse/browse.h"
#include "browse/painter.h"
#include "write/text/text.h"

typedef struct ScreenRow {
    uint64_t key;      /* It is the same for the same thing in any answer, and is never 0. */
    uint32_t id;       /* The function that the row stands for, or NONE. */
    uint32_t index;    /* The place in the answer of what the row shows. */
    const Cell *cells; /* This is null for a heading, on which the cursor does not stop. */
    const char *text;  /* The text of a heading, or the path of a benchmark or of a line's file. */
    const ListingRow *line;
    Cost weight; /* The width of a frame, or the heat of a line. */

    /* In a tree, the rows under this one are those up to `end`. */
    uint32_t parent, end, depth;
    bool is_open;
} ScreenRow;

typedef struct ScreenColumn {
    const char *heading;
    uint32_t cell; /* The place among a row's cells. */
    int aspect;
    int spareness; /* In a narrow window the sparest columns go first. One with 0 always stays. */
    size_t width;
} ScreenColumn;

/* A column of this spareness only repeats a figure, and so needs a text to have ample room. */
enum { SPARE_REPEAT = 10000 };

typedef enum Move {
    MOVE_UP,
    MOVE_DOWN,
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_PAGE_UP,
    MOVE_PAGE_DOWN,
    MOVE_FIRST,
    MOVE_LAST
} Move;

typedef struct Screen {
    Arena *arena;
    const struct ScreenType *type;
    Request request;
    Answer answer;
    const char *title;   /* If the screen is about one function, its name follows. */
    const char *summary; /* A line of figures that goes under the header, or null. */
    const char *text_heading;
    Texts notes;
    Marks marks;
    ARRAY(ScreenColumn) columns;
    ARRAY(ScreenRow) rows;
    ARRAY(uint32_t) shown; /* The rows that are not folded away. */

    uint32_t cursor; /* This is NONE if no row can have it. */
    uint32_t zoom;   /* The frame that fills a flame graph's width, or NONE. */
    uint32_t top;    /* The first line that is drawn: a place in `shown`, or a depth in flames. */
    bool centres;    /* The next drawing is to scroll on until the cursor is in the middle. */

    /* The latest drawing sets these. */
    WindowSize body;
    uint32_t least_depth; /* The depth of a tree that is not indented. */
} Screen;

typedef struct ScreenType {
    /* Makes the title, the notes, the columns and the rows from the answer. */
    void (*fill)(Screen *screen);
    /* Places the cursor of a new screen. `chosen` is the chosen function's row, or NONE. */
    void (*start)(Screen *screen, uint32_t chosen);
    void (*put_text)(Output *out, const Screen *screen, const ScreenRow *row);
    size_t ample_room; /* The columns that a text needs before a figure is repeated. */
    bool is_tree, is_flame;
} ScreenType;

extern const ScreenType TABLE_SCREEN, SUITE_SCREEN, HISTORY_SCREEN, FUNCTION_SCREEN, TREE_SCREEN,
    FLAME_SCREEN, LISTING_SCREEN;

/* screen.c: rows and the cursor */

/* Adds a row, with a key that is made from its function and from `salt`. */
ScreenRow *screen_add_row(Screen *screen, ScreenRow row, uint64_t salt);
void screen_add_heading(Screen *screen, const char *text);

/* Adds a note, unless it is null. */
void screen_add_note(Screen *screen, const char *note);

/* Adds the notes on the rows that a table lacks. */
void screen_add_omissions(Screen *screen, const Table *table);

static inline const ScreenRow *screen_row(const Screen *screen) {
    return screen->cursor == NONE ? NULL : &screen->rows.at[screen->cursor];
}

/* Returns the heaviest row of a function, or NONE. */
uint32_t screen_find_function(const Screen *screen, Identity function);

/* Moves the cursor to a row, unfolds all that is above that row, and lists the shown rows anew. */
void screen_go_to(Screen *screen, uint32_t row);

/* Returns the line of a shown row, in the terms of `top`. */
uint32_t screen_line_of(const Screen *screen, uint32_t row);

/* Moves in a list or a tree. Left and right fold and unfold. */
void screen_move(Screen *screen, Move move);

/* Sets `top` so that the cursor is in the body. There are `count` lines in all. */
void screen_scroll(Screen *screen, uint32_t count);

/*
 * Moves the cursor to the row of `stops` that follows or precedes its own, as they are sorted, or
 * to the first if `direction` is 0. Returns the place of that row, or NONE if there are no stops.
 */
uint32_t screen_step(Screen *screen, Ranking stops, Ranked own, int direction);

/* Where the user was on a screen, by keys, which stay true in another answer. */
typedef struct Bookmark {
    uint64_t cursor, zoom; /* These are 0 for none. */
    uint32_t row;          /* The cursor's place, which tells apart rows that have one key. */
    uint32_t offset;       /* How many lines were above the cursor. */
    ARRAY(uint64_t) open;  /* The unfolded rows, in the order of their keys. */
} Bookmark;

/* Replaces the bookmark, whose array lies in `arena`. */
void screen_mark(Arena *arena, const Screen *screen, Bookmark *mark);

/* Returns to a bookmark. Returns false, and changes nothing, if the screen lacks its row. */
bool screen_return_to(Screen *screen, const Bookmark *mark);

/* columns.c: the figures */

/* Returns the aspect of a cost that the key % has chosen. */
static inline int screen_aspect(const Screen *screen) {
    return screen->request.counts ? ASPECT_AMOUNT : ASPECT_PERCENT;
}

void columns_add(Screen *screen, const char *heading, uint32_t cell, int aspect, int spareness);

/* Adds the column of a cost, or in a comparison those of its old and new figure and its change. */
void columns_add_cost(Screen *screen, const char *heading, uint32_t cell);

/* Sets the widths of the columns and the marks of the screen, once it has its rows. */
void columns_measure(Screen *screen);

/* Writes the figures of a row that fit the line, or their headings if `row` is null. */
void columns_put(Output *out, const Screen *screen, const ScreenRow *row);

/* Returns the accuracies of the figures in a row. */
Marks columns_marks(const Screen *screen, const ScreenRow *row);

/* find.c: searching */

/* Returns the rows that show a text, in the order in which a search visits them. */
Ranking find_matches(Arena *arena, const Screen *screen, Span typed);

/* Returns the place that a row has in that order. */
Ranked find_place(const Screen *screen, uint32_t row);

/* What only some kinds of screen have */

void tree_fill(Screen *screen);
void tree_start(Screen *screen, uint32_t chosen);

/* Chooses how far a tree is indented, so that the rows around the cursor have room. */
void tree_shift(Screen *screen, size_t figures_width);

/* Returns the heaviest child of a frame, or NONE. The children of NONE are the roots. */
uint32_t tree_heaviest_child(const Screen *screen, uint32_t row);

void flame_move(Screen *screen, Move move);

/* Paints the body from line `y` on, with `matches` lit. */
void flame_paint(Painter *painter, Screen *screen, uint32_t y, Ranking matches);

/*
 * Returns whether a history's rows are runs. The index of such a row is series * (the number of
 * runs) + run, and that of any other row is its series.
 */
static inline bool history_shows_runs(const Screen *screen) {
    return screen->answer.tables.count > 0;
}

/* Returns the lines that have a cost, from the hottest on. */
Ranking listing_hot_lines(Arena *arena, const Screen *screen);

/* Returns the callee of the cursor's row, or the costliest callee of its line, or NONE. */
uint32_t listing_callee(const Screen *screen);

typedef struct SourcePlace {
    const char *file;
    uint32_t line;
    Span text;
} SourcePlace;

/* Returns the source line that the cursor is at or under. Its file is null if there is none. */
SourcePlace listing_location(const Screen *screen);

#endif
