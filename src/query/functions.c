/* The answers that are tables of functions. */
#include "query/parts.h"

/* The source is that of the last side, so a line that is gone has no text. */
static void add_source_lines(const Query *query, Table *table) {
    const Lineup *lineup = query->lineup;
    FOR_EACH_ID (id, table->ids) {
        const Label *label = &lineup->labels[id];
        const bool has_text =
            label->line != 0 && lineup_node(lineup, id, lineup->side_count - 1) != NONE;
        PUSH(query->arena, table->source_lines,
             has_text
                 ? span_trim(source_line(sources_get(query->sources, label->file), label->line))
                 : span_of(""));
    }
}

static void add_table(const Query *query) {
    const Request *request = query->request;
    const bool has_cycles = request->cycles && request->audience == FOR_TEXT;
    const Rows rows =
        rows_choose(query, &request->selection, has_cycles ? CYCLES_BY_MEMBERS : NO_CYCLES);
    Table table = rows_notes(query, rows);
    functions_add(query, &table, rows.ids);
    if (request->grouping == GROUP_BY_LINE && request->audience == FOR_TEXT)
        add_source_lines(query, &table);
    PUSH(query->arena, query->answer->tables, table);
    if (has_cycles)
        add_cycles(query, rows.passed, request->selection.limit);
}

/* A comparison in Markdown and the blame of a benchmark have a table for each event. */
void answer_table(const Query *query) {
    const bool is_comment =
        query->request->audience == FOR_MARKDOWN && query->lineup->side_count > 1;
    if (!is_comment && !query->request->is_blame) {
        add_table(query);
        return;
    }
    for (uint32_t e = query->event; e < query->event_end; e++) {
        const Query narrowed = query_in_event(query, e);
        if (query_explains(query, e))
            add_table(&narrowed);
    }
    add_totals(query);
}

void answer_table_and_calls(const Query *query) {
    add_table(query);
    if (query->lineup->side_count > 1)
        return;
    const Table *table = query->answer->tables.at;
    bool *is_shown = NEW(query->arena, bool, query->lineup->count);
    FOR_EACH_ID (id, table->ids)
        is_shown[id] = true;
    add_calls(query, (Ids){table->ids.at, table->ids.count}, is_shown);
    add_cycles(query, NULL, 0);
}
