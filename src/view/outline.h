/* A tree of paths as indented lines, in which a stretch that does not branch can be one list. */
#ifndef VIEW_OUTLINE_H
#define VIEW_OUTLINE_H

#include "report/branches.h"

/* The paths from `first` up to `end`: a frame with figures, or a list. */
typedef struct OutlineLine {
    uint32_t first, end, level;
    bool is_list;
} OutlineLine;

typedef struct Outline {
    const Report *report;
    const Label *labels; /* by frame */
    Paths paths;
    Cost least; /* the cut that gave them */
    ARRAY(OutlineLine) lines;
    bool any_list, any_depth; /* among what was written */
} Outline;

/* Sets the lines. With `joining`, frames that only pass their cost on go into lists. */
void outline_arrange(Outline *outline, bool joining);

/* About how many lines of text those take. */
uint32_t outline_height(const Outline *outline);

/* These two go on from where the output's line has got to. */
void outline_indent(Outline *outline, uint32_t level);
void outline_put_list(Outline *outline, OutlineLine line);

#endif
