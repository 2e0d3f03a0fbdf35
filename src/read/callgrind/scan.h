/*
 * The fields of a line, in every form that they can take. Each function takes a place in a line
 * that ends in a newline, and none reads past that.
 */
#ifndef READ_CALLGRIND_SCAN_H
#define READ_CALLGRIND_SCAN_H

#include "base/text.h"
#include "profile/cost.h"

typedef struct Scanned {
    const char *end; /* null if there was no number */
    uint64_t value;
    bool overflow; /* the value has wrapped */
} Scanned;

/* A decimal or hexadecimal number, without a sign. */
Scanned scan_number(const char *at);

/* A number, or a step from the last position: "+3", "-3", or "*" for none. Returns its end. */
const char *scan_position(const char *at, uint64_t *position);

typedef struct ScannedCosts {
    bool sound;
    bool overflow; /* it is unsound because a cost does not fit */
    uint32_t count;
} ScannedCosts;

/* The rest of the line as costs, each after blanks. Only the first `room` are kept and counted. */
ScannedCosts scan_costs(const char *at, Cost *costs, uint32_t room);

/* The same from the first cost on. */
ScannedCosts scan_fields(const char *at, Cost *costs, uint32_t room);

/* The same after any blanks, where a cost that does not fit is an error. */
ScannedCosts scan_cost_list(Errors *errors, const char *at, Cost *costs, uint32_t room);

/* The start of the next line if only blanks are left of this one, and otherwise null. */
const char *scan_line_end(const char *at);

/* The rest of the line, without its newline. `end` is that of the chunk. */
static inline Span rest_of_line(const char *at, const char *end) {
    return span_between(at, memchr(at, '\n', (size_t)(end - at)));
}

#endif
