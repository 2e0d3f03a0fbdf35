#include "base/workers.h"
#include "support.h"

#include <inttypes.h>
#include <pthread.h>

enum { JOB_COUNT = 200, NEVER = -1 };

typedef struct Series {
    uint32_t worker_count;
    int64_t fails_to_run, fails_to_end; /* the numbers of jobs, or NEVER */
    uint64_t begun;
    pthread_t caller;
    Text ended;
} Series;

static bool begin(Job *job) {
    Series *series = job->context;
    REQUIRE(job->number == series->begun++, "job %" PRIu64 " began out of turn", job->number);
    return job->number < JOB_COUNT;
}

static void run(Job *job) {
    const Series *series = job->context;
    job->state = (void *)formatted(job->arena, "%" PRIu64 " ", job->number * job->number);
    if (job->number % 50 == 0)
        error_warn(job->arena->errors, "at %" PRIu64, job->number);
    if (series->fails_to_run != NEVER && (int64_t)job->number >= series->fails_to_run)
        error_usage(job->arena->errors, "job %" PRIu64 " failed", job->number);
}

static void end(Job *job) {
    Series *series = job->context;
    REQUIRE(pthread_equal(pthread_self(), series->caller), "a job ended on another thread");
    if ((int64_t)job->number == series->fails_to_end)
        error_fail(job->arena->errors, "the end failed");
    text_add(&series->ended, job->state);
    if (job->number % 3 == 0)
        arena_release(job_take_arena(job));
}

static void do_series(void *argument) {
    Series *series = argument;
    warnings.length = 0;
    series->caller = pthread_self();
    series->ended = text_new(arena);
    workers_do(arena, (Work){series, series->worker_count, UINT64_MAX, begin, run, end});
}

static const char *squares_below(uint64_t count) {
    Text text = text_new(arena);
    for (uint64_t i = 0; i < count; i++)
        text_format(&text, "%" PRIu64 " ", i * i);
    return text_string(&text);
}

TEST(jobs_end_in_order_with_their_warnings_for_any_number_of_workers) {
    for (uint32_t count = 0; count <= 9; count++) {
        Series series = {count, NEVER, .fails_to_end = NEVER};
        ck_assert_str_eq(failure_of(do_series, &series), "");
        ck_assert_str_eq(text_string(&series.ended), squares_below(JOB_COUNT));
        ck_assert_str_eq(text_string(&warnings), "at 0\nat 50\nat 100\nat 150\n");
    }
}

TEST(the_first_job_that_fails_ends_the_series_after_those_before_it) {
    for (uint32_t count = 1; count <= 9; count++) {
        Series series = {count, 50, .fails_to_end = NEVER};
        ck_assert_str_eq(failure_of(do_series, &series), "job 50 failed");
        ck_assert(arena->errors->is_usage);
        ck_assert_str_eq(text_string(&series.ended), squares_below(50));
        ck_assert_str_eq(text_string(&warnings), "at 0\nat 50\n");

        series = (Series){count, 50, .fails_to_end = 49};
        ck_assert_str_eq(failure_of(do_series, &series), "the end failed");
        ck_assert(!arena->errors->is_usage);
        ck_assert_str_eq(text_string(&warnings), "at 0\n");
    }
}

SUITE(workers, jobs_end_in_order_with_their_warnings_for_any_number_of_workers,
      the_first_job_that_fails_ends_the_series_after_those_before_it)
