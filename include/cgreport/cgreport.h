/*
 * libcgreport: read callgrind-format profiles, and get costs that are true under recursion.
 *
 * Make a profile, read one or more inputs into it, analyse it, ask about it, and free it. Events,
 * functions and calls are numbered from 0, and cycles from 1. A number that is out of range, as
 * all are before the analysis, gives 0 or a null string. Strings last as long as the profile.
 *
 * The library has no global state, prints nothing and never exits. See libcgreport(3).
 */
#ifndef CGREPORT_CGREPORT_H
#define CGREPORT_CGREPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CGREPORT_VERSION "0.2.0"

typedef struct cgreport_profile cgreport_profile;

/* An empty profile, or null if there is no memory. */
cgreport_profile *cgreport_new(void);

/* Null is allowed. */
void cgreport_free(cgreport_profile *profile);

/* Has `handler` told of damage that still leaves something to report. By default no one is. */
void cgreport_on_warning(cgreport_profile *profile,
                         void (*handler)(void *context, const char *message), void *context);

/*
 * These return false on failure, and cgreport_error() then gives the cause. All that was read is
 * then freed, and all later calls fail too. An empty input is passed over.
 */
bool cgreport_read_file(cgreport_profile *profile, const char *path); /* plain or gzip */
bool cgreport_read_stream(cgreport_profile *profile, FILE *stream, const char *name);
bool cgreport_analyze(cgreport_profile *profile); /* once, after the last input */

/* Null while nothing has failed. */
const char *cgreport_error(const cgreport_profile *profile);

size_t cgreport_event_count(const cgreport_profile *profile);
const char *cgreport_event_name(const cgreport_profile *profile, size_t event);
const char *cgreport_event_meaning(const cgreport_profile *profile, size_t event); /* may be "" */
int64_t cgreport_event_total(const cgreport_profile *profile, size_t event);

/* What is unknown of a function's name, file and object is "???". */
size_t cgreport_function_count(const cgreport_profile *profile);
const char *cgreport_function_name(const cgreport_profile *profile, size_t function);
const char *cgreport_function_file(const cgreport_profile *profile, size_t function);
const char *cgreport_function_object(const cgreport_profile *profile, size_t function);
int64_t cgreport_function_calls(const cgreport_profile *profile, size_t function);
size_t cgreport_function_cycle(const cgreport_profile *profile, size_t function); /* 0: in none */
int64_t cgreport_function_self(const cgreport_profile *profile, size_t function, size_t event);
int64_t cgreport_function_cumulative(const cgreport_profile *profile, size_t function,
                                     size_t event);
/* Whether the true cumulative cost may be lower than the one given. */
bool cgreport_function_is_upper_bound(const cgreport_profile *profile, size_t function,
                                      size_t event);
/* Whether it rests on the producer's guesses, as the costs of the calls and cycles then do. */
bool cgreport_function_is_estimate(const cgreport_profile *profile, size_t function, size_t event);

/* One call stands for all those from its caller to its callee. */
size_t cgreport_call_count(const cgreport_profile *profile);
size_t cgreport_call_caller(const cgreport_profile *profile, size_t call);
size_t cgreport_call_callee(const cgreport_profile *profile, size_t call);
int64_t cgreport_call_times(const cgreport_profile *profile, size_t call);
/* As recorded. Within a cycle, or from a function to itself, it counts work many times over. */
int64_t cgreport_call_cost(const cgreport_profile *profile, size_t call, size_t event);

/* Cycle 1 has the highest cumulative cost in event 0. */
size_t cgreport_cycle_count(const cgreport_profile *profile);
size_t cgreport_cycle_size(const cgreport_profile *profile, size_t cycle);
size_t cgreport_cycle_member(const cgreport_profile *profile, size_t cycle, size_t index);
int64_t cgreport_cycle_self(const cgreport_profile *profile, size_t cycle, size_t event);
int64_t cgreport_cycle_cumulative(const cgreport_profile *profile, size_t cycle, size_t event);

/*
 * The stacks that an event's cost lies on. They need cgreport_keep_stacks() before the first input.
 * A stack that costs under `least` is charged to its nearest ancestor, so the costs add up to the
 * sum of self costs. Opening gives null on failure, and cgreport_error() then gives the cause.
 */
typedef struct cgreport_stacks cgreport_stacks;

typedef struct cgreport_stack {
    const size_t *functions; /* from the root down; direct recursion is one frame */
    size_t depth;
    int64_t cost;     /* spent with just these on the stack */
    bool is_estimate; /* the profile does not hold it, so it was shared out */
} cgreport_stack;

bool cgreport_keep_stacks(cgreport_profile *profile);
cgreport_stacks *cgreport_stacks_open(cgreport_profile *profile, size_t event, int64_t least);

/* Null after the last. A stack lasts until the next call. */
const cgreport_stack *cgreport_stacks_next(cgreport_stacks *stacks);

/* Null is allowed. Freeing the profile closes its stacks too. */
void cgreport_stacks_close(cgreport_stacks *stacks);

#ifdef __cplusplus
}
#endif

#endif
