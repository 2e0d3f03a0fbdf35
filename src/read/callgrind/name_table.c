#include "read/callgrind/name_table.h"

#include "read/callgrind/lexer.h"

NameTable name_table_new(Arena *arena, Strings *strings) {
    enum { FIRST_BITS = 6 };
    return (NameTable){.slots = NEW(arena, NameSlot, 1 << FIRST_BITS),
                       .shift = 64 - FIRST_BITS,
                       .arena = arena,
                       .strings = strings,
                       .scratch = text_new(arena)};
}

static size_t slot_count(const NameTable *table) {
    return (size_t)1 << (64 - table->shift);
}

void name_table_keep_suffixes(NameTable *table) {
    table->suffixes = NEW(table->arena, uint64_t, slot_count(table));
}

uint64_t name_table_suffix(const NameTable *table, const Name *name) {
    if (name == &table->spelled)
        return table->spelled_suffix | 1;
    const size_t offset = (size_t)((const char *)name - (const char *)table->slots);
    return table->suffixes[offset / sizeof(NameSlot)] | 1;
}

/* Reads an id such as "(12)", and returns its end. Returns null for "(below main)" and the like. */
static const char *scan_id(const char *at, uint64_t *id) {
    if (*at != '(')
        return NULL;
    const Scanned number = scan_number(at + 1);
    *id = number.value;
    return number.end && !number.overflow && *number.end == ')' ? number.end + 1 : NULL;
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

/* Returns a digest of the suffix, since its callers can run to kilobytes and are only compared. */
static uint64_t digest_of(NameTable *table, Span text, Span suffix) {
    uint64_t id;
    NameFault ignored; /* Keeping contexts must not add warnings that other reports lack. */
    if (scan_id(text.at, &id))
        suffix = unmangle_all(table, suffix, &ignored);
    return hash_digest(suffix.at, suffix.length);
}

static Name make_name(NameTable *table, Span text, NameFault *fault) {
    bool nested = false;
    if (table->suffix_rule != SUFFIX_NONE) {
        const Span suffix = suffix_of(text);
        nested = suffix_has_depth(suffix);
        if (table->suffixes)
            table->spelled_suffix = digest_of(table, text, suffix);
        text = table->suffix_rule == SUFFIX_KEPT
                   ? unmangle_all(table, text, fault)
                   : unmangle(table, span_between(text.at, suffix.at), fault);
    }
    if (memchr(text.at, '\0', text.length)) {
        *fault = NAME_HAS_NUL;
        table->scratch.length = 0;
        char *clean = memmove(text_extend(&table->scratch, text.length), text.at, text.length);
        for (size_t i = 0; i < text.length; i++)
            if (clean[i] == '\0')
                clean[i] = '?';
        text.at = clean;
    }
    return (Name){.text = intern_name(table->strings, text), .nested = nested};
}

static Name *place(NameTable *table, NameSlot named, uint64_t suffix) {
    NameSlot *slot = name_table_slot(table, named.id);
    table->count += slot->name.text == STRING_EMPTY;
    *slot = named;
    if (table->suffixes)
        table->suffixes[slot - table->slots] = suffix;
    return &slot->name;
}

static void grow(NameTable *table) {
    const size_t size = slot_count(table);
    NameSlot *old = table->slots;
    uint64_t *old_suffixes = table->suffixes;
    table->slots = NEW(table->arena, NameSlot, size * 2);
    table->shift--;
    table->count = 0;
    if (old_suffixes)
        name_table_keep_suffixes(table);
    for (size_t i = 0; i < size; i++)
        if (old[i].name.text != STRING_EMPTY)
            place(table, old[i], old_suffixes ? old_suffixes[i] : 0);
    arena_release(old);
    arena_release(old_suffixes);
}

static Name *define(NameTable *table, uint64_t id, Name name) {
    if (table->count >= slot_count(table) / 2)
        grow(table);
    return place(table, (NameSlot){id, name}, table->spelled_suffix);
}

Name *name_table_read(NameTable *table, Span field, NameFault *fault) {
    *fault = NAME_SOUND;
    table->spelled_suffix = 0;
    field = span_trim(field);
    uint64_t id;
    /* An empty id, as in "() f", is dropped, and all that follows it is the name. */
    const char *after_id = span_take_prefix(&field, "() ") ? NULL : scan_id(field.at, &id);
    if (!after_id || *after_id == '\'') {
        table->spelled = make_name(table, span_trim(field), fault);
        return &table->spelled;
    }

    const Span text = span_trim(span_between(after_id, span_end(field)));
    if (text.length > 0)
        return define(table, id, make_name(table, text, fault));
    Name *known = name_table_find(table, id);
    if (known)
        return known;
    if (*after_id == ' ') /* "(12) " defines the empty name. */
        return define(table, id, (Name){.text = STRING_UNKNOWN});
    *fault = NAME_UNDEFINED;
    return define(table, id, (Name){.text = intern(table->strings, field)});
}
