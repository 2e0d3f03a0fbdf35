#include "report/suite.h"

const char *const STANDING_NAMES[STANDINGS] = {"changed", "unchanged", "new",  "gone",
                                               "empty",   "cut short", "error"};

bool benchmark_fails_in(const Benchmark *benchmark, uint32_t event) {
    return benchmark_is_compared(benchmark) ? benchmark->verdicts[event].fails
                                            : benchmark->standing >= STANDING_GONE;
}

bool benchmark_fails(const Benchmark *benchmark) {
    return benchmark_fails_in(benchmark, benchmark_worst_event(benchmark));
}

uint32_t suite_failure_count(const Suite *suite) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < suite->benchmarks.count; i++)
        count += benchmark_fails(&suite->benchmarks.at[i]);
    return count;
}

Standing benchmark_standing_in(const Benchmark *benchmark, uint32_t event) {
    return benchmark_is_compared(benchmark) && benchmark->verdicts[event].is_noise
               ? STANDING_UNCHANGED
               : benchmark->standing;
}

static double size_of(double growth) {
    return growth < 0 ? -growth : growth;
}

uint32_t benchmark_worst_event(const Benchmark *benchmark) {
    const Verdict *worst = benchmark->verdicts;
    for (const Verdict *at = worst; at < benchmark->verdicts + benchmark->event_count; at++)
        if (worst->fails ? at->fails && size_of(verdict_growth(at)) > size_of(verdict_growth(worst))
                         : at->fails || (worst->is_noise && !at->is_noise))
            worst = at;
    return (uint32_t)(worst - benchmark->verdicts);
}

typedef enum Tier { TIER_BROKEN, TIER_OVER_LIMIT, TIER_PASSED, TIER_NEW } Tier;

typedef struct Badness {
    Tier tier;
    double amount;
    uint32_t id;
} Badness;

static int compare_badness(const void *left, const void *right) {
    const Badness *a = left;
    const Badness *b = right;
    if (a->tier != b->tier)
        return COMPARE(a->tier, b->tier);
    return a->amount != b->amount ? COMPARE(b->amount, a->amount) : COMPARE(a->id, b->id);
}

/* A fall is bad only if it fails, unless `by_size`. */
static Badness badness_of(const Suite *suite, uint32_t id, bool by_size) {
    const Benchmark *benchmark = &suite->benchmarks.at[id];
    if (!benchmark_is_compared(benchmark))
        return (Badness){benchmark->standing == STANDING_NEW ? TIER_NEW : TIER_BROKEN, 0, id};
    const Verdict *worst = &benchmark->verdicts[benchmark_worst_event(benchmark)];
    const double growth = verdict_growth(worst);
    return (Badness){worst->fails ? TIER_OVER_LIMIT : TIER_PASSED,
                     by_size || worst->fails ? size_of(growth) : growth, id};
}

/* The ids in the order of their badness. A null ids.at stands for 0, 1, 2 and so on. */
static Ids sort_by_badness(const Report *report, Ids ids, bool by_size) {
    Badness *order = NEW(report->arena, Badness, ids.count);
    for (uint32_t i = 0; i < ids.count; i++)
        order[i] = badness_of(report->suite, ids.at ? ids.at[i] : i, by_size);
    array_sort(order, ids.count, sizeof *order, compare_badness);
    uint32_t *sorted = NEW(report->arena, uint32_t, ids.count);
    for (uint32_t i = 0; i < ids.count; i++)
        sorted[i] = order[i].id;
    arena_release(order);
    return (Ids){sorted, ids.count};
}

Ids suite_worst_first(const Report *report) {
    return sort_by_badness(report, (Ids){NULL, report->suite->benchmarks.count}, false);
}

Ids suite_rows(const Report *report) {
    const Selection *selection = &report->options->selection;
    const Ids worst = suite_worst_first(report);
    ARRAY(uint32_t) rows = {0};
    for (uint32_t i = 0; i < worst.count && (selection->limit == 0 || i < selection->limit); i++) {
        const uint32_t place = selection->reverse ? worst.count - 1 - i : i;
        PUSH(report->arena, rows, selection->sort == SORT_NAME ? place : worst.at[place]);
    }
    return (Ids){rows.at, rows.count};
}

Ids suite_changed_most(const Report *report, Ids rows) {
    ARRAY(uint32_t) changed = {0};
    FOR_EACH_ID (id, rows)
        if (report->suite->benchmarks.at[id].standing == STANDING_CHANGED)
            PUSH(report->arena, changed, id);
    return sort_by_badness(report, (Ids){changed.at, changed.count}, true);
}

const char *suite_verdict(const Report *report) {
    const uint32_t count = report->suite->benchmarks.count;
    const uint32_t failures = suite_failure_count(report->suite);
    Text text = text_new(report->arena);
    text_format(&text, "%s of %s benchmark%s %s", number_grouped(failures ? failures : count).text,
                number_grouped(count).text, plural(count), failures ? "failed" : "passed");
    return text_string(&text);
}

const char *suite_whole_runs(const Report *report) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < report->suite->benchmarks.count; i++) {
        const Benchmark *benchmark = &report->suite->benchmarks.at[i];
        bool is_spared = false;
        for (uint32_t e = 0; !benchmark_fails(benchmark) && e < benchmark->event_count; e++)
            is_spared |= verdict_spares_whole_run(&benchmark->verdicts[e]);
        count += is_spared;
    }
    if (count == 0)
        return "";
    return formatted(report->arena,
                     "; but the whole run is over the limit in %s benchmark%s that only the "
                     "filters let pass",
                     number_grouped(count).text, plural(count));
}

Number benchmark_kept(const Benchmark *benchmark, uint32_t event, int side) {
    const Verdict *verdict = &benchmark->verdicts[event];
    if (!benchmark->has_total[side])
        return (Number){"-"};
    Number share = number_percent(verdict->total.value[side], verdict->whole.value[side]);
    const size_t length = strlen(share.text);
    snprintf(share.text + length, sizeof share.text - length, "%%");
    return share;
}

const char *suite_census(const Report *report) {
    uint32_t counts[STANDINGS] = {0};
    for (uint32_t i = 0; i < report->suite->benchmarks.count; i++)
        counts[report->suite->benchmarks.at[i].standing]++;
    Text text = text_new(report->arena);
    text_format(&text, "%s benchmark%s", number_grouped(report->suite->benchmarks.count).text,
                plural(report->suite->benchmarks.count));
    for (Standing standing = 0; standing < STANDINGS; standing++)
        if (counts[standing] > 0)
            text_format(&text, "%s%s %s%s", strchr(text_string(&text), ':') ? ", " : ": ",
                        number_grouped(counts[standing]).text, STANDING_NAMES[standing],
                        standing == STANDING_ERROR ? plural(counts[standing]) : "");
    return text_string(&text);
}

const char *suite_omissions(const Report *report, uint32_t shown, uint32_t unexplained) {
    const uint32_t hidden = report->suite->benchmarks.count - shown;
    const uint32_t others = report->suite->passed_over;
    const uint32_t superseded = report->suite->superseded;
    Text text = text_new(report->arena);
    if (hidden > 0)
        text_format(&text, "Not shown: %s more benchmark%s", number_grouped(hidden).text,
                    plural(hidden));
    if (unexplained > 0)
        text_format(&text, "%s the blame for %s more that changed",
                    hidden ? ", and" : "Not shown:", number_grouped(unexplained).text);
    text_add(&text, text.length ? "." : "");
    if (others > 0)
        text_format(&text, "%sPassed over: %s %s.", text.length ? " " : "",
                    number_grouped(others).text,
                    others == 1 ? "file that is no profile" : "files that are not profiles");
    if (superseded > 0)
        text_format(&text, "%sPassed over: %s file%s named .old, from an earlier run.",
                    text.length ? " " : "", number_grouped(superseded).text, plural(superseded));
    return text_string(&text);
}

static Report open_with(const Report *report, const Benchmark *benchmark, Selection selection) {
    Report opened = report->suite->open(report, benchmark);
    ReportOptions *options = NEW(opened.arena, ReportOptions, 1);
    *options = *opened.options;
    options->selection = selection;
    options->selection.reverse = false;
    options->selection.sort = selection.sort == SORT_NAME ? SORT_SELF : selection.sort;
    opened.options = options;
    return opened;
}

Report suite_open(const Report *report, const Benchmark *benchmark) {
    Selection selection = report->options->selection;
    selection.limit = 0;
    return open_with(report, benchmark, selection);
}

Report suite_open_blame(const Report *report, const Benchmark *benchmark, uint32_t count) {
    Selection selection = report->options->selection;
    selection.limit = count;
    selection.is_blame = true;
    return open_with(report, benchmark, selection);
}
