/* POSIX extended regular expressions, and substitutions in the manner of sed. */
#ifndef BASE_PATTERN_H
#define BASE_PATTERN_H

#include "base/text.h"

typedef struct Pattern Pattern;
typedef struct Substitution Substitution;

/* A faulty `source` is a usage error, in a message that begins with `what`. */
const Pattern *pattern_new(Arena *arena, const char *what, const char *source);
bool pattern_matches(const Pattern *pattern, const char *string);

/* `source` is s/RE/TEXT/ or s/RE/TEXT/g, with any punctuation for the slash. */
const Substitution *substitution_new(Arena *arena, const char *what, const char *source);

/* Appends the rewritten `string` to `result`. */
void substitution_apply(const Substitution *substitution, const char *string, Text *result);

#endif
