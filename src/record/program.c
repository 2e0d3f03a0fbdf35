/* Runs the profiler in the foreground, and sees to the signals that come while it runs. */
#include "record/steps.h"

#include <errno.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

static void let_through(void *object) {
    sigprocmask(SIG_SETMASK, &((const HeldSignals *)object)->former_mask, NULL);
}

const HeldSignals *signals_hold(Arena *arena) {
    static const int STOPPERS[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    HeldSignals *signals = arena_object(arena, sizeof *signals, let_through);
    sigemptyset(&signals->held);
    for (size_t i = 0; i < COUNT_OF(STOPPERS); i++) {
        struct sigaction action; /* What nohup or a shell ignores stays ignored. */
        if (sigaction(STOPPERS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals->held, STOPPERS[i]);
    }
    sigprocmask(SIG_BLOCK, &signals->held, &signals->former_mask);
    return signals;
}

/* Takes a pending signal. One from the terminal, such as Ctrl-C, has reached the program too. */
static int take_signal(const HeldSignals *signals, bool *is_from_terminal) {
#ifdef __APPLE__ /* macOS has no sigtimedwait(), so its programs get Ctrl-C twice. */
    sigset_t pending;
    int number = -1;
    *is_from_terminal = false;
    if (sigpending(&pending) == 0 && pending & signals->held)
        sigwait(&signals->held, &number);
    return number;
#else
    siginfo_t info = {0};
    const int number = sigtimedwait(&signals->held, &info, &(struct timespec){0});
    *is_from_terminal = info.si_code != SI_USER && number != SIGHUP;
    return number;
#endif
}

Profiled program_start(Arena *arena, const HeldSignals *signals, Launch launch, bool quiet) {
    Profiled program = {0};
    PUSH(arena, launch.arguments, NULL);
    /* The program gets back the two signals that cgreport ignores. */
    const int error = child_spawn(
        &program.pid,
        (Spawning){launch.arguments.at, launch.lacks_input ? STREAM_NULL : STREAM_INHERITED,
                   STDERR_FILENO, quiet ? STREAM_NULL : STREAM_INHERITED,
                   environment_with(arena, launch.settings),
                   .restored = (const int[]){SIGPIPE, SIGXFSZ, 0}, .mask = &signals->former_mask});
    const bool has_advice = error == ENOENT && launch.if_missing;
    if (error)
        error_fail(arena->errors, "cannot run %s: %s%s%s", launch.arguments.at[0], strerror(error),
                   has_advice ? "; " : "", has_advice ? launch.if_missing : "");
    return program;
}

RepeatedInput repeated_input_new(void) {
    const off_t start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    return (RepeatedInput){start, .is_withheld = start < 0 && !isatty(STDIN_FILENO)};
}

void repeated_input_rewind(Errors *errors, RepeatedInput input) {
    struct pollfd waiting = {STDIN_FILENO, POLLIN, 0};
    if (!input.is_withheld)
        lseek(STDIN_FILENO, input.start, SEEK_SET);
    else if (poll(&waiting, 1, 0) > 0 && read(STDIN_FILENO, &(char){0}, 1) > 0)
        error_fail(errors, "standard input is a pipe, which only the first of the repeats could "
                           "read; give them a file with <FILE, or nothing with </dev/null");
}

bool program_has_ended(Profiled *program, const HeldSignals *signals) {
    int status = 0;
    const bool has_ended = waitpid(program->pid, &status, WNOHANG) != 0;
    bool is_from_terminal;
    for (int number; (number = take_signal(signals, &is_from_terminal)) > 0;) {
        program->ending = (Ending){ENDING_INTERRUPT, (uint8_t)number};
        if (!is_from_terminal && !has_ended)
            kill(program->pid, number);
    }
    if (has_ended && program->ending.kind != ENDING_INTERRUPT)
        program->ending = WIFEXITED(status) ? (Ending){ENDING_EXIT, (uint8_t)WEXITSTATUS(status)}
                                            : (Ending){ENDING_SIGNAL, (uint8_t)WTERMSIG(status)};
    return has_ended;
}
