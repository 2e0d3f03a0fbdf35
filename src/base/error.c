#include "base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool error_guard(Errors *errors, void (*job)(void *), void *argument) {
    jmp_buf escape;
    jmp_buf *const outer = errors->escape;
    const Location *const where = errors->where;

    errors->escape = &escape;
    if (setjmp(escape) != 0) {
        errors->escape = outer;
        errors->where = where;
        return false;
    }
    job(argument);
    errors->escape = outer;
    return true;
}

PRINTF_LIKE(2, 0) static void compose(Errors *errors, const char *format, va_list arguments) {
    const Location *where = errors->where;
    char *message = errors->message;

    /* The file's name gets half of the room at most, so that the cause always fits. */
    const int half = sizeof errors->message / 2;
    if (!where)
        message[0] = '\0';
    else if (where->line == 0)
        snprintf(message, sizeof errors->message, "%.*s: ", half, where->file);
    else
        snprintf(message, sizeof errors->message, "%.*s:%" PRIu64 ": ", half, where->file,
                 where->line);
    const size_t used = strlen(message);
    vsnprintf(message + used, sizeof errors->message - used, format, arguments);
}

static _Noreturn void unwind(Errors *errors, bool is_usage) {
    for (; !errors->escape; errors = errors->outer)
        memcpy(errors->outer->message, errors->message, sizeof errors->message);
    errors->is_usage = is_usage;
    longjmp(*errors->escape, 1);
}

void error_fail(Errors *errors, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    compose(errors, format, arguments);
    va_end(arguments);
    unwind(errors, false);
}

void error_usage(Errors *errors, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    compose(errors, format, arguments);
    va_end(arguments);
    unwind(errors, true);
}

void error_pass_on(Errors *errors) {
    unwind(errors, errors->is_usage);
}

void error_warn(Errors *errors, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    compose(errors, format, arguments);
    va_end(arguments);
    if (errors->strict)
        unwind(errors, false);
    error_remark(errors, errors->message);
}

void error_remark(Errors *errors, const char *text) {
    if (errors->on_warning)
        errors->on_warning(errors->context, text);
}
