#include "base/intern.h"

Strings *strings_new(Arena *arena) {
    Strings *strings = NEW(arena, Strings, 1);
    strings->arena = arena;
    strings->index = index_new(arena);
    intern(strings, span_of(""));
    intern(strings, span_of("???"));
    return strings;
}

StringId intern(Strings *strings, Span span) {
    const uint32_t hash = hash_bytes(span.at, span.length);
    for (Probe probe = index_probe(&strings->index, hash); probe_next(&probe);)
        if (span_equals(string_span(strings, probe.id), span))
            return probe.id;
    const StringId id = strings->spans.count;
    const Span copy = {arena_string(strings->arena, span.at, span.length), span.length};
    PUSH(strings->arena, strings->spans, copy);
    index_add(strings->arena, &strings->index, hash, id);
    return id;
}

bool string_set_has(const StringSet *set, StringId id) {
    for (Probe probe = index_probe(&set->index, hash_word(id)); probe_next(&probe);)
        if (probe.id == id)
            return true;
    return false;
}

void string_set_add(Arena *arena, StringSet *set, StringId id) {
    if (id == STRING_EMPTY || string_set_has(set, id))
        return;
    PUSH(arena, set->ids, id);
    index_add(arena, &set->index, hash_word(id), id);
}

const char **string_set_sorted(Arena *arena, const StringSet *set, const Strings *strings) {
    const char **sorted = NEW(arena, const char *, set->ids.count);
    for (uint32_t i = 0; i < set->ids.count; i++)
        sorted[i] = string_at(strings, set->ids.at[i]);
    texts_sort((Texts){sorted, set->ids.count, set->ids.count});
    return sorted;
}
