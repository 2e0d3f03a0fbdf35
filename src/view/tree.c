/*
 * The tree of paths, top-down in the manner of Smalltalk's MessageTally, or bottom-up. Of two
 * profiles, it has the paths that changed.
 */
#include "view/tree.h"

#include "stacks/path_changes.h"
#include "view/diff.h"
#include "view/outline.h"
#include "view/page.h"
#include "view/view.h"

enum {
    MOST_LEAVES = 10,
    FITTING_LINES = 64, /* of a tree that no option has chosen the paths of */
};

typedef struct Tree {
    const Report *report;
    const Graph *graph;
    const Costs *costs;
    Branches branches;
    Contrast all; /* it has costs only in a comparison */
    Outline *outline;
    bool has_notes;
} Tree;

/* Choosing */

static Paths prune(const Tree *tree, Cost least) {
    const Report *report = tree->report;
    const Pruning pruning = {least, report->options->selection.limit,
                             .hidden = tree->branches.hidden};
    return report->comparison
               ? contrast_changes(report->arena, &tree->all, pruning)
               : paths_prune(report->arena, tree->graph->rank, tree->all.paths, pruning);
}

/* A tree that is too long has its runs joined, and then its cut raised until it fits. */
static void choose_paths(const Tree *tree) {
    static const int PERMILLES[] = {15, 20, 25, 30, 40, 50, 75, 100, 150, 200};
    const bool fit = tree->report->options->fit_tree;
    Outline *outline = tree->outline;
    outline->least = tree->branches.options.least;
    outline->paths = prune(tree, outline->least);
    outline_arrange(outline, fit && outline->paths.count > FITTING_LINES);
    for (size_t i = 0; fit && outline_height(outline) > FITTING_LINES && i < COUNT_OF(PERMILLES);
         i++) {
        const Cost least = cost_max(
            cost_at_percent(tree->branches.scale, PERMILLES[i] * ONE_PERCENT / 10), outline->least);
        const Paths fewer = prune(tree, least);
        if (fewer.count == 0)
            break;
        outline->least = least;
        outline->paths = fewer;
        outline_arrange(outline, true);
    }
}

static Tree tree_new(const Report *report) {
    Tree tree = {.report = report,
                 .graph = report->analysis.graph,
                 .costs = report->analysis.costs,
                 .branches = report->comparison ? branches_of_changes(report, ONE_PERCENT)
                                                : branches_choose(report, ONE_PERCENT),
                 .outline = NEW(report->arena, Outline, 1)};
    if (report->comparison)
        tree.all = contrast_find(report->arena, report->comparison, tree.branches.options);
    else
        tree.all.paths = paths_find(report->arena, &report->analysis, 0, tree.branches.options);
    /* Cost that only moves from one path to another is no change in any function. */
    for (uint32_t i = 0; report->comparison && i < tree.all.paths.count; i++)
        tree.branches.scale =
            cost_max(tree.branches.scale, cost_size(tree.all.costs[i].difference));
    *tree.outline = (Outline){.report = report, .labels = tree.branches.labels};
    choose_paths(&tree);
    return tree;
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

static void put_paths(const Tree *tree) {
    Outline *outline = tree->outline;
    for (uint32_t i = 0; i < outline->lines.count; i++) {
        const OutlineLine line = outline->lines.at[i];
        const Path *path = &outline->paths.at[line.first];
        if (line.is_list) {
            outline_put_list(outline, line);
        } else {
            outline_indent(outline, line.level);
            put_line(tree, path->function, path->cost, path->accuracy);
        }
    }
}

static void draw_changes(Table *table, const void *context) {
    const Tree *tree = context;
    Outline *outline = tree->outline;
    table_headings(table, page_label_heading(tree->report));
    for (uint32_t i = 0; i < outline->lines.count; i++) {
        const OutlineLine line = outline->lines.at[i];
        const Path *path = &outline->paths.at[line.first];
        if (line.is_list) {
            table_end_cells(table);
            outline_put_list(outline, line);
        } else {
            diff_cells(table, tree->all.costs[path->id]);
            table_end_cells(table);
            outline_indent(outline, line.level);
            page_label(tree->report, &outline->labels[path->function], 0);
            out_end_line(table->out);
        }
    }
}

static void put_changes(const Tree *tree) {
    Table table = {.arena = tree->report->arena, .out = tree->report->out};
    table_add_column(&table, "", "old");
    table_add_column(&table, "", "new");
    table_add_column(&table, "", "change");
    if (tree->outline->lines.count > 0)
        table_draw(&table, draw_changes, tree);
}

static bool has_called_root(const Tree *tree) {
    const ReportOptions *options = tree->report->options;
    const Profile *profile = tree->graph->profile;
    if (options->callers || tree->branches.options.matches ||
        options->selection.exclude.count > 0 || tree->report->comparison)
        return false;
    bool *is_called = NEW(tree->report->arena, bool, tree->graph->function_count);
    for (CallId c = 0; c < profile->calls.count; c++)
        is_called[profile->calls.at[c].callee] |=
            profile->calls.at[c].caller != profile->calls.at[c].callee;
    for (uint32_t i = 0; i < tree->outline->paths.count; i++)
        if (tree->outline->paths.at[i].parent == NONE &&
            is_called[tree->outline->paths.at[i].function])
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
    if (leaves.count == 0 || tree->outline->paths.count == 0)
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
    if (!tree->has_notes && tree->outline->paths.count > 0)
        out_end_line(tree->report->out);
    tree->has_notes = true;
    return tree->report->out;
}

static void put_notes(Tree *tree) {
    const ReportOptions *options = tree->report->options;
    const Sentences omissions = branches_omissions(tree->report, &tree->branches,
                                                   tree->outline->paths, tree->outline->least);
    for (uint32_t i = 0; i < omissions.count; i++)
        out_paragraph(begin_note(tree), 0, "%s", omissions.at[i]);
    if (options->callers && tree->outline->paths.count > 0)
        out_paragraph(begin_note(tree), 0,
                      "Under each line are its callers, with their parts of the root's %s cost.",
                      tree->branches.options.matches ? "cumulative" : "self");
    if (options->cycles && tree->graph->cycle_count > 0)
        out_paragraph(begin_note(tree), 0,
                      "Recursion is folded: a call back to a %s counts at its first line.",
                      phrase_noun(tree->report));
    if (tree->outline->any_list)
        out_paragraph(begin_note(tree), 0,
                      "'via' lists the frames of a stretch that does not branch.");
    if (has_called_root(tree))
        out_paragraph(
            begin_note(tree), 0,
            "A root that also has callers shows the cost that no recorded call explains.");
    if (tree->outline->any_depth)
        out_paragraph(begin_note(tree), 0,
                      "[N] is the level of a line that is too deep to indent.");
}

void view_tree(const Report *report) {
    Tree tree = tree_new(report);
    page_header(report);
    put_paths(&tree);
    if (!report->options->callers)
        put_leaves(&tree);
    put_notes(&tree);
    page_marks(report);
}

void tree_of_changes(const Report *report) {
    Tree tree = tree_new(report);
    put_changes(&tree);
    put_notes(&tree);
}

void view_tree_diff(const Report *report) {
    page_header(report);
    tree_of_changes(report);
    /* A tree is of one event, so each further event that failed a gate gets its own. */
    for (uint32_t e = 1; e < report->analysis.event_count; e++) {
        if (!report->verdicts[e].fails)
            continue;
        const Report failed = report_in_event(report, e);
        out_end_line(report->out);
        out_paragraph(report->out, 2, "%s %s", failed.verdicts->event,
                      verdict_phrase(report->arena, failed.verdicts));
        tree_of_changes(&failed);
    }
    page_marks(report);
}
