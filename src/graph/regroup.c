#include "graph/regroup.h"

#include "graph/costs.h"
#include "profile/merge.h"

/* Rewrites each distinct string once. */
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

/* Outermost costs do not add up within a run: one merged function may have called the other. */
static void forget_outermost(Arena *scratch, Profile *merged, const Profile *source,
                             const FunctionKey *keys) {
    bool *taken = NEW(scratch, bool, merged->functions.count);
    for (FunctionId f = 0; f < source->functions.count; f++) {
        const FunctionId node = profile_find_function(merged, keys[f]);
        merged->functions.at[node].outermost_unknown |= taken[node];
        taken[node] = true;
    }
}

/* A merged function costs as much as any of its parts, and as all the roots among them together. */
static const CostsBeforeMerge *recall(Profile *merged, const Graph *graph, EventId event,
                                      const FunctionKey *keys, const bool *called) {
    Arena *scratch = arena_child(merged->arena);
    const Costs costs = costs_new(scratch, graph, event);
    CostsBeforeMerge *before = NEW(merged->arena, CostsBeforeMerge, 1);
    *before =
        (CostsBeforeMerge){.unattributed = costs.unattributed,
                           .least_cumulative = NEW(merged->arena, Cost, merged->functions.count),
                           .unattributed_share = NEW(merged->arena, Cost, merged->functions.count)};
    Cost *roots = NEW(scratch, Cost, merged->functions.count);
    for (FunctionId f = 0; !costs.negative && f < graph->function_count; f++) {
        const FunctionId node = profile_find_function(merged, keys[f]);
        const Cost least = costs.accuracy[f] != ACCURACY_EXACT
                               ? costs_capped(&costs, costs_least(&costs, f))
                               : costs.cumulative[f];
        /* The merge may hide what showed that a cycle's depths are false. */
        merged->functions.at[node].outermost_unknown |= !costs.knows_outermost[f];
        if (!called[f] && !origin_has(merged->origin, MARK_TORN))
            cost_add(scratch->errors, &roots[node], least);
        before->least_cumulative[node] =
            cost_max(before->least_cumulative[node], cost_max(least, roots[node]));
        if (costs.unattributed > 0 && graph->unit[f] == f && least > costs.floor[f])
            cost_add(scratch->errors, &before->unattributed_share[node], least - costs.floor[f]);
    }
    arena_release(scratch);
    return before;
}

const Profile *regroup(const Profile *profile, const Regrouping *regrouping) {
    const Grouping grouping = regrouping->grouping;
    if (grouping == GROUP_BY_FUNCTION && regrouping->names.count + regrouping->files.count == 0)
        return profile;

    Arena *scratch = arena_child(profile->arena);
    Rewriter names = rewriter_new(scratch, profile->strings, regrouping->names);
    Rewriter files = rewriter_new(scratch, profile->strings, regrouping->files);
    FunctionKey *keys = NEW(scratch, FunctionKey, profile->functions.count);
    for (FunctionId f = 0; f < profile->functions.count; f++) {
        const FunctionKey key = profile->functions.at[f].key;
        keys[f].name = grouping == GROUP_BY_FUNCTION ? rewrite(&names, key.name) : STRING_EMPTY;
        keys[f].file = grouping == GROUP_BY_OBJECT ? STRING_EMPTY : rewrite(&files, key.file);
        keys[f].object = key.object;
    }
    StringId *site_files = NEW(scratch, StringId, profile->sites.count);
    for (SiteId s = 0; s < profile->sites.count; s++)
        site_files[s] = rewrite(&files, profile->sites.at[s].key.file);

    Profile *merged = profile_new(profile->arena, profile->strings, profile->origin);
    profile_merge(merged, profile, keys, site_files);
    const Graph *graph = graph_new(scratch, profile, (LabelStyle){.full_paths = true});
    bool *called = NEW(scratch, bool, profile->functions.count);
    for (CallId c = 0; c < profile->calls.count; c++)
        called[profile->calls.at[c].callee] = true;
    for (EventId e = 0; e < profile->events.count; e++) {
        merged->events.at[e].part_count = profile->events.at[e].part_count;
        merged->events.at[e].factors = profile->events.at[e].factors;
        merged->events.at[e].before_merge = recall(merged, graph, e, keys, called);
    }
    forget_outermost(scratch, merged, profile, keys);
    arena_release(scratch);
    return merged;
}
