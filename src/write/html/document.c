/* The page as a whole, and the share of its size that each sheet gets. */
#include "write/html/html.h"

enum {
    PAGE_BYTES =
        2950000, /* With the tags round its sheets, a page is under 3 MB and opens in a second. */
    LEAST_SHEET_BYTES = 12000, /* A benchmark with less room than this would show nothing of use. */
    SUITE_ROW_BYTES = 300,     /* A row in the table of a suite takes about this much. */
    LEAST_FUNCTION_BYTES = 300, /* A function with its calls and frames takes at least this much. */
    LEAST_FUNCTIONS = 8,
};

_Static_assert(PAGE_BYTES / LEAST_FUNCTION_BYTES <= PAGE_MOST_FUNCTIONS,
               "each function has its listing");

/* The build makes this of page.html and the files that it takes in. */
extern const unsigned char PAGE_HEAD[];

static void put_head(Output *out, const char *title) {
    out_raw(out, (const char *)PAGE_HEAD);
    markup(out, "<title>%s - cgreport</title>\n", title);
}

/* A page is meant to be sent on, so its maker is told whose source text is in it. */
static void remark_on_sources(Output *out, const Answer *page) {
    Arena *arena = out->buffer.arena;
    Strings *remarks = strings_new(arena);
    StringSet all = {.index = index_new(arena)};
    bool any_left_out = false;
    for (uint32_t i = 0; i < page->listings.count; i++) {
        for (uint32_t e = 0; e < page->listings.at[i].excerpts.count; e++) {
            const Excerpt *excerpt = &page->listings.at[i].excerpts.at[e];
            const char *path = excerpt->is_found ? excerpt->path : excerpt->left_out;
            any_left_out |= path && !excerpt->is_found;
            out->scratch.length = 0;
            if (path)
                text_format(&out->scratch, "%s: %s", excerpt->is_found ? "embedded" : "left out",
                            path);
            string_set_add(arena, &all, intern(remarks, text_span(&out->scratch)));
        }
    }
    const char **sorted = string_set_sorted(arena, &all, remarks);
    for (uint32_t i = 0; i < all.ids.count; i++)
        PUSH(arena, out->remarks, sorted[i]);
    if (any_left_out)
        PUSH(
            arena, out->remarks,
            "a page takes source text only from under the working directory and the directories of -I");
}

/* Writes a sheet again and again with fewer functions, until it fits `room` bytes. */
static void put_fitting_sheet(Output *out, const Answer *answer, const char *id, const char *title,
                              size_t room) {
    markup(out, "<section class=\"sheet %s\" id=\"%s\">\n",
           answer->sides.count > 1 ? "comparison" : "profile", id);
    const size_t start = out->buffer.length;
    const bool keeps_all = answer->least_kept == NONE;
    double size = keeps_all ? NONE : (double)room / LEAST_FUNCTION_BYTES;
    for (bool fits = false; !fits;) {
        Arena *scratch = arena_child(out->buffer.arena);
        const Answer page = page_cut(scratch, answer, (uint32_t)size);
        out->buffer.length = start;
        put_sheet(scratch, out, &page, title);
        const size_t used = out->buffer.length - start;
        fits = keeps_all || used <= room || size <= LEAST_FUNCTIONS;
        if (fits && page.listings.count > 0)
            remark_on_sources(out, &page);
        arena_release(scratch);
        size *= 0.9 * (double)room / (double)used;
        size = size < LEAST_FUNCTIONS ? LEAST_FUNCTIONS : size;
    }
    markup(out, "</section>\n");
}

void write_html(Output *out, const Answer *answer) {
    const char *title = answer->sides.count > 1 ? "Two profiles" : "Profile";
    FOR_EACH (Fact, fact, answer->facts)
        if (fact->kind == FACT_COMMAND)
            title = formatted(out->buffer.arena, "%s%s", fact->lead, fact->text);
    put_head(out, title);
    put_fitting_sheet(out, answer, "report", title,
                      out->buffer.length < PAGE_BYTES ? PAGE_BYTES - out->buffer.length : 0);
}

/* A suite */

/* All benchmarks share one half of the room, and those that changed most share the other half. */
void write_html_section(Output *out, const Answer *answer, SectionPlace place) {
    const size_t taken = strlen((const char *)PAGE_HEAD) +
                         (size_t)place.row_count * answer->events.count * SUITE_ROW_BYTES;
    const size_t half = taken < PAGE_BYTES ? (PAGE_BYTES - taken) / 2 : 0;
    const size_t share =
        half / place.row_count > LEAST_SHEET_BYTES ? half / place.row_count : LEAST_SHEET_BYTES;
    put_fitting_sheet(out, answer, formatted(out->buffer.arena, "benchmark-%u", place.benchmark),
                      place.path,
                      share + (place.size > 0 ? half / section_sharers(place.size) : 0));
}

/* The status has a column of its own here, so it does not stand in for the percentage. */
static void put_total(Output *out, const Answer *answer, const BenchmarkSummary *benchmark,
                      Fields fields, uint32_t row) {
    const Table *totals = &answer->totals;
    const Cell total = table_cell(totals, row, "total", NONE);
    out_raw(out, *cell_excuse(total) || (total.kind == CELL_CHANGE && total.amount == 0)
                     ? "<tr class=\"still\">"
                     : "<tr>");
    if (total.kind == CELL_UNCOMPARED)
        markup(out, "<th>%s", benchmark->path);
    else
        markup(out, "<th><a href=\"#benchmark-%s\" data-event=\"%s\">%s</a>",
               number_plain(benchmark->id).text, table_cell(totals, row, "event", NONE).text,
               benchmark->path);
    for (const Field *field = fields.at + 1; field < fields.at + fields.count; field++) {
        const TableColumn *column = &totals->columns.at[field->column];
        const Cell cell = table_row(totals, row)[field->column];
        if (cell.kind == CELL_VERDICT)
            markup(out, "<td class=\"%s\"><b>%s</b>", cell.amount ? "fail" : "pass",
                   cell.amount ? "FAIL" : "PASS");
        else if (column->is_of_gate)
            markup(out, "<td class=\"%s\">%s", column->name, cell.text);
        else if (cell_is_text(cell))
            markup(out, "<td>%s", cell.text);
        else
            markup_figure(out, cell,
                          cell.kind == CELL_UNCOMPARED && field->aspect < 0 ? ASPECT_AMOUNT
                                                                            : field->aspect);
    }
    markup(out, "\n");
}

static void put_totals(Output *out, const Answer *answer) {
    const SuiteSummary *suite = answer->suite;
    const Fields fields = table_fields(out->buffer.arena, answer, &answer->totals, 0, NONE);
    markup(out, "<div class=\"benchmarks\"><table>\n<thead><tr>");
    for (uint32_t i = 0; i < fields.count; i++) {
        const TableColumn *column = &answer->totals.columns.at[fields.at[i].column];
        if (column->is_of_gate)
            markup(out, "<th class=\"%s\">%s", column->name, column->heading);
        else
            markup(out, "<th>%s",
                   column->type == TYPE_CHANGE ? aspect_name(answer, fields.at[i].aspect)
                                               : column->heading);
    }
    markup(out, "\n<tbody>\n");
    FOR_EACH (BenchmarkSummary, own, suite->shown)
        for (uint32_t i = 0; i < own->row_count; i++)
            put_total(out, answer, own, fields, own->first_row + i);
    markup(out, "</table></div>\n");
}

static void put_sections(Output *out, const SuiteSummary *suite) {
    uint32_t size = SECTION_SIZES - 1;
    while (size > 1 && section_sharers(size) < suite->changed.count)
        size--;
    uint32_t *sizes = NEW(out->buffer.arena, uint32_t, suite->shown.count);
    for (uint32_t i = 0; i < suite->changed.count && i < MOST_ENLARGED; i++)
        sizes[suite->changed.at[i]] = size;
    for (uint32_t i = 0; i < suite->shown.count; i++)
        out_section(out, suite->shown.at[i].id, sizes[i]);
}

void write_html_suite(Output *out, const Answer *answer) {
    const SuiteSummary *suite = answer->suite;
    const char *title = answer->has_gate ? suite->outcome : suite->census;
    put_head(out, title);
    markup(out, "<section class=\"suite\">\n<header>\n<h1>%s</h1>\n<ul class=\"facts\">\n", title);
    if (answer->has_gate)
        markup_fact(out, &(Fact){answer->fails ? FACT_FAIL : FACT_PASS,
                                 .lead = answer->fails ? "FAIL" : "PASS",
                                 .text = formatted(out->buffer.arena, " %s%s", suite->census,
                                                   suite->after_outcome)});
    for (uint32_t i = 0; i < answer->facts.count; i++)
        markup_fact(out, &answer->facts.at[i]);
    markup(out, "</ul>\n</header>\n");
    put_totals(out, answer);

    markup(out, "<div class=\"notes\">\n");
    FOR_EACH (BenchmarkSummary, own, suite->shown)
        if (own->problem)
            markup(out, "<p><b>%s:</b> %s</p>\n",
                   own->status >= BENCHMARK_GONE ? "Fault" : "Warning", own->problem);
    markup_note(out, suite_omissions(out->buffer.arena, suite, suite->shown.count, 0));
    markup_marks(out, answer);
    markup(out, "</div>\n</section>\n");
    put_sections(out, suite);
}
