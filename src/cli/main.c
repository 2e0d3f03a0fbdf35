/* The program reads its options, runs the command, and turns any error into an exit status. */
#include "cgreport/cgreport.h"
#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Program {
    int argc;
    char **argv;
    Errors errors;
    Arena arena;
    Console console;
    Output out;
    ExitStatus status;
} Program;

static bool wants_color(Color color, bool to_terminal) {
    const char *no_color = getenv("NO_COLOR");
    const char *term = getenv("TERM");
    if (color != COLOR_AUTO)
        return color == COLOR_ALWAYS;
    return to_terminal && !(no_color && *no_color) && !(term && strcmp(term, "dumb") == 0);
}

/* Text that may need a pager is held back until its length is known. */
static void hold_for_pager(Output *out, const Command *command) {
    const char *term = getenv("TERM");
    if (command->window.lines > 0 && !command->no_pager && !(term && strcmp(term, "dumb") == 0))
        out->fd = -1;
}

static ExitStatus dispatch(Program *program, Command *command) {
    const bool to_terminal = isatty(STDOUT_FILENO);
    command_settle(&program->arena, command, to_terminal);
    program->errors.strict = command_is_strict(command);
    command->request.advises = program->console.is_terminal;
    command->loading.input.parse.on_progress = console_progress;
    command->loading.input.parse.context = &program->console;
    if (command->format == FORMAT_TEXT) {
        program->out.palette = wants_color(command->color, to_terminal) ? &BASIC_PALETTE : NULL;
        program->out.width =
            command_has(command, "width") ? command->width : command->window.columns;
    }
    Driver driver = {&program->arena, command, &program->console, .out = &program->out};
    if (command->browse)
        driver_prepare_browsing(&driver);
    return command->history ? run_history(&driver)
           : command->suite ? run_suite(&driver)
                            : run_files(&driver);
}

static void run(void *argument) {
    Program *program = argument;
    Output *out = &program->out;
    Command command = options_parse(&program->arena, program->argc, program->argv);
    *out = output_new(&program->arena, STDOUT_FILENO);
    command.window = command.format == FORMAT_TEXT ? window_size(STDOUT_FILENO) : (WindowSize){0};
    hold_for_pager(out, &command);
    if (command.help)
        options_help(out);
    else if (command.version)
        out_paragraph(out, 0, "cgreport %s", CGREPORT_VERSION);
    else
        program->status = dispatch(program, &command);

    pager_flush(out, command.window.lines);
    if (out->error && out->error != EPIPE) /* A reader that has seen enough is no failure. */
        error_fail(&program->errors, "cannot write the report: %s", strerror(out->error));
}

int main(int argc, char **argv) {
    /* A closed pipe or a limit on file size is to fail a write, and not to kill the program. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* If a parent ignored SIGCHLD, the exit status of gzip would be lost. */
    signal(SIGCHLD, SIG_DFL);

    Program program = {.argc = argc, .argv = argv, .console = console_new()};
    program.errors.on_warning = console_warn;
    program.errors.context = &program.console;
    arena_init(&program.arena, &program.errors);

    const bool done = error_guard(&program.errors, run, &program);
    console_settle(&program.console);
    if (program.console.last_line)
        console_say(&program.console, "%s", program.console.last_line);
    if (!done) {
        console_say(&program.console, "%s", program.errors.message);
        program.status = program.errors.is_usage ? EXIT_USAGE : EXIT_FAILED;
    }
    arena_clear(&program.arena);
    return (int)program.status;
}
