/*
 * Callgrind can write a run as numbered dumps, each with the costs since the one before. Any one is
 * a sound profile, and only all of them together are the run.
 */
#ifndef PROFILE_DUMPS_H
#define PROFILE_DUMPS_H

#include "base/array.h"

typedef struct Dump {
    uint32_t process, command; /* only ever compared */
    uint64_t number;           /* from 1 */
    uint64_t thread;
    bool is_last; /* the program's end brought it about */
    bool is_exec; /* it was taken before an exec, which ends the program if it succeeds */
} Dump;

typedef ARRAY(Dump) Dumps;

/*
 * The dumps of those runs that lack one, by number. They are without processes and threads, and
 * those that are otherwise equal count once.
 */
Dumps dumps_of_partial_runs(Arena *arena, Dumps all);

#endif
