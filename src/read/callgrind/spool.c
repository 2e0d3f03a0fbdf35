#include "read/callgrind/spool.h"

#include "base/system.h"

#include <errno.h>
#include <unistd.h>

enum { BLOCK_BYTES = SPOOL_WORDS * sizeof(uint16_t) };

void spool_reset(Spool *spool) {
    if (spool->fd >= 0)
        close(spool->fd);
    *spool = (Spool){.words = spool->words, .top = spool->words + 1, .fd = -1};
}

static void destroy_spool(void *spool) {
    spool_reset(spool);
}

Spool *spool_new(Arena *arena) {
    uint16_t *words = arena_resize(arena, NULL, SPOOL_WORDS, sizeof *words);
    Spool *spool = arena_object(arena, sizeof *spool, destroy_spool);
    *spool = (Spool){.words = words, .top = words + 1, .fd = -1};
    return spool;
}

void spool_spill(Spool *spool) {
    const size_t length = (size_t)(spool->top - spool->words);
    spool->words[0] = (uint16_t)length;
    memset(spool->top, 0, BLOCK_BYTES - length * sizeof *spool->top);
    if (!spool->error && spool->fd < 0)
        spool->fd = descriptor_temporary();
    if (!spool->error &&
        (spool->fd < 0 || !descriptor_write(spool->fd, (Span){(char *)spool->words, BLOCK_BYTES})))
        spool->error = errno;
    spool->blocks++;
    spool->top = spool->words + 1;
}

bool spool_refill(Spool *spool) {
    if (spool->blocks == 0 || spool->error)
        return false;
    const off_t offset = (off_t)(--spool->blocks * BLOCK_BYTES);
    if (pread(spool->fd, spool->words, BLOCK_BYTES, offset) == BLOCK_BYTES)
        spool->top = spool->words + spool->words[0];
    else
        spool->error = EIO;
    return !spool->error;
}
