#include "query/verdict.h"

#include "profile/number.h"

#include <math.h>

static bool breaks(Change total, LimitKind kind, int64_t limit) {
    const Cost allowed = kind == LIMIT_ABOVE_COUNT
                             ? limit
                             : cost_share(cost_size(total.value[BEFORE]), limit, 100 * ONE_PERCENT);
    return kind == LIMIT_BELOW ? total.difference < -allowed : total.difference > allowed;
}

static Verdict judge(const char *event, Change total, Change whole, Limits limits) {
    Verdict verdict = {event, total, whole, limits,
                       .is_noise =
                           change_is_unclear(total) || limits_call_noise(limits, total.difference)};
    for (LimitKind kind = 0; kind < LIMIT_NOISE && !verdict.is_noise && !verdict.fails; kind++) {
        verdict.fails = limits.of[kind] != NO_LIMIT && breaks(total, kind, limits.of[kind]);
        verdict.broken = kind;
    }
    return verdict;
}

static Change change_of(const Analysis *analysis, Figure old, Figure new) {
    return (Change){{old.cost, new.cost},
                    cost_difference(analysis->profile->arena->errors, new.cost, old.cost),
                    .accuracy = accuracy_worse(old.accuracy, new.accuracy)};
}

void change_test(Arena *arena, Change *change, Sample old, Sample new) {
    change->clarity = CLARITY_TOO_FEW;
    if (old.count < LEAST_TESTED_REPEATS || new.count < LEAST_TESTED_REPEATS)
        return;
    Arena *scratch = arena_child(arena);
    change->p = rank_test_p(rank_test_new(scratch, old.count, new.count), old, new);
    change->is_apart = sample_most(old) < sample_least(new) || sample_most(new) < sample_least(old);
    change->clarity = change->p < SIGNIFICANCE ? CLARITY_SIGNIFICANT : CLARITY_UNCLEAR;
    arena_release(scratch);
}

static Figure total_of(const Analysis *analysis, uint32_t event) {
    return (Figure){analysis->costs[event].total, analysis->costs[event].total_accuracy};
}

static Figure whole_of(const Analysis *analysis, uint32_t event) {
    return (Figure){analysis->costs[event].whole,
                    estimate_if(!origin_has_exact_total(analysis->profile->origin))};
}

Verdict verdict_on(const Analysis *old, const Analysis *new, uint32_t event, Limits limits) {
    Change total = change_of(new, total_of(old, event), total_of(new, event));
    Change whole = change_of(new, whole_of(old, event), whole_of(new, event));
    const Samples *was = old->costs[event].samples;
    const Samples *is = new->costs[event].samples;
    if (was && is) {
        change_test(new->profile->arena, &total, was->total, is->total);
        change_test(new->profile->arena, &whole, was->whole, is->whole);
    } else if (was || is) {
        total.clarity = whole.clarity = CLARITY_TOO_FEW;
    }
    return judge(analysis_event_name(new, event), total, whole, limits);
}

Verdict verdict_on_cheapest(const Verdict *verdict, uint32_t count) {
    Change total = verdict->total;
    total.rivals = count;
    if (total.clarity == CLARITY_SIGNIFICANT && total.p * count >= SIGNIFICANCE && !total.is_apart)
        total.clarity = CLARITY_UNCLEAR;
    return judge(verdict->event, total, verdict->whole, verdict->limits);
}

Verdict verdict_on_whole_run(const Verdict *verdict) {
    return judge(verdict->event, verdict->whole, verdict->whole, verdict->limits);
}

bool verdict_spares_whole_run(const Verdict *verdict) {
    return !verdict->fails && verdict_on_whole_run(verdict).fails;
}

double verdict_growth(const Verdict *verdict) {
    const Change total = verdict->total;
    if (verdict->is_noise)
        return 0;
    if (total.value[BEFORE] == 0)
        return total.difference > 0 ? INFINITY : -INFINITY;
    return (double)total.difference / (double)cost_size(total.value[BEFORE]);
}

static double size_of_growth(const Verdict *verdict) {
    const double growth = verdict_growth(verdict);
    return growth < 0 ? -growth : growth;
}

uint32_t verdicts_worst(const Verdict *verdicts, uint32_t count) {
    const Verdict *worst = verdicts;
    for (const Verdict *at = verdicts; at < verdicts + count; at++)
        if (worst->fails ? at->fails && size_of_growth(at) > size_of_growth(worst)
                         : at->fails || (worst->is_noise && !at->is_noise))
            worst = at;
    return (uint32_t)(worst - verdicts);
}

static const char *limit_phrase(Arena *arena, Limits limits, LimitKind kind) {
    if (kind == LIMIT_ABOVE || kind == LIMIT_BELOW)
        return formatted(arena, "%.10g%%", (double)limits.of[kind] / ONE_PERCENT);
    return arena_copy(arena, number_grouped(limits.of[kind]).text);
}

/* Returns 2, or as many more decimals as it takes to show that a percentage is over its limit. */
static int decimals_to_exceed(double percent, Percent limit) {
    const double excess = percent - (double)limit / ONE_PERCENT;
    int decimals = 2;
    for (double step = 0.005; excess > 0 && excess <= step && decimals < 12; decimals++)
        step /= 10;
    return decimals;
}

const char *limits_phrase(Arena *arena, Limits limits) {
    Text text = text_new(arena);
    for (LimitKind kind = 0; kind < LIMIT_NOISE; kind++)
        if (limits.of[kind] != NO_LIMIT)
            text_format(&text, "%s%c%s", text.length ? ", " : "", kind == LIMIT_BELOW ? '-' : '+',
                        limit_phrase(arena, limits, kind));
    return text_string(&text);
}

const char *change_evidence(Arena *arena, Change change) {
    if (change.clarity == CLARITY_TOO_FEW)
        return formatted(arena, "a test takes %d runs a side", LEAST_TESTED_REPEATS);
    const char *p = change.p < 0.001 ? "p < 0.001" : formatted(arena, "p = %.3f", change.p);
    return change.rivals > 1 ? formatted(arena, "%s against the best of %u", p, change.rivals) : p;
}

const char *verdict_phrase(Arena *arena, const Verdict *verdict) {
    const Change total = verdict->total;
    const char *mark = number_mark(total.accuracy);
    const double percent = percent_of(cost_size(total.difference), cost_size(total.value[BEFORE]));
    if (total.difference == 0)
        return "did not change";
    if (change_is_unclear(total))
        return formatted(arena, "shows no clear change (%s%s; %s)",
                         total.value[BEFORE]
                             ? number_relative(total.difference, total.value[BEFORE]).text
                             : number_signed(total.difference).text,
                         mark, change_evidence(arena, total));
    Text text = text_new(arena);
    text_format(&text, "%s by %s%s ", total.difference > 0 ? "grew" : "fell",
                number_grouped(cost_size(total.difference)).text, mark);
    if (total.value[BEFORE] == 0)
        text_add(&text, "(from 0");
    else
        text_format(&text, "(%.*f%%%s",
                    !verdict->fails || verdict->broken == LIMIT_ABOVE_COUNT
                        ? 2
                        : decimals_to_exceed(percent, verdict->limits.of[verdict->broken]),
                    percent, mark);
    if (total.clarity == CLARITY_SIGNIFICANT)
        text_format(&text, "; %s", change_evidence(arena, total));
    text_add(&text, ")");
    if (verdict->fails)
        text_format(&text, ", over the limit of %s",
                    limit_phrase(arena, verdict->limits, verdict->broken));
    text_add(&text, verdict->is_noise ? ", which is noise" : "");
    return text_string(&text);
}

void verdicts_add_limits(Text *list, const Verdict *verdicts, uint32_t count) {
    Arena *scratch = arena_child(list->arena);
    for (const Verdict *verdict = verdicts; verdict < verdicts + count; verdict++) {
        const Limits limits = verdict->limits;
        const bool has_noise = limits.of[LIMIT_NOISE] != NO_LIMIT;
        const char *item = formatted(scratch, "%s %s%s%s", verdict->event,
                                     limits_phrase(scratch, limits), has_noise ? ", noise " : "",
                                     has_noise ? limit_phrase(scratch, limits, LIMIT_NOISE) : "");
        if (limits_can_fail(limits) && !strstr(formatted(scratch, "; %s;", text_string(list)),
                                               formatted(scratch, "; %s;", item)))
            text_add_item(list, "; ", item);
    }
    arena_release(scratch);
}

const char *verdict_kept(Arena *arena, const Verdict *verdict) {
    const Cost *kept = verdict->total.value;
    const Cost *whole = verdict->whole.value;
    const char *mark = number_mark(verdict->total.accuracy);
    return formatted(arena, "%s%%%s of the old run and %s%%%s of the new",
                     number_percent(kept[BEFORE], whole[BEFORE]).text, mark,
                     number_percent(kept[AFTER], whole[AFTER]).text, mark);
}

const char *verdict_whole_run(Arena *arena, const Verdict *verdict) {
    const Verdict whole = verdict_on_whole_run(verdict);
    return formatted(arena, "the whole run %s; the filters keep %s", verdict_phrase(arena, &whole),
                     verdict_kept(arena, verdict));
}
