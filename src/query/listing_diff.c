/* The listing of one function in a comparison, which is a unified diff with costs beside it. */
#include "query/parts.h"

/* An edit that lies further than this from all lines with costs may be another function's. */
enum { NEAR = 5 };

/* A DiffLine is one line of the diff. A side that lacks the line has the number 0. */
typedef struct DiffLine {
    uint32_t number[SIDES];
    Lines costs[SIDES];
    ListingRows rows; /* its own row, and then its inlined parts and its calls */
    bool has_changed; /* whether any of those rows has a change in cost or in calls */
} DiffLine;

typedef ARRAY(DiffLine) DiffLines;

/* The rows of a line */

/* A RowTerm is a self cost, an inlined part or a call, on one side. */
typedef struct RowTerm {
    uint32_t callee; /* an id of the lineup, or NONE */
    const char *inlined;
    int side;
    const Line *line;
} RowTerm;

static int compare_terms(const void *left, const void *right) {
    const RowTerm *a = left;
    const RowTerm *b = right;
    return a->callee != b->callee ? COMPARE(a->callee + 1, b->callee + 1)
                                  : strcmp(a->inlined, b->inlined);
}

/* Returns the change in one event, or in the count if `event` is NONE. */
static Cell change_of(const Query *query, const RowTerm *first, const RowTerm *end,
                      uint32_t event) {
    Cell *sides = cells_new(query, SIDES);
    for (const RowTerm *at = first; at < end; at++) {
        Figure sum = {sides[at->side].amount, sides[at->side].accuracy};
        figure_add(query->arena->errors, &sum,
                   event == NONE ? (Figure){at->line->count, at->line->accuracy}
                                 : line_figure(&query->lineup->sides[at->side], at->line, event));
        sides[at->side] = count_cell(sum.cost, sum.accuracy);
    }
    return cell_of_change(query, sides);
}

/* Returns the row for some equal terms. A recursive call has a count, and no costs. */
static ListingRow row_of(const Query *query, const RowTerm *first, const RowTerm *end,
                         bool *has_changed) {
    ListingRow row = {first->callee != NONE ? ROW_CALL
                      : *first->inlined     ? ROW_INLINED_PART
                                            : ROW_SOURCE,
                      first->callee, .name = first->inlined};
    if (row.kind == ROW_INLINED_PART)
        row.callee =
            lineup_id(query->lineup, line_inlined(&query->lineup->sides[first->side], first->line),
                      (uint32_t)first->side);
    bool is_recursive = false;
    for (const RowTerm *at = first; at < end; at++)
        is_recursive |= at->line->recursive;
    Cell *costs = is_recursive ? NULL : cells_new(query, query->event_end);
    for (uint32_t e = 0; costs && e < query->event_end; e++) {
        costs[e] = change_of(query, first, end, e);
        *has_changed |= costs[e].amount != 0;
    }
    row.costs = costs;
    if (row.kind == ROW_CALL)
        row.count = change_of(query, first, end, NONE);
    *has_changed |= row.count.amount != 0;
    return row;
}

ListingRows rows_of_change(const Query *query, Arena *scratch, const Lines lines[SIDES],
                           bool *has_changed) {
    ARRAY(RowTerm) all = {0};
    for (int side = BEFORE; side < SIDES; side++)
        FOR_EACH (Line, cost, lines[side])
            PUSH(scratch, all,
                 (RowTerm){
                     cost->callee == NONE ? NONE
                                          : lineup_id(query->lineup, cost->callee, (uint32_t)side),
                     profile_string(query->last->profile, cost->position.inlined), side, cost});
    array_sort(all.at, all.count, sizeof *all.at, compare_terms);
    ListingRows rows = {0};
    if (all.count == 0 || !line_is_self(all.at->line))
        PUSH(scratch, rows, (ListingRow){.kind = ROW_SOURCE});
    for (uint32_t start = 0, end = 0; start < all.count; start = end) {
        while (end < all.count && compare_terms(&all.at[start], &all.at[end]) == 0)
            end++;
        bool is_changed = false;
        const ListingRow row = row_of(query, &all.at[start], all.at + end, &is_changed);
        if (is_changed || row.kind == ROW_SOURCE || !has_changed)
            PUSH(scratch, rows, row);
        if (has_changed)
            *has_changed |= is_changed;
    }
    arena_release(all.at);
    return rows;
}

static void add_rows(const Query *query, Arena *scratch, DiffLine *line) {
    line->rows = rows_of_change(query, scratch, line->costs, &line->has_changed);
}

/* The lines of a file */

/* Takes the leading lines that have this number off `rest`, and returns them. */
static Lines take_number(Lines *rest, uint32_t number) {
    Lines taken = {rest->at, 0};
    while (taken.count < rest->count && rest->at[taken.count].position.number == number)
        taken.count++;
    *rest = (Lines){taken.count > 0 ? rest->at + taken.count : rest->at, rest->count - taken.count};
    return taken;
}

static Lines lines_in(Lines all, StringId file) {
    Lines found = {0};
    FOR_EACH (Line, line, all)
        if (line->position.file == file)
            found = (Lines){found.at ? found.at : line, found.count + 1};
    return found;
}

/* Returns a line of a text that is paired by its offset. A line near the function may be new. */
static DiffLine line_by_offset(const FilePair *pair, int side, uint32_t number) {
    const int64_t other = side == AFTER ? number - pair->offset : number + pair->offset;
    DiffLine line = {0};
    line.number[side] = number;
    if (pair->lines[!side].numbers.count > 0 && other > 0 &&
        (!pair->texts[!side] ||
         source_lines_agree(pair->texts[side], number, pair->texts[!side], (uint32_t)other)))
        line.number[!side] = (uint32_t)other;
    return line;
}

/*
 * Lists the lines within `margin` of those that have costs, in the order of a unified diff. Without
 * an alignment they are the lines of the side `shown`.
 */
static DiffLines list_lines(Arena *scratch, const FilePair *pair, int shown, int64_t margin) {
    const Alignment *alignment = pair->alignment;
    Ranking places = {0};
    for (int side = BEFORE; side < SIDES; side++)
        FOR_EACH_ID (number, pair->lines[side].numbers)
            if (alignment || side == shown)
                PUSH(scratch, places,
                     (Ranked){.rank = alignment ? alignment->places[side][number] : number - 1});
    ranking_sort(places);
    const int64_t end = alignment ? alignment->lines.count : pair->texts[shown]->lines.count;
    DiffLines all = {0};
    int64_t next = 0;
    FOR_EACH (Ranked, place, places) {
        for (next = cost_max(next, place->rank - margin);
             next <= place->rank + margin && next < end; next++) {
            const uint32_t *number = alignment ? alignment->lines.at[next].number : NULL;
            PUSH(scratch, all,
                 number ? (DiffLine){.number = {number[BEFORE], number[AFTER]}}
                        : line_by_offset(pair, shown, (uint32_t)next + 1));
        }
    }
    return all;
}

static char sign_of(const FilePair *pair, const DiffLine *line) {
    if (!pair->alignment || (line->number[BEFORE] == 0) == (line->number[AFTER] == 0))
        return ' ';
    return line->number[BEFORE] ? '-' : '+';
}

static bool has_costs(const DiffLine *line) {
    return line->costs[BEFORE].count + line->costs[AFTER].count > 0;
}

/* Returns whether each line has changed in cost, or is an edit among the function's lines. */
static const bool *find_changes(Arena *scratch, const FilePair *pair, DiffLines all,
                                bool *is_edited) {
    bool *is_change = NEW(scratch, bool, all.count);
    uint32_t above = NONE; /* the latest line with costs */
    for (uint32_t i = 0; i < all.count; i++) {
        if (!has_costs(&all.at[i]))
            continue;
        for (uint32_t line = above == NONE ? i : above + 1; line <= i; line++) {
            const bool is_edit =
                sign_of(pair, &all.at[line]) != ' ' && (i - line <= NEAR || line - above <= NEAR);
            is_change[line] = is_edit || all.at[line].has_changed;
            *is_edited |= is_edit;
        }
        above = i;
    }
    return is_change;
}

static void add_line(const Query *query, Excerpt *excerpt, const FilePair *pair, DiffLine *line) {
    const int side = line->number[AFTER] != 0 && pair->texts[AFTER] ? AFTER : BEFORE;
    ListingRow row = line->rows.count > 0 ? line->rows.at[0] : (ListingRow){.kind = ROW_SOURCE};
    row.old_number = line->number[BEFORE];
    row.number = line->number[AFTER];
    row.sign = sign_of(pair, line);
    if (line->number[side] != 0 && pair->texts[side])
        row.text = source_line(pair->texts[side], line->number[side]);
    else
        row.remark =
            excerpt->rows.count > 0 || pair->alignment ? "(no line number)" : "(all lines)";
    PUSH(query->arena, excerpt->rows, row);
    for (uint32_t i = 1; i < line->rows.count; i++)
        PUSH(query->arena, excerpt->rows, line->rows.at[i]);
}

/* Adds the changes with the lines around them. */
static void add_hunks(const Query *query, Excerpt *excerpt, const FilePair *pair, DiffLines all,
                      const bool *is_change) {
    const uint64_t context = query->request->context;
    uint64_t next = 0; /* the first line that has not been added */
    for (uint64_t i = 0; i < all.count; i++) {
        if (!is_change[i])
            continue;
        if (i > next + context + 1) {
            if (excerpt->rows.count > 0)
                PUSH(query->arena, excerpt->rows, (ListingRow){.kind = ROW_GAP});
            next = i - context;
        }
        for (; next <= i + context && next < all.count; next++)
            add_line(query, excerpt, pair, &all.at[next]);
    }
}

/* Lines that cannot be paired, or that have no text, are shown as their sum. */
static Excerpt excerpt_of(const Query *query, Arena *scratch, const FilePair *pair,
                          const Lines lines[SIDES], bool *is_edited) {
    const char *paths[SIDES];
    Lines rest[SIDES];
    int shown = SIDES; /* the side that has both lines and a text, if any has */
    for (int side = BEFORE; side < SIDES; side++) {
        paths[side] = pair->texts[side]
                          ? source_path(pair->texts[side])
                          : profile_string(query->last->profile, pair->lines[side].file);
        rest[side] = lines_in(lines[side], pair->lines[side].file);
        shown = pair->texts[side] && pair->lines[side].numbers.count > 0 ? side : shown;
    }
    Excerpt excerpt = {"", paths[AFTER], .old_path = paths[BEFORE], .is_found = pair->texts[AFTER],
                       .is_old_found = pair->texts[BEFORE]};
    /* The margin is so wide that no hunk reaches its end, where lines are left out. */
    const int64_t margin = NEAR + (int64_t)query->request->context + 2;
    const DiffLines all = shown != SIDES && !pair->is_unpaired
                              ? list_lines(scratch, pair, shown, margin)
                              : (DiffLines){0};

    DiffLine numberless = {0};
    for (int side = BEFORE; side < SIDES; side++) {
        numberless.costs[side] = all.count > 0 ? take_number(&rest[side], 0) : rest[side];
        for (uint32_t i = 0; i < all.count; i++)
            if (all.at[i].number[side] != 0)
                all.at[i].costs[side] = take_number(&rest[side], all.at[i].number[side]);
    }
    for (uint32_t i = 0; i < all.count; i++)
        if (has_costs(&all.at[i]))
            add_rows(query, scratch, &all.at[i]);
    add_hunks(query, &excerpt, pair, all, find_changes(scratch, pair, all, is_edited));
    add_rows(query, scratch, &numberless);
    if (numberless.has_changed)
        add_line(query, &excerpt, pair, &numberless);
    return excerpt;
}

/* Adds the files that were edited, then the function's own file, and then those inlined in it. */
static void add_excerpts(const Query *query, Arena *scratch, Listing *listing, FilePairs pairs,
                         const Lines lines[SIDES]) {
    Excerpt *excerpts = NEW(scratch, Excerpt, pairs.count);
    Ranking order = {0};
    for (uint32_t i = 0; i < pairs.count; i++) {
        bool is_edited = false;
        excerpts[i] = excerpt_of(query, scratch, &pairs.at[i], lines, &is_edited);
        listing->is_edited |= is_edited;
        if (excerpts[i].rows.count > 0)
            PUSH(scratch, order, (Ranked){2 * is_edited + pairs.at[i].is_own, i, i});
    }
    ranking_sort(order);
    FOR_EACH (Ranked, next, order)
        PUSH(query->arena, listing->excerpts, excerpts[next->id]);
}

Listing listing_of_change(const Query *query, LinePairer *pairer, uint32_t id) {
    Arena *scratch = arena_child(query->arena);
    FunctionId functions[SIDES];
    Lines lines[SIDES] = {{0}};
    FunctionLines numbers[SIDES] = {{0}};
    for (uint32_t side = BEFORE; side < SIDES; side++) {
        const Analysis *analysis = &query->lineup->sides[side];
        if ((functions[side] = lineup_node(query->lineup, id, side)) == NONE)
            continue;
        const Ids sites = lists_at(study_sites(query->study, side), functions[side]);
        lines[side] = lines_gather(
            scratch, analysis, sites_place_for_listing(scratch, analysis->profile, sites), false);
        FOR_EACH (Line, line, lines[side])
            function_lines_add(scratch, &numbers[side], line->position.file, line->position.number);
    }
    Listing listing = {.id = id};
    const FilePairs pairs = line_pairer_pair(scratch, pairer, functions, numbers);
    bool has_text = false;
    FOR_EACH (FilePair, pair, pairs)
        has_text |= pair->texts[BEFORE] || pair->texts[AFTER];
    listing.remark = has_text ? NULL : "Its source is not known.";
    if (has_text)
        add_excerpts(query, scratch, &listing, pairs, lines);
    arena_release(scratch);
    return listing;
}
