/*
 * The text files of a recording have one syntax. Each line is a key, a blank and a value, and the
 * last line is "end".
 */
#ifndef READ_KEYED_LINES_H
#define READ_KEYED_LINES_H

#include "base/text.h"

/* Adds a line. A backslash, a newline or a carriage return in the value is escaped. */
void keyed_line_add(Text *text, const char *key, const char *value);

/* Takes one line, whose value lasts until the next call. Returns false if it is malformed. */
typedef bool KeyedLineReader(void *context, Span key, const char *value);

/*
 * Passes each line before "end" to `take`. Fails, with the path and the line's number, if the file
 * cannot be read, is cut short or has a malformed line.
 */
void keyed_lines_read(Arena *arena, const char *path, KeyedLineReader *take, void *context);

/*
 * Reads a number up to `most` from the start of a value, and steps past it and one blank.
 * Returns false if there is no such number.
 */
bool keyed_number(const char **value, uint64_t most, uint64_t *number);

#endif
