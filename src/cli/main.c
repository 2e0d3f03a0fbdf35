/* cgreport: options, inputs, analysis, report, exit status. */
#include "cgreport/cgreport.h"
#include "cli/analyse.h"
#include "cli/benchmarks.h"
#include "cli/gate.h"
#include "cli/options.h"
#include "read/inputs.h"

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

static void write_report(Program *program, const Command *command, Report report) {
    report.out = &program->out;
    console_settle(&program->console);
    command->write(&report);
    output_flush(&program->out);
}

/* A page is meant to be sent on, so its maker is told whose text is in it. */
static void list_page_sources(Program *program, const PageSources *sources) {
    const char **paths = string_set_sorted(&program->arena, &sources->embedded, sources->paths);
    for (uint32_t i = 0; i < sources->embedded.ids.count; i++)
        console_say(&program->console, "embedded: %s", paths[i]);
    paths = string_set_sorted(&program->arena, &sources->left_out, sources->paths);
    for (uint32_t i = 0; i < sources->left_out.ids.count; i++)
        console_say(&program->console, "left out: %s", paths[i]);
    if (sources->left_out.ids.count > 0)
        console_say(&program->console, "a page takes source text only from under the working "
                                       "directory and the directories of -I");
}

static Status run_report(Program *program, Command *command) {
    Arena *arena = &program->arena;
    const Loaded loaded =
        load(arena, strings_new(arena), command, command->files, &program->console);
    command->report.lookup.profile_time = loaded.time;
    Report report = analyse_profile(arena, command, (Profile *)loaded.profile);
    report.page_sources = page_sources_new(arena);
    analyse_require_patterns(arena, command, "");
    write_report(program, command, report);
    list_page_sources(program, report.page_sources);
    return STATUS_DONE;
}

static void require_judgeable(const Report *report, const Command *command, const Files *files) {
    const Analysis *sides = report->comparison->side;
    for (int side = BEFORE; side < SIDES; side++) {
        const char *idle = gate_idle_event(command, &sides[side]);
        if (idle)
            error_fail(report->arena->errors,
                       "%s: the total of %s is zero, so the gate has nothing to judge",
                       input_name(files[side].at[0]), idle);
    }
    gate_require_whole_runs(report, command, files);
    gate_require_same_filters(report);
    gate_require_exact_totals(report);
}

/* Rows for scripts and folded stacks have no header to say how much of the run a gate saw. */
static void explain_verdict(Program *program, const Command *command, const Report *report,
                            uint32_t event) {
    const Verdict *verdict = &report->verdicts[event];
    const char *complaint = gate_complaint(report, event);
    if (complaint)
        console_say(&program->console, "%s", complaint);
    if (command->mode & (MODE_SHEET | MODES_FOLDED) && filters_any(&command->filters) &&
        limits_can_fail(verdict->limits) && !verdict_spares_whole_run(verdict))
        console_say(&program->console, "in %s, the filters keep %s", verdict->event,
                    verdict_kept(report->arena, verdict));
}

static Status run_comparison(Program *program, Command *command) {
    Arena *arena = &program->arena;
    Strings *strings = strings_new(arena);
    Files files[SIDES] = {{&command->old_file, 1}, command->files};
    Profile *profiles[SIDES];
    for (int side = BEFORE; side < SIDES; side++) {
        const Loaded loaded = load(arena, strings, command, files[side], &program->console);
        profiles[side] = (Profile *)loaded.profile;
        files[side] = loaded.files;
        command->report.lookup.profile_time = loaded.time;
    }
    const Report report = analyse_pair(arena, command, profiles);
    analyse_require_patterns(arena, command, " in either profile");
    if (command->report.has_gate)
        require_judgeable(&report, command, files);
    write_report(program, command, report);
    for (uint32_t e = 0; e < report.analysis.event_count; e++)
        explain_verdict(program, command, &report, e);
    return report_fails(&report) ? STATUS_GATE_FAILED : STATUS_DONE;
}

static Status run_suite(Program *program, Command *command) {
    const Report report = {.arena = &program->arena,
                           .options = &command->report,
                           .suite = benchmarks_judge(&program->arena, command, &program->console)};
    write_report(program, command, report);
    return benchmarks_conclude(&report, command, &program->console);
}

static void dispatch(Program *program, Command *command) {
    static Status (*const RUNNERS[SCOPES])(Program *, Command *) = {run_report, run_comparison,
                                                                    run_suite};
    const bool to_terminal = isatty(STDOUT_FILENO);
    command_settle(&program->arena, command, to_terminal);
    program->errors.strict = command_is_strict(command);
    command->report.advise = program->console.is_terminal;
    if (command->mode & MODES_TEXT) {
        program->out.color = wants_color(command->color, to_terminal);
        program->out.width =
            option_given(command, OPTION_WIDTH) ? command->width : terminal_width();
    }
    program->status = RUNNERS[command->scope](program, command);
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
