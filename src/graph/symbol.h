/* What can be taken off a compiled function's name. */
#ifndef GRAPH_SYMBOL_H
#define GRAPH_SYMBOL_H

#include "base/text.h"

/* Appends the name without its template arguments, parameters and return type. */
void symbol_shorten(Span name, Text *result);

/* The same for where room is scarce: also without a suffix or padding zeros. */
void symbol_gist(Span name, Text *result);

/* Appends the name without the suffixes that change from build to build, such as .isra.0. */
void symbol_stem(Span name, Text *result);

/* The "@@GLIBC_2.14" at the end of a name; or an empty span there. */
Span symbol_version(Span name);

/* How many brackets are open after the character at `at`, if `depth` were before it. */
int symbol_depth_after(Span name, const char *at, int depth);

#endif
