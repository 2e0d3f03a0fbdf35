/*
 * The state of one input's parse, shared by the files that do it:
 *
 *     parse.c   the loop over chunks, and complaints
 *     body.c    names, costs and calls, from the tokens of lexer.c
 *     header.c  every other line
 *     part.c    what happens where one part ends and the next begins
 *
 * An input holds runs, and a run holds parts. A run is what one process wrote; an input has several
 * if Xdebug appended to it, or if files were concatenated. Each run is summed in a profile of its
 * own, since what its names and its order mean is known only at its end.
 */
#ifndef PARSE_PARSER_H
#define PARSE_PARSER_H

#include "parse/names.h"
#include "parse/order.h"
#include "parse/parse.h"
#include "parse/reader.h"

typedef enum Producer {
    PRODUCER_OTHER,
    PRODUCER_CALLGRIND,
    PRODUCER_CACHEGRIND,
    PRODUCER_XDEBUG,
    PRODUCER_CGREPORT,
} Producer;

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
    KEY_CACHE = 1 << 12,      /* a "desc:" that only Valgrind's tools write */
    KEY_INCOMPLETE = 1 << 13, /* a merged profile says that an input of it was cut short */
    KEY_TORN = 1 << 14,       /* and that this left its calls in pieces */
} HeaderKey;

typedef struct Header {
    unsigned keys; /* which of the fields below are set */
    StringId version, creator, command, trigger;
    uint64_t pid, part, thread;
    uint32_t position_count;
    uint32_t line_position; /* which of the positions is the line; NONE if none is */
    uint32_t event_count;
    StringId events[MAX_EVENTS];
    Cost totals[MAX_EVENTS];
    uint64_t events_line, totals_line;
} Header;

/* The lines that follow one "fn=". Costs are in the order of the part's events. */
typedef struct Record {
    FunctionKey key;
    bool nested;
    FunctionId found; /* the function with that key if the profile has it, and otherwise NONE */

    bool has_outermost;  /* a merged profile has given its outermost cost */
    FunctionId function; /* NONE until there is a cost or a call */
    Cost self[MAX_EVENTS], calls[MAX_EVENTS];
    Cost own[MAX_EVENTS]; /* the two together, as the record ends */
} Record;

/* The names in force. NONE stands for one that was not given. */
typedef struct Scope {
    StringId object;
    StringId outer_file; /* from "fl=" */
    StringId file;       /* from that, or from a later "fi=" or "fe=" */
    StringId callee_object, callee_file;
    Name *callee;             /* in the table of functions, or else `kept_callee` */
    Name kept_callee;         /* where it goes when the table is about to change */
    uint32_t line, base_line; /* of this cost line, and for relative ones; only if sites are kept */
} Scope;

/* A "calls=" line that waits for its cost line. */
typedef struct OpenCall {
    uint64_t line; /* of the input; 0 if none waits */
    Cost count;    /* negative if the call is to be ignored */
} OpenCall;

typedef struct Parser {
    Arena *arena;
    Errors *errors;
    const ParseOptions *options;
    bool keep_sites; /* from those; it is asked for every cost line */
    Profile *sum;    /* of all the runs */

    Input *input;
    Reader *reader;
    Location where;
    uint64_t fault_count;
    Location first_stray; /* the first line before "events:" that made no sense */
    uint64_t stray_count;

    Producer producer;
    Profile *run;
    bool run_has_depths;
    Order order;

    Header next;     /* header lines that have not taken effect yet */
    Header part;     /* it has no events before the first part */
    bool in_command; /* the last line was, or went on from, Callgrind's "cmd:" */
    uint64_t part_count;

    Profile *profile;          /* `run`; a scrap before the first part, and in an unwanted one */
    Event *events[MAX_EVENTS]; /* in `profile`, in the order of the part's events */
    Cost part_costs[MAX_EVENTS];

    NameTable objects, files, functions;
    Scope scope;
    OpenCall call;
    Record record;
} Parser;

/* parse.c */

/* Warns, unless there have been too many warnings. */
void parser_warn(Parser *parser, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same for a fault in the current line. */
void parser_fault(Parser *parser, const char *what, Span line);

/* body.c */

/* Reads body lines, if there are any at `at`, and returns where it stopped. */
const char *body_read(Parser *parser, const char *at);

/* If a call waits for its cost line, warns and forgets it. */
void body_abandon_call(Parser *parser, const char *why);

void body_reset_scope(Parser *parser);
void body_end_record(Parser *parser);
void body_give_outermost(Parser *parser, Span text);

/* header.c */

/* Reads a line that is not of the body. `line` is without its newline. */
void header_read_line(Parser *parser, Span line);

/* Takes the line if it is the rest of a command that had a newline in it. */
bool header_continues_command(Parser *parser, Span line);

/* part.c */

Producer producer_of(const Parser *parser, const Header *header);

/* Whether the pending header lines begin a part, rather than add to the current one. */
bool part_is_pending(const Parser *parser);

/* Puts the pending header lines into effect. */
void part_apply_header(Parser *parser);

void part_end_input(Parser *parser);

#endif
