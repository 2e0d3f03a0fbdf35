/*
 * A web page that needs nothing else. Its head is made of the files in web/. Its body has a sheet
 * for a profile or a comparison; or a suite's table, and a sheet for each benchmark.
 */
#include "format/format.h"
#include "format/markup.h"
#include "format/sheet.h"
#include "format/words.h"
#include "report/facts.h"
#include "report/suite.h"

enum {
    PAGE_BYTES = 2950000, /* with the tags round the sheets, under 3 MB, which opens in a second */
    LEAST_ROOM_OF_BENCHMARK = 12000,
    MOST_FAVOURED = 8, /* benchmarks, which share half of the room */
};

/* The build makes this of web/page.html and the files that it takes in. */
extern const unsigned char PAGE_HEAD[];

static void put_head(Output *out, const char *title) {
    out_raw(out, (const char *)PAGE_HEAD);
    markup(out, "<title>%s - cgreport</title>\n", title);
}

/* For the sheets. Nothing has been flushed before the first of them. */
static size_t room_left(const Output *out) {
    return out->buffer.length < PAGE_BYTES ? PAGE_BYTES - out->buffer.length : 0;
}

static void put_sheet(const Report *report, const char *id, const char *title, size_t room) {
    markup(report->out, "<section class=\"sheet %s\" id=\"%s\">\n",
           report->comparison ? "comparison" : "profile", id);
    sheet_write(report, title, room);
    markup(report->out, "</section>\n");
    output_flush(report->out);
}

/* A suite */

static const char *sheet_id(const Report *report, uint32_t benchmark) {
    return formatted(report->arena, "benchmark-%u", benchmark);
}

static void put_totals(Output *out, const Benchmark *benchmark, const Verdict *verdict) {
    const Words words = words_of_change(out, verdict->total, NULL);
    for (int word = 0; word < WORDS; word++) {
        const bool is_known =
            benchmark_is_compared(benchmark) || (word < SIDES && benchmark->has_total[word]);
        markup_figure(out, is_known ? words.at[word] : "-");
    }
}

static void put_benchmark(const Report *report, uint32_t id, uint32_t event) {
    const Benchmark *benchmark = &report->suite->benchmarks.at[id];
    const Verdict *verdict = &benchmark->verdicts[event];
    const Standing standing = benchmark_standing_in(benchmark, event);
    const bool fails = benchmark_fails_in(benchmark, event);
    Output *out = report->out;
    out_raw(out, standing == STANDING_UNCHANGED ? "<tr class=\"still\">" : "<tr>");
    if (benchmark_is_compared(benchmark))
        markup(out, "<th><a href=\"#%s\" data-event=\"%s\">%s</a>", sheet_id(report, id),
               verdict->event, benchmark->path);
    else
        markup(out, "<th>%s", benchmark->path);
    markup(out, "<td>%s", verdict->event);
    put_totals(out, benchmark, verdict);
    markup(out, "<td>%s",
           standing == STANDING_UNCHANGED && verdict->total.difference ? "noise"
                                                                       : STANDING_NAMES[standing]);
    for (int side = BEFORE; report->suite->shows_kept && side < SIDES; side++)
        markup_figure(out,
                      formatted(report->arena, "%s%s", benchmark_kept(benchmark, event, side).text,
                                number_mark(benchmark_accuracy(benchmark, event, side))));
    if (report->options->has_gate)
        markup(out, "<td class=\"limit\">%s<td class=\"%s\"><b>%s</b>",
               limits_phrase(report->arena, verdict->limits), verdict_word(fails),
               fails ? "FAIL" : "PASS");
    markup(out, "\n");
}

static void put_suite_notes(const Report *report, Ids rows) {
    Output *out = report->out;
    markup(out, "<div class=\"notes\">\n");
    FOR_EACH_ID (id, rows) {
        const Benchmark *benchmark = &report->suite->benchmarks.at[id];
        if (benchmark->problem)
            markup(out, "<p><b>%s:</b> %s</p>\n",
                   benchmark->standing >= STANDING_GONE ? "Fault" : "Warning", benchmark->problem);
    }
    markup_note(out, suite_omissions(report, rows.count, 0));
    markup_marks(report);
    markup(out, "</div>\n");
}

static void put_suite(const Report *report, Ids rows) {
    const Suite *suite = report->suite;
    const bool has_gate = report->options->has_gate;
    const bool fails = suite_failure_count(suite) > 0;
    const char *title = has_gate ? suite_verdict(report) : suite_census(report);
    Output *out = report->out;
    put_head(out, title);
    markup(out, "<section class=\"suite\">\n<header>\n<h1>%s</h1>\n<ul class=\"facts\">\n", title);
    if (has_gate)
        markup_fact(out, verdict_word(fails), "", fails ? "FAIL" : "PASS",
                    formatted(report->arena, " %s%s", suite_census(report),
                              facts_after_suite_verdict(report)));
    for (uint32_t i = 0; i < suite->filters.count; i++)
        markup_fact(out, "remark", "Filter:", "", suite->filters.at[i]);
    for (uint32_t i = 0; i < suite->formulas.count; i++)
        markup_fact(out, "remark", "Event:", "", suite->formulas.at[i]);
    markup(out, "</ul>\n</header>\n<div class=\"benchmarks\"><table>\n<thead><tr>"
                "<th>benchmark<th>event<th>old<th>new<th>change<th>percent<th>status");
    out_raw(out, suite->shows_kept ? "<th>kept of old<th>kept of new" : "");
    out_raw(out, has_gate ? "<th class=\"limit\">limit<th class=\"verdict\">verdict\n<tbody>\n"
                          : "\n<tbody>\n");
    FOR_EACH_ID (id, rows)
        for (uint32_t e = 0; e < suite->benchmarks.at[id].event_count; e++)
            put_benchmark(report, id, e);
    markup(out, "</table></div>\n");
    put_suite_notes(report, rows);
    markup(out, "</section>\n");
}

static void put_benchmark_sheets(const Report *report, Ids rows) {
    const size_t half = room_left(report->out) / 2;
    Ids favoured = suite_changed_most(report, rows);
    favoured.count = favoured.count < MOST_FAVOURED ? favoured.count : MOST_FAVOURED;
    FOR_EACH_ID (id, rows) {
        const Benchmark *benchmark = &report->suite->benchmarks.at[id];
        if (!benchmark_is_compared(benchmark))
            continue;
        size_t room = (size_t)cost_max((Cost)(half / rows.count), LEAST_ROOM_OF_BENCHMARK);
        FOR_EACH_ID (other, favoured)
            room += other == id ? half / favoured.count : 0;
        const Report opened = suite_open(report, benchmark);
        put_sheet(&opened, sheet_id(report, id), benchmark->path, room);
        arena_release(opened.arena);
    }
}

void format_html(const Report *report) {
    if (report->suite) {
        const Ids rows = suite_rows(report);
        put_suite(report, rows);
        put_benchmark_sheets(report, rows);
    } else {
        const char *title = sheet_title(report);
        put_head(report->out, title);
        put_sheet(report, "report", title, room_left(report->out));
    }
}
