/* What a report says ahead of its figures: the command, the totals, and what qualifies those. */
#ifndef REPORT_FACTS_H
#define REPORT_FACTS_H

#include "report/report.h"

typedef enum FactKind {
    FACT_COMMAND,
    FACT_TOTAL,
    FACT_CHANGE,
    FACT_REMARK,       /* on a total */
    FACT_OTHER_EVENTS, /* which were not asked for */
    FACT_CAVEAT,       /* the profile lacks something */
    FACT_PASS,         /* a gate's verdict */
    FACT_FAIL,
} FactKind;

typedef struct Fact {
    FactKind kind;
    const char *key;  /* such as "Total:"; empty if the fact goes on from the one before */
    const char *lead; /* the command, filters, verdict, total or change; or empty */
    const char *text; /* what follows that; in a remark or a caveat it has no name from a profile */
} Fact;

typedef ARRAY(Fact) Facts;

/* Of a profile or a comparison. The marks of its figures are noted in the output. */
Facts facts_find(const Report *report);

/* "Ir +2%; D1mr +20%": the events that a comparison or a suite was judged in, with their limits. */
const char *facts_limits(const Report *report);

/* What follows a suite's verdict: its limits if it passed, and what only the filters let pass. */
const char *facts_after_suite_verdict(const Report *report);

/* What the filters keep of the "whole", "old" or "new" run. Its lead is empty if there are none. */
Fact facts_filters(const Report *report, const char *which, const Analysis *analysis);

#endif
