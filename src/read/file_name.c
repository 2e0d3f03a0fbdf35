/*
 * Takes the names of profiles apart. Callgrind writes NAME, NAME.2 for a dump, NAME-03 for a thread
 * and NAME.2-03 for both. gungraun renames the last of those to NAME.t3.p2.out. Either can have a
 * process id in NAME.
 */
#include "read/files.h"

#include <stdlib.h>

Span name_uncompressed(Span name) {
    static const char *const ENDINGS[] = {".gz", ".xz", ".zst", ".bz2", ".lz4", ".zip"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        if (span_ends_with(name, span_of(ENDINGS[i])))
            return (Span){name.at, name.length - strlen(ENDINGS[i])};
    return name;
}

Span name_last_digits(Span name, const char *end) {
    const char *start = path_tail(name, 1).at;
    while (end > start && !is_digit(end[-1]))
        end--;
    const char *first = end;
    while (first > start && is_digit(first[-1]))
        first--;
    return span_between(first, end);
}

Span name_without_number(Span name, char mark, uint64_t *number) {
    const Span digits = name_last_digits(name, span_end(name));
    const bool has_one = digits.length > 0 && span_end(digits) == span_end(name) &&
                         digits.at > name.at + 1 && digits.at[-1] == mark;
    *number = has_one ? strtoull(digits.at, NULL, 10) : 0;
    return *number ? span_between(name.at, digits.at - 1) : name;
}

NameSuffixes name_suffixes(Span name) {
    NameSuffixes suffixes;
    name = name_without_number(name_uncompressed(name), '-', &suffixes.thread);
    suffixes.base = name_without_number(name, '.', &suffixes.dump);
    return suffixes;
}

uint64_t file_dump_number(const char *file) {
    return name_suffixes(span_of(file)).dump;
}

Span name_without_field(Arena *arena, Span name, char letter, uint64_t *number) {
    const char *end = span_end(name);
    for (Span digits = {end, 0}; (digits = name_last_digits(name, digits.at)).length > 0;) {
        if (digits.at > name.at + 2 && digits.at[-2] == '.' && digits.at[-1] == letter &&
            (span_end(digits) == end || *span_end(digits) == '.')) {
            *number = strtoull(digits.at, NULL, 10);
            return name_without(arena, name, span_between(digits.at - 1, span_end(digits)));
        }
    }
    *number = 0;
    return name;
}

Span name_without(Arena *arena, Span name, Span part) {
    if (part.length == 0)
        return name;
    const bool is_first = part.at == path_tail(name, 1).at;
    const Span head = span_between(name.at, part.at - (!is_first && strchr(".-_", part.at[-1])));
    const Span tail = span_between(span_end(part), span_end(name));
    return span_of(formatted(arena, "%.*s%s%.*s", (int)head.length, head.at, is_first ? "%p" : "",
                             (int)tail.length, tail.at));
}
