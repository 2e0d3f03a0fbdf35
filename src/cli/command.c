/* Which view the options ask for, whether they go together, and what the view's defaults are. */
#include "cli/cli.h"

/* These defaults keep a report, or one entry of it, to about a screen. */
enum {
    TERMINAL_ROWS = 40,
    TERMINAL_NEIGHBOURS = 10,
    ANNOTATED_FUNCTIONS = 5,
    PICTURED_FUNCTIONS = 40,
    BROWSED_CONTEXT = 10,
};

typedef enum ViewKind {
    VIEW_TABLE,
    VIEW_GRAPH,
    VIEW_TREE,
    VIEW_CALLERS,
    VIEW_ANNOTATE,
    VIEW_INFO,
    VIEW_HISTORY,
    VIEW_KINDS
} ViewKind;

/* The option that asks for each view. The table has none, so messages name it by --diff. */
static const char *const VIEW_OPTIONS[VIEW_KINDS] = {"diff",     "graph", "tree",   "callers",
                                                     "annotate", "info",  "history"};

/* The features that most views have together. */
enum {
    REPORT = HAS_FIGURES | HAS_EVENTS | HAS_NAMES,
    CHOSEN = REPORT | HAS_ROWS | HAS_MATCHES,
    SORTED = CHOSEN | HAS_ORDER | HAS_THRESHOLD,
    DRAWN = HAS_SHORT_NAMES | HAS_CYCLES,
    IN_TURN = CHOSEN | HAS_ORDER,
    LINES = HAS_SOURCES | HAS_CONTEXT,
};

static const SuiteFormat TEXT_SUITE = {write_text_suite, write_text_section, 5,
                                       MOST_EXPLAINED_IN_TEXT};
static const SuiteFormat TREE_SUITE = {write_text_suite, write_text_section, 20,
                                       MOST_EXPLAINED_IN_TEXT};
static const SuiteFormat MARKDOWN_SUITE = {write_markdown, write_markdown_section,
                                           .most_blamed = 10};
static const SuiteFormat JSON_SUITE = {write_json, .write_section = write_json_section};
static const SuiteFormat HTML_SUITE = {.write = write_html_suite};
static const SuiteFormat TSV_SUITE = {.write = write_tsv};
static const SuiteFormat CSV_SUITE = {.write = write_csv};

/* These bits say whether a view can show one profile, or two that are compared. */
enum { ALONE = 1 << 0, TWO = 1 << 1, ANY = ALONE | TWO };

/* A view in a format. Its question says what has to be read. */
typedef struct View {
    ViewKind kind;
    Format format;
    Question question;
    Writer *write;
    unsigned sides;
    const SuiteFormat *suite;
    unsigned features;
} View;

/* clang-format off */
static const View VIEWS[] = {
    {VIEW_TABLE,    FORMAT_TEXT,      ASK_TABLE,           write_table,     ANY,   &TEXT_SUITE,     SORTED | DRAWN | HAS_WIDTH | HAS_PER_CALL | HAS_SOURCES},
    {VIEW_TABLE,    FORMAT_TSV,       ASK_TABLE,           write_tsv,       ANY,   &TSV_SUITE,      SORTED},
    {VIEW_TABLE,    FORMAT_CSV,       ASK_TABLE,           write_csv,       ANY,   &CSV_SUITE,      SORTED},
    {VIEW_TABLE,    FORMAT_JSON,      ASK_TABLE_AND_CALLS, write_json,      ANY,   &JSON_SUITE,     SORTED | HAS_CYCLES},
    {VIEW_TABLE,    FORMAT_MARKDOWN,  ASK_TABLE,           write_markdown,  ANY,   &MARKDOWN_SUITE, SORTED | HAS_SHORT_NAMES},
    {VIEW_TABLE,    FORMAT_HTML,      ASK_PAGE,            write_html,      ANY,   &HTML_SUITE,     SORTED | DRAWN},
    {VIEW_TABLE,    FORMAT_DOT,       ASK_PICTURE,         write_dot,       ALONE, NULL,            CHOSEN | DRAWN | HAS_THRESHOLD},
    {VIEW_TABLE,    FORMAT_FOLDED,    ASK_STACKS,          write_folded,    ANY,   NULL,            REPORT | DRAWN},
    {VIEW_TABLE,    FORMAT_CALLGRIND, ASK_PROFILE,         write_callgrind, ALONE, NULL,            HAS_NAMES},
    {VIEW_GRAPH,    FORMAT_TEXT,      ASK_GRAPH,           write_graph,     ANY,   NULL,            SORTED | DRAWN | HAS_WIDTH},
    {VIEW_GRAPH,    FORMAT_DOT,       ASK_PICTURE,         write_dot,       ALONE, NULL,            CHOSEN | DRAWN | HAS_THRESHOLD},
    {VIEW_TREE,     FORMAT_TEXT,      ASK_TREE,            write_tree,      ANY,   &TREE_SUITE,     CHOSEN | DRAWN | HAS_WIDTH},
    {VIEW_TREE,     FORMAT_HTML,      ASK_PAGE,            write_html,      ANY,   &HTML_SUITE,     SORTED | DRAWN},
    {VIEW_TREE,     FORMAT_FOLDED,    ASK_STACKS,          write_folded,    ANY,   NULL,            REPORT | DRAWN},
    {VIEW_CALLERS,  FORMAT_TEXT,      ASK_TREE,            write_tree,      ANY,   &TREE_SUITE,     CHOSEN | DRAWN | HAS_WIDTH},
    {VIEW_CALLERS,  FORMAT_HTML,      ASK_PAGE,            write_html,      ANY,   &HTML_SUITE,     SORTED | DRAWN},
    {VIEW_CALLERS,  FORMAT_FOLDED,    ASK_STACKS,          write_folded,    ANY,   NULL,            REPORT | DRAWN | HAS_MATCHES},
    {VIEW_ANNOTATE, FORMAT_TEXT,      ASK_LISTING,         write_listings,  ANY,   NULL,            SORTED | LINES | HAS_SHORT_NAMES | HAS_WIDTH | HAS_OBJECTS},
    {VIEW_ANNOTATE, FORMAT_MARKDOWN,  ASK_LISTING,         write_markdown,  TWO,   NULL,            SORTED | LINES | HAS_SHORT_NAMES},
    {VIEW_ANNOTATE, FORMAT_HTML,      ASK_PAGE,            write_html,      ANY,   NULL,            SORTED | LINES | DRAWN},
    {VIEW_INFO,     FORMAT_TEXT,      ASK_INFO,            write_info,      ALONE, NULL,            HAS_EVENTS | HAS_WIDTH},
    {VIEW_HISTORY,  FORMAT_TEXT,      ASK_TABLE,        write_text_history, ALONE, NULL,            IN_TURN | HAS_SHORT_NAMES | HAS_WIDTH},
    {VIEW_HISTORY,  FORMAT_TSV,       ASK_TABLE,           write_tsv,       ALONE, NULL,            IN_TURN},
    {VIEW_HISTORY,  FORMAT_CSV,       ASK_TABLE,           write_csv,       ALONE, NULL,            IN_TURN},
    {VIEW_HISTORY,  FORMAT_JSON,      ASK_TABLE,           write_json,      ALONE, NULL,            IN_TURN},
    {VIEW_HISTORY,  FORMAT_MARKDOWN,  ASK_TABLE,           write_markdown,  ALONE, NULL,            IN_TURN | HAS_SHORT_NAMES},
    {VIEW_HISTORY,  FORMAT_HTML,      ASK_TABLE,        write_html_history, ALONE, NULL,            IN_TURN | HAS_SHORT_NAMES},
};
/* clang-format on */

static const Audience AUDIENCES[] = {
    [FORMAT_TEXT] = FOR_TEXT,      [FORMAT_TSV] = FOR_SPREADSHEET,   [FORMAT_CSV] = FOR_SPREADSHEET,
    [FORMAT_JSON] = FOR_JSON,      [FORMAT_DOT] = FOR_TEXT,          [FORMAT_FOLDED] = FOR_TEXT,
    [FORMAT_CALLGRIND] = FOR_TEXT, [FORMAT_MARKDOWN] = FOR_MARKDOWN, [FORMAT_HTML] = FOR_PAGE};

/* Choosing the view */

static const View *choose_view(Arena *arena, const Command *command, bool of_folders) {
    const bool is_asked_for[VIEW_KINDS] = {true,
                                           command->graph,
                                           command->tree,
                                           command->request.callers,
                                           command->request.annotate,
                                           command->info,
                                           command->history};
    ViewKind kind = VIEW_TABLE;
    for (ViewKind other = VIEW_GRAPH; other < VIEW_KINDS; other++) {
        if (!is_asked_for[other])
            continue;
        if (kind != VIEW_TABLE && !(kind == VIEW_TREE && other == VIEW_CALLERS))
            error_usage(arena->errors, "--%s and --%s are different views; choose one",
                        VIEW_OPTIONS[kind], VIEW_OPTIONS[other]);
        kind = other;
    }
    Text formats = text_new(arena);
    for (const View *view = VIEWS; view < VIEWS + COUNT_OF(VIEWS); view++) {
        if (view->kind != kind || !(view->sides & (command->old_file ? TWO : ALONE)) ||
            (of_folders && !view->suite))
            continue;
        if (view->format == command->format)
            return view;
        text_add_item(&formats, ", ", FORMAT_NAMES[view->format]);
    }
    if (formats.length == 0 && kind == VIEW_ANNOTATE)
        error_usage(
            arena->errors,
            "--annotate compares two runs, and not two folders; name one benchmark in each");
    if (formats.length == 0)
        error_usage(arena->errors, "--%s and --diff are different views; choose one",
                    VIEW_OPTIONS[kind]);
    error_usage(arena->errors, "--format=%s cannot express --%s%s, whose formats are: %s",
                FORMAT_NAMES[command->format], VIEW_OPTIONS[kind],
                of_folders                                ? " of two folders"
                : command->old_file && kind != VIEW_TABLE ? " with --diff"
                                                          : "",
                text_string(&formats));
}

/* Options that do not go together */

static bool is_table(const View *view) {
    return view->question == ASK_TABLE || view->question == ASK_TABLE_AND_CALLS;
}

/* Whatever the view, --inlines may have to find objects, and a comparison of lines their texts. */
static unsigned features_of(const Command *command, const View *view) {
    const Request *request = &command->request;
    if (command->browse)
        return view->features | LINES | (command->old_file ? HAS_OLD_SOURCES : 0);
    if (!request->inlines &&
        !(command->old_file && (request->annotate || request->grouping == GROUP_BY_LINE)))
        return view->features;
    return view->features | HAS_SOURCES | (command->old_file ? HAS_OLD_SOURCES : 0);
}

static void check_features(Errors *errors, const Command *command, const View *view) {
    const unsigned with_annotate = view->kind == VIEW_ANNOTATE   ? 0
                                   : view->format == FORMAT_HTML ? LINES
                                                                 : HAS_CONTEXT | HAS_OBJECTS;
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (!option_is_given(command, option) || !(option->needs & ~features_of(command, view)))
            continue;
        if (option->needs & HAS_OLD_SOURCES)
            error_usage(errors, "--%s needs --diff, with --annotate, --group-by=line or --inlines",
                        option->name);
        if (option->needs & with_annotate)
            error_usage(errors, "--%s needs --annotate", option->name);
        if (view->format != FORMAT_TEXT)
            error_usage(errors, "--%s does not apply to --format=%s", option->name,
                        FORMAT_NAMES[view->format]);
        error_usage(errors, "--%s does not apply to --%s", option->name, VIEW_OPTIONS[view->kind]);
    }
}

static void check_comparison(Errors *errors, const Command *command, const View *view) {
    const Request *request = &command->request;
    const char *gate = command_first_given(command, OPTION_IS_GATE);
    const char *filter = command_first_given(command, OPTION_HIDES_ROWS);
    const SortKey sort = request->selection.sort;
    if (!command->old_file && !command->history && request->limits.count > 0)
        error_usage(errors, "--%s needs --diff or --history", gate ? gate : "noise");
    if (command->old_file && is_table(view) && (request->cycles || request->per_call))
        error_usage(errors, "--%s does not apply to the table of --diff",
                    request->cycles ? "cycles" : "per-call");
    if (view->question == ASK_STACKS && request->limits.count > 0 && !gate)
        error_usage(errors, "--noise does not apply to --format=folded, which has every stack");
    if (gate && filter)
        error_usage(errors,
                    "--%s cannot go with --%s, which judges the total: it hides rows, "
                    "and does not change that as --focus and --ignore do",
                    filter, gate);
    if (command->suite && request->audience == FOR_SPREADSHEET &&
        (filter || sort == SORT_CUMULATIVE || sort == SORT_CALLS))
        error_usage(errors,
                    "--%s goes by functions, and --format=%s of two folders has only benchmarks",
                    filter ? filter : "sort", FORMAT_NAMES[view->format]);
}

static void check_history(Errors *errors, const Command *command) {
    const Selection *selection = &command->request.selection;
    const bool has_matches = command_first_given(command, OPTION_HIDES_ROWS);
    if (selection->min_percent != NO_PERCENT)
        error_usage(errors, "--min-percent does not apply to --history");
    if (!has_matches &&
        (command->of_folders ? selection->sort == SORT_CUMULATIVE || selection->sort == SORT_CALLS
                             : selection->sort != SORT_SELF))
        error_usage(errors, "--sort=%s goes by functions, which --history shows only with --match",
                    SORT_NAMES[selection->sort]);
    FOR_EACH (const char *, file, command->files)
        if (strcmp(*file, "-") == 0)
            error_usage(errors,
                        "--history takes files, recordings or folders, and not standard input");
}

static void check_grouping(Errors *errors, const Command *command, const View *view) {
    const Grouping grouping = command->request.grouping;
    if ((grouping_splits_functions(grouping) || grouping_is_by_task(grouping)) &&
        ((view->kind != VIEW_TABLE && view->kind != VIEW_HISTORY) ||
         !(is_table(view) || view->question == ASK_PAGE)))
        error_usage(errors,
                    "--group-by=%s makes a table, in text, tsv, csv, json, markdown or html",
                    GROUPING_NAMES[grouping]);
    if (command_has(command, "source-dir") && view->kind != VIEW_ANNOTATE && !command->browse &&
        grouping != GROUP_BY_LINE && !command->request.inlines)
        error_usage(errors, "--source-dir needs --annotate, --group-by=line or --inlines");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (option_is_given(command, option) && option->too_coarse >> grouping & 1)
            error_usage(errors, "--%s does not apply to --group-by=%s", option->name,
                        GROUPING_NAMES[grouping]);
}

/* The browser has all the screens, and so takes each option that any of them can use. */
static void check_browsing(Errors *errors, const Command *command) {
    static const char *const REFUSED[] = {"info", "width", "no-pager"};
    if (command->format != FORMAT_TEXT)
        error_usage(errors, "--format=%s does not apply to --browse",
                    FORMAT_NAMES[command->format]);
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++)
        if (command_has(command, REFUSED[i]))
            error_usage(errors, "--%s does not apply to --browse", REFUSED[i]);
}

static void check_the_rest(Errors *errors, const Command *command, bool to_terminal) {
    size_t from_stdin = command->old_file && strcmp(command->old_file, "-") == 0;
    for (size_t i = 0; i < command->files.count; i++)
        from_stdin += strcmp(command->files.at[i], "-") == 0;
    if (from_stdin > 1)
        error_usage(errors, "standard input can be read only once");
    if (command->color == COLOR_ALWAYS && command->format != FORMAT_TEXT)
        error_usage(errors, "--color=always does not apply to --format=%s",
                    FORMAT_NAMES[command->format]);
    if (command->format == FORMAT_HTML && to_terminal)
        error_usage(errors, "--format=html writes a web page, which a terminal cannot show; add "
                            ">report.html and open that in a browser");
}

/* Defaults */

static uint32_t default_limit(const Command *command, bool to_terminal) {
    const Question question = command->request.question;
    if (command->browse)
        return 0;
    if (command->history && !command->of_folders)
        return to_terminal && command->format == FORMAT_TEXT &&
                       command_first_given(command, OPTION_HIDES_ROWS)
                   ? ANNOTATED_FUNCTIONS
                   : 0;
    if (question == ASK_PICTURE)
        return PICTURED_FUNCTIONS;
    if (question == ASK_LISTING && !command_has(command, "match") &&
        !command_has(command, "min-percent") && !command_has(command, "threshold"))
        return ANNOTATED_FUNCTIONS;
    return to_terminal && command->format == FORMAT_TEXT && question != ASK_TREE ? TERMINAL_ROWS
                                                                                 : 0;
}

/* The browser starts from the table, and goes on to the screen that stands for the view. */
static void turn_view_into_screen(Command *command) {
    Request *request = &command->request;
    command->first_screen = request->instructions ? SCREEN_MACHINE_CODE
                            : request->annotate   ? SCREEN_SOURCE
                            : request->callers    ? SCREEN_CALLERS
                            : command->tree       ? SCREEN_TREE
                            : command->graph      ? SCREEN_FUNCTION
                                                  : SCREEN_TABLE;
    request->question = ASK_TABLE;
    request->callers = request->annotate = request->instructions = request->leads_with_edits =
        false;
    if (!command_has(command, "context"))
        request->context = BROWSED_CONTEXT;
}

InputOptions command_input(const Command *command, ParseOptions parse) {
    parse.split_contexts = command->split_contexts;
    parse.worker_count = command->jobs;
    parse.part = command->part;
    parse.thread = command->thread;
    parse.processes = command->processes;
    parse.keep_parts |= parse.part.given || parse.thread.given || parse.processes.count > 0;
    return (InputOptions){parse, command->old_file, request_has_gate(&command->request),
                          command->as_repeats};
}

static void fill_in(Command *command, bool to_terminal) {
    Request *request = &command->request;
    Selection *selection = &request->selection;
    const bool has_limit = command_has(command, "limit");
    request->page_size = !has_limit || selection->limit > 0 ? PAGE_MOST_FUNCTIONS : 0;
    request->fits_tree = (!has_limit || command->suite) && selection->min_percent == NO_PERCENT;
    if (request->question == ASK_GRAPH && !command_has(command, "sort"))
        selection->sort = SORT_CUMULATIVE;
    request->leads_with_edits = !has_limit && !command_has(command, "sort") && !selection->reverse;
    if (!has_limit)
        selection->limit = default_limit(command, to_terminal);
    command->fits_window =
        !has_limit && request->question == ASK_TABLE && command->window.lines > 0;
    if (command->browse)
        turn_view_into_screen(command);
    else if (to_terminal && !has_limit && !command_has(command, "match"))
        request->most_neighbours = TERMINAL_NEIGHBOURS;

    const bool has_pairs =
        command->history ? history_studies_pairs(request) : command->old_file != NULL;
    ParseOptions parse = request_needs(request, has_pairs ? SIDES : 1);
    if (command->browse && !command->suite && !command->history)
        parse = browse_needs(parse, request);
    command->loading.input = command_input(command, parse);
}

void command_settle(Arena *arena, Command *command, bool to_terminal) {
    Errors *errors = arena->errors;
    if (command->browse)
        check_browsing(errors, command);
    runs_settle(arena, command);
    const bool of_folders = command->of_folders && command->old_file;
    const View *view = choose_view(arena, command, of_folders);
    /* A comparison in JSON has no list of calls, and the page of a suite asks for paths later. */
    const bool is_plain = is_table(view) || (of_folders && view->question == ASK_PAGE);
    command->request.question = command->old_file && is_plain ? ASK_TABLE : view->question;
    command->request.audience = AUDIENCES[view->format];
    command->suite = of_folders ? view->suite : NULL;
    command->write = of_folders ? view->suite->write : view->write;
    check_features(errors, command, view);
    check_comparison(errors, command, view);
    if (command->history)
        check_history(errors, command);
    check_grouping(errors, command, view);
    check_the_rest(errors, command, to_terminal);
    fill_in(command, to_terminal);
}
