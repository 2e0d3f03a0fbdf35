/* Turns the network that a filter leaves back into a profile. */
#include "transform/builder.h"

/* Survivors says which vertices and edges are live, which means that the result keeps them. */
typedef struct Survivors {
    Arena *scratch;
    const Analysis *analysis;
    const Network *network;
    bool *is_live_vertex, *is_live_edge;
    Profile *profile;
    FunctionId *function_of; /* by old function; NONE for one that is gone */
    ContextId *context_of;   /* by live vertex */
} Survivors;

/* Choosing what the result keeps */

static const EdgeId *find_ways_in(Arena *arena, const Network *network) {
    bool *is_root = NEW(arena, bool, network->vertices.count);
    for (VertexId v = 0; v < network->vertices.count; v++)
        is_root[v] = network->vertices.at[v].is_root;
    return network_ways_to(arena, network, is_root, true, NULL);
}

/*
 * Keeps each vertex and edge that has a cost or a count. A vertex that would then look like a new
 * root also keeps a shortest way to it from a real root.
 */
static void find_live(const Survivors *survivors) {
    const Network *network = survivors->network;
    bool *is_live = survivors->is_live_vertex;
    bool *is_entered = NEW(survivors->scratch, bool, network->vertices.count); /* by a live edge */
    for (EdgeId e = 0; e < network->edges.count; e++) {
        const Edge *edge = &network->edges.at[e];
        bool *live = &survivors->is_live_edge[e];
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
            way_in = way_in ? way_in : find_ways_in(survivors->scratch, network);
            if (way_in[v] == NONE)
                break;
            survivors->is_live_edge[way_in[v]] = is_entered[v] = true;
            v = network->edges.at[way_in[v]].from;
            is_live[v] = true;
        }
    }
}

/* Returns the two functions of an edge, as the key of their call in a trie of pairs. */
static TrieNode call_of(const Network *network, EdgeId e) {
    const Edge *edge = &network->edges.at[e];
    return (TrieNode){network->vertices.at[edge->from].function,
                      network->vertices.at[edge->to].function};
}

/*
 * Keeps the vertices and edges that are estimated at 0, or sums over them would look exact. Unless
 * `keep_all` is set, they stay only as a part of a function, a call or a cycle that stays anyway.
 * The two ends of an edge that is dropped get ESTIMATED_GAP.
 */
static void keep_zero_estimates(const Survivors *survivors, bool keep_all) {
    const Network *network = survivors->network;
    bool *survives = NEW(survivors->scratch, bool, survivors->analysis->graph->function_count);
    for (VertexId v = 0; v < network->vertices.count; v++)
        survives[network->vertices.at[v].function] |= survivors->is_live_vertex[v];
    for (VertexId v = 0; v < network->vertices.count; v++)
        survivors->is_live_vertex[v] |= network->vertices.at[v].estimated &&
                                        (keep_all || survives[network->vertices.at[v].function]);

    ARRAY(EdgeId) zero_edges = {0};
    for (EdgeId e = 0; e < network->edges.count; e++)
        if (!survivors->is_live_edge[e] && network->edges.at[e].accuracy == ACCURACY_ESTIMATE)
            PUSH(survivors->scratch, zero_edges, e);
    Trie live_calls = {.index = index_new(survivors->scratch)};
    for (EdgeId e = 0; zero_edges.count > 0 && e < network->edges.count; e++)
        if (survivors->is_live_edge[e])
            trie_add(survivors->scratch, &live_calls, call_of(network, e));
    FOR_EACH_ID (e, zero_edges) {
        const Edge *edge = &network->edges.at[e];
        const VertexId ends[] = {edge->from, edge->to};
        const FunctionId caller = network->vertices.at[edge->from].function;
        const FunctionId callee = network->vertices.at[edge->to].function;
        const NodeId *unit = survivors->analysis->graph->unit;
        survivors->is_live_edge[e] =
            keep_all || trie_find(&live_calls, call_of(network, e)) != NONE ||
            (unit[caller] == unit[callee] && survives[caller] && survives[callee]);
        for (int i = 0; i < 2; i++) {
            survivors->is_live_vertex[ends[i]] |= survivors->is_live_edge[e];
            if (!survivors->is_live_edge[e] && edge->from != edge->to)
                network->vertices.at[ends[i]].estimated |= ESTIMATED_GAP;
        }
    }
}

/* Adding the rows */

static void add_contexts(const Survivors *survivors) {
    const Network *network = survivors->network;
    const Profile *old = survivors->analysis->profile;
    Profile *profile = survivors->profile;
    RESERVE(profile->arena, profile->contexts, network->vertices.count);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        const Vertex *vertex = &network->vertices.at[v];
        FunctionId *function = &survivors->function_of[vertex->function];
        if (!survivors->is_live_vertex[v])
            continue;
        if (*function == NONE)
            *function = profile_add_function(profile, old->functions.at[vertex->function].key);
        profile->functions.at[*function].recorded = true;
        profile->functions.at[*function].is_inlined =
            old->functions.at[vertex->function].is_inlined;
        profile->functions.at[*function].outermost_unknown |= vertex->depth == DEPTH_UNKNOWN;
        survivors->context_of[v] = profile->contexts.count;
        PUSH(profile->arena, profile->contexts,
             (Context){.above = v,
                       .function = *function,
                       .task = vertex->task,
                       .depth = vertex->depth,
                       .estimated = vertex->estimated,
                       .is_no_root = !vertex->is_root});
    }
}

static void add_arcs(const Survivors *survivors) {
    Profile *profile = survivors->profile;
    RESERVE(profile->arena, profile->arcs, survivors->network->edges.count);
    for (EdgeId e = 0; e < survivors->network->edges.count; e++) {
        const Edge *edge = &survivors->network->edges.at[e];
        if (!survivors->is_live_edge[e])
            continue;
        const ContextId caller = survivors->context_of[edge->from];
        const ContextId callee = survivors->context_of[edge->to];
        const CallId call = profile_call(profile, profile->contexts.at[caller].function,
                                         profile->contexts.at[callee].function);
        cost_add(profile->arena->errors, &profile->calls.at[call].count, edge->count);
        PUSH(profile->arena, profile->arcs,
             (Arc){caller, callee, call, edge->accuracy, edge->count});
    }
}

/* Adding the costs */

static void add_costs(const Survivors *survivors, const Load *load, Event *event) {
    const Network *network = survivors->network;
    Profile *profile = survivors->profile;
    Errors *errors = profile->arena->errors;
    Cost **columns = event->columns;
    const Cost *entering = network_entering(survivors->scratch, network, load);
    columns[COLUMN_CONTEXT] = NEW(profile->arena, Cost, profile->contexts.count);
    columns[COLUMN_ARC] = NEW(profile->arena, Cost, profile->arcs.count);
    for (VertexId v = 0; v < network->vertices.count; v++) {
        if (!survivors->is_live_vertex[v])
            continue;
        const FunctionId f = survivors->function_of[network->vertices.at[v].function];
        columns[COLUMN_CONTEXT][survivors->context_of[v]] = load->self[v];
        cost_add(errors, &columns[COLUMN_SELF][f], load->self[v]);
        if (network->vertices.at[v].depth == DEPTH_OUTERMOST)
            cost_add(errors, &columns[COLUMN_OUTERMOST][f], entering[v]);
    }
    for (EdgeId e = 0, arc = 0; e < network->edges.count; e++) {
        if (!survivors->is_live_edge[e])
            continue;
        cost_add(errors, &columns[COLUMN_CALL][profile->arcs.at[arc].call], load->edge[e]);
        columns[COLUMN_ARC][arc++] = load->edge[e];
    }
}

/* Bounds the cumulative costs. A filter raises none, and does not change an intact function's. */
static void bound_functions(const Survivors *survivors, const FilteredNetwork *filtered,
                            const Costs *old, Bounds *bounds) {
    const Profile *profile = survivors->profile;
    for (ContextId c = 0; c < profile->contexts.count; c++) {
        const Context *context = &profile->contexts.at[c];
        if (context->depth != DEPTH_NESTED && context->estimated & ESTIMATED_SIZE)
            bounds->accuracy[context->function] = ACCURACY_ESTIMATE;
    }
    const Cost *outermost = profile->events.at[old->event].columns[COLUMN_OUTERMOST];
    Cost total = 0;
    for (FunctionId f = 0; f < profile->functions.count; f++)
        cost_add(survivors->scratch->errors, &total,
                 profile->events.at[old->event].columns[COLUMN_SELF][f]);
    for (FunctionId was = 0; was < survivors->analysis->graph->function_count; was++) {
        const FunctionId f = survivors->function_of[was];
        if (f == NONE)
            continue;
        const bool is_known = !profile->functions.at[f].outermost_unknown;
        bounds->most[f] = old->cumulative[was];
        const bool is_exact = is_known && bounds->accuracy[f] == ACCURACY_EXACT;
        /* A function on every stack costs the total, whatever Xdebug's rounding made of it. */
        const bool is_on_every_stack = is_exact && !filtered->has_all_cost && outermost[f] == total;
        if (filtered->is_intact[was] && !is_on_every_stack) {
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

void builder_add_filtered(Builder *builder, const Network *before, const FilteredNetwork *filtered,
                          bool is_last) {
    const Network *network = &filtered->network;
    const uint32_t function_count = builder->source.graph->function_count;
    Arena *scratch = arena_child(builder->scratch);
    const Survivors survivors = {.scratch = scratch,
                                 .analysis = &builder->source,
                                 .network = network,
                                 .is_live_vertex = NEW(scratch, bool, network->vertices.count),
                                 .is_live_edge = NEW(scratch, bool, network->edges.count),
                                 .profile = builder->result,
                                 .function_of = nones_new(builder->scratch, function_count),
                                 .context_of = NEW(scratch, ContextId, network->vertices.count)};
    builder->function_of = survivors.function_of;
    find_live(&survivors);
    keep_zero_estimates(&survivors, !is_last);
    add_contexts(&survivors);
    add_arcs(&survivors);

    for (uint32_t e = 0; e < network->load_count; e++) {
        const Costs *costs = &builder->source.costs[e];
        add_costs(&survivors, &network->loads[e], &builder->result->events.at[costs->event]);
        Bounds *bounds = builder_add_bounds(builder, e);
        bound_functions(&survivors, filtered, costs, bounds);
        bounds->total_accuracy = filtered->total_accuracy[e];
        const Cost stray =
            costs->unattributed ? sum_stray(scratch->errors, before, &before->loads[e]) : 0;
        const Cost stray_left =
            stray > 0 ? sum_stray(scratch->errors, network, &network->loads[e]) : 0;
        bounds->unattributed = stray > 0 ? cost_share(costs->unattributed, stray_left, stray) : 0;
    }
    arena_release(scratch);
}
