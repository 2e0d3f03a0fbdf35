/*
 * Any number of profiles side by side, with their functions matched. One side is a plain profile,
 * and two are a comparison.
 *
 * An id stands for one function on all sides. With one side, the ids are the nodes of its graph,
 * cycles as a whole included. With more sides, there are only functions, in the order of labels.
 */
#ifndef GRAPH_LINEUP_H
#define GRAPH_LINEUP_H

#include "graph/analysis.h"
#include "names/names.h"

typedef struct Lineup {
    const Analysis *sides; /* All have the same events in the same order, and one string table. */
    uint32_t side_count;
    uint32_t count;        /* The number of ids. */
    Ids by_label;          /* The ids of the functions, which are the lowest ids. */
    const Label *labels;   /* By id: the label on the last side that has the function. */
    const uint32_t *ranks; /* By id: the place in the order of labels, which breaks every tie. */
    const NodeId *nodes;   /* By id and side; null if each id is its own node. */
    const uint32_t **ids;  /* By side and function; null if there is one side. */
} Lineup;

/*
 * Matches the functions of each side with those of the side after it. partners[side] gives those
 * matches as pair_functions() does, and that function finds them if `partners` is null.
 */
Lineup lineup_new(Arena *arena, const Analysis *sides, uint32_t side_count,
                  const FunctionId *const *partners);

/*
 * Returns a lineup of other sides under the same ids. The functions of each of `sides` have to be
 * the first functions of that side in `lineup`, as those of the middle run are among the medians.
 */
Lineup lineup_narrowed(Arena *arena, const Lineup *lineup, const Analysis *sides);

static inline const Analysis *lineup_last(const Lineup *lineup) {
    return &lineup->sides[lineup->side_count - 1];
}

/* Returns the node that an id has on a side, or NONE if that side lacks the function. */
static inline NodeId lineup_node(const Lineup *lineup, uint32_t id, uint32_t side) {
    return lineup->nodes ? lineup->nodes[(size_t)id * lineup->side_count + side] : id;
}

static inline uint32_t lineup_id(const Lineup *lineup, FunctionId function, uint32_t side) {
    return lineup->ids ? lineup->ids[side][function] : function;
}

/* Returns the figure of an id on a side, which is 0 if that side lacks the function. */
static inline Figure lineup_figure(const Lineup *lineup, Measure *measure, uint32_t id,
                                   uint32_t event, uint32_t side) {
    const NodeId node = lineup_node(lineup, id, side);
    return node == NONE ? (Figure){0} : measure(&lineup->sides[side], node, event);
}

/* Returns the figure of a single side, or else the change from the first side to the last. */
Figure lineup_amount(const Lineup *lineup, Measure *measure, uint32_t id, uint32_t event);

/*
 * Returns, for each function of sides[0], the same function in sides[1] or NONE. See pairing.c.
 * `memory` may be null.
 */
const FunctionId *pair_functions(Arena *arena, const Analysis sides[SIDES], StemMemory *memory);

#endif
