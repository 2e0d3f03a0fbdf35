#include "view/page.h"

#include "base/utf8.h"
#include "profile/derive.h"
#include "profile/event.h"
#include "report/branches.h"

#include <inttypes.h>

/* Header */

void page_key(Output *out, const char *key) {
    out_styled(out, STYLE_HEADING, span_of(key));
    out_spaces(out, strlen(key) < HEADER_INDENT ? HEADER_INDENT - strlen(key) : 1);
}

void page_command(const Report *report, const char *key, const Profile *profile) {
    const StringSet *commands = &profile->origin->commands;
    if (commands->ids.count == 0)
        return;
    const uint32_t others = commands->ids.count - 1;
    Text more = text_new(report->arena);
    if (others > 0)
        text_format(&more, " (and %u other%s)", others, plural(others));
    page_key(report->out, key);
    out_fitted(report->out, STYLE_PLAIN,
               span_of(string_set_sorted(report->arena, commands, profile->strings)[0]),
               out_room(report->out, more.length));
    out_span(report->out, text_span(&more));
    out_end_line(report->out);
}

void page_unattributed(const Report *report, const char *which, const Costs *costs) {
    if (costs->unattributed == 0)
        return;
    page_key(report->out, "");
    out_paragraph(report->out, HEADER_INDENT,
                  "%s%s (%s%%) is unattributed: calls record it, and no function does", which,
                  number_grouped(costs->unattributed).text,
                  number_percent(costs->unattributed, costs->total).text);
}

void page_growth(const Report *report, EventId event, const Profile *const *profiles,
                 size_t count) {
    if (!event_is_growth(report->analysis.profile, event))
        return;
    Text peaks = text_new(report->arena);
    for (size_t i = 0; i < count && profiles[i]->origin->peak > 0; i++) {
        const Cost peak = profiles[i]->origin->peak;
        text_add(&peaks, i == 0 ? "; the peak was " : ", and is ");
        text_format(&peaks, "%s (%s)", number_grouped(peak).text,
                    phrase_quantity(report, event, peak));
    }
    page_key(report->out, "");
    out_paragraph(report->out, HEADER_INDENT,
                  "summed over all calls, with nothing off for what was freed%s",
                  text_string(&peaks));
}

void page_filters(const Report *report, const char *which, const Analysis *analysis) {
    const char *filters = phrase_filters(report->arena, analysis->profile);
    const Costs *costs = analysis->costs;
    if (!*filters)
        return;
    page_key(report->out, "Filter:");
    if (analysis->profile->origin->was_filtered)
        out_paragraph(report->out, HEADER_INDENT, "%s, on the %s run", filters, which);
    else
        out_paragraph(report->out, HEADER_INDENT, "%s keeps %s%%%s of the %s run's %s", filters,
                      number_percent(costs->total, costs->whole).text,
                      out_mark(report->out, costs->total_accuracy), which,
                      number_grouped(costs->whole).text);
}

static void put_total(const Report *report, const char *key, const Costs *costs) {
    Output *out = report->out;
    page_key(out, key);
    out_paragraph(out, HEADER_INDENT, "%s%s %s", number_grouped(costs->total).text,
                  out_mark(report->out, costs->total_accuracy),
                  phrase_event(report, costs->event, costs->total));
    page_growth(report, costs->event, &report->analysis.profile, 1);
    if (costs->total < 0) {
        page_key(out, "");
        out_paragraph(out, HEADER_INDENT,
                      "a negative total: a positive percentage is a negative cost");
    }
    page_unattributed(report, "of which ", costs);
}

static void put_other_events(const Report *report) {
    const Analysis *analysis = &report->analysis;
    const Profile *profile = analysis->profile;
    bool shown[MAX_EVENTS] = {false};
    for (uint32_t e = 0; e < analysis->event_count; e++)
        shown[analysis->costs[e].event] = true;
    Text others = text_new(report->arena);
    for (EventId e = 0; e < profile->events.count; e++)
        if (!shown[e])
            text_add_item(&others, " ", profile_string(profile, profile->events.at[e].name));
    const char *addable = events_addable(report->arena, profile);
    if (*addable)
        text_add_item(&others, " ", addable);
    if (others.length == 0)
        return;
    page_key(report->out, "Also:");
    out_paragraph(report->out, HEADER_INDENT, "%s (choose with --event)", text_string(&others));
}

void page_caveats(const Report *report, const char *which, const Profile *profile) {
    const char *caveats[CAVEAT_KINDS];
    phrase_caveats(report->arena, profile->origin, caveats);
    for (int i = 0; i < CAVEAT_KINDS; i++) {
        if (!*caveats[i])
            continue;
        page_key(report->out, "Note:");
        out_paragraph(report->out, HEADER_INDENT, "%s%s", which, caveats[i]);
    }
}

void page_header(const Report *report) {
    const Analysis *analysis = &report->analysis;
    page_command(report, "Command:", analysis->profile);
    for (uint32_t e = 0; e < analysis->event_count; e++)
        put_total(report, e == 0 ? "Total:" : "", &analysis->costs[e]);
    page_filters(report, "whole", analysis);
    put_other_events(report);
    page_caveats(report, "", analysis->profile);
    out_end_line(report->out);
}

/* Labels */

const char *page_label_heading(const Report *report) {
    const Grouping grouping = report->options->grouping;
    return grouping == GROUP_BY_FUNCTION ? "file:function"
           : grouping == GROUP_BY_LINE   ? "file:line function"
                                         : phrase_noun(report);
}

void page_name(Output *out, Span name, size_t reserved) {
    const size_t room = out_room(out, reserved);
    out_fitted(out, STYLE_PLAIN, phrase_abridged(out, name, room), room);
}

/* To fit, a label loses its arguments, object and file, and then all that abridge() takes. */
void page_label(const Report *report, const Label *label, size_t reserved) {
    Output *out = report->out;
    if (out->muted)
        return;
    if (out->width == 0 && !out->color) {
        out_text(out, label->text);
        return;
    }
    Span file = span_between(label->text, label->title.at);
    Span object = span_of(span_end(label->title));
    Span title = label->title;
    const bool is_line = label->line != NONE; /* and so keeps its file */
    const size_t width = utf8_width(span_of(label->text));
    const size_t least =
        width <= out_room(out, reserved)
            ? 0
            : utf8_width(phrase_abridged(out, title, 0)) + (is_line ? utf8_width(file) : 0);
    out_make_room(out, least, reserved);
    const size_t room = out_room(out, reserved);
    if (width > room) {
        title = phrase_gist(out, title);
        const size_t needed = utf8_width(file) + utf8_width(title);
        if (needed + utf8_width(object) > room)
            object.length = 0;
        if (needed > room) {
            out_fitted(out, STYLE_PLAIN, is_line ? file : span_of(""),
                       out_room(out, reserved + LEAST_ROOM));
            page_name(out, label->title, reserved);
            return;
        }
    }
    out_styled(out, is_line ? STYLE_PLAIN : STYLE_FAINT, file);
    out_span(out, title);
    out_styled(out, STYLE_FAINT, object);
}

void page_node(const Report *report, NodeId node, bool tagged, size_t reserved) {
    const Graph *graph = report->analysis.graph;
    if (graph_is_cycle(graph, node)) {
        out_styled(report->out, STYLE_CYCLE, graph->labels[node].title);
    } else if (tagged && graph->unit[node] != node) {
        char tag[32];
        snprintf(tag, sizeof tag, " <cycle %u>", graph_cycle_number(graph, node));
        page_label(report, &graph->labels[node], reserved + strlen(tag));
        out_styled(report->out, STYLE_CYCLE, span_of(tag));
    } else {
        page_label(report, &graph->labels[node], reserved);
    }
}

/* Figures */

Style page_heat(const Costs *costs, Cost cost) {
    const Cost size = cost_size(cost);
    const Cost total = cost_size(costs->total);
    return size > total / 10 ? STYLE_HOT : size > total / 100 ? STYLE_WARM : STYLE_PLAIN;
}

void page_count_cell(Table *table, const Costs *costs, Cost cost, Accuracy accuracy) {
    table_marked_cell(table, page_heat(costs, cost), number_grouped(cost).text,
                      out_mark(table->out, accuracy));
}

void page_percent_cell(Table *table, const Costs *costs, Cost cost, Accuracy accuracy) {
    table_marked_cell(table, page_heat(costs, cost), number_percent(cost, costs->total).text,
                      out_mark(table->out, accuracy));
}

Number page_calls(const Graph *graph, NodeId node, bool split) {
    const Cost inner = graph->inner_calls[node];
    Number number = {"-"};
    if (graph->has_counts && (!split || inner == 0))
        number = number_plain(graph->calls[node]);
    else if (graph->has_counts)
        snprintf(number.text, sizeof number.text, "%" PRId64 "+%" PRId64,
                 graph_outside_calls(graph, node), inner);
    return number;
}

/* Footnotes */

static void add_reason(Text *reasons, uint32_t count, uint32_t all, const char *reason) {
    if (count == 0)
        return;
    text_add_item(reasons, ", ", count < all ? number_grouped(count).text : "");
    text_format(reasons, "%s%s", count < all ? " " : "", reason);
}

void page_hidden(const Report *report, Hidden hidden) {
    const Costs *costs = report->analysis.costs;
    const uint32_t count = hidden_count(hidden);
    if (count == 0)
        return;
    Text reasons = text_new(report->arena);
    add_reason(&reasons, hidden.unmatched, count, "not matched");
    add_reason(&reasons, hidden.small, count, "too small");
    add_reason(&reasons, hidden.beyond_limit, count,
               report->options->selection.is_blame ? "compare the two files to see all"
                                                   : "past the limit (see -n)");
    out_end_line(report->out);
    if (report->comparison)
        out_paragraph(report->out, 0, "Not shown: %s more changed %s; %s.",
                      number_grouped(count).text, phrase_nouns(report, count),
                      text_string(&reasons));
    else
        out_paragraph(report->out, 0, "Not shown: %s more %s, %s%% of self cost; %s.",
                      number_grouped(count).text, phrase_nouns(report, count),
                      number_percent(hidden.self, costs->total - costs->unattributed).text,
                      text_string(&reasons));
    if (hidden.none_matched && report->options->grouping == GROUP_BY_FUNCTION &&
        report->options->selection.match.count > 0)
        out_paragraph(report->out, 0,
                      "--match goes by the name alone; see also --match-file and --match-object.");
}

void page_calls_cell(Table *table, const Graph *graph, NodeId node, bool split) {
    table_marked_cell(table, STYLE_PLAIN, page_calls(graph, node, split).text,
                      out_mark(table->out, graph->has_counts
                                               ? graph_accuracy(graph, node, ESTIMATED_CALLS)
                                               : ACCURACY_EXACT));
}

static const char *why_bounded(const Report *report) {
    Text text = text_new(report->arena);
    text_format(&text,
                "* An upper bound: this %s %s, and the profile does not hold its exact share.",
                phrase_noun(report),
                grouping_splits_functions(report->options->grouping)
                    ? "makes calls that can come back to it"
                    : "is in a cycle");
    return report->comparison
               ? "* Approximate: the old or the new cumulative cost is an upper bound."
               : text_string(&text);
}

static void put_why_estimated(const Report *report) {
    const Origin *origin = report->analysis.profile->origin;
    const char *why = NULL;
    for (uint32_t e = 0; e < report->analysis.event_count; e++)
        if (origin_has(origin, MARK_RAW_GROWTH) &&
            event_has_growth(report->analysis.profile, report->analysis.costs[e].event))
            why =
                "calls have Xdebug's own figures for memory, which leave out what was freed within them. Self costs are exact.";
    if (origin_has(origin, MARK_ESTIMATES))
        why =
            origin->filters.ids.count > 0
                ? "the profiler only guesses what each call costs."
                : "the profiler only guesses what each call costs. Self costs and counts of calls are exact.";
    if (why)
        out_paragraph(report->out, 2, "~ An estimate: %s See cgreport(7).", why);
    else if (report->options->annotate || grouping_splits_functions(report->options->grouping))
        out_paragraph(
            report->out, 2,
            "~ An estimate: stacks have no lines, so their costs are shared out in proportion. See cgreport(7).");
    else
        out_paragraph(
            report->out, 2,
            "~ An estimate: where a %s lies on several stacks, its cost is shared out in proportion. %s",
            phrase_noun(report), branches_advice(report));
}

void page_marks(const Report *report) {
    const unsigned marks = report->out->marks;
    if (marks >> ACCURACY_UPPER_BOUND & 1) {
        out_end_line(report->out);
        out_paragraph(report->out, 2, "%s See cgreport(7).", why_bounded(report));
    }
    if (marks >> ACCURACY_ESTIMATE & 1) {
        out_end_line(report->out);
        put_why_estimated(report);
    }
}
