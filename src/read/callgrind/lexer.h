/*
 * Body lines to tokens. This is the part of reading that touches every byte. It knows nothing of
 * what came before, allocates nothing and cannot fail, so any thread can do it for any chunk.
 */
#ifndef READ_CALLGRIND_LEXER_H
#define READ_CALLGRIND_LEXER_H

#include "read/callgrind/input.h"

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
typedef struct LineShape {
    uint32_t position_count;           /* 1 or more */
    uint32_t kept_count;               /* how many kinds of position to keep */
    uint32_t field_of[POSITION_KINDS]; /* where each stands in the line; if NONE, it reads as 0 */
    uint32_t event_count;
} LineShape;

enum { MAX_WORDS = 80 * 1024 };

typedef struct Tokens {
    Word *words; /* room for MAX_WORDS */
    size_t count;
    Span text; /* the lines that they stand for */
    uint32_t line_count;
    LineShape shape;
} Tokens;

/*
 * Fills `tokens` from the start of `text`, which is the rest of a chunk. It stops at the first line
 * that is not of the body, or when the words run out.
 */
void lex(Tokens *tokens, Span text, LineShape shape);

/* Whether lex() would take this line. */
bool is_body_line(const char *line);

/* scan.c: each function starts within a line, and does not read past its newline. */

typedef struct Scanned {
    const char *end; /* null if there was no number */
    uint64_t value;
    bool overflow; /* the value has wrapped */
} Scanned;

/* A decimal or hexadecimal number, without a sign. */
Scanned scan_number(const char *at);

/* A number, or a step from the last position: "+3", "-3", or "*" for none. Returns its end. */
const char *scan_position(const char *at, uint64_t *position);

typedef struct ScannedCosts {
    bool sound;
    bool overflow; /* it is unsound because a cost does not fit */
    uint32_t count;
} ScannedCosts;

/* The rest of the line as costs, each after blanks. Only the first `room` are kept and counted. */
ScannedCosts scan_costs(const char *at, Cost *costs, uint32_t room);

/* The same from the first cost on. */
ScannedCosts scan_fields(const char *at, Cost *costs, uint32_t room);

/* The same after any blanks, where a cost that does not fit is an error. */
ScannedCosts scan_cost_list(Errors *errors, const char *at, Cost *costs, uint32_t room);

/* The start of the next line if only blanks are left of this one, and otherwise null. */
const char *scan_line_end(const char *at);

/* The rest of the line, without its newline. `end` is that of the chunk. */
static inline Span rest_of_line(const char *at, const char *end) {
    return span_between(at, memchr(at, '\n', (size_t)(end - at)));
}

/* read_ahead.c */

typedef struct ReadAhead ReadAhead;

ReadAhead *read_ahead_new(Arena *arena, Input *input);

/* The next chunk, as from input_next(). It lasts until the next call. */
Span read_ahead_next(ReadAhead *ahead);

/* The tokens of the current chunk from `at` on, as from lex(). They last until the next call. */
const Tokens *read_ahead_tokens(ReadAhead *ahead, const char *at, LineShape shape);

#endif
