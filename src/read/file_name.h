/*
 * What the name of a profile says. Callgrind writes NAME, and NAME.2 for a dump, NAME-03 for a
 * thread and NAME.2-03 for both. gungraun renames those to NAME.t3.p2.out. Either can have a
 * process id in NAME.
 */
#ifndef READ_FILE_NAME_H
#define READ_FILE_NAME_H

#include "base/text.h"

/* The name without an ending such as ".gz". */
Span name_uncompressed(Span name);

/* The name without a last `mark` and number, and that number; or the whole name and 0. */
Span name_without_number(Span name, char mark, uint64_t *number);

typedef struct NameSuffixes {
    Span base;
    uint64_t part, thread; /* 0 where the name has none */
} NameSuffixes;

/* Takes all that could be Callgrind's suffixes for them. Only the header can say that they are. */
NameSuffixes name_suffixes(Span name);

/* The last run of digits in a file's own name that ends by `end`; empty if there is none. */
Span name_last_digits(Span name, const char *end);

/* The last field such as ".t03" in a file's own name, and its number; or an empty span and 0. */
Span name_field(Span name, char letter, uint64_t *number);

/*
 * Returns the name without a part of it, and without the dot or dash before that part. Where a
 * file's own name begins with the part, "%p" stands in for it.
 */
Span name_without(Arena *arena, Span name, Span part);

#endif
