#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

enum { STRING_BLOCK_SIZE = 32 * 1024 };

void arena_init(Arena *arena, Errors *errors) {
    *arena = (Arena){.ring = {.older = &arena->ring, .newer = &arena->ring}, .errors = errors};
}

static void free_block(Block *block) {
    if (block->destroy)
        block->destroy(block + 1);
    free(block);
}

void arena_clear(Arena *arena) {
    for (Block *block = arena->ring.older, *next; block != &arena->ring; block = next) {
        next = block->older;
        free_block(block);
    }
    arena_init(arena, arena->errors);
}

static void destroy_child(void *child) {
    arena_clear(child);
}

Arena *arena_child(Arena *parent) {
    Arena *child = arena_object(parent, sizeof *child, destroy_child);
    arena_init(child, parent->errors);
    return child;
}

void arena_exhausted(Arena *arena) {
    error_fail(arena->errors, "out of memory");
}

static size_t block_size(Arena *arena, size_t count, size_t size) {
    if (count > (PTRDIFF_MAX - sizeof(Block)) / size)
        arena_exhausted(arena);
    return sizeof(Block) + count * size;
}

/* Points the block's neighbours at it, and returns its payload. */
static void *attach(Block *block) {
    block->older->newer = block;
    block->newer->older = block;
    return block + 1;
}

static void *adopt(Arena *arena, Block *block, Destructor *destroy) {
    if (!block)
        arena_exhausted(arena);
    *block = (Block){.older = arena->ring.older, .newer = &arena->ring, .destroy = destroy};
    return attach(block);
}

/* This avoids calloc(), whose fresh pages fault twice if they are read first, as an index's are. */
static void *allocate_zeroed(Arena *arena, size_t count, size_t size, Destructor *destroy) {
    return memset(adopt(arena, malloc(block_size(arena, count, size)), destroy), 0, count * size);
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    return allocate_zeroed(arena, count, size, NULL);
}

void *arena_object(Arena *arena, size_t size, Destructor *destroy) {
    return allocate_zeroed(arena, 1, size, destroy);
}

void *arena_resize(Arena *arena, void *array, size_t count, size_t size) {
    const size_t bytes = block_size(arena, count, size);
    if (!array)
        return adopt(arena, malloc(bytes), NULL);
    Block *block = realloc((Block *)array - 1, bytes);
    if (!block)
        arena_exhausted(arena);
    return attach(block);
}

void arena_release(void *allocation) {
    if (!allocation)
        return;
    Block *block = (Block *)allocation - 1;
    block->older->newer = block->newer;
    block->newer->older = block->older;
    free_block(block);
}

char *arena_string(Arena *arena, const char *bytes, size_t length) {
    const size_t size = length + 1;
    char *copy;
    if (size > STRING_BLOCK_SIZE / 8) {
        copy = arena_resize(arena, NULL, size, 1);
    } else {
        if (size > arena->spare_size) {
            arena->spare = arena_resize(arena, NULL, STRING_BLOCK_SIZE, 1);
            arena->spare_size = STRING_BLOCK_SIZE;
        }
        copy = arena->spare;
        arena->spare += size;
        arena->spare_size -= size;
    }
    memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

char *arena_copy(Arena *arena, const char *text) {
    return text ? arena_string(arena, text, strlen(text)) : NULL;
}
