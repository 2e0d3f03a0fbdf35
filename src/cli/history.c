/*
 * --history: workers read and study the runs of each benchmark, which are added to the history from
 * the newest back. A gate then compares the last run with the cheapest before it, as in a suite.
 */
#include "cli/benchmark.h"

#include <errno.h>

typedef struct OpenRun OpenRun;

typedef struct HistoryWalk {
    const Driver *driver;
    Batch batch;
    History history;
    Folders folders;   /* Runs that are not folders are those of one benchmark, with no path. */
    uint32_t previous; /* What previous_suite() returns. */
    Texts complaints;
    Habit habit; /* That of the benchmark whose runs the workers are beginning. */

    /* These are of the benchmark whose runs are being added. */
    Arena *shared;
    Strings *strings; /* This and `stems` lie in `shared`; see StudiedRun. */
    StemMemory *stems;
    OpenRun *later; /* The sound run that was added last, or null. */
} HistoryWalk;

/* Which runs there are */

static Folders single_benchmark(Arena *arena, const Command *command) {
    Run *runs = NEW(arena, Run, command->files.count);
    for (uint32_t i = 0; i < command->files.count; i++) {
        struct stat status;
        const bool is_empty = stat(command->files.at[i], &status) == 0 && S_ISREG(status.st_mode) &&
                              status.st_size == 0;
        /* Like a recording, a run that the user named has no stray processes to look for. */
        runs[i] =
            (Run){{&command->files.at[i], 1, 1}, .process_count = !is_empty, .is_recording = true};
    }
    Folders folders = {0};
    PUSH(arena, folders.benchmarks, (BenchmarkRuns){"", runs});
    return folders;
}

/* Reading the runs */

struct OpenRun {
    OpenBenchmark open; /* It comes first, so that a step can get from it to the rest. */
    Batch batch;
    Benchmark result;
    const BenchmarkRuns *runs;
    const History *history;
    Habit habit;
    RunOutcome outcome;
    StudiedRun studied;
};

static void require_sound(void *argument) {
    OpenRun *run = argument;
    OpenBenchmark *open = &run->open;
    const Origin *origin = open->profiles[AFTER]->origin;
    const char *file = open->runs[AFTER].files.at[0];
    const Dumps partial = dumps_of_partial_runs(open->arena, origin->dumps);
    if (ending_fails_gate(origin->ending, run->habit.ending))
        benchmark_fail(open, BENCHMARK_ENDED_BADLY, file,
                       *phrase_run_faults(open->arena, origin, "").at);
    if (origin->missing_process_count > run->habit.missing_process_count) {
        const Texts faults = phrase_run_faults(open->arena, origin, "");
        benchmark_fail(open, BENCHMARK_CUT_SHORT, file, faults.at[faults.count - 1]);
    }
    if (partial.count > 0 && !open->command->part.given)
        benchmark_fail(open, BENCHMARK_CUT_SHORT, file, phrase_dumps(open->arena, partial));
    if (origin_lacks_first_thread(origin) && !open->command->thread.given)
        benchmark_fail(open, BENCHMARK_CUT_SHORT, file, "it lacks its run's first thread");
}

static void study_run(void *argument) {
    OpenRun *run = argument;
    OpenBenchmark *open = &run->open;
    const Profile *profile = open->profiles[AFTER];
    Cache *cache = cache_new(open->arena, &profile, &open->lookups[AFTER], 1,
                             open->command->loading.input.parse);
    cache->is_unsorted = !grouping_splits_functions(open->command->request.grouping);
    const Study *study = command_study(open->command, cache, run->batch.findings);
    run->studied.cache = cache;
    run->studied.study = study;
    run->outcome.is_idle = !benchmark_require_cost(open, AFTER, study_judged(study, 0));
    run->outcome.repeat_count = profile->origin->repeats.count;
    run->outcome.function_count = study->lineup.by_label.count;
}

static bool begin_run(Job *job) {
    HistoryWalk *walk = job->context;
    const uint32_t run_count = walk->driver->command->files.count;
    OpenRun *run = job->state = NEW(job->arena, OpenRun, 1);
    run->runs = &walk->folders.benchmarks.at[job->number / run_count];
    run->studied.number = run_count - 1 - (uint32_t)(job->number % run_count);
    if (run->studied.number == run_count - 1)
        walk->habit = habit_of(job->arena, run->runs->side, run_count);
    run->habit = walk->habit;
    return true;
}

static void read_run(Job *job) {
    const HistoryWalk *walk = job->context;
    const Command *command = walk->driver->command;
    OpenRun *run = job->state;
    const char *path = command->files.at[run->studied.number];
    Run own = run->runs->side[run->studied.number];
    if (!run_is_there(&own) && !is_folder(path))
        own.fault = formatted(job->arena, "%s: %s", path, strerror(errno));
    run->batch = batch_new(job->arena, command,
                           history_shares_strings(&command->request) ? command->jobs : job->share);
    run->open = benchmark_open(&run->batch, &run->result, run->runs->path, own, own,
                               history_shares_strings(&command->request) ? walk->strings : NULL);
    benchmark_read(&run->open, AFTER);
    if (run->result.status == BENCHMARK_UNCHANGED)
        benchmark_attempt(&run->open, require_sound, NULL);
    if (run->result.status == BENCHMARK_UNCHANGED)
        benchmark_attempt(&run->open, study_run, own.files.at[0]);
}

/* Adding the runs */

static void require_usual_events(void *argument) {
    const OpenRun *run = argument;
    history_require_events(run->history, run->studied.study);
}

static void note_commit(History *history, uint32_t number, const Lookup *lookup) {
    FOR_EACH (const Recording *, recording, lookup->recordings)
        if ((*recording)->commit && !history->runs.at[number].commit)
            history->runs.at[number].commit = arena_copy(history->arena, (*recording)->commit);
}

static void replace_later(HistoryWalk *walk, OpenRun *run) {
    arena_release(walk->later ? walk->later->batch.arena : NULL);
    walk->later = run;
}

static void add_sound_run(HistoryWalk *walk, OpenRun *run) {
    History *history = &walk->history;
    const Profile *profile = run->open.profiles[AFTER];
    const char *command = origin_command(profile->origin, profile->strings);
    run->studied.strings = walk->strings;
    run->studied.stems = walk->stems;
    history_add_run(history, &run->open.command->request, &run->studied,
                    walk->later ? &walk->later->studied : NULL);
    walk->batch.any_compared = true;
    if (!history->of_folders && !history->command && *command)
        history->command = arena_copy(history->arena, command);
    replace_later(walk, run);
}

/* Gives the run its outcome, and takes over its memory. */
static void add_run(HistoryWalk *walk, OpenRun *run, RunOutcome *outcome) {
    run->history = &walk->history;
    note_commit(&walk->history, run->studied.number, &run->open.lookups[AFTER]);
    if (run->result.status == BENCHMARK_UNCHANGED)
        benchmark_attempt(&run->open, require_usual_events, run->open.runs[AFTER].files.at[0]);
    batch_join(&walk->batch, &run->batch);
    *outcome = run->outcome;
    outcome->status = run->result.status;
    outcome->problem = arena_copy(walk->batch.arena, run->result.problem);
    if (outcome_is_sound(outcome))
        add_sound_run(walk, run);
    else
        arena_release(run->batch.arena);
}

/* Frees what the runs of one benchmark shared, and makes it anew for the next. */
static void share_anew(HistoryWalk *walk) {
    replace_later(walk, NULL);
    arena_clear(walk->shared);
    walk->strings = strings_new(walk->shared);
    walk->stems = stem_memory_new(walk->shared);
}

/* The gate */

static void complain(HistoryWalk *walk, const Timeline *timeline, const char *complaint) {
    PUSH(walk->history.arena, walk->complaints,
         formatted(walk->history.arena, "%s%s%s", timeline->path, *timeline->path ? ": " : "",
                   complaint));
}

/* Returns how many runs could have been the baseline. */
static uint32_t rival_count(const Timeline *timeline, uint32_t last) {
    uint32_t count = 0;
    for (const RunOutcome *outcome = timeline->outcomes; outcome < timeline->outcomes + last;
         outcome++)
        count += outcome_is_sound(outcome) && !outcome->is_idle;
    return count;
}

/* Compares the last run with a baseline, and gives verdicts to the events that have that one. */
static void judge_against(HistoryWalk *walk, const Run *runs, Timeline *timeline,
                          uint32_t baseline) {
    History *history = &walk->history;
    const uint32_t last = history->runs.count - 1;
    const char *name = history->runs.at[baseline].name;
    Benchmark result;
    OpenBenchmark open =
        benchmark_open(&walk->batch, &result, timeline->path, runs[baseline], runs[last], NULL);
    benchmark_judge(&open);
    const char *problem =
        result.status > BENCHMARK_UNCHANGED ? result.problem : walk->batch.refusal;
    if (problem)
        timeline->failure =
            formatted(history->arena, "against %s, the cheapest earlier run: %s", name, problem);
    if (walk->batch.refusal || (result.status == BENCHMARK_ERROR && !history->of_folders))
        error_fail(history->arena->errors, "%s", timeline->failure);
    for (uint32_t e = 0; !timeline->failure && e < timeline->event_count; e++) {
        Series *series = &history->series.at[timeline->first_series + e];
        if (series->baseline != baseline)
            continue;
        Verdict *verdict = NEW(history->arena, Verdict, 1);
        *verdict = verdict_on_cheapest(&result.verdicts[e], rival_count(timeline, last));
        series->verdict = verdict;
        if (open.complaints[e] && verdict->fails == result.verdicts[e].fails)
            complain(walk, timeline,
                     formatted(open.arena, "against %s, %s", name, open.complaints[e]));
    }
    arena_release(open.arena);
}

/* Returns the last folder before the newest that has any benchmark, or NONE. */
static uint32_t previous_suite(const HistoryWalk *walk) {
    for (uint32_t run = walk->history.runs.count - 1; run-- > 0;)
        FOR_EACH (BenchmarkRuns, runs, walk->folders.benchmarks)
            if (run_is_there(&runs->side[run]))
                return run;
    return NONE;
}

/*
 * Returns why a benchmark fails whatever its costs are, or null. As in a suite, one that is gone
 * fails once, one that is new passes, and so does one that the filters never leave a cost.
 */
static const char *failure_of(const HistoryWalk *walk, const Run *runs, const Timeline *timeline) {
    const History *history = &walk->history;
    const uint32_t last = history->runs.count - 1;
    const RunOutcome *outcome = &timeline->outcomes[last];
    if (outcome->status > BENCHMARK_GONE)
        return formatted(history->arena, "the last run is not sound: %s", outcome->problem);
    if (outcome->status == BENCHMARK_GONE)
        return walk->previous != NONE && run_is_there(&runs[walk->previous])
                   ? formatted(history->arena, "gone: %s has no such profile",
                               history->runs.at[last].name)
                   : NULL;
    for (uint32_t run = history->of_folders && rival_count(timeline, last) == 0 ? last : 0;
         run-- > 0;)
        if (run_is_there(&runs[run]) && !(outcome->is_idle && timeline->outcomes[run].is_idle))
            return "no earlier run is sound and has a cost, so there is no baseline";
    return NULL;
}

static void judge(HistoryWalk *walk, const Run *runs, Timeline *timeline) {
    History *history = &walk->history;
    const bool has_last = outcome_is_sound(&timeline->outcomes[history->runs.count - 1]);
    Series *totals = &history->series.at[timeline->first_series];
    timeline->failure = failure_of(walk, runs, timeline);
    for (uint32_t e = 0; e < timeline->event_count; e++)
        totals[e].baseline = has_last && limits_can_fail(totals[e].limits)
                                 ? history_baseline(history, &totals[e])
                                 : NONE;
    for (uint32_t e = 0; e < timeline->event_count && !timeline->failure; e++)
        if (totals[e].baseline != NONE && !totals[e].verdict)
            judge_against(walk, runs, timeline, totals[e].baseline);
    if (timeline->failure)
        complain(walk, timeline, timeline->failure);
}

/* The whole history */

static void end_run(Job *job) {
    HistoryWalk *walk = job->context;
    History *history = &walk->history;
    OpenRun *run = job->state;
    const BenchmarkRuns *runs = run->runs;
    const uint32_t number = run->studied.number;
    if (number == history->runs.count - 1)
        history_add_benchmark(history, runs->path);
    Timeline *timeline = &history->benchmarks.at[history->benchmarks.count - 1];
    console_settle(walk->driver->console);
    job_take_arena(job);
    add_run(walk, run, &timeline->outcomes[number]);
    if (number > 0)
        return;
    history_end_benchmark(history);
    share_anew(walk);
    if (request_has_gate(&walk->driver->command->request))
        judge(walk, runs->side, timeline);
}

static ExitStatus conclude(const HistoryWalk *walk, const Answer *answer) {
    const Driver *driver = walk->driver;
    bool is_fatal = !walk->batch.any_compared;
    FOR_EACH (const char *, problem, answer->history->problems)
        console_warn(driver->console, *problem);
    console_settle(driver->console);
    FOR_EACH (const char *, complaint, walk->complaints)
        console_warn(driver->console, *complaint);
    console_settle(driver->console);
    FOR_EACH (Timeline, timeline, walk->history.benchmarks)
        for (uint32_t run = 0; run < walk->history.runs.count; run++)
            is_fatal |=
                driver->command->strict
                    ? timeline->outcomes[run].status >= BENCHMARK_EMPTY
                    : timeline->outcomes[run].status == BENCHMARK_ERROR && !answer->has_gate;
    return answer->fails ? EXIT_GATE_FAILED : is_fatal ? EXIT_FAILED : EXIT_DONE;
}

/* After --run, the history is that of the program, with the new recording last. */
static bool add_recording(Driver *driver) {
    Command *command = driver->command;
    const Recorded recorded = driver_record(driver, NULL);
    if (!recorded.recording)
        return false;
    arena_release(recorded.lock);
    command->run_names = recording_history(driver->arena, recorded.recording);
    if (store_number_of(driver->arena, recorded.recording->folder) == 0)
        PUSH(driver->arena, command->run_names, recorded.recording->folder);
    FOR_EACH (const char *, name, command->run_names)
        PUSH(driver->arena, command->files, *name);
    recording_names_resolve(driver->arena, &command->old_file, &command->files, recorded.recording);
    return true;
}

ExitStatus run_history(Driver *driver) {
    Arena *arena = driver->arena;
    const Command *command = driver->command;
    const bool has_gate = request_has_gate(&command->request);
    if (command->record.command.count > 0 && !add_recording(driver))
        return has_gate ? EXIT_GATE_FAILED : EXIT_FAILED;
    if (has_gate || command->format == FORMAT_HTML)
        driver_keep_pipes(driver);
    HistoryWalk walk = {
        driver, batch_new(arena, command, command->jobs),
        history_new(arena, &command->request, command->run_names, command->of_folders),
        .folders = command->of_folders ? folders_line_up(arena, command->files)
                                       : single_benchmark(arena, command),
        .shared = arena_child(arena)};
    if (walk.folders.benchmarks.count == 0)
        error_fail(arena->errors, "no profile in any of the folders");
    walk.previous = previous_suite(&walk);
    walk.history.passed_over = walk.folders.passed_over + walk.folders.superseded;
    share_anew(&walk);
    /* A string table can serve only one thread. */
    workers_do(arena, (Work){&walk, history_shares_strings(&command->request) ? 1 : command->jobs,
                             (uint64_t)walk.folders.benchmarks.count * command->files.count,
                             begin_run, read_run, end_run});
    batch_require_sense(&walk.batch, " in any run");

    const Answer answer = history_answer(arena, &walk.history, &command->request, NONE);
    if (has_gate && !answer.fails && !walk.batch.any_judged) {
        conclude(&walk, &answer);
        error_fail(arena->errors,
                   "the gate has nothing to judge: no sound run with a cost comes before the last");
    }
    if (command->format == FORMAT_HTML)
        sheets_write(driver, &walk.folders, &answer);
    if (command->browse)
        driver_browse(driver, (Browsing){.files[AFTER] = command->run_names,
                                         .history = &walk.history,
                                         .folders = &walk.folders});
    else
        driver_write(driver, &answer);
    return conclude(&walk, &answer);
}
