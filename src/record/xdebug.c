/* What Xdebug is told through the environment, and which files it leaves. */
#include "record/steps.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

Texts xdebug_options(Arena *arena, const RecordOptions *options) {
    if (options->valgrind.count > 0)
        error_usage(arena->errors, "--valgrind does not apply to --with=xdebug");
    if (options->separates_threads)
        error_usage(arena->errors, "Xdebug does not tell threads apart");
    return (Texts){0};
}

/* A link to the workplace, in a temporary folder of its own. */
typedef struct Shortcut {
    const char *folder, *link;
} Shortcut;

static void remove_shortcut(void *object) {
    const Shortcut *shortcut = object;
    if (shortcut->link) {
        unlink(shortcut->link);
        rmdir(shortcut->folder);
    }
}

/* XDEBUG_CONFIG has no way to quote a space, so this returns a path to the workplace with none. */
static const char *plain_path(Arena *arena, const Draft *draft) {
    const char *temporary = temporary_directory();
    temporary = *temporary != '/' || strchr(temporary, ' ') ? "/tmp" : temporary;
    Arena *strings = arena_child(arena); /* It is older than the shortcut, and so outlasts it. */
    Shortcut *shortcut = arena_object(arena, sizeof *shortcut, remove_shortcut);
    const char *pattern = formatted(strings, "%s/cgreport-XXXXXX", temporary);
    if ((shortcut->folder = mkdtemp(arena_copy(strings, pattern))))
        shortcut->link = formatted(strings, "%s/out", shortcut->folder);
    if (!shortcut->link || symlink(draft->workplace, shortcut->link) != 0)
        error_fail(arena->errors, "cannot make a temporary folder in %s (%s); set TMPDIR",
                   temporary, strerror(errno));
    return shortcut->link;
}

/*
 * The time in a file's name keeps apart the scripts that one process runs. A trigger starts the
 * profiler where php.ini waits for one, and the user's own may have the value that php.ini wants.
 */
Launch xdebug_launch(Arena *arena, const Recording *recording, const Draft *draft) {
    Launch launch = {0};
    FOR_EACH (const char *, word, recording->command)
        PUSH(arena, launch.arguments, *word);
    PUSH(arena, launch.settings, "XDEBUG_MODE=profile");
    PUSH(arena, launch.settings,
         formatted(arena, "XDEBUG_CONFIG=output_dir=%s profiler_output_name=" XDEBUG_PREFIX "%s",
                   plain_path(arena, draft), "%p.%u"));
    if (!getenv("XDEBUG_TRIGGER"))
        PUSH(arena, launch.settings, "XDEBUG_TRIGGER=1");
    return launch;
}

Harvest xdebug_collect(Arena *arena, Draft *draft, Profiled program, bool quiet,
                       const Recording *recording) {
    const Texts names = directory_list(arena, draft->workplace);
    Harvest harvest = {0};
    FOR_EACH (const char *, name, names) {
        struct stat status;
        if (!starts_with(*name, XDEBUG_PREFIX) ||
            stat(draft_path(arena, draft, *name), &status) != 0)
            continue;
        const long pid = strtol(*name + strlen(XDEBUG_PREFIX), NULL, 10);
        const bool still_runs = pid > 0 && pid != program.pid && kill((pid_t)pid, 0) == 0;
        if (still_runs || status.st_size == 0) {
            harvest.missing_process_count++;
            continue;
        }
        PUSH(arena, harvest.profiles, *name);
        harvest.size += (uint64_t)status.st_size;
    }
    if (harvest.profiles.count > 0 || program.ending.kind != ENDING_EXIT)
        return harvest;
    if (harvest.missing_process_count > 0)
        draft_require_room(arena, draft, "probe");
    error_fail(arena->errors,
               "cannot record %s: it %s%s, and Xdebug wrote no profile. If php -v does not name "
               "Xdebug 3, install it with apt install php-xdebug, or pecl install xdebug. If it "
               "does, see that PHP ran a script, that xdebug.start_with_request is not 'no', and "
               "that XDEBUG_TRIGGER has the value of any xdebug.trigger_value",
               recording->command.at[0], ending_phrase(arena, program.ending),
               quiet && !ending_is_clean(program.ending) ? " (run without --quiet to see why)"
                                                         : "");
}
