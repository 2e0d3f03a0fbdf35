/* What a report says after its figures: the rows that it left out, and what its marks mean. */
#ifndef REPORT_FOOTNOTE_H
#define REPORT_FOOTNOTE_H

#include "report/rows.h"

/* "Not shown: 12 more functions, ..."; empty if all are. */
const char *footnote_hidden(const Report *report, Hidden hidden);

/* Why a profile has no function at all; empty if it has one. */
const char *footnote_no_costs(const Report *report);

/* "3 lines moved ...", for a comparison by line; otherwise empty. */
const char *footnote_moves(const Report *report);

/* Why a figure of this report is a bound, or an estimate. It does not begin with the mark. */
const char *footnote_mark(const Report *report, Accuracy accuracy);

#endif
