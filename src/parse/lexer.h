/*
 * Body lines to tokens. This is the part of reading that touches every byte. It knows nothing of
 * what came before, allocates nothing and cannot fail, so any thread can do it for any chunk.
 */
#ifndef PARSE_LEXER_H
#define PARSE_LEXER_H

#include "base/text.h"
#include "profile/cost.h"

typedef enum TokenKind {
    /* Names. The value is an id; or with TOKEN_SPELLED added, the offset of the text after "=". */
    TOKEN_OBJECT,
    TOKEN_FILE,
    TOKEN_INLINED_FILE,
    TOKEN_FUNCTION,
    TOKEN_CALLEE_OBJECT,
    TOKEN_CALLEE_FILE,
    TOKEN_CALLEE,
    TOKEN_OTHER_FILE, /* these two bear on no cost, but can define an id */
    TOKEN_OTHER_FUNCTION,

    TOKEN_LINE,      /* the source line of the costs that come next */
    TOKEN_LINE_STEP, /* the same, to add to the last one, modulo 2^32 */
    TOKEN_COSTS,     /* the value says how many follow */
    TOKEN_CALL,      /* its count follows */

    /* Faults. The value is the offset of the line. */
    TOKEN_BAD_CALL,
    TOKEN_BAD_COSTS,
    TOKEN_BAD_LINE,
    TOKEN_TOO_BIG,

    TOKEN_SPELLED = 32,
} TokenKind;

/* One word of the lexer's output: a token, or a cost that follows one. */
typedef union Word {
    uint64_t token;
    Cost cost;
} Word;

static inline uint32_t token_value(Word word) {
    return (uint32_t)word.token;
}

static inline unsigned token_kind(Word word) {
    return (unsigned)(word.token >> 32) & 0xff;
}

/* How many lines lie between the start of the text and the token's own. */
static inline uint32_t token_line(Word word) {
    return (uint32_t)(word.token >> 40);
}

/* What a cost line consists of. */
typedef struct Shape {
    uint32_t position_count; /* 1 or more */
    uint32_t line_position;  /* which of those to make a token of; NONE to skip them all */
    uint32_t event_count;
} Shape;

enum { MAX_WORDS = 80 * 1024 };

typedef struct Tokens {
    Word *words; /* room for MAX_WORDS */
    size_t count;
    Span text; /* the lines that they stand for */
    uint32_t line_count;
    Shape shape;
} Tokens;

/*
 * Fills `tokens` from the start of `text`, which is the rest of a chunk. It stops at the first line
 * that is not of the body, or when the words run out.
 */
void lex(Tokens *tokens, Span text, Shape shape);

/* Whether lex() would take this line. */
bool is_body_line(const char *line);

#endif
