/* Finding functions by what people type: a regular expression, or a name out of a report. */
#ifndef GRAPH_SEARCH_H
#define GRAPH_SEARCH_H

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

/*
 * Takes up the first reading that finds one of the subjects, and returns false if none does. Then a
 * pattern that is no regular expression is a usage error.
 */
bool search_settle(Search *search, Subjects subjects);

/* Whether any of them finds it. */
bool searches_find(Searches searches, Subject subject);

#endif
