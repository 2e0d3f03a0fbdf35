/* Reads numbers. Each function starts within a line, and does not go on past its newline. */
#ifndef READ_CALLGRIND_SCAN_H
#define READ_CALLGRIND_SCAN_H

#include "base/text.h"
#include "profile/cost.h"

#define HAS_PREFIX(at, literal) (memcmp(at, literal, sizeof(literal) - 1) == 0)
#define EACH_BYTE(value) (UINT64_MAX / 0xff * (value))

/* Reads one to seven digits at `at`, and returns their end. The caller must check for more. */
static ALWAYS_INLINE const char *scan_short_number(const char *at, uint64_t *value) {
#if defined(HAVE_BUILTINS) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    /* Convert all digits at once, since a branch on their number is often mispredicted. */
    uint64_t word;
    memcpy(&word, at, sizeof word);
    word ^= EACH_BYTE('0');
    const uint64_t others = ((word + EACH_BYTE(0x80 - 10)) | word) & EACH_BYTE(0x80);
    const unsigned bits = (unsigned)__builtin_ctzll(others | UINT64_C(1) << 63) & ~7U;

    /* Right-align the digits, and then join them in twos, fours and eights. */
    word <<= 64 - bits;
    word = (word * (10 << 8 | 1) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
    word = (word * (100 << 16 | 1) >> 16) & UINT64_C(0x0000ffff0000ffff);
    *value = word * (UINT64_C(10000) << 32 | 1) >> 32;
    return at + bits / 8;
#else
    *value = 0;
    for (const char *limit = at + 7; at < limit && is_digit(*at); at++)
        *value = *value * 10 + (uint64_t)(*at - '0');
    return at;
#endif
}

typedef struct Scanned {
    const char *end; /* the end of the number, or null if there was none */
    uint64_t value;
    bool overflow; /* The number does not fit, and `value` has wrapped. */
} Scanned;

/* Reads a decimal or hexadecimal number that has no sign. */
Scanned scan_number(const char *at);

/* Reads a number, or a step such as "+3", "-3" or "*". Returns its end, or null if it is bad. */
const char *scan_position(const char *at, uint64_t *position);

typedef struct ScannedCosts {
    bool sound;
    bool overflow; /* The line is unsound because a cost does not fit. */
    uint32_t count;
} ScannedCosts;

/* Reads the rest of the line as costs, and keeps the first `room`. `at` is at the first cost. */
ScannedCosts scan_fields(const char *at, Cost *costs, uint32_t room);

/* Reads costs as scan_fields() does, but `at` is at the blanks that must come before them. */
ScannedCosts scan_costs(const char *at, Cost *costs, uint32_t room);

/* Reads costs as scan_fields() does, after any blanks. Fails if a cost does not fit. */
ScannedCosts scan_cost_list(Errors *errors, const char *at, Cost *costs, uint32_t room);

/* Returns the start of the next line if only blanks are left of this one, and otherwise null. */
const char *scan_line_end(const char *at);

/* Returns the rest of the line without its newline. `end` is the end of the slice. */
static inline Span rest_of_line(const char *at, const char *end) {
    return span_between(at, memchr(at, '\n', (size_t)(end - at)));
}

#endif
