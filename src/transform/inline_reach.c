/*
 * A function that is inlined in many hosts joins their calls into cycles that no stack ever goes
 * round. So whether a call can get back to a function is asked of the real calls alone: it can if
 * its callee leads to one of the function's hosts. A function counts as a host of itself.
 */
#include "transform/inliner.h"

#define SEVERAL (NONE - 1)

/* Past this many bits, functions share them, which can only turn an exact figure into a bound. */
enum { WORD_BITS = 64, MOST_BITS = 1024 };

struct HostReach {
    const Graph *graph;    /* of the real calls */
    FunctionId *sole_host; /* by function of the result: its host, or SEVERAL */
    uint32_t *bits;        /* by function that makes calls and has several hosts; else NONE */
    uint32_t word_count;
    uint64_t *sets; /* by unit: the bits of the functions whose hosts it leads to */
};

static uint64_t *set_of(const HostReach *reach, FunctionId host) {
    return reach->sets + (size_t)reach->graph->unit[host] * reach->word_count;
}

static void find_hosts(const Inliner *inliner, const HostReach *reach) {
    const Context *inlined = inliner->builder.result->contexts.at + inliner->first_inlined;
    for (FunctionId f = 0; f < reach->graph->function_count; f++)
        reach->sole_host[f] = f;
    for (uint32_t i = 0; i < inliner->hosts.count; i++) {
        FunctionId *sole = &reach->sole_host[inlined[i].function];
        *sole = *sole == NONE || *sole == inliner->hosts.at[i] ? inliner->hosts.at[i] : SEVERAL;
    }
}

/* Gives out the bits, and returns how many there are. */
static uint32_t give_bits(const Inliner *inliner, const HostReach *reach) {
    const Profile *result = inliner->builder.result;
    uint32_t count = 0;
    for (ArcId a = inliner->hosts.count; a < result->arcs.count; a++) {
        for (ContextId c = result->arcs.at[a].caller; c != NONE; c = inliner_parent(inliner, c)) {
            const FunctionId f = result->contexts.at[c].function;
            if (reach->sole_host[f] == SEVERAL && reach->bits[f] == NONE)
                reach->bits[f] = count++;
        }
    }
    for (FunctionId f = 0; count > MOST_BITS && f < result->functions.count; f++) {
        const Span name = string_span(result->strings, result->functions.at[f].key.name);
        if (reach->bits[f] != NONE)
            reach->bits[f] = hash_bytes(name.at, name.length) % MOST_BITS;
    }
    return count < MOST_BITS ? count : MOST_BITS;
}

static void add_to_set(const HostReach *reach, FunctionId host, FunctionId function) {
    const uint32_t bit = reach->bits[function];
    if (bit != NONE)
        set_of(reach, host)[bit / WORD_BITS] |= UINT64_C(1) << bit % WORD_BITS;
}

static void fill_sets(const Inliner *inliner, const HostReach *reach) {
    const Graph *graph = reach->graph;
    const Call *calls = graph->profile->calls.at;
    const Context *inlined = inliner->builder.result->contexts.at + inliner->first_inlined;
    for (FunctionId f = 0; f < graph->function_count; f++)
        add_to_set(reach, f, f);
    for (uint32_t i = 0; i < inliner->hosts.count; i++)
        add_to_set(reach, inliner->hosts.at[i], inlined[i].function);

    const Ids all = {NULL, graph->profile->calls.count};
    NodeId *callers = NEW(inliner->builder.scratch, NodeId, all.count);
    for (CallId c = 0; c < all.count; c++)
        callers[c] = graph->unit[calls[c].caller];
    const Lists calls_from = lists_new(inliner->builder.scratch, graph->node_count, callers, all);
    FOR_EACH_ID (unit, graph->units)
        FOR_EACH_ID (c, lists_at(calls_from, unit))
            for (uint32_t word = 0; word < reach->word_count; word++)
                set_of(reach, calls[c].caller)[word] |= set_of(reach, calls[c].callee)[word];
}

const HostReach *host_reach_new(const Inliner *inliner) {
    Arena *arena = inliner->builder.scratch;
    const uint32_t function_count = inliner->builder.result->functions.count;
    HostReach *reach = NEW(arena, HostReach, 1);
    *reach = (HostReach){inliner->builder.source.graph, nones_new(arena, function_count),
                         .bits = nones_new(arena, function_count)};
    find_hosts(inliner, reach);
    reach->word_count = give_bits(inliner, reach) / WORD_BITS + 1;
    reach->sets = NEW(arena, uint64_t, (size_t)reach->graph->node_count * reach->word_count);
    fill_sets(inliner, reach);
    return reach;
}

bool host_reach_gets_back(const HostReach *reach, FunctionId callee, FunctionId function) {
    const FunctionId host = reach->sole_host[function];
    const uint32_t bit = reach->bits[function];
    if (host < SEVERAL)
        return reach->graph->unit[callee] == reach->graph->unit[host];
    return bit == NONE || set_of(reach, callee)[bit / WORD_BITS] >> bit % WORD_BITS & 1;
}
