/*
 * What is left of a function's name when another build, folder or edit has changed the rest. stem.c
 * has the rules for what is no change in a name.
 */
#ifndef GRAPH_STEM_H
#define GRAPH_STEM_H

#include "profile/profile.h"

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
