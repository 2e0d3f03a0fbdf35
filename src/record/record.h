/* Runs a program under a profiler, and stores the result as a recording. */
#ifndef RECORD_RECORD_H
#define RECORD_RECORD_H

#include "code/source.h"
#include "read/recording.h"

#define LIGHTER_ADVICE                                                                             \
    "to record more lightly, add --valgrind=--separate-callers=2 --valgrind=--dump-instr=no"

typedef enum ProfilerKind { PROFILER_VALGRIND, PROFILER_XDEBUG } ProfilerKind;

/* The names of the profilers, followed by null. */
extern const char *const PROFILER_NAMES[];

typedef struct RecordOptions {
    Texts command;
    ProfilerKind profiler;
    uint32_t repeats;   /* how many times the program runs; 0 stands for once */
    const char *folder; /* where the recording goes; null for the next number in STORE_FOLDER */
    Texts valgrind;     /* the user's options for Valgrind, which win over the usual ones */
    bool quiet;
    Texts events; /* the lists and formulas of events in the request, as they were typed */
    bool separates_threads;
} RecordOptions;

typedef struct Recorded {
    Ending ending;
    const Recording *recording; /* It is null if a signal left the profiler no time to write. */
    void *lock;                 /* No other run replaces the recording until this is released. */
} Recorded;

/*
 * Records a run. A program that fails is recorded like any other. If the profiler or the disk
 * fails, that is an error, and leaves the folder as it was. `lookup` finds the sources and the
 * objects.
 */
Recorded record(Arena *arena, const RecordOptions *options, const Lookup *lookup);

#endif
