#include "graph/stem.h"

#include "graph/place.h"
#include "graph/symbol.h"

#include <stdlib.h>

/* PHP names closures and included files by their paths. */
StringId stem_of(Strings *strings, Span name, Span file, Text *scratch) {
    const char *path = file.length > 0 ? strstr(name.at, file.at) : NULL;
    scratch->length = 0;
    if (path && path + file.length <= span_end(name)) {
        text_add_span(scratch, span_between(name.at, path));
        text_add_span(scratch, path_tail(file, 1));
        name = span_between(path + file.length, span_end(name));
    }
    symbol_stem(name, scratch);
    return intern(strings, text_span(scratch));
}

typedef struct LineRange {
    Span text; /* empty if there is none */
    uint32_t first, last;
} LineRange;

/* The first from `from` on, as in "{closure:a.php:2-4}", "<lambda>:18" and "[] in a at line 4". */
static LineRange next_lines(Span name, const char *from) {
    for (const char *at = from; (at = strpbrk(at, "123456789")); at++) {
        const Span before = span_between(name.at, at);
        if (!span_ends_with(before, span_of(":")) && !span_ends_with(before, span_of(" at line ")))
            continue;
        char *end;
        const uint32_t first = (uint32_t)strtoul(at, &end, 10);
        const uint32_t last =
            end[0] == '-' && is_digit(end[1]) ? (uint32_t)strtoul(end + 1, &end, 10) : first;
        if (!is_word_char(*end))
            return (LineRange){span_between(at, end), first, last};
    }
    return (LineRange){{span_end(name), 0}, 0, 0};
}

static Lineless without_lines(const Profile *profile, FunctionKey key, Text *scratch) {
    Strings *strings = profile->strings;
    const Span stem = string_span(strings, stem_of(strings, string_span(strings, key.name),
                                                   string_span(strings, key.file), scratch));
    const LineRange lines = next_lines(stem, stem.at);
    scratch->length = 0;
    for (const char *at = stem.at; at < span_end(stem);) {
        const Span numbers = next_lines(stem, at).text;
        text_add_span(scratch, span_between(at, numbers.at));
        at = span_end(numbers);
    }
    return (Lineless){.stem = intern(strings, text_span(scratch)),
                      .line = lines.first,
                      .shape = lines.last - lines.first};
}

static bool has_line_in_a_name(const Profile *profile) {
    for (FunctionId f = 0; f < profile->functions.count; f++) {
        const Span name = string_span(profile->strings, profile->functions.at[f].key.name);
        if (next_lines(name, name.at).text.length > 0)
            return true;
    }
    return false;
}

const Lineless *stems_without_lines(Arena *arena, const Profile *profile) {
    if (!has_line_in_a_name(profile))
        return NULL;
    Lineless *all = NEW(arena, Lineless, profile->functions.count);
    Text scratch = text_new(arena);
    uint64_t *layouts = NEW(arena, uint64_t, profile->strings->spans.count); /* by file */
    for (FunctionId f = 0; f < profile->functions.count; f++) {
        const FunctionKey key = profile->functions.at[f].key;
        all[f] = without_lines(profile, key, &scratch);
        layouts[key.file] += all[f].line ? hash_mix((uint64_t)all[f].stem << 32 | all[f].line) : 0;
    }
    for (FunctionId f = 0; f < profile->functions.count; f++)
        all[f].layout = layouts[profile->functions.at[f].key.file];
    for (CallId c = 0; c < profile->calls.count; c++) {
        Lineless *caller = &all[profile->calls.at[c].caller];
        Lineless *callee = &all[profile->calls.at[c].callee];
        caller->shape += hash_mix(callee->stem);
        callee->shape += hash_mix((uint64_t)caller->stem << 32);
    }
    return all;
}
