/* Two folders compared, benchmark by benchmark. Only totals are kept; the rest is read on request.
 */
#ifndef REPORT_SUITE_H
#define REPORT_SUITE_H

#include "profile/number.h"
#include "report/rows.h"

typedef enum Standing {
    STANDING_CHANGED,
    STANDING_UNCHANGED,
    STANDING_NEW,
    STANDING_GONE, /* this and the rest fail a gate */
    STANDING_EMPTY,
    STANDING_CUT_SHORT,
    STANDING_ERROR,
    STANDINGS
} Standing;

extern const char *const STANDING_NAMES[STANDINGS];

typedef struct Benchmark {
    const char *path; /* within either folder */
    Standing standing;
    const char *problem; /* what went wrong with it, or the first warning; or null */
    bool has_total[SIDES];
    const Verdict *verdicts; /* by event; if nothing could be read, one for an event named "" */
    uint32_t event_count;
} Benchmark;

struct Suite {
    ARRAY(Benchmark) benchmarks;  /* by path */
    ARRAY(const char *) filters;  /* each as an option */
    ARRAY(const char *) formulas; /* of the derived events, as "Miss (D1mr + D1mw)" */
    bool shows_kept;              /* filters were applied, to runs whose totals are known */
    uint32_t passed_over;         /* files that are not profiles */
    uint32_t superseded;          /* files named *.old, which are passed over too */

    /* For suite_open(): */
    Report (*open)(const Report *report, const Benchmark *benchmark);
    const void *context;
};

static inline bool benchmark_is_compared(const Benchmark *benchmark) {
    return benchmark->standing <= STANDING_UNCHANGED;
}

/* These three say what a gate would do, whether or not there is one. */
bool benchmark_fails_in(const Benchmark *benchmark, uint32_t event);
bool benchmark_fails(const Benchmark *benchmark);
uint32_t suite_failure_count(const Suite *suite);

Standing benchmark_standing_in(const Benchmark *benchmark, uint32_t event);

/* The event that fails by most; or else the first that changed; or else the first. */
uint32_t benchmark_worst_event(const Benchmark *benchmark);

/* Faults, then the largest failures, then from growth to savings, and last what is new. */
Ids suite_worst_first(const Report *report);

/* The benchmarks to show: in that order, or by name; reversed; then limited. */
Ids suite_rows(const Report *report);

/* Those among them that changed: the failures first, and otherwise by the size of the change. */
Ids suite_changed_most(const Report *report, Ids rows);

/* "; but the whole run is over the limit in 1 benchmark ...", to follow the verdict; or empty. */
const char *suite_whole_runs(const Report *report);

/* The accuracy of one side's total. A total that is missing has no mark. */
static inline Accuracy benchmark_accuracy(const Benchmark *benchmark, uint32_t event, int side) {
    return benchmark->has_total[side] ? benchmark->verdicts[event].total.accuracy : ACCURACY_EXACT;
}

/* "15.02%", for what the filters keep of one side's run; or a dash. */
Number benchmark_kept(const Benchmark *benchmark, uint32_t event, int side);

/* "1 of 4 benchmarks failed"; and "4 benchmarks: 3 changed, 1 new". */
const char *suite_verdict(const Report *report);
const char *suite_census(const Report *report);

/* Sentences for what a report leaves out, which has so many rows and lacks the blame for so many.
 */
const char *suite_omissions(const Report *report, uint32_t shown, uint32_t unexplained);

/*
 * Compares a benchmark again, in a new arena that is for the caller to release. The limit, and the
 * orders by name and in reverse, are for the benchmarks and do not reach its functions.
 */
Report suite_open(const Report *report, const Benchmark *benchmark);

/* The same for the `count` functions that are most to blame. */
Report suite_open_blame(const Report *report, const Benchmark *benchmark, uint32_t count);

/* Whether the blame for a benchmark is given in this event: it failed, or it is the worst. */
static inline bool benchmark_is_blamed_in(const Benchmark *benchmark, uint32_t event) {
    return benchmark->verdicts[event].fails || event == benchmark_worst_event(benchmark);
}

#endif
