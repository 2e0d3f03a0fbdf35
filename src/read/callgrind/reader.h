/*
 * Chunks of an input, read a few ahead and lexed before they are wanted.
 *
 * A second thread lexes, and so does the caller whenever it would otherwise wait. All else, reading
 * and allocation included, is on the caller's thread. Lexing ahead is a bet that cost lines keep
 * their shape; where a header changes that, the caller lexes again.
 */
#ifndef READ_CALLGRIND_READER_H
#define READ_CALLGRIND_READER_H

#include "read/callgrind/input.h"
#include "read/callgrind/lexer.h"

typedef struct Reader Reader;

Reader *reader_new(Arena *arena, Input *input);

/* The next chunk, as from input_next(). It lasts until the next call. */
Span reader_next(Reader *reader);

/* The tokens of the current chunk from `at` on, as from lex(). They last until the next call. */
const Tokens *reader_tokens(Reader *reader, const char *at, Shape shape);

#endif
