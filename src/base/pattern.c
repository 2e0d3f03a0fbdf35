#include "base/pattern.h"

#include "base/syntax.h"

#include <ctype.h>
#include <errno.h>
#include <regex.h>

enum { MAX_GROUPS = 10 };

typedef struct Regex {
    regex_t compiled;
    bool is_compiled;
} Regex;

struct Pattern {
    Arena *arena;
    PatternMeter *meter;
    const char *source;
    const char *fault; /* why it is no regular expression; or null */
    const Regex *regex;
    const Regex *sweep; /* matches the same strings in one pass; null where that is no gain */
};

struct Substitution {
    const Pattern *pattern;
    const char *replacement; /* no backslash in it is the last character */
    bool global;
};

static void destroy_regex(void *object) {
    Regex *regex = object;
    if (regex->is_compiled)
        regfree(&regex->compiled);
}

static const Regex *compile(Pattern *pattern, const char *what, const char *source, int flags) {
    Regex *regex = arena_object(pattern->arena, sizeof *regex, destroy_regex);
    pattern->meter->running = pattern->source;
    const int status = regcomp(&regex->compiled, source, REG_EXTENDED | flags);
    pattern->meter->running = NULL;
    if (status == REG_ESPACE)
        arena_exhausted(pattern->arena);
    if (status != 0) {
        char cause[256];
        regerror(status, &regex->compiled, cause, sizeof cause);
        Text fault = text_new(pattern->arena);
        text_format(&fault, "%s: '%s' is not a POSIX extended regular expression: %s", what,
                    pattern->source, cause);
        pattern->fault = text_string(&fault);
    }
    regex->is_compiled = status == 0;
    return regex;
}

static const Pattern *pattern_with(Arena *arena, PatternMeter *meter, const char *what,
                                   const char *source, int flags) {
    Pattern *pattern = NEW(arena, Pattern, 1);
    *pattern = (Pattern){.arena = arena, .meter = meter, .source = source};
    if (regex_is_too_large(source))
        error_usage(
            arena->errors,
            "%s: '%.200s' is too large: the limits are %d repeated characters and %d nested parentheses",
            what, source, MAX_REPEATED, MAX_NESTING);
    pattern->regex = compile(pattern, what, source, flags);
    const char *sweep = pattern->fault ? NULL : regex_as_sweep(arena, source);
    pattern->sweep = sweep ? compile(pattern, what, sweep, REG_NOSUB) : NULL;
    return pattern;
}

static bool execute(const Pattern *pattern, const Regex *regex, const char *string,
                    regmatch_t *groups, int flags) {
    PatternMeter *meter = pattern->meter;
    atomic_store_explicit(&meter->running, pattern->source, memory_order_release);
    errno = 0;
    const int status = regexec(&regex->compiled, string, groups ? MAX_GROUPS : 0, groups, flags);
    atomic_store_explicit(&meter->running, NULL, memory_order_release);
    /* glibc answers "no match" when it runs out of memory. */
    if (status != 0 && (status != REG_NOMATCH || errno == ENOMEM))
        arena_exhausted(pattern->arena);
    return status == 0;
}

const Pattern *pattern_new(Arena *arena, PatternMeter *meter, const char *what,
                           const char *source) {
    return pattern_with(arena, meter, what, source, REG_NOSUB);
}

/* On a short string, starting afresh costs less than the states of a sweep do. */
static bool is_worth_sweeping(const Pattern *pattern, const char *string) {
    enum { LONG = 200 };
    return pattern->sweep && strnlen(string, LONG) == LONG;
}

bool pattern_matches(const Pattern *pattern, const char *string) {
    pattern->meter->bytes += strlen(string) + 1;
    return !pattern->fault &&
           execute(pattern, is_worth_sweeping(pattern, string) ? pattern->sweep : pattern->regex,
                   string, NULL, 0);
}

bool pattern_is_regex(const Pattern *pattern) {
    return !pattern->fault;
}

void pattern_require_regex(const Pattern *pattern) {
    if (pattern->fault)
        error_usage(pattern->arena->errors, "%s", pattern->fault);
}

const char *pattern_source(const Pattern *pattern) {
    return pattern->source;
}

/* Finds the first match in the rest of a string. The sweep may say yes too often, but never no. */
static bool search(const Pattern *pattern, const char *rest, bool is_start, regmatch_t *groups) {
    return (!is_worth_sweeping(pattern, rest) || execute(pattern, pattern->sweep, rest, NULL, 0)) &&
           execute(pattern, pattern->regex, rest, groups, is_start ? 0 : REG_NOTBOL);
}

/*
 * Copies a field up to its delimiter, and returns what follows, or null if it is not closed.
 * An escaped delimiter loses its backslash, unless it is one of `special` and so needs it.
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

const Substitution *substitution_new(Arena *arena, PatternMeter *meter, const char *what,
                                     const char *source) {
    Text regex = text_new(arena);
    Text replacement = text_new(arena);
    const char *at = NULL;
    if (source[0] == 's' && ispunct((unsigned char)source[1]) && source[1] != '\\')
        at = take_field(source + 2, source[1], ".[()*+?{|^$", &regex);
    if (at)
        at = take_field(at, source[1], "", &replacement);
    if (!at || (*at != '\0' && strcmp(at, "g") != 0))
        error_usage(arena->errors, "%s: '%s' is not of the form s/RE/TEXT/ or s/RE/TEXT/g", what,
                    source);

    Substitution *substitution = NEW(arena, Substitution, 1);
    *substitution =
        (Substitution){.pattern = pattern_with(arena, meter, what, text_string(&regex), 0),
                       .replacement = text_string(&replacement),
                       .global = *at == 'g'};
    pattern_require_regex(substitution->pattern);
    const size_t groups = substitution->pattern->regex->compiled.re_nsub;
    for (const char *c = replacement.at; (c = strchr(c, '\\')); c += 2)
        if (is_digit(c[1]) && (size_t)(c[1] - '0') > groups)
            error_usage(arena->errors, "%s: '%s' uses \\%c but has %zu group%s in parentheses",
                        what, source, c[1], groups, plural(groups));
    return substitution;
}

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

    substitution->pattern->meter->bytes += strlen(string) + 1;
    while (search(substitution->pattern, rest, rest == string, groups)) {
        const char *start = rest + groups[0].rm_so;
        const char *end = rest + groups[0].rm_eo;
        text_add_span(result, span_between(rest, start));
        if (end != last_end) /* as in sed, an empty match right after another does not count */
            expand(substitution->replacement, rest, groups, result);
        rest = last_end = end;
        if (!substitution->global || *rest == '\0')
            break;
        if (start == end)
            text_add_char(result, *rest++);
    }
    text_add(result, rest);
}
