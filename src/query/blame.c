/*
 * Of hundreds of functions that did not change, one in twenty passes a test at 5%. So besides that
 * test, a function's change has to be one of these:
 *
 *  - significant at its own part of the 5%, which is shared out in proportion to cost. This is a
 *    weighted Bonferroni correction, which spends the evidence on the functions that matter;
 *  - so large that the gap between the sides is wider than their two ranges together. A few runs
 *    cannot give a small p, however plain a change is;
 *  - the largest part of a significant change in the total.
 */
#include "query/blame.h"

static Sample sample_of(const Lineup *lineup, Measure *measure, uint32_t id, uint32_t event,
                        uint32_t side) {
    return analysis_sample(&lineup->sides[side], measure, lineup_node(lineup, id, side), event);
}

/* The weight must not depend on which side a value is on, or it would bias the test. */
static double weight_of(const Lineup *lineup, Measure *measure, uint32_t id, uint32_t event) {
    double weight = 0;
    for (uint32_t side = BEFORE; side < SIDES; side++) {
        const Sample sample = sample_of(lineup, measure, id, event, side);
        FOR_EACH (Cost, value, sample)
            weight += (double)cost_size(*value);
    }
    return weight;
}

static bool are_far_apart(Sample a, Sample b) {
    const double ranges = (double)sample_range(a) + (double)sample_range(b);
    return (double)sample_least(a) - (double)sample_most(b) > ranges ||
           (double)sample_least(b) - (double)sample_most(a) > ranges;
}

const uint8_t *changes_test(Arena *arena, const Lineup *lineup, uint32_t event, Change total) {
    if (total.clarity < CLARITY_UNCLEAR || !lineup->sides->costs->samples)
        return NULL;
    const RankTest test = rank_test_new(arena, lineup->sides[BEFORE].costs->samples->total.count,
                                        lineup->sides[AFTER].costs->samples->total.count);
    const Ids leader =
        changes_blame(arena, lineup, event, total, NULL, total.clarity == CLARITY_SIGNIFICANT);
    uint8_t *clear = NEW(arena, uint8_t, lineup->count);
    for (Measure *const *measure = MEASURES; measure < MEASURES + MEASURE_COUNT; measure++) {
        double whole = 0;
        for (uint32_t id = 0; id < lineup->count; id++)
            whole += weight_of(lineup, *measure, id, event);
        for (uint32_t id = 0; id < lineup->count; id++) {
            const Sample old = sample_of(lineup, *measure, id, event, BEFORE);
            const Sample new = sample_of(lineup, *measure, id, event, AFTER);
            const double p = rank_test_p(test, old, new);
            if (p < SIGNIFICANCE &&
                (p < SIGNIFICANCE * weight_of(lineup, *measure, id, event) / whole ||
                 are_far_apart(old, new) ||
                 (*measure == measure_self && leader.count > 0 && id == *leader.at)))
                clear[id] |= (uint8_t)clear_bit(*measure);
        }
    }
    return clear;
}

Ids changes_blame(Arena *arena, const Lineup *lineup, uint32_t event, Change total,
                  const uint8_t *clear, uint32_t most) {
    uint32_t *blamed = NEW(arena, uint32_t, most + 1);
    Cost *sizes = NEW(arena, Cost, most + 1);
    uint32_t count = 0;
    for (uint32_t id = 0; id < lineup->count; id++) {
        const Cost change = lineup_amount(lineup, measure_self, id, event).cost;
        if ((total.difference > 0 ? change <= 0 : change >= 0) ||
            (clear && !(clear[id] & CLEAR_SELF)))
            continue;
        uint32_t place = count;
        for (; place > 0 &&
               (cost_size(change) != sizes[place - 1]
                    ? cost_size(change) > sizes[place - 1]
                    : label_compare(&lineup->labels[id], &lineup->labels[blamed[place - 1]]) < 0);
             place--) {
            blamed[place] = blamed[place - 1];
            sizes[place] = sizes[place - 1];
        }
        blamed[place] = id;
        sizes[place] = cost_size(change);
        count += count < most;
    }
    return (Ids){blamed, count};
}
