#include "graph/lineup.h"

typedef struct LineupMaker {
    Arena *arena;
    const Lineup *before;
    ARRAY(NodeId) nodes;
    ARRAY(Label) labels;
} LineupMaker;

/* Adds an id that continues the id `earlier` of the lineup before, or a new id if that is NONE. */
static void add_id(LineupMaker *maker, uint32_t earlier, NodeId node, Label label) {
    for (uint32_t side = 0; side < maker->before->side_count; side++)
        PUSH(maker->arena, maker->nodes,
             earlier == NONE ? NONE : lineup_node(maker->before, earlier, side));
    PUSH(maker->arena, maker->nodes, node);
    PUSH(maker->arena, maker->labels, label);
}

/* Returns the lineup with one more side. Functions that are gone keep their place by label. */
static Lineup add_side(Arena *arena, const Lineup *before, const FunctionId *partners) {
    const uint32_t last = before->side_count - 1;
    const Graph *next = before->sides[last + 1].graph;
    Arena *scratch = arena_child(arena);
    partners = partners ? partners : pair_functions(scratch, &before->sides[last], NULL);
    uint32_t *earlier = nones_new(scratch, next->function_count);
    ARRAY(uint32_t) gone = {0};
    FOR_EACH_ID (id, before->by_label) {
        const NodeId node = lineup_node(before, id, last);
        if (node != NONE && partners[node] != NONE)
            earlier[partners[node]] = id;
        else
            PUSH(scratch, gone, id);
    }

    LineupMaker maker = {arena, .before = before};
    RESERVE(arena, maker.labels, next->function_count + gone.count);
    uint32_t g = 0;
    FOR_EACH_ID (f, next->by_label) {
        for (; g < gone.count && label_compare(&before->labels[gone.at[g]], &next->labels[f]) < 0;
             g++)
            add_id(&maker, gone.at[g], NONE, before->labels[gone.at[g]]);
        add_id(&maker, earlier[f], f, next->labels[f]);
    }
    for (; g < gone.count; g++)
        add_id(&maker, gone.at[g], NONE, before->labels[gone.at[g]]);
    arena_release(scratch);

    const uint32_t count = maker.labels.count;
    uint32_t *in_order = NEW(arena, uint32_t, count);
    for (uint32_t id = 0; id < count; id++)
        in_order[id] = id;
    return (Lineup){before->sides,          last + 2,        count,
                    {in_order, count},      maker.labels.at, in_order,
                    .nodes = maker.nodes.at};
}

Lineup lineup_new(Arena *arena, const Analysis *sides, uint32_t side_count,
                  const FunctionId *const *partners) {
    const Graph *first = sides->graph;
    Lineup lineup = {
        sides, 1, first->node_count, first->by_label, first->labels, .ranks = first->rank};
    if (side_count == 1)
        return lineup;
    while (lineup.side_count < side_count)
        lineup = add_side(arena, &lineup, partners ? partners[lineup.side_count - 1] : NULL);
    lineup.ids = NEW(arena, const uint32_t *, side_count);
    for (uint32_t side = 0; side < side_count; side++) {
        uint32_t *ids = NEW(arena, uint32_t, sides[side].graph->function_count);
        for (uint32_t id = 0; id < lineup.count; id++)
            if (lineup_node(&lineup, id, side) != NONE)
                ids[lineup_node(&lineup, id, side)] = id;
        lineup.ids[side] = ids;
    }
    return lineup;
}

Lineup lineup_narrowed(Arena *arena, const Lineup *lineup, const Analysis *sides) {
    NodeId *nodes = nones_new(arena, lineup->count * lineup->side_count);
    for (uint32_t side = 0; side < lineup->side_count; side++)
        for (FunctionId f = 0; f < sides[side].graph->function_count; f++)
            nodes[(size_t)lineup_id(lineup, f, side) * lineup->side_count + side] = f;
    Lineup narrowed = *lineup;
    narrowed.sides = sides;
    narrowed.nodes = nodes;
    return narrowed;
}

Figure lineup_amount(const Lineup *lineup, Measure *measure, uint32_t id, uint32_t event) {
    const Figure last = lineup_figure(lineup, measure, id, event, lineup->side_count - 1);
    if (lineup->side_count == 1)
        return last;
    const Figure first = lineup_figure(lineup, measure, id, event, 0);
    return (Figure){cost_difference(lineup->sides->profile->arena->errors, last.cost, first.cost),
                    accuracy_worse(first.accuracy, last.accuracy)};
}
