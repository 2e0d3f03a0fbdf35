#include "cli/analyse.h"

#include "cli/events.h"
#include "cli/options.h"
#include "profile/event.h"
#include "report/rows.h"
#include "transform/by_line.h"

/* What is amiss with cumulative costs matters only where they are shown, and never to a gate. */
static void check_cumulative(Errors *errors, const Command *command, const Analysis *analyses,
                             size_t count) {
    errors->strict = option_given(command, OPTION_STRICT);
    if (command->mode & MODES_REPORTS && analysis_check_calls(&analyses[count - 1]) && count > 1)
        analysis_check_calls(&analyses[BEFORE]);
}

/* The default event leads, as it tells whether depths are true and shares out counts of calls. */
static Ids with_default_event(Arena *arena, const Profile *profile, Ids events) {
    ARRAY(EventId) all = {0};
    PUSH(arena, all, event_default(profile));
    FOR_EACH_ID (event, events)
        if (event != all.at[0])
            PUSH(arena, all, event);
    return (Ids){all.at, all.count};
}

/* Renames, filters and groups, in that order. Returns the limits of the events that it chose. */
static const Limits *analyse(Arena *arena, const Command *command, Profile *const *inputs,
                             size_t count, Analysis *analyses) {
    Profile *newest = inputs[count - 1];
    const Choice chosen = events_choose(arena, command, newest, count > 1 ? inputs[BEFORE] : NULL);
    const Profile *profiles[SIDES];
    Ids shown[SIDES];
    Ids needed[SIDES];
    for (size_t i = 0; i < count; i++) {
        shown[i] = events_in(arena, chosen.events, newest, inputs[i]);
        needed[i] = with_default_event(arena, inputs[i], shown[i]);
        profiles[i] = regroup_rename(inputs[i], &command->renaming, needed[i]);
    }
    filters_settle(&command->filters, profiles, count);
    for (size_t i = 0; i < count; i++) {
        profiles[i] = filters_apply(&command->filters, profiles[i], needed[i]);
        profiles[i] = regroup(profiles[i], command->report.grouping, needed[i]);
        analyses[i] = analysis_new(arena, profiles[i], shown[i], command->report.labels);
        analysis_check_inputs(&analyses[i]);
    }
    check_cumulative(arena->errors, command, analyses, count);
    const Grouping grouping = command->report.grouping;
    for (size_t i = 0; grouping_splits_functions(grouping) && i < count; i++)
        analyses[i] =
            spots_analyse(arena, &analyses[i], grouping == GROUP_BY_LINE ? SPOT_LINE : SPOT_FILE,
                          command->report.labels);
    selection_settle(arena, &command->report.selection, analyses, count);
    return chosen.limits;
}

Report analyse_profile(Arena *arena, const Command *command, Profile *profile) {
    Report report = {.arena = arena, .options = &command->report};
    analyse(arena, command, &profile, 1, &report.analysis);
    return report;
}

Report analyse_pair(Arena *arena, const Command *command, Profile *const profiles[SIDES]) {
    Analysis sides[SIDES];
    const Limits *limits = analyse(arena, command, profiles, SIDES, sides);
    Comparison *comparison = NEW(arena, Comparison, 1);
    *comparison = compare(arena, sides[BEFORE], sides[AFTER]);
    Verdict *verdicts = NEW(arena, Verdict, sides[AFTER].event_count);
    for (uint32_t e = 0; e < sides[AFTER].event_count; e++)
        verdicts[e] = verdict_on(comparison, e, limits[e]);
    return (Report){.arena = arena,
                    .options = &command->report,
                    .analysis = sides[AFTER],
                    .comparison = comparison,
                    .verdicts = verdicts};
}

void analyse_require_patterns(Arena *arena, const Command *command, const char *where) {
    filters_require_matches(arena, &command->filters, where);
    selection_require_sound(&command->report.selection);
}

Loaded load(Arena *arena, Strings *strings, const Command *command, Files files, Console *console) {
    InputOptions options = {command->parse, command->old_file, command->report.has_gate};
    options.parse.on_progress = console_progress;
    options.parse.context = console;
    const Loaded loaded = inputs_load(arena, strings, &options, files);
    console_settle(console);
    return loaded;
}
