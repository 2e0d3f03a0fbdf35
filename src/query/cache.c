#include "query/cache.h"

#include "profile/event.h"

#include <inttypes.h>

Cache *cache_new(Arena *arena, const Profile *const *profiles, const Lookup *lookups,
                 uint32_t side_count, ParseOptions kept) {
    Cache *cache = NEW(arena, Cache, 1);
    const Profile **own = NEW(arena, const Profile *, side_count);
    Lookup *places = NEW(arena, Lookup, side_count);
    if (lookups)
        memcpy(places, lookups, side_count * sizeof *places);
    *cache = (Cache){arena, memcpy(own, profiles, side_count * sizeof *own), side_count, kept,
                     .lookups = places};
    return cache;
}

/* Each string goes into the key with its length, so that no two lists of them look alike. */
static void add_to_key(Text *key, int kind, const char *string) {
    text_format(key, " %d:%zu:%s", kind, strlen(string), string);
}

/* Returns whether each command is to be the root of its stacks. One side's need decides for all. */
static bool adds_roots(const Request *request, const Profile *const *sides, uint32_t side_count) {
    bool has_several = false;
    for (uint32_t side = 0; side < side_count; side++) {
        if (sides[side]->origin->has_mixed_task)
            return false;
        has_several |= sides[side]->origin->commands.ids.count > 1;
    }
    return has_several && request_roots_commands(request);
}

static bool has_repeats(const Cache *cache) {
    bool any = false;
    for (uint32_t side = 0; side < cache->side_count; side++)
        any |= cache->profiles[side]->origin->repeats.count > 0;
    return any;
}

static SiteDetail site_detail(const Request *request) {
    return request->instructions          ? SITES_BY_ADDRESS
           : request_needs_lines(request) ? SITES_BY_LINE
                                          : SITES_NONE;
}

static const char *key_of(Arena *arena, const Cache *cache, const Request *request) {
    enum { EVENT = FILTER_KINDS, LIMIT, NAMES, FILES };
    const Renaming *renaming = &request->renaming;
    Text key = text_new(arena);
    text_format(&key, "%d %d %d %d %d %d %d %d", request->inlines ? (int)site_detail(request) : -1,
                request->grouping, adds_roots(request, cache->profiles, cache->side_count),
                request->labels.full_paths, request->labels.short_names, request_is_report(request),
                request_is_of_one_event(request) && request->events.count > 0,
                request_needs_lines(request) && request_names_calls(request));
    text_add(&key, has_repeats(cache) && request_takes_medians(request) ? " medians" : "");
    text_add(&key, request_embeds_sources(request) ? " confined" : "");
    for (uint32_t i = 0; i < request->events.count; i++)
        add_to_key(&key, EVENT, request->events.at[i]);
    for (uint32_t i = 0; i < request->limits.count; i++) {
        const Limit *limit = &request->limits.at[i];
        text_format(&key, " %d %" PRId64 " %d", limit->kind, limit->amount, limit->event != NULL);
        add_to_key(&key, LIMIT, limit->event ? limit->event : "");
    }
    for (uint32_t i = 0; i < renaming->names.count; i++)
        add_to_key(&key, NAMES, substitution_source(renaming->names.at[i]));
    for (uint32_t i = 0; i < renaming->files.count; i++)
        add_to_key(&key, FILES, substitution_source(renaming->files.at[i]));
    for (int kind = 0; kind < FILTER_KINDS; kind++)
        for (uint32_t i = 0; i < request->filters[kind].count; i++)
            add_to_key(&key, kind, pattern_source(request->filters[kind].at[i]));
    return text_string(&key);
}

/* Making a study */

static Ids with_default_event(Arena *arena, const Profile *profile, Ids events) {
    ARRAY(EventId) all = {0};
    PUSH(arena, all, event_default(profile));
    FOR_EACH_ID (event, events)
        if (event != all.at[0])
            PUSH(arena, all, event);
    return (Ids){all.at, all.count};
}

bool filter_search(Arena *arena, FilterKind kind, const Pattern *pattern, Subjects functions,
                   bool *found) {
    if (kind < FILTER_SKIP_FILE)
        return search(arena, pattern, functions, found);
    Subjects paths = {0};
    FOR_EACH (Subject, function, functions)
        PUSH(arena, paths,
             (Subject){kind == FILTER_SKIP_FILE ? function->file : function->object, "", "", NONE,
                       true});
    const bool any = search(arena, pattern, paths, found);
    arena_release(paths.at);
    return any;
}

/* Searches all sides at once, so that a pattern has the same meaning on each of them. */
static Filters find_filtered(Study *study, const Request *request, const Profile *const *sides,
                             uint32_t side_count) {
    Filters filters = {request->filters, .groups_follow = request->grouping != GROUP_BY_FUNCTION};
    Subjects subjects = {0};
    for (uint32_t side = 0; side < side_count && request_has_filters(request); side++)
        subjects_add_functions(study->arena, &subjects, sides[side]);
    ARRAY(bool) has_found = {0};
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
        bool *matches = NEW(study->arena, bool, subjects.count);
        for (uint32_t i = 0; i < request->filters[kind].count; i++)
            PUSH(
                study->arena, has_found,
                filter_search(study->arena, kind, request->filters[kind].at[i], subjects, matches));
        filters.matches[kind] = matches;
    }
    study->filter_has_found = has_found.at;
    arena_release(subjects.at);
    return filters;
}

/* Groups the filtered profile of a side. Tasks are named after `unfiltered`, which is by side. */
static const Profile *group(Arena *arena, const Request *request, const Profile *profile,
                            Ids events, const Profile *const *unfiltered, uint32_t side_count,
                            uint32_t side) {
    if (grouping_is_by_task(request->grouping)) {
        const StringId *names =
            task_names(arena, unfiltered, side_count, side, request->grouping == GROUP_BY_THREAD);
        origin_require_commands(profile->origin, arena->errors);
        return transform_by_task(arena, profile, events, names);
    }
    profile = transform_group(arena, profile, events, request->grouping);
    if (!adds_roots(request, unfiltered, side_count))
        return profile;
    return transform_add_roots(arena, profile, events,
                               task_names(arena, unfiltered, side_count, side, false));
}

/* Splits off inlined functions, renames, filters, groups and analyses each side, in that order. */
static const Analysis *analyse(Study *study, const Request *request, Profile *const *inputs,
                               const Ids *shown, uint32_t side_count) {
    Arena *arena = study->arena;
    const Profile **profiles = NEW(arena, const Profile *, side_count);
    Ids *needed = NEW(arena, Ids, side_count);
    for (uint32_t side = 0; side < side_count; side++) {
        needed[side] = with_default_event(arena, inputs[side], shown[side]);
        profiles[side] = request->inlines ? transform_inlines(arena, inputs[side], needed[side],
                                                              site_detail(request))
                                          : inputs[side];
        profiles[side] = transform_rename(arena, profiles[side], needed[side], &request->renaming);
    }
    Filters filters = find_filtered(study, request, profiles, side_count);
    Analysis *analyses = NEW(arena, Analysis, side_count);
    for (uint32_t side = 0; side < side_count; side++) {
        const Profile *profile = transform_filter(arena, profiles[side], needed[side], &filters);
        profile = group(arena, request, profile, needed[side], profiles, side_count, side);
        analyses[side] = analysis_new(arena, profile, shown[side], request->labels);
        analysis_check_inputs(&analyses[side]);
        for (FilterKind kind = 0; kind < FILTER_KINDS && request_has_filters(request); kind++)
            filters.matches[kind] += profiles[side]->functions.count;
    }
    return analyses;
}

static void judge(Study *study) {
    enum { MOST_BLAMED = 3 };
    Arena *arena = study->arena;
    const Lineup *lineup = &study->lineup;
    Verdict *verdicts = NEW(arena, Verdict, study->event_count);
    study->verdicts = verdicts;
    study->clear = NEW(arena, const uint8_t *, study->event_count);
    study->blamed = NEW(arena, Ids, study->event_count);
    for (uint32_t e = 0; e < study->event_count; e++) {
        verdicts[e] = verdict_on(study_judged(study, 0),
                                 study_judged(study, lineup->side_count - 1), e, study->limits[e]);
        study->clear[e] = changes_test(arena, lineup, e, verdicts[e].total);
        if (verdicts[e].fails)
            study->blamed[e] =
                changes_blame(arena, lineup, e, verdicts[e].total, study->clear[e], MOST_BLAMED);
    }
}

/* Analyses every run of every side, and sets the study's events, `functions` and `medians`. */
static void analyse_runs(Study *study, const Cache *cache, const Request *request) {
    Arena *arena = study->arena;
    const uint32_t side_count = cache->side_count;
    ARRAY(Profile *) inputs = {0};
    uint32_t *start = NEW(arena, uint32_t, side_count + 1);
    for (uint32_t side = 0; side < side_count; side++) {
        const Profile *middle = cache->profiles[side];
        PUSH(arena, inputs, profile_extend(arena, middle));
        FOR_EACH (const Profile *, repeat, middle->origin->repeats)
            if (*repeat != middle)
                PUSH(arena, inputs, profile_extend(arena, *repeat));
        start[side + 1] = inputs.count;
    }
    const EventChoice choice =
        events_choose(arena, request, inputs.at, inputs.count, start[side_count - 1]);
    study->event_count = choice.events->count;
    study->limits = choice.limits;
    const Analysis *runs = study->functions =
        analyse(study, request, inputs.at, choice.events, inputs.count);
    if (!has_repeats(cache))
        return;
    Analysis *middles = NEW(arena, Analysis, side_count);
    Analysis *medians = NEW(arena, Analysis, side_count);
    for (uint32_t side = 0; side < side_count; side++) {
        middles[side] = runs[start[side]];
        medians[side] = analysis_of_medians(arena, &runs[start[side]],
                                            start[side + 1] - start[side], request->labels);
    }
    study->medians = medians;
    study->middles = middles;
    study->functions = request_takes_medians(request) ? medians : middles;
}

static void fill_study(Study *study, const Cache *cache, const Request *request) {
    Arena *arena = study->arena;
    const uint32_t side_count = cache->side_count;
    analyse_runs(study, cache, request);
    Sources **sources = NEW(arena, Sources *, side_count);
    Lookup *lookups = NEW(arena, Lookup, side_count);
    for (uint32_t side = 0; side < side_count; side++) {
        lookups[side] = cache->lookups[side];
        lookups[side].is_confined = request_embeds_sources(request);
        sources[side] = sources_new(arena, &lookups[side]);
    }
    study->sources = sources;
    study->lineup = grouping_splits_functions(request->grouping)
                        ? pieces_line_up(arena, study->functions, side_count, sources,
                                         request->grouping, request->labels, &study->line_caveats)
                        : lineup_new(arena, study->functions, side_count, NULL);
    study->sites = NEW(arena, Lists, side_count);
    study->call_indexes = NEW(arena, CallIndex, side_count);
    if (side_count > 1)
        judge(study);
    const Ending ending = cache->profiles[side_count - 1]->origin->ending;
    if (side_count > 1 && request_has_gate(request) &&
        ending_fails_gate(ending, cache->profiles[0]->origin->ending))
        study->bad_ending = formatted(arena, "the new run %s", ending_phrase(arena, ending));
}

/* A profile that lacks its lines or its stacks would look as if they cost nothing. */
static void require_kept(const Cache *cache, const Request *request) {
    const ParseOptions needs = request_needs(request, cache->side_count);
    const ParseOptions *kept = &cache->kept;
    if (needs.keep_sites > kept->keep_sites || needs.keep_addresses > kept->keep_addresses ||
        needs.keep_contexts > kept->keep_contexts || needs.keep_parts > kept->keep_parts ||
        needs.keep_frames > kept->keep_frames || needs.keep_fragments > kept->keep_fragments ||
        needs.keep_threads > kept->keep_threads ||
        needs.first_event_only < kept->first_event_only || needs.depths_only < kept->depths_only)
        error_fail(cache->arena->errors, "the profile was read without what this question needs");
}

/* Returns the place of the request's study, or NONE. */
static uint32_t find_study(const Cache *cache, const Request *request) {
    Arena *scratch = arena_child(cache->arena);
    const char *key = key_of(scratch, cache, request);
    uint32_t found = NONE;
    for (uint32_t i = 0; i < cache->studies.count; i++)
        if (strcmp(cache->studies.at[i]->key, key) == 0)
            found = i;
    arena_release(scratch);
    return found;
}

bool cache_has_study(const Cache *cache, const Request *request) {
    return find_study(cache, request) != NONE;
}

static Study *take_study(Cache *cache, uint32_t place) {
    Study *study = cache->studies.at[place];
    for (cache->studies.count--; place < cache->studies.count; place++)
        cache->studies.at[place] = cache->studies.at[place + 1];
    return study;
}

static Study *make_study(Cache *cache, const Request *request) {
    arena_release(cache->unfinished);
    cache->unfinished = NULL;
    if (cache->studies.count == MOST_STUDIES)
        arena_release(take_study(cache, 0)->arena);
    Arena *arena = cache->unfinished = arena_child(cache->arena);
    Study *study = NEW(arena, Study, 1);
    *study = (Study){arena, .key = key_of(arena, cache, request)};
    Request own = *request;
    own.labels.is_unsorted = cache->is_unsorted;
    fill_study(study, cache, &own);
    cache->unfinished = NULL;
    return study;
}

Study *cache_study(Cache *cache, const Request *request) {
    require_kept(cache, request);
    const uint32_t place = find_study(cache, request);
    Study *study = place == NONE ? make_study(cache, request) : take_study(cache, place);
    PUSH(cache->arena, cache->studies, study);
    return study;
}

/* What a study makes when it is first needed */

Study *study_of_middles(Study *study) {
    if (study->functions != study->medians)
        return study;
    Arena *arena = study->arena;
    Study *own = NEW(arena, Study, 1);
    *own = (Study){arena,
                   .lineup = lineup_narrowed(arena, &study->lineup, study->middles),
                   study->event_count,
                   study->middles,
                   .sources = study->sources,
                   .verdicts = study->verdicts,
                   .call_indexes = NEW(arena, CallIndex, study->lineup.side_count),
                   .sites = NEW(arena, Lists, study->lineup.side_count)};
    return own;
}

const CallIndex *study_calls(Study *study, uint32_t side) {
    if (!study->call_indexes[side].analysis)
        study->call_indexes[side] = call_index_new(study->arena, &study->lineup.sides[side]);
    return &study->call_indexes[side];
}

const Cycle *study_cycles(Study *study) {
    if (!study->cycles)
        study->cycles =
            cycles_describe(study->arena, study_calls(study, study->lineup.side_count - 1));
    return study->cycles;
}

Lists study_sites(Study *study, uint32_t side) {
    if (!study->sites[side].start)
        study->sites[side] = sites_by_function(study->arena, study->lineup.sides[side].profile);
    return study->sites[side];
}

const Network *study_networks(Study *study, uint32_t event, bool conserve) {
    if (study->networks && study->network_event == event && study->networks_conserve == conserve)
        return study->networks;
    arena_release(study->network_arena);
    /* An allocation below can fail, and the study must not point to freed memory after that. */
    study->networks = NULL;
    study->network_arena = NULL;
    study->network_arena = arena_child(study->arena);
    Network *networks = NEW(study->network_arena, Network, study->lineup.side_count);
    for (uint32_t side = 0; side < study->lineup.side_count; side++) {
        const Analysis analysis = analysis_in_event(&study->lineup.sides[side], event);
        networks[side] = paths_network(study->network_arena, &analysis, conserve);
    }
    study->network_event = event;
    study->networks_conserve = conserve;
    return study->networks = networks;
}

void cache_prepare_frames(Cache *cache, Request request) {
    request.question = ASK_FRAMES;
    request.annotate = request.instructions = false;
    if (!grouping_splits_functions(request.grouping) && !grouping_is_by_task(request.grouping))
        study_networks(cache_study(cache, &request), 0, false);
}
