/* Random requests of every kind, for the fuzz target and for the property tests of answers. */
#ifndef TESTS_QUESTIONS_H
#define TESTS_QUESTIONS_H

#include "query/query.h"
#include "write/write.h"

/* These options keep all that any inquiry needs. */
extern const ParseOptions EVERYTHING;

/* A request, with the writer and the output that go with it. */
typedef struct Inquiry {
    Request request;
    Writer *write;
    size_t width;
    bool color;
} Inquiry;

/* The first few kinds can show several sides. */
enum { COMPARING_KINDS = 8, INQUIRY_KINDS = 12 };

/*
 * Returns an inquiry of the given kind, which is a view in a format, with options that go together.
 * The same seed gives the same inquiry. No request leads to any source file.
 */
Inquiry random_inquiry(Arena *arena, uint64_t seed, uint32_t kind, uint32_t side_count);

/* Returns what the inquiry writes, or else the message of the error that it ends in. */
const char *inquire(Arena *arena, Cache *cache, const Inquiry *inquiry);

#endif
