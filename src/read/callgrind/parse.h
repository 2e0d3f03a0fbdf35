/*
 * Reads the callgrind format into a profile, in one pass.
 *
 * parse_path(), parse_descriptor() and parse_stream() each add one input to `profile`, and return
 * false if the input is empty. Damage that leaves something to report is a warning; anything else
 * is an error.
 */
#ifndef READ_CALLGRIND_PARSE_H
#define READ_CALLGRIND_PARSE_H

#include "base/pattern.h"
#include "profile/profile.h"

#include <stdio.h>

/* Selects one part or one thread by its number. A zeroed Only selects all. */
typedef struct Only {
    bool given;
    uint64_t number;
} Only;

typedef struct ParseOptions {
    bool split_contexts;   /* Keep Valgrind's f, f'2 and f'caller apart. */
    bool keep_sites;       /* Collect costs by source line. */
    bool keep_addresses;   /* Within each source line, collect costs and jumps by instruction. */
    bool keep_contexts;    /* Collect costs by whatever the producer records of the stack. */
    bool depths_only;      /* Contexts need to tell only whether their functions are nested. */
    bool keep_frames;      /* Within each source line, collect costs by inlined frame, if known. */
    bool keep_fragments;   /* Within each context, collect costs by inlined frame or by address. */
    bool first_event_only; /* Events after the first will not be analysed, and may lack costs. */
    bool keep_parts;       /* List the parts in the profile's origin. */
    bool keep_threads;     /* Make a task of each thread, and not only of each command. */
    Only part, thread;
    Patterns processes; /* If there are any, only the commands that one of them finds are read. */
    const FrameMap *frame_map; /* the input's inlined frames, or null if they are not known */
    uint32_t worker_count;     /* the number of threads that read; 0 for the default of Work */
    size_t slice_bytes; /* how much a worker reads at a time; 0 for the amount that is fastest */
    /* If not null, this is called as the input is read. `size` is 0 if it is not known. */
    void (*on_progress)(void *context, const char *name, uint64_t done, uint64_t size);
    void *context;
} ParseOptions;

/*
 * Reads a file, which may be gzipped. The other two cannot rewind their input to hand it to gzip.
 */
bool parse_path(Profile *profile, const ParseOptions *options, const char *path);

/* Reads an open input, and leaves it open. Messages call the input `name`. */
bool parse_descriptor(Profile *profile, const ParseOptions *options, int fd, const char *name);
bool parse_stream(Profile *profile, const ParseOptions *options, FILE *stream, const char *name);

/* Looks for repeated costs of forks, and derives events. Call it once, after the last input. */
void parse_finish(Profile *profile);

#endif
