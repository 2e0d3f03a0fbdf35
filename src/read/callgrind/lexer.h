/*
 * Turns body lines into tokens. This is the part of reading that touches every byte. lex() knows
 * nothing of the lines before its text, so any thread can lex any slice.
 *
 * The fewer tokens there are, the less is left for the one thread that reads them all. So where no
 * positions are kept, the self costs of a record become one token, and so do many of Xdebug's
 * records.
 */
#ifndef READ_CALLGRIND_LEXER_H
#define READ_CALLGRIND_LEXER_H

#include "read/callgrind/fold.h"
#include "read/callgrind/header.h"
#include "read/callgrind/name_table.h"
#include "read/callgrind/scan.h"

typedef enum TokenKind {
    /* A name token's value is an id. With TOKEN_SPELLED, it is the number of a Spelling. */
    TOKEN_OBJECT,
    TOKEN_FILE,
    TOKEN_INLINED_FILE,
    TOKEN_FUNCTION,
    TOKEN_CALLEE_OBJECT,
    TOKEN_CALLEE_FILE,
    TOKEN_CALLEE,
    TOKEN_OTHER_FILE, /* The two OTHER tokens bear on no cost, but their lines can define an id. */
    TOKEN_OTHER_FUNCTION,

    TOKEN_COSTS, /* The kept positions follow this token, and then token_cost_count() costs. */
    TOKEN_CALL,  /* The number of calls follows this token. */
    TOKEN_JUMP,  /* The number of jumps taken follows. */
    TOKEN_FOLD,  /* The token's value is the number of a fold. */

    /* A fault token's value is the offset of the faulty line. */
    TOKEN_BAD_CALL,
    TOKEN_BAD_COSTS,
    TOKEN_BAD_LINE,
    TOKEN_TOO_BIG,

    TOKEN_SPELLED = 32,
} TokenKind;

/* A Word of the lexer's output is a token, or a number that follows one. */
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

/* Returns how many lines lie between the start of the lexed text and the token's own line. */
static inline uint32_t token_line(Word word) {
    return (uint32_t)(word.token >> 40);
}

/* The positions that are kept have slots 0 and 1 after their token. */
enum { MOST_SLOTS = 2, FIRST_STEP_BIT = 16 };

static inline uint32_t token_cost_count(Word word) {
    return (uint16_t)word.token;
}

/* Returns whether a cost line's position is relative: a step to add to the base, modulo 2^64. */
static inline bool token_has_step(Word word, uint32_t slot) {
    return word.token >> (FIRST_STEP_BIT + slot) & 1;
}

/* A LineShape says which fields a line has, and which are wanted. It has no padding. */
typedef struct LineShape {
    uint32_t position_count;       /* the number of positions on a line, at least 1 */
    uint32_t kept_count;           /* the number of positions to keep */
    uint32_t field_of[MOST_SLOTS]; /* by slot: its field, or NONE if it reads as 0 */
    uint32_t event_count;
    OutermostSource outermost;
    bool keeps_jumps;                  /* TOKEN_JUMP is wanted. */
    bool has_suffixes, keeps_suffixes; /* See spelling_read(), which gets these for functions. */
    bool may_sum; /* Costs may be summed in any order, since no sum comes near an overflow. */
} LineShape;

/* Tokens is ready for use when it is zeroed and given an arena. */
typedef struct Tokens {
    Arena *arena;
    ARRAY(Word) words;
    ARRAY(Spelling) spellings;
    Folds folds;
    Span text; /* the lines that the tokens stand for */
    uint32_t line_count;
    double magnitude; /* a bound on the sum of all costs and counts in the text, without signs */
    LineShape shape;
} Tokens;

/*
 * Fills `tokens` from the start of `text`, which is the rest of a slice. It stops at the first line
 * that is not of the body, or when the words run out.
 */
void lex(Tokens *tokens, Span text, LineShape shape);

/* Returns whether lex() would take this line. */
bool is_body_line(const char *line);

#endif
