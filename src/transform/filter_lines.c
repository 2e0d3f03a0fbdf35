#include "transform/filter_lines.h"

#include "profile/sites.h"

typedef struct Mover {
    Arena *scratch;
    Profile *new;
    const Analysis *analysis;
    FunctionId *function_of; /* by old function; NONE for one that is gone */
    Lists calls_from;        /* by new function */
    Index calls;
} Mover;

static Cost *column_of(const Mover *mover, const Profile *profile, uint32_t event, Column column) {
    return profile->events.at[mover->analysis->costs[event].event].columns[column];
}

static Site *copy_site(const Mover *mover, SiteId from, SiteKey key) {
    const Profile *old = mover->analysis->profile;
    const SiteId site = profile_site(mover->new, key);
    mover->new->sites.at[site] = old->sites.at[from];
    mover->new->sites.at[site].key = key;
    for (uint32_t e = 0; e < mover->analysis->event_count; e++)
        column_of(mover, mover->new, e, COLUMN_SITE)[site] =
            column_of(mover, old, e, COLUMN_SITE)[from];
    return &mover->new->sites.at[site];
}

/* A function that keeps a part of its self cost keeps as much of its jumps. */
static void share_jumps(const Mover *mover, Site *site, FunctionId was) {
    const Cost before = column_of(mover, mover->analysis->profile, 0, COLUMN_SELF)[was];
    const Cost after = column_of(mover, mover->new, 0, COLUMN_SELF)[site->key.function];
    if (site->count > 0 && after >= 0 && after < before) {
        site->count = cost_share(site->count, after, before);
        site->estimated = true;
    }
}

/* What a function's self cost, or one of its calls, has gained from its skipped callees. */
typedef struct Gain {
    Ids lines;      /* the function's old sites that called those */
    bool is_shared; /* how it divides among them is not known */
    FunctionId callee;
    Cost count;
    Cost *costs; /* by analysed event */
} Gain;

/* Shares one figure of a gain among the lines that called skipped functions, by what those cost. */
static void deal_gain(const Mover *mover, const Gain *gain, uint32_t event, bool is_count) {
    const Profile *old = mover->analysis->profile;
    const Cost amount = is_count ? gain->count : gain->costs[event];
    const Cost *weights = column_of(mover, old, event, COLUMN_SITE);
    Dealer dealer = {.amount = cost_size(amount)};
    FOR_EACH_ID (s, gain->lines)
        dealer.whole += (double)cost_size(weights[s]);
    FOR_EACH_ID (s, gain->lines) {
        const Cost share = dealer_next(&dealer, (double)cost_size(weights[s]));
        const SiteKey was = old->sites.at[s].key;
        if (share == 0)
            continue;
        const SiteId site =
            profile_site(mover->new, (SiteKey){mover->function_of[was.function], was.file, was.line,
                                               gain->callee, was.address});
        mover->new->sites.at[site].estimated |= gain->is_shared;
        cost_add(mover->scratch->errors,
                 is_count ? &mover->new->sites.at[site].count
                          : &column_of(mover, mover->new, event, COLUMN_SITE)[site],
                 amount < 0 ? -share : share);
    }
}

/* Places what a row has beyond the sites that were copied for it. Returns false if it has not. */
static bool place_gain(const Mover *mover, Gain *gain, Ids copied, Column column, uint32_t row) {
    const Profile *new = mover->new;
    gain->callee = column == COLUMN_CALL ? new->calls.at[row].callee : NONE;
    gain->count = column == COLUMN_CALL ? new->calls.at[row].count : 0;
    FOR_EACH_ID (s, copied)
        gain->count -= new->sites.at[s].count;
    /* A call that is made as often as before differs only by its producer's rounding. */
    if (column == COLUMN_CALL && copied.count > 0 && gain->count <= 0)
        return false;
    for (uint32_t e = 0; e < mover->analysis->event_count; e++) {
        gain->costs[e] = column_of(mover, new, e, column)[row];
        FOR_EACH_ID (s, copied)
            gain->costs[e] = cost_difference(mover->scratch->errors, gain->costs[e],
                                             column_of(mover, new, e, COLUMN_SITE)[s]);
        deal_gain(mover, gain, e, false);
    }
    deal_gain(mover, gain, 0, true);
    return true;
}

/* Where skipped callees are leaves, all that a line paid for them is now its own, exactly. */
static void place_gains(const Mover *mover, Lists through) {
    const Profile *old = mover->analysis->profile;
    const uint32_t function_count = mover->new->functions.count;
    const Lists copied = sites_by_row(mover->scratch, mover->new);
    Cost *costs = NEW(mover->scratch, Cost, mover->analysis->event_count);
    bool *makes_calls = NEW(mover->scratch, bool, old->functions.count);
    for (CallId c = 0; c < old->calls.count; c++)
        makes_calls[old->calls.at[c].caller] = true;

    ARRAY(SiteId) leading_on = {0};
    for (FunctionId f = 0; f < function_count; f++) {
        const Ids lines = lists_at(through, f);
        leading_on.count = 0;
        FOR_EACH_ID (s, lines)
            if (makes_calls[old->sites.at[s].key.callee])
                PUSH(mover->scratch, leading_on, s);
        Gain gain = {{leading_on.at, leading_on.count}, leading_on.count > 1, .costs = costs};
        bool any_call = false;
        FOR_EACH_ID (c, lists_at(mover->calls_from, f))
            any_call |=
                place_gain(mover, &gain, lists_at(copied, function_count + c), COLUMN_CALL, c);
        gain = (Gain){lines, any_call && lines.count > 1, .costs = costs};
        place_gain(mover, &gain, lists_at(copied, f), COLUMN_SELF, f);
    }
}

/* A line is no surer than the function or the call that it is a part of. */
static void mark_sites(const Mover *mover, const bool *shared) {
    Profile *new = mover->new;
    bool *is_estimate = NEW(mover->scratch, bool, (size_t) new->functions.count + new->calls.count);
    for (ContextId c = 0; c < new->contexts.count; c++) {
        const Context *context = &new->contexts.at[c];
        is_estimate[context->function] |= context->estimated & ESTIMATED_SELF;
    }
    for (ArcId a = 0; a < new->arcs.count; a++)
        is_estimate[new->functions.count + new->arcs.at[a].call] |= new->arcs.at[a].estimated;
    const Lists sites = sites_by_row(mover->scratch, new);
    for (uint32_t row = 0; row < new->functions.count + new->calls.count; row++)
        FOR_EACH_ID (s, lists_at(sites, row))
            new->sites.at[s].estimated |= is_estimate[row] || shared[s];
}

static bool has_call(const Mover *mover, FunctionId caller, FunctionId callee) {
    for (Probe probe = index_probe(&mover->calls, hash_pair(caller, callee)); probe_next(&probe);)
        if (mover->new->calls.at[probe.id].caller == caller &&
            mover->new->calls.at[probe.id].callee == callee)
            return true;
    return false;
}

/* Returns, by new function, its old sites that call a skipped one. */
static Lists copy_sites(const Mover *mover, const bool *skipped) {
    const Profile *old = mover->analysis->profile;
    FunctionId *through = NEW(mover->scratch, FunctionId, old->sites.count);
    for (SiteId s = 0; s < old->sites.count; s++) {
        SiteKey key = old->sites.at[s].key;
        const bool is_call = key.callee != NONE;
        const bool is_skipped = is_call && skipped && skipped[key.callee];
        key.function = mover->function_of[key.function];
        key.callee = is_call ? mover->function_of[key.callee] : NONE;
        through[s] = is_skipped ? key.function : NONE;
        if (key.function != NONE && !is_call)
            share_jumps(mover, copy_site(mover, s, key), old->sites.at[s].key.function);
        else if (key.function != NONE && !is_skipped && has_call(mover, key.function, key.callee))
            copy_site(mover, s, key);
    }
    return lists_new(mover->scratch, mover->new->functions.count, through,
                     (Ids){NULL, old->sites.count});
}

void lines_follow_filter(Profile *filtered, const Analysis *analysis, const bool *skipped) {
    const Profile *old = analysis->profile;
    if (old->sites.count == 0)
        return;
    Arena *scratch = arena_child(filtered->arena);
    FunctionId *callers = NEW(scratch, FunctionId, filtered->calls.count);
    Index calls = index_new(scratch);
    for (CallId c = 0; c < filtered->calls.count; c++) {
        callers[c] = filtered->calls.at[c].caller;
        index_add(scratch, &calls, hash_pair(callers[c], filtered->calls.at[c].callee), c);
    }
    const Mover mover = {
        scratch,
        filtered,
        analysis,
        NEW(scratch, FunctionId, old->functions.count),
        lists_new(scratch, filtered->functions.count, callers, (Ids){NULL, filtered->calls.count}),
        calls};
    for (FunctionId f = 0; f < old->functions.count; f++)
        mover.function_of[f] = profile_find_function(filtered, old->functions.at[f].key);

    const Lists through = copy_sites(&mover, skipped);
    if (skipped)
        place_gains(&mover, through);
    sites_cover_rows(filtered);
    bool *shared = NEW(scratch, bool, filtered->sites.count);
    for (uint32_t e = 0; e < analysis->event_count; e++)
        sites_fit_costs(filtered, analysis->costs[e].event, shared);
    sites_fit_counts(filtered, shared);
    mark_sites(&mover, shared);
    arena_release(scratch);
}
