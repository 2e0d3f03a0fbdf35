/* JSON, with one function, call or cycle to a line. cgreport(5) describes the members. */
#include "write/write.h"

/* Members may be added within one version. A change to those that exist needs the next version. */
enum { JSON_FORMAT_VERSION = 1 };

/* A suite has a line for each function of each benchmark. */
enum { LINE_DEPTH = 2, SUITE_LINE_DEPTH = 4 };

static void put_verdict(Json *json, const Answer *answer, const char *key, bool fails) {
    json_string(json, key, !answer->has_gate ? NULL : fails ? "fail" : "pass");
}

static void put_cell(Json *json, const Answer *answer, const char *key, Cell cell) {
    if (cell_has_sides(cell)) {
        json_begin(json, key, '{');
        for (uint32_t side = 0; side < answer->sides.count; side++)
            put_cell(json, answer, answer->sides.at[side].name, cell.sides[side]);
        json_end(json, '}');
    } else if (cell_is_text(cell) || cell.kind == CELL_BLANK || cell.kind == CELL_UNKNOWN) {
        json_string(json, key, cell_is_text(cell) ? cell.text : NULL);
    } else if (cell.kind == CELL_VERDICT) {
        put_verdict(json, answer, key, cell.amount);
    } else if (cell.kind == CELL_FLAG) {
        json_boolean(json, key, cell.amount);
    } else {
        json_integer(json, key, cell.amount);
    }
}

/* Writes the cells of a row that are in `event`, which is NONE for those that are in no event. */
static void put_cells(Json *json, const Answer *answer, const Table *table, uint32_t row,
                      uint32_t event) {
    for (uint32_t c = 0; c < table->columns.count; c++)
        if (table->columns.at[c].event == event)
            put_cell(json, answer, table->columns.at[c].name, table_row(table, row)[c]);
}

static void put_costs(Json *json, const Answer *answer, const Table *table, uint32_t row) {
    json_begin(json, "costs", '{');
    for (uint32_t e = 0; e < answer->events.count; e++) {
        json_begin(json, answer->events.at[e].name, '{');
        put_cells(json, answer, table, row, e);
        json_end(json, '}');
    }
    json_end(json, '}');
}

/* Returns a key such as "old_total", or just the name if there is one side. */
static const char *side_key(Output *out, const Side *side, const char *name) {
    out->scratch.length = 0;
    text_add(&out->scratch, side->name);
    text_add_item(&out->scratch, "_", name);
    return text_string(&out->scratch);
}

/* A profile or a comparison */

static void put_event(Json *json, const Answer *answer, const EventSummary *event,
                      bool is_filtered) {
    const bool is_alone = answer->sides.count == 1;
    json_begin(json, NULL, '{');
    json_string(json, "name", event->name);
    json_string(json, "meaning", event->meaning);
    put_cell(json, answer, "total", event->total);
    if (is_alone)
        json_integer(json, "unattributed", event->unattributed);
    if (answer->has_gate)
        put_verdict(json, answer, "verdict", event->fails);
    if (is_filtered)
        put_cell(json, answer, "unfiltered", event->unfiltered);
    if (is_filtered && answer->has_gate)
        put_verdict(json, answer, "unfiltered_verdict", event->unfiltered_fails);
    if (is_filtered || event->total.accuracy != ACCURACY_EXACT) {
        json_boolean(json, "upper_bound", event->total.accuracy == ACCURACY_UPPER_BOUND);
        json_boolean(json, "estimate", event->total.accuracy == ACCURACY_ESTIMATE);
    }
    if (is_alone && answer->sides.at->repeat_count > 0) {
        json_integer(json, "min_total", event->least);
        json_integer(json, "max_total", event->most);
    }
    if (!is_alone && answer->sides.at->repeat_count > 0)
        json_boolean(json, "significant", event->is_significant);
    if (event->is_tested)
        json_number(json, "p", event->p);
    if (is_alone && event->peak > 0)
        json_integer(json, "peak", event->peak);
    json_end(json, '}');
}

static void put_summary(Json *json, const Answer *answer) {
    Side any = {.name = ""};
    bool is_filtered = false;
    if (answer->has_gate)
        put_verdict(json, answer, "verdict", answer->fails);
    FOR_EACH (Side, side, answer->sides) {
        json_strings(json, side_key(json->out, side, "commands"), side->commands);
        if (side->ending)
            json_string(json, side_key(json->out, side, "ending"), side->ending);
        if (side->missing_process_count > 0)
            json_integer(json, side_key(json->out, side, "missing_processes"),
                         side->missing_process_count);
        if (side->repeat_count > 0)
            json_integer(json, side_key(json->out, side, "repeats"), side->repeat_count);
        any.is_incomplete |= side->is_incomplete;
        any.is_partial |= side->is_partial;
        any.filters = side->filters;
        is_filtered |= side->filters.count > 0;
    }
    json_boolean(json, "incomplete", any.is_incomplete);
    json_boolean(json, "partial", any.is_partial);
    json_strings(json, "filters", any.filters);
    json_begin(json, "events", '[');
    for (uint32_t e = 0; e < answer->events.count; e++)
        put_event(json, answer, &answer->events.at[e], is_filtered);
    json_end(json, ']');
}

static void put_functions(Json *json, const Answer *answer, const Table *table) {
    json_integer(json, "hidden", hidden_count(table->hidden));
    json_begin(json, "functions", '[');
    for (uint32_t row = 0; row < table->ids.count; row++) {
        const Label *label = &answer->roster.labels[table->ids.at[row]];
        json_begin(json, NULL, '{');
        if (answer->sides.count == 1)
            json_integer(json, "id", row);
        json_string(json, "name", label->name);
        json_string(json, "file", label->file);
        json_string(json, "object", label->object);
        if (label->line != NONE)
            json_integer(json, "line", label->line);
        put_cells(json, answer, table, row, NONE);
        put_costs(json, answer, table, row);
        json_end(json, '}');
    }
    json_end(json, ']');
}

/* A call has one member for each column that is by event, with all of the events in it. */
static void put_call(Json *json, const Answer *answer, uint32_t row, const uint32_t *rows) {
    const Table *calls = &answer->calls;
    json_begin(json, NULL, '{');
    json_integer(json, "caller", rows[calls->callers.at[row]]);
    json_integer(json, "callee", rows[calls->ids.at[row]]);
    put_cells(json, answer, calls, row, NONE);
    for (uint32_t c = 0; c < calls->columns.count; c++) {
        const char *name = calls->columns.at[c].name;
        if (calls->columns.at[c].event != 0)
            continue;
        if (table_row(calls, row)[c].kind == CELL_UNKNOWN) {
            json_string(json, name, NULL);
            continue;
        }
        json_begin(json, name, '{');
        for (uint32_t e = 0; e < answer->events.count; e++)
            put_cell(json, answer, answer->events.at[e].name, table_cell(calls, row, name, e));
        json_end(json, '}');
    }
    json_end(json, '}');
}

static void put_cycle(Json *json, const Answer *answer, uint32_t index, const uint32_t *rows) {
    const CycleSummary *cycle = &answer->cycles.at[index];
    json_begin(json, NULL, '{');
    json_integer(json, "number", cycle->number);
    json_integer(json, "size", cycle->members.count);
    json_integer(json, "calls_from_outside", cycle->calls_from_outside);
    json_integer(json, "calls_from_inside", cycle->calls_from_inside);
    put_costs(json, answer, &answer->cycle_table, index);
    json_begin(json, "members", '[');
    FOR_EACH_ID (member, cycle->members)
        if (rows[member] != NONE)
            json_integer(json, NULL, rows[member]);
    json_end(json, ']');
    json_end(json, '}');
}

static void put_calls_and_cycles(Json *json, const Answer *answer) {
    const uint32_t *rows = table_rows_by_id(json->out->buffer.arena, answer, answer->tables.at);
    json_begin(json, "calls", '[');
    for (uint32_t row = 0; row < answer->calls.ids.count; row++)
        put_call(json, answer, row, rows);
    json_end(json, ']');
    json_begin(json, "cycles", '[');
    for (uint32_t i = 0; i < answer->cycles.count; i++)
        put_cycle(json, answer, i, rows);
    json_end(json, ']');
}

/* A suite */

/* Each side of a total is a member of its own here. */
static void put_total(Json *json, const Answer *answer, uint32_t row) {
    const Table *totals = &answer->totals;
    json_begin(json, NULL, '{');
    for (uint32_t c = 0; c < totals->columns.count; c++) {
        const Cell cell = table_row(totals, row)[c];
        const char *name = totals->columns.at[c].name;
        if (!cell_has_sides(cell))
            put_cell(json, answer, name, cell);
        for (uint32_t side = 0; cell_has_sides(cell) && side < answer->sides.count; side++)
            put_cell(json, answer, side_key(json->out, &answer->sides.at[side], name),
                     cell.sides[side]);
    }
    json_end(json, '}');
}

static void put_benchmark(Json *json, const Answer *answer, const BenchmarkSummary *benchmark) {
    json_begin(json, NULL, '{');
    json_string(json, "benchmark", benchmark->path);
    json_string(json, "status", BENCHMARK_STATUS_NAMES[benchmark->status]);
    put_verdict(json, answer, "verdict", benchmark->fails);
    json_string(json, "problem", benchmark->problem);
    json_begin(json, "events", '[');
    for (uint32_t row = benchmark->first_row; row < benchmark->first_row + benchmark->row_count;
         row++)
        if (*table_cell(&answer->totals, row, "event", NONE).text)
            put_total(json, answer, row);
    json_end(json, ']');
    if (out_section(json->out, benchmark->id).bytes.length == 0)
        put_functions(json, answer, &(Table){0});
    json_end(json, '}');
}

static void put_suite(Json *json, const Answer *answer) {
    const SuiteSummary *suite = answer->suite;
    put_verdict(json, answer, "verdict", answer->fails);
    json_strings(json, "filters", answer->sides.at->filters);
    json_integer(json, "passed_over", suite->passed_over + suite->superseded);
    json_integer(json, "hidden", suite->count - suite->shown.count);
    json_begin(json, "benchmarks", '[');
    for (uint32_t i = 0; i < suite->shown.count; i++)
        put_benchmark(json, answer, &suite->shown.at[i]);
    json_end(json, ']');
}

/* The section has the last members of the benchmark's object. */
void write_json_section(Output *out, const Answer *answer, const char *path) {
    (void)path;
    Json json = {out, SUITE_LINE_DEPTH, .depth = SUITE_LINE_DEPTH - 1, .after_value = true};
    put_functions(&json, answer, answer->tables.at);
}

/* A history */

static void put_objects(Json *json, const Answer *answer, const char *key, const Table *table) {
    json_begin(json, key, '[');
    for (uint32_t row = 0; row < table->ids.count; row++) {
        json_begin(json, NULL, '{');
        put_cells(json, answer, table, row, NONE);
        json_end(json, '}');
    }
    json_end(json, ']');
}

static void put_history(Json *json, const Answer *answer) {
    put_verdict(json, answer, "verdict", answer->fails);
    json_strings(json, "filters", answer->history->filters);
    json_integer(json, "passed_over", answer->history->passed_over);
    put_objects(json, answer, "series", &answer->totals);
    put_objects(json, answer, "runs", answer->tables.at);
}

void write_json(Output *out, const Answer *answer) {
    Json json = {out, .line_depth = answer->suite ? SUITE_LINE_DEPTH : LINE_DEPTH};
    json_begin(&json, NULL, '{');
    json_string(&json, "format",
                answer->suite             ? "cgreport-suite"
                : answer->history         ? "cgreport-history"
                : answer->sides.count > 1 ? "cgreport-diff"
                                          : "cgreport");
    json_integer(&json, "version", JSON_FORMAT_VERSION);
    if (answer->suite) {
        put_suite(&json, answer);
    } else if (answer->history) {
        put_history(&json, answer);
    } else {
        put_summary(&json, answer);
        put_functions(&json, answer, answer->tables.at);
        if (answer->sides.count == 1)
            put_calls_and_cycles(&json, answer);
    }
    json_end(&json, '}');
    out_end_line(out);
}
