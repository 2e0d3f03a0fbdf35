/*
 * --history: reads the runs of each benchmark from the newest back, with two of them in memory. A
 * gate then compares the last run with the cheapest before it, as it would in a suite.
 */
#include "cli/benchmark.h"

#include <errno.h>
#include <unistd.h>

typedef struct HistoryWalk {
    Batch batch;
    History history;
    Folders folders;   /* Runs that are not folders are those of one benchmark, with no path. */
    uint32_t previous; /* What previous_suite() returns. */
    Texts complaints;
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

/*
 * Some programs always exit with another status than 0, or always leave a process behind, and a
 * gate on two runs accepts that. So a run is at fault only for what is worse than its benchmark's
 * habit.
 */
typedef struct Habit {
    Ending ending; /* That of the oldest run that exited, unless any run exited with 0. */
    uint32_t missing_process_count; /* The least in any run. */
    bool is_known;
} Habit;

typedef struct HabitSearch {
    Arena *arena;
    const char *file;
    Habit habit;
} HabitSearch;

static void add_to_habit(void *argument) {
    HabitSearch *search = argument;
    Habit *habit = &search->habit;
    const bool is_profile = access(search->file, F_OK) == 0 && !is_folder(search->file);
    const Recording own =
        is_profile ? (Recording){0} : *recording_read(search->arena, search->file);
    if (own.ending.kind != ENDING_EXIT)
        return;
    if (!habit->is_known || ending_is_clean(own.ending))
        habit->ending = own.ending;
    if (!habit->is_known || own.missing_process_count < habit->missing_process_count)
        habit->missing_process_count = own.missing_process_count;
    habit->is_known = true;
}

static Habit habit_of(Arena *arena, const Run *runs, uint32_t run_count) {
    HabitSearch search = {.arena = arena_child(arena)};
    for (const Run *run = runs; run < runs + run_count; run++) {
        search.file = run->files.count > 0 ? run->files.at[0] : "";
        error_guard(arena->errors, add_to_habit, &search); /* Its own row will give the error. */
        arena->errors->where = NULL;
        arena_clear(search.arena);
        if (search.habit.is_known && ending_is_clean(search.habit.ending) &&
            search.habit.missing_process_count == 0)
            break;
    }
    arena_release(search.arena);
    return search.habit;
}

/* Reading the runs */

typedef struct OpenRun {
    OpenBenchmark open; /* It comes first, so that a step can get from it to the rest. */
    const History *history;
    const Habit *habit;
    RunOutcome *outcome;
    StudiedRun studied;
} OpenRun;

static void require_sound(void *argument) {
    OpenRun *run = argument;
    OpenBenchmark *open = &run->open;
    const Origin *origin = open->profiles[AFTER]->origin;
    const char *file = open->runs[AFTER].files.at[0];
    const Dumps partial = dumps_of_partial_runs(open->arena, origin->dumps);
    if (ending_fails_gate(origin->ending, run->habit->ending))
        benchmark_fail(open, BENCHMARK_ENDED_BADLY, file,
                       *phrase_run_faults(open->arena, origin, "").at);
    if (origin->missing_process_count > run->habit->missing_process_count) {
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
    const Study *study = driver_study(open->batch->driver, cache);
    run->studied.cache = cache;
    run->studied.study = study;
    run->outcome->is_idle = !benchmark_require_cost(open, AFTER, study_judged(study, 0));
    run->outcome->repeat_count = profile->origin->repeats.count;
    run->outcome->function_count = study->lineup.by_label.count;
    history_require_events(run->history, study);
}

/* `later` is null for the newest sound run. */
static void add_run(HistoryWalk *walk, const OpenRun *run, const StudiedRun *later) {
    History *history = &walk->history;
    const Profile *profile = run->open.profiles[AFTER];
    const char *command = origin_command(profile->origin, profile->strings);
    history_add_run(history, &run->open.command->request, &run->studied, later);
    walk->batch.any_compared = true;
    if (!history->of_folders && !history->command && *command)
        history->command = formatted(history->arena, "%s", command);
}

static void note_commit(History *history, uint32_t number, const Lookup *lookup) {
    FOR_EACH (const Recording *, recording, lookup->recordings)
        if ((*recording)->commit && !history->runs.at[number].commit)
            history->runs.at[number].commit = formatted(history->arena, "%s", (*recording)->commit);
}

static void read_runs(HistoryWalk *walk, const BenchmarkRuns *runs, Timeline *timeline) {
    Arena *arena = arena_child(walk->history.arena);
    const Files paths = walk->batch.driver->command->files;
    const Habit habit = habit_of(arena, runs->side, paths.count);
    Strings *strings = strings_new(arena);
    StemMemory *stems = stem_memory_new(arena);
    OpenRun later = {0};
    for (uint32_t number = paths.count; number-- > 0;) {
        Run own = runs->side[number];
        if (!run_is_there(&own) && !is_folder(paths.at[number]))
            own.fault = formatted(arena, "%s: %s", paths.at[number], strerror(errno));
        if (!run_is_there(&own))
            continue;
        Benchmark result;
        OpenRun run = {benchmark_open(&walk->batch, &result, runs->path, own, own, strings),
                       &walk->history,
                       &habit,
                       &timeline->outcomes[number],
                       {number, .stems = stems}};
        benchmark_read(&run.open, AFTER);
        note_commit(&walk->history, number, &run.open.lookups[AFTER]);
        if (result.status == BENCHMARK_UNCHANGED)
            benchmark_attempt(&run.open, require_sound, NULL);
        if (result.status == BENCHMARK_UNCHANGED)
            benchmark_attempt(&run.open, study_run, own.files.at[0]);
        run.outcome->status = result.status;
        run.outcome->problem = result.problem;
        if (!outcome_is_sound(run.outcome)) {
            arena_release(run.open.arena);
            continue;
        }
        add_run(walk, &run, later.outcome ? &later.studied : NULL);
        arena_release(later.open.arena);
        later = run;
    }
    arena_release(later.open.arena);
    arena_release(arena);
    history_end_benchmark(&walk->history);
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

static ExitStatus conclude(const HistoryWalk *walk, const Answer *answer) {
    const Driver *driver = walk->batch.driver;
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
        {driver, .notes = &(StudyNotes){0}},
        history_new(arena, &command->request, command->run_names, command->of_folders),
        .folders = command->of_folders ? folders_line_up(arena, command->files)
                                       : single_benchmark(arena, command)};
    if (walk.folders.benchmarks.count == 0)
        error_fail(arena->errors, "no profile in any of the folders");
    walk.previous = previous_suite(&walk);
    walk.history.passed_over = walk.folders.passed_over + walk.folders.superseded;
    FOR_EACH (BenchmarkRuns, runs, walk.folders.benchmarks) {
        Timeline *timeline = history_add_benchmark(&walk.history, runs->path);
        read_runs(&walk, runs, timeline);
        if (has_gate)
            judge(&walk, runs->side, timeline);
    }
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
