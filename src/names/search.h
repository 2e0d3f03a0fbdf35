/* Finds functions by what people type: a regular expression, or a name copied from a report. */
#ifndef NAMES_SEARCH_H
#define NAMES_SEARCH_H

#include "base/pattern.h"
#include "profile/profile.h"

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
 * pattern is read as a regular expression for full names; if that finds nothing, as one for short
 * names; and if that finds nothing, as plain text, in which "..." stands for any stretch.
 */
bool search(Arena *arena, const Pattern *pattern, Subjects subjects, bool *found);

#endif
