/* cgreport: options, inputs, analysis, report, exit status. */
#include "cgreport/cgreport.h"
#include "cli/events.h"
#include "cli/gate.h"
#include "cli/inputs.h"
#include "cli/options.h"
#include "graph/spots.h"
#include "report/rows.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef struct Program {
    int argc;
    char **argv;
    Errors errors;
    Arena arena;
    Console console;
    Output out;
    Status status;
} Program;

static bool wants_color(Color color, bool to_terminal) {
    const char *no_color = getenv("NO_COLOR");
    const char *term = getenv("TERM");
    if (color != COLOR_AUTO)
        return color == COLOR_ALWAYS;
    return to_terminal && !(no_color && *no_color) && !(term && strcmp(term, "dumb") == 0);
}

/* 0 unless standard output is a terminal that knows its size. */
static size_t terminal_width(void) {
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

/* What is amiss with cumulative costs matters only where they are shown, and never to a gate. */
static void check_cumulative(Errors *errors, const Command *command, const Analysis *analyses,
                             size_t count) {
    errors->strict = option_given(command, OPTION_STRICT);
    if (command->mode & MODES_REPORTS && analysis_check_calls(&analyses[count - 1]) && count > 1)
        analysis_check_calls(&analyses[BEFORE]);
}

static void write_report(Program *program, const Command *command, Report report) {
    report.arena = &program->arena;
    report.out = &program->out;
    report.options = &command->report;
    console_settle(&program->console);
    command->write(&report);
    output_flush(&program->out);
}

/* The profile's first event leads, as it tells whether depths are true and shares out counts. */
static Ids with_first_event(Arena *arena, Ids events) {
    ARRAY(EventId) all = {0};
    PUSH(arena, all, 0);
    FOR_EACH_ID (event, events)
        if (event != 0)
            PUSH(arena, all, event);
    return (Ids){all.at, all.count};
}

/* Renames, filters and groups one profile or two, in that order, and analyses the results. */
static void analyse(Arena *arena, const Command *command, Profile *const *inputs, size_t count,
                    Analysis *analyses) {
    Profile *newest = inputs[count - 1];
    const Ids chosen = events_choose(arena, command, newest, count > 1 ? inputs[BEFORE] : NULL);
    const Profile *profiles[SIDES];
    Ids shown[SIDES];
    Ids needed[SIDES];
    for (size_t i = 0; i < count; i++) {
        shown[i] = events_in(arena, chosen, newest, inputs[i]);
        needed[i] = with_first_event(arena, shown[i]);
        profiles[i] = regroup_rename(inputs[i], &command->renaming, needed[i]);
    }
    filters_settle(&command->filters, profiles, count);
    for (size_t i = 0; i < count; i++) {
        profiles[i] = filters_apply(&command->filters, profiles[i], needed[i]);
        profiles[i] = regroup(profiles[i], command->report.grouping, needed[i]);
        analyses[i] = analysis_new(arena, profiles[i], shown[i], command->report.labels);
        analysis_check_inputs(&analyses[i]);
    }
    check_cumulative(arena->errors, command, analyses, count);
    const Grouping grouping = command->report.grouping;
    for (size_t i = 0; grouping_splits_functions(grouping) && i < count; i++)
        analyses[i] =
            spots_analyse(arena, &analyses[i], grouping == GROUP_BY_LINE ? SPOT_LINE : SPOT_FILE,
                          command->report.labels);
    selection_settle(arena, &command->report.selection, analyses, count);
}

static void run_report(Program *program, Command *command) {
    Arena *arena = &program->arena;
    const Loaded loaded =
        inputs_load(arena, strings_new(arena), command, command->files, &program->console);
    Report report = {0};
    analyse(arena, command, &loaded.profile, 1, &report.analysis);
    command->report.lookup.profile_time = loaded.time;
    write_report(program, command, report);
}

static void run_comparison(Program *program, Command *command) {
    Arena *arena = &program->arena;
    Strings *strings = strings_new(arena);
    const Files files[SIDES] = {{&command->old_file, 1}, command->files};
    Profile *profiles[SIDES];
    for (int side = BEFORE; side < SIDES; side++) {
        const Loaded loaded = inputs_load(arena, strings, command, files[side], &program->console);
        profiles[side] = loaded.profile;
        command->report.lookup.profile_time = loaded.time;
    }
    Analysis analyses[SIDES];
    analyse(arena, command, profiles, SIDES, analyses);

    if (gate_is_set(command->gate)) {
        for (int side = BEFORE; side < SIDES; side++)
            gate_require_costs(arena->errors, &analyses[side], input_name(files[side].at[0]));
        gate_require_same_extent(arena, profiles[BEFORE]->origin, profiles[AFTER]->origin,
                                 &program->console);
        gate_require_same_filters(arena, profiles[BEFORE], profiles[AFTER]);
    }

    const Comparison comparison = compare(arena, analyses[BEFORE], analyses[AFTER]);
    write_report(program, command,
                 (Report){.analysis = analyses[AFTER], .comparison = &comparison});
    if (gate_exceeded(arena, command->gate, &comparison, &program->console))
        program->status = STATUS_GREW;
}

static void dispatch(Program *program, Command *command) {
    const bool to_terminal = isatty(STDOUT_FILENO);
    command_settle(&program->arena, command, to_terminal);
    program->errors.strict = option_given(command, OPTION_STRICT) || gate_is_set(command->gate);
    command->report.advise = program->console.is_terminal;
    if (command->mode & MODES_TEXT) {
        program->out.color = wants_color(command->color, to_terminal);
        program->out.width =
            option_given(command, OPTION_WIDTH) ? command->width : terminal_width();
    }
    if (command->view == VIEW_DIFF)
        run_comparison(program, command);
    else
        run_report(program, command);
}

static void run(void *argument) {
    Program *program = argument;
    Output *out = &program->out;
    Command command = options_parse(&program->arena, program->argc, program->argv);
    *out = output_new(&program->arena, STDOUT_FILENO);
    if (option_given(&command, OPTION_HELP))
        options_help(out);
    else if (option_given(&command, OPTION_VERSION))
        out_paragraph(out, 0, "cgreport %s", CGREPORT_VERSION);
    else
        dispatch(program, &command);

    output_flush(out);
    if (out->error && out->error != EPIPE) /* a reader that has seen enough is no failure */
        error_fail(&program->errors, "cannot write the report: %s", strerror(out->error));
}

int main(int argc, char **argv) {
    /* A closed pipe or a file size limit then fails a write, which can be dealt with. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* a parent that ignores it would leave us without gzip's status */

    Program program = {.argc = argc, .argv = argv, .console = console_new()};
    program.errors.on_warning = console_warn;
    program.errors.context = &program.console;
    arena_init(&program.arena, &program.errors);

    const bool done = error_guard(&program.errors, run, &program);
    console_settle(&program.console);
    if (!done) {
        console_say(&program.console, "%s", program.errors.message);
        program.status = program.errors.is_usage ? STATUS_USAGE : STATUS_FAILED;
    }
    arena_clear(&program.arena);
    return (int)program.status;
}
