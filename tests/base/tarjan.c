#include "support.h"

enum { MOST = 14 };

static Profile *functions(uint32_t count) {
    Profile *profile = empty_profile();
    profile_event(profile, STRING_UNKNOWN);
    for (uint32_t i = 0; i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "%07u", i);
        profile_function(profile, (FunctionKey){intern(profile->strings, span_of(name)),
                                                STRING_UNKNOWN, STRING_UNKNOWN, 0});
    }
    return profile;
}

static void close_transitively(bool reaches[MOST][MOST]) {
    for (int via = 0; via < MOST; via++)
        for (int a = 0; a < MOST; a++)
            for (int b = 0; b < MOST; b++)
                reaches[a][b] |= reaches[a][via] && reaches[via][b];
}

TEST(units_are_the_sets_that_reach_each_other) {
    for (uint64_t round = 0; round < 500; round++) {
        uint64_t seed = round << 32;
        const uint32_t count = 1 + random_below(&seed, MOST);
        Profile *profile = functions(count);
        bool reaches[MOST][MOST] = {{false}};
        for (uint32_t left = random_below(&seed, 3 * count); left > 0; left--) {
            const uint32_t a = random_below(&seed, count);
            const uint32_t b = random_below(&seed, count);
            profile_call(profile, a, b);
            reaches[a][b] = true;
        }
        close_transitively(reaches);

        const Graph *graph = analyse(profile).graph;
        uint32_t place[2 * MOST] = {0};
        for (uint32_t i = 0; i < graph->units.count; i++)
            place[graph->units.at[i]] = i;
        for (uint32_t a = 0; a < count; a++) {
            for (uint32_t b = 0; b < count; b++) {
                const bool mutual = a == b || (reaches[a][b] && reaches[b][a]);
                REQUIRE((graph->unit[a] == graph->unit[b]) == mutual, "round %d", (int)round);
                REQUIRE(!reaches[a][b] || place[graph->unit[b]] <= place[graph->unit[a]],
                        "round %d: a caller comes before its callee", (int)round);
            }
        }
        profile_free(profile);
    }
}

TEST(a_cycle_of_a_million_needs_no_stack) {
    enum { COUNT = 1000000 };
    Profile *profile = functions(COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        profile_call(profile, i, (i + 1) % COUNT);
    const Graph *graph = analyse(profile).graph;
    ck_assert_uint_eq(graph->cycle_count, 1);
    ck_assert_uint_eq(graph_functions(graph, COUNT).count, COUNT);
}

SUITE(tarjan, units_are_the_sets_that_reach_each_other, a_cycle_of_a_million_needs_no_stack)
