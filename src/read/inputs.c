#include "profile/number.h"
#include "read/files.h"

#include <inttypes.h>
#include <unistd.h>

typedef struct Loader {
    Profile *profile;
    Loaded loaded;
    ParseOptions options;
} Loader;

const char *input_name(const char *file) {
    return strcmp(file, "-") == 0 ? "standard input" : file;
}

/* Adds a file to the profile. Returns false if the file is empty. */
static bool read_file(Loader *loader, const char *file) {
    const bool is_stdin = strcmp(file, "-") == 0;
    struct stat status;
    if ((is_stdin ? fstat(STDIN_FILENO, &status) : stat(file, &status)) == 0 &&
        S_ISREG(status.st_mode) && time_compare(time_modified(&status), loader->loaded.time) > 0)
        loader->loaded.time = time_modified(&status);
    Profile *profile = loader->profile;
    const bool any =
        is_stdin ? parse_descriptor(profile, &loader->options, STDIN_FILENO, input_name(file))
                 : parse_path(profile, &loader->options, file);
    if (any)
        PUSH(profile->arena, profile->origin->files, input_name(file));
    return any;
}

/*
 * Warns that the sum lacks the costs of each empty file. Under --separate-threads, Callgrind leaves
 * NAME empty and ends by writing NAME-01 and on, so NAME is spared if one of those was read.
 */
static void warn_of_empty_files(Profile *profile, Loaded *loaded, Ids empty) {
    const Origin *origin = profile->origin;
    StringSet bases = {.index = index_new(profile->arena)};
    for (uint32_t i = 0; i < origin->files.count; i++) {
        uint64_t thread;
        const Span name = name_uncompressed(span_of(origin->files.at[i]));
        const Span base = name_without_number(name, '-', &thread);
        if (thread != 0 && origin_has(origin, MARK_FIRST_THREAD | MARK_LATER_THREAD))
            string_set_add(profile->arena, &bases, intern(profile->strings, base));
    }
    FOR_EACH_ID (i, empty) {
        const char *file = input_name(loaded->files.at[i]);
        if (string_set_has(&bases, intern(profile->strings, name_uncompressed(span_of(file)))))
            continue;
        loaded->empty_file = loaded->empty_file ? loaded->empty_file : file;
        profile->origin->empty_file_count++;
        profile->origin->marks |= MARK_INCOMPLETE;
        error_warn(
            profile->arena->errors,
            "%s: empty, so the sum lacks its costs; the program was killed or is still running",
            file);
    }
}

static void read_files(Loader *loader, Files files) {
    Arena *arena = loader->profile->arena;
    ARRAY(uint32_t) empty = {0};
    loader->loaded.files = files;
    for (uint32_t i = 0; i < files.count; i++)
        if (!read_file(loader, files.at[i]))
            PUSH(arena, empty, i);
    if (empty.count == files.count && strcmp(files.at[0], "-") == 0)
        error_fail(arena->errors, "standard input: empty; the command before it wrote nothing");
    if (empty.count == files.count)
        error_fail(arena->errors,
                   "%s: empty%s; the program is still running or was killed, or with "
                   "--separate-threads its costs are in %s-01 and on",
                   files.at[0], files.count > 1 ? ", as are the other files" : "", files.at[0]);
    if (empty.count > 0)
        warn_of_empty_files(loader->profile, &loader->loaded, (Ids){empty.at, empty.count});
}

/* Reads standard input if it is a pipe, a socket or a file. Returns whether it had any bytes. */
static bool read_redirected(Loader *loader) {
    static char dash[] = "-";
    static char *const STANDARD_INPUT[] = {dash};
    struct stat status;
    loader->loaded.files = (Files){STANDARD_INPUT, 1};
    return fstat(STDIN_FILENO, &status) == 0 &&
           (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) || S_ISREG(status.st_mode)) &&
           read_file(loader, dash);
}

/* Lists the distinct part numbers in the inputs, or the distinct thread numbers. */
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

/* Fails because --part or --thread matches nothing, and says which numbers there are. */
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

Loaded inputs_load(Arena *arena, Strings *strings, const InputOptions *options, Files files) {
    Profile *profile = profile_new(arena, strings, NULL);
    Loader loader = {profile, {.profile = profile}, options->parse};
    const bool is_input_taken = options->old_file && strcmp(options->old_file, "-") == 0;
    if (files.count > 0) {
        read_files(&loader, files);
    } else if (is_input_taken || !read_redirected(&loader)) {
        const NewestRun newest = newest_run_find(profile->arena, options->old_file);
        loader.loaded.time = (struct timespec){0};
        read_files(&loader, newest.files);
        newest_run_check(&newest, profile, options->needs_whole_run);
    }

    if (profile->origin->part_count == 0) {
        const Location where = {files.count == 1 ? input_name(files.at[0]) : NULL, 0};
        arena->errors->where = where.file ? &where : NULL;
        refuse_choice(profile, &loader.options);
    }
    parse_finish(profile);
    return loader.loaded;
}
