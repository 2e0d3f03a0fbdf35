#include "cli/benchmark.h"

Batch batch_new(Arena *arena, const Command *command, uint32_t worker_count) {
    return (Batch){arena, command, worker_count,
                   .findings = NEW(arena, Finding, patterns_count(&command->request))};
}

void batch_join(Batch *batch, const Batch *later) {
    for (size_t i = 0; i < patterns_count(&batch->command->request); i++)
        if (later->findings[i] > batch->findings[i])
            batch->findings[i] = later->findings[i];
    study_notes_join(batch->arena, &batch->notes, &later->notes);
    batch->misuse = batch->misuse ? batch->misuse : arena_copy(batch->arena, later->misuse);
    batch->refusal = batch->refusal ? batch->refusal : arena_copy(batch->arena, later->refusal);
    batch->any_compared |= later->any_compared;
    batch->any_judged |= later->any_judged;
}

_Noreturn void benchmark_fail(OpenBenchmark *current, BenchmarkStatus status, const char *file,
                              const char *cause) {
    current->if_it_fails = status;
    current->arena->errors->where = NULL;
    error_fail(current->arena->errors, "%s: %s", file, cause);
}

/* Reading */

static void read_side(void *argument) {
    OpenBenchmark *current = argument;
    const Run *run = &current->runs[current->side];
    Loading loading = current->command->loading;
    loading.input.parse.worker_count = current->batch->worker_count;
    Errors *errors = current->arena->errors;
    if (run->fault)
        error_fail(errors, "%s", run->fault);
    if (run->process_count == 0)
        benchmark_fail(current, BENCHMARK_EMPTY, run->files.at[0],
                       "empty; the program failed, was killed or is still running");

    /* No warning may end the reading, since that has to show whether the run was cut short. */
    errors->strict = false;
    const Loaded loaded =
        load_side(current->arena, current->strings, &loading, run->files, current->side);
    current->lookups[current->side] = load_lookup(&loading, &loaded, current->side);
    if (loaded.empty_file)
        benchmark_fail(
            current, BENCHMARK_CUT_SHORT, loaded.empty_file,
            "cut short: this file of the run is empty; the program failed, was killed or is still running");
    if (origin_has(loaded.profile->origin, MARK_INCOMPLETE))
        benchmark_fail(
            current, BENCHMARK_CUT_SHORT, run->files.at[run->files.count - 1],
            "cut short; the program was killed or is still running, or the copy is incomplete");
    if (current->warning && command_is_strict(current->command))
        error_fail(errors, "%s", current->warning);
    current->profiles[current->side] = loaded.profile;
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
    benchmark_fail(
        current, BENCHMARK_ENDED_BADLY, current->runs[AFTER].files.at[0],
        formatted(current->arena, "the program %s", ending_phrase(current->arena, ending)));
}

/* Studies `count` sides from `first` on, and notes in the batch what outlasts the study. */
static const Study *study_sides(OpenBenchmark *current, uint32_t first, uint32_t count) {
    Batch *batch = current->batch;
    current->cache = cache_new(current->arena, current->profiles + first, current->lookups + first,
                               count, current->command->loading.input.parse);
    const Study *study = command_study(batch->command, current->cache, batch->findings);
    const Analysis *last = study_judged(study, count - 1);
    Verdict *verdicts = NEW(batch->arena, Verdict, study->event_count);
    for (uint32_t e = 0; e < study->event_count; e++) {
        verdicts[e] =
            study->verdicts ? study->verdicts[e] : verdict_on(last, last, e, limits_none());
        verdicts[e].event = arena_copy(batch->arena, verdicts[e].event);
    }
    current->result->verdicts = verdicts;
    current->result->event_count = study->event_count;
    current->result->function_count = last->graph->function_count;
    for (uint32_t side = first; side < first + count; side++)
        current->result->has_total[side] = true;
    study_notes_add(batch->arena, &batch->notes, study, &current->command->request);
    return study;
}

/* A filter need not find its functions in every benchmark. */
static bool is_filtered_away(const Command *command, const Analysis *analysis) {
    return analysis->costs->whole != 0 && gate_idle_event(command, analysis);
}

static void require_cost(OpenBenchmark *current, int side, const Analysis *analysis) {
    const char *idle = gate_idle_event(current->command, analysis);
    if (idle)
        benchmark_fail(current, BENCHMARK_EMPTY, current->runs[side].files.at[0],
                       formatted(current->arena, "the total of %s is zero", idle));
}

bool benchmark_require_cost(OpenBenchmark *current, int side, const Analysis *analysis) {
    if (is_filtered_away(current->command, analysis))
        return false;
    require_cost(current, side, analysis);
    return true;
}

static void total_lone_side(void *argument) {
    OpenBenchmark *current = argument;
    const int side = current->profiles[BEFORE] ? BEFORE : AFTER;
    benchmark_require_cost(current, side, study_sides(current, (uint32_t)side, 1)->lineup.sides);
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
    current->batch->any_judged = true;
}

static void require_same_processes(const OpenBenchmark *current) {
    const uint32_t was = current->runs[BEFORE].process_count;
    const uint32_t is = current->runs[AFTER].process_count;
    if (was != is && !current->runs[BEFORE].is_recording && !current->runs[AFTER].is_recording)
        error_fail(current->arena->errors,
                   "the old side has %u process%s, and the new one %u, so files of earlier runs "
                   "may have piled up; empty the folders before profiling, or if the program "
                   "changed so, merge each side's files with --format=callgrind",
                   was, was == 1 ? "" : "es", is);
}

static void compare_sides(void *argument) {
    OpenBenchmark *current = argument;
    const Files files[SIDES] = {current->runs[BEFORE].files, current->runs[AFTER].files};
    const Study *study = study_sides(current, BEFORE, SIDES);
    current->batch->any_compared = true;
    require_same_processes(current);
    gate_require_same_filters(study);
    current->if_it_fails = BENCHMARK_CUT_SHORT;
    gate_require_whole_runs(study, current->command, files);
    current->if_it_fails = BENCHMARK_ERROR;
    require_costs(current, study->lineup.sides);
    gate_require_exact_totals(study);
    const char *too_few = gate_too_few_runs(study->arena, current->command, current->profiles);
    if (too_few && !current->batch->refusal)
        current->batch->refusal = formatted(current->batch->arena, "%s%s%s", current->result->path,
                                            *current->result->path ? ": " : "", too_few);

    current->complaints = NEW(current->arena, const char *, study->event_count);
    for (uint32_t e = 0; e < study->event_count; e++) {
        current->complaints[e] = gate_complaint(study, e);
        if (!study->verdicts[e].is_noise)
            current->result->status = BENCHMARK_CHANGED;
    }
}

static void hold_warning(void *context, const char *message) {
    OpenBenchmark *current = context;
    if (!current->warning)
        current->warning = arena_copy(current->batch->arena, message);
}

void benchmark_attempt(OpenBenchmark *current, void (*step)(void *), const char *where) {
    Errors *errors = current->arena->errors;
    const Errors outer = *errors;
    Benchmark *result = current->result;
    errors->on_warning = hold_warning;
    errors->context = current;
    const Location location = {where, 0};
    errors->where = where && *where ? &location : NULL;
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
        result->problem = arena_copy(current->batch->arena, errors->message);
        if (errors->is_usage && !current->batch->misuse)
            current->batch->misuse = result->problem;
    }
}

OpenBenchmark benchmark_open(Batch *batch, Benchmark *result, const char *path, Run old, Run new,
                             Strings *strings) {
    static const Verdict UNREAD = {"", .limits = {{NO_LIMIT, NO_LIMIT, NO_LIMIT, NO_LIMIT}}};
    const BenchmarkStatus status = !run_is_there(&new)   ? BENCHMARK_GONE
                                   : !run_is_there(&old) ? BENCHMARK_NEW
                                                         : BENCHMARK_UNCHANGED;
    *result = (Benchmark){path, status, .verdicts = &UNREAD, .event_count = 1};
    Arena *arena = arena_child(batch->arena);
    return (OpenBenchmark){batch,      batch->command,
                           {old, new}, result,
                           arena,      .strings = strings ? strings : strings_new(arena)};
}

void benchmark_read(OpenBenchmark *current, int side) {
    current->side = side;
    if (run_is_there(&current->runs[side]))
        benchmark_attempt(current, read_side, NULL);
}

void benchmark_judge(OpenBenchmark *current) {
    const Profile *const *profiles = current->profiles;
    benchmark_read(current, AFTER);
    benchmark_read(current, BEFORE);
    if (profiles[AFTER] && request_has_gate(&current->command->request))
        benchmark_attempt(current, require_sound_ending, NULL);
    if (profiles[BEFORE] || profiles[AFTER])
        benchmark_attempt(current,
                          profiles[BEFORE] && profiles[AFTER] ? compare_sides : total_lone_side,
                          current->result->path);
}

void batch_require_sense(const Batch *batch, const char *where) {
    if (batch->misuse && !batch->any_compared)
        error_usage(batch->arena->errors, "%s", batch->misuse);
    if (batch->any_compared)
        patterns_require_found(batch->arena, &batch->command->request, batch->findings, where);
    if (batch->refusal)
        error_fail(batch->arena->errors, "%s", batch->refusal);
}
