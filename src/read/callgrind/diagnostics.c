#include "read/callgrind/input.h"

#include <inttypes.h>

enum {
    MAX_FAULTS_SHOWN = 5,
    MAX_STRAYS = 100, /* With more bad lines than this before "events:", the input is refused. */
    MAX_QUOTED = 60,
};

Diagnostics *diagnostics_begin(Arena *arena, const char *file) {
    Diagnostics *diagnostics = NEW(arena, Diagnostics, 1);
    *diagnostics =
        (Diagnostics){.errors = arena->errors, .where = {file, 0}, .first_stray = {file, 0}};
    arena->errors->where = &diagnostics->where;
    return diagnostics;
}

void diagnostics_warn(Diagnostics *diagnostics, uint64_t line, const char *format, ...) {
    if (diagnostics->fault_count++ >= MAX_FAULTS_SHOWN)
        return;
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    const uint64_t current = diagnostics->where.line;
    diagnostics->where.line = line;
    error_warn(diagnostics->errors, "%s", message);
    diagnostics->where.line = current;
}

void diagnostics_fault_at(Diagnostics *diagnostics, uint64_t line, const char *what, Span text) {
    if (!diagnostics->is_profile) {
        if (memchr(text.at, '\0', text.length))
            error_fail(diagnostics->errors, "not a profile: binary data");
        if (diagnostics->stray_count++ == 0)
            diagnostics->first_stray.line = line;
        if (diagnostics->stray_count > MAX_STRAYS)
            diagnostics_require_profile(diagnostics);
        return;
    }
    text = span_trim(text);
    const bool cut = text.length > MAX_QUOTED;
    diagnostics_warn(diagnostics, line, "%s: '%.*s%s'", what, cut ? MAX_QUOTED : (int)text.length,
                     text.at, cut ? "..." : "");
}

void diagnostics_require_profile(Diagnostics *diagnostics) {
    if (diagnostics->is_profile)
        return;
    diagnostics->where = diagnostics->first_stray;
    error_fail(diagnostics->errors, "not a callgrind-format profile: %s",
               diagnostics->stray_count
                   ? "this line means nothing in one, and no 'events:' line follows"
                   : "it has no 'events:' line");
}

void diagnostics_sum_up(Diagnostics *diagnostics) {
    const uint64_t strays = diagnostics->stray_count;
    if (strays > 0) {
        diagnostics->where = diagnostics->first_stray;
        error_warn(diagnostics->errors, "ignored %" PRIu64 " malformed line%s in the header",
                   strays, plural(strays));
    }
    diagnostics->where.line = 0;
    if (diagnostics->fault_count > MAX_FAULTS_SHOWN) {
        const uint64_t more = diagnostics->fault_count - MAX_FAULTS_SHOWN;
        error_warn(diagnostics->errors, "%" PRIu64 " more fault%s", more, plural(more));
    }
}
