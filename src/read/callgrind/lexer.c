/*
 * Nearly all of a profile is short decimal numbers with one space between them. Those are read
 * here, inline; a line with anything else in it is read again through scan.c. Unless its comment
 * says otherwise, each function takes a place in a line, and returns the start of the next line.
 */
#include "read/callgrind/lexer.h"

enum {
    MOST_WORDS_OF_LINE = 2 + MOST_SLOTS + MAX_EVENTS, /* A fold may come before the line. */
    MOST_PER_BYTE = 10000000 / 8, /* A short number has up to seven digits, after one blank. */
};

static const uint64_t NEXT_LINE = UINT64_C(1) << 40;

/* A Lexer stays in registers, since only functions that are inlined get its address. */
typedef struct Lexer {
    Tokens *tokens;
    Word *out;
    uint64_t line; /* the line number, shifted to its place within a token */
    const char *end;
    Word *sums; /* the costs of the token that sums the open record's self costs, or null */
    LineShape shape;

    /* Both of these may hold at the start, since the lines before it are not known. */
    bool may_be_in_call;         /* The next cost line may be that of a call. */
    bool may_have_callee_object; /* A "cob=" may be waiting for its call. */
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
    if ((kind & ~(unsigned)TOKEN_SPELLED) == TOKEN_FUNCTION || kind == TOKEN_FOLD)
        lexer->sums = NULL;
}

static ALWAYS_INLINE const char *skip_line(const Lexer *lexer, const char *at) {
    return (const char *)memchr(at, '\n', (size_t)(lexer->end - at)) + 1;
}

/* Emits a token whose value is the offset of `at`, so that body.c can read the text there. */
static ALWAYS_INLINE const char *emit_text(Lexer *lexer, unsigned kind, const char *at) {
    emit(lexer, kind, (uint64_t)(at - lexer->tokens->text.at));
    return skip_line(lexer, at);
}

/* Returns the start of the next line. */
NEVER_INLINE static const char *add_spelling(Tokens *tokens, TokenKind kind, Span field) {
    const bool has_suffix =
        tokens->shape.has_suffixes &&
        (kind == TOKEN_FUNCTION || kind == TOKEN_CALLEE || kind == TOKEN_OTHER_FUNCTION);
    PUSH(tokens->arena, tokens->spellings,
         spelling_read(field, has_suffix, has_suffix && tokens->shape.keeps_suffixes));
    return span_end(field) + 1;
}

static ALWAYS_INLINE const char *name_field(Lexer *lexer, TokenKind kind, const char *at) {
    if (!RARELY(at[0] != '(' || !is_digit(at[1]))) {
        uint64_t id;
        const char *after = scan_short_number(at + 1, &id);
        if (!RARELY(!HAS_PREFIX(after, ")\n"))) {
            emit(lexer, kind, id);
            return after + 2;
        }
    }
    emit(lexer, kind | TOKEN_SPELLED, lexer->tokens->spellings.count);
    return add_spelling(lexer->tokens, kind, rest_of_line(at, lexer->end));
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
    for (uint32_t i = 0; i < scanned.count; i++) {
        (lexer.out++)->cost = costs[i];
        lexer.tokens->magnitude += costs[i] < 0 ? -(double)costs[i] : (double)costs[i];
    }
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
        at = is_digit(at[1]) ? scan_short_number(at, &value) : at + 1;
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

/* A CostUse says what usual_costs() does with each cost. */
typedef enum CostUse { COST_STORED, COST_ADDED, COST_TAKEN_BACK } CostUse;

/* Reads costs into words, and moves *word past them. The line was usual if this gets to its end. */
static ALWAYS_INLINE const char *usual_costs(const Lexer *lexer, const char *at, Word **word,
                                             CostUse use) {
    const Word *const limit = *word + lexer->shape.event_count;
    for (; *at == ' ' && is_digit(*++at) && !RARELY(*word == limit); ++*word) {
        uint64_t value = (uint64_t)(*at - '0');
        at = is_digit(at[1]) ? scan_short_number(at, &value) : at + 1;
        (*word)->cost = use == COST_STORED  ? (Cost)value
                        : use == COST_ADDED ? (*word)->cost + (Cost)value
                                            : (*word)->cost - (Cost)value;
    }
    return at;
}

/* Adds a line's costs to the sums. Returns null if the line is unusual. */
static ALWAYS_INLINE const char *add_to_sums(const Lexer *lexer, const char *at) {
    const char *end = usual_costs(lexer, at, &(Word *){lexer->sums}, COST_ADDED);
    if (!RARELY(*end != '\n'))
        return end + 1;
    usual_costs(lexer, at, &(Word *){lexer->sums}, COST_TAKEN_BACK);
    return NULL;
}

/* Makes a token of a line's costs. Returns null if the line is unusual. */
static ALWAYS_INLINE const char *emit_costs(Lexer *lexer, const char *at, KeptPositions keeping,
                                            uint64_t steps) {
    Word *const first =
        lexer->out + 1 + (keeping == KEEPING_BOTH ? MOST_SLOTS : keeping != KEEPING_NONE);
    Word *cost = first;
    at = usual_costs(lexer, at, &cost, COST_STORED);
    if (RARELY(*at != '\n'))
        return NULL;
    const bool begins_sum =
        keeping == KEEPING_NONE && !lexer->may_be_in_call && lexer->shape.may_sum;
    while (begins_sum && cost < first + lexer->shape.event_count)
        (cost++)->cost = 0;
    emit(lexer, TOKEN_COSTS, steps + (uint64_t)(cost - first));
    lexer->out = cost;
    lexer->sums = begins_sum ? first : lexer->sums;
    lexer->may_be_in_call = false;
    return at + 1;
}

static ALWAYS_INLINE const char *cost_line(Lexer *lexer, const char *line, KeptPositions keeping) {
    uint64_t steps = 0;
    const char *at = keeping == KEEPING_NONE  ? skip_positions(line, lexer->shape.position_count)
                     : keeping != KEEPING_ANY ? keep_positions(lexer, line, keeping, &steps)
                                              : NULL;
    if (!RARELY(!at))
        at = keeping == KEEPING_NONE && lexer->sums && !lexer->may_be_in_call
                 ? add_to_sums(lexer, at)
                 : emit_costs(lexer, at, keeping, steps);
    if (!RARELY(!at))
        return at;
    lexer->out = any_cost_line(*lexer, line);
    return skip_line(lexer, line);
}

/* Lexes "calls=COUNT TARGET". The target is not needed. */
static ALWAYS_INLINE const char *call_line(Lexer *lexer, const char *line, const char *at) {
    lexer->may_be_in_call = true;
    lexer->may_have_callee_object = false;
    if (HAS_PREFIX(at, "1 0 0\n")) { /* Xdebug writes every call like this. */
        emit(lexer, TOKEN_CALL, 0);
        (lexer->out++)->cost = 1;
        return at + strlen("1 0 0\n");
    }
    Scanned count = {.end = at};
    if (is_digit(*at))
        count.end = scan_short_number(at, &count.value);
    if (RARELY(count.end == at || *count.end != ' ')) {
        const bool is_unknown = *skip_blanks(at) == '-'; /* A negative count means unknown. */
        const Scanned any = scan_number(skip_blanks(at) + is_unknown);
        if (any.overflow || any.value > INT64_MAX)
            return emit_text(lexer, TOKEN_TOO_BIG, line);
        if (!any.end || !(is_blank(*any.end) || scan_line_end(any.end)))
            return emit_text(lexer, TOKEN_BAD_CALL, line);
        count = (Scanned){.end = any.end, .value = is_unknown ? 0 : any.value};
        lexer->tokens->magnitude += (double)count.value;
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

static bool folds_records(const LineShape *shape) {
    return shape->outermost == OUTERMOST_BY_ORDER && shape->may_sum && shape->kept_count == 0 &&
           shape->position_count == 1 && shape->event_count > 0 &&
           shape->event_count <= FOLDED_EVENTS;
}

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
    if (HAS_PREFIX(at, "cob=")) {
        lexer->may_have_callee_object = true;
        return name_field(lexer, TOKEN_CALLEE_OBJECT, at + 4);
    }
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

/* Passes as many of Xdebug's lines as can be folded. */
static ALWAYS_INLINE const char *fold_records(Lexer *lexer, const char *at) {
    Tokens *tokens = lexer->tokens;
    uint32_t line_count;
    at = folds_add(tokens->arena, &tokens->folds, at, !lexer->may_have_callee_object, &line_count);
    if (line_count > 0)
        emit(lexer, TOKEN_FOLD, tokens->folds.ends.count - 2);
    lexer->line += line_count * NEXT_LINE;
    return at;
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

static ALWAYS_INLINE void lex_keeping(Tokens *tokens, KeptPositions keeping, bool folds) {
    Lexer lexer = {tokens,
                   tokens->words.at,
                   .end = span_end(tokens->text),
                   .shape = tokens->shape,
                   .may_be_in_call = true,
                   .may_have_callee_object = true};
    const Word *const full = tokens->words.at + tokens->words.capacity - MOST_WORDS_OF_LINE;
    const char *at = tokens->text.at;
    while (at < lexer.end && !RARELY(lexer.out > full)) {
        if (folds && (at = fold_records(&lexer, at)) == lexer.end)
            break;
        const char *next = body_line(&lexer, at, keeping);
        if (RARELY(!next))
            break;
        at = next;
        lexer.line += NEXT_LINE;
    }
    tokens->words.count = (uint32_t)(lexer.out - tokens->words.at);
    tokens->text = span_between(tokens->text.at, at);
    tokens->line_count = (uint32_t)(lexer.line / NEXT_LINE);
}

/* These two are not inlined, so that the plain loop does not have to share its registers. */
NEVER_INLINE static void lex_with_folds(Tokens *tokens) {
    folds_clear(tokens->arena, &tokens->folds, tokens->text.length);
    lex_keeping(tokens, KEEPING_NONE, true);
}

NEVER_INLINE static void lex_with_positions(Tokens *tokens) {
    const LineShape shape = tokens->shape;
    const bool has_two = shape.position_count == 2;
    if (shape.kept_count == 1 && shape.field_of[0] == shape.position_count - 1)
        lex_keeping(tokens, KEEPING_LAST, false);
    else if (shape.kept_count == 1 && has_two && shape.field_of[0] == 0)
        lex_keeping(tokens, KEEPING_FIRST, false);
    else if (shape.kept_count == 2 && has_two && shape.field_of[0] == 1 && shape.field_of[1] == 0)
        lex_keeping(tokens, KEEPING_BOTH, false);
    else
        lex_keeping(tokens, KEEPING_ANY, false);
}

void lex(Tokens *tokens, Span text, LineShape shape) {
    /* Hardly any text has more words than bytes. */
    const size_t room =
        (text.length < SLICE_BYTES ? text.length : SLICE_BYTES) + MOST_WORDS_OF_LINE;
    if (tokens->words.capacity < room) {
        arena_release(tokens->words.at);
        RESERVE(tokens->arena, tokens->words, (uint32_t)(room + room / 8));
    }
    tokens->spellings.count = 0;
    tokens->text = text;
    tokens->shape = shape;
    tokens->magnitude = 0;
    if (shape.kept_count > 0)
        lex_with_positions(tokens);
    else if (folds_records(&shape))
        lex_with_folds(tokens);
    else
        lex_keeping(tokens, KEEPING_NONE, false);
    tokens->magnitude += (double)tokens->text.length * MOST_PER_BYTE;
}
