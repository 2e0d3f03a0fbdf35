/* A comment for a pull request: the verdict, then a table, and then the blame in folded sections.
 */
#include "base/text.h"
#include "format/comment.h"
#include "format/format.h"
#include "names/abridge.h"
#include "profile/event.h"
#include "report/facts.h"
#include "report/footnote.h"
#include "report/phrase.h"
#include "report/suite.h"

enum { LABEL_WIDTH = 100, MOST_EXPLAINED = 20, MOST_BLAMED = 10 };

/* Parts of every kind of comment */

static void put_label_cell(Comment *comment, const Label *label) {
    Text *text = &comment->out->scratch;
    text->length = 0;
    text_add_span(text, span_between(label->text, label->title.at));
    abridge(label->title, LABEL_WIDTH, text);
    text_add(text, span_end(label->title));
    comment_add(comment, "| ");
    comment_cell_code(comment, text_span(text));
    comment_add(comment, " ");
}

static void put_cell(Comment *comment, Number figure, Accuracy accuracy) {
    comment_add(comment, "| ");
    comment_figure(comment, figure.text, accuracy);
    comment_add(comment, " ");
}

static void put_name_cell(Comment *comment, const char *name) {
    comment_add(comment, "| ");
    comment_cell_code(comment, span_of(name));
    comment_add(comment, " ");
}

/* An item of a list, unless the text is empty. Returns whether there was room. */
static bool put_item(Comment *comment, const char *key, const char *text) {
    if (*text) {
        comment_add(comment, "- %s: ", key);
        comment_code(comment, span_of(text));
        comment_add(comment, "\n");
    }
    return comment_keep(comment);
}

/* `key` is "Command", "Old command" or "New command". */
static void put_command(Comment *comment, const char *key, const Analysis *analysis) {
    const StringSet *set = &analysis->profile->origin->commands;
    if (set->ids.count == 0)
        return;
    comment_add(comment, "- %s: ", key);
    comment_code(comment, span_of(string_set_sorted(comment->text.arena, set,
                                                    analysis->profile->strings)[0]));
    comment_add(comment, "%s\n", set->ids.count > 1 ? ", and others" : "");
    comment_keep(comment);
}

/* The remarks on each event's total, as the text report has them. */
static void put_remarks(Comment *comment, const Report *report, uint32_t event) {
    const Report narrowed = report_in_event(report, event);
    const Facts facts = facts_find(&narrowed);
    for (const Fact *fact = facts.at; fact < facts.at + facts.count; fact++) {
        if (fact->kind != FACT_REMARK)
            continue;
        comment_add(comment, "- %s%s", fact->key, *fact->key ? " " : "");
        if (!*fact->key || report->analysis.event_count > 1) {
            comment_code(comment, span_of(analysis_event_name(&report->analysis, event)));
            comment_add(comment, ": ");
        }
        comment_code(comment, span_of(fact->lead));
        comment_text(comment, fact->text);
        comment_add(comment, "\n");
        comment_keep(comment);
    }
}

/* All that qualifies the figures of a profile or a comparison, the gravest first. */
static void put_caveats(Comment *comment, const Report *report) {
    const Facts facts = facts_find(report);
    for (const Fact *fact = facts.at; fact < facts.at + facts.count; fact++) {
        if (fact->kind != FACT_CAVEAT)
            continue;
        comment_add(comment, "- **%s ", report->comparison ? fact->key : "The profile is");
        comment_text(comment, fact->text);
        comment_add(comment, "**\n");
        comment_keep(comment);
    }
    for (uint32_t e = 0; e < report->analysis.event_count; e++)
        put_remarks(comment, report, e);
}

/* A paragraph that is kept whatever the limit, unless it is empty. */
static void put_note(Comment *comment, const char *text) {
    if (!*text)
        return;
    comment_add(comment, "\n");
    comment_text(comment, text);
    comment_add(comment, "\n");
    comment_close(comment);
}

static void put_omitted(Comment *comment, const Report *report, Hidden hidden, uint32_t for_room) {
    put_note(comment, footnote_hidden(report, hidden));
    if (for_room > 0)
        put_note(comment,
                 formatted(report->arena,
                           "Not shown: %s more %s%s, to keep within the size of a comment.",
                           number_grouped(for_room).text, report->comparison ? "changed " : "",
                           phrase_nouns(report, for_room)));
}

static void finish(Comment *comment, const Report *report) {
    put_note(comment, footnote_moves(report));
    for (Accuracy accuracy = ACCURACY_UPPER_BOUND; accuracy <= ACCURACY_ESTIMATE; accuracy++)
        if (comment->out->marks >> accuracy & 1)
            put_note(comment, formatted(report->arena, "%s %s", number_mark(accuracy),
                                        footnote_mark(report, accuracy)));
    comment_write(comment);
}

/* One profile */

static void put_flat_row(Comment *comment, const Report *report, FunctionId f) {
    const Graph *graph = report->analysis.graph;
    put_label_cell(comment, &graph->labels[f]);
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const Costs *costs = &report->analysis.costs[e];
        const Cost figures[] = {costs->cumulative[f], costs->self[f]};
        const Accuracy marks[] = {costs->accuracy[f], graph_accuracy(graph, f, ESTIMATED_SELF)};
        for (size_t i = 0; i < COUNT_OF(figures); i++) {
            Number number = report->options->counts ? number_grouped(figures[i])
                                                    : number_percent(figures[i], costs->total);
            memcpy(strchr(number.text, '\0'), "%", report->options->counts ? 0 : sizeof "%");
            put_cell(comment, number, marks[i]);
        }
    }
    if (graph->has_counts)
        put_cell(comment, number_grouped(graph->calls[f]),
                 graph_accuracy(graph, f, ESTIMATED_CALLS));
    comment_add(comment, "%s|\n", graph->has_counts ? "" : "| - ");
}

static bool put_flat_headings(Comment *comment, const Report *report) {
    comment_add(comment, "\n| %s ", phrase_noun(report));
    for (uint32_t i = 0; i < 2 * report->analysis.event_count; i++) {
        comment_add(comment, "| %s ", i % 2 ? "self" : "cumulative");
        comment_cell_code(comment, span_of(analysis_event_name(&report->analysis, i / 2)));
        comment_add(comment, " ");
    }
    comment_add(comment, "| calls%s |\n|:--|--:|",
                grouping_splits_functions(report->options->grouping) ? " made" : "");
    for (uint32_t e = 0; e < report->analysis.event_count; e++)
        comment_add(comment, "--:|--:|");
    comment_add(comment, "\n");
    return comment_keep(comment);
}

static void put_profile(Comment *comment, const Report *report) {
    const Analysis *analysis = &report->analysis;
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        comment_add(comment, "%s Total: ", e == 0 ? "###" : "-");
        comment_figure(comment, number_grouped(analysis->costs[e].total).text,
                       analysis->costs[e].total_accuracy);
        comment_add(comment, " ");
        comment_code(comment, span_of(phrase_event(report, analysis->costs[e].event,
                                                   analysis->costs[e].total)));
        comment_add(comment, e == 0 ? "\n\n" : "\n");
        comment_keep(comment);
    }
    put_command(comment, "Command", analysis);
    put_caveats(comment, report);

    const Rows rows = rows_of_nodes(report, &report->options->selection, NO_CYCLES);
    uint32_t shown = 0;
    for (bool fits = put_flat_headings(comment, report); fits && shown < rows.ids.count;
         shown += fits) {
        put_flat_row(comment, report, rows.ids.at[shown]);
        fits = comment_keep(comment);
    }
    put_note(comment, footnote_no_costs(report));
    put_omitted(comment, report, rows.hidden, rows.ids.count - shown);
}

/* Changes */

static void put_change_cells(Comment *comment, Change change) {
    for (int side = BEFORE; side < SIDES; side++)
        put_cell(comment, number_grouped(change.value[side]),
                 change.value[side] ? change.accuracy : ACCURACY_EXACT);
    put_cell(comment, number_signed(change.difference), change.accuracy);
}

static void put_percent_cell(Comment *comment, Change change) {
    put_cell(comment, number_relative(change.difference, change.value[BEFORE]), change.accuracy);
}

static void put_pair(Comment *comment, const Comparison *comparison, Pair pair) {
    const Changes changes = comparison_changes(comparison, pair, 0);
    put_label_cell(comment, comparison_label(comparison, pair));
    put_change_cells(comment, changes.self);
    if (pair.function[BEFORE] != NONE && pair.function[AFTER] != NONE)
        put_percent_cell(comment, changes.self);
    else
        comment_add(comment, "| %s ", pair_status(pair));
    put_cell(comment, number_signed(changes.cumulative.difference), changes.cumulative.accuracy);
    put_cell(comment, number_signed(changes.calls.difference), changes.calls.accuracy);
    comment_add(comment, "|\n");
}

/* A folded section for a comparison in one event. Returns false if not even a row would fit. */
static bool put_blame(Comment *comment, const Report *report, const char *benchmark) {
    const Rows rows = rows_of_changes(report);
    const Change total = report->verdicts->total;
    if (rows.ids.count + hidden_count(rows.hidden) == 0)
        return true;
    comment_add(comment, "\n<details>\n<summary>What changed in ");
    if (benchmark) {
        comment_html_code(comment, span_of(benchmark));
        comment_add(comment, ": ");
    }
    comment_html_code(comment, span_of(report->verdicts->event));
    comment_add(comment, " %s%s</summary>\n\n",
                total.value[BEFORE] ? number_relative(total.difference, total.value[BEFORE]).text
                                    : number_signed(total.difference).text,
                number_mark(total.accuracy));
    if (rows.ids.count > 0)
        comment_add(
            comment,
            "| %s | old self | new self | change | percent | cumulative change | calls change |\n"
            "|:--|--:|--:|--:|--:|--:|--:|\n",
            phrase_noun(report));
    uint32_t shown = 0;
    for (; shown < rows.ids.count; shown++) {
        put_pair(comment, report->comparison, report->comparison->pairs.at[rows.ids.at[shown]]);
        if (!comment_keep(comment))
            break;
    }
    if (shown == 0 && (rows.ids.count > 0 || !comment_keep(comment)))
        return false;
    put_omitted(comment, report, rows.hidden, rows.ids.count - shown);
    comment_add(comment, "\n</details>\n");
    comment_close(comment);
    return true;
}

static void put_verdict(Comment *comment, bool fails) {
    comment_add(comment, "### %s: ",
                fails ? "\xe2\x9d\x8c FAIL" : "\xe2\x9c\x85 PASS"); /* a cross, a tick */
}

/* Ends the heading of a gate that passed. */
static void put_limits(Comment *comment, const Report *report) {
    comment_add(comment, " (limits: ");
    comment_code(comment, span_of(facts_limits(report)));
    comment_add(comment, ")");
}

static void put_totals_headings(Comment *comment, const Report *report) {
    const bool has_gate = report->options->has_gate;
    const bool shows_kept = report->suite && report->suite->shows_kept;
    comment_add(comment, "\n%s| event | old | new | change | percent |%s%s\n",
                report->suite ? "| benchmark " : "",
                shows_kept ? " kept of old | kept of new |" : "",
                has_gate ? " limit | verdict |" : "");
    comment_add(comment, "%s|:--|--:|--:|--:|--:|%s%s\n", report->suite ? "|:--" : "",
                shows_kept ? "--:|--:|" : "", has_gate ? "--:|:--|" : "");
    comment_close(comment);
}

/* The rest of a row of totals. Two files are a benchmark too. */
static void put_totals(Comment *comment, const Report *report, const Benchmark *benchmark,
                       uint32_t e) {
    const Verdict *verdict = &benchmark->verdicts[e];
    put_name_cell(comment, verdict->event);
    if (benchmark_is_compared(benchmark)) {
        put_change_cells(comment, verdict->total);
        put_percent_cell(comment, verdict->total);
        comment_add(comment, "%s",
                    verdict->is_noise && verdict->total.difference ? "(noise) " : "");
    } else {
        for (int side = BEFORE; side < SIDES; side++)
            put_cell(comment,
                     benchmark->has_total[side] ? number_grouped(verdict->total.value[side])
                                                : (Number){"-"},
                     benchmark_accuracy(benchmark, e, side));
        comment_add(comment, "| - | %s ", STANDING_NAMES[benchmark->standing]);
    }
    for (int side = BEFORE; report->suite && report->suite->shows_kept && side < SIDES; side++)
        put_cell(comment, benchmark_kept(benchmark, e, side),
                 benchmark_accuracy(benchmark, e, side));
    if (report->options->has_gate) {
        comment_add(comment, "| %s ", limits_phrase(report->arena, verdict->limits));
        comment_add(comment, "| %s ", benchmark_fails_in(benchmark, e) ? "**FAIL**" : "pass");
    }
    comment_add(comment, "|\n");
}

static void put_heading(Comment *comment, const Report *report, const Verdict *worst) {
    const bool passes = report->options->has_gate && !worst->fails;
    if (report->options->has_gate)
        put_verdict(comment, worst->fails);
    else
        comment_add(comment, "### ");
    comment_code(comment, span_of(worst->event));
    comment_add(comment, " ");
    comment_text(comment, verdict_phrase(report->arena, worst));
    if (passes)
        put_limits(comment, report);
    for (uint32_t e = 0; passes && e < report->analysis.event_count; e++) {
        if (verdict_spares_whole_run(&report->verdicts[e])) {
            comment_add(comment, "; but in ");
            comment_code(comment, span_of(report->verdicts[e].event));
            comment_add(comment, " ");
            comment_text(comment, verdict_whole_run(report->arena, &report->verdicts[e]));
            break;
        }
    }
    comment_add(comment, "\n");
}

static void put_comparison(Comment *comment, const Report *report) {
    const uint32_t count = report->analysis.event_count;
    const Benchmark both = {.verdicts = report->verdicts, .event_count = count};
    put_heading(comment, report, &report->verdicts[benchmark_worst_event(&both)]);
    put_totals_headings(comment, report);
    uint32_t omitted = 0;
    for (uint32_t e = 0; e < count; e++) {
        put_totals(comment, report, &both, e);
        omitted += !comment_keep(comment);
    }
    comment_add(comment, "\n");
    put_command(comment, "Old command", &report->comparison->side[BEFORE]);
    put_command(comment, "New command", &report->analysis);
    put_caveats(comment, report);
    for (uint32_t e = 0; e < count; e++)
        put_item(comment, "Event", phrase_formula(report->arena, &report->analysis, e));

    bool has_room = omitted == 0;
    for (uint32_t e = 0; e < count; e++) { /* each gets an equal share of what is left */
        const Report narrowed = report_in_event(report, e);
        const size_t used = comment->kept < COMMENT_SIZE ? comment->kept : COMMENT_SIZE;
        comment->limit = used + (COMMENT_SIZE - used) / (count - e);
        has_room &= put_blame(comment, &narrowed, NULL);
    }
    if (!has_room)
        comment_add(comment,
                    "\nNot shown: some of the events, to keep within the size of a comment.\n");
}

/* A suite */

/* Returns how many fitted. */
static uint32_t put_benchmarks(Comment *comment, const Report *report, Ids rows) {
    put_totals_headings(comment, report);
    for (uint32_t i = 0; i < rows.count; i++) {
        const Benchmark *benchmark = &report->suite->benchmarks.at[rows.at[i]];
        for (uint32_t e = 0; e < benchmark->event_count; e++) {
            put_name_cell(comment, benchmark->path);
            put_totals(comment, report, benchmark, e);
        }
        if (!comment_keep(comment))
            return i;
    }
    return rows.count;
}

static void put_problems(Comment *comment, const Suite *suite, Ids rows) {
    uint32_t omitted = 0;
    FOR_EACH_ID (i, rows) {
        const Benchmark *benchmark = &suite->benchmarks.at[i];
        if (benchmark->problem)
            omitted +=
                !put_item(comment, benchmark->standing >= STANDING_GONE ? "Fault" : "Warning",
                          benchmark->problem);
    }
    if (omitted > 0)
        comment_add(comment, "- Not shown: %s more of these.\n", number_grouped(omitted).text);
    comment_close(comment);
}

/* Returns whether there was room. */
static bool put_benchmark_blame(Comment *comment, const Report *report,
                                const Benchmark *benchmark) {
    const Report opened = suite_open_blame(report, benchmark, MOST_BLAMED);
    bool fits = true;
    for (uint32_t e = 0; fits && e < benchmark->event_count; e++) {
        const Report blame = report_in_event(&opened, e);
        fits = !benchmark_is_blamed_in(benchmark, e) || put_blame(comment, &blame, benchmark->path);
    }
    arena_release(opened.arena);
    return fits;
}

static void put_suite(Comment *comment, const Report *report) {
    const Suite *suite = report->suite;
    if (report->options->has_gate) {
        put_verdict(comment, suite_failure_count(suite) > 0);
        comment_add(comment, "%s", suite_verdict(report));
        if (suite_failure_count(suite) == 0)
            put_limits(comment, report);
        comment_add(comment, "%s\n\n%s.\n", suite_whole_runs(report), suite_census(report));
    } else {
        comment_add(comment, "### %s\n", suite_census(report));
    }
    Ids rows = suite_rows(report);
    const uint32_t wanted = rows.count;
    comment->limit = COMMENT_SIZE / 4 * 3; /* so that the blame has room, however many there are */
    rows.count = put_benchmarks(comment, report, rows);
    comment->limit += COMMENT_SIZE / 16;
    comment_add(comment, "\n");
    for (uint32_t i = 0; i < suite->filters.count; i++)
        put_item(comment, "Filter", suite->filters.at[i]);
    for (uint32_t i = 0; i < suite->formulas.count; i++)
        put_item(comment, "Event", suite->formulas.at[i]);
    put_problems(comment, suite, rows);

    comment->limit = COMMENT_SIZE;
    const Ids changed = suite_changed_most(report, rows);
    uint32_t explained = 0;
    while (explained < changed.count && explained < MOST_EXPLAINED &&
           put_benchmark_blame(comment, report, &suite->benchmarks.at[changed.at[explained]]))
        explained++;
    const char *omitted = suite_omissions(report, rows.count, changed.count - explained);
    if (*omitted)
        comment_add(comment, "\n%s%s\n", omitted,
                    rows.count < wanted ? " The table is cut to keep within the size of a comment."
                                        : "");
}

void format_markdown(const Report *report) {
    Comment comment = comment_new(report->out);
    (report->suite        ? put_suite
     : report->comparison ? put_comparison
                          : put_profile)(&comment, report);
    finish(&comment, report);
}
