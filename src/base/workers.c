#include "base/workers.h"

#include "base/text.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

enum {
    /* With more workers than this, the steps that run one at a time set the pace. */
    MOST_WORKERS_BY_DEFAULT = 8,
    SLOTS_PER_WORKER = 2, /* A worker can go on while its last job waits for its turn to end. */
    STACK_BYTES = 4 * 1024 * 1024, /* Some systems give a thread as little as 128 KiB. */
};

typedef struct JobSlot {
    Job job;
    const Work *work;
    Texts warnings;
    bool is_past_end, has_failed;
    bool is_ready; /* The job has run, and waits to end. */
} JobSlot;

typedef struct Crew {
    Work work;
    Arena *arena;
    JobSlot *slots;
    uint32_t slot_count, worker_count;
    uint32_t thread_count; /* the number of threads that were started */
    pthread_t threads[MOST_WORKERS];

    pthread_mutex_t lock; /* The lock guards the members below it, and JobSlot.is_ready. */
    pthread_cond_t changed;
    uint64_t begun, ended; /* the numbers of jobs */
    bool is_beginning, is_closed;
} Crew;

/* The steps of one job */

static void begin_job(void *argument) {
    JobSlot *slot = argument;
    slot->is_past_end = slot->job.number == slot->work->job_count ||
                        (slot->work->begin && !slot->work->begin(&slot->job));
}

static void run_job(void *argument) {
    JobSlot *slot = argument;
    slot->work->run(&slot->job);
}

/* Returns whether the job is still under way after the step. */
static bool attempt(JobSlot *slot, void (*step)(void *)) {
    slot->has_failed = !error_guard(slot->job.arena->errors, step, slot);
    return !slot->has_failed && !slot->is_past_end;
}

static void hold_warning(void *context, const char *message) {
    JobSlot *slot = context;
    PUSH(slot->job.arena, slot->warnings, arena_copy(slot->job.arena, message));
}

/* Makes a slot ready for a job that may run on another thread. */
static void prepare(const Crew *crew, JobSlot *slot) {
    Errors *outer = crew->arena->errors;
    Arena *arena = slot->job.arena;
    if (!arena) {
        arena = arena_child(crew->arena);
        arena->errors = NEW(arena, Errors, 1);
        const Job job = {crew->work.context, .share = crew->work.worker_count / crew->worker_count,
                         arena};
        *slot = (JobSlot){job, .work = &crew->work};
    }
    Errors *errors = arena->errors;
    errors->on_warning = hold_warning;
    errors->context = slot;
    errors->strict = outer->strict;
    errors->outer = outer;
}

/* Ends a job, after the caller has had its warnings, or else fails as the job did. */
static void end_job(const Crew *crew, JobSlot *slot) {
    Errors *errors = slot->job.arena->errors;
    errors->on_warning = errors->outer->on_warning;
    errors->context = errors->outer->context;
    FOR_EACH (const char *, warning, slot->warnings)
        error_remark(errors, *warning);
    slot->warnings.count = 0;
    if (slot->has_failed)
        (errors->is_usage ? error_usage : error_fail)(errors->outer, "%s", errors->message);
    if (!slot->is_past_end)
        crew->work.end(&slot->job);
}

Arena *job_take_arena(Job *job) {
    Arena *arena = job->arena;
    job->arena = NULL;
    return arena;
}

/* The threads */

/* Begins and runs a job, or else waits for a change. The lock is held before and after. */
static void work_or_wait(Crew *crew) {
    if (crew->is_closed || crew->is_beginning || crew->begun - crew->ended == crew->slot_count) {
        pthread_cond_wait(&crew->changed, &crew->lock);
        return;
    }
    JobSlot *slot = &crew->slots[crew->begun % crew->slot_count];
    slot->job.number = crew->begun++;
    crew->is_beginning = true;
    pthread_mutex_unlock(&crew->lock);
    const bool has_begun = attempt(slot, begin_job);

    pthread_mutex_lock(&crew->lock);
    crew->is_beginning = false;
    crew->is_closed |= !has_begun;
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->changed);
    if (has_begun)
        attempt(slot, run_job);

    pthread_mutex_lock(&crew->lock);
    slot->is_ready = true;
    pthread_cond_broadcast(&crew->changed);
}

static void *work_until_closed(void *argument) {
    Crew *crew = argument;
    pthread_mutex_lock(&crew->lock);
    while (!crew->is_closed)
        work_or_wait(crew);
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

/* If a thread cannot be started, the others do its share. */
static void start_threads(Crew *crew, uint32_t count) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all;
    sigset_t before;
    sigfillset(&all); /* A program that uses the library expects signals on its own threads. */
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (crew->thread_count < count && pthread_create(&crew->threads[crew->thread_count],
                                                        &attributes, work_until_closed, crew) == 0)
        crew->thread_count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

/* Ends the jobs in order. Whenever the next one is not ready, the caller works too. */
static void lead(void *argument) {
    Crew *crew = argument;
    for (uint32_t i = 0; i < crew->slot_count; i++)
        prepare(crew, &crew->slots[i]);
    start_threads(crew, crew->worker_count - 1);
    pthread_mutex_lock(&crew->lock);
    for (;;) {
        JobSlot *slot = &crew->slots[crew->ended % crew->slot_count];
        while (!slot->is_ready)
            work_or_wait(crew);
        pthread_mutex_unlock(&crew->lock);
        end_job(crew, slot);
        if (slot->is_past_end)
            return;
        prepare(crew, slot);

        pthread_mutex_lock(&crew->lock);
        slot->is_ready = false;
        crew->ended++;
        pthread_cond_broadcast(&crew->changed);
    }
}

/* Lets the threads finish the jobs that they have, and then frees all that the jobs made. */
static void dismiss(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->is_closed = true;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
    for (uint32_t i = 0; i < crew->thread_count; i++)
        pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
    for (uint32_t i = 0; i < crew->slot_count; i++)
        arena_release(crew->slots[i].job.arena);
    arena_release(crew->slots);
}

static uint32_t default_worker_count(void) {
    const long processors = sysconf(_SC_NPROCESSORS_ONLN);
    return processors > MOST_WORKERS_BY_DEFAULT ? MOST_WORKERS_BY_DEFAULT
           : processors > 1                     ? (uint32_t)processors
                                                : 1;
}

void workers_do(Arena *arena, Work work) {
    if (work.job_count == 0)
        return;
    work.worker_count = work.worker_count > 0 ? work.worker_count : default_worker_count();
    const uint32_t count =
        work.job_count < work.worker_count ? (uint32_t)work.job_count : work.worker_count;
    Crew crew = {work,
                 arena,
                 NEW(arena, JobSlot, count * SLOTS_PER_WORKER),
                 count * SLOTS_PER_WORKER,
                 count,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .changed = PTHREAD_COND_INITIALIZER};
    const bool done = error_guard(arena->errors, lead, &crew);
    dismiss(&crew);
    if (!done)
        error_pass_on(arena->errors);
}
