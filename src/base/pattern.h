/* POSIX extended regular expressions, and substitutions in the manner of sed. */
#ifndef BASE_PATTERN_H
#define BASE_PATTERN_H

#include "base/array.h"
#include "base/text.h"

#include <stdatomic.h>

/* How patterns are getting on, for another thread to see. */
typedef struct PatternMeter {
    _Atomic(const char *) running; /* the source of the one that is at work, or null */
    atomic_size_t bytes;           /* of all the strings that they were given */
} PatternMeter;

typedef struct Pattern Pattern;
typedef struct Substitution Substitution;

/* `source` outlives the pattern, and need not be valid. Usage errors begin with `what`. */
const Pattern *pattern_new(Arena *arena, PatternMeter *meter, const char *what, const char *source);
const char *pattern_source(const Pattern *pattern);

/* Whether it is valid; and a usage error unless it is. */
bool pattern_is_regex(const Pattern *pattern);
void pattern_require_regex(const Pattern *pattern);

/* One that is not valid matches nothing. */
bool pattern_matches(const Pattern *pattern, const char *string);

/* `source` is s/RE/TEXT/ or s/RE/TEXT/g, with any punctuation for the slash. */
const Substitution *substitution_new(Arena *arena, PatternMeter *meter, const char *what,
                                     const char *source);

/* Appends the rewritten `string` to `result`. */
void substitution_apply(const Substitution *substitution, const char *string, Text *result);

#endif
