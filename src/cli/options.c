#include "cli/options.h"

#include "cli/values.h"

#include <getopt.h>
#include <limits.h>

/* clang-format off */
const Option OPTIONS[OPTION_COUNT] = {
    [OPTION_SORT] = {"sort", 's', MODES_SORTED,
        "KEY", "self (default), cumulative, calls or name", "What is hot?"},
    [OPTION_REVERSE] = {"reverse", 'r', MODES_SORTED,
        NULL, "reverse the order", NULL},
    [OPTION_LIMIT] = {"limit", 'n', MODES_FILTERED,
        "N", "at most N rows; 0 for all (tables on screen: 40)", NULL},
    [OPTION_MIN_PERCENT] = {"min-percent", 0, MODES_REPORTS,
        "P", "hide rows that cost under P%", NULL},
    [OPTION_THRESHOLD] = {"threshold", 0, MODES_SORTED | MODE_DOT,
        "P", "only the rows that cover P% of self cost", NULL},
    [OPTION_COUNTS] = {"counts", 0, MODES_REPORTS,
        NULL, "exact costs in place of percentages", NULL},
    [OPTION_PER_CALL] = {"per-call", 0, MODE_FLAT,
        NULL, "add self and cumulative cost per call", NULL},
    [OPTION_EVENT] = {"event", 'e', MODES_REPORTS | MODE_INFO,
        "NAME,...", "events: names, NAME=FORMULA, 'calls' or 'all'", NULL},

    [OPTION_GRAPH] = {"graph", 'g', MODES_ALL,
        NULL, "each function with its callers and callees", "Who calls it, and why does it run?"},
    [OPTION_TREE] = {"tree", 't', MODES_ALL,
        NULL, "top-down call tree", NULL},
    [OPTION_CALLERS] = {"callers", 0, MODES_ALL,
        NULL, "bottom-up: what made the --match functions run", NULL},
    [OPTION_CYCLES] = {"cycles", 'c', MODE_FLAT | MODE_GRAPH | MODE_TREE | MODE_JSON | MODE_DOT | MODES_FOLDED | MODES_HTML,
        NULL, "explain mutual recursion; in a tree, fold it", NULL},

    [OPTION_MATCH] = {"match", 'm', MODES_MATCHED,
        "REGEX", "only functions whose name matches", "What about just these functions? (These only hide rows.)"},
    [OPTION_EXCLUDE] = {"exclude", 0, MODES_FILTERED,
        "REGEX", "no functions whose name matches", NULL},
    [OPTION_MATCH_FILE] = {"match-file", 0, MODES_MATCHED,
        "REGEX", "only functions whose file's path matches", NULL},
    [OPTION_MATCH_OBJECT] = {"match-object", 0, MODES_MATCHED,
        "REGEX", "only functions whose object's path matches", NULL},

    [OPTION_FOCUS] = {"focus", 0, MODES_ALL,
        "REGEX", "only the cost with a match on the stack", "What is hot within one part of the run? (These change the figures.)"},
    [OPTION_IGNORE] = {"ignore", 0, MODES_ALL,
        "REGEX", "none of the cost with a match on the stack", NULL},
    [OPTION_SKIP] = {"skip", 0, MODES_ALL,
        "REGEX", "charge matches' self cost to their callers", NULL},

    [OPTION_ANNOTATE] = {"annotate", 'a', MODES_ALL,
        NULL, "source lines of the hottest functions", "On which line?"},
    [OPTION_SOURCE_DIR] = {"source-dir", 'I', MODES_ANNOTATED | MODE_FLAT,
        "DIR", "look for sources and objects under DIR too", NULL},
    [OPTION_CONTEXT] = {"context", 0, MODES_ANNOTATED,
        "N", "lines around each that is hot (default 2)", NULL},
    [OPTION_INLINES] = {"inlines", 0, MODE_ANNOTATE,
        NULL, "with -a: charge inlined code where it was called", NULL},
    [OPTION_INSTRUCTIONS] = {"instructions", 0, MODE_ANNOTATE,
        NULL, "with -a: machine code; needs --dump-instr=yes", NULL},

    [OPTION_GROUP_BY] = {"group-by", 0, MODES_REPORTS,
        "WHAT", "class, namespace, file, object, source or line", "In which class, file or library?"},
    [OPTION_RENAME] = {"rename", 0, MODES_REPORTS | MODE_CALLGRIND,
        "s/RE/TEXT/", "rewrite function names, and merge equal ones", NULL},
    [OPTION_RENAME_FILE] = {"rename-file", 0, MODES_REPORTS | MODE_CALLGRIND,
        "s/RE/TEXT/", "the same for the paths of files", NULL},
    [OPTION_SPLIT_CONTEXTS] = {"split-contexts", 0, MODES_ALL,
        NULL, "keep Valgrind's f'2 and f'caller apart from f", NULL},

    [OPTION_DIFF] = {"diff", 'd', MODES_ALL,
        "OLD", "what changed from OLD to FILE; or two folders", "What changed, and should the build fail? (Limits can go by event: Ir:2,D1mr:20)"},
    [OPTION_FAIL_ABOVE] = {"fail-above", 0, MODES_ALL,
        "P", "exit 3 if a total grew by more than P%", NULL},
    [OPTION_FAIL_ABOVE_COUNT] = {"fail-above-count", 0, MODES_ALL,
        "N", "exit 3 if a total grew by more than N", NULL},
    [OPTION_FAIL_BELOW] = {"fail-below", 0, MODES_ALL,
        "P", "exit 3 if a total fell by more than P%", NULL},
    [OPTION_NOISE] = {"noise", 0, MODES_ALL,
        "N", "a change of at most N is no change", NULL},

    [OPTION_INFO] = {"info", 0, MODES_ALL,
        NULL, "command, producer, events, parts and threads", "What is read?"},
    [OPTION_PART] = {"part", 0, MODES_ALL,
        "N", "read only that part (dump)", NULL},
    [OPTION_THREAD] = {"thread", 0, MODES_ALL,
        "N", "read only that thread", NULL},
    [OPTION_STRICT] = {"strict", 0, MODES_ALL,
        NULL, "a warning about the input is an error", NULL},

    [OPTION_FORMAT] = {"format", 'f', MODES_ALL,
        "FORMAT", "html markdown tsv csv json dot folded callgrind", "Can it look different, or go to another tool?"},
    [OPTION_FULL_PATHS] = {"full-paths", 0, MODES_REPORTS,
        NULL, "files and objects as recorded", NULL},
    [OPTION_SHORT_NAMES] = {"short-names", 0, (MODES_TEXT & ~MODE_INFO) | MODE_MARKDOWN | MODE_DOT | MODES_FOLDED | MODES_HTML,
        NULL, "drop template arguments, parameters and types", NULL},
    [OPTION_COLOR] = {"color", 0, MODES_ALL,
        "WHEN", "auto (default), always or never", NULL},
    [OPTION_WIDTH] = {"width", 0, MODES_TEXT,
        "N", "fit text to N columns; 0 for any width", NULL},
    [OPTION_HELP] = {"help", 'h', MODES_ALL,
        NULL, "show this help", NULL},
    [OPTION_VERSION] = {"version", 'V', MODES_ALL,
        NULL, "show the version", NULL},
};
/* clang-format on */

/* Each in the order of its enum. */
const char *const FORMAT_NAMES[] = {"text",   "tsv",       "csv",      "json", "dot",
                                    "folded", "callgrind", "markdown", "html", NULL};
static const char *const SORT_NAMES[] = {"self", "cumulative", "calls", "name", NULL};
static const char *const COLOR_NAMES[] = {"auto", "always", "never", NULL};

/* getopt_long() returns this plus the id for an option that has no letter. */
enum { FIRST_LONG_CODE = UCHAR_MAX + 1 };

static void add_pattern(Value value, Searches *searches) {
    searches_add(value.arena, searches,
                 pattern_new(value.arena, formatted(value.arena, "%s", value.option), value.text));
}

static void add_substitution(Value value, Substitutions *rules) {
    PUSH(value.arena, *rules,
         substitution_new(value.arena, formatted(value.arena, "%s", value.option), value.text));
}

/* "2", or "Ir:2,D1mr:20". An event's name may have a colon of its own. */
static void add_limits(Command *command, LimitKind kind, Value list) {
    enum { MOST_GROWTH = 1000000, MOST_FALL = 100 /* percent */ };
    for (const char *at = list.text;; at++) {
        const size_t length = strcspn(at, ",");
        Value value = {list.arena, list.option, arena_string(list.arena, at, length)};
        char *colon = strrchr(value.text, ':');
        Limit limit = {kind, .event = colon ? value.text : NULL};
        if (colon) {
            *colon = '\0';
            value.text = colon + 1;
        }
        /* A comma between two numbers is a decimal point, or sets thousands apart. */
        if (!colon && at != list.text)
            error_usage(
                list.arena->errors,
                "%s takes a number with no comma in it, or a list such as Ir:2,D1mr:20; not '%s'",
                list.option, list.text);
        limit.amount = kind == LIMIT_ABOVE   ? value_percent(value, MOST_GROWTH)
                       : kind == LIMIT_BELOW ? value_percent(value, MOST_FALL)
                                             : value_number(value);
        PUSH(list.arena, command->limits, limit);
        at += length;
        if (*at == '\0')
            return;
    }
}

static void take_selection_value(Command *command, OptionId id, Value value) {
    Selection *selection = &command->report.selection;
    switch (id) {
    case OPTION_SORT:
        selection->sort = strcmp(value.text, "cum") == 0 ? SORT_CUMULATIVE
                                                         : (SortKey)value_choice(value, SORT_NAMES);
        break;
    case OPTION_LIMIT:
        selection->limit = (uint32_t)cost_min(value_number(value), UINT32_MAX);
        break;
    case OPTION_MIN_PERCENT:
        selection->min_percent = value_percent(value, 100);
        break;
    case OPTION_THRESHOLD:
        selection->threshold = value_percent(value, 100);
        break;
    case OPTION_MATCH:
        add_pattern(value, &selection->match);
        break;
    case OPTION_EXCLUDE:
        add_pattern(value, &selection->exclude);
        break;
    case OPTION_MATCH_FILE:
        add_pattern(value, &selection->match_file);
        break;
    default:
        add_pattern(value, &selection->match_object);
    }
}

static void take_value(Command *command, OptionId id, Value value) {
    switch (id) {
    case OPTION_DIFF:
        command->old_file = value.text;
        break;
    case OPTION_EVENT:
        PUSH(value.arena, command->events, value.text);
        break;
    case OPTION_FOCUS:
    case OPTION_IGNORE:
    case OPTION_SKIP:
        add_pattern(value, &command->filters.searches[FILTER_FOCUS + id - OPTION_FOCUS]);
        break;
    case OPTION_GROUP_BY:
        command->report.grouping = (Grouping)value_choice(value, GROUPING_NAMES);
        break;
    case OPTION_RENAME:
        add_substitution(value, &command->renaming.names);
        break;
    case OPTION_RENAME_FILE:
        add_substitution(value, &command->renaming.files);
        break;
    case OPTION_PART:
        command->parse.part = (Only){true, (uint64_t)value_number(value)};
        break;
    case OPTION_THREAD:
        command->parse.thread = (Only){true, (uint64_t)value_number(value)};
        break;
    case OPTION_SOURCE_DIR:
        PUSH(value.arena, command->report.lookup.directories, value_directory(value));
        break;
    case OPTION_CONTEXT:
        command->report.context = (uint32_t)cost_min(value_number(value), UINT32_MAX);
        break;
    case OPTION_FAIL_ABOVE:
    case OPTION_FAIL_ABOVE_COUNT:
    case OPTION_FAIL_BELOW:
    case OPTION_NOISE:
        add_limits(command, (LimitKind)(LIMIT_ABOVE + id - OPTION_FAIL_ABOVE), value);
        break;
    case OPTION_FORMAT:
        command->format = (Format)value_choice(value, FORMAT_NAMES);
        break;
    case OPTION_WIDTH:
        command->width = (uint32_t)cost_min(value_number(value), UINT32_MAX);
        break;
    case OPTION_COLOR:
        command->color = (Color)value_choice(value, COLOR_NAMES);
        break;
    default:
        take_selection_value(command, id, value);
    }
}

static int code_of(OptionId id) {
    return OPTIONS[id].letter ? OPTIONS[id].letter : FIRST_LONG_CODE + (int)id;
}

/* OPTION_COUNT if there is none. */
static OptionId option_with_code(int code) {
    OptionId id = 0;
    while (id < OPTION_COUNT && code_of(id) != code)
        id++;
    return id;
}

static _Noreturn void refuse_option(Arena *arena, const char *argument) {
    const OptionId id = option_with_code(optopt);
    if (id < OPTION_COUNT)
        error_usage(arena->errors, "--%s %s", OPTIONS[id].name,
                    OPTIONS[id].value ? "needs a value" : "takes no value");
    if (optopt != 0)
        error_usage(arena->errors, "unknown option -%c (see cgreport --help)", optopt);

    const size_t length = strcspn(argument, "=");
    Text candidates = text_new(arena);
    for (OptionId i = 0; i < OPTION_COUNT; i++)
        if (strncmp(OPTIONS[i].name, argument + 2, length - 2) == 0)
            text_add_item(&candidates, ", --", OPTIONS[i].name);
    if (candidates.length > 0)
        error_usage(arena->errors, "%.*s is ambiguous: it could be --%s", (int)length, argument,
                    text_string(&candidates));
    error_usage(arena->errors, "unknown option %.*s (see cgreport --help)", (int)length, argument);
}

/* A second one of these looks as if it added to the first. */
static bool chooses_input(OptionId id) {
    return id == OPTION_DIFF || id == OPTION_PART || id == OPTION_THREAD;
}

Command options_parse(Arena *arena, int argc, char **argv) {
    struct option longs[OPTION_COUNT + 1] = {{0}};
    Text letters = text_new(arena);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = &OPTIONS[id];
        longs[id] = (struct option){option->name, option->value ? required_argument : no_argument,
                                    NULL, code_of(id)};
        if (option->letter)
            text_format(&letters, "%c%s", option->letter, option->value ? ":" : "");
    }

    Command command = {
        .report = {.selection = {.min_percent = NO_PERCENT, .threshold = NO_PERCENT}, .context = 2},
    };
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, text_string(&letters), longs, NULL)) != -1;) {
        const OptionId id = option_with_code(code);
        if (id == OPTION_COUNT)
            refuse_option(arena, argv[optind - 1]);
        if (option_given(&command, id) && chooses_input(id))
            error_usage(arena->errors, "--%s can be given only once", OPTIONS[id].name);
        command.given |= UINT64_C(1) << id;
        char name[32];
        snprintf(name, sizeof name, "--%s", OPTIONS[id].name);
        if (OPTIONS[id].value)
            take_value(&command, id, (Value){arena, name, optarg});
    }
    command.files = (Files){argv + optind, (size_t)(argc - optind)};
    return command;
}

void options_help(Output *out) {
    enum { HELP_COLUMN = 32 };
    static const char *const INTRODUCTION[] = {
        "Usage: cgreport [OPTION]... [FILE]...",
        "Report on callgrind-format profiles, with costs that are true under recursion.",
        "Several FILEs are summed, and - is standard input. With no FILE, reads a pipe",
        "or else the newest profile here, such as callgrind.out.PID or cachegrind.out.*.",
        "",
        "  cgreport FILE                              the table of functions",
        "  cgreport --format=html FILE >report.html   a page to explore, or to send",
        "  cgreport --diff OLD NEW                    what changed",
    };
    for (size_t i = 0; i < COUNT_OF(INTRODUCTION); i++)
        out_paragraph(out, 0, "%s", INTRODUCTION[i]);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->section) {
            out_end_line(out);
            out_paragraph(out, 0, "%s", option->section);
        }
        if (option->letter)
            out_format(out, "  -%c, ", option->letter);
        else
            out_spaces(out, 6);
        out_format(out, "--%s%s%s", option->name, option->value ? "=" : "",
                   option->value ? option->value : "");
        out_spaces(out, HELP_COLUMN - out_column(out));
        out_paragraph(out, 0, "%s", option->help);
    }
    out_end_line(out);
    out_paragraph(out, 0,
                  "Exit status: 0 done; 1 input or output failed; 2 wrong usage; 3 a gate failed.");
    out_paragraph(out, 0, "The manual is cgreport(1); cgreport(7) says what the numbers mean.");
}
