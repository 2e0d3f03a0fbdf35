#include "parse/gzip.h"

#include "base/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Returns false if the status cannot be had. */
static bool reap(Gzip *gzip, int *status) {
    pid_t result;
    while ((result = waitpid(gzip->pid, status, 0)) < 0 && errno == EINTR)
        continue;
    gzip->pid = 0;
    return result > 0;
}

static void destroy_gzip(void *object) {
    Gzip *gzip = object;
    int status;
    /* If the host has reaped the child, its id may be another process's by now. */
    if (gzip->pid && waitpid(gzip->pid, &status, WNOHANG) == 0) {
        kill(gzip->pid, SIGKILL);
        reap(gzip, &status);
    }
    if (gzip->output >= 0)
        close(gzip->output);
}

/* Returns 0, or an errno value. */
static int spawn(pid_t *pid, int from, int to) {
    char *const arguments[] = {(char[]){"gzip"}, (char[]){"-dc"}, NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = posix_spawn_file_actions_adddup2(&actions, from, STDIN_FILENO);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, to, STDOUT_FILENO);
    if (!error)
        error = posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!error)
        error = posix_spawnp(pid, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

Gzip *gzip_start(Arena *arena, int fd) {
    Gzip *gzip = arena_object(arena, sizeof *gzip, destroy_gzip);
    *gzip = (Gzip){.errors = arena->errors, .output = -1};
    int ends[2];
    if (!descriptor_pipe(ends))
        error_fail(arena->errors, "cannot run gzip: %s", strerror(errno));
    gzip->output = ends[0];
    pid_t pid = 0;
    const int error = spawn(&pid, fd, ends[1]);
    close(ends[1]);
    if (error)
        error_fail(arena->errors, "cannot run gzip: %s", strerror(error));
    gzip->pid = pid;
    return gzip;
}

bool gzip_wait(Gzip *gzip) {
    enum { ONLY_WARNED = 2 }; /* as of bytes after the end of the data */
    int status;
    if (!reap(gzip, &status))
        error_fail(gzip->errors,
                   "cannot tell whether gzip found the data sound: %s; is SIGCHLD ignored?",
                   strerror(errno));
    return WIFEXITED(status) && (WEXITSTATUS(status) == 0 || WEXITSTATUS(status) == ONLY_WARNED);
}
