#include "base/pattern.h"

#include <ctype.h>
#include <errno.h>
#include <regex.h>

enum { MAX_GROUPS = 10 };

struct Pattern {
    const char *option, *source;
    int status; /* the result of regcomp(); `regex` is valid only if this is 0 */
    regex_t regex;
};

struct Substitution {
    const char *source;
    const Pattern *pattern;
    const char *replacement; /* never ends in a lone backslash */
    bool global;
};

static void destroy_pattern(void *object) {
    Pattern *pattern = object;
    if (pattern->status == 0)
        regfree(&pattern->regex);
}

static const Pattern *compile(Arena *arena, const char *option, const char *source, int flags) {
    Pattern *pattern = arena_object(arena, sizeof *pattern, destroy_pattern);
    *pattern = (Pattern){.option = option, .source = source};
    pattern->status = regcomp(&pattern->regex, source, REG_EXTENDED | flags);
    if (pattern->status == REG_ESPACE)
        arena_exhausted(arena);
    return pattern;
}

static bool execute(Arena *arena, const Pattern *pattern, const char *string, regmatch_t *groups,
                    int flags) {
    errno = 0;
    const int status = regexec(&pattern->regex, string, groups ? MAX_GROUPS : 0, groups, flags);
    /* glibc answers "no match" when it runs out of memory. */
    if (status != 0 && (status != REG_NOMATCH || errno == ENOMEM))
        arena_exhausted(arena);
    return status == 0;
}

const Pattern *pattern_new(Arena *arena, const char *option, const char *source) {
    return compile(arena, option, source, REG_NOSUB);
}

const char *pattern_option(const Pattern *pattern) {
    return pattern->option;
}

const char *pattern_source(const Pattern *pattern) {
    return pattern->source;
}

bool pattern_is_regex(const Pattern *pattern) {
    return pattern->status == 0;
}

void pattern_require_regex(Errors *errors, const Pattern *pattern) {
    if (pattern_is_regex(pattern))
        return;
    char cause[256];
    regerror(pattern->status, &pattern->regex, cause, sizeof cause);
    error_usage(errors, "%s: '%s' is not a POSIX extended regular expression: %s", pattern->option,
                pattern->source, cause);
}

bool pattern_matches(Arena *arena, const Pattern *pattern, const char *string) {
    return pattern_is_regex(pattern) && execute(arena, pattern, string, NULL, 0);
}

/*
 * Copies a field of a substitution, and returns what follows its closing delimiter, or null if it
 * has none. An escaped delimiter loses its backslash, unless it is one of `special` and needs the
 * backslash to stay literal.
 */
static const char *take_field(const char *at, char delimiter, const char *special, Text *field) {
    for (; *at != delimiter; at++) {
        if (*at == '\\') {
            at++;
            if (*at != delimiter || strchr(special, delimiter))
                text_add_char(field, '\\');
        }
        if (*at == '\0')
            return NULL;
        text_add_char(field, *at);
    }
    return at + 1;
}

const Substitution *substitution_new(Arena *arena, const char *option, const char *source) {
    Text regex = text_new(arena);
    Text replacement = text_new(arena);
    const char *at = NULL;
    if (source[0] == 's' && ispunct((unsigned char)source[1]) && source[1] != '\\')
        at = take_field(source + 2, source[1], ".[()*+?{|^$", &regex);
    if (at)
        at = take_field(at, source[1], "", &replacement);
    if (!at || (*at != '\0' && strcmp(at, "g") != 0))
        error_usage(arena->errors, "%s: '%s' is not of the form s/RE/TEXT/ or s/RE/TEXT/g", option,
                    source);

    Substitution *substitution = NEW(arena, Substitution, 1);
    *substitution = (Substitution){.source = source,
                                   .pattern = compile(arena, option, text_string(&regex), 0),
                                   .replacement = text_string(&replacement),
                                   .global = *at == 'g'};
    pattern_require_regex(arena->errors, substitution->pattern);
    const size_t groups = substitution->pattern->regex.re_nsub;
    for (const char *c = replacement.at; (c = strchr(c, '\\')); c += 2)
        if (is_digit(c[1]) && (size_t)(c[1] - '0') > groups)
            error_usage(arena->errors, "%s: '%s' uses \\%c but has %zu group%s in parentheses",
                        option, source, c[1], groups, plural(groups));
    return substitution;
}

const char *substitution_source(const Substitution *substitution) {
    return substitution->source;
}

/* Appends the replacement, with the text of the matched groups in place of \0 to \9. */
static void expand(const char *replacement, const char *subject, const regmatch_t *groups,
                   Text *result) {
    for (const char *c = replacement; *c; c++) {
        if (*c == '\\' && is_digit(*++c)) {
            const regmatch_t group = groups[*c - '0'];
            if (group.rm_so >= 0)
                text_add_span(result, span_between(subject + group.rm_so, subject + group.rm_eo));
        } else {
            text_add_char(result, *c);
        }
    }
}

void substitution_apply(const Substitution *substitution, const char *string, Text *result) {
    const char *rest = string;
    const char *last_end = NULL;
    regmatch_t groups[MAX_GROUPS];

    while (execute(result->arena, substitution->pattern, rest, groups,
                   rest == string ? 0 : REG_NOTBOL)) {
        const char *start = rest + groups[0].rm_so;
        const char *end = rest + groups[0].rm_eo;
        text_add_span(result, span_between(rest, start));
        if (end != last_end) /* As in sed, an empty match right after another does not count. */
            expand(substitution->replacement, rest, groups, result);
        rest = last_end = end;
        if (!substitution->global || *rest == '\0')
            break;
        if (start == end)
            text_add_char(result, *rest++);
    }
    text_add(result, rest);
}
