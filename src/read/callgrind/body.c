#include "read/callgrind/body.h"

#include "read/callgrind/name_table.h"
#include "read/callgrind/position.h"

#include <inttypes.h>

/* These are the names that earlier lines set for the next cost line. NONE means not given. */
typedef struct NamesInForce {
    StringId object;
    StringId outer_file; /* the file from "fl=" */
    StringId file;       /* the file from "fl=", or from a later "fi=" or "fe=" */

    FunctionKey function;
    bool nested;      /* The function's name has a depth. */
    FunctionId found; /* the function's id if the profile is known to have it, or NONE */

    StringId callee_object, callee_file;
    Name *callee;      /* a name in the table of functions, or else `kept_callee` */
    Name kept_callee;  /* a copy of the callee, made before a table changes */
    uint64_t suffix;   /* what tells the function's context from its others, if contexts are kept */
    ContextId context; /* valid only if contexts are kept and `found` is not NONE */
} NamesInForce;

/* An OpenCall is a "calls=" line that waits for its cost line. */
typedef struct OpenCall {
    uint64_t line; /* the number of the "calls=" line, or 0 if no call waits */
    Cost count;    /* the number of calls, or negative if the call is to be ignored */
} OpenCall;

struct Body {
    Recorder *recorder;
    Diagnostics *diagnostics;
    bool only_self_moves;
    bool keep_suffixes; /* The producer's names give contexts, and the options want them. */
    LineShape shape;
    double magnitude; /* the sum of the magnitudes of all tokens so far */
    NameTable objects, files, functions;
    NamesInForce scope;
    OpenCall call;
    SitePosition position; /* valid only if sites or fragments are kept */
};

/* Each level of detail has a loop of its own, so that no line has to test for a higher one. */
typedef enum Detail {
    DETAIL_NONE,
    DETAIL_CONTEXTS,
    DETAIL_SITES,
    DETAIL_FRAGMENTS,
    DETAIL_ALL
} Detail;

static ALWAYS_INLINE bool keeps_sites(Detail detail) {
    return detail == DETAIL_SITES || detail == DETAIL_ALL;
}

/* Names */

/* Returns the rest of the line that a token refers to by its offset. */
static Span text_of(const Tokens *tokens, Word token) {
    return rest_of_line(tokens->text.at + token_value(token), span_end(tokens->text));
}

/* Reads a name that is spelled out, or an id that turned out to have no definition. */
NEVER_INLINE static Name *new_name(Body *body, NameTable *table, const Tokens *tokens, Word token) {
    NamesInForce *scope = &body->scope;
    scope->kept_callee = *scope->callee;
    scope->callee = &scope->kept_callee;

    char id[16];
    Spelling spelling;
    if (token_kind(token) & TOKEN_SPELLED) {
        spelling = tokens->spellings.at[token_value(token)];
    } else {
        snprintf(id, sizeof id, "(%" PRIu32 ")", token_value(token));
        spelling = spelling_read(span_of(id), false, false);
    }
    NameFault fault;
    Name *name = name_table_read(table, &spelling, &fault);
    if (fault != NAME_SOUND)
        diagnostics_fault(body->diagnostics,
                          fault == NAME_UNDEFINED
                              ? "an id with no definition stands for its own text"
                              : "a name has a NUL byte, read as '?'",
                          spelling.field);
    return name;
}

static ALWAYS_INLINE Name *name_of(Body *body, NameTable *table, const Tokens *tokens, Word token) {
    Name *name = RARELY(token_kind(token) & TOKEN_SPELLED)
                     ? NULL
                     : name_table_find(table, token_value(token));
    return RARELY(!name) ? new_name(body, table, tokens, token) : name;
}

static ALWAYS_INLINE bool has_key(const Profile *profile, FunctionId function, FunctionKey key) {
    const FunctionKey *known = &profile->functions.at[function].key;
    return known->name == key.name && known->file == key.file && known->object == key.object;
}

/*
 * Returns the function's id, or NONE. A name nearly always means the one that it meant last time.
 */
static ALWAYS_INLINE FunctionId find_function(const Profile *profile, Name *name, FunctionKey key) {
    if (!RARELY(name->guess >= profile->functions.count) &&
        !RARELY(!has_key(profile, name->guess, key)))
        return name->guess;
    const FunctionId found = profile_find_function(profile, key);
    /* A function that is missing is about to be added, and will get the next id. */
    name->guess = (found == NONE ? profile->functions.count : found) & INT32_MAX;
    return found;
}

/* Returns the context that this name meant last time, or NONE if that one does not fit. */
static ContextId guess_context(const Profile *profile, const Name *name, FunctionKey key,
                               uint64_t suffix) {
    const Context *guess =
        name->guess < profile->contexts.count ? &profile->contexts.at[name->guess] : NULL;
    return guess && guess->above == suffix && has_key(profile, guess->function, key) ? name->guess
                                                                                     : NONE;
}

static ContextId find_context(Profile *profile, FunctionId function, uint64_t suffix, bool nested) {
    return profile_context(
        profile, (Context){suffix, function, .depth = nested ? DEPTH_NESTED : DEPTH_OUTERMOST});
}

/* Returns what tells the context of a name from the others of its function. */
static uint64_t suffix_in_context(const Body *body, const Name *name) {
    return body->shape.keeps_suffixes ? name->suffix | 1 : 1U + name->nested;
}

static ALWAYS_INLINE void set_function(Body *body, Name *name, Detail detail) {
    const Profile *profile = body->recorder->profile;
    NamesInForce *scope = &body->scope;
    if (detail >= DETAIL_FRAGMENTS)
        position_settle(&body->position, body->recorder);
    recorder_close(body->recorder, detail >= DETAIL_CONTEXTS);
    if (scope->outer_file != NONE)
        scope->file = scope->outer_file;
    scope->function = (FunctionKey){name->text, scope->file, scope->object, 0};
    scope->nested = name->nested;
    if (!(detail >= DETAIL_CONTEXTS && body->keep_suffixes)) {
        scope->found = find_function(profile, name, scope->function);
        return;
    }
    scope->suffix = suffix_in_context(body, name);
    scope->context = guess_context(profile, name, scope->function, scope->suffix);
    scope->found = scope->context == NONE ? NONE : profile->contexts.at[scope->context].function;
    if (scope->context == NONE) /* The context is probably new, and will get the next id. */
        name->guess = profile->contexts.count & INT32_MAX;
}

/* Costs and calls */

NEVER_INLINE static FunctionId new_function(const Body *body) {
    const Recorder *recorder = body->recorder;
    FunctionKey key = body->scope.function;
    if (recorder->event_count == 0)
        error_fail(recorder->errors,
                   "not a callgrind-format profile: a line of numbers comes before "
                   "any 'events:' line");
    if (key.name == NONE)
        key = (FunctionKey){STRING_UNKNOWN, body->scope.file, body->scope.object, 0};
    return profile_function(recorder->profile, key);
}

/* Opens the record at its first cost line or call, since a bare "fn=" creates no function. */
static ALWAYS_INLINE void open_record(Body *body, Detail detail) {
    NamesInForce *scope = &body->scope;
    recorder_open(body->recorder, RARELY(scope->found == NONE) ? new_function(body) : scope->found,
                  scope->nested);
    if (detail >= DETAIL_CONTEXTS && body->keep_suffixes)
        body->recorder->context =
            scope->found != NONE ? scope->context
                                 : find_context(body->recorder->profile, body->recorder->function,
                                                scope->suffix, scope->nested);
    else if (detail >= DETAIL_FRAGMENTS)
        body->recorder->context = body->recorder->function;
    if (detail >= DETAIL_FRAGMENTS)
        position_open_record(&body->position, body->recorder);
}

static ALWAYS_INLINE void add_self(Body *body, const Word *costs, size_t count, Detail detail) {
    if (body->recorder->function == NONE)
        open_record(body, detail);
    if (detail >= DETAIL_FRAGMENTS)
        position_find_frame(&body->position, body->recorder);
    recorder_add_self(body->recorder, costs, count);
    if (keeps_sites(detail))
        position_add_to_site(&body->position, body->recorder, body->scope.file, costs, count);
}

static ContextId callee_context(const Body *body, FunctionKey key) {
    Profile *profile = body->recorder->profile;
    Name *name = body->scope.callee;
    const uint64_t suffix = suffix_in_context(body, name);
    if (guess_context(profile, name, key, suffix) == NONE)
        name->guess =
            find_context(profile, profile_function(profile, key), suffix, name->nested) & INT32_MAX;
    return name->guess;
}

static ALWAYS_INLINE void add_call(Body *body, const Word *costs, size_t count, Detail detail) {
    Profile *profile = body->recorder->profile;
    NamesInForce *scope = &body->scope;
    if (RARELY(body->recorder->function == NONE))
        open_record(body, detail);
    Name *name = scope->callee;
    const FunctionKey key = {
        name->text, scope->callee_file == NONE ? scope->file : scope->callee_file,
        scope->callee_object == NONE ? scope->object : scope->callee_object, 0};
    const ContextId context =
        detail >= DETAIL_CONTEXTS && body->keep_suffixes ? callee_context(body, key) : NONE;
    FunctionId callee = context != NONE ? profile->contexts.at[context].function
                                        : find_function(profile, name, key);
    if (RARELY(callee == NONE))
        callee = profile_add_function(profile, key);
    const CallId call = recorder_add_call(
        body->recorder, (RecordedCall){callee, name->text, name->nested, body->call.count}, costs,
        count);
    if (detail >= DETAIL_FRAGMENTS)
        position_find_frame(&body->position, body->recorder);
    if (keeps_sites(detail))
        recorder_add_to_row(
            body->recorder, COLUMN_SITE,
            position_site(&body->position, body->recorder, scope->file, callee, body->call.count),
            costs, count);
    const ArcId arc =
        context != NONE ? profile_arc(profile, body->recorder->context, context, call) : call;
    if (context != NONE)
        recorder_add_arc(body->recorder, arc, body->call.count, costs, count);
    if (detail >= DETAIL_FRAGMENTS)
        position_add_call(&body->position, body->recorder, arc, body->call.count, costs, count);
}

static ALWAYS_INLINE void close_call(Body *body) {
    body->call.line = 0;
    body->scope.callee_file = body->scope.callee_object = NONE;
}

static void abandon_call(Body *body, const char *why) {
    diagnostics_fault_at(body->diagnostics, body->call.line, why, span_of("calls="));
    close_call(body);
}

/* Opens a call even if it is faulty, so that its costs are not taken for self costs. */
static ALWAYS_INLINE void open_call(Body *body, Cost count) {
    if (RARELY(body->scope.callee->text == NONE) && count >= 0) {
        diagnostics_fault(body->diagnostics, "ignored a call with no 'cfn='", span_of("calls="));
        count = -1;
    }
    body->call = (OpenCall){body->diagnostics->where.line, count};
}

/* Folds */

/* Finds the function that the ids of a row mean. The row of a record begins with an empty line. */
static void resolve_row(Body *body, const Tokens *tokens, FoldedRow *row, uint64_t first_line) {
    Profile *profile = body->recorder->profile;
    body->diagnostics->where.line = first_line + row->line + (row->caller == NONE);
    const StringId file = name_of(body, &body->files, tokens, (Word){row->file})->text;
    body->diagnostics->where.line++;
    Name *name = name_of(body, &body->functions, tokens, (Word){row->name});
    const FunctionKey key = {name->text, file, body->scope.object, 0};
    const FunctionId found = find_function(profile, name, key);
    row->function = found == NONE ? profile_add_function(profile, key) : found;
    row->text = name->text;
}

/* Reads a fold, and leaves in force the names that its lines would have left. */
static void take_fold(Body *body, const Tokens *tokens, uint32_t number) {
    const Folds *folds = &tokens->folds;
    const FoldEnd start = folds->ends.at[number];
    const FoldEnd end = folds->ends.at[number + 1];
    const uint64_t first_line = body->diagnostics->where.line;
    NamesInForce *scope = &body->scope;
    if (folds->records[start.record].call_count > 0 && body->recorder->function == NONE)
        open_record(body, DETAIL_NONE);
    folds->rows[start.row].function = body->recorder->function;
    for (uint32_t row = start.row + 1; row < end.row; row++)
        resolve_row(body, tokens, &folds->rows[row], first_line);
    recorder_add_fold(body->recorder, folds, start, end);

    if (end.call > start.call) {
        const FoldedRow *last = &folds->rows[folds->calls[end.call - 1].row];
        scope->callee = name_table_find(&body->functions, last->name);
        close_call(body);
    }
    if (end.record > start.record + 1) {
        scope->found = body->recorder->function;
        scope->function = body->recorder->profile->functions.at[scope->found].key;
        scope->file = scope->outer_file = scope->function.file;
    }
}

/* Tokens */

NEVER_INLINE static void take_rare_token(Body *body, const Tokens *tokens, Word token) {
    NamesInForce *scope = &body->scope;
    switch (token_kind(token) & ~(unsigned)TOKEN_SPELLED) {
    case TOKEN_OBJECT:
        scope->object = name_of(body, &body->objects, tokens, token)->text;
        break;
    case TOKEN_CALLEE_OBJECT:
        scope->callee_object = name_of(body, &body->objects, tokens, token)->text;
        break;
    case TOKEN_INLINED_FILE:
        scope->file = name_of(body, &body->files, tokens, token)->text;
        break;
    case TOKEN_OTHER_FILE:
        name_of(body, &body->files, tokens, token);
        break;
    case TOKEN_OTHER_FUNCTION:
        name_of(body, &body->functions, tokens, token);
        break;
    case TOKEN_FOLD:
        take_fold(body, tokens, token_value(token));
        break;
    case TOKEN_BAD_CALL:
        diagnostics_fault(body->diagnostics, "ignored a malformed call", text_of(tokens, token));
        open_call(body, -1);
        break;
    case TOKEN_TOO_BIG:
        cost_overflow(body->recorder->errors);
    default:
        diagnostics_fault(body->diagnostics, "ignored a malformed line", text_of(tokens, token));
        if (token_kind(token) == TOKEN_BAD_COSTS && body->call.line != 0)
            close_call(body);
    }
}

static ALWAYS_INLINE const Word *take_costs(Body *body, const Word *token, Detail detail) {
    const size_t count = token_cost_count(*token);
    const Word *costs = token + 1 + keeps_sites(detail) + (detail >= DETAIL_FRAGMENTS);
    const bool is_base = !body->only_self_moves || (body->call.line == 0 && count > 0);
    SitePosition *position = &body->position;
    if (keeps_sites(detail))
        position->site =
            position_move(position, token, 0, POSITION_LINE, is_base) ? NONE : position->site;
    if (detail >= DETAIL_FRAGMENTS &&
        position_move(position, token, keeps_sites(detail), POSITION_ADDRESS, is_base) &&
        detail == DETAIL_ALL && body->recorder->options->keep_addresses)
        position->site = NONE;
    if (body->call.line == 0) {
        add_self(body, costs, count, detail);
    } else {
        if (!RARELY(body->call.count < 0))
            add_call(body, costs, count, detail);
        close_call(body);
    }
    return costs + count;
}

/* Returns whether an open call can still get its cost line after a token of this kind. */
static bool may_follow_call(unsigned kind) {
    return kind == TOKEN_BAD_COSTS || kind == TOKEN_BAD_LINE || kind == TOKEN_JUMP;
}

/* Acts on one token. Returns the word after the token and the numbers that follow it. */
static ALWAYS_INLINE const Word *take_token(Body *body, const Tokens *tokens, const Word *at,
                                            Detail detail) {
    NamesInForce *scope = &body->scope;
    const Word token = *at++;
    const unsigned kind = token_kind(token) & ~(unsigned)TOKEN_SPELLED;
    if (kind == TOKEN_COSTS)
        return take_costs(body, at - 1, detail);
    if (keeps_sites(detail))
        body->position.site = NONE;
    if (RARELY(body->call.line != 0) && !may_follow_call(kind))
        abandon_call(body, "ignored a call with no cost line");

    if (kind == TOKEN_CALL)
        open_call(body, (at++)->cost);
    else if (kind == TOKEN_CALLEE)
        scope->callee = name_of(body, &body->functions, tokens, token);
    else if (kind == TOKEN_FUNCTION)
        set_function(body, name_of(body, &body->functions, tokens, token), detail);
    else if (kind == TOKEN_FILE)
        scope->file = scope->outer_file = name_of(body, &body->files, tokens, token)->text;
    else if (kind == TOKEN_CALLEE_FILE)
        scope->callee_file = name_of(body, &body->files, tokens, token)->text;
    else if (detail >= DETAIL_FRAGMENTS && kind == TOKEN_JUMP)
        body->position.jumps = (at++)->cost;
    else
        take_rare_token(body, tokens, token);
    return at;
}

static ALWAYS_INLINE void take_tokens(Body *body, const Tokens *tokens, Detail detail) {
    Location *where = &body->diagnostics->where;
    const Word *const end = tokens->words.at + tokens->words.count;
    const uint64_t first_line = where->line;
    for (const Word *word = tokens->words.at; word < end;) {
        where->line = first_line + token_line(*word);
        word = take_token(body, tokens, word, detail);
    }
    where->line = first_line + tokens->line_count;
}

/* The detailed loops are not inlined, so that no loop has to share its registers. */
NEVER_INLINE static void take_with_contexts(Body *body, const Tokens *tokens) {
    take_tokens(body, tokens, DETAIL_CONTEXTS);
}

NEVER_INLINE static void take_with_sites(Body *body, const Tokens *tokens) {
    take_tokens(body, tokens, DETAIL_SITES);
}

NEVER_INLINE static void take_with_fragments(Body *body, const Tokens *tokens) {
    take_tokens(body, tokens, DETAIL_FRAGMENTS);
}

NEVER_INLINE static void take_with_all(Body *body, const Tokens *tokens) {
    take_tokens(body, tokens, DETAIL_ALL);
}

/* Near an overflow, each line is added by itself, so that the error names the same line always. */
bool body_can_read(Body *body, const Tokens *tokens) {
    body->shape.may_sum &= body->magnitude + tokens->magnitude < (double)(INT64_MAX / 2);
    return memcmp(&tokens->shape, &body->shape, sizeof body->shape) == 0;
}

void body_read(Body *body, const Tokens *tokens) {
    body->magnitude += tokens->magnitude;
    if (body->shape.kept_count == POSITION_KINDS)
        take_with_all(body, tokens);
    else if (body->shape.kept_count > 0)
        (body->recorder->options->keep_sites ? take_with_sites : take_with_fragments)(body, tokens);
    else if (body->recorder->keeps_contexts)
        take_with_contexts(body, tokens);
    else
        take_tokens(body, tokens, DETAIL_NONE);
}

/* Between bodies */

Body *body_new(Arena *arena, Recorder *recorder, Diagnostics *diagnostics) {
    Strings *strings = recorder->profile->strings;
    const ParseOptions *options = recorder->options;
    Body *body = NEW(arena, Body, 1);
    *body = (Body){.recorder = recorder,
                   .diagnostics = diagnostics,
                   .shape = {.position_count = 1,
                             .kept_count = (uint32_t)options->keep_sites +
                                           (options->keep_addresses || options->frame_map),
                             .keeps_jumps = options->keep_addresses,
                             .keeps_suffixes = options->keep_contexts && !options->depths_only,
                             .may_sum = true},
                   .objects = name_table_new(arena, strings),
                   .files = name_table_new(arena, strings),
                   .functions = name_table_new(arena, strings)};
    body_reset_scope(body);
    return body;
}

void body_set_dialect(Body *body, const Dialect *dialect) {
    const ParseOptions *options = body->recorder->options;
    body->only_self_moves = dialect->only_self_moves;
    body->shape.has_suffixes = dialect->has_contexts;
    body->shape.outermost = dialect->outermost;
    body->keep_suffixes = dialect->has_contexts && options->keep_contexts;
    /* Where the order of records gives the contexts, a record has none while it is read. */
    body->position.keeps_fragments =
        options->keep_fragments && dialect->outermost != OUTERMOST_BY_ORDER;
    body->functions.suffix_rule = !dialect->has_contexts    ? SUFFIX_NONE
                                  : options->split_contexts ? SUFFIX_KEPT
                                                            : SUFFIX_DROPPED;
}

bool body_has_named_function(const Body *body) {
    return body->recorder->profile->functions.count > 0 || body->functions.defined.count > 0 ||
           body->scope.function.name != NONE;
}

void body_follow_header(Body *body, const Header *header) {
    body->shape.position_count = header->position_count;
    /* The address is in the slot after the line, or in its place if no line is kept. */
    body->shape.field_of[0] = header->line_position;
    body->shape.field_of[body->recorder->options->keep_sites] = header->address_position;
    body->shape.event_count = (uint32_t)body->recorder->event_count;
    body->scope.found = body->position.site = NONE;
}

LineShape body_shape(const Body *body) {
    return body->shape;
}

bool body_is_at_record_start(const Body *body) {
    return body->scope.function.name != NONE && body->recorder->function == NONE;
}

void body_end_part(Body *body) {
    if (body->call.line != 0)
        abandon_call(body, "cut short in a call");
    position_settle(&body->position, body->recorder);
    recorder_close(body->recorder, true);
}

void body_reset_scope(Body *body) {
    body->scope = (NamesInForce){.object = STRING_UNKNOWN,
                                 .outer_file = NONE,
                                 .file = STRING_UNKNOWN,
                                 .function = {.name = NONE},
                                 .found = NONE,
                                 .callee_object = NONE,
                                 .callee_file = NONE,
                                 .callee = &body->scope.kept_callee,
                                 .kept_callee = {.text = NONE}};
    body->position =
        (SitePosition){.site = NONE, .keeps_fragments = body->position.keeps_fragments};
}
