/* The one way in which names, labels and paths are shortened to fit a width in columns. */
#ifndef NAMES_FIT_H
#define NAMES_FIT_H

#include "names/label.h"

/* This stands for the part of a text that was left out. */
#define ELLIPSIS "..."

/* A name cannot be recognised in fewer columns than this. */
enum { LEAST_ROOM = 12 };

/* Returns the columns that are left of `width` after `used`, but never under LEAST_ROOM. */
static inline size_t room_after(size_t used, size_t width) {
    return width > used + LEAST_ROOM ? width - used : LEAST_ROOM;
}

/* What a name loses even where it would fit. Each level includes the one before it. */
typedef enum Brevity {
    BREVITY_NONE,
    BREVITY_NO_ARGUMENTS,  /* It loses template arguments, parameters and clone suffixes. */
    BREVITY_NO_NAMESPACES, /* It loses PHP's namespaces. */

} Brevity;

/* The results of the functions below may lie in `buffer`, and last until that is next used. */

/* Returns a path or a command, without its middle if it is too wide. */
Span text_fit(Text *buffer, Span text, size_t width);

/*
 * Shortens a function's name until it fits. The name loses its arguments first, then its version,
 * then the modules within Rust's <T as Trait>, and then scopes from its middle. Its last part stays
 * whole even if that is too wide, which suits a reader that can wrap or scroll.
 */
Span name_shorten(Text *buffer, Span name, Brevity brevity, size_t width);

/* Applies name_shorten() and then text_fit(), so that the result always fits. */
Span name_fit(Text *buffer, Span name, Brevity brevity, size_t width);

typedef struct LabelParts {
    Span file, title, object; /* These have their punctuation, as in "a.c:", "f" and "[a.out]". */
} LabelParts;

/*
 * Returns as much of a label as fits. The label loses its arguments, its object and its file, and
 * then what name_fit() takes. The label of a source line keeps its file.
 */
LabelParts label_fit(Text *buffer, const Label *label, size_t width);

/* Returns a line of source text with blanks for its tabs. */
Span text_without_tabs(Text *buffer, Span line);

/* Returns the longest start of `text` that is no wider than `width`. */
Span text_head(Span text, size_t width);

#endif
