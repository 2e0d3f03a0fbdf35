#include "profile/origin.h"

const char *const MARK_NAMES[MARK_COUNT] = {
    "incomplete",    "torn",       "estimates", "depths",       "first thread",  "later thread",
    "unknown dumps", "raw growth", "shares",    "shared lines", "shared growth", "exact total",
    "forked",        "closed",     "unclosed",  "parallel"};

Origin *origin_new(Arena *arena) {
    Origin *origin = NEW(arena, Origin, 1);
    origin->commands.index = index_new(arena);
    origin->creators.index = index_new(arena);
    origin->tasks.index = index_new(arena);
    origin->narrowing.index = index_new(arena);
    origin->filters.index = index_new(arena);
    origin->self_only_events.index = index_new(arena);
    origin->frame_tree = frame_tree_new(arena);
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

const char *origin_command(const Origin *origin, const Strings *strings) {
    const char *first = "";
    FOR_EACH_ID (command, origin->commands.ids)
        if (!*first || strcmp(string_at(strings, command), first) < 0)
            first = string_at(strings, command);
    return origin->starter == STRING_EMPTY ? first : string_at(strings, origin->starter);
}

bool origin_has_creator(const Origin *origin, const Strings *strings, const char *prefix) {
    FOR_EACH_ID (creator, origin->creators.ids)
        if (starts_with(string_at(strings, creator), prefix))
            return true;
    return false;
}

void origin_require_commands(const Origin *origin, Errors *errors) {
    if (origin->has_mixed_task)
        error_usage(errors, "a merged profile does not tell its commands apart; read the files "
                            "that it was made of");
}

void origin_refuse_threads(const Origin *origin, Errors *errors) {
    error_usage(errors, "the profile does not tell threads apart; %s",
                origin->is_by_valgrind ? "record it again with --run and --group-by=thread"
                                       : "Callgrind does so with --separate-threads=yes");
}
