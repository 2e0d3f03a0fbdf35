/* Header lines ("key: value") and comments: what each one says, and what a header may leave out. */
#ifndef READ_CALLGRIND_HEADER_H
#define READ_CALLGRIND_HEADER_H

#include "profile/profile.h"
#include "read/callgrind/diagnostics.h"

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

    RUN_KEYS = KEY_VERSION | KEY_CREATOR | KEY_PID | KEY_COMMAND, /* the same in all its parts */
} HeaderKey;

/* What a part's cost lines should add up to. */
typedef struct Sums {
    uint64_t line; /* of the input */
    Cost costs[MAX_EVENTS];
} Sums;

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
    Sums totals, summary;
} Header;

/* Where header lines go that are about no one part. */
typedef struct HeaderReader {
    Profile *sum;
    Diagnostics *diagnostics;
} HeaderReader;

/* Whether header_read() knows the line's key; and that key, or 0 if it has no bit. */
bool header_knows(Span line);
unsigned header_key(Span line);

/* Reads a trimmed line that is not of the body. */
void header_read(const HeaderReader *reader, Header *header, Span line);

/* Takes a line for the rest of a command that had a newline in it. */
void header_extend_command(const HeaderReader *reader, Header *header, Span line);

/* Whether Callgrind wrote it because the program ended. */
bool header_is_last_dump(const Header *header, const Strings *strings);

/* The function on whose entry Callgrind wrote it, as --dump-before asks; or "". */
const char *header_dumped_before(const Header *header, const Strings *strings);

/* Copies the fields named by `keys`, as far as `from` has them. */
void header_copy(Header *to, const Header *from, unsigned keys);

/* Whether `next` is of another process than the part before it, and which keys it inherits. */
bool header_begins_run(const Header *next, const Header *before);
unsigned header_inherited_keys(const Header *next, const Header *before);

#endif
