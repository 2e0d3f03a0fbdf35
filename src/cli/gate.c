#include "cli/gate.h"

#include "graph/symbol.h"
#include "report/number.h"
#include "report/phrase.h"

enum { MOST_BLAMED = 3, LONGEST_LABEL = 80 };

void gate_require_costs(Errors *errors, const Analysis *analysis, const char *file) {
    for (uint32_t e = 0; e < analysis->event_count; e++)
        if (analysis->costs[e].total == 0)
            error_fail(errors, "%s: the total of %s is zero, so --fail-above has nothing to judge",
                       file, analysis_event_name(analysis, e));
}

void gate_require_same_extent(Arena *arena, const Origin *old, const Origin *new,
                              Console *console) {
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
                   "the old profile is %s, and the new one is %s; --fail-above needs whole runs, "
                   "or as many dumps on each side: merge a run's dumps with --format=callgrind",
                   phrase_dumps(arena, was), phrase_dumps(arena, is));
    console_say(
        console,
        "the %s profile is %s, and the other was merged without a record of its dumps; merge it again to have that checked",
        new_has_more ? "new" : "old", phrase_dumps(arena, new_has_more ? is : was));
}

void gate_require_same_filters(Arena *arena, const Profile *old, const Profile *new) {
    const char *was = phrase_filters(arena, old);
    const char *is = phrase_filters(arena, new);
    if (strcmp(was, is) != 0)
        error_fail(
            arena->errors,
            "the old profile has %s, and the new one %s; --fail-above needs both filtered alike",
            *was ? was : "no filter", *is ? is : "no filter");
}

/* The functions whose self cost grew the most. */
static const char *blame(Arena *arena, const Comparison *comparison, uint32_t event) {
    Ranking grown = {0};
    for (uint32_t i = 0; i < comparison->pairs.count; i++) {
        const Change self = comparison_changes(comparison, comparison->pairs.at[i], event).self;
        if (self.difference > 0)
            PUSH(arena, grown, (Ranked){self.difference, i, i});
    }
    ranking_sort(grown);
    Text list = text_new(arena);
    for (uint32_t i = 0; i < grown.count && i < MOST_BLAMED; i++) {
        const Label *label = comparison_label(comparison, comparison->pairs.at[grown.at[i].id]);
        text_add_item(&list, ", ", "");
        if (strlen(label->text) <= LONGEST_LABEL) {
            text_add(&list, label->text);
        } else {
            text_add_span(&list, span_between(label->text, label->title.at));
            symbol_gist(label->title, &list);
        }
        text_format(&list, " %s", number_signed(grown.at[i].weight).text);
    }
    return grown.count > 0 ? text_string(&list) : "cost that no function records";
}

/* With more decimals where two would not show it to be over the limit. */
static Number growth_above(Cost difference, Cost base, Percent limit) {
    const double percent = percent_of(difference, base);
    const double excess = percent - (double)limit / ONE_PERCENT;
    int decimals = 2;
    for (double step = 0.005; limit != NO_PERCENT && excess > 0 && excess <= step && decimals < 12;
         decimals++)
        step /= 10;
    Number number;
    snprintf(number.text, sizeof number.text, "%.*f", decimals, percent);
    return number;
}

bool gate_exceeded(Arena *arena, Gate gate, const Comparison *comparison, Console *console) {
    bool exceeded = false;
    for (uint32_t e = 0; e < comparison->side[AFTER].event_count; e++) {
        const Change total = comparison_total(comparison, e);
        const Cost base = cost_size(total.value[BEFORE]);
        Number limit;
        if (gate.percent != NO_PERCENT &&
            total.difference > cost_share(base, gate.percent, 100 * ONE_PERCENT))
            snprintf(limit.text, sizeof limit.text, "%.10g%%", (double)gate.percent / ONE_PERCENT);
        else if (gate.count >= 0 && total.difference > gate.count)
            limit = number_grouped(gate.count);
        else
            continue;
        exceeded = true;
        console_say(console, "%s grew by %s (%s%%), over the limit of %s; most to blame: %s",
                    analysis_event_name(&comparison->side[AFTER], e),
                    number_grouped(total.difference).text,
                    growth_above(total.difference, base, gate.percent).text, limit.text,
                    blame(arena, comparison, e));
    }
    return exceeded;
}
