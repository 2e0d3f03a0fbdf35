#include "report/flame.h"

#include "stacks/path_changes.h"

static const Percent LEAST_COST = ONE_PERCENT / 100;  /* of the total */
static const Percent LEAST_CHANGE = ONE_PERCENT / 10; /* of the largest */

static void find_paths(Flame *flame) {
    const Report *report = &flame->report;
    const PathOptions options = flame->branches.options;
    const Pruning pruning = {options.least, .hidden = flame->branches.hidden};
    Contrast all = {0};
    if (report->comparison)
        all = contrast_find(report->arena, report->comparison, options);
    else
        all.paths = paths_find(report->arena, &report->analysis, 0, options);
    const uint32_t *rank = report->comparison ? NULL : report->analysis.graph->rank;
    flame->changes = all.costs;
    flame->paths = flame->branches.by_change ? contrast_changes(report->arena, &all, pruning)
                                             : paths_prune(report->arena, rank, all.paths, pruning);
    arena_release(all.paths.at);
}

static Flame flame_new(const Report *report, uint32_t event, Direction direction, bool by_change) {
    Flame flame = {.report = report_in_event(report, event), .event = event};
    flame.branches = by_change ? branches_of_changes(&flame.report, LEAST_CHANGE)
                               : branches_choose(&flame.report, LEAST_COST);
    flame.branches.options.direction = direction;
    find_paths(&flame);
    for (uint32_t i = 0; i < flame.paths.count; i++)
        PUSH(report->arena, flame.heaviest, (Ranked){flame.paths.at[i].cost, i, i});
    ranking_sort(flame.heaviest);
    return flame;
}

Flames flames_find(const Report *report) {
    Flames flames = {0};
    if (grouping_splits_functions(report->options->grouping))
        return flames;
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        for (Direction direction = 0; direction < DIRECTIONS; direction++) {
            PUSH(report->arena, flames, flame_new(report, e, direction, false));
            if (report->comparison)
                PUSH(report->arena, flames, flame_new(report, e, direction, true));
        }
    }
    return flames;
}

Flame flame_cut(Arena *arena, const Flame *flame, uint32_t most, const uint32_t *places) {
    uint32_t kept = 0;
    while (kept < flame->heaviest.count && kept < most &&
           places[flame->paths.at[flame->heaviest.at[kept].id].function] != NONE)
        kept++;
    Flame cut = *flame;
    cut.heaviest = (Ranking){0};
    if (kept < flame->paths.count)
        cut.paths = paths_prune(arena, flame->changes ? NULL : flame->report.analysis.graph->rank,
                                flame->paths, (Pruning){.limit = kept});
    return cut;
}

Change flame_cost(const Flame *flame, const Path *path) {
    return flame->changes ? flame->changes[path->id]
                          : change_from_nothing(path->cost, path->accuracy);
}
