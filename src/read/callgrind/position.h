/*
 * Follows the line, the address and the inlined frame of each cost line, and finds the site and the
 * fragment that its costs go to.
 */
#ifndef READ_CALLGRIND_POSITION_H
#define READ_CALLGRIND_POSITION_H

#include "read/callgrind/recorder.h"

typedef struct SitePosition {
    uint64_t at[POSITION_KINDS];   /* the current positions; 0 for one that is not kept */
    uint64_t base[POSITION_KINDS]; /* the bases for relative positions */
    Cost jumps; /* the number of jumps taken from the position on the next cost line */

    const ObjectFrames *object; /* the frames of the open record's object, or null if unknown */
    FrameSpan span;             /* the frame of the address; FRAME_ROOT if it is unknown */

    /* These are the rows of the last self cost. Each is NONE if it must be looked up again. */
    SiteId site;
    FragmentId fragment;
} SitePosition;

/* Moves to one of the positions that follow `token`. Returns whether the position changed. */
static ALWAYS_INLINE bool position_move(SitePosition *position, const Word *token,
                                        PositionKind kind, bool is_base) {
    const uint64_t from = position->at[kind];
    position->at[kind] =
        token[1 + kind].position + (token_has_step(*token, kind) ? position->base[kind] : 0);
    position->base[kind] = is_base ? position->at[kind] : position->base[kind];
    return position->at[kind] != from;
}

/* Looks for the frames of the object whose record the recorder has just opened. */
void position_open_record(SitePosition *position, const Recorder *recorder);

/* Finds the frame of the current address, which is nearly always that of the address before. */
static ALWAYS_INLINE void position_find_frame(SitePosition *position) {
    const uint64_t address = position->at[POSITION_ADDRESS];
    if (!position->object) {
        position->fragment = NONE;
    } else if (address - position->span.start >= position->span.length) {
        position->span = frame_at(position->object, address, position->span.next);
        position->site = position->fragment = NONE;
    }
}

/* Returns whether the code at this position was inlined, or may turn out to be. */
static inline bool position_has_fragment(const SitePosition *position) {
    return position->object ? position->span.frame != FRAME_ROOT
                            : position->at[POSITION_ADDRESS] != 0;
}

/* Returns the open record's site at this position, and adds `times` calls or jumps to its count. */
SiteId position_site(const SitePosition *position, const Recorder *recorder, StringId file,
                     FunctionId callee, Cost times);

/* Returns the open record's fragment at this position, and adds `calls` to its count. */
FragmentId position_fragment(const SitePosition *position, const Recorder *recorder, ArcId arc,
                             Cost calls);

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

static ALWAYS_INLINE void position_add_to_fragment(SitePosition *position, const Recorder *recorder,
                                                   const Word *costs, size_t count) {
    if (count == 0 || !position_has_fragment(position))
        return;
    if (position->fragment == NONE)
        position->fragment = position_fragment(position, recorder, NONE, 0);
    recorder_add_to_row(recorder, COLUMN_FRAGMENT, position->fragment, costs, count);
}

#endif
