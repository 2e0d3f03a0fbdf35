/* Reports on one profile, or on two that are compared: read, study, judge, answer, write. */
#include "cli/cli.h"

static void warn_of_run(const Cache *cache, uint32_t side) {
    const char *name = side_name(cache->arena, side, cache->side_count);
    const Texts faults = phrase_run_faults(cache->arena, cache->profiles[side]->origin, name);
    FOR_EACH (const char *, fault, faults)
        error_warn(cache->arena->errors, "%s", *fault);
}

const Study *command_study(const Command *command, Cache *cache, Finding *findings) {
    const Request *request = &command->request;
    const Study *study = cache_study(cache, request);
    /* A gate has its own rules for how a program ended, and for processes that are missing. */
    cache->arena->errors->strict = command->strict && !request_has_gate(request);
    for (uint32_t side = 0; side < cache->side_count && !study->bad_ending; side++)
        warn_of_run(cache, side);
    /* What is amiss from here on matters only to what is shown, and so never to a gate. */
    cache->arena->errors->strict = command->strict;
    for (uint32_t side = cache->side_count; request_is_report(request) && side-- > 0;)
        if (!analysis_check_calls(&study->functions[side]))
            break;
    patterns_note_found(cache, study, request, findings);
    return study;
}

void driver_write(const Driver *driver, const Answer *answer) {
    driver->command->write(driver->out, answer);
    pager_flush(driver->out, driver->command->window.lines);
    for (uint32_t i = 0; i < driver->out->remarks.count; i++)
        console_say(driver->console, "%s", driver->out->remarks.at[i]);
}

/* These formats have no header to say that the repeats are left out. */
static void remark_on_repeats(const Driver *driver, const Study *study) {
    const Command *command = driver->command;
    if (study->medians && !request_takes_medians(&command->request) &&
        command->format != FORMAT_TEXT && command->format != FORMAT_MARKDOWN &&
        command->format != FORMAT_HTML)
        console_say(driver->console, "of the repeats, this has only the run with the middle total");
}

static void require_judgeable(const Study *study, const Command *command,
                              const Files files[SIDES]) {
    for (int side = BEFORE; side < SIDES; side++) {
        const char *idle = gate_idle_event(command, &study->lineup.sides[side]);
        if (idle)
            error_fail(study->arena->errors,
                       "%s: the total of %s is zero, so the gate has nothing to judge",
                       input_name(files[side].at[0]), idle);
    }
    gate_require_whole_runs(study, command, files);
    gate_require_same_filters(study);
    gate_require_exact_totals(study);
}

/* Rows for scripts and folded stacks have no header to say how much of the run a gate saw. */
static void explain_verdict(const Driver *driver, const Study *study, uint32_t event) {
    const Request *request = &driver->command->request;
    const Verdict *verdict = &study->verdicts[event];
    const char *complaint = gate_complaint(study, event);
    if (complaint)
        console_say(driver->console, "%s", complaint);
    if ((request->audience == FOR_SPREADSHEET || request->question == ASK_STACKS) &&
        request_has_filters(request) && limits_can_fail(verdict->limits) &&
        !verdict_spares_whole_run(verdict))
        console_say(driver->console, "in %s, the filters keep %s", verdict->event,
                    verdict_kept(driver->arena, verdict));
}

static ExitStatus conclude(const Driver *driver, const Study *study) {
    bool fails = study->bad_ending;
    for (uint32_t e = 0; study->verdicts && e < study->event_count; e++) {
        explain_verdict(driver, study, e);
        fails |= study->verdicts[e].fails;
    }
    if (study->bad_ending)
        console_say(driver->console, "the gate fails, since %s", study->bad_ending);
    return fails ? EXIT_GATE_FAILED : EXIT_DONE;
}

ExitStatus run_files(Driver *driver) {
    Arena *arena = driver->arena;
    Command *command = driver->command;
    Strings *strings = strings_new(arena);
    Files files[SIDES] = {{&command->old_file, 1, 1}, command->files};
    const Profile *profiles[SIDES] = {NULL};
    Lookup lookups[SIDES];
    Recorded recorded = {0};
    const uint32_t first = command->old_file ? BEFORE : AFTER;
    for (uint32_t side = first; side < SIDES; side++) {
        /* The old side has been read by now, so --save may replace it. */
        if (side == AFTER && command->record.command.count > 0) {
            recorded = driver_record(driver, profiles[BEFORE]);
            if (!recorded.recording)
                return request_has_gate(&command->request) ? EXIT_GATE_FAILED : EXIT_FAILED;
            PUSH(arena, files[side], recorded.recording->folder);
        }
        const Loaded loaded = load_side(arena, strings, &command->loading, files[side], (int)side);
        console_settle(driver->console);
        profiles[side] = loaded.profile;
        files[side] = loaded.files;
        lookups[side] = load_lookup(&command->loading, &loaded, (int)side);
    }
    Cache *cache = cache_new(arena, profiles + first, lookups + first, SIDES - first,
                             command->loading.input.parse);
    Finding *findings = NEW(arena, Finding, patterns_count(&command->request));
    const Study *study = command_study(command, cache, findings);
    patterns_require_found(arena, &command->request, findings,
                           command->old_file ? " in either profile" : "");
    if (request_has_gate(&command->request) && !study->bad_ending) {
        require_judgeable(study, command, files);
        gate_require_enough_runs(arena, command, profiles);
    }
    remark_on_repeats(driver, study);
    console_settle(driver->console);

    if (command->browse) {
        /* The browser's questions can push this study out of the cache. */
        const ExitStatus status = conclude(driver, study);
        arena_release(recorded.lock);
        driver_browse(driver, (Browsing){.files = {command->old_file ? files[BEFORE] : (Files){0},
                                                   files[AFTER]},
                                         .cache = cache});
        return status;
    }
    if (command->fits_window)
        driver_fit_table(driver, cache);
    const Answer answer = query_answer(arena, cache, &command->request);
    arena_release(recorded.lock);
    driver_write(driver, &answer);
    return conclude(driver, study);
}
