/* Which runs a command is about: one that it records, files, recordings, or folders of those. */
#include "cli/cli.h"

#include <errno.h>
#include <unistd.h>

static void check_run(Errors *errors, const Command *command) {
    const Texts words = command->record.command;
    const char *option = command_first_given(command, OPTION_NEEDS_RUN);
    if (option && words.count == 0)
        error_usage(errors, "--%s needs --run", option);
    if (words.count > 0 && (!*words.at[0] || *words.at[0] == '-'))
        error_usage(errors, "--run takes a program, not '%s'; give cgreport's options before --run",
                    words.at[0]);
    const char *folder = command->record.folder;
    if (folder && *folder == '@')
        error_usage(
            errors,
            "--save takes a folder, and names such as %s are given by cgreport; write ./%s if you mean that folder",
            folder, folder);
    if (folder && command->old_file && is_same_file(folder, command->old_file) &&
        request_has_gate(&command->request))
        error_usage(
            errors,
            "--save would replace the gate's baseline, and a second try would pass; save to another folder");
    if (command->as_repeats && command->files.count == 0 && !command->old_file)
        error_usage(errors, "--as-repeats needs a folder of profiles, or several files");
    if (words.count > 0 && command->files.count > 0)
        error_usage(
            errors,
            "--run makes the profile, so it takes no FILE; to compare with %s, use --diff=%s",
            command->files.at[0], command->files.at[0]);
}

/* A folder is a suite of benchmarks, unless it is one recording. */
static bool is_suite(Arena *arena, const char *path) {
    return is_folder(path) && !is_recording(arena, path) && store_number_of(arena, path) == 0;
}

static bool compares_folders(Arena *arena, const Command *command) {
    Errors *errors = arena->errors;
    if (command->files.count > 1)
        error_usage(errors, "--diff=OLD compares with one FILE or folder; to merge several files "
                            "first, use --format=callgrind");
    const bool is_old_folder = is_suite(arena, command->old_file);
    if (command->files.count == 0 && is_old_folder)
        error_usage(errors,
                    "--diff=%s needs a second folder to compare with, since it is no recording",
                    command->old_file);
    if (command->files.count == 0)
        return false;
    if (is_old_folder == is_suite(arena, command->files.at[0]))
        return is_old_folder;
    const char *folder = is_old_folder ? command->old_file : command->files.at[0];
    const char *other = is_old_folder ? command->files.at[0] : command->old_file;
    if (is_folder(other))
        error_fail(errors, "%s is a recording, and %s is a directory with no " MANIFEST_NAME, other,
                   folder);
    error_fail(errors, "%s: %s; a directory can be compared only with another", other,
               strerror(access(other, F_OK) == 0 || strcmp(other, "-") == 0 ? ENOTDIR : errno));
}

/* A folder among files or recordings is no suite, but a recording that was never finished. */
static bool are_suites(Arena *arena, Files files) {
    bool any = false;
    FOR_EACH (const char *, file, files) {
        if (is_suite(arena, *file))
            any = true;
        else if (access(*file, F_OK) == 0)
            return false;
    }
    return any;
}

void runs_settle(Arena *arena, Command *command) {
    const Recording planned = {.profiler = PROFILER_NAMES[command->record.profiler],
                               .command = command->record.command};
    check_run(arena->errors, command);
    if (command->history && !command->old_file && command->files.count + planned.command.count == 0)
        command->files = recording_history(arena, NULL);
    FOR_EACH (const char *, file, command->files)
        PUSH(arena, command->run_names, *file);
    recording_names_resolve(arena, &command->old_file, &command->files, &planned);
    command->of_folders =
        !command->as_repeats &&
        (command->old_file ? compares_folders(arena, command)
                           : command->history && are_suites(arena, command->files));
}
