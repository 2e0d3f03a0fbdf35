/* All that differs between producers: a row for each, and a field for each trait. */
#ifndef READ_CALLGRIND_DIALECT_H
#define READ_CALLGRIND_DIALECT_H

#include "read/callgrind/header.h"

/* What tells the cost of a function's outermost activations. */
typedef enum OutermostSource {
    OUTERMOST_UNKNOWN,
    OUTERMOST_BY_DEPTHS,   /* f'2 lies within another f, and f does not */
    OUTERMOST_BY_ORDER,    /* each invocation has a record, after those of its callees */
    OUTERMOST_BY_COMMENTS, /* a comment in the record gives it */
} OutermostSource;

typedef struct Dialect {
    /* Any one of these tells it: */
    const char *creator; /* how its "creator:" begins */
    const char *version; /* a "version:" that no other writes */
    bool is_anonymous;   /* it has Valgrind's "desc:" and no "creator:" */
    bool is_bare;        /* "cmd:" and "events:" are all of its header */

    /* Its header: */
    bool writes_dumps;           /* its parts are dumps of a run, and "Trigger:" tells the last */
    bool appends_runs;           /* each part is a run of its own, and all are called part 1 */
    HeaderKey raw_command_after; /* "cmd:" may have newlines in it once this has come; or 0 */
    struct {
        const char *name, *meaning;
    } false_friend; /* an event that is not what it seems to be, or does not give its unit */

    /* Its body: */
    bool has_contexts;    /* an apostrophe in a name begins a depth or a caller */
    bool only_self_moves; /* the line after a call or a jump is no base for relative positions */
    bool estimates_calls; /* it shares a function's cost among its callers by their counts */
    bool has_growth;      /* it writes GROWTH_EVENT, and the peak of that in "summary:" */
    bool forks_repeat;    /* the profile of a forked child repeats its parent's costs */
    const char *self_only_events; /* those, between blanks, that do not accumulate; or null */
    const char *inclusive_event;  /* its cost lines have the calls' costs in them; or null */
    OutermostSource outermost;

    /* Its end: */
    HeaderKey closing_key; /* KEY_TOTALS or KEY_SUMMARY, which a whole part has; or 0 */
    bool only_last_closes; /* in a sound file, a part that another follows may lack that line */
    bool has_exact_summary;
    bool has_wrong_totals;
    bool callees_first; /* so a cut takes no record that an earlier one calls */
} Dialect;

/* A producer that has no row has none of the traits. */
const Dialect *dialect_of(const Header *header, const Strings *strings);

/* Whether body lines mean the same in both. */
bool dialects_read_alike(const Dialect *a, const Dialect *b);

#endif
