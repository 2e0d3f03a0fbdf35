/* The times of files. */
#ifndef BASE_MOMENT_H
#define BASE_MOMENT_H

#include "base/array.h"

#include <time.h>

static inline int time_compare(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? COMPARE(a.tv_sec, b.tv_sec) : COMPARE(a.tv_nsec, b.tv_nsec);
}

#endif
