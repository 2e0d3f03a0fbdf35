#include "report/footnote.h"

#include "profile/event.h"
#include "profile/number.h"
#include "report/branches.h"
#include "report/phrase.h"

static void add_reason(Text *reasons, uint32_t count, uint32_t all, const char *reason) {
    if (count == 0)
        return;
    text_add_item(reasons, ", ", count < all ? number_grouped(count).text : "");
    text_format(reasons, "%s%s", count < all ? " " : "", reason);
}

const char *footnote_hidden(const Report *report, Hidden hidden) {
    const Costs *costs = report->analysis.costs;
    const uint32_t count = hidden_count(hidden);
    if (count == 0)
        return "";
    Text reasons = text_new(report->arena);
    add_reason(&reasons, hidden.unmatched, count, "not matched");
    add_reason(&reasons, hidden.small, count, "too small");
    add_reason(&reasons, hidden.beyond_limit, count,
               report->options->selection.is_blame ? "compare the two files to see all"
                                                   : "past the limit (see -n)");
    add_reason(&reasons, hidden.for_room, count, "left out to keep the page small (see -n 0)");
    if (report->comparison)
        return formatted(report->arena, "Not shown: %s more changed %s; %s.",
                         number_grouped(count).text, phrase_nouns(report, count),
                         text_string(&reasons));
    return formatted(report->arena, "Not shown: %s more %s, %s%% of self cost; %s.",
                     number_grouped(count).text, phrase_nouns(report, count),
                     number_percent(hidden.self, costs->total - costs->unattributed).text,
                     text_string(&reasons));
}

const char *footnote_no_costs(const Report *report) {
    if (report->analysis.graph->function_count > 0)
        return "";
    return report->analysis.costs->whole != 0
               ? "The filters leave no cost."
               : "The profile records no costs: nothing was collected.";
}

const char *footnote_moves(const Report *report) {
    const Comparison *comparison = report->comparison;
    uint32_t moved = 0;
    for (uint32_t i = 0; comparison && i < comparison->pairs.count; i++) {
        const FunctionId *sides = comparison->pairs.at[i].function;
        moved += sides[BEFORE] != NONE && sides[AFTER] != NONE &&
                 comparison->side[BEFORE].graph->labels[sides[BEFORE]].line !=
                     comparison->side[AFTER].graph->labels[sides[AFTER]].line;
    }
    if (moved == 0)
        return "";
    return formatted(report->arena,
                     "%s lines moved with their functions, and go by their new numbers.",
                     number_grouped(moved).text);
}

static const char *why_bounded(const Report *report) {
    if (report->comparison)
        return "Approximate: the old or the new cumulative cost is an upper bound. See cgreport(7).";
    return formatted(
        report->arena,
        "An upper bound: this %s %s, and the profile does not hold its exact share. See cgreport(7).",
        phrase_noun(report),
        grouping_splits_functions(report->options->grouping)
            ? "makes calls that can come back to it"
            : "is in a cycle");
}

/* Null if the producer is not the cause. */
static const char *why_producer_estimates(const Analysis *analysis) {
    const Origin *origin = analysis->profile->origin;
    if (origin_has(origin, MARK_FORKED))
        return "several processes of one command call fork, and a child's profile repeats what its parent had spent, so the sum may count that twice. Record with " FORK_REMEDY
               ".";
    if (origin_has(origin, MARK_PARALLEL))
        return "targets were made side by side, so their times overlap. Record without -j.";
    if (origin_has(origin, MARK_ESTIMATES))
        return origin->filters.ids.count > 0
                   ? "the profiler only guesses what each call costs."
                   : "the profiler only guesses what each call costs. Self costs and counts of calls are exact.";
    for (uint32_t e = 0; origin_has(origin, MARK_RAW_GROWTH) && e < analysis->event_count; e++)
        if (event_has_growth(analysis->profile, analysis->costs[e].event))
            return "calls have Xdebug's own figures for memory, which leave out what was freed within them. Self costs are exact.";
    for (uint32_t e = 0; e < analysis->event_count; e++)
        if (event_is_self_only(analysis->profile, analysis->costs[e].event))
            return "the profiler does not add this event up over calls, so cumulative costs leave out deeper callees. Read its self costs.";
    return NULL;
}

static const char *why_estimated(const Report *report) {
    const ReportOptions *options = report->options;
    const char *why = why_producer_estimates(&report->analysis);
    if (!why && report->comparison)
        why = why_producer_estimates(&report->comparison->side[BEFORE]);
    if (why)
        return formatted(report->arena, "An estimate: %s See cgreport(7).", why);
    if (options->only_lines)
        return "An estimate: stacks have no lines, so their costs are shared out in proportion. See cgreport(7).";
    return formatted(
        report->arena,
        "An estimate: where a %s lies on several stacks%s, its cost is shared out in proportion. %s",
        phrase_noun(report), options->annotate ? " or lines" : "", branches_advice(report));
}

const char *footnote_mark(const Report *report, Accuracy accuracy) {
    if (!report->suite)
        return accuracy == ACCURACY_ESTIMATE ? why_estimated(report) : why_bounded(report);
    return accuracy == ACCURACY_ESTIMATE
               ? "An estimate, or a change in one: the profile does not hold this figure. See cgreport(7)."
               : "An upper bound, or a change in one: the profile does not hold the exact share of a cycle. See cgreport(7).";
}
