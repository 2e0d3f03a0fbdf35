/* The change in a total, judged by the limits of its event. */
#ifndef QUERY_VERDICT_H
#define QUERY_VERDICT_H

#include "graph/analysis.h"

typedef enum LimitKind {
    LIMIT_ABOVE,       /* The limit is a Percent. */
    LIMIT_ABOVE_COUNT, /* The limit is a Cost. */
    LIMIT_BELOW,       /* The limit is a Percent. */
    LIMIT_NOISE,       /* The limit is a Cost. It fails nothing, and overrules the other limits. */
    LIMIT_KINDS
} LimitKind;

#define NO_LIMIT INT64_C(-1)

typedef struct Limits {
    int64_t of[LIMIT_KINDS];
} Limits;

static inline Limits limits_none(void) {
    return (Limits){{NO_LIMIT, NO_LIMIT, NO_LIMIT, NO_LIMIT}};
}

static inline bool limits_can_fail(Limits limits) {
    return limits.of[LIMIT_ABOVE] != NO_LIMIT || limits.of[LIMIT_ABOVE_COUNT] != NO_LIMIT ||
           limits.of[LIMIT_BELOW] != NO_LIMIT;
}

static inline bool limits_call_noise(Limits limits, Cost change) {
    return cost_size(change) <= cost_max(limits.of[LIMIT_NOISE], 0);
}

/* Returns the limits that can fail a gate, such as "+2%, -5%". */
const char *limits_phrase(Arena *arena, Limits limits);

/* What the repeats of two runs say about a change between their medians. */
typedef enum Clarity {
    CLARITY_UNREPEATED,
    CLARITY_TOO_FEW, /* A side has fewer than LEAST_TESTED_REPEATS runs. */
    CLARITY_UNCLEAR,
    CLARITY_SIGNIFICANT,
} Clarity;

typedef struct Change {
    Cost value[SIDES];
    Cost difference;
    Accuracy accuracy; /* The worse of the two sides. */
    Clarity clarity;
    double p;        /* The p-value, if there are enough runs for a test. */
    bool is_apart;   /* All the runs of one side are below all those of the other. */
    uint32_t rivals; /* If this is over 1, the old side was chosen as the cheapest of so many. */
} Change;

/* Sets the clarity and the p-value of a change, from the values on its two sides. */
void change_test(Arena *arena, Change *change, Sample old, Sample new);

/* Returns whether there are repeats, and they do not show that the change is real. */
static inline bool change_is_unclear(Change change) {
    return change.difference != 0 &&
           (change.clarity == CLARITY_TOO_FEW || change.clarity == CLARITY_UNCLEAR);
}

typedef struct Verdict {
    const char *event;
    Change total;
    Change whole; /* The totals before any filter. */
    Limits limits;
    bool is_noise; /* The total changed by no more than the noise, or not clearly, or not at all. */
    bool fails;
    LimitKind broken; /* The limit that it breaks, if it fails. */
} Verdict;

/* `event` counts among the analysed events. */
Verdict verdict_on(const Analysis *old, const Analysis *new, uint32_t event, Limits limits);

/*
 * Returns the verdict if its old side is the cheapest of `count`, which is likely to have been
 * lucky. Repeats then have to be significant at 1/count of the usual level, or be wholly apart.
 */
Verdict verdict_on_cheapest(const Verdict *verdict, uint32_t count);

/* Returns what the same limits would say of the totals before any filter. */
Verdict verdict_on_whole_run(const Verdict *verdict);

/* Returns whether the verdict passes only because the filters leave out what broke a limit. */
bool verdict_spares_whole_run(const Verdict *verdict);

/* Returns the change as a share of the old total. That is 0 for noise, and infinite from 0. */
double verdict_growth(const Verdict *verdict);

/* Returns the verdict that fails by most, or else the first that is no noise, or else the first. */
uint32_t verdicts_worst(const Verdict *verdicts, uint32_t count);

/* Returns a phrase such as "p = 0.44", or says that the runs are too few. There must be repeats. */
const char *change_evidence(Arena *arena, Change change);

/* Adds to a list each item such as "Ir +2%, -5%, noise 1,000" that is not in the list already. */
void verdicts_add_limits(Text *list, const Verdict *verdicts, uint32_t count);

/* Returns a phrase such as "grew by 10 (2.50%), over the limit of 2%". */
const char *verdict_phrase(Arena *arena, const Verdict *verdict);

/* Returns what the filters keep, such as "99.50% of the old run and 15.02% of the new". */
const char *verdict_kept(Arena *arena, const Verdict *verdict);

/* Returns a phrase of the form "the whole run grew by ...; the filters keep ...". */
const char *verdict_whole_run(Arena *arena, const Verdict *verdict);

#endif
