/* The calls of a profile, or those of two profiles side by side. A single profile is AFTER. */
#ifndef REPORT_LINKS_H
#define REPORT_LINKS_H

#include "graph/calls.h"
#include "report/report.h"

typedef struct Link {
    uint32_t caller, callee; /* functions, or the pairs of a comparison */
    CallId call[SIDES];      /* NONE on a side that lacks it */
} Link;

typedef struct LinkSide {
    const Analysis *analysis;
    const CallCost **costs; /* by event, and then by call */
    uint32_t *end;          /* by function: what a link has for it */
} LinkSide;

typedef struct Links {
    ARRAY(Link) all;
    LinkSide side[SIDES];
} Links;

Links links_find(const Report *report);

Change link_count(const Links *links, Link link);
Change link_cost(const Links *links, Link link, uint32_t event);

/* Whether it adds nothing to its callee's cumulative cost, on any side. */
bool link_is_recursive(const Links *links, Link link, uint32_t event);

#endif
