/* The paragraphs under the flat table that say what each cycle is. */
#ifndef VIEW_CYCLES_H
#define VIEW_CYCLES_H

#include "report/report.h"

/* `wanted` is by node. The selection's limit applies to the number of cycles too. */
void cycles_explain(const Report *report, const bool *wanted);

#endif
