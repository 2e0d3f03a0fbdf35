#include "profile/sites.h"

SiteKey site_key_mapped(const Profile *profile, SiteKey key, const FunctionId *function_of) {
    key.function = function_of[key.function];
    key.callee = key.callee == NONE ? NONE : function_of[key.callee];
    key.inlined = key.inlined == NONE ? NONE : function_of[key.inlined];
    if (profile->has_inlines)
        key.host = function_of[key.host];
    return key;
}

SiteId sites_add(Profile *profile, Site site) {
    const SiteId next = profile->sites.count;
    const SiteId id = profile_site(profile, site.key);
    Site *sum = &profile->sites.at[id];
    cost_add(profile->arena->errors, &sum->count, site.count);
    accuracy_lower(&sum->accuracy, site.accuracy);
    sum->has_shared_growth |= site.has_shared_growth;
    sum->lacks_frame |= site.lacks_frame;
    sum->is_one_way = site.is_one_way && (id == next || sum->is_one_way);
    return id;
}

Lists sites_by_row(Arena *arena, Profile *profile) {
    uint32_t *list_of = NEW(arena, uint32_t, profile->sites.count);
    for (SiteId s = 0; s < profile->sites.count; s++) {
        const SiteKey key = profile->sites.at[s].key;
        list_of[s] =
            site_target(key) == NONE
                ? key.function
                : profile->functions.count + profile_call(profile, key.function, site_target(key));
    }
    return lists_new(arena, profile->functions.count + profile->calls.count, list_of,
                     (Ids){NULL, profile->sites.count});
}

const Cost *sites_instruction_counts(const Profile *profile) {
    const EventId event = profile_find_event(profile, intern(profile->strings, span_of("Ir")));
    return event == NONE ? NULL : profile->events.at[event].columns[COLUMN_SITE];
}

static bool has_self_cost(const Profile *profile, FunctionId f) {
    for (EventId e = 0; e < profile->events.count; e++)
        if (profile->events.at[e].columns[COLUMN_SELF] &&
            profile->events.at[e].columns[COLUMN_SELF][f] != 0)
            return true;
    return false;
}

static void add_lineless(Profile *profile, FunctionId function, FunctionId callee) {
    const StringId file = profile->functions.at[function].key.file;
    profile_site(profile,
                 (SiteKey){function, file, .callee = callee,
                           .host = profile->has_inlines ? function : FRAME_ROOT, .inlined = NONE});
}

void sites_cover_rows(Profile *profile) {
    Arena *scratch = arena_child(profile->arena);
    const Lists sites = sites_by_row(scratch, profile);
    for (FunctionId f = 0; f < profile->functions.count; f++)
        if (lists_at(sites, f).count == 0 && has_self_cost(profile, f))
            add_lineless(profile, f, NONE);
    for (CallId c = 0; c < profile->calls.count; c++)
        if (lists_at(sites, profile->functions.count + c).count == 0)
            add_lineless(profile, profile->calls.at[c].caller, profile->calls.at[c].callee);
    arena_release(scratch);
}

/* Scales the sites' figures so that they add up to `amount`. If all are 0, they share it evenly. */
static void fit_to_amount(Errors *errors, Ids sites, Cost amount, Cost *figures, bool *shared) {
    Cost sum = 0;
    Dealer dealer = {.amount = cost_size(amount)};
    FOR_EACH_ID (s, sites) {
        cost_add(errors, &sum, figures[s]);
        dealer.whole += (double)cost_size(figures[s]);
    }
    if (sum == amount)
        return;
    const bool evenly = dealer.whole == 0;
    dealer.whole = evenly ? sites.count : dealer.whole;
    FOR_EACH_ID (s, sites) {
        const Cost share = dealer_next(&dealer, evenly ? 1 : (double)cost_size(figures[s]));
        figures[s] = amount < 0 ? -share : share;
        shared[s] |= sites.count > 1 && amount != 0;
    }
}

void sites_fit_costs(Profile *profile, EventId event, bool *shared) {
    Arena *scratch = arena_child(profile->arena);
    const Lists sites = sites_by_row(scratch, profile);
    Cost *const *columns = profile->events.at[event].columns;
    for (FunctionId f = 0; f < profile->functions.count; f++)
        fit_to_amount(scratch->errors, lists_at(sites, f), columns[COLUMN_SELF][f],
                      columns[COLUMN_SITE], shared);
    for (CallId c = 0; c < profile->calls.count; c++)
        fit_to_amount(scratch->errors, lists_at(sites, profile->functions.count + c),
                      columns[COLUMN_CALL][c], columns[COLUMN_SITE], shared);
    arena_release(scratch);
}

void sites_fit_counts(Profile *profile, bool *shared) {
    Arena *scratch = arena_child(profile->arena);
    const Lists sites = sites_by_row(scratch, profile);
    Cost *counts = NEW(scratch, Cost, profile->sites.count);
    for (SiteId s = 0; s < profile->sites.count; s++)
        counts[s] = profile->sites.at[s].count;
    ARRAY(SiteId) real = {0};
    for (CallId c = 0; c < profile->calls.count; c++) {
        real.count = 0;
        FOR_EACH_ID (s, lists_at(sites, profile->functions.count + c))
            if (profile->sites.at[s].key.inlined == NONE)
                PUSH(scratch, real, s);
        fit_to_amount(scratch->errors, (Ids){real.at, real.count}, profile->calls.at[c].count,
                      counts, shared);
    }
    for (SiteId s = 0; s < profile->sites.count; s++)
        profile->sites.at[s].count = counts[s];
    arena_release(scratch);
}

Lists sites_by_function(Arena *arena, const Profile *profile) {
    FunctionId *owner = NEW(arena, FunctionId, profile->sites.count);
    for (SiteId s = 0; s < profile->sites.count; s++)
        owner[s] = profile->sites.at[s].key.function;
    const Lists sites =
        lists_new(arena, profile->functions.count, owner, (Ids){NULL, profile->sites.count});
    arena_release(owner);
    return sites;
}

Placements sites_place(Arena *arena, const Profile *profile, Ids sites) {
    Placements placements = {0};
    FOR_EACH_ID (s, sites) {
        const SiteKey key = profile->sites.at[s].key;
        PUSH(arena, placements,
             (Placement){s,
                         site_target(key),
                         site_call_count(&profile->sites.at[s]),
                         {key.address, key.file, key.line, STRING_EMPTY}});
    }
    return placements;
}

Placements sites_place_for_listing(Arena *arena, const Profile *profile, Ids sites) {
    Placements placements = {0};
    FOR_EACH_ID (s, sites) {
        const SiteKey key = profile->sites.at[s].key;
        Placement placement = {s,
                               key.callee,
                               profile->sites.at[s].count,
                               {key.address, key.file, key.line, STRING_EMPTY}};
        PUSH(arena, placements, placement);
        if (key.inlined != NONE && key.callee == NONE) {
            placement.position.inlined = profile->functions.at[key.inlined].key.name;
            PUSH(arena, placements, placement);
        }
    }
    return placements;
}
