#include "parse/contexts.h"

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

static void add_if_outermost(const Profile *run, Cost *outermost, ContextId id, Cost cost) {
    const Context *context = &run->contexts.at[id];
    if (context->depth == DEPTH_OUTERMOST)
        cost_add(run->arena->errors, &outermost[context->function], cost);
}

void contexts_replace_calls(Profile *run, EventId event) {
    Cost *const *columns = run->events.at[event].columns;
    memset(columns[COLUMN_CALL], 0, run->calls.count * sizeof(Cost));
    memset(columns[COLUMN_OUTERMOST], 0, run->functions.count * sizeof(Cost));
    for (ContextId c = 0; c < run->contexts.count; c++)
        add_if_outermost(run, columns[COLUMN_OUTERMOST], c, columns[COLUMN_CONTEXT][c]);
    for (ArcId a = 0; a < run->arcs.count; a++) {
        const Arc *arc = &run->arcs.at[a];
        add_if_outermost(run, columns[COLUMN_OUTERMOST], arc->caller, columns[COLUMN_ARC][a]);
        cost_add(run->arena->errors, &columns[COLUMN_CALL][arc->call], columns[COLUMN_ARC][a]);
    }

    bool *shared = NEW(run->arena, bool, run->sites.count);
    sites_fit_costs(run, event, shared);
    for (SiteId s = 0; s < run->sites.count; s++)
        run->sites.at[s].growth_estimated = shared[s];
}
