/* What the name of a function means: its short forms, its scopes, its place and its identity. */
#ifndef NAMES_NAMES_H
#define NAMES_NAMES_H

#include "profile/profile.h"

/* Short forms, in symbol.c */

/* Appends the name without its template arguments, parameters and return type. */
void symbol_shorten(Span name, Text *result);

/* Appends the name as symbol_shorten() does, but also without suffixes or an address's padding. */
void symbol_gist(Span name, Text *result);

/* Appends the name without the suffixes that change from build to build, such as .isra.0. */
void symbol_stem(Span name, Text *result);

/* Appends the last part of the shortened name, such as "get" for "int A<int>::get(char) const". */
void symbol_last_part(Span name, Text *result);

/* Returns the name without a hash such as "::h0123456789abcdef", which Rust may end it with. */
Span symbol_without_rust_hash(Span name);

/* Returns the version that ends a name, such as "@@GLIBC_2.14", or an empty span at its end. */
Span symbol_version(Span name);

/* Returns whether a program's own code begins in a function of this name, in any language. */
bool symbol_is_main(Span name);

/* Returns how many brackets are open after the character at `at`, if `depth` were before it. */
int symbol_depth_after(Span name, const char *at, int depth);

/*
 * Appends a name that LLVM demangled, as Valgrind would spell it. LLVM leaves the escapes of Rust's
 * legacy mangling, as in "Vec$LT$T$GT$::len::h0123456789abcdef". This is in llvm.c.
 */
void symbol_from_llvm(Span name, Text *result);

/*
 * Scopes, in scope.c
 *
 * These functions read names as C++, Rust, Go, PHP, Ruby and Smalltalk write them. Each appends a
 * scope without template arguments, or nothing if the name has none. `file` is the function's file,
 * which tells Go's main.run from a C function with a suffix.
 */

/* Appends the innermost scope, fully qualified. C++ and Rust do not say whether it is a class. */
void scope_class(Span name, Span file, Text *result);

/* Appends the outermost scope, which may be a class. */
void scope_namespace(Span name, Span file, Text *result);

/* Places, in place.c */

/* A Place is a function's file and object as shown. Both spans are null-terminated. */
typedef struct Place {
    Span file, object;
} Place;

/* Returns at most the last `count` components of a path. Backslashes separate components too. */
Span path_tail(Span path, uint32_t count);

bool paths_have_same_base(const Strings *strings, StringId a, StringId b);

/*
 * Returns, for each function, the base names of its file and object, lengthened by directories only
 * where another function would look the same. `names` gives each function's name as it will be
 * shown; if it is null, the names are the profile's.
 */
Place *places_shorten(Arena *arena, const Profile *profile, const StringId *names);

/* Identity across builds, in stem.c */

/* Numbering is the kind of number in a name that an edit elsewhere can change, as bits. */
typedef enum Numbering {
    NUMBERED_NOT = 1 << 0,
    NUMBERED_BY_LINE = 1 << 1,    /* {closure:a.php:2-4} */
    NUMBERED_IN_TURN = 1 << 2,    /* main::{lambda(int)#2} */
    NUMBERED_BY_ADDRESS = 1 << 3, /* 0x1aba0, for code that has no symbol */
} Numbering;

/*
 * A Stem is the part of a function's name that stays the same in another build or folder, with the
 * clues that help to pair the function with its counterpart in another profile.
 */
typedef struct Stem {
    StringId name;       /* the name without folders, and without what compilers add */
    StringId unnumbered; /* `name` without its line numbers, ordinals or address */
    Numbering numbering;
    uint64_t position; /* the first line number, ordinal or address in the name */
    uint32_t length;   /* how many lines the function spans, if its name says so */

    /* These hashes are the same in two profiles where nothing changed. */
    uint64_t layout;           /* a hash of all the numbered names in the function's file */
    uint64_t callers, callees; /* hashes of their unnumbered names; 0 if there are none */
} Stem;

/* A StemMemory saves finding a stem again, among profiles that share one string table. */
typedef struct StemMemory StemMemory;

StemMemory *stem_memory_new(Arena *arena);

/* Returns the stem of each function. Only a name that is numbered gets the hashes. */
const Stem *stems_find(Arena *arena, const Profile *profile, StemMemory *memory);

#endif
