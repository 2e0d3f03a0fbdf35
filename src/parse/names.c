#include "parse/names.h"

#include "parse/input.h"
#include "parse/scan.h"
#include "parse/suffix.h"

NameTable names_new(Arena *arena, Strings *strings) {
    enum { FIRST_BITS = 6 };
    return (NameTable){.slots = NEW(arena, NameSlot, 1 << FIRST_BITS),
                       .shift = 64 - FIRST_BITS,
                       .arena = arena,
                       .strings = strings,
                       .scratch = text_new(arena)};
}

/* Reads "(12)". Returns null for anything else, such as "(below main)". */
static const char *scan_id(const char *at, uint64_t *id) {
    if (*at != '(')
        return NULL;
    const Scanned number = scan_number(at + 1);
    *id = number.value;
    return number.end && !number.overflow && *number.end == ')' ? number.end + 1 : NULL;
}

/* Under --compress-mangled, each name within a context is itself an id: (3)'2'(4). */
static Span unmangle(const NameTable *table, Span piece, NameFault *fault) {
    uint64_t id;
    if (piece.length == 0 || scan_id(piece.at, &id) != span_end(piece))
        return piece;
    const Name *name = names_find(table, id);
    if (!name) {
        *fault = NAME_UNDEFINED;
        return piece;
    }
    /* Contexts do not nest. If they could, each line could double the length of a name. */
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

static Name spell(NameTable *table, Span text, NameFault *fault) {
    bool nested = false;
    if (table->contexts != CONTEXTS_NONE) {
        const Span suffix = suffix_of(text);
        nested = suffix_has_depth(suffix);
        text = table->contexts == CONTEXTS_SPLIT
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

static void make_room(NameTable *table) {
    const size_t size = (size_t)1 << (64 - table->shift);
    if (table->count < size / 2)
        return;
    NameSlot *old = table->slots;
    table->slots = NEW(table->arena, NameSlot, size * 2);
    table->shift--;
    for (size_t i = 0; i < size; i++)
        if (old[i].name.text != STRING_EMPTY)
            *names_slot(table, old[i].id) = old[i];
    arena_release(old);
}

static Name *define(NameTable *table, uint64_t id, Name name) {
    make_room(table);
    NameSlot *slot = names_slot(table, id);
    table->count += slot->name.text == STRING_EMPTY;
    *slot = (NameSlot){id, name};
    return &slot->name;
}

Name *names_read(NameTable *table, Span field, NameFault *fault) {
    *fault = NAME_SOUND;
    field = span_trim(field);
    if (span_take_prefix(&field, "() ")) { /* an id was to come, and is missing */
        table->spelled = spell(table, span_trim(field), fault);
        return &table->spelled;
    }
    uint64_t id;
    const char *after_id = scan_id(field.at, &id);
    if (!after_id || *after_id == '\'') {
        table->spelled = spell(table, field, fault);
        return &table->spelled;
    }

    const Span text = span_trim(span_between(after_id, span_end(field)));
    if (text.length > 0)
        return define(table, id, spell(table, text, fault));
    Name *known = names_find(table, id);
    if (known)
        return known;
    if (*after_id == ' ') /* "(12) " defines the empty name */
        return define(table, id, (Name){.text = STRING_UNKNOWN});
    *fault = NAME_UNDEFINED;
    return define(table, id, (Name){.text = intern(table->strings, field)});
}
