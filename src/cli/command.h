/* What the command line asks for. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "read/callgrind/parse.h"
#include "read/inputs.h"
#include "report/report.h"
#include "transform/filter.h"

/* A view in a format. They are bits, so that an option can list those that it applies to. */
typedef enum Mode {
    MODE_FLAT = 1 << 0,
    MODE_GRAPH = 1 << 1,
    MODE_TREE = 1 << 2,
    MODE_ANNOTATE = 1 << 3,
    MODE_INFO = 1 << 4,
    MODE_SHEET = 1 << 5, /* TSV or CSV */
    MODE_JSON = 1 << 6,
    MODE_MARKDOWN = 1 << 7,
    MODE_DOT = 1 << 8,
    MODE_FOLDED = 1 << 9,
    MODE_CALLGRIND = 1 << 10,
    MODE_FOLDED_CALLERS = 1 << 11,
    MODE_HTML = 1 << 12,
    MODE_HTML_ANNOTATE = 1 << 13,

    MODES_TEXT = MODE_FLAT | MODE_GRAPH | MODE_TREE | MODE_ANNOTATE | MODE_INFO,
    MODES_TABLES = MODE_FLAT | MODE_SHEET | MODE_JSON | MODE_MARKDOWN,
    MODES_HTML = MODE_HTML | MODE_HTML_ANNOTATE,
    MODES_ANNOTATED = MODE_ANNOTATE | MODE_HTML_ANNOTATE,
    MODES_SORTED = MODES_TABLES | MODE_GRAPH | MODE_ANNOTATE | MODES_HTML,
    MODES_FILTERED = MODES_SORTED | MODE_TREE | MODE_DOT,
    MODES_FOLDED = MODE_FOLDED | MODE_FOLDED_CALLERS,
    MODES_MATCHED = MODES_FILTERED | MODE_FOLDED_CALLERS,
    MODES_REPORTS = MODES_FILTERED | MODES_FOLDED,
    MODES_ALL = MODES_REPORTS | MODE_INFO | MODE_CALLGRIND,
} Mode;

typedef enum View { VIEW_FLAT, VIEW_GRAPH, VIEW_TREE, VIEW_CALLERS, VIEW_ANNOTATE, VIEW_INFO } View;

typedef enum Format {
    FORMAT_TEXT,
    FORMAT_TSV,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_DOT,
    FORMAT_FOLDED,
    FORMAT_CALLGRIND,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
} Format;

typedef enum Color { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } Color;

/* What is reported on. */
typedef enum Scope { SCOPE_PROFILE, SCOPE_TWO_FILES, SCOPE_TWO_FOLDERS, SCOPES } Scope;

/* One item of --fail-above and its kin. */
typedef struct Limit {
    LimitKind kind;
    const char *event; /* as typed; null for each event shown that has no such limit of its own */
    int64_t amount;
} Limit;

typedef struct Command {
    uint64_t given; /* a bit for each option that was used */
    View view;
    Format format;
    Color color;
    uint32_t width; /* if it was given */
    Files files;
    char *old_file;
    ARRAY(const char *) events; /* each as typed: a name, or a list */
    ARRAY(Limit) limits;

    ParseOptions parse;
    Renaming renaming;
    Filters filters;
    ReportOptions report;

    /* These follow from the rest: */
    Scope scope;
    Mode mode;
    void (*write)(const Report *);
} Command;

/* Refuses options that make no sense together, and fills in the defaults of the chosen mode. */
void command_settle(Arena *arena, Command *command, bool to_terminal);

/* Whether a warning about the input is an error. */
bool command_is_strict(const Command *command);

#endif
