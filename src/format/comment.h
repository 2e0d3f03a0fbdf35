/*
 * Markdown, as GitHub reads it, that has to fit into a comment. It is built a piece at a time, and
 * a piece that does not fit is taken back. What comes from a profile goes in as code and nothing
 * else.
 */
#ifndef FORMAT_COMMENT_H
#define FORMAT_COMMENT_H

#include "report/output.h"

/* In bytes. GitHub takes 65,536 characters; the rest is for footnotes, and the job's own words. */
enum { COMMENT_SIZE = 62000 };

typedef struct Comment {
    Output *out;
    Text text;
    size_t kept;  /* its length when comment_keep() last said yes */
    size_t limit; /* on that */
} Comment;

Comment comment_new(Output *out);

/* The program's own Markdown. */
void comment_add(Comment *comment, const char *format, ...) PRINTF_LIKE(2, 3);

/* The program's own plain text, in which nothing is to be read as markup. */
void comment_text(Comment *comment, const char *text);

/* Any bytes, as code; if they are very many, without their middle. The first is for a table. */
void comment_cell_code(Comment *comment, Span name);
void comment_code(Comment *comment, Span name);
void comment_html_code(Comment *comment, Span name);

/* A figure with its mark, which is noted in the output. */
void comment_figure(Comment *comment, const char *figure, Accuracy accuracy);

/* Whether all since the last call is within the limit. If not, that is taken back. */
bool comment_keep(Comment *comment);

/* Keeps it whatever the limit: for the few bytes that close something. */
static inline void comment_close(Comment *comment) {
    comment->kept = comment->text.length;
}

void comment_write(Comment *comment);

#endif
