/*
 * Does a series of jobs on several threads, and hands them back in their order. So what the caller
 * makes of the jobs does not depend on the number of threads, or on which of them was faster.
 */
#ifndef BASE_WORKERS_H
#define BASE_WORKERS_H

#include "base/containers.h"

/* A Job is one of a few slots, which the jobs of a series take in turn. */
typedef struct Job {
    void *context;
    uint64_t number; /* the place of the job in the series, counted from 0 */
    uint32_t share;  /* how many workers the job may have for a series of its own */
    Arena *arena;    /* It has errors of its own, and lasts from one job in the slot to the next. */
    void *state;     /* This is for the steps to use. It is null in the slot's first job. */
} Job;

/*
 * A Work gives the steps of each job. Their warnings reach the caller's errors in the order of the
 * jobs, and so does an error, which ends the series.
 */
typedef struct Work {
    void *context;
    uint32_t worker_count; /* with the caller's thread; 0 for one on each processor, up to 8 */
    uint64_t job_count;    /* UINT64_MAX if only `begin` can tell */

    /*
     * This optional step runs on any thread, for one job at a time and in order. It returns false
     * at the end. Like `run`, it may allocate and fail only through the arena of its job.
     */
    bool (*begin)(Job *job);
    /* This step runs on any thread, for several jobs at once. */
    void (*run)(Job *job);
    /* This step runs on the caller's thread, in order, while later jobs begin and run. */
    void (*end)(Job *job);
} Work;

enum { MOST_WORKERS = 64 };

/*
 * Takes the job's arena out of its slot, which then starts afresh. Only `end` may do that. The
 * arena is a child of the caller's, and an error in it that is not caught goes to the caller's.
 */
Arena *job_take_arena(Job *job);

/* Does all of the jobs. No thread is left when this function returns or fails. */
void workers_do(Arena *arena, Work work);

#endif
