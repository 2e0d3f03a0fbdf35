/* What the listings of source lines and of instructions have in common. */
#ifndef VIEW_LISTING_H
#define VIEW_LISTING_H

#include "code/source.h"
#include "graph/lines.h"
#include "report/report.h"
#include "report/table.h"

/* Draws a table with the costs of each event, and then the column `last`. */
void listing_draw(const Report *report, const char *last, void (*draw)(Table *, const void *),
                  const void *context);

/* A line that begins "-- ", with a path and then a note. */
void listing_heading(Output *out, const char *before, const char *path, const char *note);

/* The line after that, for a file that may be a namesake. */
void listing_origin(Output *out, Located file, const char *recorded);

/* The cells of a row up to its text: the self costs among `lines`, if any, and then `last`. */
void listing_cells(Table *table, const Report *report, Lines lines, const char *last);

/* A whole row for a call, or for an inlined part of a line. */
void listing_detail(Table *table, const Report *report, const Line *line);

/* The rest of the line: the name of an inlined function. */
void listing_inlined_name(const Report *report, StringId name);

/* The rest of the line: source text or machine code, as far as it fits with `reserved` after it. */
void listing_text(Output *out, Span text, size_t reserved);

/* The text of a row that is a line, or nothing. It may warn, so ask before anything is written. */
Span listing_row_source(Sources *sources, const Label *label);

/* Puts that after the row's label. */
void listing_row_text(Output *out, Sources *sources, const Label *label);

/* The one hint about sources that were not found. */
void listing_missing(Output *out, const Sources *sources);

#endif
