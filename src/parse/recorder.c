#include "parse/recorder.h"

#include "parse/scan.h"

Recorder *recorder_new(Arena *arena, const Profile *sum, bool split_contexts) {
    Recorder *recorder = NEW(arena, Recorder, 1);
    recorder->arena = arena;
    recorder->errors = arena->errors;
    recorder->split_contexts = split_contexts;
    recorder->profile = profile_new(arena, sum->strings, sum->origin);
    recorder->function = NONE;
    return recorder;
}

void recorder_set_dialect(Recorder *recorder, const Dialect *dialect) {
    recorder->outermost = dialect->outermost;
    if (recorder->outermost == OUTERMOST_BY_ORDER && !recorder->order.spool)
        recorder->order.spool = spool_new(recorder->arena);
}

void recorder_begin_part(Recorder *recorder, Profile *profile, const Header *header) {
    recorder->profile = profile;
    recorder->event_count = header->event_count;
    /* All are added before any is pointed at, since adding moves them. */
    for (uint32_t i = 0; i < header->event_count; i++)
        profile_event(profile, header->events[i]);
    for (uint32_t i = 0; i < header->event_count; i++) {
        recorder->events[i] = &profile->events.at[profile_find_event(profile, header->events[i])];
        recorder->part_self[i] = 0;
    }
}

void recorder_discard_part(Recorder *recorder) {
    profile_free(recorder->profile);
    order_reset(&recorder->order);
}

const char *recorder_end_run(Recorder *recorder, Profile *run) {
    const char *reason = NULL;
    bool known = recorder->outermost == OUTERMOST_BY_COMMENTS || recorder->has_depths;
    if (recorder->outermost == OUTERMOST_BY_ORDER) {
        reason = order_replay(&recorder->order, run);
        known = !reason;
    }
    for (FunctionId f = 0; !known && f < run->functions.count; f++)
        run->functions.at[f].outermost_unknown = run->functions.at[f].recorded;
    recorder->has_depths = false;
    return reason;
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
