/*
 * libcgreport: read callgrind-format profiles, and get costs that are true under recursion.
 *
 * Make a profile, read one or more inputs into it, analyse it, query it, and free it. Events,
 * functions and calls are numbered from 0, and cycles from 1. A number that is out of range gives 0
 * or null, and before the analysis every number is out of range. Strings last as long as the
 * profile.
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

#define CGREPORT_VERSION "0.3.0"

typedef struct cgreport_profile cgreport_profile;

/* Returns an empty profile, or null if there is no memory. */
cgreport_profile *cgreport_new(void);

/* Frees the profile and any stacks that are open on it. `profile` may be null. */
void cgreport_free(cgreport_profile *profile);

/* Sets the handler for warnings about damaged but usable input. By default there is none. */
void cgreport_on_warning(cgreport_profile *profile,
                         void (*handler)(void *context, const char *message), void *context);

/*
 * Read one or more inputs, and then call cgreport_analyze() once. A file may be compressed with
 * gzip, and an empty input is skipped. These three functions return false on failure, and
 * cgreport_error() gives the cause. After a failure, every later call that can fail does fail. A
 * failure before the analysis is complete also frees all that was read.
 */
bool cgreport_read_file(cgreport_profile *profile, const char *path);
bool cgreport_read_stream(cgreport_profile *profile, FILE *stream, const char *name);
bool cgreport_analyze(cgreport_profile *profile);

/* Returns the cause of the failure, or null if nothing has failed. */
const char *cgreport_error(const cgreport_profile *profile);

/* An event's meaning may be "". Its total is the cost that counts as 100%. */
size_t cgreport_event_count(const cgreport_profile *profile);
const char *cgreport_event_name(const cgreport_profile *profile, size_t event);
const char *cgreport_event_meaning(const cgreport_profile *profile, size_t event);
int64_t cgreport_event_total(const cgreport_profile *profile, size_t event);

/* An unknown name, file or object is "???". A function that is in no cycle has cycle 0. */
size_t cgreport_function_count(const cgreport_profile *profile);
const char *cgreport_function_name(const cgreport_profile *profile, size_t function);
const char *cgreport_function_file(const cgreport_profile *profile, size_t function);
const char *cgreport_function_object(const cgreport_profile *profile, size_t function);
int64_t cgreport_function_calls(const cgreport_profile *profile, size_t function);
size_t cgreport_function_cycle(const cgreport_profile *profile, size_t function);
int64_t cgreport_function_self(const cgreport_profile *profile, size_t function, size_t event);
int64_t cgreport_function_cumulative(const cgreport_profile *profile, size_t function,
                                     size_t event);
/* Returns true if the real cumulative cost may be lower than the one given. */
bool cgreport_function_is_upper_bound(const cgreport_profile *profile, size_t function,
                                      size_t event);
/* Returns true if the cumulative cost is an estimate, which may be too high or too low. */
bool cgreport_function_is_estimate(const cgreport_profile *profile, size_t function, size_t event);

/* One call stands for all the calls from its caller to its callee. */
size_t cgreport_call_count(const cgreport_profile *profile);
size_t cgreport_call_caller(const cgreport_profile *profile, size_t call);
size_t cgreport_call_callee(const cgreport_profile *profile, size_t call);
int64_t cgreport_call_times(const cgreport_profile *profile, size_t call);
/* Returns the cost as recorded, which for a recursive call counts the same work many times. */
int64_t cgreport_call_cost(const cgreport_profile *profile, size_t call, size_t event);

/* Cycle 1 has the highest cumulative cost in event 0. */
size_t cgreport_cycle_count(const cgreport_profile *profile);
size_t cgreport_cycle_size(const cgreport_profile *profile, size_t cycle);
size_t cgreport_cycle_member(const cgreport_profile *profile, size_t cycle, size_t index);
int64_t cgreport_cycle_self(const cgreport_profile *profile, size_t cycle, size_t event);
int64_t cgreport_cycle_cumulative(const cgreport_profile *profile, size_t cycle, size_t event);

/*
 * A cgreport_stacks iterates over the stacks on which one event's cost was spent. To use it, call
 * cgreport_keep_stacks() before the first input. A stack that costs under `least` is charged to its
 * nearest ancestor, so the costs add up to the sum of self costs. cgreport_stacks_open() returns
 * null on failure, and cgreport_error() then gives the cause.
 */
typedef struct cgreport_stacks cgreport_stacks;

typedef struct cgreport_stack {
    const size_t *functions; /* The root comes first. Direct recursion is one frame. */
    size_t depth;
    int64_t cost;     /* This much was spent with exactly this stack. */
    bool is_estimate; /* The profile does not record this cost, so it was shared out. */
} cgreport_stack;

bool cgreport_keep_stacks(cgreport_profile *profile);
cgreport_stacks *cgreport_stacks_open(cgreport_profile *profile, size_t event, int64_t least);

/* Returns the next stack, or null after the last. A stack is valid until the next call. */
const cgreport_stack *cgreport_stacks_next(cgreport_stacks *stacks);

/* Frees the stacks, which cgreport_free() would also do. `stacks` may be null. */
void cgreport_stacks_close(cgreport_stacks *stacks);

#ifdef __cplusplus
}
#endif

#endif
