/* What can be told from the text of a regular expression about the work that libc will have. */
#ifndef BASE_SYNTAX_H
#define BASE_SYNTAX_H

#include "base/text.h"

enum { MAX_REPEATED = 10000, MAX_NESTING = 100 };

/*
 * regcomp() makes a copy for each count of a repeat, and recurses. Past these limits it takes
 * gigabytes, or overflows the stack. `source` need not be valid.
 */
bool regex_is_too_large(const char *source);

/*
 * regexec() starts afresh at each byte, so (.*)::f takes the square of a name's length to fail.
 * This puts ^.* before each alternative that has such a loop, which then starts once. It spares
 * those that would get slower, for a count, a back-reference or many wildcards. Null if all are so.
 */
const char *regex_as_sweep(Arena *arena, const char *source);

#endif
