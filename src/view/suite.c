/* Two folders compared: a line for each benchmark, and then the blame for the largest changes. */
#include "report/suite.h"

#include "base/text.h"
#include "report/facts.h"
#include "view/diff.h"
#include "view/page.h"
#include "view/tree.h"
#include "view/view.h"

enum { MOST_EXPLAINED = 5, MOST_BLAMED = 5, MOST_PATHS = 20 };

typedef struct Listing {
    const Report *report;
    Ids rows;
    const char *only_event; /* null if there are several, and each line has to name its own */
    size_t event_width;
} Listing;

static Listing listing_new(const Report *report) {
    Listing listing = {report, suite_rows(report), "", strlen("event")};
    FOR_EACH_ID (i, listing.rows) {
        const Benchmark *benchmark = &report->suite->benchmarks.at[i];
        for (uint32_t e = 0; e < benchmark->event_count; e++) {
            const char *event = benchmark->verdicts[e].event;
            const size_t width = utf8_width(span_of(event));
            listing.event_width = width > listing.event_width ? width : listing.event_width;
            if (*event && listing.only_event)
                listing.only_event =
                    !*listing.only_event || strcmp(listing.only_event, event) == 0 ? event : NULL;
        }
    }
    return listing;
}

static void put_header(const Report *report) {
    const Suite *suite = report->suite;
    Output *out = report->out;
    if (report->options->has_gate) {
        const uint32_t failures = suite_failure_count(suite);
        page_key(out, "Verdict:");
        out_styled(out, failures ? STYLE_HOT : STYLE_GOOD, span_of(failures ? "FAIL" : "pass"));
        out_paragraph(out, HEADER_INDENT, ": %s%s", suite_verdict(report),
                      facts_after_suite_verdict(report));
    }
    page_key(out, "Suite:");
    out_paragraph(out, HEADER_INDENT, "%s", suite_census(report));
    for (uint32_t i = 0; i < suite->filters.count; i++) {
        page_key(out, i == 0 ? "Filter:" : "");
        out_paragraph(out, HEADER_INDENT, "%s", suite->filters.at[i]);
    }
    for (uint32_t i = 0; i < suite->formulas.count; i++) {
        page_key(out, i == 0 ? "Event:" : "");
        out_paragraph(out, HEADER_INDENT, "%s", suite->formulas.at[i]);
    }
    out_end_line(out);
}

static void put_figures(Table *table, const Benchmark *benchmark, const Verdict *verdict) {
    if (benchmark_is_compared(benchmark)) {
        diff_cells(table, verdict->total);
        diff_percent_cell(table, verdict->total);
        return;
    }
    for (int side = BEFORE; side < SIDES; side++) {
        const bool known = benchmark->has_total[side];
        table_marked_cell(table, STYLE_PLAIN,
                          known ? number_grouped(verdict->total.value[side]).text : "-",
                          known ? out_mark(table->out, verdict->total.accuracy) : "");
    }
    table_cell(table, "-");
    table_marked_cell(table, benchmark->standing == STANDING_NEW ? STYLE_PLAIN : STYLE_WARM,
                      STANDING_NAMES[benchmark->standing], "");
}

static void put_line(Table *table, const Listing *listing, const Benchmark *benchmark, uint32_t e) {
    Output *out = table->out;
    const Verdict *verdict = &benchmark->verdicts[e];
    put_figures(table, benchmark, verdict);
    for (int side = BEFORE; listing->report->suite->shows_kept && side < SIDES; side++)
        table_marked_cell(table, STYLE_PLAIN, benchmark_kept(benchmark, e, side).text,
                          number_mark(benchmark_accuracy(benchmark, e, side)));
    const bool fails = benchmark_fails_in(benchmark, e);
    if (listing->report->options->has_gate)
        table_marked_cell(table, fails ? STYLE_HOT : STYLE_PLAIN, fails ? "FAIL" : "pass", "");
    table_end_cells(table);
    if (!listing->only_event) {
        out_text(out, verdict->event);
        out_spaces(out, listing->event_width + 2 - utf8_width(span_of(verdict->event)));
    }
    const char *note =
        benchmark_is_compared(benchmark) && verdict->is_noise && verdict->total.difference
            ? " (noise)"
            : "";
    out_make_room(out, utf8_width(span_of(benchmark->path)), strlen(note));
    out_fitted(out, STYLE_PLAIN, span_of(benchmark->path), out_room(out, strlen(note)));
    out_styled(out, STYLE_FAINT, span_of(note));
    out_end_line(out);
}

static void draw(Table *table, const void *context) {
    const Listing *listing = context;
    Text heading = text_new(table->arena);
    text_format(&heading, "%-*sbenchmark", listing->only_event ? 0 : (int)listing->event_width + 2,
                listing->only_event ? "" : "event");
    table_headings(table, text_string(&heading));
    FOR_EACH_ID (i, listing->rows) {
        const Benchmark *benchmark = &listing->report->suite->benchmarks.at[i];
        for (uint32_t e = 0; e < benchmark->event_count; e++)
            put_line(table, listing, benchmark, e);
    }
}

static void put_table(const Listing *listing) {
    const Report *report = listing->report;
    const char *event = listing->only_event ? listing->only_event : "";
    Table table = {.arena = report->arena, .out = report->out};
    table_add_column(&table, event, "old");
    table_add_column(&table, event, "new");
    table_add_column(&table, "", "change");
    table_add_column(&table, "", "percent");
    if (report->suite->shows_kept) {
        table_add_column(&table, "kept", "of old");
        table_add_column(&table, "kept", "of new");
    }
    if (report->options->has_gate)
        table_add_column(&table, "", "gate");
    table_draw(&table, draw, listing);
}

static void put_blame(const Report *report, const Benchmark *benchmark) {
    const bool paths = report->options->paths;
    const Report opened = suite_open_blame(report, benchmark, paths ? MOST_PATHS : MOST_BLAMED);
    Output *out = report->out;
    for (uint32_t e = 0; e < benchmark->event_count; e++) {
        if (!benchmark_is_blamed_in(benchmark, e))
            continue;
        const Report blame = report_in_event(&opened, e);
        out_end_line(out);
        out_fitted(out, STYLE_HEADING, span_of(benchmark->path), out_room(out, 0));
        out_paragraph(out, 2, ": %s %s", blame.verdicts->event,
                      verdict_phrase(blame.arena, blame.verdicts));
        (paths ? tree_of_changes : diff_rows)(&blame);
    }
    arena_release(opened.arena);
}

static void put_notes(const Report *report, uint32_t shown, uint32_t unexplained) {
    const char *omitted = suite_omissions(report, shown, unexplained);
    Output *out = report->out;
    if (*omitted) {
        out_end_line(out);
        out_paragraph(out, 0, "%s", omitted);
    }
    page_marks(report);
}

void view_suite(const Report *report) {
    const Listing listing = listing_new(report);
    put_header(report);
    put_table(&listing);
    const Ids changed = suite_changed_most(report, listing.rows);
    const uint32_t explained = changed.count < MOST_EXPLAINED ? changed.count : MOST_EXPLAINED;
    for (uint32_t i = 0; i < explained; i++)
        put_blame(report, &report->suite->benchmarks.at[changed.at[i]]);
    put_notes(report, listing.rows.count, changed.count - explained);
}
