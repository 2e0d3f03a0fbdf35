/* A comment for a pull request, with the verdict, a table, and the blame in folded sections. */
#include "write/markdown_syntax.h"

#include <ctype.h>

enum {
    MOST_EXPLAINED = 20, /* Nobody opens more folded sections than this. */
};

static Comment comment_new(Arena *arena) {
    return (Comment){text_new(arena), text_new(arena), .limit = COMMENT_SIZE};
}

/* Lists and notes */

/* Adds an item to a list, and returns whether there was room for it. */
static bool put_item(Comment *comment, const char *key, const char *text, const char *after) {
    comment_add(comment, "- %s ", key);
    comment_code(comment, text);
    comment_add(comment, "%s\n", after);
    return comment_keep(comment);
}

static void put_remark(Comment *comment, const Answer *answer, const Fact *fact) {
    comment_add(comment, "- %s%s", fact->key, *fact->key ? " " : "");
    if (!*fact->key || answer->events.count > 1) {
        comment_code(comment, answer->events.at[fact->event].name);
        comment_add(comment, ": ");
    }
    comment_code(comment, fact->lead);
    comment_text(comment, fact->text);
    comment_add(comment, "\n");
    comment_keep(comment);
}

static void put_runs_fact(Comment *comment, const Fact *fact) {
    comment_add(comment, "- %s ", fact->key);
    comment_text(comment, fact->text);
    comment_add(comment, "\n");
    comment_keep(comment);
}

/* Lists the facts of a suite or a history, any of which may hold names. */
static void put_items(Comment *comment, const Answer *answer) {
    FOR_EACH (Fact, fact, answer->facts)
        if (fact->kind == FACT_RUNS)
            put_runs_fact(comment, fact);
        else
            put_item(comment, fact->key,
                     formatted(comment->text.arena, "%s%s", fact->lead, fact->text), "");
}

/* Lists the commands, and then all that qualifies the figures, the gravest first. */
static void put_facts(Comment *comment, const Answer *answer) {
    FOR_EACH (Side, side, answer->sides) {
        const char *key = *side->name
                              ? formatted(comment->text.arena,
                                          "%c%s command:", toupper(*side->name), side->name + 1)
                              : "Command:";
        if (side->commands.count > 0)
            put_item(comment, key, side->command, side->commands.count > 1 ? ", and others" : "");
    }
    FOR_EACH (Fact, fact, answer->facts) {
        if (fact->kind != FACT_CAVEAT && fact->kind != FACT_RUN_FAULT)
            continue;
        const bool has_subject = fact->kind == FACT_RUN_FAULT || answer->sides.count > 1;
        comment_add(comment, "- **%s ", has_subject ? fact->key : "The profile is");
        comment_text(comment, fact->text);
        comment_add(comment, "**\n");
        comment_keep(comment);
    }
    FOR_EACH (Fact, fact, answer->facts)
        if (fact->kind == FACT_RUNS)
            put_runs_fact(comment, fact);
    for (uint32_t e = 0; e < answer->events.count; e++)
        FOR_EACH (Fact, fact, answer->facts)
            if ((fact->kind == FACT_REMARK || fact->kind == FACT_FILTER) && fact->event == e)
                put_remark(comment, answer, fact);
}

/* Adds a paragraph whatever the limit, unless the text is null. */
static void put_note(Comment *comment, const char *text) {
    if (!text)
        return;
    comment_add(comment, "\n");
    comment_text(comment, text);
    comment_add(comment, "\n");
    comment_close(comment);
}

static void put_omitted(Comment *comment, const Answer *answer, const Table *table,
                        uint32_t shown) {
    const uint32_t rest = table->ids.count - shown;
    put_note(comment, table->omitted);
    if (rest > 0)
        put_note(comment,
                 formatted(comment->text.arena,
                           "Not shown: %s more %s%s, to keep within the size of a comment.",
                           number_grouped(rest).text, answer->sides.count > 1 ? "changed " : "",
                           rest == 1 ? answer->roster.noun : answer->roster.nouns));
}

/* One profile */

static void put_profile(Comment *comment, const Answer *answer) {
    const Table *table = answer->tables.at;
    for (uint32_t e = 0; e < answer->events.count; e++) {
        comment_add(comment, "%s Total: ", e == 0 ? "###" : "-");
        comment_figure(comment, answer->events.at[e].total, ASPECT_AMOUNT);
        comment_add(comment, " ");
        comment_code(comment, answer->events.at[e].description);
        comment_add(comment, e == 0 ? "\n\n" : "\n");
        comment_keep(comment);
    }
    put_facts(comment, answer);
    comment_add(comment, "\n");
    const Fields fields = comment_headings(comment, answer, table);
    const uint32_t shown = comment_keep(comment) ? comment_rows(comment, answer, table, fields) : 0;
    put_note(comment, table->why_empty);
    put_omitted(comment, answer, table, shown);
}

/* A comparison */

/* Adds a folded section with the changes in one event. Returns false if no row would fit. */
static bool put_blame(Comment *comment, const Answer *answer, const Table *table,
                      const char *benchmark) {
    const EventSummary *event = &answer->events.at[table->event];
    if (table->why_empty)
        return true;
    comment_add(comment, "\n<details>\n<summary>What changed in ");
    if (benchmark) {
        comment_html_code(comment, benchmark);
        comment_add(comment, ": ");
    }
    comment_html_code(comment, event->name);
    const int aspect = event->total.sides[0].amount ? ASPECT_PERCENT : ASPECT_AMOUNT;
    comment_add(comment, " %s</summary>\n\n", cell_marked(event->total, aspect).text);
    const uint32_t shown =
        table->ids.count > 0
            ? comment_rows(comment, answer, table, comment_headings(comment, answer, table))
            : 0;
    if (shown == 0 && (table->ids.count > 0 || !comment_keep(comment)))
        return false;
    put_omitted(comment, answer, table, shown);
    comment_add(comment, "\n</details>\n");
    comment_close(comment);
    return true;
}

static void put_listings(Comment *comment, const Answer *answer) {
    uint32_t shown = 0;
    while (shown < answer->listings.count && comment_listing(comment, answer, shown))
        shown++;
    comment->marks |= answer_marks(answer);
    put_note(comment, answer->functions.why_empty);
    put_omitted(comment, answer, &answer->functions, shown);
    FOR_EACH (const char *, note, answer->notes)
        put_note(comment, *note);
}

/* A failure gets a cross, and a pass gets a tick. */
static void begin_title(Comment *comment, const Answer *answer) {
    comment_add(comment, "### %s",
                !answer->has_gate ? ""
                : answer->fails   ? "\xe2\x9d\x8c FAIL: "
                                  : "\xe2\x9c\x85 PASS: ");
}

static void put_limits(Comment *comment, const Answer *answer) {
    if (!answer->has_gate || answer->fails)
        return;
    comment_add(comment, " (limits: ");
    comment_code(comment, answer->limits);
    comment_add(comment, ")");
}

static void put_event_phrase(Comment *comment, const char *event, const char *phrase) {
    comment_code(comment, event);
    comment_add(comment, " ");
    comment_text(comment, phrase);
}

static void put_comparison(Comment *comment, const Answer *answer) {
    const EventSummary *events = answer->events.at;
    const uint32_t count = answer->events.count;
    begin_title(comment, answer);
    if (answer->bad_ending)
        comment_text(comment, answer->bad_ending);
    else
        put_event_phrase(comment, events[answer->worst_event].name,
                         events[answer->worst_event].change);
    put_limits(comment, answer);
    for (uint32_t e = 0; !answer->fails && e < count; e++) {
        if (events[e].whole_run) {
            comment_add(comment, "; but in ");
            put_event_phrase(comment, events[e].name, events[e].whole_run);
            break;
        }
    }
    comment_add(comment, "\n\n");
    const Fields fields = comment_headings(comment, answer, &answer->totals);
    comment_close(comment);
    bool has_room = comment_rows(comment, answer, &answer->totals, fields) == count;
    comment_add(comment, "\n");
    put_facts(comment, answer);
    for (uint32_t e = 0; e < count; e++)
        if (events[e].formula)
            put_item(comment, "Event:", events[e].formula, "");

    if (answer->tables.count == 0)
        put_listings(comment, answer);
    /* Each event gets an equal share of the room that is left. */
    for (uint32_t e = 0; e < answer->tables.count; e++) {
        const size_t used = comment->kept < COMMENT_SIZE ? comment->kept : COMMENT_SIZE;
        comment->limit = used + (COMMENT_SIZE - used) / (answer->tables.count - e);
        has_room &= put_blame(comment, answer, &answer->tables.at[e], NULL);
    }
    if (!has_room)
        comment_add(comment,
                    "\nNot shown: some of the events, to keep within the size of a comment.\n");
}

/* A suite */

void write_markdown_section(Output *out, const Answer *answer, const char *path) {
    Comment comment = comment_new(out->buffer.arena);
    for (uint32_t i = 0; i < answer->tables.count; i++)
        put_blame(&comment, answer, &answer->tables.at[i], path);
    out_raw(out, text_string(&comment.text));
}

/* Adds the totals of as many benchmarks as fit, and returns how many that is. */
static uint32_t put_benchmarks(Comment *comment, const Answer *answer) {
    const SuiteSummary *suite = answer->suite;
    const Fields fields = comment_headings(comment, answer, &answer->totals);
    comment_close(comment);
    uint32_t shown = 0;
    uint32_t rows = 0;
    for (; shown < suite->shown.count; rows += suite->shown.at[shown++].row_count) {
        for (uint32_t i = 0; i < suite->shown.at[shown].row_count; i++)
            comment_row(comment, answer, &answer->totals, fields, rows + i);
        if (!comment_keep(comment))
            break;
    }
    comment->marks |= table_marks(&answer->totals, rows);
    return shown;
}

static void put_problems(Comment *comment, const SuiteSummary *suite, uint32_t shown) {
    uint32_t omitted = 0;
    for (const BenchmarkSummary *benchmark = suite->shown.at; benchmark < suite->shown.at + shown;
         benchmark++)
        if (benchmark->problem)
            omitted +=
                !put_item(comment, benchmark->status >= BENCHMARK_GONE ? "Fault:" : "Warning:",
                          benchmark->problem, "");
    if (omitted > 0)
        comment_add(comment, "- Not shown: %s more of these.\n", number_grouped(omitted).text);
    comment_close(comment);
}

/* Adds the folded parts of a section for as long as they fit, and returns whether all did. */
static bool put_section(Comment *comment, Section section) {
    const Span closing = span_of("\n</details>\n");
    for (const char *end; (end = span_find(section.bytes, closing));) {
        text_add_span(&comment->text, span_between(section.bytes.at, end + closing.length));
        if (!comment_keep(comment))
            return false;
        comment->marks |= section.marks;
        section.bytes = span_between(end + closing.length, span_end(section.bytes));
    }
    return true;
}

/* Adds the blame for the benchmarks that changed most, and returns how many are left without. */
static uint32_t put_sections(Comment *comment, const SuiteSummary *suite, uint32_t shown,
                             Sections *sections) {
    uint32_t explained = 0;
    uint32_t unexplained = 0;
    FOR_EACH_ID (i, suite->changed)
        if (i < shown && (unexplained > 0 || explained++ == MOST_EXPLAINED ||
                          !put_section(comment, section_read(sections, suite->shown.at[i].id))))
            unexplained++;
    return unexplained;
}

static void put_suite(Comment *comment, const Answer *answer, Sections *sections) {
    const SuiteSummary *suite = answer->suite;
    begin_title(comment, answer);
    comment_add(comment, "%s", answer->has_gate ? suite->outcome : suite->census);
    put_limits(comment, answer);
    if (answer->has_gate)
        comment_add(comment, "%s\n\n%s.", suite->whole_runs, suite->census);
    comment_add(comment, "\n\n");

    /* The table and the list leave room for the blame, however many benchmarks there are. */
    comment->limit = COMMENT_SIZE / 4 * 3;
    const uint32_t shown = put_benchmarks(comment, answer);
    comment->limit += COMMENT_SIZE / 16;
    comment_add(comment, "\n");
    put_items(comment, answer);
    put_problems(comment, suite, shown);
    comment->limit = COMMENT_SIZE;
    const char *omitted = suite_omissions(comment->text.arena, suite, shown,
                                          put_sections(comment, suite, shown, sections));
    if (omitted)
        comment_add(comment, "\n%s%s\n", omitted,
                    shown < suite->shown.count
                        ? " The table is cut to keep within the size of a comment."
                        : "");
}

/* A history */

/* Returns whether there was room for all of a table. Of the runs, the latest matter most. */
static bool put_latest(Comment *comment, const Answer *answer, Table table) {
    const Comment before = *comment;
    for (bool is_whole = true;; is_whole = false) {
        const uint32_t shown =
            comment_rows(comment, answer, &table, comment_headings(comment, answer, &table));
        if (shown == table.ids.count || shown == 0 || answer->tables.count == 0)
            return is_whole && shown == table.ids.count;
        comment->text.length = comment->kept = before.text.length;
        table.cells.at += (size_t)(table.ids.count - shown) * table.columns.count;
        table.ids.count = shown;
    }
}

static void put_history(Comment *comment, const Answer *answer) {
    const HistorySummary *history = answer->history;
    begin_title(comment, answer);
    comment_add(comment, "History\n\n");
    comment_close(comment);
    comment->limit = COMMENT_SIZE / 4;
    put_items(comment, answer);
    bool has_room = true;
    FOR_EACH (const char *, problem, history->problems)
        has_room = has_room && put_item(comment, "Problem:", *problem, "");
    comment->limit = COMMENT_SIZE;
    comment_add(comment, "\n");
    bool are_whole = answer->totals.ids.count == 0 || put_latest(comment, answer, answer->totals);
    for (uint32_t i = 0; are_whole && i < answer->tables.count; i++) {
        const SeriesSummary *series = &history->series.at[i];
        comment_add(comment, i > 0 ? "\n" : "");
        if (series->function)
            comment_label(comment, series->function, comment_code);
        comment_add(comment, series->function ? ": " : "");
        comment_code(comment, series->title ? series->title : "");
        comment_add(comment, series->title ? "\n\n" : "");
        are_whole = put_latest(comment, answer, answer->tables.at[i]);
    }
    put_note(comment, history->omitted);
    if (!has_room || !are_whole)
        put_note(comment, "Not shown: some rows, to keep within the size of a comment.");
}

void write_markdown(Output *out, const Answer *answer) {
    Arena *arena = out->buffer.arena;
    Comment comment = comment_new(arena);
    comment.marks = header_marks(answer);
    if (answer->suite)
        put_suite(&comment, answer, out->sections);
    else if (answer->history)
        put_history(&comment, answer);
    else
        (answer->sides.count > 1 ? put_comparison : put_profile)(&comment, answer);
    put_note(&comment, answer->moves);
    for (Accuracy accuracy = ACCURACY_UPPER_BOUND; accuracy <= ACCURACY_ESTIMATE; accuracy++)
        if (marks_have(comment.marks, accuracy))
            put_note(&comment, formatted(arena, "%s %s", number_mark(accuracy),
                                         answer->why_marked[accuracy]));
    out_raw(out, text_string(&comment.text));
    out_end_line(out);
}
