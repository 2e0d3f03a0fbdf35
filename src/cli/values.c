/* Each function here reads one kind of value, and stores it in a member of the command. */
#include "base/workers.h"
#include "cli/cli.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

static int64_t read_number(OptionValue value) {
    char *end;
    errno = 0;
    const long long number = strtoll(value.text, &end, 10);
    if (!is_digit(*value.text) || *end != '\0' || errno != 0)
        error_usage(value.arena->errors, "%s takes a whole number from 0 to 2^63 - 1, not '%s'",
                    value.name, value.text);
    return number;
}

/* Reads a decimal number from 0 to `most`, which may end in "%". */
static Percent read_percent(OptionValue value, int most) {
    const char *at = value.text;
    const bool has_digit = is_digit(at[*at == '.']);
    Percent percent = 0;
    for (; is_digit(*at) && percent <= most * ONE_PERCENT; at++)
        percent = percent * 10 + (*at - '0') * ONE_PERCENT;
    if (*at == '.')
        for (Percent place = ONE_PERCENT / 10; is_digit(*++at); place /= 10)
            percent += (*at - '0') * place;
    if (!has_digit || at[*at == '%'] != '\0' || percent > most * ONE_PERCENT)
        error_usage(value.arena->errors,
                    "%s takes a percentage from 0 to %d, such as 0.5 or 2%%, not '%s'", value.name,
                    most, value.text);
    return percent;
}

void store_flag(OptionValue value, void *member) {
    (void)value;
    *(bool *)member = true;
}

void store_count(OptionValue value, void *member) {
    *(uint32_t *)member = (uint32_t)cost_min(read_number(value), UINT32_MAX);
}

static uint32_t read_count_up_to(OptionValue value, int most) {
    const Cost count = is_digit(*value.text) ? read_number(value) : 0;
    if (count < 1 || count > most)
        error_usage(value.arena->errors, "%s takes a number from 1 to %d, not '%s'", value.name,
                    most, value.text);
    return (uint32_t)count;
}

void store_repeats(OptionValue value, void *member) {
    *(uint32_t *)member = read_count_up_to(value, MOST_REPEATS);
}

void store_jobs(OptionValue value, void *member) {
    *(uint32_t *)member = read_count_up_to(value, MOST_WORKERS);
}

void store_percent(OptionValue value, void *member) {
    *(Percent *)member = read_percent(value, 100);
}

void store_only(OptionValue value, void *member) {
    *(Only *)member = (Only){true, (uint64_t)read_number(value)};
}

/* The member is an enum whose values are in the order of the choices. */
void store_choice(OptionValue value, void *member) {
    _Static_assert(sizeof(Format) == sizeof(unsigned), "an enum is stored as an unsigned");
    const char *const *choices = value.option->choices;
    const char *wanted =
        choices == SORT_NAMES && strcmp(value.text, "cum") == 0 ? "cumulative" : value.text;
    Text valid = text_new(value.arena);
    for (unsigned i = 0; choices[i]; i++) {
        if (strcmp(wanted, choices[i]) == 0) {
            memcpy(member, &i, sizeof i);
            return;
        }
        text_add_item(&valid, choices[i + 1] ? ", " : " or ", choices[i]);
    }
    error_usage(value.arena->errors, "%s takes %s, not '%s'", value.name, text_string(&valid),
                value.text);
}

void store_file(OptionValue value, void *member) {
    if (!*value.text)
        error_usage(value.arena->errors, "%s needs a value", value.name);
    *(const char **)member = value.text;
}

void store_text(OptionValue value, void *member) {
    PUSH(value.arena, *(Texts *)member, value.text);
}

void store_pattern(OptionValue value, void *member) {
    PUSH(value.arena, *(Patterns *)member, pattern_new(value.arena, value.name, value.text));
}

void store_substitution(OptionValue value, void *member) {
    PUSH(value.arena, *(Substitutions *)member,
         substitution_new(value.arena, value.name, value.text));
}

void store_directory(OptionValue value, void *member) {
    struct stat status;
    const int error = stat(value.text, &status) != 0 ? errno
                      : S_ISDIR(status.st_mode)      ? 0
                                                     : ENOTDIR;
    if (error)
        error_usage(value.arena->errors, "%s: %s: %s", value.name, value.text, strerror(error));
    PUSH(value.arena, *(Texts *)member, value.text);
}

/* The value is "2", or a list such as "Ir:2,D1mr:20". An event's name may contain a colon. */
void store_limits(OptionValue value, void *member) {
    enum { MOST_GROWTH_PERCENT = 1000000, MOST_FALL_PERCENT = 100 };
    const LimitKind kind = value.option->limit;
    const char *const list = value.text;
    for (const char *at = list;; at++) {
        const size_t length = strcspn(at, ",");
        value.text = arena_string(value.arena, at, length);
        char *colon = strrchr(value.text, ':');
        Limit limit = {kind, .event = colon ? value.text : NULL};
        if (colon) {
            *colon = '\0';
            value.text = colon + 1;
        }
        /* A comma between two numbers is a decimal point, or sets thousands apart. */
        if (!colon && at != list)
            error_usage(
                value.arena->errors,
                "%s takes a number with no comma in it, or a list such as Ir:2,D1mr:20; not '%s'",
                value.name, list);
        limit.amount = kind == LIMIT_ABOVE   ? read_percent(value, MOST_GROWTH_PERCENT)
                       : kind == LIMIT_BELOW ? read_percent(value, MOST_FALL_PERCENT)
                                             : read_number(value);
        PUSH(value.arena, ((Request *)member)->limits, limit);
        at += length;
        if (*at == '\0')
            return;
    }
}
