/*
 * Records into a profile. A record is the lines that follow one "fn=". Its costs gather here, and
 * reach the profile when it ends, along with what they tell of the function's outermost cost.
 *
 * Costs are in the order of the part's events. What runs for every line is inline.
 */
#ifndef READ_CALLGRIND_RECORDER_H
#define READ_CALLGRIND_RECORDER_H

#include "read/callgrind/header.h"
#include "read/callgrind/lexer.h"
#include "read/callgrind/xdebug_replay.h"

typedef struct Recorder {
    Arena *arena;
    Errors *errors;
    const ParseOptions *options;

    /* The run: */
    OutermostSource outermost;
    bool has_growth;
    bool keeps_contexts; /* from names, or from the order of records */
    bool has_depths;     /* some name has one, so that a name without one means something */
    bool has_start;      /* it has the first dump of the first thread */
    XdebugRecords xdebug;

    /* The part: */
    Profile *profile;
    size_t event_count;
    size_t detailed_count;     /* no later event has columns for sites, contexts and arcs */
    Event *events[MAX_EVENTS]; /* in `profile` */
    Cost part_self[MAX_EVENTS];

    /* The record: */
    FunctionId function; /* NONE until there is a cost or a call */
    ContextId context;   /* if its name gives one that is wanted */
    bool nested;         /* its name has a depth */
    bool has_outermost;  /* a comment has given that cost */
    Cost self[MAX_EVENTS], calls[MAX_EVENTS];
    Cost own[MAX_EVENTS]; /* the two together, as it ends */
} Recorder;

/* Until a part begins, its profile is a scrap with no events. */
Recorder *recorder_new(Arena *arena, const Profile *sum, const ParseOptions *options);

void recorder_set_dialect(Recorder *recorder, const Dialect *dialect);
void recorder_begin_part(Recorder *recorder, Profile *profile, const Header *header);

/* Frees the profile of a part that was not wanted. */
void recorder_discard_part(Recorder *recorder);

/*
 * Completes the contexts and the outermost costs of `run`, or marks those as unknown. Returns null,
 * or the reason why a dialect that should give them did not.
 */
const char *recorder_end_run(Recorder *recorder, Profile *run);

/* Reads the costs in a merged profile's comment. */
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

static ALWAYS_INLINE void recorder_add_to_site(const Recorder *recorder, SiteId site,
                                               const Word *costs, size_t count) {
    /* Nearly always there is one event, and a loop over the line's costs would be mispredicted. */
    for (size_t i = 0; i < recorder->detailed_count; i++)
        if (i < count && recorder->events[i]->columns[COLUMN_SITE])
            cost_add(recorder->errors, &recorder->events[i]->columns[COLUMN_SITE][site],
                     costs[i].cost);
}

/* A call as its lines give it. */
typedef struct RecordedCall {
    FunctionId callee;
    StringId name;
    bool nested; /* the callee's name has a depth */
    Cost count;
} RecordedCall;

/* For a producer whose names tell contexts apart. */
void recorder_add_arc(Recorder *recorder, ArcId arc, Cost calls, const Word *costs, size_t count);

/* Puts the record's self costs with its context, or where the replay will find them. */
void recorder_close_context(Recorder *recorder);

static ALWAYS_INLINE CallId recorder_add_call(Recorder *recorder, RecordedCall call,
                                              const Word *costs, size_t count) {
    Errors *errors = recorder->errors;
    const size_t id = profile_call(recorder->profile, recorder->function, call.callee);
    cost_add(errors, &recorder->profile->calls.at[id].count, call.count);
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
        /* Nested activations, taken by themselves, may lie within each other. */
        recorder->profile->functions.at[id].outermost_unknown |= recorder->options->split_contexts;
    } else if (recorder->outermost == OUTERMOST_BY_DEPTHS) {
        for (size_t i = 0; i < recorder->event_count; i++)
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

typedef struct SitePosition {
    uint64_t at[POSITION_KINDS];   /* 0 unless it is kept */
    uint64_t base[POSITION_KINDS]; /* for relative ones */
    SiteId site; /* of the self cost here, while only cost lines have come since; or NONE */
    Cost jumps;  /* taken from the position on the next cost line */
} SitePosition;

/* Takes up one of the positions that follow `token`. */
static ALWAYS_INLINE void position_move(SitePosition *position, const Word *token,
                                        PositionKind kind, bool is_base) {
    const uint64_t to =
        token[1 + kind].position + (token_has_step(*token, kind) ? position->base[kind] : 0);
    position->site = to == position->at[kind] ? position->site : NONE;
    position->at[kind] = to;
    position->base[kind] = is_base ? to : position->base[kind];
}

/* The open record's site here, with `times` more calls or jumps. */
SiteId position_site(const SitePosition *position, const Recorder *recorder, StringId file,
                     FunctionId callee, Cost times);

/* A source line is usually several instructions in a row, so its site is seldom looked up. */
static ALWAYS_INLINE void position_add_self(SitePosition *position, const Recorder *recorder,
                                            StringId file, const Word *costs, size_t count) {
    if (position->site == NONE) {
        if (count == 0 && position->jumps == 0)
            return;
        position->site = position_site(position, recorder, file, NONE, position->jumps);
        position->jumps = 0;
    }
    recorder_add_to_site(recorder, position->site, costs, count);
}

/* repairs.c */

/* Takes the calls off the self costs in one event of a part that has ended, and is a whole run. */
void repair_inclusive_costs(Recorder *recorder, const char *event_name);

/* Xdebug 3 records freed memory as 0. StatedTotals its memory costs of calls from the stacks
 * instead. */
void repair_growth(Profile *run);

/*
 * The true key of each function in `run`. A callee with no record is the recorded function of its
 * name and file, or else of its name, if there is just one. Returns null if all are right already.
 */
const FunctionKey *repair_callees(Profile *run);

#endif
