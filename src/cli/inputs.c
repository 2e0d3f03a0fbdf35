#include "cli/inputs.h"

#include "cli/newest.h"
#include "profile/derive.h"
#include "report/number.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Loader {
    Profile *profile;
    ParseOptions options;
    struct timespec time;
} Loader;

const char *input_name(const char *file) {
    return strcmp(file, "-") == 0 ? "standard input" : file;
}

/* Returns false if the file is empty. */
static bool read_file(Loader *loader, const char *file) {
    const bool is_stdin = strcmp(file, "-") == 0;
    struct stat status;
    if ((is_stdin ? fstat(STDIN_FILENO, &status) : stat(file, &status)) == 0 &&
        S_ISREG(status.st_mode) && time_compare(status.st_mtim, loader->time) > 0)
        loader->time = status.st_mtim;
    Profile *profile = loader->profile;
    const bool any =
        is_stdin ? parse_descriptor(profile, &loader->options, STDIN_FILENO, input_name(file))
                 : parse_path(profile, &loader->options, file);
    if (any)
        PUSH(profile->arena, profile->origin->files, input_name(file));
    return any;
}

static void read_files(Loader *loader, Files files) {
    Errors *errors = loader->profile->arena->errors;
    bool any = false;
    for (size_t i = 0; i < files.count; i++)
        any |= read_file(loader, files.at[i]);
    if (any)
        return;
    if (strcmp(files.at[0], "-") == 0)
        error_fail(errors, "standard input: empty; the command before it wrote nothing");
    error_fail(errors,
               "%s: empty%s; the program is still running or was killed, or with "
               "--separate-threads its costs are in %s-01 and on",
               files.at[0], files.count > 1 ? ", as are the other files" : "", files.at[0]);
}

static void read_unnamed(Loader *loader, Console *console) {
    struct stat status;
    const bool redirected =
        fstat(STDIN_FILENO, &status) == 0 &&
        (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) || S_ISREG(status.st_mode));
    if (redirected && read_file(loader, "-"))
        return;

    const NewestRun newest = newest_run(loader->profile->arena);
    const Files run = newest.files;
    if (run.count == 0)
        error_fail(
            loader->profile->arena->errors,
            "no FILE given, and no callgrind.out.PID here, nor any cachegrind.out.*; name a profile, or make one with valgrind --tool=callgrind PROGRAM");
    const char *last = run.at[run.count - 1];
    if (run.count == 1)
        console_say(console, "reading %s", last);
    else
        console_say(console, "reading %.*s and its dumps and threads, %zu files in all",
                    (int)run_name_length(last), last, run.count);
    if (newest.leftover_count > 0)
        console_say(console, "leaving out %zu file%s of an earlier process with the same id",
                    newest.leftover_count, plural(newest.leftover_count));
    loader->time = (struct timespec){0};
    read_files(loader, run);
}

/* The distinct part or thread numbers in the inputs. */
static const char *list_numbers(const Profile *profile, bool threads) {
    Ranking numbers = {0};
    for (uint32_t i = 0; i < profile->origin->parts.count; i++) {
        const Part *part = &profile->origin->parts.at[i];
        if (!threads || part->thread != 0)
            PUSH(profile->arena, numbers,
                 (Ranked){.weight = (Cost)(threads ? part->thread : part->number) & INT64_MAX});
    }
    return number_list(profile->arena, numbers);
}

static _Noreturn void refuse_choice(const Profile *profile, const ParseOptions *options) {
    Errors *errors = profile->arena->errors;
    const char *parts = list_numbers(profile, false);
    const char *threads = list_numbers(profile, true);
    if (!options->thread.given)
        error_usage(errors, "there is no part %" PRIu64 "; the parts are %s", options->part.number,
                    parts);
    if (!*threads)
        error_usage(errors, "the profile does not tell threads apart; Callgrind does so with "
                            "--separate-threads=yes");
    if (!options->part.given)
        error_usage(errors, "there is no thread %" PRIu64 "; the threads are %s",
                    options->thread.number, threads);
    error_usage(errors,
                "there is no part %" PRIu64 " of thread %" PRIu64
                "; the parts are %s and the threads %s",
                options->part.number, options->thread.number, parts, threads);
}

Loaded inputs_load(Arena *arena, Strings *strings, const Command *command, Files files,
                   Console *console) {
    Loader loader = {.profile = profile_new(arena, strings, NULL), .options = command->parse};
    loader.options.on_progress = console_progress;
    loader.options.context = console;
    if (files.count > 0)
        read_files(&loader, files);
    else
        read_unnamed(&loader, console);
    console_settle(console);

    if (loader.profile->origin->part_count == 0) {
        const Location where = {files.count == 1 ? input_name(files.at[0]) : NULL, 0};
        arena->errors->where = where.file ? &where : NULL;
        refuse_choice(loader.profile, &loader.options);
    }
    events_derive(loader.profile);
    return (Loaded){loader.profile, loader.time};
}
