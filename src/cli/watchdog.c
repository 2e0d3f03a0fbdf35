#include "cli/watchdog.h"

#include "cli/console.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

/* Patterns must get through this much in that much processor time. Usual ones do 20 times more. */
enum { LEAST_BYTES = 1000000, MOST_SECONDS = 3 };

typedef struct Watchdog {
    PatternMeter meter;
    bool has_thread;
    pthread_t thread;
    pthread_mutex_t lock; /* for what follows */
    pthread_cond_t stopped;
    bool stopping;
} Watchdog;

static _Noreturn void refuse(const char *source) {
    console_say(
        &(Console){0},
        "the pattern '%.200s' is too slow: it takes over %d seconds for a megabyte of names; "
        "anchor it with ^, or do without back-references, counted repeats and rows of wildcards",
        source, MOST_SECONDS);
    _exit(STATUS_USAGE);
}

/* Returns false if it is time to stop. */
static bool nap(Watchdog *watchdog) {
    enum { SECOND = 1000000000, NAP = SECOND / 20 };
    struct timespec until = {0};
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + NAP) / SECOND;
    until.tv_nsec = (until.tv_nsec + NAP) % SECOND;
    pthread_mutex_lock(&watchdog->lock);
    if (!watchdog->stopping)
        pthread_cond_timedwait(&watchdog->stopped, &watchdog->lock, &until);
    const bool stopping = watchdog->stopping;
    pthread_mutex_unlock(&watchdog->lock);
    return !stopping;
}

static void *watch(void *argument) {
    Watchdog *watchdog = argument;
    clock_t spent = 0; /* in patterns, since they had got through `bytes` */
    size_t bytes = 0;
    for (clock_t before = clock(); nap(watchdog);) {
        const clock_t now = clock();
        const char *running = watchdog->meter.running;
        spent += running ? now - before : 0;
        before = now;
        if (spent < MOST_SECONDS * CLOCKS_PER_SEC)
            continue;
        if (watchdog->meter.bytes - bytes < LEAST_BYTES)
            refuse(running);
        bytes = watchdog->meter.bytes;
        spent = 0;
    }
    return NULL;
}

static void destroy_watchdog(void *object) {
    Watchdog *watchdog = object;
    pthread_mutex_lock(&watchdog->lock);
    watchdog->stopping = true;
    pthread_cond_signal(&watchdog->stopped);
    pthread_mutex_unlock(&watchdog->lock);
    if (watchdog->has_thread)
        pthread_join(watchdog->thread, NULL);
    pthread_cond_destroy(&watchdog->stopped);
    pthread_mutex_destroy(&watchdog->lock);
}

PatternMeter *watchdog_start(Arena *arena) {
    Watchdog *watchdog = arena_object(arena, sizeof *watchdog, destroy_watchdog);
    *watchdog = (Watchdog){.lock = PTHREAD_MUTEX_INITIALIZER, .stopped = PTHREAD_COND_INITIALIZER};
    watchdog->has_thread = pthread_create(&watchdog->thread, NULL, watch, watchdog) == 0;
    return &watchdog->meter;
}
