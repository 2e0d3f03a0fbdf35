#include "cli/gate.h"

#include "graph/symbol.h"
#include "report/number.h"
#include "report/phrase.h"

enum { MOST_BLAMED = 3, LONGEST_LABEL = 80 };

const char *gate_idle_event(const Command *command, const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    if (command->events.count > 0 || analysis->costs->event == 0)
        return analysis->costs->total == 0 ? analysis_event_name(analysis, 0) : NULL;
    for (uint32_t e = 0; e < analysis->event_count; e++)
        if (analysis->costs[e].total != 0)
            return NULL;
    for (FunctionId f = 0; f < profile->functions.count; f++)
        if (profile->events.at[0].columns[COLUMN_SELF][f] != 0)
            return NULL;
    return profile_string(profile, profile->events.at[0].name);
}

void gate_require_same_extent(Arena *arena, const Origin *old, const Origin *new) {
    if (origin_lacks_first_thread(old) != origin_lacks_first_thread(new))
        error_fail(arena->errors,
                   "the %s profile lacks its run's first thread, and the other does not; "
                   "merge a run's files with --format=callgrind",
                   origin_lacks_first_thread(old) ? "old" : "new");

    const Dumps was = dumps_of_partial_runs(arena, old->dumps);
    const Dumps is = dumps_of_partial_runs(arena, new->dumps);
    if (was.count == is.count)
        return;
    const bool new_has_more = is.count > was.count;
    if (!origin_has(new_has_more ? old : new, MARK_UNKNOWN_DUMPS))
        error_fail(arena->errors,
                   "the old profile is %s, and the new one is %s; a verdict needs whole runs, "
                   "or as many dumps on each side: merge a run's dumps with --format=callgrind",
                   phrase_dumps(arena, was), phrase_dumps(arena, is));
    Text remark = text_new(arena);
    text_format(
        &remark,
        "the %s profile is %s, and the other was merged without a record of its dumps; merge it again to have that checked",
        new_has_more ? "new" : "old", phrase_dumps(arena, new_has_more ? is : was));
    error_remark(arena->errors, text_string(&remark));
}

void gate_require_same_filters(Arena *arena, const Profile *old, const Profile *new) {
    const char *was = phrase_filters(arena, old);
    const char *is = phrase_filters(arena, new);
    if (strcmp(was, is) != 0)
        error_fail(
            arena->errors,
            "the old profile has %s, and the new one %s; a verdict needs both filtered alike",
            *was ? was : "no filter", *is ? is : "no filter");
}

/* The functions whose self cost went furthest the way that the total did. */
static const char *blame(Arena *arena, const Comparison *comparison, uint32_t event) {
    const bool grew = comparison_total(comparison, event).difference > 0;
    Ranking moved = {0};
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        const Change self = comparison_changes(comparison, comparison->pairs.at[i], event).self;
        if (grew ? self.difference > 0 : self.difference < 0)
            PUSH(arena, moved, (Ranked){cost_size(self.difference), i, i});
    }
    ranking_sort(moved);
    Text list = text_new(arena);
    for (uint32_t i = 0; i < moved.count && i < MOST_BLAMED; i++) {
        const Pair pair = comparison->pairs.at[moved.at[i].id];
        const Label *label = comparison_label(comparison, pair);
        const Change self = comparison_changes(comparison, pair, event).self;
        text_add_item(&list, ", ", "");
        if (strlen(label->text) <= LONGEST_LABEL) {
            text_add(&list, label->text);
        } else {
            text_add_span(&list, span_between(label->text, label->title.at));
            symbol_gist(label->title, &list);
        }
        text_format(&list, " %s%s", number_signed(self.difference).text,
                    number_mark(self.accuracy));
    }
    return moved.count > 0 ? text_string(&list) : "cost that no function records";
}

const char *gate_complaint(const Report *report, uint32_t event) {
    const Verdict *verdict = &report->verdicts[event];
    Text text = text_new(report->arena);
    text_format(&text, "%s %s; most to blame: %s", verdict->event,
                verdict_phrase(report->arena, verdict),
                blame(report->arena, report->comparison, event));
    return text_string(&text);
}
