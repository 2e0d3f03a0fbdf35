/* How a recorded program ended. A profiler's own files do not say, and count as exit status 0. */
#ifndef PROFILE_ENDING_H
#define PROFILE_ENDING_H

#include "base/text.h"

/* The kinds are in rising order of gravity. */
typedef enum EndingKind {
    ENDING_EXIT,
    ENDING_INTERRUPT, /* cgreport was told to stop, and the program with it. */
    ENDING_SIGNAL,
} EndingKind;

typedef struct Ending {
    EndingKind kind;
    uint8_t number; /* the exit status or the signal */
} Ending;

static inline bool ending_is_clean(Ending ending) {
    return ending.kind == ENDING_EXIT && ending.number == 0;
}

/* Returns the ending that stands for a sum of two runs. */
static inline Ending ending_worse(Ending a, Ending b) {
    return (a.kind != b.kind ? a.kind > b.kind : a.number > b.number) ? a : b;
}

/* A benchmark may exit with any status, so long as that is the status of its baseline. */
static inline bool ending_fails_gate(Ending ending, Ending baseline) {
    return !ending_is_clean(ending) &&
           (ending.kind != ENDING_EXIT || baseline.kind != ENDING_EXIT ||
            ending.number != baseline.number);
}

/* These two write and read the stored form, such as "exit 0" or "signal 11". */
const char *ending_stored(Arena *arena, Ending ending);
bool ending_read(Span stored, Ending *ending);

/* Returns a phrase such as "exited with status 1". */
const char *ending_phrase(Arena *arena, Ending ending);

#endif
