/*
 * Of any cost m that reaches a vertex along a path, m * self / size stays there, and m * edge /
 * size goes on along each edge. Upwards it is the same, with the start for the self cost. This
 * needs no case for cycles: a recursive call's cost counts a unit of work once for each time that
 * the call is on its stack, which is just the weight that the sharing needs.
 *
 * Cost waits at a node of the tree until that is the heaviest, so a limit keeps the best paths. To
 * fold cycles, cost that comes to a function on its own path goes back to wait at that node again.
 */
#include "stacks/paths.h"

enum {
    STEPS_FOR_A_NODE = 8,   /* steps are to limit memory too */
    STEPS_FOR_AN_EDGE = 32, /* on top of the limit, so that many true stacks are not cut */
    FOLDING_GRAIN = 10000,  /* parts of the whole: a branch cheaper than any shown may lead back */
};

/* A portion in a list. */
typedef struct WaitingPortion {
    Portion portion;
    uint32_t next;
} WaitingPortion;

typedef struct PathNode {
    Path path;              /* its cost is what has stayed here so far */
    uint32_t first_waiting; /* NONE if nothing waits */
    uint32_t entry;       /* the first node on its path that is in its cycle, which may be itself */
    Cost waiting, queued; /* that cost, and what it was when the node was last put in the queue */
    bool has_exact;       /* some of it is no estimate */
    bool was_followed;    /* it has been followed */
    bool is_split_unsure; /* its own cost may be exact, but how that goes on is not known */
} PathNode;

/* What leaves the node at hand for one function. */
typedef struct Outflow {
    Cost cost;
    uint32_t node; /* on the path or below it; NONE while there is none */
} Outflow;

typedef struct Unfolder {
    Arena *arena;
    const Network *network;
    const Graph *graph;
    const PathOptions *options;
    const bool *
        follows_recursion; /* by vertex: direct recursion leads to it, so it has to wait its turn */
    const EdgeId *way_out; /* by vertex: towards one where cost ends; NONE if it is one */
    Cost grain;            /* less is not followed */
    int64_t steps_left;
    uint32_t estimated_count;
    unsigned cut;

    ARRAY(PathNode) nodes;
    Index children; /* only where a node can be followed more than once */
    ARRAY(WaitingPortion) waiting;
    ARRAY(uint32_t) spare; /* places in that */
    Ranking queue;

    /* For the node at hand: */
    Portion *held; /* by vertex */
    ARRAY(VertexId) holders;
    Ranking late_holders;
    ARRAY(Portion) leaving;
    Outflow *outflows; /* by function */
} Unfolder;

static FunctionId function_of(const Unfolder *unfolder, VertexId vertex) {
    return unfolder->network->vertices.at[vertex].function;
}

/* Nodes */

static uint32_t find_in_guide(const Unfolder *unfolder, uint32_t parent, FunctionId function) {
    const Guide guide = unfolder->options->guide;
    const uint32_t above = parent == NONE ? NONE : unfolder->nodes.at[parent].path.id;
    if (!guide.paths || (parent != NONE && above == NONE))
        return NONE;
    return trie_find(guide.paths, (TrieNode){above, guide.keys[function]});
}

static uint32_t add_node(Unfolder *unfolder, Path path) {
    const uint32_t id = unfolder->nodes.count;
    const uint32_t parent = path.parent;
    const FunctionId function = path.function;
    PathNode node = {.path = path, .first_waiting = NONE, .entry = id};
    if (parent != NONE) {
        const PathNode *above = &unfolder->nodes.at[parent];
        const NodeId *unit = unfolder->graph->unit;
        node.path.depth = above->path.depth + 1;
        node.entry = unit[above->path.function] == unit[function] ? above->entry : id;
    }
    PUSH(unfolder->arena, unfolder->nodes, node);
    if (unfolder->options->fold_cycles)
        index_add(unfolder->arena, &unfolder->children, hash_pair(parent, function), id);
    unfolder->steps_left -= STEPS_FOR_A_NODE;
    return id;
}

/* NONE if there is not to be one. */
static uint32_t find_child(Unfolder *unfolder, uint32_t parent, FunctionId function, Cost cost) {
    for (Probe probe = index_probe(&unfolder->children, hash_pair(parent, function));
         probe_next(&probe);) {
        const Path *known = &unfolder->nodes.at[probe.id].path;
        if (known->parent == parent && known->function == function)
            return probe.id;
    }
    const Path path = {function, parent, .id = find_in_guide(unfolder, parent, function)};
    const unsigned cut = parent == NONE || path.id != NONE                           ? 0
                         : !unfolder->options->fold_cycles && cost < unfolder->grain ? CUT_BY_COST
                         : unfolder->nodes.at[parent].path.depth + 1 == MOST_DEPTH   ? CUT_BY_DEPTH
                                                                                     : 0;
    unfolder->cut |= cost > 0 ? cut : 0;
    return cut ? NONE : add_node(unfolder, path);
}

/* A place in the lists, from among those that were given back if there is any. */
static uint32_t new_waiting(Unfolder *unfolder) {
    if (unfolder->spare.count > 0)
        return unfolder->spare.at[--unfolder->spare.count];
    PUSH(unfolder->arena, unfolder->waiting, (WaitingPortion){0});
    unfolder->steps_left -= STEPS_FOR_A_NODE / 2;
    return unfolder->waiting.count - 1;
}

static void add_waiting(Unfolder *unfolder, PathNode *node, Portion portion) {
    node->waiting += portion.cost;
    node->has_exact |= !portion.is_estimate;
    if (node->first_waiting == NONE ||
        unfolder->waiting.at[node->first_waiting].portion.vertex != portion.vertex) {
        const uint32_t id = new_waiting(unfolder);
        unfolder->waiting.at[id] =
            (WaitingPortion){{.vertex = portion.vertex}, node->first_waiting};
        node->first_waiting = id;
    }
    Portion *latest = &unfolder->waiting.at[node->first_waiting].portion;
    latest->cost += portion.cost;
    latest->is_estimate |= portion.is_estimate;
}

/* Exact cost that may be folded back is followed however little, to keep other figures true. */
static void enqueue(Unfolder *unfolder, uint32_t id) {
    PathNode *node = &unfolder->nodes.at[id];
    const bool is_due = node->waiting >= (node->path.id == NONE ? unfolder->grain : 1) ||
                        (node->has_exact && unfolder->options->fold_cycles &&
                         (node->was_followed || node->entry != id));
    if (is_due && node->waiting / 2 >= node->queued) {
        node->queued = node->waiting;
        ranking_push(unfolder->arena, &unfolder->queue, (Ranked){node->waiting, id, id});
    }
}

/* Following one node */

static void hold(Unfolder *unfolder, Portion portion) {
    Portion *held = &unfolder->held[portion.vertex];
    const Cost order =
        unfolder->options->direction == CALLERS ? portion.vertex : -(Cost)portion.vertex;
    if (held->cost == 0 && unfolder->follows_recursion[portion.vertex])
        ranking_push(unfolder->arena, &unfolder->late_holders, (Ranked){order, 0, portion.vertex});
    else if (held->cost == 0)
        PUSH(unfolder->arena, unfolder->holders, portion.vertex);
    *held = (Portion){portion.vertex, held->is_estimate || portion.is_estimate,
                      held->cost + portion.cost};
}

static void send(Unfolder *unfolder, Portion portion) {
    PUSH(unfolder->arena, unfolder->leaving, portion);
    cost_add(unfolder->arena->errors,
             &unfolder->outflows[function_of(unfolder, portion.vertex)].cost, portion.cost);
}

/* The ways on from a vertex, in the direction of the unfolding. */
typedef struct VertexExits {
    Ids edges;
    Cost size;
    uint32_t ways; /* that cost may take, staying included */
    bool may_stay;
    bool is_stay_estimate;
    Cost sum, given; /* of the edges taken so far: their own costs, and what went along them */
} VertexExits;

static Cost cost_ending_at(const Load *load, VertexId v, bool upwards) {
    return upwards ? load->start[v] : load->self[v] + load->stray[v];
}

static VertexExits exits_of(const Unfolder *unfolder, VertexId v) {
    const Network *network = unfolder->network;
    const Load *load = network->loads;
    const bool upwards = unfolder->options->direction == CALLERS;
    VertexExits exits = {.edges = lists_at(upwards ? network->edges_to : network->edges_from, v),
                         .size = cost_ending_at(load, v, upwards),
                         .is_stay_estimate =
                             network->vertices.at[v].estimated &
                             (ESTIMATED_GAP | (upwards ? ESTIMATED_START : ESTIMATED_SELF))};
    exits.may_stay = exits.size > 0 || exits.is_stay_estimate;
    exits.ways = exits.may_stay;
    FOR_EACH_ID (e, exits.edges) {
        cost_add(unfolder->arena->errors, &exits.size, load->edge[e]);
        exits.ways += load->edge[e] > 0 || network->edges.at[e].estimated;
    }
    return exits;
}

static void pass_edge(Unfolder *unfolder, PathNode *node, VertexExits *exits, Portion held,
                      EdgeId e) {
    const Edge *edge = &unfolder->network->edges.at[e];
    const Cost cost = unfolder->network->loads->edge[e];
    exits->sum += cost;
    const Portion next = {
        edge->from == held.vertex ? edge->to : edge->from,
        edge->estimated || (held.is_estimate && cost > 0),
        exits->size > 0 ? cost_share(held.cost, exits->sum, exits->size) - exits->given : 0};
    exits->given += next.cost;
    const bool is_direct = function_of(unfolder, next.vertex) == node->path.function;
    if (is_direct && next.cost > 0)
        hold(unfolder, next);
    else if (is_direct)
        node->is_split_unsure |= next.is_estimate;
    else if (next.cost > 0 || next.is_estimate) /* an estimate of nothing is still one */
        send(unfolder, next);
}

/*
 * Rounding the running sum down loses nothing, and favours what comes last. That is staying, or
 * else the way out, so no cost goes round a loop for ever. Returns whether all the cost went on for
 * certain, whichever way.
 */
static bool pass_vertex(Unfolder *unfolder, PathNode *node, Portion held) {
    VertexExits exits = exits_of(unfolder, held.vertex);
    const bool is_whole = held.cost == exits.size &&
                          !(unfolder->network->vertices.at[held.vertex].estimated & ESTIMATED_SIZE);
    held.is_estimate |= !is_whole && exits.ways > 1;
    const EdgeId way_out = unfolder->way_out[held.vertex];
    FOR_EACH_ID (e, exits.edges)
        if (e != way_out)
            pass_edge(unfolder, node, &exits, held, e);
    if (way_out != NONE)
        pass_edge(unfolder, node, &exits, held, way_out);
    node->path.cost += held.cost - exits.given;
    node->path.is_rest_estimate |= held.is_estimate || exits.is_stay_estimate;
    unfolder->steps_left -= 1 + exits.edges.count;
    return exits.given == held.cost && !exits.may_stay;
}

/* Sends each function that is on the path already back to its node. */
static void find_ancestors(Unfolder *unfolder, uint32_t from) {
    const PathNode *nodes = unfolder->nodes.at;
    for (uint32_t at = from; at != NONE && nodes[at].entry == nodes[from].entry;
         at = nodes[at].path.parent) {
        Outflow *outflow = &unfolder->outflows[nodes[at].path.function];
        outflow->node = outflow->cost > 0 ? at : NONE;
        unfolder->steps_left--;
    }
}

/* With `is_all` the node gets all that its parent has, however the vertices split that. */
static void mark_arrival(Unfolder *unfolder, uint32_t from, uint32_t to, Portion estimate,
                         bool is_all) {
    PathNode *node = &unfolder->nodes.at[to];
    const bool is_child = node->path.parent == from;
    if (is_child && !is_all)
        node->path.accuracy = ACCURACY_ESTIMATE;
    node->is_split_unsure |= estimate.cost == 0;
    if (unfolder->options->fold_cycles && (!is_child || node->entry != to))
        unfolder->nodes.at[node->entry].is_split_unsure = true;
}

/* Hands what leaves a node to its children, or back to its ancestors. NONE is above the roots. */
static void deliver(Unfolder *unfolder, uint32_t from, bool does_all_leave) {
    const Portion *leaving = unfolder->leaving.at;
    const uint32_t count = unfolder->leaving.count;
    bool has_one_outflow = does_all_leave;
    for (uint32_t i = 1; i < count && has_one_outflow; i++)
        has_one_outflow =
            function_of(unfolder, leaving[i].vertex) == function_of(unfolder, leaving[0].vertex);
    if (unfolder->options->fold_cycles)
        find_ancestors(unfolder, from);

    for (uint32_t i = 0; i < count; i++) {
        const FunctionId function = function_of(unfolder, leaving[i].vertex);
        Outflow *outflow = &unfolder->outflows[function];
        if (outflow->node == NONE)
            outflow->node = find_child(unfolder, from, function, outflow->cost);
        if (outflow->node == NONE)
            unfolder->nodes.at[from].path.cost += leaving[i].cost;
        else if (leaving[i].cost > 0)
            add_waiting(unfolder, &unfolder->nodes.at[outflow->node], leaving[i]);
        if (outflow->node != NONE && leaving[i].is_estimate)
            mark_arrival(unfolder, from, outflow->node, leaving[i], has_one_outflow);
    }
    for (uint32_t i = 0; i < count; i++) {
        Outflow *outflow = &unfolder->outflows[function_of(unfolder, leaving[i].vertex)];
        if (outflow->node != NONE)
            enqueue(unfolder, outflow->node);
        *outflow = (Outflow){0, NONE};
    }
    unfolder->leaving.count = 0;
}

/* Whether the limits on estimates apply to following it. */
static bool is_new_estimate(const PathNode *node) {
    return !node->was_followed && node->path.accuracy == ACCURACY_ESTIMATE && node->path.id == NONE;
}

static void follow(Unfolder *unfolder, uint32_t id) {
    PathNode *node = &unfolder->nodes.at[id];
    for (uint32_t at = node->first_waiting; at != NONE; at = unfolder->waiting.at[at].next) {
        hold(unfolder, unfolder->waiting.at[at].portion);
        PUSH(unfolder->arena, unfolder->spare, at);
    }
    node->first_waiting = NONE;
    unfolder->estimated_count += is_new_estimate(node);
    node->was_followed = true;
    node->has_exact = false;
    node->waiting = node->queued = 0;

    bool does_all_leave = true;
    while (unfolder->holders.count + unfolder->late_holders.count > 0) {
        const VertexId v = unfolder->holders.count > 0
                               ? unfolder->holders.at[--unfolder->holders.count]
                               : ranking_pop(&unfolder->late_holders).id;
        does_all_leave &= pass_vertex(unfolder, node, unfolder->held[v]);
        unfolder->held[v] = (Portion){0};
    }
    deliver(unfolder, id, does_all_leave);
}

/* The tree */

/* It comes up again if more cost arrives. */
static void put_aside(Unfolder *unfolder, PathNode *node) {
    unfolder->cut |= CUT_AS_ESTIMATE;
    node->queued = 0;
}

static void follow_all(Unfolder *unfolder) {
    while (unfolder->queue.count > 0 && unfolder->steps_left > 0) {
        const uint32_t id = ranking_pop(&unfolder->queue).id;
        PathNode *node = &unfolder->nodes.at[id];
        if (is_new_estimate(node) && node->waiting < unfolder->options->least_estimate)
            put_aside(unfolder, node);
        else if (is_new_estimate(node) && unfolder->estimated_count == MOST_ESTIMATED_PATHS)
            unfolder->cut |= CUT_BY_COUNT;
        else if (node->queued > 0)
            follow(unfolder, id);
    }
    if (unfolder->queue.count > 0)
        unfolder->cut |= CUT_BY_STEPS;
}

/* Sums the costs upwards. A node that was never followed, a root aside, is left with none. */
static Paths finish(Arena *arena, Unfolder *unfolder) {
    PathNode *nodes = unfolder->nodes.at;
    Paths paths = {NEW(arena, Path, unfolder->nodes.count), unfolder->nodes.count, unfolder->cut};
    for (uint32_t i = paths.count; i-- > 0;) {
        PathNode *node = &nodes[i];
        /* In a cycle, what still waits, or stayed by an estimate, might have gone back. */
        const FunctionId function = node->path.function;
        if (unfolder->options->fold_cycles && unfolder->graph->unit[function] != function)
            nodes[node->entry].is_split_unsure |= node->waiting > 0 || node->path.is_rest_estimate;
        node->is_split_unsure |= node->waiting > 0 && node->was_followed;
        node->path.cost += node->waiting;
        if (node->path.parent == NONE)
            continue;
        nodes[node->path.parent].path.cost += node->path.cost;
        if (!node->was_followed) {
            paths.cut |= node->waiting > 0 && node->waiting < unfolder->grain ? CUT_BY_COST : 0;
            node->path.cost = 0;
        }
    }
    for (uint32_t i = 0; i < paths.count; i++) {
        PathNode *node = &nodes[i];
        const PathNode *parent = node->path.parent == NONE ? NULL : &nodes[node->path.parent];
        if (parent && (parent->is_split_unsure || parent->path.accuracy == ACCURACY_ESTIMATE)) {
            node->is_split_unsure = true;
            node->path.accuracy = ACCURACY_ESTIMATE;
        }
        node->path.is_rest_estimate |=
            node->is_split_unsure || node->path.accuracy == ACCURACY_ESTIMATE;
        paths.at[i] = node->path;
    }
    return paths;
}

static const bool *find_recursion_targets(Arena *arena, const Network *network,
                                          Direction direction) {
    const Vertex *vertices = network->vertices.at;
    bool *follows_recursion = NEW(arena, bool, network->vertices.count);
    for (EdgeId e = 0; e < network->edges.count; e++) {
        const Edge *edge = &network->edges.at[e];
        if (edge->from != edge->to && vertices[edge->from].function == vertices[edge->to].function)
            follows_recursion[direction == CALLERS ? edge->from : edge->to] = true;
    }
    return follows_recursion;
}

static const EdgeId *find_ways_out(Arena *arena, const Network *network, Direction direction) {
    bool *is_end = NEW(arena, bool, network->vertices.count);
    for (VertexId v = 0; v < network->vertices.count; v++)
        is_end[v] = cost_ending_at(network->loads, v, direction == CALLERS) > 0;
    return network_ways_to(arena, network, is_end, direction == CALLERS, network->loads->edge);
}

Paths unfold(Arena *arena, const Network *network, const Graph *graph, const Portion *starts,
             uint32_t start_count, const PathOptions *options) {
    Arena *scratch = arena_child(arena);
    Unfolder unfolder = {
        .arena = scratch,
        .network = network,
        .graph = graph,
        .options = options,
        .steps_left = MOST_STEPS + STEPS_FOR_AN_EDGE * (int64_t)network->edges.count,
        .follows_recursion = find_recursion_targets(scratch, network, options->direction),
        .way_out = find_ways_out(scratch, network, options->direction),
        .children = index_new(scratch),
        .held = NEW(scratch, Portion, network->vertices.count),
        .outflows = NEW(scratch, Outflow, graph->function_count)};
    RESERVE(scratch, unfolder.waiting, start_count);
    for (FunctionId f = 0; f < graph->function_count; f++)
        unfolder.outflows[f].node = NONE;
    Cost whole = 0;
    for (uint32_t i = 0; i < start_count; i++) {
        cost_raise_bound(&whole, starts[i].cost);
        send(&unfolder, starts[i]);
    }
    unfolder.grain = cost_max(
        1, options->fold_cycles ? cost_min(options->least, whole / FOLDING_GRAIN) : options->least);
    deliver(&unfolder, NONE, false);
    follow_all(&unfolder);
    const Paths paths = finish(arena, &unfolder);
    arena_release(scratch);
    return paths;
}
