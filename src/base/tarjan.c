#include "base/containers.h"

/* A vertex whose edges are being followed. */
typedef struct TarjanStep {
    uint32_t vertex;
    uint32_t edges_done;
    uint32_t low; /* the earliest arrival that it is known to reach, among open vertices */
} TarjanStep;

typedef struct TarjanSearch {
    const uint32_t *to;
    Lists edges_from;
    Components components;
    uint32_t *arrival; /* by vertex, from 1; 0 until it is visited */
    uint32_t arrivals;
    TarjanStep *path;
    uint32_t path_length;
    uint32_t *open; /* visited, and in no component yet */
    uint32_t open_count;
    uint32_t *order; /* filled from its end, as vertices are left */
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
    /* It reaches nothing older, so it and all that is open above it are a component. */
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
    TarjanSearch search = {
        .to = to,
        .edges_from = lists_new(scratch, vertex_count, from, (Ids){NULL, edge_count}),
        .components.of = NEW(arena, uint32_t, vertex_count),
        .arrival = NEW(scratch, uint32_t, vertex_count),
        /* Not cleared: a search seldom goes deep enough to touch most of these. */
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
