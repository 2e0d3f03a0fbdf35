/* What the first lines of a file say of it, without reading the rest. */
#ifndef PARSE_PREAMBLE_H
#define PARSE_PREAMBLE_H

#include "base/intern.h"

typedef enum Content {
    CONTENT_EMPTY,
    CONTENT_PROFILE, /* or it cannot be read, which is for the parser to say */
    CONTENT_OTHER,
} Content;

/* In a run of several files. */
typedef enum Role {
    ROLE_UNKNOWN,
    ROLE_EARLY_DUMP,
    ROLE_END, /* the last dump, or a run by a producer that writes just one file */
} Role;

/* From when to when, counted in the basic blocks that the program had run. */
typedef struct Timerange {
    bool given;
    uint64_t start, end;
} Timerange;

typedef struct Preamble {
    Content content;
    const char *why_not; /* for CONTENT_OTHER */
    Role role;
    uint64_t part, thread, process; /* 0 if it is not given; the last is only to be compared */
    StringId command;               /* empty likewise */
    Timerange range;
} Preamble;

Preamble preamble_read(Strings *strings, const char *path);

#endif
