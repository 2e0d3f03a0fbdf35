/* The times of files. */
#ifndef BASE_MOMENT_H
#define BASE_MOMENT_H

#include "base/array.h"

#include <sys/stat.h>
#include <time.h>

static inline struct timespec time_modified(const struct stat *status) {
#ifdef __APPLE__
    return status->st_mtimespec;
#else
    return status->st_mtim;
#endif
}

static inline int time_compare(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? COMPARE(a.tv_sec, b.tv_sec) : COMPARE(a.tv_nsec, b.tv_nsec);
}

static inline double seconds_between(struct timespec from, struct timespec to) {
    return difftime(to.tv_sec, from.tv_sec) + (double)(to.tv_nsec - from.tv_nsec) / 1e9;
}

#endif
