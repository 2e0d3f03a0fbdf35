#include "report/branches.h"

#include "profile/number.h"
#include "report/rows.h"

static const Label *label_pairs(const Report *report) {
    const Comparison *comparison = report->comparison;
    Label *labels = NEW(report->arena, Label, comparison->pairs.count);
    for (uint32_t i = 0; i < comparison->pairs.count; i++)
        labels[i] = *comparison_label(comparison, comparison->pairs.at[i]);
    return labels;
}

static Cost weight_of(const Report *report, uint32_t frame, bool by_change) {
    if (!report->comparison)
        return report->analysis.costs->cumulative[frame];
    const Changes changes =
        comparison_changes(report->comparison, report->comparison->pairs.at[frame], 0);
    return by_change ? cost_max(cost_size(changes.cumulative.difference),
                                cost_size(changes.self.difference))
                     : cost_max(changes.cumulative.value[BEFORE], changes.cumulative.value[AFTER]);
}

static Branches choose(const Report *report, Percent usual, bool by_change) {
    const Selection *selection = &report->options->selection;
    const Comparison *comparison = report->comparison;
    const Label *labels = comparison ? label_pairs(report) : report->analysis.graph->labels;
    const uint32_t count =
        comparison ? comparison->pairs.count : report->analysis.graph->function_count;
    bool *matches = NEW(report->arena, bool, count);
    bool *hidden = NEW(report->arena, bool, count);
    Cost heaviest = 0;
    Cost most_changed = 0;
    for (uint32_t i = 0; i < count; i++) {
        hidden[i] = selection_excludes(selection, &labels[i]);
        matches[i] = !hidden[i] && selection_matches(selection, &labels[i]);
        heaviest = matches[i] ? cost_max(heaviest, weight_of(report, i, false)) : heaviest;
        if (matches[i] && by_change)
            most_changed = cost_max(most_changed, weight_of(report, i, true));
    }
    const bool has_match = selection_has_match(selection);
    const Cost total = (comparison ? &comparison->side[BEFORE] : &report->analysis)->costs->total;
    const Cost scale = by_change ? most_changed : has_match ? heaviest : total;
    const Cost least = selection->min_percent == NO_PERCENT
                           ? cost_at_percent(scale, usual)
                           : cost_at_percent(total, selection->min_percent);
    PathOptions options = {.direction = report->options->callers ? CALLERS : CALLEES,
                           .fold_cycles = report->options->cycles,
                           .least = least,
                           .matches = has_match ? matches : NULL};
    /* A change can be tiny, and there is no end to the estimated paths that cost as much. */
    if (by_change && selection->min_percent == NO_PERCENT)
        options.least_estimate = cost_at_percent(heaviest, ONE_PERCENT / 100);
    return (Branches){options, labels, count, hidden, scale, by_change};
}

Branches branches_choose(const Report *report, Percent usual) {
    return choose(report, usual, false);
}

Branches branches_of_changes(const Report *report, Percent usual) {
    Branches branches = choose(report, usual, true);
    const Cost noise = report->verdicts->limits.of[LIMIT_NOISE];
    if (noise >= branches.options.least)
        branches.options.least = noise + (noise < INT64_MAX);
    return branches;
}

Sentences branches_omissions(const Report *report, const Branches *branches, Paths paths,
                             Cost least) {
    Arena *arena = report->arena;
    const Comparison *comparison = report->comparison;
    const Selection *selection = &report->options->selection;
    const Costs *old = comparison ? comparison->side[BEFORE].costs : report->analysis.costs;
    const char *limits = paths_limits_met(arena, paths);
    Sentences all = {0};
    if (paths.count == 0)
        PUSH(arena, all,
             formatted(arena, "No %s has a %s to show.",
                       branches->options.matches ? "match" : "call path",
                       branches->by_change ? "change" : "cost"));
    if (paths.cut & CUT_BY_LIMIT)
        PUSH(arena, all,
             formatted(arena, "Not shown: all but the heaviest %s paths (%s shows more).",
                       number_grouped(paths.count).text,
                       selection->is_blame ? "comparing the two files" : "-n 0"));
    else if (paths.cut & CUT_BY_COST)
        PUSH(arena, all,
             formatted(arena, "Not shown: paths that %s under %s, or %s%% (see --min-percent).",
                       branches->by_change ? "changed by" : "cost",
                       number_grouped(cost_max(least, 1)).text,
                       number_percent(least, cost_size(old->total)).text));
    if (paths.cut & CUT_AS_ESTIMATE)
        PUSH(arena, all,
             formatted(arena, "Not shown: estimated paths that cost under %s (see --min-percent).",
                       number_grouped(branches->options.least_estimate).text));
    if (*limits)
        PUSH(arena, all, formatted(arena, "Not shown: paths %s.", limits));
    if (selection->exclude.count > 0)
        PUSH(arena, all, "Not shown: what --exclude matches; what is under it moves up.");
    if (report->analysis.costs->negative || old->negative)
        PUSH(arena, all, "Not shown: negative costs, which a tree cannot share out.");
    return all;
}

const char *branches_advice(const Report *report) {
    const Origin *origin = report->analysis.profile->origin;
    bool by_valgrind = false;
    FOR_EACH_ID (creator, origin->creators.ids) {
        const char *name = profile_string(report->analysis.profile, creator);
        if (starts_with(name, "cgreport"))
            return "A merged profile keeps no stacks; read the files that it was made of.";
        by_valgrind |= starts_with(name, "callgrind");
    }
    if (origin->lost_order)
        return "Xdebug's stacks are exact only where its records nest, and these do not.";
    return by_valgrind ? "For exact stacks, record with valgrind --separate-callers=N, where N is "
                         "their depth; 10 comes close."
                       : "Exact stacks come from Xdebug, and from valgrind --separate-callers=N.";
}
