/*
 * Markdown, as GitHub reads it, that has to fit into a comment. It is built a piece at a time, and
 * a piece that does not fit is taken back. Text from a profile goes in only as code.
 */
#ifndef WRITE_MARKDOWN_SYNTAX_H
#define WRITE_MARKDOWN_SYNTAX_H

#include "write/write.h"

/* GitHub takes 65,536 characters. The rest is kept for footnotes and the job's own words. */
enum { COMMENT_SIZE = 62000 };

typedef struct Comment {
    Text text, scratch;
    size_t kept;  /* The length of the text when comment_keep() last accepted it. */
    size_t limit; /* The most that comment_keep() accepts. */
    Marks marks;  /* The accuracies of the figures in the tables that were kept. */
} Comment;

/* Adds the program's own Markdown. */
void comment_add(Comment *comment, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds the program's own plain text, in which nothing is to be read as markup. */
void comment_text(Comment *comment, const char *text);

/* These add any bytes as code: in a paragraph, in a cell of a table, and within HTML tags. */
void comment_code(Comment *comment, const char *name);
void comment_cell_code(Comment *comment, const char *name);
void comment_html_code(Comment *comment, const char *name);

/* Adds a label with its name shortened, through one of those three functions. */
void comment_label(Comment *comment, const Label *label, void (*add)(Comment *, const char *));

/* Adds a line within a block of code. It must not be one that could close the block. */
void comment_block_line(Comment *comment, const char *line);

/* Adds one aspect of a cell, with its mark. */
void comment_figure(Comment *comment, Cell cell, int aspect);

/* Adds the headings of a table, and returns the fields for its rows. */
Fields comment_headings(Comment *comment, const Answer *answer, const Table *table);
void comment_row(Comment *comment, const Answer *answer, const Table *table, Fields fields,
                 uint32_t row);

/* Adds as many rows as fit, and returns how many that is. */
uint32_t comment_rows(Comment *comment, const Answer *answer, const Table *table, Fields fields);

/* Adds one of the answer's listings, and returns whether there was room for it. */
bool comment_listing(Comment *comment, const Answer *answer, uint32_t row);

/* Returns whether the text added since the last call fits the limit. If not, it is removed. */
bool comment_keep(Comment *comment);

/* Keeps what was added whatever the limit. This is for the few bytes that close something. */
static inline void comment_close(Comment *comment) {
    comment->kept = comment->text.length;
}

#endif
