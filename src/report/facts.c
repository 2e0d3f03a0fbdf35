#include "report/facts.h"

#include "profile/event.h"
#include "profile/number.h"
#include "report/phrase.h"
#include "report/suite.h"

typedef struct Finder {
    const Report *report;
    Arena *arena;
    Facts facts;
} Finder;

static void add(Finder *finder, Fact fact) {
    PUSH(finder->arena, finder->facts, fact);
}

static void add_remark(Finder *finder, const char *text) {
    add(finder, (Fact){FACT_REMARK, "", "", text});
}

static void add_command(Finder *finder, const char *key, const Profile *profile) {
    const StringSet *commands = &profile->origin->commands;
    if (commands->ids.count == 0)
        return;
    const uint32_t others = commands->ids.count - 1;
    add(finder,
        (Fact){FACT_COMMAND, key, string_set_sorted(finder->arena, commands, profile->strings)[0],
               others ? formatted(finder->arena, " (and %u other%s)", others, plural(others))
                      : ""});
}

static void add_unattributed(Finder *finder, const char *which, const Costs *costs) {
    if (costs->unattributed != 0)
        add_remark(finder,
                   formatted(finder->arena,
                             "%s%s (%s%%) is unattributed: calls record it, and no function does",
                             which, number_grouped(costs->unattributed).text,
                             number_percent(costs->unattributed, costs->total).text));
}

/* What Xdebug's memory event is, with one profile's peak or two. */
static void add_growth(Finder *finder, EventId event, const Analysis *sides, size_t count) {
    if (!event_is_growth(finder->report->analysis.profile, event))
        return;
    Text text = text_new(finder->arena);
    text_add(&text, "summed over all calls, with nothing off for what was freed");
    for (size_t i = 0; i < count && sides[i].profile->origin->peak > 0; i++) {
        const Cost peak = sides[i].profile->origin->peak;
        text_format(&text, "%s %s (%s)", i == 0 ? "; the peak was" : ", and is",
                    number_grouped(peak).text, phrase_quantity(finder->report, event, peak));
    }
    add_remark(finder, text_string(&text));
}

Fact facts_filters(const Report *report, const char *which, const Analysis *analysis) {
    const Costs *costs = analysis->costs;
    Fact fact = {FACT_REMARK, "Filter:", phrase_filters(report->arena, analysis->profile), ""};
    if (analysis->profile->origin->was_filtered)
        fact.text = formatted(report->arena, ", on the %s run", which);
    else if (*fact.lead)
        fact.text = formatted(report->arena, " keeps %s%%%s of the %s run's %s",
                              number_percent(costs->total, costs->whole).text,
                              out_mark(report->out, costs->total_accuracy), which,
                              number_grouped(costs->whole).text);
    return fact;
}

static void add_filters(Finder *finder, const char *which, const Analysis *analysis) {
    const Fact fact = facts_filters(finder->report, which, analysis);
    if (*fact.lead)
        add(finder, fact);
}

static void add_caveats(Finder *finder, const char *which, const Profile *profile) {
    const char *caveats[CAVEAT_KINDS];
    phrase_caveats(finder->arena, profile->origin, caveats);
    for (int i = 0; i < CAVEAT_KINDS; i++)
        if (*caveats[i])
            add(finder, (Fact){FACT_CAVEAT, "Note:", "",
                               formatted(finder->arena, "%s%s", which, caveats[i])});
}

static const char *total_figure(const Finder *finder, const Costs *costs) {
    return formatted(finder->arena, "%s%s", number_grouped(costs->total).text,
                     out_mark(finder->report->out, costs->total_accuracy));
}

static void add_total(Finder *finder, uint32_t event, const char *lead) {
    const Costs *costs = &finder->report->analysis.costs[event];
    add(finder, (Fact){FACT_TOTAL, event == 0 ? "Total:" : "", lead,
                       formatted(finder->arena, " %s",
                                 phrase_event(finder->report, costs->event, costs->total))});
}

static void add_other_events(Finder *finder) {
    const Analysis *analysis = &finder->report->analysis;
    const Profile *profile = analysis->profile;
    bool shown[MAX_EVENTS] = {false};
    for (uint32_t e = 0; e < analysis->event_count; e++)
        shown[analysis->costs[e].event] = true;
    Text others = text_new(finder->arena);
    for (EventId e = 0; e < profile->events.count; e++)
        if (!shown[e])
            text_add_item(&others, " ", profile_string(profile, profile->events.at[e].name));
    const char *addable = events_addable(finder->arena, profile);
    if (*addable)
        text_add_item(&others, " ", addable);
    if (others.length == 0)
        return;
    text_add(&others, " (choose with --event)");
    add(finder, (Fact){FACT_OTHER_EVENTS, "Also:", "", text_string(&others)});
}

static void describe_profile(Finder *finder) {
    const Analysis *analysis = &finder->report->analysis;
    add_command(finder, "Command:", analysis->profile);
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        const Costs *costs = &analysis->costs[e];
        add_total(finder, e, total_figure(finder, costs));
        add_growth(finder, costs->event, analysis, 1);
        if (costs->total < 0)
            add_remark(finder, "a negative total: a positive percentage is a negative cost");
        add_unattributed(finder, "of which ", costs);
    }
    add_filters(finder, "whole", analysis);
    add_other_events(finder);
    add_caveats(finder, "", analysis->profile);
}

static void add_change(Finder *finder, uint32_t event) {
    const Change total = comparison_total(finder->report->comparison, event);
    const char *mark = out_mark(finder->report->out, total.accuracy);
    Text text = text_new(finder->arena);
    text_add(&text, mark);
    if (total.value[BEFORE] != 0)
        text_format(&text, " (%s%s)", number_relative(total.difference, total.value[BEFORE]).text,
                    mark);
    add(finder, (Fact){FACT_CHANGE, event == 0 ? "Change:" : "",
                       formatted(finder->arena, "%s", number_signed(total.difference).text),
                       text_string(&text)});
}

static void add_limits(Arena *arena, Strings *seen, Text *list, const Verdict *verdict) {
    const uint32_t known = seen->spans.count;
    const StringId limits = intern(seen, span_of(verdict_limits(arena, verdict)));
    if (limits >= known)
        text_add_item(list, "; ", string_at(seen, limits));
}

const char *facts_limits(const Report *report) {
    Text list = text_new(report->arena);
    Arena *scratch = arena_child(report->arena);
    Strings *seen = strings_new(scratch);
    for (uint32_t e = 0; e < report->analysis.event_count; e++)
        add_limits(scratch, seen, &list, &report->verdicts[e]);
    for (uint32_t i = 0; report->suite && i < report->suite->benchmarks.count; i++) {
        const Benchmark *benchmark = &report->suite->benchmarks.at[i];
        for (uint32_t e = 0; e < benchmark->event_count; e++)
            add_limits(scratch, seen, &list, &benchmark->verdicts[e]);
    }
    arena_release(scratch);
    return text_string(&list);
}

const char *facts_after_suite_verdict(const Report *report) {
    if (suite_failure_count(report->suite) > 0)
        return suite_whole_runs(report);
    return formatted(report->arena, " (limits: %s)%s", facts_limits(report),
                     suite_whole_runs(report));
}

static void add_verdicts(Finder *finder) {
    const Report *report = finder->report;
    const bool fails = report_fails(report);
    const char *key = "Verdict:";
    Text text = text_new(finder->arena);
    text_format(&text, " (limits: %s)", facts_limits(report));
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const Verdict *verdict = &report->verdicts[e];
        if (verdict->fails) {
            add(finder, (Fact){FACT_FAIL, key, "FAIL",
                               formatted(finder->arena, " %s %s", verdict->event,
                                         verdict_phrase(finder->arena, verdict))});
            key = "";
        } else if (verdict_spares_whole_run(verdict)) {
            text_format(&text, "; but in %s %s", verdict->event,
                        verdict_whole_run(finder->arena, verdict));
        }
    }
    if (!fails)
        add(finder, (Fact){FACT_PASS, key, "PASS", text_string(&text)});
}

static void describe_comparison(Finder *finder) {
    const Analysis *sides = finder->report->comparison->side;
    const Analysis *old = &sides[BEFORE];
    const Analysis *new = &sides[AFTER];
    add_command(finder, "Old:", old->profile);
    add_command(finder, "New:", new->profile);
    for (uint32_t e = 0; e < new->event_count; e++) {
        add_total(finder, e,
                  formatted(finder->arena, "%s -> %s", total_figure(finder, &old->costs[e]),
                            total_figure(finder, &new->costs[e])));
        add_growth(finder, new->costs[e].event, sides, SIDES);
        add_change(finder, e);
        add_unattributed(finder, "of the old total, ", &old->costs[e]);
        add_unattributed(finder, "of the new total, ", &new->costs[e]);
    }
    add_filters(finder, "old", old);
    add_filters(finder, "new", new);
    add_caveats(finder, "the old profile is ", old->profile);
    add_caveats(finder, "the new profile is ", new->profile);
    if (finder->report->options->has_gate)
        add_verdicts(finder);
}

Facts facts_find(const Report *report) {
    Finder finder = {report, .arena = report->arena};
    (report->comparison ? describe_comparison : describe_profile)(&finder);
    return finder.facts;
}
