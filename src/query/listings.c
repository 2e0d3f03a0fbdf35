/* The hottest functions, each by source line or by instruction, or those that changed most. */
#include "query/parts.h"

/* One function */

/* Lists, for each host, the sites of the other functions of its own file that it has inlined. */
static Lists list_guests(Arena *arena, const Profile *profile) {
    FunctionId *hosts = nones_new(arena, profile->sites.count);
    for (SiteId s = 0; s < profile->sites.count; s++) {
        const SiteKey key = profile->sites.at[s].key;
        if (!site_is_at_home(profile, key) && key.file == profile->functions.at[key.host].key.file)
            hosts[s] = key.host;
    }
    return lists_new(arena, profile->functions.count, hosts, (Ids){NULL, profile->sites.count});
}

static Listing listing_of(const Query *query, FunctionId function, Ids guests) {
    const Profile *profile = query->last->profile;
    const Ids sites = lists_at(study_sites(query->study, 0), function);
    Arena *scratch = arena_child(query->arena);
    Listing listing = {.id = function};
    if (query->request->inlines && profile->functions.at[function].key.file == STRING_UNKNOWN)
        listing.remark = "To see what it inlines, build its object with -g.";
    const Lines lines =
        lines_gather(scratch, query->last, sites_place_for_listing(scratch, profile, sites), false);
    FOR_EACH (Line, line, lines)
        if (line->position.inlined != STRING_EMPTY && !listing.with_inlined)
            listing.with_inlined = self_cells(query, lines);
    add_source_excerpts(query, &listing, lines, NULL);
    add_source_excerpts(query, &listing,
                        lines_gather(scratch, query->last,
                                     sites_place_for_listing(scratch, profile, guests), false),
                        "within the inlined code, in ");
    arena_release(scratch);
    return listing;
}

Listing listing_in_page(const Query *query, FunctionId function) {
    const Ids sites = lists_at(study_sites(query->study, 0), function);
    Arena *scratch = arena_child(query->arena);
    Listing listing = {.id = function};
    add_source_excerpts(query, &listing,
                        lines_gather(scratch, query->last,
                                     sites_place(scratch, query->last->profile, sites), false),
                        NULL);
    arena_release(scratch);
    return listing;
}

/* Choosing the functions */

/* Returns the analysis with the cost of each function's machine code in place of its self cost. */
static Analysis as_compiled(Arena *arena, Analysis analysis) {
    const Profile *profile = analysis.profile;
    Costs *costs = NEW(arena, Costs, analysis.event_count);
    for (uint32_t e = 0; e < analysis.event_count; e++) {
        costs[e] = analysis.costs[e];
        costs[e].self = NEW(arena, Cost, analysis.graph->node_count);
        for (SiteId s = 0; s < profile->sites.count; s++) {
            const SiteKey key = profile->sites.at[s].key;
            if (key.callee == NONE && site_is_at_home(profile, key))
                cost_add(arena->errors, &costs[e].self[key.function],
                         site_figure(&analysis, s, e).cost);
        }
    }
    analysis.costs = costs;
    return analysis;
}

/*
 * A listing has the code that its lines inlined. So unless patterns choose the functions, that code
 * counts for the function that it was compiled into.
 */
static Rows choose_functions(const Query *query, const Selection *selection) {
    if (!query->request->inlines || query->matches)
        return rows_choose(query, selection, NO_CYCLES);
    Lineup lineup = *query->lineup;
    Analysis *sides = NEW(query->arena, Analysis, lineup.side_count);
    for (uint32_t side = 0; side < lineup.side_count; side++)
        sides[side] = as_compiled(query->arena, lineup.sides[side]);
    lineup.sides = sides;
    Query compiled = *query;
    compiled.lineup = &lineup;
    return rows_choose(&compiled, selection, NO_CYCLES);
}

/* One profile */

void add_listing_notes(const Query *query) {
    const Origin *origin = query->last->profile->origin;
    Texts *notes = &query->answer->notes;
    bool any_recursive = false;
    bool lacks_old_text = false;
    FOR_EACH (Listing, listing, query->answer->listings) {
        FOR_EACH (Excerpt, excerpt, listing->excerpts) {
            lacks_old_text |= excerpt->old_path && !excerpt->is_machine_code && excerpt->is_found &&
                              !excerpt->is_old_found;
            FOR_EACH (ListingRow, row, excerpt->rows)
                any_recursive |= row->kind == ROW_CALL && !row->costs;
        }
    }
    if (query->request->instructions && origin->has_excess_jumps)
        PUSH(query->arena, *notes,
             "Callgrind also counted jumps while collection was off. Each count is held to "
             "how often its instruction ran, and is an upper bound (*).");
    if (any_recursive)
        PUSH(query->arena, *notes, "A recursive call has no cost, as that counts work many times.");
    if (query->request->instructions && origin->jumps == NOT_IN_SOME)
        PUSH(query->arena, *notes,
             formatted(query->arena,
                       "To see how often jumps are taken, record with %s--collect-jumps=yes.",
                       origin->is_by_valgrind ? "--valgrind=" : ""));
    if (lacks_old_text && !origin_is_recording(query->lineup->sides->profile->origin))
        PUSH(query->arena, *notes, NO_OLD_SOURCE);
}

/* Returns the self cost of the functions that have no listing, but are inlined in one. */
static Cost inlined_in_listings(const Query *query, Ids functions) {
    const Profile *profile = query->last->profile;
    bool *is_listed = NEW(query->arena, bool, profile->functions.count);
    FOR_EACH_ID (f, functions)
        is_listed[f] = true;
    Cost sum = 0;
    for (SiteId s = 0; profile->has_inlines && s < profile->sites.count; s++) {
        const SiteKey key = profile->sites.at[s].key;
        if (site_target(key) == NONE && is_listed[key.host] && !is_listed[key.function])
            cost_add(query->arena->errors, &sum, site_figure(query->last, s, 0).cost);
    }
    return sum;
}

static Rows add_listings(const Query *query) {
    Rows rows = choose_functions(query, &query->request->selection);
    const Ids functions = rows.ids;
    if (query->matches)
        rows.hidden.self = cost_difference(query->arena->errors, rows.hidden.self,
                                           inlined_in_listings(query, functions));
    const Lists guests = list_guests(query->arena, query->last->profile);
    for (uint32_t i = 0; i < functions.count; i++)
        PUSH(query->arena, query->answer->listings,
             listing_of(query, functions.at[i], lists_at(guests, functions.at[i])));
    return rows;
}

/* A comparison */

/*
 * A patch often saves its cost in the functions that it calls, and hardly any in its own. So the
 * edited functions come first, in the order of `changed`. Returns which functions are listed.
 */
static const bool *add_edited(const Query *query, LinePairer *pairer, Ids changed) {
    Answer *answer = query->answer;
    const uint32_t most = query->request->leads_with_edits ? query->request->selection.limit : 0;
    bool *is_listed = NEW(query->arena, bool, query->lineup->count);
    for (uint32_t i = 0; i < changed.count && answer->listings.count < most; i++) {
        const Listing listing = listing_of_change(query, pairer, changed.at[i]);
        is_listed[listing.id] = listing.is_edited;
        if (listing.is_edited)
            PUSH(query->arena, answer->listings, listing);
    }
    return is_listed;
}

static Rows add_changes(const Query *query) {
    Answer *answer = query->answer;
    LinePairer *pairer = line_pairer_new(query->arena, query->lineup->sides, query->study->sources);
    Selection selection = query->request->selection;
    const Selection by_cumulative = {.only = selection.only,
                                     .min_percent = selection.min_percent,
                                     .threshold = selection.threshold,
                                     .sort = SORT_CUMULATIVE};
    Rows changed = rows_choose(query, &by_cumulative, NO_CYCLES);
    const bool *is_listed = add_edited(query, pairer, changed.ids);

    /* The least percentage that there is keeps the mere callers of a change out of the top rows. */
    if (selection.min_percent == NO_PERCENT && selection.limit > 0 && !query->matches)
        selection.min_percent = 1;
    const Ids top = choose_functions(query, &selection).ids;
    FOR_EACH_ID (id, top) {
        if (!is_listed[id])
            PUSH(query->arena, answer->listings, listing_of_change(query, pairer, id));
        /* Look the file up, so that it is reported if it is missing. */
        if (lineup_node(query->lineup, id, AFTER) != NONE)
            sources_get(query->sources, query->lineup->labels[id].file);
    }
    changed.hidden.beyond_limit = changed.ids.count;
    FOR_EACH (Listing, listing, answer->listings)
        changed.hidden.beyond_limit -= changed.passed[listing->id];
    add_totals(query);
    return changed;
}

void answer_listings(const Query *query) {
    Answer *answer = query->answer;
    const Rows rows = query->lineup->side_count > 1 ? add_changes(query) : add_listings(query);
    if (query->request->instructions)
        add_machine_code(query);
    answer->functions = rows_notes(query, rows);
    const Query first_event = query_in_event(query, 0);
    const TableMaker maker = functions_start(&first_event, &answer->functions);
    FOR_EACH (Listing, listing, answer->listings)
        table_add_row(&maker, listing->id, NULL);
    add_listing_notes(query);
}
