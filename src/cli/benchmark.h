/*
 * Reading and judging one benchmark among many, for a suite and for a history. An error here gives
 * the benchmark a status, and does not end the program.
 */
#ifndef CLI_BENCHMARK_H
#define CLI_BENCHMARK_H

#include "base/workers.h"
#include "cli/cli.h"

/* What the benchmarks of one command have shown so far. Each job fills a batch of its own. */
typedef struct Batch {
    Arena *arena; /* It has what outlasts a benchmark. */
    const Command *command;
    uint32_t worker_count; /* How many threads may read one file. */
    Finding *findings;     /* See patterns_note_found(). */
    StudyNotes notes;
    const char *misuse;  /* The first usage error. */
    const char *refusal; /* Why the gate gives no verdict at all, or null. */
    bool any_compared, any_judged;
} Batch;

Batch batch_new(Arena *arena, const Command *command, uint32_t worker_count);

/* Adds what later benchmarks have shown. Nothing of `later` is needed afterwards. */
void batch_join(Batch *batch, const Batch *later);

/* One benchmark while it is being read and judged. */
typedef struct OpenBenchmark {
    Batch *batch;
    const Command *command;
    Run runs[SIDES];
    Benchmark *result;
    Arena *arena; /* It has all but the result, and is for the caller to release. */
    Strings *strings;
    Cache *cache;
    const Profile *profiles[SIDES]; /* A profile is null if it is not there, or is not sound. */
    Lookup lookups[SIDES];
    const char **complaints;     /* By event, once the sides are compared: see gate_complaint(). */
    int side;                    /* The side that is being read. */
    BenchmarkStatus if_it_fails; /* What an error would mean at this point. */
    const char *warning;         /* The first warning of the current step. */
} OpenBenchmark;

/* Sets `result` to that of an unread benchmark. A null `strings` asks for new ones. */
OpenBenchmark benchmark_open(Batch *batch, Benchmark *result, const char *path, Run old, Run new,
                             Strings *strings);

/* Runs step(current). The first error decides the benchmark's status. `where` may be null. */
void benchmark_attempt(OpenBenchmark *current, void (*step)(void *), const char *where);

/* Ends the current step, with a status that says why. */
_Noreturn void benchmark_fail(OpenBenchmark *current, BenchmarkStatus status, const char *file,
                              const char *cause);

/* Reads one side, if it is there. */
void benchmark_read(OpenBenchmark *current, int side);

/* Fails the step if a side has no cost. Returns false if only the filters leave it none. */
bool benchmark_require_cost(OpenBenchmark *current, int side, const Analysis *analysis);

/* Reads both sides, and compares them as a gate would. */
void benchmark_judge(OpenBenchmark *current);

/* Fails if the benchmarks show that the fault lies in the request. `where` ends some messages. */
void batch_require_sense(const Batch *batch, const char *where);

#endif
