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
