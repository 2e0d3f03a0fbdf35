/* Header lines ("key: value") and comments: what each one says, and what a header may leave out. */
#ifndef READ_CALLGRIND_HEADER_H
#define READ_CALLGRIND_HEADER_H

#include "read/callgrind/input.h"

/* The lines that a header can have, as bits. */
typedef enum HeaderKey {
    KEY_BANNER = 1 << 0,
    KEY_VERSION = 1 << 1,
    KEY_CREATOR = 1 << 2,
    KEY_PID = 1 << 3,
    KEY_COMMAND = 1 << 4,
    KEY_PART = 1 << 5,
    KEY_THREAD = 1 << 6,
    KEY_EVENTS = 1 << 7,
    KEY_POSITIONS = 1 << 8,
    KEY_TOTALS = 1 << 9,
    KEY_SUMMARY = 1 << 10,
    KEY_TRIGGER = 1 << 11,
    KEY_CACHE = 1 << 12, /* a "desc:" that only Valgrind's tools write */
    KEY_MARKS = 1 << 13,
    KEY_EVENT = 1 << 14,
    KEY_DESCRIPTION = 1 << 15,
    KEY_OWN_COMMENT = 1 << 16,

    REPEATING_KEYS = KEY_EVENT | KEY_DESCRIPTION | KEY_OWN_COMMENT, /* Header.keys omits these. */
    RUN_KEYS = KEY_VERSION | KEY_CREATOR | KEY_PID | KEY_COMMAND,   /* the same in all its parts */
} HeaderKey;

/* What a part's cost lines should add up to. */
typedef struct StatedTotals {
    uint64_t line; /* of the input */
    Cost costs[MAX_EVENTS];
} StatedTotals;

/* From when to when, counted in the basic blocks that the program had run. */
typedef struct Timerange {
    bool given;
    uint64_t start, end;
} Timerange;

typedef struct Header {
    unsigned keys; /* which of the fields below are set */
    StringId version, creator, pid, command, trigger;
    uint64_t part, thread;
    Timerange range;
    unsigned marks;   /* those of its origin, if it is a merged profile */
    bool is_format_1; /* of one that has only the marks for a cut */
    uint32_t position_count;
    uint32_t line_position, address_position; /* which of the positions; NONE if it has none */
    uint32_t event_count;
    StringId events[MAX_EVENTS];
    uint64_t events_line;
    StatedTotals totals, summary;
} Header;

/* Where header lines go that are about no one part. */
typedef struct HeaderReader {
    Profile *sum;
    Diagnostics *diagnostics;
} HeaderReader;

/* Whether header_read() knows the line's key; and that key, or 0 if it has no bit. */
unsigned header_key(Span line);

/* Reads a trimmed line that is not of the body. */
void header_read(const HeaderReader *reader, Header *header, Span line);

/* Takes a line for the rest of a command that had a newline in it. */
void header_extend_command(const HeaderReader *reader, Header *header, Span line);

/* Whether Callgrind wrote it because the program ended. */
bool header_is_last_dump(const Header *header, const Strings *strings);

/* Copies the fields named by `keys`, as far as `from` has them. */
void header_copy(Header *to, const Header *from, unsigned keys);

/* Whether `next` is of another process than the part before it, and which keys it inherits. */
bool header_begins_run(const Header *next, const Header *before);
unsigned header_inherited_keys(const Header *next, const Header *before);

/* dialect.c */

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
    } event_meaning; /* an event that is not what it seems to be, or does not give its unit */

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

/* preamble.c */

typedef enum FileContent {
    CONTENT_EMPTY,
    CONTENT_PROFILE, /* or it cannot be read, which is for the parser to say */
    CONTENT_OTHER,
} FileContent;

/* In a run of several files. */
typedef enum DumpKind {
    DUMP_UNKNOWN,
    DUMP_EARLY,
    DUMP_LAST, /* the last dump, or a run by a producer that writes just one file */
} DumpKind;

typedef struct Preamble {
    FileContent content;
    const char *why_not; /* for CONTENT_OTHER */
    DumpKind dump;
    uint64_t part, thread; /* 0 if the header does not give it */
    StringId pid, command; /* empty if the header does not give it */
    Timerange range;
} Preamble;

Preamble preamble_read(Strings *strings, const char *path);

/* part_totals.c */

/* Counts the part towards its events, one of which all parts must share. */
void part_count_events(Profile *sum, const Header *header, Diagnostics *diagnostics);

/* Keeps the command, the creator, and what its dialect means for the figures. */
void part_note_producer(Profile *sum, const Header *header);

/* Keeps which dump of which run the part is. */
void part_note_dump(Profile *sum, const Header *header);

/* Keeps whether the run that ends with this part calls fork. */
void part_note_forks(Profile *sum, const Header *header, const Profile *run);

typedef enum PartEnd { END_BEFORE_ANOTHER, END_OF_INPUT, END_WITHIN_LINE } PartEnd;

typedef struct EndedPart {
    const Header *header;
    const Dialect *dialect;
    const Cost *self; /* the sum of its cost lines, by the header's events */
    PartEnd end;
    bool has_calls;   /* it or its run; Cachegrind's never has */
    bool within_main; /* Xdebug 2's {main} has begun, and lacks some of its lines */
} EndedPart;

void part_list(Profile *sum, const EndedPart *part, bool summed);

/* Warns if the part is cut short or does not add up, and keeps what that means for the sum. */
void part_close(Profile *sum, const EndedPart *part, Diagnostics *diagnostics);

#endif
