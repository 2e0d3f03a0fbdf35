/*
 * Makes each inlined function an ordinary one. The fragments of a context, and of its arcs, move to
 * new contexts below it, one for each chain of inlined functions. Nothing is shared out here. But a
 * context that several of those chains call has several ways in, so paths below it are estimates.
 */
#include "transform/inliner.h"

/* Functions */

static const InlinedFrame *frames_of(const Profile *profile) {
    return profile->origin->frame_tree->frames.at;
}

/* Adds each host under the file that defines it, unless a namesake has a claim to that file too. */
static void add_hosts(const Builder *builder) {
    const Profile *source = builder->source.profile;
    const StringId *files = find_host_files(builder->scratch, source);
    Profile *claimed = profile_new(builder->scratch, source->strings, source->origin);
    uint32_t *claims = NEW(claimed->arena, uint32_t, source->functions.count);
    FunctionId *claim_of = NEW(claimed->arena, FunctionId, source->functions.count);
    for (FunctionId f = 0; f < source->functions.count; f++) {
        FunctionKey key = source->functions.at[f].key;
        key.file = files[f] != STRING_EMPTY ? files[f] : key.file;
        claim_of[f] = profile_function(claimed, key);
        claims[claim_of[f]]++;
    }
    for (FunctionId f = 0; f < source->functions.count; f++) {
        const FunctionKey wanted = claimed->functions.at[claim_of[f]].key;
        const bool may_move =
            claims[claim_of[f]] == 1 && profile_find_function(source, wanted) == NONE;
        profile_add_function(builder->result, may_move ? wanted : source->functions.at[f].key);
        builder->result->functions.at[f].recorded = source->functions.at[f].recorded;
    }
    profile_free(claimed);
}

/* Returns the chain of a frame within an object, or NONE for FRAME_ROOT. */
static uint32_t chain_of(Inliner *inliner, StringId object, FrameId id) {
    Profile *result = inliner->builder.result;
    const uint32_t known = inliner->chain_of[id];
    if (id == FRAME_ROOT ||
        (known != NONE &&
         result->functions.at[inliner->chains.nodes.at[known].key].key.object == object))
        return known;
    const InlinedFrame frame = frames_of(result)[id];
    const uint32_t parent = chain_of(inliner, object, frame.parent);
    const FunctionId f = profile_function(result, (FunctionKey){frame.name, frame.file, object, 0});
    result->functions.at[f].recorded = result->functions.at[f].is_inlined = true;
    return inliner->chain_of[id] =
               trie_add(inliner->builder.scratch, &inliner->chains, (TrieNode){parent, f});
}

static uint32_t chain_in(Inliner *inliner, FunctionId host, FrameId frame) {
    return chain_of(inliner, inliner->builder.result->functions.at[host].key.object, frame);
}

/* Returns the function of the result that a frame stands for, within a host. It may be added. */
static FunctionId function_of(Inliner *inliner, FunctionId host, FrameId frame) {
    const uint32_t chain = chain_in(inliner, host, frame);
    return chain == NONE ? host : inliner->chains.nodes.at[chain].key;
}

/* Contexts and arcs */

/* A ChainUse holds the context that a chain has below the host's context that is being split. */
typedef struct ChainUse {
    ContextId host_plus_one, context;
    uint64_t digest; /* a hash of the innermost function, which is the same in any order of input */
} ChainUse;

static ArcId add_arc(Profile *result, ContextId caller, ContextId callee, Cost count) {
    const CallId call = profile_call(result, result->contexts.at[caller].function,
                                     result->contexts.at[callee].function);
    cost_add(result->arena->errors, &result->calls.at[call].count, count);
    PUSH(result->arena, result->arcs, (Arc){caller, callee, call, .count = count});
    return result->arcs.count - 1;
}

/* The digest only breaks ties, and so the end of a long name will do. */
static uint64_t digest_of(const Profile *profile, FunctionId f) {
    enum { MOST_BYTES = 32 };
    const Span name = string_span(profile->strings, profile->functions.at[f].key.name);
    const size_t skipped = name.length > MOST_BYTES ? name.length - MOST_BYTES : 0;
    return hash_digest(name.at + skipped, name.length - skipped) + skipped;
}

/* Returns the context of a chain below a host's context, after adding it if it is new. */
static ContextId context_of(Inliner *inliner, ChainUse *uses, ContextId host, uint32_t chain) {
    if (chain == NONE || uses[chain].host_plus_one == host + 1)
        return chain == NONE ? host : uses[chain].context;
    Profile *result = inliner->builder.result;
    const TrieNode node = inliner->chains.nodes.at[chain];
    const ContextId caller = context_of(inliner, uses, host, node.parent);
    const FunctionId function = result->contexts.at[host].function;
    const uint64_t digest = uses[chain].digest ? uses[chain].digest : digest_of(result, node.key);
    const uint64_t above =
        hash_mix(result->contexts.at[caller].above + inliner->builder.source.graph->rank[function]);
    uses[chain] = (ChainUse){host + 1, result->contexts.count, digest};
    PUSH(result->arena, result->contexts,
         (Context){above + digest, node.key, result->contexts.at[host].task, .is_no_root = true});
    PUSH(inliner->builder.scratch, inliner->hosts, function);
    add_arc(result, caller, uses[chain].context, 0);
    return uses[chain].context;
}

/* Adds all contexts, and the arcs into the inlined ones. Returns the context of each fragment. */
static const ContextId *add_contexts(Inliner *inliner, Arena *scratch) {
    const Profile *source = inliner->builder.source.profile;
    const Ids all = {NULL, source->fragments.count};
    FOR_EACH (Context, context, source->contexts)
        PUSH(inliner->builder.result->arena, inliner->builder.result->contexts, *context);

    uint32_t *keys = NEW(scratch, uint32_t, all.count);
    for (FragmentId p = 0; p < all.count; p++)
        keys[p] = source->fragments.at[p].key.context;
    const Ids by_context = {lists_new(scratch, source->contexts.count, keys, all).items, all.count};
    for (FragmentId p = 0; p < all.count; p++)
        keys[p] = source->contexts.at[keys[p]].function;
    const Ids by_host = {lists_new(scratch, source->functions.count, keys, by_context).items,
                         all.count};
    FOR_EACH_ID (p, by_host)
        keys[p] = chain_in(inliner, keys[p], source->fragments.at[p].key.frame);
    ChainUse *uses = NEW(scratch, ChainUse, inliner->chains.nodes.count);
    FOR_EACH_ID (p, by_host)
        keys[p] = context_of(inliner, uses, source->fragments.at[p].key.context, keys[p]);
    return keys;
}

/*
 * Returns, by arc of the source, what is left of its cost once its fragments have been taken off.
 * If the two columns are null, this does the same for the counts of calls.
 */
static const Cost *rest_of_arcs(Arena *arena, const Profile *source, const Cost *of_arcs,
                                const Cost *of_fragments) {
    Cost *rest = NEW(arena, Cost, source->arcs.count);
    for (ArcId a = 0; a < source->arcs.count; a++)
        rest[a] = of_arcs ? of_arcs[a] : source->arcs.at[a].count;
    for (FragmentId p = 0; p < source->fragments.count; p++) {
        const Fragment *fragment = &source->fragments.at[p];
        if (fragment->key.arc != NONE)
            rest[fragment->key.arc] = cost_difference(arena->errors, rest[fragment->key.arc],
                                                      of_arcs ? of_fragments[p] : fragment->count);
    }
    return rest;
}

/* RealArcs says where the arcs of the real calls come from. */
typedef struct RealArcs {
    ARRAY(FragmentId) fragments; /* Each of these is an arc. */
    ARRAY(ArcId) rests;      /* What the fragments leave of each of these is an arc, after those. */
    const Cost **rest_costs; /* by analysed event, and by arc of the source */
} RealArcs;

static RealArcs add_real_arcs(const Builder *builder, Arena *scratch, const ContextId *contexts) {
    const Profile *source = builder->source.profile;
    RealArcs real = {.rest_costs = NEW(scratch, const Cost *, builder->source.event_count)};
    bool *is_split = NEW(scratch, bool, source->arcs.count);
    for (FragmentId p = 0; p < source->fragments.count; p++) {
        const Fragment *fragment = &source->fragments.at[p];
        if (fragment->key.arc == NONE)
            continue;
        is_split[fragment->key.arc] = true;
        PUSH(scratch, real.fragments, p);
        add_arc(builder->result, contexts[p], source->arcs.at[fragment->key.arc].callee,
                fragment->count);
    }
    const Cost *counts = rest_of_arcs(scratch, source, NULL, NULL);
    for (uint32_t e = 0; e < builder->source.event_count; e++)
        real.rest_costs[e] =
            rest_of_arcs(scratch, source, builder_column(builder, source, e, COLUMN_ARC),
                         builder_column(builder, source, e, COLUMN_FRAGMENT));
    for (ArcId a = 0; a < source->arcs.count; a++) {
        bool has_rest = !is_split[a] || counts[a] != 0;
        for (uint32_t e = 0; e < builder->source.event_count; e++)
            has_rest |= real.rest_costs[e][a] != 0;
        if (!has_rest)
            continue;
        PUSH(scratch, real.rests, a);
        add_arc(builder->result, source->arcs.at[a].caller, source->arcs.at[a].callee, counts[a]);
    }
    return real;
}

static void add_costs(const Inliner *inliner, uint32_t event, const ContextId *contexts,
                      const RealArcs *real) {
    const Builder *builder = &inliner->builder;
    const Profile *source = builder->source.profile;
    Profile *result = builder->result;
    Errors *errors = result->arena->errors;
    const Cost *fragments = builder_column(builder, source, event, COLUMN_FRAGMENT);
    Cost **columns = result->events.at[builder->source.costs[event].event].columns;
    Cost *self = columns[COLUMN_CONTEXT] = NEW(result->arena, Cost, result->contexts.count);
    Cost *arcs = columns[COLUMN_ARC] = NEW(result->arena, Cost, result->arcs.count);

    memcpy(self, builder_column(builder, source, event, COLUMN_CONTEXT),
           source->contexts.count * sizeof *self);
    for (FragmentId p = 0; p < source->fragments.count; p++) {
        const FragmentKey key = source->fragments.at[p].key;
        if (key.arc != NONE)
            continue;
        self[key.context] = cost_difference(errors, self[key.context], fragments[p]);
        cost_add(errors, &self[contexts[p]], fragments[p]);
    }
    ArcId next = inliner->hosts.count;
    FOR_EACH_ID (p, real->fragments)
        arcs[next++] = fragments[p];
    FOR_EACH_ID (a, real->rests)
        arcs[next++] = real->rest_costs[event][a];

    /* The way into an inlined context costs all that the context does. Its own arcs come later. */
    for (ArcId a = result->arcs.count; a-- > 0;) {
        const Arc *arc = &result->arcs.at[a];
        if (a < inliner->hosts.count)
            cost_add(errors, &arcs[a], self[arc->callee]);
        if (arc->caller >= inliner->first_inlined)
            cost_add(errors, &arcs[arc->caller - inliner->first_inlined], arcs[a]);
        cost_add(errors, &columns[COLUMN_CALL][arc->call], arcs[a]);
    }
    for (ContextId c = 0; c < result->contexts.count; c++)
        cost_add(errors, &columns[COLUMN_SELF][result->contexts.at[c].function], self[c]);
}

/* Lines */

static void add_site(const Builder *builder, const HostReach *reach, SiteId from, SiteKey key,
                     bool is_repeat) {
    Site site = builder->source.profile->sites.at[from];
    site.key = key;
    site.count = is_repeat || (key.callee == NONE && !key.address) ? 0 : site.count;
    site.is_one_way =
        key.callee == NONE || !(is_repeat || host_reach_gets_back(reach, key.callee, key.function));
    builder_add_site(builder, from, site);
}

/*
 * Gives a site to its innermost function, and to each line that it was inlined through. Where a
 * function was inlined into itself, its innermost line has the cost, and the others call it.
 */
static void add_sites(Inliner *inliner, const HostReach *reach, bool keeps_addresses) {
    const Builder *builder = &inliner->builder;
    const Profile *source = builder->source.profile;
    SiteId *latest_site = nones_new(builder->scratch, builder->result->functions.count);
    for (SiteId s = 0; s < source->sites.count; s++) {
        const SiteKey was = source->sites.at[s].key;
        SiteKey key = was;
        key.address = keeps_addresses ? was.address : 0;
        key.host = was.function;
        for (FrameId frame = was.frame;; frame = frames_of(source)[frame].parent) {
            key.function = function_of(inliner, was.function, frame);
            const bool is_repeat = latest_site[key.function] == s;
            latest_site[key.function] = s;
            key.callee = is_repeat ? key.function : was.callee;
            add_site(builder, reach, s, key, is_repeat);
            if (frame == FRAME_ROOT)
                break;
            key.inlined = key.function;
            key.file = frames_of(source)[frame].call_file;
            key.line = frames_of(source)[frame].call_line;
        }
    }
}

const Profile *transform_inlines(Arena *arena, const Profile *profile, Ids events,
                                 SiteDetail detail) {
    if (profile->fragments.count == 0)
        return profile;
    Inliner inliner = {builder_new(arena, profile, events),
                       .first_inlined = profile->contexts.count};
    const Builder *builder = &inliner.builder;
    const uint32_t frame_count = profile->origin->frame_tree->frames.count;
    inliner.chains.index = index_new(builder->scratch);
    RESERVE(builder->scratch, inliner.chains.nodes, frame_count);
    inliner.chain_of = nones_new(builder->scratch, frame_count);
    builder->result->has_inlines = true;
    add_hosts(builder);
    for (SiteId s = 0; detail != SITES_NONE && s < profile->sites.count; s++)
        function_of(&inliner, profile->sites.at[s].key.function, profile->sites.at[s].key.frame);

    Arena *scratch = arena_child(builder->scratch);
    const ContextId *contexts = add_contexts(&inliner, scratch);
    const RealArcs real = add_real_arcs(builder, scratch, contexts);
    for (uint32_t e = 0; e < events.count; e++)
        add_costs(&inliner, e, contexts, &real);
    arena_release(scratch);

    const HostReach *reach = host_reach_new(&inliner);
    inliner_bound_costs(&inliner, reach);
    if (detail != SITES_NONE)
        add_sites(&inliner, reach, detail == SITES_BY_ADDRESS);
    arena_release(builder->scratch);
    return builder->result;
}
