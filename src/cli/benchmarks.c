/*
 * Compares two folders. Each pair of runs is read once and judged, and its section of the report is
 * written while the pair is in memory. An error in one benchmark fails that benchmark alone.
 */
#include "cli/cli.h"
#include "query/suite.h"

typedef struct SuiteRun {
    Driver *driver;
    Folders folders;
    BenchmarkSuite suite;
    uint32_t changed_count;
    const char **complaints; /* By benchmark: what the gate says of its events, or null. */
    const char *misuse;      /* The first usage error. */
    bool any_analysed, any_compared, any_judged;
} SuiteRun;

/* One benchmark while it is being read and judged. */
typedef struct OpenBenchmark {
    SuiteRun *run;
    const Command *command;
    const RunPair *runs;
    Benchmark *result;
    uint32_t id;
    Arena *arena;
    Cache *cache;
    Strings *strings;
    const Profile *profiles[SIDES]; /* A profile is null if it is not there, or is not sound. */
    Lookup lookups[SIDES];
    int side;                    /* The side that is being read. */
    BenchmarkStatus if_it_fails; /* What an error would mean at this point. */
    const char *warning;         /* The first warning of the current step. */
} OpenBenchmark;

/* Returns a copy that outlasts the benchmark. */
static const char *keep(const SuiteRun *run, const char *text) {
    return arena_string(run->driver->arena, text, strlen(text));
}

static _Noreturn void fail_as(OpenBenchmark *current, BenchmarkStatus status, const char *file,
                              const char *cause) {
    current->if_it_fails = status;
    current->arena->errors->where = NULL;
    error_fail(current->arena->errors, "%s: %s", file, cause);
}

/* Reading */

static void read_side(void *argument) {
    OpenBenchmark *current = argument;
    const Run *run = &current->runs->side[current->side];
    const Loading *loading = &current->command->loading;
    Errors *errors = current->arena->errors;
    if (run->fault)
        error_fail(errors, "%s", run->fault);
    if (run->process_count == 0)
        fail_as(current, BENCHMARK_EMPTY, run->files.at[0],
                "empty; the program failed, was killed or is still running");

    /* No warning may end the reading, since that has to show whether the run was cut short. */
    errors->strict = false;
    const Loaded loaded =
        load_side(current->arena, current->strings, loading, run->files, current->side);
    console_settle(current->run->driver->console);
    if (loaded.empty_file)
        fail_as(
            current, BENCHMARK_CUT_SHORT, loaded.empty_file,
            "cut short: this file of the run is empty; the program failed, was killed or is still running");
    if (origin_has(loaded.profile->origin, MARK_INCOMPLETE))
        fail_as(current, BENCHMARK_CUT_SHORT, run->files.at[run->files.count - 1],
                "cut short; the program was killed or is still running, or the copy is incomplete");
    if (current->warning && command_is_strict(current->command))
        error_fail(errors, "%s", current->warning);
    current->profiles[current->side] = loaded.profile;
    current->lookups[current->side] = load_lookup(loading, &loaded, current->side);
}

/* Judging */

/* A new benchmark has no baseline whose exit status it could share. */
static void require_sound_ending(void *argument) {
    OpenBenchmark *current = argument;
    const Ending ending = current->profiles[AFTER]->origin->ending;
    if (!ending_fails_gate(ending, current->profiles[BEFORE]
                                       ? current->profiles[BEFORE]->origin->ending
                                       : (Ending){0}))
        return;
    current->profiles[AFTER] = NULL;
    fail_as(current, BENCHMARK_ENDED_BADLY, current->runs->side[AFTER].files.at[0],
            formatted(current->arena, "the program %s", ending_phrase(current->arena, ending)));
}

static void keep_distinct(SuiteRun *run, Texts *texts, const char *text) {
    for (uint32_t i = 0; text && i < texts->count; i++)
        if (strcmp(texts->at[i], text) == 0)
            return;
    if (text)
        PUSH(run->driver->arena, *texts, keep(run, text));
}

/* Studies `count` sides from `first` on, and notes in the suite what outlasts the study. */
static const Study *study_sides(OpenBenchmark *current, uint32_t first, uint32_t count) {
    SuiteRun *run = current->run;
    current->cache = cache_new(current->arena, current->profiles + first, current->lookups + first,
                               count, current->command->loading.input.parse);
    const Study *study = driver_study(run->driver, current->cache);
    const Analysis *last = lineup_last(&study->lineup);
    Verdict *verdicts = NEW(run->driver->arena, Verdict, study->event_count);
    for (uint32_t e = 0; e < study->event_count; e++) {
        verdicts[e] =
            study->verdicts ? study->verdicts[e] : verdict_on(last, last, e, limits_none());
        verdicts[e].event = keep(run, verdicts[e].event);
        keep_distinct(run, &run->suite.formulas, phrase_formula(study->arena, last, e));
    }
    current->result->verdicts = verdicts;
    current->result->event_count = study->event_count;
    for (uint32_t side = first; side < first + count; side++)
        current->result->has_total[side] = true;

    const Texts filters =
        texts_of_set(study->arena, &last->profile->origin->filters, last->profile);
    for (uint32_t i = 0; !run->any_analysed && i < filters.count; i++)
        keep_distinct(run, &run->suite.filters, filters.at[i]);
    run->suite.shows_kept |=
        request_has_filters(&current->command->request) && !last->profile->origin->was_filtered;
    run->any_analysed = true;
    return study;
}

/* A filter need not find its functions in every benchmark. */
static bool is_filtered_away(const Command *command, const Analysis *analysis) {
    return analysis->costs->whole != 0 && gate_idle_event(command, analysis);
}

static void require_cost(OpenBenchmark *current, int side, const Analysis *analysis) {
    const char *idle = gate_idle_event(current->command, analysis);
    if (idle)
        fail_as(current, BENCHMARK_EMPTY, current->runs->side[side].files.at[0],
                formatted(current->arena, "the total of %s is zero", idle));
}

static void total_lone_side(void *argument) {
    OpenBenchmark *current = argument;
    const int side = current->profiles[BEFORE] ? BEFORE : AFTER;
    const Analysis *analysis = study_sides(current, (uint32_t)side, 1)->lineup.sides;
    if (!is_filtered_away(current->command, analysis))
        require_cost(current, side, analysis);
}

static void require_costs(OpenBenchmark *current, const Analysis *sides) {
    Errors *errors = current->arena->errors;
    if (is_filtered_away(current->command, &sides[BEFORE]) &&
        is_filtered_away(current->command, &sides[AFTER])) {
        errors->strict = false;
        error_warn(errors, "the filters leave no cost on either side");
        return;
    }
    for (int side = BEFORE; side < SIDES; side++)
        require_cost(current, side, &sides[side]);
    current->run->any_judged = true;
}

static void require_same_processes(const OpenBenchmark *current) {
    const uint32_t was = current->runs->side[BEFORE].process_count;
    const uint32_t is = current->runs->side[AFTER].process_count;
    if (was != is && !current->runs->side[BEFORE].is_recording &&
        !current->runs->side[AFTER].is_recording)
        error_fail(current->arena->errors,
                   "the old side has %u process%s, and the new one %u, so files of earlier runs "
                   "may have piled up; empty the folders before profiling, or if the program "
                   "changed so, merge each side's files with --format=callgrind",
                   was, was == 1 ? "" : "es", is);
}

static void compare_sides(void *argument) {
    OpenBenchmark *current = argument;
    const Files files[SIDES] = {current->runs->side[BEFORE].files,
                                current->runs->side[AFTER].files};
    const Study *study = study_sides(current, BEFORE, SIDES);
    current->run->any_compared = true;
    require_same_processes(current);
    gate_require_same_filters(study);
    current->if_it_fails = BENCHMARK_CUT_SHORT;
    gate_require_whole_runs(study, current->command, files);
    current->if_it_fails = BENCHMARK_ERROR;
    require_costs(current, study->lineup.sides);
    gate_require_exact_totals(study);

    Text complaints = text_new(study->arena);
    for (uint32_t e = 0; e < study->event_count; e++) {
        const char *complaint = gate_complaint(study, e);
        if (complaint)
            text_add_item(&complaints, "; ", complaint);
        if (!study->verdicts[e].is_noise)
            current->result->status = BENCHMARK_CHANGED;
    }
    if (complaints.length > 0)
        current->run->complaints[current->id] = keep(current->run, text_string(&complaints));
}

static void hold_warning(void *context, const char *message) {
    OpenBenchmark *current = context;
    if (!current->warning)
        current->warning = keep(current->run, message);
}

/* An error ends the step and not the program. The first error decides the benchmark's status. */
static void attempt(OpenBenchmark *current, void (*step)(void *), const Location *where) {
    Errors *errors = current->arena->errors;
    const Errors outer = *errors;
    Benchmark *result = current->result;
    errors->on_warning = hold_warning;
    errors->context = current;
    errors->where = where;
    current->if_it_fails = BENCHMARK_ERROR;
    current->warning = NULL;
    const bool done = error_guard(errors, step, current);
    errors->on_warning = outer.on_warning;
    errors->context = outer.context;
    errors->strict = outer.strict;
    errors->where = NULL;

    if (done && !result->problem) {
        result->problem = current->warning;
    } else if (!done && result->status < BENCHMARK_GONE) {
        result->status = current->if_it_fails;
        result->problem = keep(current->run, errors->message);
        if (errors->is_usage && !current->run->misuse)
            current->run->misuse = result->problem;
    }
}

/* Sections */

/* Returns false if the benchmarks so far show that the report will have no section for this one. */
static bool may_have_section(const OpenBenchmark *current) {
    const SuiteFormat *format = current->command->suite;
    const Request *request = &current->command->request;
    const BenchmarkSuite *suite = &current->run->suite;
    if (!format->write_section || current->command->browse ||
        current->result->status > (format->most_blamed ? BENCHMARK_CHANGED : BENCHMARK_UNCHANGED))
        return false;
    if (request->selection.limit > 0)
        return suite_leads(suite, request, ORDER_OF_ROWS, current->id, request->selection.limit);
    return format->most_sections == 0 ||
           suite_leads(suite, request, ORDER_OF_CHANGES, current->id, format->most_sections);
}

/* Returns whether a page may come to give the benchmark a section of this size. */
static bool may_have_size(const OpenBenchmark *current, uint32_t size) {
    const Request *request = &current->command->request;
    if (size == 0 || request->audience != FOR_PAGE || current->result->status != BENCHMARK_CHANGED)
        return size == 0;
    return request->selection.limit > 0 ||
           ((size == 1 || section_sharers(size) >= current->run->changed_count) &&
            suite_leads(&current->run->suite, request, ORDER_OF_CHANGES, current->id,
                        MOST_ENLARGED));
}

static void write_sections(void *argument) {
    const OpenBenchmark *current = argument;
    const Output *report = current->run->driver->out;
    const uint32_t limit = current->command->request.selection.limit;
    const uint32_t count = current->run->folders.pairs.count;
    const Request request =
        suite_row_request(&current->command->request, current->command->suite->most_blamed);
    const Answer answer = query_answer(current->arena, current->cache, &request);
    const Marks marks = answer_marks(&answer);
    for (uint32_t size = 0; size < SECTION_SIZES && may_have_size(current, size); size++) {
        Output out = output_new(current->arena, -1);
        out.palette = report->palette;
        out.width = report->width;
        current->command->suite->write_section(
            &out, &answer,
            (SectionPlace){current->id, current->result->path,
                           limit > 0 && limit < count ? limit : count, size});
        section_store(report->sections, current->id, size,
                      (Section){text_span(&out.buffer), marks});
    }
}

/* Reads and judges the next benchmark, adds it to the suite, and writes its sections. */
static void add_next(SuiteRun *run) {
    static const Verdict UNREAD = {"", .limits = {{NO_LIMIT, NO_LIMIT, NO_LIMIT, NO_LIMIT}}};
    const Driver *driver = run->driver;
    const uint32_t id = run->suite.benchmarks.count;
    const RunPair *runs = &run->folders.pairs.at[id];
    const BenchmarkStatus status = !run_is_there(&runs->side[AFTER])    ? BENCHMARK_GONE
                                   : !run_is_there(&runs->side[BEFORE]) ? BENCHMARK_NEW
                                                                        : BENCHMARK_UNCHANGED;
    PUSH(driver->arena, run->suite.benchmarks,
         (Benchmark){runs->path, status, .verdicts = &UNREAD, .event_count = 1});
    OpenBenchmark current = {run,  driver->command,
                             runs, &run->suite.benchmarks.at[id],
                             id,   .arena = arena_child(driver->arena)};
    current.strings = strings_new(current.arena);
    for (current.side = AFTER; current.side >= BEFORE; current.side--)
        if (run_is_there(&runs->side[current.side]))
            attempt(&current, read_side, NULL);
    if (current.profiles[AFTER] && request_has_gate(&driver->command->request))
        attempt(&current, require_sound_ending, NULL);
    if (current.profiles[BEFORE] || current.profiles[AFTER])
        attempt(&current,
                current.profiles[BEFORE] && current.profiles[AFTER] ? compare_sides
                                                                    : total_lone_side,
                &(Location){runs->path, 0});
    run->changed_count += current.result->status == BENCHMARK_CHANGED;
    Errors *errors = driver->arena->errors;
    if (may_have_section(&current) && !error_guard(errors, write_sections, &current))
        section_fail(driver->out->sections, id,
                     formatted(current.arena, "%s: %s", runs->path, errors->message));
    arena_release(current.arena);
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
        patterns_require_found(driver->arena, &driver->command->request, driver->findings,
                               " in any benchmark");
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
        add_next(&run);
    require_sense(&run, paths);

    console_settle(driver->console);
    const Answer answer = suite_answer(driver->arena, &run.suite, &command->request);
    if (command->browse)
        driver_browse(driver,
                      (Browsing){.files = {{&driver->command->old_file, 1, 1}, command->files},
                                 .suite = &run.suite,
                                 .folders = &run.folders});
    else
        driver_write(driver, &answer);
    return conclude(&run, &answer);
}
