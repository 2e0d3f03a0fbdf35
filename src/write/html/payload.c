/* What the scripts of a page know of one sheet, as JSON. types.js describes it. */
#include "write/html/payload.h"

enum {
    MOST_WAYS_IN = 5,
    MOST_IN_LOOP = 12,
};

/* Functions and calls */

static void put_names(Json *json, const Label *label, Span brief) {
    json_begin(json, "label", '[');
    json_span(json, NULL, span_between(label->text, label->title.at));
    json_span(json, NULL, label->title);
    json_string(json, NULL, span_end(label->title));
    json_end(json, ']');
    if (!span_equals(brief, label->title))
        json_span(json, "brief", brief);
    if (*label_subject(label) && !span_is(label->title, label_subject(label)))
        json_string(json, "name", label_subject(label));
    if (*label->file && strcmp(label->file, "???") != 0)
        json_string(json, "file", label->file);
    if (*label->object && strcmp(label->object, "???") != 0)
        json_string(json, "object", label->object);
}

static void put_count(Json *json, const char *key, Cost count) {
    if (count != 0)
        payload_amount(json, key, count);
}

/* The page has the listings in the order of its functions. `absent` is by place. */
static void put_functions(const Payload *payload, const uint32_t *absent_callers,
                          const uint32_t *absent_callees) {
    const Answer *page = payload->page;
    const Table *table = &page->functions;
    Json *json = payload->json;
    json_begin(json, "functions", '[');
    for (uint32_t row = 0, listing = 0; row < table->ids.count; row++) {
        const uint32_t id = table->ids.at[row];
        const Cell calls = table_cell(table, row, "calls", NONE);
        json_begin(json, NULL, '{');
        put_names(json, &page->roster.labels[id], payload->briefs[id]);
        payload_cells(payload, "cells", table_row(table, row), table->columns.count);
        put_count(json, "innerCalls", calls.kind == CELL_CALLS ? calls.base : 0);
        put_count(json, "moreCallers", absent_callers[row]);
        put_count(json, "moreCallees", absent_callees[row]);
        put_count(json, "cycle", page->roster.cycles[id]);
        if (id >= page->roster.function_count)
            json_boolean(json, "isCycle", true);
        if (page->roster.labels[id].is_command)
            json_boolean(json, "isCommand", true);
        if (listing < page->listings.count && page->listings.at[listing].id == id)
            payload_listing(payload, &page->listings.at[listing++]);
        json_end(json, '}');
    }
    json_end(json, ']');
}

/* A call whose other end is not in the page is only counted. */
static void put_calls_and_functions(const Payload *payload) {
    const Table *calls = &payload->page->calls;
    Json *json = payload->json;
    uint32_t *absent_callers = NEW(payload->scratch, uint32_t, payload->page->functions.ids.count);
    uint32_t *absent_callees = NEW(payload->scratch, uint32_t, payload->page->functions.ids.count);
    json_begin(json, "calls", '[');
    for (uint32_t row = 0; row < calls->ids.count; row++) {
        const uint32_t caller = payload->places[calls->callers.at[row]];
        const uint32_t callee = payload->places[calls->ids.at[row]];
        if (caller == NONE || callee == NONE) {
            ++*(caller == NONE ? &absent_callers[callee] : &absent_callees[caller]);
            continue;
        }
        json_begin(json, NULL, '[');
        json_integer(json, NULL, caller);
        json_integer(json, NULL, callee);
        for (uint32_t c = 0; c < calls->columns.count; c++)
            payload_cell(payload, NULL, table_row(calls, row)[c]);
        json_end(json, ']');
    }
    json_end(json, ']');
    put_functions(payload, absent_callers, absent_callees);
}

/* Cycles and flame graphs */

static void put_cycle(const Payload *payload, uint32_t index) {
    const Answer *page = payload->page;
    const CycleSummary *cycle = &page->cycles.at[index];
    Json *json = payload->json;
    json_begin(json, number_plain(cycle->number).text, '{');
    json_integer(json, "size", cycle->members.count);
    json_begin(json, "costs", '[');
    for (uint32_t e = 0; e < page->events.count; e++) {
        const Cell costs[] = {table_cell(&page->cycle_table, index, "self", e),
                              table_cell(&page->cycle_table, index, "cumulative", e)};
        payload_cells(payload, NULL, costs, COUNT_OF(costs));
    }
    json_end(json, ']');
    json_integer(json, "wayCount", cycle->entries.count);
    json_begin(json, "ways", '[');
    for (uint32_t i = 0; i < cycle->entries.count && i < MOST_WAYS_IN; i++) {
        json_begin(json, NULL, '[');
        payload_reference(payload, cycle->entries.at[i].caller);
        payload_reference(payload, cycle->entries.at[i].callee);
        json_end(json, ']');
    }
    json_end(json, ']');
    json_integer(json, "loopLength", cycle->loop.count);
    json_begin(json, "loop", '[');
    for (uint32_t i = 0; i < cycle->loop.count && i < MOST_IN_LOOP; i++)
        payload_reference(payload, cycle->loop.at[i]);
    json_end(json, ']');
    json_end(json, '}');
}

/* Returns whether a frame is a child of the frame before it, and has the same figures. */
static bool continues(const Frame *before, const Frame *frame, uint32_t side_count) {
    const Cell a = before->cost;
    const Cell b = frame->cost;
    bool is_same = frame->depth == before->depth + 1 && frame->width == before->width &&
                   a.kind == b.kind && a.accuracy == b.accuracy && a.amount == b.amount;
    for (uint32_t side = 0; is_same && cell_has_sides(a) && side < side_count; side++)
        is_same = a.sides[side].amount == b.sides[side].amount;
    return is_same;
}

static void put_flame(const Payload *payload, const Tree *tree) {
    Json *json = payload->json;
    json_begin(json, NULL, '{');
    json_integer(json, "event", tree->event);
    json_string(json, "view", tree->is_upward ? "up" : "down");
    json_string(json, "width", tree->is_of_changes ? "change" : "cost");
    json_boolean(json, "ofMatches", tree->is_of_matches);
    if (tree->main != NONE)
        json_integer(json, "main", tree->main);
    json_strings(json, "notes", tree_notes(payload->scratch, tree));
    json_begin(json, "frames", '[');
    for (uint32_t i = 0; i < tree->frames.count; i++) {
        const Frame *frame = &tree->frames.at[i];
        if (i > 0 && continues(frame - 1, frame, payload->page->sides.count)) {
            json_integer(json, NULL, payload->places[frame->id]);
            continue;
        }
        json_begin(json, NULL, '[');
        json_integer(json, NULL, frame->depth);
        json_integer(json, NULL, payload->places[frame->id]);
        json_integer(json, NULL, frame->width);
        payload_cell(payload, NULL, frame->cost);
        json_end(json, ']');
    }
    json_end(json, ']');
    json_end(json, '}');
}

/* The whole payload */

static void put_places(const Payload *payload, const char *key, Ids ids) {
    json_begin(payload->json, key, '[');
    FOR_EACH_ID (id, ids)
        json_integer(payload->json, NULL, payload->places[id]);
    json_end(payload->json, ']');
}

static void put_settings(const Payload *payload, Ids rows) {
    const Answer *page = payload->page;
    Json *json = payload->json;
    bool hides_rows = false;
    json_begin(json, "events", '[');
    for (uint32_t e = 0; e < page->events.count; e++) {
        const Table *table = &page->tables.at[e];
        hides_rows |= hidden_count(table->hidden) > 0;
        json_begin(json, NULL, '{');
        json_string(json, "name", page->events.at[e].name);
        payload_cell(payload, "total", page->events.at[e].total);
        payload_cell(payload, "runTotal", page->events.at[e].run_total);
        json_boolean(json, "hasNegatives", page->events.at[e].has_negatives);
        if (table->ids.count < rows.count)
            put_places(payload, "rows", (Ids){table->ids.at, table->ids.count});
        json_end(json, '}');
    }
    json_end(json, ']');
    json_begin(json, "columns", '[');
    FOR_EACH (TableColumn, column, page->functions.columns) {
        json_begin(json, NULL, '{');
        json_string(json, "name", column->name);
        json_boolean(json, "isCost", column->type == TYPE_COST);
        if (column->event != NONE)
            json_integer(json, "event", column->event);
        json_end(json, '}');
    }
    json_end(json, ']');
    json_integer(json, "event", page->has_gate && page->fails ? page->worst_event : 0);
    json_string(json, "noun", page->roster.noun);
    json_string(json, "nouns", page->roster.nouns);
    json_string(json, "view", page->preferences.upward ? "up" : "down");
    json_boolean(json, "isComparison", page->sides.count > 1);
    json_boolean(json, "hasRepeats", page->sides.at->repeat_count > 0);
    json_boolean(json, "prefersCounts", page->preferences.counts);
    json_boolean(json, "isPartial",
                 page->sides.count > 1 ? page->functions.ids.count < page->roster.count
                                       : hides_rows);
}

void put_payload(Arena *scratch, Output *out, const Answer *page, Ids rows, const Span *briefs) {
    Json json = {out, .in_page = true};
    const Payload payload = {scratch, &json, page,
                             table_rows_by_id(scratch, page, &page->functions), briefs};
    json_begin(&json, NULL, '{');
    put_settings(&payload, rows);
    put_places(&payload, "rows", rows);
    put_calls_and_functions(&payload);
    json_begin(&json, "cycles", '{');
    for (uint32_t i = 0; i < page->cycles.count; i++)
        put_cycle(&payload, i);
    json_end(&json, '}');
    json_begin(&json, "flames", '[');
    for (uint32_t i = 0; i < page->trees.count; i++)
        put_flame(&payload, &page->trees.at[i]);
    json_end(&json, ']');
    json_end(&json, '}');
}
