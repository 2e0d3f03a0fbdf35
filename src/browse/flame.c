/*
 * The flame graph, which hangs from the top so that "down" means the same as in a tree. A frame is
 * as wide as its cost, or in a comparison as the changes in and under it.
 */
#include "browse/screen.h"

/* The graph zooms in by itself until the cursor's frame has this many columns. */
enum { LEAST_CURSOR_WIDTH = 3 };

/* A Box is a frame's place on its line. */
typedef struct Box {
    uint32_t row;
    size_t left, right;
} Box;

typedef ARRAY(Box) Boxes;

static bool is_within(const Screen *screen, uint32_t row, uint32_t outer) {
    return outer == NONE || (outer <= row && row < screen->rows.at[outer].end);
}

/* Returns the cost that fills the width. */
static double span_of_zoom(const Screen *screen, uint32_t zoom) {
    double sum = 0;
    for (uint32_t root = 0; zoom == NONE && root < screen->rows.count;
         root = screen->rows.at[root].end)
        sum += (double)screen->rows.at[root].weight;
    return zoom == NONE ? sum : (double)screen->rows.at[zoom].weight;
}

/* Adds the boxes at a depth, among the siblings from `first` up to `end` and all under them. */
static void add_boxes(const Screen *screen, Boxes *boxes, uint32_t depth, double scale,
                      uint32_t first, uint32_t end, double left) {
    const ScreenRow *rows = screen->rows.at;
    for (uint32_t i = first; i < end; left += (double)rows[i].weight * scale, i = rows[i].end) {
        const Box box = {i, (size_t)(left + 0.5),
                         (size_t)(left + (double)rows[i].weight * scale + 0.5)};
        if (box.right > box.left && rows[i].depth == depth)
            PUSH(screen->arena, *boxes, box);
        else if (box.right > box.left)
            add_boxes(screen, boxes, depth, scale, i + 1, rows[i].end, left);
    }
}

/* Returns the boxes of one line. The frames above the zoom fill the width, as that one does. */
static Boxes boxes_at(const Screen *screen, uint32_t depth) {
    Boxes boxes = {0};
    uint32_t zoom = screen->zoom;
    while (zoom != NONE && screen->rows.at[zoom].depth > depth)
        zoom = screen->rows.at[zoom].parent;
    add_boxes(screen, &boxes, depth, screen->body.columns / span_of_zoom(screen, zoom),
              zoom == NONE ? 0 : zoom,
              zoom == NONE ? screen->rows.count : screen->rows.at[zoom].end, 0);
    return boxes;
}

/* Zooms out until the cursor is in the graph, and then in until its frame can be seen. */
static void follow_cursor(Screen *screen) {
    const ScreenRow *rows = screen->rows.at;
    const uint32_t cursor = screen->cursor;
    if (screen->zoom != NONE && is_within(screen, screen->zoom, cursor))
        return;
    while (!is_within(screen, cursor, screen->zoom))
        screen->zoom = rows[screen->zoom].parent;
    const double widest = (double)rows[cursor].weight * screen->body.columns / LEAST_CURSOR_WIDTH;
    if (span_of_zoom(screen, screen->zoom) <= widest * LEAST_CURSOR_WIDTH)
        return;
    screen->zoom = cursor;
    while (rows[screen->zoom].parent != NONE &&
           (double)rows[rows[screen->zoom].parent].weight <= widest)
        screen->zoom = rows[screen->zoom].parent;
}

/* Moving */

static uint32_t frame_below(const Screen *screen) {
    uint32_t below = screen->zoom; /* Above the zoom, the way down leads to it. */
    while (below != NONE && screen->rows.at[below].parent != screen->cursor)
        below = screen->rows.at[below].parent;
    return below != NONE ? below : tree_heaviest_child(screen, screen->cursor);
}

static uint32_t frame_beside(const Screen *screen, int direction) {
    const Boxes boxes = boxes_at(screen, screen_row(screen)->depth);
    uint32_t beside = NONE;
    for (uint32_t i = 0; i < boxes.count; i++)
        if (boxes.at[i].row == screen->cursor && i + (uint32_t)direction < boxes.count)
            beside = boxes.at[i + (uint32_t)direction].row;
    arena_release(boxes.at);
    return beside;
}

void flame_move(Screen *screen, Move move) {
    const bool is_up = move == MOVE_UP || move == MOVE_PAGE_UP || move == MOVE_FIRST;
    uint32_t steps = move <= MOVE_RIGHT ? 1 : move <= MOVE_PAGE_DOWN ? screen->body.lines : NONE;
    for (; steps > 0 && screen->cursor != NONE; steps--) {
        const uint32_t next = move == MOVE_LEFT    ? frame_beside(screen, -1)
                              : move == MOVE_RIGHT ? frame_beside(screen, 1)
                              : is_up              ? screen_row(screen)->parent
                                                   : frame_below(screen);
        if (next == NONE)
            break;
        screen->cursor = next;
    }
}

/* Drawing */

/*
 * Black text can be read on each of these backgrounds, whatever the terminal's own is. Frames of
 * one file share a colour, and every other box on a line has a darker shade of its colour.
 */
static unsigned background_of(const Screen *screen, const ScreenRow *row, bool is_lit,
                              bool is_odd) {
    static const unsigned WARM[][2] = {{223, 216}, {222, 215}, {229, 221}, {217, 210}, {187, 180}};
    static const unsigned LIT[] = {219, 213}, GREW[] = {216, 209}, FELL[] = {153, 111},
                          UNCHANGED[] = {253, 250};
    const Cost change = row->cells->amount;
    const Label *label = &screen->answer.roster.labels[row->id];
    const char *home = strcmp(label->file, "???") == 0 ? label->name : label->file;
    if (!is_lit && !is_within(screen, row->index, screen->zoom)) /* It is above the zoom. */
        return UNCHANGED[is_odd];
    if (is_lit || cell_has_sides(*row->cells))
        return (is_lit ? LIT : change > 0 ? GREW : change < 0 ? FELL : UNCHANGED)[is_odd];
    return WARM[hash_bytes(home, strlen(home)) % COUNT_OF(WARM)][is_odd];
}

/* Without colours, a box is underlined and begins with a bar, or with '#' if it is lit. */
static void put_box(Painter *painter, const Screen *screen, Box box, bool is_lit, bool is_odd) {
    enum { LEAST_NAME = 3 };
    Output *out = &painter->out;
    const ScreenRow *row = &screen->rows.at[box.row];
    const Cost change = cell_has_sides(*row->cells) ? row->cells->amount : 0;
    char style[32] = "\033[4m";
    if (box.row == screen->cursor)
        strcpy(style, "\033[1;7m");
    else if (painter->has_color)
        snprintf(style, sizeof style, "\033[38;5;16;48;5;%um",
                 background_of(screen, row, is_lit, is_odd));
    out_spaces(out, box.left - out_column(out));
    out_escape(out, style);
    out_text(out, painter->has_color ? "" : is_lit ? "#" : "|");
    if (box.right - out_column(out) >= LEAST_NAME) {
        out_text(out, change > 0 ? "+" : change < 0 ? "-" : "");
        const size_t room = box.right - out_column(out) - painter->has_color;
        const Span title = screen->answer.roster.labels[row->id].title;
        out_span(out,
                 text_head(name_shorten(&out->scratch, title, BREVITY_NO_ARGUMENTS, room), room));
    }
    out_spaces(out, box.right - out_column(out));
    out_escape(out, "\033[0m");
}

void flame_paint(Painter *painter, Screen *screen, uint32_t y, Ranking matches) {
    bool *is_lit = NEW(screen->arena, bool, screen->rows.count);
    FOR_EACH (Ranked, match, matches)
        is_lit[match->id] = true;
    follow_cursor(screen);
    screen_scroll(screen, MOST_DEPTH);
    for (uint32_t line = 0; line < screen->body.lines; line++) {
        const Boxes boxes = boxes_at(screen, screen->top + line);
        FOR_EACH (Box, box, boxes)
            if (box->left >= out_column(&painter->out))
                put_box(painter, screen, *box, is_lit[box->row],
                        (size_t)(box - boxes.at + screen->top + line) % 2);
        paint_line(painter, y + line, (Emphasis){0});
        arena_release(boxes.at);
    }
    arena_release(is_lit);
}

static void fill(Screen *screen) {
    if (screen->answer.trees.at->is_of_changes)
        screen_add_note(screen,
                        "Frames are as wide as the changes in and under them. + grew, - fell.");
    tree_fill(screen);
}

const ScreenType FLAME_SCREEN = {fill, tree_start, .is_tree = true, .is_flame = true};
