/* The one way in which trees, stacks and flame graphs choose their paths, and explain them. */
#include "names/names.h"
#include "query/parts.h"

/* A tree on its way from the paths of the study to the frames of the answer. */
typedef struct TreeMaker {
    const Query *query;
    Tree tree;
    PathOptions options;
    Cost scale;     /* The cut is a share of this: the total, or the top match or change. */
    JointPaths all; /* The paths that pass the cut of the options. */
    Paths paths;    /* The paths that are shown. */
    Cost least;     /* The cut that gave those. */
} TreeMaker;

/* Choosing paths */

static Cost size_of_change(const Query *query, uint32_t id) {
    return cost_max(
        cost_size(lineup_amount(query->lineup, measure_cumulative, id, query->event).cost),
        cost_size(lineup_amount(query->lineup, measure_self, id, query->event).cost));
}

/* Unless --min-percent is given, the cut is `usual` of the scale. */
static void choose_cut(TreeMaker *maker, Percent usual) {
    const Query *query = maker->query;
    const Lineup *lineup = query->lineup;
    const Percent given = query->request->selection.min_percent;
    bool *matches = NEW(query->arena, bool, lineup->by_label.count);
    Cost heaviest = 0;
    Cost most_changed = 0;
    for (uint32_t id = 0; id < lineup->by_label.count; id++) {
        matches[id] = !query->excluded[id] && (!query->matches || query->matches[id]);
        for (uint32_t side = 0; matches[id] && side < lineup->side_count; side++)
            heaviest = cost_max(
                heaviest, lineup_figure(lineup, measure_cumulative, id, query->event, side).cost);
        if (matches[id] && maker->tree.is_of_changes)
            most_changed = cost_max(most_changed, size_of_change(query, id));
    }
    const Cost total = lineup->sides->costs[query->event].total;
    PathOptions *options = &maker->options;
    maker->scale = maker->tree.is_of_changes ? most_changed : query->matches ? heaviest : total;
    options->matches = query->matches ? matches : NULL;
    options->least =
        given == NO_PERCENT ? cost_at_percent(maker->scale, usual) : cost_at_percent(total, given);
    if (!maker->tree.is_of_changes)
        return;
    /* A change can be tiny, and there is no end to the estimated paths that cost as much. */
    if (given == NO_PERCENT)
        options->least_estimate = cost_at_percent(heaviest, ONE_PERCENT / 100);
    const Cost noise = query->study->verdicts[query->event].limits.of[LIMIT_NOISE];
    if (noise >= options->least)
        options->least = noise + (noise < INT64_MAX);
    bool *changed = NEW(query->arena, bool, lineup->by_label.count);
    for (uint32_t id = 0; id < lineup->by_label.count; id++)
        changed[id] = size_of_change(query, id) >= cost_max(options->least, 1);
    options->changed = changed;
}

static TreeMaker find_paths(const Query *query, Direction direction, bool of_changes, Percent usual,
                            uint32_t limit) {
    const bool conserve = query->request->question == ASK_STACKS;
    TreeMaker maker = {
        query,
        {query->event, direction == CALLERS, of_changes, .is_of_matches = query->matches},
        .options = {direction, query->request->cycles, .limit = limit, .conserve = conserve}};
    choose_cut(&maker, usual);
    maker.least = maker.options.least;
    maker.all = paths_join(query->arena, query->lineup, query->event,
                           study_networks(query->study, query->event, conserve), maker.options);
    return maker;
}

static bool excludes(const Query *query) {
    return query->request->selection.patterns[MATCH_EXCLUDED].count > 0;
}

static Paths prune(const TreeMaker *maker, Cost least, uint32_t limit) {
    const Query *query = maker->query;
    const Pruning pruning = {least, limit, query->request->inner_sort == SORT_NAME,
                             .hidden = query->excluded};
    /* The paths of a single side come in order, and with the cut of the options. */
    if (!maker->all.costs && least <= maker->options.least && limit == 0 && !pruning.by_rank &&
        !excludes(query))
        return maker->all.paths;
    return maker->tree.is_of_changes
               ? paths_that_changed(query->arena, &maker->all, pruning)
               : paths_prune(query->arena, query->lineup->ranks, maker->all.paths, pruning);
}

/* A side where a path surely costs nothing counts as lacking that path. */
static Cell path_cost(const TreeMaker *maker, const Path *path, Cost single_cost) {
    const uint32_t side_count = maker->all.side_count;
    if (!maker->all.costs)
        return cost_cell(maker->query, maker->query->event, (Figure){single_cost, path->accuracy});
    Cell *sides = cells_new(maker->query, side_count);
    for (uint32_t side = 0; side < side_count; side++) {
        const Cost cost = maker->all.costs[(size_t)path->id * side_count + side];
        if (cost != 0 || path->accuracy != ACCURACY_EXACT)
            sides[side] = count_cell(cost, path->accuracy);
    }
    return cell_of_sides(maker->query, sides);
}

/* Turns the chosen paths into frames, and adds the tree to the answer. */
static void finish(TreeMaker *maker) {
    const Query *query = maker->query;
    RESERVE(query->arena, maker->tree.frames, maker->paths.count);
    FOR_EACH (Path, path, maker->paths) {
        const Cost width = maker->options.conserve ? path->rest : path->cost;
        PUSH(query->arena, maker->tree.frames,
             (Frame){path->function, path->depth, width, path_cost(maker, path, width)});
    }
    PUSH(query->arena, query->answer->trees, maker->tree);
    if (maker->paths.at != maker->all.paths.at)
        arena_release(maker->paths.at);
    arena_release(maker->all.paths.at);
    arena_release(maker->all.costs);
}

/* Notes */

static void add_note(TreeMaker *maker, const char *note) {
    PUSH(maker->query->arena, maker->tree.notes, note);
}

static void note_omissions(TreeMaker *maker) {
    const Query *query = maker->query;
    Arena *arena = query->arena;
    Tree *tree = &maker->tree;
    const Paths paths = maker->paths;
    const Costs *first = &query->lineup->sides->costs[query->event];
    const char *limits = paths_limits_met(arena, paths);
    if (paths.count == 0)
        tree->why_empty =
            formatted(arena, "No %s has a %s to show.", tree->is_of_matches ? "match" : "call path",
                      tree->is_of_changes ? "change" : "cost");
    if (paths.cut & CUT_BY_LIMIT)
        tree->cut = note_heaviest(arena, paths.count, query->request->is_blame);
    else if (paths.cut & CUT_BY_COST)
        tree->cut =
            formatted(arena, "Not shown: paths that %s under %s, or %s%% (see --min-percent).",
                      tree->is_of_changes ? "changed by" : "cost",
                      number_grouped(cost_max(maker->least, 1)).text,
                      number_percent(maker->least, cost_size(first->total)).text);
    if (paths.cut & CUT_AS_ESTIMATE)
        add_note(maker,
                 formatted(arena,
                           "Not shown: estimated paths that cost under %s (see --min-percent).",
                           number_grouped(maker->options.least_estimate).text));
    if (paths.cut & CUT_BY_ROOM && !(paths.cut & CUT_BY_LIMIT))
        add_note(maker, "Not shown: light paths, which this page has no room to search.");
    if (*limits)
        add_note(maker, formatted(arena, "Not shown: paths %s.", limits));
    if (excludes(query))
        add_note(maker, "Not shown: what --exclude matches; what is under it moves up.");
    if (first->negative || query->last->costs[query->event].negative)
        add_note(maker, "Not shown: negative costs, which a tree cannot share out.");
}

static bool has_called_root(const TreeMaker *maker) {
    const Query *query = maker->query;
    if (maker->tree.is_upward || maker->tree.is_of_matches || maker->tree.is_of_changes ||
        excludes(query))
        return false;
    const Profile *profile = query->last->profile;
    bool *is_root = NEW(query->arena, bool, profile->functions.count);
    for (uint32_t i = 0; i < maker->paths.count; i++)
        is_root[maker->paths.at[i].function] |= maker->paths.at[i].parent == NONE;
    FOR_EACH (Call, call, profile->calls)
        if (is_root[call->callee] && call->caller != call->callee)
            return true;
    return false;
}

static void note_layout(TreeMaker *maker) {
    const Query *query = maker->query;
    const Tree *tree = &maker->tree;
    bool any_list = false;
    for (uint32_t i = 0; i < tree->lines.count; i++)
        any_list |= tree->lines.at[i].is_list;
    if (tree->is_upward && maker->paths.count > 0)
        add_note(
            maker,
            formatted(query->arena,
                      "Under each line are its callers, with their parts of the root's %s cost.",
                      tree->is_of_matches ? "cumulative" : "self"));
    if (query->request->cycles && query->last->graph->cycle_count > 0)
        add_note(maker,
                 formatted(query->arena,
                           "Recursion is folded: a call back to a %s counts at its first line.",
                           query->answer->roster.noun));
    if (any_list)
        add_note(maker, "'via' lists the frames of a stretch that does not branch.");
    if (has_called_root(maker))
        add_note(maker,
                 "A root that also has callers shows the cost that no recorded call explains.");
}

/* A tree as lines of text */

static bool has_one_child(Paths paths, uint32_t i) {
    return i + 1 < paths.count && paths.at[i + 1].parent == i &&
           paths.at[i].rest == paths.at[i].cost - paths.at[i + 1].cost;
}

/* Returns whether a frame is an only child, and has one child with nearly all of its cost. */
static bool passes_on(const TreeMaker *maker, uint32_t i) {
    const Paths paths = maker->paths;
    return i > 0 && i < paths.count && has_one_child(paths, i - 1) && has_one_child(paths, i) &&
           paths.at[i].rest < maker->least;
}

/* Sets the lines, and returns about how many lines of text they take. */
static uint32_t arrange(TreeMaker *maker, bool makes_lists) {
    enum { FRAMES_TO_A_LINE = 4 };
    Arena *arena = maker->query->arena;
    Tree *tree = &maker->tree;
    const Paths paths = maker->paths;
    uint32_t *child_levels = NEW(arena, uint32_t, paths.count);
    uint32_t long_lists = 0;
    tree->lines.count = 0;
    for (uint32_t i = 0; i < paths.count; i++) {
        const uint32_t level = paths.at[i].parent == NONE ? 0 : child_levels[paths.at[i].parent];
        uint32_t end = i;
        while (makes_lists && passes_on(maker, end))
            end++;
        /* Far up a stack, the way on to the top says little, so its last frame joins the list. */
        const bool ends_path = end > i && tree->is_upward &&
                               (end + 1 == paths.count || paths.at[end + 1].parent != end);
        if (ends_path || end - i > 1) {
            PUSH(arena, tree->lines, (TreeLine){i, end + ends_path, level, true, ends_path});
            long_lists += !ends_path && end - i > FRAMES_TO_A_LINE;
            i = end;
        }
        if (!ends_path)
            PUSH(arena, tree->lines, (TreeLine){i, i + 1, level, false, false});
        child_levels[i] = level + 1;
    }
    arena_release(child_levels);
    return tree->lines.count + long_lists;
}

/* A tree that is too long gets lists, and then ever higher cuts until it fits two screens. */
static void choose_lines(TreeMaker *maker) {
    enum { FITTING_LINES = 64 };
    static const int PERMILLES[] = {15, 20, 25, 30, 40, 50, 75, 100, 150, 200};
    const Request *request = maker->query->request;
    /* Cost that only moves from one path to another changes no function, but may be the most. */
    for (uint32_t i = 0; maker->tree.is_of_changes && i < maker->all.paths.count; i++)
        maker->scale = cost_max(maker->scale, cost_size(joint_change(&maker->all, i)));
    maker->paths = prune(maker, maker->least, request->selection.limit);
    uint32_t height = arrange(maker, request->fits_tree && maker->paths.count > FITTING_LINES);
    for (size_t i = 0; request->fits_tree && height > FITTING_LINES && i < COUNT_OF(PERMILLES);
         i++) {
        const Cost least =
            cost_max(cost_at_percent(maker->scale, PERMILLES[i] * ONE_PERCENT / 10), maker->least);
        const Paths fewer = prune(maker, least, request->selection.limit);
        if (fewer.count == 0)
            break;
        maker->least = least;
        maker->paths = fewer;
        height = arrange(maker, true);
    }
}

static void add_leaves(TreeMaker *maker) {
    enum { MOST_LEAVES = 10 };
    const Query *query = maker->query;
    const Graph *graph = query->last->graph;
    const Cost *self = query->last->costs[query->event].self;
    const bool *matches = maker->options.matches;
    const bool *reached =
        matches ? calls_reach(query->arena, study_calls(query->study, 0), matches) : NULL;
    Ranking leaves = {0};
    for (FunctionId f = 0; f < graph->function_count; f++)
        if ((!reached || reached[graph->unit[f]]) && !query->excluded[f] &&
            self[f] >= cost_max(maker->options.least, 1))
            PUSH(query->arena, leaves, (Ranked){self[f], graph->rank[f], f});
    ranking_sort(leaves);
    for (uint32_t i = 0; i < leaves.count && i < MOST_LEAVES; i++) {
        const FunctionId f = leaves.at[i].id;
        PUSH(query->arena, maker->tree.leaves,
             (Frame){f, 0, self[f],
                     cost_cell(query, query->event, measure_self(query->last, f, query->event))});
    }
}

void answer_trees(const Query *query) {
    const Direction direction = query->request->callers ? CALLERS : CALLEES;
    const bool of_changes = query->lineup->side_count > 1;
    for (uint32_t e = query->event; e < query->event_end; e++) {
        if (!query_explains(query, e))
            continue;
        const Query narrowed = query_in_event(query, e);
        TreeMaker maker = find_paths(&narrowed, direction, of_changes, ONE_PERCENT, 0);
        choose_lines(&maker);
        if (direction == CALLEES && !of_changes && maker.paths.count > 0)
            add_leaves(&maker);
        note_omissions(&maker);
        note_layout(&maker);
        finish(&maker);
    }
}

/* Flame graphs and stacks */

/* A hundredth of a percent is far below one pixel of a flame graph. */
static const Percent INVISIBLE = ONE_PERCENT / 100;
static const Percent COARSE = ONE_PERCENT / 10;

/* In a stripped program, main() is the nameless function that the start-up code calls. */
static bool is_main(const TreeMaker *maker, const Path *path) {
    const Label *labels = maker->query->lineup->labels;
    const char *name = labels[path->function].name;
    return symbol_is_main(span_of(name)) ||
           (starts_with(name, "0x") && path->parent != NONE &&
            strcmp(labels[maker->paths.at[path->parent].function].name, "(below main)") == 0);
}

/* A runtime's main() can lead to the program's own, as in Rust, with nearly all of its cost. */
static uint32_t find_main(const TreeMaker *maker) {
    enum { DEEPEST = 16 };
    uint32_t best = NONE;
    for (uint32_t i = 0; i < maker->paths.count && !maker->tree.is_upward; i++) {
        const Path *path = &maker->paths.at[i];
        if (path->depth <= DEEPEST && is_main(maker, path) &&
            (best == NONE || path->cost >= maker->paths.at[best].cost / 10 * 9))
            best = i;
    }
    return best;
}

static void choose_visible(TreeMaker *maker, uint32_t limit) {
    maker->paths = prune(maker, maker->least, limit);
    maker->tree.main = find_main(maker);
    note_omissions(maker);
}

void add_flame_graph(const Query *query, Direction direction, bool of_changes, uint32_t room) {
    /* A graph of few frames has no use for changes that are far smaller than the largest. */
    const Percent usual =
        !of_changes ? INVISIBLE : cost_max(COARSE, room ? 100 * ONE_PERCENT / room : 0);
    TreeMaker maker = find_paths(query, direction, of_changes, usual, room);
    choose_visible(&maker, maker.all.paths.count > room ? room : 0);
    finish(&maker);
}

/* Returns the cut as a percentage of the total, rounded down to one digit. */
static Percent round_cut(const TreeMaker *maker) {
    const Cost total = cost_size(maker->query->lineup->sides->costs[maker->query->event].total);
    const Percent exact = maker->least < total ? cost_share(100 * ONE_PERCENT, maker->least, total)
                                               : 100 * ONE_PERCENT;
    Percent unit = 1;
    while (exact / unit >= 10)
        unit *= 10;
    return exact / unit * unit;
}

void answer_frames(const Query *query) {
    const Direction direction = query->request->callers ? CALLERS : CALLEES;
    const bool of_changes = query->lineup->side_count > 1;
    /* Paths that go up are long, since each of them ends at a root, and so they are fewer. */
    TreeMaker maker = find_paths(query, direction, of_changes,
                                 of_changes || direction == CALLERS ? COARSE : INVISIBLE, 0);
    choose_visible(&maker, query->request->selection.limit);
    maker.tree.least = round_cut(&maker);
    note_layout(&maker);
    finish(&maker);
}

/* A list of stacks has no place for footnotes. */
static void remark_on_estimates(const Query *query, Paths paths) {
    double all = 0;
    double estimated = 0;
    for (uint32_t i = 0; i < paths.count; i++) {
        all += (double)paths.at[i].rest;
        estimated += paths.at[i].rest_accuracy == ACCURACY_ESTIMATE ? (double)paths.at[i].rest : 0;
    }
    if (estimated > 0 && query->request->advises)
        error_remark(query->arena->errors,
                     formatted(query->arena, "%.1f%% of the cost lies on estimated stacks. %s",
                               100 * estimated / all, phrase_stack_advice(query->last->profile)));
}

void answer_stacks(const Query *query) {
    const uint32_t side_count = query->lineup->side_count;
    for (uint32_t side = side_count; side-- > 0;)
        paths_require_positive(&query->lineup->sides[side], query->event);
    TreeMaker maker =
        find_paths(query, query->request->callers ? CALLERS : CALLEES, false, INVISIBLE, 0);
    const JointPaths *all = &maker.all;
    /* A parent comes before its children, so each path is still whole when it is taken off. */
    for (size_t i = 0; all->costs && i < all->paths.count; i++)
        for (size_t side = 0; all->paths.at[i].parent != NONE && side < side_count; side++)
            all->costs[all->paths.at[i].parent * (size_t)side_count + side] -=
                all->costs[i * side_count + side];
    maker.paths = all->costs ? prune(&maker, 0, 0) : all->paths;
    paths_remark_limits(query->arena, maker.paths);
    remark_on_estimates(query, maker.paths);
    finish(&maker);
}
