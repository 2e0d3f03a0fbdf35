/* A run's contexts, where its names do not give them. */
#ifndef PARSE_CONTEXTS_H
#define PARSE_CONTEXTS_H

#include "profile/profile.h"

/* One for each function, where the producer records nothing of the stack. */
void contexts_from_functions(Profile *run);

/*
 * The rest is for a run whose contexts are whole stacks. This one counts an invocation of a
 * function from `caller`, which is NONE for a root, and returns the context that it runs in.
 */
typedef struct Stacker {
    Profile *run;
    Arena *scratch;
    ARRAY(struct Stacked) contexts;
} Stacker;

ContextId stacker_enter(Stacker *stacker, ContextId caller, FunctionId function, Depth depth);

/*
 * Only if the records turned out to nest, or there would be calls that never happened: ties each
 * arc to its call, and makes it cost the sum of the self costs below it.
 */
void stacker_finish(const Stacker *stacker);

/* Takes an event's costs of calls from the arcs, and its outermost costs too. */
void contexts_replace_calls(Profile *run, EventId event);

#endif
