/*
 * Errors and warnings.
 *
 * An error abandons the whole job: it unwinds to the nearest error_guard(), which returns false.
 * Nothing leaks on the way, since every resource belongs to an arena. So a function that returns
 * has succeeded, and its callers check nothing.
 */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/compiler.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

/* A Location is a place in an input. Line 0 stands for the file as a whole. */
typedef struct Location {
    const char *file;
    uint64_t line;
} Location;

enum { MESSAGE_SIZE = 8192 };

typedef struct Errors {
    void (*on_warning)(void *context, const char *message); /* may be null */
    void *context;
    bool strict;                /* whether a warning counts as an error */
    const Location *where;      /* the place that messages begin with, or null */
    bool is_usage;              /* whether the last error lay in the request, not the data */
    char message[MESSAGE_SIZE]; /* the last error or warning */
    jmp_buf *escape;
    struct Errors *outer; /* If these errors have no guard, an error goes on to those. */
} Errors;

/* Runs job(argument). Returns false if it failed, with the cause in errors->message. */
bool error_guard(Errors *errors, void (*job)(void *), void *argument);

_Noreturn void error_fail(Errors *errors, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void error_usage(Errors *errors, const char *format, ...) PRINTF_LIKE(2, 3);

/* Raises the last error again, once error_guard() has caught it and things are tidied up. */
_Noreturn void error_pass_on(Errors *errors);

void error_warn(Errors *errors, const char *format, ...) PRINTF_LIKE(2, 3);

/* Passes on_warning a remark, which finds no fault with the input and so is never an error. */
void error_remark(Errors *errors, const char *text);

#endif
