#include "profile/origin.h"

const char *const MARK_NAMES[MARK_COUNT] = {
    "incomplete",    "torn",       "estimates", "depths",       "first thread",  "later thread",
    "unknown dumps", "raw growth", "shares",    "shared lines", "shared growth", "exact total",
    "forked",        "closed",     "unclosed",  "parallel"};

Origin *origin_new(Arena *arena) {
    Origin *origin = NEW(arena, Origin, 1);
    origin->commands.index = index_new(arena);
    origin->creators.index = index_new(arena);
    origin->filters.index = index_new(arena);
    origin->self_only_events.index = index_new(arena);
    return origin;
}

Origin *origin_copy(Arena *arena, const Origin *model) {
    Origin *origin = NEW(arena, Origin, 1);
    *origin = *model;
    origin->filters = (StringSet){.index = index_new(arena)};
    FOR_EACH_ID (filter, model->filters.ids)
        string_set_add(arena, &origin->filters, filter);
    memset(&origin->notes, 0, sizeof origin->notes);
    for (uint32_t i = 0; i < model->notes.count; i++)
        PUSH(arena, origin->notes, model->notes.at[i]);
    return origin;
}
