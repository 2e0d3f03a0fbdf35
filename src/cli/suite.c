/*
 * Compares two folders. Each pair of runs is read once and judged, by one of several workers, and
 * its section of the report is written while the pair is in memory; only a web page waits for
 * sheets.c to read the pair again. An error in one benchmark fails that benchmark alone.
 */
#include "cli/benchmark.h"

typedef struct SuiteRun {
    const Driver *driver;
    Batch batch;
    Folders folders;
    BenchmarkSuite suite;
    const char **complaints; /* By benchmark: what the gate says of its events, or null. */
} SuiteRun;

/* A benchmark that a worker has judged, and that has yet to join the suite. */
typedef struct SuiteEntry {
    const Driver *driver;
    Batch batch;
    Benchmark result;
    OpenBenchmark open; /* Its arena is null once no section can be wanted of it. */
    Text complaints;
    Section section;
    const char *section_error;
} SuiteEntry;

/* Sections */

static bool can_have_section(const Command *command, const Benchmark *result) {
    return command->suite->write_section && !command->browse &&
           result->status <=
               (command->suite->most_blamed ? BENCHMARK_CHANGED : BENCHMARK_UNCHANGED);
}

static bool are_sections_limited(const Command *command) {
    return command->request.selection.limit > 0 || command->suite->most_sections > 0;
}

/* Returns false if the benchmarks so far show that the latest one is past the limit. */
static bool is_among_leaders(const Command *command, const BenchmarkSuite *suite) {
    const Request *request = &command->request;
    const uint32_t id = suite->benchmarks.count - 1;
    return request->selection.limit > 0
               ? suite_leads(suite, request, ORDER_OF_ROWS, id, request->selection.limit)
               : suite_leads(suite, request, ORDER_OF_CHANGES, id, command->suite->most_sections);
}

static void write_section(void *argument) {
    SuiteEntry *entry = argument;
    const Command *command = entry->driver->command;
    const Request request = suite_row_request(&command->request, command->suite->most_blamed);
    const Answer answer = query_answer(entry->open.arena, entry->open.cache, &request);
    Output out = output_new(entry->batch.arena, -1);
    out.palette = entry->driver->out->palette;
    out.width = entry->driver->out->width;
    command->suite->write_section(&out, &answer, entry->result.path);
    entry->section = (Section){text_span(&out.buffer), answer_marks(&answer)};
}

/* Writes the pair's section if it is wanted, and frees the pair. */
static void close_pair(SuiteEntry *entry, bool writes_section) {
    Arena *arena = entry->batch.arena;
    if (writes_section && !error_guard(arena->errors, write_section, entry))
        entry->section_error =
            formatted(arena, "%s: %s", entry->result.path, arena->errors->message);
    arena_release(entry->open.arena);
    entry->open.arena = NULL;
}

/* One benchmark */

static void judge_benchmark(Job *job) {
    const SuiteRun *run = job->context;
    const Command *command = run->driver->command;
    const BenchmarkRuns *runs = &run->folders.benchmarks.at[job->number];
    SuiteEntry *entry = job->state = NEW(job->arena, SuiteEntry, 1);
    *entry = (SuiteEntry){run->driver, batch_new(job->arena, command, job->share),
                          .complaints = text_new(job->arena)};
    entry->open = benchmark_open(&entry->batch, &entry->result, runs->path, runs->side[BEFORE],
                                 runs->side[AFTER], NULL);
    benchmark_judge(&entry->open);
    for (uint32_t e = 0; entry->open.complaints && e < entry->result.event_count; e++)
        if (entry->open.complaints[e])
            text_add_item(&entry->complaints, "; ", entry->open.complaints[e]);
    const bool is_wanted = can_have_section(command, &entry->result);
    if (!is_wanted || !are_sections_limited(command))
        close_pair(entry, is_wanted);
}

static Benchmark keep_result(const Batch *batch, Benchmark result) {
    Verdict *verdicts = NEW(batch->arena, Verdict, result.event_count);
    for (uint32_t e = 0; e < result.event_count; e++) {
        verdicts[e] = result.verdicts[e];
        verdicts[e].event = arena_copy(batch->arena, verdicts[e].event);
    }
    result.verdicts = verdicts;
    result.problem = arena_copy(batch->arena, result.problem);
    return result;
}

static void add_benchmark(Job *job) {
    SuiteRun *run = job->context;
    SuiteEntry *entry = job->state;
    const Driver *driver = run->driver;
    const uint32_t id = run->suite.benchmarks.count;
    console_settle(driver->console);
    batch_join(&run->batch, &entry->batch);
    PUSH(driver->arena, run->suite.benchmarks, keep_result(&run->batch, entry->result));
    if (entry->complaints.length > 0)
        run->complaints[id] = arena_copy(run->batch.arena, text_string(&entry->complaints));
    if (entry->open.arena)
        close_pair(entry, is_among_leaders(driver->command, &run->suite));
    if (entry->section_error)
        section_fail(driver->out->sections, id, entry->section_error);
    else if (entry->section.bytes.length > 0)
        section_store(driver->out->sections, id, entry->section);
    arena_release(job_take_arena(job));
}

/* The whole suite */

/* A fault that all of the benchmarks have lies in the request, or in what the folders are. */
static void require_sense(const SuiteRun *run, const char *const paths[SIDES]) {
    const Driver *driver = run->driver;
    Errors *errors = driver->arena->errors;
    if (run->suite.benchmarks.count == 0)
        error_fail(errors, "no profile in %s, nor in %s", paths[BEFORE], paths[AFTER]);
    batch_require_sense(&run->batch, " in any benchmark");
    if (request_has_gate(&driver->command->request) && !run->batch.any_judged &&
        suite_failure_count(&run->suite) == 0)
        error_fail(errors, "the gate has nothing to judge: %s %s",
                   run->batch.any_compared ? "the filters leave no cost in any benchmark of"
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
    const char *paths[SIDES] = {command->old_file, command->files.at[0]};
    SuiteRun run = {driver, batch_new(driver->arena, command, command->jobs),
                    .folders = folders_line_up(driver->arena, (Texts){paths, SIDES, SIDES})};
    const uint32_t count = run.folders.benchmarks.count;
    run.suite = (BenchmarkSuite){.folders = paths,
                                 .passed_over = run.folders.passed_over,
                                 .superseded = run.folders.superseded};
    run.complaints = NEW(driver->arena, const char *, count);
    sections_start(driver->out, count);
    workers_do(driver->arena,
               (Work){&run, command->jobs, count, NULL, judge_benchmark, add_benchmark});
    run.suite.notes = run.batch.notes;
    require_sense(&run, paths);

    console_settle(driver->console);
    const Answer answer = suite_answer(driver->arena, &run.suite, &command->request);
    if (command->format == FORMAT_HTML)
        sheets_write(driver, &run.folders, &answer);
    if (command->browse)
        driver_browse(driver,
                      (Browsing){.files = {{&driver->command->old_file, 1, 1}, command->files},
                                 .suite = &run.suite,
                                 .folders = &run.folders});
    else
        driver_write(driver, &answer);
    return conclude(&run, &answer);
}
