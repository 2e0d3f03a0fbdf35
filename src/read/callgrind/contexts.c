#include "read/callgrind/contexts.h"

#include "profile/sites.h"

void contexts_from_functions(Profile *run) {
    for (FunctionId f = 0; f < run->functions.count; f++)
        profile_context(run, f, 0, DEPTH_UNKNOWN);
    for (CallId c = 0; c < run->calls.count; c++) {
        const Call call = run->calls.at[c];
        profile_arc(run, call.caller, call.callee, c);
        run->arcs.at[c].count = call.count;
    }
    for (EventId e = 0; e < run->events.count; e++) {
        Cost *const *columns = run->events.at[e].columns;
        if (!columns[COLUMN_CONTEXT])
            continue;
        memcpy(columns[COLUMN_CONTEXT], columns[COLUMN_SELF], run->functions.count * sizeof(Cost));
        memcpy(columns[COLUMN_ARC], columns[COLUMN_CALL], run->calls.count * sizeof(Cost));
    }
}

void contexts_start_roots(Profile *run) {
    for (ContextId c = 0; c < run->contexts.count; c++)
        if (run->contexts.at[c].called_until == 0)
            PUSH(run->arena, run->starts, (Start){c, 1});
}

/* A function's id is the run's own, but its strings are the same in every run. */
static uint64_t digest_with(uint64_t above, FunctionKey key) {
    return hash_mix(hash_mix(above ^ key.name) ^ ((uint64_t)key.file << 32 | key.object));
}

ContextId stacker_find(Stacker *stacker, ContextId caller, FunctionId function, Depth depth) {
    enum { NOTHING_ABOVE = 2 }; /* unlike what any other producer's contexts have */
    Profile *run = stacker->run;
    const uint64_t above = caller == NONE ? NOTHING_ABOVE : stacker->contexts.at[caller].digest;
    const ContextId context = profile_context(run, function, above, depth);
    if (context == stacker->contexts.count)
        PUSH(stacker->scratch, stacker->contexts,
             (Stacked){.function = function,
                       .way_in = caller == NONE ? NONE : profile_arc(run, caller, context, NONE),
                       .latest = NONE,
                       .next = NONE,
                       .digest = digest_with(above, run->functions.at[function].key)});
    return context;
}

void stacker_finish(const Stacker *stacker) {
    Profile *run = stacker->run;
    Errors *errors = run->arena->errors;
    for (ContextId c = 0; c < stacker->contexts.count; c++)
        if (stacker->contexts.at[c].way_in == NONE)
            PUSH(run->arena, run->starts, (Start){c, stacker->contexts.at[c].count});
    for (ArcId a = 0; a < run->arcs.count; a++) {
        Arc *arc = &run->arcs.at[a];
        const Stacked *callee = &stacker->contexts.at[arc->callee];
        arc->count = callee->count;
        arc->call = profile_call(run, stacker->contexts.at[arc->caller].function, callee->function);
    }
    for (EventId e = 0; e < run->events.count; e++) {
        Cost *const *columns = run->events.at[e].columns;
        /* A callee's arc is newer than its caller's. */
        for (ArcId a = run->arcs.count; columns[COLUMN_ARC] && a-- > 0;) {
            const ArcId above = stacker->contexts.at[run->arcs.at[a].caller].way_in;
            cost_add(errors, &columns[COLUMN_ARC][a],
                     columns[COLUMN_CONTEXT][run->arcs.at[a].callee]);
            if (above != NONE)
                cost_add(errors, &columns[COLUMN_ARC][above], columns[COLUMN_ARC][a]);
        }
    }
}

void contexts_replace_calls(Profile *run, EventId event) {
    profile_sum_arcs(run, event);
    bool *shared = NEW(run->arena, bool, run->sites.count);
    sites_fit_costs(run, event, shared);
    for (SiteId s = 0; s < run->sites.count; s++)
        run->sites.at[s].growth_estimated = shared[s];
}
