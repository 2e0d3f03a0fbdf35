/*
 * Nearly all of a profile is short decimal numbers with one space between them. Those are read
 * here, inline; a line with anything else in it is read again through scan.c. Unless its comment
 * says otherwise, each function takes a place in a line, and returns the start of the next line.
 */
#include "read/callgrind/lexer.h"

#define HAS_PREFIX(at, literal) (memcmp(at, literal, sizeof(literal) - 1) == 0)
#define EACH_BYTE(value) (UINT64_MAX / 0xff * (value))

static const uint64_t NEXT_LINE = UINT64_C(1) << 40;

/*
 * A Lexer is passed by value to functions that are not inlined, so that it can stay in registers.
 */
typedef struct Lexer {
    Word *out;
    uint64_t line; /* the line number, shifted to its place within a token */
    const char *start, *end;
    LineShape shape;
} Lexer;

/*
 * Each choice of positions to keep has a loop of its own, so that no line has to test for it.
 * KEEPING_LAST keeps only the last position. Of Callgrind's "instr line", KEEPING_FIRST keeps the
 * address, and KEEPING_BOTH keeps the line number and then the address.
 */
typedef enum KeptPositions {
    KEEPING_NONE,
    KEEPING_LAST,
    KEEPING_FIRST,
    KEEPING_BOTH,
    KEEPING_ANY
} KeptPositions;

static ALWAYS_INLINE void emit(Lexer *lexer, unsigned kind, uint64_t value) {
    (lexer->out++)->token = lexer->line + ((uint64_t)kind << 32) + value;
}

static ALWAYS_INLINE const char *skip_line(const Lexer *lexer, const char *at) {
    return (const char *)memchr(at, '\n', (size_t)(lexer->end - at)) + 1;
}

/* Emits a token whose value is the offset of `at`, so that body.c can read the text there. */
static ALWAYS_INLINE const char *emit_text(Lexer *lexer, unsigned kind, const char *at) {
    emit(lexer, kind, (uint64_t)(at - lexer->start));
    return skip_line(lexer, at);
}

/* Reads one to seven digits at `at`, and returns their end. The caller must check for more. */
static ALWAYS_INLINE const char *short_number(const char *at, uint64_t *value) {
#if defined(HAVE_BUILTINS) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    /* Convert all digits at once, since a branch on their number is often mispredicted. */
    uint64_t word;
    memcpy(&word, at, sizeof word);
    word ^= EACH_BYTE('0');
    const uint64_t others = ((word + EACH_BYTE(0x80 - 10)) | word) & EACH_BYTE(0x80);
    const unsigned bits = (unsigned)__builtin_ctzll(others | UINT64_C(1) << 63) & ~7U;

    /* Right-align the digits, and then join them in twos, fours and eights. */
    word <<= 64 - bits;
    word = (word * (10 << 8 | 1) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
    word = (word * (100 << 16 | 1) >> 16) & UINT64_C(0x0000ffff0000ffff);
    *value = word * (UINT64_C(10000) << 32 | 1) >> 32;
    return at + bits / 8;
#else
    *value = 0;
    for (const char *limit = at + 7; at < limit && is_digit(*at); at++)
        *value = *value * 10 + (uint64_t)(*at - '0');
    return at;
#endif
}

static ALWAYS_INLINE const char *name_field(Lexer *lexer, TokenKind kind, const char *at) {
    if (!RARELY(at[0] != '(' || !is_digit(at[1]))) {
        uint64_t id;
        const char *after = short_number(at + 1, &id);
        if (!RARELY(!HAS_PREFIX(after, ")\n"))) {
            emit(lexer, kind, id);
            return after + 2;
        }
    }
    return emit_text(lexer, kind | TOKEN_SPELLED, at);
}

/* Costs */

static ALWAYS_INLINE bool starts_cost_line(char c) {
    return is_digit(c) || c == '+' || c == '*' || c == '-';
}

/* Reads the positions into the words after the token. Returns their end, or null if one is bad. */
static const char *any_positions(const Lexer *lexer, const char *at, uint64_t *steps) {
    for (uint32_t i = 0; at && i < lexer->shape.position_count; i++) {
        const char *field = skip_blanks(at);
        uint64_t position = 0;
        at = i == 0 || field > at ? scan_position(field, &position) : NULL;
        for (uint32_t slot = 0; slot < lexer->shape.kept_count; slot++) {
            if (i == lexer->shape.field_of[slot]) {
                lexer->out[1 + slot].position = position;
                *steps |= (uint64_t)!is_digit(*field) << (FIRST_STEP_BIT + slot);
            }
        }
    }
    return at;
}

/* Lexes a cost line of any form. Returns the end of the words that it wrote. */
NEVER_INLINE static Word *any_cost_line(Lexer lexer, const char *line) {
    uint64_t steps = 0;
    memset(lexer.out + 1, 0, lexer.shape.kept_count * sizeof(Word));
    const char *at = any_positions(&lexer, line, &steps);
    Cost costs[MAX_EVENTS];
    const ScannedCosts scanned =
        at ? scan_costs(at, costs, lexer.shape.event_count) : (ScannedCosts){0};
    if (!scanned.sound) {
        emit_text(&lexer, scanned.overflow ? TOKEN_TOO_BIG : TOKEN_BAD_COSTS, line);
        return lexer.out;
    }
    emit(&lexer, TOKEN_COSTS, steps + scanned.count);
    lexer.out += lexer.shape.kept_count;
    for (uint32_t i = 0; i < scanned.count; i++)
        (lexer.out++)->cost = costs[i];
    return lexer.out;
}

static ALWAYS_INLINE bool is_hex_digit(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'f');
}

/* Returns the end of the positions without working them out, or null if one has an unusual form. */
static ALWAYS_INLINE const char *skip_positions(const char *at, uint32_t count) {
    for (;;) {
        if (*at == '*') {
            at++;
        } else if (RARELY(at[1] == 'x') && at[0] == '0' && is_hex_digit(at[2])) {
            for (at += 3; is_hex_digit(*at);)
                at++;
        } else {
            if (!is_digit(*at) && RARELY((*at != '+' && *at != '-') || !is_digit(*++at)))
                return NULL;
            while (is_digit(*++at))
                continue;
        }
        if (--count == 0)
            return at;
        if (RARELY(*at++ != ' '))
            return NULL;
    }
}

/* Reads a position into its slot after the token. Returns null if it has an unusual form. */
static ALWAYS_INLINE const char *usual_position(const Lexer *lexer, const char *at, uint32_t slot,
                                                bool is_address, uint64_t *steps) {
    const char sign = *at;
    uint64_t value = 0;
    if (sign == '*') {
        at++;
    } else if (is_address && RARELY(sign == '0')) {
        at = scan_position(at, &value);
    } else {
        at += sign == '+' || sign == '-';
        if (RARELY(!is_digit(*at)))
            return NULL;
        value = (uint64_t)(*at - '0');
        at = is_digit(at[1]) ? short_number(at, &value) : at + 1;
    }
    lexer->out[1 + slot].position = sign == '-' ? 0 - value : value;
    *steps |= (uint64_t)!is_digit(sign) << (FIRST_STEP_BIT + slot);
    return at;
}

/* Passes the positions of a cost line, and keeps those that are wanted. */
static ALWAYS_INLINE const char *keep_positions(const Lexer *lexer, const char *at,
                                                KeptPositions keeping, uint64_t *steps) {
    if (keeping != KEEPING_LAST || lexer->shape.position_count > 1) {
        at = keeping != KEEPING_LAST
                 ? usual_position(lexer, at, keeping == KEEPING_BOTH, true, steps)
                 : skip_positions(at, lexer->shape.position_count - 1);
        if (RARELY(!at || *at++ != ' '))
            return NULL;
    }
    return keeping == KEEPING_FIRST ? skip_positions(at, 1)
                                    : usual_position(lexer, at, 0, false, steps);
}

static ALWAYS_INLINE const char *cost_line(Lexer *lexer, const char *line, KeptPositions keeping) {
    uint64_t steps = 0;
    const char *at = keeping == KEEPING_NONE  ? skip_positions(line, lexer->shape.position_count)
                     : keeping != KEEPING_ANY ? keep_positions(lexer, line, keeping, &steps)
                                              : NULL;
    if (!RARELY(!at)) {
        Word *const first =
            lexer->out + 1 + (keeping == KEEPING_BOTH ? MOST_SLOTS : keeping != KEEPING_NONE);
        Word *cost = first;
        const Word *const limit = cost + lexer->shape.event_count;
        while (*at == ' ' && is_digit(*++at) && !RARELY(cost == limit)) {
            uint64_t value = (uint64_t)(*at - '0');
            at = is_digit(at[1]) ? short_number(at, &value) : at + 1;
            (cost++)->cost = (Cost)value;
        }
        if (!RARELY(*at != '\n')) {
            emit(lexer, TOKEN_COSTS, steps + (uint64_t)(cost - first));
            lexer->out = cost;
            return at + 1;
        }
    }
    lexer->out = any_cost_line(*lexer, line);
    return skip_line(lexer, line);
}

/* Lexes "calls=COUNT TARGET". The target is not needed. */
static ALWAYS_INLINE const char *call_line(Lexer *lexer, const char *line, const char *at) {
    if (HAS_PREFIX(at, "1 0 0\n")) { /* Xdebug writes every call like this. */
        emit(lexer, TOKEN_CALL, 0);
        (lexer->out++)->cost = 1;
        return at + strlen("1 0 0\n");
    }
    Scanned count = {.end = at};
    if (is_digit(*at))
        count.end = short_number(at, &count.value);
    if (RARELY(count.end == at || *count.end != ' ')) {
        const bool is_unknown = *skip_blanks(at) == '-'; /* A negative count means unknown. */
        const Scanned any = scan_number(skip_blanks(at) + is_unknown);
        if (any.overflow || any.value > INT64_MAX)
            return emit_text(lexer, TOKEN_TOO_BIG, line);
        if (!any.end || !(is_blank(*any.end) || scan_line_end(any.end)))
            return emit_text(lexer, TOKEN_BAD_CALL, line);
        count = (Scanned){.end = any.end, .value = is_unknown ? 0 : any.value};
    }
    emit(lexer, TOKEN_CALL, 0);
    (lexer->out++)->cost = (Cost)count.value;
    return skip_line(lexer, count.end);
}

/*
 * Lexes "jump=TAKEN TARGET" or "jcnd=TAKEN/EXECUTED TARGET". Valgrind's manual gives the second as
 * "jcnd=EXECUTED TAKEN TARGET", which is read too.
 */
static ALWAYS_INLINE const char *jump_line(Lexer *lexer, const char *line) {
    Scanned taken = scan_number(skip_blanks(line + strlen("jump=")));
    if (taken.end && line[1] == 'c' && *taken.end != '/')
        taken = scan_number(skip_blanks(taken.end));
    if (!taken.end || taken.overflow || taken.value > INT64_MAX)
        return emit_text(lexer, taken.end ? TOKEN_TOO_BIG : TOKEN_BAD_LINE, line);
    emit(lexer, TOKEN_JUMP, 0);
    (lexer->out++)->cost = (Cost)taken.value;
    return skip_line(lexer, line);
}

/* Lines */

bool is_body_line(const char *line) {
    const char *at = line;
    while (*at >= 'a' && *at <= 'z')
        at++;
    if (at == line)
        return starts_cost_line(*at);
    return *at == '=' && !span_is(span_between(line, at), "totals");
}

static ALWAYS_INLINE const char *rare_line(Lexer *lexer, const char *at, KeptPositions keeping) {
    if ((HAS_PREFIX(at, "jcnd=") || HAS_PREFIX(at, "jump=")) && is_digit(*skip_blanks(at + 5)))
        return keeping >= KEEPING_BOTH && lexer->shape.keeps_jumps ? jump_line(lexer, at)
                                                                   : skip_line(lexer, at);
    if (HAS_PREFIX(at, "fi=") || HAS_PREFIX(at, "fe="))
        return name_field(lexer, TOKEN_INLINED_FILE, at + 3);
    if (HAS_PREFIX(at, "cob="))
        return name_field(lexer, TOKEN_CALLEE_OBJECT, at + 4);
    if (HAS_PREFIX(at, "ob="))
        return name_field(lexer, TOKEN_OBJECT, at + 3);
    if (HAS_PREFIX(at, "jfi="))
        return name_field(lexer, TOKEN_OTHER_FILE, at + 4);
    if (HAS_PREFIX(at, "jfn=") || HAS_PREFIX(at, "frfn="))
        return name_field(lexer, TOKEN_OTHER_FUNCTION, at + (*at == 'j' ? 4 : 5));
    if (HAS_PREFIX(at, "rcalls="))
        return call_line(lexer, at, at + strlen("rcalls="));
    /* "cfni=" names the inlined function that the next lines are of. */
    if (HAS_PREFIX(at, "cfni=") || HAS_PREFIX(at, "rec=") || HAS_PREFIX(at, "bb=") ||
        HAS_PREFIX(at, "ln="))
        return skip_line(lexer, at);
    return is_body_line(at) ? emit_text(lexer, TOKEN_BAD_LINE, at) : scan_line_end(at);
}

/* Lexes one line. Returns null if it is not a body line. */
static ALWAYS_INLINE const char *body_line(Lexer *lexer, const char *at, KeptPositions keeping) {
    if (*at <= '9') {
        if (*at == '\n')
            return at + 1;
        if (starts_cost_line(*at))
            return cost_line(lexer, at, keeping);
    } else if (*at == 'c') {
        if (HAS_PREFIX(at, "cfn="))
            return name_field(lexer, TOKEN_CALLEE, at + 4);
        if (HAS_PREFIX(at, "calls="))
            return call_line(lexer, at, at + 6);
        if (HAS_PREFIX(at, "cfl=") || HAS_PREFIX(at, "cfi="))
            return name_field(lexer, TOKEN_CALLEE_FILE, at + 4);
    } else if (*at == 'f') {
        if (HAS_PREFIX(at + 1, "n="))
            return name_field(lexer, TOKEN_FUNCTION, at + 3);
        if (HAS_PREFIX(at + 1, "l="))
            return name_field(lexer, TOKEN_FILE, at + 3);
    }
    return rare_line(lexer, at, keeping);
}

static ALWAYS_INLINE void lex_keeping(Tokens *tokens, Span text, LineShape shape,
                                      KeptPositions keeping) {
    Lexer lexer = {.out = tokens->words, .start = text.at, .end = span_end(text), .shape = shape};
    /*
     * A line yields no more words than it has bytes, unless it is given a position that it lacks.
     */
    const size_t safe_count = MAX_WORDS - (1 + MOST_SLOTS + MAX_EVENTS);
    const char *const stop = text.at + (text.length < safe_count ? text.length : safe_count);
    const char *at = text.at;
    while (at < stop && (keeping != KEEPING_ANY || lexer.out < tokens->words + safe_count)) {
        const char *next = body_line(&lexer, at, keeping);
        if (RARELY(!next))
            break;
        at = next;
        lexer.line += NEXT_LINE;
    }
    tokens->count = (size_t)(lexer.out - tokens->words);
    tokens->text = span_between(text.at, at);
    tokens->line_count = (uint32_t)(lexer.line / NEXT_LINE);
    tokens->shape = shape;
}

/* This function is not inlined, so that the plain loop does not have to share its registers. */
NEVER_INLINE static void lex_with_positions(Tokens *tokens, Span text, LineShape shape) {
    const bool has_two = shape.position_count == 2;
    if (shape.kept_count == 1 && shape.field_of[0] == shape.position_count - 1)
        lex_keeping(tokens, text, shape, KEEPING_LAST);
    else if (shape.kept_count == 1 && has_two && shape.field_of[0] == 0)
        lex_keeping(tokens, text, shape, KEEPING_FIRST);
    else if (shape.kept_count == 2 && has_two && shape.field_of[0] == 1 && shape.field_of[1] == 0)
        lex_keeping(tokens, text, shape, KEEPING_BOTH);
    else
        lex_keeping(tokens, text, shape, KEEPING_ANY);
}

void lex(Tokens *tokens, Span text, LineShape shape) {
    if (shape.kept_count > 0)
        lex_with_positions(tokens, text, shape);
    else
        lex_keeping(tokens, text, shape, KEEPING_NONE);
}
