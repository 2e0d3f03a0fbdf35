#include "record/steps.h"

#include <inttypes.h>

/* Returns the commit that is checked out here, or null if there is none or git is not installed. */
static const char *current_commit(Arena *arena) {
    static const char *const GIT[] = {"git", "rev-parse", "--quiet", "--verify", "HEAD", NULL};
    Child *git = child_start(arena, GIT, -1, NULL);
    Span line;
    if (!git || !child_next_line(git, &line))
        return NULL;
    return child_wait(git) == 0 ? arena_string(arena, line.at, line.length) : NULL;
}

static struct timespec now(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_REALTIME, &time);
    return time;
}

static const char *time_text(Arena *arena, struct timespec time) {
    char seconds[32] = "";
    strftime(seconds, sizeof seconds, "%Y-%m-%dT%H:%M:%S", gmtime_r(&time.tv_sec, &(struct tm){0}));
    return formatted(arena, "%s.%06ldZ", seconds, time.tv_nsec / 1000);
}

/* Reads the new profiles for their addresses and their total. Warnings are left to the report. */
static Profile *read_profiles(Arena *arena, const Draft *draft, const Recording *recording) {
    Errors *errors = arena->errors;
    const Errors outer = *errors;
    errors->on_warning = NULL;
    errors->strict = false;
    Profile *profile = profile_new(arena, strings_new(arena), NULL);
    FOR_EACH (const char *, name, recording->profiles)
        parse_path(
            profile,
            &(ParseOptions){.keep_sites = true, .keep_addresses = true, .first_event_only = true},
            draft_path(arena, draft, *name));
    parse_finish(profile);
    errors->on_warning = outer.on_warning;
    errors->strict = outer.strict;
    return profile;
}

Recorded record(Arena *arena, const RecordOptions *options, const Lookup *lookup) {
    enum { MEGABYTE = 1000000, LARGE_MEGABYTES = 100 };
    Recording *recording = NEW(arena, Recording, 1);
    *recording = (Recording){.command = options->command,
                             .options = valgrind_options(arena, options),
                             .commit = current_commit(arena)};
    /* The draft goes before the signals are let through, so that none can leave it behind. */
    Arena *job = arena_child(arena);
    const HeldSignals *signals = signals_hold(job);
    Draft *draft = draft_new(job, options->folder);
    recording->folder = formatted(arena, "%s", draft->folder);

    const struct timespec start = now();
    Profiled program = program_start(arena->errors, signals,
                                     valgrind_arguments(job, recording, draft), options->quiet);
    while (!program_has_ended(&program, signals))
        draft_gather_soon(draft);
    recording->time = time_text(arena, now());
    recording->ending = program.ending;
    const uint64_t size = processes_collect(arena, draft, program, options->quiet, recording);
    Recorded recorded = {program.ending, .recording = NULL};
    if (recording->profiles.count > 0) {
        Profile *profile = read_profiles(job, draft, recording);
        recording->total = (Figure){recording_total_in(profile),
                                    estimate_if(!origin_has_exact_total(profile->origin))};
        frames_store(arena, draft, lookup, profile, recording);
        sources_copy(arena, draft, lookup, profile, start, recording);
        recorded = (Recorded){program.ending, recording, draft_finish(arena, draft, recording)};
    }
    arena_release(job);

    if (size / MEGABYTE >= LARGE_MEGABYTES)
        error_remark(
            arena->errors,
            formatted(arena, "the profiles take %" PRIu64 " MB; " LIGHTER_ADVICE, size / MEGABYTE));
    if (!options->folder)
        store_remark_size(arena);
    return recorded;
}
