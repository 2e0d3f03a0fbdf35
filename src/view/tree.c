/* The tree of paths, top-down in the manner of Smalltalk's MessageTally, or bottom-up. */
#include "base/utf8.h"
#include "report/branches.h"
#include "view/page.h"
#include "view/view.h"

enum {
    MOST_LEAVES = 10,
    FITTING_LINES = 64,  /* of a tree that no option has chosen the paths of */
    DEEPEST_INDENT = 60, /* levels; below that a line gives its depth as a number */
    LABEL_ROOM = 46,     /* columns that indenting leaves in a terminal */
    PIPE_WIDTH = 100,    /* where a list of frames wraps when there is no terminal to say */
};

typedef struct Tree {
    const Report *report;
    const Graph *graph;
    const Costs *costs;
    Branches branches;
    Paths paths;
    Cost least;
    bool *is_joined; /* by path: it is in a list of frames, and has no line of its own */
    bool any_joined, any_depth, has_notes;
} Tree;

/* Choosing */

static bool has_one_child(Paths paths, uint32_t i) {
    return i + 1 < paths.count && paths.at[i + 1].parent == i &&
           paths.at[i].rest == paths.at[i].cost - paths.at[i + 1].cost;
}

/* Whether a frame gets all of a path that is worth showing, and hands all that to the next. */
static bool passes_on(const Tree *tree, uint32_t i) {
    const Paths paths = tree->paths;
    return i > 0 && i < paths.count && has_one_child(paths, i - 1) && has_one_child(paths, i) &&
           paths.at[i].rest < tree->least;
}

/* Far up a stack, the way on to the top says little, and is only hinted at. */
static bool ends_upwards(const Tree *tree, uint32_t i) {
    const Paths paths = tree->paths;
    return tree->report->options->callers && (i + 1 == paths.count || paths.at[i + 1].parent != i);
}

/* Joins each run of such frames. Returns the lines that are left, with two for a long run. */
static uint32_t join_runs(Tree *tree) {
    enum { FRAMES_TO_A_LINE = 4 };
    uint32_t lines = 0;
    for (uint32_t i = 0; i < tree->paths.count; i++, lines++) {
        const uint32_t first = i;
        while (passes_on(tree, i))
            i++;
        const bool is_tail = i > first && ends_upwards(tree, i);
        if (is_tail || i - first > 1)
            memset(tree->is_joined + first, true, i - first + is_tail);
        lines += is_tail || i == first ? 0 : i - first > FRAMES_TO_A_LINE ? 2 : 1;
    }
    return lines;
}

static void prune(Tree *tree, Paths all, Cost least) {
    const Pruning pruning = {least, tree->report->options->selection.limit,
                             .hidden = tree->branches.hidden};
    tree->least = least;
    tree->paths = paths_prune(tree->report->arena, tree->graph, all, pruning);
    tree->is_joined = NEW(tree->report->arena, bool, tree->paths.count);
}

/* A tree that is too long has its runs joined, and then its cut raised until it fits. */
static void choose_paths(Tree *tree) {
    static const int PERMILLES[] = {10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200};
    const Report *report = tree->report;
    const Paths all = paths_find(report->arena, &report->analysis, 0, tree->branches.options);
    prune(tree, all, tree->branches.options.least);
    if (!report->options->fit_tree || tree->paths.count <= FITTING_LINES)
        return;
    for (size_t i = 1; join_runs(tree) > FITTING_LINES && i < COUNT_OF(PERMILLES); i++) {
        const Cost least = cost_at_percent(tree->branches.scale, PERMILLES[i] * ONE_PERCENT / 10);
        if (least > all.at[0].cost)
            break;
        prune(tree, all, least);
    }
}

/* Lines */

static void put_line(const Tree *tree, FunctionId function, Cost cost, Accuracy accuracy) {
    Output *out = tree->report->out;
    const char *mark = out_mark(out, accuracy);
    const char *before = accuracy == ACCURACY_ESTIMATE ? mark : "";
    const char *after = accuracy == ACCURACY_ESTIMATE ? "" : mark;
    if (tree->report->options->counts) {
        out_format(out, "%s{%s}%s ", before, number_grouped(cost).text, after);
    } else {
        char percent[64];
        snprintf(percent, sizeof percent, "%s%.1f%%%s", before,
                 percent_of(cost, tree->costs->total), after);
        out_styled(out, page_heat(tree->costs, cost), span_of(percent));
        out_format(out, " {%s} ", number_grouped(cost).text);
    }
    page_node(tree->report, function, false, 0);
    out_end_line(out);
}

static void put_indent(Tree *tree, uint32_t level) {
    Output *out = tree->report->out;
    const size_t deepest = out->width == 0               ? DEEPEST_INDENT
                           : out->width < LABEL_ROOM + 8 ? 4
                                                         : (out->width - LABEL_ROOM) / 2;
    out_spaces(out, 2 * (level < deepest ? level : deepest));
    if (level > deepest)
        out_format(out, "[%u] ", level);
    tree->any_depth |= level > deepest;
}

/* A frame in a list is without PHP's namespaces too. */
static Span gist_at(const Tree *tree, uint32_t i) {
    const Span gist =
        phrase_gist(tree->report->out, tree->graph->labels[tree->paths.at[i].function].title);
    size_t start = gist.length;
    while (start > 0 && gist.at[start - 1] != '\\')
        start--;
    return start < gist.length ? span_between(gist.at + start, span_end(gist)) : gist;
}

/* How many of `count` frames fit the rest of the line, from `from` on in steps of `step`. */
static uint32_t count_fitting(const Tree *tree, uint32_t from, int step, uint32_t count,
                              bool is_last_line) {
    const Output *out = tree->report->out;
    const size_t width = out->width ? out->width : PIPE_WIDTH;
    size_t column = out_column(out);
    uint32_t fitting = 1;
    for (uint32_t taken = 1; taken <= count && column <= width; taken++, from += (uint32_t)step) {
        column += utf8_width(gist_at(tree, from)) + strlen(" > ");
        if (column + (is_last_line && taken < count ? strlen("(999 more)") : 0) <= width)
            fitting = taken;
    }
    return fitting;
}

static void put_frames(const Tree *tree, uint32_t first, uint32_t count, uint32_t left_out,
                       bool is_end) {
    Output *out = tree->report->out;
    const char *arrow = tree->report->options->callers ? " < " : " > ";
    if (left_out > 0 && !is_end)
        out_format(out, "(%u more)%s", left_out, arrow);
    for (uint32_t i = first; i < first + count; i++) {
        out_styled(out, STYLE_FAINT, span_of(i > first ? arrow : ""));
        const Span gist = gist_at(tree, i);
        const size_t reserved = left_out && is_end ? strlen(" < (999 more)") : 0;
        if (utf8_width(gist) <= out_room(out, reserved))
            out_span(out, gist);
        else
            page_name(out, tree->graph->labels[tree->paths.at[i].function].title, reserved);
    }
    if (left_out > 0 && is_end)
        out_format(out, "%s(%u more)", arrow, left_out);
    out_end_line(out);
}

/* A line with its first frames and one with its last; or just the first, if it ends a path. */
static void put_run(Tree *tree, uint32_t first, uint32_t end, uint32_t level) {
    Output *out = tree->report->out;
    const bool is_tail = ends_upwards(tree, end - 1);
    put_indent(tree, level);
    out_styled(out, STYLE_FAINT, span_of("via "));
    const uint32_t head = count_fitting(tree, first, 1, end - first, is_tail);
    const uint32_t rest = end - first - head;
    put_frames(tree, first, head, is_tail ? rest : 0, true);
    tree->any_joined = true;
    if (is_tail || rest == 0)
        return;
    put_indent(tree, level);
    out_styled(out, STYLE_FAINT, span_of(tree->report->options->callers ? "  < " : "  > "));
    const uint32_t foot = count_fitting(tree, end - 1, -1, rest, true);
    put_frames(tree, end - foot, foot, rest - foot, false);
}

static void put_paths(Tree *tree) {
    const Paths paths = tree->paths;
    uint32_t *levels = NEW(tree->report->arena, uint32_t, paths.count); /* of their children */
    for (uint32_t i = 0; i < paths.count; i++) {
        const uint32_t level = paths.at[i].parent == NONE ? 0 : levels[paths.at[i].parent];
        const uint32_t first = i;
        while (tree->is_joined[i] && !ends_upwards(tree, i))
            i++;
        if (i > first)
            put_run(tree, first, i + tree->is_joined[i], level);
        if (tree->is_joined[i])
            continue;
        put_indent(tree, level);
        put_line(tree, paths.at[i].function, paths.at[i].cost, paths.at[i].accuracy);
        levels[i] = level + 1;
    }
}

static bool has_called_root(const Tree *tree) {
    const ReportOptions *options = tree->report->options;
    const Profile *profile = tree->graph->profile;
    if (options->callers || tree->branches.options.matches || options->selection.exclude.count > 0)
        return false;
    bool *is_called = NEW(tree->report->arena, bool, tree->graph->function_count);
    for (CallId c = 0; c < profile->calls.count; c++)
        is_called[profile->calls.at[c].callee] |=
            profile->calls.at[c].caller != profile->calls.at[c].callee;
    for (uint32_t i = 0; i < tree->paths.count; i++)
        if (tree->paths.at[i].parent == NONE && is_called[tree->paths.at[i].function])
            return true;
    return false;
}

static void put_leaves(const Tree *tree) {
    const Graph *graph = tree->graph;
    const bool *matches = tree->branches.options.matches;
    Output *out = tree->report->out;
    const bool *reached = graph_reached_units(tree->report->arena, graph, matches);
    Ranking leaves = {0};
    for (FunctionId f = 0; f < graph->function_count; f++)
        if (reached[graph->unit[f]] && !tree->branches.hidden[f] &&
            tree->costs->self[f] >= cost_max(tree->branches.options.least, 1))
            PUSH(tree->report->arena, leaves, (Ranked){tree->costs->self[f], graph->rank[f], f});
    ranking_sort(leaves);
    if (leaves.count == 0 || tree->paths.count == 0)
        return;

    out_end_line(out);
    out_styled(out, STYLE_HEADING, span_of("Leaves"));
    if (matches)
        out_text(out, " (self cost in the whole profile)");
    out_end_line(out);
    for (uint32_t i = 0; i < leaves.count && i < MOST_LEAVES; i++)
        put_line(tree, leaves.at[i].id, leaves.at[i].weight,
                 graph_accuracy(graph, leaves.at[i].id, ESTIMATED_SELF));
}

/* The first note has a blank line before it. */
static Output *begin_note(Tree *tree) {
    if (!tree->has_notes && tree->paths.count > 0)
        out_end_line(tree->report->out);
    tree->has_notes = true;
    return tree->report->out;
}

static void put_what_is_cut(Tree *tree) {
    const Report *report = tree->report;
    const char *limits = paths_limits_met(report->arena, tree->paths);
    if (tree->paths.count == 0)
        out_paragraph(begin_note(tree), 0, "No %s has a cost to show.",
                      tree->branches.options.matches ? "match" : "call path");
    if (tree->paths.cut & CUT_BY_LIMIT)
        out_paragraph(begin_note(tree), 0,
                      "Not shown: all but the heaviest %s paths (-n 0 shows more).",
                      number_grouped(tree->paths.count).text);
    else if (tree->paths.cut & CUT_BY_COST)
        out_paragraph(begin_note(tree), 0,
                      "Not shown: paths that cost under %s, or %s%% (see --min-percent).",
                      number_grouped(cost_max(tree->least, 1)).text,
                      number_percent(tree->least, cost_size(tree->costs->total)).text);
    if (*limits)
        out_paragraph(begin_note(tree), 0, "Not shown: paths %s.", limits);
    if (report->options->selection.exclude.count > 0)
        out_paragraph(begin_note(tree), 0,
                      "Not shown: what --exclude matches; what is under it moves up.");
    if (tree->costs->negative)
        out_paragraph(begin_note(tree), 0,
                      "Not shown: negative costs, which a tree cannot share out.");
}

static void put_notes(Tree *tree) {
    const ReportOptions *options = tree->report->options;
    put_what_is_cut(tree);
    if (options->callers && tree->paths.count > 0)
        out_paragraph(begin_note(tree), 0,
                      "Under each line are its callers, with their parts of the root's %s cost.",
                      tree->branches.options.matches ? "cumulative" : "self");
    if (options->cycles && tree->graph->cycle_count > 0)
        out_paragraph(begin_note(tree), 0,
                      "Recursion is folded: a call back to a %s counts at its first line.",
                      phrase_noun(tree->report));
    if (tree->any_joined)
        out_paragraph(begin_note(tree), 0,
                      "'via' lists the frames of a stretch that does not branch.");
    if (has_called_root(tree))
        out_paragraph(
            begin_note(tree), 0,
            "A root that also has callers shows the cost that no recorded call explains.");
    if (tree->any_depth)
        out_paragraph(begin_note(tree), 0,
                      "[N] is the level of a line that is too deep to indent.");
    page_marks(tree->report);
}

void view_tree(const Report *report) {
    Tree tree = {.report = report,
                 .graph = report->analysis.graph,
                 .costs = report->analysis.costs,
                 .branches = branches_choose(report, ONE_PERCENT)};
    choose_paths(&tree);
    page_header(report);
    put_paths(&tree);
    if (!report->options->callers)
        put_leaves(&tree);
    put_notes(&tree);
}
