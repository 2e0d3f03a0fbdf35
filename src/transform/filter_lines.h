/* The source lines of a filtered profile. Contexts have none, so their costs are shared out. */
#ifndef TRANSFORM_FILTER_LINES_H
#define TRANSFORM_FILTER_LINES_H

#include "graph/analysis.h"

/* Gives `filtered` the sites of the analysed profile. `skipped` is by function, or null. */
void lines_follow_filter(Profile *filtered, const Analysis *analysis, const bool *skipped);

#endif
