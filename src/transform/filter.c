#include "transform/filter.h"

#include "stacks/network.h"
#include "transform/filter_lines.h"
#include "transform/filter_profile.h"

const char *const FILTER_OPTIONS[FILTER_KINDS] = {"--focus", "--ignore", "--skip"};

void filters_settle(const Filters *filters, const Profile *const *profiles, size_t count) {
    Arena *arena = profiles[0]->arena;
    Subjects subjects = {0};
    for (size_t i = 0; filters_any(filters) && i < count; i++)
        for (FunctionId f = 0; f < profiles[i]->functions.count; f++)
            PUSH(arena, subjects, subject_of_function(profiles[i], f));
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++)
        for (uint32_t i = 0; i < filters->searches[kind].count; i++)
            search_settle(&filters->searches[kind].at[i], subjects);
    arena_release(subjects.at);
}

void filters_require_matches(Arena *arena, const Filters *filters, const char *where) {
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
        for (uint32_t i = 0; i < filters->searches[kind].count; i++) {
            const Search *search = &filters->searches[kind].at[i];
            search_require_sound(search);
            if (search->has_found)
                continue;
            const char *message =
                formatted(arena, "%s: '%s' matches no function's name%s", FILTER_OPTIONS[kind],
                          pattern_source(search->pattern), where);
            if (kind != FILTER_IGNORE)
                error_usage(arena->errors, "%s", message);
            error_remark(arena->errors, message);
        }
    }
}

static void require_shareable(Arena *arena, const Analysis *analysis, const Network *network,
                              FilterKind kind) {
    for (uint32_t e = 0; e < network->load_count; e++)
        if (network_is_negative(network, &network->loads[e]) &&
            network_certain_vertices(arena, network).count < network->vertices.count)
            error_usage(arena->errors,
                        "event %s has negative costs, which %s cannot share out, and the profile "
                        "does not hold exact stacks",
                        analysis_event_name(analysis, e), FILTER_OPTIONS[kind]);
}

static const Profile *apply(const Filters *filters, FilterKind kind, const Profile *profile,
                            Ids events) {
    const Searches searches = filters->searches[kind];
    bool is_last = !filters->groups_follow;
    for (FilterKind later = kind + 1; later < FILTER_KINDS; later++)
        is_last &= filters->searches[later].count == 0;
    Arena *scratch = arena_child(profile->arena);
    bool *matches = NEW(scratch, bool, profile->functions.count);
    for (FunctionId f = 0; f < profile->functions.count; f++)
        matches[f] = searches_find(searches, subject_of_function(profile, f));

    const Analysis analysis =
        analysis_new(scratch, profile, events, (LabelStyle){.full_paths = true});
    const Network network = network_build(scratch, &analysis, (Conserving){0});
    require_shareable(scratch, &analysis, &network, kind);
    const FilteredNetwork filtered =
        kind == FILTER_SKIP ? network_skip(scratch, &analysis, &network, matches)
                            : network_focus(scratch, &analysis, &network, matches,
                                            kind == FILTER_FOCUS ? KEEP_ALL : KEEP_NONE);
    Profile *result = rebuild_profile(profile->arena, &analysis, &network, &filtered, is_last);
    lines_follow_filter(result, &analysis, kind == FILTER_SKIP ? matches : NULL);

    Text text = text_new(scratch);
    for (uint32_t i = 0; i < searches.count; i++) {
        text.length = 0;
        text_format(&text, "%s=%s", FILTER_OPTIONS[kind], pattern_source(searches.at[i].pattern));
        string_set_add(profile->arena, &profile->origin->filters,
                       intern(profile->strings, text_span(&text)));
    }
    /* Depths have been judged, and estimates are not to be held against them. */
    profile->origin->marks &= ~(unsigned)MARK_DEPTHS;
    arena_release(scratch);
    return result;
}

const Profile *filters_apply(const Filters *filters, const Profile *profile, Ids events) {
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++)
        if (filters->searches[kind].count > 0)
            profile = apply(filters, kind, profile, events);
    return profile;
}
