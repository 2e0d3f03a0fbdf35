/* The libFuzzer target. The input's length chooses the options, so any profile is a seed. */
#include "fuzz/target.h"

#include "questions.h"

#include <stdlib.h>

typedef struct FuzzRun {
    Arena arena;
    size_t size;
    FILE *in;
} FuzzRun;

static void require(bool promise, const char *what) {
    if (!promise) {
        fprintf(stderr, "broken promise: %s\n", what);
        abort();
    }
}

static bool chosen(const FuzzRun *run, int bit) {
    return hash_word(run->size) >> bit & 1;
}

static bool has_negative_cost(const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    Cost *const *columns = profile->events.at[analysis->costs->event].columns;
    bool negative = analysis->costs->negative;
    for (ArcId a = 0; a < profile->arcs.count; a++)
        negative |= columns[COLUMN_ARC][a] < 0;
    for (ContextId c = 0; c < profile->contexts.count; c++)
        negative |= columns[COLUMN_CONTEXT][c] < 0;
    return negative;
}

static void check_costs(FuzzRun *run, Study *study) {
    const Analysis analysis = analysis_in_event(study->lineup.sides, 0);
    const Costs *costs = analysis.costs;
    if (has_negative_cost(&analysis))
        return;
    for (NodeId node = 0; node < analysis.graph->node_count; node++)
        require(costs->self[node] <= costs->cumulative[node] &&
                    costs->cumulative[node] <= costs->total,
                "self <= cumulative <= total");

    const PathOptions options = {.direction = chosen(run, 16) ? CALLERS : CALLEES,
                                 .fold_cycles = chosen(run, 17),
                                 .least = costs->total / 50,
                                 .conserve = true};
    const Paths paths =
        paths_find(&run->arena, &analysis, *study_networks(study, 0, true), options);
    Cost sum = 0;
    for (uint32_t i = 0; i < paths.count; i++) {
        require(paths.at[i].rest >= 0, "children fit their parent");
        sum += paths.at[i].rest;
    }
    require(sum == costs->total - costs->unattributed, "paths add up to the self costs");
}

static void check_lines(Cache *twice) {
    Request request = request_default();
    request.grouping = GROUP_BY_LINE;
    const Lineup *lineup = &cache_study(twice, &request)->lineup;
    for (uint32_t id = 0; id < lineup->count; id++)
        require(lineup_node(lineup, id, BEFORE) == lineup_node(lineup, id, AFTER),
                "a line is paired with itself");
}

static const Profile *load(FuzzRun *run, Strings *strings, bool split_contexts, int times) {
    ParseOptions options = EVERYTHING;
    options.split_contexts = split_contexts;
    Profile *profile = profile_new(&run->arena, strings, NULL);
    for (int i = 0; i < times; i++) {
        rewind(run->in);
        parse_stream(profile, &options, run->in, "fuzz");
    }
    parse_finish(profile);
    return profile;
}

static void ask_about(FuzzRun *run, Cache *cache, uint32_t kinds) {
    for (uint32_t kind = 0; kind < kinds; kind++) {
        const Inquiry inquiry =
            random_inquiry(&run->arena, run->size * kinds + kind, kind, cache->side_count);
        require(*inquire(&run->arena, cache, &inquiry) || inquiry.request.question == ASK_STACKS,
                "an answer is not empty");
    }
}

static void ask_everything(void *argument) {
    FuzzRun *run = argument;
    Arena *arena = &run->arena;
    Strings *strings = strings_new(arena);
    const Profile *profile = load(run, strings, chosen(run, 0), 1);
    if (profile->events.count == 0)
        return;
    Cache *alone = cache_new(arena, &profile, NULL, 1, EVERYTHING);
    ask_about(run, alone, INQUIRY_KINDS);
    for (uint32_t i = 0; i < alone->studies.count; i++)
        if (alone->studies.at[i]->lineup.sides->profile == alone->studies.at[i]->functions->profile)
            check_costs(run, alone->studies.at[i]);
    check_lines(cache_new(arena, (const Profile *[]){profile, profile}, NULL, SIDES, EVERYTHING));

    /* The other side of the comparison has the input twice, and splits contexts the other way. */
    const Profile *other = load(run, strings, !chosen(run, 0), 2);
    ask_about(run, cache_new(arena, (const Profile *[]){profile, other}, NULL, SIDES, EVERYTHING),
              COMPARING_KINDS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    Errors errors = {0};
    FuzzRun run = {.size = size, .in = fmemopen((void *)data, size, "r")};
    arena_init(&run.arena, &errors);
    if (!error_guard(&errors, ask_everything, &run))
        require(errors.message[0] != '\0', "an error has a message");
    arena_clear(&run.arena);
    fclose(run.in);
    return 0;
}
