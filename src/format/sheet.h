/* The part of a web page that shows one profile or one comparison. */
#ifndef FORMAT_SHEET_H
#define FORMAT_SHEET_H

#include "report/report.h"

/* Writes what goes within its element, and leaves out the least to keep within `room` bytes. */
void sheet_write(const Report *report, const char *title, size_t room);

/* The profiled command, or some other words. */
const char *sheet_title(const Report *report);

#endif
