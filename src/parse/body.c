/*
 * Tokens to profile: what names, costs and calls mean. A record's costs gather in parser->record,
 * and reach the profile when the record ends.
 */
#include "parse/parser.h"
#include "parse/scan.h"

#include <inttypes.h>

/* Records */

void body_reset_scope(Parser *parser) {
    parser->scope = (Scope){.object = STRING_UNKNOWN,
                            .outer_file = NONE,
                            .file = STRING_UNKNOWN,
                            .callee_object = NONE,
                            .callee_file = NONE,
                            .callee = &parser->scope.kept_callee,
                            .kept_callee = {.text = NONE}};
    parser->record.key.name = NONE;
    parser->record.nested = false;
    parser->record.function = parser->record.found = NONE;
}

/* A compressed name nearly always means the function that it meant last time. */
static ALWAYS_INLINE FunctionId find_function(const Profile *profile, Name *name, StringId file,
                                              StringId object) {
    if (!RARELY(name->guess >= profile->functions.count)) {
        const FunctionKey *key = &profile->functions.at[name->guess].key;
        if (!RARELY(key->name != name->text || key->file != file || key->object != object))
            return name->guess;
    }
    const FunctionId found =
        profile_find_function(profile, (FunctionKey){name->text, file, object});
    /* One that is missing is about to be added. */
    name->guess = (found == NONE ? profile->functions.count : found) & INT32_MAX;
    return found;
}

NEVER_INLINE static FunctionId new_function(Parser *parser) {
    FunctionKey key = parser->record.key;
    if (parser->part.event_count == 0)
        error_fail(parser->errors, "not a callgrind-format profile: a line of numbers comes before "
                                   "any 'events:' line");
    if (key.name == NONE)
        key = (FunctionKey){STRING_UNKNOWN, parser->scope.file, parser->scope.object};
    return profile_function(parser->profile, key);
}

static ALWAYS_INLINE void begin_record(Parser *parser) {
    Record *record = &parser->record;
    record->function = RARELY(record->found == NONE) ? new_function(parser) : record->found;
    parser->profile->functions.at[record->function].recorded = true;
}

/* Each producer has its own way to tell a function's outermost cost, or none. */
static ALWAYS_INLINE void note_outermost(Parser *parser) {
    Record *record = &parser->record;
    const FunctionId id = record->function;
    if (parser->producer == PRODUCER_XDEBUG) {
        order_add_record(&parser->order, id, record->own, parser->part.event_count);
    } else if (parser->producer == PRODUCER_CGREPORT) {
        parser->profile->functions.at[id].outermost_unknown |= !record->has_outermost;
        record->has_outermost = false;
    } else if (record->nested) {
        parser->run_has_depths = true;
        /* Nested activations, taken by themselves, may lie within each other. */
        parser->profile->functions.at[id].outermost_unknown |= parser->options->split_contexts;
    } else if (parser->producer == PRODUCER_CALLGRIND) {
        for (size_t i = 0; i < parser->part.event_count; i++)
            cost_add(parser->errors, &parser->events[i]->columns[COLUMN_OUTERMOST][id],
                     record->own[i]);
    }
}

static ALWAYS_INLINE void end_record(Parser *parser) {
    Record *record = &parser->record;
    const size_t function = record->function;
    const size_t event_count = parser->part.event_count;
    if (RARELY(function == NONE))
        return;
    for (size_t i = 0; i < event_count; i++) {
        const Cost self = record->self[i];
        cost_add(parser->errors, &parser->events[i]->columns[COLUMN_SELF][function], self);
        cost_add(parser->errors, &parser->part_costs[i], self);
        record->own[i] = cost_sum(parser->errors, self, record->calls[i]);
        record->self[i] = record->calls[i] = 0;
    }
    note_outermost(parser);
    record->function = NONE;
}

void body_end_record(Parser *parser) {
    end_record(parser);
}

void body_give_outermost(Parser *parser, Span text) {
    Record *record = &parser->record;
    Cost costs[MAX_EVENTS];
    if (parser->producer != PRODUCER_CGREPORT || record->function == NONE)
        return;
    const ScannedCosts scanned =
        scan_cost_list(parser->errors, text.at, costs, parser->part.event_count);
    record->has_outermost = scanned.sound;
    for (uint32_t i = 0; scanned.sound && i < scanned.count; i++)
        cost_add(parser->errors, &parser->events[i]->columns[COLUMN_OUTERMOST][record->function],
                 costs[i]);
}

/* Names */

/* The text that a token refers to by its offset. */
static Span text_of(const Tokens *tokens, Word token) {
    return rest_of_line(tokens->text.at + token_value(token), span_end(tokens->text));
}

/* A name that is spelled out, or an id that turned out to have no definition. */
NEVER_INLINE static Name *new_name(Parser *parser, NameTable *table, const Tokens *tokens,
                                   Word token) {
    Scope *scope = &parser->scope;
    scope->kept_callee = *scope->callee;
    scope->callee = &scope->kept_callee;

    char id[16];
    const Span field =
        token_kind(token) & TOKEN_SPELLED
            ? text_of(tokens, token)
            : (Span){id, (size_t)snprintf(id, sizeof id, "(%" PRIu32 ")", token_value(token))};
    NameFault fault;
    Name *name = names_read(table, field, &fault);
    if (fault != NAME_SOUND)
        parser_fault(parser,
                     fault == NAME_UNDEFINED ? "an id with no definition stands for its own text"
                                             : "a name has a NUL byte, read as '?'",
                     field);
    return name;
}

static ALWAYS_INLINE Name *name_of(Parser *parser, NameTable *table, const Tokens *tokens,
                                   Word token) {
    Name *name =
        RARELY(token_kind(token) & TOKEN_SPELLED) ? NULL : names_find(table, token_value(token));
    return RARELY(!name) ? new_name(parser, table, tokens, token) : name;
}

static ALWAYS_INLINE void set_function(Parser *parser, Name *name) {
    Scope *scope = &parser->scope;
    Record *record = &parser->record;
    end_record(parser);
    if (scope->outer_file != NONE)
        scope->file = scope->outer_file;
    record->key = (FunctionKey){name->text, scope->file, scope->object};
    record->nested = name->nested;
    record->found = find_function(parser->profile, name, scope->file, scope->object);
}

/* Costs and calls */

NEVER_INLINE static void add_site(Parser *parser, const Word *costs, size_t count,
                                  FunctionId callee) {
    Scope *scope = &parser->scope;
    /* Callgrind moves its base only with self costs: not after a call, nor after a jump. */
    if (parser->producer != PRODUCER_CALLGRIND || (callee == NONE && count > 0))
        scope->base_line = scope->line;
    if (callee == NONE && count == 0)
        return;
    const uint32_t line =
        parser->part.line_position == NONE || scope->line > INT32_MAX ? 0 : scope->line;
    const SiteId site = profile_site(parser->profile,
                                     (SiteKey){parser->record.function, scope->file, line, callee});
    if (callee != NONE)
        cost_add(parser->errors, &parser->profile->sites.at[site].count, parser->call.count);
    for (size_t i = 0; i < count; i++)
        cost_add(parser->errors, &parser->events[i]->columns[COLUMN_SITE][site], costs[i].cost);
}

static ALWAYS_INLINE void add_self(Parser *parser, const Word *costs, size_t count) {
    if (parser->record.function == NONE)
        begin_record(parser);
    for (size_t i = 0; i < count; i++)
        cost_add(parser->errors, &parser->record.self[i], costs[i].cost);
    if (RARELY(parser->keep_sites))
        add_site(parser, costs, count, NONE);
}

static ALWAYS_INLINE void add_call(Parser *parser, const Word *costs, size_t count) {
    Profile *profile = parser->profile;
    Record *record = &parser->record;
    const Scope *scope = &parser->scope;
    if (RARELY(record->function == NONE))
        begin_record(parser);
    const StringId file = scope->callee_file == NONE ? scope->file : scope->callee_file;
    const StringId object = scope->callee_object == NONE ? scope->object : scope->callee_object;
    FunctionId callee = find_function(profile, scope->callee, file, object);
    if (RARELY(callee == NONE))
        callee = profile_add_function(profile, (FunctionKey){scope->callee->text, file, object});
    const size_t call = profile_call(profile, record->function, callee);

    cost_add(parser->errors, &profile->calls.at[call].count, parser->call.count);
    for (size_t i = 0; i < count; i++) {
        cost_add(parser->errors, &parser->events[i]->columns[COLUMN_CALL][call], costs[i].cost);
        cost_add(parser->errors, &record->calls[i], costs[i].cost);
    }
    if (parser->producer == PRODUCER_XDEBUG) {
        order_add_call(&parser->order, scope->callee->text, parser->call.count);
    } else if (scope->callee->nested) {
        parser->run_has_depths = true;
    } else if (RARELY(callee == record->function)) {
        /* Where f calls f and not f'2, the callee's costs are in this same record already. */
        for (size_t i = 0; i < count; i++)
            record->calls[i] -= costs[i].cost;
    }
    if (RARELY(parser->keep_sites))
        add_site(parser, costs, count, callee);
}

static ALWAYS_INLINE void close_call(Parser *parser) {
    parser->call.line = 0;
    parser->scope.callee_file = parser->scope.callee_object = NONE;
}

void body_abandon_call(Parser *parser, const char *why) {
    if (parser->call.line == 0)
        return;
    const uint64_t here = parser->where.line;
    parser->where.line = parser->call.line;
    parser_fault(parser, why, span_of("calls="));
    parser->where.line = here;
    close_call(parser);
}

/* A call that is faulty is opened all the same, so that its costs are not taken for self costs. */
static ALWAYS_INLINE void open_call(Parser *parser, Cost count) {
    if (RARELY(parser->scope.callee->text == NONE) && count >= 0) {
        parser_fault(parser, "ignored a call with no 'cfn='", span_of("calls="));
        count = -1;
    }
    parser->call = (OpenCall){parser->where.line, count};
}

/* Tokens */

NEVER_INLINE static void take_rare_token(Parser *parser, const Tokens *tokens, Word token) {
    Scope *scope = &parser->scope;
    switch (token_kind(token) & ~(unsigned)TOKEN_SPELLED) {
    case TOKEN_OBJECT:
        scope->object = name_of(parser, &parser->objects, tokens, token)->text;
        break;
    case TOKEN_CALLEE_OBJECT:
        scope->callee_object = name_of(parser, &parser->objects, tokens, token)->text;
        break;
    case TOKEN_INLINED_FILE:
        scope->file = name_of(parser, &parser->files, tokens, token)->text;
        break;
    case TOKEN_OTHER_FILE:
        name_of(parser, &parser->files, tokens, token);
        break;
    case TOKEN_OTHER_FUNCTION:
        name_of(parser, &parser->functions, tokens, token);
        break;
    case TOKEN_LINE:
        scope->line = token_value(token);
        break;
    case TOKEN_LINE_STEP:
        scope->line = scope->base_line + token_value(token);
        break;
    case TOKEN_BAD_CALL:
        parser_fault(parser, "ignored a malformed call", text_of(tokens, token));
        open_call(parser, -1);
        break;
    case TOKEN_TOO_BIG:
        cost_overflow(parser->errors);
    default:
        parser_fault(parser, "ignored a malformed line", text_of(tokens, token));
        if (token_kind(token) == TOKEN_BAD_COSTS && parser->call.line != 0)
            close_call(parser);
    }
}

static ALWAYS_INLINE const Word *take_costs(Parser *parser, const Word *costs, size_t count) {
    if (parser->call.line == 0) {
        add_self(parser, costs, count);
    } else {
        if (!RARELY(parser->call.count < 0))
            add_call(parser, costs, count);
        close_call(parser);
    }
    return costs + count;
}

/* Whether an open call can still get its cost line. */
static bool may_follow_call(unsigned kind) {
    return kind == TOKEN_LINE || kind == TOKEN_LINE_STEP || kind == TOKEN_BAD_COSTS ||
           kind == TOKEN_BAD_LINE;
}

/* Returns the word after the token and its costs. */
static ALWAYS_INLINE const Word *take_token(Parser *parser, const Tokens *tokens, const Word *at) {
    Scope *scope = &parser->scope;
    const Word token = *at++;
    const unsigned kind = token_kind(token) & ~(unsigned)TOKEN_SPELLED;
    if (kind == TOKEN_COSTS)
        return take_costs(parser, at, token_value(token));
    if (RARELY(parser->call.line != 0) && !may_follow_call(kind))
        body_abandon_call(parser, "ignored a call with no cost line");

    if (kind == TOKEN_CALL)
        open_call(parser, (at++)->cost);
    else if (kind == TOKEN_CALLEE)
        scope->callee = name_of(parser, &parser->functions, tokens, token);
    else if (kind == TOKEN_FUNCTION)
        set_function(parser, name_of(parser, &parser->functions, tokens, token));
    else if (kind == TOKEN_FILE)
        scope->file = scope->outer_file = name_of(parser, &parser->files, tokens, token)->text;
    else if (kind == TOKEN_CALLEE_FILE)
        scope->callee_file = name_of(parser, &parser->files, tokens, token)->text;
    else
        take_rare_token(parser, tokens, token);
    return at;
}

const char *body_read(Parser *parser, const char *at) {
    const Header *part = &parser->part;
    const Shape shape = {.position_count = part->position_count ? part->position_count : 1,
                         .line_position = parser->keep_sites ? part->line_position : NONE,
                         .event_count = part->event_count};
    const Tokens *tokens = reader_tokens(parser->reader, at, shape);
    const Word *const end = tokens->words + tokens->count;
    const uint64_t first_line = parser->where.line;
    for (const Word *word = tokens->words; word < end;) {
        parser->where.line = first_line + token_line(*word);
        word = take_token(parser, tokens, word);
    }
    parser->where.line = first_line + tokens->line_count;
    return span_end(tokens->text);
}
