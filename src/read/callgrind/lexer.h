/*
 * Turns body lines into tokens. This is the part of reading that touches every byte. lex() knows
 * nothing of earlier lines, allocates nothing and cannot fail, so any thread can lex any chunk.
 */
#ifndef READ_CALLGRIND_LEXER_H
#define READ_CALLGRIND_LEXER_H

#include "read/callgrind/input.h"

typedef enum TokenKind {
    /* A name token's value is an id. With TOKEN_SPELLED, it is the offset of the text after "=". */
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

/* A LineShape says which fields a cost line has, and which of its positions are wanted. */
typedef struct LineShape {
    uint32_t position_count;       /* the number of positions on a line, at least 1 */
    uint32_t kept_count;           /* the number of positions to keep */
    uint32_t field_of[MOST_SLOTS]; /* by slot: its field, or NONE if it reads as 0 */
    uint32_t event_count;
    uint32_t keeps_jumps; /* 1 if TOKEN_JUMP is wanted; a bool would leave padding for memcmp() */
} LineShape;

enum { MAX_WORDS = 80 * 1024 };

typedef struct Tokens {
    Word *words; /* room for MAX_WORDS */
    size_t count;
    Span text; /* the lines that the tokens stand for */
    uint32_t line_count;
    LineShape shape;
} Tokens;

/*
 * Fills `tokens` from the start of `text`, which is the rest of a chunk. It stops at the first line
 * that is not of the body, or when the words run out.
 */
void lex(Tokens *tokens, Span text, LineShape shape);

/* Returns whether lex() would take this line. */
bool is_body_line(const char *line);

/* scan.c: each function starts within a line, and does not read past its newline. */

typedef struct Scanned {
    const char *end; /* the end of the number, or null if there was none */
    uint64_t value;
    bool overflow; /* The number does not fit, and `value` has wrapped. */
} Scanned;

/* Reads a decimal or hexadecimal number that has no sign. */
Scanned scan_number(const char *at);

/* Reads a number, or a step such as "+3", "-3" or "*". Returns its end, or null if it is bad. */
const char *scan_position(const char *at, uint64_t *position);

typedef struct ScannedCosts {
    bool sound;
    bool overflow; /* The line is unsound because a cost does not fit. */
    uint32_t count;
} ScannedCosts;

/* Reads the rest of the line as costs, and keeps the first `room`. `at` is at the first cost. */
ScannedCosts scan_fields(const char *at, Cost *costs, uint32_t room);

/* Reads costs as scan_fields() does, but `at` is at the blanks that must come before them. */
ScannedCosts scan_costs(const char *at, Cost *costs, uint32_t room);

/* Reads costs as scan_fields() does, after any blanks. Fails if a cost does not fit. */
ScannedCosts scan_cost_list(Errors *errors, const char *at, Cost *costs, uint32_t room);

/* Returns the start of the next line if only blanks are left of this one, and otherwise null. */
const char *scan_line_end(const char *at);

/* Returns the rest of the line without its newline. `end` is the end of the chunk. */
static inline Span rest_of_line(const char *at, const char *end) {
    return span_between(at, memchr(at, '\n', (size_t)(end - at)));
}

/* read_ahead.c */

typedef struct ReadAhead ReadAhead;

ReadAhead *read_ahead_new(Arena *arena, Input *input);

/* Returns the next chunk, as input_next() does. The chunk lasts until the next call. */
Span read_ahead_next(ReadAhead *ahead);

/* Returns the tokens of the current chunk from `at` on. They last until the next call. */
const Tokens *read_ahead_tokens(ReadAhead *ahead, const char *at, LineShape shape);

#endif
