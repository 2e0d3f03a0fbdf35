/* Complaints about one input: where it is being read, and how much has been said already. */
#ifndef READ_CALLGRIND_DIAGNOSTICS_H
#define READ_CALLGRIND_DIAGNOSTICS_H

#include "base/text.h"

typedef struct Diagnostics {
    Errors *errors;
    Location where;  /* the line being read; every message begins with it */
    bool is_profile; /* an "events:" line has come; until then this may be any file at all */
    uint64_t fault_count;
    uint64_t stray_count; /* lines before "events:" that made no sense */
    Location first_stray;
} Diagnostics;

/* Messages name `file` from now until diagnostics_end(). */
Diagnostics *diagnostics_begin(Arena *arena, const char *file);

/* Warns of a line, unless there have been too many warnings. */
void diagnostics_warn(Diagnostics *diagnostics, uint64_t line, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The same, quoting `text`. In what may be no profile, it is only counted. */
void diagnostics_fault_at(Diagnostics *diagnostics, uint64_t line, const char *what, Span text);

static inline void diagnostics_fault(Diagnostics *diagnostics, const char *what, Span text) {
    diagnostics_fault_at(diagnostics, diagnostics->where.line, what, text);
}

/* Fails unless the input has shown itself to be a profile. */
void diagnostics_require_profile(Diagnostics *diagnostics);

/* Gives the counts of what was held back. Messages then name the file as a whole. */
void diagnostics_sum_up(Diagnostics *diagnostics);

void diagnostics_end(const Diagnostics *diagnostics);

#endif
