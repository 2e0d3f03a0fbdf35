/* Text for people. Each view is one function, in a file of its own. */
#ifndef VIEW_VIEW_H
#define VIEW_VIEW_H

#include "report/report.h"

void view_flat(const Report *report);
void view_graph(const Report *report);
void view_tree(const Report *report);
void view_annotate(const Report *report);
void view_info(const Report *report);
void view_diff(const Report *report);
void view_tree_diff(const Report *report);
void view_suite(const Report *report);

#endif
