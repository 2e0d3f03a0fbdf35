/* What the first lines of a file say of it, without reading the rest. */
#ifndef READ_CALLGRIND_PREAMBLE_H
#define READ_CALLGRIND_PREAMBLE_H

#include "read/callgrind/header.h"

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

typedef struct Preamble {
    Content content;
    const char *why_not; /* for CONTENT_OTHER */
    Role role;
    uint64_t part, thread;     /* 0 if the header does not give it */
    StringId process, command; /* empty if the header does not give it */
    Timerange range;
} Preamble;

Preamble preamble_read(Strings *strings, const char *path);

#endif
