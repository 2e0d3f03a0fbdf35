/* The table of options, which gives the parser, the help, and the check of what goes together. */
#include "cli/cli.h"

#include <getopt.h>
#include <limits.h>

const char *const FORMAT_NAMES[] = {"text",   "tsv",       "csv",      "json", "dot",
                                    "folded", "callgrind", "markdown", "html", NULL};
static const char *const COLOR_NAMES[] = {"auto", "always", "never", NULL};

enum {
    BY_SCOPE = 1 << GROUP_BY_CLASS | 1 << GROUP_BY_NAMESPACE,
    BY_PATH = 1 << GROUP_BY_FILE | 1 << GROUP_BY_OBJECT | 1 << GROUP_BY_SOURCE,
    BY_OBJECT = 1 << GROUP_BY_OBJECT,
    BY_PIECE = 1 << GROUP_BY_SOURCE | 1 << GROUP_BY_LINE,
    BY_TASK = 1 << GROUP_BY_PROCESS | 1 << GROUP_BY_THREAD,
};

#define INTO(member) .offset = offsetof(Command, member)

/* clang-format off */
const Option OPTIONS[] = {
    {.help = "How do I record a program?"},
    {"run", 0, "PROGRAM", "profile it; all that follows is its arguments",
     store_text, INTO(record.command), .traits = OPTION_TAKES_REST},
    {"save", 0, "DIR", "store the recording as DIR, not in .cgreport",
     store_file, INTO(record.folder), .traits = OPTION_NEEDS_RUN | OPTION_IS_SINGLE},
    {"repeat", 0, "N", "run it N times, to show medians and test changes",
     store_repeats, INTO(record.repeats), .traits = OPTION_NEEDS_RUN},
    {"with", 0, "PROFILER", "valgrind (default), or xdebug for PHP",
     store_choice, INTO(record.profiler), .traits = OPTION_NEEDS_RUN, .choices = PROFILER_NAMES},
    {"valgrind", 0, "OPTION", "pass one more option to Valgrind",
     store_text, INTO(record.valgrind), .traits = OPTION_NEEDS_RUN},
    {"quiet", 0, NULL, "discard the program's output",
     store_flag, INTO(record.quiet), .traits = OPTION_NEEDS_RUN},

    {.help = "What is hot?"},
    {"browse", 'i', NULL, "explore it in the terminal; ? lists the keys", store_flag, INTO(browse)},
    {"sort", 's', "KEY", "self (default), cumulative, calls or name",
     store_choice, INTO(request.selection.sort), HAS_ORDER, .choices = SORT_NAMES},
    {"reverse", 'r', NULL, "reverse the order",
     store_flag, INTO(request.selection.reverse), HAS_ORDER},
    {"limit", 'n', "N", "at most N rows; 0 for all, as a pipe gets",
     store_count, INTO(request.selection.limit), HAS_ROWS},
    {"min-percent", 0, "P", "hide rows that cost under P%",
     store_percent, INTO(request.selection.min_percent), HAS_FIGURES, OPTION_HIDES_ROWS},
    {"threshold", 0, "P", "only the rows that cover P% of self cost",
     store_percent, INTO(request.selection.threshold), HAS_THRESHOLD, OPTION_HIDES_ROWS},
    {"counts", 0, NULL, "exact costs in place of percentages",
     store_flag, INTO(request.counts), HAS_FIGURES},
    {"per-call", 0, NULL, "add self and cumulative cost per call",
     store_flag, INTO(request.per_call), HAS_PER_CALL, .too_coarse = BY_PIECE | BY_TASK},
    {"inlines", 0, NULL, "show inlined functions as functions of their own",
     store_flag, INTO(request.inlines), HAS_NAMES},
    {"event", 'e', "NAME,...", "events: names, NAME=FORMULA, 'calls' or 'all'",
     store_text, INTO(request.events), HAS_EVENTS},

    {.help = "Who calls it, and why does it run?"},
    {"graph", 'g', NULL, "each function with its callers and callees", store_flag, INTO(graph)},
    {"tree", 't', NULL, "top-down call tree", store_flag, INTO(tree)},
    {"callers", 0, NULL, "bottom-up: what made the --match functions run",
     store_flag, INTO(request.callers)},
    {"cycles", 'c', NULL, "explain mutual recursion; in a tree, fold it",
     store_flag, INTO(request.cycles), HAS_CYCLES, .too_coarse = BY_PIECE | BY_TASK},

    {.help = "What about just these functions? (These only hide rows.)"},
    {"match", 'm', "REGEX", "only functions whose name matches",
     store_pattern, INTO(request.selection.patterns[MATCH_NAME]), HAS_MATCHES, OPTION_HIDES_ROWS},
    {"exclude", 0, "REGEX", "no functions whose name matches",
     store_pattern, INTO(request.selection.patterns[MATCH_EXCLUDED]), HAS_ROWS, OPTION_HIDES_ROWS},
    {"match-file", 0, "REGEX", "only functions whose file's path matches",
     store_pattern, INTO(request.selection.patterns[MATCH_FILE]), HAS_MATCHES, OPTION_HIDES_ROWS,
     .too_coarse = BY_OBJECT | BY_SCOPE | BY_TASK},
    {"match-object", 0, "REGEX", "only functions whose object's path matches",
     store_pattern, INTO(request.selection.patterns[MATCH_OBJECT]), HAS_MATCHES, OPTION_HIDES_ROWS,
     .too_coarse = BY_SCOPE | BY_TASK},

    {.help = "What is hot within one part of the run? (These change the figures.)"},
    {"focus", 0, "REGEX", "only the cost with a match on the stack",
     store_pattern, INTO(request.filters[FILTER_FOCUS])},
    {"ignore", 0, "REGEX", "none of the cost with a match on the stack",
     store_pattern, INTO(request.filters[FILTER_IGNORE])},
    {"skip", 0, "REGEX", "charge matches' self cost to their callers",
     store_pattern, INTO(request.filters[FILTER_SKIP])},
    {"skip-file", 0, "REGEX", "the same for functions whose file's path matches",
     store_pattern, INTO(request.filters[FILTER_SKIP_FILE])},
    {"skip-object", 0, "REGEX", "the same for functions whose object matches",
     store_pattern, INTO(request.filters[FILTER_SKIP_OBJECT])},

    {.help = "On which line?"},
    {"annotate", 'a', NULL, "source of the top functions; with -d, its diff",
     store_flag, INTO(request.annotate)},
    {"source-dir", 'I', "DIR", "look for sources and objects under DIR too",
     store_directory, INTO(loading.source_directories), HAS_SOURCES},
    {"old-source-dir", 0, "DIR", "with --diff: where the old profile's sources are",
     store_directory, INTO(loading.old_source_directories), HAS_OLD_SOURCES},
    {"context", 0, "N", "lines around each that is hot (default 2)",
     store_count, INTO(request.context), HAS_CONTEXT},
    {"instructions", 0, NULL, "with -a: show the machine code",
     store_flag, INTO(request.instructions), HAS_OBJECTS, .too_coarse = BY_PATH | BY_SCOPE},

    {.help = "In which class, file, library or process?"},
    {"group-by", 0, "WHAT", "class, namespace, file, object, source, line, process or thread",
     store_choice, INTO(request.grouping), HAS_FIGURES, .choices = GROUPING_NAMES},
    {"rename", 0, "s/RE/TEXT/", "rewrite function names, and merge equal ones",
     store_substitution, INTO(request.renaming.names), HAS_NAMES, .too_coarse = BY_PATH},
    {"rename-file", 0, "s/RE/TEXT/", "the same for the paths of files",
     store_substitution, INTO(request.renaming.files), HAS_NAMES, .too_coarse = BY_OBJECT | BY_SCOPE},
    {"split-contexts", 0, NULL, "keep Valgrind's f'2 and f'caller apart from f",
     store_flag, INTO(split_contexts), .too_coarse = BY_PATH | BY_SCOPE},

    {.help = "What changed?"},
    {"diff", 'd', "OLD", "what changed from OLD to FILE; or two folders",
     store_file, INTO(old_file), .traits = OPTION_IS_SINGLE},
    {"history", 0, NULL, "a row for each FILE, and what is to blame",
     store_flag, INTO(history)},

    {.help = "Should the build fail? (Limits can go by event: Ir:2,D1mr:20)"},
    {"fail-above", 0, "P", "exit 3 if a total grew by more than P%",
     store_limits, INTO(request), .traits = OPTION_IS_GATE, .limit = LIMIT_ABOVE},
    {"fail-above-count", 0, "N", "exit 3 if a total grew by more than N",
     store_limits, INTO(request), .traits = OPTION_IS_GATE, .limit = LIMIT_ABOVE_COUNT},
    {"fail-below", 0, "P", "exit 3 if a total fell by more than P%",
     store_limits, INTO(request), .traits = OPTION_IS_GATE, .limit = LIMIT_BELOW},
    {"noise", 0, "N", "a change of at most N is no change",
     store_limits, INTO(request), .limit = LIMIT_NOISE},

    {.help = "What is read?"},
    {"info", 0, NULL, "command, producer, events, parts and threads", store_flag, INTO(info)},
    {"as-repeats", 0, NULL, "the profiles in a folder are repeats of one run",
     store_flag, INTO(as_repeats)},
    {"part", 0, "N", "read only that part (dump)", store_only, INTO(part), .traits = OPTION_IS_SINGLE},
    {"thread", 0, "N", "read only that thread", store_only, INTO(thread), .traits = OPTION_IS_SINGLE},
    {"process", 0, "REGEX", "read only the processes whose command matches",
     store_pattern, INTO(processes)},
    {"strict", 0, NULL, "a warning about the input is an error", store_flag, INTO(strict)},
    {"jobs", 'j', "N", "use N threads (default: one per CPU, up to 8)", store_jobs, INTO(jobs)},

    {.help = "Can it look different, or go to another tool?"},
    {"format", 'f', "FORMAT", "html markdown tsv csv json dot folded callgrind",
     store_choice, INTO(format), .choices = FORMAT_NAMES},
    {"full-paths", 0, NULL, "files and objects as recorded",
     store_flag, INTO(request.labels.full_paths), HAS_FIGURES},
    {"short-names", 0, NULL, "drop template arguments, parameters and types",
     store_flag, INTO(request.labels.short_names), HAS_SHORT_NAMES, .too_coarse = BY_PATH | BY_TASK},
    {"color", 0, "WHEN", "auto (default), always or never",
     store_choice, INTO(color), .choices = COLOR_NAMES},
    {"width", 0, "N", "fit text to N columns; 0 for any width", store_count, INTO(width), HAS_WIDTH},
    {"no-pager", 0, NULL, "do not send long text through $PAGER", store_flag, INTO(no_pager)},
    {"help", 'h', NULL, "show this help", store_flag, INTO(help)},
    {"version", 'V', NULL, "show the version", store_flag, INTO(version)},
};
/* clang-format on */

const size_t OPTION_COUNT = COUNT_OF(OPTIONS);

bool command_has(const Command *command, const char *option_name) {
    const Option *option = OPTIONS;
    while (!option->name || strcmp(option->name, option_name) != 0)
        option++;
    return option_is_given(command, option);
}

const char *command_first_given(const Command *command, unsigned trait) {
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (option->traits & trait && option_is_given(command, option))
            return option->name;
    return NULL;
}

/* Returns what getopt_long() is to return for an option. */
static int code_of(const Option *option) {
    return option->letter ? option->letter : UCHAR_MAX + 1 + (int)(option - OPTIONS);
}

static const Option *option_with_code(int code) {
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (code_of(option) == code)
            return option;
    return NULL;
}

static _Noreturn void refuse_option(Arena *arena, const char *argument) {
    const Option *known = option_with_code(optopt);
    if (known)
        error_usage(arena->errors, "--%s %s", known->name,
                    known->value ? "needs a value" : "takes no value");
    if (optopt != 0)
        error_usage(arena->errors, "unknown option -%c (see cgreport --help)", optopt);
    const size_t length = strcspn(argument, "=");
    Text candidates = text_new(arena);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (option->name && strncmp(option->name, argument + 2, length - 2) == 0)
            text_add_item(&candidates, ", --", option->name);
    if (candidates.length > 0)
        error_usage(arena->errors, "%.*s is ambiguous: it could be --%s", (int)length, argument,
                    text_string(&candidates));
    error_usage(arena->errors, "unknown option %.*s (see cgreport --help)", (int)length, argument);
}

Command options_parse(Arena *arena, int argc, char **argv) {
    struct option longs[COUNT_OF(OPTIONS) + 1] = {{0}};
    Text letters = text_new(arena);
    /* A leading '-' has getopt_long() keep the FILEs in their places, and return each as code 1. */
    text_add_char(&letters, '-');
    size_t count = 0;
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->name)
            longs[count++] =
                (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                code_of(option)};
        if (option->letter)
            text_format(&letters, "%c%s", option->letter, option->value ? ":" : "");
    }

    bool *given = NEW(arena, bool, OPTION_COUNT);
    Command command = {.request = request_default(), .given = given};
    opterr = 0;
    Texts *rest = &command.files;
    for (int code; rest == &command.files &&
                   (code = getopt_long(argc, argv, text_string(&letters), longs, NULL)) != -1;) {
        if (code == 1) {
            PUSH(arena, command.files, optarg);
            continue;
        }
        const Option *option = option_with_code(code);
        if (!option)
            refuse_option(arena, argv[optind - 1]);
        /* A second --diff, --part or --thread would look as if it added to the first. */
        if (option->traits & OPTION_IS_SINGLE && option_is_given(&command, option))
            error_usage(arena->errors, "--%s can be given only once", option->name);
        given[option - OPTIONS] = true;
        option->store((OptionValue){arena, option, formatted(arena, "--%s", option->name), optarg},
                      (char *)&command + option->offset);
        rest = option->traits & OPTION_TAKES_REST ? &command.record.command : rest;
    }
    for (int i = optind; i < argc; i++)
        PUSH(arena, *rest, argv[i]);
    return command;
}

void options_help(Output *out) {
    enum { HELP_COLUMN = 32, HELP_WIDTH = 80 };
    out->width = HELP_WIDTH;
    out_raw(out, "Usage: cgreport [OPTION]... [FILE]...\n"
                 "  or:  cgreport [OPTION]... --run PROGRAM [ARG]...\n"
                 "Report on callgrind-format profiles, with costs that are true under recursion.\n"
                 "A FILE is a profile, a recording such as @7 or @last, or - for standard input.\n"
                 "Several are summed. With no FILE, reads a pipe or else the newest run here.\n"
                 "\n"
                 "  cgreport --run ./program                   record it, and show what is hot\n"
                 "  cgreport --browse FILE                     find the cost, in the terminal\n"
                 "  cgreport --format=html FILE >report.html   the same, as a page to send\n"
                 "  cgreport --diff=@last --run ./program      record it again, to prove a gain\n"
                 "  cgreport --diff OLD NEW --fail-above=2     guard it in CI\n"
                 "  cgreport --history                         which recording got slower\n");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->name) {
            out_format(out, option->letter ? "  -%c, " : "      ", option->letter);
            out_format(out, "--%s", option->name);
            if (option->value)
                out_format(out, "%c%s", option->traits & OPTION_TAKES_REST ? ' ' : '=',
                           option->value);
            out_spaces(out, HELP_COLUMN - out_column(out));
        } else {
            out_end_line(out);
        }
        out_paragraph(out, HELP_COLUMN, "%s", option->help);
    }
    out_raw(out,
            "\nExit status: 0 done; 1 input or output failed; 2 wrong usage; 3 a gate failed.\n"
            "The manual is cgreport(1); cgreport(7) says what the numbers mean.\n");
}
