/*
 * Compares two folders. Each pair of runs is read once and judged, and its section of the report is
 * written while the pair is in memory; only a web page waits for sheets.c to read the pair again.
 * An error in one benchmark fails that benchmark alone.
 */
#include "cli/benchmark.h"

typedef struct SuiteRun {
    Batch batch;
    Folders folders;
    BenchmarkSuite suite;
    const char **complaints; /* By benchmark: what the gate says of its events, or null. */
} SuiteRun;

/* A benchmark that has been judged, and is still in memory. */
typedef struct SuiteEntry {
    const SuiteRun *run;
    const Command *command;
    const OpenBenchmark *open;
    const Benchmark *result;
    uint32_t id;
} SuiteEntry;

/* Sections */

/* Returns false if the benchmarks so far show that the report will have no section for this one. */
static bool may_have_section(const SuiteEntry *current) {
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

static void write_section(void *argument) {
    const SuiteEntry *current = argument;
    const Output *report = current->run->batch.driver->out;
    const Request request =
        suite_row_request(&current->command->request, current->command->suite->most_blamed);
    const Answer answer = query_answer(current->open->arena, current->open->cache, &request);
    Output out = output_new(current->open->arena, -1);
    out.palette = report->palette;
    out.width = report->width;
    current->command->suite->write_section(&out, &answer, current->result->path);
    section_store(report->sections, current->id,
                  (Section){text_span(&out.buffer), answer_marks(&answer)});
}

/* Reads and judges the next benchmark, adds it to the suite, and writes its section. */
static void add_next(SuiteRun *run) {
    const Driver *driver = run->batch.driver;
    const uint32_t id = run->suite.benchmarks.count;
    const BenchmarkRuns *runs = &run->folders.benchmarks.at[id];
    PUSH(driver->arena, run->suite.benchmarks, (Benchmark){0});
    OpenBenchmark open = benchmark_open(&run->batch, &run->suite.benchmarks.at[id], runs->path,
                                        runs->side[BEFORE], runs->side[AFTER], NULL);
    benchmark_judge(&open);
    Text complaints = text_new(open.arena);
    for (uint32_t e = 0; open.complaints && e < open.result->event_count; e++)
        if (open.complaints[e])
            text_add_item(&complaints, "; ", open.complaints[e]);
    if (complaints.length > 0)
        run->complaints[id] = formatted(driver->arena, "%s", text_string(&complaints));

    SuiteEntry entry = {run, driver->command, &open, open.result, id};
    Errors *errors = driver->arena->errors;
    if (may_have_section(&entry) && !error_guard(errors, write_section, &entry))
        section_fail(driver->out->sections, id,
                     formatted(open.arena, "%s: %s", runs->path, errors->message));
    arena_release(open.arena);
}

/* The whole suite */

/* A fault that all of the benchmarks have lies in the request, or in what the folders are. */
static void require_sense(const SuiteRun *run, const char *const paths[SIDES]) {
    const Driver *driver = run->batch.driver;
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
    const Driver *driver = run->batch.driver;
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
    SuiteRun run = {{driver, .notes = &run.suite.notes},
                    .folders = folders_line_up(driver->arena, (Texts){paths, SIDES, SIDES})};
    const uint32_t count = run.folders.benchmarks.count;
    run.suite = (BenchmarkSuite){.folders = paths,
                                 .passed_over = run.folders.passed_over,
                                 .superseded = run.folders.superseded};
    run.complaints = NEW(driver->arena, const char *, count);
    sections_start(driver->out, count);
    while (run.suite.benchmarks.count < count)
        add_next(&run);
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
