/* The one way in which trees, folded stacks and flame graphs choose paths, and what they say of
 * them. */
#ifndef REPORT_BRANCHES_H
#define REPORT_BRANCHES_H

#include "report/report.h"
#include "stacks/paths.h"

/* A frame is a function, or in a comparison a pair. */
typedef struct Branches {
    PathOptions options;
    const Label *labels; /* by frame */
    uint32_t frame_count;
    const bool *hidden; /* by frame: --exclude matches it */
    Cost scale;         /* what is being looked at: the total, or the heaviest match */
    bool by_change;     /* the scale and the cut are of changes */
} Branches;

/* Unless --min-percent is given, the cut is `usual` of the scale. */
Branches branches_choose(const Report *report, Percent usual);

/* The same for a comparison in which the cut applies to changes, and the scale is the largest. */
Branches branches_of_changes(const Report *report, Percent usual);

typedef ARRAY(const char *) Sentences;

/* What is missing from paths that were cut at `least`. */
Sentences branches_omissions(const Report *report, const Branches *branches, Paths paths,
                             Cost least);

/* Why paths are estimates in this profile, and how to record exact ones. */
const char *branches_advice(const Report *report);

#endif
