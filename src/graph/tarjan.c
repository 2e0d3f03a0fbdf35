#include "graph/tarjan.h"

/* A function whose calls are being followed. */
typedef struct Frame {
    FunctionId function;
    uint32_t calls_done;
    uint32_t low; /* the earliest arrival that it is known to reach, among open functions */
} Frame;

typedef struct Search {
    const Call *calls;
    Lists calls_from;
    Components components;
    uint32_t *arrival; /* by function, from 1; 0 until it is visited */
    uint32_t arrivals;
    Frame *path;
    uint32_t path_length;
    FunctionId *open; /* visited, and in no component yet */
    uint32_t open_count;
} Search;

static void enter(Search *search, FunctionId function) {
    search->arrival[function] = ++search->arrivals;
    search->components.of[function] = NONE;
    search->open[search->open_count++] = function;
    search->path[search->path_length++] = (Frame){function, 0, search->arrivals};
}

static void reach(Frame *frame, uint32_t arrival) {
    if (arrival < frame->low)
        frame->low = arrival;
}

static void leave(Search *search) {
    const Frame done = search->path[--search->path_length];
    if (done.low < search->arrival[done.function]) {
        reach(&search->path[search->path_length - 1], done.low);
        return;
    }
    /* It reaches nothing older, so it and all that is open above it are a component. */
    for (FunctionId member = NONE; member != done.function;) {
        member = search->open[--search->open_count];
        search->components.of[member] = search->components.count;
    }
    search->components.count++;
}

static void visit(Search *search, FunctionId root) {
    enter(search, root);
    while (search->path_length > 0) {
        Frame *frame = &search->path[search->path_length - 1];
        const Ids calls = lists_at(search->calls_from, frame->function);
        if (frame->calls_done == calls.count) {
            leave(search);
            continue;
        }
        const FunctionId callee = search->calls[calls.at[frame->calls_done++]].callee;
        if (search->arrival[callee] == 0)
            enter(search, callee);
        else if (search->components.of[callee] == NONE)
            reach(frame, search->arrival[callee]);
    }
}

static Lists list_by_caller(Arena *arena, const Profile *profile) {
    FunctionId *callers = NEW(arena, FunctionId, profile->calls.count);
    for (CallId c = 0; c < profile->calls.count; c++)
        callers[c] = profile->calls.at[c].caller;
    return lists_new(arena, profile->functions.count, callers, (Ids){NULL, profile->calls.count});
}

Components tarjan(Arena *arena, const Profile *profile) {
    const uint32_t count = profile->functions.count;
    Arena *scratch = arena_child(arena);
    Search search = {.calls = profile->calls.at,
                     .calls_from = list_by_caller(scratch, profile),
                     .components.of = NEW(arena, uint32_t, count),
                     .arrival = NEW(scratch, uint32_t, count),
                     .path = NEW(scratch, Frame, count),
                     .open = NEW(scratch, FunctionId, count)};
    for (FunctionId f = 0; f < count; f++)
        if (search.arrival[f] == 0)
            visit(&search, f);
    arena_release(scratch);
    return search.components;
}
