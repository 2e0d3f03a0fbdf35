/*
 * The functions and paths that a page holds, when it cannot hold them all. An id is a node, or the
 * index of a comparison's pair.
 */
#ifndef REPORT_DIGEST_H
#define REPORT_DIGEST_H

#include "report/flame.h"
#include "report/rows.h"

typedef struct Digest {
    const Report *report;
    const Rows *rows; /* by event: those that the options select in it */
    Ids table;        /* the rows of all events, each once; those of the first event come first */
    Flames flames;
    Ids ids;                /* all that are in the rows or the flames */
    uint32_t least_size;    /* how many of those no cut leaves out */
    const uint32_t *places; /* by id: its index in `ids`, or NONE */
} Digest;

/* All that the options select. The ids that matter most come first, and there are no places. */
Digest digest_new(const Report *report);

/* At most `size` of those ids, in the order of their labels, and paths in proportion. */
Digest digest_cut(Arena *arena, const Digest *all, uint32_t size);

uint32_t digest_id_count(const Report *report);
const Label *digest_label(const Report *report, uint32_t id);

/* The node of an id, in the new profile of a comparison; NONE if it is gone. */
NodeId digest_node(const Report *report, uint32_t id);

/* A single profile is the side AFTER. */
Changes digest_figures(const Report *report, uint32_t id, uint32_t event);

#endif
