/* Finding functions by what people type: a regular expression, or a name out of a report. */
#ifndef NAMES_SEARCH_H
#define NAMES_SEARCH_H

#include "base/pattern.h"
#include "profile/profile.h"

/* The ways to take a pattern, in the order that they are tried. */
typedef enum Reading {
    READ_REGEX,
    READ_REGEX_ON_SHORT_NAMES,
    READ_TEXT, /* a part of the full or the short name, with "..." for any stretch; or a label */
} Reading;

typedef struct Search {
    const Pattern *pattern;
    Reading reading;
    Text *scratch;
    bool has_found; /* a subject, at any time that it was settled */
} Search;

typedef ARRAY(Search) Searches;

void searches_add(Arena *arena, Searches *searches, const Pattern *pattern);

/* What a search is tried on. Only a function has a file and an object besides; others have "". */
typedef struct Subject {
    const char *name, *file, *object;
    uint32_t line; /* NONE unless it is one */
    bool is_path;  /* and so has no short form */
} Subject;

typedef ARRAY(Subject) Subjects;

Subject subject_of_function(const Profile *profile, FunctionId function);

/* Takes up the first reading that finds one of the subjects. */
void search_settle(Search *search, Subjects subjects);

/* A pattern that has found nothing, and is no regular expression, is a usage error. */
void search_require_sound(const Search *search);

/* Whether any of them finds it. */
bool searches_find(Searches searches, Subject subject);

#endif
