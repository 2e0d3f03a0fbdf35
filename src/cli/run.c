/* --run: records the program, and says what the recording is called and how it compares. */
#include "cli/cli.h"
#include "profile/number.h"

typedef struct LastSearch {
    Arena *arena;
    const Recording *new, *last;
} LastSearch;

static void find_last(void *argument) {
    LastSearch *search = argument;
    search->last = recording_last(search->arena, search->new);
}

/* Valgrind counts instructions, and any other profiler takes times. */
static const char *doubt_of(Arena *arena, const Recording *old, const Recording *new) {
    Change change = {.difference = new->total.cost - old->total.cost};
    if (old->runs.count + new->runs.count > SIDES && old->runs.count <= MOST_REPEATS)
        change_test(arena, &change, recording_totals(arena, old), recording_totals(arena, new));
    if (change_is_unclear(change))
        return change.clarity == CLARITY_TOO_FEW ? ", with too few runs for a test"
                                                 : ", which is no clear change";
    return change.clarity == CLARITY_UNREPEATED && change.difference != 0 &&
                   strcmp(new->profiler, DEFAULT_PROFILER) != 0
               ? ", but times vary"
               : "";
}

/* Adds the change from the last run, unless the report compares with another one. */
static void add_change(Text *line, const Recording *new, const char *old_file) {
    Arena *arena = line->arena;
    /* A damaged earlier recording is no reason to withhold the report on this one. */
    LastSearch search = {arena, new, NULL};
    error_guard(arena->errors, find_last, &search);
    const Recording *last = search.last;
    const uint32_t number = last ? store_number_of(arena, last->folder) : 0;
    if (!last || (old_file && store_number_of(arena, old_file) != number))
        return;
    const Cost change = new->total.cost - last->total.cost;
    const char *mark = number_mark(accuracy_worse(new->total.accuracy, last->total.accuracy));
    text_format(line, ", %s%s", change ? number_signed(change).text : "no change",
                change ? mark : "");
    if (change != 0 && last->total.cost != 0)
        text_format(line, " (%s%s)", number_relative(change, last->total.cost).text, mark);
    text_format(line, " from @%u", number);
    if (!ending_is_clean(last->ending))
        text_format(line, ", which %s", ending_phrase(arena, last->ending));
    else if (!texts_are_equal(new->options, last->options))
        text_add(line, ", which was recorded with other options");
    else
        text_add(line, doubt_of(arena, last, new));
}

static const char *announcement(Arena *arena, const Recording *new, const char *old_file) {
    const uint32_t number = store_number_of(arena, new->folder);
    Text line = text_new(arena);
    text_add(&line, "recorded ");
    if (number > 0)
        text_format(&line, "@%u in ", number);
    text_add(&line, new->folder);
    if (!ending_is_clean(new->ending))
        text_format(&line, ", which %s", ending_phrase(arena, new->ending));
    text_format(&line, ": %s%s %s", number_grouped(new->total.cost).text,
                number_mark(new->total.accuracy), new->event);
    if (new->runs.count > 1)
        text_format(&line, " (the median of %u)", new->runs.count);
    add_change(&line, new, old_file);
    return text_string(&line);
}

/* A run takes long, so this fails first if the old profile lacks events, threads or repeats. */
static void require_comparable(Arena *arena, const Command *command, const Profile *old) {
    Errors *errors = arena->errors;
    errors->where = &(Location){input_name(command->old_file), 0};
    events_choose(arena, &command->request, (Profile *[]){profile_extend(arena, old)}, 1, 0);
    if (command->request.grouping == GROUP_BY_THREAD)
        task_names(arena, &old, 1, 0, true);
    errors->where = NULL;
    gate_require_enough_runs(arena, command, (const Profile *[]){old, NULL});
}

Recorded driver_record(const Driver *driver, const Profile *old) {
    Arena *arena = driver->arena;
    const Request *request = &driver->command->request;
    if (old)
        require_comparable(arena, driver->command, old);
    RecordOptions options = driver->command->record;
    FOR_EACH (const char *, list, request->events)
        PUSH(arena, options.events, *list);
    FOR_EACH (Limit, limit, request->limits)
        if (limit->event)
            PUSH(arena, options.events, limit->event);
    options.separates_threads =
        driver->command->thread.given || request->grouping == GROUP_BY_THREAD;

    const Recorded recorded = record(
        arena, &options, &(Lookup){.directories = driver->command->loading.source_directories});
    /* Progress is shown only for a long read, and the program's own time does not count. */
    driver->console->next_progress = console_new().next_progress;
    if (recorded.recording)
        driver->console->last_line =
            announcement(arena, recorded.recording, driver->command->old_file);
    else
        console_say(driver->console, "%s %s, before %s could write a profile%s",
                    options.command.at[0], ending_phrase(arena, recorded.ending),
                    options.profiler == PROFILER_VALGRIND ? "Valgrind" : "the profiler",
                    recorded.ending.kind == ENDING_SIGNAL && options.profiler == PROFILER_VALGRIND
                        ? "; if memory ran out, then " LIGHTER_ADVICE
                        : "");
    return recorded;
}
