/*
 * A path that is cut on one side would seem to be new on another. So each side is unfolded twice:
 * first to learn which paths matter, and then to follow all of those, whatever they cost there.
 *
 * Where only changes matter and every stack is known, the first unfolding is of the excess: the
 * cost that a side has on each stack beyond what the other has there. No path changes by more than
 * that.
 */
#include "stacks/paths.h"

typedef struct SidePaths {
    Analysis analysis;
    Network network;
    Load *excess; /* null if the stacks are not known, or the changes are not all that matters */
    PathOptions options;
    Paths paths;
} SidePaths;

typedef struct StackChange {
    Cost self, stray;
} StackChange;

/* JointStacks holds the stacks of both sides, and how the cost that ends on each of them changed.
 */
typedef struct JointStacks {
    Trie trie;
    ARRAY(StackChange) changes;
    uint32_t *of_vertex[SIDES];
} JointStacks;

static void add_stacks(Arena *arena, JointStacks *stacks, const Network *network, Ids order,
                       const uint32_t *ids, int side) {
    uint32_t *stack_of = stacks->of_vertex[side] = NEW(arena, uint32_t, order.count);
    const Cost sign = side == AFTER ? 1 : -1;
    FOR_EACH_ID (v, order) {
        const Ids in = lists_at(network->edges_to, v);
        const uint32_t above = in.count == 0 ? NONE : stack_of[network->edges.at[*in.at].from];
        stack_of[v] = trie_add(arena, &stacks->trie,
                               (TrieNode){above, ids[network->vertices.at[v].function]});
        if (stack_of[v] == stacks->changes.count)
            PUSH(arena, stacks->changes, (StackChange){0});
        StackChange *change = &stacks->changes.at[stack_of[v]];
        cost_add(arena->errors, &change->self, sign * network->loads->self[v]);
        cost_add(arena->errors, &change->stray, sign * network->loads->stray[v]);
    }
}

static Load *excess_of(Arena *arena, const JointStacks *stacks, const Network *network, Ids order,
                       int side) {
    Load *load = loads_new(arena, network, 1);
    const Cost sign = side == AFTER ? 1 : -1;
    for (uint32_t i = order.count; i-- > 0;) {
        const VertexId v = order.at[i];
        const StackChange change = stacks->changes.at[stacks->of_vertex[side][v]];
        load->self[v] = cost_min(cost_max(sign * change.self, 0), network->loads->self[v]);
        load->stray[v] = cost_min(cost_max(sign * change.stray, 0), network->loads->stray[v]);
        load->size[v] += load->self[v] + load->stray[v];
        const Ids in = lists_at(network->edges_to, v);
        if (in.count == 0)
            load->start[v] = load->size[v];
        else
            load->size[network->edges.at[*in.at].from] += load->edge[*in.at] = load->size[v];
    }
    return load;
}

/* Gives both sides their excess, unless a vertex of either has more than one stack. */
static void find_excess(Arena *arena, const Lineup *lineup, SidePaths sides[SIDES]) {
    Ids order[SIDES];
    for (int side = BEFORE; side < SIDES; side++) {
        order[side] = network_certain_vertices(arena, &sides[side].network);
        if (order[side].count < sides[side].network.vertices.count)
            return;
    }
    Arena *scratch = arena_child(arena);
    JointStacks stacks = {.trie.index = index_new(scratch)};
    for (int side = BEFORE; side < SIDES; side++)
        add_stacks(scratch, &stacks, &sides[side].network, order[side], lineup->ids[side], side);
    for (int side = BEFORE; side < SIDES; side++)
        sides[side].excess = excess_of(arena, &stacks, &sides[side].network, order[side], side);
    arena_release(scratch);
}

/* Turns marks by id into marks by the functions of one side. Null stays null. */
static const bool *by_function(Arena *arena, const Graph *graph, const uint32_t *ids,
                               const bool *by_id) {
    bool *marks = by_id ? NEW(arena, bool, graph->function_count) : NULL;
    for (FunctionId f = 0; marks && f < graph->function_count; f++)
        marks[f] = by_id[ids[f]];
    return marks;
}

/* Unfolds one side, and adds its paths to `wanted`. */
static SidePaths find_wanted(Arena *arena, const Lineup *lineup, uint32_t side, SidePaths own,
                             Trie *wanted) {
    const uint32_t *ids = lineup->ids[side];
    own.options.matches = by_function(arena, own.analysis.graph, ids, own.options.matches);
    own.options.changed =
        own.excess ? NULL : by_function(arena, own.analysis.graph, ids, own.options.changed);
    Network weighed = own.network;
    if (own.excess) {
        weighed.loads = own.excess;
        own.options.least_estimate = 0;
    }
    own.paths = paths_find(arena, &own.analysis, weighed, own.options);
    own.options.guide = (Guide){wanted, ids};
    Path *all = own.paths.at;
    for (uint32_t i = 0; i < own.paths.count; i++) {
        const uint32_t parent = all[i].parent == NONE ? NONE : all[all[i].parent].id;
        all[i].id = trie_add(arena, wanted, (TrieNode){parent, ids[all[i].function]});
    }
    return own;
}

static Paths find_the_rest(Arena *arena, SidePaths own) {
    if (!own.excess && own.paths.count == own.options.guide.paths->nodes.count)
        return own.paths;
    arena_release(own.paths.at);
    /* Where cycles are folded, other paths can lead back to the wanted ones, and have to stay. */
    if (!own.options.fold_cycles)
        own.options.least = INT64_MAX;
    return paths_find(arena, &own.analysis, own.network, own.options);
}

/*
 * A path that a side lacks costs nothing there. That is certain unless the rest of its parent is an
 * estimate. If the unfolding ran out of steps, the path may not have been reached, and is unknown.
 */
static void add_side(Arena *scratch, const JointPaths *joint, const Lineup *lineup, uint32_t side,
                     Paths own, bool *is_unknown) {
    const Path **found = NEW(scratch, const Path *, joint->paths.count);
    FOR_EACH (Path, path, own)
        if (path->id != NONE)
            found[path->id] = path;
    Accuracy *rest_accuracy = NEW(scratch, Accuracy, joint->paths.count);
    for (uint32_t i = 0; i < joint->paths.count; i++) {
        Path *path = &joint->paths.at[i];
        const bool is_possible =
            !found[i] && path->parent != NONE && lineup_node(lineup, path->function, side) != NONE;
        const Accuracy if_absent = is_possible ? rest_accuracy[path->parent] : ACCURACY_EXACT;
        is_unknown[i] |= (is_possible && own.cut & CUT_BY_STEPS) ||
                         (path->parent != NONE && is_unknown[path->parent]);
        rest_accuracy[i] = found[i] ? found[i]->rest_accuracy : if_absent;
        accuracy_lower(&path->rest_accuracy, rest_accuracy[i]);
        accuracy_lower(&path->accuracy, found[i] ? found[i]->accuracy : if_absent);
        joint->costs[(size_t)i * joint->side_count + side] = found[i] ? found[i]->cost : 0;
    }
}

static JointPaths joint_new(Arena *arena, const Trie *wanted, uint32_t side_count) {
    const uint32_t count = wanted->nodes.count;
    Path *paths = NEW(arena, Path, count);
    for (uint32_t i = 0; i < count; i++) {
        const TrieNode node = wanted->nodes.at[i];
        paths[i] = (Path){.function = node.key,
                          .parent = node.parent,
                          .depth = node.parent == NONE ? 0 : paths[node.parent].depth + 1,
                          .id = i};
    }
    return (JointPaths){
        {paths, count, 0}, NEW(arena, Cost, (size_t)count * side_count), side_count};
}

JointPaths paths_join(Arena *arena, const Lineup *lineup, uint32_t event, const Network *networks,
                      PathOptions options) {
    const uint32_t side_count = lineup->side_count;
    if (side_count == 1) {
        const Analysis analysis = analysis_in_event(lineup->sides, event);
        return (JointPaths){paths_find(arena, &analysis, *networks, options), NULL, 1};
    }
    Arena *scratch = arena_child(arena);
    Trie wanted = {.index = index_new(scratch)};
    SidePaths *sides = NEW(scratch, SidePaths, side_count);
    for (uint32_t side = 0; side < side_count; side++)
        sides[side] = (SidePaths){analysis_in_event(&lineup->sides[side], event), networks[side],
                                  .options = options};
    if (options.changed && side_count == SIDES)
        find_excess(scratch, lineup, sides);
    for (uint32_t side = 0; side < side_count; side++)
        sides[side] = find_wanted(scratch, lineup, side, sides[side], &wanted);

    JointPaths joint = joint_new(arena, &wanted, side_count);
    bool *is_unknown = NEW(scratch, bool, joint.paths.count);
    for (uint32_t side = 0; side < side_count; side++) {
        const Paths own = find_the_rest(scratch, sides[side]);
        add_side(scratch, &joint, lineup, side, own, is_unknown);
        joint.paths.cut |= sides[side].paths.cut | (own.cut & CUT_BY_STEPS);
    }
    for (size_t i = 0; i < (size_t)joint.paths.count * side_count; i++) {
        joint.costs[i] = is_unknown[i / side_count] ? 0 : joint.costs[i];
        cost_add(arena->errors, &joint.paths.at[i / side_count].cost, joint.costs[i]);
    }
    arena_release(scratch);
    return joint;
}

/* An estimate is rounded at each frame, in a direction that depends on the order of the labels. */
static bool has_changed(const Path *path, Cost change) {
    return cost_size(change) > (path->accuracy == ACCURACY_ESTIMATE ? (Cost)path->depth + 1 : 0);
}

Paths paths_that_changed(Arena *arena, const JointPaths *joint, Pruning pruning) {
    Arena *scratch = arena_child(arena);
    Paths weighed = joint->paths;
    weighed.at = NEW(scratch, Path, weighed.count);
    Cost *change_in_children = NEW(scratch, Cost, weighed.count);
    for (uint32_t i = weighed.count; i-- > 0;) {
        const Cost change = joint_change(joint, i);
        Path *path = &weighed.at[i];
        const Cost below = path->cost;
        *path = joint->paths.at[i];
        path->cost = 0;
        if (below == 0 && !has_changed(path, change))
            continue;
        if (below == 0 && cost_size(change) < pruning.least) {
            weighed.cut |= CUT_BY_COST;
            continue;
        }
        path->cost = cost_sum(arena->errors, below, cost_size(change - change_in_children[i]));
        if (path->parent != NONE) {
            weighed.at[path->parent].cost += path->cost;
            change_in_children[path->parent] += change;
        }
    }
    const Paths changes = paths_prune(arena, NULL, weighed, pruning);
    arena_release(scratch);
    return changes;
}
