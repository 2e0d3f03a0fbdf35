/* A run's contexts, beyond what its names give. */
#ifndef READ_CALLGRIND_CONTEXTS_H
#define READ_CALLGRIND_CONTEXTS_H

#include "profile/profile.h"

/* One for each function, where the producer records nothing of the stack. */
void contexts_from_functions(Profile *run);

/* Counts one invocation of each that nothing calls, where the producer does not count those. */
void contexts_start_roots(Profile *run);

/* The rest is for a run whose contexts are whole stacks. */

/* A context as it is being met, with all that is needed to meet it again in one cache line. */
typedef struct Stacked {
    FunctionId function;
    ArcId way_in;     /* NONE for a root */
    ContextId latest; /* of its callees; NONE before the first */
    ContextId next;   /* the one of its caller's callees that came after it last time */
    Cost count;
    uint64_t digest; /* of the stack down to here, and so what is above its callees */
} Stacked;

typedef struct Stacker {
    Profile *run;
    Arena *scratch;
    ARRAY(Stacked) contexts;
} Stacker;

ContextId stacker_find(Stacker *stacker, ContextId caller, FunctionId function, Depth depth);

/*
 * Counts an invocation of a function from `caller`, which is NONE for a root, and returns the
 * context that it runs in. Callees mostly come in the order that they came before.
 */
static inline ContextId stacker_enter(Stacker *stacker, ContextId caller, FunctionId function,
                                      Depth depth) {
    Stacked *all = stacker->contexts.at;
    const ContextId before = caller == NONE ? NONE : all[caller].latest;
    ContextId context = before == NONE ? NONE : all[before].next;
    if (context == NONE || all[context].function != function) {
        context = stacker_find(stacker, caller, function, depth);
        all = stacker->contexts.at;
        all[before == NONE ? context : before].next = context;
    }
    if (caller != NONE)
        all[caller].latest = context;
    all[context].count++;
    return context;
}

/*
 * Only if the records turned out to nest, or there would be calls that never happened: ties each
 * arc to its call, and makes it cost the sum of the self costs below it.
 */
void stacker_finish(const Stacker *stacker);

/* Takes an event's costs of calls from the arcs, and its outermost costs too. */
void contexts_replace_calls(Profile *run, EventId event);

#endif
