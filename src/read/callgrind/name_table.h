/* Expands compressed names: "(12) text" defines an id, and "(12)" then stands for that text. */
#ifndef READ_CALLGRIND_NAME_TABLE_H
#define READ_CALLGRIND_NAME_TABLE_H

#include "profile/profile.h"

typedef struct Name {
    StringId text;       /* The text is empty if no name has the id. */
    unsigned guess : 31; /* the function or context that the name meant last time; only a hint */
    bool nested : 1; /* Valgrind gave the name a depth, as in f'2, so it lies within another f. */
    uint64_t suffix; /* a digest of the suffix if it was asked for, which is never 0; or else 0 */
} Name;

/*
 * A SuffixRule says what to do with the depth and callers that Valgrind adds after an apostrophe.
 */
typedef enum SuffixRule {
    SUFFIX_NONE,    /* The producer adds no suffix, so an apostrophe is part of the name. */
    SUFFIX_DROPPED, /* f, f'2 and f'caller are one function. */
    SUFFIX_KEPT,    /* f, f'2 and f'caller are three functions. */
} SuffixRule;

/* Producers count their ids up from 1, so nearly all ids index an array. But an id may be huge. */
typedef struct NameTable {
    Name *by_id;
    size_t id_limit;        /* the length of `by_id` */
    Trie huge_ids;          /* the ids that were too large for `by_id`, each as its two halves */
    ARRAY(Name) by_huge_id; /* by node of `huge_ids` */
    size_t count;           /* the number of definitions so far */
    Name spelled;           /* the latest name that came without an id */
    SuffixRule suffix_rule;
    Arena *arena;
    Strings *strings;
    Text scratch;
} NameTable;

NameTable name_table_new(Arena *arena, Strings *strings);

/* Finishes name_table_find() for an id that is not in the array. */
Name *name_table_find_huge(const NameTable *table, uint64_t id);

/* Returns the id's name, or null. The name lasts until the next name_table_read() on its table. */
static ALWAYS_INLINE Name *name_table_find(const NameTable *table, uint64_t id) {
    return RARELY(id >= table->id_limit || table->by_id[id].text == STRING_EMPTY)
               ? name_table_find_huge(table, id)
               : &table->by_id[id];
}

/* A Spelling is all that can be told of a name from its own line. */
typedef struct Spelling {
    Span field; /* all that follows the "=", trimmed */
    bool has_id;
    uint64_t id;
    Span text;       /* the name without its id; this is empty if the line only refers to the id */
    Span suffix;     /* the end of `text` that is its suffix */
    uint64_t digest; /* what Name.suffix will be, unless the suffix has ids in it */
} Spelling;

/*
 * Reads all that follows the "=" of a line. A newline or a NUL must follow the field. `has_suffix`
 * says whether the producer may have added one, and `wants_digest` whether it is to be kept.
 */
Spelling spelling_read(Span field, bool has_suffix, bool wants_digest);

typedef enum NameFault { NAME_SOUND, NAME_UNDEFINED, NAME_HAS_NUL } NameFault;

/* Defines the spelling's id if it has one. Returns a usable name even when it sets *fault. */
Name *name_table_read(NameTable *table, const Spelling *spelling, NameFault *fault);

/* name_suffix.c */

/*
 * Returns what Callgrind appended to a function's name: a depth as in f'2, and callers as in
 * f'2'g'main. The suffix begins at the first apostrophe outside brackets, and may be empty.
 */
Span suffix_of(Span name);

bool suffix_has_depth(Span suffix);

#endif
