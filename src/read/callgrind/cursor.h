/* The line and the address that cost lines are at, and the sites that their costs go to. */
#ifndef READ_CALLGRIND_CURSOR_H
#define READ_CALLGRIND_CURSOR_H

#include "read/callgrind/recorder.h"

typedef struct Cursor {
    uint64_t position[POSITION_KINDS]; /* 0 unless it is kept */
    uint64_t base[POSITION_KINDS];     /* for relative ones */
    SiteId site; /* of the self cost here, while only cost lines have come since; or NONE */
    Cost jumps;  /* taken from the position on the next cost line */
} Cursor;

/* Takes up one of the positions that follow `token`. */
static ALWAYS_INLINE void cursor_move(Cursor *cursor, const Word *token, PositionKind kind,
                                      bool is_base) {
    const uint64_t to =
        token[1 + kind].position + (token_has_step(*token, kind) ? cursor->base[kind] : 0);
    cursor->site = to == cursor->position[kind] ? cursor->site : NONE;
    cursor->position[kind] = to;
    cursor->base[kind] = is_base ? to : cursor->base[kind];
}

/* The open record's site here, with `times` more calls or jumps. */
SiteId cursor_visit(const Cursor *cursor, const Recorder *recorder, StringId file,
                    FunctionId callee, Cost times);

/* A source line is usually several instructions in a row, so its site is seldom looked up. */
static ALWAYS_INLINE void cursor_add_self(Cursor *cursor, const Recorder *recorder, StringId file,
                                          const Word *costs, size_t count) {
    if (cursor->site == NONE) {
        if (count == 0 && cursor->jumps == 0)
            return;
        cursor->site = cursor_visit(cursor, recorder, file, NONE, cursor->jumps);
        cursor->jumps = 0;
    }
    recorder_add_to_site(recorder, cursor->site, costs, count);
}

#endif
