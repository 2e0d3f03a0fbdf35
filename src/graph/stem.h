/* What is left of a function's name when another build, folder or edit has changed the rest. */
#ifndef GRAPH_STEM_H
#define GRAPH_STEM_H

#include "profile/profile.h"

/* The name without a compiler's suffixes, or the directory of its file. It uses `scratch`. */
StringId stem_of(Strings *strings, Span name, Span file, Text *scratch);

/* For a function that is named by its line, as closures and blocks are. */
typedef struct Lineless {
    StringId stem;   /* without the line numbers */
    uint32_t line;   /* the first of those; 0 if the name has none */
    uint64_t layout; /* stands for all such names in its file, and their lines */
    uint64_t shape;  /* stands for how many lines it spans, and for its callers and callees */
} Lineless;

/* By function; null if no name has a line number. */
const Lineless *stems_without_lines(Arena *arena, const Profile *profile);

#endif
