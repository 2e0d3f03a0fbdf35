#include "cli/benchmarks.h"

#include "cli/analyse.h"
#include "cli/gate.h"
#include "cli/options.h"
#include "read/inputs.h"
#include "report/phrase.h"
#include "report/suite.h"

typedef struct Judge {
    Arena *arena; /* for what outlasts a benchmark */
    const Command *command;
    Console *console;
    Folders folders;
    Suite suite;
    const char **complaints; /* by benchmark: what the gate says of its events; or null */
    const char *misuse;      /* the first usage error */
    bool any_analysed, any_compared, any_judged;
} Judge;

/* One benchmark while it is in memory. */
typedef struct Trial {
    Judge *judge;
    Arena *arena;
    const RunPair *runs;
    Benchmark *result;
    Strings *strings;
    Profile *profiles[SIDES]; /* null if it is not there, or not sound */
    int side;                 /* that is being read */
    Standing if_it_fails;     /* what an error would now mean */
    const char *warning;      /* the first */
} Trial;

static const char *keep(const Judge *judge, const char *text) {
    return arena_string(judge->arena, text, strlen(text));
}

static void hold_warning(void *context, const char *message) {
    Trial *trial = context;
    if (!trial->warning)
        trial->warning = keep(trial->judge, message);
}

/* Reading */

static _Noreturn void fail_as(Trial *trial, Standing standing, const char *file,
                              const char *cause) {
    trial->if_it_fails = standing;
    trial->arena->errors->where = NULL;
    error_fail(trial->arena->errors, "%s: %s", file, cause);
}

static void read_side(void *argument) {
    Trial *trial = argument;
    const Command *command = trial->judge->command;
    const Run *run = &trial->runs->side[trial->side];
    Errors *errors = trial->arena->errors;
    if (run->fault)
        error_fail(errors, "%s", run->fault);
    if (run->process_count == 0)
        fail_as(trial, STANDING_EMPTY, run->files.at[0],
                "empty; the program failed, was killed or is still running");

    errors->strict = false; /* so as to learn whether it is cut short, whatever else is wrong */
    const Loaded loaded =
        load(trial->arena, trial->strings, command, run->files, trial->judge->console);
    Profile *profile = (Profile *)loaded.profile;
    if (loaded.empty_file)
        fail_as(
            trial, STANDING_CUT_SHORT, loaded.empty_file,
            "cut short: this file of the run is empty; the program failed, was killed or is still running");
    if (origin_has(profile->origin, MARK_INCOMPLETE))
        fail_as(trial, STANDING_CUT_SHORT, run->files.at[run->files.count - 1],
                "cut short; the program was killed or is still running, or the copy is incomplete");
    if (trial->warning && command_is_strict(command))
        error_fail(errors, "%s", trial->warning);
    trial->profiles[trial->side] = profile;
}

/* Judging */

static void keep_filters(Judge *judge, const Profile *profile) {
    const StringSet *set = &profile->origin->filters;
    const char **filters = string_set_sorted(profile->arena, set, profile->strings);
    for (uint32_t i = 0; !judge->any_analysed && i < set->ids.count; i++)
        PUSH(judge->arena, judge->suite.filters, keep(judge, filters[i]));
    judge->suite.shows_kept |=
        filters_any(&judge->command->filters) && !profile->origin->was_filtered;
    judge->any_analysed = true;
}

static void keep_formula(Judge *judge, const char *formula) {
    for (uint32_t i = 0; i < judge->suite.formulas.count; i++)
        if (strcmp(judge->suite.formulas.at[i], formula) == 0)
            return;
    if (*formula)
        PUSH(judge->arena, judge->suite.formulas, keep(judge, formula));
}

static Verdict *keep_events(const Trial *trial, const Analysis *analysis) {
    Verdict *verdicts = NEW(trial->judge->arena, Verdict, analysis->event_count);
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        verdicts[e] =
            (Verdict){keep(trial->judge, analysis_event_name(analysis, e)), .limits = NO_LIMITS};
        keep_formula(trial->judge, phrase_formula(trial->arena, analysis, e));
    }
    trial->result->verdicts = verdicts;
    trial->result->event_count = analysis->event_count;
    keep_filters(trial->judge, analysis->profile);
    return verdicts;
}

static _Noreturn void fail_as_idle(Trial *trial, int side, const char *event) {
    Text cause = text_new(trial->arena);
    text_format(&cause, "the total of %s is zero", event);
    fail_as(trial, STANDING_EMPTY, trial->runs->side[side].files.at[0], text_string(&cause));
}

/* A filter need not find its functions in every benchmark. */
static bool is_filtered_away(const Command *command, const Analysis *analysis) {
    return analysis->costs->whole != 0 && gate_idle_event(command, analysis);
}

static void total_lone_side(void *argument) {
    Trial *trial = argument;
    const Command *command = trial->judge->command;
    const int side = trial->profiles[BEFORE] ? BEFORE : AFTER;
    const Analysis analysis =
        analyse_profile(trial->arena, command, trial->profiles[side]).analysis;
    Verdict *verdicts = keep_events(trial, &analysis);
    for (uint32_t e = 0; e < analysis.event_count; e++) {
        verdicts[e].total.value[side] = analysis.costs[e].total;
        verdicts[e].whole.value[side] = analysis.costs[e].whole;
        verdicts[e].total.accuracy = analysis.costs[e].total_accuracy;
    }
    trial->result->has_total[side] = true;
    if (gate_idle_event(command, &analysis) && !is_filtered_away(command, &analysis))
        fail_as_idle(trial, side, gate_idle_event(command, &analysis));
}

static void require_costs(Trial *trial, const Analysis *sides) {
    const Command *command = trial->judge->command;
    if (is_filtered_away(command, &sides[BEFORE]) && is_filtered_away(command, &sides[AFTER])) {
        trial->arena->errors->strict = false;
        error_warn(trial->arena->errors, "the filters leave no cost on either side");
        return;
    }
    for (int side = BEFORE; side < SIDES; side++)
        if (gate_idle_event(command, &sides[side]))
            fail_as_idle(trial, side, gate_idle_event(command, &sides[side]));
    trial->judge->any_judged = true;
}

static void require_same_processes(const Trial *trial) {
    const uint32_t was = trial->runs->side[BEFORE].process_count;
    const uint32_t is = trial->runs->side[AFTER].process_count;
    if (was != is)
        error_fail(trial->arena->errors,
                   "the old side has %u process%s, and the new one %u, so files of earlier runs "
                   "may have piled up; empty the folders before profiling, or if the program "
                   "changed so, merge each side's files with --format=callgrind",
                   was, was == 1 ? "" : "es", is);
}

static void keep_complaints(const Trial *trial, const Report *report) {
    Judge *judge = trial->judge;
    Text text = text_new(trial->arena);
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const char *complaint = gate_complaint(report, e);
        if (complaint)
            text_add_item(&text, "; ", complaint);
    }
    if (text.length > 0)
        judge->complaints[trial->result - judge->suite.benchmarks.at] =
            keep(judge, text_string(&text));
}

static void compare_sides(void *argument) {
    Trial *trial = argument;
    Judge *judge = trial->judge;
    Benchmark *result = trial->result;
    const Files files[SIDES] = {trial->runs->side[BEFORE].files, trial->runs->side[AFTER].files};
    const Report report = analyse_pair(trial->arena, judge->command, trial->profiles);
    judge->any_compared = true;
    Verdict *verdicts = keep_events(trial, &report.analysis);
    for (uint32_t e = 0; e < result->event_count; e++) {
        const char *event = verdicts[e].event;
        verdicts[e] = report.verdicts[e];
        verdicts[e].event = event;
        result->standing = verdicts[e].is_noise ? result->standing : STANDING_CHANGED;
    }
    result->has_total[BEFORE] = result->has_total[AFTER] = true;

    require_same_processes(trial);
    gate_require_same_filters(&report);
    trial->if_it_fails = STANDING_CUT_SHORT;
    gate_require_whole_runs(&report, judge->command, files);
    trial->if_it_fails = STANDING_ERROR;
    require_costs(trial, report.comparison->side);
    gate_require_exact_totals(&report);
    keep_complaints(trial, &report);
}

/* An error ends the step and not the program. The first one decides the benchmark's standing. */
static void attempt(Trial *trial, void (*step)(void *), const Location *where) {
    Errors *errors = trial->arena->errors;
    const Errors outer = *errors;
    Benchmark *result = trial->result;
    errors->on_warning = hold_warning;
    errors->context = trial;
    errors->where = where;
    trial->if_it_fails = STANDING_ERROR;
    trial->warning = NULL;
    const bool done = error_guard(errors, step, trial);
    errors->on_warning = outer.on_warning;
    errors->context = outer.context;
    errors->strict = outer.strict;
    errors->where = NULL;
    if (done && !result->problem) {
        result->problem = trial->warning;
    } else if (!done && result->standing < STANDING_GONE) {
        result->standing = trial->if_it_fails;
        result->problem = keep(trial->judge, errors->message);
        if (errors->is_usage && !trial->judge->misuse)
            trial->judge->misuse = result->problem;
    }
}

static void judge_benchmark(Judge *judge, const RunPair *runs, Benchmark *result) {
    static const Verdict UNREAD = {"", .limits = NO_LIMITS};
    Trial trial = {judge, arena_child(judge->arena), runs, .result = result};
    trial.strings = strings_new(trial.arena);
    *result = (Benchmark){runs->path, STANDING_UNCHANGED, .verdicts = &UNREAD, .event_count = 1};
    if (!run_is_there(&runs->side[AFTER]))
        result->standing = STANDING_GONE;
    else if (!run_is_there(&runs->side[BEFORE]))
        result->standing = STANDING_NEW;
    for (trial.side = AFTER; trial.side >= BEFORE; trial.side--)
        if (run_is_there(&runs->side[trial.side]))
            attempt(&trial, read_side, NULL);
    if (trial.profiles[BEFORE] || trial.profiles[AFTER])
        attempt(&trial,
                trial.profiles[BEFORE] && trial.profiles[AFTER] ? compare_sides : total_lone_side,
                &(Location){runs->path, 0});
    arena_release(trial.arena);
}

/* The whole suite */

static Report open_again(const Report *suite_report, const Benchmark *benchmark) {
    const Judge *judge = suite_report->suite->context;
    const RunPair *runs = &judge->folders.pairs.at[benchmark - judge->suite.benchmarks.at];
    Arena *arena = arena_child(suite_report->arena);
    Errors *errors = arena->errors;
    const Errors outer = *errors;
    errors->on_warning = NULL; /* they have been heard */
    errors->strict = false;
    Strings *strings = strings_new(arena);
    Profile *profiles[SIDES];
    for (int side = BEFORE; side < SIDES; side++)
        profiles[side] =
            (Profile *)load(arena, strings, judge->command, runs->side[side].files, judge->console)
                .profile;
    Report report = analyse_pair(arena, judge->command, profiles);
    report.out = suite_report->out;
    errors->on_warning = outer.on_warning;

    bool is_same = report.analysis.event_count == benchmark->event_count;
    for (uint32_t e = 0; is_same && e < benchmark->event_count; e++)
        is_same = memcmp(report.verdicts[e].total.value, benchmark->verdicts[e].total.value,
                         sizeof(Cost[SIDES])) == 0;
    if (!is_same)
        error_fail(errors, "%s: its files changed while they were being read", benchmark->path);
    return report;
}

/* A fault that all the benchmarks have is in the request, or in what the folders are. */
static void require_sense(const Judge *judge, const char *const paths[SIDES]) {
    Errors *errors = judge->arena->errors;
    if (judge->suite.benchmarks.count == 0)
        error_fail(errors, "no profile in %s, nor in %s", paths[BEFORE], paths[AFTER]);
    if (judge->misuse && !judge->any_compared)
        error_usage(errors, "%s", judge->misuse);
    if (judge->any_compared)
        analyse_require_patterns(judge->arena, judge->command, " in any benchmark");
    if (judge->command->report.has_gate && !judge->any_judged &&
        suite_failure_count(&judge->suite) == 0)
        error_fail(errors, "the gate has nothing to judge: %s %s",
                   judge->any_compared ? "the filters leave no cost in any benchmark of"
                                       : "no profile in",
                   paths[BEFORE]);
}

const Suite *benchmarks_judge(Arena *arena, const Command *command, Console *console) {
    const char *const paths[SIDES] = {command->old_file, command->files.at[0]};
    Judge *judge = NEW(arena, Judge, 1);
    *judge = (Judge){arena, command, console, .folders = folders_pair(arena, paths)};
    const uint32_t count = judge->folders.pairs.count;
    judge->suite = (Suite){.benchmarks = {NEW(arena, Benchmark, count), count, count},
                           .passed_over = judge->folders.passed_over,
                           .superseded = judge->folders.superseded,
                           .open = open_again,
                           .context = judge};
    judge->complaints = NEW(arena, const char *, count);
    for (uint32_t i = 0; i < count; i++)
        judge_benchmark(judge, &judge->folders.pairs.at[i], &judge->suite.benchmarks.at[i]);
    require_sense(judge, paths);
    return &judge->suite;
}

static void complain(const Judge *judge, uint32_t id) {
    const Benchmark *benchmark = &judge->suite.benchmarks.at[id];
    Text text = text_new(judge->arena);
    if (benchmark->problem)
        console_warn(judge->console, benchmark->problem);
    if (judge->complaints[id])
        text_format(&text, "%s: %s", benchmark->path, judge->complaints[id]);
    else if (benchmark->standing == STANDING_GONE && judge->command->report.has_gate)
        text_format(&text, "%s: gone: %s has no such profile", benchmark->path,
                    judge->command->files.at[0]);
    if (text.length > 0)
        console_warn(judge->console, text_string(&text));
    arena_release(text.at);
}

Status benchmarks_conclude(const Report *report, const Command *command, Console *console) {
    const Suite *suite = report->suite;
    const Standing fatal = option_given(command, OPTION_STRICT) ? STANDING_EMPTY : STANDING_ERROR;
    bool is_fatal = false;
    const Ids order = suite_worst_first(report);
    FOR_EACH_ID (i, order) {
        complain(suite->context, i);
        is_fatal |= suite->benchmarks.at[i].standing >= fatal;
    }
    console_settle(console);
    if (!command->report.has_gate || suite_failure_count(suite) == 0)
        return is_fatal ? STATUS_FAILED : STATUS_DONE;
    console_say(console, "%s", suite_verdict(report));
    return STATUS_GATE_FAILED;
}
