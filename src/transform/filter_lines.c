/* The source lines of a filtered profile. Contexts have no lines, so their costs are shared out. */
#include "transform/builder.h"

#include "profile/sites.h"

static Site *copy_site(const Builder *builder, SiteId from, SiteKey key) {
    const Profile *old = builder->source.profile;
    const SiteId site = profile_site(builder->result, key);
    builder->result->sites.at[site] = old->sites.at[from];
    builder->result->sites.at[site].key = key;
    for (uint32_t e = 0; e < builder->source.event_count; e++)
        builder_column(builder, builder->result, e, COLUMN_SITE)[site] =
            builder_column(builder, old, e, COLUMN_SITE)[from];
    return &builder->result->sites.at[site];
}

/* A function that keeps a part of its self cost keeps as much of its jumps. */
static void share_jumps(const Builder *builder, Site *site, FunctionId was) {
    const Cost before = builder_column(builder, builder->source.profile, 0, COLUMN_SELF)[was];
    const Cost after = builder_column(builder, builder->result, 0, COLUMN_SELF)[site->key.function];
    if (site->count > 0 && after >= 0 && after < before) {
        site->count = cost_share(site->count, after, before);
        site->accuracy = ACCURACY_ESTIMATE;
    }
}

/* What a function's self cost, or one of its calls, has gained from its skipped callees. */
typedef struct Gain {
    Ids lines;         /* the function's old sites that called those */
    Accuracy accuracy; /* of the share that each of those sites gets */
    FunctionId callee;
    Cost count;
    Cost *costs; /* by analysed event */
} Gain;

/* Shares one figure of a gain among the lines that called skipped functions, by what those cost. */
static void deal_gain(const Builder *builder, const Gain *gain, uint32_t event, bool is_count) {
    const Profile *old = builder->source.profile;
    const Cost amount = is_count ? gain->count : gain->costs[event];
    const Cost *weights = builder_column(builder, old, event, COLUMN_SITE);
    Dealer dealer = {.amount = cost_size(amount)};
    FOR_EACH_ID (s, gain->lines)
        dealer.whole += (double)cost_size(weights[s]);
    FOR_EACH_ID (s, gain->lines) {
        const Cost share = dealer_next(&dealer, (double)cost_size(weights[s]));
        const SiteKey was = old->sites.at[s].key;
        if (share == 0)
            continue;
        const SiteId site =
            profile_site(builder->result, (SiteKey){builder->function_of[was.function], was.file,
                                                    was.line, gain->callee, was.address});
        accuracy_lower(&builder->result->sites.at[site].accuracy, gain->accuracy);
        cost_add(builder->scratch->errors,
                 is_count ? &builder->result->sites.at[site].count
                          : &builder_column(builder, builder->result, event, COLUMN_SITE)[site],
                 amount < 0 ? -share : share);
    }
}

/* Places what a row has beyond the sites that were copied for it. Returns false if it has not. */
static bool place_gain(const Builder *builder, Gain *gain, Ids copied, Column column,
                       uint32_t row) {
    const Profile *new = builder->result;
    gain->callee = column == COLUMN_CALL ? new->calls.at[row].callee : NONE;
    gain->count = column == COLUMN_CALL ? new->calls.at[row].count : 0;
    FOR_EACH_ID (s, copied)
        gain->count -= new->sites.at[s].count;
    /* A call that is made as often as before differs only by its producer's rounding. */
    if (column == COLUMN_CALL && copied.count > 0 && gain->count <= 0)
        return false;
    for (uint32_t e = 0; e < builder->source.event_count; e++) {
        gain->costs[e] = builder_column(builder, new, e, column)[row];
        FOR_EACH_ID (s, copied)
            gain->costs[e] = cost_difference(builder->scratch->errors, gain->costs[e],
                                             builder_column(builder, new, e, COLUMN_SITE)[s]);
        deal_gain(builder, gain, e, false);
    }
    deal_gain(builder, gain, 0, true);
    return true;
}

/* Where skipped callees are leaves, all that a line paid for them is now its own, exactly. */
static void place_gains(const Builder *builder, Lists through) {
    const Profile *old = builder->source.profile;
    const uint32_t function_count = builder->result->functions.count;
    const Lists copied = sites_by_row(builder->scratch, builder->result);
    const Ids calls = {NULL, builder->result->calls.count};
    FunctionId *callers = NEW(builder->scratch, FunctionId, calls.count);
    for (CallId c = 0; c < calls.count; c++)
        callers[c] = builder->result->calls.at[c].caller;
    const Lists calls_from = lists_new(builder->scratch, function_count, callers, calls);
    Cost *costs = NEW(builder->scratch, Cost, builder->source.event_count);
    bool *makes_calls = NEW(builder->scratch, bool, old->functions.count);
    for (CallId c = 0; c < old->calls.count; c++)
        makes_calls[old->calls.at[c].caller] = true;

    ARRAY(SiteId) leading_on = {0};
    for (FunctionId f = 0; f < function_count; f++) {
        const Ids lines = lists_at(through, f);
        leading_on.count = 0;
        FOR_EACH_ID (s, lines)
            if (makes_calls[old->sites.at[s].key.callee])
                PUSH(builder->scratch, leading_on, s);
        Gain gain = {
            {leading_on.at, leading_on.count}, estimate_if(leading_on.count > 1), .costs = costs};
        bool any_call = false;
        FOR_EACH_ID (c, lists_at(calls_from, f))
            any_call |=
                place_gain(builder, &gain, lists_at(copied, function_count + c), COLUMN_CALL, c);
        gain = (Gain){lines, estimate_if(any_call && lines.count > 1), .costs = costs};
        place_gain(builder, &gain, lists_at(copied, f), COLUMN_SELF, f);
    }
}

/* A line is no surer than the function or the call that it is a part of. */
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

/* Returns whether the result has a call between the two functions of a site. */
static bool has_call(const Profile *profile, const Index *calls, SiteKey key) {
    for (Probe probe = index_probe(calls, hash_pair(key.function, key.callee)); probe_next(&probe);)
        if (profile->calls.at[probe.id].caller == key.function &&
            profile->calls.at[probe.id].callee == key.callee)
            return true;
    return false;
}

/* Returns, by new function, its old sites that call a skipped one. */
static Lists copy_sites(const Builder *builder, const bool *skipped) {
    const Profile *old = builder->source.profile;
    Index calls = index_new(builder->scratch);
    for (CallId c = 0; c < builder->result->calls.count; c++) {
        const Call *call = &builder->result->calls.at[c];
        index_add(builder->scratch, &calls, hash_pair(call->caller, call->callee), c);
    }
    FunctionId *through = NEW(builder->scratch, FunctionId, old->sites.count);
    for (SiteId s = 0; s < old->sites.count; s++) {
        SiteKey key = old->sites.at[s].key;
        const bool is_call = key.callee != NONE;
        const bool is_skipped = is_call && skipped && skipped[key.callee];
        key.function = builder->function_of[key.function];
        key.callee = is_call ? builder->function_of[key.callee] : NONE;
        through[s] = is_skipped ? key.function : NONE;
        if (key.function != NONE && !is_call)
            share_jumps(builder, copy_site(builder, s, key), old->sites.at[s].key.function);
        else if (key.function != NONE && !is_skipped && has_call(builder->result, &calls, key))
            copy_site(builder, s, key);
    }
    return lists_new(builder->scratch, builder->result->functions.count, through,
                     (Ids){NULL, old->sites.count});
}

void builder_add_filtered_lines(const Builder *builder, const bool *skipped) {
    Profile *result = builder->result;
    if (builder->source.profile->sites.count == 0)
        return;
    const Lists through = copy_sites(builder, skipped);
    if (skipped)
        place_gains(builder, through);
    sites_cover_rows(result);
    bool *shared = NEW(builder->scratch, bool, result->sites.count);
    for (uint32_t e = 0; e < builder->source.event_count; e++)
        sites_fit_costs(result, builder->source.costs[e].event, shared);
    sites_fit_counts(result, shared);
    mark_sites(builder, shared);
}
