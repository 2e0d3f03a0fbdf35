/*
 * Where parts and runs begin and end.
 *
 * An input holds runs, and a run holds parts. A run is what one process wrote; an input has several
 * if Xdebug appended to it, or if files were concatenated. Each run is summed in a profile of its
 * own, since what its names and its order mean is known only at its end.
 *
 * Header lines gather until a body line comes. Only then is it clear whether they begin a part.
 */
#ifndef READ_CALLGRIND_PARTS_H
#define READ_CALLGRIND_PARTS_H

#include "read/callgrind/body.h"
#include "read/callgrind/parse.h"

typedef struct Parts Parts;

/* Runs are added to `sum` as they end. */
Parts *parts_new(Arena *arena, Profile *sum, const ParseOptions *options, Diagnostics *diagnostics);

/* Takes a trimmed line that is not empty, unless it is of the body. Returns whether it did. */
bool parts_take_line(Parts *parts, Span line);

/* Whether lines were taken that have not come into effect. */
bool parts_is_in_header(const Parts *parts);

/* Puts those into effect, and returns the reader for the body lines that follow. */
Body *parts_enter_body(Parts *parts);

/* `within_line` says that the input's last line had no newline. */
void parts_end_input(Parts *parts, bool within_line);

#endif
