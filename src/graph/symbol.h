/* What can be taken off a compiled function's name. */
#ifndef GRAPH_SYMBOL_H
#define GRAPH_SYMBOL_H

#include "base/text.h"

/* Appends the name without its template arguments and parameters. */
void symbol_shorten(Span name, Text *result);

/* The same for where room is scarce: also without a return type, a suffix or padding zeros. */
void symbol_gist(Span name, Text *result);

/* Appends the name without the suffixes that change from build to build, such as .isra.0. */
void symbol_stem(Span name, Text *result);

#endif
