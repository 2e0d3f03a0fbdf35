/*
 * Follows the line, the address and the inlined frame of each cost line, and finds the site and the
 * fragment that its costs go to.
 */
#ifndef READ_CALLGRIND_POSITION_H
#define READ_CALLGRIND_POSITION_H

#include "read/callgrind/recorder.h"

typedef enum PositionKind { POSITION_LINE, POSITION_ADDRESS, POSITION_KINDS } PositionKind;

typedef struct SitePosition {
    uint64_t at[POSITION_KINDS];   /* the current positions; 0 for one that is not kept */
    uint64_t base[POSITION_KINDS]; /* the bases for relative positions */
    Cost jumps; /* the number of jumps taken from the position on the next cost line */

    const ObjectFrames *object; /* the frames of the open record's object, or null if unknown */
    FrameSpan span;             /* the addresses that share this one's frame and fragment */

    SiteId site; /* the site of the last self cost, or NONE if it must be looked up again */

    bool keeps_fragments;
    /* The self costs go to a fragment only as the record leaves a span, and not line by line. */
    Cost settled[MAX_EVENTS]; /* the record's self costs before it came to the span */
} SitePosition;

/* Moves to the position in a slot after `token`. Returns whether the position changed. */
static ALWAYS_INLINE bool position_move(SitePosition *position, const Word *token, uint32_t slot,
                                        PositionKind kind, bool is_base) {
    const uint64_t from = position->at[kind];
    position->at[kind] =
        token[1 + slot].position + (token_has_step(*token, slot) ? position->base[kind] : 0);
    position->base[kind] = is_base ? position->at[kind] : position->base[kind];
    return position->at[kind] != from;
}

/* Looks for the frames of the object whose record the recorder has just opened. */
void position_open_record(SitePosition *position, const Recorder *recorder);

/* Adds the self costs that the open record has had in the span, if any, to their fragment. */
void position_settle(SitePosition *position, const Recorder *recorder);

/* Settles the span, and moves on to that of the current address. */
void position_change_span(SitePosition *position, const Recorder *recorder);

/* Finds the frame of the current address, which is nearly always that of the address before. */
static ALWAYS_INLINE void position_find_frame(SitePosition *position, const Recorder *recorder) {
    if (position->at[POSITION_ADDRESS] - position->span.start >= position->span.length)
        position_change_span(position, recorder);
}

/* Returns the open record's site at this position, and adds `times` calls or jumps to its count. */
SiteId position_site(const SitePosition *position, const Recorder *recorder, StringId file,
                     FunctionId callee, Cost times);

/* Adds a call that is made from this position to its fragment, if it has one. */
void position_add_call(const SitePosition *position, const Recorder *recorder, ArcId arc,
                       Cost calls, const Word *costs, size_t count);

/* Adds self costs to their site. A line is usually several instructions, so the site is reused. */
static ALWAYS_INLINE void position_add_to_site(SitePosition *position, const Recorder *recorder,
                                               StringId file, const Word *costs, size_t count) {
    if (position->site == NONE) {
        if (count == 0 && position->jumps == 0)
            return;
        position->site = position_site(position, recorder, file, NONE, position->jumps);
        position->jumps = 0;
    }
    recorder_add_to_row(recorder, COLUMN_SITE, position->site, costs, count);
}

#endif
