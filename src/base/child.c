#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

/* Waits for the child to end. Returns false if its status cannot be had. */
static bool reap(Child *child, int *status) {
    pid_t result;
    while ((result = waitpid(child->pid, status, 0)) < 0 && errno == EINTR)
        continue;
    child->pid = 0;
    return result > 0;
}

static void destroy_child(void *object) {
    Child *child = object;
    int status;
    /* If the host has reaped the child, its id may be another process's by now. */
    if (child->pid && waitpid(child->pid, &status, WNOHANG) == 0) {
        kill(child->pid, SIGKILL);
        reap(child, &status);
    }
    if (child->output >= 0)
        close(child->output);
}

char *const *environment_with(Arena *arena, Texts settings) {
    ARRAY(char *) kept = {0};
    for (char **variable = environ; variable && *variable; variable++) {
        bool is_set = false;
        FOR_EACH (const char *, setting, settings)
            is_set |= span_equals((Span){*setting, strcspn(*setting, "=")},
                                  (Span){*variable, strcspn(*variable, "=")});
        if (!is_set)
            PUSH(arena, kept, *variable);
    }
    FOR_EACH (const char *, setting, settings)
        if (strchr(*setting, '='))
            PUSH(arena, kept, arena_string(arena, *setting, strlen(*setting)));
    PUSH(arena, kept, NULL);
    return kept.at;
}

/* Drops DEBUGINFOD_URLS, or binutils and LLVM would ask those servers about the user's programs. */
static char *const *offline_environment(Arena *arena) {
    return environment_with(arena, (Texts){(const char *[]){"DEBUGINFOD_URLS"}, 1, 1});
}

/* Returns 0, or an errno value. */
static int redirect(posix_spawn_file_actions_t *actions, int from, int stream) {
    if (from == STREAM_NULL)
        return posix_spawn_file_actions_addopen(actions, stream, "/dev/null",
                                                stream == STDIN_FILENO ? O_RDONLY : O_WRONLY, 0);
    return from == STREAM_INHERITED ? 0 : posix_spawn_file_actions_adddup2(actions, from, stream);
}

static void set_signals(posix_spawnattr_t *attributes, Spawning spawning) {
    sigset_t restored;
    sigemptyset(&restored);
    for (const int *number = spawning.restored; number && *number; number++)
        sigaddset(&restored, *number);
    posix_spawnattr_setsigdefault(attributes, &restored);
    if (spawning.mask)
        posix_spawnattr_setsigmask(attributes, spawning.mask);
    posix_spawnattr_setflags(
        attributes, (short)(POSIX_SPAWN_SETSIGDEF | (spawning.mask ? POSIX_SPAWN_SETSIGMASK : 0)));
}

int child_spawn(pid_t *pid, Spawning spawning) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = redirect(&actions, spawning.input, STDIN_FILENO);
    error = error ? error : redirect(&actions, spawning.errors, STDERR_FILENO);
    error = error ? error : redirect(&actions, spawning.output, STDOUT_FILENO);
    error = error ? error : posix_spawnattr_init(&attributes);
    if (!error) {
        set_signals(&attributes, spawning);
        error = posix_spawnp(pid, *spawning.arguments, &actions, &attributes,
                             (char *const *)spawning.arguments,
                             spawning.environment ? spawning.environment : environ);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Starts a program that reads `from`, or nothing if that is -1, and writes `to`. */
static int spawn(pid_t *pid, const char *const *arguments, char *const *environment, int from,
                 int to) {
    sigset_t none; /* The caller may be a worker thread, which blocks all signals. */
    sigemptyset(&none);
    return child_spawn(pid, (Spawning){arguments, from < 0 ? STREAM_NULL : from, to, STREAM_NULL,
                                       .environment = environment, .mask = &none});
}

static Child *child_new(Arena *arena, const char *program) {
    const Text buffer = text_new(arena);
    Child *child = arena_object(arena, sizeof *child, destroy_child);
    *child = (Child){arena->errors, program, .output = -1, .buffer = buffer};
    return child;
}

/* Returns the child, or null if its program is not installed and is optional. */
static Child *started(Child *child, pid_t pid, int error, const char *advice) {
    if (error == ENOENT && !advice)
        return NULL;
    if (error)
        error_fail(child->errors, "cannot run %s: %s%s", child->program, strerror(error),
                   error == ENOENT ? advice : "");
    child->pid = pid;
    return child;
}

Child *child_start(Arena *arena, const char *const *arguments, int input, const char *advice) {
    char *const *environment = offline_environment(arena);
    Child *child = child_new(arena, arguments[0]);
    enum { ROOM = 1024 * 1024 }; /* The child can go on while its reader is busy. */
    int ends[2];
    if (!descriptor_pipe(ends, ROOM))
        error_fail(arena->errors, "cannot run %s: %s", child->program, strerror(errno));
    child->output = ends[0];
    pid_t pid = 0;
    const int error = spawn(&pid, arguments, environment, input, ends[1]);
    close(ends[1]);
    return started(child, pid, error, advice);
}

Child *child_start_batch(Arena *arena, const char *const *arguments, Span input,
                         const char *advice) {
    char *const *environment = offline_environment(arena);
    Child *child = child_new(arena, arguments[0]);
    int *from = descriptor_holder(arena);
    if ((*from = descriptor_temporary()) < 0 || (child->output = descriptor_temporary()) < 0 ||
        !descriptor_write(*from, input) || lseek(*from, 0, SEEK_SET) != 0)
        error_fail(arena->errors, "cannot keep a temporary file in %s (%s); set TMPDIR",
                   temporary_directory(), strerror(errno));
    child->is_batch = true;
    pid_t pid = 0;
    const int error = spawn(&pid, arguments, environment, *from, child->output);
    return started(child, pid, error, advice);
}

const char *child_path_argument(Arena *arena, const char *path) {
    return *path == '/' ? path : formatted(arena, "./%s", path);
}

bool child_next_line(Child *child, Span *line) {
    enum { READ_SIZE = 64 * 1024 };
    Text *buffer = &child->buffer;
    for (;;) {
        const Span rest = {buffer->at + child->taken, buffer->length - child->taken};
        const char *newline = memchr(rest.at, '\n', rest.length);
        if (newline) {
            *line = span_between(rest.at, newline);
            child->taken += line->length + 1;
            return true;
        }
        memmove(buffer->at, rest.at, rest.length);
        buffer->length = rest.length;
        child->taken = 0;
        const ssize_t count =
            descriptor_read(child->output, text_extend(buffer, READ_SIZE), READ_SIZE);
        if (count < 0)
            error_fail(child->errors, "cannot read from %s: %s", child->program, strerror(errno));
        buffer->length = rest.length + (size_t)count;
        if (count == 0)
            return false;
    }
}

int child_wait(Child *child) {
    int status;
    if (!reap(child, &status))
        error_fail(child->errors,
                   "cannot tell whether %s found the data sound: %s; is SIGCHLD ignored?",
                   child->program, strerror(errno));
    if (child->is_batch)
        lseek(child->output, 0, SEEK_SET);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int child_run_in_front(const char *const *arguments, int input, Span text) {
    int ends[2] = {input, -1};
    if (input < 0 && !descriptor_pipe(ends, 0))
        return -1;
    void (*const on_interrupt)(int) = signal(SIGINT, SIG_IGN);
    void (*const on_quit)(int) = signal(SIGQUIT, SIG_IGN);
    Child child = {0};
    const int error = child_spawn(
        &child.pid, (Spawning){arguments, ends[0], STREAM_INHERITED, STREAM_INHERITED,
                               .restored = (const int[]){SIGINT, SIGQUIT, SIGPIPE, SIGXFSZ, 0}});
    if (input < 0) {
        close(ends[0]);
        descriptor_write(ends[1], text); /* The program may end before it has read all. */
        close(ends[1]);
    }
    int status = 0;
    if (!error)
        reap(&child, &status);
    signal(SIGINT, on_interrupt);
    signal(SIGQUIT, on_quit);
    errno = error;
    return error ? -1 : WIFEXITED(status) ? WEXITSTATUS(status) : 0;
}
