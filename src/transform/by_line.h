/* Source lines, or the files that they are in, as rows in the place of functions. */
#ifndef TRANSFORM_BY_LINE_H
#define TRANSFORM_BY_LINE_H

#include "graph/analysis.h"

typedef enum SpotKind { SPOT_FILE /* within an object */, SPOT_LINE /* of a function */ } SpotKind;

/*
 * `functions` is of a profile with sites. The result's has a function for each spot, and no calls
 * between them: the number of a spot's calls is that of those which it makes.
 */
Analysis spots_analyse(Arena *arena, const Analysis *functions, SpotKind kind, LabelStyle style);

/*
 * By line: a number that stays the same if all the lines of its function in its own file move
 * together. Where those are too few to tell a move from a change, and for inlined code, it is the
 * line's own.
 */
const Cost *spots_shapes(Arena *arena, const Analysis *lines);

#endif
