/* The source diffs of a comparison, each in a block of code that GitHub colours as a diff. */
#include "write/markdown_syntax.h"
#include "write/text/text.h"

/* No line can close the block, since each begins with a figure, a sign or our own words. */
bool comment_listing(Comment *comment, const Answer *answer, uint32_t row) {
    enum { MOST_LINES = 200 };
    Arena *scratch = arena_child(comment->text.arena);
    Output out = output_new(scratch, -1);
    put_listing_body(&out, answer, row);
    comment_add(comment, "\n#### ");
    comment_label(comment, &answer->roster.labels[answer->listings.at[row].id], comment_code);
    comment_add(comment, "\n\n```diff\n");
    char *line = out.buffer.at;
    uint32_t count = 0;
    for (char *end; (end = memchr(line, '\n', (size_t)(out.buffer.at + out.buffer.length - line)));
         line = end + 1) {
        *end = '\0';
        if (count++ < MOST_LINES)
            comment_block_line(comment, line);
    }
    if (count > MOST_LINES)
        comment_add(comment, "   Not shown: %u more lines, to keep within the size of a comment.\n",
                    count - MOST_LINES);
    comment_add(comment, "```\n");
    arena_release(scratch);
    return comment_keep(comment);
}
