/*
 * An arena owns memory and, through destructors, anything else that must be given back: files,
 * processes, other arenas. Clearing it releases all of that, newest first.
 *
 * Each allocation is a block of the C heap, so arrays can grow in place and sanitizers see their
 * bounds. Allocation never returns null: when memory runs out it fails through arena->errors.
 */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/error.h"

#include <stddef.h>

typedef void Destructor(void *object);

typedef struct Block {
    _Alignas(max_align_t) struct Block *older;
    struct Block *newer;
    Destructor *destroy;
} Block;

typedef struct Arena {
    Block ring; /* head of the circular list of blocks, so an arena cannot be moved */
    Errors *errors;
    char *spare; /* the unused end of the block that strings are packed into */
    size_t spare_size;
} Arena;

void arena_init(Arena *arena, Errors *errors);
void arena_clear(Arena *arena);

/* An arena that goes with its parent, or earlier by arena_release(). */
NEVER_NULL Arena *arena_child(Arena *parent);

/* A zeroed array. */
NEVER_NULL void *arena_alloc(Arena *arena, size_t count, size_t size);
#define NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

/* A zeroed object that is passed to `destroy` before it is freed. */
NEVER_NULL void *arena_object(Arena *arena, size_t size, Destructor *destroy);

/* Like realloc(): `array` may be null, and what is added is not zeroed. */
NEVER_NULL void *arena_resize(Arena *arena, void *array, size_t count, size_t size);

/* Frees one array, object or child ahead of its arena. Null is allowed. */
void arena_release(void *allocation);

/* A terminated copy of `length` bytes. It cannot be resized or released. */
NEVER_NULL char *arena_string(Arena *arena, const char *bytes, size_t length);

_Noreturn void arena_exhausted(Arena *arena);

#endif
