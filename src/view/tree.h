/* The tree of a comparison, without its header. */
#ifndef VIEW_TREE_H
#define VIEW_TREE_H

#include "report/report.h"

void tree_of_changes(const Report *report);

#endif
