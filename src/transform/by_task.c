/* The transforms that go by task, which is a command or one of its threads. */
#include "transform/builder.h"

/* The costs of a task, in one event. */
typedef struct TaskCost {
    Cost self, stray, start;
} TaskCost;

/* A TaskSum is the tasks that have one name, which become one function of the result. */
typedef struct TaskSum {
    TaskCost *costs;   /* by analysed event */
    uint8_t estimated; /* the ESTIMATED_ bits of all its vertices */
} TaskSum;

/*
 * Adds a function to the result for each name that a task has. Returns, by vertex, the number of
 * its task's function, counted from `first`.
 */
static const uint32_t *add_task_functions(const Builder *builder, const Network *network,
                                          const StringId *names, FunctionId first) {
    Profile *result = builder->result;
    uint32_t *sum_of = NEW(builder->scratch, uint32_t, network->vertices.count);
    uint32_t *by_name = nones_new(builder->scratch, result->strings->spans.count);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        const StringId name = names[network->vertices.at[v].task];
        if (by_name[name] == NONE) {
            by_name[name] = profile_add_function(result, (FunctionKey){.name = name}) - first;
            result->functions.at[first + by_name[name]].recorded = true;
        }
        sum_of[v] = by_name[name];
    }
    return sum_of;
}

static const TaskSum *sum_tasks(Arena *arena, const Network *network, const uint32_t *sum_of,
                                uint32_t count) {
    TaskSum *sums = NEW(arena, TaskSum, count);
    for (uint32_t i = 0; i < count; i++)
        sums[i].costs = NEW(arena, TaskCost, network->load_count);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        TaskSum *sum = &sums[sum_of[v]];
        sum->estimated |= network->vertices.at[v].estimated;
        for (uint32_t e = 0; e < network->load_count; e++) {
            cost_add(arena->errors, &sum->costs[e].self, network->loads[e].self[v]);
            cost_add(arena->errors, &sum->costs[e].stray, network->loads[e].stray[v]);
            cost_add(arena->errors, &sum->costs[e].start, network->loads[e].start[v]);
        }
    }
    return sums;
}

/* Cost is conserved, so a task's cost is exact if its starts are, or if its self costs are. */
static bool is_estimate(const TaskSum *sum) {
    return sum->estimated & ESTIMATED_SELF && sum->estimated & ESTIMATED_START;
}

const Profile *transform_by_task(Arena *arena, const Profile *profile, Ids events,
                                 const StringId *names) {
    const Builder builder = builder_new(arena, profile, events);
    Profile *result = builder.result;
    const Network network = network_build(builder.scratch, &builder.source, (Conserving){0});
    const uint32_t *sum_of = add_task_functions(&builder, &network, names, 0);
    const TaskSum *sums = sum_tasks(builder.scratch, &network, sum_of, result->functions.count);
    for (FunctionId f = 0; f < result->functions.count; f++) {
        profile_context(result, (Context){.function = f, .depth = DEPTH_OUTERMOST});
        result->contexts.at[f].estimated = is_estimate(&sums[f]) ? ESTIMATED_SELF : 0;
    }
    for (uint32_t e = 0; e < events.count; e++) {
        Bounds *bounds = builder_add_bounds(&builder, e);
        for (FunctionId f = 0; f < result->functions.count; f++) {
            const TaskCost cost = sums[f].costs[e];
            const Cost stray = bounds->unattributed != 0 ? cost.stray : 0;
            builder_column(&builder, result, e, COLUMN_SELF)[f] = cost.self;
            builder_column(&builder, result, e, COLUMN_CONTEXT)[f] = cost.self;
            bounds->unattributed_share[f] = stray;
            bounds_fix(bounds, f, cost_sum(arena->errors, cost.self, stray),
                       estimate_if(is_estimate(&sums[f])));
        }
    }
    arena_release(builder.scratch);
    return result;
}

/* Roots */

/* Adds a context. Its `above` is its own id, which keeps the order of the vertices. */
static void add_context(Profile *result, Vertex vertex) {
    const ContextId id = profile_context(result, (Context){result->contexts.count, vertex.function,
                                                           vertex.task, .depth = vertex.depth});
    result->contexts.at[id].estimated = vertex.estimated;
}

static ArcId add_arc(Profile *result, Edge edge) {
    const CallId call = profile_call(result, result->contexts.at[edge.from].function,
                                     result->contexts.at[edge.to].function);
    const ArcId id = profile_arc(result, edge.from, edge.to, call);
    result->arcs.at[id].accuracy = edge.accuracy;
    result->arcs.at[id].count = edge.count;
    return id;
}

/* Gives the result a context for each vertex, and an arc for each edge. */
static void copy_network(const Builder *builder, const Network *network) {
    FOR_EACH (Vertex, vertex, network->vertices)
        add_context(builder->result, *vertex);
    FOR_EACH (Edge, edge, network->edges)
        add_arc(builder->result, *edge);
    for (uint32_t e = 0; e < network->load_count; e++) {
        memcpy(builder_column(builder, builder->result, e, COLUMN_CONTEXT), network->loads[e].self,
               network->vertices.count * sizeof(Cost));
        memcpy(builder_column(builder, builder->result, e, COLUMN_ARC), network->loads[e].edge,
               network->edges.count * sizeof(Cost));
    }
}

/* Makes the cost that a vertex starts with the cost of a call from a root. */
static void call_from_root(const Builder *builder, const Network *network, ContextId root,
                           VertexId v) {
    Profile *result = builder->result;
    const Accuracy accuracy = estimate_if(network->vertices.at[v].estimated & ESTIMATED_START);
    const ArcId arc = add_arc(result, (Edge){root, v, accuracy, 0});
    result->contexts.at[v].estimated &= (uint8_t)~ESTIMATED_START;
    for (uint32_t e = 0; e < network->load_count; e++) {
        builder_column(builder, result, e, COLUMN_ARC)[arc] = network->loads[e].start[v];
        cost_add(result->arena->errors,
                 &builder_column(builder, result, e, COLUMN_CALL)[result->arcs.at[arc].call],
                 network->loads[e].start[v]);
    }
}

const Profile *transform_add_roots(Arena *arena, const Profile *profile, Ids events,
                                   const StringId *names) {
    const Builder builder = builder_new(arena, profile, events);
    Profile *result = builder.result;
    const Network network = network_build(builder.scratch, &builder.source, (Conserving){0});
    profile_merge(builder.scratch, result, profile, NULL, NULL);
    copy_network(&builder, &network);

    const FunctionId first = profile->functions.count;
    const uint32_t *sum_of = add_task_functions(&builder, &network, names, first);
    const uint32_t count = result->functions.count - first;
    const TaskSum *sums = sum_tasks(builder.scratch, &network, sum_of, count);
    for (uint32_t i = 0; i < count; i++) {
        result->functions.at[first + i].is_command = true;
        add_context(
            result,
            (Vertex){first + i, .depth = DEPTH_OUTERMOST,
                     .estimated = is_estimate(&sums[i]) ? ESTIMATED_START | ESTIMATED_SIZE : 0});
    }
    for (VertexId v = 0; v < network.vertices.count; v++)
        if (network.vertices.at[v].is_root)
            call_from_root(&builder, &network, network.vertices.count + sum_of[v], v);

    for (uint32_t e = 0; e < events.count; e++) {
        const Costs *costs = &builder.source.costs[e];
        Bounds *bounds = builder_add_bounds(&builder, e);
        for (FunctionId f = 0; f < first; f++)
            bounds_fix(bounds, f, costs->cumulative[f], costs->accuracy[f]);
        for (uint32_t i = 0; i < count; i++)
            bounds_fix(bounds, first + i, sums[i].costs[e].start,
                       estimate_if(is_estimate(&sums[i])));
    }
    arena_release(builder.scratch);
    return result;
}

/* Bounds */

static bool are_contexts_sure(const Profile *profile) {
    bool is_sure = !origin_has(profile->origin, MARK_TORN | MARK_ESTIMATES | MARKS_ALL_ESTIMATED);
    FOR_EACH (Context, context, profile->contexts)
        is_sure &= !context->estimated;
    return is_sure;
}

Analysis builder_split_tasks(const Builder *builder, Ids events) {
    const Profile *whole = builder->result;
    if (whole->origin->tasks.nodes.count < 2 || whole->contexts.count == 0 ||
        !are_contexts_sure(whole))
        return (Analysis){0};
    const Builder splitter = builder_from(builder->scratch, &builder->source);
    Profile *split = splitter.result;
    Errors *errors = split->arena->errors;
    FunctionId *pieces = NEW(splitter.scratch, FunctionId, whole->contexts.count);
    for (ContextId c = 0; c < whole->contexts.count; c++) {
        FunctionKey key = whole->functions.at[whole->contexts.at[c].function].key;
        key.line = whole->contexts.at[c].task;
        pieces[c] = profile_function(split, key);
        split->functions.at[pieces[c]].outermost_unknown = true;
        for (uint32_t e = 0; e < events.count; e++)
            cost_add(errors, &builder_column(builder, split, e, COLUMN_SELF)[pieces[c]],
                     builder_column(builder, whole, e, COLUMN_CONTEXT)[c]);
    }
    for (ArcId a = 0; a < whole->arcs.count; a++) {
        const Arc *arc = &whole->arcs.at[a];
        const CallId call = profile_call(split, pieces[arc->caller], pieces[arc->callee]);
        for (uint32_t e = 0; e < events.count; e++)
            cost_add(errors, &builder_column(builder, split, e, COLUMN_CALL)[call],
                     builder_column(builder, whole, e, COLUMN_ARC)[a]);
    }
    arena_release(splitter.scratch);
    return builder_analyse(builder->scratch, split, events);
}
