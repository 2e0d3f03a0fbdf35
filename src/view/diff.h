/* The parts of a comparison, which its tree and a suite have too. */
#ifndef VIEW_DIFF_H
#define VIEW_DIFF_H

#include "report/report.h"
#include "report/table.h"

/* The table of what changed, and what it leaves out. */
void diff_rows(const Report *report);

/* Three cells, for the old figure, the new one and the change; and one for that in percent. */
void diff_cells(Table *table, Change change);
void diff_percent_cell(Table *table, Change change);

#endif
