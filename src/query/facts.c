/* What an answer says ahead of its figures: the commands, the totals, and what qualifies those. */
#include "profile/event.h"
#include "query/parts.h"

#include <ctype.h>
#include <inttypes.h>

/* The summary */

static const char *describe_event(Arena *arena, const Analysis *analysis, uint32_t event) {
    const Costs *costs = &analysis->costs[event];
    Text gloss = text_new(arena);
    text_add(&gloss, event_meaning(analysis->profile, costs->event));
    if (event_unit(analysis->profile, costs->event).dimension != DIMENSION_NONE)
        text_add_item(&gloss, ", ",
                      phrase_quantity(arena, analysis->profile, costs->event, costs->total));
    const char *name = analysis_event_name(analysis, event);
    return gloss.length > 0 ? formatted(arena, "%s (%s)", name, text_string(&gloss)) : name;
}

static Cell total_of(const Query *query, const Analysis *runs, uint32_t event, bool unfiltered) {
    Cell single;
    Cell *sides = sides_new(query, &single);
    for (uint32_t side = 0; side < query->lineup->side_count; side++) {
        const Costs *costs = &runs[side].costs[event];
        sides[side] = cost_cell(query, event,
                                unfiltered ? (Figure){.cost = costs->whole}
                                           : (Figure){costs->total, costs->total_accuracy});
    }
    return cell_of_sides(query, sides);
}

static EventSummary summarise_event(const Query *query, uint32_t event) {
    Arena *arena = query->arena;
    const Profile *profile = query->last->profile;
    const Costs *costs = &query->last->costs[event];
    const Analysis *sides = query->lineup->sides;
    EventSummary summary = {
        analysis_event_name(query->last, event),
        event_meaning(profile, costs->event),
        describe_event(arena, query->last, event),
        phrase_formula(arena, query->last, event),
        total_of(query, sides, event, false),
        total_of(query, sides, event, true),
        total_of(query, costs->samples ? query->study->middles : sides, event, false),
        costs->unattributed,
        event_is_growth(profile, costs->event) ? profile->origin->peak : 0,
        .has_negatives = costs->negative};
    if (costs->samples) {
        summary.least = sample_least(costs->samples->total);
        summary.most = sample_most(costs->samples->total);
    }
    if (!query->study->verdicts)
        return summary;
    const Verdict *verdict = &query->study->verdicts[event];
    if (costs->samples && change_is_unclear(verdict->total))
        summary.total.kind = CELL_UNCLEAR;
    summary.is_tested = verdict->total.clarity >= CLARITY_UNCLEAR;
    summary.is_significant = verdict->total.clarity == CLARITY_SIGNIFICANT;
    summary.p = verdict->total.p;
    summary.change = verdict_phrase(arena, verdict);
    summary.whole_run =
        verdict_spares_whole_run(verdict) ? verdict_whole_run(arena, verdict) : NULL;
    summary.fails = verdict->fails;
    summary.unfiltered_fails = verdict_on_whole_run(verdict).fails;
    return summary;
}

void add_summary(const Query *query) {
    Arena *arena = query->arena;
    Answer *answer = query->answer;
    for (uint32_t side = 0; side < query->lineup->side_count; side++) {
        const Profile *profile = query->lineup->sides[side].profile;
        const Origin *origin = profile->origin;
        PUSH(arena, answer->sides,
             (Side){side_name(arena, side, query->lineup->side_count),
                    origin_command(origin, profile->strings),
                    texts_of_set(arena, &origin->commands, profile),
                    texts_of_set(arena, &origin->filters, profile),
                    origin_has(origin, MARK_INCOMPLETE),
                    dumps_of_partial_runs(arena, origin->dumps).count > 0,
                    ending_is_clean(origin->ending) ? NULL : ending_stored(arena, origin->ending),
                    origin->missing_process_count,
                    query->study->medians ? query->study->medians[side].costs->samples->total.count
                                          : 0,
                    NULL});
    }
    for (uint32_t e = 0; e < query->event_end; e++) {
        PUSH(arena, answer->events, summarise_event(query, e));
        answer->fails |= answer->events.at[e].fails;
    }
    if (!query->study->verdicts)
        return;
    Text limits = text_new(arena);
    verdicts_add_limits(&limits, query->study->verdicts, query->event_end);
    answer->limits = text_string(&limits);
    answer->has_gate = request_has_gate(query->request);
    answer->bad_ending = query->study->bad_ending;
    answer->fails |= answer->bad_ending != NULL;
    answer->worst_event = verdicts_worst(query->study->verdicts, query->event_end);
}

/* The header */

static void add(const Query *query, Fact fact) {
    PUSH(query->arena, query->answer->facts, fact);
}

static void add_remark(const Query *query, uint32_t event, const char *text) {
    add(query, (Fact){FACT_REMARK, event, "", "", text, false});
}

static void add_command(const Query *query, const Side *side) {
    if (side->commands.count == 0)
        return;
    const uint32_t others = side->commands.count - 1;
    const char *key = *side->name
                          ? formatted(query->arena, "%c%s:", toupper(*side->name), side->name + 1)
                          : "Command:";
    add(query,
        (Fact){FACT_COMMAND, 0, key, side->command,
               others ? formatted(query->arena, " (and %u other%s)", others, plural(others)) : "",
               false});
}

static void add_total(const Query *query, uint32_t event) {
    Text totals = text_new(query->arena);
    for (uint32_t side = 0; side < query->lineup->side_count; side++) {
        const Costs *costs = &query->lineup->sides[side].costs[event];
        text_add_item(&totals, " -> ", number_grouped(costs->total).text);
        text_add(&totals, number_mark(costs->total_accuracy));
    }
    add(query, (Fact){FACT_TOTAL, event, "Total:", text_string(&totals),
                      formatted(query->arena, " %s", query->answer->events.at[event].description),
                      event > 0});
}

/* Explains Xdebug's memory event, and gives the peak of each side. */
static void add_growth(const Query *query, uint32_t event) {
    const Analysis *sides = query->lineup->sides;
    const EventId id = query->last->costs[event].event;
    if (!event_is_growth(query->last->profile, id))
        return;
    Text text = text_new(query->arena);
    text_add(&text, "summed over all calls, with nothing off for what was freed");
    for (uint32_t side = 0;
         side < query->lineup->side_count && sides[side].profile->origin->peak > 0; side++) {
        const Cost peak = sides[side].profile->origin->peak;
        text_format(&text, "%s %s (%s)", side == 0 ? "; the peak was" : ", and is",
                    number_grouped(peak).text,
                    phrase_quantity(query->arena, query->last->profile, id, peak));
    }
    add_remark(query, event, text_string(&text));
}

static void add_change(const Query *query, uint32_t event) {
    const Cell total = query->answer->events.at[event].total;
    const Cost old = total.sides[0].amount;
    const char *mark = number_mark(total.accuracy);
    const Change change = query->study->verdicts[event].total;
    Text text = text_new(query->arena);
    text_add(&text, mark);
    if (old)
        text_format(&text, " (%s%s)", number_relative(total.amount, old).text, mark);
    if (query->last->costs->samples && change.difference != 0)
        text_format(&text, ", %s (%s)",
                    change_is_unclear(change) ? "no clear change" : "significant",
                    change_evidence(query->arena, change));
    add(query, (Fact){FACT_CHANGE, event,
                      "Change:", arena_copy(query->arena, number_signed(total.amount).text),
                      text_string(&text), event > 0});
}

static void add_unattributed(const Query *query, uint32_t side, uint32_t event) {
    const Costs *costs = &query->lineup->sides[side].costs[event];
    const char *name = query->answer->sides.at[side].name;
    if (costs->unattributed != 0)
        add_remark(query, event,
                   formatted(query->arena,
                             "%s %s (%s%%) is unattributed: calls record it, and no function does",
                             *name ? formatted(query->arena, "of the %s total,", name) : "of which",
                             number_grouped(costs->unattributed).text,
                             number_percent(costs->unattributed, costs->total).text));
}

void add_filter_fact(const Query *query, uint32_t side, uint32_t event) {
    const Profile *profile = query->lineup->sides[side].profile;
    const Costs *costs = &query->lineup->sides[side].costs[event];
    const bool is_alone = query->lineup->side_count == 1;
    const char *which = is_alone ? "whole" : query->answer->sides.at[side].name;
    if (event == 0 && profile->origin->narrowing.ids.count > 0)
        add(query,
            (Fact){FACT_FILTER, event,
                   "Filter:", phrase_options(query->arena, &profile->origin->narrowing, profile),
                   .text = is_alone ? "" : formatted(query->arena, ", on the %s run", which)});
    if (profile->origin->filters.ids.count == 0)
        return;
    add(query, (Fact){FACT_FILTER, event,
                      "Filter:", phrase_options(query->arena, &profile->origin->filters, profile),
                      .text = profile->origin->was_filtered
                                  ? formatted(query->arena, ", on the %s run", which)
                                  : formatted(query->arena, " keeps %s%%%s of the %s run's %s%s",
                                              number_percent(costs->total, costs->whole).text,
                                              number_mark(costs->total_accuracy), which,
                                              number_grouped(costs->whole).text,
                                              number_mark(estimate_if(
                                                  !origin_has_exact_total(profile->origin))))});
}

static void add_other_events(const Query *query) {
    const Profile *profile = query->last->profile;
    bool is_shown[MAX_EVENTS] = {false};
    for (uint32_t e = 0; e < query->event_end; e++)
        is_shown[query->last->costs[e].event] = true;
    Text others = text_new(query->arena);
    for (EventId e = 0; e < profile->events.count; e++)
        if (!is_shown[e])
            text_add_item(&others, " ", profile_string(profile, profile->events.at[e].name));
    const char *addable = events_addable(query->arena, profile);
    if (*addable)
        text_add_item(&others, " ", addable);
    if (others.length == 0)
        return;
    text_add(&others, " (choose with --event)");
    add(query, (Fact){FACT_OTHER_EVENTS, 0, "Also:", "", text_string(&others), false});
}

static void add_caveat(const Query *query, uint32_t side, const char *text) {
    const char *name = query->answer->sides.at[side].name;
    add(query,
        (Fact){FACT_CAVEAT, 0, "Note:", "",
               *name ? formatted(query->arena, "the %s profile is %s", name, text) : text, false});
}

/* Says which parts of a side were not read, and which of those that were read lack their ends. */
static void add_caveats(const Query *query, uint32_t side) {
    Arena *arena = query->arena;
    const Origin *origin = query->lineup->sides[side].profile->origin;
    const Texts faults = phrase_run_faults(arena, origin, query->answer->sides.at[side].name);
    FOR_EACH (const char *, fault, faults)
        add(query, (Fact){FACT_RUN_FAULT, 0, "Note:", "", *fault, false});
    if (origin->parts.count > origin->part_count)
        add_caveat(query, side,
                   formatted(arena,
                             "only %" PRIu64
                             " of %u parts, as chosen by --part, --thread or --process",
                             origin->part_count, origin->parts.count));
    else if (query->answer->sides.at[side].is_partial)
        add_caveat(query, side, phrase_dumps(arena, dumps_of_partial_runs(arena, origin->dumps)));
    Text cut = text_new(arena);
    if (origin->cut_part_count > 0)
        text_format(&cut, "incomplete: %" PRIu64 " of %" PRIu64 " part%s cut short",
                    origin->cut_part_count, origin->part_count, plural(origin->part_count));
    if (origin->empty_file_count > 0)
        text_format(&cut, "%s%" PRIu64 " empty file%s",
                    cut.length ? ", and " : "incomplete: ", origin->empty_file_count,
                    plural(origin->empty_file_count));
    if (cut.length > 0)
        add_caveat(query, side, text_string(&cut));
}

static void add_verdicts(const Query *query) {
    const Answer *answer = query->answer;
    Text passed = text_new(query->arena);
    text_format(&passed, " (limits: %s)", answer->limits);
    if (answer->bad_ending)
        add(query, (Fact){FACT_FAIL, 0, "Verdict:", "FAIL",
                          formatted(query->arena, " %s", answer->bad_ending), false});
    for (uint32_t e = 0, failures = answer->bad_ending != NULL; e < query->event_end; e++) {
        const EventSummary *event = &answer->events.at[e];
        if (event->fails)
            add(query, (Fact){FACT_FAIL, e, "Verdict:", "FAIL",
                              formatted(query->arena, " %s %s", event->name, event->change),
                              failures++ > 0});
        else if (event->whole_run)
            text_format(&passed, "; but in %s %s", event->name, event->whole_run);
    }
    if (!answer->fails)
        add(query, (Fact){FACT_PASS, 0, "Verdict:", "PASS", text_string(&passed), false});
}

void add_header(const Query *query) {
    const uint32_t side_count = query->lineup->side_count;
    for (uint32_t side = 0; side < side_count; side++)
        add_command(query, &query->answer->sides.at[side]);
    for (uint32_t e = 0; e < query->event_end; e++) {
        add_total(query, e);
        add_growth(query, e);
        add_spread(query, e);
        if (side_count > 1)
            add_change(query, e);
        else if (query->last->costs[e].total < 0)
            add_remark(query, e, "a negative total: a positive percentage is a negative cost");
        for (uint32_t side = 0; side < side_count; side++)
            add_unattributed(query, side, e);
    }
    for (uint32_t e = 0; e < query->event_end; e++)
        for (uint32_t side = 0; side < side_count; side++)
            add_filter_fact(query, side, e);
    add_runs(query);
    if (side_count == 1)
        add_other_events(query);
    for (uint32_t side = 0; side < side_count; side++)
        add_caveats(query, side);
    if (query->answer->has_gate)
        add_verdicts(query);
}
