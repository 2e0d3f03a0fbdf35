/* Name compression: "(12) text" defines an id, and "(12)" stands for that text from then on. */
#ifndef READ_CALLGRIND_NAME_TABLE_H
#define READ_CALLGRIND_NAME_TABLE_H

#include "profile/profile.h"

/* Packed, since look-ups of these take a good part of the time that a large profile does. */
typedef struct Name {
    StringId text;
    unsigned guess : 31; /* the function or context that it named last; to be checked */
    bool nested : 1;     /* Valgrind gave it a depth, as in f'2: it lies within another f */
} Name;

typedef struct NameSlot {
    uint64_t id;
    Name name; /* its text is empty in a free slot */
} NameSlot;

/* What an apostrophe in a name means. */
typedef enum SuffixRule {
    SUFFIX_NONE,    /* nothing */
    SUFFIX_DROPPED, /* it begins Valgrind's depth and callers, which are dropped */
    SUFFIX_KEPT,    /* the same, and they are kept */
} SuffixRule;

/* Ids are hashed and do not index an array, since they may be sparse or huge. */
typedef struct NameTable {
    NameSlot *slots; /* 2^(64 - shift) of them, with linear probing; never more than half full */
    unsigned shift;
    size_t count;
    Name spelled; /* the latest name that came without an id */
    SuffixRule suffix_rule;
    uint64_t *suffixes; /* by slot, a digest of what was dropped; null unless that is wanted */
    uint64_t spelled_suffix;
    Arena *arena;
    Strings *strings;
    Text scratch;
} NameTable;

NameTable name_table_new(Arena *arena, Strings *strings);

/* Makes name_table_suffix() work. Call it before the table has a name. */
void name_table_keep_suffixes(NameTable *table);

/* The id's slot, or the free one that it would get. The golden ratio keeps runs of ids apart. */
static ALWAYS_INLINE NameSlot *name_table_slot(const NameTable *table, uint64_t id) {
    uint64_t at = id * UINT64_C(0x9e3779b97f4a7c15) >> table->shift;
    while (RARELY(table->slots[at].id != id) && table->slots[at].name.text != STRING_EMPTY)
        at = (at + 1) & UINT64_MAX >> table->shift;
    return &table->slots[at];
}

/* Null if the id has no definition. A name lasts until the next name_table_read() on its table. */
static ALWAYS_INLINE Name *name_table_find(const NameTable *table, uint64_t id) {
    Name *name = &name_table_slot(table, id)->name;
    return RARELY(name->text == STRING_EMPTY) ? NULL : name;
}

/* Tells apart the contexts of one function, in every file alike. It is not 0. */
uint64_t name_table_suffix(const NameTable *table, const Name *name);

typedef enum NameFault { NAME_SOUND, NAME_UNDEFINED, NAME_HAS_NUL } NameFault;

/*
 * Reads all that follows the "=" of a line, and defines its id if it has one. The field lies before
 * a newline or a NUL. There is always a name to go on with, even when *fault is set.
 */
Name *name_table_read(NameTable *table, Span field, NameFault *fault);

/* name_suffix.c */

/* From the first apostrophe outside brackets to the end of the name. It may be empty. */
Span suffix_of(Span name);

bool suffix_has_depth(Span suffix);

#endif
