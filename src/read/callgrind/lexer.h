/*
 * Body lines to tokens. This is the part of reading that touches every byte. It knows nothing of
 * what came before, allocates nothing and cannot fail, so any thread can do it for any chunk.
 */
#ifndef READ_CALLGRIND_LEXER_H
#define READ_CALLGRIND_LEXER_H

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

    TOKEN_COSTS, /* the positions that are kept follow, and then the costs; see token_cost_count()
                  */
    TOKEN_CALL,  /* its count follows */
    TOKEN_JUMP,  /* likewise, how often it was taken; only where addresses are kept */

    /* Faults. The value is the offset of the line. */
    TOKEN_BAD_CALL,
    TOKEN_BAD_COSTS,
    TOKEN_BAD_LINE,
    TOKEN_TOO_BIG,

    TOKEN_SPELLED = 32,
} TokenKind;

/* One word of the lexer's output: a token, or a number that follows one. */
typedef union Word {
    uint64_t token;
    uint64_t position;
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

/* The positions that can be kept. Whoever wants the address gets the line too. */
typedef enum PositionKind { POSITION_LINE, POSITION_ADDRESS, POSITION_KINDS } PositionKind;

enum { FIRST_STEP_BIT = 16 };

static inline uint32_t token_cost_count(Word word) {
    return (uint16_t)word.token;
}

/* Whether that position is one to add to the last, modulo 2^64. */
static inline bool token_has_step(Word word, PositionKind kind) {
    return word.token >> (FIRST_STEP_BIT + kind) & 1;
}

/* What a cost line consists of. */
typedef struct Shape {
    uint32_t position_count;           /* 1 or more */
    uint32_t kept_count;               /* how many kinds of position to keep */
    uint32_t field_of[POSITION_KINDS]; /* where each stands in the line; if NONE, it reads as 0 */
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
