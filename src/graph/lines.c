#include "graph/lines.h"

#include "profile/event.h"

typedef struct SortedLine {
    Line line;
    const char *path;
    Cost weight; /* of a call: its cost, or the lowest if it is recursive */
    uint32_t callee_rank;
} SortedLine;

static int compare_lines(const void *left, const void *right) {
    const SortedLine *a = left;
    const SortedLine *b = right;
    if (a->line.inlined != b->line.inlined)
        return COMPARE(a->line.inlined, b->line.inlined);
    if (a->line.file != b->line.file)
        return strcmp(a->path, b->path);
    if (a->line.number != b->line.number)
        return COMPARE(a->line.number, b->line.number);
    if (a->line.callee == NONE || b->line.callee == NONE)
        return COMPARE(b->line.callee, a->line.callee);
    return a->weight != b->weight ? COMPARE(b->weight, a->weight)
                                  : COMPARE(a->callee_rank, b->callee_rank);
}

static Cost recorded_cost(const Analysis *analysis, SiteId site, uint32_t event) {
    return analysis->profile->events.at[analysis->costs[event].event].columns[COLUMN_SITE][site];
}

static SortedLine line_at(const Analysis *analysis, SiteId id) {
    const Profile *profile = analysis->profile;
    const Graph *graph = analysis->graph;
    const SiteKey key = profile->sites.at[id].key;
    const StringId own_file = profile->functions.at[key.function].key.file;
    const bool recursive =
        key.callee != NONE && graph->unit[key.callee] == graph->unit[key.function];
    return (SortedLine){.line = {.site = id,
                                 .file = key.file,
                                 .number = key.line,
                                 .callee = key.callee,
                                 .call_count = profile->sites.at[id].count,
                                 .inlined = key.file != own_file && own_file != STRING_EMPTY,
                                 .recursive = recursive},
                        .path = profile_string(profile, key.file),
                        .weight = recursive ? INT64_MIN : recorded_cost(analysis, id, 0),
                        .callee_rank = key.callee == NONE ? 0 : graph->rank[key.callee]};
}

static Lines sort_sites(Arena *arena, const Analysis *analysis, Ids sites) {
    SortedLine *sorted = NEW(arena, SortedLine, sites.count);
    for (uint32_t i = 0; i < sites.count; i++)
        sorted[i] = line_at(analysis, sites.at[i]);
    array_sort(sorted, sites.count, sizeof *sorted, compare_lines);
    Line *lines = NEW(arena, Line, sites.count);
    for (uint32_t i = 0; i < sites.count; i++)
        lines[i] = sorted[i].line;
    arena_release(sorted);
    return (Lines){lines, sites.count};
}

const Lines *lines_find(Arena *arena, const Analysis *analysis, Ids functions) {
    const Profile *profile = analysis->profile;
    Arena *scratch = arena_child(arena);
    FunctionId *owner = NEW(scratch, FunctionId, profile->sites.count);
    for (SiteId s = 0; s < profile->sites.count; s++)
        owner[s] = profile->sites.at[s].key.function;
    const Lists sites =
        lists_new(scratch, profile->functions.count, owner, (Ids){NULL, profile->sites.count});

    Lines *lines = NEW(arena, Lines, functions.count);
    for (uint32_t i = 0; i < functions.count; i++)
        lines[i] = sort_sites(arena, analysis, lists_at(sites, functions.at[i]));
    arena_release(scratch);
    return lines;
}

Cost line_cost(const Analysis *analysis, const Line *line, uint32_t event) {
    const Cost recorded = recorded_cost(analysis, line->site, event);
    return line->callee == NONE ? recorded : costs_capped(&analysis->costs[event], recorded);
}

Accuracy line_accuracy(const Analysis *analysis, const Line *line, uint32_t event) {
    const Costs *costs = &analysis->costs[event];
    const Site *site = &analysis->profile->sites.at[line->site];
    if (site->estimated || origin_has(analysis->profile->origin, MARK_SHARED) ||
        (site->growth_estimated && event_has_growth(analysis->profile, costs->event)))
        return ACCURACY_ESTIMATE;
    return line->callee == NONE ? ACCURACY_EXACT : costs->call_accuracy;
}
