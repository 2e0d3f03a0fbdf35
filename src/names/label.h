/* A report labels a function as file:function[object], and a line as file:9 function[object]. */
#ifndef NAMES_LABEL_H
#define NAMES_LABEL_H

#include "profile/profile.h"

typedef struct LabelStyle {
    bool full_paths, short_names;
    bool is_unsorted; /* No list of functions will be shown, so their order may be the input's. */
} LabelStyle;

typedef struct Label {
    const char *text;
    Span title; /* the part of `text` that names the function, or the file or object of a group */
    const char *name, *file, *object; /* in full; each is empty if it is finer than the group */
    uint32_t line;                    /* NONE unless the row is a line; 0 for an unknown line */
    bool is_command;                  /* whether it labels the root that a tree gives a command */
} Label;

typedef struct LineNumber {
    char text[12];
} LineNumber;

/* Formats a line number for a label. The unknown line 0 becomes "?". */
LineNumber label_line_number(uint32_t line);

/* Sets labels[f] for each function. */
void labels_fill(Arena *arena, const Profile *profile, LabelStyle style, Label *labels);

/* Returns what --match and --sort=name go by: the function's full name, or the group's path. */
static inline const char *label_subject(const Label *label) {
    return *label->name ? label->name : *label->file ? label->file : label->object;
}

/*
 * Orders labels by their text, and those of lines first by file and number. Ties go by the full
 * name, file and object, so no two functions of a profile are equal.
 */
int label_compare(const Label *a, const Label *b);

#endif
