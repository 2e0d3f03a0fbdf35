#include "base/containers.h"

/* A TarjanStep is a vertex on the search's current path, whose edges are being followed. */
typedef struct TarjanStep {
    uint32_t vertex;
    uint32_t edges_done;
    uint32_t low; /* the earliest arrival among the open vertices that it is known to reach */
} TarjanStep;

typedef struct TarjanSearch {
    const uint32_t *to;
    Lists edges_from;
    Components components;
    uint32_t *arrival; /* by vertex: when it was first visited, from 1; 0 if it was not yet */
    uint32_t arrivals;
    TarjanStep *path;
    uint32_t path_length;
    uint32_t *open; /* the vertices that were visited, and are in no component yet */
    uint32_t open_count;
    uint32_t *order; /* the order of the result, filled backwards as vertices are left */
} TarjanSearch;

static void enter(TarjanSearch *search, uint32_t vertex) {
    search->arrival[vertex] = ++search->arrivals;
    search->components.of[vertex] = NONE;
    search->open[search->open_count++] = vertex;
    search->path[search->path_length++] = (TarjanStep){vertex, 0, search->arrivals};
}

static void lower_to(TarjanStep *step, uint32_t arrival) {
    if (arrival < step->low)
        step->low = arrival;
}

static void leave(TarjanSearch *search) {
    const TarjanStep done = search->path[--search->path_length];
    *--search->order = done.vertex;
    if (done.low < search->arrival[done.vertex]) {
        lower_to(&search->path[search->path_length - 1], done.low);
        return;
    }
    /* The vertex reaches no earlier open one, so it and the later open ones are a component. */
    for (uint32_t member = NONE; member != done.vertex;) {
        member = search->open[--search->open_count];
        search->components.of[member] = search->components.count;
    }
    search->components.count++;
}

static void visit(TarjanSearch *search, uint32_t root) {
    enter(search, root);
    while (search->path_length > 0) {
        TarjanStep *step = &search->path[search->path_length - 1];
        const Ids edges = lists_at(search->edges_from, step->vertex);
        if (step->edges_done == edges.count) {
            leave(search);
            continue;
        }
        const uint32_t next = search->to[edges.at[step->edges_done++]];
        if (search->arrival[next] == 0)
            enter(search, next);
        else if (search->components.of[next] == NONE)
            lower_to(step, search->arrival[next]);
    }
}

Components tarjan(Arena *arena, uint32_t vertex_count, const uint32_t *from, const uint32_t *to,
                  uint32_t edge_count) {
    Arena *scratch = arena_child(arena);
    TarjanSearch search = {.to = to,
                           .edges_from =
                               lists_new(scratch, vertex_count, from, (Ids){NULL, edge_count}),
                           .components.of = NEW(arena, uint32_t, vertex_count),
                           .arrival = NEW(scratch, uint32_t, vertex_count),
                           /* These are not zeroed, since a search seldom goes deep. */
                           .path = arena_resize(scratch, NULL, vertex_count, sizeof(TarjanStep)),
                           .open = arena_resize(scratch, NULL, vertex_count, sizeof(uint32_t)),
                           .order = NEW(arena, uint32_t, vertex_count) + vertex_count};
    for (uint32_t v = 0; v < vertex_count; v++)
        if (search.arrival[v] == 0)
            visit(&search, v);
    search.components.order = (Ids){search.order, vertex_count};
    arena_release(scratch);
    return search.components;
}
