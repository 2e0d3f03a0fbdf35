/*
 * Makes one analysis of the repeats of a run. It has each function and call that any repeat has,
 * and each of its figures is the median of that figure over all repeats, with 0 where one lacks it.
 * Medians need not add up, so none of them is worked out from others.
 */
#include "graph/analysis.h"

typedef struct MedianMaker {
    Arena *arena, *scratch;
    const Analysis *runs;
    uint32_t run_count;
    Profile *profile;
    const uint32_t **rows[COLUMN_CALL + 1]; /* by column, run and row: the run's own row, or NONE */
    Cost *values;                           /* room for one value of each run */
} MedianMaker;

/* Adds a run's functions and calls, and returns the ids that they have in `profile`. */
static Merged add_rows(Arena *scratch, Profile *profile, const Profile *run) {
    FunctionId *functions = NEW(scratch, FunctionId, run->functions.count);
    for (FunctionId f = 0; f < run->functions.count; f++) {
        functions[f] = profile_function(profile, run->functions.at[f].key);
        Function *joined = &profile->functions.at[functions[f]];
        joined->outermost_unknown |= run->functions.at[f].outermost_unknown;
        joined->is_inlined |= run->functions.at[f].is_inlined;
        joined->is_command |= run->functions.at[f].is_command;
    }
    CallId *calls = NEW(scratch, CallId, run->calls.count);
    for (CallId c = 0; c < run->calls.count; c++)
        calls[c] = profile_call(profile, functions[run->calls.at[c].caller],
                                functions[run->calls.at[c].callee]);
    return (Merged){functions, calls};
}

static void join_runs(MedianMaker *maker) {
    Merged *merged = NEW(maker->scratch, Merged, maker->run_count);
    for (uint32_t run = 0; run < maker->run_count; run++)
        merged[run] = add_rows(maker->scratch, maker->profile, maker->runs[run].profile);
    for (Column column = 0; column <= COLUMN_CALL; column++) {
        maker->rows[column] = NEW(maker->scratch, const uint32_t *, maker->run_count);
        for (uint32_t run = 0; run < maker->run_count; run++) {
            const uint32_t *ids = column == COLUMN_CALL ? merged[run].calls : merged[run].functions;
            uint32_t *own = nones_new(maker->scratch, profile_row_count(maker->profile, column));
            for (uint32_t i = profile_row_count(maker->runs[run].profile, column); i-- > 0;)
                own[ids[i]] = i;
            maker->rows[column][run] = own;
        }
    }
}

static Cost *column_of_medians(const MedianMaker *maker, StringId event, Column column) {
    const Cost **costs = NEW(maker->scratch, const Cost *, maker->run_count);
    for (uint32_t run = 0; run < maker->run_count; run++) {
        const Profile *own = maker->runs[run].profile;
        const EventId id = profile_find_event(own, event);
        costs[run] = id == NONE ? NULL : own->events.at[id].columns[column];
    }
    const uint32_t count = profile_row_count(maker->profile, column);
    Cost *medians = NEW(maker->arena, Cost, count);
    for (uint32_t row = 0; row < count; row++) {
        for (uint32_t run = 0; run < maker->run_count; run++) {
            const uint32_t own = maker->rows[column][run][row];
            maker->values[run] = costs[run] && own != NONE ? costs[run][own] : 0;
        }
        medians[row] = sample_median(sample_new(maker->values, maker->run_count));
    }
    return medians;
}

static void fill_profile(const MedianMaker *maker, const Profile *model) {
    Profile *profile = maker->profile;
    profile->has_inlines = model->has_inlines;
    FOR_EACH (Event, own, model->events) {
        Event event = {own->name, own->part_count, .factors = own->factors};
        for (Column column = 0; column <= COLUMN_CALL; column++)
            event.columns[column] = column_of_medians(maker, own->name, column);
        PUSH(profile->arena, profile->events, event);
    }
    for (CallId c = 0; c < profile->calls.count; c++) {
        for (uint32_t run = 0; run < maker->run_count; run++) {
            const CallId own = maker->rows[COLUMN_CALL][run][c];
            maker->values[run] = own == NONE ? 0 : maker->runs[run].profile->calls.at[own].count;
        }
        profile->calls.at[c].count = sample_median(sample_new(maker->values, maker->run_count));
    }
}

/* Sets each node's median and accuracy. Returns the sorted values, by node and then by run. */
static const Cost *gather(const MedianMaker *maker, const Graph *graph, Measure *measure,
                          uint32_t event, Cost *medians, Accuracy *accuracies) {
    Cost *all = NEW(maker->arena, Cost, (size_t)graph->node_count * maker->run_count);
    for (NodeId node = 0; node < graph->node_count; node++) {
        Cost *values = &all[(size_t)node * maker->run_count];
        accuracies[node] = ACCURACY_EXACT;
        for (uint32_t run = 0; run < maker->run_count; run++) {
            /* A cycle is the same in two runs if its first member is in it. */
            const Analysis *own = &maker->runs[run];
            const FunctionId f = maker->rows[COLUMN_SELF][run][*graph_functions(graph, node).at];
            const Figure figure =
                f == NONE
                    ? (Figure){0}
                    : measure(own, graph_is_cycle(graph, node) ? own->graph->unit[f] : f, event);
            values[run] = figure.cost;
            accuracy_lower(&accuracies[node], figure.accuracy);
        }
        medians[node] = sample_median(sample_new(values, maker->run_count));
    }
    return all;
}

static void set_totals(const MedianMaker *maker, uint32_t event, Costs *costs, Samples *samples) {
    Cost *totals = NEW(maker->arena, Cost, maker->run_count);
    Cost *wholes = NEW(maker->arena, Cost, maker->run_count);
    for (uint32_t run = 0; run < maker->run_count; run++) {
        const Costs *own = &maker->runs[run].costs[event];
        totals[run] = own->total;
        wholes[run] = own->whole;
        maker->values[run] = own->unattributed;
        accuracy_lower(&costs->total_accuracy, own->total_accuracy);
        FOR_EACH (Arc, arc, maker->runs[run].profile->arcs)
            accuracy_lower(&costs->call_accuracy, arc->accuracy);
    }
    samples->total = sample_new(totals, maker->run_count);
    samples->whole = sample_new(wholes, maker->run_count);
    costs->total = sample_median(samples->total);
    costs->whole = sample_median(samples->whole);
    costs->unattributed = sample_median(sample_new(maker->values, maker->run_count));
}

Analysis analysis_of_medians(Arena *arena, const Analysis *runs, uint32_t run_count,
                             LabelStyle style) {
    const Profile *model = runs->profile;
    Arena *scratch = arena_child(arena);
    MedianMaker maker = {arena,
                         scratch,
                         runs,
                         run_count,
                         profile_new(arena, model->strings, model->origin),
                         .values = NEW(scratch, Cost, run_count)};
    join_runs(&maker);
    fill_profile(&maker, model);

    Graph *graph = graph_new(arena, maker.profile, style);
    graph_order_by_cost(arena, graph, runs->costs->event);
    uint8_t *estimated = NEW(arena, uint8_t, graph->function_count);
    for (uint32_t run = 0; run < run_count; run++)
        for (FunctionId f = 0; f < graph->function_count; f++)
            if (maker.rows[COLUMN_SELF][run][f] != NONE)
                estimated[f] |= runs[run].graph->estimated[maker.rows[COLUMN_SELF][run][f]];
    graph->estimated = estimated;

    Accuracy *unused = NEW(scratch, Accuracy, graph->node_count); /* `estimated` has these. */
    const Cost *calls = gather(&maker, graph, measure_calls, 0, graph->calls, unused);
    Costs *costs = NEW(arena, Costs, runs->event_count);
    for (uint32_t e = 0; e < runs->event_count; e++) {
        Samples *samples = NEW(arena, Samples, 1);
        costs[e] = costs_new(arena, graph, runs->costs[e].event);
        costs[e].samples = samples;
        set_totals(&maker, e, &costs[e], samples);
        samples->values[MEASURE_CALLS] = calls;
        samples->values[MEASURE_SELF] =
            gather(&maker, graph, measure_self, e, costs[e].self, unused);
        samples->values[MEASURE_CUMULATIVE] =
            gather(&maker, graph, measure_cumulative, e, costs[e].cumulative, costs[e].accuracy);
    }
    arena_release(scratch);
    return (Analysis){maker.profile, graph, costs, runs->event_count};
}

Sample analysis_sample(const Analysis *analysis, Measure *measure, NodeId node, uint32_t event) {
    static const Cost ZEROS[MOST_REPEATS];
    const Samples *samples = analysis->costs[event].samples;
    const uint32_t count = samples->total.count;
    const Cost *all = samples->values[measure_index(measure)];
    return (Sample){node == NONE ? ZEROS : &all[(size_t)node * count], count};
}
