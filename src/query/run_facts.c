/* What the header says about a sum of runs, about repeats, and about times without repeats. */
#include "profile/event.h"
#include "query/parts.h"

void add_spread(const Query *query, uint32_t event) {
    for (uint32_t side = 0; query->last->costs->samples && side < query->lineup->side_count;
         side++) {
        const Costs *costs = &query->lineup->sides[side].costs[event];
        const Sample totals = costs->samples->total;
        const char *name = query->answer->sides.at[side].name;
        Text text = text_new(query->arena);
        text_format(&text, "the %s%sruns range from %s to %s", name, *name ? " " : "",
                    number_grouped(sample_least(totals)).text,
                    number_grouped(sample_most(totals)).text);
        if (costs->total != 0)
            text_format(&text, ", a spread of %s%%",
                        number_percent(sample_range(totals), cost_size(costs->total)).text);
        if (sample_range(totals) > 0)
            PUSH(query->arena, query->answer->facts,
                 (Fact){FACT_REMARK, event, "", "", text_string(&text), false});
    }
}

static void add_runs_fact(const Query *query, const char *key, const char *text) {
    PUSH(query->arena, query->answer->facts, (Fact){FACT_RUNS, 0, key, "", text, false});
}

/* Files that are summed by mistake would otherwise look like one run. */
static void add_sum(const Query *query, uint32_t side) {
    const Origin *origin = query->lineup->sides[side].profile->origin;
    const char *name = query->answer->sides.at[side].name;
    const char *count = arena_copy(query->arena, number_grouped((Cost)origin->run_count).text);
    if (origin->run_count < 2)
        return;
    const bool may_be_one = origin->starter != STRING_EMPTY || origin->commands.ids.count > 1;
    const char *what = may_be_one && !origin_is_recording(origin) ? "runs or processes" : "runs";
    add_runs_fact(query, "Sum:",
                  *name ? formatted(query->arena, "the %s profile holds %s %s", name, count, what)
                        : formatted(query->arena, "%s %s (see also --history and --as-repeats)",
                                    count, what));
}

/* Says how many repeats there are. A view without medians still gives the verdict on them. */
static void add_repeats(const Query *query) {
    const Answer *answer = query->answer;
    const bool is_alone = answer->sides.count == 1;
    Text text = text_new(query->arena);
    FOR_EACH (Side, side, answer->sides)
        text_format(&text, "%s%u %s", text.length ? " and " : "", side->repeat_count,
                    is_alone ? formatted(query->arena, "repeat%s", plural(side->repeat_count))
                             : side->name);
    if (query->last->costs->samples)
        text_add(
            &text,
            query->request->question == ASK_PAGE
                ? "; the table has medians, and the paths, calls and lines are of the middle run"
                : "; the figures are medians");
    else
        text_format(&text, "; this view has only the middle run%s", is_alone ? "" : " of each");
    for (uint32_t e = 0; !query->last->costs->samples && !is_alone && e < query->event_end; e++)
        text_format(&text, "; by the medians, %s %s", answer->events.at[e].name,
                    answer->events.at[e].change);
    add_runs_fact(query, "Runs:", text_string(&text));
}

bool study_has_lone_times(const Study *study) {
    const Analysis *last = lineup_last(&study->lineup);
    bool is_timed = false;
    for (uint32_t e = 0; e < study->event_count; e++)
        is_timed |= event_is_timed(last->profile, last->costs[e].event);
    return is_timed && !study->medians;
}

void add_runs(const Query *query) {
    for (uint32_t side = 0; side < query->lineup->side_count; side++)
        add_sum(query, side);
    if (query->study->medians)
        add_repeats(query);
    if (query->lineup->side_count > 1 && study_has_lone_times(query->study))
        add_runs_fact(query, "Note:", TIMES_VARY);
}
