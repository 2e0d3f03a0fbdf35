/*
 * Pairs the source lines of a function in two profiles. An edit moves lines, so a number alone
 * never pairs them. They are paired by a diff of the two texts, or else if they all moved alike.
 */
#ifndef QUERY_LINE_PAIRS_H
#define QUERY_LINE_PAIRS_H

#include "code/source.h"
#include "graph/lineup.h"
#include "transform/transform.h"

/* line_pairs.c */

typedef struct LinePairer LinePairer;

/* The analyses are of functions, and have their sites. */
LinePairer *line_pairer_new(Arena *arena, const Analysis sides[SIDES],
                            Sources *const sources[SIDES]);

/* Returns the new function that an old one is paired with, or NONE. */
FunctionId line_pairer_partner(const LinePairer *pairer, FunctionId old);

/* FileLines are the lines that a function has in one file, by rising number and with no line 0. */
typedef struct FileLines {
    StringId file;
    ARRAY(uint32_t) numbers;
} FileLines;

typedef ARRAY(FileLines) FunctionLines;

/* Adds a line. The lines of one file must come together, and in order. */
void function_lines_add(Arena *arena, FunctionLines *lines, StringId file, uint32_t number);

/* A FilePair says how the lines that a function has in one file are paired. */
typedef struct FilePair {
    FileLines lines[SIDES];     /* A side has no numbers if the function has no lines there. */
    const Source *texts[SIDES]; /* A text is null unless it is the one that ran. */
    const Alignment *alignment; /* If this is null, the lines are paired by `offset`. */
    int64_t offset;
    bool is_own; /* whether it is the function's own file, and not one inlined in it */
    bool is_unpaired;
} FilePair;

typedef ARRAY(FilePair) FilePairs;

/* Pairs the files of a function, and their lines. A side that lacks the function has NONE. */
FilePairs line_pairer_pair(Arena *arena, LinePairer *pairer, const FunctionId functions[SIDES],
                           const FunctionLines lines[SIDES]);

/* Returns the new number of an old line, or 0 if it has none. */
uint32_t file_pair_partner(const FilePair *pair, uint32_t old);

/* line_rows.c */

/* What the rows of lines or sources lack. */
typedef struct LineCaveats {
    uint32_t joined_count; /* how many functions have lines that are one row for want of a text */
    bool lacks_old_text;   /* whether some lines have only their new text to go by */
    bool lacks_frames;     /* as in Pieces */
} LineCaveats;

/* Splits each side into lines or sources, and pairs those. `sources` is by side. */
Lineup pieces_line_up(Arena *arena, const Analysis *functions, uint32_t side_count,
                      Sources *const *sources, Grouping grouping, LabelStyle style,
                      LineCaveats *caveats);

#endif
