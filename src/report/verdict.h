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
    Limits limits;
    bool is_noise; /* or no change at all */
    bool fails;
    LimitKind broken; /* if it does */
} Verdict;

Verdict verdict_on(const char *event, Change total, Limits limits);

/* As a share of the old total: 0 for noise, and infinite if that was 0. */
double verdict_growth(const Verdict *verdict);

/* "2%", for a limit that is set. */
const char *limit_phrase(Arena *arena, Limits limits, LimitKind kind);

/* "+2%, -5%": all that can fail. */
const char *limits_phrase(Arena *arena, Limits limits);

/* "grew by 10 (2.50%)", and for one that fails ", over the limit of 2%". */
const char *verdict_phrase(Arena *arena, const Verdict *verdict);

/* "pass" or "fail" */
static inline const char *verdict_word(bool fails) {
    return fails ? "fail" : "pass";
}

#endif
