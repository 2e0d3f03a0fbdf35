/* The libFuzzer target. The input's length chooses the options, so any profile is a seed. */
#include "fuzz/target.h"

#include "format/format.h"
#include "profile/event.h"
#include "read/callgrind/parse.h"
#include "report/rows.h"
#include "stacks/paths.h"
#include "transform/by_line.h"
#include "transform/filter.h"
#include "transform/invocations.h"
#include "view/view.h"

#include <stdlib.h>

enum { MOST_EVENTS = 3 };

typedef struct Trial {
    Arena arena;
    size_t size;
    FILE *in, *out;
} Trial;

static void require(bool promise, const char *what) {
    if (!promise) {
        fprintf(stderr, "broken promise: %s\n", what);
        abort();
    }
}

static bool chosen(const Trial *trial, int bit) {
    return hash_word(trial->size) >> bit & 1;
}

static Profile *load(Trial *trial, const ParseOptions *options) {
    Profile *profile = profile_new(&trial->arena, strings_new(&trial->arena), NULL);
    parse_stream(profile, options, trial->in, "fuzz");
    parse_finish(profile);
    if (profile->events.count > 0 && !options->keep_sites && chosen(trial, 23) &&
        profile_find_event(profile, intern(profile->strings, span_of(CALLS_EVENT))) == NONE)
        invocations_define(profile);
    return profile;
}

static Ids events_of(const Profile *profile) {
    static const EventId EVENTS[MOST_EVENTS] = {0, 1, 2};
    return (Ids){EVENTS, profile->events.count < MOST_EVENTS ? profile->events.count : MOST_EVENTS};
}

static Analysis analyse(Trial *trial, const Profile *profile, LabelStyle style) {
    return analysis_new(&trial->arena, profile, events_of(profile), style);
}

/* Renamed, filtered and grouped. */
static const Profile *reshape(Trial *trial, const Profile *profile, Grouping grouping) {
    static const char *const PATTERNS[FILTER_KINDS] = {"a", "b", "[c-e]"};
    Arena *arena = &trial->arena;
    /* --annotate is to find no file of this machine. */
    Renaming renaming = {0};
    PUSH(arena, renaming.files, substitution_new(arena, "", "s|^|/dev/null/|"));
    Filters filters = {0};
    for (int kind = 0; kind < FILTER_KINDS; kind++)
        if (chosen(trial, 12) && chosen(trial, 13 + kind))
            searches_add(arena, &filters.searches[kind], pattern_new(arena, "", PATTERNS[kind]));
    const Ids events = events_of(profile);
    return regroup(filters_apply(&filters, regroup_rename(profile, &renaming, events), events),
                   grouping, events);
}

static void check_costs(Trial *trial, const Analysis *analysis) {
    const Costs *costs = analysis->costs;
    bool negative = costs->negative;
    const Cost *arcs = analysis->profile->events.at[costs->event].columns[COLUMN_ARC];
    for (ArcId a = 0; a < analysis->profile->arcs.count; a++)
        negative |= arcs[a] < 0;
    const Cost *contexts = analysis->profile->events.at[costs->event].columns[COLUMN_CONTEXT];
    for (ContextId c = 0; c < analysis->profile->contexts.count; c++)
        negative |= contexts[c] < 0;
    if (negative)
        return;
    for (NodeId node = 0; node < analysis->graph->node_count; node++)
        require(costs->self[node] <= costs->cumulative[node] &&
                    costs->cumulative[node] <= costs->total,
                "self <= cumulative <= total");
    const PathOptions options = {.direction = chosen(trial, 16) ? CALLERS : CALLEES,
                                 .fold_cycles = chosen(trial, 17),
                                 .least = costs->total / 50,
                                 .conserve = true};
    const Paths paths = paths_find(&trial->arena, analysis, 0, options);
    Cost sum = 0;
    for (uint32_t i = 0; i < paths.count; i++) {
        require(paths.at[i].rest >= 0, "children fit their parent");
        sum += paths.at[i].rest;
    }
    require(sum == costs->total - costs->unattributed, "paths add up to the self costs");
}

static void write_spots(Trial *trial, Report report) {
    ReportOptions options = *report.options;
    options.grouping = chosen(trial, 19) ? GROUP_BY_LINE : GROUP_BY_SOURCE;
    options.cycles = options.per_call = options.annotate = false;
    options.only_lines = true;
    report.options = &options;
    report.analysis = spots_analyse(&trial->arena, &report.analysis,
                                    chosen(trial, 19) ? SPOT_LINE : SPOT_FILE, options.labels);
    view_flat(&report);
    format_json(&report);
    format_html(&report);
    const Comparison comparison = compare(&trial->arena, report.analysis, report.analysis);
    for (uint32_t i = 0; i < comparison.pairs.count; i++)
        require(comparison.pairs.at[i].function[BEFORE] == comparison.pairs.at[i].function[AFTER],
                "a line is paired with itself");
}

static void write_views(Trial *trial, Report report, const Profile *ungrouped) {
    static void (*const WRITERS[])(const Report *) = {
        view_flat,  view_graph, view_tree,   view_annotate,   view_info,
        format_dot, format_csv, format_json, format_markdown, format_html};
    for (size_t i = 0; i < COUNT_OF(WRITERS); i++)
        WRITERS[i](&report);
    if (chosen(trial, 1) && !chosen(trial, 20) &&
        report.analysis.event_count == ungrouped->events.count)
        format_callgrind(&report);
    write_spots(trial, report);
    const Comparison comparison =
        compare(&trial->arena, analyse(trial, ungrouped, (LabelStyle){0}), report.analysis);
    Verdict verdicts[MOST_EVENTS];
    for (uint32_t e = 0; e < report.analysis.event_count; e++)
        verdicts[e] =
            verdict_on(&comparison, e,
                       (Limits){{ONE_PERCENT, 9, ONE_PERCENT, chosen(trial, 22) ? 2 : NO_LIMIT}});
    ReportOptions plain = *report.options;
    plain.annotate = false;
    plain.has_gate = chosen(trial, 24);
    Report compared = report;
    compared.options = &plain;
    compared.comparison = &comparison;
    compared.verdicts = verdicts;
    static void (*const DIFF_WRITERS[])(const Report *) = {
        view_diff, view_tree_diff, format_tsv, format_json, format_markdown, format_html};
    for (size_t i = 0; i < COUNT_OF(DIFF_WRITERS); i++)
        DIFF_WRITERS[i](&compared);
    format_folded(&report); /* last, since they refuse negative costs */
    format_folded_diff(&compared);
}

static void run(void *argument) {
    Trial *trial = argument;
    Arena *arena = &trial->arena;
    const ParseOptions parse = {.split_contexts = chosen(trial, 0),
                                .keep_sites = chosen(trial, 1),
                                .keep_addresses = chosen(trial, 1) && chosen(trial, 20),
                                .keep_contexts = true,
                                .keep_parts = true};
    const Profile *profile = load(trial, &parse);
    if (profile->events.count == 0)
        return;

    ReportOptions options = {
        .selection = {.min_percent = ONE_PERCENT / 10,
                      .threshold = chosen(trial, 2) ? NO_PERCENT : 99 * ONE_PERCENT,
                      .sort = (SortKey)(chosen(trial, 3) + 2 * chosen(trial, 4)),
                      .limit = 30},
        .grouping = chosen(trial, 5) && chosen(trial, 6)
                        ? (Grouping)(1 + trial->size % GROUP_BY_OBJECT)
                        : GROUP_BY_FUNCTION,
        .labels.short_names = chosen(trial, 7),
        .cycles = chosen(trial, 17),
        .callers = chosen(trial, 16),
        .fit_tree = chosen(trial, 18),
        .per_call = chosen(trial, 8),
        .annotate = chosen(trial, 1),
        .fit_page = chosen(trial, 18),
        .context = 2,
    };
    if (chosen(trial, 9))
        searches_add(arena, &options.selection.match,
                     pattern_new(arena, "", chosen(trial, 21) ? "a" : "a:b...c[d]"));
    const Analysis analysis =
        analyse(trial, reshape(trial, profile, options.grouping), options.labels);
    selection_settle(arena, &options.selection, &analysis, 1);
    check_costs(trial, &analysis);
    Output out = output_new(arena, fileno(trial->out));
    out.width = chosen(trial, 10) ? 60 : 0;
    out.color = chosen(trial, 11);
    write_views(trial, (Report){arena, &out, &options, .analysis = analysis}, profile);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    Errors errors = {0};
    Trial trial = {
        .size = size, .in = fmemopen((void *)data, size, "r"), .out = fopen("/dev/null", "w")};
    arena_init(&trial.arena, &errors);
    if (!error_guard(&errors, run, &trial))
        require(errors.message[0] != '\0', "an error has a message");
    arena_clear(&trial.arena);
    fclose(trial.in);
    fclose(trial.out);
    return 0;
}
