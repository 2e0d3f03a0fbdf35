/* A change in a total, judged by the limits of its event. */
#ifndef REPORT_VERDICT_H
#define REPORT_VERDICT_H

#include "graph/compare.h"

typedef enum LimitKind {
    LIMIT_ABOVE,       /* a Percent */
    LIMIT_ABOVE_COUNT, /* a Cost */
    LIMIT_BELOW,       /* a Percent */
    LIMIT_NOISE,       /* a Cost; it fails nothing, and overrules the others */
    LIMIT_KINDS
} LimitKind;

#define NO_LIMIT INT64_C(-1)

typedef struct Limits {
    int64_t of[LIMIT_KINDS];
} Limits;

#define NO_LIMITS                                                                                  \
    {                                                                                              \
        { NO_LIMIT, NO_LIMIT, NO_LIMIT, NO_LIMIT }                                                 \
    }

typedef struct Verdict {
    const char *event;
    Change total;
    Change whole; /* the totals before any filter */
    Limits limits;
    bool is_noise; /* or no change at all */
    bool fails;
    LimitKind broken; /* if it does */
} Verdict;

/* `event` counts among the analysed events. */
Verdict verdict_on(const Comparison *comparison, uint32_t event, Limits limits);

/* Whether any of the limits can fail a gate. */
static inline bool limits_can_fail(Limits limits) {
    return limits.of[LIMIT_ABOVE] != NO_LIMIT || limits.of[LIMIT_ABOVE_COUNT] != NO_LIMIT ||
           limits.of[LIMIT_BELOW] != NO_LIMIT;
}

/* What the same limits would say of the totals before any filter. */
Verdict verdict_on_whole_run(const Verdict *verdict);

/* Whether the verdict passes only because the filters leave out the cost that broke a limit. */
bool verdict_spares_whole_run(const Verdict *verdict);

/* As a share of the old total: 0 for noise, and infinite if that was 0. */
double verdict_growth(const Verdict *verdict);

/* "2%", for a limit that is set. */
const char *limit_phrase(Arena *arena, Limits limits, LimitKind kind);

/* "+2%, -5%": all that can fail. */
const char *limits_phrase(Arena *arena, Limits limits);

/* "Ir +2%, -5%, noise 1,000": the event with its limits; empty if it has none that can fail. */
const char *verdict_limits(Arena *arena, const Verdict *verdict);

/* "99.50% of the old run and 15.02% of the new": what the filters keep. */
const char *verdict_kept(Arena *arena, const Verdict *verdict);

/* "the whole run grew by ...; the filters keep ...", for a verdict that spares that run. */
const char *verdict_whole_run(Arena *arena, const Verdict *verdict);

/* "grew by 10 (2.50%)", and for one that fails ", over the limit of 2%". */
const char *verdict_phrase(Arena *arena, const Verdict *verdict);

/* "pass" or "fail" */
static inline const char *verdict_word(bool fails) {
    return fails ? "fail" : "pass";
}

#endif
