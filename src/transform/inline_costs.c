/*
 * The cumulative costs after inlined functions have become ordinary ones.
 *
 * A function that is inlined in no other host keeps its cost. For any other, let `all` be the sum
 * of the self costs and the real calls that it is on the stack for. A real call to the function
 * itself is left out, since that work is in the sum already. Of the other calls, only those that
 * can get back to the function count any work twice:
 *
 *     all - those calls  <=  cumulative  <=  all
 *
 * Its inlined copies also add no more than the hosts that hold them cost. None of this needs the
 * stacks, so every view has the same figures.
 */
#include "transform/inliner.h"

/* A Standing says how a function of the result is put together, in any event. */
typedef struct Standing {
    bool is_elsewhere; /* It is inlined in another host. */
    bool calls_itself; /* A real call to it is made from under it. */
    bool gets_back;    /* Some other call from under it can get back to it. */
} Standing;

typedef struct InlinedSums {
    Cost all, doubtful; /* `doubtful` is the cost of the calls that can get back. */
    Cost elsewhere; /* the part of `all` in other hosts, with the calls to the function itself */
    Cost hosts;     /* the cumulative costs of those hosts */
    FunctionId latest_host_plus_one;
} InlinedSums;

typedef struct Bounder {
    const Inliner *inliner;
    const HostReach *reach;
    Profile *result;
    Standing *standings; /* by function */
    bool *is_repeat;     /* by context: whether its function is above it, within its host */
} Bounder;

static void find_repeats(const Bounder *bounder) {
    const Inliner *inliner = bounder->inliner;
    const Context *contexts = bounder->result->contexts.at;
    for (ContextId c = inliner->first_inlined; c < bounder->result->contexts.count; c++) {
        for (ContextId above = c; (above = inliner_parent(inliner, above)) != NONE;)
            bounder->is_repeat[c] |= contexts[above].function == contexts[c].function;
        bounder->standings[contexts[c].function].is_elsewhere |= !bounder->is_repeat[c];
    }
}

/* Adds a real call to the sums of each function above it that is inlined in another host. */
static void add_call(const Bounder *bounder, InlinedSums *sums, const Arc *arc, Cost cost) {
    const Context *contexts = bounder->result->contexts.at;
    const FunctionId callee = contexts[arc->callee].function;
    for (ContextId c = arc->caller; c != NONE; c = inliner_parent(bounder->inliner, c)) {
        const FunctionId f = contexts[c].function;
        Standing *standing = &bounder->standings[f];
        if (!standing->is_elsewhere || bounder->is_repeat[c])
            continue;
        standing->calls_itself |= callee == f;
        if (callee == f)
            continue;
        cost_add(bounder->result->arena->errors, &sums[f].all, cost);
        if (host_reach_gets_back(bounder->reach, callee, f)) {
            standing->gets_back = true;
            cost_raise_bound(&sums[f].doubtful, cost);
        }
    }
}

static void add_up(const Bounder *bounder, uint32_t event, InlinedSums *sums) {
    const Inliner *inliner = bounder->inliner;
    const Profile *result = bounder->result;
    const Cost *self = builder_column(&inliner->builder, result, event, COLUMN_CONTEXT);
    const Cost *arcs = builder_column(&inliner->builder, result, event, COLUMN_ARC);
    for (ContextId c = 0; c < result->contexts.count; c++)
        for (ContextId at = c; self[c] != 0 && at != NONE; at = inliner_parent(inliner, at))
            if (!bounder->is_repeat[at])
                cost_add(result->arena->errors, &sums[result->contexts.at[at].function].all,
                         self[c]);
    for (ArcId a = inliner->hosts.count; a < result->arcs.count; a++)
        add_call(bounder, sums, &result->arcs.at[a], arcs[a]);
    for (ArcId a = 0; a < inliner->hosts.count; a++) {
        const ContextId c = result->arcs.at[a].callee;
        const FunctionId host = inliner->hosts.at[a];
        InlinedSums *sum = &sums[result->contexts.at[c].function];
        if (bounder->is_repeat[c])
            continue;
        cost_raise_bound(&sum->elsewhere, arcs[a]);
        if (sum->latest_host_plus_one != host + 1)
            cost_raise_bound(&sum->hosts, inliner->builder.source.costs[event].cumulative[host]);
        sum->latest_host_plus_one = host + 1;
    }
}

static void bound_event(const Bounder *bounder, uint32_t event) {
    const Builder *builder = &bounder->inliner->builder;
    const Graph *graph = builder->source.graph;
    const Costs *costs = &builder->source.costs[event];
    Bounds *bounds = builder_add_bounds(builder, event);
    InlinedSums *sums = NEW(builder->scratch, InlinedSums, bounder->result->functions.count);
    add_up(bounder, event, sums);
    for (FunctionId f = 0; f < bounder->result->functions.count; f++) {
        const Standing standing = bounder->standings[f];
        bool is_known = !standing.gets_back;
        if (f < graph->function_count)
            bounds_fix(bounds, f, costs->cumulative[f], costs->accuracy[f]);
        if (standing.is_elsewhere) {
            const InlinedSums sum = sums[f];
            Cost most = bounds->most[f];
            cost_raise_bound(&most, cost_min(sum.elsewhere, sum.hosts));
            bounds->least[f] = cost_max(bounds->least[f], cost_max(sum.all, 0) - sum.doubtful);
            bounds->most[f] = cost_max(is_known ? 0 : cost_min(most, sum.all), bounds->least[f]);
        } else if (f < graph->function_count) {
            is_known = graph->unit[f] == f || costs->knows_outermost[f];
        }
        bounder->result->functions.at[f].outermost_unknown |= !is_known;
        builder_column(builder, bounder->result, event, COLUMN_OUTERMOST)[f] =
            standing.is_elsewhere && costs->negative ? sums[f].all : bounds->most[f];
    }
    arena_release(sums);
}

/* A host's own depths hold only as long as no other host has its code. */
static void set_depths(const Bounder *bounder) {
    const Graph *graph = bounder->inliner->builder.source.graph;
    for (ContextId c = 0; c < bounder->result->contexts.count; c++) {
        Context *context = &bounder->result->contexts.at[c];
        const FunctionId f = context->function;
        const Standing standing = bounder->standings[f];
        if (standing.gets_back || standing.calls_itself)
            context->depth = DEPTH_UNKNOWN;
        else if (bounder->is_repeat[c])
            context->depth = DEPTH_NESTED;
        else if (standing.is_elsewhere || (graph->unit[f] == f && graph->inner_calls[f] == 0))
            context->depth = DEPTH_OUTERMOST;
    }
}

void inliner_bound_costs(const Inliner *inliner, const HostReach *reach) {
    const Builder *builder = &inliner->builder;
    Profile *result = builder->result;
    const Bounder bounder = {inliner, reach, result,
                             NEW(builder->scratch, Standing, result->functions.count),
                             NEW(builder->scratch, bool, result->contexts.count)};
    find_repeats(&bounder);
    for (uint32_t e = 0; e < builder->source.event_count; e++)
        bound_event(&bounder, e);
    set_depths(&bounder);
    /* The depths were checked in the source, and the new cycles must not discredit them. */
    result->origin->marks &= ~(unsigned)MARK_DEPTHS;
}
