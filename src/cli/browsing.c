/* --browse: makes the inputs fit to be read again, and hands them to the browser. */
#include "cli/cli.h"

#include <errno.h>
#include <unistd.h>

/* Returns a temporary file with all that a pipe has. */
static int copy_of_pipe(const Driver *driver, int fd, const char *name) {
    enum { BLOCK = 64 * 1024 };
    Arena *arena = driver->arena;
    int *copy = descriptor_holder(arena);
    char *block = NEW(arena, char, BLOCK);
    uint64_t done = 0;
    bool is_kept = (*copy = descriptor_temporary()) >= 0;
    for (ssize_t count; is_kept && (count = descriptor_read(fd, block, BLOCK)) != 0;) {
        if (count < 0)
            error_fail(arena->errors, "%s: %s", name, strerror(errno));
        is_kept = descriptor_write(*copy, (Span){block, (size_t)count});
        console_progress(driver->console, name, done += (uint64_t)count, 0);
    }
    if (!is_kept || lseek(*copy, 0, SEEK_SET) != 0)
        error_fail(arena->errors, "cannot keep a temporary file in %s (%s); set TMPDIR",
                   temporary_directory(), strerror(errno));
    arena_release(block);
    return *copy;
}

/* Puts a copy in place of a file that is a pipe. */
static void keep_if_pipe(const Driver *driver, const char **file) {
    const bool is_stdin = strcmp(*file, "-") == 0;
    struct stat status;
    if ((is_stdin ? fstat(STDIN_FILENO, &status) : stat(*file, &status)) != 0 ||
        !(S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)))
        return;
    int *source = descriptor_holder(driver->arena);
    if (is_stdin)
        dup2(copy_of_pipe(driver, STDIN_FILENO, input_name(*file)), STDIN_FILENO);
    else if ((*source = descriptor_open(*file)) >= 0)
        *file = formatted(driver->arena, "/dev/fd/%d", copy_of_pipe(driver, *source, *file));
}

void driver_keep_pipes(const Driver *driver) {
    Command *command = driver->command;
    if (command->old_file)
        keep_if_pipe(driver, &command->old_file);
    command->loading.input.old_file = command->old_file;
    for (uint32_t i = 0; i < command->files.count; i++)
        keep_if_pipe(driver, &command->files.at[i]);
    if (command->files.count + command->record.command.count == 0)
        keep_if_pipe(driver, &(const char *){"-"});
}

void driver_prepare_browsing(Driver *driver) {
    driver->terminal = terminal_open(driver->arena);
    driver->console->keeper = driver->arena;
    driver_keep_pipes(driver);
}

void driver_browse(const Driver *driver, Browsing browsing) {
    const Command *command = driver->command;
    Console *console = driver->console;
    browsing.terminal = driver->terminal;
    browsing.has_color = driver->out->palette;
    browsing.request = command->request;
    browsing.first = command->first_screen;
    browsing.loading = command->loading;
    browsing.warnings = console->kept;
    if (console->last_line)
        PUSH(driver->arena, browsing.warnings, console->last_line);
    console->keeper = NULL;
    driver->arena->errors->strict = command->strict; /* Any gate has been judged by now. */
    browse(driver->arena, &browsing);
}
