#include "transform/filter_profile.h"

typedef struct Builder {
    Arena *scratch;
    const Analysis *analysis;
    const Network *network;
    bool *is_live_vertex, *is_live_edge;
    Profile *profile;
    FunctionId *function_of; /* by old function; NONE for one that is gone */
    ContextId *context_of;   /* by live vertex */
} Builder;

/* What is left */

static const EdgeId *find_ways_in(Arena *arena, const Network *network) {
    bool *is_root = NEW(arena, bool, network->vertices.count);
    for (VertexId v = 0; v < network->vertices.count; v++)
        is_root[v] = network->vertices.at[v].is_root;
    return network_ways_to(arena, network, is_root, true, NULL);
}

/* What has a cost or a count is left, and so are the calls without which that would be a root. */
static void find_live(const Builder *builder) {
    const Network *network = builder->network;
    bool *is_live = builder->is_live_vertex;
    bool *is_entered = NEW(builder->scratch, bool, network->vertices.count); /* by a live edge */
    for (EdgeId e = 0; e < network->edges.count; e++) {
        const Edge *edge = &network->edges.at[e];
        bool *live = &builder->is_live_edge[e];
        *live = edge->count > 0;
        for (uint32_t i = 0; i < network->load_count; i++)
            *live |= network->loads[i].edge[e] != 0;
        is_live[edge->from] |= *live;
        is_live[edge->to] |= *live;
        is_entered[edge->to] |= *live && edge->from != edge->to;
    }
    const EdgeId *way_in = NULL;
    for (VertexId first = 0; first < network->vertices.count; first++) {
        for (uint32_t i = 0; i < network->load_count; i++)
            is_live[first] |= network->loads[i].self[first] != 0;
        for (VertexId v = first;
             is_live[v] && !is_entered[v] && !network->vertices.at[v].is_root;) {
            way_in = way_in ? way_in : find_ways_in(builder->scratch, network);
            if (way_in[v] == NONE)
                break;
            builder->is_live_edge[way_in[v]] = is_entered[v] = true;
            v = network->edges.at[way_in[v]].from;
            is_live[v] = true;
        }
    }
}

static uint32_t hash_of_call(const Network *network, const Edge *edge) {
    return hash_pair(network->vertices.at[edge->from].function,
                     network->vertices.at[edge->to].function);
}

static bool has_same_call(const Network *network, const Index *index, const Edge *edge) {
    const Vertex *vertices = network->vertices.at;
    for (Probe probe = index_probe(index, hash_of_call(network, edge)); probe_next(&probe);) {
        const Edge *other = &network->edges.at[probe.id];
        if (vertices[other->from].function == vertices[edge->from].function &&
            vertices[other->to].function == vertices[edge->to].function)
            return true;
    }
    return false;
}

/* An estimate of nothing is still one, and so is a function, call or cycle that has it. */
static void keep_marks(const Builder *builder, bool all) {
    const Network *network = builder->network;
    bool *is_left = NEW(builder->scratch, bool, builder->analysis->graph->function_count);
    for (VertexId v = 0; v < network->vertices.count; v++)
        is_left[network->vertices.at[v].function] |= builder->is_live_vertex[v];
    for (VertexId v = 0; v < network->vertices.count; v++)
        builder->is_live_vertex[v] |=
            network->vertices.at[v].estimated && (all || is_left[network->vertices.at[v].function]);

    ARRAY(EdgeId) nothings = {0};
    for (EdgeId e = 0; e < network->edges.count; e++)
        if (!builder->is_live_edge[e] && network->edges.at[e].estimated)
            PUSH(builder->scratch, nothings, e);
    Index calls = index_new(builder->scratch);
    for (EdgeId e = 0; nothings.count > 0 && e < network->edges.count; e++)
        if (builder->is_live_edge[e] && !has_same_call(network, &calls, &network->edges.at[e]))
            index_add(builder->scratch, &calls, hash_of_call(network, &network->edges.at[e]), e);
    FOR_EACH_ID (e, nothings) {
        const Edge *edge = &network->edges.at[e];
        const VertexId ends[] = {edge->from, edge->to};
        const FunctionId caller = network->vertices.at[edge->from].function;
        const FunctionId callee = network->vertices.at[edge->to].function;
        const NodeId *unit = builder->analysis->graph->unit;
        builder->is_live_edge[e] =
            all || has_same_call(network, &calls, edge) ||
            (unit[caller] == unit[callee] && is_left[caller] && is_left[callee]);
        for (int i = 0; i < 2; i++) {
            builder->is_live_vertex[ends[i]] |= builder->is_live_edge[e];
            if (!builder->is_live_edge[e] && edge->from != edge->to)
                network->vertices.at[ends[i]].estimated |= ESTIMATED_GAP;
        }
    }
}

/* Rows */

static void add_contexts(const Builder *builder) {
    const Network *network = builder->network;
    const Profile *old = builder->analysis->profile;
    Profile *profile = builder->profile;
    RESERVE(profile->arena, profile->contexts, network->vertices.count);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        const Vertex *vertex = &network->vertices.at[v];
        FunctionId *function = &builder->function_of[vertex->function];
        if (!builder->is_live_vertex[v])
            continue;
        if (*function == NONE)
            *function = profile_add_function(profile, old->functions.at[vertex->function].key);
        profile->functions.at[*function].recorded = true;
        profile->functions.at[*function].outermost_unknown |= vertex->depth == DEPTH_UNKNOWN;
        builder->context_of[v] = profile->contexts.count;
        PUSH(profile->arena, profile->contexts,
             (Context){.above = v,
                       .function = *function,
                       .depth = vertex->depth,
                       .estimated = vertex->estimated,
                       .is_no_root = !vertex->is_root});
    }
}

static void add_arcs(const Builder *builder) {
    Profile *profile = builder->profile;
    RESERVE(profile->arena, profile->arcs, builder->network->edges.count);
    for (EdgeId e = 0; e < builder->network->edges.count; e++) {
        const Edge *edge = &builder->network->edges.at[e];
        if (!builder->is_live_edge[e])
            continue;
        const ContextId caller = builder->context_of[edge->from];
        const ContextId callee = builder->context_of[edge->to];
        const CallId call = profile_call(profile, profile->contexts.at[caller].function,
                                         profile->contexts.at[callee].function);
        cost_add(profile->arena->errors, &profile->calls.at[call].count, edge->count);
        PUSH(profile->arena, profile->arcs,
             (Arc){caller, callee, call, edge->estimated, edge->count});
    }
}

/* Costs */

static void add_costs(const Builder *builder, const Load *load, Event *event) {
    const Network *network = builder->network;
    Profile *profile = builder->profile;
    Errors *errors = profile->arena->errors;
    Cost **columns = event->columns;
    const Cost *entering = network_entering(builder->scratch, network, load);
    columns[COLUMN_CONTEXT] = NEW(profile->arena, Cost, profile->contexts.count);
    columns[COLUMN_ARC] = NEW(profile->arena, Cost, profile->arcs.count);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        if (!builder->is_live_vertex[v])
            continue;
        const FunctionId f = builder->function_of[network->vertices.at[v].function];
        columns[COLUMN_CONTEXT][builder->context_of[v]] = load->self[v];
        cost_add(errors, &columns[COLUMN_SELF][f], load->self[v]);
        if (network->vertices.at[v].depth == DEPTH_OUTERMOST)
            cost_add(errors, &columns[COLUMN_OUTERMOST][f], entering[v]);
    }
    for (EdgeId e = 0, arc = 0; e < network->edges.count; e++) {
        if (!builder->is_live_edge[e])
            continue;
        cost_add(errors, &columns[COLUMN_CALL][profile->arcs.at[arc].call], load->edge[e]);
        columns[COLUMN_ARC][arc++] = load->edge[e];
    }
}

/* A filter adds to no function's cumulative cost, and leaves that of an intact one as it is. */
static void recall_functions(const Builder *builder, const FilteredNetwork *filtered,
                             const Costs *old, Bounds *bounds) {
    const Profile *profile = builder->profile;
    for (ContextId c = 0; c < profile->contexts.count; c++) {
        const Context *context = &profile->contexts.at[c];
        if (context->depth != DEPTH_NESTED && context->estimated & ESTIMATED_SIZE)
            bounds->accuracy[context->function] = ACCURACY_ESTIMATE;
    }
    const Cost *outermost = profile->events.at[old->event].columns[COLUMN_OUTERMOST];
    Cost total = 0;
    for (FunctionId f = 0; f < profile->functions.count; f++)
        cost_add(builder->scratch->errors, &total,
                 profile->events.at[old->event].columns[COLUMN_SELF][f]);
    for (FunctionId was = 0; was < builder->analysis->graph->function_count; was++) {
        const FunctionId f = builder->function_of[was];
        if (f == NONE)
            continue;
        const bool is_known = !profile->functions.at[f].outermost_unknown;
        bounds->most[f] = old->cumulative[was];
        const bool is_exact = is_known && bounds->accuracy[f] == ACCURACY_EXACT;
        /* What is on every stack costs the total, whatever Xdebug's rounding made it. */
        const bool is_all = is_exact && !filtered->has_all_cost && outermost[f] == total;
        if (filtered->is_intact[was] && !is_all) {
            bounds->least[f] = old->cumulative[was];
            bounds->accuracy[f] = old->accuracy[was];
        } else if (is_known) {
            bounds->least[f] = bounds->most[f] =
                is_exact ? outermost[f] : cost_min(outermost[f], old->cumulative[was]);
        }
    }
}

static Cost sum_stray(Errors *errors, const Network *network, const Load *load) {
    Cost sum = 0;
    for (VertexId v = 0; v < network->vertices.count; v++)
        cost_add(errors, &sum, load->stray[v]);
    return sum;
}

Profile *rebuild_profile(Arena *arena, const Analysis *analysis, const Network *old,
                         const FilteredNetwork *filtered, bool is_last) {
    const Network *network = &filtered->network;
    const uint32_t function_count = analysis->graph->function_count;
    EventId events[MAX_EVENTS];
    for (uint32_t e = 0; e < analysis->event_count; e++)
        events[e] = analysis->costs[e].event;
    Arena *scratch = arena_child(arena);
    const Builder builder = {
        .scratch = scratch,
        .analysis = analysis,
        .network = network,
        .is_live_vertex = NEW(scratch, bool, network->vertices.count),
        .is_live_edge = NEW(scratch, bool, network->edges.count),
        .profile = profile_like(arena, analysis->profile, (Ids){events, analysis->event_count}),
        .function_of = NEW(scratch, FunctionId, function_count),
        .context_of = NEW(scratch, ContextId, network->vertices.count)};
    memset(builder.function_of, 0xff, function_count * sizeof(FunctionId));
    find_live(&builder);
    keep_marks(&builder, !is_last);
    add_contexts(&builder);
    add_arcs(&builder);

    for (uint32_t i = 0; i < network->load_count; i++) {
        const Costs *costs = &analysis->costs[i];
        add_costs(&builder, &network->loads[i], &builder.profile->events.at[costs->event]);
        Bounds *bounds = profile_add_prior(builder.profile, costs->event);
        recall_functions(&builder, filtered, costs, bounds);
        bounds->whole = costs->whole;
        bounds->total_accuracy = filtered->total_accuracy[i];
        const Cost stray = costs->unattributed ? sum_stray(arena->errors, old, &old->loads[i]) : 0;
        if (stray > 0)
            bounds->unattributed = cost_share(
                costs->unattributed, sum_stray(arena->errors, network, &network->loads[i]), stray);
    }
    arena_release(scratch);
    return builder.profile;
}
