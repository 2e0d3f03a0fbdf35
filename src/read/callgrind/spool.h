/*
 * A Spool is a stack of integers that takes a fixed amount of memory. What does not fit goes to an
 * unlinked file under TMPDIR. All pushes come before all pops.
 *
 * A number takes one 16-bit word for each 15 bits. Bytes would be smaller, but nearly every number
 * here fits one such word, and a length that can be predicted is what makes the spool fast.
 */
#ifndef READ_CALLGRIND_SPOOL_H
#define READ_CALLGRIND_SPOOL_H

#include "base/arena.h"

enum {
    SPOOL_WORDS = 32 * 1024, /* the number of words in a block */
    SPOOL_BITS = 15,
    SPOOL_MORE = 1 << SPOOL_BITS,
    SPOOL_BATCH = 512, /* the most numbers that may be pushed, and later popped, together */
};

typedef struct Spool {
    uint16_t *words; /* the top block, whose first word holds its length in the file */
    uint16_t *top;
    uint64_t blocks; /* the number of blocks in the file */
    int fd;          /* the file, or -1 until a block is written */
    int error;       /* the errno value of the file's first failure, or 0 */
} Spool;

Spool *spool_new(Arena *arena);
void spool_reset(Spool *spool);

void spool_spill(Spool *spool);
bool spool_refill(Spool *spool);

/* Returns where to push a batch. The caller stores the end of the batch in spool->top. */
static ALWAYS_INLINE uint16_t *spool_top(Spool *spool) {
    if (RARELY(spool->top > spool->words + SPOOL_WORDS - SPOOL_BATCH * (64 / SPOOL_BITS + 1)))
        spool_spill(spool);
    return spool->top;
}

static ALWAYS_INLINE uint16_t *spool_push(uint16_t *top, uint64_t number) {
    *top++ = number % SPOOL_MORE;
    while (RARELY(number >>= SPOOL_BITS))
        *top++ = (uint16_t)(number | SPOOL_MORE);
    return top;
}

/* Returns whether there is a batch to pop at spool->top, and reads a block back if it must. */
static ALWAYS_INLINE bool spool_has_more(Spool *spool) {
    return !RARELY(spool->top == spool->words + 1) || spool_refill(spool);
}

static ALWAYS_INLINE uint64_t spool_pop(uint16_t **top) {
    uint64_t number = 0;
    while (RARELY(*--*top & SPOOL_MORE))
        number = (number | **top % SPOOL_MORE) << SPOOL_BITS;
    return number | **top;
}

#endif
