/* The source lines that the listing of one function shows, file by file. */
#include "query/parts.h"

/* Without the source, only this many lines and calls are shown, so that they bury nothing. */
enum { MOST_WITHOUT_SOURCE = 10 };

const Cell *self_cells(const Query *query, Lines lines) {
    bool has_self = false;
    for (uint32_t i = 0; i < lines.count; i++)
        has_self |= line_is_self(&lines.at[i]);
    Cell *cells = has_self ? cells_new(query, query->event_end) : NULL;
    for (uint32_t e = 0; cells && e < query->event_end; e++)
        cells[e] = cost_cell(query, e, lines_self(query->last, lines, e));
    return cells;
}

ListingRow detail_row(const Query *query, const Line *line) {
    Cell *costs = line->recursive ? NULL : cells_new(query, query->event_end);
    for (uint32_t e = 0; costs && e < query->event_end; e++)
        costs[e] = cost_cell(query, e, line_figure(query->last, line, e));
    const uint32_t id = lineup_id(
        query->lineup, line->callee == NONE ? line_inlined(query->last, line) : line->callee,
        query->lineup->side_count - 1);
    if (line->callee == NONE)
        return (ListingRow){ROW_INLINED_PART, id, .costs = costs,
                            .name = profile_string(query->last->profile, line->position.inlined)};
    return (ListingRow){
        ROW_CALL, id, .costs = costs,
        .count = calls_are_unknown(query, id, line->count)
                     ? (Cell){.kind = CELL_UNKNOWN}
                     : count_cell(line->count, line->count ? line->accuracy : ACCURACY_EXACT)};
}

static const Source *source_of(const Query *query, const Line *line) {
    return sources_get(query->sources, profile_string(query->last->profile, line->position.file));
}

static bool are_one_line(const Line *a, const Line *b) {
    return a->position.file == b->position.file && a->position.number == b->position.number;
}

/* Returns whether each line is shown. All with a source are, and the hottest of the rest. */
static bool *find_shown(const Query *query, Arena *scratch, FunctionId function, Lines all) {
    bool *is_shown = NEW(scratch, bool, all.count);
    Ranking rankings[2] = {0}; /* The first has self costs, and the second has calls. */
    for (uint32_t i = 0; i < all.count; i++) {
        const Line *line = &all.at[i];
        const Cost cost = line_figure(query->last, line, 0).cost;
        is_shown[i] = source_of(query, line)->file.path;
        if (!is_shown[i] && line->position.inlined == STRING_EMPTY)
            PUSH(scratch, rankings[line->callee != NONE], (Ranked){cost_size(cost), i, i});
    }
    const bool are_few = rankings[0].count + rankings[1].count <= MOST_WITHOUT_SOURCE;
    const Cost least[] = {
        0, are_few ? 0 : cost_at_percent(query->last->costs->cumulative[function], ONE_PERCENT)};
    for (size_t kind = 0; kind < COUNT_OF(rankings); kind++) {
        ranking_sort(rankings[kind]);
        for (uint32_t i = 0; i < rankings[kind].count && i < MOST_WITHOUT_SOURCE; i++)
            is_shown[rankings[kind].at[i].id] = rankings[kind].at[i].weight >= least[kind];
    }
    /* A line that is shown for any reason has its self cost, and the inlined parts of that. */
    for (uint32_t start = 0, end = 0; start < all.count; start = end) {
        bool any = false;
        for (; end < all.count && are_one_line(&all.at[start], &all.at[end]); end++)
            any |= is_shown[end];
        for (uint32_t i = start; i < end && all.at[i].callee == NONE; i++)
            is_shown[i] = any;
    }
    return is_shown;
}

static ListingRow source_row(const Source *source, uint32_t number, const Cell *costs) {
    return (ListingRow){
        ROW_SOURCE, .number = number, .text = source_line(source, number), .costs = costs,
        .remark = number == 0                                         ? "(no line number)"
                  : number > source->lines.count && source->file.path ? "(past the end of the file)"
                                                                      : NULL};
}

/* Adds lines that have no costs, as far as the source has them. */
static void add_context(const Query *query, Excerpt *excerpt, const Source *source, uint64_t first,
                        uint64_t last) {
    for (uint64_t line = first; line <= last && line <= source->lines.count; line++)
        PUSH(query->arena, excerpt->rows, source_row(source, (uint32_t)line, NULL));
}

/* Adds what lies between two lines with costs. 0 stands for the start, and NONE for the end. */
static void add_between(const Query *query, Excerpt *excerpt, const Source *source, uint64_t above,
                        uint64_t below) {
    const uint64_t context = query->request->context;
    if (below == 0)
        return;
    if (above > 0 && below != NONE && below - above - 1 <= 2 * context) {
        add_context(query, excerpt, source, above + 1, below - 1);
        return;
    }
    if (above > 0)
        add_context(query, excerpt, source, above + 1, above + context);
    if (above > 0 && below != NONE && source->file.path)
        PUSH(query->arena, excerpt->rows, (ListingRow){.kind = ROW_GAP});
    if (below != NONE)
        add_context(query, excerpt, source, below > context ? below - context : 1, below - 1);
}

/* All of the lines are in one file. */
static Excerpt excerpt_of(const Query *query, Lines lines, const char *relation) {
    const Source *source = source_of(query, lines.at);
    const Located file = source->file;
    Excerpt excerpt = {relation,
                       source_path(source),
                       file.by_ending ? source->recorded : NULL,
                       file.outside != NULL,
                       file.path,
                       .is_newer = file.is_newer};
    uint32_t number = 0;
    FOR_EACH (Line, line, lines) {
        if (line == lines.at || line->position.number != number) {
            add_between(query, &excerpt, source, number, line->position.number);
            number = line->position.number;
            PUSH(query->arena, excerpt.rows,
                 source_row(source, number, self_cells(query, (Lines){line, 1})));
            if (line_is_self(line))
                continue;
        }
        PUSH(query->arena, excerpt.rows, detail_row(query, line));
    }
    add_between(query, &excerpt, source, number, NONE);
    TRIM(query->arena, excerpt.rows);
    return excerpt;
}

static Excerpt omission_of(const Query *query, Lines omitted) {
    uint32_t lines = 0;
    uint32_t calls = 0;
    for (uint32_t i = 0; i < omitted.count; i++) {
        lines += line_is_self(&omitted.at[i]);
        calls += omitted.at[i].callee != NONE;
    }
    Excerpt excerpt = {.omitted = NEW(query->arena, const char *, query->event_end)};
    for (uint32_t e = 0; e < query->event_end; e++) {
        const Figure self = lines_self(query->last, omitted, e);
        Text text = text_new(query->arena);
        text_add(&text, "Not shown, for want of source: ");
        if (lines > 0)
            text_format(&text, "%u cooler line%s (%s%%%s)", lines, plural(lines),
                        number_percent(self.cost, query->last->costs[e].total).text,
                        number_mark(self.accuracy));
        if (calls > 0)
            text_format(&text, "%s%u cheaper call%s", lines > 0 ? " and " : "", calls,
                        plural(calls));
        text_add(&text, ".");
        excerpt.omitted[e] = text_string(&text);
        excerpt.omitted_accuracy = accuracy_worse(excerpt.omitted_accuracy, self.accuracy);
    }
    return excerpt;
}

void add_source_excerpts(const Query *query, Listing *listing, Lines lines, const char *relation) {
    const StringId own = query->last->profile->functions.at[listing->id].key.file;
    Arena *scratch = arena_child(query->arena);
    const bool *is_shown = find_shown(query, scratch, listing->id, lines);
    ARRAY(Line) shown = {0}, omitted = {0};
    for (uint32_t i = 0; i < lines.count; i++) {
        if (is_shown[i])
            PUSH(scratch, shown, lines.at[i]);
        else
            PUSH(scratch, omitted, lines.at[i]);
    }
    for (uint32_t start = 0, end = 0; start < shown.count; start = end) {
        const StringId file = shown.at[start].position.file;
        while (end < shown.count && shown.at[end].position.file == file)
            end++;
        const char *usual = file != own && own != STRING_EMPTY ? "inlined from " : "";
        PUSH(
            query->arena, listing->excerpts,
            excerpt_of(query, (Lines){shown.at + start, end - start}, relation ? relation : usual));
    }
    if (omitted.count > 0)
        PUSH(query->arena, listing->excerpts,
             omission_of(query, (Lines){omitted.at, omitted.count}));
    TRIM(query->arena, listing->excerpts);
    arena_release(scratch);
}
