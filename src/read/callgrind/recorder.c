#include "read/callgrind/recorder.h"

#include "profile/sites.h"

Recorder *recorder_new(Arena *arena, const Profile *sum, const ParseOptions *options) {
    Recorder *recorder = NEW(arena, Recorder, 1);
    recorder->arena = arena;
    recorder->errors = arena->errors;
    recorder->options = options;
    recorder->profile = profile_new(arena, sum->strings, sum->origin);
    recorder->function = NONE;
    return recorder;
}

void recorder_set_dialect(Recorder *recorder, const Dialect *dialect) {
    const ParseOptions *options = recorder->options;
    recorder->outermost = dialect->outermost;
    recorder->has_growth = dialect->has_growth;
    recorder->keeps_contexts =
        (options->keep_contexts &&
         (dialect->has_contexts || dialect->outermost == OUTERMOST_BY_ORDER)) ||
        (dialect->has_growth && !options->first_event_only);
    if (recorder->outermost == OUTERMOST_BY_ORDER && !recorder->xdebug.spool)
        recorder->xdebug.spool = spool_new(recorder->arena);
}

void recorder_begin_part(Recorder *recorder, Profile *profile, const Header *header) {
    recorder->profile = profile;
    recorder->has_start |= header->part <= 1 && header->thread <= 1;
    recorder->event_count = header->event_count;
    recorder->detailed_count = recorder->xdebug.event_count =
        header->events[0] == profile->origin->only_event ? 1 : header->event_count;
    /* Add all events before taking pointers to any, since adding one moves the others. */
    for (uint32_t i = 0; i < header->event_count; i++)
        profile_event(profile, header->events[i]);
    for (uint32_t i = 0; i < header->event_count; i++) {
        recorder->events[i] = &profile->events.at[profile_find_event(profile, header->events[i])];
        recorder->part_self[i] = 0;
    }
}

/*
 * Gives each function one context, where nothing of the stack is recorded or wanted. A context then
 * has the id of its function, and an arc that of its call, as the fragments expect.
 */
static void contexts_from_functions(Profile *run) {
    for (FunctionId f = 0; f < run->functions.count; f++)
        profile_context(run, (Context){.function = f, .depth = DEPTH_UNKNOWN});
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

/* Notes in the origin whether the run has addresses and jumps, and whether its jumps add up. */
static void note_instructions(const Profile *run) {
    bool has_addresses = false;
    bool has_jumps = false;
    const Cost *runs = sites_instruction_counts(run);
    for (SiteId s = 0; s < run->sites.count; s++) {
        const Site *site = &run->sites.at[s];
        has_addresses |= site->key.address != 0;
        has_jumps |= site->key.callee == NONE && site->count > 0;
        run->origin->has_excess_jumps |= runs && site->key.callee == NONE && site->count > runs[s];
    }
    run->origin->addresses |= has_addresses ? IN_SOME : NOT_IN_SOME;
    if (has_addresses)
        run->origin->jumps |= has_jumps ? IN_SOME : NOT_IN_SOME;
}

const char *recorder_end_run(Recorder *recorder, Profile *run) {
    const char *reason = NULL;
    bool known = recorder->outermost == OUTERMOST_BY_COMMENTS || recorder->has_depths;
    if (recorder->outermost == OUTERMOST_BY_ORDER) {
        reason = xdebug_replay(&recorder->xdebug, run, recorder->keeps_contexts);
        known = !reason;
    }
    for (FunctionId f = 0; !known && f < run->functions.count; f++)
        run->functions.at[f].outermost_unknown = run->functions.at[f].recorded;
    /* Callgrind does not count the invocations that no call made, so each root is given one. */
    if (recorder->outermost == OUTERMOST_BY_DEPTHS && recorder->has_start)
        for (ContextId c = 0; c < run->contexts.count; c++)
            if (run->contexts.at[c].called_until == 0)
                PUSH(run->arena, run->starts, (Start){c, 1});
    recorder->has_depths = recorder->has_start = false;

    if (recorder->options->keep_addresses && run->sites.count > 0)
        note_instructions(run);
    if (recorder->has_growth)
        repair_growth(run);
    if (!recorder->options->keep_contexts)
        profile_drop_contexts(run);
    if (run->contexts.count == 0 &&
        (recorder->options->keep_contexts || recorder->options->keep_fragments))
        contexts_from_functions(run);
    return reason;
}

void recorder_add_arc(Recorder *recorder, ArcId arc, Cost calls, const Word *costs, size_t count) {
    cost_add(recorder->errors, &recorder->profile->arcs.at[arc].count, calls);
    for (size_t i = 0; i < count && i < recorder->detailed_count; i++)
        if (recorder->events[i]->columns[COLUMN_ARC])
            cost_add(recorder->errors, &recorder->events[i]->columns[COLUMN_ARC][arc],
                     costs[i].cost);
}

void recorder_close_context(Recorder *recorder) {
    if (recorder->outermost == OUTERMOST_BY_ORDER) {
        xdebug_add_self(&recorder->xdebug, recorder->self);
        return;
    }
    for (size_t i = 0; i < recorder->detailed_count; i++)
        if (recorder->events[i]->columns[COLUMN_CONTEXT])
            cost_add(recorder->errors,
                     &recorder->events[i]->columns[COLUMN_CONTEXT][recorder->context],
                     recorder->self[i]);
}

void recorder_read_outermost(Recorder *recorder, Span text) {
    Cost costs[MAX_EVENTS];
    if (recorder->outermost != OUTERMOST_BY_COMMENTS || recorder->function == NONE)
        return;
    const ScannedCosts scanned =
        scan_cost_list(recorder->errors, text.at, costs, (uint32_t)recorder->event_count);
    recorder->has_outermost = scanned.sound;
    for (uint32_t i = 0; scanned.sound && i < scanned.count; i++)
        cost_add(recorder->errors,
                 &recorder->events[i]->columns[COLUMN_OUTERMOST][recorder->function], costs[i]);
}
