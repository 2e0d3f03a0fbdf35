/* The screens that are trees of paths, from the top down or from a function up to its callers. */
#include "browse/screen.h"

enum { CELL_OF_COST, CELL_OF_SHARE, CELLS };

enum { INDENT = 2, LABEL_ROOM = 28 };

static const char *title_of(const Screen *screen) {
    const bool has_root = screen->request.selection.only.name;
    if (screen->type->is_flame)
        return has_root ? "Flame graph of " : "Flame graph";
    if (screen->request.callers)
        return has_root ? "Callers of " : "Callers";
    return has_root ? "Tree of " : "Tree";
}

/* A flame graph has the same rows as a tree, and draws them in its own way. */
void tree_fill(Screen *screen) {
    const Tree *tree = screen->answer.trees.at;
    const bool shows_share =
        screen->answer.sides.count == 1 && (tree->is_upward || tree->is_of_matches);
    screen->title = title_of(screen);
    screen->text_heading = screen->answer.roster.heading;
    columns_add_cost(screen, screen->answer.preferences.counts ? "cost" : "of total", CELL_OF_COST);
    if (shows_share)
        columns_add(screen, "of root", CELL_OF_SHARE, ASPECT_PERCENT, 1);

    Cell(*cells)[CELLS] = arena_alloc(screen->arena, tree->frames.count, sizeof *cells);
    RESERVE(screen->arena, screen->rows, tree->frames.count);
    const Frame *root = NULL;
    for (uint32_t i = 0; i < tree->frames.count; i++) {
        const Frame *frame = &tree->frames.at[i];
        uint32_t parent = i - 1;
        while (parent != NONE && screen->rows.at[parent].depth >= frame->depth)
            parent = screen->rows.at[parent].parent;
        root = parent == NONE ? frame : root;
        cells[i][CELL_OF_COST] = frame->cost;
        if (shows_share)
            cells[i][CELL_OF_SHARE] = frame_share(frame, root);
        screen_add_row(
            screen,
            (ScreenRow){0, frame->id, i, cells[i], .weight = frame->width, .depth = frame->depth},
            parent == NONE ? 0 : screen->rows.at[parent].key)
            ->parent = parent;
    }
    for (uint32_t i = screen->rows.count; i-- > 0;) {
        const ScreenRow *row = &screen->rows.at[i];
        if (row->parent != NONE && screen->rows.at[row->parent].end < row->end)
            screen->rows.at[row->parent].end = row->end;
    }
    const Texts notes = tree_notes(screen->arena, tree);
    FOR_EACH (const char *, note, notes)
        screen_add_note(screen, *note);
    if (tree->why_empty)
        screen_add_heading(screen, tree->why_empty);
}

uint32_t tree_heaviest_child(const Screen *screen, uint32_t row) {
    const ScreenRow *rows = screen->rows.at;
    const uint32_t end = row == NONE ? screen->answer.trees.at->frames.count : rows[row].end;
    uint32_t best = NONE;
    for (uint32_t child = row + 1; child < end; child = rows[child].end)
        best = best == NONE || rows[child].weight > rows[best].weight ? child : best;
    return best;
}

/* Opens the heaviest path from the chosen frame on, or from main(), as far as it matters. */
void tree_start(Screen *screen, uint32_t chosen) {
    enum { LEAST_SHARE = 10 };
    const Tree *tree = screen->answer.trees.at;
    ScreenRow *rows = screen->rows.at;
    if (chosen == NONE || screen->request.selection.only.name)
        chosen = tree->main != NONE ? tree->main : tree_heaviest_child(screen, NONE);
    for (uint32_t at = chosen; at != NONE && rows[at].weight >= rows[chosen].weight / LEAST_SHARE;
         at = tree_heaviest_child(screen, at))
        rows[at].is_open = true;
    screen_go_to(screen, chosen);
    if (tree->main != NONE && tree->main <= chosen && chosen < rows[tree->main].end) {
        screen->top = screen_line_of(screen, tree->main);
        screen->zoom = screen->type->is_flame ? tree->main : NONE;
    }
    screen->centres = true;
}

/* Returns how many levels can be indented after the figures, which take `used` columns. */
static uint32_t most_levels(size_t width, size_t used) {
    return width > used + LABEL_ROOM ? (uint32_t)(width - used - LABEL_ROOM) / INDENT : 0;
}

void tree_shift(Screen *screen, size_t figures_width) {
    const uint32_t own = screen->cursor == NONE ? 0 : screen_row(screen)->depth;
    const uint32_t levels = most_levels(screen->body.columns, figures_width);
    uint32_t least = own;
    for (uint32_t i = screen->top; i < screen->shown.count && i < screen->top + screen->body.lines;
         i++)
        least = (uint32_t)cost_min(least, screen->rows.at[screen->shown.at[i]].depth);
    /* The children of the cursor's frame are to be indented too. */
    screen->least_depth = (uint32_t)cost_min(own, cost_max(least, (int64_t)own + 2 - levels));
}

/* As in a text view, a row that lies beyond the levels that fit gives its own as a number. */
static void put_text(Output *out, const Screen *screen, const ScreenRow *row) {
    const int64_t level = (int64_t)row->depth - screen->least_depth;
    const int64_t shown = cost_max(0, cost_min(level, most_levels(out->width, out_column(out))));
    out_spaces(out, (size_t)shown * INDENT);
    out_styled(out, STYLE_CYCLE,
               span_of(row->end == row->index + 1 ? "  "
                       : row->is_open             ? "- "
                                                  : "+ "));
    if (shown != level)
        out_format(out, "[%u] ", row->depth);
    put_label(out, &screen->answer, row->id, false, 0);
}

const ScreenType TREE_SCREEN = {tree_fill, tree_start, put_text, .ample_room = 80, .is_tree = true};
