/* Reads one side, which is one profile or the repeats of a run. */
#include "profile/event.h"
#include "profile/sample.h"
#include "read/files.h"

typedef struct RepeatReader {
    Arena *arena;
    Strings *strings;
    const InputOptions *options;
    LoadedRuns runs;
} RepeatReader;

static void require_few(const RepeatReader *reader, size_t more) {
    if (reader->runs.count + more > MOST_REPEATS)
        error_fail(reader->arena->errors, "over the limit of %d repeats of one run", MOST_REPEATS);
}

/* Adds the sum of the files, unless they are one recording, which gives each of its runs. */
static void add_runs(RepeatReader *reader, Files files) {
    const Loaded first = inputs_sum(reader->arena, reader->strings, reader->options, files, 0);
    const uint32_t count = first.files.count == 1 && first.recordings.count == 1
                               ? first.recordings.at[0]->runs.count
                               : 1;
    require_few(reader, count);
    PUSH(reader->arena, reader->runs, first);
    for (uint32_t run = 1; run < count; run++)
        PUSH(reader->arena, reader->runs,
             inputs_sum(reader->arena, reader->strings, reader->options, first.files, run));
}

static void add_folder(RepeatReader *reader, const char *folder) {
    const Runs runs = folder_repeats(reader->arena, folder);
    if (runs.count == 0)
        error_fail(reader->arena->errors, "no profile in %s", folder);
    require_few(reader, runs.count);
    for (uint32_t i = 0; i < runs.count; i++) {
        if (runs.at[i].fault)
            error_fail(reader->arena->errors, "%s", runs.at[i].fault);
        add_runs(reader, runs.at[i].files);
    }
}

static Loaded middle_of(Arena *arena, LoadedRuns runs) {
    Ranking totals = {0};
    for (uint32_t run = 0; run < runs.count; run++) {
        const Profile *profile = runs.at[run].profile;
        PUSH(arena, totals, (Ranked){event_self_sum(profile, event_default(profile)), run, run});
    }
    ranking_sort(totals);
    return runs.at[totals.at[runs.count / 2].id];
}

/* The middle run stands for all, so it takes on what is wrong with any other. */
static void adopt(Loaded *middle, const Loaded *run, bool has_chosen_parts) {
    Arena *arena = middle->profile->arena;
    Origin *origin = middle->profile->origin;
    const Origin *other = run->profile->origin;
    const char *file = input_name(run->files.at[0]);
    const char *own = origin_command(origin, middle->profile->strings);
    const char *command = origin_command(other, middle->profile->strings);
    const char *own_events = profile_event_names(arena, middle->profile, 0);
    const char *events = profile_event_names(arena, run->profile, 0);
    if (strcmp(own_events, events) != 0)
        error_fail(arena->errors, "%s is no repeat of %s: its events are %s, and not %s", file,
                   input_name(middle->files.at[0]), events, own_events);
    if (strcmp(own, command) != 0)
        error_warn(arena->errors, "%s is no repeat of %s: its command is '%s', and not '%s'", file,
                   input_name(middle->files.at[0]), command, own);
    if (!has_chosen_parts && dumps_of_partial_runs(arena, other->dumps).count > 0) {
        origin->marks |= MARK_INCOMPLETE;
        error_warn(arena->errors, "%s: cut short: its run lacks some of its dumps", file);
    }
    origin->marks |= other->marks & MARK_INCOMPLETE;
    origin->ending = ending_worse(origin->ending, other->ending);
    if (other->missing_process_count > origin->missing_process_count)
        origin->missing_process_count = other->missing_process_count;
    middle->empty_file = middle->empty_file ? middle->empty_file : run->empty_file;
    PUSH(arena, origin->repeats, run->profile);
}

Loaded inputs_load(Arena *arena, Strings *strings, const InputOptions *options, Files files) {
    RepeatReader reader = {arena, strings, .options = options};
    const bool as_repeats = options->as_repeats && files.count > 0;
    if (!as_repeats)
        add_runs(&reader, files);
    for (uint32_t i = 0; as_repeats && i < files.count; i++)
        if (strcmp(files.at[i], "-") != 0 && is_folder(files.at[i]) &&
            !is_recording(arena, files.at[i]))
            add_folder(&reader, files.at[i]);
        else
            add_runs(&reader, (Files){&files.at[i], 1, 1});

    Loaded middle = reader.runs.count > 1 ? middle_of(arena, reader.runs) : *reader.runs.at;
    for (uint32_t run = 0; (as_repeats || reader.runs.count > 1) && run < reader.runs.count; run++)
        adopt(&middle, &reader.runs.at[run], options->parse.part.given);
    middle.files = as_repeats ? files : middle.files;
    middle.runs = reader.runs;
    return middle;
}
