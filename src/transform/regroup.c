/* Merges functions, under new names or into groups. */
#include "transform/builder.h"

#include "names/names.h"

const char *const GROUPING_NAMES[] = {"function", "class",  "namespace", "file", "object",
                                      "process",  "thread", "source",    "line", NULL};

/* A Rewriter applies substitutions, and does so only once for each distinct string. */
typedef struct Rewriter {
    Strings *strings;
    Substitutions rules;
    StringId *results; /* by string; empty until it is known */
    Text text;
} Rewriter;

static Rewriter rewriter_new(Arena *arena, Strings *strings, Substitutions rules) {
    return (Rewriter){strings, rules, NEW(arena, StringId, strings->spans.count), text_new(arena)};
}

static StringId rewrite(Rewriter *rewriter, StringId original) {
    if (rewriter->results[original] == STRING_EMPTY) {
        StringId id = original;
        for (uint32_t i = 0; i < rewriter->rules.count; i++) {
            rewriter->text.length = 0;
            substitution_apply(rewriter->rules.at[i], string_at(rewriter->strings, id),
                               &rewriter->text);
            id = intern(rewriter->strings, text_span(&rewriter->text));
        }
        rewriter->results[original] =
            intern_name(rewriter->strings, span_trim(string_span(rewriter->strings, id)));
    }
    return rewriter->results[original];
}

/* Copies the contexts and arcs, under their new functions. Their costs are shared, not copied. */
static void move_contexts(const Builder *builder, const CallId *call_of) {
    const Profile *source = builder->source.profile;
    Profile *target = builder->result;
    for (ContextId c = 0; c < source->contexts.count; c++) {
        Context context = source->contexts.at[c];
        context.above = hash_mix(context.above) + builder->source.graph->rank[context.function];
        context.function = builder->function_of[context.function];
        PUSH(target->arena, target->contexts, context);
    }
    for (ArcId a = 0; a < source->arcs.count; a++) {
        Arc arc = source->arcs.at[a];
        arc.call = call_of[arc.call];
        PUSH(target->arena, target->arcs, arc);
    }
    for (EventId e = 0; e < source->events.count; e++) {
        target->events.at[e].columns[COLUMN_CONTEXT] = source->events.at[e].columns[COLUMN_CONTEXT];
        target->events.at[e].columns[COLUMN_ARC] = source->events.at[e].columns[COLUMN_ARC];
    }
}

/* Marks the outermost cost of a merged function as unknown, since one part may call another. */
static void forget_outermost(const Builder *builder) {
    bool *taken = NEW(builder->scratch, bool, builder->result->functions.count);
    for (FunctionId f = 0; f < builder->source.graph->function_count; f++) {
        const FunctionId node = builder->function_of[f];
        bool *unknown = &builder->result->functions.at[node].outermost_unknown;
        *unknown |= taken[node];
        taken[node] = true;
        /* Depths that proved false stay unknown, since the merge may hide the proof. */
        for (uint32_t e = 0; e < builder->source.event_count; e++)
            *unknown |= !builder->source.costs[e].knows_outermost[f];
    }
}

static Cost least_cumulative(const Graph *graph, const Costs *costs, FunctionId f) {
    if (costs->accuracy[f] != ACCURACY_UPPER_BOUND)
        return costs->cumulative[f];
    return costs->accuracy[graph->unit[f]] == ACCURACY_ESTIMATE
               ? 0
               : costs_capped(costs, costs_least(costs, f));
}

/*
 * Bounds the cumulative costs. A merged function costs at least as much as any of its parts, and as
 * all the roots among its parts together. It costs no more than all its parts together.
 */
static Bounds *bound_functions(const Builder *builder, uint32_t event, const bool *called) {
    const Costs *costs = &builder->source.costs[event];
    const Graph *graph = builder->source.graph;
    Errors *errors = builder->scratch->errors;
    Bounds *bounds = builder_add_bounds(builder, event);
    Cost *roots = NEW(builder->scratch, Cost, builder->result->functions.count);
    for (FunctionId f = 0; !costs->negative && f < graph->function_count; f++) {
        const FunctionId node = builder->function_of[f];
        const Cost least = least_cumulative(graph, costs, f);
        if (!called[f] && !origin_has(builder->result->origin, MARK_TORN))
            cost_add(errors, &roots[node], least);
        bounds->least[node] = cost_max(bounds->least[node], cost_max(least, roots[node]));
        cost_raise_bound(&bounds->most[node], costs->cumulative[f]);
        if (costs->accuracy[f] == ACCURACY_ESTIMATE)
            bounds->accuracy[node] = ACCURACY_ESTIMATE;
        if (costs->unattributed > 0 && graph->unit[f] == f && least > costs->floor[f])
            cost_add(errors, &bounds->unattributed_share[node], least - costs->floor[f]);
    }
    return bounds;
}

/*
 * Tightens the bounds of a sum of several programs. Calls through a library that they share make
 * one cycle of them all, but a function costs no more than it does in each task, added up.
 */
static void bound_by_task(const Builder *builder, const Analysis *by_task, uint32_t event,
                          Bounds *bounds) {
    const Costs *costs = &by_task->costs[event];
    const uint32_t count = builder->result->functions.count;
    if (costs->negative || builder->source.costs[event].unattributed != 0)
        return;
    Cost *most = NEW(builder->scratch, Cost, count);
    for (FunctionId piece = 0; piece < by_task->graph->function_count; piece++) {
        FunctionKey key = by_task->profile->functions.at[piece].key;
        key.line = 0;
        cost_raise_bound(&most[profile_find_function(builder->result, key)],
                         costs->cumulative[piece]);
    }
    for (FunctionId f = 0; f < count; f++)
        bounds->most[f] = cost_min(bounds->most[f], cost_max(most[f], bounds->least[f]));
}

/*
 * Marks a cumulative cost as an estimate if its bounds do not fix it, and it is summed from a self
 * cost or from calls that a filter shared out.
 */
static void mark_estimates(const Builder *builder, Bounds *bounds) {
    const Profile *target = builder->result;
    bool *is_shared = NEW(builder->scratch, bool, target->functions.count);
    for (ContextId c = 0; c < target->contexts.count; c++)
        is_shared[target->contexts.at[c].function] |=
            target->contexts.at[c].estimated & ESTIMATED_SELF;
    for (ArcId a = 0; a < target->arcs.count; a++) {
        const Call *call = &target->calls.at[target->arcs.at[a].call];
        if (target->arcs.at[a].accuracy == ACCURACY_ESTIMATE && call->caller != call->callee)
            is_shared[call->caller] = is_shared[call->callee] = true;
    }
    for (FunctionId f = 0; f < target->functions.count; f++)
        if (is_shared[f] && bounds->least[f] != bounds->most[f])
            bounds->accuracy[f] = ACCURACY_ESTIMATE;
}

/* Returns the depth of each vertex, which is unknown unless the vertex has just one stack. */
static const Depth *find_depths(Arena *arena, const Network *network, uint32_t function_count) {
    Depth *depths = NEW(arena, Depth, network->vertices.count);
    uint32_t *on_stack = NEW(arena, uint32_t, function_count);
    ARRAY(VertexId) stack = {0};
    const Ids certain = network_certain_vertices(arena, network);
    FOR_EACH_ID (v, certain) {
        const Ids ways_in = lists_at(network->edges_to, v);
        const VertexId caller = ways_in.count > 0 ? network->edges.at[ways_in.at[0]].from : NONE;
        while (stack.count > 0 && stack.at[stack.count - 1] != caller)
            on_stack[network->vertices.at[stack.at[--stack.count]].function]--;
        depths[v] = on_stack[network->vertices.at[v].function]++ ? DEPTH_NESTED : DEPTH_OUTERMOST;
        PUSH(arena, stack, v);
    }
    return depths;
}

/* Finds the outermost cost again for each merged function whose stacks are all certain. */
static void restore_outermost(const Builder *builder, Ids events) {
    Profile *target = builder->result;
    Arena *scratch = builder->scratch;
    const Analysis analysis = builder_analyse(scratch, target, events);
    const Network network = network_build(scratch, &analysis, (Conserving){0});
    const Depth *depths = find_depths(scratch, &network, target->functions.count);
    bool *is_restored = NEW(scratch, bool, target->functions.count);
    for (FunctionId f = 0; f < target->functions.count; f++)
        is_restored[f] = target->functions.at[f].outermost_unknown;
    for (VertexId v = 0; v < network.vertices.count; v++)
        is_restored[network.vertices.at[v].function] &= depths[v] != DEPTH_UNKNOWN;

    for (FunctionId f = 0; f < target->functions.count; f++) {
        target->functions.at[f].outermost_unknown &= !is_restored[f];
        for (uint32_t e = 0; is_restored[f] && e < events.count; e++)
            target->events.at[events.at[e]].columns[COLUMN_OUTERMOST][f] = 0;
    }
    for (ContextId c = 0; c < target->contexts.count; c++)
        if (is_restored[target->contexts.at[c].function])
            target->contexts.at[c].depth = (uint8_t)depths[network.vertex_of[c]];
    for (VertexId v = 0; v < network.vertices.count; v++) {
        const FunctionId f = network.vertices.at[v].function;
        for (uint32_t e = 0; is_restored[f] && depths[v] == DEPTH_OUTERMOST && e < events.count;
             e++)
            cost_add(scratch->errors, &target->events.at[events.at[e]].columns[COLUMN_OUTERMOST][f],
                     network.loads[e].size[v]);
    }
}

/* Merges each function f into keys[f], and moves site s to site_files[s] unless that is null. */
static const Profile *merge(Builder *builder, Ids events, const FunctionKey *keys,
                            const StringId *site_files) {
    const Profile *source = builder->source.profile;
    const Merged merged =
        profile_merge(builder->scratch, builder->result, source, keys, site_files);
    builder->function_of = merged.functions;
    move_contexts(builder, merged.calls);
    forget_outermost(builder);
    bool *called = NEW(builder->scratch, bool, source->functions.count);
    for (CallId c = 0; c < source->calls.count; c++)
        called[source->calls.at[c].callee] = true;
    const Analysis by_task = builder_split_tasks(builder, events);
    for (uint32_t e = 0; e < events.count; e++) {
        Bounds *bounds = bound_functions(builder, e, called);
        if (by_task.profile)
            bound_by_task(builder, &by_task, e, bounds);
        mark_estimates(builder, bounds);
    }
    /* In a truncated profile, a function whose callers were lost looks like a root. */
    if (source->contexts.count > 0 && !origin_has(source->origin, MARK_TORN))
        restore_outermost(builder, events);
    arena_release(builder->scratch);
    return builder->result;
}

const Profile *transform_rename(Arena *arena, const Profile *profile, Ids events,
                                const Renaming *renaming) {
    if (renaming->names.count + renaming->files.count == 0)
        return profile;
    Builder builder = builder_new(arena, profile, events);
    Rewriter names = rewriter_new(builder.scratch, profile->strings, renaming->names);
    Rewriter files = rewriter_new(builder.scratch, profile->strings, renaming->files);
    FunctionKey *keys = NEW(builder.scratch, FunctionKey, profile->functions.count);
    for (FunctionId f = 0; f < profile->functions.count; f++) {
        const FunctionKey key = profile->functions.at[f].key;
        keys[f] =
            (FunctionKey){rewrite(&names, key.name), rewrite(&files, key.file), key.object, 0};
    }
    StringId *site_files = NEW(builder.scratch, StringId, profile->sites.count);
    for (SiteId s = 0; s < profile->sites.count; s++)
        site_files[s] = rewrite(&files, profile->sites.at[s].key.file);
    /* Only the lines of the frames still matter, so the frames keep their names. */
    const FrameTree *tree = profile->origin->frame_tree;
    FrameTree *moved = builder.result->origin->frame_tree = NEW(arena, FrameTree, 1);
    FOR_EACH (InlinedFrame, frame, tree->frames) {
        InlinedFrame copy = *frame;
        copy.call_file = rewrite(&files, frame->call_file);
        PUSH(arena, moved->frames, copy);
    }
    return merge(&builder, events, keys, site_files);
}

static FunctionKey key_of_group(Strings *strings, FunctionKey key, Grouping grouping, Text *text) {
    if (grouping == GROUP_BY_FILE || grouping == GROUP_BY_OBJECT)
        return (FunctionKey){STRING_EMPTY, grouping == GROUP_BY_FILE ? key.file : STRING_EMPTY,
                             key.object, 0};
    text->length = 0;
    (grouping == GROUP_BY_CLASS ? scope_class : scope_namespace)(
        string_span(strings, key.name), string_span(strings, key.file), text);
    if (text->length == 0)
        text_format(text, "(no %s)", GROUPING_NAMES[grouping]);
    return (FunctionKey){.name = intern(strings, text_span(text))};
}

const Profile *transform_group(Arena *arena, const Profile *profile, Ids events,
                               Grouping grouping) {
    if (!grouping_merges_functions(grouping))
        return profile;
    Builder builder = builder_new(arena, profile, events);
    Text text = text_new(builder.scratch);
    FunctionKey *keys = NEW(builder.scratch, FunctionKey, profile->functions.count);
    for (FunctionId f = 0; f < profile->functions.count; f++)
        keys[f] = key_of_group(profile->strings, profile->functions.at[f].key, grouping, &text);
    return merge(&builder, events, keys, NULL);
}
