/* What a gate has to be sure of before it judges a comparison, and what it says of a failure. */
#include "cli/cli.h"
#include "profile/event.h"

enum { WIDEST_LABEL = 80 };

static const char *name_of(const Study *study, int side) {
    return side_name(study->arena, (uint32_t)side, SIDES);
}

const char *gate_idle_event(const Command *command, const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    const EventId usual = event_default(profile);
    if (command->request.events.count > 0 || analysis->costs->event == usual)
        return analysis->costs->total == 0 ? analysis_event_name(analysis, 0) : NULL;
    for (uint32_t e = 0; e < analysis->event_count; e++)
        if (analysis->costs[e].total != 0)
            return NULL;
    return event_has_cost(profile, usual) ? NULL
                                          : profile_string(profile, profile->events.at[usual].name);
}

/* Whole runs */

static const Origin *origin_of(const Study *study, int side) {
    return study->lineup.sides[side].profile->origin;
}

static void require_same_ends(const Study *study, int side) {
    const Origin *own = origin_of(study, side);
    const Origin *other = origin_of(study, !side);
    if (origin_lacks_first_thread(own) && !origin_lacks_first_thread(other))
        error_fail(study->arena->errors,
                   "the %s profile lacks its run's first thread, and the other does not; "
                   "merge a run's files with --format=callgrind",
                   name_of(study, side));
    if (origin_has(own, MARK_UNCLOSED) && !origin_has(other, MARK_UNCLOSED) &&
        origin_has(other, MARK_CLOSED))
        error_fail(study->arena->errors,
                   "the %s profile is probably cut short: only the %s one has its closing line, "
                   "'summary:' or 'totals:'",
                   name_of(study, side), name_of(study, !side));
}

/* The last dump has the name of the whole run, so it is never taken to have been chosen. */
static bool are_named_as_dumps(const Files files[SIDES], const Dumps partial[SIDES]) {
    bool any = false;
    for (int side = BEFORE; side < SIDES; side++) {
        const uint64_t named = file_dump_number(files[side].at[0]);
        for (uint32_t i = 0; i < partial[side].count; i++) {
            if (partial[side].at[i].is_last)
                return false;
            any |= partial[side].at[i].number == named;
        }
    }
    return any;
}

static bool is_of_some_threads(const Origin *origin) {
    return origin_has(origin, MARK_FIRST_THREAD) != origin_has(origin, MARK_LATER_THREAD);
}

/* A file can look whole although it follows an exec, or has only the first thread. */
static void require_no_other_files(const Study *study, const Command *command, Files files,
                                   int side) {
    if (command->of_folders || files.count > 1 || command->part.given ||
        (is_of_some_threads(origin_of(study, side)) && is_of_some_threads(origin_of(study, !side))))
        return;
    Text others = text_new(study->arena);
    list_other_files(study->arena, files.at[0], &others);
    if (others.length > 0)
        error_fail(study->arena->errors,
                   "%s is not its whole run, whose process also wrote %s; " WHOLE_RUN_ADVICE,
                   files.at[0], text_string(&others));
}

static _Noreturn void refuse_dumps(Arena *arena, const Command *command, const Files files[SIDES],
                                   const Dumps partial[SIDES]) {
    Text others = text_new(arena);
    for (int side = BEFORE; !command->of_folders && side < SIDES; side++)
        if (partial[side].count > 0 && files[side].count == 1)
            list_other_files(arena, files[side].at[0], &others);
    error_fail(
        arena->errors,
        "the old profile is %s, and the new one is %s%s%s; a verdict needs whole runs, or as "
        "many dumps on each side that are named as dumps or chosen with --part: " WHOLE_RUN_ADVICE,
        phrase_dumps(arena, partial[BEFORE]), phrase_dumps(arena, partial[AFTER]),
        others.length ? "; the other dumps are " : "", text_string(&others));
}

void gate_require_whole_runs(const Study *study, const Command *command, const Files files[SIDES]) {
    Arena *arena = study->arena;
    const Ending baseline = origin_of(study, BEFORE)->ending;
    if (baseline.kind != ENDING_EXIT && request_has_gate(&command->request))
        error_fail(arena->errors, "the old program %s, so its run is no baseline for a verdict",
                   ending_phrase(arena, baseline));
    const uint32_t was = origin_of(study, BEFORE)->missing_process_count;
    const uint32_t is = origin_of(study, AFTER)->missing_process_count;
    if (was != is)
        error_fail(
            arena->errors,
            "the old run is missing work from %u process%s, and the new one from %u; "
            "a verdict needs equally many, so see that no child crashes or outlives the program",
            was, was == 1 ? "" : "es", is);
    Dumps partial[SIDES];
    for (int side = BEFORE; side < SIDES; side++) {
        require_same_ends(study, side);
        partial[side] = dumps_of_partial_runs(arena, origin_of(study, side)->dumps);
    }
    const int more = partial[AFTER].count > partial[BEFORE].count ? AFTER : BEFORE;
    const bool are_alike = partial[BEFORE].count == partial[AFTER].count;
    if (partial[more].count == 0) {
        for (int side = BEFORE; side < SIDES; side++)
            require_no_other_files(study, command, files[side], side);
        return;
    }
    if (!(command->part.given || are_named_as_dumps(files, partial)) ||
        !(are_alike || origin_has(origin_of(study, !more), MARK_UNKNOWN_DUMPS)))
        refuse_dumps(arena, command, files, partial);
    if (!are_alike)
        error_remark(arena->errors,
                     formatted(arena,
                               "the %s profile is %s, and the other was merged without a record of "
                               "its dumps; merge it again to have that checked",
                               name_of(study, more), phrase_dumps(arena, partial[more])));
}

/* Totals that can be compared */

void gate_require_same_filters(const Study *study) {
    const Profile *old = study->lineup.sides[BEFORE].profile;
    const Profile *new = study->lineup.sides[AFTER].profile;
    const StringSet *const sets[][SIDES] = {{&old->origin->filters, &new->origin->filters},
                                            {&old->origin->narrowing, &new->origin->narrowing}};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        const char *was = phrase_options(study->arena, sets[i][BEFORE], old);
        const char *is = phrase_options(study->arena, sets[i][AFTER], new);
        if (strcmp(was, is) != 0)
            error_fail(
                study->arena->errors,
                "the old profile has %s, and the new one %s; a verdict needs both filtered alike",
                *was ? was : "no filter", *is ? is : "no filter");
    }
}

static const char *how_to_be_exact(const Study *study, const Analysis *analysis) {
    const Origin *origin = analysis->profile->origin;
    if (origin_has(origin, MARK_FORKED))
        return formatted(
            study->arena,
            "A forked child repeats its parent's costs, or an exec loses those of threads. %s",
            phrase_fork_advice(origin));
    if (origin_has(origin, MARK_PARALLEL))
        return "The times of its targets overlap; record without -j.";
    if (origin->was_filtered)
        return "It was filtered before it was merged; gate on the files that it was made of.";
    return formatted(study->arena, "The filters had to share costs out among stacks. %s",
                     phrase_stack_advice(analysis->profile));
}

void gate_require_exact_totals(const Study *study) {
    for (int side = BEFORE; side < SIDES; side++) {
        const Analysis *analysis = study_judged(study, (uint32_t)side);
        for (uint32_t e = 0; e < analysis->event_count; e++) {
            const Accuracy accuracy = analysis->costs[e].total_accuracy;
            if (accuracy != ACCURACY_EXACT && limits_can_fail(study->verdicts[e].limits))
                error_fail(study->arena->errors,
                           "the %s total of %s is %s, and a verdict needs an exact one. %s",
                           name_of(study, side), analysis_event_name(analysis, e),
                           accuracy == ACCURACY_ESTIMATE ? "an estimate" : "an upper bound",
                           how_to_be_exact(study, analysis));
        }
    }
}

const char *gate_too_few_runs(Arena *arena, const Command *command,
                              const Profile *const profiles[SIDES]) {
    const uint32_t planned = command->record.repeats > 1 ? command->record.repeats : 0;
    const uint32_t was = profiles[BEFORE]->origin->repeats.count;
    const uint32_t is = profiles[AFTER] ? profiles[AFTER]->origin->repeats.count : planned;
    const uint32_t count = was < LEAST_TESTED_REPEATS ? was : is;
    if (!request_has_gate(&command->request) || was + is == 0 || count >= LEAST_TESTED_REPEATS)
        return NULL;
    return formatted(arena,
                     "the %s side has %u run%s, and a verdict on repeats takes at least %d a side; "
                     "record both with --repeat=8",
                     was < LEAST_TESTED_REPEATS ? "old" : "new", count ? count : 1,
                     plural(count ? count : 1), LEAST_TESTED_REPEATS);
}

void gate_require_enough_runs(Arena *arena, const Command *command,
                              const Profile *const profiles[SIDES]) {
    const char *complaint = gate_too_few_runs(arena, command, profiles);
    if (complaint)
        error_fail(arena->errors, "%s", complaint);
}

/* Failures */

static const char *blame(const Study *study, uint32_t event) {
    Text list = text_new(study->arena);
    Text buffer = text_new(study->arena);
    FOR_EACH_ID (id, study->blamed[event]) {
        const LabelParts parts = label_fit(&buffer, &study->lineup.labels[id], WIDEST_LABEL);
        const Figure change = lineup_amount(&study->lineup, measure_self, id, event);
        text_add_item(&list, ", ", "");
        text_add_span(&list, parts.file);
        text_add_span(&list, parts.title);
        text_add_span(&list, parts.object);
        text_format(&list, " %s%s", number_signed(change.cost).text, number_mark(change.accuracy));
    }
    return list.length > 0       ? text_string(&list)
           : study->clear[event] ? "no one function, as far as these runs show"
                                 : "cost that no function records";
}

const char *gate_complaint(const Study *study, uint32_t event) {
    const Verdict *verdict = &study->verdicts[event];
    if (verdict_spares_whole_run(verdict))
        return formatted(study->arena, "%s passes, but %s", verdict->event,
                         verdict_whole_run(study->arena, verdict));
    if (!verdict->fails)
        return NULL;
    return formatted(study->arena, "%s %s; most to blame: %s", verdict->event,
                     verdict_phrase(study->arena, verdict), blame(study, event));
}
