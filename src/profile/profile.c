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
    return profile;
}

uint32_t profile_row_count(const Profile *profile, Column column) {
    return column == COLUMN_CALL   ? profile->calls.count
           : column == COLUMN_SITE ? profile->sites.count
                                   : profile->functions.count;
}

/* Gives a new row a zero in each event's column. `capacity` is that of the rows' array. */
static void add_row(Profile *profile, Column column, uint32_t row, uint32_t capacity) {
    for (EventId e = 0; e < profile->events.count; e++) {
        Cost **costs = &profile->events.at[e].columns[column];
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
    for (Column column = 0; column < COLUMN_COUNT; column++)
        event.columns[column] = NEW(profile->arena, Cost, profile->column_size[column]);
    PUSH(profile->arena, profile->events, event);
    return profile->events.count - 1;
}

FunctionId profile_add_function(Profile *profile, FunctionKey key) {
    const FunctionId id = profile->functions.count;
    PUSH(profile->arena, profile->functions, (Function){.key = key, .first_call = NONE});
    index_add(profile->arena, &profile->function_index, hash_triple(key.name, key.file, key.object),
              id);
    add_row(profile, COLUMN_SELF, id, profile->functions.capacity);
    add_row(profile, COLUMN_OUTERMOST, id, profile->functions.capacity);
    return id;
}

FunctionId profile_find_function(const Profile *profile, FunctionKey key) {
    const uint32_t hash = hash_triple(key.name, key.file, key.object);
    for (Probe probe = index_probe(&profile->function_index, hash); probe_next(&probe);) {
        const FunctionKey *known = &profile->functions.at[probe.id].key;
        if (known->name == key.name && known->file == key.file && known->object == key.object)
            return probe.id;
    }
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

/* They are all together, and another caller's follow them. */
static void index_calls_from(Profile *profile, FunctionId caller) {
    Function *function = &profile->functions.at[caller];
    function->calls_indexed = true;
    for (CallId c = function->first_call; profile->calls.at[c].caller == caller; c++)
        index_call(profile, c);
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

SiteId profile_site(Profile *profile, SiteKey key) {
    const uint32_t hash = hash_triple(hash_pair(key.function, key.file), key.line, key.callee);
    for (Probe probe = index_probe(&profile->site_index, hash); probe_next(&probe);)
        if (memcmp(&profile->sites.at[probe.id].key, &key, sizeof key) == 0)
            return probe.id;
    const SiteId id = profile->sites.count;
    PUSH(profile->arena, profile->sites, (Site){.key = key});
    index_add(profile->arena, &profile->site_index, hash, id);
    add_row(profile, COLUMN_SITE, id, profile->sites.capacity);
    return id;
}

const char *profile_event_names(Arena *arena, const Profile *profile, uint64_t part_count) {
    Text names = text_new(arena);
    for (EventId e = 0; e < profile->events.count; e++)
        if (profile->events.at[e].part_count >= part_count)
            text_add_item(&names, " ", profile_string(profile, profile->events.at[e].name));
    return text_string(&names);
}
