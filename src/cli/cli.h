/* The command: options to a request, files to a cache, and an answer to standard output. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "browse/browse.h"
#include "record/record.h"
#include "write/write.h"

#include <pthread.h>

/* The command line */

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

/* The names of the formats, followed by null. */
extern const char *const FORMAT_NAMES[];

typedef enum Color { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } Color;

/* An option can need one of these features. Each view lists those that it has in each format. */
enum {
    HAS_ORDER = 1 << 0,
    HAS_ROWS = 1 << 1,
    HAS_MATCHES = 1 << 2,
    HAS_THRESHOLD = 1 << 3,
    HAS_FIGURES = 1 << 4,
    HAS_EVENTS = 1 << 5,
    HAS_NAMES = 1 << 6,
    HAS_SHORT_NAMES = 1 << 7,
    HAS_CYCLES = 1 << 8,
    HAS_PER_CALL = 1 << 9,
    HAS_SOURCES = 1 << 10,
    HAS_CONTEXT = 1 << 11,
    HAS_OBJECTS = 1 << 12,
    HAS_WIDTH = 1 << 13,
    HAS_OLD_SOURCES = 1 << 14,
};

/* How a format shows a suite. */
typedef struct SuiteFormat {
    Writer *write;
    SectionWriter *write_section; /* This is null for a spreadsheet, and for a web page. */
    uint32_t most_blamed;         /* The functions or paths in a section; 0 for all that changed. */
    uint32_t most_sections;       /* Only this many of the top changes get a section; 0 for all. */
} SuiteFormat;

typedef struct Command {
    /* The table of options stores its values here. */
    Request request;
    bool browse, no_pager, graph, tree, info, history, as_repeats, split_contexts, strict, help,
        version;
    Only part, thread;
    Patterns processes;
    Format format;
    Color color;
    uint32_t width, jobs;
    const char *old_file;
    Files files;
    Loading loading;      /* command_settle() works out its options for the input. */
    RecordOptions record; /* Its command is empty without --run. */
    const bool *given;    /* By the place of an option in the table: whether it was used. */

    WindowSize window; /* This is zeros unless text goes to a terminal that knows its size. */

    /* command_settle() works these out. */
    bool fits_window;        /* The table is to have as many rows as that window has room for. */
    ScreenKind first_screen; /* The screen of --browse that stands for the view. */
    Writer *write;
    bool of_folders;          /* What is compared, or is in a history, are suites of benchmarks. */
    const SuiteFormat *suite; /* This is null unless two folders are compared. */
    Texts run_names;          /* For a history: each of the files as the user named it. */
} Command;

typedef struct Option Option;

/* The value of an option, on its way into a command. */
typedef struct OptionValue {
    Arena *arena;
    const Option *option;
    const char *name; /* The option's name with its two dashes. */
    char *text;
} OptionValue;

/* Stores a value in a member of the command. A wrong value is a usage error. */
typedef void Store(OptionValue value, void *member);

Store store_flag, store_count, store_repeats, store_jobs, store_percent, store_choice, store_text,
    store_pattern, store_substitution, store_directory, store_only, store_file, store_limits;

enum {
    OPTION_IS_GATE = 1 << 0,
    OPTION_HIDES_ROWS = 1 << 1,
    OPTION_IS_SINGLE = 1 << 2,
    OPTION_NEEDS_RUN = 1 << 3,
    OPTION_TAKES_REST = 1 << 4, /* Each argument after its value is one more value. */
};

/* One row of the table of options. A row that has only `help` is a heading in --help. */
struct Option {
    const char *name;
    char letter;
    const char *value, *help; /* `value` names the value in the help, or is null. */
    Store *store;
    size_t offset;  /* The place in a Command of the member that `store` is given. */
    unsigned needs; /* The feature that a view has to have. */
    unsigned traits;
    unsigned too_coarse; /* A bit for each Grouping that leaves the option nothing to work on. */
    const char *const *choices;
    LimitKind limit;
};

extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;

Command options_parse(Arena *arena, int argc, char **argv);
void options_help(Output *out);

static inline bool option_is_given(const Command *command, const Option *option) {
    return command->given[option - OPTIONS];
}

bool command_has(const Command *command, const char *option_name);

/* Returns the name of the first option with this trait that was given, or null. */
const char *command_first_given(const Command *command, unsigned trait);

/* Checks the options of --run, puts paths in place of @N and @last, and sets `of_folders`. */
void runs_settle(Arena *arena, Command *command);

/* Refuses options that make no sense together, and fills in the defaults of the chosen view. */
void command_settle(Arena *arena, Command *command, bool to_terminal);

/* Returns how to read the inputs for a request. `parse` is what that request needs of them. */
InputOptions command_input(const Command *command, ParseOptions parse);

/* Returns whether a warning about the input is an error. */
static inline bool command_is_strict(const Command *command) {
    return command->strict || request_has_gate(&command->request);
}

/* Standard error, which gets the messages and the progress of a long read */

typedef enum ExitStatus { EXIT_DONE, EXIT_FAILED, EXIT_USAGE, EXIT_GATE_FAILED } ExitStatus;

typedef struct Console {
    bool is_terminal;
    pthread_t thread; /* Only this thread shows its progress. */
    uint64_t warning_count;
    double next_progress;  /* When to show progress next, in seconds on the monotonic clock. */
    size_t progress_width; /* The width of the progress that is on the screen now. */
    const char *last_line; /* What is said after the report, even if that fails. It may be null. */
    Arena *keeper;         /* Unless this is null, it gets a copy of each warning that is shown. */
    Texts kept;
} Console;

Console console_new(void);

/* Writes "cgreport: message" on a line of its own. It allocates no memory. */
void console_say(Console *console, const char *format, ...) PRINTF_LIKE(2, 3);

/* These two are callbacks, whose context is a Console. */
void console_warn(void *context, const char *message);
void console_progress(void *context, const char *name, uint64_t done, uint64_t size);

/* Clears the progress, and says how many warnings were held back. */
void console_settle(Console *console);

/* Running a command */

typedef struct Driver {
    Arena *arena;
    Command *command;
    Console *console;
    Output *out;
    Terminal *terminal; /* This is null without --browse. */
} Driver;

/* Reports on one profile, or on two that are compared. */
ExitStatus run_files(Driver *driver);

/* Reports on two folders. Each benchmark is read and judged by itself, and may fail by itself. */
ExitStatus run_suite(Driver *driver);

ExitStatus run_history(Driver *driver);

/*
 * Records the command of --run. If the program was killed and left nothing to report on, this says
 * so. `old` is the profile of --diff, or null.
 */
Recorded driver_record(const Driver *driver, const Profile *old);

/*
 * Returns the study for the command, after warning of what its figures lack. It adds to `findings`
 * as patterns_note_found() does.
 */
const Study *command_study(const Command *command, Cache *cache, Finding *findings);

void driver_write(const Driver *driver, const Answer *answer);

/* Stores a section for each sheet that the page of a suite or a history has room for. */
void sheets_write(const Driver *driver, const Folders *folders, const Answer *answer);

/* Puts a temporary copy in place of each input that is a pipe, so that it can be read twice. */
void driver_keep_pipes(const Driver *driver);

/* Opens the terminal for --browse, and keeps what comes through pipes, before anything is read. */
void driver_prepare_browsing(Driver *driver);

/* Runs the browser. `browsing` has what was read, and gets the rest from the command. */
void driver_browse(const Driver *driver, Browsing browsing);

/* Limits the table to the rows that fit the window, with its header and its notes. */
void driver_fit_table(const Driver *driver, Cache *cache);

/* Flushes standard output. Text that was held back goes to a pager if the window is too low. */
void pager_flush(Output *out, uint32_t window_lines);

/* What a gate has to be sure of before it judges a comparison */

/*
 * A profile that measured nothing would pass any gate. This returns the name of the event that has
 * to have a cost and has none, or else null. That event is the first of --event, or the default
 * one.
 */
const char *gate_idle_event(const Command *command, const Analysis *analysis);

/*
 * Fails unless both sides are whole runs, or are equally many dumps that the user chose. `files`
 * are those that each side was read from.
 */
void gate_require_whole_runs(const Study *study, const Command *command, const Files files[SIDES]);

/* Fails if the sides were filtered differently, as they were recorded or merged. */
void gate_require_same_filters(const Study *study);

/* Fails if a limit would have to judge a total that is an estimate or a bound. */
void gate_require_exact_totals(const Study *study);

/*
 * Returns why a gate cannot judge the repeats of two sides, or null. If the new profile is null, it
 * is the one that --run is about to record. The second function fails with that reason.
 */
const char *gate_too_few_runs(Arena *arena, const Command *command,
                              const Profile *const profiles[SIDES]);
void gate_require_enough_runs(Arena *arena, const Command *command,
                              const Profile *const profiles[SIDES]);

/*
 * Returns which limit an event broke, by how much, and which functions are to blame; or that only
 * the filters let the event pass; or else null.
 */
const char *gate_complaint(const Study *study, uint32_t event);

#endif
