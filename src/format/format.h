/* Files for other programs. Each format is one function. */
#ifndef FORMAT_FORMAT_H
#define FORMAT_FORMAT_H

#include "report/report.h"

void format_dot(const Report *report);
void format_folded(const Report *report);
void format_folded_diff(const Report *report);
void format_callgrind(const Report *report); /* of a profile with sites and no addresses */

/* These write the suite or the comparison, if there is one. */
void format_tsv(const Report *report);
void format_csv(const Report *report);
void format_json(const Report *report);
void format_markdown(const Report *report);
void format_html(const Report *report);

#endif
