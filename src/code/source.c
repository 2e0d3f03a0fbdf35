#include "code/source.h"

static void split_lines(Arena *arena, Source *source, Span text) {
    const char *end = span_end(text);
    const char *at = skip_byte_order_mark(text.at);
    while (at < end) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        Span line = span_between(at, newline ? newline : end);
        at = span_end(line) + 1;
        line.length -= line.length > 0 && line.at[line.length - 1] == '\r';
        PUSH(arena, source->lines, line);
    }
}

static bool read_lines(Arena *arena, Source *source) {
    const Span text = source->file.path ? file_read(arena, source->file.path) : (Span){0};
    source->text = text;
    if (text.at)
        split_lines(arena, source, text);
    return text.at;
}

static const Source *load(Sources *sources, const char *recorded) {
    Arena *arena = sources->arena;
    Source *source = NEW(arena, Source, 1);
    *source = (Source){.recorded = recorded, .file = locate(arena, sources->lookup, recorded)};
    if (!source->file.outside && !read_lines(arena, source)) {
        source->file = (Located){0};
        if (locate_can_exist(recorded) && sources->missing_count++ == 0)
            sources->first_missing = recorded;
    }
    return source;
}

Sources *sources_new(Arena *arena, const Lookup *lookup) {
    Sources *sources = NEW(arena, Sources, 1);
    *sources = (Sources){.arena = arena, .lookup = lookup, .index = index_new(arena)};
    return sources;
}

const Source *sources_get(Sources *sources, const char *recorded) {
    const uint32_t hash = hash_bytes(recorded, strlen(recorded));
    for (Probe probe = index_probe(&sources->index, hash); probe_next(&probe);)
        if (strcmp(sources->all.at[probe.id]->recorded, recorded) == 0)
            return sources->all.at[probe.id];
    const Source *source = load(sources, recorded);
    index_add(sources->arena, &sources->index, hash, sources->all.count);
    PUSH(sources->arena, sources->all, source);
    return source;
}

void sources_warn_of_newer(const Sources *sources, bool only_copies) {
    FOR_EACH (const Source *, source, sources->all)
        if ((*source)->file.is_newer && (!only_copies || (*source)->file.is_copy))
            error_warn(sources->arena->errors, "%s: newer than the %s, so its lines may have moved",
                       source_path(*source),
                       (*source)->file.is_copy ? "program when that ran" : "profile");
}

uint32_t source_find_line(const Source *source, uint32_t number, Span text) {
    uint32_t best = number;
    int64_t nearest = INT64_MAX;
    for (uint32_t line = 1; text.length > 0 && line <= source->lines.count; line++) {
        const int64_t distance = line > number ? line - number : number - line;
        if (distance < nearest &&
            span_equals(span_trim(source_line(source, line)), span_trim(text))) {
            best = line;
            nearest = distance;
        }
    }
    return best;
}
