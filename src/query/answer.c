/* What a writer may ask of a finished answer. */
#include "query/answer.h"

#include "profile/number.h"

const char *const BENCHMARK_STATUS_NAMES[BENCHMARK_STATUSES] = {
    "changed", "unchanged", "new", "gone", "empty", "cut short", "ended badly", "error"};

uint32_t table_column(const Table *table, const char *name, uint32_t event) {
    for (uint32_t c = 0; c < table->columns.count; c++) {
        const TableColumn *column = &table->columns.at[c];
        if ((column->event == event || column->event == NONE) && strcmp(column->name, name) == 0)
            return c;
    }
    return NONE;
}

const uint32_t *table_rows_by_id(Arena *arena, const Answer *answer, const Table *table) {
    uint32_t *rows = nones_new(arena, answer->roster.count);
    for (uint32_t row = 0; row < table->ids.count; row++)
        rows[table->ids.at[row]] = row;
    return rows;
}

Texts tree_notes(Arena *arena, const Tree *tree) {
    Texts notes = {0};
    if (tree->why_empty)
        PUSH(arena, notes, tree->why_empty);
    if (tree->cut)
        PUSH(arena, notes, tree->cut);
    for (uint32_t i = 0; i < tree->notes.count; i++)
        PUSH(arena, notes, tree->notes.at[i]);
    return notes;
}

Cell frame_share(const Frame *frame, const Frame *root) {
    const bool is_exact = frame == root || (frame->cost.accuracy == ACCURACY_EXACT &&
                                            root->cost.accuracy == ACCURACY_EXACT);
    return (Cell){CELL_COST, estimate_if(!is_exact), frame->cost.amount, .base = root->cost.amount};
}

bool excerpt_compares(const Excerpt *excerpt) {
    return excerpt->old_path && (excerpt->is_old_found || !excerpt->is_machine_code);
}

Cost excerpt_heat(const Excerpt *excerpt, uint32_t row) {
    const ListingRow *line = &excerpt->rows.at[row];
    if (line->kind != ROW_SOURCE && line->kind != ROW_INSTRUCTION)
        return 0;
    Cost heat = line->costs ? cost_size(line->costs->amount) : 0;
    for (line++; line < excerpt->rows.at + excerpt->rows.count && listing_row_is_detail(line);
         line++)
        if (line->kind == ROW_CALL && line->costs)
            cost_raise_bound(&heat, cost_size(line->costs->amount));
    return heat;
}

static Marks cell_marks(const Cell *cells, size_t count) {
    Marks marks = 0;
    for (size_t i = 0; cells && i < count; i++)
        marks |= 1U << cells[i].accuracy;
    return marks;
}

Marks header_marks(const Answer *answer) {
    Marks marks = 0;
    for (uint32_t e = 0; e < answer->events.count; e++)
        marks |= cell_marks(&answer->events.at[e].total, 1);
    return marks;
}

Marks table_marks(const Table *table, uint32_t row_count) {
    return cell_marks(table->cells.at, (size_t)row_count * table->columns.count);
}

/* The frames within a list have no figures. */
static Marks tree_marks(const Tree *tree) {
    Marks marks = 0;
    for (uint32_t i = 0; tree->lines.count == 0 && i < tree->frames.count; i++)
        marks |= cell_marks(&tree->frames.at[i].cost, 1);
    for (uint32_t i = 0; i < tree->lines.count; i++)
        marks |=
            cell_marks(&tree->frames.at[tree->lines.at[i].first].cost, !tree->lines.at[i].is_list);
    for (uint32_t i = 0; i < tree->leaves.count; i++)
        marks |= cell_marks(&tree->leaves.at[i].cost, 1);
    return marks;
}

/* A bound on the count of a jump has a note of its own, and so needs no footnote. */
static Marks excerpt_marks(const Excerpt *excerpt, uint32_t event_count) {
    Marks marks = 1U << excerpt->omitted_accuracy;
    for (uint32_t i = 0; i < excerpt->rows.count; i++) {
        const ListingRow *row = &excerpt->rows.at[i];
        marks |= cell_marks(row->costs, event_count) |
                 cell_marks(&row->count, row->count.accuracy != ACCURACY_UPPER_BOUND);
    }
    return marks;
}

Marks answer_marks(const Answer *answer) {
    const Table *const tables[] = {&answer->totals, &answer->functions, &answer->calls,
                                   &answer->cycle_table};
    Marks marks = header_marks(answer);
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        marks |= table_marks(tables[i], tables[i]->ids.count);
    for (uint32_t i = 0; i < answer->tables.count; i++)
        marks |= table_marks(&answer->tables.at[i], answer->tables.at[i].ids.count);
    for (uint32_t i = 0; i < answer->arrows.count; i++)
        marks |=
            cell_marks(&answer->arrows.at[i].cost, 1) | cell_marks(&answer->arrows.at[i].count, 1);
    for (uint32_t i = 0; i < answer->trees.count; i++)
        marks |= tree_marks(&answer->trees.at[i]);
    for (uint32_t i = 0; i < answer->listings.count; i++)
        for (uint32_t e = 0; e < answer->listings.at[i].excerpts.count; e++)
            marks |= excerpt_marks(&answer->listings.at[i].excerpts.at[e], answer->events.count);
    return marks;
}

const char *suite_omissions(Arena *arena, const SuiteSummary *suite, uint32_t shown,
                            uint32_t unexplained) {
    const uint32_t hidden = suite->count - shown;
    Text text = text_new(arena);
    if (hidden > 0)
        text_format(&text, "Not shown: %s more benchmark%s", number_grouped(hidden).text,
                    plural(hidden));
    if (unexplained > 0)
        text_format(&text, "%s the blame for %s more that changed",
                    hidden ? ", and" : "Not shown:", number_grouped(unexplained).text);
    text_add(&text, text.length ? "." : "");
    if (suite->passed_over > 0)
        text_format(&text, "%sPassed over: %s %s.", text.length ? " " : "",
                    number_grouped(suite->passed_over).text,
                    suite->passed_over == 1 ? "file that is no profile"
                                            : "files that are not profiles");
    if (suite->superseded > 0)
        text_format(&text, "%sPassed over: %s file%s named .old, from an earlier run.",
                    text.length ? " " : "", number_grouped(suite->superseded).text,
                    plural(suite->superseded));
    return text.length ? text_string(&text) : NULL;
}
