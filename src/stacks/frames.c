#include "stacks/network.h"

#include "base/containers.h"

/* Contexts of one function that call each other in a loop; nearly always just one. */
typedef struct Knot {
    ContextId first; /* the least of them */
    uint32_t caller; /* the head of the knots that call it: NONE, one, or SEVERAL */
    uint32_t head;   /* the knot whose vertex it is in */
    uint32_t level;  /* the most vertices of its function that can come right before it */
} Knot;

#define SEVERAL (NONE - 1)

typedef struct Knots {
    Components found;
    Lists recursion; /* by knot: its arcs to contexts of the same function */
    Knot *at;
} Knots;

static Knots find_knots(Arena *arena, const Profile *profile) {
    const Context *contexts = profile->contexts.at;
    const uint32_t arc_count = profile->arcs.count;
    uint32_t *from = NEW(arena, uint32_t, arc_count);
    uint32_t *to = NEW(arena, uint32_t, arc_count);
    for (ArcId a = 0; a < arc_count; a++) {
        const Arc *arc = &profile->arcs.at[a];
        const bool is_direct = contexts[arc->caller].function == contexts[arc->callee].function;
        from[a] = is_direct ? arc->caller : NONE;
        to[a] = arc->callee;
    }
    Knots knots = {.found = tarjan(arena, profile->contexts.count, from, to, arc_count)};
    knots.at = NEW(arena, Knot, knots.found.count);
    for (uint32_t k = 0; k < knots.found.count; k++)
        knots.at[k] = (Knot){.first = NONE, .caller = NONE};
    for (ArcId a = 0; a < arc_count; a++) {
        if (from[a] == NONE)
            knots.at[knots.found.of[to[a]]].caller = SEVERAL;
        else
            from[a] = knots.found.of[from[a]];
    }
    for (ContextId c = 0; c < profile->contexts.count; c++) {
        ContextId *first = &knots.at[knots.found.of[c]].first;
        *first = *first == NONE || contexts[c].above < contexts[*first].above ? c : *first;
    }
    knots.recursion = lists_new(arena, knots.found.count, from, (Ids){NULL, arc_count});
    arena_release(from);
    arena_release(to);
    return knots;
}

/* Callers first, so that a knot's head is settled by the time it is reached. */
static void find_heads(const Knots *knots, const Profile *profile) {
    for (uint32_t k = knots->found.count; k-- > 0;) {
        Knot *knot = &knots->at[k];
        knot->head = knot->caller < SEVERAL ? knot->caller : k;
        const Knot *head = &knots->at[knot->head];
        FOR_EACH_ID (a, lists_at(knots->recursion, k)) {
            Knot *next = &knots->at[knots->found.of[profile->arcs.at[a].callee]];
            if (next == knot)
                continue;
            next->caller =
                next->caller == NONE || next->caller == knot->head ? knot->head : SEVERAL;
            next->level = head->level >= next->level ? head->level + 1 : next->level;
        }
    }
}

static bool has_shared_context(Arena *arena, const Profile *profile) {
    bool *is_called = NEW(arena, bool, profile->contexts.count);
    for (ArcId a = 0; a < profile->arcs.count; a++) {
        if (is_called[profile->arcs.at[a].callee])
            return true;
        is_called[profile->arcs.at[a].callee] = true;
    }
    return false;
}

/* By level and by function; and by what is above them, if there is to be any rounding. */
static Ids order_heads(Arena *arena, const Knots *knots, const Graph *graph) {
    const Context *contexts = graph->profile->contexts.at;
    const uint32_t count = knots->found.count;
    uint32_t *keys = NEW(arena, uint32_t, count);
    for (uint32_t k = 0; k < count; k++)
        keys[k] =
            knots->at[k].head == k ? graph->rank[contexts[knots->at[k].first].function] : NONE;
    const Lists heads = lists_new(arena, graph->node_count, keys, (Ids){NULL, count});
    Ranking same = {0};
    const bool is_rounded = has_shared_context(arena, graph->profile);
    for (uint32_t rank = 0; is_rounded && rank < graph->node_count; rank++) {
        same.count = 0;
        FOR_EACH_ID (k, lists_at(heads, rank))
            PUSH(arena, same,
                 (Ranked){(Cost)(contexts[knots->at[k].first].above & INT64_MAX), 0, k});
        ranking_sort(same);
        for (uint32_t i = 0; i < same.count; i++)
            heads.items[heads.start[rank] + i] = same.at[i].id;
    }
    const Ids sorted = {heads.items, heads.start[graph->node_count]};
    for (uint32_t k = 0; k < count; k++)
        keys[k] = knots->at[k].level;
    return (Ids){lists_new(arena, count, keys, sorted).items, sorted.count};
}

void frames_find(Arena *arena, const Graph *graph, Network *network) {
    const Profile *profile = graph->profile;
    Arena *scratch = arena_child(arena);
    const Knots knots = find_knots(scratch, profile);
    find_heads(&knots, profile);

    const Ids heads = order_heads(scratch, &knots, graph);
    VertexId *vertex_of_head = NEW(scratch, VertexId, knots.found.count);
    RESERVE(arena, network->vertices, heads.count);
    FOR_EACH_ID (k, heads) {
        const Context *first = &profile->contexts.at[knots.at[k].first];
        vertex_of_head[k] = network->vertices.count++;
        network->vertices.at[vertex_of_head[k]] =
            (Vertex){.function = first->function, .depth = first->depth};
    }
    network->vertex_of = NEW(arena, VertexId, profile->contexts.count);
    for (ContextId c = 0; c < profile->contexts.count; c++) {
        const Context *context = &profile->contexts.at[c];
        const uint32_t k = knots.found.of[c];
        network->vertex_of[c] = vertex_of_head[knots.at[k].head];
        Vertex *vertex = &network->vertices.at[network->vertex_of[c]];
        vertex->estimated |= context->estimated;
        vertex->is_root |= !context->is_no_root;
        if (knots.at[k].head == k && context->depth != vertex->depth)
            vertex->depth = DEPTH_UNKNOWN;
    }
    arena_release(scratch);
}
