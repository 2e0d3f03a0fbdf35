#include "view/outline.h"

#include "base/text.h"
#include "view/page.h"

enum {
    DEEPEST_INDENT = 60, /* levels; below that a line gives its depth as a number */
    FIGURES_ROOM = 20,   /* columns that indenting leaves in a terminal, if the figures follow it */
    LABEL_ROOM = 26,     /* and besides those */
    PIPE_WIDTH = 100,    /* where a list of frames wraps when there is no terminal to say */
};

/* Arranging */

static bool has_one_child(Paths paths, uint32_t i) {
    return i + 1 < paths.count && paths.at[i + 1].parent == i &&
           paths.at[i].rest == paths.at[i].cost - paths.at[i + 1].cost;
}

/* Whether a frame gets all of a path that is worth showing, and hands all that to the next. */
static bool passes_on(const Outline *outline, uint32_t i) {
    const Paths paths = outline->paths;
    return i > 0 && i < paths.count && has_one_child(paths, i - 1) && has_one_child(paths, i) &&
           paths.at[i].rest < outline->least;
}

/* Far up a stack, the way on to the top says little, and is only hinted at. */
static bool ends_upwards(const Outline *outline, uint32_t i) {
    const Paths paths = outline->paths;
    return outline->report->options->callers &&
           (i + 1 == paths.count || paths.at[i + 1].parent != i);
}

void outline_arrange(Outline *outline, bool joining) {
    Arena *arena = outline->report->arena;
    const Paths paths = outline->paths;
    uint32_t *levels = NEW(arena, uint32_t, paths.count); /* of their children */
    outline->lines.count = 0;
    for (uint32_t i = 0; i < paths.count; i++) {
        const uint32_t level = paths.at[i].parent == NONE ? 0 : levels[paths.at[i].parent];
        uint32_t end = i;
        while (joining && passes_on(outline, end))
            end++;
        const bool is_tail = end > i && ends_upwards(outline, end);
        if (is_tail || end - i > 1) {
            PUSH(arena, outline->lines, (OutlineLine){i, end + is_tail, level, true});
            i = end;
        }
        if (!is_tail)
            PUSH(arena, outline->lines, (OutlineLine){i, i + 1, level, false});
        levels[i] = level + 1;
    }
    arena_release(levels);
}

uint32_t outline_height(const Outline *outline) {
    enum { FRAMES_TO_A_LINE = 4 };
    uint32_t height = outline->lines.count;
    for (uint32_t i = 0; i < outline->lines.count; i++) {
        const OutlineLine line = outline->lines.at[i];
        height += line.end - line.first > FRAMES_TO_A_LINE && !ends_upwards(outline, line.end - 1);
    }
    return height;
}

/* Writing */

void outline_indent(Outline *outline, uint32_t level) {
    Output *out = outline->report->out;
    const size_t margin = out_column(out);
    const size_t taken = (margin ? margin : FIGURES_ROOM) + LABEL_ROOM;
    const size_t deepest = out->width == 0          ? DEEPEST_INDENT
                           : out->width < taken + 8 ? 4
                                                    : (out->width - taken) / 2;
    out_spaces(out, 2 * (level < deepest ? level : deepest));
    if (level > deepest)
        out_format(out, "[%u] ", level);
    outline->any_depth |= level > deepest && !out->muted;
}

/* A frame in a list is without PHP's namespaces too. */
static Span gist_at(const Outline *outline, uint32_t i) {
    const Span gist =
        phrase_gist(outline->report->out, outline->labels[outline->paths.at[i].function].title);
    size_t start = gist.length;
    while (start > 0 && gist.at[start - 1] != '\\')
        start--;
    return start < gist.length ? span_between(gist.at + start, span_end(gist)) : gist;
}

/* How many of `count` frames fit the rest of the line, from `from` on in steps of `step`. */
static uint32_t count_fitting(const Outline *outline, uint32_t from, int step, uint32_t count,
                              bool is_last_line) {
    const Output *out = outline->report->out;
    const size_t width = out->width ? out->width : PIPE_WIDTH;
    size_t column = out_column(out);
    uint32_t fitting = 1;
    for (uint32_t taken = 1; taken <= count && column <= width; taken++, from += (uint32_t)step) {
        column += utf8_width(gist_at(outline, from)) + strlen(" > ");
        if (column + (is_last_line && taken < count ? strlen("(999 more)") : 0) <= width)
            fitting = taken;
    }
    return fitting;
}

static void put_frames(const Outline *outline, uint32_t first, uint32_t count, uint32_t left_out,
                       bool is_end) {
    Output *out = outline->report->out;
    const char *arrow = outline->report->options->callers ? " < " : " > ";
    if (left_out > 0 && !is_end)
        out_format(out, "(%u more)%s", left_out, arrow);
    for (uint32_t i = first; i < first + count; i++) {
        out_styled(out, STYLE_FAINT, span_of(i > first ? arrow : ""));
        const Span gist = gist_at(outline, i);
        const size_t reserved = left_out && is_end ? strlen(" < (999 more)") : 0;
        if (utf8_width(gist) <= out_room(out, reserved))
            out_span(out, gist);
        else
            page_name(out, outline->labels[outline->paths.at[i].function].title, reserved);
    }
    if (left_out > 0 && is_end)
        out_format(out, "%s(%u more)", arrow, left_out);
    out_end_line(out);
}

/* A line with its first frames and one with its last; or just the first, if it ends a path. */
void outline_put_list(Outline *outline, OutlineLine line) {
    Output *out = outline->report->out;
    const bool is_tail = ends_upwards(outline, line.end - 1);
    const size_t margin = out_column(out);
    outline_indent(outline, line.level);
    out_styled(out, STYLE_FAINT, span_of("via "));
    const uint32_t head = count_fitting(outline, line.first, 1, line.end - line.first, is_tail);
    const uint32_t rest = line.end - line.first - head;
    put_frames(outline, line.first, head, is_tail ? rest : 0, true);
    outline->any_list = true;
    if (is_tail || rest == 0)
        return;
    out_spaces(out, margin);
    outline_indent(outline, line.level);
    out_styled(out, STYLE_FAINT, span_of(outline->report->options->callers ? "  < " : "  > "));
    const uint32_t foot = count_fitting(outline, line.end - 1, -1, rest, true);
    put_frames(outline, line.end - foot, foot, rest - foot, false);
}
