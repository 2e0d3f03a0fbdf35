/*
 * Adds records to a profile. A record is the lines that follow one "fn=". Its costs gather in the
 * Recorder, and reach the profile when it ends, with what they tell of the function's outermost
 * cost. Costs are in the order of the part's events. What runs for every line is inline.
 */
#ifndef READ_CALLGRIND_RECORDER_H
#define READ_CALLGRIND_RECORDER_H

#include "read/callgrind/header.h"
#include "read/callgrind/lexer.h"
#include "read/callgrind/xdebug_replay.h"

/* A TopCost sums the invocations of a function in a subtree that lie within no other of them. */
typedef struct TopCost {
    const FoldedRecord *before; /* the record before the earliest of those so far, or null */
    Cost own[FOLDED_EVENTS];
} TopCost;

typedef struct Recorder {
    Arena *arena;
    Errors *errors;
    const ParseOptions *options;
    ARRAY(TopCost) tops;          /* by function; all are zeroed between two subtrees */
    ARRAY(FunctionId) in_subtree; /* the functions of the subtree that is being spooled */

    /* These members describe the current run. */
    OutermostSource outermost;
    bool has_growth;
    bool keeps_contexts; /* Contexts are built, from names or from the order of records. */
    bool has_depths;     /* Some name has a depth, so a name without one is outermost. */
    bool has_start;      /* The run includes the first dump of the first thread. */
    XdebugRecords xdebug;

    /* These members describe the current part. */
    Profile *profile;
    size_t event_count;
    size_t detailed_count; /* Only this many events get more than the self costs of functions. */
    Event *events[MAX_EVENTS]; /* the part's events, within `profile` */
    Cost part_self[MAX_EVENTS];

    /* These members describe the open record. */
    FunctionId function; /* The function is NONE until the record has a cost or a call. */
    ContextId context;   /* the function's own id, unless its name gives a context that is wanted */
    bool nested;         /* The function's name has a depth. */
    bool has_outermost;  /* A comment has given the function's outermost cost. */
    Cost self[MAX_EVENTS], calls[MAX_EVENTS];
    Cost own[MAX_EVENTS]; /* the sum of `self` and `calls`, set as the record ends */
} Recorder;

/* Returns a recorder that has a stand-in profile with no events until a part begins. */
Recorder *recorder_new(Arena *arena, const Profile *sum, const ParseOptions *options);

void recorder_set_dialect(Recorder *recorder, const Dialect *dialect);
void recorder_begin_part(Recorder *recorder, Profile *profile, const Header *header);

/*
 * Completes the contexts and the outermost costs of `run`, or marks those costs as unknown. Returns
 * null, or the reason why Xdebug's records did not give them.
 */
const char *recorder_end_run(Recorder *recorder, Profile *run);

/* Reads the open record's outermost costs from a merged profile's comment. */
void recorder_read_outermost(Recorder *recorder, Span text);

static ALWAYS_INLINE void recorder_open(Recorder *recorder, FunctionId function, bool nested) {
    recorder->function = function;
    recorder->nested = nested;
    recorder->profile->functions.at[function].recorded = true;
}

static ALWAYS_INLINE void recorder_add_self(Recorder *recorder, const Word *costs, size_t count) {
    for (size_t i = 0; i < count; i++)
        cost_add(recorder->errors, &recorder->self[i], costs[i].cost);
}

/* Adds costs to a site or a fragment. */
static ALWAYS_INLINE void recorder_add_to_row(const Recorder *recorder, Column column, uint32_t row,
                                              const Word *costs, size_t count) {
    /* Nearly always there is one event, and a loop over the line's costs would be mispredicted. */
    for (size_t i = 0; i < recorder->detailed_count; i++)
        if (i < count && recorder->events[i]->columns[column])
            cost_add(recorder->errors, &recorder->events[i]->columns[column][row], costs[i].cost);
}

/* A RecordedCall is one "calls=" line with its callee. */
typedef struct RecordedCall {
    FunctionId callee;
    StringId name;
    bool nested; /* The callee's name has a depth. */
    Cost count;
} RecordedCall;

/* Adds a call's count and costs to an arc, where the producer's names tell contexts apart. */
void recorder_add_arc(Recorder *recorder, ArcId arc, Cost calls, const Word *costs, size_t count);

/* Adds the record's self costs to its context, or spools them for xdebug_replay(). */
void recorder_close_context(Recorder *recorder);

/* Adds a fold whose rows have their functions. Its last record is then the open one. */
void recorder_add_fold(Recorder *recorder, const Folds *folds, FoldEnd start, FoldEnd end);

static ALWAYS_INLINE CallId recorder_add_call(Recorder *recorder, RecordedCall call,
                                              const Word *costs, size_t count) {
    Errors *errors = recorder->errors;
    const size_t id = profile_call(recorder->profile, recorder->function, call.callee);
    cost_add(errors, &recorder->profile->calls.at[id].count, call.count);
    count = count < recorder->detailed_count ? count : recorder->detailed_count;
    for (size_t i = 0; i < count; i++) {
        cost_add(errors, &recorder->events[i]->columns[COLUMN_CALL][id], costs[i].cost);
        cost_add(errors, &recorder->calls[i], costs[i].cost);
    }
    if (recorder->outermost == OUTERMOST_BY_ORDER) {
        xdebug_add_call(&recorder->xdebug, call.name, call.count);
    } else if (call.nested) {
        recorder->has_depths = true;
    } else if (RARELY(call.callee == recorder->function)) {
        /* Where f calls f and not f'2, the callee's costs are in this same record already. */
        for (size_t i = 0; i < count; i++)
            recorder->calls[i] -= costs[i].cost;
    }
    return (CallId)id;
}

static ALWAYS_INLINE void recorder_note_outermost(Recorder *recorder) {
    const FunctionId id = recorder->function;
    if (recorder->outermost == OUTERMOST_BY_ORDER) {
        xdebug_add_record(&recorder->xdebug, id, recorder->own);
    } else if (recorder->outermost == OUTERMOST_BY_COMMENTS) {
        recorder->profile->functions.at[id].outermost_unknown |= !recorder->has_outermost;
        recorder->has_outermost = false;
    } else if (recorder->nested) {
        recorder->has_depths = true;
        /* With split contexts, f'2 is a function of its own, and one f'2 may lie within another. */
        recorder->profile->functions.at[id].outermost_unknown |= recorder->options->split_contexts;
    } else if (recorder->outermost == OUTERMOST_BY_DEPTHS) {
        for (size_t i = 0; i < recorder->detailed_count; i++)
            cost_add(recorder->errors, &recorder->events[i]->columns[COLUMN_OUTERMOST][id],
                     recorder->own[i]);
    }
}

/* Ends the record, if one is open. `in_detail` may be false where no contexts are kept. */
static ALWAYS_INLINE void recorder_close(Recorder *recorder, bool in_detail) {
    const size_t function = recorder->function;
    const size_t event_count = recorder->event_count;
    if (RARELY(function == NONE))
        return;
    if (in_detail && recorder->keeps_contexts)
        recorder_close_context(recorder);
    for (size_t i = 0; i < event_count; i++) {
        const Cost self = recorder->self[i];
        cost_add(recorder->errors, &recorder->events[i]->columns[COLUMN_SELF][function], self);
        cost_add(recorder->errors, &recorder->part_self[i], self);
        recorder->own[i] = cost_sum(recorder->errors, self, recorder->calls[i]);
        recorder->self[i] = recorder->calls[i] = 0;
    }
    recorder_note_outermost(recorder);
    recorder->function = NONE;
}

/* repairs.c */

/* Takes the costs of calls off remake's cost lines. The part that has ended is a whole run. */
void repair_inclusive_costs(Recorder *recorder, const char *event_name);

/* Xdebug 3 records freed memory as 0, so this sums the memory costs of calls from the stacks. */
void repair_growth(Profile *run);

/*
 * Some producers name a callee with another file or object than its record has. Returns the true
 * key of each function, or null if all have records. A callee with no record is the recorded
 * function of its name and file, or else of its name, if there is just one.
 */
const FunctionKey *repair_callees(Profile *run);

#endif
