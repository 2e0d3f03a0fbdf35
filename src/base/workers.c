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
    Arena arena, warning_arena;
    Errors errors;
    Texts warnings;
    bool is_past_end, has_failed;
    bool is_ready; /* The job has run, and waits to end. */
} JobSlot;

typedef struct Crew {
    Work work;
    Errors *errors;
    JobSlot *slots;
    uint32_t slot_count, thread_count;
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

static void end_job(void *argument) {
    JobSlot *slot = argument;
    slot->work->end(&slot->job);
}

/* Returns whether the job is still under way after the step. */
static bool attempt(JobSlot *slot, void (*step)(void *)) {
    slot->has_failed = !error_guard(&slot->errors, step, slot);
    return !slot->has_failed && !slot->is_past_end;
}

static void hold_warning(void *context, const char *message) {
    JobSlot *slot = context;
    PUSH(&slot->warning_arena, slot->warnings,
         arena_string(&slot->warning_arena, message, strlen(message)));
}

/* Gives the caller the job's warnings so far, and its error if it has failed. */
static void pass_on(JobSlot *slot, Errors *errors) {
    FOR_EACH (const char *, warning, slot->warnings)
        error_remark(errors, *warning);
    slot->warnings = (Texts){0};
    arena_clear(&slot->warning_arena);
    if (slot->has_failed)
        (slot->errors.is_usage ? error_usage : error_fail)(errors, "%s", slot->errors.message);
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
static void end_jobs(void *argument) {
    Crew *crew = argument;
    for (JobSlot *last = NULL;;) {
        pthread_mutex_lock(&crew->lock);
        if (last) {
            last->is_ready = false;
            crew->ended++;
            pthread_cond_broadcast(&crew->changed);
        }
        last = &crew->slots[crew->ended % crew->slot_count];
        while (!last->is_ready)
            work_or_wait(crew);
        pthread_mutex_unlock(&crew->lock);

        pass_on(last, crew->errors);
        if (last->is_past_end)
            return;
        attempt(last, end_job);
        pass_on(last, crew->errors);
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
    for (uint32_t i = 0; i < crew->slot_count; i++) {
        arena_clear(&crew->slots[i].arena);
        arena_clear(&crew->slots[i].warning_arena);
    }
    arena_release(crew->slots);
}

static uint32_t worker_count(const Work *work) {
    const long processors = work->worker_count ? 0 : sysconf(_SC_NPROCESSORS_ONLN);
    const uint32_t count = work->worker_count                     ? work->worker_count
                           : processors > MOST_WORKERS_BY_DEFAULT ? MOST_WORKERS_BY_DEFAULT
                           : processors > 1                       ? (uint32_t)processors
                                                                  : 1;
    const uint64_t useful = work->job_count < MOST_WORKERS ? work->job_count : MOST_WORKERS;
    return useful == 0 ? 1 : count < useful ? count : (uint32_t)useful;
}

void workers_do(Arena *arena, Work work) {
    const uint32_t count = worker_count(&work);
    Crew crew = {work,
                 arena->errors,
                 NEW(arena, JobSlot, count * SLOTS_PER_WORKER),
                 count * SLOTS_PER_WORKER,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .changed = PTHREAD_COND_INITIALIZER};
    for (JobSlot *slot = crew.slots; slot < crew.slots + crew.slot_count; slot++) {
        slot->job = (Job){work.context, .arena = &slot->arena};
        slot->work = &crew.work;
        slot->errors.on_warning = hold_warning;
        slot->errors.context = slot;
        slot->errors.strict = arena->errors->strict;
        arena_init(&slot->arena, &slot->errors);
        arena_init(&slot->warning_arena, &slot->errors);
    }
    start_threads(&crew, count - 1);
    const bool done = error_guard(arena->errors, end_jobs, &crew);
    dismiss(&crew);
    if (!done)
        error_pass_on(arena->errors);
}
