#include "profile/profile.h"

Profile *profile_new(Arena *parent, Strings *strings, Origin *origin) {
    Arena *arena = arena_child(parent);
    Profile *profile = NEW(arena, Profile, 1);
    profile->arena = arena;
    profile->strings = strings;
    profile->origin = origin ? origin : origin_new(arena);
    profile->function_index = index_new(arena);
    profile->call_index = index_new(arena);
    profile->site_index = index_new(arena);
    profile->context_index = index_new(arena);
    profile->arc_index = index_new(arena);
    profile->fragment_index = index_new(arena);
    return profile;
}

Profile *profile_extend(Arena *parent, const Profile *model) {
    Arena *arena = arena_child(parent);
    Profile *profile = NEW(arena, Profile, 1);
    *profile = *model;
    profile->arena = arena;
    profile->origin = origin_copy(arena, model->origin);
    memset(&profile->events, 0, sizeof profile->events);
    for (EventId e = 0; e < model->events.count; e++)
        PUSH(arena, profile->events, model->events.at[e]);
    return profile;
}

uint32_t profile_row_count(const Profile *profile, Column column) {
    const uint32_t counts[COLUMN_COUNT] = {
        [COLUMN_SELF] = profile->functions.count,    [COLUMN_OUTERMOST] = profile->functions.count,
        [COLUMN_CALL] = profile->calls.count,        [COLUMN_SITE] = profile->sites.count,
        [COLUMN_CONTEXT] = profile->contexts.count,  [COLUMN_ARC] = profile->arcs.count,
        [COLUMN_FRAGMENT] = profile->fragments.count};
    return counts[column];
}

/* Gives a new row a zero in each event's column. `capacity` is that of the rows' array. */
static void add_row(Profile *profile, Column column, uint32_t row, uint32_t capacity) {
    for (EventId e = 0; e < profile->events.count; e++) {
        Cost **costs = &profile->events.at[e].columns[column];
        if (!*costs)
            continue;
        if (capacity > profile->column_size[column])
            *costs = arena_resize(profile->arena, *costs, capacity, sizeof **costs);
        (*costs)[row] = 0;
    }
    profile->column_size[column] = capacity;
}

EventId profile_find_event(const Profile *profile, StringId name) {
    for (EventId e = 0; e < profile->events.count; e++)
        if (profile->events.at[e].name == name)
            return e;
    return NONE;
}

EventId profile_event(Profile *profile, StringId name) {
    const EventId known = profile_find_event(profile, name);
    if (known != NONE)
        return known;
    if (profile->events.count == MAX_EVENTS)
        error_fail(profile->arena->errors, "over the limit of %d events", MAX_EVENTS);
    Event event = {.name = name};
    const StringId only = profile->origin->only_event;
    const Column kept = only == STRING_EMPTY || only == name ? COLUMN_COUNT : COLUMN_SITE;
    for (Column column = 0; column < kept; column++)
        event.columns[column] = NEW(profile->arena, Cost, profile->column_size[column]);
    PUSH(profile->arena, profile->events, event);
    return profile->events.count - 1;
}

static uint32_t hash_of(FunctionKey key) {
    return hash_triple(key.name, key.file, key.object + (key.line << 8 | key.line >> 24));
}

FunctionId profile_add_function(Profile *profile, FunctionKey key) {
    const FunctionId id = profile->functions.count;
    PUSH(profile->arena, profile->functions, (Function){.key = key, .first_call = NONE});
    index_add(profile->arena, &profile->function_index, hash_of(key), id);
    add_row(profile, COLUMN_SELF, id, profile->functions.capacity);
    add_row(profile, COLUMN_OUTERMOST, id, profile->functions.capacity);
    return id;
}

FunctionId profile_find_function(const Profile *profile, FunctionKey key) {
    for (Probe probe = index_probe(&profile->function_index, hash_of(key)); probe_next(&probe);)
        if (memcmp(&profile->functions.at[probe.id].key, &key, sizeof key) == 0)
            return probe.id;
    return NONE;
}

FunctionId profile_function(Profile *profile, FunctionKey key) {
    const FunctionId id = profile_find_function(profile, key);
    return id == NONE ? profile_add_function(profile, key) : id;
}

static void index_call(Profile *profile, CallId id) {
    const Call *call = &profile->calls.at[id];
    index_add(profile->arena, &profile->call_index, hash_pair(call->caller, call->callee), id);
}

/* Indexes a caller's calls. Until now they have been kept together in the array. */
static void index_calls_from(Profile *profile, FunctionId caller) {
    Function *function = &profile->functions.at[caller];
    function->calls_indexed = true;
    for (CallId c = function->first_call;
         c < profile->calls.count && profile->calls.at[c].caller == caller; c++)
        index_call(profile, c);
}

bool profile_has_call(Profile *profile, FunctionId caller, FunctionId callee) {
    if (!profile->functions.at[caller].calls_indexed)
        index_calls_from(profile, caller);
    const Call *calls = profile->calls.at;
    for (Probe probe = index_probe(&profile->call_index, hash_pair(caller, callee));
         probe_next(&probe);)
        if (calls[probe.id].caller == caller && calls[probe.id].callee == callee)
            return true;
    return false;
}

CallId profile_unindexed_call(Profile *profile, FunctionId caller, FunctionId callee) {
    Function *from = &profile->functions.at[caller];
    Function *to = &profile->functions.at[callee];
    const CallId id = profile->calls.count;
    if (from->first_call == NONE) {
        from->first_call = id;
    } else if (!from->calls_indexed) {
        if (profile->calls.at[id - 1].caller != caller) {
            index_calls_from(profile, caller);
            return profile_call(profile, caller, callee);
        }
        if (to->called_until > from->first_call)
            return to->called_until - 1;
    }

    PUSH(profile->arena, profile->calls, (Call){.caller = caller, .callee = callee});
    add_row(profile, COLUMN_CALL, id, profile->calls.capacity);
    to->called_until = id + 1;
    if (from->calls_indexed)
        index_call(profile, id);
    return id;
}

SiteId profile_add_site(Profile *profile, SiteKey key, uint32_t hash) {
    const SiteId id = profile->sites.count;
    PUSH(profile->arena, profile->sites, (Site){.key = key});
    index_add(profile->arena, &profile->site_index, hash, id);
    add_row(profile, COLUMN_SITE, id, profile->sites.capacity);
    return id;
}

ContextId profile_context(Profile *profile, Context model) {
    const uint32_t hash = hash_word(model.above + ((uint64_t)model.task << 32 | model.function));
    for (Probe probe = index_probe(&profile->context_index, hash); probe_next(&probe);) {
        const Context *known = &profile->contexts.at[probe.id];
        if (known->above == model.above && known->function == model.function &&
            known->task == model.task)
            return probe.id;
    }
    const ContextId id = profile->contexts.count;
    PUSH(profile->arena, profile->contexts,
         (Context){model.above, model.function, model.task, model.depth, .first_arc = NONE});
    index_add(profile->arena, &profile->context_index, hash, id);
    add_row(profile, COLUMN_CONTEXT, id, profile->contexts.capacity);
    return id;
}

static ArcId add_arc(Profile *profile, ContextId caller, ContextId callee, CallId call) {
    const ArcId id = profile->arcs.count;
    PUSH(profile->arena, profile->arcs, (Arc){.caller = caller, .callee = callee, .call = call});
    add_row(profile, COLUMN_ARC, id, profile->arcs.capacity);
    if (profile->contexts.at[caller].first_arc == NONE)
        profile->contexts.at[caller].first_arc = id;
    profile->contexts.at[callee].called_until = id + 1;
    return id;
}

/* A context's arcs nearly always come together, so the index is filled only once they do not. */
ArcId profile_arc(Profile *profile, ContextId caller, ContextId callee, CallId call) {
    const Arc *arcs = profile->arcs.at;
    const ArcId until = profile->contexts.at[callee].called_until;
    if (until <= profile->contexts.at[caller].first_arc)
        return add_arc(profile, caller, callee, call);
    if (arcs[until - 1].caller == caller)
        return until - 1;

    Index *index = &profile->arc_index;
    for (ArcId a = index->count; a < profile->arcs.count; a++)
        index_add(profile->arena, index, hash_pair(arcs[a].caller, arcs[a].callee), a);
    for (Probe probe = index_probe(index, hash_pair(caller, callee)); probe_next(&probe);)
        if (arcs[probe.id].caller == caller && arcs[probe.id].callee == callee)
            return probe.id;
    return add_arc(profile, caller, callee, call);
}

FragmentId profile_fragment(Profile *profile, FragmentKey key) {
    const uint32_t hash = hash_triple(key.context, key.arc, key.frame + hash_word(key.address));
    for (Probe probe = index_probe(&profile->fragment_index, hash); probe_next(&probe);) {
        const FragmentKey *known = &profile->fragments.at[probe.id].key;
        if (known->context == key.context && known->arc == key.arc && known->frame == key.frame &&
            known->address == key.address)
            return probe.id;
    }
    const FragmentId id = profile->fragments.count;
    PUSH(profile->arena, profile->fragments, (Fragment){.key = key});
    index_add(profile->arena, &profile->fragment_index, hash, id);
    add_row(profile, COLUMN_FRAGMENT, id, profile->fragments.capacity);
    return id;
}

void profile_drop_contexts(Profile *profile) {
    profile->contexts.count = profile->arcs.count = profile->starts.count = 0;
    index_clear(profile->arena, &profile->context_index);
    index_clear(profile->arena, &profile->arc_index);
}

static void add_if_outermost(const Profile *profile, Cost *outermost, ContextId id, Cost cost) {
    const Context *context = &profile->contexts.at[id];
    if (context->depth == DEPTH_OUTERMOST)
        cost_add(profile->arena->errors, &outermost[context->function], cost);
}

void profile_sum_arcs(Profile *profile, EventId event) {
    Cost *const *columns = profile->events.at[event].columns;
    memset(columns[COLUMN_CALL], 0, profile->calls.count * sizeof(Cost));
    memset(columns[COLUMN_OUTERMOST], 0, profile->functions.count * sizeof(Cost));
    for (ContextId c = 0; c < profile->contexts.count; c++)
        add_if_outermost(profile, columns[COLUMN_OUTERMOST], c, columns[COLUMN_CONTEXT][c]);
    for (ArcId a = 0; a < profile->arcs.count; a++) {
        const Arc *arc = &profile->arcs.at[a];
        add_if_outermost(profile, columns[COLUMN_OUTERMOST], arc->caller, columns[COLUMN_ARC][a]);
        cost_add(profile->arena->errors, &columns[COLUMN_CALL][arc->call], columns[COLUMN_ARC][a]);
    }
}

const char *profile_event_names(Arena *arena, const Profile *profile, uint64_t part_count) {
    Text names = text_new(arena);
    for (EventId e = 0; e < profile->events.count; e++)
        if (profile->events.at[e].part_count >= part_count)
            text_add_item(&names, " ", profile_string(profile, profile->events.at[e].name));
    return text_string(&names);
}
