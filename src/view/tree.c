/* The top-down tree, in the manner of Smalltalk's MessageTally, and its leaves. */
#include "graph/expand.h"
#include "view/page.h"
#include "view/view.h"

enum {
    MOST_STACKS = 100000, /* a graph can have exponentially many */
    MOST_LEAVES = 10,
    DEEPEST_INDENT = 60, /* levels; below that a line gives its depth as a number */
    LABEL_ROOM = 56,     /* columns that indenting leaves in a terminal */
};

typedef struct Tree {
    const Report *report;
    const Graph *graph;
    const Costs *costs;
    ExpandOptions options;
    unsigned marks; /* for page_marks() */
    bool any_shared, any_cycle, any_depth, any_called_root;
} Tree;

static void choose_functions(Tree *tree) {
    const Selection *selection = &tree->report->options->selection;
    const Graph *graph = tree->graph;
    bool *roots = NEW(tree->report->arena, bool, graph->function_count);
    bool *hidden = NEW(tree->report->arena, bool, graph->function_count);
    for (FunctionId f = 0; f < graph->function_count; f++) {
        hidden[f] = selection_excludes(selection, &graph->labels[f]);
        roots[f] = !hidden[f] && selection_matches(selection, &graph->labels[f]);
    }
    tree->options.roots = selection_has_match(selection) ? roots : NULL;
    tree->options.hidden = hidden;
}

/* Unless told otherwise, 1% of what is being looked at: the profile, or the heaviest match. */
static Cost least_cost(const Tree *tree) {
    const Percent given = tree->report->options->selection.min_percent;
    if (given != NO_PERCENT)
        return cost_at_percent(tree->costs->total, given);
    Cost scale = tree->options.roots ? 0 : tree->costs->total;
    for (FunctionId f = 0; tree->options.roots && f < tree->graph->function_count; f++)
        if (tree->options.roots[f])
            scale = cost_max(scale, tree->costs->cumulative[f]);
    return cost_at_percent(scale, ONE_PERCENT);
}

static void put_line(const Tree *tree, NodeId node, Cost cost, const char *before,
                     const char *after) {
    Output *out = tree->report->out;
    if (tree->report->options->counts) {
        out_format(out, "%s{%s}%s ", before, number_grouped(cost).text, after);
    } else {
        char percent[64];
        snprintf(percent, sizeof percent, "%s%.1f%%%s", before,
                 percent_of(cost, tree->costs->total), after);
        out_styled(out, page_heat(tree->costs, cost), span_of(percent));
        out_format(out, " {%s} ", number_grouped(cost).text);
    }
    page_node(tree->report, node, true, 0);
    out_end_line(out);
}

static void put_stack(Tree *tree, const Stack *stack) {
    Output *out = tree->report->out;
    const size_t deepest = out->width == 0               ? DEEPEST_INDENT
                           : out->width < LABEL_ROOM + 8 ? 4
                                                         : (out->width - LABEL_ROOM) / 2;
    out_spaces(out, 2 * (stack->depth < deepest ? stack->depth : deepest));
    if (stack->depth > deepest)
        out_format(out, "[%u] ", stack->depth);

    const Accuracy accuracy = tree->options.roots && stack->depth == 0
                                  ? tree->costs->accuracy[stack->node]
                                  : tree->costs->call_accuracy;
    put_line(tree, stack->node, stack->cost,
             stack->estimate || accuracy == ACCURACY_ESTIMATE ? "~" : "",
             accuracy == ACCURACY_UPPER_BOUND ? "*" : "");
    tree->any_depth |= stack->depth > deepest;
    tree->any_called_root |= !tree->options.roots && stack->depth == 0 &&
                             stack->cost < tree->costs->cumulative[stack->node] &&
                             tree->report->options->selection.exclude.count == 0;
    tree->any_shared |= stack->estimate && accuracy != ACCURACY_ESTIMATE;
    tree->marks |= 1U << accuracy;
    tree->any_cycle |= graph_is_cycle(tree->graph, stack->node);
}

static void put_leaves(const Tree *tree) {
    const Graph *graph = tree->graph;
    Output *out = tree->report->out;
    const bool *reached = graph_reached_units(tree->report->arena, graph, tree->options.roots);
    Ranking leaves = {0};
    for (FunctionId f = 0; f < graph->function_count; f++)
        if (reached[graph->unit[f]] && !tree->options.hidden[f] &&
            tree->costs->self[f] >= cost_max(tree->options.least, 1))
            PUSH(tree->report->arena, leaves, (Ranked){tree->costs->self[f], graph->rank[f], f});
    ranking_sort(leaves);
    if (leaves.count == 0)
        return;

    out_end_line(out);
    out_styled(out, STYLE_HEADING, span_of("Leaves"));
    if (tree->options.roots)
        out_text(out, " (self cost in the whole profile)");
    out_end_line(out);
    for (uint32_t i = 0; i < leaves.count && i < MOST_LEAVES; i++)
        put_line(tree, leaves.at[i].id, leaves.at[i].weight, "", "");
}

static void put_notes(const Tree *tree, const Expansion *expansion) {
    const Report *report = tree->report;
    Output *out = report->out;
    out_end_line(out);
    if (expansion->stacks.count == 0)
        out_paragraph(out, 0, "No %s has a cost to show.",
                      tree->options.roots ? "match" : "call path");
    if (expansion->cut_by_count)
        out_paragraph(out, 0, "Not shown: all but the heaviest %s paths (%s).",
                      number_grouped(expansion->stacks.count).text,
                      tree->options.most_stacks < MOST_STACKS ? "-n 0 shows more" : "see --limit");
    else if (expansion->cut_by_cost)
        out_paragraph(out, 0, "Not shown: paths that cost under %s, or %s%% (see --min-percent).",
                      number_grouped(cost_max(tree->options.least, 1)).text,
                      number_percent(tree->options.least, cost_size(tree->costs->total)).text);
    if (report->options->selection.exclude.count > 0)
        out_paragraph(out, 0, "Not shown: what --exclude matches; its callees move up.");
    if (tree->costs->negative)
        out_paragraph(out, 0, "Not shown: negative costs, which a tree cannot share out.");
    if (tree->any_shared)
        out_paragraph(out, 2,
                      "~ An estimate: below a %s with several callers, costs are shared "
                      "out in proportion.",
                      phrase_noun(report));
    if (tree->any_cycle)
        out_paragraph(out, 0,
                      "Under a cycle, each member has its self cost and its calls out of "
                      "the cycle.");
    if (tree->any_called_root)
        out_paragraph(
            out, 0, "A root that also has callers shows the cost that no recorded call explains.");
    if (tree->any_depth)
        out_paragraph(out, 0, "[N] is the depth of a line that is too deep to indent.");
    page_marks(report, tree->marks);
}

void view_tree(const Report *report) {
    const uint32_t limit = report->options->selection.limit;
    Tree tree = {.report = report,
                 .graph = report->analysis.graph,
                 .costs = report->analysis.costs,
                 .options.most_stacks = limit ? limit : MOST_STACKS};
    choose_functions(&tree);
    tree.options.least = least_cost(&tree);
    const Expansion expansion = expand(report->arena, tree.graph, tree.costs, tree.options);

    page_header(report);
    for (uint32_t i = 0; i < expansion.stacks.count; i = expansion_next(&expansion, i))
        put_stack(&tree, &expansion.stacks.at[i]);
    put_leaves(&tree);
    put_notes(&tree, &expansion);
}
