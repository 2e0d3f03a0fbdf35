/*
 * Works out which processes of a run wrote all their profiles.
 *
 * Every process opens a log as it starts, so the logs count the processes. As it ends, a process
 * writes callgrind.out.PID, or with separate threads callgrind.out.PID-01 and on. One that is
 * killed with SIGKILL, or is still running, has only its earlier dumps, named callgrind.out.PID.N.
 */
#include "read/callgrind/header.h"
#include "record/steps.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Process {
    pid_t pid;
    Texts profiles;  /* the files that are whole, in the order in which they were written */
    uint64_t size;   /* of those files */
    const char *cut; /* a file that lacks its end, or null */
    bool has_last_dump;
} Process;

typedef ARRAY(Process) Processes;

typedef struct ProcessFile {
    const char *name;
    long pid;
    bool is_log;
    unsigned long dump; /* ULONG_MAX for the last */
} ProcessFile;

static int compare_files(const void *left, const void *right) {
    const ProcessFile *a = left;
    const ProcessFile *b = right;
    return a->pid != b->pid     ? COMPARE(a->pid, b->pid)
           : a->dump != b->dump ? COMPARE(a->dump, b->dump)
                                : strcmp(a->name, b->name);
}

/* Valgrind reports no failed write, so only the last line shows that a file is whole. */
static bool ends_in_totals(const char *path, off_t size) {
    enum { TAIL = 1024 };
    char tail[TAIL + 1] = "";
    const int fd = descriptor_open(path);
    const ssize_t length = fd < 0 ? -1 : pread(fd, tail, TAIL, size > TAIL ? size - TAIL : 0);
    if (fd >= 0)
        close(fd);
    return length > 0 && tail[length - 1] == '\n' && strstr(tail, "\ntotals:");
}

static void add_profile(Arena *arena, const Draft *draft, Process *process,
                        const ProcessFile *file) {
    const char *path = draft_path(arena, draft, file->name);
    struct stat status;
    if (stat(path, &status) != 0 || !ends_in_totals(path, status.st_size)) {
        process->cut = file->name;
        return;
    }
    PUSH(arena, process->profiles, file->name);
    process->size += (uint64_t)status.st_size;
    process->has_last_dump |= file->dump == ULONG_MAX;
}

/* Lists the processes by id, except that the program itself comes first. */
static Processes list_processes(Arena *arena, const Draft *draft, pid_t program) {
    draft_gather_soon(draft);
    const Texts names = directory_list(arena, draft->workplace);
    ARRAY(ProcessFile) files = {0};
    FOR_EACH (const char *, name, names) {
        Span rest = span_of(*name);
        const bool is_log = span_take_prefix(&rest, LOG_PREFIX);
        char *end = NULL;
        const long pid =
            is_log || span_take_prefix(&rest, PROFILE_PREFIX) ? strtol(rest.at, &end, 10) : 0;
        if (pid > 0)
            PUSH(arena, files,
                 (ProcessFile){*name, pid, is_log,
                               *end == '.' ? strtoul(end + 1, NULL, 10) : ULONG_MAX});
    }
    array_sort(files.at, files.count, sizeof *files.at, compare_files);
    /* If valgrind is a script that does not exec the real one, the lowest id has to stand in. */
    bool has_files = files.count == 0;
    FOR_EACH (ProcessFile, file, files)
        has_files |= file->pid == program;
    program = has_files ? program : (pid_t)files.at->pid;
    Processes processes = {0};
    PUSH(arena, processes, (Process){.pid = program});
    FOR_EACH (ProcessFile, file, files) {
        if (file->pid != program && file->pid != processes.at[processes.count - 1].pid)
            PUSH(arena, processes, (Process){.pid = (pid_t)file->pid});
        if (!file->is_log)
            add_profile(arena, draft, &processes.at[file->pid == program ? 0 : processes.count - 1],
                        file);
    }
    return processes;
}

static bool is_whole(const Process *process) {
    return process->has_last_dump && !process->cut;
}

static bool is_running(const Process *process) {
    return !is_whole(process) && kill(process->pid, 0) == 0;
}

/* Ctrl-C reaches all processes at once, so the others get a moment, and time to finish a file. */
static void await_interrupted(Arena *arena, const Draft *draft, pid_t program) {
    enum { TICKS = 40, MOST_TICKS = 1200, TICK_NANOSECONDS = 50000000 };
    for (int tick = 0; tick < MOST_TICKS; tick++) {
        Arena *scratch = arena_child(arena);
        const Processes processes = list_processes(scratch, draft, program);
        bool is_awaited = false;
        FOR_EACH (Process, process, processes)
            is_awaited |= is_running(process) && (tick < TICKS || process->cut);
        arena_release(scratch);
        if (!is_awaited)
            return;
        nanosleep(&(struct timespec){.tv_nsec = TICK_NANOSECONDS}, NULL);
    }
}

/* Returns whether a process went on in a program that the user told Valgrind not to follow. */
static bool has_left(Arena *arena, const Draft *draft, const Process *process, Texts options) {
    bool follows_all = true;
    FOR_EACH (const char *, option, options)
        follows_all &= !starts_with(*option, "--trace-children") ||
                       strcmp(*option, "--trace-children=yes") == 0;
    if (follows_all || process->cut || process->profiles.count == 0)
        return false;
    const char *last = draft_path(arena, draft, process->profiles.at[process->profiles.count - 1]);
    return preamble_read(strings_new(arena), last).is_before_exec;
}

/* Valgrind reports these faults on standard error, with the statuses that a shell has for them. */
static _Noreturn void refuse_program(Arena *arena, const char *program, Ending ending,
                                     bool has_begun, bool quiet) {
    enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127 };
    if (!has_begun && ending.number == NOT_FOUND)
        error_fail(arena->errors, "cannot run %s: no such program%s", program,
                   !strchr(program, '/') && !is_folder(program) && access(program, F_OK) == 0
                       ? formatted(arena, " in PATH; write ./%s", program)
                       : "");
    if (!has_begun && ending.number == NOT_EXECUTABLE)
        error_fail(arena->errors, "cannot run %s: it is not a program that Valgrind can execute",
                   program);
    error_fail(arena->errors, "cannot record %s: Valgrind %s, and wrote no whole profile%s",
               program, ending_phrase(arena, ending),
               quiet && !has_begun ? "; run without --quiet to see why" : "");
}

Harvest valgrind_collect(Arena *arena, Draft *draft, Profiled program, bool quiet,
                         const Recording *recording) {
    if (program.ending.kind == ENDING_INTERRUPT)
        await_interrupted(arena, draft, program.pid);
    const char *name = recording->command.at[0];
    const Processes processes = list_processes(arena, draft, program.pid);
    Harvest harvest = {0};
    bool is_in_use = false;
    FOR_EACH (Process, process, processes) {
        const bool is_program = process == processes.at;
        const Span log =
            file_read(arena, draft_path(arena, draft,
                                        formatted(arena, LOG_PREFIX "%ld", (long)process->pid)));
        const bool is_missing =
            !is_whole(process) && !has_left(arena, draft, process, recording->options);
        const bool still_runs = is_running(process);
        if (is_missing && !still_runs)
            draft_require_room(arena, draft, process->cut ? process->cut : "probe");
        if (log.at)
            valgrind_check_log(arena, log,
                               is_program ? name
                                          : formatted(arena, "a process that %s started", name));
        const bool has_crashed = log.at && valgrind_find_crash(log);
        if (has_crashed || (log.at && is_program && is_missing))
            valgrind_quote_log(arena, log);
        if (is_missing && is_program && program.ending.kind == ENDING_EXIT)
            refuse_program(arena, name, program.ending, log.at, quiet);

        FOR_EACH (const char *, profile, process->profiles)
            PUSH(arena, harvest.profiles, *profile);
        harvest.missing_process_count += is_missing || (has_crashed && !is_program);
        harvest.size += process->size;
        is_in_use |= still_runs;
    }
    draft->is_in_use = is_in_use && harvest.profiles.count > 0;
    return harvest;
}
