#include "read/callgrind/xdebug_replay.h"

#include "base/system.h"

/*
 * A StackNode is a context that is a whole stack. It is small, so a look-up reads one cache line.
 */
typedef struct StackNode {
    FunctionId function;
    ArcId arc;        /* the arc from its caller, or NONE for a root */
    ContextId latest; /* the callee that was entered last, or NONE */
    ContextId next;   /* the sibling that was entered after this one last time, or NONE */
    Cost count;
    uint64_t digest; /* a digest of the stack down to and including this function */
} StackNode;

typedef struct StackTree {
    Profile *run;
    Arena *scratch;
    ARRAY(StackNode) contexts;
} StackTree;

/* Adds a function to a stack's digest by its strings, since its id differs between runs. */
static uint64_t digest_with(uint64_t above, FunctionKey key) {
    return hash_mix(hash_mix(above ^ key.name) ^ ((uint64_t)key.file << 32 | key.object));
}

NEVER_INLINE static ContextId stacks_find(StackTree *stacks, ContextId caller, FunctionId function,
                                          Depth depth) {
    enum { NOTHING_ABOVE = 2 }; /* No other producer's contexts have this digest. */
    Profile *run = stacks->run;
    const uint64_t above = caller == NONE ? NOTHING_ABOVE : stacks->contexts.at[caller].digest;
    const ContextId context =
        profile_context(run, (Context){above, function, .depth = (uint8_t)depth});
    if (context == stacks->contexts.count)
        PUSH(stacks->scratch, stacks->contexts,
             (StackNode){.function = function,
                         .arc = caller == NONE ? NONE : profile_arc(run, caller, context, NONE),
                         .latest = NONE,
                         .next = NONE,
                         .digest = digest_with(above, run->functions.at[function].key)});
    return context;
}

/*
 * Counts an invocation of a function from `caller`, which is NONE for a root, and returns the
 * context that it runs in. Callees mostly repeat their earlier order, so that is tried first.
 */
static inline ContextId stacks_enter(StackTree *stacks, ContextId caller, FunctionId function,
                                     Depth depth) {
    StackNode *all = stacks->contexts.at;
    const ContextId before = caller == NONE ? NONE : all[caller].latest;
    ContextId context = before == NONE ? NONE : all[before].next;
    if (context == NONE || all[context].function != function) {
        context = stacks_find(stacks, caller, function, depth);
        all = stacks->contexts.at;
        all[before == NONE ? context : before].next = context;
    }
    if (caller != NONE)
        all[caller].latest = context;
    all[context].count++;
    return context;
}

/*
 * Ties each arc to its call, and makes it cost the sum of the self costs below it. Call it only if
 * the records turned out to nest, or it would add calls that never happened.
 */
static void stacks_finish(const StackTree *stacks) {
    Profile *run = stacks->run;
    Errors *errors = run->arena->errors;
    for (ContextId c = 0; c < stacks->contexts.count; c++)
        if (stacks->contexts.at[c].arc == NONE)
            PUSH(run->arena, run->starts, (Start){c, stacks->contexts.at[c].count});
    for (ArcId a = 0; a < run->arcs.count; a++) {
        Arc *arc = &run->arcs.at[a];
        const StackNode *callee = &stacks->contexts.at[arc->callee];
        arc->count = callee->count;
        arc->call = profile_call(run, stacks->contexts.at[arc->caller].function, callee->function);
    }
    for (EventId e = 0; e < run->events.count; e++) {
        Cost *const *columns = run->events.at[e].columns;
        /* Go backwards, since a callee's arc is newer than its caller's. */
        for (ArcId a = run->arcs.count; columns[COLUMN_ARC] && a-- > 0;) {
            const ArcId above = stacks->contexts.at[run->arcs.at[a].caller].arc;
            cost_add(errors, &columns[COLUMN_ARC][a],
                     columns[COLUMN_CONTEXT][run->arcs.at[a].callee]);
            if (above != NONE)
                cost_add(errors, &columns[COLUMN_ARC][above], columns[COLUMN_ARC][a]);
        }
    }
}

/* An Invocation on the stack still waits for the callees of calls `first` to `next` - 1. */
typedef struct Invocation {
    FunctionId function;
    ContextId context; /* NONE if contexts are not wanted */
    uint64_t first, next;
} Invocation;

/* Pops the self costs that lie under a record in the spool, and returns the context they go to. */
static ALWAYS_INLINE ContextId enter_context(const XdebugRecords *records, StackTree *stacks,
                                             ContextId caller, FunctionId function,
                                             bool is_outermost) {
    const Profile *run = stacks->run;
    Spool *spool = records->spool;
    const ContextId context =
        stacks_enter(stacks, caller, function, is_outermost ? DEPTH_OUTERMOST : DEPTH_NESTED);
    for (size_t e = spool_has_more(spool) ? records->event_count : 0; e-- > 0;) {
        const Cost cost = (Cost)spool_pop(&spool->top);
        Cost *sums = run->events.at[e].columns[COLUMN_CONTEXT];
        if (sums)
            cost_add(run->arena->errors, &sums[context], cost);
    }
    return context;
}

/* Returns whether the records form the call trees that their calls describe. */
static ALWAYS_INLINE bool replay(const XdebugRecords *records, Profile *run, Arena *scratch,
                                 StackTree *stacks) {
    Spool *spool = records->spool;
    const Function *functions = run->functions.at;
    const Event *events = run->events.at;
    const size_t event_count = records->event_count;
    /* depth[f] is the number of activations of function f on the stack. */
    uint32_t *depth = NEW(scratch, uint32_t, run->functions.count);
    ARRAY(Invocation) stack = {0};
    Invocation parent = {.function = NONE, .context = NONE}; /* the top, not held in `stack` */
    uint64_t calls_left = records->call_count;
    uint64_t checksum = 0;

    while (spool_has_more(spool)) {
        uint16_t *top = spool->top;
        const uint64_t function = spool_pop(&top);
        const uint64_t kind = spool_pop(&top);
        const bool is_outermost = depth[function] == 0;
        for (size_t e = event_count; e-- > 0;) {
            const Cost cost = (Cost)spool_pop(&top);
            if (is_outermost)
                cost_add(scratch->errors, &events[e].columns[COLUMN_OUTERMOST][function], cost);
        }
        spool->top = top;
        if (kind == XDEBUG_SUM)
            continue;
        const uint64_t calls = kind - XDEBUG_RECORD;
        const ContextId context = stacks ? enter_context(records, stacks, parent.context,
                                                         (FunctionId)function, is_outermost)
                                         : NONE;

        if (parent.function != NONE)
            checksum += xdebug_hash(--parent.next, functions[function].key.name);
        if (calls > 0) {
            PUSH(scratch, stack, parent);
            parent = (Invocation){(FunctionId)function, context, calls_left - calls, calls_left};
            calls_left -= calls;
            depth[function]++;
        }
        while (parent.next == parent.first && stack.count > 0) {
            depth[parent.function]--;
            parent = stack.at[--stack.count];
        }
    }
    return stack.count == 0 && checksum == records->checksum;
}

void xdebug_reset(XdebugRecords *records) {
    if (records->spool)
        spool_reset(records->spool);
    *records = (XdebugRecords){.spool = records->spool};
}

const char *xdebug_replay(XdebugRecords *records, Profile *run, bool with_contexts) {
    Arena *scratch = arena_child(run->arena);
    StackTree stacks = {.run = run, .scratch = scratch};
    RESERVE(scratch, stacks.contexts, with_contexts ? run->functions.count : 0);
    const bool lines_up = with_contexts ? replay(records, run, scratch, &stacks)
                                        : replay(records, run, scratch, NULL);
    const int error = records->spool->error;
    if (lines_up && !error)
        stacks_finish(&stacks);
    else
        profile_drop_contexts(run);
    arena_release(scratch);
    xdebug_reset(records);
    if (error)
        return formatted(run->arena, "cannot keep a temporary file in %s (%s)",
                         temporary_directory(), strerror(error));
    return lines_up
               ? NULL
               : "its records do not nest, as when a profile is cut short or the script uses Fibers";
}
