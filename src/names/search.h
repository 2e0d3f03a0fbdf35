/* Finds functions by what people type: a regular expression, or a name copied from a report. */
#ifndef NAMES_SEARCH_H
#define NAMES_SEARCH_H

#include "base/pattern.h"
#include "names/label.h"

/* What a pattern is tried on. `file` and `object` are empty unless the name is a function's. */
typedef struct Subject {
    const char *name, *file, *object;
    uint32_t line; /* This is NONE unless the subject is a source line. */
    bool is_path;  /* A path has no short form. */
} Subject;

typedef ARRAY(Subject) Subjects;

/* Appends a subject for each function of the profile. */
void subjects_add_functions(Arena *arena, Subjects *subjects, const Profile *profile);

/*
 * Sets found[i] for each subject that the pattern finds, and returns whether there is any. The
 * pattern is read in these ways, until one finds something: as a whole name or label, if it has a
 * backslash, a bracket or a sign of repetition; as a regular expression for full names; as one for
 * short names; and as plain text, in which "..." stands for any stretch.
 */
bool search(Arena *arena, const Pattern *pattern, Subjects subjects, bool *found);

/* Returns a pattern by which search() finds the function of this label, and no other. */
const char *search_pattern_for(Arena *arena, const Label *label, bool has_namesake);

/* Returns where `typed` first stands in the text, or null. Case counts only if it has a capital. */
const char *search_typed(Span text, Span typed);

/* Returns whether a name or its short form has `typed` in it, where "..." is any stretch. */
bool search_shown_name(Text *scratch, Span name, Span typed);

#endif
