/*
 * Unfolding turns a network into a tree of paths. Of any cost m that reaches a vertex along a path,
 * the part m * self / size stays there, and m * edge / size goes on along each edge. Unfolding
 * upwards is the same, with the start in place of the self cost. Cycles need no special case: a
 * recursive call's cost counts a unit of work once for each time that the call is on its stack,
 * which is just the weight that the sharing needs.
 *
 * Cost waits at a node of the tree until that node is the heaviest, so a limit keeps the best
 * paths. To fold cycles, cost that reaches a function already on its path goes back to wait at that
 * function's node.
 */
#include "stacks/paths.h"

enum {
    /* A new node counts as this many steps, so that the limit on steps limits memory too. */
    STEPS_FOR_A_NODE = 8,
    /* Each edge raises the limit by this many steps, so that many true stacks are not cut off. */
    STEPS_FOR_AN_EDGE = 32,
    /*
     * When cycles are folded, a branch too cheap to be shown may lead back to a node that is shown.
     * So branches are followed down to one part in this many of the whole.
     */
    FOLDING_GRAIN = 10000,
};

/* A WaitingPortion is an entry in the linked list of the portions that wait at a node. */
typedef struct WaitingPortion {
    Portion portion;
    uint32_t next;
} WaitingPortion;

typedef struct PathNode {
    Path path;              /* Until finish(), path.cost is only the cost that has stayed here. */
    uint32_t first_waiting; /* the head of its list in Unfolder.waiting; NONE if nothing waits */
    uint32_t entry;       /* the first node on its path that is in its cycle, which may be itself */
    Cost waiting, queued; /* the cost that waits, now and when the node was last queued */
    bool has_exact;       /* whether some of the waiting cost is exact */
    bool was_followed;
    /* If set, how the node's cost divides is an estimate, even if that cost itself is exact. */
    bool is_split_unsure;
} PathNode;

/* An Outflow is the cost that goes from the node being followed to one function. */
typedef struct Outflow {
    Cost cost;
    uint32_t node; /* the child or the ancestor that gets the cost; NONE until that is known */
} Outflow;

typedef struct Unfolder {
    Arena *arena;
    const Network *network;
    const Graph *graph;
    const PathOptions *options;
    /* By vertex, this says whether it must wait for the direct recursion that leads to it. */
    const bool *follows_recursion;
    const EdgeId *way_out; /* by vertex: the edge towards a vertex where cost ends, or NONE */
    Cost grain;            /* the least cost that is followed */
    int64_t steps_left;
    uint32_t estimated_count;
    uint32_t limited_counts[2]; /* by whether the function changed */
    unsigned cut;

    ARRAY(PathNode) nodes;
    Index children; /* the nodes by parent and function; filled only if cycles are folded */
    ARRAY(WaitingPortion) waiting;
    ARRAY(uint32_t) spare; /* the free places in `waiting` */
    Ranking queue;
    /* A node that gets all the cost of the heaviest is the heaviest now, and needs no queue. */
    uint32_t heir;

    /* The remaining members describe the node that is being followed. */
    Cost followed; /* the cost that waited at it */
    Portion *held; /* by vertex */
    ARRAY(VertexId) holders;
    Ranking late_holders;
    ARRAY(Portion) leaving;
    Outflow *outflows; /* by function */
} Unfolder;

static FunctionId function_of(const Unfolder *unfolder, VertexId vertex) {
    return unfolder->network->vertices.at[vertex].function;
}

/* Adding nodes, and the cost that waits at them */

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

/* Finds or adds a node's child for a function. Returns NONE if it is too cheap or too deep. */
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

/* Returns a free place in `waiting`, and reuses one that was given back if it can. */
static uint32_t new_waiting(Unfolder *unfolder) {
    if (unfolder->spare.count > 0)
        return unfolder->spare.at[--unfolder->spare.count];
    PUSH(unfolder->arena, unfolder->waiting, (WaitingPortion){0});
    unfolder->steps_left -= STEPS_FOR_A_NODE / 2;
    return unfolder->waiting.count - 1;
}

static void add_waiting(Unfolder *unfolder, PathNode *node, Portion portion) {
    node->waiting += portion.cost;
    node->has_exact |= portion.accuracy == ACCURACY_EXACT;
    if (node->first_waiting == NONE ||
        unfolder->waiting.at[node->first_waiting].portion.vertex != portion.vertex) {
        const uint32_t id = new_waiting(unfolder);
        unfolder->waiting.at[id] =
            (WaitingPortion){{.vertex = portion.vertex}, node->first_waiting};
        node->first_waiting = id;
    }
    Portion *latest = &unfolder->waiting.at[node->first_waiting].portion;
    latest->cost += portion.cost;
    accuracy_lower(&latest->accuracy, portion.accuracy);
}

/*
 * Queues a node if enough cost waits there, and again whenever that cost has doubled. Exact cost
 * that may be folded back is followed however small it is, so that other figures stay exact.
 */
static void enqueue(Unfolder *unfolder, uint32_t id) {
    PathNode *node = &unfolder->nodes.at[id];
    const bool is_due = node->waiting >= (node->path.id == NONE ? unfolder->grain : 1) ||
                        (node->has_exact && unfolder->options->fold_cycles &&
                         (node->was_followed || node->entry != id));
    if (is_due && node->waiting / 2 >= node->queued) {
        node->queued = node->waiting;
        if (unfolder->heir == NONE && node->waiting == unfolder->followed)
            unfolder->heir = id;
        else
            ranking_push(unfolder->arena, &unfolder->queue, (Ranked){node->waiting, id, id});
    }
}

/* Following one node */

/* Keeps a portion at the node that is being followed, until its vertex is passed. */
static void hold(Unfolder *unfolder, Portion portion) {
    Portion *held = &unfolder->held[portion.vertex];
    const Cost order =
        unfolder->options->direction == CALLERS ? portion.vertex : -(Cost)portion.vertex;
    if (held->cost == 0 && unfolder->follows_recursion[portion.vertex])
        ranking_push(unfolder->arena, &unfolder->late_holders, (Ranked){order, 0, portion.vertex});
    else if (held->cost == 0)
        PUSH(unfolder->arena, unfolder->holders, portion.vertex);
    *held = (Portion){portion.vertex, accuracy_worse(held->accuracy, portion.accuracy),
                      held->cost + portion.cost};
}

/* Notes a portion that leaves the node being followed, for deliver() to hand on. */
static void send(Unfolder *unfolder, Portion portion) {
    PUSH(unfolder->arena, unfolder->leaving, portion);
    cost_add(unfolder->arena->errors,
             &unfolder->outflows[function_of(unfolder, portion.vertex)].cost, portion.cost);
}

/* VertexExits describes the ways on from a vertex, in the direction of the unfolding. */
typedef struct VertexExits {
    Ids edges;
    Cost size;
    uint32_t ways; /* how many ways cost may take, staying included */
    bool may_stay;
    Accuracy stay_accuracy; /* of the cost that stays at the vertex */
    Cost sum, given; /* the recorded costs of the edges passed so far, and what went along them */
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
                         .stay_accuracy = estimate_if(
                             network->vertices.at[v].estimated &
                             (ESTIMATED_GAP | (upwards ? ESTIMATED_START : ESTIMATED_SELF)))};
    exits.may_stay = exits.size > 0 || exits.stay_accuracy == ACCURACY_ESTIMATE;
    exits.ways = exits.may_stay;
    FOR_EACH_ID (e, exits.edges) {
        cost_add(unfolder->arena->errors, &exits.size, load->edge[e]);
        exits.ways += load->edge[e] > 0 || network->edges.at[e].accuracy == ACCURACY_ESTIMATE;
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
        cost > 0 ? accuracy_worse(edge->accuracy, held.accuracy) : edge->accuracy,
        exits->size > 0 ? cost_share(held.cost, exits->sum, exits->size) - exits->given : 0};
    exits->given += next.cost;
    const bool is_direct = function_of(unfolder, next.vertex) == node->path.function;
    if (is_direct && next.cost > 0)
        hold(unfolder, next);
    else if (is_direct)
        node->is_split_unsure |= next.accuracy == ACCURACY_ESTIMATE;
    /* An estimate of 0 is sent too, or the node that it reaches would look exact. */
    else if (next.cost > 0 || next.accuracy == ACCURACY_ESTIMATE)
        send(unfolder, next);
}

/*
 * Shares the cost held at a vertex among its exits. Returns whether all of it is certain to go on
 * along some edge.
 *
 * Rounding the running sum down loses nothing, and favours the exit that comes last. That exit is
 * staying, or else the edge towards a vertex where cost ends, so no cost goes round a loop for
 * ever.
 */
static bool pass_vertex(Unfolder *unfolder, PathNode *node, Portion held) {
    VertexExits exits = exits_of(unfolder, held.vertex);
    const bool is_whole = held.cost == exits.size &&
                          !(unfolder->network->vertices.at[held.vertex].estimated & ESTIMATED_SIZE);
    if (!is_whole && exits.ways > 1)
        held.accuracy = ACCURACY_ESTIMATE;
    const EdgeId way_out = unfolder->way_out[held.vertex];
    FOR_EACH_ID (e, exits.edges)
        if (e != way_out)
            pass_edge(unfolder, node, &exits, held, e);
    if (way_out != NONE)
        pass_edge(unfolder, node, &exits, held, way_out);
    node->path.cost += held.cost - exits.given;
    accuracy_lower(&node->path.rest_accuracy, accuracy_worse(held.accuracy, exits.stay_accuracy));
    unfolder->steps_left -= 1 + exits.edges.count;
    return exits.given == held.cost && !exits.may_stay;
}

/* Directs the outflow to each function that is already on the path back to that function's node. */
static void find_ancestors(Unfolder *unfolder, uint32_t from) {
    const PathNode *nodes = unfolder->nodes.at;
    for (uint32_t at = from; at != NONE && nodes[at].entry == nodes[from].entry;
         at = nodes[at].path.parent) {
        Outflow *outflow = &unfolder->outflows[nodes[at].path.function];
        outflow->node = outflow->cost > 0 ? at : NONE;
        unfolder->steps_left--;
    }
}

/*
 * Marks the figures that become estimates when an estimated portion arrives at node `to`. With
 * `is_all` that node gets all of its parent's cost, so the portion does not make its sum one.
 */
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

/* Hands the cost that leaves a node to its children or ancestors. Cost from NONE goes to roots. */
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
        if (outflow->node != NONE && leaving[i].accuracy == ACCURACY_ESTIMATE)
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

/* Returns whether following the node would add an estimated path, to which limits apply. */
static bool is_new_estimate(const PathNode *node) {
    return !node->was_followed && node->path.accuracy == ACCURACY_ESTIMATE && node->path.id == NONE;
}

/* Passes on all the cost that waits at a node. */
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
    unfolder->followed = node->waiting;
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

/* Building the whole tree */

/* Leaves a cheap estimate unfollowed. The node is queued again if more cost arrives. */
static void put_aside(Unfolder *unfolder, PathNode *node) {
    unfolder->cut |= CUT_AS_ESTIMATE;
    node->queued = 0;
}

/* Counts a node against the limit, unless it is in the guide, or its cost may yet fold back. */
static bool is_past_limit(Unfolder *unfolder, uint32_t id) {
    enum {
        LEEWAY = 3
    }; /* The paths that changed the most need not be the heaviest that changed. */
    const PathNode *node = &unfolder->nodes.at[id];
    const PathOptions *options = unfolder->options;
    if (options->limit == 0 || node->was_followed || node->path.id != NONE ||
        (options->fold_cycles && node->entry != id))
        return false;
    const bool has_changed = options->changed && options->changed[node->path.function];
    const Cost most = has_changed ? cost_min((Cost)options->limit * LEEWAY, MOST_ESTIMATED_PATHS)
                                  : options->limit;
    return ++unfolder->limited_counts[has_changed] > most;
}

static void follow_all(Unfolder *unfolder) {
    while (unfolder->queue.count > 0 || unfolder->heir != NONE) {
        if (unfolder->steps_left <= 0) {
            unfolder->cut |= CUT_BY_STEPS;
            return;
        }
        const uint32_t id =
            unfolder->heir != NONE ? unfolder->heir : ranking_pop(&unfolder->queue).id;
        unfolder->heir = NONE;
        PathNode *node = &unfolder->nodes.at[id];
        if (is_new_estimate(node) && node->waiting < unfolder->options->least_estimate)
            put_aside(unfolder, node);
        else if (is_new_estimate(node) && unfolder->estimated_count == MOST_ESTIMATED_PATHS)
            unfolder->cut |= CUT_BY_COUNT;
        else if (node->queued > 0 && is_past_limit(unfolder, id))
            unfolder->cut |= CUT_BY_ROOM;
        else if (node->queued > 0)
            follow(unfolder, id);
    }
}

/*
 * Sums the costs upwards, and spreads the marks of estimates downwards. A node that was never
 * followed leaves its cost to its parent, unless it is a root.
 */
static Paths finish(Arena *arena, Unfolder *unfolder) {
    PathNode *nodes = unfolder->nodes.at;
    Paths paths = {NEW(arena, Path, unfolder->nodes.count), unfolder->nodes.count, unfolder->cut};
    for (uint32_t i = paths.count; i-- > 0;) {
        PathNode *node = &nodes[i];
        /* In a cycle, cost that still waits, or stayed by an estimate, might have folded back. */
        const FunctionId function = node->path.function;
        if (unfolder->options->fold_cycles && unfolder->graph->unit[function] != function)
            nodes[node->entry].is_split_unsure |=
                node->waiting > 0 || node->path.rest_accuracy == ACCURACY_ESTIMATE;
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
        if (node->is_split_unsure || node->path.accuracy == ACCURACY_ESTIMATE)
            node->path.rest_accuracy = ACCURACY_ESTIMATE;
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
        .heir = NONE,
        .held = NEW(scratch, Portion, network->vertices.count),
        .outflows = NEW(scratch, Outflow, graph->function_count)};
    RESERVE(scratch, unfolder.waiting, start_count);
    RESERVE(scratch, unfolder.nodes, network->vertices.count);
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
