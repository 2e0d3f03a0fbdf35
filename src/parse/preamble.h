/* What the first lines of a file say of the dump that it holds, without reading the rest. */
#ifndef PARSE_PREAMBLE_H
#define PARSE_PREAMBLE_H

#include "base/intern.h"

/* From when to when, counted in the basic blocks that the program had run. */
typedef struct Timerange {
    bool given;
    uint64_t start, end;
} Timerange;

typedef struct Preamble {
    uint64_t part;    /* 0 if it is not given */
    StringId command; /* empty likewise */
    Timerange range;
} Preamble;

Preamble preamble_read(Strings *strings, const char *path);

#endif
