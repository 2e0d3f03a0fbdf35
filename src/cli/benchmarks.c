/*
 * Compares two folders. Each pair of runs is read once and judged, and its section of the report is
 * written while the pair is in memory. An error in one benchmark fails that benchmark alone.
 */
#include "cli/cli.h"
#include "query/suite.h"

/* A pair of profiles that is in memory. Releasing the arena frees it. */
typedef struct OpenPair {
    uint32_t benchmark;
    Arena *arena;
    Cache *cache;
} OpenPair;

typedef struct SuiteRun {
    Driver *driver;
    Folders folders;
    BenchmarkSuite suite;
    ARRAY(OpenPair) favoured; /* These stay open, since their room is known only at the end. */
    const char **complaints;  /* By benchmark: what the gate says of its events, or null. */
    const char *misuse;       /* The first usage error. */
    bool any_analysed, any_compared, any_judged;
} SuiteRun;

/* One benchmark while it is being read and judged. */
typedef struct Trial {
    SuiteRun *run;
    const Command *command;
    const RunPair *runs;
    Benchmark *result;
    OpenPair pair;
    Strings *strings;
    const Profile *profiles[SIDES]; /* A profile is null if it is not there, or is not sound. */
    int side;                       /* The side that is being read. */
    BenchmarkStatus if_it_fails;    /* What an error would mean at this point. */
    const char *warning;            /* The first warning of the current step. */
} Trial;

/* Returns a copy that outlasts the benchmark. */
static const char *keep(const SuiteRun *run, const char *text) {
    return arena_string(run->driver->arena, text, strlen(text));
}

static _Noreturn void fail_as(Trial *trial, BenchmarkStatus status, const char *file,
                              const char *cause) {
    trial->if_it_fails = status;
    trial->pair.arena->errors->where = NULL;
    error_fail(trial->pair.arena->errors, "%s: %s", file, cause);
}

/* Reading */

static void read_side(void *argument) {
    Trial *trial = argument;
    const Run *run = &trial->runs->side[trial->side];
    Errors *errors = trial->pair.arena->errors;
    if (run->fault)
        error_fail(errors, "%s", run->fault);
    if (run->process_count == 0)
        fail_as(trial, BENCHMARK_EMPTY, run->files.at[0],
                "empty; the program failed, was killed or is still running");

    /* No warning may end the reading, since that has to show whether the run was cut short. */
    errors->strict = false;
    const Loaded loaded =
        inputs_load(trial->pair.arena, trial->strings, &trial->command->input, run->files);
    console_settle(trial->run->driver->console);
    if (loaded.empty_file)
        fail_as(
            trial, BENCHMARK_CUT_SHORT, loaded.empty_file,
            "cut short: this file of the run is empty; the program failed, was killed or is still running");
    if (origin_has(loaded.profile->origin, MARK_INCOMPLETE))
        fail_as(trial, BENCHMARK_CUT_SHORT, run->files.at[run->files.count - 1],
                "cut short; the program was killed or is still running, or the copy is incomplete");
    if (trial->warning && command_is_strict(trial->command))
        error_fail(errors, "%s", trial->warning);
    trial->profiles[trial->side] = loaded.profile;
}

/* Judging */

static void keep_distinct(SuiteRun *run, Texts *texts, const char *text) {
    for (uint32_t i = 0; text && i < texts->count; i++)
        if (strcmp(texts->at[i], text) == 0)
            return;
    if (text)
        PUSH(run->driver->arena, *texts, keep(run, text));
}

/* Studies `count` sides from `first` on, and notes in the suite what outlasts the study. */
static const Study *study_sides(Trial *trial, uint32_t first, uint32_t count) {
    SuiteRun *run = trial->run;
    trial->pair.cache = cache_new(trial->pair.arena, trial->profiles + first, count);
    const Study *study = driver_study(run->driver, trial->pair.cache);
    const Analysis *last = lineup_last(&study->lineup);
    Verdict *verdicts = NEW(run->driver->arena, Verdict, study->event_count);
    for (uint32_t e = 0; e < study->event_count; e++) {
        verdicts[e] =
            study->verdicts ? study->verdicts[e] : verdict_on(last, last, e, limits_none());
        verdicts[e].event = keep(run, verdicts[e].event);
        keep_distinct(run, &run->suite.formulas, phrase_formula(study->arena, last, e));
    }
    trial->result->verdicts = verdicts;
    trial->result->event_count = study->event_count;
    for (uint32_t side = first; side < first + count; side++)
        trial->result->has_total[side] = true;

    const Texts filters =
        texts_of_set(study->arena, &last->profile->origin->filters, last->profile);
    for (uint32_t i = 0; !run->any_analysed && i < filters.count; i++)
        keep_distinct(run, &run->suite.filters, filters.at[i]);
    run->suite.shows_kept |=
        request_has_filters(&trial->command->request) && !last->profile->origin->was_filtered;
    run->any_analysed = true;
    return study;
}

/* A filter need not find its functions in every benchmark. */
static bool is_filtered_away(const Command *command, const Analysis *analysis) {
    return analysis->costs->whole != 0 && gate_idle_event(command, analysis);
}

static void require_cost(Trial *trial, int side, const Analysis *analysis) {
    const char *idle = gate_idle_event(trial->command, analysis);
    if (idle)
        fail_as(trial, BENCHMARK_EMPTY, trial->runs->side[side].files.at[0],
                formatted(trial->pair.arena, "the total of %s is zero", idle));
}

static void total_lone_side(void *argument) {
    Trial *trial = argument;
    const int side = trial->profiles[BEFORE] ? BEFORE : AFTER;
    const Analysis *analysis = study_sides(trial, (uint32_t)side, 1)->lineup.sides;
    if (!is_filtered_away(trial->command, analysis))
        require_cost(trial, side, analysis);
}

static void require_costs(Trial *trial, const Analysis *sides) {
    Errors *errors = trial->pair.arena->errors;
    if (is_filtered_away(trial->command, &sides[BEFORE]) &&
        is_filtered_away(trial->command, &sides[AFTER])) {
        errors->strict = false;
        error_warn(errors, "the filters leave no cost on either side");
        return;
    }
    for (int side = BEFORE; side < SIDES; side++)
        require_cost(trial, side, &sides[side]);
    trial->run->any_judged = true;
}

static void require_same_processes(const Trial *trial) {
    const uint32_t was = trial->runs->side[BEFORE].process_count;
    const uint32_t is = trial->runs->side[AFTER].process_count;
    if (was != is)
        error_fail(trial->pair.arena->errors,
                   "the old side has %u process%s, and the new one %u, so files of earlier runs "
                   "may have piled up; empty the folders before profiling, or if the program "
                   "changed so, merge each side's files with --format=callgrind",
                   was, was == 1 ? "" : "es", is);
}

static void compare_sides(void *argument) {
    Trial *trial = argument;
    const Files files[SIDES] = {trial->runs->side[BEFORE].files, trial->runs->side[AFTER].files};
    const Study *study = study_sides(trial, BEFORE, SIDES);
    trial->run->any_compared = true;
    require_same_processes(trial);
    gate_require_same_filters(study);
    trial->if_it_fails = BENCHMARK_CUT_SHORT;
    gate_require_whole_runs(study, trial->command, files);
    trial->if_it_fails = BENCHMARK_ERROR;
    require_costs(trial, study->lineup.sides);
    gate_require_exact_totals(study);

    Text complaints = text_new(study->arena);
    for (uint32_t e = 0; e < study->event_count; e++) {
        const char *complaint = gate_complaint(study, e);
        if (complaint)
            text_add_item(&complaints, "; ", complaint);
        if (!study->verdicts[e].is_noise)
            trial->result->status = BENCHMARK_CHANGED;
    }
    if (complaints.length > 0)
        trial->run->complaints[trial->pair.benchmark] = keep(trial->run, text_string(&complaints));
}

static void hold_warning(void *context, const char *message) {
    Trial *trial = context;
    if (!trial->warning)
        trial->warning = keep(trial->run, message);
}

/* An error ends the step and not the program. The first error decides the benchmark's status. */
static void attempt(Trial *trial, void (*step)(void *), const Location *where) {
    Errors *errors = trial->pair.arena->errors;
    const Errors outer = *errors;
    Benchmark *result = trial->result;
    errors->on_warning = hold_warning;
    errors->context = trial;
    errors->where = where;
    trial->if_it_fails = BENCHMARK_ERROR;
    trial->warning = NULL;
    const bool done = error_guard(errors, step, trial);
    errors->on_warning = outer.on_warning;
    errors->context = outer.context;
    errors->strict = outer.strict;
    errors->where = NULL;

    if (done && !result->problem) {
        result->problem = trial->warning;
    } else if (!done && result->status < BENCHMARK_GONE) {
        result->status = trial->if_it_fails;
        result->problem = keep(trial->run, errors->message);
        if (errors->is_usage && !trial->run->misuse)
            trial->run->misuse = result->problem;
    }
}

/* Adds the next benchmark to the suite. Its pair has a cache only if some side could be read. */
static OpenPair judge_next(SuiteRun *run) {
    static const Verdict UNREAD = {"", .limits = {{NO_LIMIT, NO_LIMIT, NO_LIMIT, NO_LIMIT}}};
    const uint32_t id = run->suite.benchmarks.count;
    const RunPair *runs = &run->folders.pairs.at[id];
    const BenchmarkStatus status = !run_is_there(&runs->side[AFTER])    ? BENCHMARK_GONE
                                   : !run_is_there(&runs->side[BEFORE]) ? BENCHMARK_NEW
                                                                        : BENCHMARK_UNCHANGED;
    PUSH(run->driver->arena, run->suite.benchmarks,
         (Benchmark){runs->path, status, .verdicts = &UNREAD, .event_count = 1});
    Trial trial = {run, run->driver->command, runs, &run->suite.benchmarks.at[id],
                   .pair = {id, .arena = arena_child(run->driver->arena)}};
    trial.strings = strings_new(trial.pair.arena);
    for (trial.side = AFTER; trial.side >= BEFORE; trial.side--)
        if (run_is_there(&runs->side[trial.side]))
            attempt(&trial, read_side, NULL);
    if (trial.profiles[BEFORE] || trial.profiles[AFTER])
        attempt(&trial,
                trial.profiles[BEFORE] && trial.profiles[AFTER] ? compare_sides : total_lone_side,
                &(Location){runs->path, 0});
    return trial.pair;
}

/* Sections */

/* Writes the section of a pair, and frees the pair. */
static void write_section(const SuiteRun *run, OpenPair pair, uint32_t favoured_count) {
    const Command *command = run->driver->command;
    const uint32_t limit = command->request.selection.limit;
    const uint32_t count = run->folders.pairs.count;
    const Request request = suite_row_request(&command->request, command->suite->most_blamed);
    const Answer answer = query_answer(pair.arena, pair.cache, &request);
    const SectionPlace place = {pair.benchmark, run->suite.benchmarks.at[pair.benchmark].path,
                                limit > 0 && limit < count ? limit : count, favoured_count};
    Sections *sections = run->driver->out->sections;
    command->suite->write_section(section_begin(sections, pair.arena), &answer, place);
    section_end(sections, pair.benchmark, answer_marks(&answer));
    arena_release(pair.arena);
}

/* Returns false if the benchmarks so far show that the report will have no section for this one. */
static bool may_have_section(const SuiteRun *run, uint32_t id) {
    const SuiteFormat *format = run->driver->command->suite;
    const Request *request = &run->driver->command->request;
    const BenchmarkStatus status = run->suite.benchmarks.at[id].status;
    if (!format->write_section ||
        status > (format->most_blamed ? BENCHMARK_CHANGED : BENCHMARK_UNCHANGED))
        return false;
    if (request->selection.limit > 0)
        return suite_leads(&run->suite, request, ORDER_OF_ROWS, id, request->selection.limit);
    return format->most_sections == 0 ||
           suite_leads(&run->suite, request, ORDER_OF_CHANGES, id, format->most_sections);
}

static bool is_favoured(const SuiteRun *run, uint32_t id) {
    const Command *command = run->driver->command;
    return run->suite.benchmarks.at[id].status == BENCHMARK_CHANGED &&
           suite_leads(&run->suite, &command->request, ORDER_OF_CHANGES, id,
                       command->suite->most_favoured);
}

/* A pair that joins the favoured ones can push another out, which then gets a plain section. */
static void close_pair(SuiteRun *run, OpenPair pair) {
    if (!may_have_section(run, pair.benchmark)) {
        arena_release(pair.arena);
    } else if (!is_favoured(run, pair.benchmark)) {
        write_section(run, pair, 0);
    } else {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < run->favoured.count; i++) {
            if (is_favoured(run, run->favoured.at[i].benchmark))
                run->favoured.at[kept++] = run->favoured.at[i];
            else
                write_section(run, run->favoured.at[i], 0);
        }
        run->favoured.count = kept;
        PUSH(run->driver->arena, run->favoured, pair);
    }
}

/* The whole suite */

/* A fault that all of the benchmarks have lies in the request, or in what the folders are. */
static void require_sense(const SuiteRun *run, const char *const paths[SIDES]) {
    const Driver *driver = run->driver;
    Errors *errors = driver->arena->errors;
    if (run->suite.benchmarks.count == 0)
        error_fail(errors, "no profile in %s, nor in %s", paths[BEFORE], paths[AFTER]);
    if (run->misuse && !run->any_compared)
        error_usage(errors, "%s", run->misuse);
    if (run->any_compared)
        unfound_refuse(driver->arena, &driver->unfound, " in any benchmark");
    if (request_has_gate(&driver->command->request) && !run->any_judged &&
        suite_failure_count(&run->suite) == 0)
        error_fail(errors, "the gate has nothing to judge: %s %s",
                   run->any_compared ? "the filters leave no cost in any benchmark of"
                                     : "no profile in",
                   paths[BEFORE]);
}

/* Says what went wrong with each benchmark, the worst first, and returns the exit status. */
static ExitStatus conclude(const SuiteRun *run, const Answer *answer) {
    const Driver *driver = run->driver;
    const Command *command = driver->command;
    const Ids order =
        suite_sorted(driver->arena, &run->suite, &command->request, ORDER_WORST_FIRST);
    bool is_fatal = false;
    FOR_EACH_ID (id, order) {
        const Benchmark *benchmark = &run->suite.benchmarks.at[id];
        if (benchmark->problem)
            console_warn(driver->console, benchmark->problem);
        if (run->complaints[id])
            console_warn(driver->console,
                         formatted(driver->arena, "%s: %s", benchmark->path, run->complaints[id]));
        else if (benchmark->status == BENCHMARK_GONE && answer->has_gate)
            console_warn(driver->console,
                         formatted(driver->arena, "%s: gone: %s has no such profile",
                                   benchmark->path, command->files.at[0]));
        is_fatal |= benchmark->status >= (command->strict ? BENCHMARK_EMPTY : BENCHMARK_ERROR);
    }
    console_settle(driver->console);
    if (!answer->has_gate || !answer->fails)
        return is_fatal ? EXIT_FAILED : EXIT_DONE;
    console_say(driver->console, "%s", answer->suite->outcome);
    return EXIT_GATE_FAILED;
}

ExitStatus run_suite(Driver *driver) {
    const Command *command = driver->command;
    const char *const paths[SIDES] = {command->old_file, command->files.at[0]};
    SuiteRun run = {driver, .folders = folders_pair(driver->arena, paths)};
    const uint32_t count = run.folders.pairs.count;
    run.suite = (BenchmarkSuite){.passed_over = run.folders.passed_over,
                                 .superseded = run.folders.superseded};
    run.complaints = NEW(driver->arena, const char *, count);
    sections_start(driver->out, count);
    while (run.suite.benchmarks.count < count)
        close_pair(&run, judge_next(&run));
    require_sense(&run, paths);
    for (uint32_t i = 0; i < run.favoured.count; i++)
        write_section(&run, run.favoured.at[i], run.favoured.count);

    console_settle(driver->console);
    const Answer answer = suite_answer(driver->arena, &run.suite, &command->request);
    driver_write(driver, &answer);
    return conclude(&run, &answer);
}
