/*
 * Finds the depth and callers that Callgrind appends to a function's name. Only Rust's names have
 * apostrophes of their own, and only within brackets: lifetimes as in <&'a T>::f, and characters as
 * in f::<'a'>.
 */
#include "read/callgrind/name_table.h"

#include <limits.h>

/* Counts open brackets. Within (), [] and {}, "<" and ">" may be operators and do not count. */
typedef struct Brackets {
    size_t angles, others;
} Brackets;

static bool is_among(char c, const char *set) {
    return c != '\0' && strchr(set, c);
}

/* Counts the bracket at `at`, if there is one, and steps past it. An arrow closes nothing. */
static const char *count_bracket(Brackets *open, const char *at, const char *end) {
    if (*at == '(' || *at == '[' || *at == '{')
        open->others++;
    else if (*at == ')' || *at == ']' || *at == '}')
        open->others -= open->others > 0;
    else if (*at == '<')
        open->angles += open->others == 0;
    else if (*at == '>')
        open->angles -= open->others == 0 && open->angles > 0;
    const bool is_arrow = *at == '-' && end - at > 1 && at[1] == '>';
    return at + 1 + is_arrow;
}

/* Returns the length of a quoted character such as '>' in a list of arguments, or 0. */
static size_t quoted_length(const char *at, Span name) {
    const bool may_open = *at == '\'' && is_among(at[-1], "<([ ");
    return may_open && span_end(name) - at > 2 && at[2] == '\'' ? 3 : 0;
}

/*
 * Returns the length of C++'s "operator" with the angles after it, which are no brackets, or 0.
 * Within brackets the word may be a Rust type, so it counts only if parameters follow.
 */
static size_t operator_length(const char *at, Span name, bool is_outside) {
    Span rest = span_between(at, span_end(name));
    if ((at > name.at && !is_among(at[-1], " :*&'")) || !span_take_prefix(&rest, "operator"))
        return 0;
    while (rest.length > 0 && is_among(*rest.at, "<>=-"))
        rest = span_between(rest.at + 1, span_end(rest));
    return is_outside || span_starts_with(rest, "(") ? (size_t)(rest.at - at) : 0;
}

/* Skips the characters that cannot affect where the suffix begins, which are most of them. */
static const char *skip_plain(const char *at, const char *end) {
    static const bool MATTERS[UCHAR_MAX + 1] = {
        ['('] = true, ['['] = true, ['{'] = true, ['<'] = true,  [')'] = true, [']'] = true,
        ['}'] = true, ['>'] = true, ['-'] = true, ['\''] = true, ['o'] = true};
    while (at < end && !MATTERS[(unsigned char)*at])
        at++;
    return at;
}

Span suffix_of(Span name) {
    const char *end = span_end(name);
    const char *first = name.length > 2 ? memchr(name.at + 1, '\'', name.length - 2) : NULL;
    if (!first)
        return span_between(end, end);

    Brackets open = {0};
    for (const char *at = name.at; (at = skip_plain(at, end)) < end;) {
        const bool is_outside = open.angles + open.others == 0;
        if (is_outside && *at == '\'' && at >= first && at + 1 < end)
            return span_between(at, end);
        const size_t skipped = *at == 'o'   ? operator_length(at, name, is_outside)
                               : is_outside ? 0
                                            : quoted_length(at, name);
        at = skipped > 0 ? at + skipped : count_bracket(&open, at, end);
    }
    /* A bracket that stays open was C++'s less-than, as in enable_if<N<3>, and hid the suffix. */
    return span_between(open.angles + open.others > 0 ? first : end, end);
}

bool suffix_has_depth(Span suffix) {
    size_t end = 1;
    while (end < suffix.length && is_digit(suffix.at[end]))
        end++;
    return end > 1 && (end == suffix.length || suffix.at[end] == '\'');
}
