/* The answers that are tables of functions. */
#include "query/parts.h"

/* A line that is gone has a text only if the old source is sure to be the one that ran. */
static Span text_of_line(const Query *query, uint32_t id) {
    const Lineup *lineup = query->lineup;
    const Label *label = &lineup->labels[id];
    if (label->line == 0)
        return span_of("");
    if (lineup_node(lineup, id, lineup->side_count - 1) != NONE)
        return source_line(sources_get(query->sources, label->file), label->line);
    const Source *old = sources_get(query->study->sources[0], label->file);
    return source_line(old, old->file.is_copy || old->file.is_preferred ? label->line : 0);
}

static bool is_mostly_inlined(const Recordings *recordings, const char *name) {
    FOR_EACH (const Recording *, recording, *recordings)
        FOR_EACH (const char *, listed, (*recording)->mostly_inlined)
            if (strcmp(*listed, name) == 0)
                return true;
    return false;
}

/* Returns a sentence about what the top rows of a table hide, or null. */
static const char *hint_at_inlines(const Query *query, Ids rows) {
    enum { TOP = 3 };
    const Request *request = query->request;
    const Recordings *recordings = &query->sources->lookup->recordings;
    if (request->grouping != GROUP_BY_FUNCTION || (!request->inlines && recordings->count == 0))
        return NULL;
    Ranking top = {0};
    FOR_EACH_ID (id, rows)
        if (id < query->lineup->by_label.count)
            ranking_push(
                query->arena, &top,
                (Ranked){
                    cost_size(lineup_amount(query->lineup, measure_self, id, query->event).cost),
                    query->lineup->ranks[id], id});
    if (request->inlines)
        return top.count > 0 && strcmp(query->lineup->labels[ranking_pop(&top).id].file, "???") == 0
                   ? "To see what the top function inlined, build its object with -g."
                   : NULL;
    double balance = 0;
    for (uint32_t i = 0; i < TOP && top.count > 0; i++) {
        const Ranked row = ranking_pop(&top);
        balance += (double)(is_mostly_inlined(recordings, query->lineup->labels[row.id].name)
                                ? row.weight
                                : -row.weight);
    }
    return balance > 0
               ? "The top functions are mostly inlined code; --inlines gives each inlined function a row."
               : NULL;
}

static void add_table(const Query *query) {
    const Request *request = query->request;
    const bool has_cycles = request->cycles && request->audience == FOR_TEXT;
    const Rows rows =
        rows_choose(query, &request->selection, has_cycles ? CYCLES_BY_MEMBERS : NO_CYCLES);
    Table table = rows_notes(query, rows);
    functions_add(query, &table, rows.ids);
    if (request->grouping == GROUP_BY_LINE && request->audience == FOR_TEXT)
        FOR_EACH_ID (id, table.ids)
            PUSH(query->arena, table.source_lines, span_trim(text_of_line(query, id)));
    if (request->audience == FOR_TEXT && !request->is_blame && !table.hint)
        table.hint = hint_at_inlines(query, rows.ids);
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
