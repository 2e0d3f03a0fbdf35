/* JSON, with one function, call or cycle to a line. cgreport(5) describes the members. */
#include "format/format.h"
#include "format/notation.h"
#include "graph/calls.h"
#include "profile/event.h"
#include "report/suite.h"

/* Members may be added under one version. A change to those that exist needs the next. */
enum { JSON_FORMAT_VERSION = 1 };

static void put_set(Json *json, const char *key, const StringSet *set) {
    const char **strings =
        string_set_sorted(json->report->arena, set, json->report->analysis.profile->strings);
    json_begin(json, key, "[");
    for (uint32_t i = 0; i < set->ids.count; i++)
        json_string(json, NULL, strings[i]);
    json_end(json, "]");
}

static void put_accuracy(Json *json, bool is_bound, Accuracy cumulative, Accuracy self) {
    json_boolean(json, "upper_bound", is_bound);
    json_boolean(json, "estimate", cumulative == ACCURACY_ESTIMATE || self == ACCURACY_ESTIMATE);
}

static void put_total_accuracy(Json *json, Accuracy accuracy) {
    put_accuracy(json, accuracy == ACCURACY_UPPER_BOUND, accuracy, ACCURACY_EXACT);
}

static void put_change(Json *json, const char *key, Change change) {
    json_begin(json, key, "{");
    json_integer(json, "old", change.value[BEFORE]);
    json_integer(json, "new", change.value[AFTER]);
    json_end(json, "}");
}

/* Null without a gate. */
static void put_verdict(Json *json, const char *key, bool fails) {
    json_string(json, key, json->report->options->has_gate ? verdict_word(fails) : NULL);
}

static void put_total(Json *json, uint32_t event) {
    const Profile *profile = json->report->analysis.profile;
    const Costs *costs = &json->report->analysis.costs[event];
    json_integer(json, "total", costs->total);
    json_integer(json, "unattributed", costs->unattributed);
    if (profile->origin->filters.ids.count > 0)
        json_integer(json, "unfiltered", costs->whole);
    if (profile->origin->filters.ids.count > 0 || costs->total_accuracy != ACCURACY_EXACT)
        put_total_accuracy(json, costs->total_accuracy);
    if (event_is_growth(profile, costs->event) && profile->origin->peak > 0)
        json_integer(json, "peak", profile->origin->peak);
}

static void put_totals(Json *json, uint32_t event) {
    const Analysis *sides = json->report->comparison->side;
    const Verdict *verdict = &json->report->verdicts[event];
    const bool is_filtered = sides[BEFORE].profile->origin->filters.ids.count > 0 ||
                             sides[AFTER].profile->origin->filters.ids.count > 0;
    put_change(json, "total", verdict->total);
    if (json->report->options->has_gate)
        put_verdict(json, "verdict", verdict->fails);
    if (is_filtered)
        put_change(json, "unfiltered", verdict->whole);
    if (is_filtered && json->report->options->has_gate)
        put_verdict(json, "unfiltered_verdict", verdict_on_whole_run(verdict).fails);
    if (is_filtered || verdict->total.accuracy != ACCURACY_EXACT)
        put_total_accuracy(json, verdict->total.accuracy);
}

static void put_events(Json *json) {
    const Analysis *analysis = &json->report->analysis;
    json_begin(json, "events", "[");
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        json_begin(json, NULL, "{");
        json_string(json, "name", analysis_event_name(analysis, e));
        json_string(json, "meaning", event_meaning(analysis->profile, analysis->costs[e].event));
        (json->report->comparison ? put_totals : put_total)(json, e);
        json_end(json, "}");
    }
    json_end(json, "]");
}

static void put_identity(Json *json, const Label *label) {
    json_string(json, "name", label->name);
    json_string(json, "file", label->file);
    json_string(json, "object", label->object);
    if (label->line != NONE)
        json_integer(json, "line", label->line);
}

static void put_costs(Json *json, NodeId node) {
    const Analysis *analysis = &json->report->analysis;
    json_begin(json, "costs", "{");
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        json_begin(json, analysis_event_name(analysis, e), "{");
        json_integer(json, "self", analysis->costs[e].self[node]);
        json_integer(json, "cumulative", analysis->costs[e].cumulative[node]);
        put_accuracy(json, costs_is_bound(&analysis->costs[e], node),
                     analysis->costs[e].accuracy[node],
                     graph_accuracy(analysis->graph, node, ESTIMATED_SELF));
        json_end(json, "}");
    }
    json_end(json, "}");
}

static void put_functions(Json *json, Ids functions, const uint32_t *id) {
    const Graph *graph = json->report->analysis.graph;
    json_begin(json, "functions", "[");
    FOR_EACH_ID (f, functions) {
        json_begin(json, NULL, "{");
        json_integer(json, "id", id[f]);
        put_identity(json, &graph->labels[f]);
        json_integer(json, "calls", graph->calls[f]);
        json_integer(json, "cycle", graph_cycle_number(graph, f));
        put_costs(json, f);
        json_end(json, "}");
    }
    json_end(json, "]");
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
    json_boolean(json, "estimate", is_estimate);
    json_begin(json, "costs", "{");
    for (uint32_t e = 0; e < analysis->event_count; e++)
        json_integer(json, analysis_event_name(analysis, e), analysis->costs[e].call[c]);
    json_end(json, "}");
    if (!is_known) {
        json_string(json, "outermost", NULL);
        return;
    }
    json_begin(json, "outermost", "{");
    for (uint32_t e = 0; e < analysis->event_count; e++)
        json_integer(json, analysis_event_name(analysis, e), calls[e][c].cost);
    json_end(json, "}");
}

static void put_calls(Json *json, Ids functions, const uint32_t *id) {
    Arena *arena = json->report->arena;
    const Analysis *analysis = &json->report->analysis;
    const Lists calls_from = graph_calls_from(arena, analysis->graph);
    const CallCost *calls[MAX_EVENTS];
    for (uint32_t e = 0; e < analysis->event_count; e++)
        calls[e] = calls_find(arena, analysis->graph, &analysis->costs[e]);
    json_begin(json, "calls", "[");
    FOR_EACH_ID (f, functions) {
        FOR_EACH_ID (c, lists_at(calls_from, f)) {
            const Call *call = &analysis->profile->calls.at[c];
            if (id[call->callee] == NONE)
                continue;
            json_begin(json, NULL, "{");
            json_integer(json, "caller", id[f]);
            json_integer(json, "callee", id[call->callee]);
            json_integer(json, "count", call->count);
            json_boolean(json, "recursive", graph_is_recursive(analysis->graph, c));
            put_call_costs(json, calls, c);
            json_end(json, "}");
        }
    }
    json_end(json, "]");
}

static void put_cycles(Json *json, const uint32_t *id) {
    const Graph *graph = json->report->analysis.graph;
    json_begin(json, "cycles", "[");
    for (NodeId cycle = graph->function_count; cycle < graph->node_count; cycle++) {
        json_begin(json, NULL, "{");
        json_integer(json, "number", graph_cycle_number(graph, cycle));
        json_integer(json, "size", graph_functions(graph, cycle).count);
        json_integer(json, "calls_from_outside", graph_outside_calls(graph, cycle));
        json_integer(json, "calls_from_inside", graph->inner_calls[cycle]);
        put_costs(json, cycle);
        json_begin(json, "members", "[");
        FOR_EACH_ID (member, graph_functions(graph, cycle))
            if (id[member] != NONE)
                json_integer(json, NULL, id[member]);
        json_end(json, "]");
        json_end(json, "}");
    }
    json_end(json, "]");
}

/* Whether either origin lacks something. Outside a comparison the two are the same. */
static void put_gaps(Json *json, const Origin *a, const Origin *b) {
    Arena *arena = json->report->arena;
    json_boolean(json, "incomplete",
                 origin_has(a, MARK_INCOMPLETE) || origin_has(b, MARK_INCOMPLETE));
    json_boolean(json, "partial",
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
    json_integer(json, "hidden", hidden_count(rows.hidden));
    put_functions(json, rows.ids, id);
    put_calls(json, rows.ids, id);
    put_cycles(json, id);
}

static void put_pair(Json *json, Pair pair) {
    const Comparison *comparison = json->report->comparison;
    json_begin(json, NULL, "{");
    put_identity(json, comparison_label(comparison, pair));
    json_string(json, "status", pair_status(pair));
    put_change(json, "calls", comparison_changes(comparison, pair, 0).calls);
    json_begin(json, "costs", "{");
    for (uint32_t e = 0; e < json->report->analysis.event_count; e++) {
        const Changes changes = comparison_changes(comparison, pair, e);
        json_begin(json, analysis_event_name(&json->report->analysis, e), "{");
        put_change(json, "self", changes.self);
        put_change(json, "cumulative", changes.cumulative);
        put_accuracy(json, changes.has_bound, changes.cumulative.accuracy, changes.self.accuracy);
        json_end(json, "}");
    }
    json_end(json, "}");
    json_end(json, "}");
}

static void put_pairs(Json *json) {
    const Rows rows = json->report->comparison ? rows_of_changes(json->report) : (Rows){0};
    json_integer(json, "hidden", hidden_count(rows.hidden));
    json_begin(json, "functions", "[");
    FOR_EACH_ID (i, rows.ids)
        put_pair(json, json->report->comparison->pairs.at[i]);
    json_end(json, "]");
}

static void put_comparison(Json *json) {
    const Comparison *comparison = json->report->comparison;
    if (json->report->options->has_gate)
        put_verdict(json, "verdict", report_fails(json->report));
    put_set(json, "old_commands", &comparison->side[BEFORE].profile->origin->commands);
    put_set(json, "new_commands", &comparison->side[AFTER].profile->origin->commands);
    put_gaps(json, comparison->side[BEFORE].profile->origin,
             comparison->side[AFTER].profile->origin);
    put_set(json, "filters", &json->report->analysis.profile->origin->filters);
    put_events(json);
    put_pairs(json);
}

/* `keys` is by side. */
static void put_benchmark_totals(Json *json, const Benchmark *benchmark, const char *const *keys,
                                 Change totals) {
    for (int side = BEFORE; side < SIDES; side++) {
        if (benchmark->has_total[side])
            json_integer(json, keys[side], totals.value[side]);
        else
            json_string(json, keys[side], NULL);
    }
}

static void put_benchmark_event(Json *json, const Benchmark *benchmark, uint32_t e) {
    static const char *const TOTALS[SIDES] = {"old_total", "new_total"};
    static const char *const UNFILTERED[SIDES] = {"old_unfiltered", "new_unfiltered"};
    const Verdict *verdict = &benchmark->verdicts[e];
    json_begin(json, NULL, "{");
    json_string(json, "event", verdict->event);
    put_benchmark_totals(json, benchmark, TOTALS, verdict->total);
    json_string(json, "status", STANDING_NAMES[benchmark_standing_in(benchmark, e)]);
    put_verdict(json, "verdict", benchmark_fails_in(benchmark, e));
    put_total_accuracy(json, verdict->total.accuracy);
    if (json->report->suite->shows_kept) {
        put_benchmark_totals(json, benchmark, UNFILTERED, verdict->whole);
        put_verdict(json, "unfiltered_verdict",
                    benchmark_is_compared(benchmark) ? verdict_on_whole_run(verdict).fails
                                                     : benchmark_fails_in(benchmark, e));
    }
    json_end(json, "}");
}

static void put_benchmark(Json *json, const Benchmark *benchmark) {
    const Report *whole = json->report;
    json_begin(json, NULL, "{");
    json_string(json, "benchmark", benchmark->path);
    json_string(json, "status", STANDING_NAMES[benchmark->standing]);
    put_verdict(json, "verdict", benchmark_fails(benchmark));
    json_string(json, "problem", benchmark->problem);
    json_begin(json, "events", "[");
    for (uint32_t e = 0; e < benchmark->event_count && *benchmark->verdicts[e].event; e++)
        put_benchmark_event(json, benchmark, e);
    json_end(json, "]");
    const Report opened =
        benchmark_is_compared(benchmark) ? suite_open(whole, benchmark) : (Report){0};
    json->report = &opened;
    put_pairs(json);
    json->report = whole;
    arena_release(opened.arena);
    json_end(json, "}");
}

static void put_suite(Json *json) {
    const Suite *suite = json->report->suite;
    const Ids rows = suite_rows(json->report);
    put_verdict(json, "verdict", suite_failure_count(suite) > 0);
    json_begin(json, "filters", "[");
    for (uint32_t i = 0; i < suite->filters.count; i++)
        json_string(json, NULL, suite->filters.at[i]);
    json_end(json, "]");
    json_integer(json, "passed_over", suite->passed_over + suite->superseded);
    json_integer(json, "hidden", suite->benchmarks.count - rows.count);
    json_begin(json, "benchmarks", "[");
    FOR_EACH_ID (i, rows)
        put_benchmark(json, &suite->benchmarks.at[i]);
    json_end(json, "]");
}

void format_json(const Report *report) {
    Json json = {.report = report, .out = report->out, .line_depth = report->suite ? 4 : 2};
    json_begin(&json, NULL, "{");
    json_string(&json, "format",
                report->suite        ? "cgreport-suite"
                : report->comparison ? "cgreport-diff"
                                     : "cgreport");
    json_integer(&json, "version", JSON_FORMAT_VERSION);
    (report->suite ? put_suite : report->comparison ? put_comparison : put_profile)(&json);
    json_end(&json, "}");
    out_end_line(report->out);
}
