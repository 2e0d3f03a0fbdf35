/* Interned strings: each distinct string is stored once, and compared by its id from then on. */
#ifndef BASE_INTERN_H
#define BASE_INTERN_H

#include "base/containers.h"
#include "base/text.h"

typedef uint32_t StringId;

/* Every table of strings starts with these two ids, so a zeroed StringId is the empty string. */
enum { STRING_EMPTY, STRING_UNKNOWN /* "???" */ };

typedef struct Strings {
    Arena *arena;
    ARRAY(Span) spans;
    Index index;
} Strings;

Strings *strings_new(Arena *arena);
StringId intern(Strings *strings, Span span);

/* Interns a name, but returns STRING_UNKNOWN for an empty one. */
static inline StringId intern_name(Strings *strings, Span name) {
    return name.length ? intern(strings, name) : STRING_UNKNOWN;
}

static inline Span string_span(const Strings *strings, StringId id) {
    return strings->spans.at[id];
}

/* Returns the string with its null terminator. It is valid for as long as the table. */
static inline const char *string_at(const Strings *strings, StringId id) {
    return strings->spans.at[id].at;
}

typedef struct StringSet {
    ARRAY(StringId) ids;
    Index index;
} StringSet;

/* Adds a string to the set, unless the string is empty or is there already. */
void string_set_add(Arena *arena, StringSet *set, StringId id);

bool string_set_has(const StringSet *set, StringId id);

/* Returns the set's strings, sorted in byte order. */
const char **string_set_sorted(Arena *arena, const StringSet *set, const Strings *strings);

#endif
