#include "cli/values.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

unsigned value_choice(Value value, const char *const *choices) {
    Text valid = text_new(value.arena);
    for (unsigned i = 0; choices[i]; i++) {
        if (strcmp(value.text, choices[i]) == 0)
            return i;
        text_add_item(&valid, choices[i + 1] ? ", " : " or ", choices[i]);
    }
    error_usage(value.arena->errors, "%s takes %s, not '%s'", value.option, text_string(&valid),
                value.text);
}

int64_t value_number(Value value) {
    char *end;
    errno = 0;
    const long long number = strtoll(value.text, &end, 10);
    if (!is_digit(*value.text) || *end != '\0' || errno != 0)
        error_usage(value.arena->errors, "%s takes a whole number from 0 to 2^63 - 1, not '%s'",
                    value.option, value.text);
    return number;
}

Percent value_percent(Value value, int most) {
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
                    "%s takes a percentage from 0 to %d, such as 0.5 or 2%%, not '%s'",
                    value.option, most, value.text);
    return percent;
}

const char *value_directory(Value value) {
    struct stat status;
    const int error = stat(value.text, &status) != 0 ? errno
                      : S_ISDIR(status.st_mode)      ? 0
                                                     : ENOTDIR;
    if (error)
        error_usage(value.arena->errors, "%s: %s: %s", value.option, value.text, strerror(error));
    return value.text;
}
