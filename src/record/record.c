#include "record/steps.h"

#include <inttypes.h>
#include <unistd.h>

const char *const PROFILER_NAMES[] = {DEFAULT_PROFILER, "xdebug", NULL};

typedef struct Profiler {
    OptionChooser *options;
    Launcher *launch;
    Collector *collect;
    const char *event;  /* the first event of its profiles */
    bool has_addresses; /* whether it profiles machine code, in which functions can be inlined */
} Profiler;

static const Profiler PROFILERS[] = {
    [PROFILER_VALGRIND] = {valgrind_options, valgrind_launch, valgrind_collect, "Ir", true},
    [PROFILER_XDEBUG] = {xdebug_options, xdebug_launch, xdebug_collect, "Time_(10ns)", false},
};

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

/* A recording while its runs are being made. */
typedef struct RunMaker {
    Arena *arena, *job;
    const RecordOptions *options;
    const HeldSignals *signals;
    Draft *draft;
    Recording *recording;
    RepeatedInput input;
    uint64_t size; /* of all the profiles */
} RunMaker;

/*
 * Runs the program once more, and returns whether it may be run again. A later run that ends
 * otherwise than the first is no repeat of it, so only its ending is kept.
 */
static bool add_run(RunMaker *maker, uint32_t number) {
    Arena *arena = maker->arena;
    const RecordOptions *options = maker->options;
    const Profiler *profiler = &PROFILERS[options->profiler];
    Recording *recording = maker->recording;
    Draft place = draft_of_run(maker->job, maker->draft, number);
    Launch launch = profiler->launch(maker->job, recording, &place);
    launch.lacks_input = options->repeats > 1 && maker->input.is_withheld;
    Profiled program = program_start(maker->job, maker->signals, launch, options->quiet);
    while (!program_has_ended(&program, maker->signals))
        draft_gather_soon(&place);
    recording->time = time_text(arena, now());
    const Harvest harvest = profiler->collect(arena, &place, program, options->quiet, recording);
    maker->draft->is_in_use |= place.is_in_use;

    const bool has_exited = program.ending.kind == ENDING_EXIT;
    const bool is_kept =
        harvest.profiles.count > 0 &&
        (number == 1 || (has_exited && program.ending.number == recording->ending.number));
    recording->ending = ending_worse(recording->ending, program.ending);
    if (number > 1 && !is_kept)
        error_remark(
            arena->errors,
            formatted(arena,
                      "run %u of %u %s, unlike those before it, so it is left out and is the last",
                      number, options->repeats, ending_phrase(arena, program.ending)));
    if (!is_kept)
        return false;
    RecordedRun run = {0};
    const char *infix = options->repeats > 1 ? formatted(arena, "run%u.", number) : "";
    FOR_EACH (const char *, name, harvest.profiles)
        PUSH(arena, run.profiles, draft_take(arena, maker->draft, &place, *name, infix));
    PUSH(arena, recording->runs, run);
    if (harvest.missing_process_count > recording->missing_process_count)
        recording->missing_process_count = harvest.missing_process_count;
    maker->size += harvest.size;
    return has_exited;
}

/*
 * Sums the new profiles for their addresses, and sets the totals. Warnings are dropped, since the
 * report reads the files again.
 */
static Profile *read_profiles(Arena *arena, const Draft *draft, Recording *recording) {
    Errors *errors = arena->errors;
    const Errors outer = *errors;
    errors->on_warning = NULL;
    errors->strict = false;
    Profile *profile = profile_new(arena, strings_new(arena), NULL);
    for (uint32_t i = 0; i < recording->runs.count; i++) {
        RecordedRun *run = &recording->runs.at[i];
        const Cost before = recording_total_in(profile, recording);
        FOR_EACH (const char *, name, run->profiles)
            parse_path(profile,
                       &(ParseOptions){
                           .keep_sites = true, .keep_addresses = true, .first_event_only = true},
                       draft_path(arena, draft, *name));
        run->total = recording_total_in(profile, recording) - before;
    }
    parse_finish(profile);
    recording->total = (Figure){sample_median(recording_totals(arena, recording)),
                                estimate_if(!origin_has_exact_total(profile->origin))};
    errors->on_warning = outer.on_warning;
    errors->strict = outer.strict;
    return profile;
}

Recorded record(Arena *arena, const RecordOptions *options, const Lookup *lookup) {
    enum { MEGABYTE = 1000000, LARGE_MEGABYTES = 100 };
    const Profiler *profiler = &PROFILERS[options->profiler];
    Recording *recording = NEW(arena, Recording, 1);
    *recording = (Recording){.profiler = PROFILER_NAMES[options->profiler],
                             .event = profiler->event,
                             .command = options->command,
                             .options = profiler->options(arena, options),
                             .commit = current_commit(arena)};
    /* The draft goes before the signals are let through, so that none can leave it behind. */
    Arena *job = arena_child(arena);
    const HeldSignals *signals = signals_hold(job);
    Draft *draft = draft_new(job, options->folder);
    recording->folder = arena_copy(arena, draft->folder);

    RunMaker maker = {arena, job, options, signals, draft, recording, repeated_input_new(), 0};
    const struct timespec start = now();
    bool goes_on = true;
    for (uint32_t number = 1;; number++) {
        if (options->repeats > 1)
            repeated_input_rewind(arena->errors, maker.input);
        if (!goes_on)
            break;
        goes_on = add_run(&maker, number) && number < options->repeats;
    }

    Recorded recorded = {recording->ending, .recording = NULL};
    if (recording->runs.count > 0) {
        Profile *profile = read_profiles(job, draft, recording);
        if (profiler->has_addresses)
            frames_store(arena, draft, lookup, profile, recording);
        sources_copy(arena, draft, lookup, profile, start, recording);
        recorded = (Recorded){recording->ending, recording, draft_finish(arena, draft, recording)};
    }
    arena_release(job);

    if (profiler->has_addresses && maker.size / MEGABYTE >= LARGE_MEGABYTES)
        error_remark(arena->errors,
                     formatted(arena, "the profiles take %" PRIu64 " MB; " LIGHTER_ADVICE,
                               maker.size / MEGABYTE));
    if (!options->folder)
        store_remark_size(arena);
    return recorded;
}
