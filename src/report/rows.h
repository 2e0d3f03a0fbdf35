/* The one way in which all views choose rows: filter, sort, reverse, then limit. */
#ifndef REPORT_ROWS_H
#define REPORT_ROWS_H

#include "report/report.h"

/* What was left out, by the first reason that applied. Cycles as a whole are not counted. */
typedef struct Hidden {
    uint32_t unmatched, small, beyond_limit;
    uint32_t for_room; /* only a web page has these */
    Cost self;
    bool none_matched;
} Hidden;

typedef struct Rows {
    Ids ids;            /* nodes, or indexes of a comparison's pairs */
    const bool *passed; /* by id: it got through the filters, if not the limit */
    Hidden hidden;
} Rows;

/* Whether cycles as a whole have rows, and how those pass the patterns. */
typedef enum CycleRows { NO_CYCLES, CYCLES_BY_MEMBERS, CYCLES_BY_OWN_NAME } CycleRows;

Rows rows_of_nodes(const Report *report, const Selection *selection, CycleRows cycles);

/*
 * The pairs that changed. Each figure is the size of its change. A pair that a failed limit blames
 * has a row even if it is noise, or past the limit.
 */
Rows rows_of_changes(const Report *report);

/* The few pairs whose self cost went furthest the way that an event's total did, in that order. */
Ids rows_to_blame(const Report *report, uint32_t event);

/* By pair: whether it is among those for an event that failed. */
const bool *rows_blamed(const Report *report);

/* Settles how to read each pattern, by the rows of one profile or two. */
void selection_settle(Arena *arena, const Selection *selection, const Analysis *analyses,
                      size_t count);

/* When they have all been seen: as search_require_sound(). */
void selection_require_sound(const Selection *selection);

/* Whether the label passes --match, --match-file and --match-object; and --exclude. */
bool selection_matches(const Selection *selection, const Label *label);
bool selection_excludes(const Selection *selection, const Label *label);

static inline bool selection_has_match(const Selection *selection) {
    return selection->match.count || selection->match_file.count || selection->match_object.count;
}

static inline uint32_t hidden_count(Hidden hidden) {
    return hidden.unmatched + hidden.small + hidden.beyond_limit + hidden.for_room;
}

/* "changed", "new" or "gone" */
const char *pair_status(Pair pair);

#endif
