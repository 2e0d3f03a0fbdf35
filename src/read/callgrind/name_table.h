/* Expands compressed names: "(12) text" defines an id, and "(12)" then stands for that text. */
#ifndef READ_CALLGRIND_NAME_TABLE_H
#define READ_CALLGRIND_NAME_TABLE_H

#include "profile/profile.h"

typedef struct Name {
    StringId text;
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

typedef struct DefinedName {
    uint64_t id;
    Name name;
} DefinedName;

/* Ids are hashed and do not index an array, since they may be sparse or huge. */
typedef struct NameTable {
    ARRAY(DefinedName) defined;
    Index index;
    Name spelled; /* the latest name that came without an id */
    SuffixRule suffix_rule;
    Arena *arena;
    Strings *strings;
    Text scratch;
} NameTable;

NameTable name_table_new(Arena *arena, Strings *strings);

/* The golden ratio spreads runs of ids. */
static ALWAYS_INLINE uint32_t name_id_hash(uint64_t id) {
    return hash_pair((uint32_t)(id >> 32), (uint32_t)id);
}

/* Returns the id's name, or null. The name lasts until the next name_table_read() on its table. */
static ALWAYS_INLINE Name *name_table_find(const NameTable *table, uint64_t id) {
    for (Probe probe = index_probe(&table->index, name_id_hash(id)); probe_next(&probe);)
        if (!RARELY(table->defined.at[probe.id].id != id))
            return &table->defined.at[probe.id].name;
    return NULL;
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
