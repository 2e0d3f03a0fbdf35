/*
 * Bytes to profile, in one pass.
 *
 * Each function adds one input to `profile`, and returns false if the input is empty. Damage that
 * leaves something to report is a warning; anything else is an error.
 */
#ifndef READ_CALLGRIND_PARSE_H
#define READ_CALLGRIND_PARSE_H

#include "profile/profile.h"

#include <stdio.h>

/* A part or thread number to read alone. A zeroed one accepts all. */
typedef struct Only {
    bool given;
    uint64_t number;
} Only;

typedef struct ParseOptions {
    bool split_contexts;   /* Valgrind's f, f'2 and f'caller stay apart */
    bool keep_sites;       /* collect costs by source line */
    bool keep_addresses;   /* and within those, costs and jumps by instruction */
    bool keep_contexts;    /* collect costs by what the producer records of the stack */
    bool first_event_only; /* no other will be analysed, so others may lack costs */
    bool keep_parts;       /* list the parts in the profile's origin */
    Only part, thread;
    /* Called as the input is read, unless null. `size` is 0 if it is not known. */
    void (*on_progress)(void *context, const char *name, uint64_t done, uint64_t size);
    void *context;
} ParseOptions;

/* Only this one reads gzip, which needs to start again from the file's first byte. */
bool parse_path(Profile *profile, const ParseOptions *options, const char *path);

/* `name` is for messages. The input stays open. */
bool parse_descriptor(Profile *profile, const ParseOptions *options, int fd, const char *name);
bool parse_stream(Profile *profile, const ParseOptions *options, FILE *stream, const char *name);

/* Works out what only all the inputs together can tell. Call it once, after the last of them. */
void parse_finish(Profile *profile);

#endif
