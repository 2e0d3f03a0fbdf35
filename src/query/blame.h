/* Which functions account for the change in a total, and which of their changes are no chance. */
#ifndef QUERY_BLAME_H
#define QUERY_BLAME_H

#include "graph/lineup.h"
#include "query/verdict.h"

/* These bits say which figures of a function changed significantly. */
enum { CLEAR_SELF = 1 << MEASURE_SELF, CLEAR_CUMULATIVE = 1 << MEASURE_CUMULATIVE };

static inline unsigned clear_bit(Measure *measure) {
    return 1U << measure_index(measure);
}

/* Returns the CLEAR_ bits of each id, or null unless both sides have enough repeats for a test. */
const uint8_t *changes_test(Arena *arena, const Lineup *lineup, uint32_t event, Change total);

/*
 * Returns the `most` ids whose self cost went furthest the way of the total. `clear` is the result
 * of changes_test(), and unless it is null, only a significant change counts.
 */
Ids changes_blame(Arena *arena, const Lineup *lineup, uint32_t event, Change total,
                  const uint8_t *clear, uint32_t most);

#endif
