/* The rows of a screen, and the cursor among them. */
#include "browse/screen.h"

#include <stdlib.h>

/* Making rows */

static uint64_t digest_with(uint64_t digest, const char *text) {
    return hash_mix(digest + hash_digest(text, strlen(text)));
}

ScreenRow *screen_add_row(Screen *screen, ScreenRow row, uint64_t salt) {
    const Label *label = row.id == NONE ? NULL : &screen->answer.roster.labels[row.id];
    if (label)
        salt = digest_with(digest_with(digest_with(salt + label->line, label->name), label->file),
                           label->object);
    row.key = hash_mix(salt) | 1;
    row.parent = NONE;
    row.end = screen->rows.count + 1;
    PUSH(screen->arena, screen->rows, row);
    return &screen->rows.at[screen->rows.count - 1];
}

void screen_add_heading(Screen *screen, const char *text) {
    screen_add_row(screen, (ScreenRow){.id = NONE, .text = text}, 0);
}

void screen_add_note(Screen *screen, const char *note) {
    if (note)
        PUSH(screen->arena, screen->notes, note);
}

void screen_add_omissions(Screen *screen, const Table *table) {
    if (table->why_empty)
        screen_add_heading(screen, table->why_empty);
    screen_add_note(screen, table->omitted);
    screen_add_note(screen, table->hint);
}

uint32_t screen_find_function(const Screen *screen, Identity function) {
    Ranked best = {.id = NONE};
    for (uint32_t i = 0; function.name && i < screen->rows.count; i++) {
        const ScreenRow *row = &screen->rows.at[i];
        const Label *label = row->id == NONE ? NULL : &screen->answer.roster.labels[row->id];
        if (!label || strcmp(label_subject(label), identity_subject(function)) != 0)
            continue;
        /* A namesake will do only if the very function is not there. */
        const uint32_t likeness = (uint32_t)(strcmp(label->file, function.file) == 0) +
                                  (strcmp(label->object, function.object) == 0);
        if (best.id == NONE || likeness > best.rank ||
            (likeness == best.rank && row->weight > best.weight))
            best = (Ranked){row->weight, likeness, i};
    }
    return best.id;
}

/* The cursor */

void screen_go_to(Screen *screen, uint32_t row) {
    ScreenRow *rows = screen->rows.at;
    screen->cursor = row;
    for (uint32_t above = row == NONE ? NONE : rows[row].parent; above != NONE;
         above = rows[above].parent)
        rows[above].is_open = true;
    screen->shown.count = 0;
    for (uint32_t i = 0; i < screen->rows.count; i = rows[i].is_open ? i + 1 : rows[i].end)
        PUSH(screen->arena, screen->shown, i);
}

uint32_t screen_line_of(const Screen *screen, uint32_t row) {
    if (row == NONE || screen->type->is_flame)
        return row == NONE ? 0 : screen->rows.at[row].depth;
    uint32_t line = 0;
    while (screen->shown.at[line] < row)
        line++;
    return line;
}

/* Moves to the nearest row that can have the cursor, at a line or else further on or back. */
static void move_to_line(Screen *screen, int64_t line, int direction) {
    const int64_t count = screen->shown.count;
    line = cost_max(0, cost_min(line, count - 1));
    for (int pass = 0; pass < 2; pass++, direction = -direction) {
        for (int64_t at = line; at >= 0 && at < count; at += direction) {
            if (screen->rows.at[screen->shown.at[at]].cells) {
                screen->cursor = screen->shown.at[at];
                return;
            }
        }
    }
}

/* Left folds a row or else goes to its parent, and right unfolds it or else goes to its child. */
static void move_across(Screen *screen, bool opens) {
    ScreenRow *row = &screen->rows.at[screen->cursor];
    const bool has_children = row->end > screen->cursor + 1;
    uint32_t target = screen->cursor;
    if (has_children && row->is_open != opens)
        row->is_open = opens;
    else if (opens ? has_children : row->parent != NONE)
        target = opens ? target + 1 : row->parent;
    screen_go_to(screen, target);
}

void screen_move(Screen *screen, Move move) {
    if (screen->cursor == NONE)
        return;
    const int64_t line = screen_line_of(screen, screen->cursor);
    const int direction = move == MOVE_UP || move == MOVE_PAGE_UP || move == MOVE_FIRST ? -1 : 1;
    const int64_t distance = move == MOVE_UP || move == MOVE_DOWN      ? 1
                             : move == MOVE_FIRST || move == MOVE_LAST ? screen->shown.count
                                                                       : screen->body.lines;
    if (move == MOVE_LEFT || move == MOVE_RIGHT) {
        move_across(screen, move == MOVE_RIGHT);
        return;
    }
    const uint32_t before = screen->cursor;
    move_to_line(screen, line + direction * distance, direction);
    /* Where the cursor can go no further, the headings beyond it still come into view. */
    if (distance > 1 || screen->cursor == before)
        screen->top = (uint32_t)cost_max(
            0, cost_min(screen->top + direction * distance,
                        cost_max(screen->top, (int64_t)screen->shown.count - screen->body.lines)));
}

void screen_scroll(Screen *screen, uint32_t count) {
    enum { MARGIN = 2 }; /* So many lines stay in view beyond the cursor. */
    const int64_t height = screen->body.lines;
    const int64_t line = screen_line_of(screen, screen->cursor);
    const int64_t margin = height > 4 * MARGIN ? MARGIN : 0;
    int64_t top = screen->top;
    if (screen->centres)
        top = cost_max(top, cost_min(line - height / 2, count - height));
    top = cost_max(top, cost_min(line + 1 + margin, count) - height);
    screen->top = (uint32_t)cost_max(0, cost_min(top, line));
    screen->centres = false;
}

static bool precedes(Ranked a, Ranked b) {
    return a.weight != b.weight ? a.weight > b.weight : a.rank < b.rank;
}

uint32_t screen_step(Screen *screen, Ranking stops, Ranked own, int direction) {
    uint32_t place = 0;
    if (stops.count == 0)
        return NONE;
    while (direction != 0 && place < stops.count &&
           (direction > 0 ? !precedes(own, stops.at[place]) : precedes(stops.at[place], own)))
        place++;
    place = (place + (direction < 0 ? stops.count - 1 : 0)) % stops.count;
    screen_go_to(screen, stops.at[place].id);
    const uint32_t line = screen_line_of(screen, screen->cursor);
    screen->centres = line < screen->top || line >= screen->top + screen->body.lines;
    screen->top = screen->centres ? 0 : screen->top;
    return place;
}

/* Bookmarks */

static int compare_keys(const void *a, const void *b) {
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

void screen_mark(Arena *arena, const Screen *screen, Bookmark *mark) {
    const ScreenRow *rows = screen->rows.at;
    const uint32_t line = screen_line_of(screen, screen->cursor);
    mark->cursor = screen->cursor == NONE ? 0 : rows[screen->cursor].key;
    mark->zoom = screen->zoom == NONE ? 0 : rows[screen->zoom].key;
    mark->row = screen->cursor;
    mark->offset = line > screen->top ? line - screen->top : 0;
    mark->open.count = 0;
    FOR_EACH (ScreenRow, row, screen->rows)
        if (row->is_open)
            PUSH(arena, mark->open, row->key);
    array_sort(mark->open.at, mark->open.count, sizeof *mark->open.at, compare_keys);
}

static uint32_t find_key(const Screen *screen, uint64_t key, uint32_t guess) {
    if (guess < screen->rows.count && screen->rows.at[guess].key == key)
        return guess;
    for (uint32_t i = 0; i < screen->rows.count; i++)
        if (screen->rows.at[i].key == key && screen->rows.at[i].cells)
            return i;
    return NONE;
}

bool screen_return_to(Screen *screen, const Bookmark *mark) {
    const uint32_t cursor = find_key(screen, mark->cursor, mark->row);
    if (cursor == NONE)
        return false;
    for (ScreenRow *row = screen->rows.at; row < screen->rows.at + screen->rows.count; row++)
        row->is_open = mark->open.count > 0 && bsearch(&row->key, mark->open.at, mark->open.count,
                                                       sizeof row->key, compare_keys);
    screen_go_to(screen, cursor);
    const uint32_t line = screen_line_of(screen, cursor);
    screen->top = line > mark->offset ? line - mark->offset : 0;
    screen->zoom = find_key(screen, mark->zoom, NONE);
    screen->centres = false;
    return true;
}
