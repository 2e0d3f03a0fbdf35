#include "report/verdict.h"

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
                           cost_size(total.difference) <= cost_max(limits.of[LIMIT_NOISE], 0)};
    for (LimitKind kind = 0; kind < LIMIT_NOISE && !verdict.is_noise && !verdict.fails; kind++) {
        verdict.fails = limits.of[kind] != NO_LIMIT && breaks(total, kind, limits.of[kind]);
        verdict.broken = kind;
    }
    return verdict;
}

Verdict verdict_on(const Comparison *comparison, uint32_t event, Limits limits) {
    return judge(analysis_event_name(&comparison->side[AFTER], event),
                 comparison_total(comparison, event), comparison_whole(comparison, event), limits);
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

const char *limit_phrase(Arena *arena, Limits limits, LimitKind kind) {
    Text text = text_new(arena);
    if (kind == LIMIT_ABOVE || kind == LIMIT_BELOW)
        text_format(&text, "%.10g%%", (double)limits.of[kind] / ONE_PERCENT);
    else
        text_add(&text, number_grouped(limits.of[kind]).text);
    return text_string(&text);
}

/* More than two where those would not show a percentage to be over its limit. */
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

const char *verdict_phrase(Arena *arena, const Verdict *verdict) {
    const Change total = verdict->total;
    const char *mark = number_mark(total.accuracy);
    const double percent = percent_of(cost_size(total.difference), cost_size(total.value[BEFORE]));
    if (total.difference == 0)
        return "did not change";
    Text text = text_new(arena);
    text_format(&text, "%s by %s%s ", total.difference > 0 ? "grew" : "fell",
                number_grouped(cost_size(total.difference)).text, mark);
    if (total.value[BEFORE] == 0)
        text_add(&text, "(from 0)");
    else
        text_format(&text, "(%.*f%%%s)",
                    !verdict->fails || verdict->broken == LIMIT_ABOVE_COUNT
                        ? 2
                        : decimals_to_exceed(percent, verdict->limits.of[verdict->broken]),
                    percent, mark);
    if (verdict->fails)
        text_format(&text, ", over the limit of %s",
                    limit_phrase(arena, verdict->limits, verdict->broken));
    text_add(&text, verdict->is_noise ? ", which is noise" : "");
    return text_string(&text);
}

const char *verdict_limits(Arena *arena, const Verdict *verdict) {
    const Limits limits = verdict->limits;
    const bool has_noise = limits.of[LIMIT_NOISE] != NO_LIMIT;
    if (!limits_can_fail(limits))
        return "";
    return formatted(arena, "%s %s%s%s", verdict->event, limits_phrase(arena, limits),
                     has_noise ? ", noise " : "",
                     has_noise ? limit_phrase(arena, limits, LIMIT_NOISE) : "");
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
