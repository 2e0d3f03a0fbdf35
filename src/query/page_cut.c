/* Cuts a page down to its most important functions. This needs only the finished answer. */
#include "query/parts.h"

uint32_t page_frames(uint32_t size, uint32_t graph_count) {
    enum { FRAMES_PER_FUNCTION = 12 }; /* This many take about as much room as one function. */
    return (uint32_t)cost_min(1 + (Cost)size * FRAMES_PER_FUNCTION / graph_count, INT32_MAX);
}

static Table without_rows(const Table *model) {
    return (Table){model->event, .columns = model->columns, .hidden = model->hidden,
                   .why_empty = model->why_empty};
}

static void copy_row(Arena *arena, Table *to, const Table *from, uint32_t row) {
    PUSH(arena, to->ids, from->ids.at[row]);
    for (uint32_t c = 0; c < from->columns.count; c++)
        PUSH(arena, to->cells, table_row(from, row)[c]);
}

/* `rows` gives the row of each id in the uncut table of functions. */
static Table cut_event(Arena *arena, const Answer *page, const Table *uncut, const bool *is_kept,
                       const uint32_t *rows) {
    Table table = without_rows(uncut);
    FOR_EACH_ID (id, uncut->ids) {
        if (is_kept[id]) {
            PUSH(arena, table.ids, id);
        } else if (id < page->roster.function_count) {
            table.hidden.for_room++;
            if (page->sides.count == 1)
                cost_add(arena->errors, &table.hidden.self,
                         table_cell(&page->functions, rows[id], "self", table.event).amount);
        }
    }
    note_hidden(arena, page, &table, false);
    return table;
}

/* Keeps the heaviest frames, up to `most` of them, until one is of a function that is left out. */
static Tree cut_tree(Arena *arena, const Tree *uncut, uint32_t most, const bool *is_kept) {
    const Frame *frames = uncut->frames.at;
    bool is_whole = uncut->frames.count <= most;
    for (uint32_t i = 0; is_whole && i < uncut->frames.count; i++)
        is_whole = is_kept[frames[i].id];
    if (is_whole)
        return *uncut;

    /* A frame's position is its rank, so that a parent comes before a child of equal width. */
    Ranking heap = {0};
    for (uint32_t i = 0; i < uncut->frames.count; i++)
        ranking_push(arena, &heap, (Ranked){frames[i].width, i, i});
    bool *stays = NEW(arena, bool, uncut->frames.count);
    uint32_t count = 0;
    for (; count < most && is_kept[frames[heap.at->id].id]; count++)
        stays[ranking_pop(&heap).id] = true;
    arena_release(heap.at);
    Tree tree = {uncut->event,         uncut->is_upward, uncut->is_of_changes,
                 uncut->is_of_matches, .main = NONE,     .cut = note_heaviest(arena, count, false),
                 .notes = uncut->notes};
    for (uint32_t i = 0; i < uncut->frames.count; i++) {
        if (stays[i] && i == uncut->main)
            tree.main = tree.frames.count;
        if (stays[i])
            PUSH(arena, tree.frames, frames[i]);
    }
    return tree;
}

/* A call with only one end in the page stays as a row of blank cells, so that it can be counted. */
static Table cut_calls(Arena *arena, const Table *uncut, const bool *is_kept) {
    Table calls = without_rows(uncut);
    RESERVE(arena, calls.cells, uncut->cells.count);
    for (uint32_t row = 0; row < uncut->ids.count; row++) {
        const int ends_kept = is_kept[uncut->callers.at[row]] + is_kept[uncut->ids.at[row]];
        if (ends_kept == 0)
            continue;
        PUSH(arena, calls.callers, uncut->callers.at[row]);
        PUSH(arena, calls.ids, uncut->ids.at[row]);
        for (uint32_t c = 0; c < uncut->columns.count; c++)
            PUSH(arena, calls.cells,
                 ends_kept == 2 ? table_row(uncut, row)[c] : (Cell){.kind = CELL_BLANK});
    }
    return calls;
}

static void cut_cycles(Arena *arena, Answer *cut, const Answer *page) {
    bool *is_wanted = NEW(arena, bool, page->cycles.count + 1);
    FOR_EACH_ID (id, cut->functions.ids)
        is_wanted[page->roster.cycles[id]] = true;
    cut->cycle_table = without_rows(&page->cycle_table);
    for (uint32_t i = 0; i < page->cycles.count; i++) {
        if (is_wanted[page->cycles.at[i].number]) {
            PUSH(arena, cut->cycles, page->cycles.at[i]);
            copy_row(arena, &cut->cycle_table, &page->cycle_table, i);
        }
    }
}

Answer page_cut(Arena *arena, const Answer *page, uint32_t size) {
    bool *is_kept = NEW(arena, bool, page->roster.count);
    for (uint32_t i = 0; i < page->by_importance.count && (i < size || i < page->least_kept); i++)
        is_kept[page->by_importance.at[i]] = true;

    Answer cut = *page;
    memset(&cut.tables, 0, sizeof cut.tables);
    memset(&cut.trees, 0, sizeof cut.trees);
    memset(&cut.cycles, 0, sizeof cut.cycles);
    memset(&cut.listings, 0, sizeof cut.listings);
    cut.functions = without_rows(&page->functions);
    RESERVE(arena, cut.functions.cells, page->functions.cells.count);
    const uint32_t *rows = table_rows_by_id(arena, page, &page->functions);
    FOR_EACH_ID (id, page->functions.ids)
        if (is_kept[id])
            copy_row(arena, &cut.functions, &page->functions, rows[id]);
    for (uint32_t i = 0; i < page->tables.count; i++)
        PUSH(arena, cut.tables, cut_event(arena, page, &page->tables.at[i], is_kept, rows));
    FOR_EACH (Tree, tree, page->trees)
        PUSH(arena, cut.trees,
             cut_tree(arena, tree, page_frames(size, page->trees.count), is_kept));
    for (uint32_t i = 0; i < page->listings.count; i++)
        if (is_kept[page->listings.at[i].id])
            PUSH(arena, cut.listings, page->listings.at[i]);
    cut.calls = cut_calls(arena, &page->calls, is_kept);
    cut_cycles(arena, &cut, page);
    return cut;
}
