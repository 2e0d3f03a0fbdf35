/* --focus, --ignore and --skip. Each filters the network of a profile, and builds a new profile. */
#include "transform/builder.h"

static void require_shareable(const Builder *builder, const Network *network, const char *option) {
    for (uint32_t e = 0; e < network->load_count; e++)
        if (network_is_negative(network, &network->loads[e]) &&
            network_certain_vertices(builder->scratch, network).count < network->vertices.count)
            error_usage(builder->scratch->errors,
                        "event %s has negative costs, which %s cannot share out, and the profile "
                        "does not hold exact stacks",
                        analysis_event_name(&builder->source, e), option);
}

static void note_in_origin(const Builder *builder, Patterns patterns) {
    Profile *result = builder->result;
    for (uint32_t i = 0; i < patterns.count; i++) {
        const char *filter = formatted(builder->scratch, "%s=%s", pattern_option(patterns.at[i]),
                                       pattern_source(patterns.at[i]));
        string_set_add(result->arena, &result->origin->filters,
                       intern(result->strings, span_of(filter)));
    }
    /* The depths were checked in the source, and the result's estimates must not discredit them. */
    result->origin->marks &= ~(unsigned)MARK_DEPTHS;
}

/* Returns the first pattern of the kinds from `first` up to `end`, or null if they have none. */
static const Pattern *first_pattern(const Filters *filters, FilterKind first, FilterKind end) {
    for (FilterKind kind = first; kind < end; kind++)
        if (filters->patterns[kind].count > 0)
            return filters->patterns[kind].at[0];
    return NULL;
}

/* Applies the kinds from `kind` up to `end` at once. Matches are by function of `unfiltered`. */
static void apply(Builder *builder, const Profile *unfiltered, const Filters *filters,
                  FilterKind kind, FilterKind end) {
    const Analysis *source = &builder->source;
    Arena *scratch = builder->scratch;
    const bool is_last = !filters->groups_follow && !first_pattern(filters, end, FILTER_KINDS);
    bool *matches = NEW(scratch, bool, source->profile->functions.count);
    for (FunctionId f = 0; f < source->profile->functions.count; f++) {
        const FunctionId was =
            profile_find_function(unfiltered, source->profile->functions.at[f].key);
        for (FilterKind each = kind; each < end; each++)
            matches[f] |= filters->matches[each][was];
    }

    const Network network = network_build(scratch, source, (Conserving){0});
    require_shareable(builder, &network, pattern_option(first_pattern(filters, kind, end)));
    const FilteredNetwork filtered =
        kind == FILTER_SKIP ? network_skip(scratch, source, &network, matches)
                            : network_focus(scratch, source, &network, matches,
                                            kind == FILTER_FOCUS ? KEEP_ALL : KEEP_NONE);
    builder_add_filtered(builder, &network, &filtered, is_last);
    builder_add_filtered_lines(builder, kind == FILTER_SKIP ? matches : NULL);
    for (FilterKind each = kind; each < end; each++)
        note_in_origin(builder, filters->patterns[each]);
}

const Profile *transform_filter(Arena *arena, const Profile *profile, Ids events,
                                const Filters *filters) {
    const Profile *result = profile;
    for (FilterKind kind = 0; kind <= FILTER_SKIP; kind++) {
        const FilterKind end = kind == FILTER_SKIP ? FILTER_KINDS : kind + 1;
        if (!first_pattern(filters, kind, end))
            continue;
        Builder builder = builder_new(arena, result, events);
        apply(&builder, profile, filters, kind, end);
        arena_release(builder.scratch);
        if (result != profile)
            arena_release(result->arena);
        result = builder.result;
    }
    return result;
}
