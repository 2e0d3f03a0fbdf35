/* What a report says after its figures: the rows that it left out, and what its marks mean. */
#ifndef REPORT_FOOTNOTE_H
#define REPORT_FOOTNOTE_H

#include "report/rows.h"

/* "Not shown: 12 more functions, ..."; empty if all are. */
const char *footnote_hidden(const Report *report, Hidden hidden);

/* "3 lines moved ...", for a comparison by line; otherwise empty. */
const char *footnote_moves(const Report *report);

/* Why a figure of this report is a bound, or an estimate. It does not begin with the mark. */
const char *footnote_mark(const Report *report, Accuracy accuracy);

/* The same where there is no room to say more. */
const char *footnote_mark_briefly(Accuracy accuracy);

#endif
