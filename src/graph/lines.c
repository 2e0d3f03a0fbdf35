#include "graph/lines.h"

#include "profile/event.h"

typedef struct SortedLine {
    Line line;
    const char *path, *inlined;
    Cost file_weight;
    Cost weight; /* the cost in the first event, or INT64_MIN for a recursive call */
    uint32_t callee_rank;
    SiteId site; /* the line's one site, until sum_equals() has run */
} SortedLine;

/* Orders the lines of one position: first the self cost, then its inlined parts, then the calls. */
static int kind_order(const Line *line) {
    return line->callee != NONE ? 2 : !line_is_self(line);
}

static int compare_lines(const void *left, const void *right) {
    const SortedLine *a = left;
    const SortedLine *b = right;
    const Position *here = &a->line.position;
    const Position *there = &b->line.position;
    if (here->address != there->address)
        return COMPARE(here->address, there->address);
    if (here->file != there->file)
        return a->file_weight != b->file_weight ? COMPARE(b->file_weight, a->file_weight)
                                                : strcmp(a->path, b->path);
    if (here->number != there->number)
        return COMPARE(here->number, there->number);
    if (kind_order(&a->line) != kind_order(&b->line))
        return COMPARE(kind_order(&a->line), kind_order(&b->line));
    if (a->weight != b->weight)
        return COMPARE(b->weight, a->weight);
    return a->callee_rank != b->callee_rank ? COMPARE(a->callee_rank, b->callee_rank)
                                            : strcmp(a->inlined, b->inlined);
}

static SortedLine line_to_sort(const Analysis *analysis, Placement placement) {
    const Graph *graph = analysis->graph;
    const Site *site = &analysis->profile->sites.at[placement.site];
    const bool is_call = placement.callee != NONE;
    return (SortedLine){
        .line = {.position = placement.position,
                 .callee = placement.callee,
                 .count = placement.count,
                 .recursive = is_call && !site->is_one_way &&
                              graph->unit[placement.callee] == graph->unit[site->key.function]},
        .path = profile_string(analysis->profile, placement.position.file),
        .inlined = profile_string(analysis->profile, placement.position.inlined),
        .callee_rank = is_call ? graph->rank[placement.callee] : 0,
        .site = placement.site};
}

/* Sums each run of equal lines into one line. Returns how many lines are left. */
static uint32_t sum_equals(Arena *arena, const Profile *profile, SortedLine *sorted,
                           uint32_t count) {
    SiteId *sites = NEW(arena, SiteId, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Site *site = &profile->sites.at[sites[i] = sorted[i].site];
        const Line one = sorted[i].line;
        if (kept == 0 || compare_lines(&sorted[kept - 1], &sorted[i]) != 0) {
            sorted[kept] = sorted[i];
            sorted[kept].line.count = 0;
            sorted[kept++].line.sites.at = &sites[i];
        }
        Line *line = &sorted[kept - 1].line;
        line->sites.count++;
        accuracy_lower(&line->accuracy, site_accuracy(profile, site));
        line->recursive |= one.recursive;
        cost_add(arena->errors, &line->count, one.count);
    }
    return kept;
}

static void weigh_lines(const Analysis *analysis, SortedLine *sorted, uint32_t count) {
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        Cost file_weight = 0;
        for (; end < count && sorted[end].line.position.file == sorted[start].line.position.file;
             end++) {
            const Line *line = &sorted[end].line;
            sorted[end].weight = line->recursive ? INT64_MIN : line_figure(analysis, line, 0).cost;
            cost_raise_bound(&file_weight, line_is_self(line) ? cost_size(sorted[end].weight) : 0);
        }
        for (uint32_t i = start; i < end; i++)
            sorted[i].file_weight = sorted[i].line.position.address ? 0 : file_weight;
    }
}

Lines lines_gather(Arena *arena, const Analysis *analysis, Placements placements, bool by_address) {
    SortedLine *sorted = NEW(arena, SortedLine, placements.count);
    for (uint32_t i = 0; i < placements.count; i++) {
        sorted[i] = line_to_sort(analysis, placements.at[i]);
        if (!by_address)
            sorted[i].line.position.address = 0;
    }
    array_sort(sorted, placements.count, sizeof *sorted, compare_lines);
    const uint32_t count = sum_equals(arena, analysis->profile, sorted, placements.count);
    weigh_lines(analysis, sorted, count);
    array_sort(sorted, count, sizeof *sorted, compare_lines);

    Line *lines = NEW(arena, Line, count);
    for (uint32_t i = 0; i < count; i++)
        lines[i] = sorted[i].line;
    arena_release(sorted);
    arena_release(placements.at);
    return (Lines){lines, count};
}

Figure site_figure(const Analysis *analysis, SiteId id, uint32_t event) {
    const Profile *profile = analysis->profile;
    const Costs *costs = &analysis->costs[event];
    const Site *site = &profile->sites.at[id];
    const bool is_call = site->key.callee != NONE;
    const bool has_shared_growth =
        site->has_shared_growth || (is_call && origin_has(profile->origin, MARK_SHARED_GROWTH));
    Figure figure = {profile->events.at[costs->event].columns[COLUMN_SITE][id],
                     site_accuracy(profile, site)};
    if (is_call)
        accuracy_lower(&figure.accuracy, costs->call_accuracy);
    if (has_shared_growth && event_has_growth(profile, costs->event))
        figure.accuracy = ACCURACY_ESTIMATE;
    return figure;
}

Figure line_figure(const Analysis *analysis, const Line *line, uint32_t event) {
    Figure sum = {0};
    FOR_EACH_ID (site, line->sites)
        figure_add(analysis->profile->arena->errors, &sum, site_figure(analysis, site, event));
    if (line->callee != NONE)
        sum.cost = costs_capped(&analysis->costs[event], sum.cost);
    return sum;
}

Figure lines_self(const Analysis *analysis, Lines lines, uint32_t event) {
    Figure sum = {0};
    for (uint32_t i = 0; i < lines.count; i++)
        if (line_is_self(&lines.at[i]))
            figure_add(analysis->profile->arena->errors, &sum,
                       line_figure(analysis, &lines.at[i], event));
    return sum;
}
