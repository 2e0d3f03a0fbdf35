/*
 * The strongly connected components are solved in the order of the flow. Within a component, each
 * sweep moves on the cost that waits at each node, until almost none is left. Deep recursion lets
 * so little out in each sweep that this would take millions of sweeps. But each sweep soon becomes
 * a slightly smaller copy of the last, so after MOST_SWEEPS the remaining cost is given out in the
 * proportions of the later sweeps.
 */
#include "stacks/cost_flow.h"

enum { MOST_SWEEPS = 200 };
static const double NEGLIGIBLE = 1e-6; /* as a fraction of what entered a component */

/* A LoopWay is a way within a loop, with its share of the cost that passes its node. */
typedef struct LoopWay {
    uint32_t to; /* an index in FlowSolver.nodes */
    double share;
} LoopWay;

/* A LoopNode is a node of the component that is being solved. */
typedef struct LoopNode {
    double weight;     /* the sum of the weights of its ways */
    double exit_share; /* the share of its ways that leave the loop */
    double waiting;    /* the cost that has arrived, and not moved on */
    double visits, early_visits;
    uint32_t ways_end; /* where its LoopWays end; they follow those of the node before it */
} LoopNode;

typedef struct FlowSolver {
    Arena *arena;
    const Way *ways;
    Lists ways_from, members;
    Components components;
    uint32_t *place; /* by node: its index among the members of its component */
    LoopNode *nodes; /* room for the largest component */
    uint32_t node_count;
    LoopWay *loop_ways; /* room for all ways, of which a loop touches only its own */
} FlowSolver;

CostFlow flow_new(Arena *arena, uint32_t node_count) {
    return (CostFlow){
        .arena = arena, .node_count = node_count, .sources = NEW(arena, Cost, node_count)};
}

static FlowSolver solver_new(const CostFlow *flow) {
    Arena *arena = arena_child(flow->arena);
    const uint32_t count = flow->ways.count;
    FlowSolver solver = {.arena = arena, .ways = flow->ways.at};
    uint32_t *from = NEW(arena, uint32_t, count);
    uint32_t *to = NEW(arena, uint32_t, count);
    for (uint32_t w = 0; w < count; w++) {
        from[w] = solver.ways[w].from;
        to[w] = solver.ways[w].to == NONE ? from[w] : solver.ways[w].to;
    }
    solver.components = tarjan(arena, flow->node_count, from, to, count);
    arena_release(to);
    solver.ways_from = lists_new(arena, flow->node_count, from, (Ids){NULL, count});
    arena_release(from);
    solver.members =
        lists_new(arena, solver.components.count, solver.components.of, solver.components.order);
    solver.place = NEW(arena, uint32_t, flow->node_count);
    uint32_t largest = 0;
    for (uint32_t component = 0; component < solver.components.count; component++)
        if (lists_at(solver.members, component).count > largest)
            largest = lists_at(solver.members, component).count;
    solver.loop_ways = arena_resize(arena, NULL, count, sizeof(LoopWay));
    solver.nodes = NEW(arena, LoopNode, largest);
    return solver;
}

static bool is_exit(const FlowSolver *solver, const Way *way) {
    return way->to == NONE || solver->components.of[way->to] != solver->components.of[way->from];
}

static double share_of(const FlowSolver *solver, const Way *way) {
    const double whole = solver->nodes[solver->place[way->from]].weight;
    return whole > 0 ? way->weight / whole : 1.0 / lists_at(solver->ways_from, way->from).count;
}

static void add_loop_node(FlowSolver *solver, uint32_t node, double waiting) {
    LoopNode loop_node = {.waiting = waiting};
    FOR_EACH_ID (w, lists_at(solver->ways_from, node))
        loop_node.weight += solver->ways[w].weight;
    solver->place[node] = solver->node_count;
    solver->nodes[solver->node_count++] = loop_node;
}

static void list_loop_ways(const FlowSolver *solver, Ids members) {
    uint32_t count = 0;
    FOR_EACH_ID (node, members) {
        LoopNode *loop_node = &solver->nodes[solver->place[node]];
        FOR_EACH_ID (w, lists_at(solver->ways_from, node)) {
            const Way *way = &solver->ways[w];
            if (is_exit(solver, way))
                loop_node->exit_share += share_of(solver, way);
            else
                solver->loop_ways[count++] =
                    (LoopWay){solver->place[way->to], share_of(solver, way)};
        }
        loop_node->ways_end = count;
    }
}

/* Moves on the cost that waits at each node of the loop. Returns how much left the loop. */
static double sweep(const FlowSolver *solver) {
    LoopNode *nodes = solver->nodes;
    double left = 0;
    for (uint32_t i = 0, way = 0; i < solver->node_count; i++) {
        const double moving = nodes[i].waiting;
        nodes[i].waiting = 0;
        nodes[i].visits += moving;
        left += moving * nodes[i].exit_share;
        for (; way < nodes[i].ways_end; way++)
            nodes[solver->loop_ways[way].to].waiting += moving * solver->loop_ways[way].share;
    }
    return left;
}

/* Finds how much cost visits each node of a component, from the cost that waits at the nodes. */
static void circulate(const FlowSolver *solver, Ids members) {
    LoopNode *nodes = solver->nodes;
    double entered = 0;
    for (uint32_t i = 0; i < members.count; i++)
        entered += nodes[i].waiting;
    if (members.count == 1 || entered <= 0) {
        nodes[0].visits = entered;
        return;
    }
    list_loop_ways(solver, members);
    double left = 0;
    double left_early = 0;
    for (int done = 0; done < MOST_SWEEPS && left < entered * (1 - NEGLIGIBLE); done++) {
        for (uint32_t i = 0; done == MOST_SWEEPS / 2 && i < members.count; i++) {
            nodes[i].early_visits = nodes[i].visits;
            left_early = left;
        }
        left += sweep(solver);
    }
    const double more = left > left_early ? (entered - left) / (left - left_early) : 0;
    for (uint32_t i = 0; i < members.count; i++)
        nodes[i].visits += more * (nodes[i].visits - nodes[i].early_visits);
}

static double flow_along(const FlowSolver *solver, const Way *way) {
    return solver->nodes[solver->place[way->from]].visits * share_of(solver, way);
}

const double *flow_visits(const CostFlow *flow) {
    /* Until a node's component is solved, its entry holds the cost that arrives from outside. */
    double *visits = NEW(flow->arena, double, flow->node_count);
    FlowSolver solver = solver_new(flow);
    for (uint32_t component = solver.components.count; component-- > 0;) {
        const Ids members = lists_at(solver.members, component);
        solver.node_count = 0;
        FOR_EACH_ID (node, members)
            add_loop_node(&solver, node, visits[node] + (double)flow->sources[node]);
        circulate(&solver, members);
        FOR_EACH_ID (node, members) {
            visits[node] = solver.nodes[solver.place[node]].visits;
            FOR_EACH_ID (w, lists_at(solver.ways_from, node))
                if (solver.ways[w].to != NONE && is_exit(&solver, &solver.ways[w]))
                    visits[solver.ways[w].to] += flow_along(&solver, &solver.ways[w]);
        }
    }
    arena_release(solver.arena);
    return visits;
}

/*
 * Returns a way's weight in dealing out its component's cost. Outside a loop that is the way's own
 * weight, so that a whole cost divides just as it was recorded.
 */
static double weight_of(const FlowSolver *solver, Ids members, const Way *way) {
    return members.count == 1 ? way->weight : flow_along(solver, way);
}

/* Deals all that entered a component among its exits. `arrived` is by node. */
static void deal_out(const FlowSolver *solver, Ids members, Cost *arrived) {
    Errors *errors = solver->arena->errors;
    Dealer dealer = {0};
    FOR_EACH_ID (node, members) {
        cost_add(errors, &dealer.amount, arrived[node]);
        FOR_EACH_ID (w, lists_at(solver->ways_from, node))
            if (is_exit(solver, &solver->ways[w]))
                dealer.whole += weight_of(solver, members, &solver->ways[w]);
    }
    FOR_EACH_ID (node, members) {
        FOR_EACH_ID (w, lists_at(solver->ways_from, node)) {
            const Way *way = &solver->ways[w];
            const double weight = weight_of(solver, members, way);
            const bool leaves = is_exit(solver, way);
            *way->amount = leaves ? dealer_next(&dealer, weight) : cost_nearest(weight);
            if (leaves && way->to != NONE)
                cost_add(errors, &arrived[way->to], *way->amount);
        }
    }
}

void flow_distribute(const CostFlow *flow) {
    FlowSolver solver = solver_new(flow);
    for (uint32_t component = solver.components.count; component-- > 0;) {
        const Ids members = lists_at(solver.members, component);
        if (members.count > 1) {
            solver.node_count = 0;
            FOR_EACH_ID (node, members)
                add_loop_node(&solver, node, (double)flow->sources[node]);
            circulate(&solver, members);
        }
        deal_out(&solver, members, flow->sources);
    }
    arena_release(solver.arena);
}
