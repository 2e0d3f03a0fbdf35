/*
 * Stacks are taken heaviest first from a heap, so a limit keeps the best ones and the work follows
 * the size of the result, however many stacks the graph has. A stack that is taken offers only its
 * heaviest child and its next sibling: no other can be due before those.
 */
#include "graph/expand.h"

#include "graph/flow.h"

/* Hidden stacks print nothing, so they need a limit of their own. */
enum { MAX_HIDDEN_STACKS = 1000000 };

/* A stack that may be taken: one edge of a vertex that was reached at a cost of `above`. */
typedef struct Offer {
    Cost cost, above;
    uint32_t vertex, edge;
    uint32_t parent; /* the nearest stack above that is not hidden */
    uint32_t serial; /* among equal costs, first come is first served */
    bool estimate;
} Offer;

typedef struct Expander {
    Arena *arena, *scratch;
    const Graph *graph;
    ExpandOptions options;
    Flow flow;
    Expansion result;
    ARRAY(Offer) heap;
    uint32_t serial, hidden_count;
} Expander;

static bool goes_before(const Offer *a, const Offer *b) {
    return a->cost != b->cost ? a->cost > b->cost : a->serial < b->serial;
}

static void heap_push(Expander *expander, Offer offer) {
    PUSH(expander->scratch, expander->heap, offer);
    Offer *heap = expander->heap.at;
    uint32_t at = expander->heap.count - 1;
    for (; at > 0 && goes_before(&offer, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = offer;
}

static Offer heap_pop(Expander *expander) {
    Offer *heap = expander->heap.at;
    const Offer first = heap[0];
    const uint32_t count = --expander->heap.count;
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && goes_before(&heap[child + 1], &heap[child]);
        if (!goes_before(&heap[child], &heap[count]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return first;
}

static bool must_keep(const Expander *expander, const Offer *offer) {
    return expander->options.conserve && offer->vertex == expander->flow.top;
}

/* Puts a cost and a serial number on the offer and makes it, if its edge exists and is worth it. */
static void make_offer(Expander *expander, Offer offer) {
    const Vertex *vertex = &expander->flow.vertices.at[offer.vertex];
    const Ranking edges = expander->flow.edges;
    if (offer.edge < vertex->edge_count &&
        edges.at[vertex->first_edge + offer.edge].id == vertex->skipped)
        offer.edge++;
    if (offer.edge == vertex->edge_count)
        return;
    const Cost weight = edges.at[vertex->first_edge + offer.edge].weight;
    offer.cost = cost_share(weight, offer.above, vertex->size);
    offer.serial = expander->serial++;
    if (offer.cost >= cost_max(expander->options.least, 1) || must_keep(expander, &offer))
        heap_push(expander, offer);
    else
        expander->result.cut_by_cost = true;
}

static uint32_t add_stack(Expander *expander, const Offer *offer, NodeId node) {
    Stack stack = {.node = node,
                   .parent = offer->parent,
                   .first_child = NONE,
                   .next_sibling = NONE,
                   .estimate = offer->estimate,
                   .cost = offer->cost,
                   .remainder = offer->cost};
    if (offer->parent != NONE) {
        Stack *parent = &expander->result.stacks.at[offer->parent];
        parent->remainder -= offer->cost;
        stack.depth = parent->depth + 1;
    }
    PUSH(expander->arena, expander->result.stacks, stack);
    return expander->result.stacks.count - 1;
}

static void take(Expander *expander, Offer offer) {
    const ExpandOptions *options = &expander->options;
    const Flow *flow = &expander->flow;
    const uint32_t to = flow->edges.at[flow->vertices.at[offer.vertex].first_edge + offer.edge].id;
    const Vertex *vertex = &flow->vertices.at[to];
    const bool hidden = options->hidden && !graph_is_cycle(expander->graph, vertex->node) &&
                        options->hidden[vertex->node];
    const bool full = expander->result.stacks.count >= options->most_stacks ||
                      expander->hidden_count >= MAX_HIDDEN_STACKS;
    if (full && !must_keep(expander, &offer)) {
        expander->result.cut_by_count = true;
        return;
    }
    expander->hidden_count += hidden;
    const uint32_t stack = hidden ? offer.parent : add_stack(expander, &offer, vertex->node);

    if (hidden || expander->result.stacks.at[stack].depth + 1 != options->most_depth)
        make_offer(expander, (Offer){.above = cost_min(offer.cost, vertex->size),
                                     .vertex = to,
                                     .parent = stack,
                                     .estimate = offer.estimate || offer.cost < vertex->size});
    offer.edge++;
    make_offer(expander, offer);
}

/* Stacks were taken heaviest first, so linking from the last makes that the siblings' order. */
static void link_siblings(Expansion *expansion) {
    uint32_t first_root = NONE;
    for (uint32_t i = expansion->stacks.count; i-- > 0;) {
        Stack *stack = &expansion->stacks.at[i];
        uint32_t *first =
            stack->parent == NONE ? &first_root : &expansion->stacks.at[stack->parent].first_child;
        stack->next_sibling = *first;
        *first = i;
    }
}

Expansion expand(Arena *arena, const Graph *graph, const Costs *costs, ExpandOptions options) {
    Expander expander = {
        .arena = arena, .scratch = arena_child(arena), .graph = graph, .options = options};
    expander.flow = flow_new(expander.scratch, graph, costs, &options);
    make_offer(&expander, (Offer){.above = 1, .vertex = expander.flow.top, .parent = NONE});
    while (expander.heap.count > 0)
        take(&expander, heap_pop(&expander));
    arena_release(expander.scratch);
    link_siblings(&expander.result);
    return expander.result;
}

uint32_t expansion_next(const Expansion *expansion, uint32_t stack) {
    const Stack *stacks = expansion->stacks.at;
    if (stacks[stack].first_child != NONE)
        return stacks[stack].first_child;
    while (stack != NONE && stacks[stack].next_sibling == NONE)
        stack = stacks[stack].parent;
    return stack == NONE ? NONE : stacks[stack].next_sibling;
}
