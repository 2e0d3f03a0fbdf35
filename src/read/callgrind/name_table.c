#include "read/callgrind/name_table.h"

#include "read/callgrind/input.h"
#include "read/callgrind/scan.h"

NameTable name_table_new(Arena *arena, Strings *strings) {
    return (NameTable){
        .index = index_new(arena), .arena = arena, .strings = strings, .scratch = text_new(arena)};
}

/* Reads an id such as "(12)", and returns its end. Returns null for "(below main)" and the like. */
static const char *scan_id(const char *at, uint64_t *id) {
    if (*at != '(')
        return NULL;
    const Scanned number = scan_number(at + 1);
    *id = number.value;
    return number.end && !number.overflow && *number.end == ')' ? number.end + 1 : NULL;
}

/* The callers in a suffix can run to kilobytes, and are only compared. */
static uint64_t digest_of(Span suffix) {
    return hash_digest(suffix.at, suffix.length) | 1;
}

Spelling spelling_read(Span field, bool has_suffix, bool wants_digest) {
    Spelling spelling = {.field = span_trim(field)};
    Span rest = spelling.field;
    /* An empty id, as in "() f", is dropped, and all that follows it is the name. */
    const char *after_id = span_take_prefix(&rest, "() ") ? NULL : scan_id(rest.at, &spelling.id);
    spelling.has_id = after_id && *after_id != '\'';
    spelling.text = span_trim(spelling.has_id ? span_between(after_id, span_end(rest)) : rest);
    spelling.suffix = has_suffix ? suffix_of(spelling.text) : (Span){span_end(spelling.text), 0};
    spelling.digest = wants_digest ? digest_of(spelling.suffix) : 0;
    return spelling;
}

/* Expands one piece of a name such as (3)'2'(4), which --compress-mangled writes. */
static Span unmangle(const NameTable *table, Span piece, NameFault *fault) {
    uint64_t id;
    if (piece.length == 0 || scan_id(piece.at, &id) != span_end(piece))
        return piece;
    const Name *name = name_table_find(table, id);
    if (!name) {
        *fault = NAME_UNDEFINED;
        return piece;
    }
    /* Drop the piece's own suffix, or each line could double the length of a name. */
    const Span text = string_span(table->strings, name->text);
    return span_between(text.at, suffix_of(text).at);
}

static Span unmangle_all(NameTable *table, Span text, NameFault *fault) {
    Text *result = &table->scratch;
    result->length = 0;
    for (;;) {
        const char *apostrophe = memchr(text.at, '\'', text.length);
        const char *stop = apostrophe ? apostrophe : span_end(text);
        text_add_span(result, unmangle(table, span_between(text.at, stop), fault));
        if (result->length > MAX_LINE_LENGTH)
            error_fail(table->arena->errors, "a name is longer than the limit of 16 MiB");
        if (!apostrophe)
            return text_span(result);
        text_add_char(result, '\'');
        text = span_between(stop + 1, span_end(text));
    }
}

static Name make_name(NameTable *table, const Spelling *spelling, NameFault *fault) {
    Span text = spelling->text;
    Name name = {.nested = suffix_has_depth(spelling->suffix), .suffix = spelling->digest};
    uint64_t id;
    NameFault ignored; /* Keeping contexts must not add warnings that other reports lack. */
    if (name.suffix != 0 && scan_id(text.at, &id))
        name.suffix = digest_of(unmangle_all(table, spelling->suffix, &ignored));
    if (table->suffix_rule == SUFFIX_KEPT)
        text = unmangle_all(table, text, fault);
    else if (table->suffix_rule == SUFFIX_DROPPED)
        text = unmangle(table, span_between(text.at, spelling->suffix.at), fault);
    if (memchr(text.at, '\0', text.length)) {
        *fault = NAME_HAS_NUL;
        table->scratch.length = 0;
        char *clean = memmove(text_extend(&table->scratch, text.length), text.at, text.length);
        for (size_t i = 0; i < text.length; i++)
            if (clean[i] == '\0')
                clean[i] = '?';
        text.at = clean;
    }
    name.text = intern_name(table->strings, text);
    return name;
}

static Name *define(NameTable *table, uint64_t id, Name name) {
    Name *known = name_table_find(table, id);
    if (known) {
        *known = name;
        return known;
    }
    index_add(table->arena, &table->index, name_id_hash(id), table->defined.count);
    PUSH(table->arena, table->defined, (DefinedName){id, name});
    return &table->defined.at[table->defined.count - 1].name;
}

Name *name_table_read(NameTable *table, const Spelling *spelling, NameFault *fault) {
    *fault = NAME_SOUND;
    if (!spelling->has_id) {
        table->spelled = make_name(table, spelling, fault);
        return &table->spelled;
    }
    if (spelling->text.length > 0)
        return define(table, spelling->id, make_name(table, spelling, fault));
    Name *known = name_table_find(table, spelling->id);
    if (known)
        return known;
    if (*span_end(spelling->field) == ' ') /* "(12) " defines the empty name. */
        return define(table, spelling->id, (Name){.text = STRING_UNKNOWN});
    *fault = NAME_UNDEFINED;
    return define(table, spelling->id, (Name){.text = intern(table->strings, spelling->field)});
}
