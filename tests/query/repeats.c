/* Seeded simulations of noisy runs, whose true change is known. */
#include "questions.h"
#include "support.h"

enum { RUNS = 8, NOISE_PERCENT = 15 };

typedef struct Simulation {
    uint64_t seed;
    uint32_t function_count;
    bool is_noise_shared; /* whether a whole run is slow or fast, and not each function by itself */
} Simulation;

/* Returns a factor that is about normal, with a mean of 1 and a deviation of NOISE_PERCENT. */
static double noise(Simulation *simulation) {
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += random_below(&simulation->seed, 1001) / 1000.0;
    return 1 + sum * NOISE_PERCENT / 100;
}

/* Function i costs 1/i of the first. The functions from `first` to `last` are 50% slower. */
static const Profile *repeats_of(Simulation *simulation, uint32_t first, uint32_t last) {
    Profile *any = NULL;
    for (uint32_t run = 0; run < RUNS; run++) {
        const double shared = noise(simulation);
        Text text = text_new(arena);
        text_add(&text, "events: Time\n");
        for (uint32_t i = 1; i <= simulation->function_count; i++)
            text_format(&text, "fn=f%u\n1 %.0f\n", i,
                        1e8 / i * (i >= first && i <= last ? 1.5 : 1) *
                            (simulation->is_noise_shared ? shared : noise(simulation)));
        Profile *profile = profile_of(text_string(&text));
        any = any ? any : profile;
        PUSH(arena, any->origin->repeats, profile);
    }
    return any;
}

static Answer compare(Simulation *simulation, uint32_t first, uint32_t last) {
    Request request = request_default();
    PUSH(arena, request.limits, (Limit){LIMIT_ABOVE, NULL, 2 * ONE_PERCENT});
    const Profile *old = repeats_of(simulation, 0, 0);
    const Profile *new = repeats_of(simulation, first, last);
    return query_answer(
        arena, cache_new(arena, (const Profile *[]){old, new}, NULL, SIDES, EVERYTHING), &request);
}

TEST(equal_sides_fail_a_gate_in_at_most_5_percent_of_trials) {
    enum { TRIALS = 400 };
    Simulation simulation = {1, 3, .is_noise_shared = true};
    uint32_t failures = 0;
    for (int trial = 0; trial < TRIALS; trial++)
        failures += compare(&simulation, 0, 0).fails;
    ck_assert_uint_le(failures, TRIALS / 20);
}

TEST(a_slowdown_by_half_fails_a_gate_nearly_always) {
    enum { TRIALS = 200 };
    Simulation simulation = {2, 3, .is_noise_shared = true};
    uint32_t failures = 0;
    for (int trial = 0; trial < TRIALS; trial++)
        failures += compare(&simulation, 1, 3).fails;
    ck_assert_uint_ge(failures, TRIALS * 97 / 100);
}

/* A test at 5% for each function would show 10 of these 200 in an average trial. */
TEST(chance_rarely_gives_a_function_a_row_and_a_real_change_mostly_does) {
    enum { TRIALS = 40, FUNCTIONS = 200 };
    Simulation simulation = {3, FUNCTIONS, .is_noise_shared = false};
    uint32_t true_rows = 0;
    uint32_t false_rows = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const Answer answer = compare(&simulation, 1, 1);
        const Table *table = answer.tables.at;
        FOR_EACH_ID (id, table->ids)
            ++*(strcmp(answer.roster.labels[id].name, "f1") == 0 ? &true_rows : &false_rows);
        ck_assert_uint_eq(table->hidden.unclear + table->ids.count, FUNCTIONS);
    }
    ck_assert_uint_le(false_rows, TRIALS / 10);
    ck_assert_uint_ge(true_rows, TRIALS * 85 / 100);
}

SUITE(repeats, equal_sides_fail_a_gate_in_at_most_5_percent_of_trials,
      a_slowdown_by_half_fails_a_gate_nearly_always,
      chance_rarely_gives_a_function_a_row_and_a_real_change_mostly_does)
