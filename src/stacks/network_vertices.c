#include "stacks/network.h"

/*
 * A ContextGroup is the contexts of one function that call each other in a loop, which is nearly
 * always a single context. A group joins the vertex of its callers if they are all in one vertex of
 * its own function. Otherwise it is a head, and has a vertex of its own.
 */
typedef struct ContextGroup {
    ContextId first; /* the member with the lowest `above` */
    uint32_t caller; /* the head of the groups that call it: NONE, one, or SEVERAL */
    uint32_t head;   /* the group whose vertex it is in */
    uint32_t level;  /* the most vertices of its function that can come right before it */
} ContextGroup;

#define SEVERAL (NONE - 1)

typedef struct ContextGroups {
    Components found;
    Lists recursion; /* by group: its arcs to contexts of the same function */
    ContextGroup *at;
} ContextGroups;

static ContextGroups find_groups(Arena *arena, const Profile *profile) {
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
    ContextGroups groups = {.found = tarjan(arena, profile->contexts.count, from, to, arc_count)};
    groups.at = NEW(arena, ContextGroup, groups.found.count);
    for (uint32_t g = 0; g < groups.found.count; g++)
        groups.at[g] = (ContextGroup){.first = NONE, .caller = NONE};
    for (ArcId a = 0; a < arc_count; a++) {
        if (from[a] == NONE)
            groups.at[groups.found.of[to[a]]].caller = SEVERAL;
        else
            from[a] = groups.found.of[from[a]];
    }
    for (ContextId c = 0; c < profile->contexts.count; c++) {
        ContextId *first = &groups.at[groups.found.of[c]].first;
        *first = *first == NONE || contexts[c].above < contexts[*first].above ? c : *first;
    }
    groups.recursion = lists_new(arena, groups.found.count, from, (Ids){NULL, arc_count});
    arena_release(from);
    arena_release(to);
    return groups;
}

/* Finds each group's head. Callers come first, so their heads are known when a group is reached. */
static void find_heads(const ContextGroups *groups, const Profile *profile) {
    for (uint32_t g = groups->found.count; g-- > 0;) {
        ContextGroup *group = &groups->at[g];
        group->head = group->caller < SEVERAL ? group->caller : g;
        const ContextGroup *head = &groups->at[group->head];
        FOR_EACH_ID (a, lists_at(groups->recursion, g)) {
            ContextGroup *next = &groups->at[groups->found.of[profile->arcs.at[a].callee]];
            if (next == group)
                continue;
            next->caller =
                next->caller == NONE || next->caller == group->head ? group->head : SEVERAL;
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

/*
 * Returns the heads in order of level and then of function. If any context has several callers,
 * costs will be shared and rounded, so ties then go by `above` and not by the order of the input.
 */
static Ids order_heads(Arena *arena, const ContextGroups *groups, const Graph *graph) {
    const Context *contexts = graph->profile->contexts.at;
    const uint32_t count = groups->found.count;
    uint32_t *keys = NEW(arena, uint32_t, count);
    for (uint32_t g = 0; g < count; g++)
        keys[g] =
            groups->at[g].head == g ? graph->rank[contexts[groups->at[g].first].function] : NONE;
    const Lists heads = lists_new(arena, graph->node_count, keys, (Ids){NULL, count});
    Ranking same = {0};
    const bool is_rounded = has_shared_context(arena, graph->profile);
    for (uint32_t rank = 0; is_rounded && rank < graph->node_count; rank++) {
        same.count = 0;
        FOR_EACH_ID (g, lists_at(heads, rank))
            PUSH(arena, same,
                 (Ranked){(Cost)(contexts[groups->at[g].first].above & INT64_MAX), 0, g});
        ranking_sort(same);
        for (uint32_t i = 0; i < same.count; i++)
            heads.items[heads.start[rank] + i] = same.at[i].id;
    }
    const Ids sorted = {heads.items, heads.start[graph->node_count]};
    for (uint32_t g = 0; g < count; g++)
        keys[g] = groups->at[g].level;
    return (Ids){lists_new(arena, count, keys, sorted).items, sorted.count};
}

void network_find_vertices(Arena *arena, const Graph *graph, Network *network) {
    const Profile *profile = graph->profile;
    Arena *scratch = arena_child(arena);
    const ContextGroups groups = find_groups(scratch, profile);
    find_heads(&groups, profile);

    const Ids heads = order_heads(scratch, &groups, graph);
    VertexId *vertex_of_head = NEW(scratch, VertexId, groups.found.count);
    RESERVE(arena, network->vertices, heads.count);
    FOR_EACH_ID (g, heads) {
        const Context *first = &profile->contexts.at[groups.at[g].first];
        vertex_of_head[g] = network->vertices.count++;
        network->vertices.at[vertex_of_head[g]] =
            (Vertex){first->function, first->task, .depth = first->depth};
    }
    network->vertex_of = NEW(arena, VertexId, profile->contexts.count);
    for (ContextId c = 0; c < profile->contexts.count; c++) {
        const Context *context = &profile->contexts.at[c];
        const uint32_t g = groups.found.of[c];
        network->vertex_of[c] = vertex_of_head[groups.at[g].head];
        Vertex *vertex = &network->vertices.at[network->vertex_of[c]];
        vertex->estimated |= context->estimated;
        vertex->is_root |= !context->is_no_root;
        if (groups.at[g].head == g && context->depth != vertex->depth)
            vertex->depth = DEPTH_UNKNOWN;
    }
    arena_release(scratch);
}
