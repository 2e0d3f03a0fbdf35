/* What the first lines of a file say of it, without reading the rest. */
#ifndef READ_CALLGRIND_PREAMBLE_H
#define READ_CALLGRIND_PREAMBLE_H

#include "read/callgrind/header.h"

typedef enum FileContent {
    CONTENT_EMPTY,
    CONTENT_PROFILE, /* or it cannot be read, which is for the parser to say */
    CONTENT_OTHER,
} FileContent;

/* In a run of several files. */
typedef enum DumpKind {
    DUMP_UNKNOWN,
    DUMP_EARLY,
    DUMP_LAST, /* the last dump, or a run by a producer that writes just one file */
} DumpKind;

typedef struct Preamble {
    FileContent content;
    const char *why_not; /* for CONTENT_OTHER */
    DumpKind dump;
    uint64_t part, thread;     /* 0 if the header does not give it */
    StringId pid, command; /* empty if the header does not give it */
    Timerange range;
} Preamble;

Preamble preamble_read(Strings *strings, const char *path);

#endif
