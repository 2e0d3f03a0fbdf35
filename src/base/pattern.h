/* POSIX extended regular expressions, and substitutions in the manner of sed. */
#ifndef BASE_PATTERN_H
#define BASE_PATTERN_H

#include "base/containers.h"
#include "base/text.h"

typedef struct Pattern Pattern;
typedef struct Substitution Substitution;

typedef ARRAY(const Pattern *) Patterns;
typedef ARRAY(const Substitution *) Substitutions;

/*
 * Compiles a pattern. If `source` is not a valid regular expression, the pattern matches nothing.
 * Messages about the pattern begin with `option`, such as "--match". Both strings must outlive the
 * pattern.
 */
const Pattern *pattern_new(Arena *arena, const char *option, const char *source);
const char *pattern_option(const Pattern *pattern);
const char *pattern_source(const Pattern *pattern);

bool pattern_is_regex(const Pattern *pattern);

/* Fails with a usage error unless the pattern is a valid regular expression. */
void pattern_require_regex(Errors *errors, const Pattern *pattern);

/* Several threads may use a pattern at once, so each gives the arena that it fails through. */
bool pattern_matches(Arena *arena, const Pattern *pattern, const char *string);

/* Parses s/RE/TEXT/ or s/RE/TEXT/g, with any punctuation for the slash, or fails as bad usage. */
const Substitution *substitution_new(Arena *arena, const char *option, const char *source);
const char *substitution_source(const Substitution *substitution);

/* Appends the rewritten `string` to `result`. */
void substitution_apply(const Substitution *substitution, const char *string, Text *result);

#endif
