#include "cli/events.h"
#include "cli/options.h"
#include "format/format.h"
#include "read/inputs.h"
#include "view/view.h"

#include <errno.h>
#include <unistd.h>

enum {
    TERMINAL_ROWS = 40,
    TERMINAL_NEIGHBOURS = 10,
    ANNOTATED_FUNCTIONS = 5,
    PICTURED_FUNCTIONS = 40
};

/* Every view in every format that can express it, with its writer for each scope that it has. */
static const struct {
    View view;
    Format format;
    Mode mode;
    void (*write[SCOPES])(const Report *);
} WRITERS[] = {
    {VIEW_FLAT, FORMAT_TEXT, MODE_FLAT, {view_flat, view_diff, view_suite}},
    {VIEW_FLAT, FORMAT_TSV, MODE_SHEET, {format_tsv, format_tsv, format_tsv}},
    {VIEW_FLAT, FORMAT_CSV, MODE_SHEET, {format_csv, format_csv, format_csv}},
    {VIEW_FLAT, FORMAT_JSON, MODE_JSON, {format_json, format_json, format_json}},
    {VIEW_FLAT,
     FORMAT_MARKDOWN,
     MODE_MARKDOWN,
     {format_markdown, format_markdown, format_markdown}},
    {VIEW_FLAT, FORMAT_HTML, MODE_HTML, {format_html, format_html, format_html}},
    {VIEW_FLAT, FORMAT_DOT, MODE_DOT, {format_dot}},
    {VIEW_FLAT, FORMAT_FOLDED, MODE_FOLDED, {format_folded, format_folded_diff}},
    {VIEW_FLAT, FORMAT_CALLGRIND, MODE_CALLGRIND, {format_callgrind}},
    {VIEW_GRAPH, FORMAT_TEXT, MODE_GRAPH, {view_graph}},
    {VIEW_GRAPH, FORMAT_DOT, MODE_DOT, {format_dot}},
    {VIEW_TREE, FORMAT_TEXT, MODE_TREE, {view_tree, view_tree_diff, view_suite}},
    {VIEW_TREE, FORMAT_HTML, MODE_HTML, {format_html, format_html, format_html}},
    {VIEW_TREE, FORMAT_FOLDED, MODE_FOLDED, {format_folded, format_folded_diff}},
    {VIEW_CALLERS, FORMAT_TEXT, MODE_TREE, {view_tree, view_tree_diff, view_suite}},
    {VIEW_CALLERS, FORMAT_HTML, MODE_HTML, {format_html, format_html, format_html}},
    {VIEW_CALLERS, FORMAT_FOLDED, MODE_FOLDED_CALLERS, {format_folded, format_folded_diff}},
    {VIEW_ANNOTATE, FORMAT_TEXT, MODE_ANNOTATE, {view_annotate}},
    {VIEW_ANNOTATE, FORMAT_HTML, MODE_HTML_ANNOTATE, {format_html}},
    {VIEW_INFO, FORMAT_TEXT, MODE_INFO, {view_info}},
};

static const OptionId VIEW_OPTIONS[] = {
    [VIEW_FLAT] = OPTION_DIFF, /* which is the only way to ask for that in a format that it lacks */
    [VIEW_GRAPH] = OPTION_GRAPH,       [VIEW_TREE] = OPTION_TREE, [VIEW_CALLERS] = OPTION_CALLERS,
    [VIEW_ANNOTATE] = OPTION_ANNOTATE, [VIEW_INFO] = OPTION_INFO,
};

static const OptionId ROW_FILTERS[] = {OPTION_MIN_PERCENT, OPTION_THRESHOLD,  OPTION_MATCH,
                                       OPTION_EXCLUDE,     OPTION_MATCH_FILE, OPTION_MATCH_OBJECT};

static const OptionId GATES[] = {OPTION_FAIL_ABOVE, OPTION_FAIL_ABOVE_COUNT, OPTION_FAIL_BELOW};

/* The name of one of the options that was given, or null. */
static const char *first_given(const Command *command, const OptionId *ids, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (option_given(command, ids[i]))
            return OPTIONS[ids[i]].name;
    return NULL;
}

static const char *view_name(View view) {
    return OPTIONS[VIEW_OPTIONS[view]].name;
}

static void choose_scope(Errors *errors, Command *command) {
    if (!command->old_file)
        return;
    if (command->files.count > 1)
        error_usage(errors, "--diff=OLD compares with one FILE or folder; to merge several files "
                            "first, use --format=callgrind");
    if (command->files.count == 0 && is_folder(command->old_file))
        error_usage(errors, "--diff=%s needs a second folder to compare with", command->old_file);
    command->scope = SCOPE_TWO_FILES;
    if (command->files.count == 0)
        return;
    const char *const paths[SIDES] = {command->old_file, command->files.at[0]};
    const bool folders[SIDES] = {is_folder(paths[BEFORE]), is_folder(paths[AFTER])};
    command->scope = folders[BEFORE] ? SCOPE_TWO_FOLDERS : SCOPE_TWO_FILES;
    const char *other = paths[folders[BEFORE] ? AFTER : BEFORE];
    if (folders[BEFORE] != folders[AFTER])
        error_fail(errors, "%s: %s; a directory can be compared only with another", other,
                   strerror(access(other, F_OK) == 0 || strcmp(other, "-") == 0 ? ENOTDIR : errno));
}

static void choose_mode(Arena *arena, Command *command) {
    for (View view = VIEW_GRAPH; view < COUNT_OF(VIEW_OPTIONS); view++) {
        if (!option_given(command, VIEW_OPTIONS[view]))
            continue;
        if (command->view != VIEW_FLAT && !(command->view == VIEW_TREE && view == VIEW_CALLERS))
            error_usage(arena->errors, "--%s and --%s are different views; choose one",
                        view_name(command->view), view_name(view));
        command->view = view;
    }
    Text formats = text_new(arena);
    for (size_t i = 0; i < COUNT_OF(WRITERS); i++) {
        if (WRITERS[i].view != command->view || !WRITERS[i].write[command->scope])
            continue;
        text_add_item(&formats, ", ", FORMAT_NAMES[WRITERS[i].format]);
        if (WRITERS[i].format == command->format) {
            command->mode = WRITERS[i].mode;
            command->write = WRITERS[i].write[command->scope];
            return;
        }
    }
    if (formats.length == 0)
        error_usage(arena->errors, "--%s and --diff are different views; choose one",
                    view_name(command->view));
    error_usage(arena->errors, "--format=%s cannot express --%s%s, whose formats are: %s",
                FORMAT_NAMES[command->format], view_name(command->view),
                command->scope == SCOPE_TWO_FOLDERS ? " of two folders" : "",
                text_string(&formats));
}

static void check_applies(Errors *errors, const Command *command, OptionId id) {
    const Option *option = &OPTIONS[id];
    if (!option_given(command, id) || option->modes & command->mode)
        return;
    if (command->mode == MODE_HTML
            ? option->modes & MODE_HTML_ANNOTATE
            : command->view != VIEW_ANNOTATE && !(option->modes & ~(unsigned)MODES_ANNOTATED))
        error_usage(errors, "--%s needs --annotate", option->name);
    if (command->format != FORMAT_TEXT)
        error_usage(errors, "--%s does not apply to --format=%s", option->name,
                    FORMAT_NAMES[command->format]);
    error_usage(errors, "--%s does not apply to --%s", option->name, view_name(command->view));
}

static void check_comparison(Errors *errors, const Command *command) {
    static const OptionId FOR_ONE_TABLE[] = {OPTION_CYCLES, OPTION_PER_CALL};
    const char *gate = first_given(command, GATES, COUNT_OF(GATES));
    const char *filter = first_given(command, ROW_FILTERS, COUNT_OF(ROW_FILTERS));
    const char *lone = first_given(command, FOR_ONE_TABLE, COUNT_OF(FOR_ONE_TABLE));
    const SortKey sort = command->report.selection.sort;
    if (command->scope == SCOPE_PROFILE && command->limits.count > 0)
        error_usage(errors, "--%s needs --diff", gate ? gate : "noise");
    if (command->scope != SCOPE_PROFILE && command->mode & MODES_TABLES && lone)
        error_usage(errors, "--%s does not apply to the table of --diff", lone);
    if (command->mode & MODES_FOLDED && command->limits.count > 0 && !gate)
        error_usage(errors, "--noise does not apply to --format=folded, which has every stack");
    if (gate && filter)
        error_usage(
            errors,
            "--%s cannot go with --%s, which judges the total: it hides rows, and does not change that as --focus and --ignore do",
            filter, gate);
    if (command->scope == SCOPE_TWO_FOLDERS && command->mode == MODE_SHEET &&
        (filter || sort == SORT_CUMULATIVE || sort == SORT_CALLS))
        error_usage(errors,
                    "--%s goes by functions, and --format=%s of two folders has only benchmarks",
                    filter ? filter : "sort", FORMAT_NAMES[command->format]);
}

static void check_grouping(Errors *errors, const Command *command) {
    enum {
        BY_SCOPE = 1 << GROUP_BY_CLASS | 1 << GROUP_BY_NAMESPACE,
        BY_PLACE = 1 << GROUP_BY_FILE | 1 << GROUP_BY_OBJECT | 1 << GROUP_BY_SOURCE,
        BY_SPOT = 1 << GROUP_BY_SOURCE | 1 << GROUP_BY_LINE,
    };
    static const struct {
        OptionId option;
        unsigned groupings; /* that have nothing for it to work on */
    } TOO_FINE[] = {
        {OPTION_RENAME, BY_PLACE},
        {OPTION_SHORT_NAMES, BY_PLACE},
        {OPTION_SPLIT_CONTEXTS, BY_PLACE | BY_SCOPE},
        {OPTION_RENAME_FILE, 1 << GROUP_BY_OBJECT | BY_SCOPE},
        {OPTION_MATCH_FILE, 1 << GROUP_BY_OBJECT | BY_SCOPE},
        {OPTION_MATCH_OBJECT, BY_SCOPE},
        {OPTION_CYCLES, BY_SPOT},
        {OPTION_PER_CALL, BY_SPOT},
        {OPTION_INSTRUCTIONS, BY_PLACE | BY_SCOPE},
        {OPTION_INLINES, BY_PLACE | BY_SCOPE},
    };
    const Grouping grouping = command->report.grouping;
    if (grouping_splits_functions(grouping) &&
        (command->view != VIEW_FLAT || !(command->mode & (MODES_TABLES | MODE_HTML))))
        error_usage(errors,
                    "--group-by=%s makes a table, in text, tsv, csv, json, markdown or html",
                    GROUPING_NAMES[grouping]);
    if (option_given(command, OPTION_SOURCE_DIR) && command->view != VIEW_ANNOTATE &&
        grouping != GROUP_BY_LINE)
        error_usage(errors, "--source-dir needs --annotate or --group-by=line");
    for (size_t i = 0; i < COUNT_OF(TOO_FINE); i++)
        if (option_given(command, TOO_FINE[i].option) && TOO_FINE[i].groupings >> grouping & 1)
            error_usage(errors, "--%s does not apply to --group-by=%s",
                        OPTIONS[TOO_FINE[i].option].name, GROUPING_NAMES[grouping]);
}

static void check_files(Errors *errors, const Command *command) {
    size_t from_stdin = command->old_file && strcmp(command->old_file, "-") == 0;
    for (size_t i = 0; i < command->files.count; i++)
        from_stdin += strcmp(command->files.at[i], "-") == 0;
    if (from_stdin > 1)
        error_usage(errors, "standard input can be read only once");
}

static uint32_t default_limit(const Command *command, bool to_terminal) {
    if (command->mode == MODE_DOT)
        return PICTURED_FUNCTIONS;
    if (command->mode == MODE_TREE)
        return 0;
    if (command->mode == MODE_ANNOTATE && !option_given(command, OPTION_MATCH) &&
        !option_given(command, OPTION_MIN_PERCENT) && !option_given(command, OPTION_THRESHOLD))
        return ANNOTATED_FUNCTIONS;
    return to_terminal && command->mode & MODES_TEXT ? TERMINAL_ROWS : 0;
}

static void fill_in(Command *command, bool to_terminal) {
    ReportOptions *report = &command->report;
    Selection *selection = &report->selection;
    report->annotate = command->view == VIEW_ANNOTATE;
    report->instructions = option_given(command, OPTION_INSTRUCTIONS);
    report->inlines = option_given(command, OPTION_INLINES);
    report->only_lines =
        command->mode == MODE_ANNOTATE || grouping_splits_functions(report->grouping);
    report->fit_page = !option_given(command, OPTION_LIMIT) || selection->limit > 0;
    report->has_gate = first_given(command, GATES, COUNT_OF(GATES));
    report->paths = command->mode == MODE_TREE;
    report->callers = command->view == VIEW_CALLERS;
    report->fit_tree =
        (!option_given(command, OPTION_LIMIT) || command->scope == SCOPE_TWO_FOLDERS) &&
        !option_given(command, OPTION_MIN_PERCENT);
    report->cycles = option_given(command, OPTION_CYCLES);
    report->counts = option_given(command, OPTION_COUNTS);
    report->per_call = option_given(command, OPTION_PER_CALL);
    report->labels.full_paths = option_given(command, OPTION_FULL_PATHS);
    report->labels.short_names = option_given(command, OPTION_SHORT_NAMES);
    selection->reverse = option_given(command, OPTION_REVERSE);
    if (!option_given(command, OPTION_SORT) && command->mode == MODE_GRAPH)
        selection->sort = SORT_CUMULATIVE;
    selection->by_cumulative = selection->sort == SORT_CUMULATIVE || command->mode == MODE_GRAPH;
    if (!option_given(command, OPTION_LIMIT))
        selection->limit = default_limit(command, to_terminal);

    if (to_terminal && !option_given(command, OPTION_LIMIT) && !option_given(command, OPTION_MATCH))
        report->most_neighbours = TERMINAL_NEIGHBOURS;

    command->filters.groups_follow = report->grouping != GROUP_BY_FUNCTION;

    ParseOptions *parse = &command->parse;
    parse->split_contexts = option_given(command, OPTION_SPLIT_CONTEXTS);
    parse->keep_sites = command->mode & (MODES_ANNOTATED | MODE_CALLGRIND) ||
                        grouping_splits_functions(report->grouping);
    parse->keep_addresses = report->instructions || report->inlines;
    parse->keep_contexts =
        command->mode & (MODE_GRAPH | MODE_TREE | MODE_DOT | MODES_FOLDED | MODES_HTML) ||
        (command->mode == MODE_JSON && command->scope == SCOPE_PROFILE) ||
        events_name_calls(command) || filters_any(&command->filters) ||
        grouping_merges_functions(report->grouping) ||
        command->renaming.names.count + command->renaming.files.count > 0;
    parse->first_event_only = command->events.count == 0 && command->mode & MODES_REPORTS &&
                              command->scope == SCOPE_PROFILE;
    parse->keep_parts = command->mode == MODE_INFO || parse->part.given || parse->thread.given;
}

void command_settle(Arena *arena, Command *command, bool to_terminal) {
    Errors *errors = arena->errors;
    choose_scope(errors, command);
    choose_mode(arena, command);
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        check_applies(errors, command, id);
    check_comparison(errors, command);
    check_grouping(errors, command);
    check_files(errors, command);
    if (command->color == COLOR_ALWAYS && command->format != FORMAT_TEXT)
        error_usage(errors, "--color=always does not apply to --format=%s",
                    FORMAT_NAMES[command->format]);
    if (option_given(command, OPTION_INLINES) && option_given(command, OPTION_RENAME_FILE))
        error_usage(
            errors,
            "--rename-file does not apply to --inlines, whose paths are the object's; use -I");
    if (command->format == FORMAT_HTML && to_terminal)
        error_usage(errors, "--format=html writes a web page, which a terminal cannot show; add "
                            ">report.html and open that in a browser");
    fill_in(command, to_terminal);
}

bool command_is_strict(const Command *command) {
    return option_given(command, OPTION_STRICT) || command->report.has_gate;
}
