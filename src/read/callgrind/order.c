#include "read/callgrind/order.h"

#include "base/system.h"
#include "read/callgrind/contexts.h"

/* An invocation that has still to meet some of its callees: those of calls first to next - 1. */
typedef struct Frame {
    FunctionId function;
    ContextId context; /* NONE if there are to be none */
    uint64_t first, next;
} Frame;

/* Takes the self costs that lie under a record in the spool, and returns the context they go to. */
static ALWAYS_INLINE ContextId enter_context(const Order *order, Stacker *stacker, ContextId caller,
                                             FunctionId function, bool is_outermost) {
    const Profile *run = stacker->run;
    Spool *spool = order->spool;
    const ContextId context =
        stacker_enter(stacker, caller, function, is_outermost ? DEPTH_OUTERMOST : DEPTH_NESTED);
    for (size_t e = spool_has_more(spool) ? order->event_count : 0; e-- > 0;) {
        const Cost cost = (Cost)spool_pop(&spool->top);
        Cost *sums = run->events.at[e].columns[COLUMN_CONTEXT];
        if (sums)
            cost_add(run->arena->errors, &sums[context], cost);
    }
    return context;
}

/* Returns whether the records form the call trees that their calls describe. */
static ALWAYS_INLINE bool replay(const Order *order, Profile *run, Arena *scratch,
                                 Stacker *stacker) {
    Spool *spool = order->spool;
    const Function *functions = run->functions.at;
    const Event *events = run->events.at;
    const size_t event_count = order->event_count;
    uint32_t *depth = NEW(scratch, uint32_t, run->functions.count); /* activations on the stack */
    ARRAY(Frame) stack = {0};
    Frame parent = {.function = NONE, .context = NONE}; /* the top, kept apart from the rest */
    uint64_t calls_left = order->call_count;
    uint64_t checksum = 0;

    while (spool_has_more(spool)) {
        uint16_t *top = spool->top;
        const uint64_t function = spool_pop(&top);
        const uint64_t calls = spool_pop(&top);
        const bool is_outermost = depth[function] == 0;
        for (size_t e = event_count; e-- > 0;) {
            const Cost cost = (Cost)spool_pop(&top);
            if (is_outermost)
                cost_add(scratch->errors, &events[e].columns[COLUMN_OUTERMOST][function], cost);
        }
        spool->top = top;
        const ContextId context = stacker ? enter_context(order, stacker, parent.context,
                                                          (FunctionId)function, is_outermost)
                                          : NONE;

        if (parent.function != NONE)
            checksum += order_hash(--parent.next, functions[function].key.name);
        if (calls > 0) {
            PUSH(scratch, stack, parent);
            parent = (Frame){(FunctionId)function, context, calls_left - calls, calls_left};
            calls_left -= calls;
            depth[function]++;
        }
        while (parent.next == parent.first && stack.count > 0) {
            depth[parent.function]--;
            parent = stack.at[--stack.count];
        }
    }
    return stack.count == 0 && checksum == order->checksum;
}

void order_reset(Order *order) {
    if (order->spool)
        spool_reset(order->spool);
    *order = (Order){.spool = order->spool};
}

const char *order_replay(Order *order, Profile *run, bool with_contexts) {
    Arena *scratch = arena_child(run->arena);
    Stacker stacker = {.run = run, .scratch = scratch};
    const bool lines_up =
        with_contexts ? replay(order, run, scratch, &stacker) : replay(order, run, scratch, NULL);
    const int error = order->spool->error;
    if (lines_up && !error)
        stacker_finish(&stacker);
    else
        profile_drop_contexts(run);
    arena_release(scratch);
    order_reset(order);
    if (error) {
        Text reason = text_new(run->arena);
        text_format(&reason, "cannot keep a temporary file in %s (%s)", temporary_directory(),
                    strerror(error));
        return text_string(&reason);
    }
    return lines_up
               ? NULL
               : "its records do not nest, as when a profile is cut short or the script uses Fibers";
}
