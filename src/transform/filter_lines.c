/* Gives a filtered profile its source lines. Contexts have no lines, so costs are shared out. */
#include "transform/builder.h"

#include "profile/sites.h"

/*
 * Returns the key that a site of the source has in the result. A site outlives a host that is
 * skipped, and is then at home in its own function, with no address.
 */
static SiteKey key_in_result(const Builder *builder, SiteKey was) {
    SiteKey key = site_key_mapped(builder->source.profile, was, builder->function_of);
    if (builder->result->has_inlines && key.host == NONE) {
        key.host = key.function;
        key.address = 0;
    }
    return key;
}

/* A site whose callee is skipped loses its count. */
static Site *copy_site(const Builder *builder, SiteId from, SiteKey key) {
    Site site = builder->source.profile->sites.at[from];
    const FunctionId callee = site.key.callee;
    if (callee != NONE && (key.callee == NONE || builder->function_of[callee] != key.callee))
        site.count = 0;
    site.key = key;
    return builder_add_site(builder, from, site);
}

/* Scales a site's count by the share of a cost that a filter has kept. */
static void share_count(Site *site, Cost before, Cost after) {
    if (site->count > 0 && after >= 0 && after < before) {
        site->count = cost_share(site->count, after, before);
        site->accuracy = ACCURACY_ESTIMATE;
    }
}

/* A Gain says where to put what a self cost or a call has taken over from skipped callees. */
typedef struct Gain {
    Ids lines;         /* the sites in the source that called those callees */
    Accuracy accuracy; /* of the share that each of those sites gets */
    FunctionId callee; /* of the call that gained, or NONE for a self cost */
} Gain;

/* Shares a gained cost or count among the gain's lines, by what those lines cost in `event`. */
static void deal_gain(const Builder *builder, Gain gain, Cost amount, uint32_t event,
                      bool is_count) {
    const Profile *old = builder->source.profile;
    const Cost *weights = builder_column(builder, old, event, COLUMN_SITE);
    Dealer dealer = {.amount = cost_size(amount)};
    FOR_EACH_ID (s, gain.lines)
        dealer.whole += (double)cost_size(weights[s]);
    FOR_EACH_ID (s, gain.lines) {
        const Cost share = dealer_next(&dealer, (double)cost_size(weights[s]));
        /* A self cost that is estimated at 0 stays, or its line would look exact. */
        if (share == 0 && (gain.callee != NONE || gain.accuracy == ACCURACY_EXACT))
            continue;
        SiteKey key = key_in_result(builder, old->sites.at[s].key);
        key.callee = gain.callee;
        key.inlined = NONE;
        const SiteId site = profile_site(builder->result, key);
        builder->result->sites.at[site].lacks_frame |= old->sites.at[s].lacks_frame;
        accuracy_lower(&builder->result->sites.at[site].accuracy, gain.accuracy);
        cost_add(builder->scratch->errors,
                 is_count ? &builder->result->sites.at[site].count
                          : &builder_column(builder, builder->result, event, COLUMN_SITE)[site],
                 amount < 0 ? -share : share);
    }
}

/*
 * Deals out what a self cost or a call of the result has beyond the sites that were copied for it.
 * Returns false if the row is a call that has gained nothing.
 */
static bool place_gain(const Builder *builder, Gain gain, Ids copied, Column column, uint32_t row) {
    const Profile *new = builder->result;
    Cost count = column == COLUMN_CALL ? new->calls.at[row].count : 0;
    FOR_EACH_ID (s, copied)
        count -= site_call_count(&new->sites.at[s]);
    /* A call that is made as often as before differs only by its producer's rounding. */
    if (column == COLUMN_CALL && copied.count > 0 && count <= 0 &&
        !new->functions.at[gain.callee].is_inlined)
        return false;
    bool has_gained = copied.count == 0 || count > 0;
    for (uint32_t e = 0; e < builder->source.event_count; e++) {
        Cost cost = builder_column(builder, new, e, column)[row];
        FOR_EACH_ID (s, copied)
            cost = cost_difference(builder->scratch->errors, cost,
                                   builder_column(builder, new, e, COLUMN_SITE)[s]);
        deal_gain(builder, gain, cost, e, false);
        has_gained |= cost != 0;
    }
    deal_gain(builder, gain, count, 0, true);
    return has_gained;
}

/* Lists, for each function of the result, its sites in the source that call one of `callees`. */
static Lists list_sites_calling(const Builder *builder, const bool *callees) {
    const Profile *old = builder->source.profile;
    FunctionId *owner = nones_new(builder->scratch, old->sites.count);
    for (SiteId s = 0; s < old->sites.count; s++) {
        const SiteKey key = old->sites.at[s].key;
        if (site_target(key) != NONE && callees[site_target(key)])
            owner[s] = builder->function_of[key.function];
    }
    return lists_new(builder->scratch, builder->result->functions.count, owner,
                     (Ids){NULL, old->sites.count});
}

/*
 * Gives the costs and the calls of skipped functions to the lines that called those functions.
 * Where the skipped callees are leaves, each line gets exactly what it paid for them.
 */
static void place_gains(const Builder *builder, const bool *skipped) {
    const Profile *old = builder->source.profile;
    Profile *new = builder->result;
    const Lists copied = sites_by_row(builder->scratch, new);
    bool *skipped_callers = NEW(builder->scratch, bool, old->functions.count);
    for (CallId c = 0; c < old->calls.count; c++)
        skipped_callers[old->calls.at[c].caller] = skipped[old->calls.at[c].caller];

    const Lists to_callers = list_sites_calling(builder, skipped_callers);
    bool *has_gained_call = NEW(builder->scratch, bool, new->functions.count);
    for (CallId c = 0; c < new->calls.count; c++) {
        const Call call = new->calls.at[c];
        const Ids lines = lists_at(to_callers, call.caller);
        const Gain gain = {lines, estimate_if(lines.count > 1), call.callee};
        has_gained_call[call.caller] |=
            place_gain(builder, gain, lists_at(copied, new->functions.count + c), COLUMN_CALL, c);
    }
    const Lists to_skipped = list_sites_calling(builder, skipped);
    for (FunctionId f = 0; f < new->functions.count; f++) {
        const Ids lines = lists_at(to_skipped, f);
        const Gain gain = {lines, estimate_if(has_gained_call[f] && lines.count > 1), NONE};
        place_gain(builder, gain, lists_at(copied, f), COLUMN_SELF, f);
    }
}

/* Lowers each site's accuracy to that of its self cost or call, or to an estimate if `shared`. */
static void mark_sites(const Builder *builder, const bool *shared) {
    Profile *new = builder->result;
    const uint32_t row_count = new->functions.count + new->calls.count;
    Accuracy *of_row = NEW(builder->scratch, Accuracy, row_count);
    for (ContextId c = 0; c < new->contexts.count; c++)
        if (new->contexts.at[c].estimated & ESTIMATED_SELF)
            of_row[new->contexts.at[c].function] = ACCURACY_ESTIMATE;
    for (ArcId a = 0; a < new->arcs.count; a++)
        accuracy_lower(&of_row[new->functions.count + new->arcs.at[a].call],
                       new->arcs.at[a].accuracy);
    const Lists sites = sites_by_row(builder->scratch, new);
    for (uint32_t row = 0; row < row_count; row++)
        FOR_EACH_ID (s, lists_at(sites, row))
            accuracy_lower(&new->sites.at[s].accuracy, shared[s] ? ACCURACY_ESTIMATE : of_row[row]);
}

/* Returns whether a filter other than --skip has dropped every stack that the site lies on. */
static bool is_dropped(const Builder *builder, SiteKey was, const bool *skipped) {
    const FunctionId *function_of = builder->function_of;
    return function_of[was.function] == NONE ||
           (!skipped && ((builder->result->has_inlines && function_of[was.host] == NONE) ||
                         (was.callee != NONE && function_of[was.callee] == NONE)));
}

/* Copies the sites whose self cost or call is in the result, except calls to skipped functions. */
static void copy_sites(const Builder *builder, const bool *skipped) {
    const Profile *old = builder->source.profile;
    Profile *new = builder->result;
    for (SiteId s = 0; s < old->sites.count; s++) {
        const SiteKey was = old->sites.at[s].key;
        if (is_dropped(builder, was, skipped))
            continue;
        SiteKey key = key_in_result(builder, was);
        const FunctionId target = site_target(was);
        /* A skipped callee of inlined code becomes a part of that code, unless it may recurse. */
        if (skipped && was.callee != NONE && skipped[was.callee])
            key.callee = old->sites.at[s].is_one_way ? NONE : key.function;
        if (target == NONE)
            share_count(copy_site(builder, s, key),
                        builder_column(builder, old, 0, COLUMN_SELF)[was.function],
                        builder_column(builder, new, 0, COLUMN_SELF)[key.function]);
        else if (!(skipped && skipped[target]) &&
                 profile_has_call(new, key.function, builder->function_of[target]))
            copy_site(builder, s, key);
    }
}

void builder_add_filtered_lines(const Builder *builder, const bool *skipped) {
    Profile *result = builder->result;
    if (builder->source.profile->sites.count == 0)
        return;
    copy_sites(builder, skipped);
    if (skipped)
        place_gains(builder, skipped);
    sites_cover_rows(result);
    bool *shared = NEW(builder->scratch, bool, result->sites.count);
    const Cost *after = builder_column(builder, result, 0, COLUMN_SITE);
    Cost *before = NEW(builder->scratch, Cost, result->sites.count);
    memcpy(before, after, result->sites.count * sizeof *before);
    for (uint32_t e = 0; e < builder->source.event_count; e++)
        sites_fit_costs(result, builder->source.costs[e].event, shared);
    sites_fit_counts(result, shared);
    /* The calls and jumps in inlined code are no part of any count, so they follow their costs. */
    for (SiteId s = 0; s < result->sites.count; s++)
        if (result->sites.at[s].key.inlined != NONE)
            share_count(&result->sites.at[s], before[s], after[s]);
    mark_sites(builder, shared);
}
