/* One function's source lines with their costs, file by file. */
#ifndef VIEW_EXCERPT_H
#define VIEW_EXCERPT_H

#include "view/listing.h"

/* What a file's heading says of it. */
typedef enum Excerpt {
    EXCERPT_RECORDED,  /* that it was inlined, if it is not the function's own */
    EXCERPT_OUTERMOST, /* nothing */
    EXCERPT_WITHIN,    /* that it breaks down costs which were shown already */
} Excerpt;

void excerpt_put(const Report *report, Sources *sources, FunctionId function, Lines lines,
                 Excerpt kind);

#endif
