#include "read/callgrind/inclusive.h"

#include "profile/sites.h"

/*
 * Under make -j, prerequisites run side by side, and remake lists each of them many times. Their
 * costs then come to more than the target's, so they are scaled to fit it. No figure is then exact.
 */
static void fit_calls(Profile *run, const Cost *inclusive, const Cost *in_calls, Cost *calls) {
    for (CallId c = 0; c < run->calls.count; c++) {
        const FunctionId caller = run->calls.at[c].caller;
        if (calls[c] > 0 && inclusive[caller] >= 0 && in_calls[caller] > inclusive[caller]) {
            calls[c] = cost_share(calls[c], inclusive[caller], in_calls[caller]);
            run->origin->marks |= MARK_PARALLEL;
        }
    }
}

void inclusive_to_self(Recorder *recorder, const char *event_name) {
    Profile *run = recorder->profile;
    const EventId event = profile_find_event(run, intern(run->strings, span_of(event_name)));
    if (event == NONE)
        return;
    Arena *scratch = arena_child(run->arena);
    Cost *const *columns = run->events.at[event].columns;
    Cost *in_calls = NEW(scratch, Cost, run->functions.count);
    for (CallId c = 0; c < run->calls.count; c++)
        cost_raise_bound(&in_calls[run->calls.at[c].caller], columns[COLUMN_CALL][c]);
    fit_calls(run, columns[COLUMN_SELF], in_calls, columns[COLUMN_CALL]);

    Cost sum = 0;
    for (FunctionId f = 0; f < run->functions.count; f++) {
        columns[COLUMN_SELF][f] = cost_max(columns[COLUMN_SELF][f], in_calls[f]) - in_calls[f];
        cost_add(recorder->errors, &sum, columns[COLUMN_SELF][f]);
    }
    for (size_t i = 0; i < recorder->event_count; i++)
        if (recorder->events[i] == &run->events.at[event])
            recorder->part_self[i] = sum;
    if (columns[COLUMN_SITE])
        sites_fit_costs(run, event, NEW(scratch, bool, run->sites.count));
    arena_release(scratch);
}
