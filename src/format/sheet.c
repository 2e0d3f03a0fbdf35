#include "format/sheet.h"

#include "format/markup.h"
#include "format/payload.h"
#include "format/words.h"
#include "report/facts.h"
#include "report/footnote.h"
#include "report/phrase.h"

enum {
    GROUP_ROWS = 25, /* a browser need not lay out a group that is out of sight */
    LEAST_FUNCTION_BYTES = 300,
    LEAST_FUNCTIONS = 8,
};

/* The header */

const char *sheet_title(const Report *report) {
    const Facts facts = facts_find(report);
    const char *title = report->comparison ? "Two profiles" : "Profile";
    for (uint32_t i = 0; i < facts.count; i++)
        if (facts.at[i].kind == FACT_COMMAND)
            title = formatted(report->arena, "%s%s", facts.at[i].lead, facts.at[i].text);
    return title;
}

static void put_facts(const Report *report, unsigned kinds) {
    static const char *const CLASSES[] = {"command", "total",  "change", "remark",
                                          "also",    "caveat", "pass",   "fail"};
    const Facts facts = facts_find(report);
    for (uint32_t i = 0; i < facts.count; i++) {
        const Fact *fact = &facts.at[i];
        if (kinds >> fact->kind & 1)
            markup_fact(report->out, CLASSES[fact->kind], fact->kind < FACT_PASS ? fact->key : "",
                        fact->lead, fact->text);
    }
}

static void put_header(const Report *report, const char *title) {
    Output *out = report->out;
    markup(out, "<header>\n<h1>%s</h1>\n", title);
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const Report narrowed = report_in_event(report, e);
        markup(out, "<ul class=\"facts\" data-of-event=\"%s\">\n", number_plain(e).text);
        put_facts(&narrowed, 1 << FACT_TOTAL | 1 << FACT_CHANGE | 1 << FACT_REMARK);
        markup(out, "</ul>\n");
    }
    markup(out, "<ul class=\"facts\">\n");
    put_facts(report, 1 << FACT_PASS | 1 << FACT_FAIL);
    put_facts(report, 1 << FACT_CAVEAT);
    markup(out, "</ul>\n</header>\n");
}

/* The table */

typedef struct SheetColumn {
    const char *heading;
    const char *key; /* for the address; it also tells the style what a narrow window can spare */
    SortKey figure;
    int word;
    bool is_sort_key; /* --sort goes by this word of the figure */
} SheetColumn;

static const SheetColumn PROFILE_COLUMNS[] = {
    {"cumulative", "cumulative", SORT_CUMULATIVE, WORD_COUNT, true},
    {"cum. %", "cumulative-percent", SORT_CUMULATIVE, WORD_PERCENT, false},
    {"self", "self", SORT_SELF, WORD_COUNT, true},
    {"self %", "self-percent", SORT_SELF, WORD_PERCENT, false},
    {"calls", "calls", SORT_CALLS, WORD_COUNT, true},
    {0},
};

static const SheetColumn COMPARISON_COLUMNS[] = {
    {"old self", "old", SORT_SELF, WORD_OLD, false},
    {"new self", "new", SORT_SELF, WORD_NEW, false},
    {"self change", "self", SORT_SELF, WORD_CHANGE, true},
    {"percent", "self-percent", SORT_SELF, WORD_RATIO, false},
    {"cum. change", "cumulative", SORT_CUMULATIVE, WORD_CHANGE, true},
    {"calls change", "calls", SORT_CALLS, WORD_CHANGE, true},
    {0},
};

static const char *heading_of(const Report *report, const SheetColumn *column) {
    const bool are_made = grouping_splits_functions(report->options->grouping);
    return column->figure == SORT_CALLS && are_made && !report->comparison ? "calls made"
                                                                           : column->heading;
}

static size_t width_of(const Digest *digest, const SheetColumn *column) {
    const Report *report = digest->report;
    size_t width = strlen(heading_of(report, column));
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        FOR_EACH_ID (id, digest->rows[e].ids) {
            const Words words = words_of_row(report, id, e, column->figure);
            const char *word = words.at[column->word];
            const size_t length =
                strcspn(word, "*~") + (strchr(word, '%') != NULL); /* a wide sign */
            width = length > width ? length : width;
        }
    }
    return width;
}

static const char *order_of(const Selection *selection, SortKey key) {
    if (selection->sort != key)
        return "none";
    return selection->reverse == (key == SORT_NAME) ? "descending" : "ascending";
}

static void put_headings(const Report *report, const SheetColumn *columns) {
    static const char *const FIGURES[SORT_NAME] = {"self", "cumulative", "calls"};
    const Selection *selection = &report->options->selection;
    Output *out = report->out;
    markup(out, "<thead><tr>");
    for (const SheetColumn *column = columns; column->heading; column++)
        markup(out, "<th data-key=\"%s\" data-figure=\"%s\" data-word=\"%s\" aria-sort=\"%s\">%s",
               column->key, FIGURES[column->figure], number_plain(column->word).text,
               column->is_sort_key ? order_of(selection, column->figure) : "none",
               heading_of(report, column));
    markup(out, "<th data-key=\"name\" aria-sort=\"%s\">%s</thead>\n",
           order_of(selection, SORT_NAME), phrase_noun(report));
}

/* A name to read it by; and then in faint type the whole name, its cycle and its place. */
static void put_label(const Report *report, uint32_t id) {
    const Label *label = digest_label(report, id);
    const NodeId node = digest_node(report, id);
    const Graph *graph = report->analysis.graph;
    Output *out = report->out;
    const Span brief = payload_brief(out, label);
    const bool has_parameters = memchr(brief.at, '(', brief.length);
    out_raw(out, has_parameters ? "<td><span>" : "<td><span class=tail><bdi>");
    markup_text(out, brief);
    out_raw(out, has_parameters ? "</span> <small>" : "</bdi></span> <small>");
    if (report->options->cycles && node < graph->function_count && graph_cycle_number(graph, node))
        markup(out, "&lt;cycle %s&gt; ", number_plain(graph_cycle_number(graph, node)).text);
    if (!span_equals(brief, label->title)) {
        markup_text(out, label->title);
        markup(out, " ");
    }
    Span file = span_between(label->text, label->title.at);
    file.length -= file.length > 0; /* the colon or the blank that follows it */
    markup_text(out, span_is(file, "???") ? span_of("") : file);
    markup(out, " %s</small>", span_end(label->title));
}

/* A paragraph that is shown with one event; or nothing, if the text is empty. */
static void put_event_note(const Report *report, uint32_t event, const char *text) {
    if (*text)
        markup(report->out, "<p data-of-event=\"%s\"%s>%s</p>\n", number_plain(event).text,
               event > 0 ? " hidden" : "", text);
}

static void put_table(const Digest *digest) {
    const Report *report = digest->report;
    const SheetColumn *columns = report->comparison ? COMPARISON_COLUMNS : PROFILE_COLUMNS;
    Output *out = report->out;
    markup(out, "<div class=\"rows\"><table style=\"");
    for (const SheetColumn *column = columns; column->heading; column++)
        markup(out, "--width-%s:%sch;", number_plain(column - columns + 1).text,
               number_plain((Cost)width_of(digest, column)).text);
    markup(out, "\">\n");
    put_headings(report, columns);
    for (uint32_t i = 0; i < digest->table.count; i++) {
        const uint32_t id = digest->table.at[i];
        out_raw(out, i % GROUP_ROWS == 0 ? "<tbody>" : "");
        out_raw(out, i < digest->rows[0].ids.count ? "<tr>" : "<tr hidden>");
        for (const SheetColumn *column = columns; column->heading; column++) {
            const Words words = words_of_row(report, id, 0, column->figure);
            markup_figure(out, words.at[column->word]);
        }
        put_label(report, id);
        markup(out, "\n");
    }
    markup(out, "</table>\n");
    const char *nothing = formatted(report->arena, "No %s %s.", phrase_noun(report),
                                    report->comparison ? "changed" : "has a cost");
    for (uint32_t e = 0; e < report->analysis.event_count; e++)
        if (digest->rows[e].ids.count + hidden_count(digest->rows[e].hidden) == 0)
            put_event_note(report, e, nothing);
    markup(out, "</div>\n");
}

/* The whole */

static void put_notes(const Digest *digest, const Sources *sources) {
    const Report *report = digest->report;
    Output *out = report->out;
    markup(out, "<aside><div class=\"notes\">\n");
    markup_marks(report);
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const Report narrowed = report_in_event(report, e);
        put_event_note(report, e, footnote_hidden(&narrowed, digest->rows[e].hidden));
    }
    markup_note(out, footnote_moves(report));
    if (report->options->cycles && report->analysis.graph->cycle_count > 0)
        markup(out, "<p>Recursion is folded: a call back to a %s counts at its first frame.</p>\n",
               phrase_noun(report));
    if (sources && sources->missing_count > 0)
        markup(out, "<p>Sources not found (name their directory with -I): %s%s.</p>\n",
               sources->first_missing, sources->missing_count > 1 ? ", and others" : "");
    if (sources && sources->outside_count > 0)
        markup_note(out, "Sources outside the working directory and those of -I are left out.");
    markup(out, "<ul class=\"facts\">\n");
    put_facts(report, report->comparison ? 1 << FACT_COMMAND : 1 << FACT_OTHER_EVENTS);
    markup(out, "</ul>\n</div></aside>\n");
}

void sheet_write(const Report *report, const char *title, size_t room) {
    Output *out = report->out;
    const Digest all = digest_new(report);
    const Payload payload = payload_new(report);
    const size_t start = out->buffer.length;
    const bool fits_all = !report->options->fit_page;
    for (double size = fits_all ? NONE : (double)room / LEAST_FUNCTION_BYTES;;) {
        Arena *scratch = arena_child(report->arena);
        const Digest digest = digest_cut(scratch, &all, (uint32_t)size);
        out->buffer.length = start;
        out->marks = 0;
        if (report->page_sources)
            page_sources_clear(report->page_sources);
        put_header(report, title);
        put_table(&digest);
        markup(out, "<script type=\"application/json\">");
        payload_write(scratch, &payload, &digest);
        markup(out, "</script>\n");
        put_notes(&digest, payload.sources);
        arena_release(scratch);

        const size_t used = out->buffer.length - start;
        if (fits_all || used <= room || size <= LEAST_FUNCTIONS)
            return;
        size *= 0.9 * (double)room / (double)used;
        size = size < LEAST_FUNCTIONS ? LEAST_FUNCTIONS : size;
    }
}
