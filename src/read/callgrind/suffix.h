/* What Callgrind appends to a function's name: a depth as in f'2, and callers as in f'2'g'main. */
#ifndef READ_CALLGRIND_SUFFIX_H
#define READ_CALLGRIND_SUFFIX_H

#include "base/text.h"

/* From the first apostrophe outside brackets to the end of the name. It may be empty. */
Span suffix_of(Span name);

bool suffix_has_depth(Span suffix);

#endif
