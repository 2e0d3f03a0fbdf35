/* What the text views have in common: header, labels, figures and footnotes. */
#ifndef VIEW_PAGE_H
#define VIEW_PAGE_H

#include "profile/number.h"
#include "report/phrase.h"
#include "report/rows.h"
#include "report/table.h"

/* Where the text of a header line begins, after a key such as "Command:". */
enum { HEADER_INDENT = 9 };

/* Starts a header line. The key may be empty. */
void page_key(Output *out, const char *key);

/* The command, the totals, the other events and any caveat, then a blank line. */
void page_header(const Report *report);

/* The heading over labels. */
const char *page_label_heading(const Report *report);

/* A name or a label, shortened if it and `reserved` more columns would not fit the line. */
void page_name(Output *out, Span name, size_t reserved);
void page_label(const Report *report, const Label *label, size_t reserved);

/* A node's label; with `tagged`, followed by "<cycle N>" if it is in one. */
void page_node(const Report *report, NodeId node, bool tagged, size_t reserved);

/* The colour of a cost, by its share of the total; and that of a change. */
Style page_heat(const Costs *costs, Cost cost);
Style page_trend(Cost difference);

/* A cell with a cost as a count or as a percentage, and its mark. */
void page_count_cell(Table *table, const Costs *costs, Cost cost, Accuracy accuracy);
void page_percent_cell(Table *table, const Costs *costs, Cost cost, Accuracy accuracy);

/* A node's calls: all as one number, or with `split` as "outside+inside" where both occur. */
Number page_calls(const Graph *graph, NodeId node, bool split);
void page_calls_cell(Table *table, const Graph *graph, NodeId node, bool split);

/* Footnotes, each after a blank line, and only if there is something to say. */
void page_hidden(const Report *report, Hidden hidden);
void page_marks(const Report *report); /* for the marks that were written */

#endif
