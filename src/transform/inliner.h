/*
 * The steps of transform_inlines(). A host is a function of the source, whose machine code holds
 * the code that was inlined into it.
 *
 * In the result, the hosts and their contexts keep their ids, and the inlined ones follow. An
 * inlined context has one way in, and comes after its caller. Those ways are the first arcs, in the
 * order of the contexts that they enter. The arcs of the real calls come after them.
 */
#ifndef TRANSFORM_INLINER_H
#define TRANSFORM_INLINER_H

#include "transform/builder.h"

typedef struct Inliner {
    Builder builder;
    Trie chains;        /* A node is a chain of inlined functions, and its key the innermost. */
    uint32_t *chain_of; /* by frame: its chain in the object that was last asked for, or NONE */
    ContextId first_inlined;
    ARRAY(FunctionId) hosts; /* by inlined context; those of one host are together */
} Inliner;

/* Returns the context that an inlined context was inlined into, or NONE for a host's. */
static inline ContextId inliner_parent(const Inliner *inliner, ContextId context) {
    return context < inliner->first_inlined
               ? NONE
               : inliner->builder.result->arcs.at[context - inliner->first_inlined].caller;
}

/* inline_reach.c */

/* HostReach knows which real calls can lead to a function, whether called or inlined there. */
typedef struct HostReach HostReach;

const HostReach *host_reach_new(const Inliner *inliner);

/* Returns whether a real call to `callee` from under `function` can get back to `function`. */
bool host_reach_gets_back(const HostReach *reach, FunctionId callee, FunctionId function);

/* inline_costs.c */

/* Finds the cumulative costs of the result, or their bounds, and the depths of its contexts. */
void inliner_bound_costs(const Inliner *inliner, const HostReach *reach);

#endif
