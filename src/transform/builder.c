#include "transform/builder.h"

#include "profile/sites.h"

Analysis builder_analyse(Arena *arena, const Profile *profile, Ids events) {
    return analysis_new(arena, profile, events, (LabelStyle){.full_paths = true});
}

static Builder start(Arena *arena, Arena *scratch, Analysis source) {
    const Profile *model = source.profile;
    Profile *result = profile_new(arena, model->strings, origin_copy(arena, model->origin));
    result->has_inlines = model->has_inlines;
    for (EventId e = 0; e < model->events.count; e++) {
        const Event *event = &model->events.at[e];
        PUSH(result->arena, result->events,
             (Event){event->name, event->part_count, .factors = event->factors});
    }
    for (uint32_t e = 0; e < source.event_count; e++)
        for (Column column = 0; column < COLUMN_COUNT; column++)
            result->events.at[source.costs[e].event].columns[column] = NEW(result->arena, Cost, 0);
    return (Builder){scratch, source, result, NULL};
}

Builder builder_new(Arena *arena, const Profile *profile, Ids events) {
    Arena *scratch = arena_child(arena);
    return start(arena, scratch, builder_analyse(scratch, profile, events));
}

Builder builder_from(Arena *arena, const Analysis *source) {
    return start(arena, arena_child(arena), *source);
}

Bounds *builder_add_bounds(const Builder *builder, uint32_t event) {
    const Costs *costs = &builder->source.costs[event];
    const uint32_t count = builder->result->functions.count;
    Arena *arena = builder->result->arena;
    Bounds *bounds = NEW(arena, Bounds, 1);
    *bounds = (Bounds){.whole = costs->whole,
                       .unattributed = costs->unattributed,
                       .total_accuracy = costs->total_accuracy,
                       .least = NEW(arena, Cost, count),
                       .most = NEW(arena, Cost, count),
                       .accuracy = NEW(arena, Accuracy, count),
                       .unattributed_share = NEW(arena, Cost, count)};
    builder->result->events.at[costs->event].bounds = bounds;
    return bounds;
}

Site *builder_add_site(const Builder *builder, SiteId from, Site site) {
    const SiteId id = sites_add(builder->result, site);
    for (uint32_t e = 0; e < builder->source.event_count; e++)
        cost_add(builder->scratch->errors,
                 &builder_column(builder, builder->result, e, COLUMN_SITE)[id],
                 builder_column(builder, builder->source.profile, e, COLUMN_SITE)[from]);
    return &builder->result->sites.at[id];
}
