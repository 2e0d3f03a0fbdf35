#include "base/syntax.h"

#include <stdlib.h>

/* The end of the character, the escape or the bracket expression at `at`. */
static const char *skip_atom(const char *at) {
    if (*at != '[')
        return at + 1 + (at[0] == '\\' && at[1] != '\0');
    at += 1 + (at[1] == '^');
    for (const char *first = at; *at && (*at != ']' || at == first); at++) {
        const bool is_class = at[0] == '[' && at[1] && strchr(":.=", at[1]); /* as in [:alpha:] */
        const char *end = is_class ? strstr(at + 2, (char[]){at[1], ']', '\0'}) : NULL;
        at = end ? end + 1 : at;
    }
    return at + (*at != '\0');
}

/* The copies that {M}, {M,} or {M,N} makes beyond the first, up to just over the limit. */
static uint64_t extra_copies(const char *open) {
    char *end;
    const uint64_t least = strtoull(open + 1, &end, 10);
    const uint64_t most = *end == ',' && is_digit(end[1]) ? strtoull(end + 1, NULL, 10) : least;
    return most > MAX_REPEATED ? MAX_REPEATED + 1 : most - (most > 0);
}

bool regex_is_too_large(const char *source) {
    uint64_t opened_at[MAX_NESTING]; /* the size before each open parenthesis */
    size_t depth = 0;
    uint64_t size = 0;     /* in atoms, with the copies */
    uint64_t last = 0;     /* that of what a repeat would apply to */
    uint64_t repeated = 0; /* that of the copies alone */
    for (const char *at = source; *at && repeated <= MAX_REPEATED; at = skip_atom(at)) {
        if (*at == '{') {
            const uint64_t copies = last * extra_copies(at);
            repeated += copies;
            size += copies;
            last += copies;
            at += strspn(at + 1, "0123456789,");
            at += at[1] == '}';
        } else if (*at == '(') {
            if (depth == MAX_NESTING)
                return true;
            opened_at[depth++] = size++;
        } else if (*at == ')' && depth > 0) {
            last = size - opened_at[--depth];
        } else if (!strchr("*+?", *at)) {
            size++;
            last = 1;
        }
    }
    return repeated > MAX_REPEATED;
}

/* Adds the alternative at `at` to the sweep, and returns its end. */
static const char *add_alternative(Text *sweep, const char *at) {
    enum { MOST_WILDCARDS = 8 }; /* each can double the states that a sweep goes through */
    const char *start = at;
    bool has_loop = false;
    bool fails_late = false; /* something has to follow a loop */
    size_t wildcards = 0;
    for (size_t depth = 0; *at && (*at != '|' || depth > 0); at = skip_atom(at)) {
        fails_late |= has_loop && *at != ')';
        has_loop |= *at == '*' || *at == '+';
        wildcards += *at == '.' || *at == '[';
        wildcards += *at == '{' || (*at == '\\' && is_digit(at[1])) ? MOST_WILDCARDS + 1 : 0;
        depth += *at == '(';
        depth -= *at == ')' && depth > 0;
    }
    text_add(sweep, fails_late && wildcards <= MOST_WILDCARDS && *start != '^' ? "^.*" : "");
    text_add_span(sweep, span_between(start, at));
    return at;
}

const char *regex_as_sweep(Arena *arena, const char *source) {
    Text sweep = text_new(arena);
    for (const char *at = source; *(at = add_alternative(&sweep, at)); at++)
        text_add_char(&sweep, '|');
    return sweep.length > strlen(source) ? text_string(&sweep) : NULL;
}
