#include "query/request.h"

#include <strings.h>

const char *const SORT_NAMES[] = {"self", "cumulative", "calls", "name", NULL};

/* What a question needs of its inputs, and how it treats their events. */
enum {
    NEEDS_CONTEXTS = 1 << 0,
    NEEDS_LINES = 1 << 1,
    NEEDS_PARTS = 1 << 2,
    OF_ONE_EVENT = 1 << 3,
    OF_ALL_EVENTS = 1 << 4,
    ROOTS_COMMANDS = 1 << 5,
    NEEDS_DEPTHS = 1 << 6,
};

static const unsigned TRAITS[] = {
    [ASK_TABLE] = 0,
    [ASK_TABLE_AND_CALLS] = NEEDS_DEPTHS,
    [ASK_GRAPH] = NEEDS_DEPTHS,
    [ASK_PICTURE] = NEEDS_DEPTHS | OF_ONE_EVENT,
    [ASK_TREE] = NEEDS_CONTEXTS | OF_ONE_EVENT | ROOTS_COMMANDS,
    [ASK_FRAMES] = NEEDS_CONTEXTS | ROOTS_COMMANDS,
    [ASK_STACKS] = NEEDS_CONTEXTS | OF_ONE_EVENT | ROOTS_COMMANDS,
    [ASK_LISTING] = NEEDS_LINES,
    [ASK_PAGE] = NEEDS_CONTEXTS | ROOTS_COMMANDS,
    [ASK_INFO] = NEEDS_PARTS | OF_ALL_EVENTS,
    [ASK_PROFILE] = NEEDS_LINES | OF_ALL_EVENTS,
};

static bool has_trait(const Request *request, unsigned trait) {
    return TRAITS[request->question] & trait;
}

Request request_default(void) {
    return (Request){.audience = FOR_TEXT,
                     .selection = {.min_percent = NO_PERCENT, .threshold = NO_PERCENT},
                     .context = 2};
}

bool request_has_gate(const Request *request) {
    for (uint32_t i = 0; i < request->limits.count; i++)
        if (request->limits.at[i].kind != LIMIT_NOISE)
            return true;
    return false;
}

bool request_has_filters(const Request *request) {
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++)
        if (request->filters[kind].count > 0)
            return true;
    return false;
}

bool request_is_report(const Request *request) {
    return !has_trait(request, OF_ALL_EVENTS);
}

bool request_is_of_one_event(const Request *request) {
    return has_trait(request, OF_ONE_EVENT);
}

bool request_roots_commands(const Request *request) {
    return has_trait(request, ROOTS_COMMANDS) && !grouping_splits_functions(request->grouping);
}

bool request_needs_lines(const Request *request) {
    return has_trait(request, NEEDS_LINES) || request->annotate ||
           grouping_splits_functions(request->grouping);
}

bool request_takes_medians(const Request *request) {
    if (request->question == ASK_PAGE)
        return !grouping_splits_functions(request->grouping);
    return (request->question == ASK_TABLE || request->question == ASK_TABLE_AND_CALLS) &&
           !request_needs_lines(request);
}

bool request_embeds_sources(const Request *request) {
    return request->question == ASK_PAGE && request->annotate;
}

static bool lists_calls(const char *list) {
    for (const char *at = list; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL)
        if (strcspn(at, ",") == strlen(CALLS_EVENT) &&
            strncasecmp(at, CALLS_EVENT, strlen(CALLS_EVENT)) == 0)
            return true;
    return false;
}

bool request_names_calls(const Request *request) {
    bool any = false;
    for (uint32_t i = 0; i < request->events.count; i++)
        any |= lists_calls(request->events.at[i]);
    for (uint32_t i = 0; i < request->limits.count; i++)
        any |= lists_calls(request->limits.at[i].event);
    return any;
}

ParseOptions request_needs(const Request *request, uint32_t side_count) {
    const bool merges = grouping_merges_functions(request->grouping) ||
                        grouping_is_by_task(request->grouping) ||
                        request->renaming.names.count + request->renaming.files.count > 0;
    const bool needs_stacks = has_trait(request, NEEDS_CONTEXTS) || merges ||
                              request_has_filters(request) || request_names_calls(request);
    return (ParseOptions){
        .keep_sites = request_needs_lines(request),
        .keep_addresses = request->instructions,
        .keep_frames = grouping_splits_functions(request->grouping),
        .keep_fragments = request->inlines,
        .keep_contexts = needs_stacks || has_trait(request, NEEDS_DEPTHS),
        .depths_only = !needs_stacks,
        .first_event_only =
            request->events.count == 0 && request_is_report(request) && side_count == 1,
        .keep_parts = has_trait(request, NEEDS_PARTS),
        .keep_threads = request->grouping == GROUP_BY_THREAD,
    };
}
