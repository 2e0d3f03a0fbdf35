/* The hottest functions, each by source line or by instruction. */
#include "query/parts.h"

/* Objects */

static const char *how_to_get_addresses(Arena *arena, const Request *request,
                                        const Origin *origin) {
    if (origin_is_recording(origin))
        return "without --valgrind=--dump-instr=no";
    return formatted(arena,
                     "with cgreport --run, or with valgrind --tool=callgrind --dump-instr=yes%s, "
                     "and do not merge it",
                     request->instructions ? " --collect-jumps=yes" : "");
}

static void check_recording(Arena *arena, const Request *request, const Origin *origin) {
    Errors *errors = arena->errors;
    if (origin->addresses == NOT_IN_SOME)
        error_fail(errors, "--%s needs addresses, and the profile has none; record it %s",
                   request->instructions ? "instructions" : "inlines",
                   how_to_get_addresses(arena, request, origin));
    if (origin->addresses & NOT_IN_SOME)
        error_warn(errors, "some inputs have no addresses, so their costs stand apart; "
                           "record all with --dump-instr=yes");
    if (request->instructions && origin->jumps == (IN_SOME | NOT_IN_SOME))
        error_warn(errors, "some inputs count no jumps, so those shown are too few; "
                           "record all with --collect-jumps=yes");
}

/* Returns the object of each function. `inlines` is null unless inlined functions are wanted. */
static Object *const *read_objects(const Query *query, Ids functions, Inlines *inlines) {
    const Request *request = query->request;
    const Profile *profile = query->last->profile;
    check_recording(query->arena, request, profile->origin);
    const Objects objects =
        objects_find(query->arena, &request->lookup, profile, study_sites(query->study), functions);
    for (uint32_t i = 0; i < objects.all.count; i++) {
        Object *object = objects.all.at[i];
        if (request->instructions && !object->trouble)
            objdump_read(query->arena, profile, object);
        if (inlines && !object->trouble)
            inlines_read(inlines, object);
    }
    return objects.of_function;
}

/* Listings */

/* Each file is looked up here, so that a missing file is reported even if it is not shown. */
static Lines gather(const Query *query, Arena *scratch, Placements placements, bool by_address) {
    const Lines lines = lines_gather(scratch, query->last, placements, by_address);
    for (uint32_t i = 0; i < lines.count; i++)
        sources_get(query->sources,
                    profile_string(query->last->profile, lines.at[i].position.file));
    return lines;
}

/* `object` is null if the function has no addresses, or if they are not wanted. */
static Listing listing_of(const Query *query, FunctionId function, const Object *object,
                          const Inlines *inlines) {
    const Ids sites = lists_at(study_sites(query->study), function);
    const bool is_sound = object && !object->trouble;
    const bool by_address = is_sound && query->request->instructions;
    const bool has_inlines = is_sound && inlines && !object->lacks_lines;
    Listing listing = {.id = function};
    if (object && object->trouble)
        listing.remark =
            formatted(query->arena, "Only as recorded by line, since %s.", object->trouble);
    else if (object && object->lacks_lines)
        listing.remark = "To see what it inlines, build its object with -g.";

    Arena *scratch = arena_child(query->arena);
    const Placements placements = has_inlines
                                      ? inlines_place_outermost(inlines, sites)
                                      : sites_place(query->arena, query->last->profile, sites);
    for (uint32_t i = 0; by_address && i < placements.count; i++)
        placements.at[i].position.address =
            object_address(object, placements.at[i].position.address);
    const Lines lines = gather(query, scratch, placements, by_address);
    if (by_address)
        add_machine_code(query, &listing, object, sites, lines);
    if (listing.excerpts.count == 0)
        add_source_excerpts(query, &listing, lines, has_inlines ? "" : NULL);
    if (has_inlines && !by_address)
        add_source_excerpts(query, &listing,
                            gather(query, scratch, inlines_place_within(inlines, sites), false),
                            "within the inlined code, in ");
    arena_release(scratch);
    return listing;
}

Listing listing_by_line(const Query *query, FunctionId function) {
    return listing_of(query, function, NULL, NULL);
}

static bool makes_recursive_call(const Query *query, FunctionId function) {
    const Graph *graph = query->last->graph;
    const Ids sites = lists_at(study_sites(query->study), function);
    FOR_EACH_ID (s, sites) {
        const FunctionId callee = graph->profile->sites.at[s].key.callee;
        if (callee != NONE && graph->unit[callee] == graph->unit[function])
            return true;
    }
    return false;
}

static void add_notes(const Query *query, Ids functions) {
    const Origin *origin = query->last->profile->origin;
    Texts *notes = &query->answer->notes;
    bool any_recursive = false;
    FOR_EACH_ID (f, functions)
        any_recursive = any_recursive || makes_recursive_call(query, f);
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
}

void answer_listings(const Query *query) {
    const Request *request = query->request;
    Answer *answer = query->answer;
    const Rows rows = rows_choose(query, &request->selection, NO_CYCLES);
    const Query first_event = query_in_event(query, 0);
    answer->functions = rows_notes(query, rows);
    functions_add(&first_event, &answer->functions, rows.ids);

    Inlines *inlines = request->inlines ? inlines_new(query->arena, query->last->profile) : NULL;
    Object *const *objects =
        request->instructions || inlines ? read_objects(query, rows.ids, inlines) : NULL;
    for (uint32_t i = 0; i < rows.ids.count; i++)
        PUSH(query->arena, answer->listings,
             listing_of(query, rows.ids.at[i], objects ? objects[i] : NULL, inlines));
    add_notes(query, rows.ids);
}
