/*
 * A web page that needs nothing else. Its head is made of the HTML, CSS and JavaScript in this
 * folder. Its body has a sheet for a profile or a comparison. A suite or a history has an overview
 * instead, and then a sheet for each comparison that the overview can open.
 */
#ifndef WRITE_HTML_HTML_H
#define WRITE_HTML_HTML_H

#include "write/write.h"

/*
 * Writes any bytes as text, or as the value of an attribute in double quotes. A control character
 * becomes '?', as in a terminal, and a byte that is not UTF-8 becomes U+FFFD.
 */
void markup_text(Output *out, Span text);

/* Writes the format as it is, with its tags. Each %s goes through markup_text(). */
void markup(Output *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* Writes the cell of a table for a figure, with the mark set apart so that the digits line up. */
void markup_figure(Output *out, Cell cell, int aspect);

/* Writes a paragraph, unless the text is null. */
void markup_note(Output *out, const char *text);

/* Writes a paragraph for each mark that the answer has. */
void markup_marks(Output *out, const Answer *answer);

/* Writes an item of a list of facts. */
void markup_fact(Output *out, const Fact *fact);

void markup_verdict(Output *out, Cell verdict);

/* Returns a name without its arguments, unless it is short. It may lie in the scratch text. */
Span brief_name(Output *out, const Label *label);

void put_head(Output *out, const char *title);

/* An output without sections is only being measured, and so counts as having every sheet. */
bool has_sheet(const Output *out, uint32_t sheet);

/* Writes a link that opens a sheet in an event, or just its text if the page lacks that sheet. */
void put_sheet_link(Output *out, uint32_t sheet, const char *event, const char *text);

/* Pastes in the sheets of a suite or a history. */
void put_sheets(Output *out, const Answer *answer);

/* Writes what goes within the element of a sheet. `page` is a result of page_cut(). */
void put_sheet(Arena *scratch, Output *out, const Answer *page, const char *title);

/*
 * Writes what the scripts know of a sheet, as JSON. `rows` are the ids of its table, in order, and
 * `briefs` has, by id, the brief_name() of each function in the page.
 */
void put_payload(Arena *scratch, Output *out, const Answer *page, Ids rows, const Span *briefs);

#endif
