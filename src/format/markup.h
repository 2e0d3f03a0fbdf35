/* Writing HTML, in which only a format can hold a tag. */
#ifndef FORMAT_MARKUP_H
#define FORMAT_MARKUP_H

#include "report/report.h"

/*
 * As text, or as the value of an attribute in double quotes. A control character becomes '?', as in
 * a terminal, and a byte that is not UTF-8 becomes U+FFFD.
 */
void markup_text(Output *out, Span text);

/* The format is written as it is. Its only conversion is %s, for markup_text(). */
void markup(Output *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* A cell for a figure, with its mark set apart so that the digits line up. */
void markup_figure(Output *out, const char *figure);

/* A paragraph, unless the text is empty. */
void markup_note(Output *out, const char *text);

/* A paragraph for each mark that has been written. */
void markup_marks(const Report *report);

/* An item of a list of facts. */
void markup_fact(Output *out, const char *kind, const char *key, const char *lead,
                 const char *text);

#endif
