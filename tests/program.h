/*
 * Random programs with direct and mutual recursion, run so that every stack is known, and written
 * out in the layouts of real producers. The functions are f0, which is main, to f6.
 */
#ifndef TESTS_PROGRAM_H
#define TESTS_PROGRAM_H

#include "base/containers.h"
#include "profile/cost.h"

enum { FUNCTIONS = 7, MOST_LEVELS = 12 };

typedef enum Layout {
    XDEBUG,
    ALL_CALLERS, /* Callgrind with --separate-callers=100 */
    TWO_CALLERS,
    WITH_DEPTHS, /* Callgrind's default */
    PLAIN,
    LAYOUTS
} Layout;

typedef struct Invocation {
    char stack[MOST_LEVELS + 2]; /* a digit for each frame, from main down */
    Cost self;
} Invocation;

typedef struct Run {
    ARRAY(Invocation) invocations;
    Cost total;
    const char *text;
} Run;

/* A seed gives the same run in every layout. There are about `budget` invocations. */
Run run_program(uint64_t seed, Layout layout, uint32_t budget);

#endif
