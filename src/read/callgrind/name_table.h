/* Expands compressed names: "(12) text" defines an id, and "(12)" then stands for that text. */
#ifndef READ_CALLGRIND_NAME_TABLE_H
#define READ_CALLGRIND_NAME_TABLE_H

#include "profile/profile.h"

/* A Name is packed, since looking names up takes much of the time of reading a large profile. */
typedef struct Name {
    StringId text;
    unsigned guess : 31; /* the function or context that the name meant last time; only a hint */
    bool nested : 1; /* Valgrind gave the name a depth, as in f'2, so it lies within another f. */
} Name;

typedef struct NameSlot {
    uint64_t id;
    Name name; /* In a free slot, the name's text is empty. */
} NameSlot;

/*
 * A SuffixRule says what to do with the depth and callers that Valgrind adds after an apostrophe.
 */
typedef enum SuffixRule {
    SUFFIX_NONE,    /* The producer adds no suffix, so an apostrophe is part of the name. */
    SUFFIX_DROPPED, /* f, f'2 and f'caller are one function. */
    SUFFIX_KEPT,    /* f, f'2 and f'caller are three functions. */
} SuffixRule;

/* Ids are hashed and do not index an array, since they may be sparse or huge. */
typedef struct NameTable {
    NameSlot *slots; /* 2^(64 - shift) slots with linear probing, never more than half full */
    unsigned shift;
    size_t count;
    Name spelled; /* the latest name that came without an id */
    SuffixRule suffix_rule;
    uint64_t *suffixes; /* by slot, a digest of the name's suffix; null unless those are kept */
    uint64_t spelled_suffix;
    Arena *arena;
    Strings *strings;
    Text scratch;
} NameTable;

NameTable name_table_new(Arena *arena, Strings *strings);

/* Makes name_table_suffix() work. Call it before the table has a name. */
void name_table_keep_suffixes(NameTable *table);

/* Returns the id's slot, or the free one it would get. The golden ratio spreads runs of ids. */
static ALWAYS_INLINE NameSlot *name_table_slot(const NameTable *table, uint64_t id) {
    uint64_t at = id * UINT64_C(0x9e3779b97f4a7c15) >> table->shift;
    while (RARELY(table->slots[at].id != id) && table->slots[at].name.text != STRING_EMPTY)
        at = (at + 1) & UINT64_MAX >> table->shift;
    return &table->slots[at];
}

/* Returns the id's name, or null. The name lasts until the next name_table_read() on its table. */
static ALWAYS_INLINE Name *name_table_find(const NameTable *table, uint64_t id) {
    Name *name = &name_table_slot(table, id)->name;
    return RARELY(name->text == STRING_EMPTY) ? NULL : name;
}

/* Returns a digest of the name's suffix, which is the same in every file and is never 0. */
uint64_t name_table_suffix(const NameTable *table, const Name *name);

typedef enum NameFault { NAME_SOUND, NAME_UNDEFINED, NAME_HAS_NUL } NameFault;

/*
 * Reads all that follows the "=" of a line, and defines its id if it has one. A newline or a NUL
 * must follow the field. It returns a usable name even when it sets *fault.
 */
Name *name_table_read(NameTable *table, Span field, NameFault *fault);

/* name_suffix.c */

/*
 * Returns what Callgrind appended to a function's name: a depth as in f'2, and callers as in
 * f'2'g'main. The suffix begins at the first apostrophe outside brackets, and may be empty.
 */
Span suffix_of(Span name);

bool suffix_has_depth(Span suffix);

#endif
