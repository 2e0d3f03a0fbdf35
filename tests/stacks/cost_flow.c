#include "stacks/cost_flow.h"
#include "support.h"

/*
 * Two nodes pass cost to and fro. For each `laps` that goes round, 3 leaves at the first node and 1
 * at the second.
 */
static void check_loop(double laps) {
    CostFlow routes = flow_new(arena, 2);
    Cost amounts[4] = {0};
    routes.sources[0] = 4000000;
    flow_add_way(&routes, (Way){0, 1, laps + 1, &amounts[0]});
    flow_add_way(&routes, (Way){1, 0, laps, &amounts[1]});
    flow_add_way(&routes, (Way){0, NONE, 3, &amounts[2]});
    flow_add_way(&routes, (Way){1, NONE, 1, &amounts[3]});
    ck_assert_double_eq_tol(flow_visits(&routes)[1] / (1e6 * (laps + 1)), 1, 1e-5);
    flow_distribute(&routes);
    ck_assert_int_eq(amounts[2], 3000000);
    ck_assert_int_eq(amounts[3], 1000000);
    ck_assert_double_eq_tol((double)amounts[1] / (1e6 * laps), 1, 1e-5);
}

TEST(a_loop_is_solved_however_little_leaves_it) {
    for (int64_t laps = 1; laps <= 100000000; laps *= 100)
        check_loop((double)laps);
}

TEST(one_way_takes_all_of_any_amount) {
    const Cost sources[] = {INT64_MAX, INT64_MAX - 2, -7};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        CostFlow routes = flow_new(arena, 2);
        Cost amounts[2] = {0};
        routes.sources[0] = sources[i];
        flow_add_way(&routes, (Way){0, 1, -3, &amounts[0]});
        flow_add_way(&routes, (Way){1, NONE, 0, &amounts[1]});
        flow_distribute(&routes);
        ck_assert_int_eq(amounts[1], sources[i]);
    }
}

SUITE(cost_flow, a_loop_is_solved_however_little_leaves_it, one_way_takes_all_of_any_amount)
