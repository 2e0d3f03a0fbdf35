/* A tree of paths as indented lines, in the manner of Smalltalk's MessageTally. */
#include "write/text/text.h"

#include <stdio.h>

enum {
    DEEPEST_INDENT = 60, /* A line below this level gives its level as a number. */
    FIGURES_ROOM =
        20, /* In a terminal, indenting leaves this many columns for figures that follow. */
    LABEL_ROOM = 26, /* Indenting also leaves this many columns for the label. */
};

typedef struct TreeView {
    Output *out;
    const Answer *answer;
    const Tree *tree;
    bool *has_numbered_level;
} TreeView;

/* A caller of a small function has next to nothing of the whole run, but much of that function. */
static bool shows_shares(const Answer *answer, const Tree *tree) {
    return tree->is_upward && answer->sides.count == 1 && !answer->preferences.counts;
}

/* Indents from wherever the line has got to. */
static void indent(const TreeView *view, uint32_t level) {
    Output *out = view->out;
    const size_t margin = out_column(out);
    const size_t taken = (margin ? margin : FIGURES_ROOM) + LABEL_ROOM +
                         (shows_shares(view->answer, view->tree) ? strlen("(~100.0%) ") : 0);
    const size_t deepest = out->width == 0          ? DEEPEST_INDENT
                           : out->width < taken + 8 ? 4
                                                    : (out->width - taken) / 2;
    out_spaces(out, 2 * (level < deepest ? level : deepest));
    if (level > deepest)
        out_format(out, "[%u] ", level);
    *view->has_numbered_level |= level > deepest && !out->muted;
}

/* Lists of frames */

static Span title_of(const TreeView *view, uint32_t frame) {
    return view->answer->roster.labels[view->tree->frames.at[frame].id].title;
}

/* Returns how many of `count` frames fit on the line, from `from` on in steps of `step`. */
static uint32_t count_fitting(const TreeView *view, uint32_t from, int step, uint32_t count,
                              bool is_last_line) {
    Output *out = view->out;
    const size_t width = out->width ? out->width : PIPE_WIDTH;
    size_t column = out_column(out);
    uint32_t fitting = 1;
    for (uint32_t taken = 1; taken <= count && column <= width; taken++, from += (uint32_t)step) {
        column += utf8_width(name_shorten(&out->scratch, title_of(view, from),
                                          BREVITY_NO_NAMESPACES, SIZE_MAX)) +
                  strlen(" > ");
        if (column + (is_last_line && taken < count ? strlen("(999 more)") : 0) <= width)
            fitting = taken;
    }
    return fitting;
}

/* Ends the line with `count` frames, and with how many were left out before them and after them. */
static void put_frames(const TreeView *view, uint32_t first, uint32_t count, uint32_t before,
                       uint32_t after) {
    Output *out = view->out;
    const char *arrow = view->tree->is_upward ? " < " : " > ";
    if (before > 0)
        out_format(out, "(%u more)%s", before, arrow);
    for (uint32_t i = first; i < first + count; i++) {
        out_styled(out, STYLE_FAINT, span_of(i > first ? arrow : ""));
        put_name(out, title_of(view, i), BREVITY_NO_NAMESPACES,
                 after > 0 ? strlen(" < (999 more)") : 0);
    }
    if (after > 0)
        out_format(out, "%s(%u more)", arrow, after);
    out_end_line(out);
}

/* A list takes one line for its first frames, and one for its last ones unless it ends a path. */
static void put_list(const TreeView *view, TreeLine line) {
    Output *out = view->out;
    const size_t margin = out_column(out);
    indent(view, line.level);
    out_styled(out, STYLE_FAINT, span_of("via "));
    const uint32_t head = count_fitting(view, line.first, 1, line.end - line.first, line.ends_path);
    const uint32_t rest = line.end - line.first - head;
    put_frames(view, line.first, head, 0, line.ends_path ? rest : 0);
    if (line.ends_path || rest == 0)
        return;
    out_spaces(out, margin);
    indent(view, line.level);
    out_styled(out, STYLE_FAINT, span_of(view->tree->is_upward ? "  < " : "  > "));
    const uint32_t foot = count_fitting(view, line.end - 1, -1, rest, true);
    put_frames(view, line.end - foot, foot, rest - foot, 0);
}

/* Lines with figures */

/* The mark of an estimate comes before its figure, and that of a bound after it. */
static void put_cost(const TreeView *view, Cell cost) {
    const char *before = cost.accuracy == ACCURACY_ESTIMATE ? number_mark(cost.accuracy) : "";
    const char *after = *before ? "" : number_mark(cost.accuracy);
    if (view->answer->preferences.counts) {
        out_format(view->out, "%s{%s}%s ", before, number_grouped(cost.amount).text, after);
        return;
    }
    char percent[64];
    snprintf(percent, sizeof percent, "%s%.1f%%%s", before, percent_of(cost.amount, cost.base),
             after);
    out_styled(view->out, cell_style(cost, ASPECT_PERCENT), span_of(percent));
    out_format(view->out, " {%s} ", number_grouped(cost.amount).text);
}

static void put_share(Output *out, Cell share) {
    out_format(out, "(%s%.1f%%) ", number_mark(share.accuracy),
               percent_of(share.amount, share.base));
}

/* `root` is null for a frame that has no share to show. */
static void put_frame(const TreeView *view, const Frame *frame, const Frame *root, uint32_t level) {
    indent(view, level);
    if (!cell_has_sides(frame->cost))
        put_cost(view, frame->cost);
    if (root && shows_shares(view->answer, view->tree))
        put_share(view->out, frame_share(frame, root));
    put_label(view->out, view->answer, frame->id, false, 0);
    out_end_line(view->out);
}

/* `grid` is null if there is one side, whose figures follow the indentation. */
static void draw(Grid *grid, const void *context) {
    const TreeView *view = context;
    if (grid)
        grid_headings(grid, view->answer->roster.heading);
    const Frame *root = NULL;
    for (uint32_t i = 0; i < view->tree->lines.count; i++) {
        const TreeLine line = view->tree->lines.at[i];
        const Frame *frame = &view->tree->frames.at[line.first];
        for (uint32_t c = 0; grid && !line.is_list && c < grid->columns.count; c++)
            grid_cell(grid, frame->cost, c < view->answer->sides.count ? (int)c : ASPECT_AMOUNT);
        if (grid)
            grid_end_cells(grid);
        root = frame->depth == 0 ? frame : root;
        if (line.is_list)
            put_list(view, line);
        else
            put_frame(view, frame, frame == root ? NULL : root, line.level);
    }
}

static void put_leaves(const TreeView *view) {
    const Tree *tree = view->tree;
    out_end_line(view->out);
    out_styled(view->out, STYLE_HEADING, span_of("Leaves"));
    out_text(view->out, tree->is_of_matches ? " (self cost in the whole profile)" : "");
    out_end_line(view->out);
    for (uint32_t i = 0; i < tree->leaves.count; i++)
        put_frame(view, &tree->leaves.at[i], NULL, 0);
}

void put_tree(Output *out, const Answer *answer, const Tree *tree) {
    bool has_numbered_level = false;
    const TreeView view = {out, answer, tree, &has_numbered_level};
    if (answer->sides.count == 1) {
        draw(NULL, &view);
    } else if (tree->lines.count > 0) {
        Grid grid = {out, .answer = answer};
        for (uint32_t side = 0; side < answer->sides.count; side++)
            grid_add_column(&grid, "", answer->sides.at[side].name);
        grid_add_column(&grid, "", "change");
        grid_draw(&grid, draw, &view);
    }
    if (tree->leaves.count > 0)
        put_leaves(&view);

    Texts notes = tree_notes(out->buffer.arena, tree);
    if (shows_shares(answer, tree) && tree->frames.count > 0)
        PUSH(out->buffer.arena, notes,
             "(N%) is the share of the root, and the percentage before it of the total.");
    if (has_numbered_level)
        PUSH(out->buffer.arena, notes, "[N] is the level of a line that is too deep to indent.");
    if (notes.count > 0 && tree->frames.count > 0)
        out_end_line(out);
    for (uint32_t i = 0; i < notes.count; i++)
        out_paragraph(out, 0, "%s", notes.at[i]);
}

/* A tree is of one event, so each further event that failed a gate has a tree of its own. */
void write_tree(Output *out, const Answer *answer) {
    put_header(out, answer);
    for (uint32_t i = 0; i < answer->trees.count; i++) {
        const EventSummary *event = &answer->events.at[answer->trees.at[i].event];
        if (i > 0) {
            out_end_line(out);
            out_paragraph(out, 2, "%s %s", event->name, event->change);
        }
        put_tree(out, answer, &answer->trees.at[i]);
    }
    put_marks(out, answer, answer_marks(answer));
}
