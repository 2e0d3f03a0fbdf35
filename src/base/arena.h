/*
 * An arena owns memory and, through destructors, anything else that must be given back: files,
 * processes, other arenas. Clearing an arena releases all that it owns, newest first.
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

/* Returns an arena that is freed with its parent, or earlier by arena_release(). */
NEVER_NULL Arena *arena_child(Arena *parent);

/* Returns a zeroed array of `count` items. */
NEVER_NULL void *arena_alloc(Arena *arena, size_t count, size_t size);
#define NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

/* Returns a zeroed object, which is passed to `destroy` before it is freed. */
NEVER_NULL void *arena_object(Arena *arena, size_t size, Destructor *destroy);

/* Resizes an array as realloc() does: `array` may be null, and new items are not zeroed. */
NEVER_NULL void *arena_resize(Arena *arena, void *array, size_t count, size_t size);

/* Frees one array, object or child arena before its arena is cleared. Null is allowed. */
void arena_release(void *allocation);

/* Returns a null-terminated copy of `length` bytes. The copy cannot be resized or released. */
NEVER_NULL char *arena_string(Arena *arena, const char *bytes, size_t length);

/* Copies a whole string as arena_string() does. The copy of null is null. */
char *arena_copy(Arena *arena, const char *text);

/* Fails with the error "out of memory". */
_Noreturn void arena_exhausted(Arena *arena);

#endif
