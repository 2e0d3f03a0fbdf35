/* JSON, with one function, call or cycle to a line. cgreport(1) describes the members. */
#include "base/utf8.h"
#include "format/format.h"
#include "graph/calls.h"
#include "profile/event.h"
#include "report/number.h"
#include "report/rows.h"

/* Members may be added under one version. A change to those that exist needs the next. */
enum { JSON_FORMAT_VERSION = 1 };

typedef struct Json {
    const Report *report;
    Output *out;
    int depth;
    bool after_value; /* the next item needs a comma */
} Json;

/* Items down to this depth begin a line. */
enum { LINE_DEPTH = 2 };

static void put_quoted(Output *out, Span text) {
    out_raw(out, "\"");
    while (text.length > 0) {
        const Character c = utf8_first(text);
        if (c.code == '"' || c.code == '\\')
            out_raw(out, "\\");
        if (!c.valid || character_is_control(c))
            out_format(out, "\\u%04x", c.valid ? c.code : 0xfffd);
        else
            text_add_span(&out->buffer, (Span){text.at, c.length});
        text = span_between(text.at + c.length, span_end(text));
    }
    out_raw(out, "\"");
}

/* Begins a member of an object, or with a null key an element of an array. */
static void item(Json *json, const char *key) {
    if (json->after_value)
        out_raw(json->out, ", ");
    if (json->depth > 0 && json->depth <= LINE_DEPTH) {
        out_end_line(json->out);
        out_spaces(json->out, 2 * (size_t)json->depth);
    }
    if (key) {
        put_quoted(json->out, span_of(key));
        out_raw(json->out, ": ");
    }
    json->after_value = true;
}

static void begin(Json *json, const char *key, const char *bracket) {
    item(json, key);
    out_raw(json->out, bracket);
    json->depth++;
    json->after_value = false;
}

static void end(Json *json, const char *bracket) {
    if (json->depth-- <= LINE_DEPTH && json->after_value) {
        out_end_line(json->out);
        out_spaces(json->out, 2 * (size_t)json->depth);
    }
    out_raw(json->out, bracket);
    json->after_value = true;
}

static void string(Json *json, const char *key, const char *value) {
    item(json, key);
    put_quoted(json->out, span_of(value));
}

static void integer(Json *json, const char *key, Cost value) {
    item(json, key);
    out_raw(json->out, number_plain(value).text);
}

static void boolean(Json *json, const char *key, bool value) {
    item(json, key);
    out_raw(json->out, value ? "true" : "false");
}

static void put_set(Json *json, const char *key, const StringSet *set) {
    const char **strings =
        string_set_sorted(json->report->arena, set, json->report->analysis.profile->strings);
    begin(json, key, "[");
    for (uint32_t i = 0; i < set->ids.count; i++)
        string(json, NULL, strings[i]);
    end(json, "]");
}

static void put_accuracy(Json *json, Accuracy cumulative, Accuracy self) {
    boolean(json, "upper_bound", cumulative == ACCURACY_UPPER_BOUND);
    boolean(json, "estimate", cumulative == ACCURACY_ESTIMATE || self == ACCURACY_ESTIMATE);
}

static void put_change(Json *json, const char *key, Change change) {
    begin(json, key, "{");
    integer(json, "old", change.value[BEFORE]);
    integer(json, "new", change.value[AFTER]);
    end(json, "}");
}

static void put_total(Json *json, uint32_t event) {
    const Profile *profile = json->report->analysis.profile;
    const Costs *costs = &json->report->analysis.costs[event];
    integer(json, "total", costs->total);
    integer(json, "unattributed", costs->unattributed);
    if (profile->origin->filters.ids.count > 0) {
        integer(json, "unfiltered", costs->whole);
        put_accuracy(json, costs->total_accuracy, ACCURACY_EXACT);
    }
    if (event_is_growth(profile, costs->event) && profile->origin->peak > 0)
        integer(json, "peak", profile->origin->peak);
}

static void put_totals(Json *json, uint32_t event) {
    const Analysis *sides = json->report->comparison->side;
    const Change total = comparison_total(json->report->comparison, event);
    put_change(json, "total", total);
    if (sides[BEFORE].profile->origin->filters.ids.count +
            sides[AFTER].profile->origin->filters.ids.count >
        0) {
        put_change(
            json, "unfiltered",
            (Change){.value = {sides[BEFORE].costs[event].whole, sides[AFTER].costs[event].whole}});
        put_accuracy(json, total.accuracy, ACCURACY_EXACT);
    }
}

static void put_events(Json *json) {
    const Analysis *analysis = &json->report->analysis;
    begin(json, "events", "[");
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        begin(json, NULL, "{");
        string(json, "name", analysis_event_name(analysis, e));
        string(json, "meaning", event_meaning(analysis->profile, analysis->costs[e].event));
        (json->report->comparison ? put_totals : put_total)(json, e);
        end(json, "}");
    }
    end(json, "]");
}

static void put_identity(Json *json, const Label *label) {
    string(json, "name", label->name);
    string(json, "file", label->file);
    string(json, "object", label->object);
    if (label->line != NONE)
        integer(json, "line", label->line);
}

static void put_costs(Json *json, NodeId node) {
    const Analysis *analysis = &json->report->analysis;
    begin(json, "costs", "{");
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        begin(json, analysis_event_name(analysis, e), "{");
        integer(json, "self", analysis->costs[e].self[node]);
        integer(json, "cumulative", analysis->costs[e].cumulative[node]);
        put_accuracy(json, analysis->costs[e].accuracy[node],
                     graph_accuracy(analysis->graph, node, ESTIMATED_SELF));
        end(json, "}");
    }
    end(json, "}");
}

static void put_functions(Json *json, Ids functions, const uint32_t *id) {
    const Graph *graph = json->report->analysis.graph;
    begin(json, "functions", "[");
    FOR_EACH_ID (f, functions) {
        begin(json, NULL, "{");
        integer(json, "id", id[f]);
        put_identity(json, &graph->labels[f]);
        integer(json, "calls", graph->calls[f]);
        integer(json, "cycle", graph_cycle_number(graph, f));
        put_costs(json, f);
        end(json, "}");
    }
    end(json, "]");
}

/* `calls` is by event and call. */
static void put_call_costs(Json *json, const CallCost *const *calls, CallId c) {
    const Analysis *analysis = &json->report->analysis;
    bool is_known = true;
    bool is_estimate = false;
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        is_known &= calls[e][c].is_known;
        is_estimate |=
            calls[e][c].is_shared || analysis->costs[e].call_accuracy == ACCURACY_ESTIMATE;
    }
    boolean(json, "estimate", is_estimate);
    begin(json, "costs", "{");
    for (uint32_t e = 0; e < analysis->event_count; e++)
        integer(json, analysis_event_name(analysis, e), analysis->costs[e].call[c]);
    end(json, "}");
    if (!is_known) {
        item(json, "outermost");
        out_raw(json->out, "null");
        return;
    }
    begin(json, "outermost", "{");
    for (uint32_t e = 0; e < analysis->event_count; e++)
        integer(json, analysis_event_name(analysis, e), calls[e][c].cost);
    end(json, "}");
}

static void put_calls(Json *json, Ids functions, const uint32_t *id) {
    Arena *arena = json->report->arena;
    const Analysis *analysis = &json->report->analysis;
    const Lists calls_from = graph_calls_from(arena, analysis->graph);
    const CallCost *calls[MAX_EVENTS];
    for (uint32_t e = 0; e < analysis->event_count; e++)
        calls[e] = calls_find(arena, analysis->graph, &analysis->costs[e]);
    begin(json, "calls", "[");
    FOR_EACH_ID (f, functions) {
        FOR_EACH_ID (c, lists_at(calls_from, f)) {
            const Call *call = &analysis->profile->calls.at[c];
            if (id[call->callee] == NONE)
                continue;
            begin(json, NULL, "{");
            integer(json, "caller", id[f]);
            integer(json, "callee", id[call->callee]);
            integer(json, "count", call->count);
            boolean(json, "recursive", graph_is_recursive(analysis->graph, c));
            put_call_costs(json, calls, c);
            end(json, "}");
        }
    }
    end(json, "]");
}

static void put_cycles(Json *json, const uint32_t *id) {
    const Graph *graph = json->report->analysis.graph;
    begin(json, "cycles", "[");
    for (NodeId cycle = graph->function_count; cycle < graph->node_count; cycle++) {
        begin(json, NULL, "{");
        integer(json, "number", graph_cycle_number(graph, cycle));
        integer(json, "size", graph_functions(graph, cycle).count);
        integer(json, "calls_from_outside", graph_outside_calls(graph, cycle));
        integer(json, "calls_from_inside", graph->inner_calls[cycle]);
        put_costs(json, cycle);
        begin(json, "members", "[");
        FOR_EACH_ID (member, graph_functions(graph, cycle))
            if (id[member] != NONE)
                integer(json, NULL, id[member]);
        end(json, "]");
        end(json, "}");
    }
    end(json, "]");
}

/* Whether either origin lacks something. Outside a comparison the two are the same. */
static void put_gaps(Json *json, const Origin *a, const Origin *b) {
    Arena *arena = json->report->arena;
    boolean(json, "incomplete", origin_has(a, MARK_INCOMPLETE) || origin_has(b, MARK_INCOMPLETE));
    boolean(json, "partial",
            dumps_of_partial_runs(arena, a->dumps).count > 0 ||
                dumps_of_partial_runs(arena, b->dumps).count > 0);
}

static void put_profile(Json *json) {
    const Report *report = json->report;
    const Rows rows = rows_of_nodes(report, &report->options->selection, NO_CYCLES);
    uint32_t *id = NEW(report->arena, uint32_t, report->analysis.graph->function_count);
    for (FunctionId f = 0; f < report->analysis.graph->function_count; f++)
        id[f] = NONE;
    for (uint32_t i = 0; i < rows.ids.count; i++)
        id[rows.ids.at[i]] = i;

    put_set(json, "commands", &report->analysis.profile->origin->commands);
    put_gaps(json, report->analysis.profile->origin, report->analysis.profile->origin);
    put_set(json, "filters", &json->report->analysis.profile->origin->filters);
    put_events(json);
    integer(json, "hidden", hidden_count(rows.hidden));
    put_functions(json, rows.ids, id);
    put_calls(json, rows.ids, id);
    put_cycles(json, id);
}

static void put_pair(Json *json, Pair pair) {
    const Comparison *comparison = json->report->comparison;
    begin(json, NULL, "{");
    put_identity(json, comparison_label(comparison, pair));
    string(json, "status", pair_status(pair));
    put_change(json, "calls", comparison_changes(comparison, pair, 0).calls);
    begin(json, "costs", "{");
    for (uint32_t e = 0; e < json->report->analysis.event_count; e++) {
        const Changes changes = comparison_changes(comparison, pair, e);
        begin(json, analysis_event_name(&json->report->analysis, e), "{");
        put_change(json, "self", changes.self);
        put_change(json, "cumulative", changes.cumulative);
        put_accuracy(json, changes.cumulative.accuracy, changes.self.accuracy);
        end(json, "}");
    }
    end(json, "}");
    end(json, "}");
}

static void put_comparison(Json *json) {
    const Comparison *comparison = json->report->comparison;
    const Rows rows = rows_of_changes(json->report);
    put_set(json, "old_commands", &comparison->side[BEFORE].profile->origin->commands);
    put_set(json, "new_commands", &comparison->side[AFTER].profile->origin->commands);
    put_gaps(json, comparison->side[BEFORE].profile->origin,
             comparison->side[AFTER].profile->origin);
    put_set(json, "filters", &json->report->analysis.profile->origin->filters);
    put_events(json);
    integer(json, "hidden", hidden_count(rows.hidden));
    begin(json, "functions", "[");
    FOR_EACH_ID (i, rows.ids)
        put_pair(json, comparison->pairs.at[i]);
    end(json, "]");
}

void format_json(const Report *report) {
    Json json = {.report = report, .out = report->out};
    begin(&json, NULL, "{");
    string(&json, "format", report->comparison ? "cgreport-diff" : "cgreport");
    integer(&json, "version", JSON_FORMAT_VERSION);
    if (report->comparison)
        put_comparison(&json);
    else
        put_profile(&json);
    end(&json, "}");
    out_end_line(report->out);
}
