/* Corrects what some producers are known to write wrongly, once a whole run has been read. */
#include "read/callgrind/recorder.h"

#include "profile/event.h"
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

void repair_inclusive_costs(Recorder *recorder, const char *event_name) {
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

void repair_growth(Profile *run) {
    for (EventId e = 0; e < run->events.count; e++) {
        if (!event_is_growth(run, e))
            continue;
        if (run->contexts.count == 0 || !run->events.at[e].columns[COLUMN_ARC]) {
            run->origin->marks |= run->calls.count > 0 ? MARK_RAW_GROWTH : 0;
            continue;
        }
        profile_sum_arcs(run, e);
        bool *shared = NEW(run->arena, bool, run->sites.count);
        sites_fit_costs(run, e, shared);
        for (SiteId s = 0; s < run->sites.count; s++)
            run->sites.at[s].has_shared_growth = shared[s];
    }
}

/* A RecordedIndex finds the functions that have records, by name or by name and file. */
typedef struct RecordedIndex {
    const Function *functions;
    bool by_file;
    Index index;        /* the first function with each name, or each name and file */
    bool *is_ambiguous; /* by function: whether a later function matches it too */
} RecordedIndex;

static uint32_t hash_of(const RecordedIndex *recorded, FunctionKey key) {
    return hash_triple(key.name, recorded->by_file ? key.file : 0, 0);
}

static FunctionId find_first(const RecordedIndex *recorded, FunctionKey key) {
    for (Probe probe = index_probe(&recorded->index, hash_of(recorded, key)); probe_next(&probe);) {
        const FunctionKey known = recorded->functions[probe.id].key;
        if (known.name == key.name && (!recorded->by_file || known.file == key.file))
            return probe.id;
    }
    return NONE;
}

static FunctionId find_only(const RecordedIndex *recorded, FunctionKey key) {
    const FunctionId first = find_first(recorded, key);
    return first != NONE && recorded->is_ambiguous[first] ? NONE : first;
}

static RecordedIndex list_recorded(const Profile *run, bool by_file) {
    RecordedIndex recorded = {run->functions.at, by_file, index_new(run->arena),
                              NEW(run->arena, bool, run->functions.count)};
    for (FunctionId f = 0; f < run->functions.count; f++) {
        const Function *function = &run->functions.at[f];
        if (!function->recorded)
            continue;
        const FunctionId first = find_first(&recorded, function->key);
        if (first == NONE)
            index_add(run->arena, &recorded.index, hash_of(&recorded, function->key), f);
        else
            recorded.is_ambiguous[first] = true;
    }
    return recorded;
}

/* Drops a final " [12/33]": pprof -call_tree calls "leaf [12/33]" what it records as "leaf". */
static Span without_ordinal(Span name) {
    static const char DIGITS[] = "0123456789";
    const char *open = strrchr(name.at, '[');
    if (!open || open == name.at || open[-1] != ' ' || !is_digit(open[1]))
        return name;
    const char *slash = open + 1 + strspn(open + 1, DIGITS);
    if (*slash != '/' || !is_digit(slash[1]))
        return name;
    const char *close = slash + 1 + strspn(slash + 1, DIGITS);
    return strcmp(close, "]") == 0 ? span_between(name.at, open - 1) : name;
}

const FunctionKey *repair_callees(Profile *run) {
    bool all_recorded = true;
    for (FunctionId f = 0; f < run->functions.count; f++)
        all_recorded &= run->functions.at[f].recorded;
    if (all_recorded)
        return NULL;

    const RecordedIndex by_file = list_recorded(run, true);
    const RecordedIndex by_name = list_recorded(run, false);
    FunctionKey *keys = NEW(run->arena, FunctionKey, run->functions.count);
    for (FunctionId f = 0; f < run->functions.count; f++) {
        FunctionKey key = keys[f] = run->functions.at[f].key;
        if (run->functions.at[f].recorded)
            continue;
        if (find_first(&by_name, key) == NONE)
            key.name = intern(run->strings, without_ordinal(string_span(run->strings, key.name)));
        FunctionId known = find_only(&by_file, key);
        if (known == NONE)
            known = find_only(&by_name, key);
        if (known != NONE)
            keys[f] = run->functions.at[known].key;
    }
    return keys;
}
