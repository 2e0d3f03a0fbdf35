/* What the name of a function means: its short forms, its scopes, its place and its identity. */
#ifndef NAMES_NAMES_H
#define NAMES_NAMES_H

#include "profile/profile.h"

/* What can be taken off a compiled function's name. */

/* Appends the name without its template arguments, parameters and return type. */
void symbol_shorten(Span name, Text *result);

/* The same for where room is scarce: also without a suffix or padding zeros. */
void symbol_gist(Span name, Text *result);

/* Appends the name without the suffixes that change from build to build, such as .isra.0. */
void symbol_stem(Span name, Text *result);

/* The "@@GLIBC_2.14" at the end of a name; or an empty span there. */
Span symbol_version(Span name);

/* How many brackets are open after the character at `at`, if `depth` were before it. */
int symbol_depth_after(Span name, const char *at, int depth);

/*
 * The class and the namespace in a function's name, as C++, Rust, Go, PHP, Ruby and Smalltalk write
 * them. Each appends its text, without template arguments; or nothing, if the name has none. The
 * function's file tells Go's main.run from a C function with a suffix.
 */

/* The scope right around it, in full. C++ and Rust do not say whether that is a class. */
void scope_class(Span name, Span file, Text *result);

/* The outermost scope, which may be a class. */
void scope_namespace(Span name, Span file, Text *result);

/* Where functions are, in the shortest ends of paths that still tell them apart. */

/* Ends of interned strings, and so terminated. */
typedef struct Place {
    Span file, object;
} Place;

/* The last `count` components of a path, or all of it. Backslashes separate too, for Windows. */
Span path_tail(Span path, uint32_t count);

/*
 * For each function, the base names of its file and object, lengthened by directories only where
 * another function would look the same. `names` gives each function's name as it will be shown;
 * if it is null, the names are the profile's.
 */
Place *places_shorten(Arena *arena, const Profile *profile, const StringId *names);

/*
 * What is left of a function's name when another build, folder or edit has changed the rest. stem.c
 * has the rules for what is no change in a name.
 */

/* What kind of number a name holds that an edit elsewhere can change, as bits. */
typedef enum Numbering {
    NUMBERED_NOT = 1 << 0,
    NUMBERED_BY_LINE = 1 << 1,    /* {closure:a.php:2-4} */
    NUMBERED_IN_TURN = 1 << 2,    /* main::{lambda(int)#2} */
    NUMBERED_BY_ADDRESS = 1 << 3, /* 0x1aba0, for code that has no symbol */
} Numbering;

typedef struct Stem {
    StringId name;       /* without folders, and without what compilers add */
    StringId unnumbered; /* the same without its numbers */
    Numbering numbering;
    uint64_t position; /* the first of those numbers */
    uint32_t length;   /* how many lines the function spans, if its name says so */

    /* These are hashes, and are the same in two profiles where nothing changed: */
    uint64_t layout;           /* of all the numbered names in its file */
    uint64_t callers, callees; /* of their unnumbered names; 0 if there are none */
} Stem;

/* By function. */
const Stem *stems_find(Arena *arena, const Profile *profile);

#endif
