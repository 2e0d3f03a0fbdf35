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
