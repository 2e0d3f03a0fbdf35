/* What header lines ("key: value") and comments say about a part, and about its producer. */
#ifndef READ_CALLGRIND_HEADER_H
#define READ_CALLGRIND_HEADER_H

#include "read/callgrind/input.h"
#include "read/callgrind/parse.h"

/* Each kind of header line has a bit. */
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
    KEY_CACHE = 1 << 12, /* a "desc:" line that only Valgrind's tools write */
    KEY_MARKS = 1 << 13,
    KEY_EVENT = 1 << 14,
    KEY_DESCRIPTION = 1 << 15,
    KEY_OWN_COMMENT = 1 << 16,

    REPEATING_KEYS = KEY_EVENT | KEY_DESCRIPTION | KEY_OWN_COMMENT, /* Header.keys omits these. */
    RUN_KEYS =
        KEY_VERSION | KEY_CREATOR | KEY_PID | KEY_COMMAND, /* Every part of a run has these. */
} HeaderKey;

/* A "totals:" or "summary:" line states what a part's cost lines should add up to. */
typedef struct StatedTotals {
    uint64_t line; /* the number of that line in the input */
    Cost costs[MAX_EVENTS];
} StatedTotals;

/* A Timerange is the time that a dump covers, counted in the basic blocks that the program ran. */
typedef struct Timerange {
    bool given;
    uint64_t start, end;
} Timerange;

typedef struct Header {
    unsigned keys; /* the HeaderKey bits of the lines that were read */
    StringId version, creator, pid, command, trigger;
    uint64_t part, thread;
    Timerange range;
    unsigned marks;          /* the OriginMark bits of a merged profile */
    bool is_format_1;        /* The header is of merged format 1, which marks only cuts. */
    bool has_other_commands; /* The header is of a merged profile of several commands. */
    uint32_t position_count;
    uint32_t line_position, address_position; /* Each is an index among the positions, or NONE. */
    uint32_t event_count;
    StringId events[MAX_EVENTS];
    uint64_t events_line;
    StatedTotals totals, summary;
} Header;

/* Header lines that are about no single part, such as "event:", go straight into `sum`. */
typedef struct HeaderReader {
    Profile *sum;
    Diagnostics *diagnostics;
} HeaderReader;

/* Returns the HeaderKey of a line, or 0 if header_read() does not know its key. */
unsigned header_key(Span line);

/* Reads a trimmed line that is not a body line. */
void header_read(const HeaderReader *reader, Header *header, Span line);

/* Appends a line to a command that had a newline in it. */
void header_extend_command(const HeaderReader *reader, Header *header, Span line);

/* Returns whether Callgrind wrote this part because the program ended. */
bool header_is_last_dump(const Header *header, const Strings *strings);

/* Returns the function before which Callgrind wrote this part, under --dump-before; or else "". */
const char *header_dumped_before(const Header *header, const Strings *strings);

/* Returns whether that function is one of the exec family, or fexecve(). */
bool header_is_before_exec(const Header *header, const Strings *strings);

/* Copies the fields named by `keys`, as far as `from` has them. */
void header_copy(Header *to, const Header *from, unsigned keys);

/* Returns whether another process wrote `next` than the part before it. */
bool header_begins_run(const Header *next, const Header *before);

/* Returns the keys that `next` leaves out and takes from the part before it. */
unsigned header_inherited_keys(const Header *next, const Header *before);

/* dialect.c */

/* An OutermostSource says how a profile tells the cost of a function's outermost activations. */
typedef enum OutermostSource {
    OUTERMOST_UNKNOWN,
    OUTERMOST_BY_DEPTHS,   /* f'2 lies within another f, and f does not. */
    OUTERMOST_BY_ORDER,    /* Each invocation has a record, after those of its callees. */
    OUTERMOST_BY_COMMENTS, /* A comment in each record gives the cost. */
} OutermostSource;

/* A Dialect holds all that differs between producers. dialect.c has a row for each producer. */
typedef struct Dialect {
    /* Any one of these four identifies the producer. */
    const char *creator; /* the start of its "creator:" line */
    const char *version; /* a "version:" that no other producer writes */
    bool is_anonymous;   /* The header has Valgrind's "desc:" and no "creator:". */
    bool is_bare;        /* The header is only "cmd:" and "events:". */

    /* These describe the producer's header. */
    bool writes_dumps;           /* Parts are dumps of a run, and "Trigger:" tells the last. */
    bool appends_runs;           /* Each part is a run of its own, and all are called part 1. */
    HeaderKey raw_command_after; /* the key after which "cmd:" may have newlines in it, or 0 */
    struct {
        const char *name, *meaning;
    } unclear_event; /* an event whose name misleads or lacks a unit, and its true meaning */

    /* These describe the producer's body lines. */
    bool has_contexts;    /* An apostrophe in a name begins a depth or a caller. */
    bool only_self_moves; /* The line after a call or a jump is no base for relative positions. */
    bool estimates_calls; /* A function's cost is shared among its callers by their counts. */
    bool has_growth;      /* The profile has GROWTH_EVENT, and its peak in "summary:". */
    bool forks_repeat;    /* The profile of a forked child repeats its parent's costs. */
    const char *self_only_events; /* the events that do not accumulate, between blanks, or null */
    const char *inclusive_event;  /* the event whose cost lines include calls' costs, or null */
    OutermostSource outermost;

    /* These describe how the producer ends a part. */
    HeaderKey closing_key; /* the key that a whole part has: KEY_TOTALS, KEY_SUMMARY or 0 */
    bool only_last_closes; /* A whole part may lack its closing key if another part follows. */
    bool has_exact_summary;
    bool has_wrong_totals;
    bool callees_first; /* A cut loses no record that an earlier record calls. */
} Dialect;

/* Returns the dialect of a header's producer. An unknown producer has none of the traits. */
const Dialect *dialect_of(const Header *header, const Strings *strings);

/* Returns whether body lines mean the same in both dialects. */
bool dialects_read_alike(const Dialect *a, const Dialect *b);

/* preamble.c */

typedef enum FileContent {
    CONTENT_EMPTY,
    CONTENT_PROFILE, /* A file that cannot be read counts as a profile, so the parser says why. */
    CONTENT_OTHER,
} FileContent;

/* A DumpKind says where a file stands in a run of several files. */
typedef enum DumpKind {
    DUMP_UNKNOWN,
    DUMP_EARLY,
    DUMP_LAST, /* the last dump, or the whole run of a producer that writes just one file */
} DumpKind;

typedef struct Preamble {
    FileContent content;
    const char *why_not; /* the reason why a file of CONTENT_OTHER is no profile */
    DumpKind dump;
    bool is_before_exec;
    uint64_t part, thread; /* Each is 0 if the header does not give it. */
    StringId pid, command; /* Each is empty if the header does not give it. */
    Timerange range;
} Preamble;

/* Returns what the first lines of a file say about it, without reading the rest. */
Preamble preamble_read(Strings *strings, const char *path);

/* part_totals.c */

/* Counts the part towards each of its events. Fails unless all parts share an event. */
void part_count_events(Profile *sum, const Header *header, Diagnostics *diagnostics);

/* Notes the command, the creator, and what the producer's dialect means for the figures. */
void part_note_producer(Profile *sum, const Header *header);

/* Notes which dump of which run the part is, and what that shows about forks. */
void part_note_dump(Profile *sum, const Header *header);

/* Notes whether the run that ends with this part starts processes, and whether it forks. */
void part_note_forks(Profile *sum, const Header *header, const Profile *run);

/* Gives the contexts of the run that ends with this part to the task of its command or thread. */
void part_note_task(Profile *sum, const Header *header, Profile *run, bool by_thread);

typedef enum PartEnd { END_BEFORE_ANOTHER, END_OF_INPUT, END_WITHIN_LINE } PartEnd;

typedef struct EndedPart {
    const Header *header;
    const Dialect *dialect;
    const Cost *self; /* the sum of its cost lines, by the header's events */
    PartEnd end;
    bool has_calls;   /* The part or its run has a call, which Cachegrind never writes. */
    bool within_main; /* Xdebug 2's {main} has begun, and lacks some of its lines. */
} EndedPart;

/* Adds the part and its totals to the origin's list of parts. */
void part_list(Profile *sum, const EndedPart *part, bool summed);

/* Warns if the part is cut short or does not add up, and marks the sum accordingly. */
void part_close(Profile *sum, const EndedPart *part, Diagnostics *diagnostics);

#endif
