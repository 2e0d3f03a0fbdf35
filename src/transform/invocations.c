/* Makes an event out of the counts of calls. Each invocation costs 1 in it. */
#include "transform/builder.h"

#include "profile/event.h"

static bool are_stacks_exact(Arena *arena, const Profile *profile) {
    for (ContextId c = 0; c < profile->contexts.count; c++)
        if (profile->contexts.at[c].depth == DEPTH_UNKNOWN)
            return false;
    const EventId first = 0;
    const Analysis analysis = builder_analyse(arena, profile, (Ids){&first, 1});
    const Network network = network_build(arena, &analysis, (Conserving){0});
    return network_certain_vertices(arena, &network).count == network.vertices.count;
}

/* Lists the arcs into each context, except those from the context itself. */
static Lists list_ways_in(Arena *arena, const Profile *profile) {
    ContextId *callee = NEW(arena, ContextId, profile->arcs.count);
    for (ArcId a = 0; a < profile->arcs.count; a++) {
        const Arc *arc = &profile->arcs.at[a];
        callee[a] = arc->caller == arc->callee ? NONE : arc->callee;
    }
    return lists_new(arena, profile->contexts.count, callee, (Ids){NULL, profile->arcs.count});
}

/* Orders the contexts with callees first. Those in a loop, or above one, are left out. */
static Ids order_callees_first(Arena *arena, const Profile *profile, Lists ways_in) {
    uint32_t *waits_for = NEW(arena, uint32_t, profile->contexts.count);
    for (ContextId c = 0; c < profile->contexts.count; c++)
        FOR_EACH_ID (a, lists_at(ways_in, c))
            waits_for[profile->arcs.at[a].caller]++;
    ARRAY(ContextId) order = {0};
    for (ContextId c = 0; c < profile->contexts.count; c++)
        if (waits_for[c] == 0)
            PUSH(arena, order, c);
    FOR_EACH_ID (c, order)
        FOR_EACH_ID (a, lists_at(ways_in, c))
            if (--waits_for[profile->arcs.at[a].caller] == 0)
                PUSH(arena, order, profile->arcs.at[a].caller);
    return (Ids){order.at, order.count};
}

/* Gives each context the number of its invocations as its self cost. */
static void count_self_costs(const Profile *profile, Cost *const *columns) {
    Errors *errors = profile->arena->errors;
    Cost *own = columns[COLUMN_CONTEXT];
    for (uint32_t i = 0; i < profile->starts.count; i++)
        cost_add(errors, &own[profile->starts.at[i].context], profile->starts.at[i].count);
    for (ArcId a = 0; a < profile->arcs.count; a++)
        cost_add(errors, &own[profile->arcs.at[a].callee], profile->arcs.at[a].count);
    for (ContextId c = 0; c < profile->contexts.count; c++) {
        const Context *context = &profile->contexts.at[c];
        /* A context with no start and no caller began in another dump or thread, and ran once. */
        own[c] += own[c] == 0 && context->called_until == 0;
        cost_add(errors, &columns[COLUMN_SELF][context->function], own[c]);
    }
}

/*
 * Gives each arc the invocations at and below its callee. Callgrind's f and f'2 can both call one
 * context, and their arcs then share its cost by their counts. The two are one frame of the stack,
 * so that sharing shows only in the cost of f's calls to itself.
 */
static void count_arc_costs(Arena *arena, const Profile *profile, Cost *const *columns, Ids order,
                            Lists ways_in) {
    Cost *below = NEW(arena, Cost, profile->contexts.count);
    FOR_EACH_ID (c, order) {
        Dealer dealer = {.amount = cost_sum(arena->errors, columns[COLUMN_CONTEXT][c], below[c])};
        FOR_EACH_ID (a, lists_at(ways_in, c))
            dealer.whole += (double)profile->arcs.at[a].count;
        FOR_EACH_ID (a, lists_at(ways_in, c)) {
            const Arc *arc = &profile->arcs.at[a];
            columns[COLUMN_ARC][a] = dealer_next(&dealer, (double)arc->count);
            cost_add(arena->errors, &below[arc->caller], columns[COLUMN_ARC][a]);
        }
    }
}

/*
 * Marks direct recursion as an estimate, since Callgrind gives its levels no contexts of their own.
 * The arcs are copied first, because the profile shares them with the one that it extends.
 */
static void doubt_direct_recursion(Profile *profile) {
    if (!origin_has(profile->origin, MARK_DEPTHS))
        return;
    Arc *arcs = NEW(profile->arena, Arc, profile->arcs.count);
    for (ArcId a = 0; a < profile->arcs.count; a++) {
        const Call *call = &profile->calls.at[profile->arcs.at[a].call];
        arcs[a] = profile->arcs.at[a];
        if (call->caller == call->callee)
            arcs[a].accuracy = ACCURACY_ESTIMATE;
    }
    profile->arcs.at = arcs;
}

static EventId add_event(Profile *profile) {
    const EventNote note = {.name = intern(profile->strings, span_of(CALLS_EVENT)),
                            .long_name = intern(profile->strings, span_of("invocations"))};
    event_set_note(profile, note);
    const EventId event = profile_event(profile, note.name);
    profile->events.at[event].part_count = profile->origin->part_count;
    return event;
}

EventId invocations_define(Profile *profile) {
    Arena *scratch = arena_child(profile->arena);
    const Lists ways_in = list_ways_in(scratch, profile);
    const Ids order = order_callees_first(scratch, profile, ways_in);
    EventId event = NONE;
    if (order.count == profile->contexts.count && are_stacks_exact(scratch, profile)) {
        event = add_event(profile);
        count_self_costs(profile, profile->events.at[event].columns);
        count_arc_costs(scratch, profile, profile->events.at[event].columns, order, ways_in);
        doubt_direct_recursion(profile);
        profile_sum_arcs(profile, event);
    }
    arena_release(scratch);
    return event;
}
