/* The hottest functions, each by source line or by instruction, or those that changed most. */
#include "query/parts.h"

/* Machine code */

static const char *address_advice(Arena *arena, const Profile *profile, bool of_instructions) {
    const Origin *origin = profile->origin;
    if (origin_is_recording(origin))
        return "record it without --valgrind=--dump-instr=no";
    if (origin->creators.ids.count > 0 &&
        !origin_has_creator(origin, profile->strings, "callgrind") &&
        !origin_has_creator(origin, profile->strings, "cgreport"))
        return "the option is for compiled programs that Callgrind profiled";
    return formatted(
        arena,
        "record it with cgreport --run, or with valgrind --tool=callgrind --dump-instr=yes%s, "
        "and do not merge it",
        of_instructions ? " --collect-jumps=yes" : "");
}

void require_addresses(Arena *arena, const Profile *profile, bool of_instructions) {
    const Origin *origin = profile->origin;
    Errors *errors = arena->errors;
    if (origin->addresses == NOT_IN_SOME)
        error_fail(errors, "--%s needs addresses, and the profile has none; %s",
                   of_instructions ? "instructions" : "inlines",
                   address_advice(arena, profile, of_instructions));
    if (origin->addresses & NOT_IN_SOME)
        error_warn(errors, "some inputs have no addresses, so their costs stand apart; "
                           "record all with --dump-instr=yes");
    if (of_instructions && origin->jumps == (IN_SOME | NOT_IN_SOME))
        error_warn(errors, "some inputs count no jumps, so those shown are too few; "
                           "record all with --collect-jumps=yes");
}

/* Returns the object of each function, with its instructions. */
static Object *const *read_objects(const Query *query, Ids functions) {
    Arena *arena = query->arena;
    const Profile *profile = query->last->profile;
    require_addresses(arena, profile, true);
    const Objects objects = objects_find(arena, query->sources->lookup, profile,
                                         study_sites(query->study, 0), functions);
    for (uint32_t i = 0; i < objects.all.count; i++) {
        Object *object = objects.all.at[i];
        if (!object->trouble.cause)
            objdump_read(arena, profile, object);
        if (object->trouble.cause)
            error_warn(arena->errors, "%s",
                       object_complaint(arena, object, "its functions are shown by line only"));
    }
    return objects.of_function;
}

/* One function */

/* Each file is looked up here, so that a missing file is reported even if it is not shown. */
static Lines gather(const Query *query, Arena *scratch, Placements placements, bool by_address) {
    const Lines lines = lines_gather(scratch, query->last, placements, by_address);
    for (uint32_t i = 0; i < lines.count; i++)
        sources_get(query->sources,
                    profile_string(query->last->profile, lines.at[i].position.file));
    return lines;
}

/* Adds the function's own machine code. No instruction makes the call of inlined recursion. */
static void add_instructions(const Query *query, Arena *scratch, Listing *listing,
                             const Object *object, Ids all) {
    const Profile *profile = query->last->profile;
    ARRAY(SiteId) sites = {0};
    FOR_EACH_ID (s, all) {
        const Site *site = &profile->sites.at[s];
        if (!site_is_at_home(profile, site->key))
            listing->remark = "Its inlined copies are in the machine code of its callers.";
        else if (site->key.inlined == NONE || site->key.callee != listing->id || site->count > 0)
            PUSH(scratch, sites, s);
    }
    if (object && object->trouble.cause)
        listing->remark = "Only as recorded by line, since its object cannot be used.";
    if (!object || object->trouble.cause)
        return;
    const Placements placements =
        sites_place_for_listing(scratch, profile, (Ids){sites.at, sites.count});
    for (uint32_t i = 0; i < placements.count; i++)
        placements.at[i].position.address =
            object_address(object, placements.at[i].position.address);
    add_machine_code(query, listing, object, (Ids){sites.at, sites.count},
                     gather(query, scratch, placements, true));
}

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

/* `object` is null unless the function's machine code is wanted, and it has any. */
static Listing listing_of(const Query *query, FunctionId function, const Object *object,
                          Ids guests) {
    const Profile *profile = query->last->profile;
    const Ids sites = lists_at(study_sites(query->study, 0), function);
    Arena *scratch = arena_child(query->arena);
    Listing listing = {.id = function};
    if (query->request->inlines && profile->functions.at[function].key.file == STRING_UNKNOWN)
        listing.remark = "To see what it inlines, build its object with -g.";
    if (query->request->instructions)
        add_instructions(query, scratch, &listing, object, sites);
    const Lines lines =
        gather(query, scratch, sites_place_for_listing(scratch, profile, sites), false);
    FOR_EACH (Line, line, lines)
        if (line->position.inlined != STRING_EMPTY && !listing.with_inlined)
            listing.with_inlined = self_cells(query, lines);
    if (listing.excerpts.count == 0) {
        add_source_excerpts(query, &listing, lines, NULL);
        add_source_excerpts(
            query, &listing,
            gather(query, scratch, sites_place_for_listing(scratch, profile, guests), false),
            "within the inlined code, in ");
    }
    arena_release(scratch);
    return listing;
}

Listing listing_in_page(const Query *query, FunctionId function) {
    const Ids sites = lists_at(study_sites(query->study, 0), function);
    Arena *scratch = arena_child(query->arena);
    Listing listing = {.id = function};
    add_source_excerpts(
        query, &listing,
        gather(query, scratch, sites_place(scratch, query->last->profile, sites), false), NULL);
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

static void add_notes(const Query *query) {
    const Origin *origin = query->last->profile->origin;
    Texts *notes = &query->answer->notes;
    bool any_recursive = false;
    bool lacks_old_text = false;
    FOR_EACH (Listing, listing, query->answer->listings) {
        FOR_EACH (Excerpt, excerpt, listing->excerpts) {
            lacks_old_text |= excerpt->old_path && excerpt->is_found && !excerpt->is_old_found;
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
                       origin_is_recording(origin) ? "--valgrind=" : ""));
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
    Object *const *objects = query->request->instructions ? read_objects(query, functions) : NULL;
    const Lists guests = list_guests(query->arena, query->last->profile);
    for (uint32_t i = 0; i < functions.count; i++)
        PUSH(query->arena, query->answer->listings,
             listing_of(query, functions.at[i], objects ? objects[i] : NULL,
                        lists_at(guests, functions.at[i])));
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
    answer->functions = rows_notes(query, rows);
    const Query first_event = query_in_event(query, 0);
    const TableMaker maker = functions_start(&first_event, &answer->functions);
    FOR_EACH (Listing, listing, answer->listings)
        table_add_row(&maker, listing->id, NULL);
    add_notes(query);
}
