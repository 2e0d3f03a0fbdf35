#include "profile/sites.h"

/* Adds one column of each event to the target's. Row i of the source goes to row rows[i]. */
static void add_columns(Profile *target, const Profile *source, Column column,
                        const uint32_t *rows) {
    const uint32_t count = profile_row_count(source, column);
    for (EventId e = 0; e < source->events.count; e++) {
        const Event *event = &source->events.at[e];
        const EventId same = profile_event(target, event->name);
        Cost *sums = target->events.at[same].columns[column];
        for (uint32_t i = 0; sums && i < count; i++)
            cost_add(target->arena->errors, &sums[rows[i]], event->columns[column][i]);
    }
}

/* Adds the source's contexts, arcs and fragments. Equal contexts become one. */
static void join_contexts(Arena *scratch, Profile *target, const Profile *source, Merged merged) {
    ContextId *contexts = NEW(scratch, ContextId, source->contexts.count);
    for (ContextId c = 0; c < source->contexts.count; c++) {
        Context context = source->contexts.at[c];
        context.function = merged.functions[context.function];
        contexts[c] = profile_context(target, context);
    }
    add_columns(target, source, COLUMN_CONTEXT, contexts);
    for (uint32_t i = 0; i < source->starts.count; i++)
        PUSH(target->arena, target->starts,
             (Start){contexts[source->starts.at[i].context], source->starts.at[i].count});

    ArcId *arcs = NEW(scratch, ArcId, source->arcs.count);
    for (ArcId a = 0; a < source->arcs.count; a++) {
        const Arc *arc = &source->arcs.at[a];
        arcs[a] = profile_arc(target, contexts[arc->caller], contexts[arc->callee],
                              merged.calls[arc->call]);
        cost_add(scratch->errors, &target->arcs.at[arcs[a]].count, arc->count);
    }
    add_columns(target, source, COLUMN_ARC, arcs);

    FragmentId *fragments = NEW(scratch, FragmentId, source->fragments.count);
    for (FragmentId p = 0; p < source->fragments.count; p++) {
        FragmentKey key = source->fragments.at[p].key;
        key.context = contexts[key.context];
        key.arc = key.arc == NONE ? NONE : arcs[key.arc];
        fragments[p] = profile_fragment(target, key);
        cost_add(scratch->errors, &target->fragments.at[fragments[p]].count,
                 source->fragments.at[p].count);
    }
    add_columns(target, source, COLUMN_FRAGMENT, fragments);
}

Merged profile_merge(Arena *scratch, Profile *target, const Profile *source,
                     const FunctionKey *keys, const StringId *site_files) {
    Errors *errors = target->arena->errors;
    FunctionId *functions = NEW(scratch, FunctionId, source->functions.count);
    for (FunctionId f = 0; f < source->functions.count; f++) {
        functions[f] = profile_function(target, keys ? keys[f] : source->functions.at[f].key);
        Function *merged = &target->functions.at[functions[f]];
        merged->recorded |= source->functions.at[f].recorded;
        merged->outermost_unknown |= source->functions.at[f].outermost_unknown;
        merged->is_inlined |= source->functions.at[f].is_inlined;
    }
    add_columns(target, source, COLUMN_SELF, functions);
    add_columns(target, source, COLUMN_OUTERMOST, functions);

    CallId *calls = NEW(scratch, CallId, source->calls.count);
    for (CallId c = 0; c < source->calls.count; c++) {
        const Call *call = &source->calls.at[c];
        calls[c] = profile_call(target, functions[call->caller], functions[call->callee]);
        cost_add(errors, &target->calls.at[calls[c]].count, call->count);
    }
    add_columns(target, source, COLUMN_CALL, calls);

    SiteId *sites = NEW(scratch, SiteId, source->sites.count);
    for (SiteId s = 0; s < source->sites.count; s++) {
        Site site = source->sites.at[s];
        site.key = site_key_mapped(source, site.key, functions);
        site.key.file = site_files ? site_files[s] : site.key.file;
        site.is_one_way = false; /* The call may get back to a function that joins this one. */
        sites[s] = sites_add(target, site);
    }
    add_columns(target, source, COLUMN_SITE, sites);
    return (Merged){functions, calls};
}

static bool is_empty_with_same_events(const Profile *target, const Profile *source) {
    bool same = target->functions.count == 0 && target->events.count == source->events.count;
    for (EventId e = 0; same && e < source->events.count; e++)
        same = target->events.at[e].name == source->events.at[e].name;
    return same;
}

void profile_absorb(Profile *target, Profile *source, const FunctionKey *keys) {
    if (keys || source->functions.count == 0 || !is_empty_with_same_events(target, source)) {
        const Merged merged = profile_merge(source->arena, target, source, keys, NULL);
        join_contexts(source->arena, target, source, merged);
        profile_free(source);
        return;
    }
    /* The first input is usually the only one, so the target takes over its arrays uncopied. */
    for (EventId e = 0; e < source->events.count; e++)
        source->events.at[e].part_count = target->events.at[e].part_count;
    source->arena = target->arena;
    *target = *source;
}
